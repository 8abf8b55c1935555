"""How much may stand in one hex [Stacking]."""

from collections.abc import Sequence

from referee.engine.play.table import Table
from referee.engine.state.world import World
from referee.rules.gulf_strike.counters import geography
from referee.rules.gulf_strike.counters.airfields import TWO_AIRFIELDS
from referee.rules.gulf_strike.counters.pieces import BATTALIONS, IRAN, US
from referee.rules.gulf_strike.counters.printed import playing
from referee.rules.gulf_strike.counters.selection import ground_in
from referee.rules.gulf_strike.counters.units import Unit

STACKING_LIMIT = 5


def _has_formation(unit: Unit) -> bool:
    """A truck is always in Travel formation, and an airbase cannot spend the points to change."""
    return unit.type == "ground" and not unit.is_truck


def overstacking(world: World, arriving: Sequence[Unit], hex: str, formation: str = "") -> str:
    """Why these units may not come to rest in this hex, if they may not. `formation` is one that they change to."""
    if not hex:
        return ""
    there = [unit for unit in ground_in(world, hex, arriving[0].side) if unit.id not in {each.id for each in arriving}]
    units = [*there, *arriving]
    brings_base = any(unit.type == "base" for unit in arriving)  # Those already there may be in Basra.
    if brings_base and sum(unit.type == "base" for unit in units) > (4 if hex in TWO_AIRFIELDS else 2):
        return "An airfield holds two airbases."
    return "" if geography.is_strategic(hex) else crowding(world, there, arriving, formation, hex)


def crowding(
    world: World, there: Sequence[Unit], arriving: Sequence[Unit], formation: str = "", hex: str = "one hex"
) -> str:
    """Why these units may not share an Operational Hex, which the app need not know, if they may not."""
    units = {unit.id: unit for unit in (*there, *arriving)}.values()
    counted = (u for u in units if u.type == "ground" and u.size != "battalion" and u.role not in ("hq", "truck"))
    if (brigades := sum(BATTALIONS[unit.size] // 3 for unit in counted)) > STACKING_LIMIT:
        return f"That would put {brigades} brigades in {hex}, and the limit is {STACKING_LIMIT}."
    if any(sum(unit.role == role for unit in units) > 1 for role in ("hq", "truck")):
        return "A hex holds one headquarters and one truck."
    if playing(world, 2, 3) and {US, IRAN} <= {unit.nation for unit in units}:
        return "US and Iranian units never stack together."
    coming = {formation or unit.formation for unit in arriving if _has_formation(unit)}
    if coming and len(coming | {unit.formation for unit in there if _has_formation(unit)}) > 1:
        return "All units in a stack must be in one formation."
    return ""


def require_room(t: Table, arriving: Sequence[Unit], hex: str, formation: str = "") -> None:
    crowded = overstacking(t, arriving, hex, formation)
    t.require(not crowded, crowded, "Stacking", public=all(unit.is_public(t) for unit in arriving))
