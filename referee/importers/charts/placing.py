"""One reading of a sheet, laid on a chart: which cell goes where, and what does not fit."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain, pairwise
from typing import Any, Self

from referee.engine.errors import Refusal, quoted
from referee.engine.words import count, listed
from referee.importers.charts.advice import same_value
from referee.importers.charts.cell_order import exchanged, is_defender_first, is_month_first
from referee.importers.charts.grids import MAX_CHART_CELLS, Grid
from referee.importers.charts.headings import Axis, Match, without_marks
from referee.importers.charts.ranges import as_range, as_ranges
from referee.importers.charts.results import is_result, read_value, unknown_codes
from referee.importers.spreadsheets.cells import Doubt, as_date, is_nothing
from referee.importers.spreadsheets.sheets import Rows
from referee.rules.aids import AidChart, Place, is_numeral


@dataclass
class Edge:
    """A grid's row or column headings, held against an axis of the chart."""

    axis: Axis
    labels: Sequence[str]
    wheres: Sequence[str]
    start: str | None
    """Where lines go that have no headings."""

    @cached_property
    def is_headed(self) -> bool:
        return any(self.axis.spelled(label) for label in self.labels)

    @cached_property
    def room(self) -> list[str]:
        headings = list(self.axis.headings)
        if self.start is not None:
            return headings[headings.index(self.start) :] if self.start in headings else []
        # With nowhere to start, they must be all the lines, or one of a track's two.
        is_track = len(headings) == 2 and not self.axis.is_open
        return headings if is_track or len(headings) == len(self.labels) else []

    @cached_property
    def _known(self) -> list[Match]:
        return self.axis.matched(self.labels) if self.is_headed else [() for _ in self.labels]

    @cached_property
    def matches(self) -> list[Match]:
        if not self.is_headed:
            return [(each,) for each in self.room[: len(self.labels)]] if self.has_room else self._known
        is_only = len(self.axis.headings) == len(self.labels) == 1 and not self.axis.is_open
        return [tuple(self.axis.headings)] if is_only and not as_range(self.labels[0]) else self._known

    @property
    def has_room(self) -> bool:
        return self.is_headed or len(self.labels) <= len(self.room)

    @cached_property
    def recognised(self) -> int:
        return len({match for match in self._known if self.axis.recognises(match)})

    @property
    def fit(self) -> float:
        return len(set(self.matches) - {()}) / len(self.labels)

    @property
    def is_doubtful(self) -> bool:
        """Whether cells could pass for these headings: numbers out of order, or new names where any will do."""
        numbers = [int(heading) for match in self.matches for heading in match if is_numeral(heading)]
        is_in_order = all(a < b for a, b in pairwise(numbers)) or numbers[::-1] == self.axis.numbers
        takes_any = self.axis.is_open and not self.axis.pattern
        return not is_in_order or (takes_any and self.is_headed and not self.recognised)

    @property
    def coverage(self) -> float:
        """The share of the chart's own headings that it has."""
        found = {heading for match in self.matches for heading in match}
        return len(found & set(self.axis.headings)) / max(1, len(self.axis.headings))

    @property
    def unknown(self) -> list[str]:
        """The labels that stand for no heading, or for the same as an earlier one."""
        pairs = enumerate(zip(self.labels, self.matches, strict=True))
        found = (label for n, (label, match) in pairs if label and (not match or match in self.matches[:n]))
        return list(dict.fromkeys(found))

    def faults(self, *, clashing: bool) -> Iterator[str]:
        noun = self.axis.noun
        if not self.has_room:
            room = f"from {self.start} there is room for {len(self.room)}" if self.room else "they need them"
            yield f"{count(len(self.labels), noun)} without headings: {room}."
            return
        for n, (label, match, where) in enumerate(zip(self.labels, self.matches, self.wheres, strict=True)):
            if clashing and match and match in self.matches[:n]:
                yield f"{where}: {quoted(label)} is the {noun} {match[0]} again."
            if not match and label not in self.axis.said:
                yield f"{where}: {self.axis.lacks(label) if label else f'its {noun} has no heading.'}"


@dataclass
class Entries:
    texts: dict[Place, str] = field(default_factory=dict)
    values: dict[Place, Any] = field(default_factory=dict)
    wrong: dict[str, str] = field(default_factory=dict)
    """One fault for each cell of the sheet, however far it is spread."""
    clashes: dict[str, str] = field(default_factory=dict)
    """Cells that two headings or two ranges give differently."""


@dataclass
class Placing:
    """The usual table, whose headings are the chart's rows and columns."""

    chart: AidChart
    grid: Grid
    down: Edge
    across: Edge
    is_defender_first: bool = False
    says_month_first: bool | None = None

    def in_stated_order(self, sheet: Rows) -> Self:
        """With each cell turned round, if the sheet says that the defender's result comes first."""
        if not self.chart.has_paired_results:
            return self
        return replace(self, is_defender_first=is_defender_first(sheet), says_month_first=is_month_first(sheet))

    @cached_property
    def _is_month_first(self) -> bool | None:
        """The spreadsheet that made dates of results such as 1/2 did the same to odds such as 1-2."""
        if self.says_month_first is not None:
            return self.says_month_first
        return self.across.axis.is_month_first(self.across.labels)

    def _as_typed(self, text: str) -> str:
        """A pair of results that became a date, as it was, if the sheet tells."""
        if self.chart.has_paired_results and self._is_month_first is not None and (date := as_date(text)):
            return "{}/{}".format(*date.pair(month_first=self._is_month_first))
        return text

    @property
    def edges(self) -> tuple[Edge, ...]:
        return self.down, self.across

    @cached_property
    def fit(self) -> float:
        """The share of its row headings that the chart has, times that of its column headings."""
        return self.down.fit * self.across.fit

    @property
    def recognised(self) -> int:
        """How many of its headings are the chart's own."""
        return self.down.recognised + self.across.recognised

    @property
    def is_sure(self) -> bool:
        return self.fit >= 0.8 and self.recognised > 0

    @property
    def is_credible(self) -> bool:
        """The further a reading is from the usual one, the better it must fit."""
        if self.grid.is_usual:
            return True
        if self.fit < 0.5 or not self.recognised:
            return False
        if self.agreement <= 0 and any(edge.is_doubtful for edge in self.edges):
            return False
        if self.grid.dropped:
            return self.fit == 1 and self.recognised > 1 and not self.wrong_cells and not self.wrong_headings
        return len(self.values) * 2 > len(self.texts)

    @property
    def agreement(self) -> int:
        """Whether the titles over its rows and columns are the chart's, or the other way about."""
        agreement = 0
        for title, own, other in (
            (self.grid.row_title, self.down.axis, self.across.axis),
            (self.grid.column_title, self.across.axis, self.down.axis),
        ):
            if own.is_named_by(title):
                agreement += 1
            if other.is_named_by(title):
                agreement -= 1
        return agreement

    @property
    def wrong_headings(self) -> list[str]:
        clashes = list(self._entries.clashes.values())
        faults = (fault for edge in self.edges for fault in edge.faults(clashing=bool(clashes)))
        return self.second_headers or [*faults, *clashes]

    @property
    def second_headers(self) -> list[str]:
        """To leave one out would put the cells below it under the first header."""
        grid = self.grid.turned() if self.grid.is_turned else self.grid
        side = self.across if self.grid.is_turned else self.down
        known = {heading.casefold() for heading in side.axis.headings}
        corner = grid.row_title.casefold()
        return [
            f"{where[0]}: another table starts here, with other headings. Bring in one at a time."
            for label, cells, where in zip(grid.rows, grid.cells, grid.where, strict=True)
            if corner and label.casefold() == corner and corner not in known and cells != grid.columns
        ]

    @property
    def wrong_cells(self) -> list[str]:
        return list(self._entries.wrong.values())

    @property
    def texts(self) -> dict[Place, str]:
        return self._entries.texts

    @property
    def values(self) -> dict[Place, Any]:
        return self._entries.values

    @property
    def rows(self) -> list[str]:
        return list(dict.fromkeys(row for row, _ in self.texts))

    @property
    def columns(self) -> list[str]:
        return list(dict.fromkeys(column for match in self.across.matches for column in match))

    @property
    def notes(self) -> list[str]:
        """What was taken for granted."""
        notes = []
        for edge in self.edges:
            is_one_of_several = len(edge.labels) == 1 and len(edge.axis.headings) > 1
            if self.recognised and not edge.is_headed and is_one_of_several and edge.room:
                notes.append(f"A {edge.axis.noun} has no heading, so it is read as {edge.matches[0][0]}.")
        if dropped := self.grid.dropped:
            noun = "Rows" if len(dropped) > 1 else "Row"
            notes.append(f"{noun} {listed(map(str, dropped))}, above the header, went unread.")
        if self.could_be_turned and (self.grid.is_turned or not self.agreement):
            notes.append(f"It fits either way round, and is read with {self._down_the_side} down the side.")
        if any(self._as_typed(cell) != cell for line in self.grid.cells for cell in line):
            first = "month" if self._is_month_first else "day"
            notes.append(f"A spreadsheet turned results into dates. They are read back with the {first} first.")
        if self.is_defender_first:
            notes.append(
                "The sheet gives the defender's result first. Each cell is turned round, to put the attacker's first."
            )
        return notes

    @property
    def _down_the_side(self) -> str:
        title = self.chart.column_title if self.grid.is_turned else self.chart.row_title
        return title[:1].lower() + title[1:]

    @cached_property
    def could_be_turned(self) -> bool:
        """Whether its headings fit as well the other way round."""
        if not all(edge.is_headed for edge in (self.down, self.across)):
            return False
        down = replace(self.down, labels=self.grid.columns)
        across = replace(self.across, labels=self.grid.rows)
        return down.fit == across.fit == 1 and down.recognised + across.recognised == self.recognised

    @property
    def unknown_codes(self) -> list[str]:
        return unknown_codes(self.chart, self.grid)

    def _cells(self) -> Iterator[tuple[Place, str, str]]:
        """Each place, with its text and where that is in the sheet."""
        for rows, line, wheres in zip(self.down.matches, self.grid.cells, self.grid.where, strict=True):
            cells = self._ended(line)
            for label, columns, cell, where in zip(self.grid.columns, self.across.matches, cells, wheres, strict=True):
                if not cell:
                    continue
                # One cell may hold the results of several columns, as 2R/1 does under Attacker/Defender.
                is_packed = "/" in self.across.axis.spelled(label) and cell.count("/") + 1 == len(columns)
                parts = cell.split("/") if is_packed else [cell] * len(columns)
                for column, part in zip(columns, parts, strict=True):
                    yield from (((row, column), part.strip(), where) for row in rows)

    def _ended(self, line: list[str]) -> list[str]:
        """The blanks that end an unbroken row, where the chart says what they stand for."""
        length = sum(map(bool, line))
        if self.chart.past_last is None or not length or not all(line[:length]):
            return line
        return [cell or str(self.chart.past_last) for cell in line]

    def _remedy(self, refusal: Refusal) -> str:
        if not (self.chart.has_paired_results and isinstance(refusal, Doubt)):
            return ""
        return " To settle all such cells, write “month first” or “day first” under the table, as your dates are typed."

    @cached_property
    def _entries(self) -> Entries:
        entries = Entries()
        for n, (place, written, where) in enumerate(self._cells()):
            if n == MAX_CHART_CELLS:
                entries.clashes[where] = f"{where}: with its ranges, the table has over {MAX_CHART_CELLS:,} cells."
                break
            named = f"{where} ({place[0]}, {place[1]})"
            text = self._as_typed(written)
            try:
                value = read_value(self.chart, place[1], text)
            except Refusal as refusal:
                entries.wrong.setdefault(where, f"{named}: {refusal}{self._remedy(refusal)}")
            else:
                if self.is_defender_first:
                    value = exchanged(value)
                first = entries.values.setdefault(place, value)
                if first != value and not same_value(first, value):
                    entries.clashes.setdefault(where, f"{named}: this comes twice, as {first} and as {value}.")
            entries.texts.setdefault(place, text)
        return entries


@dataclass
class ResultsAsHeadings(Placing):
    """A table whose columns are headed by results, and whose cells are the rolls that give them.

    `down` is whichever axis of the chart is not the roll; `across` has the roll's axis, and no headings to match.
    """

    @staticmethod
    def suits(grid: Grid) -> bool:
        cells = {cell for line in grid.cells for cell in line if cell and not is_nothing(cell)}
        ranges = [cell for cell in cells if as_ranges(without_marks(cell))]
        # Plain numbers under plain numbers are a table of the usual kind.
        words = [label for label in grid.columns if not as_range(label)]
        has_words = len(words) * 2 > len(grid.columns)
        has_runs = not all(is_numeral(each.lstrip("+")) for each in ranges)
        return len(ranges) * 2 > len(cells) and all(grid.columns) and (has_words or has_runs)

    @cached_property
    def _results(self) -> list[str]:
        return [label for label in self.grid.columns if is_result(self.chart, label)]

    @property
    def edges(self) -> tuple[Edge, ...]:
        return (self.down,)

    @cached_property
    def fit(self) -> float:
        if not (self.down.fit and self._results):
            return 0
        ranges = [cell for cell in set(chain(*self.grid.cells)) if as_ranges(without_marks(cell))]
        on_the_scale = len([cell for cell in ranges if self._rolls(cell)]) / len(ranges)
        return self.down.fit * len(set(self._results)) / len(self.grid.columns) * on_the_scale

    @property
    def recognised(self) -> int:
        return self.down.recognised + len(set(self._results))

    @property
    def is_credible(self) -> bool:
        hides_headings = not any(self.grid.rows) and self.grid.columns[0] not in self._results
        return self.fit >= 0.5 and not hides_headings and super().is_credible

    @property
    def columns(self) -> list[str]:
        return list(dict.fromkeys(column for _, column in self.texts))

    @property
    def wrong_headings(self) -> list[str]:
        faults = []
        for c, label in enumerate(self.grid.columns):
            if label not in self._results:
                faults.append(f"{self.grid.where[0][c]}: this chart has no result {quoted(label)}.")
            for line, wheres in zip(self.grid.cells, self.grid.where, strict=True):
                if line[c] and not is_nothing(line[c]) and not self._rolls(line[c]):
                    faults.append(f"{wheres[c]}: {self.across.axis.lacks(line[c])}")
        return [*faults, *super().wrong_headings]

    def _rolls(self, cell: str) -> Match:
        return self.across.axis.spread(as_ranges(without_marks(cell)))

    def _cells(self) -> Iterator[tuple[Place, str, str]]:
        for names, line, wheres in zip(self.down.matches, self.grid.cells, self.grid.where, strict=True):
            listing = list(zip(self.grid.columns, map(self._rolls, line), wheres, strict=True))
            found = [(roll, result, where) for result, rolls, where in listing for roll in rolls]
            if found and self.chart.below_lowest is not None:
                lowest = min(int(roll) for roll, _, _ in found)
                below = (str(n) for n in self.across.axis.numbers if n < lowest)
                found += [(roll, str(self.chart.below_lowest), wheres[0]) for roll in below]
            for name in names:
                for roll, result, where in found:
                    if is_result(self.chart, result):
                        yield (name, roll) if self.down.axis.noun == "row" else (roll, name), result, where
