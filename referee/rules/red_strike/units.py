"""Red Strike's counters. One class serves every type, put together from each arm's part."""

from dataclasses import dataclass

from referee.engine.selection import Selection
from referee.engine.world import View, World
from referee.rules.red_strike import air_counters, ground_counters, naval_counters
from referee.rules.strike import units as strike

SIDES = {"nato": "NATO", "wp": "WP"}
TYPES = {
    "air": "Aircraft",
    "helicopter": "Helicopter",
    "mpa": "Maritime patrol",
    "ewda": "EWDA",
    "surface": "Surface ship",
    "submarine": "Submarine",
    "ground": "Ground unit",
    "adn": "ADN site",
    "base": "Air base",
    "installation": "Other installation",
}
ROLES = air_counters.ROLES | naval_counters.ROLES | ground_counters.ROLES


@dataclass(frozen=True, kw_only=True)
class Unit(air_counters.AirCounter, naval_counters.NavalCounter, ground_counters.GroundCounter):
    @property
    def air_capacity(self) -> int | None:
        return self.deck if self.is_naval else super().air_capacity


def in_play(world: World, side: str | None = None) -> Selection[Unit]:
    return world.select(Unit, side).having(lambda unit: not unit.lost)


def own(view: View) -> Selection[Unit]:
    return view.mine(Unit).having(lambda unit: not unit.lost)


def enemies(view: View) -> Selection[Unit]:
    """The enemy units that this seat knows to be in play."""
    return view.theirs(Unit).having(lambda unit: not unit.lost)


def stack(world: World, marker: strike.Marker) -> list[Unit]:
    return world.each(Unit, (unit.id for unit in strike.under(world, marker)))
