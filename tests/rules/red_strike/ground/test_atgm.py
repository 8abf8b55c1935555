"""Anti-tank teams [30.16]."""

import pytest

from referee.rules.red_strike.ground import atgm
from tests.support.fleets import allowance_left, position
from tests.support.ground import front, hit, odds_column, options_of, strengths

PARAS = "nato Paras ground 1010 role=infantry strength=4 reduced=2 lift=airborne"


def test_an_anti_tank_team_adds_strength_and_its_parent_takes_the_first_hit():
    play = front("nato,Paras,ground,infantry,0810,3,2", defender="1", atgm=True)
    play.set("Paras", atgm=True)
    play.do("wp", "ground-attack", target="Blue")
    play.answer("nato", dice=[6], parent="Paras")
    for side in ("nato", "wp"):
        play.answer(side)
    assert (strengths(play), odds_column(play)) == ((15, 8), "2-1")
    play.answer("wp")
    assert (play["Paras"].hits, play["Paras"].flipped, play["Blue"].flipped) == (1, False, False)


@pytest.mark.parametrize(("die", "strength"), [(5, 1), (6, 2), (0, 2)])
def test_a_team_rolls_its_strength_and_uses_air_transport(die, strength):
    units = PARAS + " atgm=yes", "nato Line ground 1015 strength=4", "wp Tanks ground 1016 strength=8"
    play = position(*units, initiative="wp", phase="combat-1", atgm=True)
    play.do("nato", "set-allowances", air=2)
    play.do("wp", "ground-attack", target="Line")
    play.answer("nato", parent="Paras", dice=[die])
    held = [play["Line"].id]
    assert (atgm.bonus(play.view(), held), allowance_left(play, "air")) == (strength, 1)
    hits_left = []
    play.run(lambda t: hits_left.append(atgm.take_first_hit(t, held, 3)))
    assert (play["Paras"].hits, play["Paras"].flipped, hits_left) == (1, False, [2])


def test_the_stack_takes_every_hit_if_the_parent_is_lost_before_the_roll():
    play = front("nato,Para,ground,infantry,0910,1,,brigade,V Corps", defender="2", atgm=True)
    play.set("Para", atgm=True)
    play.do("wp", "ground-attack", target="Blue")
    play.answer("nato", parent="Para")
    play.answer("wp", stack1="ac")
    play.answer("nato", stack1="ac")
    hit(play, "Para", 1)
    play.answer("wp", dice=[5])
    assert options_of(play, "nato")[0] == "2h0r"
