"""A strike in one submission: it launches, flies to its target, attacks, flies home and lands [16.4]."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import Any

from referee.engine.errors import Invalid, Refusal
from referee.engine.forms.fields import NOTHING_PICKED, Field, Fields, Values, choice, current, hex_field
from referee.engine.forms.unit_fields import pick
from referee.engine.map import terrain
from referee.engine.play.declare import action, step
from referee.engine.play.odds import Odds
from referee.engine.play.table import Table
from referee.engine.play.turns import phase
from referee.engine.selection import Selection
from referee.engine.state.world import View, World
from referee.engine.things import Id
from referee.engine.timetable import Prerequisite
from referee.rules.red_strike.air import bombing, strikes
from referee.rules.red_strike.air.bombing import PURPOSES, Plan
from referee.rules.red_strike.battlefield import air_bases
from referee.rules.red_strike.battlefield.battles import aims_at_cardboard, open_battles
from referee.rules.red_strike.counters.ground_counters import tracks_ground
from referee.rules.red_strike.counters.units import Unit, enemies, stack, strikers
from referee.rules.red_strike.flights import close_support, fuel, landing, missions
from referee.rules.strike import ledger, paths, track
from referee.rules.strike.air import strike_plans
from referee.rules.strike.air.strike_plans import Candidate, Muster, way
from referee.rules.strike.blind import walk
from referee.rules.strike.counters.bands import flight_cost
from referee.rules.strike.counters.units import Marker, where

_STRIKE = Marker(mission="strike")


def _ready(view: View) -> Selection[Unit]:
    """Those whose hex the app knows. Bombers from a holding box have none, and are flown by hand."""
    return air_bases.ready(view, view.viewer, "offensive").where(lambda unit: where(view, unit))


def _fuelled(view: View, refuel: bool) -> list[tuple[Unit, str, int | None]]:
    """Each ready aircraft as it would take off, with its hex and its MP."""

    def work() -> list[tuple[Unit, str, int | None]]:
        units = (unit.changed({"refuelled": True}) if refuel and unit.ifr else unit for unit in _ready(view))
        return [(unit, hex := where(view, unit), fuel.allowance(view, unit, hex)) for unit in units]

    return view.once((_fuelled, refuel), work)


def _round_trip(view: View, start: str, hex: str, allowance: int | None) -> int | None:
    """Its MP, if it can be flown [11.2]."""
    mp = view.once((_round_trip, start, hex), lambda: paths.flight_mp(view, start, hex, start))
    return mp if mp is not None and (allowance is None or mp <= allowance) else None


def muster(view: View, target: Unit | None, hex: str, refuel: bool = False) -> Muster:
    def candidate(unit: Unit, start: str, mp: int, allowance: int | None) -> Candidate:
        is_jammer = unit.role == "ew" and bool(view.option("jamming"))
        return Candidate(
            unit,
            start,
            mp,
            allowance,
            bombing.usual_rating(unit, target) if bombing.is_armed(_STRIKE, unit, target) else None,
            missions.can_escort(unit),
            missions.price(view, unit, missions.COST["strike"], unit.refuelled),
            missions.price(view, unit, missions.COST["jammer"] if is_jammer else 1, unit.refuelled),
        )

    def work() -> list[Candidate]:
        trips = ((unit, start, _round_trip(view, start, hex, has), has) for unit, start, has in _fuelled(view, refuel))
        return [candidate(unit, start, mp, has) for unit, start, mp, has in trips if mp is not None]

    candidates = view.once((muster, target and target.id, hex, refuel), work)
    return Muster(candidates, missions.MAX_UNITS, lambda p: ledger.can_pay(view, view.viewer, p.sp), False)


def _is_cas(world: World) -> bool:
    return "combat" in phase(world).tags


def _targets(view: View) -> Selection[Unit]:
    """Those that some ready aircraft can attack and get back from."""

    @cache
    def kinds() -> list[tuple[Unit, str, int | None]]:
        able = _fuelled(view, bool(view.option("refueling")))
        return list(
            {(*each[1:], *map(each[0].has, ("b", "as", "ss")), each[0].missile): each for each in able}.values()
        )

    def is_in_reach(target: Unit) -> bool:
        armed = ((start, has) for unit, start, has in kinds() if bombing.is_armed(_STRIKE, unit, target))
        return any(_round_trip(view, start, where(view, target), has) is not None for start, has in armed)

    found = enemies(view).having(lambda unit: not (unit.is_air or unit.type == "ewda" or unit.is_box))
    if _is_cas(view) and (fought := close_support.opponents(view, view.viewer)):
        hexes = {unit.hex for unit in fought}
        found = found.where(lambda unit: unit.type == "ground" and unit.hex in hexes)
    return found.where(lambda unit: not unit.is_immune and is_in_reach(unit))


def _purpose(world: World, values: Values) -> str:
    if values.get("target"):
        return "cas" if _is_cas(world) else "attack"
    is_support = _is_cas(world) and (not tracks_ground(world) or any(each.is_light for each in open_battles(world)))
    return values.get("purpose") or ("cas" if is_support else "interdiction")


def _aim_fields(view: View, chosen: Values) -> list[Field]:
    targets = _targets(view)
    fought = (unit for unit in close_support.opponents(view, view.viewer) if unit in targets) if _is_cas(view) else ()
    aim = pick(
        "target", "Target", targets, default=next(iter(fought), None), optional=True, refresh=True, empty="A hex"
    )
    if current(aim, chosen):
        return [aim]
    if not aims_at_cardboard(view, view.viewer):
        return [aim, hex_field(label="Hex to interdict", refresh=True)]
    why = choice("purpose", "Purpose", PURPOSES, default=_purpose(view, {}), refresh=True)
    likely = close_support.likely_hex(view, view.viewer) or None
    return [aim, hex_field(label="Target hex", default=likely, refresh=True), why]


def _form(view: View, chosen: Values) -> Fields:
    if chosen is NOTHING_PICKED:
        return []  # A hex can always be given, so no home page need search for a target.
    fields = _aim_fields(view, chosen)
    values = {field.name: current(field, chosen) for field in fields}
    target = view.find(Unit, values["target"])
    if not (hex := where(view, target) if target else values["hex"]):
        return fields
    is_too_far = not any(each.rating for each in muster(view, target, hex).candidates)
    tankers = [replace(field, default=is_too_far, refresh=True) for field in missions.refuel_field(view)]
    able = muster(view, target, hex, any(current(field, chosen) for field in tankers))
    has_a_choice = bool(
        target and bombing.has_a_choice(_STRIKE, view.each(Unit, strike_plans.ids(able.candidates)), target)
    )
    modifiers = strikes.modifier_fields(view, target, hex, _purpose(view, values), has_a_choice=has_a_choice)
    is_painted = terrain.features(view, hex) is not None
    help = "For a raid from two bases. Left empty, it is next to the base that is nearer the target."
    return [
        *fields,
        *able.fields(view, chosen),
        *(replace(field, more=is_painted) if field.name == "terrain" else field for field in modifiers),
        strikes.OTHER_MODIFIER,
        *strike_plans.way_fields(),
        hex_field("form_up", "Form-up hex", optional=True, more=True, help=help),
        *tankers,
        *missions.single_field(view, _ready(view)),
    ]


def _plan(world: World, values: Values) -> Plan:
    return strikes.plan_of(world, {**values, "purpose": _purpose(world, values)})


def _forecast(view: View, values: Values) -> Odds | None:
    units = (unit.changed({"single": values.get("single", False)}) for unit in view.each(Unit, values["strike"]))
    return track.forecast(view, [bombing.shot(view, unit, _plan(view, values)) for unit in units])


def _of_its_attack(need: Prerequisite) -> Prerequisite:
    def objection(world: World, side: str, values: Values) -> str:
        purpose = _purpose(world, values) if values else "cas"
        aim = {"target": values.get("target"), "hex": values.get("hex"), "purpose": purpose}
        return need.objection(world, side, aim)

    return Prerequisite(objection, need.rule)


AS_CAS = tuple(map(_of_its_attack, close_support.NEEDS))
"""Nothing can come between its launch and its attack, so it needs at once all that the attack will."""


def _meeting_place(world: World, starts: Sequence[str], toward: str) -> str:
    """Where a raid forms up: close to a take-off hex, and in none [16.4.2]."""
    nearer = min(starts, key=lambda start: flight_cost(world, start, toward) or 0)
    return next((hex for hex in paths.flight(world, nearer, toward) if hex not in starts), toward)


@action(
    "fly-strike",
    "Fly a strike",
    group="Air",
    rules=["16.4", "16.4.2", "16.6", "16.7"],
    form=_form,
    forecast=_forecast,
    when=lambda view: bool(_ready(view).having(missions.can_strike)),
    now=lambda view: not missions.is_busy(view),
    verb="Fly it",
    help="The app flies it there and back, and asks the defender on the way. The odds are before any defence.",
)
def fly_strike(t: Table, /, strike: Sequence[Id], escort: Sequence[Id], via: str, back: str, **values: Any) -> None:
    plan = _plan(t, values)
    if not (hex := plan["hex"]):
        raise Refusal("Pick a target, or give a hex.")
    out, home = strike_plans.turning_points(via, back)
    units = t.each(Unit, (*strike, *escort))
    starts = sorted({where(t, unit) for unit in units})
    form_up = (values["form_up"] or _meeting_place(t, starts, [*out, hex][0])) if len(starts) > 1 else ""
    options = {name: values[name] for name in ("refuel", "single") if name in values}
    parts = missions.send_off(t, strike, escort, hex, form_up=form_up, **options)
    strikes.check_aim(t, t.each(Unit, strike), plan)
    for unit in units if out or home else ():
        start = where(t, unit)
        missions.require_range(t, unit, *filter(None, (start, form_up, *out, hex, *home, form_up, start)))
    for unit in units:
        t.change(unit, routed=True)
    first = way(t, form_up or starts[0], *out, hex)
    last = way(t, hex, *home)
    for part in parts:
        if path := way(t, part.hex, form_up) if form_up else first:
            walk.move_path.run(t, part.id, path, stop=False)
        _note_company(t, part)
    for start, path in ((form_up, first), (hex, last)):
        if start and path:
            paths.checked(t, parts[0].changed({"hex": start}), path)
    if form_up:
        t.then(leave_form_up, units=list(strike), hex=form_up, path=first)
    t.then(reach_target, units=list(strike), plan=plan)
    t.then(leave_target, units=[unit.id for unit in units], hex=hex, path=last)


def _flights_in(world: World, units: Sequence[Id], hex: str) -> list[Marker]:
    """The markers of those that have come to a hex, and have not set out for home."""
    aloft = (unit.marker for unit in world.remaining(Unit, units) if unit.marker and not unit.homeward)
    return [flight for flight in world.each(Marker, dict.fromkeys(aloft)) if flight.hex == hex]


@step("leave-form-up", rules=["16.4.2"])
def leave_form_up(t: Table, units: Sequence[Id], hex: str, path: str) -> None:
    for raid in _flights_in(t, units, hex) if path else ():
        if strikers(t, raid):
            _note_company(t, raid)
            walk.travel(t, raid, path.split())


@step("reach-target")
def reach_target(t: Table, units: Sequence[Id], plan: Plan) -> None:
    """Another attack may have destroyed its target while it was paused."""
    target = t.find(Unit, plan["target"])
    raids = [raid for raid in _flights_in(t, units, plan["hex"]) if bombing.armed(t, raid, target)]
    if raids and not (target and target.lost and not target.damage_hidden(t)):
        strikes.go_in(t, raids[0], plan)
    else:
        t.say("The strike is not made.", "14.2", "result")


@step("leave-target")
def leave_target(t: Table, units: Sequence[Id], hex: str, path: str) -> None:
    for flight in _flights_in(t, units, hex) if path else ():
        for unit in stack(t, flight):
            t.change(unit, homeward=True)
        walk.travel(t, flight, path.split())
    t.then(landing.bring_home, units=units)


def _company(world: World, raid: Marker) -> int:
    return sum(not unit.aborted for unit in stack(world, raid))


def _note_company(t: Table, raid: Marker, *, is_chased: bool = False) -> None:
    for unit in stack(t, raid):
        t.change(unit, company=_company(t, raid), knows_of_chase=is_chased)


@step("reconsider-strike", rules=["14.2", "16.4.3.5"])
def reconsider(t: Table, marker: Id) -> None:
    """On its way out a mission may turn back or aside. It is asked after a loss, and when it sees fighters take off."""
    raid = t.find(Marker, marker)
    laden = strikers(t, raid) if raid and raid.course else []
    if not raid or not laden or not laden[0].routed or laden[0].homeward:
        return
    is_chased = not t.blind and bool(t.referring(Unit, raid, "quarry"))
    has_lost = _company(t, raid) < laden[0].company
    if not (has_lost or (is_chased and not laden[0].knows_of_chase)):
        return
    why = f"{strike_plans.LOSSES if has_lost else 'is being intercepted'} in {raid.hex}"
    detour = strike_plans.via_field(f"To go on to {raid.course[-1]} by another way.")
    answer = strike_plans.ask_to_go_on(t, raid, why, "16.4.3.5", detour)
    _note_company(t, raid, is_chased=is_chased)
    if answer is None:
        t.then_as(raid.side, landing.head_home, marker=marker)
    elif answer["via"]:
        walk.travel(t, raid, _detour(t, raid, answer["via"]))


def _detour(t: Table, raid: Marker, via: str) -> Sequence[str]:
    try:
        return paths.checked(t, raid, way(t, raid.hex, *paths.turning_points(via), raid.course[-1])).hexes
    except Refusal as refusal:
        if refusal.overridable:
            raise
        raise Invalid({"via": str(refusal)}) from None
