"""A chart's cell, in the words that its card prints."""

import re
from typing import Any

from referee.engine.errors import Refusal
from referee.engine.forms.fields import MAX_TEXT
from referee.importers.charts.grids import Grid
from referee.importers.charts.headings import without_marks
from referee.importers.spreadsheets.cells import fault_in, read_cell
from referee.rules.aids import AidChart, rewritten

_FRACTIONS = str.maketrans({"½": "1/2", "⅓": "1/3", "¼": "1/4", "¾": "3/4", "⅔": "2/3"})


def read_value(chart: AidChart, column: str, cell: str) -> Any:
    """Player aids print a dash for no effect. Unless the chart says otherwise, that is 0 or "none"."""
    declared = chart.cell_field(column)
    if fault := fault_in(cell):
        raise Refusal(fault)
    if len(cell) > MAX_TEXT["text"]:
        # No pattern need look at what is too long for any cell.
        return declared.read(cell)
    if declared.type != "text" or declared.pattern:
        cell = without_marks(re.sub(r"^[-–—−•·]+$", "-", cell))
    if words := chart.words.get(column, chart.words.get("*")):
        cell = rewritten(cell.replace("1½", "1.5").translate(_FRACTIONS), words) or cell
    if cell == "-" and declared.type == "number" and declared.low <= 0:
        cell = "0"
    elif cell == "-" and declared.takes("none"):
        cell = "none"
    return read_cell(declared, cell)


def takes(chart: AidChart, column: str, cell: str) -> bool:
    try:
        read_value(chart, column, cell)
    except Refusal:
        return False
    return True


def is_result(chart: AidChart, cell: str) -> bool:
    """Whether some column takes it, other than one that takes any text."""
    coded = (column for column, each in chart.formats.items() if each.type != "text" or each.pattern)
    return any(takes(chart, column, cell) for column in coded)


def unknown_codes(chart: AidChart, grid: Grid) -> list[str]:
    """What the grid holds that no column of the chart takes. A result such as E/1 is two codes."""

    def is_known(code: str) -> bool:
        return not code or any(takes(chart, column, code) for column in chart.formats)

    cells = {cell for row in grid.cells for cell in row}
    codes = {part.strip() for cell in cells if not is_known(cell) for part in cell.split("/")}
    return sorted(code for code in codes if not is_known(code))
