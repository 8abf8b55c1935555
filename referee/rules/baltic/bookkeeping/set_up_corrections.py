"""Putting right a task force, ship or flight that was set up wrongly, in any phase.

What the enemy hears is the same for a dummy as for a real task force, and nothing at all before play begins.
"""

from collections.abc import Sequence
from typing import Any

from referee.engine.errors import Refusal
from referee.engine.forms.fields import Fields, Values, choice, current, flag, number, text
from referee.engine.forms.unit_fields import pick, pick_many
from referee.engine.play.consent import agreed
from referee.engine.play.declare import action
from referee.engine.play.table import Table
from referee.engine.state.world import View
from referee.engine.things import NONE, Id, Thing
from referee.engine.words import natural
from referee.rules import unit_names
from referee.rules.baltic.bookkeeping.additions import WAYPOINTS, flight_path, prefilled
from referee.rules.baltic.bookkeeping.corrections import correct, follow_correction
from referee.rules.baltic.bookkeeping.forces import LOADOUT
from referee.rules.baltic.counters import links
from referee.rules.baltic.counters.acquisitions import Acquisition, drop_acquisitions
from referee.rules.baltic.counters.airborne import TASKS, Flight, Missiles, own_flights
from referee.rules.baltic.counters.conditions import planning
from referee.rules.baltic.counters.ships import (
    MAX_CLAIM,
    RADAR,
    UNDETECTED,
    VISUAL,
    Ship,
    TaskForce,
    ships_of,
    unassigned,
)
from referee.rules.baltic.detection.identification import raise_level
from referee.rules.baltic.scenario import setup

_NO_ASM = "none"


def _own_forces(view: View) -> list[TaskForce]:
    return [force for force in view.mine(TaskForce) if not force.removed]


def _force_form(view: View, chosen: Values) -> Fields:
    which = pick("force", "Task force", _own_forces(view), refresh=True)
    if not (force := view.find(TaskForce, current(which, chosen))):
        return [which]
    members = ships_of(view, force)
    ships = [*members, *unassigned(view, force.side)]
    return [
        which,
        pick_many("ships", "Ships", ships, optional=True, default=members, help="With none it is a dummy."),
        number("claims", "Ships that it claims, if a dummy", 1, MAX_CLAIM, default=force.count, more=not force.dummy),
        number("number", "Number on its counter", 1, 99, default=force.number, more=True),
        flag("in_port", "In port", default=force.in_port, more=True),
    ]


@action(
    "edit-force",
    "Correct a task force",
    group="Corrections",
    rules=["35.2"],
    form=_force_form,
    undo="free",
    umpire=True,
    verb="Save",
    help="In play the enemy hears that a task force was corrected, but not which unless it has detected it.",
)
def edit_force(t: Table, force: Id, ships: Sequence[Id], claims: int, number: int, in_port: bool) -> None:
    found = t.get(TaskForce, force)
    members = t.each(Ship, ships)
    if in_port and not members:
        raise Refusal("A task force in port is visually identified, so it cannot be a dummy.", "35.81")
    if set(ships) != {ship.id for ship in ships_of(t, found)} or (not members and claims != found.count):
        setup.regroup(t, found, members, claims)
    if number != found.number:
        setup.check_number(t, found.side, number)
        correct(t, t.fresh(found), f"now TF {number}", name=f"TF {number}")
    if in_port != found.in_port:
        _move_port(t, t.fresh(found), in_port)
    if not t.changes:
        raise Refusal("Nothing is different.")


def _move_port(t: Table, force: TaskForce, in_port: bool) -> None:
    correct(t, force, "now in port" if in_port else "now at sea", in_port=in_port)
    if planning(t):
        t.change(force, level=VISUAL if in_port else UNDETECTED)
    elif in_port:
        t.then(raise_level, force=force.id, level=VISUAL)


def _take_off(t: Table, force: TaskForce) -> bool:
    """Missiles bound for it go too, which shows their target. So one that could be a target needs the enemy's word."""
    if force.deployed:
        setup.check_at_rest(t, force)
        title = f"{t.side_name(force.side)} wants to take {force.located} off the board, as set up by mistake"
        help = "Any missiles that are bound for it are removed."
        if (force.level >= RADAR or force.attacked) and not agreed(t, title, help, f"{force.with_side} stays."):
            return False
        t.announce(f"Remove {force.located}: {t.side_name(force.side)} set it up by mistake.", "35.2", "board")
        drop_acquisitions(t, t.referring(Acquisition, force, "force"), "35.6")
        for missiles in sorted(t.referring(Missiles, force, "target"), key=lambda each: natural(each.label)):
            links.leave_map(t, missiles)
    for ship in ships_of(t, force):
        t.change(ship, force=NONE, slot=0)
    t.remove(force)
    t.tell(force.side, f"{force.name} is disbanded.")
    return True


@action(
    "disband",
    "Disband a task force",
    group="Corrections",
    form=lambda view, chosen: [pick("force", "Task force", _own_forces(view))],
    undo="free",
    umpire=True,
    verb="Disband",
    help="For one that was set up by mistake, real or dummy. Its ships can then be set up afresh.",
)
def disband(t: Table, force: Id) -> None:
    _take_off(t, t.get(TaskForce, force))


def _flight_form(view: View, chosen: Values) -> Fields:
    which = pick("unit", "Flight", own_flights(view), refresh=True)
    if not (flight := view.find(Flight, current(which, chosen))):
        return [which]
    aircraft, task, altitude, asm, asms = LOADOUT
    fields = [
        text("name", "Callsign"),
        text("model", "Aircraft type", optional=True),
        aircraft,
        task,
        altitude,
        choice("asm", asm.label, {_NO_ASM: "None", **dict(asm.choices)}, default=_NO_ASM),
        asms,
        *WAYPOINTS,
    ]
    values = {name: getattr(flight, name) for name in ("name", "model", "task", "altitude", "asm", "asms")}
    values["aircraft"] = None if flight.uncounted else flight.number
    values |= {field.name: hex.strip("–") for field, hex in zip(WAYPOINTS, flight.waypoints, strict=False)}
    return [which, *prefilled(fields, values)]


@action(
    "edit-flight",
    "Correct a flight",
    group="Corrections",
    rules=["8.2"],
    form=_flight_form,
    undo="free",
    umpire=True,
    verb="Save",
    help="For what was entered wrongly when it was added. The enemy hears only of what it can see.",
)
def edit_flight(t: Table, /, unit: Id, aircraft: int | None, asm: str, asms: int, **given: Any) -> None:
    flight = t.get(Flight, unit)
    values = {name: given[name] for name in ("name", "model", "task", "altitude") if given[name]}
    values["waypoints"] = flight_path(*(given[field.name] for field in WAYPOINTS))
    values |= {"asm": "", "asms": 0} if asm == _NO_ASM else {"asm": asm, "asms": asms}
    if asm == _NO_ASM and asms > flight.asms:
        raise Refusal("Say which type of ASM it carries.", "17.81")
    if values["asm"] not in ("", flight.asm) and not asms:
        raise Refusal("Say how many ASMs it carries.", "17.81")
    if values["asms"] > flight.asms:
        values["emptied"] = 0
    if aircraft and aircraft < flight.damaged + flight.crippled:
        raise Refusal(f"{flight.name} has more Damaged and Crippled aircraft than that. Correct its damage first.")
    if aircraft:
        values |= {"number": aircraft, "uncounted": False}
    if (now := flight.changed(values)) == flight:
        raise Refusal("Nothing is different.")
    unit_names.require_new(t, flight.side, now.name, flight.name)
    load = f"{now.asms} × {now.asm}" if now.asm else ""
    correct(t, flight, ", ".join(filter(None, (now.name, now.makeup, TASKS.get(now.task), load))), **values)
    follow_correction(t, flight)


def _remove_form(view: View, chosen: Values) -> Fields:
    units: list[Thing] = [*view.mine(Ship), *own_flights(view)]
    return [pick("unit", "Ship or flight", units)]


@action(
    "remove-unit",
    "Remove a ship or flight",
    group="Corrections",
    form=_remove_form,
    undo="free",
    umpire=True,
    verb="Remove",
    help="For one that was added by mistake. A task force's last ship takes its counter along.",
)
def remove_unit(t: Table, unit: Id) -> None:
    if ship := t.find(Ship, unit):
        _remove_ship(t, ship)
    else:
        _remove_flight(t, t.get(Flight, unit))


def _remove_ship(t: Table, ship: Ship) -> None:
    if force := t.find(TaskForce, ship.force):
        if others := [each for each in ships_of(t, force) if each.id != ship.id]:
            setup.regroup(t, force, others)
        elif not _take_off(t, force):
            return
    t.remove(ship)
    t.tell(ship.side, f"{ship.name} is off your log.", style="notice")


def _remove_flight(t: Table, flight: Flight) -> None:
    if flight.attacking:
        raise Refusal(f"{flight.name} is on its bomb run. Finish that, or undo it, first.", "35.81")
    if any(flight.id in (each.launcher, each.relay) for each in t.all(Missiles, flight.side)):
        raise Refusal(f"{flight.name} guides missiles that are in the air. Undo their launch first.", "17.83")
    if flight.label:
        drop_acquisitions(t, t.referring(Acquisition, flight, "target"), "35.6")
        t.announce(f"Remove {flight.label}: {t.side_name(flight.side)} added it by mistake.", style="board")
    t.remove(flight)
    t.tell(flight.side, f"{flight.name} is off your log.", style="notice")
