"""Correct anything, on ships, task forces and flights."""

import pytest

from referee.engine.errors import Refusal
from referee.rules.baltic.counters.ships import RADAR, VISUAL, Ship
from tests.support.baltic import (
    raid,
)


def correct(play, kind, name, **values):
    play.do("umpire", "correct-anything", kind=kind, thing=name, **{f"set:{n}": v for n, v in values.items()})


def test_the_umpires_correction_of_dp_reaches_an_enemy_who_counts_them():
    play = raid(level=RADAR)
    play.do("umpire", "correct-anything", kind="ship", thing="Flint", **{"set:dp": 4})
    assert "corrects TF 1 ship 3" in play.last("nato")
    assert sorted(ship.dp for ship in play.view("nato").all(Ship)) == [0, 0, 4]


def test_the_umpire_cannot_set_a_level_of_detection_that_does_not_exist():
    with pytest.raises(Refusal, match="between 0 and 3"):
        raid().do("umpire", "correct-anything", kind="task-force", thing="TF 1", **{"set:level": 4})


def test_a_ship_shows_its_own_log_and_sinks_at_its_limit():
    play = raid()
    form = play.fields("umpire", "correct-anything", kind="ship", thing="Flint")
    (system, _), *_ = form["set:out"].choices
    assert "set:depleted" not in form
    correct(play, "ship", "Flint", dp=7, out=[system])
    assert (play["Flint"].status, play["Flint"].out, play["Flint"].starting_dp) == ("sinking", (system,), 0)


def test_a_raised_level_of_detection_tells_the_enemy_what_that_level_gives():
    play = raid()
    correct(play, "task-force", "TF 1", level=RADAR)
    assert sorted(ship.size for ship in play.view("nato").all(Ship)) == ["large", "medium", "small"]
    assert play["TF 1"].radar_turn == 1


def test_a_flight_with_fewer_aircraft_has_lost_them():
    play = raid()
    with pytest.raises(Refusal, match="cannot be Damaged"):
        correct(play, "flight", "Kestrel", number=1, damaged=2)
    correct(play, "flight", "Kestrel", number=1)
    assert (play["Kestrel"].number, play["Kestrel"].lost) == (1, 1)


def test_35_81_a_task_force_that_is_put_in_port_is_visually_identified():
    play = raid()
    correct(play, "task-force", "TF 1", in_port=True)
    assert play["TF 1"].level == VISUAL
