"""What the home page offers, what forms preview, and what results say to do on the board."""

import pytest

from referee.engine.errors import Refusal
from referee.engine.running import offers
from referee.rules.gulf_strike.counters.units import Unit
from tests.support.gulf import CRUISER, DESTROYER, EAGLE, MIGS, PIG, RIFLES, SOVIET_BASE, TANKS, US_BASE, Gulf, always
from tests.support.play import on_map

CLEAR = {("map", "", ""): "area: 1901-2220\nclear: 1901-2220"}


def home(play, side):
    return {action.id for action in offers.usable(play.view(side), now=True)}


def test_a_mission_is_offered_each_of_its_steps_in_turn():
    play = Gulf(US_BASE, SOVIET_BASE, PIG, EAGLE).at("initiative-1")
    steps = {"launch", "strike", "land", "interdict"}
    marker = play.fly("a", "Pig")
    assert not home(play, "a") & {"launch", "strike", "land"}
    play.do("a", "move-path", marker=marker, path="2019")
    assert home(play, "a") & steps == {"strike", "land", "interdict"}
    play.do("a", "interdict")
    assert home(play, "a") & steps == {"launch", "land"}


def test_one_form_launches_a_mission_and_flies_it_or_does_neither():
    play = Gulf(US_BASE, SOVIET_BASE, PIG.replace("ma=9", "ma=1")).at("initiative-1")
    assert play.fields("a", "launch", path="2014")["path"].help.startswith("4 hexes, 4 of 10 MP")
    with pytest.raises(Refusal, match="too long"):
        play.do("a", "launch", path="2021")
    assert (play["Pig"].sorties, play.points("US")) == (0, 40)
    play.do("a", "launch", path="2014")
    assert (play.marker("Pig").hex, play.points("US")) == ("2014", 38)


def test_a_combat_is_offered_only_against_an_adjacent_enemy_and_once():
    play = Gulf(TANKS.replace("2014", "2013"), RIFLES).at("initiative-1")
    assert "declare-combat" not in home(play, "a")
    play.do("a", "move-ground", units=["Tanks"], path="2014")
    assert "declare-combat" in home(play, "a")
    play.do("a", "declare-combat", target="Rifles", units=["Tanks"])
    assert "declare-combat" not in home(play, "a")


@pytest.mark.parametrize(("formation", "is_offered"), [("hasty-defense", True), ("travel", False)])
def test_withdrawal_is_offered_to_a_unit_that_armor_locks(formation, is_offered):
    play = Gulf(f"{TANKS} formation={formation}", RIFLES).at("reaction-3")
    assert ("withdraw" in home(play, "b")) == is_offered


def test_a_ship_is_offered_for_interception_once_it_has_moved():
    play = Gulf(US_BASE, f"{PIG} mode=interception", DESTROYER, CRUISER).at("reaction-1")
    play.spot("Cruiser")
    assert not home(play, "a") & {"naval-attack", "intercept"}
    play.do("b", "move-path", path="2031")
    assert home(play, "a") >= {"naval-attack", "intercept"}
    play.moves(0)
    assert "naval-attack" not in home(play, "a")


def test_a_ground_move_shows_its_cost_before_it_is_made():
    cells = {("terrain", "clear", "armor MP"): "2", ("formations", "hasty-assault", "MP to enter"): 3}
    play = Gulf(TANKS, box=CLEAR | cells).at("initiative-1")

    def preview(path):
        return play.fields("a", "move-ground", units=["Tanks"], path=path, formation="hasty-assault")["path"].help

    assert preview("2012").startswith("7 of 8 MP: 2 for 2013, 2 for 2012 and 3 for Hasty Assault.")
    assert preview("2011").startswith("That costs 9 MP, and they have 8.")


@pytest.mark.parametrize(
    ("painting", "path", "fault"),
    [
        ("area: 1901-2220\nclear: 1901-2220", "2022", "2021 is off the map."),
        ("area: 1901-2220\nsea: 1916-2220", "2017", "Tanks cannot be in 2016"),
        ("", "2051", "That costs 37 MP"),
    ],
)
def test_a_mistyped_path_shows_its_fault_and_asks_for_no_terrain(painting, path, fault):
    play = Gulf(TANKS, box={("map", "", ""): painting} if painting else {}).at("initiative-1")
    fields = play.fields("a", "move-ground", units=["Tanks"], path=path)
    assert fields["path"].help.startswith(fault)
    assert all(field.more for name, field in fields.items() if name.startswith("in_"))


def test_the_preview_of_a_transport_mission_allows_for_loading():
    hook = "a|Hook|helicopter|role=transport nation=US lift=brigade ma=2 base=Home"
    play = Gulf(US_BASE, hook, "a|Foot|ground|role=airborne nation=US hex=2010").at("initiative-1")
    launch = {"mission": "transport", "units": ["Hook"], "path": "2014"}
    assert "4 of 20 MP" in play.fields("a", "launch", **launch)["path"].help
    assert "4 of 18 MP" in play.fields("a", "launch", **launch, load=["Foot"])["path"].help


@pytest.mark.parametrize("is_secret", [False, True])
def test_an_assault_shows_its_column_unless_that_would_show_the_defenders_supply(is_secret):
    play = Gulf(TANKS, RIFLES, box=always(0, 0), start_supply=400, secret_supply=is_secret).at("initiative-1")
    play.do("a", "declare-combat", target="Rifles", units=["Tanks"])
    shown = play.at("assault-1").fields("a", "ground-attack")["combat"].help
    assert shown == "" if is_secret else shown.startswith("12 against 4 is column 3-1, 2 right for armor")


def test_only_its_owner_is_told_which_undetected_ship_fires():
    play = Gulf(DESTROYER, CRUISER).at("initiative-1")
    play.spot("Cruiser")
    play.do("a", "naval-attack", target="Cruiser", rating="as", dice=[10, 10])
    assert "Destroyer fires at Cruiser." in play.log("a")
    for viewer in ("b", "table"):
        assert "A naval unit fires at Cruiser." in play.log(viewer)
        assert "Destroyer fires" not in play.log(viewer)


def test_a_strike_in_scenario_5_is_aimed_at_the_offensive_and_not_its_air_defense():
    play = Gulf(start="gulf-strike-5-practice").at("initiative-1")
    play.fly("a", "Warthog 1", to="C16")
    assert play.view("a").lookup(play.fields("a", "strike")["target"].default).name == "Offensive at C16"


def test_fighters_are_offered_in_the_enemys_segment_only():
    play = Gulf(US_BASE, SOVIET_BASE, PIG, *MIGS).at("initiative-1")
    play.fly("a", "Pig", to="2019")
    play.spot("Pig")
    assert "intercept" in home(play, "b")
    assert "intercept" not in home(play.at("reaction-1"), "b")


@pytest.mark.parametrize("is_found", [False, True])
def test_in_a_blind_game_only_a_flight_that_was_found_is_seen_to_land(is_found):
    play = Gulf(US_BASE, PIG, mode="blind").at("initiative-1")
    play.fly("a", "Pig")
    play.spot(*["Pig"] * is_found)
    play.do("a", "land")
    assert ("has landed" in play.log("b")) == is_found
    assert "has landed" not in play.log("table")


def test_moving_ships_is_offered_only_while_naval_moves_are_left():
    play = Gulf(DESTROYER, CRUISER).at("initiative-1")
    assert "move-path" in home(play, "a")
    play.moves(0)
    assert "move-path" not in home(play, "a")


def test_docking_is_not_offered_on_the_open_sea():
    play = Gulf(DESTROYER, start=on_map("gulf-strike", "area: 0101-4040\nsea: 0101-4040")).at("end")
    assert "assign-naval-modes" not in home(play, play.view().mine(Unit)[0].side)
