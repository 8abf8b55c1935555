"""Two commanders a side play a turn, and one phone goes missing."""

import re

from playwright.sync_api import expect

from referee.engine.running.start import Setup
from tests.engine.actions.test_team import SOUTH
from tests.support.ground import FRONT, order
from tests.support.play import scenario_of

SEED = 5
BUZZES = "window.buzzes = 0; navigator.vibrate = () => window.buzzes++; undefined"
CHIMES = "window.chimes = 0; OscillatorNode.prototype.stop = () => (window.chimes += 0.5); undefined"
OUT_OF_SIGHT = """Object.defineProperty(document, "hidden", { value: true });
document.dispatchEvent(new Event("visibilitychange"))"""


def add_commander(evening, name, side):
    evening.laptop.type("A new commander's name", name)
    evening.laptop.tap(f"Add to {side}")
    phone = evening.screen()
    phone.page.goto(evening.laptop.page.locator("a.link").get_attribute("href"))
    phone.tap("Take this seat")
    return phone


def give_command(chief, name, formation):
    chief.press(chief.page.locator("#team a"))
    chief.press(chief.page.locator(".team li", has_text=name).last.get_by_role("link", name="Name and command"))
    chief.choose(formation)
    chief.snap("club-command")
    chief.press(chief.page.locator("form button.primary"))
    chief.snap("club-team")
    chief.tap("Now")


def answer_all(*phones):
    """Each takes its first answers, until a round passes in which nobody is asked."""
    while asked := [each for each in phones if each.page.reload() and each.page.locator(".question").count()]:
        for phone in asked:
            phone.press(phone.page.locator(".question form button").first)


def test_a_turn_with_two_combats_open_and_a_phone_gone_missing(evening):
    game = evening.create(Setup(scenario_of("red-strike", order(FRONT, SOUTH))), SEED)
    evening.skip_to(game, "combat-1")
    evening.open_seats(game.id)
    nato, wp = evening.seat("nato"), evening.seat("wp")
    anna, boris = add_commander(evening, "Anna", "NATO"), add_commander(evening, "Boris", "WP")
    evening.laptop.snap("club-seats")
    give_command(nato, "Anna", "V Corps")
    give_command(wp, "Boris", "3 Army")

    anna.tap("More")
    anna.tap("Sound and vibration")
    anna.page.evaluate(BUZZES)
    anna.page.get_by_label("Vibrate").check()
    anna.snap("club-alerts")
    expect(anna.page.locator(".tabs .turn")).to_be_hidden()
    expect(boris.page).to_have_title(re.compile("^● Your move"))

    for attacker, defender in ((boris, "Blue"), (wp, "Grey")):
        attacker.tap("Declare a ground combat")
        attacker.choose(defender, "Defender")
        attacker.tap("Declare")
    expect(anna.page).to_have_title(re.compile("^● Your answer"))
    expect(anna.page.locator(".tabs .turn")).to_be_visible()
    assert anna.page.evaluate("buzzes") == 2, "one to try it, and one for her own question"
    anna.tap("Now")
    for phone, own, other in ((anna, "Blue", "Grey"), (nato, "Grey", "Blue")):
        expect(phone.page.locator(".question")).to_contain_text(own)
        expect(phone.page.locator(".question")).not_to_contain_text(other)
    anna.snap("club-question")
    anna.tap("15.3", exact=False)
    expect(anna.page.locator("#explanation")).to_contain_text("formation")
    anna.snap("club-citation")
    anna.tap("Close")
    expect(anna.page.locator("#explanation")).to_be_hidden()

    anna.page.close()
    answer_all(wp, boris, nato)
    boris.sees("paused")
    nato.snap("club-missing")
    nato.tap("Take over for Anna")
    answer_all(nato, boris, wp)
    log = evening.server.call(game.tokens["table"], "/api/log")[1]
    assert len(re.findall("wins the battle|battle is a draw", str(log))) == 2

    boris.tap("Done")
    boris.sees("you are done")
    boris.snap("club-done")
    boris.tap("Map")
    expect(boris.page.locator(".pile.teammates")).to_have_count(2)
    boris.snap("club-map")
    boris.tap("Now")
    turn = lambda: evening.server.call(game.tokens["table"], "/api/view")[1]["turn"]  # noqa: E731
    assert turn()["phase"] == "combat-1"
    for _ in range(12):
        for phone in (wp, boris, nato):
            answer_all(phone)
            if turn()["number"] == 1 and phone.page.get_by_role("button", name="Pass", exact=True).count():
                phone.tap("Pass")
        if turn()["number"] == 2:
            break
    assert turn()["number"] == 2


def test_a_tab_out_of_sight_is_called_once_for_each_question(evening):
    game = evening.create(Setup(scenario_of("red-strike", order(FRONT, SOUTH))), SEED)
    evening.skip_to(game, "combat-1")
    evening.open_seats(game.id)
    nato, wp, other = evening.seat("nato"), evening.seat("wp"), evening.seat("nato")
    boris = add_commander(evening, "Boris", "WP")
    give_command(wp, "Boris", "3 Army")
    nato.page.goto(f"{evening.server.url}/play/alerts")
    nato.page.evaluate(CHIMES)
    nato.page.get_by_label("Play a chime").check()
    nato.tap("Now")
    nato.page.evaluate(OUT_OF_SIGHT)

    for asked, (attacker, defender) in enumerate(((boris, "Blue"), (wp, "Grey")), 1):
        attacker.tap("Declare a ground combat")
        attacker.choose(defender, "Defender")
        attacker.tap("Declare")
        expect(nato.page.locator(".question")).to_have_count(asked, timeout=20_000)
    expect(nato.page).to_have_title(re.compile("^● Your answer"))
    expect(nato.page.locator("link[rel=icon]")).to_have_attribute("href", re.compile("icon-call"))
    other.press(other.page.locator(".question", has_text="Grey").locator("form button").first)
    expect(nato.page.locator(".question")).to_have_count(1, timeout=20_000)
    assert nato.page.evaluate("chimes") == 3, "one to try it, and none for the question that is left"
