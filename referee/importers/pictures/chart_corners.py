"""From the four corners of a chart's cells to a straight picture of it, with its headings around them."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import atan2, dist

import numpy as np
from PIL import Image, ImageOps

from referee.engine.errors import Refusal
from referee.importers.pictures.perspective import Corner, perspective
from referee.importers.pictures.sharpness import require_sharp

LEAST_SIDE = 8
LEAST_LENGTH = 24
"""Pixels, of the cells' shortest side and of their longest. A track is one thin row."""
CELLS_SIDE = (900, 1600)
"""The least and the most pixels that their longer side is given."""
_LEAST_SINE = 0.4
"""Of the angle at a corner. No readable photograph is more slanted."""
_MARGINS = (0.4, 0.3, 0.15, 0.15)
"""To the left, above, to the right and below, as parts of the cells' longer side."""
_JUDGED_SIDE = 400
_MOST_BLUR = 1.0
"""Pixels, at that size, which evens out a camera's grain. Past it a 3 looks like an 8."""


@dataclass(frozen=True)
class Straightened:
    image: Image.Image
    cells: tuple[int, int, int, int]
    """Their left, top, right and bottom in it."""


def require_legible(image: Image.Image) -> None:
    """A whole aid that passes may still be too blurred for one small table on it."""
    small = image.convert("L")
    small.thumbnail((_JUDGED_SIDE, _JUDGED_SIDE))
    require_sharp(ImageOps.autocontrast(small), _MOST_BLUR)


def _clockwise(corners: Sequence[Corner]) -> list[Corner]:
    """From the top left: the top is the side that runs most nearly to the right."""
    x, y = np.mean(corners, axis=0)
    ring = sorted(corners, key=lambda corner: atan2(corner[1] - y, corner[0] - x))
    starts = [ring[n:] + ring[:n] for n in range(4)]
    return min(starts, key=lambda each: abs(atan2(each[1][1] - each[0][1], each[1][0] - each[0][0])))


def _check(ring: Sequence[Corner]) -> None:
    sides = np.roll(ring, -1, axis=0) - ring
    lengths = np.hypot(*sides.T)
    if lengths.min() < LEAST_SIDE or lengths.max() < LEAST_LENGTH:
        raise Refusal("Those corners are too close together. Put one on each corner of the chart's cells.")
    xs, ys = sides.T / lengths
    if (xs * np.roll(ys, -1) - ys * np.roll(xs, -1)).min() < _LEAST_SINE:
        raise Refusal("Those corners cross, or three lie nearly in a line. Put one on each corner of the cells.")


def straightened(image: Image.Image, corners: Sequence[Corner], turns: int = 0) -> Straightened:
    """`corners` are in any order, as fractions of the picture once it has had `turns` quarter turns clockwise."""
    if len(corners) != 4 or not all(0 <= each <= 1 for corner in corners for each in corner):
        raise Refusal("Put four corners on the picture.")
    image = image.rotate(-90 * (turns % 4), expand=True)
    ring = _clockwise([(x * image.width, y * image.height) for x, y in corners])
    _check(ring)
    across = (dist(ring[0], ring[1]) + dist(ring[3], ring[2])) / 2
    down = (dist(ring[0], ring[3]) + dist(ring[1], ring[2])) / 2
    longer = min(max(across, down, CELLS_SIDE[0]), CELLS_SIDE[1])
    width, height = (max(LEAST_SIDE, round(each * longer / max(across, down))) for each in (across, down))
    left, top, beyond, below = (round(each * longer) for each in _MARGINS)
    right, bottom = left + width, top + height
    way = perspective([(left, top), (right, top), (right, bottom), (left, bottom)], ring)
    size = (right + beyond, bottom + below)
    whole = image.transform(size, Image.Transform.PERSPECTIVE, way, Image.Resampling.BICUBIC, fillcolor="white")
    # A margin ends where the photograph does.
    covered = Image.new("1", image.size, 1).transform(size, Image.Transform.PERSPECTIVE, way)
    covered.paste(1, (left, top, right, bottom))
    kept = covered.getbbox() or (0, 0, *size)
    x, y = kept[:2]
    return Straightened(whole.crop(kept), (left - x, top - y, right - x, bottom - y))
