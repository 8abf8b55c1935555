"""The taps of an escorted strike that is detected and intercepted by two fighters, among 490 units."""

from dataclasses import replace

import pytest

from referee.engine.running.start import Setup
from tests.support.armies import army

MOST_TAPS = {"attacker": 9, "defender": 3}
CHANGES = {"Red Fighter 3": {"mode": "offensive"}, "Blue Striker 3": {"aa": 6, "mode": "interception"}}
"""An escort, and a second fighter for a Gulf Strike airbase."""


def answer_all(evening, game, phones):
    """Each question gets its page's first button, with whatever is preselected."""
    for asked in range(20):
        actions = {side: evening.server.call(game.tokens[side], "/api/actions")[1] for side in phones}
        found = [(side, each) for side in phones for each in actions[side] if each["question"]]
        if not found:
            return
        side, question = found[0]
        phones[side].sees(question["title"])
        phones[side].snap(f"strike-{side}-{asked}")
        phones[side].taps += 1
        phones[side].press(phones[side].page.locator(f"form[action*='{question['id']}'] button:visible").first)


@pytest.mark.parametrize(
    ("title", "attacker", "defender", "seed", "options"),
    [("red-strike", "wp", "nato", 3, {}), ("gulf-strike", "a", "b", 1, {"political_events": False})],
)
def test_an_intercepted_strike(evening, title, attacker, defender, seed, options):
    scenario = army(title, **options)
    units = [unit | CHANGES.get(unit["name"], {}) for unit in scenario.units]
    game = evening.create(Setup(replace(scenario, units=units)), seed)
    evening.skip_to(game, "initiative-1")
    evening.open_seats(game.id)
    phones = {side: evening.seat(side) for side in (attacker, defender)}
    known = evening.server.call(game.tokens[attacker], "/api/view")[1]["units"]
    target = next(unit["hex"] for unit in known if unit["name"] == "Blue Corps 2 HQ")
    flier = phones[attacker]
    flier.tap("Map")
    # Typing its number stands in for dragging the map to the target, and tapping it.
    flier.page.get_by_label("Go to a hex").fill(target)
    flier.page.locator(".pile").first.wait_for()
    flier.page.keyboard.press("Enter")
    flier.taps, phones[defender].taps = 1, 0
    flier.sees("Air strike")
    flier.snap(f"strike-target-{attacker}")
    flier.tap("From Red Field 2", exact=False)
    flier.sees("2 strikers and 1 escort, 5 SP")
    flier.snap(f"strike-form-{attacker}")
    flier.tap("Fly it")
    flier.snap(f"strike-flown-{attacker}")
    answer_all(evening, game, phones)

    log = str(evening.server.call(game.tokens[defender], "/api/log")[1])
    assert "Blue Fighter 3 at Red Fighter 3" in log
    assert "Air A strikes" in log
    assert "Air A lands" in log
    assert flier.taps <= MOST_TAPS["attacker"]
    assert phones[defender].taps <= MOST_TAPS["defender"]
