"""The Rounding Rule: halves go up."""

from fractions import Fraction
from math import floor

from referee.rules.strike.counters.bands import STRATEGIC_HEX


def rounded(value: Fraction) -> int:
    return floor(value + Fraction(1, 2))


def halved(value: int) -> int:
    return rounded(Fraction(value, 2))


def in_hexes(reach: int, *, strategic: bool) -> int:
    """A printed range in the hexes of its map. On the strategic one it is rounded to tens [1.8, 22.2]."""
    return rounded(Fraction(reach, STRATEGIC_HEX)) if strategic else reach
