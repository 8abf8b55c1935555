"""Where a train can go [11.1.1]."""

from collections.abc import Iterator, Sequence

from referee.engine.hexes import is_lettered, neighbours
from referee.engine.map import terrain, tracing
from referee.engine.play.table import Table
from referee.engine.state.world import World
from referee.rules.red_strike.battlefield import command, land
from referee.rules.red_strike.battlefield.zones import Zones
from referee.rules.red_strike.counters.units import Unit
from referee.rules.red_strike.ground.movement import is_contaminated
from referee.rules.red_strike.ground.obstacles import is_obstructed
from referee.rules.red_strike.naval import ports
from referee.rules.red_strike.politics.objectives import is_hostile


def _is_closed(world: World, side: str, hex: str) -> bool:
    is_damaged = is_contaminated(world, hex) or is_obstructed(world, side, hex) or ports.is_destroyed(world, side, hex)
    return is_damaged or is_hostile(world, side, hex)


def _is_overseas(world: World, start: str, end: str) -> bool:
    """Whether painted sea cuts off one hex from the other."""
    if not start or is_lettered(start) or is_lettered(end):
        return False
    seen = {start}
    frontier = [start]
    while frontier:
        here = frontier.pop()
        features = terrain.features(world, here)
        if here == end or (features is None and terrain.on_map(world, here) is not False):
            return False
        if "land" in (features or ()):
            onward = set(neighbours(here, world.grid(start))) - seen
            seen |= onward
            frontier += onward
    return True


def check(t: Table, moving: Sequence[Unit], hex: str) -> None:
    """What can be told without the railroads."""
    public = all(unit.is_public(t) for unit in moving)
    t.require(not _is_closed(t, t.side, hex), f"No train may enter {hex}.", "11.1.1", public=public)
    for start in sorted({unit.hex for unit in moving}):
        reason = f"No railroad crosses the sea from {start} to {hex}."
        t.require(not _is_overseas(t, start, hex), reason, "11.1.1", public=public)


def way_to(known: World, side: str, start: str, hex: str) -> list[str]:
    """Along the painted railroads, by what the side knows. Empty if there is none."""
    painted = terrain.painted(known)
    fallen = known.one(land.FallenBridges).hexes
    enemies = command.troops(known, known.enemy(side)).by_hex()
    zones = Zones(known, known.enemy(side))

    def steps(here: str) -> Iterator[tuple[str, float]]:
        if here != start and here in zones:
            return  # [2.6]
        for there in neighbours(here, known.grid(here)):
            is_linked = "rail" in land.between(painted, here, there, fallen) and not land.is_closed(painted, there)
            if is_linked and there not in enemies and not _is_closed(known, side, there):
                yield there, 1

    return tracing.cheapest([start], steps, goal=hex).to(hex)
