"""The ways in which a sheet can be a table: where its headings are, and which cells lie under them."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest

from referee.engine.errors import Refusal
from referee.importers.charts.ranges import as_range
from referee.importers.spreadsheets.cells import as_odds, is_nothing, is_total
from referee.importers.spreadsheets.sheets import Rows, cell_at, letter

MAX_CHART_ROWS = 1_000
MAX_CHART_CELLS = 20_000
JOINT = " › "
"""Between the parts of a heading that is printed in two tiers."""
_HEADER_WITHIN = 4
_MOST_BLOCKS = 4
Line = tuple[int, list[str]]
"""A row of the sheet, with its number."""


@dataclass(frozen=True)
class Grid:
    """A sheet's cells under their headings, as written. Rows or columns without headings have empty ones."""

    rows: list[str]
    columns: list[str]
    cells: Rows
    where: Rows
    """Each cell's row and column in the sheet."""
    row_title: str = ""
    column_title: str = ""
    is_turned: bool = False
    is_usual: bool = True
    """Its headings are above and on the left."""
    dropped: tuple[int, ...] = ()
    """The rows above its header that are too wide for a title. One may be the true header."""

    def turned(self) -> "Grid":
        cells, where = ([list(each) for each in zip(*part, strict=True)] for part in (self.cells, self.where))
        return replace(
            self,
            rows=self.columns,
            columns=self.rows,
            cells=cells,
            where=where,
            row_title=self.column_title,
            column_title=self.row_title,
            is_turned=not self.is_turned,
        )


def is_chart_sized(rows: Rows) -> bool:
    filled = [row for row in rows if any(row)]
    return len(filled) <= MAX_CHART_ROWS and len(filled) * max(map(len, filled), default=0) <= MAX_CHART_CELLS


def check_chart_size(rows: Rows) -> None:
    if not is_chart_sized(rows):
        raise Refusal(f"A chart has at most {MAX_CHART_ROWS:,} rows and {MAX_CHART_CELLS:,} cells.")


def transposed(rows: Rows) -> Rows:
    return [list(each) for each in zip_longest(*filter(any, rows), fillvalue="")]


def _filled(row: Sequence[str]) -> list[str]:
    return [cell for cell in row if cell]


def _cell_count(row: Sequence[str]) -> int:
    """Words that were merged over the columns are one cell."""
    filled = _filled(row)
    is_merged_title = len(set(filled)) == 1 and re.search(r"[^\W\d]{4}", filled[0])
    return 1 if is_merged_title else len(filled)


def _width(row: Sequence[str]) -> int:
    return max((c + 1 for c, cell in enumerate(row) if cell), default=0)


def _is_aside(row: list[str]) -> bool:
    """A title, a footnote, a sum or a ruled line."""
    filled = _filled(row)
    return len(filled) < 2 or is_total(filled[0]) or all(map(is_nothing, filled))


def _carried(cells: Sequence[str]) -> list[str]:
    """A merged cell has its text in its first place only."""
    carried: list[str] = []
    for cell in cells:
        carried.append(cell or "".join(carried[-1:]))
    return carried


def _joined(upper: Sequence[str], lower: Sequence[str]) -> list[str]:
    return [JOINT.join(dict.fromkeys(_filled(pair))) for pair in zip(_carried(upper), lower, strict=True)]


def _grid(labels: list[str], header: list[str], body: Sequence[Line], columns: Sequence[int], *titles: str) -> Grid:
    cells = [[cell_at(row, c) for c in columns] for _, row in body]
    where = [[f"Row {n + 1}, column {letter(c)}" for c in columns] for n, _ in body]
    row_title, column_title = titles or ("", "")
    return Grid(labels, [cell_at(header, c) for c in columns], cells, where, row_title, column_title)


def _column(body: Sequence[Line], c: int) -> list[str]:
    return [cell_at(row, c) for _, row in body]


def _under(header: list[str], body: Sequence[Line], sections: Sequence[str], above: str) -> Iterator[Grid]:
    """Rows headed on the left, not at all, on the right or in two tiers."""
    used = [
        c
        for c in range(max(len(header), *(len(row) for _, row in body)))
        if (cell_at(header, c) or any(_column(body, c)))
        and not re.fullmatch(r"(note|remark|comment)s?", cell_at(header, c), re.IGNORECASE)
    ]
    if not used:
        return
    first = _column(body, used[0])
    last = _column(body, used[-1])
    if len(used) > 2 and first == last and cell_at(header, used[0]) == cell_at(header, used[-1]):
        used.pop()

    def headed(labels: list[str], at: int, columns: Sequence[int]) -> Iterator[Grid]:
        corner = cell_at(header, at)
        # A number in the corner is a cell or a heading, so what is below it heads nothing.
        if columns and not as_range(corner):
            row_title, _, column_title = (part.strip() for part in corner.replace("\\", "/").partition("/"))
            yield _grid(labels, header, body, columns, row_title, column_title or above)

    yield from headed(first, used[0], used[1:])
    yield _grid([""] * len(body), header, body, used)
    yield from _unusual(headed(last, used[-1], used[:-1]))
    if any(sections):
        yield from _unusual(headed(_joined(sections, first), used[0], used[1:]))
    if len(used) > 2 and not any(map(as_range, _column(body, used[1]))):
        yield from _unusual(headed(_joined(first, _column(body, used[1])), used[1], used[2:]))


def _unusual(ways: Iterable[Grid]) -> Iterator[Grid]:
    return (replace(grid, is_usual=False) for grid in ways)


def _is_numbered(row: Sequence[str]) -> bool:
    return len(_filled(row)) > 2 and all(as_range(cell) or as_odds(cell) for cell in _filled(row)[1:])


def _headed(filled: Sequence[Line], at: int) -> Iterator[Grid]:
    """The tables whose header is this line."""
    header = filled[at][1]
    if header[0] and any(row[0] == header[0] and not _is_aside(row) for _, row in filled[: max(0, at - 1)]):
        # It heads a second table, and the first must not be passed over.
        return
    below = [(n, row) for n, row in filled[at + 1 :] if row != header]
    alone = _carried([row[0] if len(_filled(row)) == 1 else "" for _, row in below])
    body = [line for line in below if not _is_aside(line[1])]
    sections = [section for section, (_, row) in zip(alone, below, strict=True) if not _is_aside(row)]
    upper = filled[at - 1][1] if at else []

    def dropping(lines: Sequence[Line], ways: Iterable[Grid]) -> Iterator[Grid]:
        wide = tuple(n + 1 for n, row in lines if _cell_count(row[1:]) >= max(1, len(_filled(header)) - 2))
        return (replace(grid, is_usual=False, dropped=wide) if wide else grid for grid in ways)

    if body:
        titles = set(_filled(upper)) - {header[0]}
        above = "".join(titles) if len(titles) == 1 else ""
        yield from dropping(filled[:at], _under(header, body, sections, above))
        if header[0] and _width(header) + 1 == max(_width(row) for _, row in body):
            # Text that is copied from a page has no empty corner.
            yield from dropping(filled[:at], _under(["", *header], body, sections, above))
        if len(_filled(upper)) > 1 and not all(map(as_range, _filled(header[1:]))):
            width = max(_width(upper), _width(header))
            tiers = ([cell_at(row, c) for c in range(width)] for row in (upper, header))
            yield from dropping(filled[: at - 1], _unusual(_under(_joined(*tiers), body, sections, "")))
    if len(body) < 2 and _is_numbered(header) and len(_filled(upper)) >= len(_filled(header)) - 1:
        # A track has one row of results above its boxes, and perhaps another below.
        yield from dropping(filled[: at - 1], _unusual(_under(header, [filled[at - 1], *body], (), "")))


def _side_by_side(blocks: Sequence[Sequence[Line]], at: int) -> Iterator[Grid]:
    """The blocks as one table, if each has the same rows, and headings of its own in this line."""
    ways = (_under(block[at][1], [*block[:at], *block[at + 1 :]], (), "") for block in blocks)
    parts = [grid for each in ways if (grid := next(each, None))]
    columns = [label for part in parts for label in part.columns]
    if len(parts) < len(blocks) or any(any(part.rows) and part.rows != parts[0].rows for part in parts):
        return
    corners = [block[at][1][0] for block in blocks]
    if any(parts[0].rows) and not set(corners) <= {corners[0], ""}:
        return
    if all(columns) and len(set(columns)) == len(columns):
        lines = range(len(parts[0].rows))
        cells = [[cell for part in parts for cell in part.cells[r]] for r in lines]
        where = [[cell for part in parts for cell in part.where[r]] for r in lines]
        yield replace(parts[0], columns=columns, cells=cells, where=where, is_usual=not at and any(parts[0].rows))


def _continued(filled: Sequence[Line]) -> Iterator[Grid]:
    """A table that is too wide for its card, and goes on below."""
    lines = [line for line in filled if not _is_aside(line[1])]
    for parts in range(2, _MOST_BLOCKS + 1):
        height, left_over = divmod(len(lines), parts)
        if left_over or height < 2:
            continue
        blocks = [lines[n : n + height] for n in range(0, len(lines), height)]
        yield from _side_by_side(blocks, 0)
        if height <= 3 and _is_numbered(lines[1][1]):
            # A track has one row of results above its boxes.
            yield from _side_by_side(blocks, 1)


def _unfolded(grid: Grid) -> Grid:
    """A table that is too long for its card goes on to the right, under the same header."""
    header = [grid.row_title, *grid.columns]
    width = header.index(grid.row_title, 2) if grid.row_title and grid.row_title in header[2:] else 0
    if not width:
        return grid
    if any(header[n : n + width] != header[:width] for n in range(0, len(header), width)):
        return grid
    lines = [
        ([label, *cells][n], cells[n : n + width - 1], where[n : n + width - 1])
        for n in range(0, len(header), width)
        for label, cells, where in zip(grid.rows, grid.cells, grid.where, strict=True)
    ]
    rows, cells, where = (list(each) for each in zip(*(line for line in lines if line[0] or any(line[1])), strict=True))
    return replace(grid, rows=rows, columns=header[1:width], cells=cells, where=where)


def grids(rows: Rows) -> Iterator[Grid]:
    """The ways to read a sheet with a header, the plainest first. Each comes with rows and columns exchanged too."""
    check_chart_size(rows)
    filled = [(n, row) for n, row in enumerate(rows) if any(row)]
    # Over a single column, an empty corner leaves the header just one cell.
    wide = [at for at, (_, row) in enumerate(filled) if len(_filled(row)) > 1 or not row[0]]
    for at in wide[:_HEADER_WITHIN]:
        for grid in map(_unfolded, _headed(filled, at)):
            yield from (grid, grid.turned())
    for grid in _continued(filled):
        yield from (grid, grid.turned())


def bare_block(rows: Rows) -> Grid:
    """Every cell of a sheet, as if it had no headings."""
    filled = [n for n, row in enumerate(rows) if any(row)]
    # Past any chart's length, blank lines only tell that the block does not fit.
    body = [(n, rows[n]) for n in sorted({*filled, *range(filled[0], filled[-1])[:MAX_CHART_ROWS]})]
    return _grid([""] * len(body), [], body, range(max(map(_width, rows))))


def side_headed(rows: Rows) -> Iterator[Grid]:
    """A sheet with no header, whose first column heads its rows; and that with rows and columns exchanged."""
    if body := [(n, row) for n, row in enumerate(rows) if not _is_aside(row)]:
        grid = _grid(_column(body, 0), [], body, range(1, max(_width(row) for _, row in body)))
        yield from (grid, grid.turned()) if len(body) == 1 else _unusual((grid, grid.turned()))
    elif len(body := [(n, row) for n, row in enumerate(rows) if _width(row) == 1]) > 1:
        # A single such row, written downwards.
        grid = _grid([""] * len(body[1:]), body[0][1], body[1:], [0])
        yield from (grid, grid.turned())
