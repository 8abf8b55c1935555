"""Air strikes on ground and naval targets [Air-Ground Combat; Air-Naval Combat]."""

import pytest

from tests.support.gulf import ONE_HIT_A_BOX, rolled


@pytest.mark.parametrize(("dice", "box"), [((8,), None), ((3, 9), 4), ((3, 2), 2), ((7, 3), None), ((0,), None)])
def test_the_track(dice, box):
    assert rolled("track", *dice, rating=7, ecm=4)["box"] == box


@pytest.mark.parametrize(
    ("dice", "fields", "box"),
    [
        ((7, 4), {"rating": 7, "ecm": 4}, 0),
        ((6, 3), {"rating": 7, "ecm": 4}, 0),
        ((7, 0), {"rating": 7, "ecm": 10}, 0),
        ((0,), {"rating": 10}, 0),
        ((1,), {"rating": 0}, None),
        ((7,), {"rating": 7, "drm": 1}, None),
        ((1,), {"rating": 14, "drm": -2}, 15),
    ],
)
def test_the_edges_of_the_track(dice, fields, box):
    result = rolled("track", *dice, box=ONE_HIT_A_BOX, target="naval", **fields)
    assert result == {"box": box, "hits": int(box is not None)}
