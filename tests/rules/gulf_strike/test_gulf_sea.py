"""Ships, ports and mines, with the rulebook's examples."""

import pytest

from referee.engine.errors import Refusal
from referee.rules.gulf_strike.air import missions
from referee.rules.gulf_strike.counters.units import Activations
from referee.rules.gulf_strike.naval import mines
from tests.support.ghosts import picture
from tests.support.gulf import (
    CARRIER,
    CRUISER,
    DESTROYER,
    PIG,
    US_BASE,
    Gulf,
    rolled,
)


def test_a_cargo_ship_loads_only_in_an_end_stage_that_it_began_in_port_and_its_cargo_shares_its_fate():
    play = Gulf("a|Cargo|surface|role=trans lift=division capacity=2 hex=2010", "a|Tanks|ground|role=armor hex=2010")
    play.at("end").do("a", "assign-naval-modes", units=["Cargo"])
    with pytest.raises(Refusal, match="began In Port"):
        play.do("a", "load")
    play.at("end", 2).do("a", "load")
    play.do("a", "set-hits", unit="Cargo", hits=2)
    assert play["Tanks"].lost


def test_a_ship_bombards_the_shore_by_the_formula_and_is_not_fired_at():
    play = Gulf(DESTROYER, "b|Guns|ground|role=artillery aa=9 hex=2032").at("initiative-1")
    play.do("a", "naval-attack", target="Guns", unit="Destroyer", terrain="clear", dice=[4])
    assert (play["Guns"].hits, play["Destroyer"].hits, play["Destroyer"].detected) == (1, 0, False)


def test_the_two_mine_options():
    sea_king = "a|Sea King|helicopter|model=SH-3 nation=US ss=5 base=CV-63"
    for option in (False, True):
        kinds = dict(Gulf(CARRIER, sea_king, sh3_sweeps=option).fields("a", "launch")["mission"].choices)
        assert ("mines" in kinds) == option
    play = Gulf("a|Boat|submarine|role=ssn nation=USSR mines=lay hex=J9", one_ssn_minefield=True).at("initiative-1")
    play.do("a", "mines")
    with pytest.raises(Refusal, match="has laid its mines"):
        play.at("initiative-1", 2).do("a", "mines")


def test_a_ship_fires_at_aircraft_once_until_they_leave_its_range():
    play = Gulf(US_BASE, PIG, CRUISER).at("initiative-1")
    play.fly("a", "Pig", to="2028")
    play.spot("Pig")
    play.do("b", "anti-air", dice=[10])
    assert "Cruiser" not in play.log("a")
    play.do("a", "move-path", path="2029")
    assert play.fields("b", "anti-air") is None
    play.do("a", "move-path", path="2022 2028")
    assert play.fields("b", "anti-air")


def test_each_ship_takes_a_move_and_is_done_once_another_has_moved():
    play = Gulf(
        DESTROYER,
        DESTROYER.replace("Destroyer", "Second"),
        DESTROYER.replace("Destroyer", "Third").replace("2031", "4040"),
    )
    play.at("initiative-1").moves(1)
    with pytest.raises(Refusal, match="2 naval moves"):
        play.do("a", "move-path", marker="Naval A", path="2032")
    play.moves(3)
    play.do("a", "move-path", marker="Naval A", path="2032")
    play.do("a", "move-path", marker="Naval B", path="4041")
    with pytest.raises(Refusal, match="has had its move"):
        play.do("a", "move-path", marker="Naval A", path="2033")


def test_an_attack_costs_a_strategic_point_and_a_fire_and_the_reply_is_simultaneous():
    play = Gulf(DESTROYER, CRUISER).at("initiative-1")
    play.spot("Cruiser")
    play.spot("Destroyer")
    play.do("a", "naval-attack", rating="as", dice=[1])
    play.answer("b", rating="as", dice=[7])
    assert (play["Cruiser"].hits, play["Destroyer"].hits, play["Destroyer"].spent, play["Cruiser"].spent) == (
        1,
        1,
        10,
        0,
    )
    play.do("a", "naval-attack", rating="as", dice=[10])
    play.answer("b", rating="hold")
    assert [value for value, _ in play.fields("a", "naval-attack")["rating"].choices] == ["b"]
    with pytest.raises(Refusal, match="has 0"):
        play.do("a", "naval-attack")


@pytest.mark.parametrize(("rating", "dice", "is_found"), [("as", [10, 1], False), ("b", [10, 1], True)])
def test_guns_in_the_same_hex_reveal_a_ship_and_missiles_do_not(rating, dice, is_found):
    play = Gulf(DESTROYER, CRUISER).at("initiative-1")
    play.spot("Cruiser")
    play.do("a", "move-path", path="2030")
    play.do("a", "naval-attack", rating=rating, dice=dice)
    assert (play["Destroyer"].detected, "Destroyer" in play.log("b"), play.question("b")) == (is_found, is_found, None)


def test_a_ship_intercepts_a_moving_ship_with_one_attack():
    play = Gulf(DESTROYER, CRUISER).at("initiative-1")
    play.spot("Destroyer")
    with pytest.raises(Refusal, match="nothing to intercept"):
        play.do("b", "naval-attack", rating="as")
    play.do("a", "move-path", path="2032")
    play.do("b", "naval-attack", rating="as", dice=[10, 10])
    with pytest.raises(Refusal, match="has had its move"):
        play.do("b", "naval-attack", rating="as")


def test_two_fires_an_end_stage_from_the_ports_stock_and_one_repair_a_game():
    play = Gulf(f"{CARRIER} hits=2".replace("N11", "S22"), "a|Diego Garcia|port|nation=US hex=S22").at("end")
    play.set("CV-63", fired=5)
    play.do("a", "assign-naval-modes", units=["CV-63"])
    play.do("a", "reload")
    assert (play["CV-63"].fired, play["Diego Garcia"].fires - play["Diego Garcia"].fired) == (3, 8)
    with pytest.raises(Refusal, match="has not spent"):
        play.do("a", "repair", units=["CV-63"])
    play.at("end", 2).do("a", "repair", units=["CV-63"])
    assert play.at("end", 3).fields("a", "repair") is None
    play.set("Diego Garcia", hits=3)
    with pytest.raises(Refusal, match="no missiles"):
        play.do("a", "reload")
    play.do("a", "assign-naval-modes", units=[])
    assert (play["CV-63"].hits, play["CV-63"].detected) == (1, True)


@pytest.mark.parametrize(("hits", "sorties"), [(4, 3), (5, 2), (6, 1)])
def test_a_crippled_carrier_generates_fewer_sorties(hits, sorties):
    play = Gulf(f"{CARRIER} hits={hits}", PIG.replace("Home", "CV-63"))
    assert missions.air_bases.sortie_rate(play.view(), play["Pig"]) == sorties


@pytest.mark.parametrize(("ecm_die", "hits"), [(6, 0), (7, 1)])
def test_mines_are_laid_met_once_an_entry_and_swept(ecm_die, hits):
    """Against mines a sweeper's ECM is 7."""
    box = {("map", "", ""): "area: 4001-4060\nzone J9: 4050-4060"}
    boat, mcm = (
        "a|Boat|submarine|role=ssn nation=USSR mines=lay ma=4 hex=4055",
        "b|Sweeper|surface|role=mcm nation=France ecm=1 capacity=2 ma=3 hex=4048",
    )
    play = Gulf(boat, mcm, box=box).at("initiative-1")
    play.do("a", "mines", unit="Boat")
    assert (mines.level(play.view("b"), "J9"), play["Boat"].spent) == (1, 10)
    with pytest.raises(Refusal, match="has worked J9"):
        play.do("a", "mines", unit="Boat")
    play.at("reaction-1").do("b", "move-path", path="4053", dice=[1, ecm_die])
    assert play["Sweeper"].hits == hits
    play.do("b", "mines", unit="Sweeper", dice=[10, 10])
    assert mines.level(play.view(), "J9") == 0


def test_in_a_blind_game_neither_side_sees_the_other_lay_or_sweep():
    units = ("a|Boat|submarine|mines=lay hex=J9", "b|Sweeper|surface|role=mcm capacity=9 hex=J10")
    never = {
        ("detection", row, str(n)): 0
        for row in ("Other submarine v surface", "Other surface v submarine")
        for n in range(26)
    }
    play = Gulf(*units, mode="blind", box=never).at("initiative-1")

    def unnoticed(side, action, **fields):
        seq = play.view(play.view().enemy(side)).seq
        play.do(side, action, **fields)
        assert play.view(play.view().enemy(side)).seq == seq

    unnoticed("a", "mines")
    play.at("reaction-1")
    unnoticed("b", "move-path", path="J9")
    assert "level 1 mines" in play.log("b")
    play.at("initiative-1", 2)
    unnoticed("a", "mines")
    play.at("reaction-1")
    unnoticed("b", "mines")
    assert [mines.level(play.view(viewer), "J9") for viewer in ("umpire", "a")] == [1, 2]


def test_mines_attack_a_submarine_at_half_strength_and_allow_no_ecm():
    assert rolled("mines", 2, level=5, submarine=True)["box"] == 0
    assert rolled("mines", 3, level=5, submarine=True)["box"] is None


def test_only_the_named_navies_have_deep_magazines():
    ships = {"US cgn": 2, "USSR cgn": 10, "US bb": 10, "USSR cvh": 5, "France cv": 2}
    play = Gulf(*("a|{0} {1}|surface|nation={0} role={1}".format(*name.split()) for name in ships))
    assert {name: play[name].fires for name in ships} == ships


def test_a_side_corrects_its_own_naval_moves_left_and_may_then_use_them():
    play = Gulf(DESTROYER).at("initiative-1")
    play.do("a", "set-activations", left=0)
    assert [play.view().one(Activations, side).left for side in "ab"] == [0, 5]
    with pytest.raises(Refusal):
        play.do("a", "move-path", marker="Naval A", path="2032")
    play.do("a", "set-activations", left=1)
    play.do("a", "move-path", marker="Naval A", path="2032")
    assert (play.marker("Destroyer").hex, play.view().one(Activations, "a").left) == ("2032", 0)


def test_naval_moves_are_corrected_only_in_an_action_stage_and_to_five_at_most():
    play = Gulf(DESTROYER)
    assert play.fields("a", "set-activations") is None
    with pytest.raises(Refusal):
        play.at("initiative-1").do("a", "set-activations", left=6)


def test_in_a_blind_game_the_enemy_does_not_see_naval_moves_corrected():
    play = Gulf(DESTROYER, mode="blind").at("initiative-1")
    before = picture(play.view("b"))
    play.do("a", "set-activations", left=2)
    assert picture(play.view("b")) == before
