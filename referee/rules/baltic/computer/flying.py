"""Movement is Red Storm's, so this is ours: the game's `computer_speed` in hexes, and one altitude band, in a turn."""

from collections.abc import Iterator

from referee.engine import hexes
from referee.engine.computer.doctrine import Mind, Order
from referee.engine.map import terrain
from referee.engine.play.turns import in_phase
from referee.engine.state.world import View
from referee.rules.baltic.computer.targets import apart, danger
from referee.rules.baltic.counters.airborne import ALTITUDES, Flight, own_flights
from referee.rules.baltic.counters.conditions import playing, turn_of
from referee.rules.baltic.counters.ships import afloat, enemy_forces
from referee.rules.baltic.flights import recovery, updates


def speed(view: View) -> int:
    return int(view.option("computer_speed"))


def aloft(view: View) -> list[Flight]:
    """A flight with no hex has no range to anything, and stays out."""
    return [flight for flight in own_flights(view) if flight.hex]


def is_fit(flight: Flight) -> bool:
    """It has no table for a Morale Check, so a flight that is hit gives up."""
    return not (flight.troubles or flight.lost or flight.damaged or flight.crippled)


def has_moved(view: View, flight: Flight) -> bool:
    return flight.moved == turn_of(view)


def yet_to_move(view: View) -> list[Flight]:
    is_time = playing(view) and in_phase(view, "movement")
    return [flight for flight in aloft(view) if is_time and not has_moved(view, flight)]


def course(view: View, start: str, end: str) -> list[str]:
    return hexes.line(start, end, view.grid(start))


def faces(view: View, flight: Flight, hex: str) -> bool:
    """It last flew straight at this hex, or spent its move in turning."""
    return bool(flight.came_from) and flight.hex in course(view, flight.came_from, hex)


def within_a_move(view: View, flight: Flight) -> list[str]:
    found = {flight.hex}
    for _ in range(speed(view)):
        around = (near for hex in found for near in hexes.neighbours(hex, view.grid(hex)))
        found |= {hex for hex in around if terrain.on_map(view, hex)}
    return sorted(found)


def next_band(flight: Flight, wanted: str) -> str:
    now, goal = ALTITUDES.index(flight.altitude), ALTITUDES.index(wanted)
    return ALTITUDES[max(now - 1, min(now + 1, goal))]


def fly(flight: Flight, hex: str, altitude: str = "", **state: str) -> Order:
    band = next_band(flight, altitude or flight.altitude)
    return Order(updates.update_flight, {"flight": flight.id, "hex": hex, "altitude": band, **state})


def close_on(view: View, flight: Flight, hex: str, stand_off: int, altitude: str = "") -> Order:
    steps = max(0, min(speed(view), apart(view, flight.hex, hex) - stand_off))
    return fly(flight, course(view, flight.hex, hex)[steps], altitude)


def steady(mind: Mind) -> Iterator[Order]:
    """A flight that has had to evade loses a move."""
    for flight in yet_to_move(mind.view):
        if flight.evasion:
            yield fly(flight, flight.hex, evasion="none")


def _way_home(view: View, flight: Flight) -> Order:
    """To its Rejoin Point [8.345]. With none it keeps out of the enemy's reach, and near its own ships."""
    rejoin = flight.waypoints[2:3]
    homes = rejoin or [force.hex for force in afloat(view, view.viewer)] or [flight.hex]

    def cost(hex: str) -> tuple[int, int, int]:
        return danger(view, hex), min(apart(view, hex, home) for home in homes), apart(view, hex, flight.hex)

    hex = min(within_a_move(view, flight), key=cost)
    return fly(flight, hex, leg="rejoined" if hex in rejoin else flight.leg)


def go_home(mind: Mind) -> Iterator[Order]:
    """Every flight for which no other tactic had a use."""
    for flight in yet_to_move(mind.view):
        if (order := _way_home(mind.view, flight)).fields["hex"] != flight.hex:
            yield order


def _ends_in(view: View, flight: Flight) -> str:
    """It knows no borders, so the enemy's side is where the enemy's counters are the nearer."""
    own = [apart(view, flight.hex, force.hex) for force in afloat(view, view.viewer)]
    theirs = [apart(view, flight.hex, force.hex) for force in enemy_forces(view)]
    if danger(view, flight.hex) and min(theirs) < min(own, default=min(theirs) + 1):
        return "enemy"
    return "land" if flight.over_land else "sea"


def recover(mind: Mind) -> Iterator[Order]:
    for flight in aloft(mind.view) if in_phase(mind.view, "recovery") else ():
        yield Order(recovery.recover_flight, {"flight": flight.id, "where": _ends_in(mind.view, flight)})
