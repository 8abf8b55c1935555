"""Air strikes on an empty hex [Interdiction]."""

import pytest

from tests.support.gulf_positions import intercepted


@pytest.mark.parametrize(("dice", "is_placed"), [(None, True), (([10, 10], [5]), True), (([10, 10], [6]), False)])
def test_interdiction_is_automatic_unless_the_unit_is_attacked_in_the_hex(dice, is_placed):
    play, marker = intercepted("Eagle")
    if dice:
        play.do("b", "intercept", target=marker, units=["MiG 1"])
        play.answer("b", dice=dice[0])
    play.do("a", "interdict", dice=dice[1] if dice else [])
    if not dice:
        play.let_pass("b", dice=[])
    assert play.site("2016").interdicted == is_placed


def test_a_unit_that_is_hit_cannot_interdict():
    play, marker = intercepted("Eagle")
    play.do("b", "intercept", target=marker, units=["MiG 1"])
    play.answer("b", dice=[10, 1, 10])
    assert play.fields("a", "interdict") is None
