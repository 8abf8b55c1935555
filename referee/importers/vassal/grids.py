"""A hex grid and its numbering, by VASSAL's own arithmetic. Module authors tuned their offsets to its oddities."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import ceil, floor

Pixel = tuple[float, float]
Raw = tuple[int, int]
"""A hex's column and row before it is numbered."""
Bounds = tuple[int, int, int, int]
"""Left, top, right and bottom."""


def nearest(value: float) -> int:
    """As Java rounds."""
    return floor(value + 0.5)


@dataclass(frozen=True)
class Axis:
    """How the columns are numbered, or the rows."""

    is_lettered: bool = False
    leading: int = 1
    offset: int = 1
    descends: bool = False

    def label(self, value: int) -> str:
        sign, size = "-" if value < 0 else "", abs(value)
        if self.is_lettered:
            return sign + chr(ord("A") + size % 26) * min(size // 26 + 1, 20)
        return sign + str(size).zfill(min(self.leading, 9) + 1)


@dataclass(frozen=True)
class Numbering:
    columns: Axis = Axis()
    rows: Axis = Axis()
    is_column_first: bool = True
    separator: str = ""
    staggers: bool = True
    format: str = "$gridLocation$"


@dataclass(frozen=True)
class HexGrid:
    dx: float
    dy: float
    x0: int
    y0: int
    is_sideways: bool
    bounds: Bounds
    """Of the board or the zone that it belongs to."""
    numbering: Numbering | None = None

    def upright(self, x: float, y: float) -> Pixel:
        """Across the columns, and along them. It is its own inverse."""
        return (y, x) if self.is_sideways else (x, y)

    def raw_at(self, x: float, y: float) -> Raw:
        u, v = self.upright(x, y)
        column = nearest((u - self.x0) / self.dx)
        return column, nearest((v - self.y0 - column % 2 * self.dy / 2) / self.dy)

    def centre(self, raw: Raw) -> Pixel:
        column, row = raw
        return self.upright(self.x0 + column * self.dx, self.y0 + row * self.dy + column % 2 * self.dy / 2)

    @property
    def size(self) -> float:
        """About how many hexes it has."""
        left, top, right, bottom = self.bounds
        across, along = self.upright(right - left, bottom - top)
        return (across / self.dx + 1) * (along / self.dy + 1)

    def is_whole(self, raw: Raw) -> bool:
        """Whether little or none of the hex lies beyond its bounds."""
        left, top, right, bottom = self.bounds
        x, y = self.centre(raw)
        return min(x - left, right - x, y - top, bottom - y) >= 0.4 * self.dy

    def every_raw(self) -> Iterator[Raw]:
        """Those whose centres are within its bounds."""
        (u0, v0), (u1, v1) = self.upright(*self.bounds[:2]), self.upright(*self.bounds[2:])
        for column in range(ceil((u0 - self.x0) / self.dx), floor((u1 - self.x0) / self.dx) + 1):
            top = self.y0 + column % 2 * self.dy / 2
            yield from ((column, row) for row in range(ceil((v0 - top) / self.dy), floor((v1 - top) / self.dy) + 1))

    def _labels(self, numbering: Numbering, raw: Raw) -> tuple[str, str]:
        column, row = raw
        left, top, right, bottom = self.bounds
        # These divisors look swapped, and are VASSAL's.
        wide, high = nearest((right - left) / self.dy), nearest((bottom - top) / self.dx)
        across, down = numbering.columns.descends, numbering.rows.descends
        columns_descend, rows_descend = (down, across) if self.is_sideways else (across, down)
        last_column, last_row = (high, wide) if self.is_sideways else (wide, high)
        if numbering.staggers and column % 2:
            row += 1
        if columns_descend:
            column = last_column - column
        if rows_descend:
            row = last_row - row
        columns, rows = numbering.columns, numbering.rows
        return columns.label(column + columns.offset), rows.label(row + rows.offset)

    def halves(self, raw: Raw) -> tuple[str, ...]:
        """The two labels of a hex, in the order in which the module writes them. None without a numbering."""
        if not (numbering := self.numbering):
            return ()
        column, row = self._labels(numbering, raw)
        places = numbering.format.find("$column$"), numbering.format.find("$row$")
        is_column_first = numbering.is_column_first if min(places) < 0 else places[0] < places[1]
        return (column, row) if is_column_first else (row, column)

    def number(self, raw: Raw) -> str | None:
        return self.numbering.separator.join(self.halves(raw)) if self.numbering else None

    def location(self, raw: Raw) -> str:
        """The number with whatever words the module puts round it."""
        if not (numbering := self.numbering):
            return ""
        column, row = self._labels(numbering, raw)
        number = numbering.separator.join((column, row) if numbering.is_column_first else (row, column))
        return numbering.format.replace("$gridLocation$", number).replace("$column$", column).replace("$row$", row)
