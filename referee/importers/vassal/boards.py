"""A module's maps: their boards, how those are laid out, and which grid each point is on."""

from bisect import bisect
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from xml.etree.ElementTree import Element

from referee.importers.vassal import limits
from referee.importers.vassal.grids import Axis, Bounds, HexGrid, Numbering, Pixel, Raw
from referee.importers.vassal.images import Images
from referee.importers.vassal.sequences import plain, split, whole

PICKER = "BoardPicker"
_USUAL_SIDE = 500
"""Pixels, for a board with no picture and no size."""
_USUAL_DY = 64


@dataclass(frozen=True)
class Zone:
    name: str
    corners: tuple[tuple[int, int], ...]
    grid: HexGrid | None
    format: str

    def crossings(self, y: float) -> list[float]:
        """Where its outline crosses a level line."""
        edges = pairwise((*self.corners, self.corners[0]))
        return sorted(a + (y - b) * (c - a) / (d - b) for (a, b), (c, d) in edges if (b <= y) != (d <= y))


@dataclass(eq=False)
class Board:
    name: str
    image: str
    width: int
    height: int
    background: HexGrid | None
    zones: Sequence[Zone]
    _levels: dict[float, list[tuple[Zone, list[float]]]] = field(default_factory=dict)

    @cached_property
    def grids(self) -> dict[HexGrid, str]:
        """Each, with the name of its zone if it has one."""
        zoned = {zone.grid: zone.name for zone in self.zones if zone.grid}
        return zoned | ({self.background: ""} if self.background else {})

    def zone_at(self, x: float, y: float) -> Zone | None:
        if y not in self._levels:
            self._levels[y] = [(zone, found) for zone in self.zones if (found := zone.crossings(y))]
        return next((zone for zone, found in self._levels[y] if bisect(found, x) % 2), None)

    def grid_at(self, x: float, y: float) -> HexGrid | None:
        """None in a zone that goes by its name alone, such as a holding box drawn over the hexes."""
        if not (0 <= x <= self.width and 0 <= y <= self.height):
            return None
        if zone := self.zone_at(x, y):
            return zone.grid if "$gridLocation$" in zone.format else None
        return self.background

    def hexes_of(self, grid: HexGrid) -> Iterator[Raw]:
        return (raw for raw in grid.every_raw() if self.grid_at(*grid.centre(raw)) == grid)

    @cached_property
    def places(self) -> dict[str, Pixel]:
        """By each name that a set-up may use for a hex or a zone, its middle."""
        found: dict[str, Pixel] = {}
        for grid in self.grids:
            for raw in grid.every_raw():
                zone = self.zone_at(*grid.centre(raw))
                if grid.numbering and (zone.grid if zone else self.background) == grid:
                    name = grid.location(raw)
                    in_zone = zone.format.replace("$name$", zone.name).replace("$gridLocation$", name) if zone else name
                    for each in (in_zone, name):
                        found.setdefault(each, grid.centre(raw))
        for zone in self.zones:
            left, top, right, bottom = _bounds(zone.corners)
            found[zone.name] = ((left + right) / 2, (top + bottom) / 2)
        return found


@dataclass(frozen=True)
class Laid:
    """A board in its place among the others of a map."""

    board: Board
    left: int = 0
    top: int = 0
    is_reversed: bool = False

    def turned(self, x: float, y: float) -> Pixel:
        return (self.board.width - x, self.board.height - y) if self.is_reversed else (x, y)


@dataclass(frozen=True)
class Spot:
    """Where a piece is. The pixel is of the board's own picture."""

    map: str
    laid: Laid | None = None
    pixel: Pixel = (0, 0)

    @cached_property
    def grid(self) -> HexGrid | None:
        return self.laid.board.grid_at(*self.pixel) if self.laid else None

    @property
    def number(self) -> str | None:
        return self.grid.number(self.grid.raw_at(*self.pixel)) if self.grid else None


@dataclass(frozen=True)
class Map:
    name: str
    edge: tuple[int, int]
    boards: dict[str, Board]
    usual: str
    """The layout of a new game, if its author chose one."""

    def layout(self, command: str = "") -> tuple[Laid, ...]:
        """From a command that gives each board with its column and row."""
        fields = split(command or self.usual, "\t")[1:]
        limits.BOARDS.check(len(fields) / 3)
        cells = {}
        for entry, across, down in zip(fields[::3], fields[1::3], fields[2::3], strict=False):
            name, *flags = split(entry, "/")
            if board := self.boards.get(name):
                cells[whole(across), whole(down)] = board, "rev" in flags
        if not fields and len(self.boards) == 1:
            return tuple(map(Laid, self.boards.values()))
        laid = []
        for (column, row), (board, is_reversed) in sorted(cells.items()):
            left = sum(other.width for (c, r), (other, _) in cells.items() if r == row and c < column)
            top = sum(other.height for (c, r), (other, _) in cells.items() if c == column and r < row)
            laid.append(Laid(board, left, top, is_reversed))
        return tuple(laid)

    def spot(self, layout: Sequence[Laid], x: int, y: int) -> Spot:
        """From a pixel of the whole map."""
        for laid in layout:
            across, down = x - self.edge[0] - laid.left, y - self.edge[1] - laid.top
            if 0 <= across < laid.board.width and 0 <= down < laid.board.height:
                return Spot(self.name, laid, laid.turned(across, down))
        return Spot(self.name)


def _bounds(corners: Sequence[tuple[int, int]]) -> Bounds:
    xs, ys = zip(*corners, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def _axis(element: Element, prefix: str) -> Axis:
    return Axis(
        is_lettered=element.get(f"{prefix}Type") == "A",
        leading=whole(element.get(f"{prefix}Leading"), 1),
        offset=whole(element.get(f"{prefix}Off"), 1),
        descends=element.get(f"{prefix}Descend") == "true",
    )


def _numbering(element: Element) -> Numbering:
    return Numbering(
        _axis(element, "h"),
        _axis(element, "v"),
        is_column_first=element.get("first") != "V",
        separator=element.get("sep", "")[:5],
        staggers=element.get("stagger") != "false",
        format=element.get("locationFormat", "")[:100] or "$gridLocation$",
    )


def _spacing(text: str | None, default: float) -> float:
    try:
        value = float(text or default)
    except ValueError:
        return 0
    return value if 0.001 < value < 1e6 else 0


class MapReader:
    """A module with code of its own may have other tags, so maps and grids are known by what they hold."""

    def __init__(self, images: Images) -> None:
        self._images = images
        self._boards, self._corners, self._hexes = map(limits.Tally, (limits.BOARDS, limits.CORNERS, limits.HEXES))

    def _grid(self, owner: Element, bounds: Bounds) -> HexGrid | None:
        element = next((each for each in owner if "Hex" in each.tag and "dy" in each.attrib), None)
        if element is None:
            return None
        dy = _spacing(element.get("dy"), _USUAL_DY)
        dx = _spacing(element.get("dx"), dy * 3**0.5 / 2)
        if not dx or not dy:
            return None
        numbering = next((_numbering(each) for each in element if "Numbering" in each.tag), None)
        x0, y0 = whole(element.get("x0")), whole(element.get("y0"))
        grid = HexGrid(dx, dy, x0, y0, element.get("sideways") == "true", bounds, numbering)
        self._hexes.add(grid.size)
        return grid

    def _zone(self, element: Element, background: HexGrid | None) -> Zone:
        path = element.get("path", "")
        self._corners.add(path.count(";") + 1)
        corners = tuple((whole(x), whole(y)) for x, _, y in (each.partition(",") for each in path.split(";")))
        grid = background if element.get("useParentGrid") == "true" else self._grid(element, _bounds(corners))
        usual = "$name$ $gridLocation$"
        return Zone(plain(element.get("name")), corners, grid, element.get("locationFormat", usual)[:100])

    def _board(self, element: Element) -> Board:
        self._boards.add(1)
        image = element.get("image", "")
        given = (max(1, whole(element.get(side), _USUAL_SIDE)) for side in ("width", "height"))
        width, height = self._images.size(image) or given
        zoned = next((each for each in element if "Zoned" in each.tag), element)
        background = self._grid(zoned, (0, 0, width, height))
        zones = [self._zone(each, background) for each in zoned if "path" in each.attrib]
        return Board(plain(element.get("name")) or plain(image), image, width, height, background, zones)

    def map(self, element: Element, picker: Element) -> Map:
        boards = {each.get("name", ""): self._board(each) for each in picker if each.tag.endswith("Board")}
        edge = whole(element.get("edgeWidth")), whole(element.get("edgeHeight"))
        return Map(element.get("mapName", ""), edge, boards, picker.findtext("setup", ""))
