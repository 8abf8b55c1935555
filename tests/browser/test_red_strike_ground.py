"""A ground combat between two phones, and what the table shows of it."""

from playwright.sync_api import expect

from referee.engine.running.start import Setup
from tests.support.ground import FRONT, order
from tests.support.play import scenario_of

STACKS = """
nato,Grey,ground,infantry,1010,4,2,brigade,V Corps,,,US
wp,Pink,ground,armor,1110,4,2,regiment,3 Army,,,USSR
"""
SEED = 5
"""It rolls a hit on each side, and a retreat for the defender."""


def test_a_combat_on_bare_hexes_with_every_choice_asked(evening):
    scenario = scenario_of("red-strike", order(FRONT, STACKS))
    game = evening.create(Setup(scenario), SEED)
    for _ in range(4):
        evening.server.call(game.tokens["umpire"], "/api/actions", {"action": "next-phase"})
    evening.open_seats(game.id)
    nato, wp, laptop = evening.seat("nato"), evening.seat("wp"), evening.laptop
    laptop.tap("Open the table view")

    wp.tap("Declare a ground combat")
    wp.choose("Blue", "Defender")
    wp.snap("ground-declare")
    wp.tap("Declare")
    wp.snap("ground-assault")
    wp.tap("Hasty Assault", exact=False)
    nato.sees("Choose your formation")
    nato.snap("ground-defense")
    assert "Hasty Assault" not in nato.page.content() + laptop.page.content()
    nato.choose("Ask me")
    nato.tap("Hasty Defense", exact=False)
    laptop.sees("38 against 10 is 4-1, −1 Hasty Defense: column 3-1")
    wp.sees("Give the word")
    wp.snap("ground-odds")
    wp.tap("Roll")

    # The longest plain ending: both stacks choose a way and who is hit, one retreats and the other advances.
    nato.sees("How do you take the result?")
    nato.snap("ground-result")
    nato.tap("1 hit, retreat 1 hex")
    nato.snap("ground-retreat")
    nato.tap("To 0910")
    nato.tap("Send")
    wp.tap("1 hit, stand")
    wp.tap("Send")
    wp.snap("ground-advance")
    wp.tap("All advance to 1010")
    laptop.sees("battle")

    expect(laptop.page.locator(".result-card .formation")).to_have_text(["Hasty Assault", "Hasty Defense"])
    expect(laptop.page.locator(".lit")).to_have_attribute("data-lit", "1010", timeout=20_000)
    assert laptop.page.evaluate("document.documentElement.scrollHeight <= innerHeight")
    laptop.snap("ground-table")
    laptop.tap("Supply points")
    assert "NATO: 500, 496" in laptop.page.locator(".plot > svg").first.get_attribute("aria-label")
    nato.tap("More")
    nato.tap("Packing-up sheet")
    nato.page.get_by_role("row", name="0910 Blue").wait_for()
    nato.snap("ground-packing")
