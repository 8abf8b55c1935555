"""Naval activations and movement points [11.3, 30.25]."""

import pytest

from referee.engine.errors import Refusal
from referee.rules.red_strike.naval.activations import Activations, remaining
from tests.support.fleets import hex_of, position, sail
from tests.support.play import quick_roll

ALDER = "nato Alder surface 1010 role=sag as=6 b=3 ss=5 ecm=5 capacity=4 ma=30"
BIRCH = "nato Birch surface 1010 role=sag as=5 ecm=4 capacity=3 ma=20"
CEDAR = "nato Cedar surface 1010 role=convoy ecm=2 ma=20"


@pytest.mark.parametrize(("die", "units"), [(1, 1), (2, 1), (3, 2), (9, 5), (0, 5)])
def test_activations_are_half_a_die_rounded_up(die, units):
    assert quick_roll("naval-activation", [die]) == {"units": units}


def test_each_ship_of_a_stack_takes_an_activation_and_the_enemy_cannot_count_them():
    play = position(ALDER, BIRCH, CEDAR, moves=2)
    with pytest.raises(Refusal, match="takes 3 naval activations, and you have 2"):
        sail(play, "nato", "Alder", "Birch", "Cedar", hex="1012")
    sail(play, "nato", "Alder", "Birch", hex="1012")
    assert (hex_of(play, "Alder"), hex_of(play, "Cedar"), remaining(play.view(), "nato")) == ("1012", "1010", 0)
    assert play.view("wp").one(Activations, "nato").used == 0


def test_a_ship_moves_in_one_segment_of_a_turn_and_as_far_as_the_slowest():
    play = position(ALDER, BIRCH)
    sail(play, "nato", "Alder", "Birch", hex="1025")
    with pytest.raises(Refusal, match="costs 6 MP, and Birch has 5 left"):
        sail(play, "nato", "Alder", "Birch", hex="1031")
    sail(play, "nato", "Alder", "Birch", hex="1030")
    assert remaining(play.view(), "nato") == 3
    play.go_to("initiative-2")
    with pytest.raises(Refusal, match="its one move"):
        sail(play, "nato", "Alder", hex="1031")
    play.go_to("initiative-1", 2)
    sail(play, "nato", "Alder", hex="1031")
    assert play["Alder"].mp_spent == 1


def test_two_sags_share_a_convoys_activation_while_they_stay_with_it():
    play = position(ALDER, BIRCH, CEDAR, BIRCH.replace("Birch", "Damson"), moves=2, naval_c3=True)
    sail(play, "nato", "Alder", "Birch", "Cedar", "Damson", hex="1012")
    assert remaining(play.view(), "nato") == 0
    with pytest.raises(Refusal, match=r"30\.25"):
        sail(play, "nato", "Alder", hex="1013")


@pytest.mark.parametrize(("option", "hits", "left"), [(True, 1, 25), (True, 2, 13), (False, 2, 25)])
def test_a_capital_ship_is_slowed_by_its_second_hit(option, hits, left):
    play = position(f"nato Oak surface 1010 capital=yes capacity=6 ma=25 hits={hits}", capital_damage=option)
    with pytest.raises(Refusal, match=f"has {left} left"):
        sail(play, "nato", "Oak", hex="1040")


@pytest.mark.parametrize("firer", ["Oak", "Alder"])
def test_a_carrier_and_its_sags_share_an_activation_though_one_has_fired_first(firer):
    """[11.3, 30.25]"""
    play = position(ALDER, BIRCH, "nato Oak surface 1010 role=carrier b=1", "wp Depot base 1011", naval_c3=True)
    play.do("nato", "shore-bombardment", unit=firer, target="Depot", dice=[10])
    sail(play, "nato", "Alder", "Birch", "Oak", hex="1009")
    assert remaining(play.view(), "nato") == 4
