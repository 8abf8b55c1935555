"""Ships: modes, activations, missile shots and the naval log [11.3, 17.2, 17.3.1]."""

from collections.abc import Sequence
from typing import Any

from referee.engine.declare import Link, Panel, action, display, procedure, step
from referee.engine.dice import D10
from referee.engine.fields import Fields, Values, pick_many
from referee.engine.table import Table
from referee.engine.things import Id
from referee.engine.turns import during, in_phase
from referee.engine.words import count, titled
from referee.engine.world import View
from referee.rules.red_strike.rounding import halved
from referee.rules.red_strike.units import Unit, own
from referee.rules.strike import ledger, markers


def ships(view: View) -> list[Unit]:
    return [unit for unit in own(view) if unit.is_naval]


def _activations(t: Table, side: str = "") -> int:
    roll = t.roll(D10, "naval activation", side)
    who = f"{t.side_name(side)} rolled" if side else "Rolled"
    t.say(f"{who} {roll}: {count(halved(roll), 'naval unit')} may move in this Action Stage.", "11.3")
    return halved(roll)


@procedure("naval-activation", "Naval activations", ["11.3"])
def naval_activation(t: Table) -> dict[str, Any]:
    return {"units": _activations(t)}


@step("roll-activations", rules=["11.3"], on="enter:action-stage")
def roll_activations(t: Table) -> None:
    # Both sides always roll: leaving one out would show that it has no ships.
    for side in t.sides if t.option("track_sequence") else ():
        with t.among((side,) if t.blind else t.everyone):
            _activations(t, side)


def _port_form(view: View, chosen: Values) -> Fields:
    docked = [ship.id for ship in ships(view) if ship.in_port]
    return [pick_many("units", "In port", ships(view), high=9999, optional=True, default=docked)]


@action(
    "assign-naval-modes",
    "Say which ships are in port",
    group="Naval",
    rules=["7.1.2", "17.2"],
    form=_port_form,
    when=lambda view: bool(ships(view)),
    now=during("assignment"),
    verb="Assign",
    help="A ship in port is detected. One that leaves is undetected.",
)
def assign_naval_modes(t: Table, units: Sequence[Id]) -> None:
    t.require(in_phase(t, "assignment"), "Modes are assigned in the Unit Assignment Phase.", "17.2", public=True)
    for ship in t.all(Unit, t.side):
        if not ship.is_naval or ship.lost or ship.in_port == (ship.id in units):
            continue
        if ship.in_port:
            marker = markers.new_marker(t, [t.change(ship, mode="at-sea", detected=False)], "Naval", ship.hex)
            t.announce(f"{ship.name} leaves port.", "17.2.1")
            t.tell(markers.onlookers(t, marker), f"Cover {ship.name} as {marker.name}.", style="board")
        else:
            markers.leave(t, ship)
            t.change(ship, mode="in-port", detected=False)
            t.announce(f"{ship.name} is in port.", "17.2.2")


def _reload_form(view: View, chosen: Values) -> Fields:
    spent = {ship.id: f"{ship.fired} SP" for ship in ships(view) if ship.fired and ship.in_port}
    return [pick_many("units", "Ships in port", spent, default=tuple(spent))]


@action(
    "reload",
    "Reload missiles",
    group="Naval",
    rules=["17.3.1.2"],
    form=_reload_form,
    now=during("supply"),
    undo="free",
    verb="Reload",
)
def reload(t: Table, units: Sequence[Id]) -> None:
    t.require(in_phase(t, "supply"), "Ships reload in the Supply Phase.", "17.3.1.2", public=True)
    for ship in t.each(Unit, units):
        ledger.spend(t, t.side, ship.fired, f"missiles for {ship.name}", "17.3.1.2")
        t.change(ship, fired=0)
        t.announce(f"{ship.name} reloads.", "17.3.1.2")


@display("naval-log", "Naval log", when=lambda view: bool(ships(view)))
def naval_log(view: View) -> list[Panel]:
    rows: list[tuple[Link | str, ...]] = [
        (
            Link(ship.name, ship.id),
            f"{titled(ship.mode)}, {ship.place_text(view)}{', detected' * ship.detected}",
            f"{ship.hits}/{ship.limit or '?'}",
            f"{ship.shots - ship.fired}/{ship.shots}" if ship.has("as") else "–",
            ship.cargo or "–",
        )
        for ship in ships(view)
    ]
    return [Panel("Ships and submarines", ("Unit", "Where", "Hits", "Shots", "Cargo"), rows)]
