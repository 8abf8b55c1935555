"""What ships can do to ground units [17.5]."""

import pytest

from tests.support.fleets import fire, position


@pytest.mark.parametrize(("strength", "hits"), [(6, 1), (1, 0)])
def test_cruise_missiles_from_ships_give_one_hit_a_phase_and_never_the_last(strength, hits):
    ships = [f"nato {name} surface 1010 missile=Practice_cruise capacity=4" for name in ("Hazel", "Oak")]
    play = position(*ships, f"wp Rifles ground 1020 strength={strength}")
    for name in ("Hazel", "Oak"):
        fire(play, name, "nato", target="Rifles", dice=[1])
    assert (play["Rifles"].hits, play["Rifles"].lost) == (hits, False)
