"""An owner's headings, as the rows or columns of a chart that they stand for."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import pairwise

from referee.engine.errors import quoted
from referee.engine.words import listed, slug
from referee.importers.charts.grids import JOINT
from referee.importers.charts.ranges import OR_LESS, OR_MORE, Range, as_range, as_ranges, open_end, plain
from referee.importers.spreadsheets.cells import as_date, as_odds, fault_in
from referee.rules import odds_columns
from referee.rules.aids import AidChart, Rewrites, is_numeral, rewritten

MAX_HEADING = 60
_MARK_WITHIN = 20
_MAX_SPREAD = 40
_MAX_LISTED = 16
_MAX_LINES = 100
Match = tuple[str, ...]
"""The headings that one label stands for: several for a range, and none if it is unknown."""


def without_marks(text: str) -> str:
    """Without a footnote's mark or a rule's number."""
    # Only the end is searched, since the pattern is tried at every place.
    return text[:-_MARK_WITHIN] + re.sub(r"(?<=\S) ?(?:[*†‡]+|\[[0-9]+\.[0-9.]+\])$", "", text[-_MARK_WITHIN:])


@lru_cache(maxsize=10_000)
def _key(label: str) -> str:
    """What two spellings of one name have in common."""
    return slug(re.sub(r"[/,:()]|(?<=\w)-|\.(?!\d)", " ", plain(label)))


def _ratio(text: str, month_first: bool) -> Fraction | None:
    date = as_date(text)
    pair = date.pair(month_first=month_first) if date else as_odds(text)
    return Fraction(*pair) if pair and all(pair) else None


@dataclass(frozen=True)
class Axis:
    """A chart's rows or its columns."""

    noun: str
    title: str
    headings: Sequence[str]
    is_open: bool = False
    spellings: Rewrites = ()
    pattern: str = ""
    said: Mapping[str, str] = field(default_factory=dict)
    """The heading that the owner says a label means; none, if it is to be left out."""

    @cached_property
    def numbers(self) -> list[int]:
        return sorted(int(each) for each in self.headings if is_numeral(each))

    @cached_property
    def _ratios(self) -> dict[Fraction, str]:
        return {ratio: each for each in self.headings if (ratio := _ratio(each, True))}

    @cached_property
    def _by_key(self) -> dict[str, str]:
        return {_key(each): each for each in self.headings}

    @cached_property
    def _seen(self) -> dict[tuple[str, bool], Match]:
        """Every reading of a sheet tries much the same labels."""
        return {}

    def spelled(self, label: str) -> str:
        """The label in our words. It is empty if it names no row or column in particular."""
        text = without_marks(label[: 2 * MAX_HEADING].replace(JOINT, " "))
        if _key(text) in self._by_key:
            return text
        title = rf"^{re.escape(self.title)} " if self.title else "^"
        return rewritten(re.sub(title, "", text, flags=re.IGNORECASE), self.spellings)

    def has_room_for(self, labels: Sequence[str]) -> bool:
        """Generously, so that a card with many more lines than ours can still have them left out."""
        return (self.is_open and not self.numbers and not self.takes_odds) or len(labels) <= _MAX_LINES

    def is_named_by(self, text: str) -> bool:
        return bool(self.title) and _key(text).removesuffix("s") == _key(self.title).removesuffix("s")

    def recognises(self, match: Match) -> bool:
        """Whether it is one of the chart's headings, or has their form."""
        return any(self.pattern or _key(heading) in self._by_key for heading in match)

    def matched(self, labels: Sequence[str]) -> list[Match]:
        """Odds turned into dates are read the one way that fits them all."""
        if not (self.takes_odds and any(map(as_date, labels))):
            return self._matched(labels, month_first=True)
        if (month_first := self.is_month_first(labels)) is not None:
            return self._matched(labels, month_first=month_first)
        both = (self._matched(labels, month_first=each) for each in (True, False))
        return [a if a == b else () for a, b in zip(*both, strict=True)]

    def is_month_first(self, labels: Sequence[str]) -> bool | None:
        """How the spreadsheet wrote its dates, if odds that it turned into dates fit only one way."""
        if not (self.takes_odds and any(map(as_date, labels))):
            return None
        month_first, day_first = (self._sense(self._matched(labels, month_first=each)) for each in (True, False))
        return None if month_first == day_first else month_first > day_first

    @property
    def takes_odds(self) -> bool:
        return len(self._ratios) == len(self.headings) > 0

    def _sense(self, matches: Sequence[Match]) -> int:
        return len(set(matches) - {()})

    def _matched(self, labels: Sequence[str], *, month_first: bool) -> list[Match]:
        for label in labels:
            if (label, month_first) not in self._seen:
                match = self._as_said(label) if label in self.said else self._match(label, month_first=month_first)
                self._seen[label, month_first] = match
        return [self._seen[label, month_first] for label in labels]

    def _as_said(self, label: str) -> Match:
        return (self.said[label],) if self.said[label] in self.headings else ()

    def _match(self, label: str, *, month_first: bool) -> Match:
        text = self.spelled(label)
        if self.takes_odds:
            return self._odds(text, month_first)
        if self.numbers and (ranges := as_ranges(re.sub(r"(?i) hex(es)?$", "", text))):
            return self.spread(ranges)
        if known := self._by_key.get(_key(text)):
            return (known,)
        parts = [self._by_key.get(_key(self.spelled(part)), "") for part in text.split("/")]
        if all(parts):
            return tuple(parts)
        is_plain_name = JOINT not in label and not as_range(text)
        return (" ".join(text.split()),) if (self.pattern or is_plain_name) and self.may_add(text) else ()

    def _odds(self, text: str, month_first: bool) -> Match:
        bare, way = open_end(plain(text))
        ratio = _ratio(bare, month_first)
        if ratio is None or ratio not in self._ratios:
            return ()
        if way == OR_LESS:
            return tuple(name for each, name in self._ratios.items() if each <= ratio)
        if way == OR_MORE:
            return tuple(name for each, name in self._ratios.items() if each >= ratio)
        return (self._ratios[ratio],)

    def may_add(self, name: str) -> bool:
        is_fit = 0 < len(name) <= MAX_HEADING and name.isprintable() and not fault_in(name)
        return self.is_open and is_fit and bool(re.fullmatch(self.pattern or "[^-].*|-", name, re.IGNORECASE))

    def spread(self, ranges: Sequence[Range]) -> Match:
        """The numbered headings within these ranges."""
        numbers = set(self.numbers)
        for ends in (each.ends for each in ranges):
            if ends and ends[-1] - ends[0] < _MAX_SPREAD:
                numbers.update(n for n in range(ends[0], ends[-1] + 1) if self.may_add(str(n)))
        return tuple(str(n) for n in sorted(numbers) if any(each.holds(n) for each in ranges))

    def is_scale(self, labels: Sequence[str]) -> bool:
        """Whether a line of numbers is surely headings, though cells could hold the same numbers."""
        ranges = [each for label in labels if (each := as_range(label))]
        if not self.numbers or len(ranges) < max(2, len(labels)):
            return False
        if sorted(each.least for each in ranges) == self.numbers:
            return True
        if self.pattern and len(ranges) > 4 and ranges[-1].least == self.numbers[0]:
            # A track may be printed from its last box down.
            ranges.reverse()
        is_rising = all(a.most < b.least for a, b in pairwise(ranges))
        return is_rising and (len(ranges) > 3 or (len(ranges) == 3 and ranges[0].least == self.numbers[0]))

    def lacks(self, label: str) -> str:
        """Why a label is none of these headings, and what would be."""
        if fault := fault_in(label):
            return fault
        reason = f"this chart has no {self.noun} {quoted(label.replace(JOINT, ' '))}."
        if self.takes_odds and as_date(label):
            return f"{reason} It looks like odds turned into a date: write them like 3 to 1."
        return f"{reason} {self._offer()}".strip()

    def _offer(self) -> str:
        if len(self.numbers) > 2:
            return f"Its {self.noun}s run from {self.numbers[0]} to {self.numbers[-1]}."
        if self.is_open or len(self.headings) > _MAX_LISTED:
            return f"Name it like {quoted(self.headings[0])}." if self.headings else ""
        return f"It has {listed(self.headings)}."


class OddsAxis(Axis):
    """Ratios and differentials, whichever the owner's table has."""

    @property
    def takes_odds(self) -> bool:
        return True

    def recognises(self, match: Match) -> bool:
        return bool(match)

    def _sense(self, matches: Sequence[Match]) -> int:
        """How steadily they run, one way or the other."""
        ranks = [odds_columns.rank(match[0]) for match in matches if match]
        rises = sum(a < b for a, b in pairwise(ranks))
        return max(rises, len(ranks) - 1 - rises)

    def matched(self, labels: Sequence[str]) -> list[Match]:
        # Bare numbers from 1 up count the columns, or are die rolls. Differentials come with a sign or a ratio.
        is_counting = len(labels) > 1 and all(label.isdecimal() and int(label) for label in labels)
        return [() for _ in labels] if is_counting else super().matched(labels)

    def _match(self, label: str, *, month_first: bool) -> Match:
        text = plain(self.spelled(label))
        bare = open_end(text)[0]
        if "/" not in bare or as_date(bare):
            ratio = _ratio(bare, month_first)
            if ratio and not Fraction(1, 2) < ratio < 2:
                return (f"{ratio.numerator}-{ratio.denominator}",)
            if ratio and "to" not in bare:
                return ()
        ends = [end for each in as_ranges(re.sub(r"/(?=[+-])|(?<=^-\d)/", ",", text)) for end in each.ends]
        return (odds_columns.differential(min(ends), max(ends)),) if ends and max(map(abs, ends)) < 100 else ()

    def is_scale(self, labels: Sequence[str]) -> bool:
        return all(self.matched(labels))

    def _offer(self) -> str:
        return "Its columns are ratios up to 1-2, differentials such as -1 or +2 to +3, and ratios from 2-1."


def row_axis(chart: AidChart, rows: Sequence[str]) -> Axis:
    return Axis("row", chart.row_title, rows, chart.open_rows, chart.row_spellings, chart.row_pattern)


def column_axis(chart: AidChart, columns: Sequence[str]) -> Axis:
    kind = OddsAxis if chart.headed_by else Axis
    return kind("column", chart.column_title, columns, chart.open_columns, chart.column_spellings, chart.column_pattern)
