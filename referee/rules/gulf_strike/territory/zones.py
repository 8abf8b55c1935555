"""Zones of Control, and the hexes that ground units may enter, as far as the app knows where units are."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from referee.engine.map import placement
from referee.engine.play.table import Table
from referee.engine.state.world import View, World
from referee.rules.gulf_strike.counters import clock, geography
from referee.rules.gulf_strike.counters.selection import cargo_of, ground_in, in_play, sighted
from referee.rules.gulf_strike.counters.units import Unit
from referee.rules.gulf_strike.territory import alliances
from referee.rules.strike.counters.units import where

RULE = "Zones of Control"


def multiple(t: Table, chart: str, row: str, column: str) -> Fraction:
    return Fraction(str(t.chart(chart, row, column)))


def with_engineers(units: Iterable[Unit]) -> bool:
    return any(unit.role == "engineer" for unit in units)


def _cost_columns(unit: Unit, has_engineers: bool) -> list[str]:
    columns = ["armor MP" if unit.is_armor else "other MP"]
    if has_engineers:
        columns.append("MP with engineers")
    return columns


def entry_cost(t: Table, unit: Unit, terrain: str, has_engineers: bool) -> Fraction:
    """Before its formation's multiple; 0 if the terrain is prohibited to it."""
    costs = (multiple(t, "terrain", terrain, column) for column in _cost_columns(unit, has_engineers))
    return min(filter(None, costs), default=Fraction())


def is_passable(world: World, units: Sequence[Unit], hex: str, escort: Sequence[Unit] = (), terrain: str = "") -> bool:
    """As far as the hex's terrain and country, and the chart's cells, are known. Engineers in `escort` help too."""
    terrain = terrain or geography.terrain_of(world, hex)
    has_engineers = with_engineers((*units, *escort))

    def may_enter(unit: Unit) -> bool:
        cells = (world.cell("terrain", terrain, column) for column in _cost_columns(unit, has_engineers))
        return any(not cell or Fraction(cell.value) for cell in cells)

    loads = [load for unit in units for load in cargo_of(world, unit)]
    is_open = geography.is_land(world, hex) and not alliances.closed_to(world, [*units, *loads], hex)
    return is_open and (not terrain or all(map(may_enter, units)))


def require_open(t: Table, units: Sequence[Unit], hex: str, rule: str) -> None:
    """The check of a hex that ground units step into, its terrain and country included."""
    placement.check(t, hex, units, rule=rule)
    t.require(is_passable(t, units, hex), f"These units cannot enter {hex}.", rule, public=True)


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


def _zone(t: Table, unit: Unit, hex: str, terrain: str) -> str:
    if not unit.is_assault or unit.size == "battalion":
        return "none"
    stack = sighted(t, ground_in(t, unit.hex))
    if unit.beached_in == clock.turn(t) and any(each.side != unit.side for each in stack):
        return "none"  # It is not ashore until it has won the beach [Amphibious Landing].
    if not is_passable(t, [unit], hex, [each for each in stack if each.side == unit.side], terrain):
        return "none"
    in_city = "city" in (terrain or geography.terrain_of(t, hex), geography.terrain_of(t, unit.hex))
    return str(t.chart("formations", unit.formation, "city ZOC" if in_city else "ZOC"))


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
