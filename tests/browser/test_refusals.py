"""A form's refusal lasts no longer than its cause."""

from playwright.sync_api import expect

from referee.engine.running.start import Setup
from tests.support.play import scenario_of


def sit_down(evening, phase):
    game = evening.create(Setup(scenario_of("red-strike-practice")), 1)
    evening.skip_to(game, phase)
    evening.open_seats(game.id)
    return game, evening.seat("wp")


def test_an_error_goes_when_its_field_is_changed_and_a_sole_attacker_stays_ticked(evening):
    _, wp = sit_down(evening, "combat-1")
    wp.tap("Declare a ground combat")
    wp.choose("3rd Grey Infantry", "Defender")
    attacker = wp.page.get_by_role("group", name="Attackers").get_by_label("2nd Rust Motor Rifle")
    wp.choose("2nd Rust Motor Rifle", "Attackers")
    expect(attacker).to_be_checked()

    wp.tap("Add others")
    wp.choose("2nd Rust Motor Rifle", "Attackers")
    wp.tap("Declare")
    wp.sees("Attackers: pick at least 1.")
    place = attacker.bounding_box()
    attacker.check()
    assert "at least" not in wp.text and attacker.bounding_box() == place
    wp.snap("refusal-mended")


def test_not_now_offers_to_do_it_anyway_and_goes_when_the_phase_comes(evening):
    game, wp = sit_down(evening, "reaction-1")
    wp.page.goto(f"{evening.server.url}/play/do/ground-attack")
    anyway = wp.page.get_by_role("button", name="Do it anyway")
    expect(anyway).to_be_visible()
    refused = evening.tab(wp)
    refused.page.goto(wp.page.url)
    refused.choose("3rd Grey Infantry", "Defender")
    refused.choose("2nd Rust Motor Rifle", "Attackers")
    refused.tap("Declare")
    refused.sees("It is not your Combat Phase")
    evening.skip_to(game, "combat-1")
    for each in (wp, refused):
        expect(each.page.get_by_text("It is not your Combat Phase")).to_be_hidden(timeout=20_000)
        expect(each.page.get_by_role("button", name="Do it anyway")).to_be_hidden()


def test_a_refused_answer_goes_when_another_phone_answers(evening):
    game, wp = sit_down(evening, "supply")
    evening.server.call(game.tokens["wp"], "/api/actions", {"action": "set-dice", "fields": {"use": "real"}})
    evening.skip_to(game, "initiative-1")
    other = evening.seat("wp")
    for phone, face in ((wp, "44"), (other, "4")):
        phone.page.locator(".question input[type=number]").fill(face)
        phone.tap("Send")
        if phone is wp:
            wp.sees("cannot show 44")
    wp.sees("answered already")
    assert "cannot show" not in wp.text and "Offline" not in wp.text
    wp.snap("answered-elsewhere")
    wp.tap("Go back")
    wp.sees("your move")
