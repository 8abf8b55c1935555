"""An xlsx workbook, through openpyxl.

Its read-only mode tells nothing of hidden rows or merged cells, and its full mode makes an object for every cell
of a merged area, however large. So this uses the parser that is under both.
"""

import datetime
import io
import re
import warnings
from collections.abc import Iterator
from typing import Any
from zipfile import ZipFile

from openpyxl.reader.excel import ExcelReader
from openpyxl.styles.numbers import BUILTIN_FORMATS, BUILTIN_FORMATS_MAX_SIZE
from openpyxl.styles.stylesheet import apply_stylesheet
from openpyxl.worksheet._reader import FORMULA_TAG, WorkSheetParser

from referee.engine.errors import Refusal
from referee.importers.spreadsheets.cells import UNSAVED
from referee.importers.spreadsheets.rows import Allowance, Book
from referee.importers.spreadsheets.worksheets import UNREADABLE, Area, Worksheet, as_seen, cell_text

_CHUNK = 1_000_000


class _Parser(WorkSheetParser):
    """Reads each formula as its saved value, and marks one that has none."""

    is_calculated = True

    def parse_cell(self, element: Any) -> Any:
        cell = super().parse_cell(element)
        formula = element.find(FORMULA_TAG)
        is_missing = cell["value"] is None and element.get("t") != "str"
        # Programs that cannot calculate save 0, and ask for the workbook to be calculated when it is opened.
        is_stand_in = cell["value"] == 0 and not self.is_calculated
        if formula is not None and (is_missing or is_stand_in):
            cell["value"] = f"{UNSAVED} ={formula.text or '…'}"
        return cell


def _check_counts(archive: ZipFile) -> None:
    """Counting tags takes a moment, where parsing up to a limit would take a minute."""
    allowance = Allowance()
    for entry in archive.infolist():
        with archive.open(entry) as part:
            while entry.filename.endswith((".xml", ".rels")) and (chunk := part.read(_CHUNK)):
                if b"<!ENTITY" in chunk:
                    raise Refusal(UNREADABLE)
                if "worksheets/" in entry.filename:
                    allowance.spend(rows=chunk.count(b"<row"), cells=chunk.count(b"<c ") + chunk.count(b"<c>"))


def _month_styles(book: Any) -> set[int]:
    """The styles that show a date without its day. Excel gives one to 2/0 or 6-15, taking it for a month and a year."""

    def code(id: int) -> str:
        own = id - BUILTIN_FORMATS_MAX_SIZE
        return str(book._number_formats[own] if own >= 0 else BUILTIN_FORMATS[id])

    codes = {style: code(book._cell_styles[style].numFmtId).casefold() for style in book._date_formats}
    return {style for style, each in codes.items() if "y" in each and "d" not in each}


def _is_hidden(dimension: dict[str, str]) -> bool:
    return dimension.get("hidden") in ("1", "true")


def _fill(sheet: Worksheet, parser: Any, month_styles: set[int]) -> None:
    for _, cells in parser.parse():
        for cell in cells:
            value = cell["value"]
            is_month = isinstance(value, datetime.date) and cell["style_id"] in month_styles
            sheet.put(cell["row"] - 1, cell["column"] - 1, f"{value:%b-%y}" if is_month else cell_text(value))
    for number, row in parser.row_dimensions.items():
        if _is_hidden(row):
            sheet.hidden_rows.append(range(int(number) - 1, int(number)))
    for column in filter(_is_hidden, parser.column_dimensions.values()):
        sheet.hidden_columns.append(range(int(column["min"]) - 1, int(column["max"])))
    for area in parser.merged_cells.mergeCell if parser.merged_cells else ():
        sheet.merged.append(Area(range(area.min_row - 1, area.max_row), range(area.min_col - 1, area.max_col)))


def _worksheets(data: bytes) -> Iterator[Worksheet]:
    reader: Any = ExcelReader(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
    _check_counts(reader.archive)
    reader.read_manifest()
    reader.read_strings()
    reader.read_workbook()
    book = reader.wb
    apply_stylesheet(reader.archive, book)
    month_styles = _month_styles(book)
    is_calculated = not re.search(rb'fullCalcOnLoad="(1|true)"', reader.archive.read(reader.parser.workbook_part_name))
    allowance = Allowance(len(data))
    parts = {link.target: entry for entry, link in reader.parser.find_sheets() if "chartsheet" not in link.Type}
    for part, entry in parts.items():
        sheet = Worksheet(entry.name, allowance, is_hidden=entry.state in ("hidden", "veryHidden"))
        if not sheet.is_hidden:
            with reader.archive.open(part) as source:
                parser = _Parser(
                    source, reader.shared_strings, True, book.epoch, book._date_formats, book._timedelta_formats
                )
                parser.is_calculated = is_calculated
                _fill(sheet, parser, month_styles)
        yield sheet


def read_xlsx(data: bytes) -> Book:
    with warnings.catch_warnings(action="ignore"):
        return as_seen(_worksheets(data))
