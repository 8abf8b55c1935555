"""Aborting, flying home and landing [11.2, 14.2, 16.1, 26.3]."""

from collections.abc import Sequence
from dataclasses import fields as dataclass_fields

from referee.engine.errors import Refusal
from referee.engine.forms.fields import Fields, Values, current, hex_field
from referee.engine.forms.unit_fields import pick, pick_many
from referee.engine.play.declare import action, always, step
from referee.engine.play.table import Table
from referee.engine.play.turns import is_active
from referee.engine.state.world import View, World
from referee.engine.things import NONE, Id, field_names
from referee.engine.words import listed, natural
from referee.rules.red_strike import events
from referee.rules.red_strike.battlefield import air_bases
from referee.rules.red_strike.counters.air_counters import Sortie, tracks_sorties
from referee.rules.red_strike.counters.doctrine import doctrine
from referee.rules.red_strike.counters.units import Unit, in_play, own, stack
from referee.rules.red_strike.flights import fuel, holding_boxes, missions
from referee.rules.strike import paths
from referee.rules.strike.air.landing import end_sortie, mission_field, tell_of_landing
from referee.rules.strike.blind import walk
from referee.rules.strike.counters import markers
from referee.rules.strike.counters import units as strike
from referee.rules.strike.counters.markers import combatants
from referee.rules.strike.counters.units import Marker, where

_ON_THE_GROUND = {f.name: f.default for f in dataclass_fields(Sortie) if f.name not in field_names(strike.Unit)}
FAR = 10_000


def is_in_range(world: World, unit: Unit, hex: str, base: Unit, spent: int = 0) -> bool:
    """Whether it has the MP to fly from a hex to a base, as far as the app can tell [11.2]."""
    needed = paths.flight_mp(world, hex, holding_boxes.end(world, unit, base))
    has = fuel.allowance(world, unit, hex, base)
    return has is None or spent + (needed or 0) <= has


def _is_taken(world: World, base: Unit, unit: Unit) -> bool:
    """A field holds one air unit, which may still be on its way there [10.2]."""
    if not base.is_field:
        return False
    coming = (each for each in world.referring(Unit, base, "bound") if each.id != unit.id and not each.lost)
    return bool(air_bases.based_at(world, base)) or any(coming)


def _sure_bases(world: World, unit: Unit) -> list[Unit]:
    return [u for u in in_play(world, unit.side) if u.is_base and air_bases.is_sure_to_take(world, u, unit)]


def _havens(world: World, unit: Unit) -> list[Unit]:
    """The other bases where it could land, at any range."""
    bases = (base for base in _sure_bases(world, unit) if base.id != unit.base)
    return [base for base in bases if not (base.is_box or _is_taken(world, base, unit))]


def refuge(world: World, unit: Unit, hex: str, spent: int = 0) -> Unit | None:
    """The nearest other base in range where it can land, one of its own nation's if there is one [26.3]."""
    free = [base for base in _havens(world, unit) if is_in_range(world, unit, hex, base, spent)]

    def rank(base: Unit) -> tuple[bool, bool, int, str]:
        away = paths.flight_mp(world, hex, where(world, base))
        return not air_bases.welcomes(world, base, unit), base.is_field, FAR if away is None else away, base.name

    return min(free, key=rank, default=None)


def is_eligible(world: World, unit: Unit, base: Unit, in_range: Sequence[Unit]) -> bool:
    """A flight ends at another nation's base only if none of its own is in range. A field is no nation's [26.3]."""
    national = (each for each in in_range if not (each.is_field or each.is_box))
    return air_bases.welcomes(world, base, unit) or not any(air_bases.welcomes(world, each, unit) for each in national)


def in_reach(world: World, unit: Unit, hex: str, spent: int = 0) -> list[Unit]:
    """The bases where it could land, its own included."""
    return [base for base in _sure_bases(world, unit) if is_in_range(world, unit, hex, base, spent)]


def require_eligible(t: Table, unit: Unit, base: Unit, hex: str, spent: int = 0) -> None:
    may_land = is_eligible(t, unit, base, in_reach(t, unit, hex, spent))
    t.require(may_land, f"{base.name} is run by another nation, and one of its own is in range.", "26.3")


def destination(world: World, unit: Unit, hex: str) -> Unit | None:
    home = world.find(Unit, unit.bound or unit.base)
    if not home or air_bases.is_open(home):
        return home
    flight = world.find(Marker, unit.marker)
    return refuge(world, unit, hex, flight.spent if flight else 0) or home


def rebase(t: Table, unit: Unit, base: Unit) -> None:
    """An aircraft that ends up at another base. At an airport, or a foreign base, it flies no more this turn."""
    stranded = base.is_field or not air_bases.welcomes(t, base, unit)
    t.change(unit, base=base.id, sorties=0 if stranded else t.fresh(unit).sorties)
    if base.role == "airport" and not is_active(t, unit.side):
        t.change(unit, flown=False)  # It may fly on in its side's next segment [16.1.4].
    grounded = ", with no sortie left" if stranded else ""
    t.tell(unit.side, f"{unit.name} is now at {base.name}{grounded}.", "16.1", "board")
    if t.fresh(unit).sorties and _is_over_capacity(t, base):
        t.change(unit, mode="parked")
        t.tell(unit.side, f"{unit.name} is parked: {base.name} is over capacity.", "16.1", "notice")


def _is_over_capacity(world: World, base: Unit) -> bool:
    """Aircraft that were ferried in are in the info box, whatever mode they carry over [16.4.3.2]."""
    active = sum(unit.mode != "parked" and not unit.ferried for unit in air_bases.based_at(world, base))
    return tracks_sorties(world) and base.air_capacity is not None and active > base.air_capacity


@step("divert-interceptors", rules=["16.1", "16.4.3.5"])
def divert_homing(t: Table, unit: Id, hits: int = 0) -> None:
    """Interceptors that are still on their way back to a base that closes make for another."""
    base = t.find(Unit, unit)
    if not base or not base.is_base or air_bases.is_open(base):
        return
    for aircraft in air_bases.based_at(t, base):
        if air_bases.is_homing(t, aircraft) and (other := refuge(t, aircraft, where(t, base))):
            rebase(t, aircraft, other)


def _is_shut_out(world: World, unit: Unit, home: Unit) -> bool:
    """Its base is closed, and the open ones are out of range [16.1]. A VTOL unit needs no base [16.2.8]."""
    return not (air_bases.is_open(home) or unit.is_vtol) and bool(_havens(world, unit))


def touch_down(t: Table, marker: Marker) -> None:
    """Aircraft are undetected again once they land [13]."""
    chasers = {unit.marker for unit in t.referring(Unit, marker, "quarry")}
    tell_of_landing(t, marker, "16.4", to_enemy="has landed")
    landed = {unit.id for unit in stack(t, marker)}
    for patrol in in_play(t, t.enemy(marker.side)).having(lambda unit: unit.engaged):
        # A CAP may meet them again on their next mission [16.4.3.6].
        t.change(patrol, engaged=tuple(id for id in patrol.engaged if id not in landed))
    for unit in stack(t, marker):
        home = destination(t, unit, marker.hex)
        allowance = fuel.allowance(t, unit, marker.hex, home)
        end_sortie(t, unit, **_ON_THE_GROUND)
        has_no_base = home and (home.lost or _is_shut_out(t, unit, home))
        if has_no_base or (allowance is not None and marker.spent > allowance):
            t.tell(unit.side, f"{unit.name} reaches no base, and is eliminated.", "11.2", "result")
            markers.eliminate(t, unit)
        elif home and home.id != unit.base:
            rebase(t, unit, home)
    for chaser in filter(None, (t.find(Marker, id) for id in sorted(chasers))):
        t.then_as(chaser.side, head_home, marker=chaser.id)


def _detach(t: Table, marker: Marker, units: Sequence[Unit]) -> Marker:
    prefix = marker.name.split()[0]
    part = markers.new_marker(t, units, prefix, marker.hex, mission=marker.mission, spent=marker.spent)
    # A blind label follows the lead unit, which may be among those that leave.
    return t.change(part, name=markers.label(t, part.side, prefix, marker.name)) if part.name == marker.name else part


def _divert_if_short(t: Table, unit: Unit, flight: Marker) -> None:
    """An aircraft without the MP for its own base makes for the nearest other, if that is any closer."""
    home = destination(t, unit, flight.hex)
    other = refuge(t, unit, flight.hex, flight.spent)
    way = filter(None, (flight.hex, unit.form_up, holding_boxes.end(t, unit, home) if home else ""))
    needed = paths.flight_mp(t, *way)
    has = fuel.allowance(t, unit, flight.hex, home)
    if not other or needed is None or has is None or flight.spent + needed <= has:
        return
    shorter = paths.flight_mp(t, flight.hex, where(t, other))
    if shorter is not None and (shorter < needed or (home and home.is_box)):
        t.change(unit, bound=other.id, form_up="")


def _ferried(world: World, flight: Marker) -> Unit | None:
    """The aircraft that is on its way to a new base."""
    return next((unit for unit in stack(world, flight) if unit.task == "ferry" and unit.bound), None)


def _last_hex(world: World, unit: Unit, flight: Marker) -> str:
    home = destination(world, unit, flight.hex)
    return holding_boxes.end(world, unit, home) if home else ""


def _next_stop(world: World, unit: Unit, flight: Marker) -> str:
    """An escort stays with a ferried aircraft as far as its new base [16.4.3.9]."""
    ward = _ferried(world, flight)
    goal = _last_hex(world, ward, flight) if ward and not unit.aborted else ""
    return unit.form_up or (goal if goal not in ("", flight.hex) else _last_hex(world, unit, flight))


@step("head-home", rules=["16.4", "16.4.2"])
def head_home(t: Table, marker: Id) -> None:
    """The app flies a routed mission home, by way of a raid's recovery point. The players have flown any other."""
    if not (flight := t.find(Marker, marker)):
        return
    if not missions.is_routed(t, flight):
        touch_down(t, flight)
        return
    parts: dict[str, list[Unit]] = {}
    for unit in stack(t, flight):
        unit = t.change(unit, homeward=True, quarry="", form_up="" if unit.form_up == flight.hex else unit.form_up)
        _divert_if_short(t, unit, flight)
    for unit in stack(t, flight):
        parts.setdefault(_next_stop(t, unit, flight), []).append(unit)
    (hex, _), *others = sorted(parts.items())
    for _, units in others:
        t.then(head_home, marker=_detach(t, flight, units).id)
    if way := paths.flight(t, flight.hex, hex):
        walk.travel(t, flight, way)
        t.then(_reach_home, marker=marker, hex=hex)
    else:
        touch_down(t, t.fresh(flight))


@step("reach-home")
def _reach_home(t: Table, marker: Id, hex: str) -> None:
    if (flight := t.find(Marker, marker)) and flight.hex == hex:
        t.then(head_home, marker=marker)


def _has_purpose(marker: Marker, unit: Unit) -> bool:
    """Whether this aircraft is a reason for the mission to go on."""
    if unit.aborted:
        return False
    if unit.task == "returning" and (marker.course or not _is_done(unit)):
        return True  # One that has attacked keeps to the path that its player gave it [15.7].
    tasks = ("escort",) if marker.mission == "anti-air" else ("strike", "interception", "ferry")
    return unit.task in tasks or unit.role == "transport"


def _is_done(unit: Unit) -> bool:
    """It has nothing to press on for. A minesweeper has the next zone [17.7.3]."""
    return unit.task == "jettisoned" or (unit.task == "returning" and not unit.sweeps_mines)


@step("regroup", rules=["14.2", "30.2"])
def regroup(t: Table, marker: Id) -> None:
    """After combat: aircraft that abort leave a mission that goes on, under a marker of their own."""
    if not (flight := t.find(Marker, marker)):
        return
    # A ferry that the app flies to its new base counts as homeward, but can still be turned back.
    turning = [unit for unit in stack(t, flight) if unit.aborted and (not unit.homeward or _ferried(t, flight))]
    able = [unit for unit in turning if not _is_done(unit)]
    if able and doctrine(t, flight.side, "wp"):
        field = pick_many("units", "Press on", able, optional=True)
        waiting = "" if t.blind else "WP is deciding who presses on."
        for unit in t.each(
            Unit, t.ask(flight.side, "Press on despite the hits?", field, rule="30.2", waiting=waiting)["units"]
        ):
            t.change(unit, aborted=False)
            t.tell(combatants(t), f"{unit.name} presses on.", "30.2")
    if flight.mission == "alert":
        return  # It is over its own base already.
    if not (turning := [t.change(unit, homeward=True) for unit in turning if t.fresh(unit).aborted]):
        return
    for unit in turning:
        if unit.task == "ferry":
            t.change(unit, bound=NONE)  # It goes back to the base that it left.
    if any(_has_purpose(flight, unit) for unit in stack(t, flight)):
        rest = _detach(t, flight, turning)
        # The mission that goes on stays the one that forms offer first.
        t.change(rest, stamp=0)
        names = listed(unit.name for unit in turning)
        t.tell(combatants(t), f"Turning back as {rest.name}: {names}.", "14.2", "board")
        if missions.is_routed(t, rest):
            t.then_as(flight.side, head_home, marker=rest.id)
    elif flight.mission == "jam":
        touch_down(t, flight)
    elif flight.course:
        t.then_as(flight.side, head_home, marker=marker)


def _land_form(view: View, chosen: Values) -> Fields:
    flights = [marker for marker in missions.in_flight(view, view.viewer) if marker.mission != "transport"]
    which = mission_field(flights)
    if not (flight := view.find(Marker, current(which, chosen))):
        return [which]
    fields = [which]
    if others := [marker for marker in flights if marker.id != flight.id]:
        done = [marker.id for marker in others if all(unit.aborted for unit in stack(view, marker))]
        fields.append(pick_many("also", "And with it", others, optional=True, default=done or None))
    if view.blind and any(unit.edge for unit in stack(view, flight)):
        help = "The map-edge hex for its holding box, if not the one named at take-off."
        fields.append(hex_field("edge", "Leave the map from", optional=True, more=True, help=help))
    homes = [u for u in own(view) if u.is_base or u.type == "ground"]
    homes = [base for base in homes if all(air_bases.can_land(base, unit) for unit in stack(view, flight))]
    help = "Only if its own is closed or out of range. Otherwise the app picks the nearest."
    return [*fields, pick("base", "At another base", homes, optional=True, more=True, help=help)]


@action(
    "land",
    "Land a mission",
    group="Air",
    rules=["16.4", "26.3"],
    form=_land_form,
    now=always,
    verb="Land",
    help="It may be met on its way home. In a blind game the app flies it straight there.",
)
def land(t: Table, marker: Id, also: Sequence[Id] = (), base: Id | None = None, edge: str = "") -> None:
    flight = t.get(Marker, marker)
    for each in t.each(Marker, (marker, *also)):
        is_due = missions.ships_intercepted(t, each)
        t.require(not is_due, f"{each.name} must attack the ship that it intercepts.", "16.4.3.7")
    if edge:
        holding_boxes.pass_through(t, [unit for unit in stack(t, flight) if unit.edge], edge)
    if home := t.find(Unit, base):
        if home.is_field and len(stack(t, flight)) + len(air_bases.based_at(t, home)) > 1:
            raise Refusal(f"{home.name} holds one air unit.", "10.2")
        for unit in stack(t, flight):
            _require_diversion(t, unit, flight, home)
            t.change(unit, bound=home.id, form_up="")
    for id in (marker, *also):
        t.then(turn_for_home, marker=id)


def _require_diversion(t: Table, unit: Unit, flight: Marker, base: Unit) -> None:
    """A mission lands where it took off, unless it cannot. A bomber from a holding box lands anywhere [26.1]."""
    own = t.find(Unit, unit.bound or unit.base)
    if own and own.id != base.id and not own.is_box:
        can_return = air_bases.is_open(own) and is_in_range(t, unit, flight.hex, own, flight.spent)
        t.require(not can_return, f"{unit.name} can reach {own.name}, and must land there.", "16.4")
    require_eligible(t, unit, base, flight.hex, flight.spent)
    air_bases.require_formation(t, base, unit)
    is_near = is_in_range(t, unit, flight.hex, base, flight.spent)
    t.require(is_near, f"{unit.name} has not the MP to reach {base.name}.", "11.2")


@step("turn-for-home")
def turn_for_home(t: Table, marker: Id) -> None:
    """Those that turn back under fire on the way land with the rest."""
    if flight := t.find(Marker, marker):
        t.trigger(events.flying_home, marker=marker)
        t.then(bring_home, units=[unit.id for unit in stack(t, flight)])


@step("bring-home")
def bring_home(t: Table, units: Sequence[Id]) -> None:
    aircraft = t.remaining(Unit, units)
    for marker in dict.fromkeys(unit.marker for unit in aircraft if unit.marker):
        t.then(head_home, marker=marker)


def _recall(t: Table) -> None:
    for marker in sorted(missions.in_flight(t), key=lambda marker: (marker.side, natural(marker.name))):
        if marker.mission != "transport":
            t.then_as(marker.side, turn_for_home, marker=marker.id)


RECALL_AFTER_MOVEMENT = step("land-after-movement")(_recall)
RECALL_AFTER_COMBAT = step("land-stragglers")(_recall)
