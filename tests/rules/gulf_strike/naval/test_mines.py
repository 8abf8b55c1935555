"""Laying, sweeping and meeting mines, which lie in Strategic Hexes [Mines]."""

import pytest

from referee.engine.errors import Refusal
from referee.rules.gulf_strike.naval import mines
from tests.support.gulf import CARRIER, Gulf, rolled


def test_the_two_mine_options():
    sea_king = "a|Sea King|helicopter|model=SH-3 nation=US ss=5 base=CV-63"
    for option in (False, True):
        kinds = dict(Gulf(CARRIER, sea_king, sh3_sweeps=option).fields("a", "launch")["mission"].choices)
        assert ("mines" in kinds) == option
    play = Gulf("a|Boat|submarine|role=ssn nation=USSR mines=lay hex=J9", one_ssn_minefield=True).at("initiative-1")
    play.do("a", "mines")
    with pytest.raises(Refusal, match="has laid its mines"):
        play.at("initiative-1", 2).do("a", "mines")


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


def mined(play, side, level, hex="J9"):
    play.run(lambda t: t.add(mines.Minefield(side=side, name="Mines", hex=hex, level=level)))
    return play


def test_a_full_hex_gains_no_mines_and_no_empty_field():
    """[Mines]"""
    play = mined(Gulf("a|Boat|submarine|mines=lay hex=J9").at("initiative-1"), "b", 9)
    with pytest.raises(Refusal, match="is 9 already"):
        play.do("a", "mines")
    play.do("a", "mines", anyway=True)
    assert [(field.side, field.level) for field in mines.fields_in(play.view(), "J9")] == [("b", 9)]


def test_ships_that_set_out_within_a_mined_hex_do_not_enter_it():
    """[Mines]"""
    box = {("map", "", ""): "area: 4001-4060\nzone J9: 4050-4060"}
    play = Gulf(*(f"a|{name}|surface|capacity=3 ma=3 hex=4055" for name in ("One", "Two")), box=box)
    mined(play.at("initiative-1"), "b", 9).do("a", "move-path", marker="Naval A", units=["One"], path="4056", dice=[])
    assert play.marker("One").hex == "4056"


def test_the_cruiser_that_shadows_the_carrier_meets_mines_too():
    """[Mines]"""
    play = Gulf(start="gulf-strike-5-practice").at("initiative-1")
    play.run(lambda t: t.add(mines.Minefield(side="a", name="Mines", hex="I17", level=1)))
    play.do("a", "move-path", marker=play.marker("CV-63").name, path="I17")
    assert ("b", "attack") in [(side, name) for side, name, _ in play.rolled()]


def test_a_ship_that_can_do_both_sweeps_one_level_and_lays_one_in_a_turn():
    play = Gulf("a|Tender|surface|mines=both ma=4 hex=J9").at("initiative-1")
    play.do("a", "mines", job="lay")
    play.do("a", "mines", job="sweep")
    assert mines.level(play.view(), "J9") == 0
    with pytest.raises(Refusal, match="has worked J9"):
        play.do("a", "mines", job="sweep")


@pytest.mark.parametrize("mode", ["table", "blind"])
@pytest.mark.parametrize(("start", "path"), [("N10", "M9 6767 M9"), ("6767", "M9 N10 M9")])
def test_a_change_of_map_is_no_new_entry_into_a_mined_hex(mode, start, path):
    """[Mines; Inter-Map Movement] 6767 lies in M-09."""
    play = Gulf(f"a|Ship|surface|capacity=9 ma=4 hex={start}", mode=mode).at("initiative-1")
    mined(play, "b", 1, "M9").do("a", "move-path", path=path)
    assert [name for _, name, _ in play.rolled()].count("attack") == 1
