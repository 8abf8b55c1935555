"""Straightening what was photographed at a slant."""

from collections.abc import Sequence

import numpy as np

Corner = tuple[float, float]


def perspective(shown: Sequence[Corner], source: Sequence[Corner]) -> list[float]:
    """Pillow's eight coefficients, which lead from a place in the new picture to its place in the old."""
    equations = []
    for (x, y), (u, v) in zip(shown, source, strict=True):
        equations += [[x, y, 1, 0, 0, 0, -u * x, -u * y], [0, 0, 0, x, y, 1, -v * x, -v * y]]
    return [float(each) for each in np.linalg.solve(equations, np.ravel(source))]
