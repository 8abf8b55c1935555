"""Twin games over the ground war's sealed choices."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.bot import fill
from tests.support.ground import FRONT, front, order
from tests.support.served import Served
from tests.support.twins import assert_twins

LATE = "wp,Late,ground,armor,2020,9,6,division,,,,,,GT3"
MODES = st.sampled_from(["table", "blind"])


def assert_alike(a, b, *viewers):
    """Every page is drawn from the view, so equal views give equal pages."""
    for viewer in viewers:
        first, second = a.view(viewer), b.view(viewer)
        assert (first.things.by_id, first.log, first.seq) == (second.things.by_id, second.log, second.seq)


def test_no_route_shows_a_schedule_secret_income_reserves_or_a_sealed_formation(tmp_path):
    a = Served(tmp_path / "a", "red-strike", order(FRONT), secret_supply=True).go_to("supply")
    b = Served(tmp_path / "b", "red-strike", order(FRONT, LATE), secret_supply=True).go_to("supply")
    b.do("wp", "set-income", line1=70)
    for game in (a, b):
        game.go_to("assignment")
    b.do("wp", "assign-reserves", units=["Red"])
    assert_twins(a, b, "nato")
    b.do("wp", "assign-reserves", units=[])
    for game in (a, b):
        game.go_to("combat-3").do("nato", "ground-attack", target="Red")
    b.answer("wp", stack1="dd")
    assert_twins(a, b, "nato")
    assert_alike(a, b, "table")


@settings(max_examples=15)
@given(MODES, st.sampled_from(["wp", "nato"]), st.data())
def test_a_sealed_answer_shows_nothing_until_both_are_in(mode, first, data):
    a, b = front(mode=mode), front(mode=mode)
    for play in (a, b):
        play.do("wp", "ground-attack", target="Blue")
    b.answer(first, stack1=data.draw(st.sampled_from(b.question(first).fields[0].choices))[0])
    assert_alike(a, b, a.view().enemy(first), "table")


@pytest.mark.parametrize("mode", ["table", "blind"])
def test_formations_give_the_same_game_in_either_order(mode):
    a, b = front(mode=mode), front(mode=mode)
    answers = [("wp", "da"), ("nato", "hd")]
    for play, in_order in ((a, answers), (b, answers[::-1])):
        play.do("wp", "ground-attack", target="Blue")
        for side, formation in in_order:
            play.answer(side, stack1=formation)
        play.answer("wp")
    assert "Red: Deliberate Assault" in a.log("table")
    assert_alike(a, b, "table")


def test_a_formation_dropped_by_a_withdrawal_is_never_shown():
    a, b = front(), front()
    for play, formation in ((a, "ac"), (b, "da")):
        play.do("wp", "ground-attack", target="Blue")
        play.answer("wp", stack1=formation)
        play.answer("nato", stack1="withdraw")
    assert_alike(a, b, "nato", "table")


@settings(max_examples=10)
@given(MODES, st.lists(st.lists(st.sampled_from(["Blue", "V Corps HQ"]), unique=True), min_size=1, max_size=3))
def test_modes_are_secret_until_both_sides_are_done(mode, choices):
    a, b = front(phase="assignment", mode=mode), front(phase="assignment", mode=mode)
    for units in choices:
        b.do("nato", "assign-reserves", units=units)
    for play in (a, b):
        play.do("nato", "next-phase")
    assert_alike(a, b, "wp", "table")


def test_a_hidden_hq_moves_goes_into_reserve_and_is_cut_off_unseen():
    a, b = (front(phase="assignment", mode="blind", hidden_hqs=True) for _ in range(2))
    b.do("nato", "assign-reserves", units=["V Corps HQ"])
    for play in (a, b):
        play.go_to("supply")
    b.do("nato", "set-supply", units=["V Corps HQ"])
    for play in (a, b):
        play.go_to("reaction-1")
    b.do("nato", "move-ground", units=["V Corps HQ"], hex="0610")
    for play in (a, b):
        play.go_to("combat-1", 2).do("wp", "ground-attack", target="Blue")
    assert_alike(a, b, "wp", "table")


HIDDEN_HQS = """
nato,Rear HQ,ground,hq,0303,1,,corps,Rear,,artillery,US
nato,Spare HQ,ground,hq,0304,1,,corps,Spare,,none,US
nato,Late HQ,ground,hq,0305,1,,corps,Late,,none,US,,GT1
nato,Last HQ,ground,hq,0306,1,,corps,Last,,none,US,,GT9
"""
SECRET_DEEDS = {
    "assignment": ("bring-on", "assign-reserves", "reschedule"),
    "supply": ("set-income", "set-supply", "adjust-supply"),
    "reaction-3": ("move-ground", "set-hits", "remove-unit"),
    "end": ("repair-hq", "rebuild-hq"),
}


def test_no_route_shows_what_is_done_with_hidden_hqs_or_secret_supply(tmp_path):
    """One twin's NATO fills in each form at random, for HQs that are far from the enemy."""
    forces, rng, done = order(FRONT, HIDDEN_HQS), random.Random(1), set()
    a, b = (Served(tmp_path / name, "red-strike", forces, mode="blind", hidden_hqs=True) for name in "ab")
    for phase, actions in SECRET_DEEDS.items():
        for game in (a, b):
            game.go_to(phase)
        for action in actions:
            view = b.view("nato")
            fields = fill(lambda chosen, view=view, id=action: view.game.actions[id].form(view, chosen), rng)
            rear, spare = b.id_of("nato", "Rear HQ"), b.id_of("nato", "Spare HQ")
            fields |= {
                "bring-on": {"hex": "0305", "base": None},
                "assign-reserves": {"units": [rear]},
                "set-supply": {"units": [spare], "formations": []},
                "move-ground": {"units": [rear], "hex": "0202"},
                "set-hits": {"unit": rear, "hits": 2},
                "remove-unit": {"unit": spare},
                "rebuild-hq": {"hex": "0404"},
            }.get(action, {})
            if b.post("nato", action, fields, anyway=True).status_code == 200:
                done.add(action)
            assert_alike(a, b, "wp", "table")
    assert done == {action for actions in SECRET_DEEDS.values() for action in actions}
    assert_twins(a, b, "wp")
