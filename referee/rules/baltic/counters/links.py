"""Missiles' data links and relays, and counters that leave the map [17.83, 35.94]."""

from referee.engine.play.table import Table
from referee.engine.state.world import World
from referee.engine.words import natural
from referee.rules import chores
from referee.rules.baltic.counters.acquisitions import Acquisition, drop_acquisitions
from referee.rules.baltic.counters.airborne import Airborne, Flight, Missiles
from referee.rules.baltic.counters.ships import TaskForce


def leave_map(t: Table, counter: Airborne) -> None:
    drop_acquisitions(t, t.referring(Acquisition, counter, "target"), "35.6")
    if isinstance(counter, Missiles):
        t.remove(counter)
    else:
        t.change(counter, gone=True)
    chores.give(t, t.everyone, f"Remove {counter.label}.", news=f"{counter.label} is out of play.")


def spoil_link(t: Table, missiles: Missiles) -> None:
    if not t.fresh(missiles).poor_link:
        t.change(missiles, poor_link=True)
        chores.give(
            t,
            t.everyone,
            f"Mark {missiles.label} Poor Data Link.",
            "17.83",
            news=f"{missiles.label} has a poor data link.",
        )


def lose_relay(t: Table, missiles: Missiles) -> None:
    t.announce(f"{missiles.label} has lost its data relay, and crashes.", "35.94", "result")
    leave_map(t, missiles)


def relay_faults(world: World, relay: Flight, target: TaskForce, relay_range: int) -> list[str]:
    """Why a flight cannot be a data relay [35.94]."""
    faults = list(relay.troubles)
    if relay.altitude == "deck":
        faults.append("at Deck")
    if (world.distance(relay.hex, target.hex) or 0) > relay_range:
        faults.append("out of relay range")
    return faults


def check_relay(t: Table, missiles: Missiles) -> None:
    relay = t.find(Flight, missiles.relay)
    if relay and relay_faults(t, relay, t.get(TaskForce, missiles.target), missiles.relay_range):
        lose_relay(t, missiles)


def check_links(t: Table, flight: Flight) -> None:
    flight = t.fresh(flight)
    for missiles in sorted(t.all(Missiles, flight.side), key=lambda each: natural(each.label)):
        if missiles.launcher == flight.id and flight.troubles:
            spoil_link(t, missiles)
        if missiles.relay == flight.id:
            check_relay(t, missiles)
