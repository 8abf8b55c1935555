"""A strike in one submission: it launches, flies to its target, attacks, flies home and lands [Air Unit Missions]."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import Any

from referee.engine.forms.fields import NOTHING_PICKED, Field, Fields, Values, choice, current, hex_field, number
from referee.engine.forms.unit_fields import pick
from referee.engine.play.declare import action, step
from referee.engine.play.odds import Odds
from referee.engine.play.table import Table
from referee.engine.play.turns import in_phase
from referee.engine.selection import Selection
from referee.engine.state.world import View, World
from referee.engine.things import Id
from referee.engine.timetable import Prerequisite
from referee.rules.gulf_strike import detection
from referee.rules.gulf_strike.air import (
    air_bases,
    board_strikes,
    interdiction,
    landing,
    missions,
    reactions,
    refuelling,
    strikes,
)
from referee.rules.gulf_strike.air.intercept_reach import cost_to_launch_point, launch_point, stand_off, weapons
from referee.rules.gulf_strike.counters import clock, nations
from referee.rules.gulf_strike.counters.pieces import US, USSR
from referee.rules.gulf_strike.counters.selection import alive, enemies, stack, strikers
from referee.rules.gulf_strike.counters.units import Marker, Unit
from referee.rules.gulf_strike.ground import bombardment, cardboard
from referee.rules.gulf_strike.supply import supply_points
from referee.rules.gulf_strike.territory.going import Ground
from referee.rules.gulf_strike.territory.zones import Zones
from referee.rules.strike import paths
from referee.rules.strike.air import strike_plans
from referee.rules.strike.air.strike_plans import Candidate, Muster, Package, way
from referee.rules.strike.blind import walk
from referee.rules.strike.counters.bands import flight_cost
from referee.rules.strike.counters.units import where

RULE = missions.RULE
PURPOSES = {"interdict": "Interdict it", "bomb": "Bomb the ground units there"}


def _ready(view: View) -> Selection[Unit]:
    """Those at war whose hex the app knows. Units from off the map have none, and are flown by hand."""
    placed = air_bases.ready(view, "offensive").where(lambda unit: where(view, unit))
    return placed.where(lambda unit: nations.is_active(view, unit) and not nations.is_neutral(view, unit))


def _fuelled(view: View, refuel: bool) -> list[tuple[Unit, str, int | None]]:
    """Each that is ready, as it would take off, with its hex and its MP."""

    def work() -> list[tuple[Unit, str, int | None]]:
        units = (u.changed({"spent": 0, "refuelled": refuel and u.nation in (US, USSR)}) for u in _ready(view))
        return [(unit, where(view, unit), missions.fuel(unit, Marker())) for unit in units]

    return view.once((_fuelled, refuel), work)


def _hindrance(view: View, unit: Unit) -> str:
    zones = view.once(_hindrance, lambda: Zones(Ground(view), view.viewer).kinds)
    field = air_bases.home_field(view, unit)
    return "in an enemy Zone of Control" if field and {"fluid", "locking"} & zones[field] else ""


def _round_trip(view: View, start: str, hex: str, reach: int, allowance: int | None) -> int | None:
    """The MP to where a weapon of this reach is fired and back, if that can be flown [Air Unit Movement]."""
    key = (_round_trip, start, hex, reach)
    out = view.once(key, lambda: cost_to_launch_point(view, start, hex, reach))
    return 2 * out if out is not None and (allowance is None or 2 * out <= allowance) else None


def _ratings(world: World, unit: Unit, target: Unit | None) -> list[str]:
    if not target:
        return ["b"] if unit.has("b") else []
    return [] if nations.objection(world, unit, target) else weapons([unit], target)


def _reach(world: World, units: Sequence[Unit], target: Unit | None, rating: str = "") -> int:
    return stand_off(world, units, target, rating) if target and target.is_naval else 0


def _can_pay(view: View, package: Package) -> bool:
    """By its base's supply line as it was last judged. The launch traces that afresh, which takes longer."""
    lead = package.strike[0].unit
    payer = view.find(Unit, lead.base) or view.get(Unit, lead.id)
    if payer.type == "depot":
        return package.sp <= supply_points.DEPOT
    return not package.sp or supply_points.can_draw(view, payer, package.sp)


def muster(view: View, target: Unit | None, hex: str, refuel: bool = False) -> Muster:
    def work() -> list[Candidate]:
        able = _fuelled(view, refuel)
        armed = {unit.id: names for unit, _, _ in able if (names := _ratings(view, unit, target))}
        reaches = {unit.id: _reach(view, [unit], target) for unit, _, _ in able if unit.id in armed}
        # An escort need go only as far as the missiles are carried.
        longest = {u.base: reaches[u.id] for u in sorted(view.each(Unit, armed), key=lambda u: reaches[u.id])}
        found = []
        for unit, start, has in able:
            if (mp := _round_trip(view, start, hex, reaches.get(unit.id, longest.get(unit.base, 0)), has)) is None:
                continue
            base = view.find(Unit, unit.base)
            is_free = unit.is_stranded or bool(base and base.is_naval)  # [Air Supply]
            strike_sp, escort_sp = (0 if is_free else missions.cost(unit, task) for task in ("strike", "escort"))
            rating = unit.rating(armed[unit.id][0]) if unit.id in armed else None
            escorts = unit.has("aa") or missions.is_jammer(unit)
            found.append(Candidate(unit, start, mp, has, rating, escorts, strike_sp, escort_sp, _hindrance(view, unit)))
        return found

    candidates = view.once((muster, target and target.id, hex, refuel), work)
    return Muster(candidates, missions.MAX_UNITS, lambda package: _can_pay(view, package), from_one_base=True)


def _targets(view: View) -> Selection[Unit]:
    """Those that some ready aircraft can attack now, and get back from."""

    @cache
    def kinds() -> list[tuple[Unit, str, int | None]]:
        able = _fuelled(view, bool(view.option("refuelling")))
        alike = {(*each[1:], each[0].likeness(), *map(each[0].has, strikes.WEAPONS)): each for each in able}
        return list(alike.values())

    def is_in_reach(target: Unit) -> bool:
        hex = where(view, target)
        armed = (each for each in kinds() if hex and _ratings(view, each[0], target))
        return any(_round_trip(view, at, hex, _reach(view, [u], target), has) is not None for u, at, has in armed)

    need = strikes.IN_COMBAT if in_phase(view, "combat") else strikes.OUT_OF_COMBAT
    found = enemies(view).where(lambda unit: unit.is_naval or bombardment.is_target(view, unit))
    return found.where(lambda unit: not need.objection(view, view.viewer, {"target": unit.id}) and is_in_reach(unit))


def _aim_fields(view: View, chosen: Values) -> list[Field]:
    may_interdict = interdiction.interdict.when(view) and not (clock.is_kept(view) and in_phase(view, "combat"))
    may_bomb = cardboard.has_targets(view, view.viewer)
    takes_a_hex = may_interdict or may_bomb
    if takes_a_hex and chosen is NOTHING_PICKED:
        return []  # A hex can always be given, so no home page need search for a target.
    aim = pick("target", "Target", _targets(view), optional=takes_a_hex, refresh=True, empty="A hex")
    if not takes_a_hex or current(aim, chosen):
        return [aim]
    if not may_bomb:
        return [aim, hex_field(label="Hex to interdict", refresh=True)]
    purposes = PURPOSES if may_interdict else {"bomb": PURPOSES["bomb"]}
    likely = None if may_interdict else board_strikes.likely_hex(view, view.viewer)
    return [
        aim,
        hex_field(label="Target hex", default=likely, refresh=True),
        choice("purpose", "Purpose", purposes, default=next(iter(purposes)), refresh=True, hidden=len(purposes) == 1),
    ]


def _form(view: View, chosen: Values) -> Fields:
    fields = _aim_fields(view, chosen)
    values = {field.name: current(field, chosen) for field in fields}
    target = view.find(Unit, values.get("target"))
    if not (hex := where(view, target) if target else values.get("hex")):
        return fields
    is_too_far = not any(each.rating and not each.hindrance for each in muster(view, target, hex).candidates)
    tankers = [replace(field, default=is_too_far, refresh=True, more=True) for field in refuelling.fields(view, [])]
    crews = muster(view, target, hex, any(current(field, chosen) for field in tankers)).fields(view, chosen)
    fields += crews
    going = view.each(Unit, current(crews[0], chosen) or ())
    if target and going:
        options = {name: strikes.WEAPONS[name] for name in weapons(going, target)}
        fields.append(choice("rating", "Rating", options, default=next(iter(options)), hidden=len(options) == 1))
        fields += [] if target.is_naval else bombardment.fields(view, target)
        fields.append(number("bonus", "Other change to the rating", -9, 9, default=0, amendable=True, more=True))
    elif values.get("purpose") == "bomb":
        fields += board_strikes.target_fields(view, hex)
    elif not target:
        fields += interdiction.patrol_fields(view)
    return [*fields, *strike_plans.way_fields(), *tankers]


def _forecast(view: View, values: Values) -> Odds | None:
    if not (target := view.find(Unit, values["target"])):
        return None
    units = [unit.changed({"base": "", "hex": where(view, target)}) for unit in view.each(Unit, values["strike"])]
    return strikes.odds(view, units, where(view, target), values)


def as_launch(need: Prerequisite) -> Prerequisite:
    """One of a launch, which has another name for its strikers."""
    return Prerequisite(
        lambda world, side, values: need.objection(world, side, {**values, "units": values.get("strike", ())}),
        need.rule,
    )


@action(
    "fly-strike",
    "Fly a strike",
    group="Air",
    rules=[RULE, bombardment.RULE, strikes.RULE, "Interdiction"],
    form=_form,
    forecast=_forecast,
    when=lambda view: bool(_ready(view).having(lambda unit: any(map(unit.has, strikes.WEAPONS)))),
    now=lambda view: not missions.unconcluded(view, view.viewer),
    verb="Fly it",
    help="The app flies it there and back, and asks the defender on the way. The odds are before any defence.",
)
def fly_strike(
    t: Table,
    /,
    target: Id | None,
    strike: Sequence[Id],
    escort: Sequence[Id],
    via: str,
    back: str,
    hex: str = "",
    refuel: bool = False,
    purpose: str = "",
    **attack: Any,
) -> None:
    aim = t.find(Unit, target)
    units = t.each(Unit, strike)
    start = where(t, units[0])
    out, home = strike_plans.turning_points(via, back)
    if aim:
        nations.require_at_war(t, units[0], aim)
        hex = where(t, aim)
    elif purpose == "bomb":
        board_strikes.require_target(t, units[0], hex, attack.get("combat"))
    else:
        interdiction.require_open(t, hex)
    end = launch_point(t, [start, *out][-1], hex, _reach(t, units, aim, attack.get("rating", "")))
    first = way(t, start, *out, end)
    if last := way(t, end, *home):
        flying = [u.changed({"spent": 0, "refuelled": refuel}) for u in t.each(Unit, (*strike, *escort))]
        flight = Marker(side=t.side, name="The mission", hex=end, spent=flight_cost(t, start, *out, end) or 0)
        paths.checked(t, flight, last, flying)
    missions.launch.run(t, "strike", strike, (), escort, refuel=refuel, path=first, stop=False)
    if not (launched := t.find(Marker, t.fresh(units[0]).marker)):
        return  # Its airbase has proved to be cut off.
    marker = t.change(launched, target=hex).id
    if not t.blind:
        reactions.invite(t, launched, aim=hex if aim else "")
    t.then(reach_target, marker=marker, company=len(strike) + len(escort), hex=end, target=target, attack=attack)
    t.then(leave_target, marker=marker, hex=end, path=last)
    t.then(landing.come_home, marker=marker)


@step("reach-target", rules=["Abort"])
def reach_target(t: Table, marker: Id, company: int, hex: str, target: Id | None, attack: Values) -> None:
    """A mission that has had losses on its way may turn back before it attacks from `hex`."""
    if not (flight := t.find(Marker, marker)):
        return
    laden = strikers(t, flight)
    aims = alive(t, [target]) if target else []
    names = [name for aim in aims for name in weapons(laden, aim) if _is_in_range(t, laden, name, aim)]
    has_lost = sum(not unit.aborted for unit in stack(t, flight)) < company
    is_able = flight.hex == hex and bool(names if target else laden)
    if not is_able or (has_lost and strike_plans.ask_to_go_on(t, flight, strike_plans.LOSSES, "Abort") is None):
        t.say("The strike is not made.", "Abort", "result")
    elif target:
        rating = attack["rating"] if attack["rating"] in names else names[0]
        strikes.strike.run(t, marker, target, **{**attack, "rating": rating})
    elif "formation" in attack:
        board_strikes.bomb_board.run(t, marker, hex, **attack)
    else:
        interdiction.interdict.run(t, marker, hex, **attack)


def _is_in_range(world: World, units: Sequence[Unit], rating: str, target: Unit) -> bool:
    hex = where(world, target)
    return any(unit.has(rating) and detection.can_hit(world, unit, rating, hex) is not False for unit in units)


@step("leave-target")
def leave_target(t: Table, marker: Id, hex: str, path: str) -> None:
    if path and (flight := t.find(Marker, marker)) and flight.hex == hex:
        walk.move_path.run(t, marker, path, stop=False)
