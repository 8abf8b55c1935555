"""What of a module can become one of Referee's maps: a board, a zone of one, or several that lie side by side."""

import hashlib
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from PIL import Image

from referee.engine.words import listed
from referee.importers.pictures.decoding import KEPT_SIDE, Picture, written
from referee.importers.vassal import limits
from referee.importers.vassal.boards import Laid, Map, Spot
from referee.importers.vassal.grids import HexGrid, Raw
from referee.importers.vassal.images import Images
from referee.importers.vassal.sequences import plain

Part = tuple[Laid, HexGrid | None]
_LIKE_SIZE = 0.05


class Cell(NamedTuple):
    """A hex, with the pixel of its centre on the whole surface."""

    x: float
    y: float
    grid: HexGrid
    raw: Raw


@dataclass(frozen=True)
class Surface:
    map: str
    parts: tuple[Part, ...]

    @cached_property
    def laid(self) -> list[Laid]:
        return list(dict.fromkeys(laid for laid, _ in self.parts))

    @cached_property
    def title(self) -> str:
        boards = listed(laid.board.name for laid in self.laid)
        first, grid = self.parts[0]
        if not grid:
            boards += " (no hex grid)"
        elif len(self.laid) == 1 and len(self.parts) < len(first.board.grids):
            boards += f" ({listed(first.board.grids[each] or 'the rest' for _, each in self.parts if each)})"
        return boards if self.map in ("", boards) else f"{plain(self.map)}: {boards}"

    @cached_property
    def key(self) -> str:
        lying = [(laid.board.name, laid.left, laid.top, laid.is_reversed, grid) for laid, grid in self.parts]
        return hashlib.sha256(repr((self.map, lying)).encode()).hexdigest()[:8]

    @property
    def grid(self) -> HexGrid | None:
        """The first. The others have hexes of its size, lying the same way."""
        return self.parts[0][1]

    @cached_property
    def _corner(self) -> tuple[int, int]:
        return min(laid.left for laid in self.laid), min(laid.top for laid in self.laid)

    @cached_property
    def size(self) -> tuple[int, int]:
        right = max(laid.left + laid.board.width for laid in self.laid)
        bottom = max(laid.top + laid.board.height for laid in self.laid)
        return right - self._corner[0], bottom - self._corner[1]

    @property
    def scale(self) -> float:
        """Of the picture that is kept."""
        return min(1, KEPT_SIDE / max(self.size))

    def _cell(self, laid: Laid, grid: HexGrid, raw: Raw) -> Cell:
        x, y = laid.turned(*grid.centre(raw))
        return Cell(x + laid.left - self._corner[0], y + laid.top - self._corner[1], grid, raw)

    @cached_property
    def cells(self) -> list[Cell]:
        return [self._cell(laid, grid, raw) for laid, grid in self.parts if grid for raw in laid.board.hexes_of(grid)]

    def cell_of(self, spot: Spot) -> Cell | None:
        if spot.laid and spot.grid and (spot.laid, spot.grid) in self.parts:
            return self._cell(spot.laid, spot.grid, spot.grid.raw_at(*spot.pixel))
        return None

    def nearest(self, x: float, y: float) -> Cell:
        return min(self.cells, key=lambda cell: (cell.x - x) ** 2 + (cell.y - y) ** 2)

    def picture(self, images: Images) -> Picture | None:
        def scaled(*lengths: int) -> tuple[int, int]:
            first, second = (round(each * self.scale) for each in lengths)
            return first, second

        def at_least_one(size: tuple[int, int]) -> tuple[int, int]:
            return max(1, size[0]), max(1, size[1])

        whole = None
        for laid in self.laid:
            size = at_least_one(scaled(laid.board.width, laid.board.height))
            if board := images.flat(laid.board.image, max(size)):
                whole = whole or Image.new("RGB", at_least_one(scaled(*self.size)), "white")
                board = board.resize(size).rotate(180 if laid.is_reversed else 0)
                whole.paste(board, scaled(laid.left - self._corner[0], laid.top - self._corner[1]))
        return written(whole) if whole else None


def is_lettered(grid: HexGrid | None) -> bool:
    return bool(grid and grid.numbering and (grid.numbering.columns.is_lettered or grid.numbering.rows.is_lettered))


def _families(layout: Sequence[Laid]) -> list[list[Part]]:
    """The grids that may go on from each other. An inset at another scale is a map of its own."""
    found: defaultdict[HexGrid, list[Part]] = defaultdict(list)

    def is_like(one: HexGrid, other: HexGrid) -> bool:
        is_same_kind = (one.is_sideways, is_lettered(one)) == (other.is_sideways, is_lettered(other))
        return is_same_kind and abs(one.dy / other.dy - 1) < _LIKE_SIZE

    for laid in layout:
        for grid in laid.board.grids:
            found[next((first for first in found if is_like(first, grid)), grid)].append((laid, grid))
    return list(found.values())


def _of_map(on: Map, layout: Sequence[Laid]) -> Iterator[Sequence[Part]]:
    limits.HEXES.check(sum(grid.size for laid in layout for grid in laid.board.grids))
    yield from _families(layout)
    unused = [Laid(board) for board in on.boards.values() if all(laid.board is not board for laid in layout)]
    for laid in (*layout, *unused):
        yield from _families([laid])
        yield from ([(laid, grid)] for grid in laid.board.grids)
        if laid.board.image and not laid.board.grids:
            yield [(laid, None)]


def surfaces(maps: Mapping[str, Map], layouts: Mapping[str, Sequence[Laid]]) -> list[Surface]:
    found = (Surface(name, tuple(parts)) for name, each in maps.items() for parts in _of_map(each, layouts[name]))
    return sorted(dict.fromkeys(found), key=lambda surface: not surface.grid)
