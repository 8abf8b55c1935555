"""Writing rows as CSV or xlsx. No cell becomes a formula, and reading the file again gives the same rows."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from typing import Any

from referee.importers.spreadsheets.rows import FORMULA_START

Table = Iterable[Sequence[Any]]


def as_text(value: Any) -> str:
    """A value as it would be typed."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list | tuple):
        return ", ".join(value)
    return "" if value is None else str(value)


def _guarded(text: str) -> str:
    is_risky = FORMULA_START.match(text) and not re.fullmatch(r"-[0-9]*", text)
    return f"'{text}" if is_risky or re.fullmatch(r"'[0-9]+", text) else text


def csv_text(rows: Table) -> str:
    out = io.StringIO()
    csv.writer(out, lineterminator="\n").writerows([_guarded(as_text(cell)) for cell in row] for row in rows)
    return out.getvalue()


def csv_file(rows: Table) -> bytes:
    # Without the byte-order mark, Excel takes UTF-8 for Windows-1252.
    return csv_text(rows).encode("utf-8-sig")


def xlsx_file(rows: Table) -> bytes:
    import openpyxl  # Slow to import, and seldom needed.

    book = openpyxl.Workbook()
    sheet = book.worksheets[0]
    for r, row in enumerate(rows, 1):
        for c, value in enumerate(row, 1):
            cell = sheet.cell(r, c)
            if type(value) is int:
                cell.value = value
            else:
                # Marked as text, so that odds typed here later do not turn into dates.
                cell.value = _guarded(as_text(value)) or None
                cell.number_format = "@"
                cell.data_type = "s" if cell.value else "n"
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()
