import pytest

from referee.rules.strike import track
from referee.rules.strike.computer.targets import damage_worth, expected_hits
from referee.rules.strike.counters.units import Unit
from tests.support.play import Play


def test_expected_hits_follow_the_track():
    # On the practice track B 7 scores 2 hits on a 1, and 1 hit on a 2 to 7.
    assert expected_hits(Play("red-strike").view("wp"), [track.Shot("", 7, "ground", "")] * 2) == pytest.approx(1.6)


def test_a_cripple_is_worth_finishing_and_hits_beyond_that_are_wasted():
    fresh, cripple = (Unit(type="surface", capacity=4, hits=hits) for hits in (0, 3))
    assert damage_worth(cripple, 1) > damage_worth(fresh, 1)
    assert damage_worth(cripple, 3) == damage_worth(cripple, 1)
