"""The forms that add ships and flights to a side's log [2.10, 8.2]."""

from dataclasses import replace
from typing import Any

from referee.engine.catalogue import models
from referee.engine.forms.fields import Field, Fields, Values, choice, current, hex_field, number, text
from referee.engine.map import placement
from referee.engine.play.declare import action, always
from referee.engine.play.table import Table
from referee.engine.state.world import View
from referee.engine.words import natural
from referee.rules import unit_names
from referee.rules.baltic.bookkeeping.forces import AIRCRAFT, LAUNCHERS, LOADOUT, new_flight, new_ship
from referee.rules.baltic.cards.data_chart import RATINGS
from referee.rules.baltic.counters.airborne import TASKS
from referee.rules.baltic.counters.conditions import planning
from referee.rules.baltic.counters.ships import CLASS_FIELDS, MAX_SHIPS, Ship

WAYPOINTS: Fields = tuple(
    hex_field(name, f"{name.title()} Point", optional=True, more=True)
    for name in ("ingress", "release", "rejoin", "egress")
)


def flight_path(*hexes: str) -> tuple[str, ...]:
    return tuple(hex or "–" for hex in hexes) if any(hexes) else ()


def prefilled(fields: Fields, values: Values) -> list[Field]:
    return [f if values.get(f.name) in (None, "") else replace(f, default=values[f.name]) for f in fields]


def class_values(ship: Ship) -> dict[str, Any]:
    return {name: getattr(ship, name) for name in ("type", *CLASS_FIELDS)}


def _ship_form(view: View, chosen: Values) -> Fields:
    """A class comes from the owner's catalogue or from a sister ship, so that it is typed once."""
    classes = {name: values for name, values in models(view.box).items() if values.get("type") not in AIRCRAFT}
    classes |= {ship.model: class_values(ship) for ship in view.mine(Ship) if ship.model}
    like = choice(
        "like",
        "Known class",
        {name: name for name in sorted(classes, key=natural)},
        optional=True,
        refresh=True,
        empty="A new class",
    )
    known = current(like, chosen)
    ratings = [text("model", "Class", optional=True), choice("type", "Type", LAUNCHERS), *RATINGS]
    if known:
        values = {**classes[known], "model": known}
        ratings = [replace(field, more=not field.required) for field in prefilled(ratings, values)]
    return [
        *([like] if classes else []),
        text("name", "Name", optional=True, help="Left empty, it is named after its class."),
        number("quantity", "How many", 1, MAX_SHIPS, default=1),
        *ratings,
        hex_field(label="Hex of a shore battery", optional=True, more=True),
    ]


@action(
    "add-ship",
    "Add ships",
    group="Set-up",
    rules=["2.10", "2.11"],
    form=_ship_form,
    now=always,
    undo="free",
    verb="Add",
    help="Copy the class from your Naval Data Chart. The host's catalogue keeps classes for every game.",
)
def add_ship(t: Table, /, name: str, quantity: int, like: str | None = None, **row: Any) -> None:
    stem = name or row["model"] or LAUNCHERS[row["type"]]
    taken = {ship.name for ship in t.all(Ship, t.side)}
    names = [each for n in range(1, len(taken) + quantity + 1) if (each := f"{stem} {n}") not in taken][:quantity]
    for each in [name] if name and quantity == 1 and name not in taken else names:
        ship = new_ship(t, {**row, "side": t.side, "name": each})
        placement.check(t, ship.hex, [ship], rule="35.9")
        t.say(f"{ship.name} is on your log: {ship.summary}.", "2.11")


def _flight_form(view: View, chosen: Values) -> Fields:
    return [
        text("name", "Callsign"),
        text("model", "Aircraft type", help="As the Surface Search Radar Table names it, if it is there."),
        *prefilled(LOADOUT, {"aircraft": 2, "altitude": "low", "task": "naval-strike"}),
        *WAYPOINTS,
    ]


@action(
    "add-flight",
    "Add a flight",
    group="Set-up",
    rules=["8.2", "8.31"],
    form=_flight_form,
    now=planning,
    undo="free",
    verb="Add",
    help="Only flights that search for ships or attack them are needed. The enemy sees one once it acts.",
)
def add_flight(t: Table, /, ingress: str, release: str, rejoin: str, egress: str, **row: Any) -> None:
    unit_names.require_new(t, t.side, row["name"])
    flight = new_flight(t, {**row, "side": t.side, "waypoints": flight_path(ingress, release, rejoin, egress)})
    t.say(f"{flight.name} is on your log: {flight.makeup}, {TASKS[flight.task]}.", "8.2")
    if flight.asm:
        t.say("With ASMs it carries no other ordnance, and its speed is at most 5 while laden.", "16.15, 16.23")
