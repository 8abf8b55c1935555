"""Ranges of rolls as player aids print them: 2-4, 8+, ≤3, 3 or less, All."""

import math
import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from referee.importers.spreadsheets.cells import as_date, without_exponent

OR_LESS, EXACTLY, OR_MORE = -1, 0, 1
_LONGEST = 100
_NUMBER = r"([+-]?[0-9]{1,4})(?:[.,]0+)?"
_AT_MOST = r"(?:≤|<=|=<|up to) ?(.+)|(.+?) ?(?:(?:or|and|&) (?:less|lower|fewer|below|under|worse)|-|≤)"
_AT_LEAST = r"(?:≥|>=|=>) ?(.+)|(.+?) ?(?:(?:or|and|&) (?:more|higher|greater|above|over|up|better)|\+|≥)"
_SIGNS = str.maketrans({"−": "-", "–": "-", "—": "-", "\u2011": "-", "⩽": "≤", "⩾": "≥", "≦": "≤", "≧": "≥"})


class Range(NamedTuple):
    least: float
    most: float

    def holds(self, number: float) -> bool:
        return self.least <= number <= self.most

    @property
    def ends(self) -> list[int]:
        return [int(end) for end in self if math.isfinite(end)]


@lru_cache(maxsize=10_000)
def plain(text: str) -> str:
    return " ".join(without_exponent(unicodedata.normalize("NFKC", text)).casefold().translate(_SIGNS).split())


def open_end(text: str) -> tuple[str, int]:
    """What is left without "or less" or "or more" and their signs; and which of the two it said."""
    for pattern, way in ((_AT_MOST, OR_LESS), (_AT_LEAST, OR_MORE)):
        if found := re.fullmatch(pattern, text):
            return found[1] or found[2], way
    return text, EXACTLY


@lru_cache(maxsize=10_000)
def as_range(text: str) -> Range | None:
    """One that a spreadsheet took for a date is certain, since the lower number comes first."""
    if len(text) > _LONGEST:
        return None
    text = plain(text)
    if text in ("all", "any"):
        return Range(-math.inf, math.inf)
    if date := as_date(text):
        low, high = sorted(date.pair(month_first=True))
        # A d10 prints its 10 as 0.
        return Range(low, high) if low else Range(high, 10)
    if found := re.fullmatch(rf"([<>]) ?{_NUMBER}", text):
        return Range(-math.inf, int(found[2]) - 1) if found[1] == "<" else Range(int(found[2]) + 1, math.inf)
    bare, way = open_end(text)
    if found := re.fullmatch(_NUMBER, bare):
        least = -math.inf if way == OR_LESS else int(found[1])
        most = math.inf if way == OR_MORE else int(found[1])
        return Range(least, most)
    if found := re.fullmatch(rf"{_NUMBER} ?(?:-|to|thru|through|\.\.\.?) ?{_NUMBER}", text):
        first = int(found[1])
        last = int(found[2])
        # A d10 prints its 10 as 0.
        if first > 0 and found[2] == "0":
            return Range(first, 10)
        # 3-1 is odds, but "-1 to -3" is a range.
        return Range(*sorted((first, last))) if first < last or last < 0 else None
    return None


def as_ranges(text: str) -> list[Range]:
    """A range, or a list such as "1, 3-4". Empty if it is neither."""
    if len(text) > _LONGEST:
        return []
    if whole := as_range(text):
        return [whole]
    parts = [as_range(part) for part in re.split(r",|;|&| or | and ", text)]
    return [part for part in parts if part] if all(parts) else []
