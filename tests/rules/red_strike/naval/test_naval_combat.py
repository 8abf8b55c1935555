"""Ship against ship [17.1.3, 17.3]."""

import pytest

from referee.engine.actions.common import write_cells
from referee.engine.errors import Refusal
from referee.rules.red_strike.naval.missile_table import WARHEADS
from tests.support.fleets import detect, position, sail

ALDER = "nato Alder surface 1010 role=sag as=6 b=3 ss=5 capacity=4 ma=30"
ELM = "nato Elm submarine 1010 as=5 ss=8 capacity=2"
FLINT = "wp Flint surface 1010 role=sag as=6 b=3 ss=4 ecm=4 capacity=4"
ONYX = "wp Onyx submarine 1010 ss=7 ecm=5 capacity=2"


@pytest.mark.parametrize(
    ("attacker", "target", "ratings"),
    [
        (ALDER, ONYX, {"ss"}),
        (ELM, ONYX, {"ss"}),
        (ELM, FLINT, {"ss", "as"}),
        (ALDER, FLINT, {"as", "b"}),
        (ALDER, FLINT + " mode=in-port", {"b"}),
        (ALDER, ONYX + " mode=in-port", {"b"}),
    ],
)
def test_the_table_of_combat_ratings(attacker, target, ratings):
    play = position(attacker, target, seen=[target.split()[1]])
    assert {value for value, _ in play.fields("nato", "naval-attack")["rating"].choices} == ratings


@pytest.mark.parametrize(("dice", "hits"), [([6, 4], 1), ([6, 3], 0), ([7], 0), ([0], 0), ([4, 2], 1), ([4, 1], 0)])
def test_an_equal_roll_hits_and_ecm_moves_the_marker(dice, hits):
    play = position(ALDER, FLINT, seen=["Flint"])
    play.do("nato", "naval-attack", rating="as", dice=dice)
    assert (play["Flint"].hits, play["Alder"].fired, play["Alder"].mp_spent) == (hits, 1, 10)


def test_the_books_undetected_soviet_submarine_fires_first():
    """13.2: its hits are applied before the German can shoot back, and firing detects it."""
    play = position(ELM, ONYX, seen=["Elm"], initiative="wp")
    play.do("wp", "naval-attack", dice=[7])
    assert play["Elm"].hits == 1 and play.knows("nato", "Onyx")
    play.answer("nato", rating="ss", dice=[8])
    assert play["Onyx"].hits == 0  # Its hit has lowered its SS from 8 to 7.
    play = position(ELM, ONYX, seen=["Elm"], initiative="wp")
    play.do("wp", "naval-attack", dice=[7])
    play.answer("nato", rating="ss", dice=[7, 5])
    assert play["Onyx"].hits == 1


def test_detected_ships_fire_together_even_if_one_sinks():
    play = position(ELM, ONYX, seen=["Elm", "Onyx"], initiative="wp")
    play.do("wp", "naval-attack", dice=[1])
    play.answer("nato", rating="ss", dice=[8, 5])
    assert (play["Elm"].lost, play["Onyx"].hits) == (True, 1)


def test_a_submarine_in_port_has_no_ecm_and_no_reply():
    play = position(ALDER, ONYX + " mode=in-port")
    play.do("nato", "naval-attack", dice=[3])
    assert play["Onyx"].hits == 1 and not play.question("wp")


def test_one_attack_a_turn_and_no_missile_without_a_shot():
    play = position(ALDER, "wp Barge surface 1010 role=convoy", seen=["Barge"])
    play.set("Alder", fired=1)
    play.do("nato", "naval-attack", rating="as", dice=[10])
    assert [value for value, _ in play.fields("nato", "naval-attack")["rating"].choices] == ["b"]
    with pytest.raises(Refusal, match="has attacked in this game turn"):
        play.do("nato", "naval-attack")


def test_the_as_rating_is_for_the_same_hex_and_a_torpedo_does_not_cross_land():
    play = position(ALDER, FLINT.replace("1010", "1011"), seen=["Flint"])
    with pytest.raises(Refusal, match="same hex"):
        play.do("nato", "naval-attack", rating="as")
    chart = "area: 0101-2020; sea: 0101-2020; clear: 1011"
    play = position(ELM, ONYX.replace("1010", "1012"), seen=["Onyx"], chart=chart)
    play.set("Elm", ss_range=2)
    with pytest.raises(Refusal, match="out of range"):
        play.do("nato", "naval-attack")


def test_in_the_second_segment_only_what_was_detected_before_moving():
    play = position(ALDER, FLINT.replace("1010", "1011"), initiative="wp", phase="reaction-1")
    sail(play, "nato", "Alder", hex="1011")
    detect(play, "Flint")
    with pytest.raises(Refusal, match="detected before it moved"):
        play.do("nato", "naval-attack")


def test_a_second_attack_that_players_allow_is_not_said_to_be_at_an_unsighted_ship():
    play = position(ALDER, FLINT, seen=["Flint"], initiative="wp", phase="reaction-1")
    play.set("Flint", capacity=99)
    for _ in range(2):
        play.do("nato", "naval-attack", anyway=True)
        play.answer("wp", rating="hold")
    assert "has attacked in this game turn" in play.log("nato")
    assert "detected before it moved" not in play.log("nato")


@pytest.mark.parametrize(("attacker", "between"), [(ELM, "coast"), (ALDER, "clear")])
def test_only_a_full_land_hex_stops_an_ss_rating_and_only_a_submarines(attacker, between):
    """[17.3]"""
    chart = f"area: 0101-2020; sea: 0101-2020; {between}: 1011"
    play = position(f"{attacker} ss_range=2", ONYX.replace("1010", "1012"), seen=["Onyx"], chart=chart)
    play.do("nato", "naval-attack")
    assert play[attacker.split()[1]].attacked_in == 1


def test_a_sag_screens_a_submarine_in_port():
    """[17.2.2, 17.9]"""
    play = position(ELM, f"{FLINT} mode=in-port", f"{ONYX} mode=in-port")
    play.do("nato", "naval-attack", target="Onyx", rating="as", dice=[3, 5])
    assert (play["Flint"].hits, play["Onyx"].hits) == (1, 0)


@pytest.mark.parametrize("mode", ["table", "blind"])
def test_a_submarine_in_port_fires_no_missile_at_a_submarine(mode):
    """[17.1.3]"""
    play = position(ELM, ONYX + " mode=in-port missile=Silex", mode=mode)
    row = {"targets": "submarine", "range": 3, "die": "d10", "HE": 7, "hits": 0}
    play.run(lambda t: write_cells(t, "missiles", "Silex", dict.fromkeys(WARHEADS, 0) | row, "wp"))
    play.do("nato", "naval-attack", rating="ss", dice=[10])
    assert not play.question("wp") and play["Onyx"].fired == 0


def test_a_submarine_in_port_fires_back_as_a_surface_ship():
    """[17.2.2]"""
    play = position(ALDER, ONYX + " mode=in-port b=2")
    play.do("nato", "naval-attack", dice=[10])
    play.answer("wp", rating="b", dice=[2])
    assert play["Alder"].hits == 1
