"""Referee's numbers for the hexes of a surface: the module's own where they fit, or its owner's from one known hex."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from math import dist, inf

from referee.engine import hexes
from referee.engine.errors import Refusal
from referee.engine.map import alignment, painting
from referee.engine.map.alignment import Point
from referee.engine.words import count
from referee.importers.vassal.grids import HexGrid, nearest
from referee.importers.vassal.surfaces import Cell, Surface

RANGES = {"numbered": "0000 to 9999", "lettered": "A0 to Z99"}
_TOLERANCE = 0.35
"""Of a hex. The wrong stagger is out by half of one."""
_SIGNS = {"east": 1, "south": 1, "west": -1, "north": -1}


@dataclass(frozen=True)
class Known:
    """A hex whose number the owner has given, and how the numbers run from it."""

    cell: Cell
    hex: str
    runs: str
    is_even_shifted: bool


@dataclass(frozen=True)
class Numbered:
    hex_of: Callable[[Cell], str | None]
    cells: dict[str, Cell]
    sheet: painting.Sheet
    points: list[Point]
    """On the picture that is kept."""
    unfit: str
    """What is to be said of the hexes that get no number."""


def _as_module(sheet: str, cell: Cell) -> str | None:
    """Nothing is cut short or wrapped round: AA5 and 10203 are no hexes of Referee's."""
    halves = sorted(cell.grid.halves(cell.raw), key=lambda half: not half.isalpha())
    if not halves or not halves[1].isdigit():
        return None
    first, second = halves
    if sheet == "numbered":
        return hexes.from_numbers(int(first), int(second)) if first.isdigit() else None
    is_letter = len(first) == 1 and first.isalpha()
    return hexes.from_numbers(ord(first) - ord("A") + 1, int(second), lettered=True) if is_letter else None


def is_first_staggered(grid: HexGrid, runs: str) -> bool:
    """Whether the first half of a number counts the straight lines of hexes."""
    return runs.startswith(("east", "west")) != grid.is_sideways


def _from_known(known: Known, cell: Cell) -> str | None:
    grid = known.cell.grid
    order = 1 if is_first_staggered(grid, known.runs) else -1
    line, along = hexes.numbers(known.hex)[::order]
    line_sign, along_sign = [_SIGNS[way] for way in known.runs.split("-")][::order]
    across, down = grid.upright(cell.x - known.cell.x, cell.y - known.cell.y)

    def shift(line: int) -> float:
        return 0.5 if (line % 2 == 0) == known.is_even_shifted else 0

    new_line = line + line_sign * nearest(across / grid.dx)
    new_along = nearest(along + shift(line) + along_sign * down / grid.dy - shift(new_line))
    first, second = (new_line, new_along)[::order]
    return hexes.from_numbers(first, second, lettered=hexes.is_lettered(known.hex))


def _far_apart(named: list[tuple[str, Cell]]) -> list[Point]:
    ways = [(across, down) for across in (-1, 0, 1) for down in (-1, 0, 1) if across or down]
    found = dict(max(named, key=lambda each: each[1].x * across + each[1].y * down) for across, down in ways)
    return [(hex, cell.x, cell.y) for hex, cell in found.items()]


def _worst_miss(named: list[tuple[str, Cell]], points: list[Point], grid: str) -> float:
    try:
        fit = alignment.fit(points, grid)
    except Refusal:
        return inf
    return max(dist(fit.pixel(hex, grid), (cell.x, cell.y)) / cell.grid.dy for hex, cell in named)


def _unfit(unnamed: list[Cell], sheet: str, is_own: bool) -> str:
    # A module's grid runs on into the margins, where its numbers are negative.
    numbers = [None if is_own else cell.grid.number(cell.raw) for cell in unnamed if not _is_margin(cell, is_own)]
    if not numbers:
        return ""
    example = next((f", such as {each}," for each in numbers if each), "")
    return f"{count(len(numbers), 'hex', 'hexes')}{example} can have no number from {RANGES[sheet]}."


def _is_margin(cell: Cell, is_own: bool) -> bool:
    return not is_own and any(half.startswith("-") for half in cell.grid.halves(cell.raw))


def numbered(surface: Surface, sheet: str, known: Known | None = None) -> Numbered:
    """Refused unless hexes that touch on the board also touch by their numbers."""
    if known and painting.sheet_of(known.hex) != sheet:
        raise Refusal(f"{known.hex} is not a hex of this map, whose numbers run from {RANGES[sheet]}.")
    hex_of = partial(_from_known, known) if known else partial(_as_module, sheet)
    every = [(hex_of(cell), cell) for cell in surface.cells]
    named = [(hex, cell) for hex, cell in every if hex]
    if not named:
        middle = surface.cells[len(surface.cells) // 2]
        if example := middle.grid.number(middle.raw):
            raise Refusal(f"The module numbers its hexes like {example}, and this map's run from {RANGES[sheet]}.")
        raise Refusal("The module gives these hexes no numbers.")
    points = _far_apart(named)
    miss, grid = min((_worst_miss(named, points, grid), grid) for grid in hexes.GRIDS)
    if miss == inf:
        raise Refusal("Too few of these hexes have numbers to make a map.")
    if miss > _TOLERANCE:
        raise Refusal("The hexes or their numbers do not run on evenly from one board or zone to the next.")
    # A row that has only parts of hexes is the margin, and no way round a flank.
    whole = [hex for hex, cell in named if cell.grid.is_whole(cell.raw)] or [hex for hex, _ in named]
    firsts, seconds = zip(*map(hexes.numbers, whole), strict=True)
    low, high = (
        hexes.from_numbers(end(firsts), end(seconds), lettered=sheet == "lettered") or "" for end in (min, max)
    )
    return Numbered(
        hex_of,
        dict(named),
        painting.Sheet(low, high, alignment.runs(alignment.fit(points, grid), grid), grid),
        [(hex, round(x * surface.scale, 1), round(y * surface.scale, 1)) for hex, x, y in points],
        _unfit([cell for hex, cell in every if not hex and cell.grid.is_whole(cell.raw)], sheet, bool(known)),
    )
