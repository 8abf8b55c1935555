"""A chart as its player aid prints it: the aid's own words, and which of the cells it has."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self, cast

from referee.engine.charts import Box, Chart
from referee.engine.game import Game
from referee.engine.state.world import World
from referee.rules import odds_columns

Place = tuple[str, str]
Rewrites = Sequence[Sequence[str]]
"""Pairs of a regular expression and its replacement, applied in order."""
HEADINGS = ("top", "headings")
"""The one cell of a chart that holds another's headings."""


def rewritten(text: str, rewrites: Rewrites) -> str:
    for pattern, replacement in rewrites:
        text = re.sub(pattern, replacement, text, flags=re.IGNORECASE)
    return text.strip()


def is_numeral(text: str) -> bool:
    return bool(re.fullmatch(r"-?[0-9]{1,9}", text))


@dataclass(frozen=True)
class AidChart(Chart):
    """Its own fields are the `[aid]` table of the chart's file."""

    hint: str = ""
    """Said in the editor in place of `note`, which a game's question shows."""
    order: int = 0
    """Of the essential charts, the lowest is needed first."""
    only_for: str = ""
    """What alone makes an essential chart so: a "ground" war, or a "blind" game."""
    row_spellings: Rewrites = ()
    column_spellings: Rewrites = ()
    words: Mapping[str, Rewrites] = field(default_factory=dict)
    """How cells are printed, by column; "*" stands for every other column."""
    row_pattern: str = ""
    column_pattern: str = ""
    """What a heading that the owner adds must look like for the rules to find it."""
    practice_rows: bool = False
    practice_columns: bool = False
    """The declared headings are only those of our practice values, so the owner's copy starts with none."""
    ends_repeat: bool = False
    """A roll past either end of the printed table reads that end."""
    below_lowest: Any = None
    """The result of a roll lower than any that the aid lists."""
    past_last: Any = None
    """What the blanks at the end of a row stand for."""
    reach: str = ""
    """Rows run by range and stop at their greatest, which this column holds. The aid does not print it."""
    least_reach: Mapping[str, int] = field(default_factory=dict)
    """The reach from which a row has a cell in a column that is not headed by a range."""
    bands: Sequence[Sequence[Any]] = ()
    """Names above the columns, each with how many it spans."""
    headed_by: str = ""
    """The chart that holds this one's columns. Shifts count them, so they are kept even while they are empty."""

    @classmethod
    def from_data(cls, id: str, data: Mapping[str, Any]) -> Self:
        return replace(super().from_data(id, data), **data.get("aid", {}))

    @property
    def has_paired_results(self) -> bool:
        """A cell of a table of odds holds the attacker's result, a slash, and the defender's."""
        return bool(self.headed_by)

    def entered(self, box: Box) -> dict[Place, Any]:
        """The owner's cells."""
        cells = {(row, column): value for (id, row, column), value in dict(box).items() if id == self.id}
        return odds_columns.under_headings(cells, self._odds(box)) if self.headed_by else cells

    def layout(self, box: Box) -> tuple[list[str], list[str]]:
        """The rows and columns of the owner's copy."""
        rows, columns = self.own_headings(self.entered(box))
        if self.headed_by:
            return rows, self._odds(box)
        reach_last = sorted(columns, key=lambda column: column == self.reach)
        return rows, reach_last

    def own_headings(self, filled: Collection[Place]) -> tuple[list[str], list[str]]:
        rows, columns = self.headings(filled)
        if self.practice_rows:
            rows = [each for each in rows if any(each == row for row, _ in filled)]
        if self.practice_columns:
            columns = [each for each in columns if any(each == column for _, column in filled)]
        return rows, columns

    def _odds(self, box: Box) -> list[str]:
        return odds_columns.from_text(box.get((self.headed_by, *HEADINGS), ""))

    def wanted(self, rows: Iterable[str], columns: Sequence[str], value: Callable[[Place], Any]) -> list[Place]:
        """The cells of a whole copy. A row whose reach is not known yet wants its first cell, and that reach."""
        places = []
        needed = [column for column in columns if not self.formats.get(column, self.formats["*"]).optional]
        for row in rows:
            reach = value((row, self.reach)) if self.reach else None
            places += [(row, column) for column in needed if self._is_within(column, reach or 0)]
        return places

    def _is_within(self, column: str, reach: int) -> bool:
        if column == self.reach or not self.reach:
            return True
        if is_numeral(column):
            return int(column) <= reach
        return self.least_reach[column] <= reach

    def reach_of(self, row: str, entered: Mapping[Place, Any]) -> int | None:
        """Where an unbroken row of the owner's stops, or -1 if it is all blank. Some aids start at range 1."""
        own = {int(column) for column in self.columns if is_numeral(column) and (row, column) in entered}
        values = {c: cell.value for (r, c), cell in self.known.items() if r == row}
        values |= {str(n): entered[row, str(n)] for n in own}
        end = 1
        while str(end) in values:
            end += 1
        if not own or max(own) >= end:
            return None
        return max((n for n in range(end) if values.get(str(n))), default=-1)

    def with_reaches(self, entered: Mapping[Place, Any]) -> dict[Place, Any]:
        """The cells, and the reach of each row that does not state it. Blanks past that reach are dropped."""
        cells = dict(entered)
        if not self.reach:
            return cells
        for row in {row for row, _ in entered}:
            if (row, self.reach) in entered or (reach := self.reach_of(row, entered)) is None:
                continue
            for column in self.columns:
                if not self._is_within(column, reach) and not cells.get((row, column)):
                    cells.pop((row, column), None)
            known = self.known.get((row, self.reach))
            if not known or known.value != reach:
                cells[row, self.reach] = reach
        return cells


def charts_to_copy(game: Game) -> dict[str, AidChart]:
    """The title's charts, but for those that are only another's headings."""
    charts = cast(Mapping[str, AidChart], game.charts)
    parts = {chart.headed_by for chart in charts.values()}
    return {id: chart for id, chart in charts.items() if id not in parts}


def missing(world: World, chart: AidChart, side: str) -> int:
    """How many cells this side could still be asked for."""

    def value(place: Place) -> Any:
        cell = world.cell(chart.id, *place, side)
        return cell.value if cell else None

    if not chart.headed_by:
        return sum(value(place) is None for place in chart.wanted(chart.rows, chart.columns, value))
    headings = world.cell(chart.headed_by, *HEADINGS)
    columns = odds_columns.from_text(headings.value) if headings else chart.columns
    unknown = 0
    for column in columns:
        by_number = odds_columns.place_of(columns, column)
        for row in chart.rows:
            if value((row, column)) is None and value((row, by_number)) is None:
                unknown += 1
    return unknown
