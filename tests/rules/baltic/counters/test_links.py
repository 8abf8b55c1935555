"""Missiles' data links [17.83]."""

import pytest

from referee.rules.baltic.counters.airborne import Missiles
from referee.rules.baltic.counters.ships import VISUAL
from tests.support.baltic import (
    MISSILES,
    harpoons,
    raid,
    two,
)


@pytest.mark.parametrize("trouble", [{"disordered": True}, {"aborted": True}, {"evasion": "bvr-avoid"}, {"number": 0}])
def test_a_launcher_in_trouble_spoils_the_data_link(trouble):
    play = harpoons(raid(level=VISUAL))
    play.do("nato", "update-flight", flight="Osprey", **trouble)
    assert play[MISSILES].poor_link
    play.do("nato", "missile-run", dice=[1])
    play.answer("wp", fire="impact", dice=two(8))
    assert not play.view().all(Missiles)
