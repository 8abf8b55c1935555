"""The Combat Resolution Table, and chemical shifts [Ground-Ground Combat; Chemical Warfare]."""

import pytest

from referee.rules.gulf_strike.ground.assault_table import column
from tests.support.gulf import rolled

HEADINGS = ["1-3", "1-2", "-2", "0", "+2", "2-1", "3-1"]


@pytest.mark.parametrize(
    ("attack", "defense", "heading"),
    [
        (4, 8, "1-2"),
        (3, 7, "1-3"),
        (1, 9, "1-3"),
        (5, 9, "-2"),
        (6, 7, "-2"),
        (8, 7, "0"),
        (13, 7, "+2"),
        (20, 7, "2-1"),
        (99, 1, "3-1"),
    ],
)
def test_a_ratio_picks_the_column_at_the_extremes_and_a_differential_between(attack, defense, heading):
    assert HEADINGS[column(HEADINGS, attack, defense)] == heading


def test_the_assault_die_stops_at_ten():
    box = {("assault-columns", "top", "headings"): " ".join(HEADINGS), ("assault-results", "10", "3-1"): "-/5"}
    result = rolled("assault", 9, box=box, attack=8, defense=4, shifts=4, drm=4)
    assert result == {"column": "3-1", "attacker_hits": 0, "defender_hits": 5}


@pytest.mark.parametrize(("turns", "shifts", "against_us"), [(0, 5, 5), (2, 5, 5), (3, 3, 0), (5, 3, 0), (6, 1, 0)])
def test_chemicals_wear_off(turns, shifts, against_us):
    assert rolled("chemical", turns=turns) == {"shifts": shifts}
    assert rolled("chemical", turns=turns, us_only=True) == {"shifts": against_us}
