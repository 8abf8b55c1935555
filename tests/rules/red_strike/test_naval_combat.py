"""Ship against ship, screening, and guns against the shore [17.1.3, 17.3, 17.5, 17.9]."""

import pytest

from referee.engine.errors import Refusal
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
    assert "Elm at Onyx: SS 7, rolled 8: a miss" in play.last()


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


SCREEN = (
    "wp Barge surface 1010 role=convoy ecm=1",
    "wp Flint surface 1010 role=sag ecm=4 capacity=4",
    "wp Jasper surface 1010 role=sag ecm=2 capacity=2",
)


@pytest.mark.parametrize(("ecm_die", "hits"), [(6, 1), (5, 0)])
def test_a_screen_lends_its_best_ecm_with_minus_one_for_each_sag(ecm_die, hits):
    play = position(ELM, *SCREEN, seen=["Barge", "Flint", "Jasper"])
    play.do("nato", "naval-attack", target="Barge", unit="Elm", rating="ss", dice=[8, ecm_die])
    assert (play["Barge"].hits, play["Flint"].hits) == (hits, 0)


def test_a_sag_of_the_owners_choice_takes_the_first_missile_hit():
    play = position(ELM, *SCREEN, seen=["Barge", "Flint", "Jasper"])
    play.do("nato", "naval-attack", target="Barge", unit="Elm", rating="as", dice=[1, 10])
    play.answer("wp", units=["Jasper"])
    assert [play[name].hits for name in ("Barge", "Flint", "Jasper")] == [1, 0, 1]


@pytest.mark.parametrize(("turn", "hits"), [(1, 0), (2, 1)])
def test_civil_shipping_hinders_missiles_in_the_first_turn(turn, hits):
    play = position(ALDER, "wp Barge surface 1010 role=convoy", civil_shipping=True).go_to("initiative-1", turn)
    detect(play, "Barge")
    play.do("nato", "naval-attack", rating="as", dice=[6])
    assert play["Barge"].hits == hits


def test_guns_give_a_ground_unit_one_hit_a_phase_and_never_its_last():
    guns = [f"nato {name} surface 1010 b=8 capacity=4" for name in ("Oak", "Pine")]
    play = position(*guns, "wp Rifles ground 1011 strength=4 reduced=2", "wp Guns ground 1011 role=support strength=1")
    for name in ("Oak", "Pine"):
        play.do("nato", "shore-bombardment", unit=name, target="Rifles", dice=[1])
    assert (play["Rifles"].hits, play["Rifles"].flipped, play["Guns"].lost) == (1, False, False)


def test_guns_reach_one_hex_and_suffer_terrain():
    play = position(ALDER, "wp Near base 1011 capacity=3", "wp Far base 1012 capacity=3")
    with pytest.raises(Refusal, match="Guns reach 1 hex"):
        play.do("nato", "shore-bombardment", unit="Alder", target="Far")
    play.do("nato", "shore-bombardment", unit="Alder", target="Near", ground="city", dice=[3])
    assert play["Near"].hits == 0 and play.knows("wp", "Alder")
