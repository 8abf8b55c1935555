"""A spreadsheet, however it was saved, as rows of text."""

import codecs
import csv
import io
import zipfile
from collections.abc import Iterable
from pathlib import Path

from referee.engine.errors import Refusal

MAX_BYTES = 20_000_000
MAX_UNPACKED_BYTES = 100_000_000
MAX_ROWS = 100_000
MAX_COLUMNS = 200

Rows = list[list[str]]


def read_file(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise Refusal(f"Cannot read {path}: {error.strerror}.") from None


def decode(data: bytes) -> str:
    """Text from UTF-8, from UTF-16 as spreadsheets write it, or else from Windows-1252."""
    if len(data) > MAX_BYTES:
        raise Refusal(f"The file is larger than {MAX_BYTES // 1_000_000} MB.")
    is_utf16 = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    for encoding in ("utf-16",) if is_utf16 else ("utf-8-sig", "cp1252"):
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return text
    raise Refusal("This is not a text file. Save it as CSV, TSV or xlsx.")


def read_sheet(data: bytes) -> Rows:
    return _read_workbook(data) if data.startswith(b"PK") and len(data) <= MAX_BYTES else read_text(decode(data))


def read_text(text: str) -> Rows:
    head = text[:20_000].splitlines()[:50]
    separator = max(
        ",;\t|", key=lambda each: (sum(each in line for line in head), sum(line.count(each) for line in head))
    )
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True, strict=True)
    try:
        return _within_limits(reader)
    except csv.Error as error:
        raise Refusal(f"Row {reader.line_num} cannot be read: {error}. Check its quotation marks.") from None


def _read_workbook(data: bytes) -> Rows:
    import openpyxl  # Slow to import, and seldom needed.

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > MAX_UNPACKED_BYTES:
                raise Refusal(f"The workbook unpacks to more than {MAX_UNPACKED_BYTES // 1_000_000} MB.")
        sheet = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True).worksheets[0]
        return _within_limits(sheet.iter_rows(values_only=True))
    except Refusal:
        raise
    except Exception:  # openpyxl lets through whatever its XML and zip readers raise.
        raise Refusal("This is not a workbook that can be read. Save it again as xlsx or CSV.") from None


def _within_limits(rows: Iterable[Iterable[object]]) -> Rows:
    kept: Rows = []
    for row in rows:
        if len(kept) >= MAX_ROWS:
            raise Refusal(f"The file has more than {MAX_ROWS:,} rows.")
        kept.append(["" if cell is None else str(cell).strip() for cell in row][:MAX_COLUMNS])
    return kept
