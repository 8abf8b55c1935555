"""A spreadsheet, however it was saved, as rows of text."""

import codecs
import csv
import datetime
import io
import re
import unicodedata
import warnings
import zipfile
from collections import Counter
from collections.abc import Iterable
from itertools import islice
from pathlib import Path

from referee.engine.errors import Refusal
from referee.importers.spreadsheets.records import is_json, read_records

MAX_BYTES = 20_000_000
MAX_UNPACKED_BYTES = 100_000_000
MAX_ROWS = 100_000
MAX_COLUMNS = 200
MAX_CELLS = 4_000_000

Rows = list[list[str]]
Sheets = dict[str, Rows]

FORMULA_START = re.compile(r"'*[=+\-@]")
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060\xad"))
_RULED_LINE = re.compile(r"[|+: ]*-{3,}[-|+: ]*")


def read_file(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise Refusal(f"Cannot read {path}: {error.strerror}.") from None


def check_size(data: bytes) -> None:
    if len(data) > MAX_BYTES:
        raise Refusal(f"The file is larger than {MAX_BYTES // 1_000_000} MB.")


def _encodings(data: bytes) -> tuple[str, ...]:
    if marked := next((name for mark, name in _MARKS.items() if data.startswith(mark)), None):
        return (marked,)
    for zeros, name in ((data[1:40:2], "utf-16-le"), (data[0:40:2], "utf-16-be")):
        if zeros.count(0) > len(zeros) * 0.8:
            return (name,)
    return ("utf-8-sig", "cp1252")


def decode(data: bytes) -> str:
    """Text from UTF-8, from UTF-16 as spreadsheets write it, or else from Windows-1252."""
    check_size(data)
    for encoding in _encodings(data):
        try:
            text = data.decode(encoding).rstrip("\x1a")
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return text.lstrip("\ufeff").replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    raise Refusal("This is not a text file or an xlsx workbook. Save it as CSV, TSV, JSON or xlsx.")


def read_sheets(data: bytes) -> Sheets:
    """Every sheet that holds anything, the fullest first. A text file is one sheet with no name."""
    check_size(data)
    sheets = _read_workbook(data) if data.startswith(b"PK\3\4") else _text_sheets(decode(data))
    filled = {name: sum(sum(map(bool, row)) for row in rows) for name, rows in sheets.items()}
    if not any(filled.values()):
        raise Refusal("The file is empty.")
    return {name: sheets[name] for name in sorted(sheets, key=lambda name: -filled[name]) if filled[name]}


def _text_sheets(text: str) -> Sheets:
    if is_json(text):
        return {name: _within_limits(rows) for name, rows in read_records(text).items()}
    return {"": read_text(text)}


def read_text(text: str) -> Rows:
    """Rows from CSV, TSV, JSON, or columns lined up with spaces."""
    if is_json(text):
        return [row for rows in _text_sheets(text).values() for row in rows]
    if text.count("\n") > MAX_ROWS:
        raise _too_many_rows()
    if declared := re.match(r'"?sep=(.)"?\r?\n', text, re.IGNORECASE):
        separator = declared[1]
        text = text[declared.end() :]
    else:
        separator = _separator(text[:100_000])
    if not separator:
        return _within_limits(re.split(r" {2,}", line.strip()) for line in text.split("\n"))
    if separator == "|":
        text = "\n".join("" if _RULED_LINE.fullmatch(line) else line for line in text.split("\n"))
    # An odd quotation mark would swallow the rows after it; paired ones, as in "Red" Army, are harmless.
    strict = any(line.count('"') % 2 for line in text.split("\n")) if '"' in text else False
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True, strict=strict)
    begun = 1

    def rows() -> Iterable[list[str]]:
        nonlocal begun
        for row in reader:
            yield row
            begun += 1

    try:
        return _within_limits(rows())
    except csv.Error as error:
        raise Refusal(f"Row {begun} cannot be read: {error}. Check its quotation marks.") from None


def _separator(head: str) -> str:
    """The one that splits most rows into cells, and then into most cells."""

    def score(separator: str) -> tuple[int, int]:
        reader = csv.reader(io.StringIO(head, newline=None), delimiter=separator, skipinitialspace=True)
        widths = Counter(len(row) for row in islice(reader, 60) if len(row) > 1)
        return sum(min(width, 3) * rows for width, rows in widths.items()), max(widths, default=0)

    best = max("\t;,|", key=score)
    return best if score(best)[0] or "  " not in head else ""


def _read_workbook(data: bytes) -> Sheets:
    import openpyxl  # Slow to import, and seldom needed.

    try:
        _check_workbook(data)
        sheets = {}
        with warnings.catch_warnings(action="ignore"):
            for sheet in openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True).worksheets:
                if sheet.sheet_state == "visible":
                    sheet.reset_dimensions()  # Some programs state them wrongly.
                    rows = _within_limits(map(_cell_text, row) for row in sheet.iter_rows(values_only=True))
                    sheets[sheet.title] = _squared(rows)
        return sheets
    except Refusal:
        raise
    except Exception:  # openpyxl lets through whatever its XML and zip readers raise.
        raise Refusal("This is not a workbook that can be read. Save it again as xlsx or CSV.") from None


def _check_workbook(data: bytes) -> None:
    """Counting tags takes a moment, where parsing up to the limit would take a minute."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(entry.file_size for entry in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise Refusal(f"The workbook unpacks to more than {MAX_UNPACKED_BYTES // 1_000_000} MB.")
        if sum(archive.read(name).count(b"<row") for name in archive.namelist() if "worksheets/" in name) > MAX_ROWS:
            raise _too_many_rows()


def _cell_text(value: object) -> str:
    match value:
        case None:
            return ""
        case bool():
            return "yes" if value else "no"
        case float() if value.is_integer():
            return str(int(value))
        case datetime.datetime() if value.year > 1900:
            return value.date().isoformat()
        case datetime.datetime() | datetime.time():
            return f"{value.hour}:{value.minute:02}"
        case datetime.timedelta():
            return "{}:{:02}".format(*divmod(round(value.total_seconds() / 60), 60))
    return str(value)


def _too_many_rows() -> Refusal:
    return Refusal(f"The file has more than {MAX_ROWS:,} rows.")


def _cleaned(cell: str) -> str:
    cell = cell.strip() if cell.isascii() else unicodedata.normalize("NFC", cell.translate(_INVISIBLE)).strip()
    # Both are ways to tell a spreadsheet that a cell is only text.
    if cell.startswith("'") and (FORMULA_START.match(cell) or cell[1:].isdigit()):
        return cell[1:]
    return cell[2:-1] if cell.startswith('="') and re.fullmatch(r'="[^"]*"', cell) else cell


def _within_limits(rows: Iterable[Iterable[str]]) -> Rows:
    kept: Rows = []
    cells = 0
    for row in rows:
        if len(kept) >= MAX_ROWS:
            raise _too_many_rows()
        given = iter(row)
        kept.append([cell and _cleaned(cell) for cell in islice(given, MAX_COLUMNS)])
        if any(given):
            raise Refusal(f"Row {len(kept)} has more than {MAX_COLUMNS} columns.")
        if (cells := cells + len(kept[-1])) > MAX_CELLS:
            raise Refusal(f"The file has more than {MAX_CELLS:,} cells.")
    return kept


def _squared(rows: Rows) -> Rows:
    """A workbook leaves out the empty cells at a row's end."""
    width = max(map(len, rows), default=0)
    return _within_limits(row + [""] * (width - len(row)) if row else row for row in rows)


def cell_at(row: list[str], index: int) -> str:
    return row[index] if 0 <= index < len(row) else ""


def letter(index: int) -> str:
    """A column as spreadsheets name it: A, B, … AA."""
    return (letter(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)
