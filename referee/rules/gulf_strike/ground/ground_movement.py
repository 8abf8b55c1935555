"""Moving ground units along a path, and changing formation [Ground Unit Movement]."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from referee.engine.errors import Refusal
from referee.engine.forms.fields import Field, Fields, Values, choice, choices, current, text
from referee.engine.forms.unit_fields import pick, pick_many
from referee.engine.map import placement
from referee.engine.map.terrain import features
from referee.engine.play import timing
from referee.engine.play.declare import action, step
from referee.engine.play.table import Table
from referee.engine.state.world import View
from referee.engine.things import Id
from referee.engine.words import listed
from referee.rules.gulf_strike.counters import clock, geography
from referee.rules.gulf_strike.counters.clock import War
from referee.rules.gulf_strike.counters.geography import TERRAINS, is_strategic
from referee.rules.gulf_strike.counters.options import ground_war
from referee.rules.gulf_strike.counters.pieces import CONTACT, FORMATIONS
from referee.rules.gulf_strike.counters.previews import preview
from referee.rules.gulf_strike.counters.selection import alive, cargo_of, hearers, names, own
from referee.rules.gulf_strike.counters.units import Unit
from referee.rules.gulf_strike.ground import ambush
from referee.rules.gulf_strike.ground.combats import Combat
from referee.rules.gulf_strike.supply import supply_points
from referee.rules.gulf_strike.territory import alliances, ground_modes, stacking, zones
from referee.rules.gulf_strike.territory.occupation import occupy
from referee.rules.strike.counters import bands, markers
from referee.rules.strike.detection import concealment, scouting

RULE = "Ground Unit Movement"
INTERDICTION = 2
UNLIMITED = 99
"""The allowance of a unit whose counter has not been entered."""


def points_left(t: Table, units: Sequence[Unit]) -> Fraction:
    def left(unit: Unit) -> Fraction:
        points = Fraction(UNLIMITED if unit.ma is None else unit.ma)
        if unit.air_landed_in == clock.turn(t):
            points /= 2  # [Transport]
        if unit.moved_in == clock.moment(t):
            points -= Fraction(unit.spent).limit_denominator(100)
        return points

    return min(map(left, units))


def pay(t: Table, units: Sequence[Unit], points: Fraction | int) -> None:
    for unit in alive(t, (unit.id for unit in units)):
        already = unit.spent if unit.moved_in == clock.moment(t) else 0
        t.change(unit, spent=already + float(points), moved_in=clock.moment(t))


def _terrain_cost(t: Table, unit: Unit, terrain: str, has_engineers: bool) -> Fraction:
    """0 if the terrain is prohibited. A truck is always in Travel formation."""
    pace = zones.multiple(t, "formations", "travel" if unit.is_truck else unit.formation, "terrain multiple")
    return zones.entry_cost(t, unit, terrain, has_engineers) * pace


def check_crossing(t: Table, units: Sequence[Unit], here: str, hex: str) -> None:
    """Of a river, off the road [Rivers]."""
    crosses = zones.with_engineers(units) or here in geography.site(t, hex).bridges
    t.require(crosses, f"The river at {hex} needs a road, a bridge or engineers.", "Terrain", public=True)


def check_map_supply(t: Table, units: Sequence[Unit], here: str, hex: str) -> None:
    """Of a step from one map to the other [Special Supply Rules]."""
    loads = [supply_points.as_carried(t, load) for unit in units for load in cargo_of(t, unit) if load.is_ground]
    on_both_maps = (unit.changed({"hex": each}) for unit in (*units, *loads) for each in (here, hex))
    is_supplied = all(supply_points.is_supplied(t, unit) for unit in on_both_maps)
    t.require(is_supplied, "Only a unit in supply in both hexes changes maps.", RULE, public=True, side=units[0].side)


def _check_map_edge(t: Table, here: str, hex: str) -> None:
    gate, edge = (hex, here) if is_strategic(hex) else (here, hex)
    is_joined = edge in bands.crossings(t).get(gate, ())
    t.require(is_joined, f"The chart of Transitional Hexes does not join {here} to {hex}.", "Inter-Map Movement")


def _price(
    t: Table,
    units: Sequence[Unit],
    path: Sequence[str],
    terrains: Mapping[str, str],
    rivers: Sequence[str],
) -> dict[Id, list[Fraction]]:
    """What each hex costs each unit. It checks only what the mover can see."""
    side = units[0].side
    here = units[0].hex
    has_engineers = zones.with_engineers(units)
    costs: dict[Id, list[Fraction]] = {unit.id: [] for unit in units}
    for n, hex in enumerate(path):
        # Troops that have yet to win a beach do not hold it against reserves [Amphibious Landing].
        if not any(each.landing and each.hex == hex for each in t.all(Combat, t.enemy(side))):
            placement.check(t, hex, units, rule=RULE)
        alliances.require_entry(t, units, hex)
        if here and is_strategic(here) != is_strategic(hex):
            _check_map_edge(t, here, hex)
            check_map_supply(t, units, here, hex)
            is_new = is_strategic(here) and clock.is_kept(t) and any(clock.this_turn(t, u.entered_in) for u in units)
            t.require(not is_new, f"The units did not begin the Game-Turn in {here}.", "Inter-Map Movement")
        if is_strategic(hex):
            t.require(
                n == len(path) - 1, "A ground unit stops in the first Strategic Hex it enters.", RULE, public=True
            )
            if not here or is_strategic(here):
                t.require(not any(u.moved_in == clock.moment(t) for u in units), "That takes a whole move.", RULE)
                for unit in units:
                    costs[unit.id].append(max(points_left(t, [unit]), Fraction()))
                here = hex
                continue
        terrain = terrains.get(here if is_strategic(hex) else hex) or geography.terrain_of(t, here) or "clear"
        prices = {unit.id: _terrain_cost(t, unit, terrain, has_engineers) for unit in units}
        t.require(all(prices.values()), f"These units cannot enter {hex}.", RULE, public=True)
        if hex in rivers:
            check_crossing(t, units, here, hex)
        # A road changes what a hex costs, and not the zones that reach into it.
        underfoot = "" if terrains.get(here) == "road" else terrains.get(here, "")
        holders = zones.controllers(t, side, here, "locking", underfoot)
        has_moved = n or any(unit.entered_in == clock.moment(t) for unit in units)
        t.require(
            not (holders and has_moved),
            f"The units must stop in {here}: a locking Zone of Control.",
            zones.RULE,
            public=True,
        )
        is_pinned = zones.is_pinned(t, units, here, underfoot)
        t.require(not is_pinned, f"Enemy armor locks {here}: only Withdrawal can leave it.", zones.RULE, public=True)
        extra = 0
        if zones.controllers(t, side, here, "fluid", underfoot):
            extra += 1  # For leaving a fluid Zone of Control.
        if geography.site(t, hex).interdicted and not has_engineers and hex not in path[:n]:
            extra += INTERDICTION  # The first entry removes the marker [Interdiction].
        for id, price in prices.items():
            costs[id].append(price + extra)
        here = hex
    return costs


def _changes(unit: Unit, formation: str | None) -> bool:
    """Units that move together may be in several formations where there is no stacking, or the app has no hex."""
    return bool(formation) and not unit.is_truck and unit.formation != formation


@dataclass(frozen=True)
class _Plan:
    costs: Mapping[Id, Sequence[Fraction]]
    formation: str
    """The one that the units change to, if they change."""
    forming: int
    forms_first: bool

    def total(self, unit: Unit) -> Fraction:
        return sum(self.costs[unit.id], Fraction(self.forming if _changes(unit, self.formation) else 0))

    def slowest(self, t: Table, stack: Sequence[Unit]) -> Unit:
        """The unit that the move leaves with the least to spare."""
        return min(stack, key=lambda unit: points_left(t, [unit]) - self.total(unit))


def _plan(
    t: Table,
    stack: Sequence[Unit],
    hexes: Sequence[str],
    terrains: Mapping[str, str],
    formation: str | None,
    change: str | None,
    rivers: Sequence[str],
    join: Id | None,
) -> _Plan:
    """What a move costs, once it has passed every rule check."""
    if len({unit.hex for unit in stack}) > 1:
        raise Refusal("Units that move together start in one hex.", RULE)
    formation = formation if formation and any(_changes(unit, formation) for unit in stack) else ""
    if not (hexes or formation or join):
        raise Refusal("Give a path, or a new formation.")
    stays = not (hexes or join)
    for unit in stack:
        t.require(stays or unit.beached_in != clock.turn(t), f"{unit.name} has just landed.", "Amphibious Landing")
        t.require(stays or unit.halted_in != clock.turn(t), f"{unit.name} has just landed.", "Interdiction")
        is_again = _changes(unit, formation) and unit.formed_in == clock.turn(t)
        t.require(not is_again, f"{unit.name} has changed formation.", "Formations")
    is_first = change == "before" or (not change and formation in (CONTACT, "travel"))
    marching = [u.changed({"formation": formation}) if is_first and _changes(u, formation) else u for u in stack]
    costs = _price(t, marching, hexes, terrains, rivers)
    forming = int(t.chart("formations", formation, "MP to enter")) if formation else 0
    plan = _Plan(costs, formation, forming, is_first)
    slowest = plan.slowest(t, stack)
    total, left = plan.total(slowest), points_left(t, [slowest])
    t.require(total <= left, f"That costs {float(total):g} MP, and they have {float(left):g}.", RULE, public=True)
    stacking.require_room(t, stack, hexes[-1] if hexes else stack[0].hex, formation)
    if combat := t.find(Combat, join):
        crowded = stacking.crowding(t, combat.defending(t), stack, formation)
        t.require(not crowded, crowded, "Stacking", public=all(unit.is_public(t) for unit in stack))
    return plan


def _is_astray(view: View, unit: Unit, path: Sequence[str]) -> bool:
    """Whether no terrain could make this a legal path. No hex costs less than half a point."""
    if unit.ma is not None and len(path) > 2 * unit.ma:
        return True
    return any(placement.fault(view, hex) or unit.cannot_be_in(features(view, hex) or frozenset()) for hex in path)


def _terrain_fields(view: View, start: str, path: Sequence[str], *, is_astray: bool) -> dict[str, Field]:
    """Leaving the Operational Map costs what the hex left would [Inter-Map Movement]."""
    exits = [start] if path and is_strategic(path[0]) and start[:1].isdigit() else []
    known = {hex: geography.terrain_of(view, hex) for hex in (*exits, *path) if not is_strategic(hex)}
    return {
        hex: choice(
            f"in_{hex}", f"Terrain in {hex}", (*TERRAINS, "road"), default=kind or "clear", more=is_astray or bool(kind)
        )
        for hex, kind in known.items()
    }


def _move_form(view: View, chosen: Values) -> Fields:
    able = own(view).having(lambda unit: unit.type == "ground")
    which = pick_many("units", "Units", able.by(lambda unit: bool(ground_modes.barred(view, unit))), refresh=True)
    units = view.each(Unit, current(which, chosen) or ())
    start = units[0].hex if units else ""
    after = f", after {start}" if start else ""
    help = f"The hexes where it turns and ends{after}. Straight lines join them."
    way = text("path", "Path", optional=True, refresh=True, help=help)
    path = geography.traced(view, start, current(way, chosen)) if units else []
    terrains = _terrain_fields(view, start, path, is_astray=any(_is_astray(view, unit, path) for unit in units))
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
        empty="As usual",
        help="That is before for Travel and Movement to Contact, and otherwise after.",
    )
    crossed = {hex: hex for hex in path}
    rivers = choices(
        "rivers", "Entered across a river, off the road", crossed, optional=True, more=True, hidden=not path
    )
    unplaced = [combat for combat in view.theirs(Combat) if not combat.hex]
    join = pick("join", "Into the defense of", unplaced, optional=True, hidden=not unplaced)

    def cost(t: Table) -> str:
        way_there = {"path": current(way, chosen), "join": current(join, chosen)}
        timing.check(t, move_ground.id, {"units": [unit.id for unit in units], **way_there})
        given = {hex: current(field, chosen) for hex, field in terrains.items()}
        plan = _plan(t, units, path, given, *(current(field, chosen) for field in (formation, change, rivers, join)))
        unit = plan.slowest(t, units)
        parts = [f"{float(cost):g} for {hex}" for hex, cost in zip(path, plan.costs[unit.id], strict=True)]
        parts += [f"{plan.forming} for {FORMATIONS[plan.formation]}"] if _changes(unit, plan.formation) else []
        out_of = "" if unit.ma is None else f" of {float(points_left(t, [unit])):g}"
        return f"{float(plan.total(unit)):g}{out_of} MP: {listed(parts)}."

    # Terrain that has yet to be entered would leave the preview out of date.
    if units and (path or current(formation, chosen)) and all(field.more for field in terrains.values()):
        way = replace(way, help=preview(view, cost) or help)
    return [which, way, *terrains.values(), formation, change, rivers, *([join] if unplaced else [])]


@action(
    "move-ground",
    "Move ground units",
    group="Ground",
    rules=[RULE, "Formations", "Stacking", zones.RULE, "Inter-Map Movement"],
    form=_move_form,
    when=ground_war,
    now=lambda view: any(unit.type == "ground" and not ground_modes.barred(view, unit) for unit in own(view)),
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
    hexes = geography.trace(t, stack[0].hex, path)
    terrains = {name.removeprefix("in_"): terrain for name, terrain in given.items()}
    plan = _plan(t, stack, hexes, terrains, formation, change, rivers, join)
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
    troops = [t.change(u, formation=formation, formed_in=clock.turn(t)) for u in units if _changes(u, formation)]
    pay(t, troops, cost)
    # Movement to Contact has no marker.
    job = "Take the Formation marker off" if formation == CONTACT else f"Put a {FORMATIONS[formation]} marker on"
    t.tell(hearers(t, troops), f"{job} {names(troops)}, for {cost} MP.", "Formations", "board")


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
        t.tell(hearers(t, stack), f"Move {names(stack)} {ending}: {each} MP spent.", RULE, "board")
    if formation and not is_halted:
        reform(t, stack, formation, forming)
    for unit in stack if entered else ():
        t.then(scouting.unit_arrives, unit=unit.id)
