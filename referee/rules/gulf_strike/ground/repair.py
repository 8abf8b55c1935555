"""Repairing units and airfields in the End Stage [Repair]."""

from collections.abc import Sequence

from referee.engine.forms.fields import Fields, Values
from referee.engine.forms.unit_fields import pick_many
from referee.engine.play import timing
from referee.engine.play.declare import action, step
from referee.engine.play.table import Table
from referee.engine.state.world import View, World
from referee.engine.things import Id
from referee.engine.words import count
from referee.rules import chores
from referee.rules.gulf_strike.counters import airfields, clock, geography
from referee.rules.gulf_strike.counters.geography import Site
from referee.rules.gulf_strike.counters.pieces import INFANTRY, US, USSR
from referee.rules.gulf_strike.counters.selection import based_at, in_play, own
from referee.rules.gulf_strike.counters.units import Unit
from referee.rules.gulf_strike.network import lines
from referee.rules.gulf_strike.supply import outlays, supply_points
from referee.rules.gulf_strike.territory import zones
from referee.rules.strike import ledger
from referee.rules.strike.counters import markers

RULE = "Repair"


def cost(world: World, unit: Unit) -> int:
    base = world.find(Unit, unit.base)
    if (
        unit.is_naval
        or not supply_points.applies(world)
        or (base and base.is_naval)
        or supply_points.is_exempt(world, base or unit)
    ):
        return 0
    if unit.is_air or (unit.role in ("", *INFANTRY) and unit.role != "special-forces"):
        return 1
    if unit.is_truck:
        return 2
    if unit.role in ("armor", "air-defense"):
        return 4
    return 3


def _is_repairable(unit: Unit) -> bool:
    if unit.is_naval:
        return unit.type == "surface" and unit.nation in (US, USSR) and not unit.repaired
    return (unit.is_air and not unit.is_from_off_map) or unit.is_assault or unit.role in ("truck", "air-defense")


def barred(world: World, unit: Unit, known: World | None = None) -> str:
    """Why a damaged unit cannot be repaired in this End Stage, if it cannot. `known` is its side's view of `world`."""
    now = clock.turn(world)
    base = world.find(Unit, unit.base)
    if unit.is_naval:
        return "" if unit.in_port and unit.docked_in < now else "it has not spent this Game-Turn In Port"
    if unit.repaired_in == now:
        return "it has been repaired in this Game-Turn"
    if unit.is_air:
        if not (base.is_base if base else unit.has_unlisted_base):
            return "it is not at an airbase"
        if base and any(each.repaired_in == now for each in based_at(world, base)):
            return "its base repairs one air unit a Game-Turn"
        if clock.this_turn(world, unit.flew_in):
            return "it has flown in this Game-Turn"
    elif not (unit.is_truck or unit.formation == "reconstitution"):
        return "it is not in Reconstitution formation"
    elif zones.is_near_enemy_counter(world, unit.side, unit.hex):
        return "an enemy is adjacent"
    points = cost(world, unit)
    payer = lines.believed(known or world, base or unit) if points else unit
    has_points = ledger.can_pay(world, unit.side, points, supply_points.pool_for(world, payer))
    is_paid = not points or (has_points and supply_points.reaches_source(world, payer))
    return "" if is_paid else f"it cannot draw {points} SP from a source"


def _repair_form(view: View, chosen: Values) -> Fields:
    damaged = [unit for unit in own(view) if unit.hits and _is_repairable(unit)]
    notes = {
        unit.id: f"{count(unit.hits, 'Hit')}; {barred(view, unit) or f'{cost(view, unit)} SP'}"
        for unit in sorted(damaged, key=lambda unit: bool(barred(view, unit)))
    }
    return [pick_many("units", "Remove one Hit from", notes)]


def _is_due(view: View) -> bool:
    """The phase comes first, to spare a trace."""
    is_time = not timing.objection(view, view.viewer, repair.id)
    return is_time and any(u.hits and _is_repairable(u) and not barred(view, u) for u in own(view))


@action(
    "repair",
    "Repair",
    group="End Stage",
    rules=[RULE],
    form=_repair_form,
    now=_is_due,
    undo="free",
)
def repair(t: Table, units: Sequence[Id]) -> None:
    for unit in t.each(Unit, units):
        reason = barred(t, unit, t.known_to(unit.side))
        payer = t.find(Unit, unit.base) or unit
        payer = lines.expected(t, payer) if cost(t, unit) else payer
        t.require(not reason, f"{unit.name} cannot be repaired: {reason}.", RULE)
        is_supplied = reason or not payer.is_ground or supply_points.is_supplied(t, payer)
        who = "its airbase" if unit.is_air else "it"
        t.require(is_supplied, f"{unit.name} cannot be repaired: {who} is out of supply.", "Ground Unit Supply")
        pool = supply_points.pool_for(t, payer)
        ledger.record(t, unit.side, -cost(t, unit), f"repair of {unit.name}", RULE, pool)
        outlays.note(t, pool, spent=cost(t, unit))
        t.change(unit, hits=unit.hits - 1, repaired=unit.is_naval, repaired_in=clock.turn(t))
        chores.give(
            t,
            markers.knowers(t, unit),
            f"Remove one Hit from {unit.name}.",
            RULE,
            news=f"{unit.name} is repaired of one Hit.",
        )


def _crews(world: World, hex: str) -> list[Unit]:
    """Airbases and Soviet engineers. An air unit stands for an airbase that the app lacks."""
    there = (unit for unit in in_play(world) if unit.hex == hex)
    return [u for u in there if u.type == "base" or u.has_unlisted_base or (u.role, u.nation) == ("engineer", USSR)]


@step("repair-airfields", rules=[RULE])
def repair_airfields(t: Table) -> None:
    for site in t.all(Site):
        for crew in _crews(t, site.name) if site.airfield_hits or site.second_airfield_hits else ():
            if (damaged := airfields.in_need_of(t, crew)) and supply_points.is_supplied_by_source(t, crew):
                geography.mark(t, site.name, **dict.fromkeys(damaged, 0))
                t.announce(f"The airfield in {site.name} is repaired.", RULE, "board")
