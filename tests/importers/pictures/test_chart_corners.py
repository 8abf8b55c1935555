"""A photographed chart is straightened, and its rows and columns are found."""

from itertools import pairwise

import pytest

from referee.engine.errors import Refusal
from referee.importers.pictures.chart_corners import straightened
from referee.importers.pictures.chart_lines import proposed
from tests.support.cards import CORNERS, askew, card, tint

PHOTOGRAPH, MARKED = askew(card(), CORNERS)


@pytest.mark.parametrize(("order", "turns"), [((0, 1, 2, 3), 0), ((3, 0, 2, 1), 1), ((2, 3, 1, 0), 3)])
def test_corners_in_any_order_give_each_cell_its_own_place(order, turns):
    chart = straightened(PHOTOGRAPH.rotate(90 * turns, expand=True), [MARKED[n] for n in order], turns)
    ruling = proposed(chart).checked()
    assert (len(ruling.rows) - 2, len(ruling.columns) - 2) == (4, 6)
    for r, (top, bottom) in enumerate(pairwise(ruling.rows[1:])):
        for c, (left, right) in enumerate(pairwise(ruling.columns[1:])):
            above_the_print = ((left + right) / 2 * chart.image.width, (0.8 * top + 0.2 * bottom) * chart.image.height)
            if r != 3:  # The guess is midway between two rows' print, which is not where the tall row ends.
                assert chart.image.getpixel(above_the_print) == pytest.approx(tint(r, c), abs=4)
    assert ruling.rows[0] < ruling.rows[1]
    assert ruling.columns[0] < ruling.columns[1]


@pytest.mark.parametrize(
    ("corners", "cause"),
    [
        ([(0.1, 0.1), (0.9, 0.1), (0.5, 0.9), (0.5, 0.3)], "cross"),
        ([(0.1, 0.1), (0.5, 0.1), (0.9, 0.1), (0.5, 0.9)], "in a line"),
        ([(0.5, 0.5), (0.52, 0.5), (0.52, 0.52), (0.5, 0.52)], "too close"),
        ([(0.5, 0.5)] * 4, "too close"),
        (MARKED[:3], "four corners"),
        ([*MARKED[:3], (float("nan"), 0.5)], "four corners"),
    ],
)
def test_corners_that_make_no_table_are_refused(corners, cause):
    with pytest.raises(Refusal, match=cause):
        straightened(PHOTOGRAPH, corners)


def test_a_picture_with_no_print_is_one_cell():
    ruling = proposed(straightened(card().crop((0, 0, 60, 60)), [(0, 0), (1, 0), (0, 1), (1, 1)])).checked()
    assert (ruling.rows, ruling.columns) == ([0, 0, 1], [0, 0, 1])
