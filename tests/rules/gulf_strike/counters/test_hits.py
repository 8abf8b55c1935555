"""What Hits do to each kind of unit [Hits]."""

import pytest

from tests.support.gulf import MIGS, PIG, SOVIET_BASE, TANKS, US_BASE, Gulf
from tests.support.gulf_positions import battle


def test_two_hits_on_a_base_are_shared_by_its_aircraft_and_the_airfield_mends():
    play = Gulf(US_BASE, PIG, SOVIET_BASE, *MIGS).at("initiative-1")
    play.fly("a", "Pig", to="2020")
    play.do("a", "strike", target="Field", dice=[10, 1, 10])
    play.answer("b", unit0=2, unit1=0, dice=[])
    assert (play["MiG 1"].hits, play["MiG 2"].hits, play.site("2020").airfield_hits) == (2, 0, 2)
    assert not play.knows("a", "MiG 1")
    assert (play.at("assignment", 2).site("2020").airfield_hits, play["Field"].hits) == (0, 2)


@pytest.mark.parametrize(
    ("counter", "flips", "dies"),
    [
        ("size=division", 7, 9),
        ("size=division quality=militia", 5, 6),
        ("size=brigade", 2, 3),
        ("size=battalion", 1, 1),
    ],
)
def test_hit_thresholds(counter, flips, dies):
    for hits in {flips - 1, flips, dies - 1, dies}:
        play = battle(
            TANKS,
            f"b|Rifles|ground|nation=Iran strength=4 hex=2015 formation=reconstitution {counter}",
            result=(0, hits),
        )
        play.do("a", "ground-attack", dice=[5])
        assert (play["Rifles"].flipped or play["Rifles"].lost, play["Rifles"].lost) == (hits >= flips, hits >= dies)
