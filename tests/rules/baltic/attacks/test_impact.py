"""Missiles attack their ships [17.84, 35.84]."""

import pytest

from referee.rules.baltic.counters.ships import RADAR, VISUAL
from tests.support.baltic import (
    MISSILES,
    harpoons,
    raid,
    two,
)


@pytest.mark.parametrize(("poor_link", "needs"), [(False, 7), (True, 9)])
def test_ew_and_a_poor_data_link_modify_a_missiles_attack(poor_link, needs):
    """The practice table gives a result from 8. EW is +1 here, and a Poor Data Link −2."""
    for dice, rolls in ((two(needs - 1), {"attack"}), (two(needs, 2), {"attack", "damage"})):
        play = harpoons(raid(level=VISUAL))
        play.set(MISSILES, poor_link=poor_link)
        play.do("nato", "missile-run", dice=[1])
        play.answer("wp", fire="impact", dice=dice)
        assert {name for _, name, _ in play.rolled()} == {"missile target", *rolls}


def test_a_salvo_is_summed_up_by_ship():
    play = harpoons(raid(level=RADAR), 3)
    play.do("nato", "missile-run", dice=[10, 1, 1])
    critical, ewr, hull = two(20, 20), 4, 1
    play.answer("wp", fire="impact", dice=[*two(2), *critical, ewr, *critical, hull])
    assert "3 × Harpoon attack WP TF 1: 21 DP on ship 1." in play.last("nato")
