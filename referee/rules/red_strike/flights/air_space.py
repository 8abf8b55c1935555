"""Neutral air space, which only the Advanced Game lets aircraft violate [1.4.1.2, 23]."""

from referee.engine.map import terrain
from referee.engine.play.table import Table
from referee.engine.state.world import World
from referee.rules.red_strike.battlefield.land import NEUTRAL
from referee.rules.red_strike.counters.options import advanced


def closed(world: World) -> frozenset[str]:
    def work() -> frozenset[str]:
        return frozenset(hex for hex, found in terrain.painted(world).features.items() if NEUTRAL.word in found)

    return frozenset() if advanced(world) else world.once(closed, work)


def require_open(t: Table, hex: str) -> None:
    t.require(hex not in closed(t), f"No aircraft may enter {hex}: it is neutral.", "1.4.1.2")
