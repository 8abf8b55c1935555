"""Columns that run from low ratios, through differentials, to high ratios: 1-3 1-2 -2 0 +1 +2 to +3 2-1."""

import re
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

LOW, DIFFERENTIAL, HIGH = range(3)


def _signed(number: int) -> str:
    return f"{number:+}" if number else "0"


def differential(least: int, most: int | None = None) -> str:
    """Always signed, so that +1 is never taken for the first column."""
    if most is None or most == least:
        return _signed(least)
    return f"{_signed(least)} to {_signed(most)}"


def from_text(text: str) -> list[str]:
    found = re.findall(r"(\d+-\d+)|([+-]?\d+)(?: to ([+-]?\d+))?", re.sub("[−–:]", "-", text.casefold()))
    return [ratio or differential(int(least), int(most or least)) for ratio, least, most in found]


def rank(heading: str) -> tuple[int, Fraction]:
    """Its part of the table, and the least ratio or differential that it stands for."""
    if found := re.fullmatch(r"(\d+)-(\d+)", heading):
        ratio = Fraction(int(found[1]), int(found[2]))
        return HIGH if ratio > 1 else LOW, ratio
    return DIFFERENTIAL, Fraction(heading.split()[0])


def is_whole(headings: Sequence[str]) -> bool:
    return {rank(each)[0] for each in headings} == {LOW, DIFFERENTIAL, HIGH}


def place_of(headings: Sequence[str], heading: str) -> str:
    """Format 1 kept a cell under its column's number, counted from the left."""
    return str(headings.index(heading) + 1)


def under_headings(cells: Mapping[tuple[str, str], Any], headings: Sequence[str]) -> dict[tuple[str, str], Any]:
    """The cells, with those that are kept by number moved under their headings."""
    by_place = {place_of(headings, heading): heading for heading in headings}
    moved = {(row, by_place[column]): value for (row, column), value in cells.items() if column in by_place}
    return {(row, column): value for (row, column), value in cells.items() if column not in by_place} | moved
