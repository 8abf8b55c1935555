"""Borders, and what a hex allows [29]."""

import pytest

from tests.support.baltic import resolve


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        ({"area": "sweden", "day": 29}, {"may_enter": False, "maritime_border": "25 May+", "pregame_sead": False}),
        ({"area": "swedish-sea", "day": 30}, {"may_enter": True, "small_arms": False, "swedish_border": "original"}),
        (
            {"side": "nato", "area": "sweden", "month": "june", "day": 4},
            {"may_enter": False, "swedish_border": "June 4+"},
        ),
        ({"area": "sea", "zone": "yes", "border": 5}, {"inherent_aaa": False, "off_map_jammer": False}),
        (
            {"area": "island", "zone": "yes", "border": 6},
            {"inherent_aaa": True, "small_arms": False, "off_map_jammer": True},
        ),
        ({"area": "zealand", "day": 24}, {"small_arms": True, "pregame_sead": False, "maritime_border": "original"}),
    ],
)
def test_geography(given, expected):
    assert expected.items() <= resolve("geography", **{"side": "wp", **given}).items()


@pytest.mark.parametrize(("front", "allowed"), [(20, True), (21, False)])
def test_31_6_pregame_sead_counts_from_the_front_and_not_from_a_nearer_border(front, allowed):
    found = resolve("geography", side="wp", area="jutland", border=5, front=front)
    assert (found["pregame_sead"], found["off_map_jammer"]) == (allowed, False)
