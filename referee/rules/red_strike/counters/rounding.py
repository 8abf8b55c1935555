"""The Rounding Rule: halves go up."""

from fractions import Fraction
from math import floor


def rounded(value: Fraction) -> int:
    return floor(value + Fraction(1, 2))


def halved(value: int) -> int:
    return rounded(Fraction(value, 2))
