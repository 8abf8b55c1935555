"""The Supply Head's line by sea [Supply Networks]."""

from collections import defaultdict
from collections.abc import Iterator

from referee.engine.map import terrain, tracing
from referee.engine.map.painting import Painting
from referee.engine.map.tracing import Around, Ways
from referee.engine.state.world import View, World
from referee.rules.gulf_strike import detection
from referee.rules.gulf_strike.counters import minefields
from referee.rules.gulf_strike.counters.geography import is_strategic
from referee.rules.gulf_strike.counters.minefields import Minefield
from referee.rules.gulf_strike.counters.selection import in_play
from referee.rules.strike.counters import bands
from referee.rules.strike.counters.bands import MAP_CHANGE, STRATEGIC_HEX, Span
from referee.rules.strike.counters.units import where

LENGTH = 20 * STRATEGIC_HEX
"""In Operational Hexes, counted as in Inter-Map Movement."""


def _anywhere(painted: Painting, here: str, there: str) -> bool:
    return True


def _around(world: World, *, strategic: bool) -> Around:
    return tracing.around(terrain.painted(world), world.option("lettered_grid" if strategic else "grid"), _anywhere)


def _ships(world: World, side: str, *, is_hopeful: bool) -> dict[int, set[str]]:
    """The hexes of that side's ships, by their Surface Detection Range; -1 for none."""
    found = defaultdict(set)
    for ship in in_play(world, side).having(lambda unit: unit.is_naval and not unit.is_false):
        reach = detection.reach(world, ship, "surface")
        is_blind = reach is None or (is_hopeful and detection.lacks_range(world, ship, "surface"))
        if hex := where(world, ship):
            found[-1 if is_blind else reach or 0].add(hex)
    return found


def _watched(world: World, reach: int, ships: set[str]) -> set[str]:
    """The hexes on both maps within this range of any of these [Inter-Map Detection]."""
    if reach < 0:
        return ships
    near, far = _around(world, strategic=False), _around(world, strategic=True)
    at_sea = {hex for hex in ships if is_strategic(hex)}
    in_bands = max(n for n in range(3) if bands.within(Span(n, strategic=True), reach))
    close = tracing.spread(ships - at_sea, near, set(), reach)
    distant = tracing.spread(at_sea, far, set(), in_bands)
    found = {*close, *distant}
    for gate, edges in bands.crossings(world).items():
        if gate in distant and (left := reach - MAP_CHANGE - STRATEGIC_HEX * distant[gate]) >= 0:
            found.update(tracing.spread(edges, near, set(), left))
        if (left := reach - MAP_CHANGE - min((close.get(edge, reach) for edge in edges), default=reach)) >= 0:
            found.update(tracing.spread([gate], far, set(), left // STRATEGIC_HEX))
    return found


def _mined(world: World) -> set[str]:
    """A view has the mines that its side has met, and the truth has them all."""
    fields = (each for each in world.all(Minefield) if isinstance(world, View) or not each.report)
    return {each.hex for each in fields if each.level > each.swept}


def are_maps_joined(world: World) -> bool:
    """The rulebook gives only a few of the Transitional Hexes, so a line between the maps needs the owner's."""
    return bool(world.owners_cells(bands.CROSSINGS))


def search(world: World, side: str, heads: list[str], *, is_hopeful: bool) -> Ways:
    """The sea and coast that it reaches. A hopeful search takes what is not known to be open."""
    features = terrain.painted(world).features
    ships = _ships(world, world.enemy(side), is_hopeful=is_hopeful)
    closed = set[str]().union(*(_watched(world, reach, hexes) for reach, hexes in ships.items()))
    mined = _mined(world)
    near, far = _around(world, strategic=False), _around(world, strategic=True)
    across = defaultdict(list)
    for gate, edges in bands.crossings(world).items():
        for edge in (hex for hex in edges if terrain.on_map(world, hex) is not False):
            across[gate].append(edge)
            across[edge].append(gate)

    def is_open(hex: str) -> bool:
        is_water = "sea" in features[hex] or "coast" in features[hex] if hex in features else is_hopeful
        return is_water and hex not in closed and not (mined and minefields.grid_hex(world, hex) in mined)

    def steps(here: str) -> Iterator[tuple[str, float]]:
        beside, cost = (far[here], STRATEGIC_HEX) if is_strategic(here) else (near[here], 1)
        yield from ((there, cost) for there in beside if is_open(there))
        yield from ((there, MAP_CHANGE) for there in across.get(here, ()) if is_open(there))

    return tracing.cheapest(heads, steps, LENGTH)
