"""Zones of Control, and the hexes that ground units may enter, as far as the app knows where units are."""

from collections.abc import Sequence
from fractions import Fraction

from referee.engine.table import Table
from referee.engine.world import World
from referee.rules.gulf_strike import alliances, geography
from referee.rules.gulf_strike.selection import in_play, sighted
from referee.rules.gulf_strike.units import Unit

RULE = "Zones of Control"


def multiple(t: Table, chart: str, row: str, column: str) -> Fraction:
    return Fraction(str(t.chart(chart, row, column)))


def is_passable(world: World, units: Sequence[Unit], hex: str) -> bool:
    """As far as the hex's terrain and country are known."""
    terrain = geography.terrain_of(world, hex)
    cells = (world.cell("terrain", terrain, "armor MP" if u.is_armor else "other MP") for u in units if terrain)
    is_barred = geography.is_sea(world, hex) or alliances.closed_to(world, units[0].side, hex)
    return not is_barred and all(not cell or Fraction(cell.value) for cell in cells)


def enemies_beside(world: World, side: str, hex: str) -> list[Unit]:
    near = [] if geography.is_strategic(hex) else geography.around(world, hex)
    enemies = in_play(world, world.enemy(side))
    return sighted(world, (unit for unit in enemies if unit.hex in near and (unit.is_ground or unit.is_supply)))


def _zone(t: Table, unit: Unit, hex: str) -> str:
    if not unit.is_assault or unit.size == "battalion":
        return "none"
    in_city = "city" in (geography.terrain_of(t, hex), geography.terrain_of(t, unit.hex))
    return str(t.chart("formations", unit.formation, "city ZOC" if in_city else "ZOC"))


def controllers(t: Table, side: str, hex: str, zone: str) -> list[Unit]:
    """The enemy units that project this kind of zone into a hex."""
    return [unit for unit in enemies_beside(t, side, hex) if _zone(t, unit, hex) == zone]


def zone_in(t: Table, side: str, hex: str) -> str:
    return next((zone for zone in ("locking", "fluid") if controllers(t, side, hex, zone)), "")
