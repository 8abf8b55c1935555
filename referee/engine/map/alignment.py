"""Laying a picture of the map under the hexes, from a few hexes pointed out on it."""

from collections.abc import Sequence
from math import hypot, sqrt
from statistics import fmean
from typing import NamedTuple

from referee.engine import hexes
from referee.engine.errors import Refusal

Point = tuple[str, float, float]
"""A hex, and the pixel at its centre."""
Vector = tuple[float, float]
MIN_POINTS, MAX_POINTS = 3, 12
TOLERANCE = 0.12
"""How much longer a step between hexes may be in one direction than in another."""


class Fit(NamedTuple):
    """The pixel of axial coordinates (q, r) is `origin + q * line + r * slant`."""

    line: Vector
    slant: Vector
    origin: Vector

    def pixel(self, hex: str, grid: str) -> Vector:
        q, r = hexes.axial(hex, grid)
        x, y = (o + q * a + r * b for a, b, o in zip(*self, strict=True))
        return x, y


def fit(points: Sequence[Point], grid: str) -> Fit:
    """By least squares, so that a scan may be turned or a little stretched."""
    if not MIN_POINTS <= len(points) <= MAX_POINTS:
        raise Refusal(f"Point out {MIN_POINTS} to {MAX_POINTS} hexes.")
    columns = list(zip(*((*hexes.axial(hex, grid), x, y) for hex, x, y in points), strict=True))
    means = [fmean(column) for column in columns]
    q, r, x, y = ([value - mean for value in column] for column, mean in zip(columns, means, strict=True))

    def dot(a: Sequence[float], b: Sequence[float]) -> float:
        return sum(m * n for m, n in zip(a, b, strict=True))

    spread = dot(q, q) * dot(r, r) - dot(q, r) ** 2
    if spread < 1e-3:
        raise Refusal("Those hexes lie in one line. Point out one that is well off it.")
    a, b = ((dot(r, r) * dot(q, axis) - dot(q, r) * dot(r, axis)) / spread for axis in (x, y))
    c, d = ((dot(q, q) * dot(r, axis) - dot(q, r) * dot(q, axis)) / spread for axis in (x, y))
    return Fit((a, b), (c, d), (means[2] - a * means[0] - c * means[1], means[3] - b * means[0] - d * means[1]))


def checked(points: Sequence[Point], grid: str) -> Fit:
    """A fit whose hexes are regular and lie where they were pointed out. A mistyped number seldom gives one."""
    found = fit(points, grid)
    (a, b), (c, d), _ = found
    steps = (hypot(a, b), hypot(c, d), hypot(a - c, b - d))

    def miss(point: Point) -> float:
        x, y = found.pixel(point[0], grid)
        return hypot(x - point[1], y - point[2])

    if min(steps) < 2 or max(steps) > min(steps) * (1 + TOLERANCE) or max(map(miss, points)) > min(steps) / sqrt(3):
        raise Refusal("Those points do not make regular hexes. Check each number, and which hexes touch 1010.")
    return found


def runs(found: Fit, grid: str) -> str:
    """Which way the two halves of a hex's number rise on the picture."""

    def towards(hex: str) -> str:
        x, y = (end - start for start, end in zip(found.pixel("1010", grid), found.pixel(hex, grid), strict=True))
        return ("east" if x > 0 else "west") if abs(x) > abs(y) else ("south" if y > 0 else "north")

    return f"{towards('1210')}-{towards('1012')}"
