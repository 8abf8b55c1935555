"""A spreadsheet, however it was saved, as rows of text."""

import csv
import io
import math
import re
from collections import Counter
from collections.abc import Iterable
from itertools import islice
from pathlib import Path

from referee.engine.errors import Refusal
from referee.importers.spreadsheets.records import is_json, read_records
from referee.importers.spreadsheets.rows import (
    MAX_BYTES,
    MAX_CELLS,
    MAX_COLUMNS,
    MAX_ROWS,
    MAX_UNPACKED_BYTES,
    Allowance,
    Book,
    Rows,
    Sheets,
    cell_at,
    cleaned,
    letter,
    too_many,
)
from referee.importers.spreadsheets.worksheets import UNREADABLE, checked_parts

__all__ = [
    "MAX_BYTES",
    "MAX_COLUMNS",
    "MAX_ROWS",
    "MAX_UNPACKED_BYTES",
    "Book",
    "Rows",
    "Sheets",
    "cell_at",
    "check_size",
    "decode",
    "is_workbook",
    "letter",
    "read_file",
    "read_sheets",
    "read_text",
]

_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_ZIP = b"PK\3\4"
_XLS = b"\xd0\xcf\x11\xe0"


def read_file(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise Refusal(f"Cannot read {path}: {error.strerror}.") from None


def check_size(data: bytes) -> None:
    if len(data) > MAX_BYTES:
        raise Refusal(f"The file is larger than {MAX_BYTES // 1_000_000} MB.")


def decode(data: bytes) -> str:
    """Text from UTF-8, UTF-16 or Windows-1252."""
    import charset_normalizer  # It takes 3 MB, which an evening of play does not need.

    check_size(data)
    # Not `best()`: it judges text as prose, and takes a UTF-8 table with ≤ or € for Windows-1252, or for no text.
    fitting = charset_normalizer.from_bytes(data, cp_isolation=_ENCODINGS, threshold=math.inf)
    found = min(fitting, key=lambda each: _ENCODINGS.index(each.encoding), default=None)
    if found is None or "\0" in (text := str(found)):
        raise Refusal("This is not a text file in UTF-8, UTF-16 or Windows-1252, nor a workbook. Save it in UTF-8.")
    return text.lstrip("\ufeff").rstrip("\x1a").replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _XLS))


def read_sheets(data: bytes) -> Book:
    """Every sheet that holds anything, the fullest first. A text file is one sheet with no name."""
    check_size(data)
    book = _read_workbook(data) if is_workbook(data) else Book(_text_sheets(decode(data)))
    filled = {name: sum(sum(map(bool, row)) for row in rows) for name, rows in book.items()}
    if not any(filled.values()):
        raise Refusal(" ".join(["The file is empty.", *book.unread]))
    return Book(
        {name: book[name] for name in sorted(book, key=lambda name: -filled[name]) if filled[name]}, book.unread
    )


def _read_workbook(data: bytes) -> Book:
    """The readers are slow to import, and seldom needed."""
    try:
        if data.startswith(_XLS) or "content.xml" in checked_parts(data):
            from referee.importers.spreadsheets.calamine import read_xls_or_ods

            return read_xls_or_ods(data)
        from referee.importers.spreadsheets.xlsx import read_xlsx

        return read_xlsx(data)
    except Refusal:
        raise
    except Exception:  # openpyxl lets through whatever its XML and zip readers raise.
        raise Refusal(UNREADABLE) from None


def _text_sheets(text: str) -> Sheets:
    if is_json(text):
        allowance = Allowance()
        return {cleaned(name): allowance.taken(rows) for name, rows in read_records(text)}
    return {"": read_text(text)}


def read_text(text: str) -> Rows:
    """Rows from CSV, TSV, JSON, or columns lined up with spaces."""
    if is_json(text):
        return [row for rows in _text_sheets(text).values() for row in rows]
    if text.count("\n") > MAX_ROWS:
        raise too_many(MAX_ROWS, "rows")
    if declared := re.match(r'"?sep=(.)"?\r?\n', text, re.IGNORECASE):
        separator = declared[1]
        text = text[declared.end() :]
    else:
        separator = _separator(text[:100_000])
    if not separator:
        return Allowance().taken(re.split(r" {2,}", line.strip(), maxsplit=MAX_COLUMNS) for line in text.split("\n"))
    if separator == "|":
        text = "\n".join("" if _is_ruled(line) else line for line in text.split("\n"))
    # The csv module makes all of a line's cells before they can be counted.
    if text.count(separator) > MAX_CELLS:
        raise too_many(MAX_CELLS, "cells")
    # An odd quotation mark would swallow the rows after it; paired ones, as in "Red" Army, are harmless.
    strict = any(line.count('"') % 2 for line in text.split("\n"))
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True, strict=strict)
    begun = 1

    def rows() -> Iterable[list[str]]:
        nonlocal begun
        for row in reader:
            yield row
            begun += 1

    try:
        return Allowance().taken(rows())
    except csv.Error as error:
        raise Refusal(f"Row {begun} cannot be read: {error}. Check its quotation marks.") from None


def _is_ruled(line: str) -> bool:
    """The line under the header of a Markdown table."""
    return any(mark in line for mark in ("---", ":-", "-:")) and not line.strip("-|+: ")


def _separator(head: str) -> str:
    """The one that splits most rows into cells, and then into most cells."""

    def score(separator: str) -> tuple[int, int]:
        reader = csv.reader(io.StringIO(head, newline=None), delimiter=separator, skipinitialspace=True)
        widths = Counter(len(row) for row in islice(reader, 60) if len(row) > 1)
        return sum(min(width, 3) * rows for width, rows in widths.items()), max(widths, default=0)

    best = max("\t;,|", key=score)
    return best if score(best)[0] or "  " not in head else ""
