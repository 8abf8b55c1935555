"""Repairing and rebuilding HQs [11.1.3, 15.1.3]."""

import pytest

from referee.engine.errors import Refusal
from referee.rules.red_strike.battlefield import hexmarks
from tests.support.fleets import fire, position
from tests.support.ground import front, hit, is_allowed, supply


def test_hq_repair_and_clearing_interdiction():
    play = front(phase="end")
    hit(play, "V Corps HQ", 3)
    play.run(lambda t: [hexmarks.interdict(t, "wp", hex, 1) for hex in ("0710", "0810")])
    play.do("nato", "repair-hq", hits=2)
    play.do("nato", "clear-interdiction")
    assert (play["V Corps HQ"].hits, supply(play, "nato")) == (1, 500 - 20 - 2)
    assert [mark.hex for mark in play.view().all(hexmarks.HexMark)] == ["0810"]


def test_an_hq_destroyed_on_turn_2_is_back_on_turn_6():
    play = front().go_to("combat-1", 2)
    hit(play, "V Corps HQ", 4)
    with pytest.raises(Refusal, match="until GT 6"):
        play.go_to("assignment", 5).do("nato", "rebuild-hq", way="wait")
    play.go_to("assignment", 6).do("nato", "rebuild-hq", hex="0505")
    assert (play["V Corps HQ"].lost, play["V Corps HQ"].hits, supply(play, "nato")) == (False, 0, 500)


def test_an_hq_is_bought_back_or_swapped_for_a_like_one():
    play = front("nato,VII HQ,ground,hq,0505,1,,corps,VII,,,US\nnato,I HQ,ground,hq,0505,1,,corps,I,,,UK", phase="end")
    hit(play, "V Corps HQ", 4)
    play.do("nato", "rebuild-hq", way="pay")
    assert supply(play, "nato") == 460
    hit(play, "V Corps HQ", 4)
    play.go_to("assignment").do("nato", "rebuild-hq", way="swap")
    assert [play[name].lost for name in ("V Corps HQ", "VII HQ", "I HQ")] == [False, True, False]
    assert not play.fields("nato", "rebuild-hq")


def test_no_hq_is_rebuilt_in_a_strategic_hex():
    """[25]"""
    play = front(phase="end")
    hit(play, "V Corps HQ", 4)
    with pytest.raises(Refusal, match="Strategic Map"):
        play.do("nato", "rebuild-hq", way="pay", hex="I17")


@pytest.mark.parametrize("site", ["base", "adn"])
def test_no_hq_is_rebuilt_in_the_hex_of_an_enemy_base_or_adn_site(site):
    """[15.1.3]"""
    play = front(f"wp,Site,{site},,1515", phase="end")
    hit(play, "V Corps HQ", 4)
    assert not is_allowed(play, "nato", "rebuild-hq", way="pay", hex="1515")


def test_an_hq_is_not_rebuilt_in_the_hex_of_a_hidden_enemy():
    """[10, 30.18]"""
    play = front(phase="end", hidden_hqs=True)
    hit(play, "V Corps HQ", 4)
    play.do("nato", "rebuild-hq", way="pay", hex="1410")
    play.answer("nato", hex="0505")
    assert (play["V Corps HQ"].hex, supply(play, "nato")) == ("0505", 460)


def test_an_hq_that_is_given_up_holds_no_reserve_and_is_no_fob():
    """[15.2.2, 16.1.3]"""
    play = front("nato,VII HQ,ground,hq,0505,1,,corps,VII,,,US\nnato,Apache,air", phase="end")
    play.set("Blue", mode="reserve")
    play.set("Apache", base=play["V Corps HQ"].id)
    hit(play, "VII HQ", 4)
    play.go_to("assignment").do("nato", "rebuild-hq", way="swap", hex="0505")
    assert (play.go_to("supply")["Blue"].mode, play["Apache"].lost) == ("frontline", True)


def test_an_hq_that_falls_as_the_turn_begins_holds_no_reserve():
    """[15.2.2, 18.2.1]"""
    play = front(phase="assignment")
    play.do("nato", "assign-reserves", units=["Blue"])
    hit(play, "V Corps HQ", 4)
    assert play.go_to("supply")["Blue"].mode == "frontline"


@pytest.mark.parametrize(("moved_in", "is_lost"), [(0, False), (-1, True)])
def test_a_wp_hq_in_its_set_up_hex_is_immune_to_a_nuclear_missile_on_that_hex(moved_in, is_lost):
    """[15.1.3]"""
    play = position("nato Lance ground 1014 role=missile missile=Practice_SSM", "wp Army ground 1020 role=hq")
    play.set("Army", moved_in=moved_in)
    play.do("nato", "request-release", dice=[1, 1])
    fire(play, "Lance", "nato", hex="1020", warhead="small", dice=[1])
    assert play["Army"].lost == is_lost


CORPS_AT_SEA = "nato III ground role=hq size=corps formation=III superior=North arrives=GT2-C3"
ABOVE_AND_BELOW = (
    "nato North ground 0505 role=hq size=army formation=North",
    "nato Cav ground 0101 role=hq size=division formation=Cav superior=III",
    "nato Blue ground 0507 strength=6 formation=Cav",
)


def sunk(**options):
    convoy = "nato Cedar surface 1015 role=convoy convoy=3 hits=2"
    play = position(convoy, CORPS_AT_SEA, *ABOVE_AND_BELOW, **options)
    hit(play, "Cedar", 1)
    return play


@pytest.mark.parametrize("mode", ["table", "blind"])
def test_an_hq_that_is_sunk_with_its_convoy_can_be_rebuilt_and_is_unseen_until_then(mode):
    """[15.1.3, 17.8]"""
    play = sunk(mode=mode).go_to("end")
    assert not play.knows("wp", "III") and not play.knows("table", "III")
    play.do("nato", "rebuild-hq", way="pay", hex="0606")
    assert (play["III"].lost, play["III"].hex, supply(play, "nato")) == (False, "0606", 460)
    assert play.knows("wp", "III")


def test_the_chain_runs_through_an_hq_that_is_sunk_with_its_convoy():
    """[2.2, 15.2.2]"""
    assert is_allowed(sunk().go_to("assignment"), "nato", "assign-reserves", units=["Blue"])


def test_an_hq_that_is_forfeited_is_lost_for_good_but_the_chain_runs_through_it():
    """[2.2, 12.1, 15.2.2]"""
    due = CORPS_AT_SEA.replace("GT2-C3", "P1-GT1")
    play = position("nato Depot1 installation 0909 role=pomcus", due, *ABOVE_AND_BELOW, phase="assignment")
    hit(play, "Depot1", 4)
    play.do("nato", "bring-on", units=["III"])
    assert is_allowed(play, "nato", "assign-reserves", units=["Blue"])
    assert not play.go_to("end").fields("nato", "rebuild-hq")
