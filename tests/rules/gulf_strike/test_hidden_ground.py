"""Twin games: what hidden ground units do must not show. The rules of zones and adjacency hold against them."""

import pytest

from referee.engine.errors import Refusal
from referee.engine.play.turns import Turn
from tests.support.ghosts import picture
from tests.support.gulf import PIG, RIFLES, TANKS, US_BASE, always
from tests.support.gulf_maps import ARMOR, FOOT, drawn, hidden, reach, river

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


def assaulted(flank, *lines, retreat="ask"):
    """Rifles, in 2015, has two Hits to take."""
    play = hidden(drawn(*lines), TANKS, RIFLES, f"a|Flank|ground|{FOOT} {flank}", box=always(0, 2)).at("initiative-1")
    play.do("b", "set-ground-order", retreat=retreat)
    play.do("a", "declare-combat", target="Rifles", units=["Tanks"])
    play.at("assault-1").do("a", "ground-attack", dice=[5])
    return play


@pytest.mark.parametrize(("formation", "offer"), [("hasty-defense", ""), ("movement-to-contact", "1 Hit")])
def test_a_retreat_into_a_hidden_zone_finds_its_unit_and_is_chosen_again(formation, offer):
    play = assaulted(f"hex=2018 formation={formation}")
    play.answer("b", retreat="2016 2017")
    assert play["Rifles"].hex == "2015" and play.knows("b", "Flank")
    assert dict(play.question("b").fields[0].choices).get("2016 2017", "").rpartition(": ")[2] == offer


def test_a_standing_order_does_not_retreat_into_a_hidden_locking_zone():
    play = assaulted("hex=2018 formation=hasty-defense", "sea: 1501-1960 2101-2560", retreat="yield")
    assert (play["Rifles"].hex, play["Rifles"].hits) == ("2016", 1)


def test_a_retreat_finds_a_unit_with_no_zone_that_it_passes():
    play = assaulted("hex=2117 size=battalion")
    way = next(way for way, _ in play.question("b").fields[0].choices if way.startswith("2016 19"))
    assert not play.knows("b", "Flank")
    play.answer("b", retreat=way)
    assert play["Rifles"].hex == way[-4:] and play.knows("b", "Flank")


@pytest.mark.parametrize("field", [(US_BASE, PIG), (PIG.replace("base=Home", "hex=2010"),)])
def test_an_airbase_finds_the_unit_beside_it_and_cannot_sortie_from_its_zone(field):
    play = hidden(drawn("supply a: 2005"), *field, f"b|Foe|ground|{FOOT} hex=2011").at("initiative-1")
    play.set("Pig", mode="offensive")
    assert play.knows("a", "Foe")
    with pytest.raises(Refusal, match="Zone of Control"):
        play.fly("a", "Pig")


@pytest.mark.parametrize(
    ("how", "foe", "ends_in", "is_found"),
    [("field", "2021", "", True), ("field", "2022", "2020", False), ("drop", "2020", "", True),
     ("airfield", "2020", "", True), ("drop", "2021", "2020", True)],
)  # fmt: skip
def test_troops_that_come_by_air_meet_a_hidden_enemy(how, foe, ends_in, is_found):
    plane = "a|Herc|air|role=transport nation=US ma=9 capacity=2 base=Home"
    paras = "a|Paras|ground|role=airborne nation=US ma=4 hex=2010"
    play = hidden(drawn("supply a: 2005"), US_BASE, plane, paras, f"b|Foe|ground|{FOOT} hex={foe}").at("initiative-1")
    play.fly("a", "Herc", mission="transport", load=["Paras"], to="2020")
    play.do("a", "unload", unit="Herc", how=how, dice=[1] if how == "drop" and ends_in else None)
    assert (play["Paras"].hex, play.knows("a", "Foe")) == (ends_in, is_found)


def test_aircraft_find_a_hidden_enemy_on_the_airfield_and_land_elsewhere():
    play = hidden(drawn("supply a: 2005"), US_BASE, PIG, f"b|Foe|ground|{FOOT} hex=2015").at("initiative-1")
    marker = play.fly("a", "Pig", mission="ferry", to="2014")
    play.do("a", "land", marker=marker, airfield="2015")
    assert play.knows("a", "Foe") and play["Pig"].marker
    play.do("a", "land", marker=marker, base="Home")
    assert (play["Pig"].base, play["Pig"].marker) == (play["Home"].id, "")


def test_a_flight_that_is_turned_away_does_not_land_there_later():
    play = hidden(drawn("supply a: 2005"), US_BASE, PIG, f"b|Foe|ground|{FOOT} hex=2015").at("initiative-1")
    marker = play.fly("a", "Pig", mission="ferry", to="2014")
    play.do("a", "land", marker=marker, airfield="2015")
    with pytest.raises(Refusal, match="held by Foe"):
        play.do("a", "land", marker=marker, airfield="2015")
    play.at("initiative-2")
    assert (play["Pig"].base, play["Pig"].marker, play["Pig"].lost) == (play["Home"].id, "", False)


def test_a_flight_left_aloft_diverts_from_an_airfield_that_hidden_units_have_taken():
    pig = PIG.replace("base=Home", "hex=2015")
    play = hidden(drawn("supply a: 2005"), US_BASE, pig, f"b|Foe|ground|{FOOT} hex=2040").at("initiative-1")
    play.fly("a", "Pig", to="2020")
    play.set("Foe", hex="2015")
    play.at("initiative-2")
    assert (play["Pig"].base, play["Pig"].marker, play["Pig"].lost) == (play["Home"].id, "", False)


LATE = f"a|Late|ground|{FOOT} nation=US hex=2016 arrives=2"


@pytest.mark.parametrize(
    "coming",
    [
        (LATE,),
        ("a|Late|depot|nation=US hex=2016 arrives=2",),
        ("a|Late|air|nation=US hex=2016 arrives=2",),
        ("a|Late|base|nation=US hex=2016 arrives=2", "a|Wing|air|nation=US base=Late arrives=2"),
    ],
)
def test_a_reinforcement_finds_a_hidden_enemy_in_its_hex_and_waits_a_turn(coming):
    other = f"a|Other|ground|{FOOT} nation=US hex=2002 arrives=2"
    play = hidden(drawn(), THEIRS, other, *coming).at("assignment", 2)
    play.do("a", "reinforce")
    assert play.knows("a", "Foe") and not play.knows("b", "Late") and play["Other"].hex == "2002"
    assert {play[row.split("|")[1]].due for row in coming} == {3}
    assert play.fields("a", "reinforce") is None
    play.at("assignment", 3).do("a", "reinforce", hex="2004")
    assert play["Late"].hex == "2004"


def test_a_reinforcement_that_breaks_a_rule_is_refused_whether_or_not_an_enemy_hides_there():
    divisions = (f"{LATE.replace('Late', name)} size=division" for name in ("One", "Two"))
    play = hidden(drawn(), THEIRS, *divisions).at("assignment", 2)
    for hex in ("2016", "2030"):
        with pytest.raises(Refusal, match="6 brigades"):
            play.do("a", "reinforce", hex=hex)


def test_a_hex_with_hidden_ground_units_is_not_interdicted():
    play = hidden(drawn("supply a: 2005"), US_BASE, PIG, OURS.replace("2010", "2013"), THEIRS).at("initiative-1")
    marker = play.fly("a", "Pig", to="2013")
    with pytest.raises(Refusal, match="no ground unit"):
        play.do("a", "interdict", marker=marker)
    play.do("a", "move-path", marker=marker, path="2016")
    play.do("a", "interdict", marker=marker)
    assert play.knows("a", "Foe") and not play.site("2016").interdicted


HARBOR = ("coast: 2016", "port: 2016")


def test_a_ship_does_not_dock_where_hidden_units_hold_the_port():
    play = hidden(drawn(*HARBOR), "a|Ship|surface|nation=US capacity=3 hex=2016", THEIRS).at("end")
    play.do("a", "assign-naval-modes", units=["Ship"])
    assert play.knows("a", "Foe") and not play["Ship"].in_port


def test_the_supply_head_returns_at_diego_garcia_if_hidden_units_hold_its_hex():
    play = hidden(drawn(*HARBOR), "a|Head|supply-head|hex=2016", THEIRS.replace("2016", "2017")).at("reaction-3")
    play.do("b", "move-ground", units=["Foe"], path="2016")
    play.at("assignment", 4)
    assert play["Head"].hex == "S22" and play.knows("a", "Foe")


@pytest.mark.parametrize("complete", ["rivers roads sources control", "rivers"])
def test_a_unit_that_enters_the_map_finds_a_hidden_enemy_in_its_hex_and_may_attack(complete):
    start = drawn("area: A1-Z26", "supply a: 7437", area="6701-7460", complete=complete)
    play = hidden(start, OURS.replace("2010", "M6"), THEIRS.replace("2016", "7237")).at("initiative-1")
    play.do("a", "move-ground", units=["Tanks"], path="7237")
    assert play["Tanks"].hex == "M6"
    play.do("a", "declare-combat", target="Foe", units=["Tanks"])
