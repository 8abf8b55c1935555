"""Bringing air missions home [Air Unit Movement]."""

from collections.abc import Sequence

from referee.engine.forms.fields import Fields, Values, current, hex_field
from referee.engine.forms.unit_fields import pick
from referee.engine.map import placement
from referee.engine.play.declare import action, step
from referee.engine.play.table import Table
from referee.engine.play.turns import is_active
from referee.engine.state.world import View
from referee.engine.things import Id
from referee.engine.words import natural
from referee.rules.gulf_strike import detection
from referee.rules.gulf_strike.air import air_bases, endurance, ewda, reactions, soviet_air_defense
from referee.rules.gulf_strike.air.missions import RULE, airborne, fuel, has_set_out, unconcluded
from referee.rules.gulf_strike.counters import geography, nations, stranding
from referee.rules.gulf_strike.counters.selection import alive, based_at, cargo_of, own, stack
from referee.rules.gulf_strike.counters.units import Marker, Unit
from referee.rules.gulf_strike.ground import cargo
from referee.rules.gulf_strike.territory import alliances, zones
from referee.rules.strike import paths
from referee.rules.strike.air.landing import end_sortie, mission_field, tell_of_landing
from referee.rules.strike.blind import walk
from referee.rules.strike.counters import markers
from referee.rules.strike.counters.bands import flight_cost
from referee.rules.strike.counters.units import where
from referee.rules.strike.detection import sensors


def _fields_for(view: View, units: Sequence[Unit]) -> list[Unit]:
    sites = own(view).having(lambda unit: unit.is_base or unit.type == "depot")
    return [base for base in sites if base.is_base or all(air_bases.may_use_depot(view, unit, base) for unit in units)]


def _land_form(view: View, chosen: Values) -> Fields:
    which = mission_field(airborne(view, view.viewer))
    if not (flight := view.find(Marker, current(which, chosen))):
        return [which]
    units = stack(view, flight)
    home = view.find(Unit, units[0].base)
    is_away = flight.mission == "ferry" or not (units[0].is_from_off_map or (home and not home.lost))
    is_short = any(endurance.doom(view, unit, flight) for unit in units)
    other = endurance.refuge(view, units, flight) if is_short and flight.mission != "ferry" else None
    bases = _fields_for(view, units)
    return [
        which,
        pick("base", "At, if not its own base", bases, optional=True, default=other, more=not (is_away or is_short)),
        hex_field("airfield", "Or at an airfield with no airbase, in", optional=True, more=True),
    ]


def _runway(base: Unit | None, airfield: str) -> str:
    """The hex of the airfield that a landing uses. A ship or a supply depot has none."""
    if not base:
        return airfield
    return base.hex if base.type == "base" else ""


def _is_timely(view: View) -> bool:
    busy = unconcluded(view, view.viewer)
    return any(flight not in busy or has_set_out(view, flight) for flight in airborne(view, view.viewer))


@action(
    "land",
    "Land a mission",
    group="Air",
    rules=["Air Unit Movement", "Aircraft Carriers"],
    form=_land_form,
    now=_is_timely,
    verb="Land",
    help="It flies straight home. An air unit without the range to get there is eliminated.",
)
def land(t: Table, marker: Id, base: Id | None = None, airfield: str = "") -> None:
    flight = t.get(Marker, marker)
    field = None if airfield else t.find(Unit, base)  # The form may have filled in a base.
    closed = alliances.closed_to(t, stack(t, flight), _runway(field, airfield))
    t.require(not closed, closed, alliances.RULE)
    if airfield:
        placement.check(t, airfield, [Unit(side=t.side, name="An airfield", type="base")], rule=RULE)
        t.require(
            not air_bases.is_out_of_use(t, t.side, airfield), f"The airfield in {airfield} is out of use.", "Hits"
        )
        is_lost = geography.holder(t, airfield) == t.enemy(t.side)
        t.require(not is_lost, f"The enemy holds the airfield in {airfield}.", RULE)
    for unit in stack(t, flight):
        if field.id != unit.base if field else airfield:
            closed = endurance.turned_away(t, unit, where(t, field) if field else airfield)
            t.require(not closed, closed, "Scenarios")
        if airfield:
            t.change(unit, base="", hex=airfield, air_landed_in=0)
        if field and field.id != unit.base:
            t.require(
                air_bases.may_land_on(unit, field), f"{unit.name} cannot land on {field.name}.", "Aircraft Carriers"
            )
            t.require(
                not field.is_naval or len(based_at(t, field)) < field.deck,
                f"{field.name} is full.",
                "Aircraft Carriers",
            )
            if field.type == "depot":
                is_flat = air_bases.is_flat(t, field.hex)
                t.require(is_flat, "That needs clear, desert or rough terrain.", "Mobile Supply Points")
            t.change(unit, base=field.id)
        if reason := endurance.doom(t, t.fresh(unit), flight):
            t.require(False, f"{unit.name} {reason}: choose another base, or it is eliminated.", "Air Unit Movement")
    _check_homecoming(t, flight, stack(t, flight), airfield)
    _fly_home(t, flight, strands=bool(airfield))


def check_field(t: Table, aircraft: Unit, hex: str, terrain: str) -> None:
    """With no terrain it is at an airfield."""
    if aircraft.type == "helicopter":
        is_fit = terrain in cargo.OPEN_GROUND
    elif aircraft.is_a("C-5"):
        is_fit = False
    else:
        is_fit = terrain == "clear"
    if terrain:
        t.require(is_fit, f"{aircraft.name} cannot land in the open in {terrain} terrain.", cargo.RULE)
        t.require(not aircraft.aborted, "An aborted transport lands only at an airfield.", "Abort")
    else:
        t.require(not air_bases.is_out_of_use(t, t.side, hex), f"The airfield in {hex} is out of use.", "Hits")
    t.require(not geography.site(t, hex).interdicted, f"{hex} is interdicted.", "Interdiction")
    is_clear = not zones.is_near_enemy_counter(t, t.side, hex)
    t.require(is_clear or not needs_room(aircraft, terrain), "An enemy unit is in or next to that hex.", cargo.RULE)


def needs_room(aircraft: Unit, terrain: str) -> bool:
    """Whether an enemy next to the hex forbids the landing [Transport]. With no terrain it is at an airfield."""
    return bool(terrain) or aircraft.is_a("C-5")


def _check_unloading(t: Table, flight: Marker, units: Sequence[Unit], airfield: str) -> None:
    """What is still aboard comes off where its transport lands [Transport]."""
    laden = [unit for unit in units if cargo_of(t, unit) and not endurance.doom(t, unit, flight)]
    arrivals: dict[str, list[Unit]] = {}
    for unit in laden:
        home = t.find(Unit, unit.base)
        own_field = "" if unit.is_airlifter else unit.hex
        if not (hex := where(t, home) if home else airfield or own_field):
            continue
        check_field(t, unit, hex, "")
        left = fuel(unit, flight)
        can_unload = left is None or left - (flight_cost(t, flight.hex, hex) or 0) >= cargo.HANDLING
        t.require(can_unload, f"{unit.name} lacks the {cargo.HANDLING} MP to unload in {hex}.", cargo.RULE)
        arrivals.setdefault(hex, []).extend(cargo_of(t, unit))
    for hex, loads in arrivals.items():
        placement.check(t, hex, loads, rule=cargo.RULE)
        cargo.check_arrival(t, loads, hex)


def _check_homecoming(t: Table, flight: Marker, units: Sequence[Unit], airfield: str = "") -> None:
    """Each of `units` has the base that it makes for."""
    _check_unloading(t, flight, units, airfield)
    closed = next(filter(None, (alliances.closed_to_aircraft(t, hex) for hex in _way_home(t, flight, units))), "")
    t.require(not closed, f"{closed} Move the mission round it first.", alliances.RULE)


def _diversion(t: Table, unit: Unit, flight: Marker) -> Unit | None:
    """An air unit that is left aloft, and cannot reach its own base, makes for the nearest that it can."""
    return endurance.refuge(t, [unit], flight) if endurance.doom(t, unit, flight) else None


def check_stragglers(t: Table) -> None:
    """At its owner's Done, since a mission that is left aloft flies home and unloads by itself."""
    for side in (side for side in t.sides if is_active(t, side) and (t.settings.solo or side == t.side)):
        for flight in airborne(t, side):
            diversions = ((unit, _diversion(t, unit, flight)) for unit in stack(t, flight))
            _check_homecoming(t, flight, [u.changed({"base": other.id}) if other else u for u, other in diversions])


def _way_home(t: Table, flight: Marker, units: Sequence[Unit]) -> list[str]:
    able = [unit for unit in units if not endurance.doom(t, unit, flight)]
    homes = {endurance.way_home(t, unit, flight.hex) for unit in able}
    # Units that make for different bases part at once.
    return paths.route(t, flight.hex, homes.pop()) if len(homes) == 1 else []


def _fly_home(t: Table, flight: Marker, *, strands: bool, must_land: bool = False) -> None:
    """The enemy may meet it on the way, unless it will not get there."""
    way = _way_home(t, flight, stack(t, flight))
    t.change(flight, turned_back=())
    if t.blind and way:
        walk.travel(t, flight, way)
    elif way:
        for hex in way:
            nations.intrude(t, stack(t, flight), hex)
        soviet_air_defense.fly_through(t, flight, way)
    reactions.on_the_way_home(t, flight, way)
    for hex in () if t.blind else way:
        ewda.drive_off_in(t, flight, hex)
    t.then(touch_down, marker=flight.id, strands=strands, must_land=must_land)


def _is_homeward(t: Table, flight: Marker) -> bool:
    """Whether the rest of its path leads to its base with no detour."""
    home = endurance.way_home(t, stack(t, flight)[0], flight.hex)
    is_direct = flight_cost(t, flight.hex, *flight.course) == flight_cost(t, flight.hex, home)
    return flight.course[-1] == home and is_direct


def end_path(t: Table, flight: Marker, why: str, rule: str) -> None:
    """A flight that must return goes no further along a path that the app is walking, unless homeward."""
    if flight.course and not _is_homeward(t, flight):
        t.change(flight, course=())
        t.tell(flight.side, f"{flight.name} {why}, and goes no further: land it.", rule, "result")
        t.then_as(flight.side, walk.arrive, marker=flight.id)


@step("turn-back", rules=["Abort"])
def turn_back(t: Table, unit: Id, hits: int) -> None:
    """An escort stays with the units that it escorts [Air Unit Missions]."""
    for flight in airborne(t, t.get(Unit, unit).side):
        if all(each.aborted or each.task == "escort" for each in stack(t, flight)):
            end_path(t, flight, "has aborted", "Abort")


@step("touch-down", rules=["Air Unit Movement"])
def touch_down(t: Table, marker: Id, strands: bool = False, must_land: bool = False) -> None:
    """An air unit is undetected again once it lands [Detection]."""
    if not (flight := t.find(Marker, marker)):
        return
    flown = stack(t, flight)
    is_wary = any(needs_room(unit, "") and cargo_of(t, unit) for unit in flown)
    is_unguarded = strands or any(endurance.bare_airfield(t, unit) == flight.hex for unit in flown)
    if is_unguarded and zones.find_hidden(t, flight.side, flight.hex, beside=is_wary):
        t.tell(flight.side, f"The enemy is too near {flight.hex}: {flight.name} must land elsewhere.", RULE, "result")
        if must_land:
            t.then(come_home, marker=marker)
        return
    tell_of_landing(t, flight, RULE, to_enemy="has landed: lift it")
    for unit in flown:
        home = t.find(Unit, unit.base)
        if reason := endurance.doom(t, unit, flight):
            t.tell(markers.knowers(t, unit), f"{unit.name} {reason}, and is eliminated.", "Air Unit Movement", "result")
            markers.eliminate(t, unit)
            continue
        end_sortie(t, unit, refuelled=False, air_landed_in=0)
        if home and home.lost:
            stranding.strand(t, unit, home.hex)
        elif strands:
            stranding.strand(t, unit, unit.hex)
        elif home and unit.mode == "stranded":
            stranding.house(t, unit, home, "offensive")
        elif not home and not unit.is_from_off_map and not unit.hex:
            t.change(unit, hex=flight.hex)
    # An airbase that is unloaded takes in all that have landed with it.
    for unit in alive(t, (each.id for each in flown)):
        for load in cargo_of(t, unit):
            if unit.is_airlifter and not (unit.base or strands):
                cargo.take_back(t, load)
            else:
                cargo.disembark(t, load, where(t, unit))
    t.then(detection.lose_track)


def drop_from_sight(t: Table, aircraft: Unit) -> None:
    """A transport that lands to unload is undetected again, unless others of its flight stay aloft [Detection]."""
    flight = t.find(Marker, aircraft.marker)
    if not flight or any(unit.id != aircraft.id and unit.task != "done" for unit in stack(t, flight)):
        return
    if flight.seen:
        told = t.enemy(flight.side) if t.blind else t.everyone
        t.tell(told, f"{flight.name} has landed, and is undetected again.", "Detection", "board")
        markers.conceal(t, stack(t, flight))
        for tries in t.referring(sensors.Attempts, flight, "marker"):
            t.remove(tries)


@step("land-stragglers")
def land_stragglers(t: Table) -> None:
    """No mission outlasts its Action Stage."""
    for side in t.sides:
        for marker in sorted(airborne(t, side), key=lambda marker: natural(marker.name)):
            t.then_as(side, come_home, marker=marker.id)


@step("come-home", rules=["Air Unit Movement"])
def come_home(t: Table, marker: Id) -> None:
    if not (flight := t.find(Marker, marker)):
        return
    for unit in stack(t, flight):
        if other := _diversion(t, unit, flight):
            t.change(unit, base=other.id)
            t.tell(unit.side, f"{unit.name} cannot reach its own base, and makes for {other.name}.", RULE, "board")
    _fly_home(t, flight, strands=False, must_land=True)
