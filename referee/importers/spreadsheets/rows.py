"""Rows of text, and the limits on how many one file may give."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import islice

from referee.engine.errors import Refusal
from referee.importers.spreadsheets.cells import MAX_CELL_CHARACTERS, TOO_LONG

MAX_BYTES = 20_000_000
MAX_UNPACKED_BYTES = 100_000_000
MAX_PACKING = 300
"""How many times its own size a workbook may hold. Those that people make stay far below."""
MAX_SHEETS = 200
MAX_ROWS = 100_000
MAX_COLUMNS = 200
MAX_CELLS = 4_000_000
MAX_CHARACTERS = 20_000_000

Rows = list[list[str]]
Sheets = dict[str, Rows]

FORMULA_START = re.compile(r"'*[=+\-@]")
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060\xad"))
_MARKED_NUMBER = re.compile(r"'[0-9][0-9 .,:/+-]*")
_SAMPLE = 200
_SURROGATE = re.compile("[\ud800-\udfff]")


class Book(Sheets):
    """A file's sheets by name."""

    def __init__(self, sheets: Mapping[str, Rows], unread: Iterable[str] = ()) -> None:
        super().__init__(sheets)
        self.unread = list(unread)
        """Sentences that name what the file holds and its rows do not. Whoever reads the rows shows them."""


def too_many(limit: int, what: str) -> Refusal:
    return Refusal(f"The file has more than {limit:,} {what}.")


def too_packed() -> Refusal:
    return Refusal(f"The workbook unpacks to more than {MAX_PACKING} times its size. Save it as CSV.")


@dataclass
class Allowance:
    """What one file has used of the limits, over all its sheets."""

    file_size: int = MAX_BYTES
    sheets: int = 0
    rows: int = 0
    cells: int = 0
    characters: int = 0

    def spend(self, *, sheets: int = 0, rows: int = 0, cells: int = 0, characters: int = 0) -> None:
        self.sheets += sheets
        self.rows += rows
        self.cells += cells
        self.characters += characters
        if self.sheets > MAX_SHEETS:
            raise too_many(MAX_SHEETS, "sheets")
        if self.rows > MAX_ROWS:
            raise too_many(MAX_ROWS, "rows")
        if self.cells > MAX_CELLS:
            raise too_many(MAX_CELLS, "cells")
        if self.characters > MAX_CHARACTERS:
            raise too_many(MAX_CHARACTERS, "characters in its cells")
        if self.characters > self.file_size * MAX_PACKING:
            raise too_packed()

    def taken(self, rows: Iterable[list[str]]) -> Rows:
        """One more sheet, with its cells cleaned. A file past a limit is refused before any is."""
        self.spend(sheets=1)
        kept: Rows = []
        for row in rows:
            if any(islice(row, MAX_COLUMNS, None)):
                raise Refusal(f"Row {len(kept) + 1} has more than {MAX_COLUMNS} columns.")
            kept.append(row[:MAX_COLUMNS])
            self.spend(rows=1, cells=len(kept[-1]), characters=sum(map(len, kept[-1])))
        clean(kept)
        return kept


def _is_all_marked(rows: Rows) -> bool:
    """Whether its cells have an apostrophe before them as a rule. One name may begin with its own, like 't Harde."""
    filled = (cell for row in rows for cell in map(str.strip, row) if cell)
    words = [cell for cell in islice(filled, _SAMPLE) if not cell.removeprefix("-").isdigit()]
    marked = sum(cell.startswith("'") and not cell[1:].endswith("'") for cell in words)
    return marked > max(2, len(words) / 2)


def clean(rows: Rows) -> None:
    mark = "'" if _is_all_marked(rows) else ""
    for row in rows:
        row[:] = [cell and cleaned(cell.lstrip().removeprefix(mark)) for cell in row]


def cleaned(cell: str) -> str:
    cell = cell.strip()
    if len(cell) > MAX_CELL_CHARACTERS:
        cell = f"{TOO_LONG} {cell[:20]}…"
    if not cell.isascii():
        if _SURROGATE.search(cell):
            raise Refusal("The file holds half of a character, such as \\ud83d. Take it out.")
        cell = unicodedata.normalize("NFC", cell.translate(_INVISIBLE)).strip()
    # Both are ways to tell a spreadsheet that a cell is only text.
    if cell.startswith("'") and (FORMULA_START.match(cell) or _MARKED_NUMBER.fullmatch(cell)):
        return cell[1:]
    return cell[2:-1] if cell.startswith('="') and re.fullmatch(r'="[^"]*"', cell) else cell


def cell_at(row: list[str], index: int) -> str:
    return row[index] if 0 <= index < len(row) else ""


def letter(index: int) -> str:
    """A column as spreadsheets name it: A, B, … AA."""
    return (letter(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)
