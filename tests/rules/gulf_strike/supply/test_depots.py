"""Building supply depots and cashing them in [Supply Networks]."""

from tests.support.gulf import TANKS, Gulf


def test_depots_cost_and_return_four_points_and_are_overrun():
    play = Gulf(TANKS, "b|HQ|ground|role=hq nation=Iran hex=3030")
    for hex in ("2013", "3030"):
        play.do("b", "build-depot", hex=hex)
    assert play.points("Iran") == 32
    play.at("initiative-1").do("a", "move-ground", units=["Tanks"], path="2013")
    assert play["Iran Depot 1"].lost
    play.at("end").do("b", "dismantle-depot", units=["Iran Depot 2"])
    assert play.points("Iran") == 36
