"""Zones of Control, and the hexes that ground units may enter, as far as the app knows where units are."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Any

from referee.engine.charts import Cell
from referee.engine.map import placement
from referee.engine.play.table import Table
from referee.engine.state.world import View, World
from referee.rules.gulf_strike.counters import clock, geography
from referee.rules.gulf_strike.counters.selection import ground_in, in_play, sighted, stacks
from referee.rules.gulf_strike.counters.units import Unit
from referee.rules.gulf_strike.territory.going import (
    PLAIN,
    RIVER,
    ROAD,
    Address,
    Ground,
    Lazy,
    cost_columns,
    crosses,
    with_engineers,
)
from referee.rules.strike.counters import markers
from referee.rules.strike.counters.units import where

RULE = "Zones of Control"
ARMOR = "armor"
"""A locking zone of armor, which only armor leaves by moving."""
UNKNOWN = "unknown"


def chart(t: Table, unit: Unit, id: str, row: str, column: str) -> Any:
    """A cell that this unit needs. To ask for it openly would betray one that is hidden."""
    return t.chart(id, row, column, private="" if unit.is_public(t) or not t.blind else unit.side)


def multiple(t: Table, chart: str, row: str, column: str) -> Fraction:
    return Fraction(str(t.chart(chart, row, column)))


def entry_cost(t: Table, unit: Unit, terrain: str, has_engineers: bool) -> Fraction:
    """Before its formation's multiple; 0 if the terrain is prohibited to it."""
    columns = cost_columns(unit.is_armor, has_engineers)
    costs = (Fraction(chart(t, unit, "terrain", terrain, column)) for column in columns)
    return min(filter(None, costs), default=Fraction())


def _at_best(ground: Ground, here: str, hex: str) -> int:
    """Where roads are not known, one may bridge a river."""
    crossed = ground.hexside(here, hex)
    return PLAIN if crossed == RIVER and not ground.has_roads else crossed


def may_cross(world: World, units: Sequence[Unit], here: str, hex: str) -> bool:
    """As far as the hexside is known."""
    return crosses(_at_best(Ground(world, units[0].side), here, hex), with_engineers(units))


def is_passable(world: World, units: Sequence[Unit], here: str, hex: str) -> bool:
    """As far as the hexside, the hex's terrain and country, and the chart's cells are known."""
    ground = Ground(world, units[0].side)
    return ground.admits(units, hex, _at_best(ground, here, hex))


def doubt(world: World, units: Sequence[Unit], here: str, hex: str) -> str:
    """In a game that goes by its map, what only the board can tell of a step that `is_passable`."""
    ground = Ground(world, units[0].side)
    crossed = ground.hexside(here, hex)
    if crossed == RIVER and not with_engineers(units):
        return f"if a road crosses the river at {hex}"
    is_unpainted = ground.has_rivers and hex and crossed != ROAD and not ground.terrain(hex)
    return f"if the terrain in {hex} allows" if is_unpainted else ""


def require_open(t: Table, units: Sequence[Unit], hex: str, rule: str) -> None:
    """The check of a hex that ground units step into, its terrain, country and hexside included."""
    placement.check(t, hex, units, rule=rule)
    is_open = all(is_passable(t, stack, hex_left, hex) for hex_left, stack in by_hex(units).items())
    t.require(is_open, f"These units cannot enter {hex}.", rule, public=True)


def by_hex(units: Sequence[Unit]) -> dict[str, list[Unit]]:
    return {hex: [unit for unit in units if unit.hex == hex] for hex in dict.fromkeys(unit.hex for unit in units)}


def in_contact(view: View, units: Iterable[Unit], foes: Iterable[Unit]) -> bool:
    """Whether any of these units is next to one of the foes, or may be because a hex is not known."""
    held = {foe.hex for foe in foes}
    near = (not unit.hex or "" in held or not held.isdisjoint(geography.around(view, unit.hex)) for unit in units)
    return bool(held) and any(near)


def enemies_beside(world: World, side: str, hex: str) -> list[Unit]:
    near = [] if geography.is_strategic(hex) else geography.around(world, hex)
    enemies = in_play(world, world.enemy(side)).having(lambda unit: unit.is_ground or unit.is_supply)
    held = world.once((enemies_beside, side), lambda: {unit.hex for unit in enemies})
    return [] if held.isdisjoint(near) else sighted(world, (unit for unit in enemies if unit.hex in near))


def is_near_enemy_counter(world: World, side: str, hex: str) -> bool:
    """Whether one that the side knows of is in or next to the hex, of any kind that stays on the map."""
    near = [] if geography.is_strategic(hex) or not hex else [hex, *geography.around(world, hex)]
    counters = in_play(world, world.enemy(side)).having(
        lambda unit: unit.is_ground or unit.is_supply or unit.is_naval or unit.is_stranded or unit.type == "ewda"
    )
    return any(where(world, unit) in near and (unit.is_public(world) or not unit.is_hidden(world)) for unit in counters)


def find_hidden(
    t: Table, side: str, hex: str, *, beside: bool = False, assault_only: bool = False, rule: str = "Transport"
) -> bool:
    """Show a side that comes into a hex the hidden enemy in it, or `beside` it too. Whether there was any."""
    near = geography.around(t, hex) if beside and hex and not geography.is_strategic(hex) else ()
    found = [unit for each in (hex, *near) for unit in ground_in(t, each, t.enemy(side)) if unit.is_hidden(t)]
    if not any(unit.is_assault or not assault_only for unit in found):
        return False
    for units in by_hex(found).values():
        markers.reveal(t, units, rule)
    return True


def _cell(ground: Ground, unit: Unit, stack: Sequence[Unit], hex: str, terrain: str = "") -> Address | None:
    """The chart's cell for the zone that a unit of this stack has in a hex beside it, if it could enter that."""
    if not unit.is_assault or unit.size == "battalion":
        return None
    if unit.beached_in == clock.turn(ground.world) and any(each.side != unit.side for each in stack):
        return None  # It is not ashore until it has won the beach [Amphibious Landing].
    escort = [each for each in stack if each.side == unit.side]
    if not ground.admits([unit], hex, ground.hexside(unit.hex, hex), escort, terrain):
        return None
    in_city = "city" in (terrain or ground.terrain(hex), ground.terrain(unit.hex))
    return "formations", unit.formation, "city ZOC" if in_city else "ZOC"


def _zone(t: Table, unit: Unit, hex: str, terrain: str) -> str:
    cell = _cell(Ground(t, t.enemy(unit.side)), unit, sighted(t, ground_in(t, unit.hex)), hex, terrain)
    return str(t.chart(*cell)) if cell else "none"


class Zones:
    """The enemy's zones, for a search that never asks. Every unit in the world counts, so a check gives it a view."""

    def __init__(self, ground: Ground, side: str) -> None:
        world = ground.world
        enemy = world.enemy(side)
        self._ground = ground
        self._ours = stacks(world, side)
        self._cells: Lazy[Address, Cell | None] = Lazy(lambda address: world.cell(*address, enemy))
        self.stacks = stacks(world, enemy)
        self.kinds = Lazy(self._kinds)
        """Those that reach a hex: "fluid", "locking", `ARMOR` and `UNKNOWN`."""
        self.missing: dict[str, Address] = {}
        """The cell that each `UNKNOWN` hex waits for."""

    def is_beside(self, hex: str) -> bool:
        return not self.stacks.keys().isdisjoint(self._ground.around[hex])

    def exerted_by(self, hex: str) -> list[Sequence[Unit]]:
        """The stacks whose zones reach a hex."""
        beside = sorted(self.stacks.keys() & self._ground.around[hex])
        return [self.stacks[near] for near in beside if self._kinds_from(near, hex)]

    def _kinds(self, hex: str) -> set[str]:
        return {kind for near in self.stacks.keys() & self._ground.around[hex] for kind in self._kinds_from(near, hex)}

    def _kinds_from(self, near: str, hex: str) -> set[str]:
        found = set()
        stack = (*self.stacks[near], *self._ours.get(near, ()))
        for unit in self.stacks[near]:
            if not (address := _cell(self._ground, unit, stack, hex)):
                continue
            cell = self._cells[address]
            if not cell:
                self.missing[hex] = min(address, self.missing.get(hex, address))
            found.add(cell.value if cell else UNKNOWN)
            if cell and cell.value == "locking" and unit.is_armor:
                found.add(ARMOR)
        return found - {"none"}


def controllers(t: Table, side: str, hex: str, zone: str, terrain: str = "") -> list[Unit]:
    """The enemy units that project this kind of zone into a hex. A move gives its `terrain` before that is noted."""
    return [unit for unit in enemies_beside(t, side, hex) if _zone(t, unit, hex, terrain) == zone]


def zone_in(t: Table, side: str, hex: str) -> str:
    return next((zone for zone in ("locking", "fluid") if controllers(t, side, hex, zone)), "")


def is_pinned(t: Table, units: Sequence[Unit], hex: str, terrain: str = "") -> bool:
    """Whether enemy armor locks these units in the hex, so that only Withdrawal can take them out of it."""
    if all(unit.is_armor for unit in units):
        return False
    return any(each.is_armor for each in controllers(t, units[0].side, hex, "locking", terrain))
