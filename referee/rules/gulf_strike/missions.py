"""Launching, flying and landing air missions [Air Unit Missions; Air Unit Movement; Air Supply]."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from referee.engine.declare import action, procedure, step
from referee.engine.dice import D10
from referee.engine.errors import Refusal
from referee.engine.fields import Fields, Values, choice, current, flag, hex_field, pick, pick_many
from referee.engine.table import Table
from referee.engine.things import Id, Thing
from referee.engine.turns import during, in_phase, is_active
from referee.engine.words import count, listed
from referee.engine.world import View, World
from referee.rules.gulf_strike import air_bases, cargo, clock, ewda, geography, nations, supply, zones
from referee.rules.gulf_strike.hits import apply_hits
from referee.rules.gulf_strike.printed import playing
from referee.rules.gulf_strike.units import US, USSR, Marker, Unit, based_at, cargo_of, names, own, stack
from referee.rules.strike import bands, markers, paths, walk
from referee.rules.strike import units as strike
from referee.rules.strike.units import where

RULE = "Air Unit Missions"
MAX_UNITS = 3
ENTRIES = {
    "B-52": [f"Z{n}" for n in range(12, 17)],
    "C-5": [f"A{n}" for n in range(7, 13)],
    "Il-76": [f"{letter}1" for letter in "CDEFGHIJKLMNOPQ"],
}
"""The mapedge hexes by which air units from off the map come and go [Reinforcements; Scenarios]."""
MISSIONS = {
    "strike": "Strike",
    "anti-air": "Air Superiority",
    "patrol": "Reconnaissance, unarmed",
    "mines": "Lay or sweep mines",
    "transport": "Transport",
    "ferry": "Ferry",
}


@dataclass(frozen=True, kw_only=True)
class Tanker(Thing):
    """A carrier, named by its id, has refuelled an air unit in this `moment`."""

    kind = "tanker"

    moment: int = 0


def _cost(task: str, refuelled: bool) -> int:
    return (2 if task == "strike" else 1) * (1 + refuelled)


def _pay(t: Table, tasks: Mapping[Id, str], base: Unit | None, refuel: bool, label: str) -> None:
    units = [unit for unit in t.each(Unit, tasks) if not unit.is_from_off_map]
    if refuel:
        may = (
            base and all(unit.nation in (US, USSR) for unit in units) and (base.type == "base" or base.is_heavy_carrier)
        )
        t.require(may, "Only US and Soviet units refuel, from an airbase or a heavy carrier.", "In-Flight Refuelling")
    if base and base.is_naval:
        if refuel:
            tanker = next(
                (each for each in t.all(Tanker, t.side) if each.name == base.id), Tanker(side=t.side, name=base.id)
            )
            is_free = len(units) == 1 and (tanker.moment != clock.moment(t) or not clock.is_kept(t))
            t.require(is_free, "A carrier refuels one air unit in each Action Stage.", "In-Flight Refuelling")
            t.change(tanker, moment=clock.moment(t))
        return
    points = sum(_cost(tasks[unit.id], refuel) for unit in units if not unit.is_stranded)
    if base and base.type == "depot":
        t.require(
            points <= supply.DEPOT, f"That costs {points} SP, and a depot has {supply.DEPOT}.", "Mobile Supply Points"
        )
        supply.expend(t, [base])
    elif points:
        payer = base or units[0]
        t.require(
            supply.can_draw(t, payer, points), f"That costs {points} SP, which its base cannot draw.", "Air Supply"
        )
        supply.draw(t, payer, points, label, "Air Supply")


def fly(t: Table, tasks: Mapping[Id, str], mode: str, mission: str, *, hex: str = "", refuel: bool = False) -> Marker:
    """Pay for a mission and put it on the board, undetected."""
    units = t.each(Unit, tasks)
    base = t.find(Unit, units[0].base)
    t.require(len(units) <= MAX_UNITS, f"At most {MAX_UNITS} air units sortie together.", "Air Unit Movement")
    t.require(len({unit.base for unit in units}) == 1, "A mission flies from one airbase.", "Air Unit Movement")
    for unit in units:
        reason = air_bases.grounded(t, unit, mode)
        t.require(not reason, reason, RULE)
        may_scout = (
            mission in ("patrol", "ferry")
            and tasks[unit.id] != "escort"
            and unit.nation in (US, USSR)
            and not unit.is_from_off_map
        )
        t.require(nations.is_active(t, unit) or may_scout, f"{unit.nation} is not yet at war.", "Scenarios")
        t.require(not nations.is_neutral(t, unit) or mode == "interception", "A neutral only intercepts.", "Scenario 2")
    if base and base.type == "base":
        t.require(not zones.zone_in(t, t.side, base.hex), f"{base.name} is in an enemy Zone of Control.", zones.RULE)
    hex = hex or where(t, units[0])
    for unit in units:
        flown = {"sorties": unit.sorties + 1, "flew_in": clock.moment(t), "spent": 0, "refuelled": refuel}
        t.change(
            unit,
            task=tasks[unit.id],
            aborted=False,
            detected=False,
            mode="offensive" if unit.is_stranded else unit.mode,
            **flown,
        )
    marker = t.get(Marker, markers.new_marker(t, units, "Air", hex, mission=mission).id)
    t.tell(markers.onlookers(t, marker), f"{t.side_name(t.side)} launches {marker.name}{f' from {hex}' * bool(hex)}.")
    t.say(f"{marker.name} is {listed(f'{unit.name} ({tasks[unit.id]})' for unit in units)}.", RULE, "working")
    _pay(t, {u.id: tasks[u.id] for u in units if not u.is_stranded}, base, refuel, f"{marker.name}: {names(units)}")
    return marker


def lays_or_sweeps(world: World, unit: Unit) -> tuple[str, ...]:
    jobs = {"": (), "both": ("lay", "sweep")}.get(unit.mines, (unit.mines,))
    return (
        (*jobs, "sweep")
        if world.option("sh3_sweeps") and unit.nation == US and unit.is_a("SH-3") and "sweep" not in jobs
        else jobs
    )


def _suits(world: World, unit: Unit, mission: str) -> bool:
    return {
        "strike": any(map(unit.has, ("b", "as", "ss"))),
        "anti-air": unit.has("aa"),
        "mines": bool(lays_or_sweeps(world, unit)),
        "transport": unit.role == "transport",
    }.get(mission, True)


def _entry_fields(view: View, going: Sequence[Unit]) -> Fields:
    if not going or where(view, going[0]):
        return []
    edge = next((hexes for model, hexes in ENTRIES.items() if going[0].is_a(model)), None)
    if edge:
        return [choice("hex", "Enters at", {hex: hex for hex in edge}, default=edge[len(edge) // 2])]
    return [hex_field(label="Starts in", optional=True, more=True)]


def _launch_form(view: View, chosen: Values) -> Fields:
    parked, ready = air_bases.on_ground(view), air_bases.ready(view, "offensive")
    open_to = {id: title for id, title in MISSIONS.items() if any(_suits(view, unit, id) for unit in parked)}
    kind = choice("mission", "Mission", open_to, default=next(iter(open_to), None), refresh=True)
    mission = current(kind, chosen)
    which = pick_many("units", "Air units", [u for u in ready if _suits(view, u, mission)], optional=True, refresh=True)
    going = view.each(Unit, current(which, chosen) or ())
    escorts = [u for u in ready if u not in going and u.role != "transport" and going and u.base == going[0].base]
    loads = cargo.waiting_for(view, going[0]) if going and mission == "transport" else []
    unready = [unit for unit in parked if unit not in ready and _suits(view, unit, mission)]
    return [
        kind,
        which,
        *[pick_many("escort", "Escort", escorts, optional=True)] * bool(escorts and mission != "anti-air"),
        *[pick_many("load", "Load", loads, optional=True)] * bool(loads),
        *_entry_fields(view, going),
        *[flag("refuel", "Refuel in flight: twice the range and cost")]
        * bool(view.option("refuelling") and mission != "ferry"),
        pick_many("unready", "Air units that the rules keep on the ground", unready, optional=True, more=True),
    ]


@action(
    "launch",
    "Launch a mission",
    group="Air",
    rules=[RULE, "Sortie Rate", "Air Supply", "In-Flight Refuelling", "Mobile Supply Points"],
    form=_launch_form,
    when=lambda view: bool(air_bases.on_ground(view)),
    now=lambda view: during("movement", "combat", active=True)(view) and bool(air_bases.ready(view, "offensive")),
    verb="Launch",
)
def launch(
    t: Table,
    mission: str,
    units: Sequence[Id],
    unready: Sequence[Id],
    escort: Sequence[Id] = (),
    load: Sequence[Id] = (),
    hex: str = "",
    refuel: bool = False,
) -> None:
    if not (units or unready):
        raise Refusal("Pick at least one air unit.")
    t.require(
        in_phase(t, "movement", "combat") and is_active(t, t.side), "Missions are flown in your own segments.", RULE
    )
    t.require(mission == "strike" or in_phase(t, "movement"), "Only strikes fly in a Close Air Support Segment.", RULE)
    busy = [
        m for m in airborne(t, t.side) if any(u.task not in ("done", "escort") and not u.aborted for u in stack(t, m))
    ]
    t.require(not busy, f"{busy[0].name if busy else ''} must conclude its mission first.", "Air Unit Movement")
    fly(
        t,
        dict.fromkeys((*units, *unready), mission) | dict.fromkeys(escort, "escort"),
        "offensive",
        mission,
        hex=hex,
        refuel=refuel,
    )
    cargo.embark(t, t.each(Unit, (*units, *unready)), t.each(Unit, load))


def airborne(world: World, side: str) -> list[Marker]:
    return [marker for marker in world.all(Marker, side) if marker.domain == "air"]


def fuel(unit: Unit, marker: strike.Marker) -> int | None:
    """Operational Movement Points left. The allowance is for the round trip."""
    if unit.ma is None:
        return None
    return (
        bands.STRATEGIC_HEX * unit.ma * (2 if unit.task == "ferry" or unit.refuelled else 1)
        - int(unit.spent)
        - marker.spent
    )


def _fuel_left(world: World, marker: strike.Marker, units: Sequence[strike.Unit] = ()) -> int | None:
    return min((left for unit in stack(world, marker) if (left := fuel(unit, marker)) is not None), default=None)


def hex_cost(world: World, marker: strike.Marker, here: str, there: str) -> int:
    """For air and naval units alike [Inter-Map Movement]."""
    if marker.domain == "naval" and geography.is_inland(world, there):
        raise Refusal("it is land.")
    if geography.is_strategic(here) != geography.is_strategic(there):
        return bands.MAP_CHANGE
    return bands.STRATEGIC_HEX if geography.is_strategic(there) else 1


def keep_out(t: Table, marker: strike.Marker, hexes: Sequence[str]) -> None:
    """The Operational Map is closed in Scenario 5, and to a superpower that is not yet at war."""
    if not all(map(geography.is_strategic, hexes)):
        may = not playing(t, 5) and all(
            nations.is_active(t, u) or (u.nation == USSR and u.is_air) for u in stack(t, marker)
        )
        t.require(may, "These units may not enter the Operational Map.", "Scenarios")


FLIGHT = paths.Mobility("air", hex_cost, _fuel_left, keep_out, at_table=True)


def points_to(world: World, a: str, b: str) -> int | None:
    span = bands.span(world, a, b)
    return None if span is None else span.range * (bands.STRATEGIC_HEX if span.strategic else 1)


def _fields_for(view: View, units: Sequence[Unit]) -> list[Unit]:
    jump_jets = view.option("mobile_supply") and all(
        u.nation == US and (u.type == "helicopter" or u.is_a("AV-8B")) for u in units
    )
    return [base for base in own(view) if base.is_base or (jump_jets and base.type == "depot")]


def _land_form(view: View, chosen: Values) -> Fields:
    flights = airborne(view, view.viewer)
    moving = markers.last_moved(flights)
    which = pick("marker", "Mission", flights, default=moving.id if moving else None, refresh=True)
    if not (flight := view.find(Marker, current(which, chosen))):
        return [which]
    units = stack(view, flight)
    home = view.find(Unit, units[0].base)
    is_away = flight.mission == "ferry" or not (units[0].is_from_off_map or (home and not home.lost))
    return [which, pick("base", "At, if not its own base", _fields_for(view, units), optional=True, more=not is_away)]


@action(
    "land",
    "Land a mission",
    group="Air",
    rules=["Air Unit Movement", "Aircraft Carriers"],
    form=_land_form,
    now=lambda view: True,
    undo="free-at-table",
    verb="Land",
    help="It flies straight home. An air unit without the range to get there is eliminated.",
)
def land(t: Table, marker: Id, base: Id | None = None) -> None:
    flight, field = t.get(Marker, marker), t.find(Unit, base)
    for unit in stack(t, flight):
        if field and field.id != unit.base:
            t.require(
                air_bases.may_land_on(unit, field), f"{unit.name} cannot land on {field.name}.", "Aircraft Carriers"
            )
            t.require(
                not field.is_naval or len(based_at(t, field)) < field.deck,
                f"{field.name} is full.",
                "Aircraft Carriers",
            )
            is_usable = field.type != "base" or geography.site(t, field.hex).airfield_hits < air_bases.WRECKED_AIRFIELD
            t.require(is_usable, f"The airfield in {field.hex} is out of use.", "Hits")
            if field.type == "depot":
                is_flat = geography.terrain_of(t, field.hex) in ("", *cargo.OPEN_GROUND)
                t.require(is_flat, "That needs clear, desert or rough terrain.", "Mobile Supply Points")
            t.change(unit, base=field.id)
        if reason := _doom(t, t.fresh(unit), flight):
            t.require(False, f"{unit.name} {reason}: choose another base, or it is eliminated.", "Air Unit Movement")
    there = _way_home(t, stack(t, flight)[0], flight)
    if t.blind and there and flight.hex not in ("", there) and t.distance(flight.hex, there) is not None:
        walk.travel(t, flight, paths.leg(t, flight.hex, there))
    t.then(touch_down, marker=marker)


def _way_home(world: World, unit: Unit, flight: Marker) -> str:
    """The hex of its base, or the nearest by which it may leave the map."""
    if home := world.find(Unit, unit.base):
        return where(world, home)
    edge = next((hexes for model, hexes in ENTRIES.items() if unit.is_a(model)), [""])
    return min(edge, key=lambda hex: points_to(world, flight.hex, hex) or 0)


def _doom(world: World, unit: Unit, flight: Marker) -> str:
    """Why it cannot get home, if it cannot."""
    home = world.find(Unit, unit.base)
    if home and home.lost and home.type != "base":
        return "has nowhere to land"
    needed, left = points_to(world, flight.hex, _way_home(world, unit, flight)), fuel(unit, flight)
    return (
        f"needs {needed} MP to land, and has {left}"
        if needed is not None and left is not None and needed > left
        else ""
    )


@step("touch-down", rules=["Air Unit Movement"])
def touch_down(t: Table, marker: Id) -> None:
    """An air unit is undetected again once it lands [Detection]."""
    if not (flight := t.find(Marker, marker)):
        return
    for unit in stack(t, flight):
        home = t.find(Unit, unit.base)
        if reason := _doom(t, unit, flight):
            t.tell(markers.knowers(t, unit), f"{unit.name} {reason}, and is eliminated.", "Air Unit Movement", "result")
            markers.eliminate(t, unit)
            continue
        markers.leave(t, unit)
        t.change(unit, detected=False, task="", aborted=False, refuelled=False)
        if home and home.lost:
            t.change(unit, base="", hex=home.hex, mode="stranded")
        elif not home and not unit.is_from_off_map and not unit.hex:
            t.change(unit, hex=flight.hex)
        for load in cargo_of(t, unit):
            cargo.disembark(t, load, where(t, home) if home else "")
    t.tell(markers.onlookers(t, flight), f"{t.side_name(flight.side)}'s {flight.name} lands: lift it.", RULE, "board")


@step("land-stragglers", on="leave:assault")
def land_stragglers(t: Table) -> None:
    """No mission outlasts its Action Stage."""
    for side in t.sides:
        for marker in sorted(airborne(t, side), key=lambda marker: marker.name):
            t.then_as(side, touch_down, marker=marker.id)


def _soviet_defense(t: Table, who: str) -> int:
    roll = t.roll(D10, "Soviet air defense")
    hits = int(t.chart("soviet-air-defense", roll, "Hits", private=t.side if t.side in t.sides else ""))
    t.say(f"Soviet air defense at {who}: rolled {roll}, {count(hits, 'Hit')}.", "Soviet Air Defense", "result")
    return hits


@procedure("soviet-air-defense", "Soviet air defense", ["Soviet Air Defense"])
def soviet_air_defense(t: Table) -> dict[str, Any]:
    return {"hits": _soviet_defense(t, "the intruder")}


def _intruders(view: View) -> list[Marker]:
    return [m for m in airborne(view, view.viewer) if not m.over_ussr and stack(view, m)[0].nation != USSR]


@action(
    "enter-ussr",
    "Fly into the USSR or the Caspian",
    group="Air",
    rules=["Soviet Air Defense"],
    form=lambda view, chosen: [pick("marker", "Mission", _intruders(view))],
    verb="Roll",
    help="The app does this itself where the map has a sector named USSR.",
)
def enter_ussr(t: Table, marker: Id) -> None:
    flight = t.change(t.get(Marker, marker), over_ussr=True)
    t.tell(markers.onlookers(t, flight), f"{flight.name} meets the Soviet air defenses.", "Soviet Air Defense")
    t.then(apply_hits, hits={u.id: _soviet_defense(t, u.name) for u in stack(t, flight) if u.nation != USSR})


@step("cross-soviet-border", on="entered-hex", order=-5)
def cross_border(t: Table, marker: Id) -> None:
    flight = t.find(Marker, marker)
    if not flight or flight.domain != "air" or flight.over_ussr or not ewda.is_over_ussr(t, flight.hex):
        return
    if any(unit.nation != USSR for unit in stack(t, flight)):
        t.then_as(flight.side, enter_ussr, marker=marker)
