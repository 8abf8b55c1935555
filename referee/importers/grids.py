"""A sheet as a table with headings, and those headings as a chart spells them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from referee.engine.errors import Refusal
from referee.engine.words import slug
from referee.importers.cells import as_date, as_odds, is_nothing, is_total, without_exponent
from referee.importers.sheets import Rows, cell_at, letter

MAX_CHART_ROWS = 1_000
MAX_CHART_CELLS = 20_000
_HEADER_WITHIN = 4


@dataclass(frozen=True)
class Grid:
    """A sheet's cells under their headings, as written."""

    rows: list[str]
    columns: list[str]
    cells: Rows
    where: Rows
    """Each cell's row and column in the sheet."""

    def turned(self) -> "Grid":
        cells, where = ([list(each) for each in zip(*part, strict=True)] for part in (self.cells, self.where))
        return Grid(self.columns, self.rows, cells, where)


def is_chart_sized(rows: Rows) -> bool:
    filled = [row for row in rows if any(row)]
    return len(filled) <= MAX_CHART_ROWS and len(filled) * max(map(len, filled), default=0) <= MAX_CHART_CELLS


def check_chart_size(rows: Rows) -> None:
    if not is_chart_sized(rows):
        raise Refusal(f"A chart has at most {MAX_CHART_ROWS:,} rows and {MAX_CHART_CELLS:,} cells.")


def _is_aside(row: list[str]) -> bool:
    """A footnote, a sum or a ruled line."""
    filled = [cell for cell in row if cell]
    return len(filled) < 2 or is_total(filled[0]) or all(map(is_nothing, filled))


def grids(rows: Rows) -> Iterator[Grid]:
    """The ways to read a sheet as a table, the plainest first: rows headed on the left, on the right or not at all."""
    check_chart_size(rows)
    filled = [(n, row) for n, row in enumerate(rows) if any(row)]
    # Over a single column, an empty corner leaves the header just one cell.
    wide = [at for at, (_, row) in enumerate(filled) if sum(map(bool, row)) > 1 or not row[0]]
    for at in wide[:_HEADER_WITHIN]:
        header = filled[at][1]
        body = [(n, row) for n, row in filled[at + 1 :] if not _is_aside(row) and row != header]
        used = [
            c
            for c in range(max(map(len, (header, *(row for _, row in body)))))
            if any(cell_at(row, c) for _, row in (filled[at], *body))
            and not re.fullmatch(r"(note|remark|comment)s?", cell_at(header, c), re.IGNORECASE)
        ]
        ways = [(used[0], used[1:]), (used[-1], used[:-1])] if body and len(used) > 1 else []
        for labels, columns in ways + [(-1, used)] * (len(body) == 1 and bool(used)):
            grid = Grid(
                [cell_at(row, labels) for _, row in body],
                [cell_at(header, c) for c in columns],
                [[cell_at(row, c) for c in columns] for _, row in body],
                [[f"Row {n + 1}, column {letter(c)}" for c in columns] for n, _ in body],
            )
            yield from (grid, grid.turned())


@lru_cache(maxsize=10_000)
def _key(label: str, title: str, month_first: bool) -> object:
    """What two spellings of one heading have in common."""
    label = (
        without_exponent(label)
        .casefold()
        .replace("−", "-")
        .replace("–", "-")
        .removeprefix(f"{title.casefold()} ")
        .strip()
    )
    if odds := as_odds(label):
        return odds
    if date := as_date(label):
        return date.pair(month_first=month_first)
    if number := re.fullmatch(r"(?:[≤≥]|[<>]=)? ?([+-]?[0-9]{1,9})(?:[.,]0+)? ?(?:\+|or less|or more)?", label):
        return int(number[1])
    return slug(label.replace("/", " "))


def matched(labels: Sequence[str], known: Sequence[str], title: str) -> list[str | None]:
    """The chart's heading for each label. Odds turned into dates are read the one way that fits them all."""
    exact, keys = {each.casefold(): each for each in known}, {_key(each, title, True): each for each in known}
    ways = [
        [exact.get(label.casefold()) or keys.get(_key(label[:100], title, first)) for label in labels]
        for first in (True, False)
    ]

    counts = [len(set(way) - {None}) for way in ways]
    if counts[0] == counts[1]:
        return [a if a == b else None for a, b in zip(*ways, strict=True)]
    return ways[counts[1] > counts[0]]
