"""Combat Air Patrol: placing it on the operational map, and its reach on both [16.4.3.6]."""

from collections.abc import Sequence

from referee.engine.errors import Refusal
from referee.engine.forms.fields import Fields, Values, current, hex_field
from referee.engine.forms.unit_fields import pick, pick_many
from referee.engine.hexes import is_lettered
from referee.engine.map import placement
from referee.engine.play.declare import action, always, step
from referee.engine.play.table import Table
from referee.engine.selection import Selection
from referee.engine.state.world import View, World
from referee.engine.things import NONE, Id
from referee.engine.words import natural
from referee.rules import chores
from referee.rules.red_strike.battlefield import adn, air_bases
from referee.rules.red_strike.counters.units import Unit, in_play, stack, strikers
from referee.rules.red_strike.flights import air_space, holding_boxes, landing, missions
from referee.rules.strike import ledger
from referee.rules.strike.counters import markers
from referee.rules.strike.counters.bands import flight_cost
from referee.rules.strike.counters.units import Marker, where
from referee.rules.strike.detection import overrides

RULE = "16.4.3.6.2"
COST = {"nato": 6, "wp": 9}
LIMIT = {"nato": 5, "wp": 3}
STATION_RANGE = 10
REACH = 4


def patrols(world: World, side: str | None = None) -> Selection[Marker]:
    return world.select(Marker, side).having(lambda marker: marker.mission == "cap")


def is_just_met(world: World, hex: str, targets: Sequence[Unit]) -> bool:
    """Whether a CAP has attacked these units, and they have not moved since [16.4.3.6]."""
    quarry = world.find(Marker, targets[0].marker) if targets and hex else None
    return bool(quarry and any(unit.met_in == hex for unit in world.referring(Unit, quarry, "met")))


@step("cap-quarry-moves", rules=["16.4.3.6"])
def quarry_moves(t: Table, marker: Id) -> None:
    if quarry := t.find(Marker, marker):
        for unit in t.referring(Unit, quarry, "met"):
            t.change(unit, met=NONE, met_in="")


def _is_unresolved(world: World, flight: Marker) -> bool:
    """Whether it is an interception that has yet to be concluded [16.3.1]."""
    if flight.mission == "naval-interception":
        return bool(strikers(world, flight))
    return flight.mission == "interception" and not all(unit.homeward for unit in stack(world, flight))


def _is_after_another(world: World, flight: Marker, targets: Sequence[Unit]) -> bool:
    """Where the enemy's commanders fly at the same time, each of their missions is met as if it were the only one."""
    quarries = filter(None, (world.find(Marker, unit.quarry) for unit in stack(world, flight)))
    return any(quarry.id != targets[0].marker and strikers(world, quarry) for quarry in quarries)


def must_wait(world: World, side: str, targets: Sequence[Unit]) -> bool:
    """No CAP moves while another interception is unresolved [16.4.3.6]."""
    unresolved = (flight for flight in missions.in_flight(world, side) if _is_unresolved(world, flight))
    return any(not (targets and _is_after_another(world, flight, targets)) for flight in unresolved)


def bar(world: World, unit: Unit, hex: str, targets: Sequence[Unit]) -> str:
    """Why a CAP on station may not meet these units in this hex, if it may not."""
    if any(target.id in unit.engaged for target in targets):
        return f"{unit.name} has intercepted them once already."
    if must_wait(world, unit.side, targets):
        return "Another interception is under way."
    if is_just_met(world, hex, targets):
        return "A CAP has attacked them in this hex: another may once they have moved."
    station = unit.last_cap if unit.off_station else where(world, unit)
    apart = world.distance(station, hex)
    if hex and (apart is None or apart > REACH):
        return f"{hex} is more than {REACH} hexes from its AO hex, {station}."
    return ""


def leave_station(t: Table, unit: Unit, hex: str, targets: Sequence[Unit]) -> None:
    why = bar(t, unit, hex, targets)
    t.require(not why, why, RULE)
    met = (*unit.engaged, *(target.id for target in targets if target.is_detected))
    t.change(unit, met=targets[0].marker, met_in=hex)
    t.change(unit, engaged=met, off_station=True, last_cap=unit.last_cap if unit.off_station else where(t, unit))


def resume_station(t: Table, patrol: Marker) -> None:
    """Each interception is a mission of its own, with its own BVR missiles."""
    for unit in stack(t, patrol):
        t.change(patrol, hex=unit.last_cap, detected_in="")
        t.change(unit, off_station=False, bvr_spent=False, in_sector="", sector_fired=False, shot_in="", shot_by=())


def reaches_from_base(world: World, unit: Unit, hex: str) -> bool:
    """On the strategic map one unhit unit goes straight to a target near its base [16.4.3.6.1]."""
    base = world.find(Unit, unit.base)
    apart = world.distance(where(world, unit), hex)
    country = (base and base.country) or unit.country
    reach = 2 if country == "us" else 1
    if unit.refuelled:
        reach += 1  # [30.7]
    return is_lettered(hex) and not unit.hits and apart is not None and apart <= reach


def fly_from_base(t: Table, aircraft: Sequence[Unit], hex: str) -> Marker:
    """A strategic CAP against a ship. It strikes as one on station does, and then `returns_to_base`."""
    (unit, *others) = aircraft
    if others:
        raise Refusal("A CAP intercepts alone.", "16.4.3.6")
    t.require(reaches_from_base(t, unit, hex), f"{unit.name} has hits, or {hex} is beyond its CAP range.", "16.4.3.6.1")
    return missions.fly(t, {unit.id: "cap"}, "interception", "cap", each=COST[unit.side])


@step("strategic-cap-returns", rules=["16.4.3.6"])
def returns_to_base(t: Table, marker: Id) -> None:
    if patrol := t.find(Marker, marker):
        landing.touch_down(t, patrol)


def _hindrance(view: View, unit: Unit) -> str:
    if reason := air_bases.grounded(view, unit, "interception"):
        return reason[0]
    return "It has hits." if unit.hits else ""


def _eligible(view: View) -> Selection[Unit]:
    return air_bases.ready(view, view.viewer, "interception").having(lambda unit: not unit.hits)


def _cap_form(view: View, chosen: Values) -> Fields:
    eligible = _eligible(view)
    aircraft = air_bases.on_ground(view, view.viewer).by(lambda unit: unit not in eligible)
    which = pick("unit", "Aircraft", aircraft, lambda unit: _hindrance(view, unit), refresh=True)
    unit = view.find(Unit, current(which, chosen))
    cost = f"{COST[view.viewer]} SP, or none from a carrier. It reaches {REACH} hexes."
    station = hex_field(label="AO hex", default=(unit.last_cap or None) if unit else None, help=cost)
    return [which, station, *missions.refuel_field(view)]


@action(
    "place-cap",
    "Place a CAP",
    group="Air",
    rules=[RULE],
    form=_cap_form,
    now=always,
    undo="free",
    verb="Place",
)
def place_cap(t: Table, unit: Id, hex: str, refuel: bool = False) -> None:
    if refuel:
        missions.top_up(t, [t.get(Unit, unit)])
    _station(t, t.get(Unit, unit), hex)


def _station(t: Table, unit: Unit, hex: str) -> None:
    if reason := air_bases.unfit(t, unit, "interception"):
        t.require(False, *reason)
    t.require(not unit.hits, f"{unit.name} has hits, so it cannot fly CAP.", RULE)
    t.require(
        not is_lettered(hex), "On the strategic map CAP has no station: it intercepts from its base.", "16.4.3.6.1"
    )
    placement.check(t, hex, [unit], rule=RULE)
    air_space.require_open(t, hex)
    t.require(not holding_boxes.is_based_in_one(t, unit), "No AO hex is in reach of a holding box.", RULE)
    reach = STATION_RANGE * (2 if unit.refuelled else 1)  # [30.7]
    away = flight_cost(t, where(t, unit), hex) or 0
    t.require(away <= reach, f"{hex} is {away} hexes from {where(t, unit)}, and the most is {reach}.", RULE)
    standing = patrols(t, t.side)
    t.require(all(marker.hex != hex for marker in standing), f"There is already a CAP in {hex}.", RULE)
    for site in adn.sites(t, t.enemy(t.side)):
        t.require(not adn.thought_to_reach(t, site, hex), f"{hex} is within range of {site.name}.", RULE)
    if (base := t.find(Unit, unit.base)) and base.air_capacity is not None:
        aloft = sum(marker.base == base.id for marker in standing)
        t.require(aloft < base.air_capacity, f"{base.name} has the capacity for no more CAP.", "16.1")
    if missions.from_carrier(t, unit):
        t.require(all(marker.base != unit.base for marker in standing), "Each carrier flies one CAP.", RULE)
    else:
        ashore = [m for m in standing if not missions.from_carrier(t, stack(t, m)[0])]
        t.require(len(ashore) < LIMIT[t.side], f"You may have {LIMIT[t.side]} CAP from air bases.", RULE)
    unit = t.change(unit, last_cap=hex, task="cap", detected=False)
    marker = markers.new_marker(t, [unit], "CAP", hex, mission="cap", base=unit.base)
    t.tell(markers.onlookers(t, marker), f"{t.side_name(t.side)} places {marker.name} in {hex}.", RULE)
    chores.give(
        t,
        t.audience,
        f"{marker.name} is {unit.name}. Put it under an undetected CAP marker in {hex}.",
        news=f"{marker.name} is {unit.name}.",
    )
    ledger.spend(t, t.side, missions.price(t, unit, COST[t.side], unit.refuelled), f"CAP by {unit.name}", RULE)
    overrides.keep_from_detecting(t, [unit])


def _repeat_form(view: View, chosen: Values) -> Fields:
    earlier = {unit.id: f"in {unit.last_cap}" for unit in _eligible(view).having(lambda unit: unit.last_cap)}
    return [pick_many("units", "CAP", earlier, default=tuple(earlier))]


@action(
    "repeat-cap",
    "Place the same CAP again",
    group="Air",
    rules=[RULE],
    form=_repeat_form,
    now=always,
    undo="free",
    verb="Place",
)
def repeat_cap(t: Table, units: Sequence[Id]) -> None:
    for unit in sorted(t.each(Unit, units), key=lambda unit: unit.last_cap):
        _station(t, unit, unit.last_cap)


@step("recall-cap", rules=[RULE, "19"])
def recall_cap(t: Table) -> None:
    for unit in in_play(t):
        if unit.last_cap and unit.task != "cap":
            t.change(unit, last_cap="")
    for marker in sorted(patrols(t), key=lambda marker: (marker.side, natural(marker.name))):
        landing.touch_down(t, marker)
