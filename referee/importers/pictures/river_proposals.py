"""Which hexsides seem to be rivers, going by the colour along those that are painted."""

from collections import Counter
from collections.abc import Collection
from itertools import combinations, compress
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from referee.engine import hexes
from referee.engine.map.painting import RIVERS, Hexside, Painting
from referee.importers.pictures.hex_colours import Floats, HexColours

_SAME_WATER = 22
"""How far apart in the palette two colours may lie, and still be taken for one."""
_MOST = 0.35
"""A colour that runs along a greater share of the hexsides is the grid's."""
_SAMPLE = 400


class Trace(NamedTuple):
    """A hexside with some of a river's colour. Of two kinds of river, the greater trace is the likelier."""

    is_river: bool
    likeness: float
    """Of its width to the examples'."""
    word: str
    certainty: float


def _lengths(strips: NDArray[np.uint8], water: Floats) -> Floats:
    """By hexside, how much of its length has that colour somewhere across it."""
    found: Floats = water[strips].max(axis=2).mean(axis=1)
    return found


def _colour(seen: HexColours, wet: list[int], land: list[int], dry: list[int]) -> Floats:
    """The one that runs along the examples and along few other hexsides, with those like it."""
    alike = (seen.likeness(_SAME_WATER) * 1.5).clip(0, 1)

    def sample(rows: list[int]) -> NDArray[np.uint8]:
        return seen.strips[rows[:: len(rows) // _SAMPLE + 1]]

    def worths(rows: list[int]) -> Floats:
        strips = sample(rows)
        return np.array([_lengths(strips, water).mean() for water in alike])

    def best(rows: list[int]) -> Floats:
        # A river is a line: the ground that it runs through fills the strip to its edges.
        edges = alike[:, sample(rows)[:, :, [0, -1]].ravel()].mean(axis=1)
        found: Floats = alike[(worths(rows) - elsewhere - edges / 3).argmax()]
        return found

    elsewhere = worths(land) + worths(dry or land) / 3
    water = best(wet)
    # An example is tinged by the ground beside it, so choose again from all the river that it leads to.
    for _ in range(2):
        is_like = _lengths(seen.strips[land], water) > np.median(_lengths(sample(wet), water)) / 2
        water = best([*wet, *compress(land, is_like)])
    return water


def _threshold(wet: Floats, dry: Floats, usual: float) -> float:
    """Somewhat over halfway from a usual hexside to the examples, unless corrections show better."""
    first = usual + 0.55 * (float(np.median(wet)) - usual)
    tried = np.linspace(0.7 * first, min(1.5 * first, 0.98), 33).tolist()
    return float(min(tried, key=lambda at: ((wet < at).sum() + (dry >= at).sum(), abs(at - first))))


def _traces(seen: HexColours, word: str, wet: list[int], land: list[int], dry: list[int]) -> dict[int, Trace]:
    """None at all if the examples do not stand out."""
    water = _colour(seen, wet, land, dry)
    lengths, widths = _lengths(seen.strips, water), water[seen.strips].mean(axis=(1, 2))
    usual, width = float(np.median(lengths[land])), float(np.median(widths[wet]))
    least = _threshold(lengths[wet], lengths[dry], usual)
    if np.median(lengths[wet]) - usual < 0.3 or (lengths[land] >= least / 2).mean() > _MOST:
        return {}
    found = ((row, float(lengths[row])) for row in land if lengths[row] > usual + (least - usual) / 3)
    return {
        row: Trace(length >= least, -abs(float(widths[row]) - width), word, min(1, abs(length - least) / (1 - least)))
        for row, length in found
    }


def _ends(side: Hexside, grid: str) -> list[frozenset[str]]:
    """Each as the three hexes that meet there."""
    a, b = (set(hexes.neighbours(hex, grid)) for hex in side)
    return [frozenset([*side, third]) for third in a & b]


def _gaps(rivers: Collection[Hexside], faint: Collection[Hexside], grid: str) -> set[Hexside]:
    """Where a bridge or a name hides a river: between two loose ends, or faintly from one to more river."""
    met = Counter(end for side in rivers for end in _ends(side, grid))
    onward = {(a, b) for end in met if met[end] == 1 for a, b in combinations(sorted(end), 2)}.difference(rivers)
    counts = {side: [met[end] for end in _ends(side, grid)] for side in onward}
    return {side for side, ends in counts.items() if ends == [1, 1] or (side in faint and all(ends))}


def rivers(
    seen: HexColours, painted: Painting, ashore: Collection[str], coast: Collection[str], no_river: Collection[str]
) -> tuple[dict[Hexside, Trace], list[str]]:
    """Of the hexsides between two hexes `ashore` that the owner has not settled; and what to tell the owner."""
    land = [row for row, (a, b) in enumerate(seen.sides) if a in ashore and b in ashore]
    dry = [row for row in land if "/".join(seen.sides[row]) in no_river]
    examples = {word: [row for row in land if word in painted.hexsides.get(seen.sides[row], ())] for word in RIVERS}
    flowing = {row for rows in examples.values() for row in rows}
    dry = [row for row in dry if row not in flowing]
    if not flowing:
        return {}, ["For rivers, paint a hexside or two of one, away from the sea."]
    kinds = {word: _traces(seen, word, wet, land, dry) for word, wet in examples.items() if wet}
    remarks = [
        f"The {word.replace('-', ' ')} that you painted looks like any other hexside. "
        "Check that it lies on the scan's river, or paint a clearer one."
        for word, traces in kinds.items()
        if not traces
    ]
    unsettled = sorted(set().union(*kinds.values()) - flowing - set(dry))
    found = {seen.sides[row]: max(each[row] for each in kinds.values() if row in each) for row in unsettled}
    # Between two hexes of coast, water is likelier to be the sea.
    shore = {seen.sides[row] for row in land if all(hex in coast for hex in seen.sides[row])}
    found |= {side: found[side]._replace(is_river=False, certainty=0.1) for side in shore.intersection(found)}
    sure = {seen.sides[row] for row in flowing} | {side for side in found if found[side].is_river}
    free = {seen.sides[row] for row in set(land).difference(dry)} - shore
    for side in sorted(_gaps(sure, found, seen.sheet.grid) & free if found else ()):
        found[side] = Trace(True, 0, found[side].word if side in found else next(iter(kinds)), 0)
    return found, remarks
