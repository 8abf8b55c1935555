"""Whether a mission has the range to land, and where [Air Unit Movement]."""

from collections.abc import Sequence
from dataclasses import replace

from referee.engine.play.table import Table
from referee.engine.state.world import World
from referee.rules.gulf_strike.air import air_bases
from referee.rules.gulf_strike.air.missions import ENTRIES, airborne, fuel, hex_cost, keep_out
from referee.rules.gulf_strike.counters import geography
from referee.rules.gulf_strike.counters.selection import based_at, cargo_of, ground_in, in_play, sighted, stack
from referee.rules.gulf_strike.counters.units import Marker, Unit
from referee.rules.gulf_strike.territory import alliances
from referee.rules.strike import paths
from referee.rules.strike.counters import units as strike
from referee.rules.strike.counters.bands import flight_cost
from referee.rules.strike.counters.units import where

RULE = "Air Unit Movement"


def way_home(world: World, unit: Unit, hex: str) -> str:
    """The hex of its base or airfield, or the nearest to `hex` by which it may leave the map."""
    if home := world.find(Unit, unit.base):
        return where(world, home)
    edge = next((hexes for model, hexes in ENTRIES.items() if unit.is_a(model)), [unit.hex])
    return min(edge, key=lambda each: flight_cost(world, hex, each) or 0)


def bare_airfield(world: World, unit: Unit) -> str:
    """The Operational Hex that it makes for, if the app has no airbase there to hold it."""
    home = world.find(Unit, unit.base)
    if home and not (home.lost and home.type == "base"):
        return ""
    hex = way_home(world, unit, unit.hex)
    return "" if geography.is_strategic(hex) else hex


def doom(world: World, unit: Unit, flight: strike.Marker) -> str:
    """Why it cannot get home, if it cannot."""
    home = world.find(Unit, unit.base)
    if home and home.lost and home.type != "base":
        return "has nowhere to land"
    if hex := air_bases.wrecked_field(world, unit):
        return f"cannot land on the airfield in {hex}, which is out of use"
    if home and home.lost and geography.holder(world, home.hex) == world.enemy(unit.side):
        return f"cannot land on the airfield in {home.hex}, which the enemy holds"
    field = bare_airfield(world, unit)
    if sighted(world, ground_in(world, field, world.enemy(unit.side))):
        return f"cannot land on the airfield in {field}, which the enemy holds"
    if not home and unit.air_landed_in:  # [Air Unit Missions]
        return "took off from the open, and must return to an airfield"
    needed = flight_cost(world, flight.hex, way_home(world, unit, flight.hex))
    left = fuel(unit, flight)
    if needed is None or left is None or needed <= left:
        return ""
    return f"needs {needed} MP to land, and has {left}"


def turned_away(world: World, unit: Unit, hex: str) -> str:
    """Why the scenario does not let it change to a base or an airfield in this hex, if it does not."""
    if unit.is_from_off_map and not unit.base:
        return f"{unit.name} must leave the map by the edge where it came in."
    return alliances.off_limits(world, unit.changed({"task": "ferry"}), hex)  # To stay there is not to scout.


def _takes(world: World, base: Unit, units: Sequence[Unit]) -> bool:
    if not all(air_bases.may_land_on(unit, base) for unit in units):
        return False
    if any(turned_away(world, unit, where(world, base)) for unit in units):
        return False
    if base.type == "depot":
        return air_bases.is_flat(world, base.hex) and all(air_bases.may_use_depot(world, u, base) for u in units)
    if base.is_naval:
        return len({*(unit.id for unit in based_at(world, base)), *(unit.id for unit in units)}) <= base.deck
    return not alliances.closed_to(world, units, base.hex)


def refuge(world: World, units: Sequence[Unit], flight: strike.Marker) -> Unit | None:
    """The nearest other base, or else depot, that will take these units, and that they are known to reach."""
    found = []
    for base in in_play(world, units[0].side).having(lambda unit: unit.is_base or unit.type == "depot"):
        away = flight_cost(world, flight.hex, where(world, base))
        is_in_range = not any(doom(world, unit.changed({"base": base.id}), flight) for unit in units)
        if away is not None and is_in_range and base.id != units[0].base and _takes(world, base, units):
            found.append((not base.is_base, away, base.name, base))
    return min(found, key=lambda each: each[:3])[3] if found else None


def onward_base(world: World, unit: Unit, hex: str) -> Unit | None:
    """Where an interceptor lands after a fight in `hex`, if taking off expends its depot [Mobile Supply Points]."""
    spent = flight_cost(world, way_home(world, unit, hex), hex) or 0
    return refuge(world, [unit], Marker(side=unit.side, hex=hex, spent=spent))


def unmeasured_bases(world: World, unit: Unit, hex: str) -> list[Unit]:
    """The other bases and depots that would take it, where only the board can tell their range from `hex`."""
    sites = in_play(world, unit.side).having(lambda each: each.is_base or each.type == "depot")
    others = (base for base in sites if base.id != unit.base and flight_cost(world, hex, where(world, base)) is None)
    flight = Marker(side=unit.side, hex=hex)
    return [b for b in others if _takes(world, b, [unit]) and not doom(world, unit.changed({"base": b.id}), flight)]


def doomed(world: World, flight: Marker) -> list[Unit]:
    """Its units that can reach no base."""
    return [unit for unit in stack(world, flight) if doom(world, unit, flight) and not refuge(world, [unit], flight)]


def warn_of_losses(t: Table) -> None:
    """At Done, since the end of the Action Stage may come by the enemy's tap."""
    sides = t.sides if t.settings.solo else [side for side in t.sides if side == t.side]
    for flight in (flight for side in sides for flight in airborne(t, side)):
        for unit in doomed(t, flight):
            fate = "Land it at an airfield in range, or it is eliminated when this Action Stage ends."
            t.require(False, f"{unit.name} {doom(t, unit, flight)}. {fate}", RULE)


def _flying(world: World, marker: strike.Marker, units: Sequence[strike.Unit]) -> list[Unit]:
    return [unit for unit in units if isinstance(unit, Unit)] or stack(world, marker)


def _fuel_left(world: World, marker: strike.Marker, units: Sequence[strike.Unit] = ()) -> int | None:
    return min(
        (left for unit in _flying(world, marker, units) if (left := fuel(unit, marker)) is not None), default=None
    )


def _review(world: World, marker: strike.Marker, units: Sequence[strike.Unit], plot: paths.Plot) -> paths.Plot:
    """The allowance is for the round trip."""
    there = marker.changed({"hex": plot.hexes[-1], "spent": marker.spent + plot.cost})
    for unit in _flying(world, marker, units):
        if not (reason := doom(world, unit, there)):
            plot = plot.with_way_home(flight_cost(world, there.hex, way_home(world, unit, there.hex)))
            continue
        warning = f"{unit.name} cannot return from {there.hex}: it {reason}."
        # One that has spent all its points is lost before it can drop its load.
        is_spent = fuel(unit, there) == 0 and cargo_of(world, unit)
        if other := refuge(world, [unit], there):
            plot = replace(plot, note=f"{warning} It can reach {other.name}.")
        elif unit.task in ("ferry", "transport") and not is_spent:
            plot = replace(plot, note=f"{warning} It must land within its range.")
        else:
            return replace(
                plot, problem=f"{warning} With no airfield in range it is eliminated.", may_be_overruled=True
            )
    return plot


FLIGHT = paths.Mobility("air", hex_cost, _fuel_left, keep_out, at_table=True, review=_review)
