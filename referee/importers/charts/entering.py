"""A chart from a spreadsheet: the reading that suits it best. Only a block with no headings goes by position."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, islice
from typing import Any

from referee.engine.charts import Box, Chart
from referee.engine.errors import Refusal, quoted
from referee.engine.forms.fields import text
from referee.engine.game import Game
from referee.engine.words import count
from referee.importers.charts.cards import in_own_headings, recognised
from referee.importers.charts.grids import (
    Grid,
    bare_block,
    check_chart_size,
    grids,
    is_chart_sized,
    side_headed,
    transposed,
)
from referee.importers.charts.headings import Axis, column_axis, row_axis
from referee.importers.charts.placing import Edge, Placing, ResultsAsHeadings
from referee.importers.charts.ranges import Range, as_ranges
from referee.importers.charts.results import is_result, takes
from referee.importers.spreadsheets.sheets import Rows, Sheets
from referee.rules.aids import AidChart, Place

ROW_NAME = text("row", "Name")
_MOST_SHEETS = 20
_SAMPLE = 50
"""How much of a line is enough to tell headings from cells."""


@dataclass(frozen=True)
class Target:
    """A chart as it stands, for something to be laid on."""

    chart: AidChart
    down: Axis
    across: Axis
    corner: Place | None = None
    """Where a block without headings starts."""
    is_turned: bool | None = None
    """Whether the sheet's rows are the chart's columns, if the owner has said."""

    @classmethod
    def of(cls, chart: AidChart, box: Box | None = None, corner: Place | None = None) -> "Target":
        rows, columns = chart.layout(box or {})
        return cls(chart, row_axis(chart, rows), column_axis(chart, columns), corner)

    def edge(self, axis: Axis, labels: Sequence[str], wheres: Sequence[str]) -> Edge:
        if not self.corner:
            return Edge(axis, labels, wheres, start=None)
        row, column = self.corner
        return Edge(axis, labels, wheres, start=column if axis is self.across else row)

    def lay(self, grid: Grid) -> Placing:
        down = self.edge(self.down, grid.rows, [each[0] for each in grid.where])
        across = self.edge(self.across, grid.columns, grid.where[0])
        for edge, other in ((down, across), (across, down)):
            if other.is_headed and len(edge.labels) == len(edge.axis.headings):
                # Whole lines have only one place to go, wherever they were pasted.
                edge.start = None
        return Placing(self.chart, grid, down, across)

    def are_headings(self, line: Sequence[str]) -> bool:
        """Whether a block's first row or column is headings, known or not, rather than cells."""
        filled = [cell for cell in line[:_SAMPLE] if cell]
        if self.down.is_scale(filled) or self.across.is_scale(filled):
            return True
        first = "".join(self.across.headings[:1])
        strange = [cell for cell in filled if not (is_result(self.chart, cell) or takes(self.chart, first, cell))]
        named = [match for axis in (self.down, self.across) for match in axis.matched(filled) if axis.recognises(match)]
        is_known = any(not heading.lstrip("-").isdecimal() for match in named for heading in match)
        if len(strange) * 2 > len(filled) or any(map(_is_range, strange)):
            return True
        is_half_named = len(set(named)) * 2 >= len(filled)
        return is_known and (bool(strange) or is_half_named)

    def is_title(self, cell: str) -> bool:
        """Whether it names the rows or the columns as a whole, as a table's corner does."""
        axes = (self.down, self.across)
        return any(axis.is_named_by(cell) for axis in axes) and not any(cell in axis.headings for axis in axes)

    def could_be(self, placing: Placing) -> bool:
        """A grid that is headed one way only must have true headings there, and none among its cells."""
        grid = placing.grid
        if not placing.is_credible:
            return False
        if isinstance(placing, ResultsAsHeadings) or (any(grid.rows) and any(grid.columns)):
            return True
        if any(grid.rows):
            edge = placing.down
            first = grid.cells[0]
        else:
            edge = placing.across
            first = grid.turned().cells[0]
        has_corner = self.is_title(edge.labels[0]) or (not edge.matches[0] and edge.recognised > 0)
        return self.are_headings(edge.labels) and not has_corner and not self.are_headings(first)


def _is_range(cell: str) -> bool:
    return any(each.least != each.most for each in as_ranges(cell))


def chart_rows(chart: AidChart, box: Box) -> list[list[Any]]:
    """The chart for export. Practice values stay out, so that they cannot come back as the owner's."""
    rows, columns = chart.layout(box)
    values = {place: cell.value for place, cell in chart.known.items()} | chart.entered(box)
    return [[chart.row_title, *columns], *([row, *(values.get((row, each)) for each in columns)] for row in rows)]


def as_card(game: Game, chart: Chart, rows: Rows) -> Rows:
    """A title's data card, either way round, in its chart's own headings. Any other sheet stays as it is."""
    own = in_own_headings(game, chart, rows)
    if own is not rows or not is_chart_sized(rows):
        return own
    turned = transposed(rows)
    own = in_own_headings(game, chart, turned)
    return rows if own is turned else own


def _ranges_in(grid: Grid) -> Iterator[Range]:
    return (each for line in grid.cells for cell in line for each in as_ranges(cell))


def _readings(target: Target, ways: Iterable[tuple[Grid, bool]]) -> Iterator[Placing]:
    for grid, has_rolls in ways:
        if target.down.has_room_for(grid.rows) and target.across.has_room_for(grid.columns):
            yield target.lay(grid)
        # A chart by range has ranges for headings, so its 1-7 is the rolls that detect.
        if not has_rolls or (target.chart.reach and all(each.least == 1 for each in _ranges_in(grid))):
            continue
        for rolls, other in ((target.across, target.down), (target.down, target.across)):
            if len(rolls.numbers) > 2 and other.has_room_for(grid.rows) and rolls.has_room_for(grid.columns):
                names = target.edge(other, grid.rows, [each[0] for each in grid.where])
                yield ResultsAsHeadings(target.chart, grid, names, target.edge(rolls, (), ()))


def _ways(rows: Rows) -> list[tuple[Grid, bool]]:
    """Each grid, and whether its cells could be rolls."""
    return [(grid, ResultsAsHeadings.suits(grid)) for grid in (*grids(rows), *side_headed(rows))]


def _score(placing: Placing) -> float:
    return round(placing.recognised * (placing.fit + 0.1), 6)


def _by_headings(placing: Placing) -> tuple[float, ...]:
    return _score(placing), placing.agreement > 0, placing.grid.is_usual, placing.agreement


def _by_cells(placing: Placing) -> tuple[float, ...]:
    return len(placing.values) / max(1, len(placing.texts)), len(placing.values)


def _best(target: Target, placings: Iterable[Placing]) -> Placing | None:
    """Cells are read only where the headings leave a choice."""
    ranked = sorted(placings, key=_by_headings, reverse=True)
    fair = (each for each in ranked if each.fit >= 0.5 and each.recognised > 1 and not each.grid.dropped)
    if any(map(target.could_be, fair)):
        ranked = [each for each in ranked if not each.grid.dropped]
    for _, equals in groupby(ranked, _by_headings):
        if tied := list(filter(target.could_be, equals)):
            return max(tied, key=_by_cells) if len(tied) > 1 and tied[0].recognised else tied[0]
    return None


def place_table(target: Target, rows: Rows) -> Placing | None:
    """The reading with headings that suits the chart best."""
    readings = _readings(target, _ways(rows))
    return _best(target, (each for each in readings if target.is_turned in (None, each.grid.is_turned)))


def suited_sheets(game: Game, target: Target, sheets: Sheets) -> list[str]:
    """The sheets of a workbook that may be this chart, the likeliest first; or else its first sheet."""

    def merit(rows: Rows) -> tuple[bool, int]:
        """Whether it is the chart's data card, and how many cells it gives."""
        if not is_chart_sized(rows):
            return False, 0
        card = recognised([game], rows) or recognised([game], transposed(rows))
        if card and card.chart.id != target.chart.id:
            return False, 0
        try:
            table = place_table(target, as_card(game, target.chart, rows))
        except Refusal:
            return bool(card), 0
        return bool(card), len(table.values) if table and table.is_sure else 0

    merits = {name: merit(rows) for name, rows in islice(sheets.items(), _MOST_SHEETS)}
    suited = sorted((name for name in merits if any(merits[name])), key=merits.__getitem__, reverse=True)
    return suited or [next(iter(sheets))]


def _has_headings(target: Target, block: Placing) -> bool:
    lines = [line for line in block.grid.cells if any(line)]
    top = lines[0]
    side = [line[0] for line in lines]
    if len(top) == 1 or len(side) == 1:
        return len(top) + len(side) > 2 and target.are_headings(top[:1])
    has_corner = target.is_title(top[0]) or (not top[0] and all(top[1:]) and all(side[1:]))
    fits = [takes(target.chart, column, cell) for column, cell in zip(block.across.room, top, strict=False) if cell]
    is_strange = fits.count(False) > fits.count(True)
    has_boxes_below = len(lines) <= 3 and target.across.is_scale(lines[1])
    return has_corner or is_strange or has_boxes_below or any(map(target.are_headings, (top, top[1:], side, side[1:])))


def place(target: Target, rows: Rows) -> Placing:
    """Whatever was pasted or imported, with headings or without."""
    return _table_or_block(target, rows).in_stated_order(rows)


def _table_or_block(target: Target, rows: Rows) -> Placing:
    check_chart_size(rows)
    if not any(map(any, rows)):
        raise Refusal("There is nothing in it.")
    block = bare_block(rows)
    table = place_table(target, rows)
    if target.chart.headed_by and len(block.cells) == 1 and target.across.is_scale(block.cells[0]):
        # Only the headings, for the results to be typed under.
        return target.lay(replace(block, columns=block.cells[0], cells=[[""] * len(block.columns)]))
    placing = target.lay(block)
    has_headings = _has_headings(target, placing)
    has_start = bool(target.corner) and all(edge.room for edge in placing.edges)
    is_flawed = bool(placing.wrong_headings or placing.wrong_cells)
    if table and (has_headings or not has_start or (table.is_sure and is_flawed)):
        return table
    if has_headings:
        raise Refusal(f"{quoted(next(filter(None, block.cells[0])))} seems to head a table, but not one that fits.")
    if not (target.corner and has_start):
        raise Refusal("Include the headings, or name a row and a column first.")
    if placing.wrong_headings:
        down, across = (len(edge.room) for edge in placing.edges)
        raise Refusal(
            f"That block has {count(len(block.rows), 'row')} of {count(len(block.columns), 'cell')}, and from "
            f"{', '.join(target.corner)} there is room for {down} of {across}. Start further up or left."
        )
    return placing


def nearest(charts: Mapping[Any, AidChart], rows: Rows) -> tuple[Any, Placing] | None:
    """The chart whose headings and values suit a sheet best."""
    ways = _ways(rows)
    targets = {key: Target.of(chart) for key, chart in charts.items()}
    found = [(key, best) for key, target in targets.items() if (best := _best(target, _readings(target, ways)))]

    def merit(each: tuple[Any, Placing]) -> tuple[float, ...]:
        placing = each[1]
        chart = placing.chart
        # A corner may name either the rows or the columns.
        score = _score(placing) + abs(placing.agreement) * placing.fit * 1.5
        valid = _by_cells(placing)[0] if placing.fit else 0
        coverage = sum(edge.coverage for edge in placing.edges)
        return score * (valid + 0.5), coverage, chart.essential, -len(chart.rows) * len(chart.columns)

    return max(found, key=merit, default=None)
