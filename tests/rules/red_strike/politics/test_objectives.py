"""Taking and retaking objectives [20]."""

from contextlib import nullcontext

import pytest

from referee.engine.errors import Refusal
from referee.engine.play.turns import Turn
from referee.rules.red_strike.battlefield.control import hand_over_openly
from referee.rules.red_strike.battlefield.railways import Railway
from tests.support.ground import front, mapped, outcome, points
from tests.support.play import Play, on_map


def test_the_ruhr_and_other_objectives_count_while_they_are_held():
    play = front(phase="assignment")
    for n in range(7):
        play.do("wp", "take-objective", what="ruhr", hex=f"050{n}")
    assert points(play) == (0, 21)
    play.do("wp", "take-objective", what="ruhr", name="Last")
    assert points(play) == (0, 26)
    with pytest.raises(Refusal, match="8 hexes"):
        play.do("wp", "take-objective", what="ruhr")
    play.do("nato", "retake-objective", objective="Last")
    assert points(play) == (0, 21)
    for what, worth in (("bridgehead", 6), ("port", 10), ("oil-terminal", 5), ("oil-rig", 1), ("city", 1)):
        before = points(play)[1]
        play.do("wp", "take-objective", what=what, hex="0101", anyway=what == "bridgehead")  # It has under 12 RE.
        assert points(play)[1] - before == worth
        with pytest.raises(Refusal, match="already"):
            play.do("wp", "take-objective", what=what, hex="0101")


@pytest.mark.parametrize(("verdict", "winner"), [("open", "wp"), ("dispute", "")])
def test_the_channel_wins_at_once_if_nato_agrees(verdict, winner):
    play = front()
    play.do("wp", "take-objective", what="channel")
    play.answer("nato", verdict=verdict)
    assert (outcome(play).winner, play.view().one(Turn).over) == (winner, bool(winner))


@pytest.mark.parametrize(("lines", "lost"), [("city: 1005", 1), ("", 0)])
def test_a_city_in_the_ruhr_scores_as_the_ruhr_and_costs_railroad_capacity(lines, lost):
    play = mapped(f"{lines}\nruhr: 1005", "wp,Red,ground,armor,1105,15,10,division,,,,USSR,6")
    play.do("wp", "move-ground", units=["Red"], hex="1005")
    assert (points(play), play.view().one(Railway, "nato").lost) == ((0, 3), lost)


SHORE = "area: 0101-0505; sea: 0101-0105; clear: 0201-0505; complete: control; control wp: 0501-0505"
CHANNEL = "zone Channel: 0101-0105"


@pytest.mark.parametrize(
    ("lines", "hex", "objection"),
    [
        (f"{CHANNEL}; control nato: 0201-0405", "", "holds no"),
        (f"{CHANNEL}; control nato: 0201-0405", "0203", "holds no"),
        (f"{CHANNEL}; control nato: 0201-0405", "0503", "not on the Channel"),
        ("zone Baltic: 0101-0105; control wp: 0201-0405", "", "holds no"),
        (f"{CHANNEL}; control wp: 0201-0405", "", ""),
        ("control wp: 0201-0405", "0203", ""),
    ],
)
def test_a_claim_to_the_channel_is_checked_as_far_as_the_map_tells(lines, hex, objection):
    """[20.4.3]"""
    play = Play(on_map("red-strike", f"{SHORE}; {lines}".replace("; ", "\n")), "").go_to("initiative-1")
    with pytest.raises(Refusal, match=objection) if objection else nullcontext():
        play.do("wp", "take-objective", what="channel", hex=hex)


def test_the_channel_takes_a_line_overland_to_a_wp_country():
    """[20.4.3]"""
    play = Play(on_map("red-strike", f"{SHORE}; {CHANNEL}; control nato: 0201-0405".replace("; ", "\n")), "")
    play.go_to("initiative-1").run(lambda t: [hand_over_openly(t, hex, "wp") for hex in ("0203", "0303")])
    with pytest.raises(Refusal, match="overland"):
        play.do("wp", "take-objective", what="channel")
    play.run(lambda t: hand_over_openly(t, "0403", "wp"))
    play.do("wp", "take-objective", what="channel")
