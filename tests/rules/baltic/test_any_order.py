"""Holds and amendments, in whatever order the players tap."""

import re

import pytest

from referee.engine.errors import Refusal
from referee.engine.play import holds
from referee.rules.baltic.counters.ships import VISUAL
from tests.support.baltic import (
    NEIGHBOUR,
    raid,
    throw,
    two,
)


@pytest.mark.parametrize(
    ("action", "fields"),
    [
        ("next-phase", {}),
        ("bomb-run", {"flight": "Shrike", "force": "TF 1"}),
        ("recover-flight", {"flight": "Kestrel", "where": "landed"}),
        ("update-flight", {"flight": "Kestrel", "altitude": "high"}),
    ],
)
def test_a_run_holds_its_flight_and_its_target_until_the_last_die(action, fields):
    play = raid(level=VISUAL)
    play.do("wp", "set-dice", use="real")
    play.do("nato", "bomb-run", flight="Kestrel", force="TF 1", ship="3")
    for stage in range(2):
        assert holds.waiting(play.view("nato"))
        with pytest.raises(Refusal):
            play.do("nato", action, **fields, anyway=True)
        if stage == 0:
            play.answer("wp", fire="hold")
            play.answer("nato", ship="3", result_3=3, dice=two(11))
    throw(play, "wp", 4)
    play.do("nato", action, **fields)


def test_another_task_force_can_be_attacked_meanwhile():
    play = raid(NEIGHBOUR, level=VISUAL)
    play.do("wp", "reveal", force="TF 2", level="visually identified")
    play.do("nato", "bomb-run", flight="Kestrel", force="TF 1")
    play.do("nato", "bomb-run", flight="Shrike", force="TF 2")
    assert play["Shrike"].run_on == play["TF 2"].id


def test_the_defender_can_ask_to_amend_a_run_and_undo_brings_back_what_was_lost():
    play = raid(level=VISUAL)
    play.do("nato", "bomb-run", flight="Kestrel", force="TF 1")
    # Damage of 13, −1 for speed 4 and +1 for the run, is Crippled. At speed 1 it is 15: Shot Down.
    play.answer("wp", fire="1-aaa2", dice=two(20, 13))
    play.answer("wp", fire="hold")
    play.answer("nato", ship="none")
    play.do("wp", "amend", speed=1)
    play.answer("nato", agree="yes", dice=[])
    while play.question("nato"):
        play.answer("nato", ship="none")
    assert (play["Kestrel"].number, play["Kestrel"].crippled) == (1, 0)
    play.do("nato", "undo")
    play.answer("wp", agree="yes")
    assert (play["Kestrel"].number, play["TF 1"].radar_on, play["Granite"].fired) == (2, False, {})
    assert re.search(r"leave Kestrel \(2 ×", play.last("nato"))
    assert re.search(r"remove “Radar On”[^;]* from TF 1", play.last("wp"))
