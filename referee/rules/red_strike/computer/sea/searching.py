"""Ships and submarines that have no target in reach go and look for one."""

from collections.abc import Iterator
from itertools import takewhile

from referee.engine.computer.doctrine import Mind, Order
from referee.engine.play.turns import Turn
from referee.engine.state.world import View
from referee.rules.red_strike.computer.sea import attacks, fleets, harbours, screens
from referee.rules.red_strike.computer.sea.fleets import Fleet
from referee.rules.red_strike.counters.units import ships
from referee.rules.red_strike.naval.activations import FUNCTION_MP
from referee.rules.strike.computer import courses, search_patterns
from referee.rules.strike.computer.courses import Course, apart
from referee.rules.strike.computer.search_patterns import Clue
from referee.rules.strike.counters.units import Marker, where

APPROACHES = 5
"""The radius of the water off a port, or round a ward, in which ships must pass or be attacked."""
STAND_OFF = 3
"""How near a slow ship stalks a target that it cannot attack until the next turn."""
LEEWAY = 1
"""The MP that a faster one keeps in hand, since the target may move."""
PORTS_WEIGHT = 4.0
WARDS_WEIGHT = 3.0
SONAR = 1
LOOKOUT = 2
"""How near it must pass to find a submarine, and a surface ship [13.2]."""
SURE_ACTIVATIONS = 2
"""What it counts on in each Action Stage."""


def unknown_markers(view: View) -> list[Marker]:
    """At one board, the enemy's undetected stacks are there to be seen."""
    return [marker for marker in view.theirs(Marker) if marker.domain == "naval" and marker.covered and marker.hex]


def likely_waters(mind: Mind) -> dict[str, float]:
    """Off the enemy's ports, round its own wards, and where it has lost a track."""
    view = mind.view
    ports = harbours.ports_of(view, mind.enemy)
    wards = fleets.wards(view)
    clues = [
        *(Clue(port, APPROACHES, PORTS_WEIGHT / len(ports) / (1 + len(wards))) for port in ports),
        *(Clue(where(view, ward), APPROACHES, WARDS_WEIGHT / len(wards)) for ward in wards),
        *search_patterns.lost_tracks(view),
    ]
    return view.once(likely_waters, lambda: search_patterns.likely_waters(view, clues))


def _is_time_to_go(view: View, waiting: int) -> bool:
    """A ship moves once a turn, so it waits for what the aircraft find, and for a segment in which it may attack."""
    stages_left = 3 - fleets.stage(view)
    is_last_lead = fleets.leads(view) and stages_left == 1
    return is_last_lead or waiting > SURE_ACTIVATIONS * stages_left


def _scouts(view: View, fleet: Fleet) -> bool:
    """Where it could not attack what it finds [9.1.1.2], it goes all the way, for those that sail later.

    In the last turn only the first to sail does.
    """
    is_first = all(ship in fleet.ships for ship in ships(view) if ship.sailed)
    has_followers = is_first or not fleets.is_last_turn(view)
    return has_followers and not fleets.leads(view) and not any(ship.lays_mines for ship in fleet.ships)


def _stalk(mind: Mind, fleet: Fleet, prey: str, mp: int) -> Course:
    """To lie as far off as will let it attack in the next turn, by a way on which no escort that it knows hears it."""
    view = mind.view
    escorts = [where(view, ship) for ship in fleets.contacts(view) if not ship.is_convoy]
    run_in = min(ship.ma or 0 for ship in fleet.ships) - FUNCTION_MP
    within = max(STAND_OFF, run_in - LEEWAY)
    ways = takewhile(lambda way: way.mp <= 2 * mp, courses.courses(mind, fleet.marker, escorts))
    stations = (way for way in ways if way.mp <= mp and apart(view, way.end, prey) <= within)

    def exposure(way: Course) -> tuple[int, int]:
        heard = sum(apart(view, hex, escort) <= SONAR for hex in way.hexes for escort in escorts)
        return heard, -min(apart(view, way.end, each) for each in (prey, *escorts))

    best = min(stations, key=exposure, default=None)
    return courses.closing(mind, fleet.marker, prey, mp, within=within, shun=escorts) if best is None else best


def _course(mind: Mind, fleet: Fleet) -> Course:
    """It keeps the MP for an attack, unless it is the scout."""
    view = mind.view
    mp = fleet.mp if _scouts(view, fleet) else fleet.mp - FUNCTION_MP
    sight = SONAR if fleets.wards(view) else LOOKOUT
    key = (view.one(Turn).number, fleet.ships[0].name)
    if fleet.has_sailed and not fleet.marker.course:
        return Course(fleet.hex)
    if markers := unknown_markers(view):
        nearest = min(markers, key=lambda each: mind.whim.weighed(apart(view, fleet.hex, each.hex), *key, each.name))
        return courses.closing(mind, fleet.marker, nearest.hex, mp, within=sight)
    # A raider does not give up its search to shadow an escort.
    prizes = [ship for ship in fleets.contacts(view) if ship.role in fleets.WARDS or fleets.wards(view)]
    if not fleets.is_last_turn(view) and (prey := attacks.prospects(mind, fleet, prizes)):
        return _stalk(mind, fleet, where(view, prey[0].target), mp)
    if fleet.has_sailed:
        return courses.closing(mind, fleet.marker, fleet.marker.course[-1], mp)
    if not view.blind or not (chances := likely_waters(mind)):
        return Course(fleet.hex)
    goal = search_patterns.draw(mind, chances, *key)[0]
    if apart(view, fleet.hex, goal) > mp:
        return courses.closing(mind, fleet.marker, goal, mp)
    return search_patterns.pattern(mind, fleet.marker, chances, sight, mp, *key)


def search(mind: Mind) -> Iterator[Order]:
    """A side with nothing to guard takes up its first stations at once."""
    view = mind.view
    free = [fleet for fleet in fleets.to_move(view) if fleet.is_free and not screens.is_sole_escort(view, fleet)]
    waiting = sum(len(fleet.ships) for fleet in free if not fleet.has_sailed)
    is_deploying = view.one(Turn).number == 1 and not fleets.wards(view)
    for fleet in sorted(
        free, key=lambda fleet: -mind.whim.weighed(fleet.mp, view.one(Turn).number, fleet.ships[0].name)
    ):
        is_active = any(ship.sailed for ship in fleet.ships)
        has_fired = all(fleets.has_attacked(view, ship) for ship in fleet.ships)
        if not has_fired and (is_active or is_deploying or _is_time_to_go(view, waiting)):
            yield from fleets.sail(mind, fleet, _course(mind, fleet))
