"""Cutting a block of counters from a sheet."""

import pytest
from PIL import ImageChops, ImageFilter, ImageStat

from referee.engine.errors import Refusal
from referee.importers.pictures.counter_blocks import cut, guessed_grid
from tests.support.counter_sheets import INKS, WHOLE, askew, block, counter

COUNTERS = [*(counter("Jet", n, 9 - n % 7, INKS[n // 4]) for n in range(11)), counter()]


@pytest.mark.parametrize("columns", [2, 4, 6, 12])
def test_a_block_that_lies_askew_is_counted_and_cut_straight(columns):
    photograph, corners = askew(block(COUNTERS, columns))
    assert guessed_grid(photograph, corners) == (12 // columns, columns)
    found = cut(photograph, corners, 12 // columns, columns)
    for face, drawn in zip(found.faces, COUNTERS, strict=True):
        assert max(ImageStat.Stat(ImageChops.difference(face.image(), drawn)).mean) < 8
    assert found.blanks == {11}


@pytest.mark.parametrize(
    ("blur", "corners", "columns", "cause"),
    [
        (2.5, WHOLE, 4, "too blurred"),
        (0, [(0, 0), (1, 1), (1, 0), (0, 1)], 4, "enclose no block"),
        (0, WHOLE, 40, "6 pixels across"),
        (0, WHOLE, 2000, "up to 5,000"),
    ],
)
def test_what_cannot_be_read_is_refused(blur, corners, columns, cause):
    with pytest.raises(Refusal, match=cause):
        cut(block(COUNTERS, 4).filter(ImageFilter.GaussianBlur(blur)), corners, 3, columns)
