"""Mines [17.7, 20.4.6]."""

import pytest

from referee.engine.errors import Refusal
from referee.rules.red_strike.naval.mines import Minefield, minefield
from tests.support.fleets import airborne, hex_of, marker_of, points, position, sail
from tests.support.ground import is_allowed
from tests.support.play import quick_roll

CHART = "area: 0101-2020; sea: 0101-2020; port: 1015; zone North Sea: 0101-2010; zone Channel: 0111-2020"
ONYX = "wp Onyx submarine 1012 ss=7 mines=lay capacity=2 ma=30"
ALDER = "nato Alder surface 1010 ecm=9 capacity=4 ma=30"


def level(play, side="wp", zone="Channel"):
    return minefield(play.view(), side, zone).level


def test_the_books_minelayer_spends_ten_mp_for_one_level_once_a_turn():
    play = position(ONYX, chart=CHART, initiative="wp")
    play.do("wp", "mines", dice=[])
    assert (level(play), play["Onyx"].mp_spent) == (1, 10)
    assert "Onyx" not in play.log("nato")
    with pytest.raises(Refusal, match="has done that"):
        play.do("wp", "mines")


def test_the_books_two_levels_in_the_channel_are_two_points_and_the_baltic_none():
    play = position(ONYX, ONYX.replace("Onyx", "Slate"), initiative="wp")
    play.do("wp", "set-mine-level", zone="Channel", level=2)
    for name in ("Onyx", "Slate"):
        play.do("wp", "mines", unit=name, zone="Channel")
    play.do("wp", "mines", unit="Onyx", zone="Baltic")
    assert (level(play), level(play, zone="Baltic"), points(play, "wp")) == (4, 1, 2)


def test_eight_is_the_highest_level():
    play = position(ONYX, chart=CHART, initiative="wp")
    play.do("wp", "set-mine-level", zone="channel", level=8)
    with pytest.raises(Refusal, match="highest mine level"):
        play.do("wp", "mines")


def test_the_books_minesweeper_is_attacked_with_ecm_seven_and_then_sweeps():
    play = position("wp MCM surface 1010 mines=sweep ecm=1 capacity=2 ma=30", chart=CHART, initiative="wp")
    play.do("nato", "set-mine-level", zone="Channel", level=3)
    sail(play, "wp", "MCM", hex="1011", dice=[1, 4])
    play.do("wp", "mines", dice=[])
    assert (play["MCM"].hits, play["MCM"].mp_spent, level(play, "nato")) == (0, 11, 2)


def test_mines_ignore_ecm_attack_once_an_entry_and_spare_their_own_side():
    play = position(ALDER, chart=CHART)
    play.do("nato", "set-mine-level", zone="North Sea", level=8)
    play.do("wp", "set-mine-level", zone="Channel", level=3)
    sail(play, "nato", "Alder", hex="1011", dice=[3])
    sail(play, "nato", "Alder", hex="1012", dice=[])
    sail(play, "nato", "Alder", hex="1010", dice=[])
    sail(play, "nato", "Alder", hex="1011", dice=[4])
    assert play["Alder"].hits == 1 and "Alder" not in play.log("wp")


def test_a_ship_that_starts_among_new_mines_meets_them_before_it_fires():
    play = position("nato Elm submarine 1012 ss=8 capacity=1", ONYX, chart=CHART, seen=["Onyx"])
    play.do("wp", "set-mine-level", zone="Channel", level=3)
    play.do("nato", "naval-attack", dice=[3])
    assert play["Elm"].lost and play["Onyx"].hits == 0


def test_level_five_closes_a_port_until_it_is_swept():
    port, sweeper = "nato Harbor installation 1015 role=port", "nato Rowan surface 1014 role=minesweeper capacity=2"
    play = position(port, sweeper, chart=CHART)
    play.do("wp", "set-mine-level", zone="Channel", level=5)
    assert play["Harbor"].mined
    play.do("nato", "mines", dice=[6])
    assert not play["Harbor"].mined


def test_blind_mines_are_unknown_until_they_attack_and_their_layer_hears_nothing():
    play = position(ALDER, chart=CHART, mode="blind")
    play.do("wp", "set-mine-level", zone="Channel", level=8)
    assert not play.view("nato").all(Minefield)
    before = play.view("wp").seq
    play.do("nato", "move-path", marker=marker_of(play, "Alder"), path="1014", anyway=True, dice=[8])
    assert (play["Alder"].hits, hex_of(play, "Alder"), play.view("wp").seq) == (1, "1014", before)


@pytest.mark.parametrize(("dice", "sweeper", "hits"), [([4], "no", 1), ([5], "no", 0), ([4, 6], "yes", 0)])
def test_a_mine_attack_as_a_quick_roll(dice, sweeper, hits):
    assert quick_roll("mine-attack", dice, level=4, sweeper=sweeper)["hits"] == hits


def test_an_aircraft_lays_one_level_a_sortie():
    play = position("wp Home base 0101 capacity=3", "wp Badger air mines=lay base=Home mode=offensive", initiative="wp")
    play.do("wp", "launch", strike=["Badger"])
    play.do("wp", "mines", zone="North Sea")
    assert (level(play, zone="North Sea"), points(play, "wp"), play.fields("wp", "mines")) == (1, 1, None)


def test_a_ship_mines_only_the_zone_it_is_in():
    with pytest.raises(Refusal, match="is in Channel"):
        position(ONYX, chart=CHART, initiative="wp").do("wp", "mines", zone="North Sea")


def test_blind_a_box_that_a_mine_attack_needs_is_asked_for_unheard():
    play = position(ALDER, chart=CHART, mode="blind", practice=False)
    play.do("wp", "set-mine-level", zone="Channel", level=8)
    before = play.view("wp").seq
    play.do("nato", "move-path", marker=marker_of(play, "Alder"), path="1012", anyway=True, dice=[3])
    play.answer("nato", **{play.question("nato").fields[0].name: 2})
    assert (play["Alder"].hits, play.view("wp").seq) == (2, before)


def test_blind_laying_mines_earns_the_enemy_another_try():
    """Its 10 MP count like those of a move [13.2]."""
    play = position(ONYX, ALDER.replace("1010", "1011"), chart=CHART, initiative="wp", mode="blind", phase="supply")
    play.do("umpire", "next-phase", dice=[10] * 4)
    assert not play.knows("nato", "Onyx")
    play.do("wp", "mines", dice=[4])
    assert play.knows("nato", "Onyx")


@pytest.mark.parametrize(("mp", "may_try"), [(9, False), (10, True), (None, True)])
def test_at_a_table_ten_mp_of_mining_or_of_sailing_earn_another_try(mp, may_try):
    """[13.2]"""
    play = position(ONYX, ALDER.replace("1010", "1011"), chart=CHART, initiative="wp")
    play.do("nato", "detect", dice=[10])
    if mp:
        sail(play, "wp", "Onyx", hex="1012", mp=mp)
    else:
        play.do("wp", "mines")
    assert ("detectors" in play.fields("nato", "detect")) == may_try


@pytest.mark.parametrize(("hex", "lays"), [("1012", True), ("1005", False), ("2525", False)])
def test_an_aircraft_mines_only_the_zone_that_it_has_flown_to(hex, lays):
    """[16.4.3.14]"""
    play = position("wp Badger air mines=lay mode=offensive", chart=CHART, initiative="wp")
    assert is_allowed(airborne(play, "Badger", hex), "wp", "mines", zone="Channel") == lays


@pytest.mark.parametrize("mode", ["table", "blind"])
@pytest.mark.parametrize(("ma", "lays"), [(30, True), (29, False)])
def test_an_aircraft_needs_ten_mp_more_than_its_round_trip(mode, ma, lays):
    """[16.4.3.14]"""
    badger = f"wp Badger air mines=lay base=Home mode=offensive ma={ma}"
    play = airborne(position("wp Home base 1002", badger, chart=CHART, initiative="wp", mode=mode), "Badger", "1012")
    if mode == "blind":
        play.run(lambda t: t.change(t.lookup(play["Badger"].marker), spent=10))
    assert is_allowed(play, "wp", "mines") == lays


def test_blind_aircraft_that_lay_mines_together_spend_the_same_ten_mp():
    """[16.4.3.14]"""
    layers = [f"wp {name} air mines=lay base=Home mode=offensive" for name in ("Badger", "Bear")]
    play = position("wp Home base 1012", *layers, chart=CHART, initiative="wp", mode="blind")
    play.do("wp", "launch", strike=["Badger", "Bear"], anyway=True)
    for name in ("Badger", "Bear"):
        play.do("wp", "mines", unit=name)
    assert (level(play), play.view().lookup(play["Bear"].marker).spent) == (2, 10)


def test_blind_a_minelayer_that_leaves_its_stack_has_still_earned_the_enemy_a_try():
    """[13.2]"""
    fleet = ONYX, ONYX.replace("Onyx", "Opal")
    play = position(*fleet, "nato Alder surface 1010", seen=["Alder"], chart=CHART, initiative="wp", mode="blind")
    play.run(lambda t: [t.add(t.game.kinds["ready"](side=side)) for side in t.sides])
    play.do("wp", "move-path", marker=marker_of(play, "Onyx"), path="1011 1012", stop=False, dice=[10])
    play.do("wp", "mines", unit="Onyx")
    play.do("wp", "move-path", marker=marker_of(play, "Onyx"), units=["Onyx"], path="1011")
    assert [side for side, name, _ in play.rolled() if name == "detection"].count("nato") == 1


@pytest.mark.parametrize(("ma", "sweeps_both"), [(19, False), (20, True)])
def test_an_aircraft_sweeps_one_level_in_each_zone_of_a_sortie(ma, sweeps_both):
    """[17.7.3], at 10 MP each [16.4.3.14]."""
    play = position("nato Home base 0101", f"nato Stallion helicopter mines=both base=Home mode=offensive ma={ma}")
    for zone in ("Channel", "North Sea"):
        play.do("wp", "set-mine-level", zone=zone, level=2)
    play.do("nato", "launch", strike=["Stallion"])
    play.do("nato", "mines", work="sweep", zone="Channel")
    assert not is_allowed(play, "nato", "mines", zone="Channel")
    assert [work for work, _ in play.fields("nato", "mines")["work"].choices] == ["sweep"]
    assert is_allowed(play, "nato", "mines", zone="North Sea") == sweeps_both
    assert (level(play), level(play, zone="North Sea")) == (1, 1 if sweeps_both else 2)


@pytest.mark.parametrize("mode", ["table", "blind"])
def test_a_ship_that_starts_among_new_mines_meets_them_as_it_sails_out(mode):
    play = position(ALDER, chart=CHART, mode=mode)
    play.do("wp", "set-mine-level", zone="North Sea", level=3)
    if mode == "blind":
        play.do("nato", "move-path", marker=marker_of(play, "Alder"), path="1011", anyway=True, dice=[3])
    else:
        sail(play, "nato", "Alder", hex="1011", dice=[3])
    assert (play["Alder"].hits, hex_of(play, "Alder")) == (1, "1011")
