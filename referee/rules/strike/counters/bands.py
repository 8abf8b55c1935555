"""Ranges on and between the two maps, and the bands in which a unit has one detection attempt each."""

import re
from itertools import pairwise
from typing import NamedTuple

from referee.engine.hexes import is_lettered, line
from referee.engine.state.world import TypedCell, World

STRATEGIC_HEX = 10
"""Operational hexes in one Strategic hex."""
MAP_CHANGE = 5
CROSSINGS = "crossings"
"""A title's chart of the map-edge hexes that each Transitional hex touches, if it has one."""


class Span(NamedTuple):
    """A range in Operational hexes or, with both ends on the Strategic Map, in Strategic hexes."""

    range: int
    strategic: bool = False

    def __str__(self) -> str:
        return f"Strategic range {self.range}" if self.strategic else f"range {self.range}"


def band(span: Span) -> int:
    """0 for the same Operational hex; then 1, 2 and 3 for ranges 1-5, 6-15 and 16-25, or 0, 1 and 2 Strategic."""
    if span.strategic:
        return span.range + 1
    return (span.range + MAP_CHANGE - 1) // STRATEGIC_HEX + 1 if span.range else 0


def within(span: Span, reach: int) -> bool:
    """Whether a sensor with this reach in Operational hexes covers the span."""
    return band(span) <= max(1, band(Span(reach))) if span.strategic else span.range <= reach


def in_hexes(reach: int, *, strategic: bool) -> int:
    """A printed range in the hexes of its map. On the Strategic one it is rounded to tens [Red Strike 1.8, 22.2]."""
    return (reach + STRATEGIC_HEX // 2) // STRATEGIC_HEX if strategic else reach


def crossings(world: World) -> dict[str, list[str]]:
    """The map-edge hexes that each Transitional hex is known to touch."""
    if not (chart := world.game.charts.get(CROSSINGS)):
        return {}
    rows = {*chart.rows, *(key[1] for key in world.box if key[0] == CROSSINGS)}
    rows |= {cell.row for cell in world.all(TypedCell) if cell.name == CROSSINGS}
    found = {}
    for row in sorted(rows):
        cell = world.cell(CROSSINGS, row, chart.columns[0])
        runs = re.findall(r"([0-9]{4})(?: ?- ?([0-9]{4}))?", str(cell.value)) if cell else []
        if re.fullmatch(r"[A-Za-z][0-9]{1,2}", row):
            found[row.upper()] = [
                hex for first, last in runs for hex in line(first, last or first, world.option("grid"))
            ]
    return found


def span(world: World, a: str, b: str) -> Span | None:
    """The range between two hexes. Between the maps it is traced through a Transitional hex, which counts 5."""
    if (apart := world.distance(a, b)) is not None:
        return Span(apart, is_lettered(a))
    if not a or not b:
        return None
    strategic, operational = (a, b) if is_lettered(a) else (b, a)
    ways = (
        STRATEGIC_HEX * (world.distance(strategic, gate) or 0) + MAP_CHANGE + (world.distance(edge, operational) or 0)
        for gate, edges in crossings(world).items()
        for edge in edges
    )
    shortest = min(ways, default=None)
    return None if shortest is None else Span(shortest)


def flight_cost(world: World, *route: str) -> int | None:
    """The MP of straight lines between these hexes, if they are all known."""
    spans = [span(world, a, b) for a, b in pairwise(route)]
    known = [each.range * (STRATEGIC_HEX if each.strategic else 1) for each in spans if each]
    return sum(known) if len(known) == len(spans) else None
