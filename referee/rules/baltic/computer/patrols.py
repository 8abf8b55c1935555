"""Finding the enemy's task forces, and telling them from dummies [35.72, 35.73]."""

from collections.abc import Iterator

from referee.engine.computer.doctrine import Mind, Order
from referee.engine.state.world import View
from referee.rules.baltic.cards import search_radars
from referee.rules.baltic.computer import flying
from referee.rules.baltic.computer.targets import apart, danger, is_in_time, unidentified
from referee.rules.baltic.computer.watch import is_murky
from referee.rules.baltic.counters.airborne import HORIZON, UNARMED, Flight, Missiles
from referee.rules.baltic.counters.ships import TaskForce, enemy_forces
from referee.rules.baltic.detection import search


def _has_radar(view: View, flight: Flight) -> bool:
    return bool(search_radars.printed_range(view, flight.model))


def _can_search(view: View, flight: Flight, force: TaskForce, method: str) -> bool:
    identify, night = bool(force.level), view.option("night")
    if method == "visual":
        most = 0 if is_murky(view) else search.visual_reach(identify, night)
    elif search_radars.has_blind_arcs(view, flight.model) and not flying.faces(view, flight, force.hex):
        most = 0
    else:
        most = search.radar_reach(search_radars.printed_range(view, flight.model), identify, flight.altitude)
    return bool(most) and apart(view, flight.hex, force.hex) <= most and not flight.disordered


def search_for_ships(mind: Mind) -> Iterator[Order]:
    """A task force may be sought once by each method, so the patrols try first, and then the nearest."""
    view = mind.view
    for force in enemy_forces(view) if mind.may(search.search) else ():
        flights = sorted(flying.aloft(view), key=lambda f: (f.task not in UNARMED, apart(view, f.hex, force.hex)))
        for method in search.methods_left(view, force):
            if flight := next((each for each in flights if _can_search(view, each, force, method)), None):
                range = apart(view, flight.hex, force.hex)
                yield Order(search.search, {"force": force.id, "flight": flight.id, "method": method, "range": range})


def _station(mind: Mind, flight: Flight, sought: list[TaskForce]) -> str:
    """In relay range of its missiles' targets, where it can identify the most counters at the least risk."""
    view = mind.view
    reach = HORIZON if _has_radar(view, flight) else search.visual_reach(True, view.option("night"))
    relayed = [each for each in view.mine(Missiles) if each.relay == flight.id]

    def cost(hex: str) -> tuple[float, ...]:
        dropped = sum(apart(view, hex, view.get(TaskForce, each.target).hex) > each.relay_range for each in relayed)
        short = [max(0, apart(view, hex, force.hex) - reach) for force in sought]
        whim = mind.whim.share("station", hex)
        return dropped, -short.count(0), min(short, default=0), danger(view, hex), hex != flight.hex, whim

    hexes = flying.within_a_move(view, flight)
    if sought and search_radars.has_blind_arcs(view, flight.model):
        hexes = [hex for hex in hexes if any(hex in flying.course(view, flight.hex, force.hex) for force in sought)]
    return min(hexes, key=cost)


def shadow(mind: Mind) -> Iterator[Order]:
    view = mind.view
    sought = unidentified(view) if is_in_time(view, 1) else []
    for flight in flying.yet_to_move(view):
        is_relay = any(each.relay == flight.id for each in view.mine(Missiles))
        if flight.task in UNARMED and flying.is_fit(flight) and (sought or is_relay):
            yield flying.fly(flight, _station(mind, flight, sought), "medium")
