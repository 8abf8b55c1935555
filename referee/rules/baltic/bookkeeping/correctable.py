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
from referee.rules.baltic.counters.ships import VISUAL, Ship, TaskForce
from referee.rules.baltic.detection import radar
from referee.rules.baltic.detection.identification import raise_level
from referee.rules.baltic.flights.updates import strength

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
        radar.fall_silent_if_sunk(t, ship.force)


def _correct_force(t: Table, force: TaskForce, values: Values, changes: Values) -> None:
    is_raised = values["level"] > force.level
    by_rule = ("hex", "level") if is_raised else ("hex",)
    umpire.set_values(t, force, {name: changes[name] for name in changes if name not in by_rule}, _FORCE)
    if "hex" in changes:
        corrections.place.run(t, force.id, values["hex"])
    if force.radar_on and not values["radar_on"]:
        radar.lift_what_needs_radar(t, force)
    if is_raised:
        t.then(raise_level, force=force.id, level=values["level"])
    if changes.get("in_port") and force.deployed and not force.dummy:
        t.then(raise_level, force=force.id, level=VISUAL)  # [35.81]


def _correct_counter(t: Table, counter: Flight | Missiles, values: Values, changes: Values) -> None:
    labels = _FLIGHT if isinstance(counter, Flight) else _MISSILES
    # The enemy hears of one that leaves as its counter is removed.
    umpire.set_values(t, counter, {k: v for k, v in changes.items() if (k, v) != ("gone", True)}, labels)
    if isinstance(counter, Flight) and changes.keys() & set(_STRENGTH):
        left, damaged, crippled = (values[name] for name in _STRENGTH)
        if damaged + crippled > left:
            raise Refusal(f"Of {left} aircraft, {damaged + crippled} cannot be Damaged or Crippled.")
        t.change(counter, **strength(counter, left, damaged, crippled))
    if changes.get("gone"):
        t.change(counter, gone=True)
    corrections.follow_correction(t, counter)


SHIPS = Correctable(Ship.kind, fields=_ship_fields, correct=_correct_ship, order=-4)
FORCES = Correctable(TaskForce.kind, labels=_FORCE, correct=_correct_force, order=-3)
FLIGHTS = Correctable(Flight.kind, labels=_FLIGHT, correct=_correct_counter, order=-2)
MISSILES = Correctable(Missiles.kind, labels=_MISSILES, correct=_correct_counter, order=-1)
AWARDS = Correctable("award", "Victory points", {"points": "VP"})
