"""Red Strike's counters. One class serves every type, put together from a part for each topic."""

from collections.abc import Iterable
from dataclasses import dataclass

from referee.engine.state.world import World
from referee.engine.things import Id
from referee.rules.red_strike.counters import (
    air_counters,
    ground_counters,
    missile_counters,
    naval_counters,
    transport_counters,
)
from referee.rules.strike.counters import units as strike
from referee.rules.strike.counters.forces import Forces

SIDES = {"nato": "NATO", "wp": "WP"}
TYPES = strike.TYPES | {"adn": "ADN site", "base": "Air base", "installation": "Other installation"}
ROLES = air_counters.ROLES | naval_counters.ROLES | ground_counters.ROLES


@dataclass(frozen=True, kw_only=True)
class Unit(
    air_counters.AirCounter,
    transport_counters.TransportCounter,
    naval_counters.NavalCounter,
    missile_counters.MissileCounter,
    ground_counters.GroundCounter,
):
    """A card shows its parts' rows and badges from the last part to the first."""

    def held_with(self, world: World) -> Iterable[Id]:
        """A base goes with its aircraft on the ground, and a transport with its troops."""
        parked = (each.id for each in world.referring(Unit, self, "base") if not each.marker) if self.is_base else ()
        cargo = (each.id for each in world.referring(Unit, self, "aboard"))
        return [*super().held_with(world), self.aboard, *parked, *cargo]

    @property
    def air_capacity(self) -> int | None:
        return self.deck if self.is_naval else super().air_capacity


_FORCES = Forces(Unit)
in_play = _FORCES.in_play
own = _FORCES.own
enemies = _FORCES.enemies
ships = _FORCES.ships
stack = _FORCES.stack
strikers = _FORCES.strikers
