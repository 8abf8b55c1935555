"""An owner's copy of a chart while it is being typed or pasted, before it is saved."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Self

from referee.engine.charts import Box
from referee.engine.errors import Refusal, quoted
from referee.engine.words import slug
from referee.importers.charts.advice import advice, same_value
from referee.importers.charts.headings import Axis, column_axis, row_axis
from referee.importers.charts.placing import Placing
from referee.importers.charts.results import read_value
from referee.importers.spreadsheets.exports import as_text
from referee.rules import odds_columns
from referee.rules.aids import HEADINGS, AidChart, Place, is_numeral

SPARE_ROWS, SPARE_COLUMNS = 4, 2
FIRST_COLUMNS = 14
"""Room for a chart that has no columns until its owner heads them."""


def named(headings: Sequence[str]) -> list[str]:
    """A row or column with no name yet is known by a run of spaces."""
    return [each for each in headings if each.strip()]


def _unnamed(number: int) -> str:
    """The heading of the first, second… row or column with no name."""
    return " " * number


def _with_spare(headings: list[str], spare: int) -> list[str]:
    unnamed = [len(each) for each in headings if not each.strip()]
    first = max(unnamed, default=0) + 1
    return headings + [_unnamed(first + n) for n in range(spare - len(unnamed))]


@dataclass
class Draft:
    chart: AidChart
    rows: list[str]
    columns: list[str]
    texts: dict[Place, str]
    was: dict[Place, str]
    """The box when the page was opened. Only differences are saved, so an old page undoes no newer change."""
    values: dict[Place, Any] = field(default_factory=dict)
    errors: dict[Place, str] = field(default_factory=dict)
    warned: set[Place] = field(default_factory=set)
    warnings: list[str] = field(default_factory=list)

    @classmethod
    def stored(cls, chart: AidChart, box: Box) -> Self:
        rows, columns = chart.layout(box)
        entered = chart.entered(box)
        was = {(row, column): as_text(value) for (id, row, column), value in box.items() if id == chart.id}
        if columns and chart.headed_by:
            was[HEADINGS] = " ".join(columns)
        elif chart.headed_by:
            # Cells that were kept by number wait for the owner to head their columns.
            numbers = [int(column) for _, column in entered if column.isdecimal()]
            columns = _with_spare([], max(numbers, default=0))
            entered = odds_columns.under_headings(entered, columns)
            columns += sorted({column for _, column in entered} - set(columns), key=odds_columns.rank)
        texts = {
            (row, column): as_text(value)
            for (row, column), value in entered.items()
            if row in rows and column in columns and (column != chart.reach or value != chart.reach_of(row, entered))
        }
        return cls(chart, rows, columns, texts, was)

    @classmethod
    def headed(cls, chart: AidChart, rows: Sequence[str], columns: Sequence[str], was: dict[Place, str]) -> Self:
        """With the headings that the owner typed after the chart's own."""
        draft = cls(chart, *chart.layout({}), {}, was)
        draft._add_headings(row_axis(chart, tuple(draft.rows)), draft.rows, rows)
        draft._add_headings(column_axis(chart, tuple(draft.columns)), draft.columns, columns)
        return draft

    def _add_headings(self, axis: Axis, headings: list[str], typed: Sequence[str]) -> None:
        if not axis.is_open:
            return
        for number, label in enumerate(typed, 1):
            name = _unnamed(number)
            if label := label.strip():
                match = axis.matched([label])[0]
                name = match[0] if len(match) == 1 else label
                if len(match) != 1:
                    self.errors[axis.noun, label] = f"{axis.noun.capitalize()} {quoted(label)}: {axis.lacks(label)}"
                if slug(name) in map(slug, named(headings)):
                    self.errors[axis.noun, label] = f"{quoted(label)}: another {axis.noun} has this name."
                    name = _unnamed(number)
            headings.append(name)

    def check(self) -> None:
        for (row, column), text in self.texts.items():
            try:
                if not (row.strip() and column.strip()):
                    raise Refusal(f"give this {'column' if row.strip() else 'row'} a name.")
                self.values[row, column] = read_value(self.chart, column, text)
            except Refusal as refusal:
                where = f"Row {row.strip() or 'without a name'}, column {column.strip() or 'without a name'}"
                self.errors[row, column] = f"{where}: {refusal}"
        self._find_reaches()
        if self.chart.headed_by and not self.errors and named(self.columns):
            self._check_odds()
        for each in advice(self.chart, named(self.rows), named(self.columns), self.values):
            self.warnings.append(each.text)
            self.warned.update(each.places)

    def _find_reaches(self) -> None:
        """Odd cells that were typed in a game say nothing of where their row stops, so it must have been worked on."""
        worked_on = {row for row, _ in dict(self.was.items() ^ self.texts.items())}
        cells = {place: value for place, value in self.values.items() if place[0] in worked_on}
        self.values = {place: value for place, value in self.values.items() if place not in cells}
        self.values |= self.chart.with_reaches(cells)

    def _check_odds(self) -> None:
        headings = " ".join(sorted(named(self.columns), key=odds_columns.rank))
        if odds_columns.is_whole(named(self.columns)):
            self.values[HEADINGS] = headings
        else:
            self.errors[HEADINGS] = "Head all the columns: the low ratios, the differentials and the high ratios."

    @cached_property
    def _whole(self) -> dict[Place, Any]:
        return {place: cell.value for place, cell in self.chart.known.items()} | self.values

    def wants(self, row: str, column: str) -> bool:
        return bool(self.chart.wanted([row], [column], self._whole.get))

    @property
    def counts(self) -> tuple[int, int]:
        wanted = self.chart.wanted(named(self.rows), named(self.columns), self._whole.get)
        return sum(place in self._whole for place in wanted), len(wanted)

    @property
    def changes(self) -> dict[tuple[str, str, str], Any]:
        chart = self.chart
        places = (each for each in (*self.was, *self.values) if self.was.get(each) != as_text(self.values.get(each)))
        return {
            (chart.headed_by if chart.headed_by and place == HEADINGS else chart.id, *place): self.values.get(place)
            for place in places
        }

    def leave_room(self) -> None:
        if self.chart.open_rows:
            self.rows = _with_spare(self.rows, SPARE_ROWS)
        if self.chart.open_columns:
            self.columns = _with_spare(self.columns, SPARE_COLUMNS if named(self.columns) else FIRST_COLUMNS)

    def take(self, placing: Placing) -> None:
        """Lay what was brought over what is here."""
        chart = self.chart
        self._take_columns(placing.columns)
        self.rows = self._extended(self.rows, placing.rows)
        if chart.reach:
            self._clear_old_ends(placing)
        for place, text in placing.texts.items():
            known = chart.known.get(place)
            value = placing.values.get(place, text)
            if known and same_value(value, known.value):
                self.texts.pop(place, None)
            else:
                self.texts[place] = as_text(value)

    def take_back(self, placing: Placing) -> None:
        for place in placing.texts:
            self.texts.pop(place, None)
        self.texts |= {place: self.was[place] for place in placing.texts if place in self.was}
        in_use = {heading for place in self.texts for heading in place}
        rows, columns = self.chart.layout({})
        self.rows = [each for each in self.rows if each in in_use or each in rows]
        self.columns = [each for each in self.columns if each in in_use or each in columns]

    @staticmethod
    def _extended(headings: Sequence[str], more: Sequence[str]) -> list[str]:
        return list(dict.fromkeys((*named(headings), *more, *headings)))

    def _take_columns(self, columns: list[str]) -> None:
        """A whole table of odds replaces the one that is here: a stray column would count in every shift."""
        if not self.chart.headed_by:
            self.columns = self._extended(self.columns, columns)
            return
        if not odds_columns.is_whole(columns):
            columns = [*named(self.columns), *columns]
        self.columns = sorted(set(columns), key=odds_columns.rank)
        self.texts = {place: text for place, text in self.texts.items() if place[1] in columns}

    def _clear_old_ends(self, placing: Placing) -> None:
        """A row that is brought from its start stops where it now does."""
        for row in placing.rows:
            if self.chart.reach_of(row, placing.values) is not None:
                for column in (self.chart.reach, *filter(is_numeral, self.columns)):
                    self.texts.pop((row, column), None)

    def repeat_ends(self) -> None:
        """Copy the first and the last result that the aid prints to the rolls beyond them."""
        rows = named(self.rows)
        columns = named(self.columns)
        if all(map(is_numeral, columns)):
            lines = [[(row, column) for column in sorted(columns, key=int)] for row in rows]
        else:
            lines = [[(row, column) for row in sorted(filter(is_numeral, rows), key=int)] for column in columns]
        texts = {place: as_text(cell.value) for place, cell in self.chart.known.items()} | self.texts
        for line in lines:
            if any(place in self.texts for place in line):
                filled = [n for n, place in enumerate(line) if place in texts]
                self.texts |= dict.fromkeys(line[: filled[0]], texts[line[filled[0]]])
                self.texts |= dict.fromkeys(line[filled[-1] + 1 :], texts[line[filled[-1]]])
