"""What the map's rivers do to combat, retreat, withdrawal and bridges [Terrain; Retreat; Pursuit; Bridges]."""

import pytest

from referee.engine.errors import Refusal
from referee.rules.gulf_strike.ground.combats import Combat
from tests.support.gulf import always
from tests.support.gulf_maps import ARMOR, FOOT, drawn, mapped, river

TANKS, RIFLES = f"a|Tanks|ground|{ARMOR} hex=2010", f"b|Rifles|ground|{FOOT} hex=2011"


def attacked(start, *units):
    play = mapped(start, TANKS, RIFLES, *units, box=always(0, 1)).at("initiative-1")
    play.do("a", "declare-combat", target="Rifles", units=["Tanks"])
    return play


def retreats(play):
    play.at("assault-1").do("a", "ground-attack")
    return dict(play.question("b").fields[0].choices)


@pytest.mark.parametrize(("road", "across"), [("", 1), ("road: 2010/2011", 0)])
def test_an_attack_is_across_a_river_unless_that_is_bridged(road, across):
    assert len(attacked(drawn(river(10), road)).view().all(Combat)[0].across) == across


def test_no_retreat_is_offered_over_an_unbridged_river():
    assert retreats(attacked(drawn(river(11), "road: 2011/2112"))).keys() == {"stand", "1911", "2111", "2112"}


def test_a_retreat_that_only_the_board_can_allow_says_so():
    offered = retreats(attacked(drawn(river(11), "clear: 2010 2011 2012", ground="", complete="rivers")))
    assert "if a road crosses the river at 2012" in offered["2012"]
    assert "if the terrain in 2111 allows" in offered["2111"]


def test_nobody_pursues_over_a_river_that_he_cannot_cross():
    play = attacked(drawn(river(10)))
    retreats(play)
    play.answer("b", retreat="2012")
    assert (play.question("a"), play["Tanks"].hex) == (None, "2010")


def test_a_withdrawal_does_not_cross_a_river():
    play = mapped(drawn(river(9)), f"a|Foot|ground|{FOOT} hex=2010", f"b|Foe|ground|{ARMOR} hex=2011").at(
        "initiative-1"
    )
    play.set("Foe", formation="hasty-defense")
    assert play.fields("a", "withdraw", units=["Foot"])["hex"].help == "Open: 1910, 1911, 2110 and 2111."
    with pytest.raises(Refusal, match="cannot enter 2009"):
        play.do("a", "withdraw", units=["Foot"], hex="2009")


def test_a_bridge_is_built_only_on_a_river():
    play = mapped(drawn(river(10)), "a|Sappers|ground|role=engineer hex=2010").at("end")
    play.set("Sappers", formation="reconstitution")
    with pytest.raises(Refusal, match="No river runs"):
        play.do("a", "build-bridge", unit="Sappers", hex="2009")
    play.do("a", "build-bridge", unit="Sappers", hex="2011")
    assert play.site("2010").bridges == ("2011",)
