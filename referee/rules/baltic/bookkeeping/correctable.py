"""What "Correct anything" shows of a ship, a task force and a counter in the air, and what follows from a change."""

from dataclasses import replace

from referee.engine.actions import umpire
from referee.engine.actions.umpire import Correctable
from referee.engine.errors import Refusal
from referee.engine.forms.fields import Fields, Values, number
from referee.engine.play.table import Table
from referee.engine.state.world import View
from referee.rules.baltic.bookkeeping import corrections
from referee.rules.baltic.counters.airborne import Flight, Missiles
from referee.rules.baltic.counters.links import leave_map
from referee.rules.baltic.counters.ships import Ship, TaskForce
from referee.rules.baltic.detection.identification import raise_level
from referee.rules.baltic.flights.updates import set_losses

_DAMAGE = ("dp", "starting_dp")
_STRENGTH = ("number", "damaged", "crippled")
_IN_THE_AIR = {"over_land": "In a Land hex", "gone": "Has left the map"}
_FLIGHT = _IN_THE_AIR | {
    "number": "Aircraft left",
    "speed": "Speed of its last bomb run",
    "emptied": "Turn in which its last ordnance went",
    "extra_fuel": "Turns of extra fuel",
}
_MISSILES = _IN_THE_AIR | {
    "number": "Missiles left",
    "relay_range": "Range of its relay",
    "launched": "Turn of launch",
    "turns": "Turns made",
    "poor_link": "Poor Data Link",
    "small": "Small target",
    "damage": "Damage modifier",
}
_FORCE = {
    "removed": "",
    "radar_on": "Radar On",
    "shutdown": "Radar Shutdown",
    "jammed": "Spot Jamming",
    "attacked": "Needs BDA",
    "photographed": "BDA was successful",
    "assessed": "Its damage has been assessed",
}


def _ship_fields(view: View, ship: Ship) -> Fields:
    chosen = {"unit": ship.id}
    return [
        number("dp", "DP", 0, 999, default=ship.dp, help=f"It is sinking at {ship.limit}." if ship.limit else ""),
        number("starting_dp", "Of those, DP that it started with", 0, 999, default=ship.starting_dp, more=True),
        *corrections.edit_log.form(view, chosen)[1:],
        *(replace(field, more=True) for field in corrections.edit_ship.form(view, chosen)[1:]),
    ]


def _is_on_log(name: str) -> bool:
    return name in ("out", "depleted") or name.startswith("spent_")


def _correct_ship(t: Table, ship: Ship, values: Values, changes: Values) -> None:
    log = {name: value for name, value in values.items() if _is_on_log(name)}
    line = {name: value for name, value in values.items() if name not in (*log, *_DAMAGE)}
    if changes.keys() & log.keys():
        corrections.edit_log.run(t, unit=ship.id, **log)
    if changes.keys() & line.keys():
        corrections.edit_ship.run(t, unit=ship.id, **line)
    if changes.keys() & set(_DAMAGE):
        starting = corrections.from_the_start(t, ship, values["dp"], changes.get("starting_dp"))
        umpire.set_values(t, t.change(ship, ignored=0), {"dp": values["dp"]}, {"dp": "DP"})
        umpire.set_values(t, ship, {"starting_dp": starting}, {"starting_dp": "DP at the start"})


def _correct_force(t: Table, force: TaskForce, values: Values, changes: Values) -> None:
    is_raised = values["level"] > force.level
    by_rule = ("hex", "level") if is_raised else ("hex",)
    umpire.set_values(t, force, {name: changes[name] for name in changes if name not in by_rule}, _FORCE)
    if "hex" in changes:
        corrections.place.run(t, force.id, values["hex"])
    if is_raised:
        t.then(raise_level, force=force.id, level=values["level"])


def _correct_counter(t: Table, counter: Flight | Missiles, values: Values, changes: Values) -> None:
    is_leaving = bool(changes.get("gone"))
    labels = _FLIGHT if isinstance(counter, Flight) else _MISSILES
    umpire.set_values(
        t, counter, {name: changes[name] for name in changes if not (name == "gone" and is_leaving)}, labels
    )
    if isinstance(counter, Flight) and changes.keys() & set(_STRENGTH):
        left, damaged, crippled = (values[name] for name in _STRENGTH)
        if damaged + crippled > left:
            raise Refusal(f"Of {left} aircraft, {damaged + crippled} cannot be Damaged or Crippled.")
        set_losses(t, counter, left, damaged, crippled)
    if is_leaving:
        leave_map(t, t.fresh(counter))


SHIPS = Correctable(Ship.kind, fields=_ship_fields, correct=_correct_ship, order=-4)
FORCES = Correctable(TaskForce.kind, labels=_FORCE, correct=_correct_force, order=-3)
FLIGHTS = Correctable(Flight.kind, labels=_FLIGHT, correct=_correct_counter, order=-2)
MISSILES = Correctable(Missiles.kind, labels=_MISSILES, correct=_correct_counter, order=-1)
AWARDS = Correctable("award", "Victory points", {"points": "VP"})
