"""A chart from a spreadsheet: finding its headings, and placing each cell."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from referee.engine.charts import Box, Chart
from referee.engine.errors import Refusal, quoted
from referee.engine.fields import text
from referee.engine.words import count
from referee.importers.cells import as_date, is_nothing, read_cell
from referee.importers.grids import Grid, grids, matched
from referee.importers.sheets import Rows, cell_at, letter

Place = tuple[str, str]
ROW_NAME = text("row", "Name")


@dataclass
class Placing:
    """A grid laid on a chart."""

    chart: Chart
    grid: Grid
    texts: dict[Place, str] = field(default_factory=dict)
    values: dict[Place, Any] = field(default_factory=dict)
    wrong_headings: list[str] = field(default_factory=list)
    wrong_cells: list[str] = field(default_factory=list)
    fit: float = 0
    """The share of its row headings that the chart has, times that of its column headings."""
    recognised: int = 0
    """How many of its headings are the chart's own."""

    @property
    def is_sure(self) -> bool:
        return self.fit >= 0.8 and self.recognised > 0

    @property
    def merit(self) -> tuple[float, int]:
        return self.recognised * (self.fit + 0.1), len(self.values)

    @property
    def unknown_codes(self) -> list[str]:
        """What the grid holds that no column of the chart takes. A result such as E/1 is two codes."""

        def is_known(code: str) -> bool:
            return not code or any(_takes(self.chart, column, code) for column in self.chart.columns)

        cells = {cell for row in self.grid.cells for cell in row}
        codes = {part.strip() for cell in cells if not is_known(cell) for part in cell.split("/")}
        return sorted(code for code in codes if not is_known(code))


def _takes(chart: Chart, column: str, cell: str) -> bool:
    try:
        read_value(chart, column, cell)
    except Refusal:
        return False
    return True


def read_value(chart: Chart, column: str, cell: str) -> Any:
    """Player aids print a dash for no effect. That is read as 0 in a column of numbers."""
    declared = chart.cell_field(column)
    if is_nothing(cell) and not cell.strip("-–—"):
        cell = "0" if declared.type == "number" and declared.low <= 0 else "-"
    return read_cell(declared, cell)


def rows_of(chart: Chart, box: Box) -> list[str]:
    """The chart's rows, and those that its owner added."""
    added = sorted({row for id, row, _ in dict(box) if id == chart.id}, key=str.casefold) if chart.open_rows else []
    return list(dict.fromkeys((*chart.rows, *added)))


def chart_rows(chart: Chart, box: Box) -> list[list[Any]]:
    """The chart for export. Practice values stay out, so that they cannot come back as the owner's."""
    rows = {row: [chart.cell(row, each, box, practice=False) for each in chart.columns] for row in rows_of(chart, box)}
    return [[chart.row_title, *chart.columns], *([row, *(c and c.value for c in cells)] for row, cells in rows.items())]


def _headings(placing: Placing, labels: Sequence[str], known: Sequence[str], *, of_rows: bool) -> list[str | None]:
    chart, grid = placing.chart, placing.grid
    found = matched(labels, known, chart.row_title if of_rows else chart.column_title)
    placing.recognised += len(set(found) - {None})
    if len(known) == len(labels) == 1 and not (of_rows and chart.open_rows):
        return list(known)
    for n, label in enumerate(labels):
        where, what = (grid.where[n][0], "row") if of_rows else (grid.where[0][n], "column")
        if found[n] is None and of_rows and chart.open_rows and 0 < len(label) <= 60 and label.isprintable():
            found[n] = ROW_NAME.read(label)
        if found[n] is None:
            doubt = " It looks like odds turned into a date: write them like 3 to 1." if as_date(label) else ""
            reason = f"this chart has no {what} {quoted(label)}.{doubt}"
        elif found[n] in found[:n]:
            found[n], reason = None, f"the {what} {quoted(label)} comes twice."
        else:
            continue
        placing.wrong_headings.append(f"{where}: {reason}")
    return found


def _place(chart: Chart, grid: Grid, known_rows: Sequence[str]) -> Placing:
    placing = Placing(chart, grid)
    rows = _headings(placing, grid.rows, known_rows, of_rows=True)
    columns = _headings(placing, grid.columns, chart.columns, of_rows=False)
    placing.fit = sum(map(bool, rows)) / len(rows) * sum(map(bool, columns)) / max(1, len(columns))
    for row, cells, wheres in zip(rows, grid.cells, grid.where, strict=True):
        for column, cell, where in zip(columns, cells, wheres, strict=True):
            if row and column and cell:
                placing.texts[row, column] = cell
                try:
                    placing.values[row, column] = read_value(chart, column, cell)
                except Refusal as refusal:
                    placing.wrong_cells.append(f"{where} ({row}, {column}): {refusal}")
    return placing


def _best(chart: Chart, ways: Iterable[Grid], known_rows: Sequence[str]) -> Placing | None:
    placings = (_place(chart, grid, known_rows) for grid in ways)
    return max(placings, key=lambda each: each.merit, default=None)


def place_table(chart: Chart, rows: Rows, known_rows: Sequence[str]) -> Placing | None:
    """The reading of a sheet with headings that suits the chart best. It may have rows and columns exchanged."""
    return _best(chart, grids(rows), known_rows)


def place_block(chart: Chart, rows: Rows, known_rows: Sequence[str], corner: Place) -> Placing:
    """A block without headings, laid down from `corner`; or one with only its rows' or its columns' headings."""
    filled = [n for n, row in enumerate(rows) if any(row)]
    width = max((c + 1 for row in rows for c, cell in enumerate(row) if cell), default=0)
    block = [[cell_at(row, c) for c in range(width)] for row in rows[filled[0] : filled[-1] + 1]]
    down = list(known_rows[known_rows.index(corner[0]) :])
    across = list(chart.columns[chart.columns.index(corner[1]) :])
    if len(block) > 1 and matched(block[0], chart.columns, chart.column_title) == list(chart.columns):
        block, across = block[1:], list(chart.columns)
    elif width == len(chart.columns) + 1 and all(matched([row[0] for row in block], known_rows, chart.row_title)):
        block, down, across = [row[1:] for row in block], [row[0] for row in block], list(chart.columns)
    if len(block) > len(down) or len(block[0]) > len(across):
        raise Refusal(
            f"That block has {count(len(block), 'row')} of {count(len(block[0]), 'cell')}, and from {corner[0]}, "
            f"{corner[1]} there is room for {len(down)} of {len(across)}. Start further up or left."
        )
    where = [[f"Row {r + 1}, column {letter(c)}" for c in range(len(row))] for r, row in enumerate(block)]
    return _place(chart, Grid(down[: len(block)], across[: len(block[0])], block, where), known_rows)


def place(chart: Chart, rows: Rows, known_rows: Sequence[str], corner: Place | None) -> Placing:
    """Whatever was pasted or imported, with headings or without."""
    if not any(map(any, rows)):
        raise Refusal("There is nothing in it.")
    table = place_table(chart, rows, known_rows)
    if table and (table.is_sure or not corner):
        return table
    if not corner:
        raise Refusal("Name a row first, or include the headings.")
    try:
        block = place_block(chart, rows, known_rows, corner)
    except Refusal:
        if table and (table.fit or any(not re.fullmatch(r"[0-9-]*", each) for each in table.grid.columns)):
            return table
        raise
    is_unlike = len(block.values) * 2 <= len(block.texts)
    if table and block.wrong_cells and ((table.recognised and is_unlike) or len(table.values) > len(block.values) / 2):
        return table
    return block


def nearest(charts: Mapping[Any, Chart], rows: Rows) -> tuple[Any, Placing] | None:
    """The chart whose headings and values suit a sheet best."""
    ways = list(grids(rows))
    found = [(key, placing) for key, chart in charts.items() if (placing := _best(chart, ways, chart.rows))]

    def merit(each: tuple[Any, Placing]) -> tuple[float, ...]:
        placing, chart = each[1], each[1].chart
        return *placing.merit, chart.essential, -len(chart.rows) * len(chart.columns)

    return max(found, key=merit, default=None)
