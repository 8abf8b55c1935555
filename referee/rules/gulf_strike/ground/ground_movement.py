"""Moving ground units along a path, and changing formation [Ground Unit Movement]."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cache
from itertools import pairwise

from referee.engine.errors import Refusal
from referee.engine.forms.fields import Field, Fields, Values, choice, choices, current, text
from referee.engine.forms.unit_fields import pick, pick_many
from referee.engine.map import placement
from referee.engine.map.terrain import features, knows
from referee.engine.play import timing
from referee.engine.play.declare import action, step
from referee.engine.play.table import Table
from referee.engine.state.world import View
from referee.engine.things import Id
from referee.engine.words import listed
from referee.rules import chores
from referee.rules.gulf_strike.counters import clock, geography
from referee.rules.gulf_strike.counters.clock import War
from referee.rules.gulf_strike.counters.geography import TERRAINS, is_strategic
from referee.rules.gulf_strike.counters.options import ground_war
from referee.rules.gulf_strike.counters.pieces import CONTACT, FORMATIONS
from referee.rules.gulf_strike.counters.previews import preview
from referee.rules.gulf_strike.counters.selection import hearers, names, own
from referee.rules.gulf_strike.counters.units import Unit
from referee.rules.gulf_strike.ground import ambush, move_costs
from referee.rules.gulf_strike.ground.combats import Combat
from referee.rules.gulf_strike.ground.move_costs import RULE, changes, may_change_maps, pay, points_left
from referee.rules.gulf_strike.network import lines
from referee.rules.gulf_strike.supply import supply_points
from referee.rules.gulf_strike.territory import ground_modes, zones
from referee.rules.gulf_strike.territory.going import ROAD, Ground
from referee.rules.gulf_strike.territory.occupation import occupy
from referee.rules.strike.counters import markers
from referee.rules.strike.detection import concealment, scouting

GOING = (*TERRAINS, "road")
_TERRAIN = re.compile("in_[0-9]{4}")


def _is_astray(view: View, unit: Unit, path: Sequence[str]) -> bool:
    """Whether no terrain could make this a legal path. No hex costs less than half a point."""
    if unit.ma is not None and len(path) > 2 * unit.ma:
        return True
    return any(placement.fault(view, hex) or unit.cannot_be_in(features(view, hex) or frozenset()) for hex in path)


def _terrain_fields(view: View, start: str, path: Sequence[str], *, is_astray: bool) -> dict[str, Field]:
    """For the hexes of which the map cannot tell all. To leave the Operational Map costs what the hex left would."""
    ground = Ground(view, view.viewer)
    priced = [(here if is_strategic(hex) else hex, ground.hexside(here, hex)) for here, hex in pairwise((start, *path))]
    fields = {}
    for hex in (hex for hex, crossed in priced if hex[:1].isdigit() and crossed != ROAD):
        kind = ground.terrain(hex)
        field = choice(f"in_{hex}", f"Terrain in {hex}", GOING, more=is_astray or bool(kind))
        if not ground.has_rivers:
            fields[hex] = replace(field, default=kind or "clear")
        elif not (kind and ground.has_roads):
            is_wanted = not kind and geography.is_land(view, hex)
            fields[hex] = replace(field, optional=not is_wanted, more=not is_wanted, empty="As painted")
    return fields


def _declared_terrains(chosen: Values) -> dict[str, str]:
    return {name.removeprefix("in_"): value for name, value in chosen.items() if _TERRAIN.fullmatch(name) and value}


def _way(
    view: View, units: Sequence[Unit], waypoints: object, formation: str, change: str, chosen: Values
) -> list[str]:
    """For a form that is still being filled in: no path while the waypoints cannot be read."""
    if not (units and isinstance(waypoints, str)):
        return []
    rivers = re.findall("[0-9]{4}", str(chosen.get("rivers", "")))
    try:
        return move_costs.way(view, units, waypoints, formation, change, [*_declared_terrains(chosen), *rivers])
    except Refusal:
        return []


def _why_stuck(view: View, unit: Unit) -> str:
    if ground_modes.barred(view, unit):
        return "Not in this segment"
    return "" if points_left(view, [unit]) > 0 else "No MP left"


def _has_a_mover(view: View) -> bool:
    return bool(own(view).having(lambda unit: unit.type == "ground").where(lambda unit: not _why_stuck(view, unit)))


def _move_form(view: View, chosen: Values) -> Fields:
    why_stuck = cache(lambda id: _why_stuck(view, view.get(Unit, id)))
    able = own(view).having(lambda unit: unit.type == "ground").by(lambda unit: bool(why_stuck(unit.id)))
    which = pick_many("units", "Units", able, aside=lambda unit: why_stuck(unit.id), refresh=True)
    units = view.each(Unit, current(which, chosen) or ())
    start = units[0].hex if units else ""
    is_routed = bool(start) and knows(view, "rivers")
    after = f", after {start}" if start else ""
    help = f"The hexes where it turns and ends{after}. Straight lines join them."
    if is_routed:
        help = "Where it ends: the app finds the cheapest way. To choose the way, give hexes on it first."
    way = text("path", "Path", optional=True, refresh=True, help=help)
    is_rigid = all(unit.is_truck for unit in units)
    formation = choice(
        "formation", "Change formation to", FORMATIONS, optional=True, hidden=is_rigid, refresh=True, empty="No change"
    )
    change = choice(
        "change",
        "Change formation",
        {"before": "Before moving", "after": "After moving"},
        optional=True,
        more=True,
        refresh=is_routed,
        empty="As usual",
        help="That is before for Travel and Movement to Contact, and otherwise after.",
    )
    path = _way(view, units, current(way, chosen), current(formation, chosen), current(change, chosen), chosen)
    is_astray = any(_is_astray(view, unit, path) for unit in units)
    terrains = _terrain_fields(view, start, path, is_astray=is_astray) if path else {}
    # A program may still declare what the map can tell.
    for hex in filter(lambda hex: f"in_{hex}" in chosen, (start, *path) if is_routed else ()):
        terrains.setdefault(hex, choice(f"in_{hex}", f"Terrain in {hex}", GOING, optional=True, hidden=True))
    rivers = choices(
        "rivers",
        "Entered across a river, off the road",
        {hex: hex for hex in path},
        optional=True,
        more=True,
        hidden=not path or is_routed,
    )
    unplaced = [combat for combat in view.theirs(Combat) if not combat.hex]
    join = pick("join", "Into the defense of", unplaced, optional=True, hidden=not unplaced)

    def cost(t: Table) -> str:
        way_there = {"path": current(way, chosen), "join": current(join, chosen)}
        timing.check(t, move_ground.id, {"units": [unit.id for unit in units], **way_there})
        given = {hex: kind for hex, field in terrains.items() if (kind := current(field, chosen))}
        rest = (current(field, chosen) for field in (formation, change, rivers, join))
        plan = move_costs.plan(t, units, path, given, *rest)
        unit = plan.slowest(t, units)
        parts = [f"{float(cost):g} for {hex}" for hex, cost in zip(path, plan.costs[unit.id], strict=True)]
        parts += [f"{plan.forming} for {FORMATIONS[plan.formation]}"] if changes(unit, plan.formation) else []
        out_of = "" if unit.ma is None else f" of {float(points_left(t, [unit])):g}"
        warning = f" In {path[-1]} it would be cut off." if lines.cut_off_in(view, units, path[-1:]) else ""
        return f"{float(plan.total(unit)):g}{out_of} MP: {listed(parts)}.{warning}"

    # Terrain that has yet to be entered would leave the preview out of date.
    if units and (path or current(formation, chosen)) and all(each.more or each.hidden for each in terrains.values()):
        way = replace(way, help=preview(view, cost) or help)
    return [which, way, *terrains.values(), formation, change, rivers, *([join] if unplaced else [])]


@action(
    "move-ground",
    "Move ground units",
    group="Ground",
    rules=[RULE, "Formations", "Stacking", zones.RULE, "Inter-Map Movement"],
    form=_move_form,
    when=ground_war,
    now=_has_a_mover,
    undo="free-if-alone",
    probes=lambda world, side: ambush.are_out(world, world.enemy(side)),
    verb="Move",
)
def move_ground(
    t: Table,
    /,
    units: Sequence[Id],
    path: str,
    formation: str | None,
    change: str | None,
    rivers: Sequence[str],
    join: Id | None = None,
    **given: str,
) -> None:
    stack = t.each(Unit, units)
    terrains = _declared_terrains(given)
    hexes = move_costs.way(t.known_to(stack[0].side), stack, path, formation, change, [*terrains, *rivers])
    plan = move_costs.plan(t, stack, hexes, terrains, formation, change, rivers, join)
    if combat := t.find(Combat, join):
        t.change(combat, defenders=[*combat.defenders, *units])
        pay(t, stack, 0)
        markers.reveal(t, stack, RULE)
        t.announce(f"{combat.name}: the defense is joined by {names(stack)}.", RULE, "board")
    is_open = all(unit.is_public(t) for unit in stack)
    for hex, terrain in terrains.items():
        if terrain != "road" and is_open:
            geography.mark(t, hex, terrain=terrain)
    if plan.formation and plan.forms_first:
        reform(t, stack, plan.formation, plan.forming)
    if hexes and is_open:
        t.change(t.one(War), ground_moves=t.one(War).ground_moves + 1)
    prices = {id: [str(cost) for cost in costs] for id, costs in plan.costs.items()}
    legs = list(zip(hexes, prices[stack[0].id], strict=True))
    formation = "" if plan.forms_first else plan.formation
    t.then(march, units=units, legs=legs, formation=formation, forming=plan.forming, prices=prices)


def reform(t: Table, units: Sequence[Unit], formation: str, cost: int) -> None:
    troops = [t.change(u, formation=formation, formed_in=clock.turn(t)) for u in units if changes(u, formation)]
    pay(t, troops, cost)
    # Movement to Contact has no marker.
    job = "Take the Formation marker off" if formation == CONTACT else f"Put a {FORMATIONS[formation]} marker on"
    news = f"{names(troops)}: now in {FORMATIONS[formation]}, for {cost} MP."
    chores.give(t, hearers(t, troops), f"{job} {names(troops)}, for {cost} MP.", "Formations", news=news)


def _is_held_back(t: Table, stack: Sequence[Unit], hex: str) -> bool:
    """Whether a change of maps fails for an enemy or a cut that the side did not know of [Special Supply Rules]."""
    here, side = stack[0].hex, stack[0].side
    if is_strategic(here) and not is_strategic(hex) and zones.find_hidden(t, side, hex, rule=RULE):
        return True
    if not (here and is_strategic(here) != is_strategic(hex) and supply_points.are_traced(t)):
        return False
    if may_change_maps(t, t, stack, here, hex) or not may_change_maps(t, t.known_to(side), stack, here, hex):
        return False
    t.tell(side, f"Cut off in {here} or {hex}, and so unable to change maps: {names(stack)}.", RULE, "result")
    return True


@step("walk-ground-path", rules=[RULE])
def march(
    t: Table,
    units: Sequence[Id],
    legs: Sequence[tuple[str, str]],
    formation: str,
    forming: int,
    prices: Mapping[Id, Sequence[str]] | None = None,
) -> None:
    """An ambush or a hidden enemy ends the walk. The units may then go on with what they have left.

    Each unit pays its own `prices` for the legs, or without them the price that is given with each leg.
    """
    stack = t.each(Unit, units)
    entered = []
    is_halted = bool(legs) and concealment.set_out(t, stack)
    for n, (hex, price) in enumerate(() if is_halted else legs):
        if is_halted := _is_held_back(t, stack, hex):
            break
        cost = {unit.id: Fraction(prices[unit.id][n] if prices else price) for unit in stack}
        left = {unit.id: max(points_left(t, [unit]), Fraction()) for unit in stack}
        kind = ambush.kind_of(t, stack)
        short = None
        if detachment := ambush.sprung(t, stack[0].side, hex, kind):
            is_halted = True
            cost = {id: points + ambush.DELAY for id, points in cost.items()}
            markers.reveal(t, stack, ambush.RULE)
            t.then_as(detachment.side, ambush.resolve, detachment=detachment.id, units=units, kind=kind)
            short = next((id for id in cost if cost[id] > left[id]), None)
        for unit in stack:
            pay(t, [unit], left[unit.id] if short or is_strategic(hex) else cost[unit.id])
        if short:
            needed, had = float(cost[short]), float(left[short])
            t.announce(f"Entering {hex} would take {needed:g} MP, and {had:g} are left.", ambush.RULE)
            break
        occupy(t, stack, hex)
        stack = [t.change(unit, entered_in=clock.moment(t)) for unit in stack]
        entered.append(hex)
        if is_halted := t.side in concealment.make_contact(t) or is_halted:
            break
    if legs:
        by = f" by {' '.join(entered[:-1])}" if len(entered) > 1 else ""
        ending = f"to {entered[-1]}{by}" if entered else f"no further than {stack[0].hex or 'the hex before'}"
        spent = [f"{t.fresh(unit).spent:g}" for unit in stack]
        each = listed(spent) if len(set(spent)) > 1 else spent[0]
        chores.give(
            t,
            hearers(t, stack),
            f"Move {names(stack)} {ending}: {each} MP spent.",
            RULE,
            news=f"{names(stack)} moved {ending}: {each} MP spent.",
        )
    if formation and not is_halted:
        reform(t, stack, formation, forming)
    for unit in stack if entered else ():
        t.then(scouting.unit_arrives, unit=unit.id)
