"""Naval interception [17.4]."""

import pytest

from referee.engine.errors import Refusal
from referee.rules.red_strike.naval.activations import remaining
from tests.support.fleets import allow, detect, hex_of, marker_of, position, sail

ALDER = "nato Alder surface 1010 role=sag as=6 b=3 ss=5 ecm=5 capacity=4 ma=30"
FLINT = "wp Flint surface 1016 role=sag as=6 b=3 ecm=4 capacity=4 ma=30"


def test_an_interception_goes_by_steps_and_ends_both_moves():
    play = position(ALDER, FLINT, seen=["Alder"])
    assert play.fields("wp", "naval-intercept") is None
    sail(play, "nato", "Alder", hex="1011")
    with pytest.raises(Refusal, match="can only intercept"):
        sail(play, "wp", "Flint", hex="1014")
    play.do("wp", "naval-intercept", target=f"nato:{marker_of(play, 'Alder')}", units=["Flint"])
    with pytest.raises(Refusal, match="at most 2 hexes"):
        sail(play, "wp", "Flint", hex="1013")
    sail(play, "wp", "Flint", hex="1014")
    with pytest.raises(Refusal, match="to be detected"):
        sail(play, "nato", "Alder", hex="1009")
    detect(play, "Flint")
    sail(play, "nato", "Alder", hex="1013")
    play.do("wp", "naval-attack", target="Alder", unit="Flint", rating="b", dice=[10])
    play.answer("nato", rating="hold")
    assert remaining(play.view(), "wp") == 4
    with pytest.raises(Refusal, match="its one move"):
        sail(play, "nato", "Alder", hex="1012")


def test_an_interception_needs_an_activation():
    play = position(ALDER, FLINT.replace("1016", "1012"), seen=["Alder"])
    sail(play, "nato", "Alder", hex="1011")
    allow(play, 0)
    with pytest.raises(Refusal, match="activation"):
        play.do("wp", "naval-attack", target="Alder", unit="Flint", rating="b")


def test_blind_a_standing_order_intercepts_and_stops_the_mover():
    play = position(ALDER, FLINT, seen=["Alder"], mode="blind", chart="area: 0101-2030; sea: 0101-2030")
    play.run(lambda t: t.add(t.game.kinds["order"](side="wp", name="naval-intercept", answer="yes")))
    play.do("nato", "move-path", marker=marker_of(play, "Alder"), path="1020", stop=False, anyway=True)
    assert hex_of(play, "Alder") == "1015"
    assert "Flint at Alder: B 3" in play.log("nato") and "Alder at Flint: B" in play.log("wp")
    assert not play.question("umpire")
