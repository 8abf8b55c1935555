"""Launching and landing air missions [16.4]."""

from collections.abc import Sequence

from referee.engine.declare import action, step
from referee.engine.errors import Refusal
from referee.engine.fields import Fields, Values, hex_field, pick, pick_many
from referee.engine.table import Table
from referee.engine.things import Id
from referee.engine.turns import during, in_phase
from referee.engine.words import listed
from referee.engine.world import View
from referee.rules.red_strike import air_bases
from referee.rules.red_strike.units import Unit, stack
from referee.rules.strike import ledger, markers
from referee.rules.strike.units import Marker, where

MAX_UNITS = 6
COST = {"strike": 2}
"""Supply points per unit; any other task costs 1 [8.6]."""


def from_carrier(t: Table, unit: Unit) -> bool:
    base = t.find(Unit, unit.base)
    return bool(base and base.is_naval)


def fly(t: Table, tasks: dict[Id, str], mode: str, mission: str, target: str = "") -> Marker:
    """Pay for a mission and put it on the board, undetected."""
    units = t.each(Unit, tasks)
    t.require(len(units) <= MAX_UNITS, f"A mission has at most {MAX_UNITS} units.", "16.1")
    air_bases.take_off(t, units, mode)
    cost = sum(COST.get(tasks[unit.id], 1) for unit in units if not from_carrier(t, unit))
    for unit in units:
        t.change(unit, task=tasks[unit.id], aborted=False, detected=False)
    hex = where(t, units[0])
    marker = markers.new_marker(t, units, "Air", hex, mission=mission, target=target)
    t.tell(
        markers.onlookers(t, marker), f"{t.side_name(t.side)} launches {marker.name}{f' from {hex}' if hex else ''}."
    )
    t.say(f"{marker.name} is {listed(f'{unit.name} ({tasks[unit.id]})' for unit in units)}.", "16.4", "working")
    ledger.spend(t, t.side, cost, f"{marker.name}: {listed(unit.name for unit in units)}", "8.6")
    t.say(f"Put an undetected mission marker on the board as {marker.name}.", style="board")
    return marker


def _launch_form(view: View, chosen: Values) -> Fields:
    ready = air_bases.ready(view, "offensive")
    strikers = [unit for unit in ready if any(map(unit.has, ("b", "as", "ss")))]
    escorts = [unit for unit in ready if unit.has("aa") or unit.role == "ew" or unit not in strikers]
    unready = [unit for unit in air_bases.on_ground(view) if unit not in ready]
    return [
        pick_many("strike", "To strike or patrol", strikers, optional=True),
        pick_many("escort", "To escort or sweep", escorts, optional=True),
        hex_field("target", "Target hex", optional=True, help="Secret, and optional."),
        pick_many("unready", "Aircraft that the rules keep on the ground", unready, optional=True, more=True),
    ]


@action(
    "launch",
    "Launch a mission",
    group="Air",
    rules=["16.4"],
    form=_launch_form,
    when=lambda view: bool(air_bases.on_ground(view)),
    verb="Launch",
    now=lambda view: during("movement", active=True)(view) or in_phase(view, "combat"),
)
def launch(t: Table, strike: Sequence[Id], escort: Sequence[Id], target: str, unready: Sequence[Id]) -> None:
    if both := set(strike) & set(escort):
        raise Refusal(f"{t.get(Unit, min(both)).name} cannot both strike and escort.")
    extra = {unit.id: "escort" if unit.role == "fighter" else "strike" for unit in t.each(Unit, unready)}
    tasks = dict.fromkeys(strike, "strike") | dict.fromkeys(escort, "escort") | extra
    if not tasks:
        raise Refusal("Pick at least one aircraft.")
    t.require(in_phase(t, "movement", "combat"), "Missions are flown in the Action Stages.", "16.3")
    bases = {unit.base for unit in t.each(Unit, tasks)}
    t.require(len(bases) <= 2, "A raid comes from at most two bases.", "16.4.2")
    fly(t, tasks, "offensive", "strike" if "strike" in tasks.values() else "anti-air", target)


def airborne(view: View) -> list[Marker]:
    return [marker for marker in view.mine(Marker) if marker.domain == "air" and marker.mission != "cap"]


def _land_form(view: View, chosen: Values) -> Fields:
    moving = markers.last_moved(airborne(view))
    return [pick("marker", "Mission", airborne(view), default=moving.id if moving else None)]


@action(
    "land",
    "Land a mission",
    group="Air",
    rules=["16.4"],
    form=_land_form,
    now=lambda view: True,
    undo="free",
    verb="Land",
)
def land(t: Table, marker: Id) -> None:
    if mission := t.find(Marker, marker):
        bring_home(t, mission)


def bring_home(t: Table, marker: Marker) -> None:
    """Aircraft are undetected again once they land [13]."""
    for unit in stack(t, marker):
        markers.leave(t, unit)
        t.change(unit, detected=False, task="", aborted=False)
    t.tell(markers.onlookers(t, marker), f"{t.side_name(marker.side)}'s {marker.name} lands: lift it.", "16.4", "board")


@step("land-stragglers", on="leave:combat")
def land_stragglers(t: Table) -> None:
    """No mission outlasts its Action Stage."""
    for marker in sorted(t.all(Marker), key=lambda marker: (marker.side, marker.name)):
        if marker.domain == "air" and marker.mission != "cap":
            bring_home(t, marker)
