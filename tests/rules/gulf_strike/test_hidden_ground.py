"""Twin games: what hidden ground units do must not show."""

import pytest

from referee.engine.errors import Refusal
from referee.engine.play.turns import Turn
from tests.support.ghosts import picture
from tests.support.gulf_maps import ARMOR, drawn, hidden, reach, river

OURS, THEIRS = f"a|Tanks|ground|{ARMOR} nation=USSR hex=2010", f"b|Foe|ground|{ARMOR} nation=Iran hex=2016"
SAPPERS = "a|Sappers|ground|role=engineer nation=USSR ma=8 hex=2010 formation=reconstitution"


def assert_alike(twins, *viewers):
    for viewer in viewers:
        assert picture(twins[0].view(viewer)) == picture(twins[1].view(viewer))


@pytest.mark.parametrize(
    ("action", "fields"),
    [("edit-unit", {"unit": "Tanks"}), ("add-unit", {"type": "ground", "name": "More", "hex": "2009"})],
)
def test_a_hidden_unit_s_nation_is_enlisted_in_secret(action, fields):
    twins = [hidden(drawn(), OURS, THEIRS) for _ in range(2)]
    twins[0].do("a", action, **fields, nation="Iraq")
    assert twins[0].points("Iraq") == 400
    assert_alike(twins, "b", "table")
    twins[0].do("a", "add-unit", type="base", name="Field", hex="2008", nation="Iraq")
    assert twins[0].knows("b", "Iraq")


def bridged():
    twins = [hidden(drawn(river(10)), OURS, SAPPERS, THEIRS).at("end") for _ in range(2)]
    twins[0].do("a", "build-bridge", hex="2011")
    for play in twins:
        play.set("Sappers", hex="1502")
    return twins


def test_a_hidden_engineer_s_bridge_serves_its_side_and_does_not_show():
    twins = [play.at("initiative-1", 2) for play in bridged()]
    assert ["2011" in reach(play, "Tanks") for play in twins] == [True, False]
    twins[0].do("a", "move-ground", units=["Tanks"], path="2011")
    twins[0].set("Tanks", hex="1503")
    twins[1].do("a", "move-ground", units=["Tanks"], path="2009")
    twins[1].set("Tanks", hex="1503")
    for play in twins:
        with pytest.raises(Refusal, match="river"):
            play.at("reaction-3").do("b", "move-ground", units=["Foe"], path="2011 2010")
    assert_alike(twins, "b", "table")


def test_the_enemy_finds_a_hidden_bridge_from_beside_it_and_its_builder_is_not_told():
    twins = [bridged()[0] for _ in range(2)]
    for play, hex in zip(twins, ("2012", "2013"), strict=True):
        play.set("Tanks", hex="1503")
        play.at("reaction-3", 2).do("b", "move-ground", units=["Foe"], path=hex)
    assert ["2010" in reach(play, "Foe") for play in twins] == [True, False]
    assert_alike(twins, "a", "table")


def test_hidden_special_forces_do_not_change_who_has_the_assault_segment():
    rangers = ("b|Rangers|ground|role=special-forces nation=US hex=2040", "b|Camp|base|nation=US hex=2040")
    twins = [hidden(drawn(), OURS, *rangers) for _ in range(2)]
    twins[0].do("b", "detach", unit="Rangers")
    for play in twins:
        play.at("reaction-1").do("b", "next-phase")
        assert play.view().one(Turn).phase == "assault-1"
        play.do("a", "next-phase")
    assert_alike(twins, "a", "table")
