"""Zones of control [2.6]."""

from collections.abc import Iterable

from referee.engine.map import terrain, tracing
from referee.engine.map.painting import Painting
from referee.engine.state.world import World
from referee.rules.red_strike.battlefield import command, land
from referee.rules.red_strike.counters.units import Unit

LEAST = 3
"""RE of assault units."""


def _extends(painted: Painting, here: str, there: str, knows_rivers: bool) -> bool:
    return not knows_rivers or land.between(painted, here, there).isdisjoint(("major-river", "blocked"))


class Zones:
    """The hexes that one side's stacks control: those that its enemy knows of, unless `hidden_too`.

    Read it before anything changes.
    """

    def __init__(self, world: World, side: str, *, hidden_too: bool = False) -> None:
        self._world = world
        self._hidden_too = hidden_too
        self._painted = terrain.painted(world)
        self._stacks = command.troops(world, side).by_hex()
        self._around = tracing.around(self._painted, world.option("grid"), _extends, land.is_mapped(world))
        self._exerting: dict[str, list[Unit]] = {}

    def _from(self, hex: str) -> list[Unit]:
        if hex not in self._exerting:
            assault = [unit for unit in self._stacks[hex] if unit.is_assault]
            counted = assault if self._hidden_too else [unit for unit in assault if not unit.is_hidden(self._world)]
            is_penned = bool(counted) and counted[0].side == "nato" and land.is_in_west_berlin(self._world, hex)
            self._exerting[hex] = counted if command.regiments(counted) >= LEAST and not is_penned else []
        return self._exerting[hex]

    def exerted_by(self, hex: str) -> list[Unit]:
        """The units whose zone a hex is in."""
        if not hex or self._stacks.keys().isdisjoint(self._around[hex]):
            return []
        if "impassable" in self._painted.features.get(hex, ()):
            return []
        return [unit for each in self._around[hex] if each in self._stacks for unit in self._from(each)]

    def __contains__(self, hex: str) -> bool:
        return bool(self.exerted_by(hex))

    def outside(self, known: set[str]) -> Iterable[str]:
        """All its hexes but the `known` ones. A stack deep in those costs almost nothing."""
        around = self._around
        fronting = (hex for hex in self._stacks if not known.issuperset(around[hex]) and self._from(hex))
        beside = set[str]().union(*map(around.__getitem__, fronting)) - known
        return (hex for hex in beside if "impassable" not in self._painted.features.get(hex, ()))
