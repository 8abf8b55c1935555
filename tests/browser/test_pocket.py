"""A pocket in a blind game with hidden ground units [8.1-8.3]."""

from playwright.sync_api import expect

from referee.engine.running.start import Setup
from tests.support.ground import FIELD, order
from tests.support.play import on_map, scenario_of

NECK = "sea: 0501-0509 0511-0520\n"
"""Every line of NATO's from the east passes 0510."""
FORCES = """
nato,Blue,ground,armor,0810,20,14,division,,,,US,8
wp,Raider,ground,infantry,0410,1,,battalion,,,,USSR,6
"""


def test_it_is_closed_unseen_and_its_troops_are_cut_off_then_out_of_supply_and_break_out(evening):
    scenario = scenario_of(on_map("red-strike", FIELD + NECK), order(FORCES), hidden_ground=True, initiative="wp")
    game = evening.create(Setup(scenario, "blind"), 1)
    evening.skip_to(game, "initiative-1")
    evening.open_seats(game.id)
    nato, wp = evening.seat("nato"), evening.seat("wp")
    wp.tap("Map")
    wp.tap_hex("0410")
    wp.tap_hex("0510")
    expect(wp.page.locator(".pile[data-hex='0510']")).to_have_count(1)

    def next_supply_phase():
        evening.skip_to(game, "end")
        evening.skip_to(game, "supply")

    next_supply_phase()
    nato.sees("Cut off, and out of supply in 1 GT: Blue.")
    nato.snap("pocket-told")
    nato.tap("Map")
    nato.tap_hex("0810")
    expect(nato.page.locator("#panel")).to_contain_text("Cut off")
    nato.snap("pocket-cut-off")
    assert "Raider" not in nato.page.content()
    expect(nato.page.locator(".pile")).to_have_count(1)
    expect(nato.page.locator("#under .pocket[d*='M'], #under .supply .casing[d*='L']")).to_have_count(0)

    next_supply_phase()
    expect(nato.page.locator("#panel")).to_contain_text("Out of supply. Nothing that you know of")
    nato.tap("Close")
    evening.skip_to(game, "reaction-3")
    nato.tap_hex("0810")
    nato.snap("pocket-reach")
    nato.tap_hex("0510")
    nato.sees("Raider")
    nato.snap("pocket-contact")
    evening.skip_to(game, "combat-3")
    nato.tap_hex("0510")
    nato.tap("Advance to Contact", exact=False)
    nato.tap("Send")
    wp.tap("Send")
    nato.tap("Roll")
    nato.tap("Advance to 0510", exact=False)
    next_supply_phase()
    nato.tap_hex("0510")
    expect(nato.page.locator("#under .supply .casing[d*='L']")).to_have_count(1)
    nato.snap("pocket-open")
    assert [unit["supply"] for unit in evening.server.call(game.tokens["nato"], "/api/view")[1]["units"]] == ["in"]
