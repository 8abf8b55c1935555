"""Supply Lines as the app traces them [Supply Networks; Ground Unit Supply; Air Supply]."""

import pytest

from referee.engine.errors import Refusal
from referee.rules.gulf_strike.counters.minefields import Minefield
from referee.rules.gulf_strike.network import lines
from referee.rules.strike import ledger
from referee.rules.strike.blind import readiness
from tests.support.gulf import always, order
from tests.support.gulf_maps import ARMOR, FOOT, drawn, hidden, mapped, moves, river, supply_line, without
from tests.support.served import Served
from tests.support.twins import assert_twins

SOURCE = "supply a: 2001"
LANE = drawn("sea: 1501-1960 2101-2560", SOURCE, "supply b: 2060")
"""One column of land, which any enemy closes."""
BASE, JET = "a|Field|base|hex=2015", "a|Jet|air|aa=5 b=5 ecm=0 capacity=3 ma=6 base=Field"
RAIDER = f"b|Raider|ground|{FOOT} hex=2005"


def tanks(hex, more=""):
    return f"a|Tanks|ground|{ARMOR} hex={hex} {more}"


def line(start, *units, **options):
    return mapped(start, *units, **options).at("end")["Tanks"].line


@pytest.mark.parametrize(("hex", "state"), [("2021", "source"), ("2022", "cut")])
def test_a_line_is_twenty_armor_points_long(hex, state):
    assert line(LANE, tanks(hex)) == state


def test_a_line_pays_for_terrain_and_crosses_no_river_though_the_unit_has_engineers():
    assert line(drawn(SOURCE, ground="rough"), tanks("2008")) == "cut"
    assert line(drawn(SOURCE, river(5)), tanks("2008"), "a|Sappers|ground|role=engineer hex=2008") == "cut"
    assert line(drawn(SOURCE, river(5), "road: 2205/2206"), tanks("2008")) == "source"


def test_depots_of_its_own_nation_relay_a_line():
    depots = ["a|Near|depot|hex=2021", "a|Far|depot|hex=2041"]
    play = mapped(LANE, tanks("2058"), *depots).at("end")
    assert (play["Tanks"].line, supply_line(play, "Tanks").hexes) == ("source", [f"20{n:02}" for n in range(58, 0, -1)])
    assert line(LANE, tanks("2058"), depots[0], f"{depots[1]} nation=Iraq") == "cut"


def test_a_zone_cuts_a_line_unless_a_friendly_unit_is_in_it():
    start = drawn("sea: 1501-1960 2101-2560", "clear: 2105", SOURCE)
    foe = f"b|Foe|ground|{FOOT} hex=2105"
    guards = [f"a|Guard {hex}|ground|{FOOT} hex={hex}" for hex in ("2004", "2005")]
    assert [line(start, tanks("2010"), foe, *guards[:n]) for n in range(3)] == ["cut", "cut", "source"]


@pytest.mark.parametrize(("formation", "is_spared"), [("movement-to-contact", True), ("hasty-defense", False)])
def test_the_books_division_expends_an_isolated_depot_if_four_points_will_do(formation, is_spared):
    division = "a|Tanks|ground|role=armor size=division strength=12 hex=2050"
    play = mapped(LANE, division, "a|Depot|depot|hex=2030").at("end")
    play.set("Tanks", formation=formation)
    play.at("assignment", 2)
    assert (play["Depot"].lost, play["Tanks"].hits) == (is_spared, int(not is_spared))


def test_the_books_riyad_has_no_income_while_surrounded_and_supplies_only_those_in_it():
    saudis = [
        f"b|{name}|ground|{FOOT} nation=Saudi_Arabia hex={hex}" for name, hex in (("In", "0462"), ("Out", "0468"))
    ]
    ring = [f"a|Iranian {hex}|ground|{FOOT} nation=Iran hex={hex}" for hex in ("0461", "0463")]
    play = mapped(drawn(area="0155-0970"), *saudis, *ring, scenario="1").at("assignment", 2)
    assert (play.nation("Saudi Arabia").source, play.points("Saudi Arabia")) == ("surrounded", 20)
    assert (play["In"].hits, play["Out"].hits) == (0, 1)
    play.set("Iranian 0463", hex="0455")
    play.at("assignment", 3)
    assert (play.points("Saudi Arabia"), play["Out"].hits) == (30, 1)


def test_a_painted_source_is_lost_with_its_points_when_it_is_occupied():
    play = mapped(drawn("supply Qatar: 2012"), tanks("2010"), f"b|Guard|ground|{FOOT} nation=Qatar hex=2030")
    play.at("initiative-1").do("a", "move-ground", units=["Tanks"], path="2012")
    assert (play.nation("Qatar").source, play.points("Qatar")) == ("occupied", 0)


def test_a_source_that_hidden_units_take_falls_in_the_end_stage():
    play = hidden(drawn("supply Qatar: 2012"), tanks("2010"), f"b|Guard|ground|{FOOT} nation=Qatar hex=2030")
    play.at("initiative-1").do("a", "move-ground", units=["Tanks"], path="2012 2013")
    assert play.nation("Qatar").source == "functioning"
    assert play.at("end").nation("Qatar").source == "occupied"


def test_an_iranian_city_is_a_source_until_the_enemy_has_been_in_it():
    units = (f"b|Guard|ground|{FOOT} nation=Iran hex=3050", f"a|Reds|ground|{ARMOR} nation=USSR hex=3040")
    play = mapped(drawn(area="2940-3155"), *units, scenario="2").at("end")
    assert supply_line(play, "Guard").hexes[-1] == "3044"
    play.do("a", "correct-control", hexes="3044", holder="a")
    assert play.at("end", 2)["Guard"].line == "cut"


def test_a_soviet_unit_draws_on_the_source_that_it_reaches_and_not_the_nearest():
    play = mapped(drawn("sea: 2501-2510", area="2301-3310"), tanks("2603", "nation=USSR"), scenario="2").at("end")
    assert (play["Tanks"].line, play["Tanks"].source) == ("source", "B")


class TestTheSupplyHead:
    COASTS = drawn("sea: 1510-2540", "coast: 1509-2509 1541-2541", "port: 2009 2041", "zone J9: 1520-2520")
    HEAD = "a|Head|supply-head|nation=US hex=2009"
    DEPOT = "a|Depot|depot|nation=US hex=2041"

    def test_by_sea_it_supplies_a_coast_and_no_further_without_a_depot_in_a_port(self):
        assert line(self.COASTS, self.HEAD, tanks("2341", "nation=US")) == "source"
        assert line(self.COASTS, self.HEAD, tanks("2045", "nation=US")) == "cut"
        assert line(self.COASTS, self.HEAD, tanks("2045", "nation=US"), self.DEPOT) == "source"
        assert line(self.COASTS, self.HEAD, tanks("2045", "nation=US"), self.DEPOT.replace("2041", "2141")) == "cut"

    def test_an_enemy_ships_detection_range_or_mines_cut_the_sea_line(self):
        units = (self.HEAD, tanks("2041", "nation=US"))
        assert line(self.COASTS, *units, "b|Cruiser|surface|nation=USSR capacity=3 hex=2025") == "cut"
        play = mapped(self.COASTS, *units)
        play.run(lambda t: t.add(Minefield(side="b", name="Mines", hex="J9", level=1)))
        assert play.at("end")["Tanks"].line == "cut"

    @pytest.mark.parametrize(("hex", "state"), [("S2", "source"), ("S1", "cut")])
    def test_the_sea_line_is_twenty_strategic_hexes_long(self, hex, state):
        start = drawn("area: A1-Z26", "sea: A1-Z26", f"port: S22 {hex}")
        assert line(start, self.HEAD.replace("2009", "S22"), tanks(hex, "nation=US")) == state


def test_where_unpainted_hexes_might_give_a_line_the_player_says():
    play = mapped(drawn("clear: 2001-2005 2007-2010", SOURCE, ground=""), tanks("2010")).at("end")
    assert "cannot trace for Tanks" in play.log("a")
    play.do("a", "set-supply", units=["Tanks"], line="cut")
    assert play.at("assignment", 3)["Tanks"].line == "cut"
    assert line(drawn("clear: 2001-2005 2007-2030", "sea: 1520-2520", SOURCE, ground=""), tanks("2030")) == "cut"


def test_a_cost_that_a_line_needs_is_asked_for():
    start = drawn("sea: 1501-1960 2101-2560", "swamp: 2005", SOURCE)
    play = mapped(start, tanks("2020"), box=without("terrain", "swamp"), practice=False).at("end")
    play.answer("a", **{play.question("a").fields[0].name: "3"})
    assert play["Tanks"].line == "cut"


def test_the_readiness_check_asks_for_each_nations_source():
    play = hidden(
        drawn("supply Oman: 2001"), tanks("2010", "nation=Oman"), f"a|Foot|ground|{FOOT} nation=Qatar hex=2011"
    )
    assert dict(readiness.gaps(play.view("a"), "a"))[lines.SOURCES] == "Qatar"


def test_a_game_that_lacks_a_layer_traces_nothing():
    assert line(drawn(SOURCE, complete="rivers sources control"), tanks("2050")) == "source"


def test_a_line_that_is_set_overrules_the_app_until_the_next_end_stage():
    play = mapped(LANE, tanks("2030")).at("end")
    play.do("a", "set-supply", units=["Tanks"], line="source")
    assert (play.at("initiative-1", 2)["Tanks"].hits, supply_line(play, "Tanks").pocket) == (0, ())
    assert play.at("end", 2)["Tanks"].line == "cut"
    play.do("a", "set-supply", units=["Tanks"], line="source")
    play.do("a", "set-supply", units=["Tanks"], line="traced")
    assert play.at("assignment", 3)["Tanks"].hits == 1


def test_before_a_move_the_owner_sees_where_he_would_be_cut_off():
    play = mapped(LANE, tanks("2016")).at("initiative-1")
    assert moves(play, "Tanks").cut_off() == ["2022", "2023", "2024"]
    assert "In 2022 it would be cut off" in play.fields("a", "move-ground", units=["Tanks"], path="2022")["path"].help


def test_a_known_cut_shows_its_pocket_and_bars_an_attack_and_a_repair():
    play = mapped(LANE, tanks("2006"), RAIDER).at("initiative-1")
    assert supply_line(play, "Tanks").pocket[0] == "2006"
    with pytest.raises(Refusal, match="out of supply"):
        play.do("a", "declare-combat", target="Raider", units=["Tanks"])
    play.set("Tanks", hex="2010", hits=1, formation="reconstitution")
    with pytest.raises(Refusal, match="cannot draw"):
        play.at("end").do("a", "repair", units=["Tanks"])


def test_a_pocket_of_hidden_units_tells_only_the_outcome_and_is_broken_out_of():
    play = hidden(LANE, tanks("2010"), RAIDER.replace(FOOT, "role=infantry size=battalion"), box=always(0, 3))
    assert supply_line(play.at("initiative-1"), "Tanks").hexes[-1] == "2001"
    shown = supply_line(play.at("end"), "Tanks")
    assert "Cut off: Tanks." in play.log("a")
    assert (shown.hexes, shown.pocket, "2005" in play.log("a"), play.knows("a", "Raider")) == ((), (), False, False)
    assert play.at("initiative-1", 2)["Tanks"].hits == 1
    play.set("Raider", hex="2050")
    assert play.at("end", 2)["Tanks"].line == "source"
    assert "Supply Line open again: Tanks." in play.log("a")


def test_a_hidden_cut_lets_a_combat_be_declared_and_halves_the_attacker():
    play = hidden(LANE, tanks("2010"), RAIDER, f"b|Foe|ground|{FOOT} hex=2011", box=always(0, 0)).at("initiative-1")
    play.do("a", "declare-combat", target="Foe", units=["Tanks"])
    play.at("assault-1").do("a", "ground-attack")
    assert "Tanks 4, halved out of supply: 2" in play.log("a")


def test_an_airbase_with_a_hidden_cut_launches_nothing_and_no_refusal_tells_of_it():
    play = hidden(LANE, BASE, JET, RAIDER).at("initiative-1")
    with pytest.raises(Refusal, match="leaves the map"):
        play.do("a", "launch", mission="strike", units=["Jet"], path="3015")
    play.do("a", "launch", mission="strike", units=["Jet"])
    assert (play["Field"].line, play["Jet"].marker, play["Jet"].sorties) == ("cut", "", 0)
    assert [unit.line for unit in play.view("b").theirs(type(play["Field"]))] == ["source"]


def test_a_hidden_cut_stops_a_change_of_maps():
    start = drawn("sea: 7240-7355", "supply USSR: 7440", area="7240-7455")
    play = hidden(start, tanks("7452", "nation=USSR"), RAIDER.replace("2005", "7445")).at("initiative-1")
    play.run(lambda t: [ledger.record(t, "a", 40, "", pool=pool) for pool in ("USSR C", "USSR D")])
    play.do("a", "move-ground", units=["Tanks"], path="7453 M8")
    assert play["Tanks"].hex == "7453"


def test_until_supply_is_judged_a_hidden_cut_changes_no_byte(tmp_path):
    def served(hex):
        units = order(tanks("2010"), BASE, JET, RAIDER.replace("2005", hex))
        options = {"mode": "blind", "hidden_ground": True, "political_events": False}
        return Served(tmp_path / hex, LANE, units, **options).go_to("initiative-1")

    twins = served("2005"), served("2040")
    assert_twins(*twins, "a")
    first, second = (game.request("a", f"/api/reach?unit={game.id_of('a', 'Tanks')}").json for game in twins)
    assert first == second
    assert first["hexes"]["2005"] == 5
