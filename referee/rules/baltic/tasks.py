"""A flight's state, and what follows from it: its task, its data links and its fuel [8.2, 8.345, 17.83, 35.94]."""

from typing import Any

from referee.engine import terrain
from referee.engine.declare import action, procedure, step
from referee.engine.errors import Refusal
from referee.engine.fields import Fields, Values, choice, current, flag, hex_field, number, pick
from referee.engine.table import Table
from referee.engine.things import Id
from referee.engine.turns import during
from referee.engine.words import listed
from referee.engine.world import View, World
from referee.rules.baltic import lookouts
from referee.rules.baltic.airborne import (
    EVASIONS,
    MAX_AIRCRAFT,
    Airborne,
    Flight,
    Missiles,
    altitude_field,
    on_map,
    own_flights,
)
from referee.rules.baltic.conditions import playing, turn_of
from referee.rules.baltic.radar import Acquisition, drop_acquisitions
from referee.rules.baltic.ships import TaskForce

TURNS_TO_REJOIN = 5
_LEGS = {"inbound": "Inbound", "released": "Past Release", "rejoined": "Rejoined"}


@procedure(
    "naval-strike-task",
    "Naval Strike flight's way home",
    ["8.345"],
    number("emptied", "Turn its ordnance ran out", 1, 99),
    number("rejoined", "Turn it reaches the Rejoin Point", 1, 99),
)
def way_home(t: Table, emptied: int, rejoined: int) -> Values:
    due = emptied + TURNS_TO_REJOIN
    t.say(f"It is due by the end of turn {due}, and pays in each later Fuel Phase before it arrives.", "8.345")
    return {"due": due, "extra_fuel": max(0, rejoined - 1 - due)}


def emptied(t: Table, flight: Flight) -> None:
    flight = t.change(flight, emptied=turn_of(t), asms=0)
    if flight.task == "naval-strike":
        due = flight.emptied + TURNS_TO_REJOIN
        t.tell(flight.side, f"{flight.name} must reach its Rejoin Point by the end of turn {due}.", "8.345")


@step("fuel-penalty", rules=["8.345"], on="enter:fuel")
def fuel_penalty(t: Table) -> None:
    for flight in t.all(Flight) if playing(t) else ():
        is_due = flight.task == "naval-strike" and flight.emptied and flight.leg != "rejoined" and not flight.gone
        if is_due and turn_of(t) > flight.emptied + TURNS_TO_REJOIN:
            t.change(flight, extra_fuel=flight.extra_fuel + 1)
            t.tell(flight.side, f"{flight.name} has not rejoined: deduct one more fuel point.", "8.345", "board")


def leave_map(t: Table, counter: Airborne) -> None:
    drop_acquisitions(t, t.referring(Acquisition, counter, "target"), "35.6")
    if isinstance(counter, Missiles):
        t.remove(counter)
    else:
        t.change(counter, gone=True)
    t.announce(f"Remove {counter.label}.", style="board")


def spoil_link(t: Table, missiles: Missiles) -> None:
    if not t.fresh(missiles).poor_link:
        t.change(missiles, poor_link=True)
        t.announce(f"Poor Data Link on {missiles.label}.", "17.83", "board")


def lose_relay(t: Table, missiles: Missiles) -> None:
    t.announce(f"{missiles.label} has lost its data relay, and crashes.", "35.94", "result")
    leave_map(t, missiles)


def relay_faults(world: World, relay: Flight, target: TaskForce, relay_range: int) -> list[str]:
    too_far = (world.distance(relay.hex, target.hex) or 0) > relay_range
    return [*relay.troubles, *["at Deck"] * (relay.altitude == "deck"), *["out of relay range"] * too_far]


def check_links(t: Table, flight: Flight) -> None:
    flight = t.fresh(flight)
    for missiles in sorted(t.all(Missiles, flight.side), key=lambda each: each.label):
        if missiles.launcher == flight.id and flight.troubles:
            spoil_link(t, missiles)
        if missiles.relay == flight.id and relay_faults(
            t, flight, t.get(TaskForce, missiles.target), missiles.relay_range
        ):
            lose_relay(t, missiles)


def set_losses(t: Table, flight: Flight, number: int, damaged: int, crippled: int) -> None:
    """A flight's strength after fire or a correction."""
    hurt = damaged > flight.damaged or crippled > flight.crippled or number < flight.number
    uncounted = flight.uncounted and number == flight.number
    flight = t.change(flight, number=number, uncounted=uncounted, damaged=damaged, crippled=crippled)
    if not number:
        leave_map(t, flight)
    elif hurt and flight.task == "maritime-patrol" and not flight.aborted:
        t.change(flight, aborted=True)
        t.tell(flight.side, f"{flight.name} aborts: a Maritime Patrol does so on any damage.", "8.2", "result")
    check_links(t, flight)


def is_land(world: World, hex: str, otherwise: bool) -> bool:
    """Any land at all makes a Land hex [2.23]."""
    features = terrain.features(world, hex)
    return "land" in features if features else otherwise


def _form(view: View, chosen: Values) -> Fields:
    flights = own_flights(view)
    who = pick("flight", "Flight", flights, refresh=True, default=flights[0].id if flights else None)
    if not (now := view.find(Flight, current(who, chosen))):
        return [who]
    return [
        who,
        hex_field(optional=True, default=now.hex or None),
        altitude_field(now),
        flag("detected", "Detected", default=now.detected),
        flag("disordered", "Disordered", default=now.disordered),
        choice("evasion", "Marker", {"none": "None", **EVASIONS}, default=now.evasion or "none"),
        choice("leg", "Flight path", _LEGS, default=now.leg, more=now.task != "naval-strike"),
        flag("over_land", "In a Land hex", default=now.over_land, more=True),
        flag("in_sight", "Ships next to it have line of sight", default=True, more=True),
        flag("aborted", "Aborted", default=now.aborted, more=True),
        flag("jettison", "It jettisons all its ordnance", more=True),
        *(
            number(name, label, 0, MAX_AIRCRAFT, default=getattr(now, name), more=True)
            for name, label in (("number", "Aircraft left"), ("damaged", "Damaged"), ("crippled", "Crippled"))
        ),
    ]


@action(
    "update-flight",
    "Update a flight",
    group="Flights",
    rules=["8.2", "8.345", "15.25", "17.83"],
    form=_form,
    when=playing,
    now=during("movement"),
    verb="Save",
    help="Needed only when it matters to ships or missiles. With its hex, the app works out ranges itself.",
)
def update_flight(
    t: Table, /, flight: Id, in_sight: bool, jettison: bool, number: int, damaged: int, crippled: int, **state: Any
) -> None:
    if damaged + crippled > number:
        raise Refusal(f"It has {number} aircraft, fewer than are Damaged or Crippled.")
    before = on_map(t, t.get(Flight, flight))
    state |= {
        "evasion": state["evasion"].replace("none", ""),
        "over_land": is_land(t, state["hex"], state["over_land"]),
    }
    now = t.change(before, **state)
    seen = [now.place, now.sighting, *(each for each in now.troubles if each != "Aborted")]
    t.announce(f"{now.label}: {listed(seen)}.")
    if jettison:
        emptied(t, now)
        if now.task == "naval-strike":
            t.change(now, aborted=True)
            t.say(f"{now.name} aborts, having jettisoned all its ordnance.", "8.2", "result")
    set_losses(t, now, number, damaged, crippled)
    if number:
        lookouts.after_move(t, before, t.fresh(now), in_sight)
