"""Zones of Control and stacking [Zones of Control; Stacking], as far as the app knows where units are."""

from collections.abc import Sequence
from fractions import Fraction

from referee.engine.table import Table
from referee.engine.world import World
from referee.rules.gulf_strike import alliances, geography
from referee.rules.gulf_strike.printed import playing
from referee.rules.gulf_strike.units import IRAN, US, Unit, ground_in, in_play, sighted

RULE = "Zones of Control"
STACKING_LIMIT = 5
TWO_AIRFIELDS = ("2720", "5211")
"""Tehran and Ashkabad. The rulebook gives no hex for Basra, the third."""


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


def overstacking(world: World, arriving: Sequence[Unit], hex: str, formation: str) -> str:
    """Why these units may not end a move in this hex, if they may not."""
    there = [unit for unit in ground_in(world, hex, arriving[0].side) if unit.id not in {each.id for each in arriving}]
    units = [*there, *arriving]
    if sum(unit.type == "base" for unit in units) > (4 if hex in TWO_AIRFIELDS else 2):
        return "An airfield holds two airbases."
    if geography.is_strategic(hex):
        return ""
    counted = (u for u in units if u.type == "ground" and u.size != "battalion" and u.role not in ("hq", "truck"))
    if (brigades := sum(unit.bulk // 3 for unit in counted)) > STACKING_LIMIT:
        return f"That would put {brigades} brigades in {hex}, and the limit is {STACKING_LIMIT}."
    if any(sum(unit.role == role for unit in units) > 1 for role in ("hq", "truck")):
        return "A hex holds one headquarters and one truck."
    if playing(world, 2, 3) and {US, IRAN} <= {unit.nation for unit in units}:
        return "US and Iranian units never stack together."
    if formation and any(u.type == "ground" and not u.is_truck and u.formation != formation for u in there):
        return "All units in a stack must be in one formation."
    return ""
