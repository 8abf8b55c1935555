"""Launching air missions [16.4]."""

from collections.abc import Mapping, Sequence
from typing import Any

from referee.engine.errors import Refusal
from referee.engine.forms.fields import Field, Fields, Values, flag, hex_field
from referee.engine.forms.unit_fields import pick_many
from referee.engine.hexes import is_lettered
from referee.engine.play.declare import action, step
from referee.engine.play.table import Table
from referee.engine.play.turns import phase
from referee.engine.selection import Selection
from referee.engine.state.commands import in_hand
from referee.engine.state.world import View, World
from referee.engine.things import Id
from referee.engine.timetable import Prerequisite
from referee.engine.words import listed, natural
from referee.rules import chores
from referee.rules.red_strike import events
from referee.rules.red_strike.battlefield import air_bases
from referee.rules.red_strike.counters.units import Unit, in_play, stack, strikers
from referee.rules.red_strike.flights import air_space, fuel, holding_boxes
from referee.rules.strike import events as strike_events
from referee.rules.strike import ledger, paths
from referee.rules.strike.counters import markers
from referee.rules.strike.counters.units import Marker, where
from referee.rules.strike.detection import overrides, scouting

MAX_UNITS = 6
COST = {"strike": 2, "jammer": 2, "alert": 0}
"""Supply points per unit; any other task costs 1 [8.6, 16.4.3.3, 30.17]."""
STATIONED = ("cap", "jam")
"""Missions that stay where they were placed."""
INTERCEPTING = ("cap", "interception", "naval-interception", "alert")
"""Missions that are flown against the enemy's moves [16.3.1]."""


def from_carrier(world: World, unit: Unit) -> bool:
    base = world.find(Unit, unit.base)
    return bool(base and base.is_naval)


def from_large_carrier(world: World, unit: Unit) -> bool:
    """Only a CV's or CVN's aircraft fly CAP in their own side's segment [9.1.1.1]."""
    return from_carrier(world, unit) and not world.get(Unit, unit.base).vtol


def price(world: World, unit: Unit, usual: int, refuelled: bool = False) -> int:
    if from_carrier(world, unit):
        return 0
    if refuelled:
        return usual * fuel.REFUELING_FACTOR[unit.side]  # [30.7]
    return usual


def in_flight(world: World, side: str | None = None) -> Selection[Marker]:
    real = world.select(Marker, side).having(lambda marker: not marker.is_false)
    return real.having(lambda marker: marker.domain == "air" and marker.mission not in STATIONED)


def _is_no_reaction(world: World, side: str, values: Values) -> str:
    """Ships answer for themselves, as they set out."""
    moving = world.find(Marker, values.get("marker"))
    is_offensive = moving and moving.domain == "air" and moving.mission not in INTERCEPTING
    return "Only interceptors fly in the enemy's segment." if is_offensive else ""


def _is_afloat(world: World, side: str, values: Values) -> str:
    moving = world.find(Marker, values.get("marker"))
    return "Only aircraft move in a Combat Phase." if moving and moving.domain != "air" else ""


IN_OFFENSIVE_MODE = air_bases.in_mode("offensive", "strike", "escort", "unready")
REACTING = Prerequisite(_is_no_reaction, "16.3.1")
AIRBORNE = Prerequisite(_is_afloat, "9.1.2")


def can_strike(unit: Unit) -> bool:
    return bool(any(map(unit.has, ("b", "as", "ss"))) or unit.missile or unit.mines)


def can_escort(unit: Unit) -> bool:
    return unit.has("aa") or unit.role == "ew" or not can_strike(unit)


def is_routed(world: World, flight: Marker) -> bool:
    """Whether the app flies it hex by hex. Otherwise its player moves the counter."""
    return world.blind or any(unit.routed for unit in stack(world, flight))


def is_busy(view: View) -> bool:
    """Until a mission has landed, the home page is about that mission."""
    flying = own_missions(view, view.viewer)
    return any(marker.mission not in ("interception", "alert", "transport") for marker in flying)


def expend(t: Table, units: Sequence[Unit]) -> None:
    """A strategic CAP makes one attack, as a strike does [16.4.3.6]."""
    for unit in units:
        if unit.task == "strike" or (unit.task == "cap" and is_lettered(where(t, unit))):
            t.change(unit, task="returning")


def enter(t: Table, flight: Marker, hex: str) -> Marker:
    """Fly the last leg to a target, where the app is not given each hex. It meets the enemy's ADN like any move."""
    if hex in ("", flight.hex):
        return flight
    moved = t.change(flight, hex=hex) if flight.is_stationed else markers.move(t, flight, hex)
    t.trigger(events.closed_in, marker=flight.id)
    return moved


def set_out_for(t: Table, flight: Marker, hex: str) -> None:
    """Check the range of a last leg, and give the defender its say in the hex that the mission leaves."""
    if hex in ("", flight.hex):
        return
    air_space.require_open(t, hex)
    for unit in stack(t, flight):
        require_trip(t, unit, hex, t.find(Unit, unit.base))
    t.trigger(strike_events.moving_on, marker=flight.id, ahead=hex)


def fly(
    t: Table,
    tasks: Mapping[Id, str],
    mode: str,
    mission: str,
    hex: str = "",
    *,
    each: int = 0,
    purpose: str = "",
    **values: Any,
) -> Marker:
    """Pay for a mission and put it on the board, undetected, where it starts or else in `hex`.

    `each` is the SP for a unit, if not the usual for its task. `purpose` is what the log says in place of the task.
    """
    units = t.each(Unit, tasks)
    for unit in units:
        # An escort flies no CAS, and so not the special one from a FOB [16.1.3].
        air_bases.take_off(t, [unit], "escort" if tasks[unit.id] == "escort" else mode)
    cost = sum(price(t, unit, each or COST.get(tasks[unit.id], 1), unit.refuelled) for unit in units)
    for unit in units:
        t.change(unit, task=tasks[unit.id], aborted=False, detected=False)
    side = units[0].side
    hex = holding_boxes.start(t, units[0]) or hex
    marker = markers.new_marker(
        t, units, "Fighters" if mission == "interception" else "Air", hex, mission=mission, **values
    )
    origin = f" from {hex}" if hex else ""
    t.tell(markers.onlookers(t, marker), f"{t.side_name(side)} launches {marker.told_as(t)}{origin}.")
    t.tell(
        side, f"{marker.name} is {listed(f'{u.name} ({purpose or tasks[u.id]})' for u in units)}.", "16.4", "working"
    )
    if cost:
        ledger.spend(t, side, cost, f"{marker.name}: {listed(unit.name for unit in units)}", "8.6")
    overrides.keep_from_detecting(t, units)
    chores.give(t, side, f"Put an undetected mission marker on the board as {marker.name}.")
    return marker


def refuel_field(view: View) -> list[Field]:
    help = f"Twice the range for aircraft with the IFR icon, at {fuel.REFUELING_FACTOR.get(view.viewer)} times the SP."
    return [flag("refuel", "Refuel in flight", help=help, more=True)] if view.option("refueling") else []


def top_up(t: Table, units: Sequence[Unit]) -> None:
    able = [unit for unit in units if unit.ifr]
    t.require(able, "None of these has the IFR icon.", "30.7")
    for unit in able or units:
        t.change(unit, refuelled=True)


def single_field(view: View, ready: Selection[Unit]) -> list[Field]:
    is_open = view.option("single_sortie") and ready.having(lambda unit: unit.country == "us")
    return [flag("single", "Single sortie strike", help="One US unit, at half ratings.", more=True)] if is_open else []


def go_singly(t: Table, tasks: Mapping[Id, str]) -> None:
    units = t.each(Unit, tasks)
    is_lone = [(unit.country, tasks[unit.id]) for unit in units] == [("us", "strike")]
    t.require(is_lone, "A single sortie is one US unit on a strike.", "30.9")
    for unit in units:
        t.change(unit, single=True)


def require_range(t: Table, unit: Unit, *route: str) -> None:
    needed = paths.flight_mp(t, *route)
    has = fuel.allowance(t, t.fresh(unit), route[0])
    if needed is not None and has is not None:
        t.require(needed <= has, f"That flight takes at least {needed} MP, and {unit.name} has {has}.", "11.2")


def require_trip(t: Table, unit: Unit, hex: str, home: Unit | None) -> None:
    """Straight to a hex and on to `home`. A bomber from a holding box may end its flight at any base [26.1]."""
    back = where(t, home) if home else holding_boxes.start(t, unit)
    require_range(t, unit, holding_boxes.start(t, unit), hex, *filter(None, [back]))


def _launch_form(view: View, chosen: Values) -> Fields:
    ready = air_bases.ready(view, view.viewer, "offensive")
    by_base = ready.by(lambda unit: (unit.place_text(view), natural(unit.name)))
    escorts = by_base.having(can_escort)
    unready = air_bases.on_ground(view, view.viewer).where(lambda unit: unit not in ready)

    def why_not(unit: Unit) -> str:
        return (air_bases.grounded(view, unit, "offensive") or ("",))[0]

    fields = [
        pick_many("strike", "To strike or patrol", by_base.having(can_strike), optional=True),
        pick_many("escort", "To escort or sweep", escorts, optional=True),
        hex_field("target", "Target hex", optional=True, help="Secret, and optional."),
        *holding_boxes.entry_field(view, ready),
    ]
    help = "For a raid from two bases. Each part flies there under its own marker."
    fields += [hex_field("form_up", "Form-up hex", optional=True, help=help, more=not view.blind), *refuel_field(view)]
    return [
        *fields,
        *single_field(view, ready),
        pick_many(
            "unready", "Aircraft that the rules keep on the ground", unready, note=why_not, optional=True, more=True
        ),
    ]


def _tasks(t: Table, strike: Sequence[Id], escort: Sequence[Id], unready: Sequence[Id]) -> dict[Id, str]:
    if both := set(strike) & set(escort):
        raise Refusal(f"{t.get(Unit, min(both)).name} cannot both strike and escort.")
    extra = {u.id: "strike" if can_strike(u) and u.role != "fighter" else "escort" for u in t.each(Unit, unready)}
    tasks = dict.fromkeys(strike, "strike") | dict.fromkeys(escort, "escort") | extra
    if not tasks:
        raise Refusal("Pick at least one aircraft.")
    return with_jammers(t, tasks)


def with_jammers(world: World, tasks: dict[Id, str]) -> dict[Id, str]:
    """An EW unit goes along as a jamming escort [30.17]."""
    jammers = (unit for unit in world.each(Unit, tasks) if unit.role == "ew" and world.option("jamming"))
    return tasks | {unit.id: "jammer" for unit in jammers}


def require_stacking(t: Table, tasks: Mapping[Id, str]) -> None:
    stacked = sum(task != "jammer" for task in tasks.values())  # [30.17]
    t.require(stacked <= MAX_UNITS, f"A mission has at most {MAX_UNITS} units.", "16.1")


def own_missions(world: World, side: str) -> list[Marker]:
    return [marker for marker in in_flight(world, side) if in_hand(world, marker)]


def require_concluded(t: Table) -> None:
    """One mission at a time [11.2], for each commander. A sweep is over when its player says so."""
    for marker in own_missions(t, t.side):
        t.require(not strikers(t, marker), f"{marker.name} has yet to strike or land.", "11.2")
        is_bound = any(not u.aborted and (u.task == "ferry" or u.role == "transport") for u in stack(t, marker))
        t.require(not is_bound, f"{marker.name} has yet to arrive.", "11.2")


@action(
    "launch",
    "Launch a mission",
    group="Air",
    rules=["16.4", "16.4.2", "26.1"],
    form=_launch_form,
    when=lambda view: bool(air_bases.on_ground(view, view.viewer)),
    verb="Launch",
    now=lambda view: not is_busy(view),
)
def launch(
    t: Table,
    strike: Sequence[Id],
    escort: Sequence[Id],
    target: str,
    unready: Sequence[Id],
    form_up: str = "",
    entry: str = "",
    refuel: bool = False,
    single: bool = False,
) -> None:
    if len(send_off(t, strike, escort, target, unready, form_up, entry, refuel, single)) > 1:
        t.say(f"Move both markers to {form_up}, where they join.", "16.4.2", "board")


def send_off(
    t: Table,
    strike: Sequence[Id],
    escort: Sequence[Id],
    target: str,
    unready: Sequence[Id] = (),
    form_up: str = "",
    entry: str = "",
    refuel: bool = False,
    single: bool = False,
    purpose: str = "",
) -> list[Marker]:
    """Check and launch a mission. It has a marker for each part that is to form up."""
    tasks = _tasks(t, strike, escort, unready)
    units = t.each(Unit, tasks)
    require_concluded(t)
    require_stacking(t, tasks)
    holding_boxes.come_on(t, units, entry)
    starts = {unit.id: holding_boxes.start(t, t.fresh(unit)) for unit in units}
    hexes = sorted(set(starts.values()))
    t.require(len({starts[u.id] or u.base for u in units}) <= 2, "A raid comes from at most two hexes.", "16.4.2")
    if t.blind and ("" in hexes or (len(hexes) > 1 and not form_up)):
        lacking = "the hex that each aircraft starts from" if "" in hexes else "a form-up hex for a raid from two bases"
        raise Refusal(f"A blind game needs {lacking}.", "16.4.2")
    form_up = form_up if len(hexes) > 1 else ""
    t.require(not form_up or form_up not in hexes, "The form-up hex may not be a take-off hex.", "16.4.2")
    air_space.require_open(t, form_up)
    if refuel:
        top_up(t, units)
    if single:
        go_singly(t, tasks)
    # Missiles need not be carried all the way [16.4.3.11].
    stands_off = {bool(u.missiles) for u in units if tasks[u.id] == "strike"} == {True}
    for unit in units:
        out = [starts[unit.id], *filter(None, (form_up, "" if stands_off else target))]
        # A bomber from a holding box may end its flight at any base [26.1].
        require_range(t, unit, *out, *([] if holding_boxes.is_based_in_one(t, unit) else reversed(out[:-1])))
        t.change(unit, form_up=form_up)
    if "strike" not in tasks.values():
        mission = "anti-air"  # [16.4.3.8]
    elif "combat" in phase(t).tags:
        mission = "cas"  # [16.4.3.12]
    else:
        mission = "strike"
    parts = [{id: tasks[id] for id in tasks if starts[id] == hex} for hex in hexes] if form_up else [tasks]
    flights = [fly(t, part, "offensive", mission, purpose=purpose, target=target) for part in parts]
    for marker in flights:
        t.then(scouting.look_around, marker=marker.id)
    return flights


def _forms_up_in(world: World, part: Marker) -> str:
    """The form-up hex of a raid's part, while it is outbound."""
    units = stack(world, part) if part.domain == "air" else []
    is_outbound = units and not any(unit.homeward or unit.task == "returning" for unit in units)
    return units[0].form_up if is_outbound else ""


def require_formed_up(t: Table, flight: Marker) -> None:
    """A raid goes to its target as one stack [16.4.2]."""
    if hex := _forms_up_in(t, flight):
        for other in in_flight(t, flight.side):
            is_apart = other.id != flight.id and _forms_up_in(t, other) == hex
            t.require(not is_apart, f"{flight.name} must first join {other.name} in {hex}.", "16.4.2")


@step("form-up", rules=["16.4.2"])
def join_raid(t: Table, marker: Id) -> None:
    def is_waiting(part: Marker) -> bool:
        return _forms_up_in(t, part) == part.hex != ""

    if not (arrived := t.find(Marker, marker)) or not is_waiting(arrived):
        return
    for other in in_flight(t, arrived.side):
        if other.id != marker and other.hex == arrived.hex and is_waiting(other):
            markers.join(t, stack(t, other), t.change(arrived, spent=max(arrived.spent, other.spent)))
            joins = f"{other.owned_name(t)} joins {arrived.name}"
            chores.give(t, markers.onlookers(t, arrived), f"{joins}: lift its marker.", "16.4.2", news=f"{joins}.")


def ships_intercepted(world: World, flight: Marker) -> list[Unit]:
    """The detected ships that an interception by air has stopped, until it has attacked [16.4.3.7]."""
    if flight.mission != "naval-interception" or strikers(world, flight) != stack(world, flight):
        return []
    moving = in_play(world, world.enemy(flight.side)).having(lambda unit: unit.is_naval and unit.sailed)
    return [ship for ship in moving if ship.is_detected and where(world, ship) == flight.target]
