"""A workbook's sheets as their owner sees them: merged cells filled in, and what is hidden left out and named."""

import datetime
import io
import zipfile
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import accumulate
from typing import NamedTuple

from referee.engine.errors import Refusal, quoted
from referee.engine.words import listed
from referee.importers.spreadsheets.cells import fault_in
from referee.importers.spreadsheets.rows import (
    MAX_COLUMNS,
    MAX_PACKING,
    MAX_ROWS,
    MAX_UNPACKED_BYTES,
    Allowance,
    Book,
    Rows,
    clean,
    letter,
    too_packed,
)

UNREADABLE = "This is not a workbook that can be read. Save it again as xlsx or CSV, with no password."
_SMALL = 300_000
_MOST_NAMED = 10


class Area(NamedTuple):
    rows: range
    columns: range


@dataclass
class Worksheet:
    """A sheet as its file holds it. Rows and columns count from 0."""

    name: str
    allowance: Allowance
    is_hidden: bool = False
    rows: Rows = field(default_factory=list)
    merged: list[Area] = field(default_factory=list)
    hidden_rows: list[range] = field(default_factory=list)
    hidden_columns: list[range] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.allowance.spend(sheets=1)

    def check_place(self, r: int, c: int) -> None:
        if not (0 <= r < MAX_ROWS and 0 <= c < MAX_COLUMNS):
            raise Refusal(
                f"Sheet {quoted(self.name)} has something in cell {letter(c)}{r + 1}. "
                f"A sheet has at most {MAX_ROWS:,} rows and {MAX_COLUMNS} columns."
            )

    def put(self, r: int, c: int, text: str) -> None:
        if not text or text.isspace():
            return
        self.check_place(r, c)
        new_rows = max(0, r + 1 - len(self.rows))
        self.rows += ([] for _ in range(new_rows))
        new_cells = max(0, c + 1 - len(self.rows[r]))
        self.allowance.spend(rows=new_rows, cells=new_cells, characters=len(text))
        self.rows[r] += [""] * new_cells
        self.rows[r][c] = text


def checked_parts(data: bytes) -> list[str]:
    """The names in a zip file. One that would cost far more than its size is refused before it is unpacked."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        entries = archive.infolist()
    if sum(entry.file_size for entry in entries) > MAX_UNPACKED_BYTES:
        raise Refusal(f"The workbook unpacks to more than {MAX_UNPACKED_BYTES // 1_000_000} MB.")
    if sum(entry.file_size for entry in entries if entry.file_size > entry.compress_size * MAX_PACKING) > _SMALL:
        raise too_packed()
    return [entry.filename for entry in entries]


def cell_text(value: object) -> str:
    match value:
        case None:
            return ""
        case bool():
            return "yes" if value else "no"
        case float():
            # A spreadsheet shows 15 digits, so a sum that is 2.9999999999999996 is seen as 3.
            return f"{value:.15g}"
        case datetime.date() if value.year > 1900:
            return f"{value:%Y-%m-%d}"
        case datetime.datetime() | datetime.time():
            return f"{value.hour}:{value.minute:02}"
        case datetime.timedelta():
            return "{}:{:02}".format(*divmod(round(value.total_seconds() / 60), 60))
    return str(value)


def _square(sheet: Worksheet) -> None:
    """A workbook leaves out the empty cells at a row's end."""
    width = max(map(len, sheet.rows), default=0)
    sheet.allowance.spend(cells=sum(width - len(row) for row in sheet.rows if row))
    clean(sheet.rows)
    for row in filter(None, sheet.rows):
        row += [""] * (width - len(row))


def _fill_merged(sheet: Worksheet) -> None:
    """Only into rows and columns with something else in them: a title across a table, or a tall row, stays one."""
    if not sheet.merged:
        return
    in_row = [sum(map(bool, row)) for row in sheet.rows]
    in_column = Counter(c for row in sheet.rows for c, cell in enumerate(row) if cell)
    for rows, columns in sheet.merged:
        top, left = rows.start, columns.start
        if top >= len(sheet.rows) or left >= len(sheet.rows[top]) or not (text := sheet.rows[top][left]):
            continue
        rows = range(top, min(rows.stop, len(sheet.rows)))
        columns = range(left, min(columns.stop, len(sheet.rows[top])))
        sheet.allowance.spend(cells=len(rows) * len(columns), characters=len(rows) * len(columns) * len(text))
        for r in rows:
            if in_row[r] > (1 if r == top else 0):
                for c in columns:
                    sheet.rows[r][c] = text if in_column[c] else ""


def _within(runs: Iterable[range], length: int) -> list[int]:
    """The indexes below `length` that are in any run, at a cost that overlapping runs do not multiply."""
    steps = [0] * (length + 1)
    for run in filter(None, runs):
        steps[min(max(run.start, 0), length)] += 1
        steps[min(max(run.stop, 0), length)] -= 1
    return [n for n, depth in enumerate(accumulate(steps)) if depth]


def _some(noun: str, names: Sequence[str]) -> str:
    rest = [f"{len(names) - _MOST_NAMED:,} more"] if len(names) > _MOST_NAMED else []
    return f"{noun}{'s' if len(names) > 1 else ''} {listed([*names[:_MOST_NAMED], *rest])}"


def _empty_hidden(sheet: Worksheet) -> list[str]:
    """Says which held anything. They keep their places, so that the others keep their numbers."""
    rows = [r for r in _within(sheet.hidden_rows, len(sheet.rows)) if any(sheet.rows[r])]
    for r in rows:
        sheet.rows[r] = []
    filled = list(filter(None, sheet.rows))
    width = max(map(len, filled), default=0)
    columns = [c for c in _within(sheet.hidden_columns, width) if any(row[c] for row in filled)]
    for row in filled:
        for c in columns:
            row[c] = ""
    names = {"row": [str(r + 1) for r in rows], "column": [letter(c) for c in columns]}
    return [_some(noun, each) for noun, each in names.items() if each]


def _faults(sheet: Worksheet) -> Iterator[str]:
    places: dict[str, list[str]] = {}
    for r, row in enumerate(sheet.rows):
        for c, cell in enumerate(row):
            if cell and (fault := fault_in(cell)):
                places.setdefault(fault, []).append(f"{letter(c)}{r + 1}")
    return (f"Sheet {quoted(sheet.name)}, {_some('cell', cells)}: {fault}" for fault, cells in places.items())


def as_seen(sheets: Iterable[Worksheet]) -> Book:
    book = Book({})
    for sheet in sheets:
        if sheet.is_hidden:
            book.unread.append(f"Sheet {quoted(sheet.name)} is hidden, so it is not read.")
            continue
        _square(sheet)
        _fill_merged(sheet)
        if hidden := _empty_hidden(sheet):
            book.unread.append(f"Hidden in sheet {quoted(sheet.name)}, so not read: {'; '.join(hidden)}.")
        book.unread += _faults(sheet)
        book[sheet.name] = sheet.rows
    return book
