"""Launching and flying air missions [Air Unit Missions; Air Unit Movement; Air Supply]."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from referee.engine.errors import Refusal
from referee.engine.forms.fields import Fields, Values, choice, current, hex_field
from referee.engine.forms.unit_fields import pick_many
from referee.engine.play.declare import action
from referee.engine.play.table import Table
from referee.engine.play.turns import in_phase
from referee.engine.state.commands import in_hand
from referee.engine.state.world import View, World
from referee.engine.things import Id
from referee.engine.timetable import Prerequisite
from referee.rules import chores
from referee.rules.gulf_strike.air import air_bases, refuelling
from referee.rules.gulf_strike.counters import clock, geography, nations
from referee.rules.gulf_strike.counters.pieces import US, USSR
from referee.rules.gulf_strike.counters.previews import try_out
from referee.rules.gulf_strike.counters.printed import playing
from referee.rules.gulf_strike.counters.selection import is_under_way, names, stack
from referee.rules.gulf_strike.counters.units import Marker, Unit
from referee.rules.gulf_strike.ground import cargo
from referee.rules.gulf_strike.network import judging, lines
from referee.rules.gulf_strike.supply import supply_points
from referee.rules.gulf_strike.territory import alliances, zones
from referee.rules.strike import paths
from referee.rules.strike.blind import walk
from referee.rules.strike.counters import bands, markers
from referee.rules.strike.counters import units as strike
from referee.rules.strike.counters.units import where
from referee.rules.strike.detection import overrides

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


def cost(unit: Unit, task: str = "") -> int:
    points = 2 if (task or unit.task) == "strike" else 1  # [Air Supply]
    if unit.refuelled:
        points *= 2  # [In-Flight Refuelling]
    return points


def _entry_of(unit: Unit) -> str:
    """Its model, if that is one which flies in from a mapedge."""
    return next(filter(unit.is_a, ENTRIES), "")


def _pay(t: Table, units: Sequence[Unit], base: Unit | None, label: str) -> None:
    if base and base.is_naval:
        return
    points = sum(map(cost, units))
    if base and base.type == "depot":
        t.require(
            points <= supply_points.DEPOT,
            f"That costs {points} SP, and a depot has {supply_points.DEPOT}.",
            "Mobile Supply Points",
        )
        supply_points.expend(t, [base])
    elif points:
        payer = base or units[0]
        t.require(
            supply_points.can_draw(t, lines.expected(t, payer), points),
            f"That costs {points} SP, which its base cannot draw.",
            "Air Supply",
        )
        supply_points.draw(t, judging.judge(t, [payer])[0], points, label, "Air Supply")


def _starved(t: Table, tasks: Mapping[Id, str], refuelled: Sequence[Id]) -> Unit | None:
    """The airbase, if it cannot draw the mission's points for a cut that its side does not know of."""
    units = t.each(Unit, tasks)
    paying = [unit for unit in units if not (unit.is_stranded or unit.is_from_off_map)]
    points = sum(cost(unit.changed({"task": tasks[unit.id], "refuelled": unit.id in refuelled})) for unit in paying)
    payer = t.find(Unit, units[0].base) or units[0]
    if not points or payer.is_naval or payer.type == "depot":
        return None
    is_cut = not supply_points.can_draw(t, lines.traced(t, payer), points)
    return payer if is_cut and supply_points.can_draw(t, lines.expected(t, payer), points) else None


def if_supplied(t: Table, tasks: Mapping[Id, str], refuelled: Sequence[Id], go: Callable[[Table], None]) -> None:
    """Launch by `go`, unless the airbase proves to be cut off [Air Supply].

    The checks are made either way, or a launch that is bound to be refused would tell whether it is.
    """
    if not (base := _starved(t, tasks, refuelled)):
        go(t)
        return
    try_out(t, go)
    judging.judge(t, [base])
    t.tell(base.side, f"{base.name} cannot draw the Supply Points, so nothing is launched.", "Air Supply", "result")


def require_airworthy(t: Table, unit: Unit) -> None:
    reason = air_bases.grounded(t, unit)
    t.require(not reason, reason, RULE)


def fly(
    t: Table, tasks: Mapping[Id, str], mode: str, mission: str, *, hex: str = "", refuelled: Sequence[Id] = ()
) -> Marker:
    """Pay for a mission and put it on the board, undetected."""
    for unit in t.each(Unit, tasks):
        if not (unit.base or unit.hex or unit.is_from_off_map):
            t.change(unit, hex=hex)  # The airbase that the app lacks is where it starts, and it returns there.
    units = t.each(Unit, tasks)
    base = t.find(Unit, units[0].base)
    t.require(len(units) <= MAX_UNITS, f"At most {MAX_UNITS} air units sortie together.", "Air Unit Movement")
    origins = {(unit.base, where(t, unit) or _entry_of(unit)) for unit in units}
    t.require(len(origins) == 1, "A mission flies from one airbase.", "Air Unit Movement")
    for unit in units:
        require_airworthy(t, unit)
        may_scout = (
            mission in ("patrol", "ferry")
            and tasks[unit.id] != "escort"
            and unit.nation in (US, USSR)
            and not unit.is_from_off_map
        )
        may_airlift = unit.nation == US and unit.is_airlifter  # The Soviet airlift begins with the war.
        may_fly = nations.is_active(t, unit) or may_scout or may_airlift
        t.require(may_fly, f"{unit.nation} is not yet at war.", "Scenarios")
        t.require(not nations.is_neutral(t, unit) or mode == "interception", "A neutral only intercepts.", "Scenario 2")
    if field := air_bases.home_field(t, units[0]):
        airbase = base.name if base else f"The airbase in {field}"
        t.require(not zones.zone_in(t, t.side, field), f"{airbase} is in an enemy Zone of Control.", zones.RULE)
    hex = hex or where(t, units[0])
    for unit in units:
        # A sortie from the map is the unit's only one, wherever it lands [Mobile Supply Points].
        sorties = air_bases.RATES[US] if base and base.type == "depot" else unit.sorties_flown + 1
        flown = {"sorties": sorties, "flew_in": clock.moment(t), "spent": 0, "refuelled": unit.id in refuelled}
        t.change(unit, task=tasks[unit.id], aborted=False, detected=False, **flown)
    prefix = "Interceptor" if mode == "interception" else "Air"
    marker = t.get(Marker, markers.new_marker(t, units, prefix, hex, mission=mission).id)
    job = f"put an Undetected marker {f'in {hex}' if hex else 'on its base'}"
    launches = f"{t.side_name(t.side)} launches"
    news = f"{launches} {marker.told_as(t)}{f' from {hex}' if hex else ''}."
    chores.give(t, markers.onlookers(t, marker), f"{launches} {marker.name}: {job}.", news=news)
    escorts = [unit for unit in units if tasks[unit.id] == "escort"]
    flying = names(unit for unit in units if unit not in escorts)
    if escorts:
        flying += f", escorted by {names(escorts)}"
    t.say(f"{marker.name} is {flying}.", RULE, "working")
    refuelling.call_tankers(t, t.each(Unit, refuelled), base)
    paying = [t.fresh(unit) for unit in units if not (unit.is_stranded or unit.is_from_off_map)]
    _pay(t, paying, base, f"{marker.name}: {names(units)}")
    return marker


def lays_or_sweeps(world: World, unit: Unit) -> tuple[str, ...]:
    jobs = {"": (), "both": ("lay", "sweep")}.get(unit.mines, (unit.mines,))
    return (
        (*jobs, "sweep")
        if world.option("sh3_sweeps") and unit.nation == US and unit.is_a("SH-3") and "sweep" not in jobs
        else jobs
    )


def is_jammer(unit: Unit) -> bool:
    """The E-6 needs no weapon to fly with others, who use its ECM [Air Units]."""
    return unit.is_a("E-6", "EA-6")


def suits(world: World, unit: Unit, mission: str) -> bool:
    return {
        "strike": any(map(unit.has, ("b", "as", "ss"))) or is_jammer(unit),
        "anti-air": unit.has("aa") or is_jammer(unit),
        "mines": bool(lays_or_sweeps(world, unit)),
        "transport": unit.role == "transport",
    }.get(mission, True)


def _entry_fields(view: View, going: Sequence[Unit]) -> Fields:
    if not going or where(view, going[0]):
        return []
    edge = ENTRIES.get(_entry_of(going[0]))
    if going[0].is_a("B-52") and playing(view, 1):
        edge = [f"Z{n}" for n in range(12, 27)]  # It still leaves by the usual hexes [Scenario 1].
    if edge:
        return [choice("hex", "Enters at", {hex: hex for hex in edge}, default=edge[len(edge) // 2])]
    return [hex_field(label="Starts in", optional=True, more=True)]


def _path_fields(view: View, start: str, units: Sequence[Unit], chosen: Values) -> Fields:
    """The way out, so that one form both launches a mission and flies it."""
    path, *rest = paths.fields(view, Marker(side=view.viewer, name="the mission", hex=start), chosen, units)
    return [replace(path, label="Fly to", optional=True), *rest]


def _launch_form(view: View, chosen: Values) -> Fields:
    parked = air_bases.on_ground(view)
    ready = air_bases.ready(view, "offensive")
    open_to = {id: title for id, title in MISSIONS.items() if any(suits(view, unit, id) for unit in parked)}
    flyable = [id for id in open_to if any(suits(view, unit, id) for unit in ready)]
    kind = choice("mission", "Mission", open_to, default=next(iter(flyable or open_to), None), refresh=True)
    mission = current(kind, chosen)
    suited = [unit for unit in ready if suits(view, unit, mission)]
    lone = [suited[0].id] if len(suited) == 1 else None
    which = pick_many("units", "Air units", suited, optional=True, default=lone, refresh=True)
    going = view.each(Unit, current(which, chosen) or ())
    escorts = [u for u in ready if u not in going and suits(view, u, "anti-air") and going and u.base == going[0].base]
    escort = pick_many("escort", "Escort", escorts, optional=True)
    loads = cargo.waiting_for(view, going[0]) if going and mission == "transport" else []
    unready = [unit for unit in parked if unit not in ready and suits(view, unit, mission)]
    entry = _entry_fields(view, going)
    thirsty = escorts if mission == "ferry" else going + escorts
    tankers = refuelling.fields(view, thirsty) if thirsty or mission != "ferry" else []
    start = ""
    if going:
        start = current(entry[0], chosen) if entry else where(view, going[0])
    flying = going + view.each(Unit, current(escort, chosen) or ())
    refuelled = refuelling.takers((unit.id for unit in flying), *(current(field, chosen) for field in tankers))
    load = pick_many("load", "Load", loads, optional=True, refresh=True)
    loading = cargo.HANDLING if loads and current(load, chosen) else 0
    flying = [
        unit.changed(
            {
                "task": mission if unit in going else "escort",
                "spent": loading if unit in going else 0,
                "refuelled": unit.id in refuelled,
            }
        )
        for unit in flying
    ]
    fields = [kind, which]
    if escorts and mission != "anti-air":
        fields.append(escort)
    if loads:
        fields.append(load)
    fields += [*entry, *tankers]
    if start:
        fields += _path_fields(view, start, flying, chosen)
    return [
        *fields,
        pick_many(
            "unready",
            "Air units that the rules keep on the ground",
            unready,
            optional=True,
            more=True,
            hidden=not unready,
        ),
    ]


def unconcluded(world: World, side: str) -> list[Marker]:
    """No mission is launched while another of that commander's has yet to conclude [Air Unit Movement]."""
    return [flight for flight in airborne(world, side) if is_under_way(world, flight) and in_hand(world, flight)]


def _unfinished(world: World, side: str, values: Values) -> str:
    return next((f"{flight.name} must conclude its mission first." for flight in unconcluded(world, side)), "")


def _not_bombing(world: World, side: str, values: Values) -> str:
    going = world.each(Unit, (*values.get("units", ()), *values.get("unready", ())))
    bombers = [unit for unit in going if not is_jammer(unit)] or going
    is_bombing = values.get("mission", "strike") == "strike" and all(unit.has("b") for unit in bombers)
    return "" if is_bombing else "Only Bombardment Strikes fly in a Close Air Support Segment."


LAST_CONCLUDED = Prerequisite(_unfinished, "Air Unit Movement")
BOMBARDMENT_STRIKE = Prerequisite(_not_bombing, "Sequence of Play")


def _may_launch(view: View) -> bool:
    return any(in_phase(view, "movement") or unit.has("b") for unit in air_bases.ready(view, "offensive"))


@action(
    "launch",
    "Launch a mission",
    group="Air",
    rules=[RULE, "Sortie Rate", "Air Supply", "In-Flight Refuelling", "Mobile Supply Points"],
    form=_launch_form,
    when=lambda view: bool(air_bases.on_ground(view)),
    now=_may_launch,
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
    path: str = "",
    stop: bool = True,
    unrefuelled: Sequence[Id] = (),
) -> None:
    if not (units or unready):
        raise Refusal("Pick at least one air unit.")
    tasks = dict.fromkeys((*units, *unready), mission) | dict.fromkeys(escort, "escort")
    thirsty = (id for id, task in tasks.items() if task != "ferry")  # [In-Flight Refuelling]
    refuelled = refuelling.takers(thirsty, refuel, unrefuelled)

    def go(t: Table) -> None:
        flight = fly(t, tasks, "offensive", mission, hex=hex, refuelled=refuelled)
        cargo.embark(t, t.each(Unit, (*units, *unready)), t.each(Unit, load))
        if path:
            walk.move_path.run(t, flight.id, path, stop)
        else:
            overrides.keep_from_detecting(t, stack(t, flight))

    if_supplied(t, tasks, refuelled, go)


def airborne(world: World, side: str) -> list[Marker]:
    return [marker for marker in world.all(Marker, side) if marker.domain == "air" and not marker.is_false]


def has_set_out(world: World, flight: Marker) -> bool:
    """Whether it has left its base, or may have because the app is not given its hexes."""
    base = world.find(Unit, stack(world, flight)[0].base)
    return bool(flight.spent) or not (flight.hex and base) or flight.hex != where(world, base)


def fuel(unit: Unit, marker: strike.Marker) -> int | None:
    """Operational Movement Points left. The allowance is for the round trip."""
    if unit.ma is None:
        return None
    allowance = bands.STRATEGIC_HEX * unit.ma
    if unit.task == "ferry" or unit.refuelled:
        allowance *= 2
    return allowance - int(unit.spent) - marker.spent


def hex_cost(world: World, marker: strike.Marker, here: str, there: str) -> int:
    """For air and naval units alike [Inter-Map Movement]."""
    if geography.is_strategic(here) != geography.is_strategic(there):
        return bands.MAP_CHANGE
    return bands.STRATEGIC_HEX if geography.is_strategic(there) else 1


def keep_out(t: Table, marker: strike.Marker, hexes: Sequence[str]) -> None:
    """What politics have against a path."""
    closed = next(filter(None, (alliances.closed_to_aircraft(t, hex) for hex in hexes)), "")
    t.require(not closed, closed, alliances.RULE)
    closed = next(filter(None, (alliances.off_limits(t, u, hex) for u in stack(t, marker) for hex in hexes)), "")
    t.require(not closed, closed, "Scenarios")
