"""ARMs go in just ahead of a strike, to silence the radar that would meet it [35.83].

Their range is Red Storm's, so it launches from no further than one move.
"""

from collections.abc import Iterator

from referee.engine.computer.doctrine import Mind, Order
from referee.rules.baltic.attacks import arms
from referee.rules.baltic.computer import bombers, flying
from referee.rules.baltic.computer.targets import apart, sam_reach
from referee.rules.baltic.counters.airborne import Flight, Missiles
from referee.rules.baltic.counters.conditions import turn_of
from referee.rules.baltic.counters.ships import TaskForce


def _has_arms(flight: Flight) -> bool:
    return flight.task == "sead" and flight.can_attack and not flight.asm and flying.is_fit(flight)


def _strikes(mind: Mind) -> list[tuple[int, TaskForce]]:
    """The radars that its missiles and bombers will meet, each with the turns until then, the soonest first."""
    view = mind.view
    found = [(max(0, each.due - turn_of(view)), view.get(TaskForce, each.target)) for each in view.mine(Missiles)]
    for flight in flying.aloft(view):
        if bombers.is_bomber(view, flight) and (target := bombers.quarry(mind, flight)):
            found.append((0 if bombers.can_run(view, flight, target) else 1, target))
    return sorted((each for each in found if each[1].radar_on), key=lambda each: (each[0], each[1].hex))


def escort(mind: Mind) -> Iterator[Order]:
    """It stays outside the SAMs for as long as it can."""
    view = mind.view
    for flight in filter(_has_arms, flying.yet_to_move(view)):
        for turns, target in _strikes(mind):
            stand_off = flying.speed(view) * (turns + 1)
            if apart(view, flight.hex, target.hex) <= stand_off + flying.speed(view):
                yield flying.close_on(view, flight, target.hex, min(stand_off, sam_reach(view, target) + 1))


def launch_arms(mind: Mind) -> Iterator[Order]:
    """One from each aircraft, and that is all it has."""
    view = mind.view
    for flight in filter(_has_arms, flying.aloft(view)) if mind.may(arms.launch) else ():
        for turns, target in _strikes(mind) if flying.has_moved(view, flight) else ():
            is_near = apart(view, flight.hex, target.hex) <= flying.speed(view)
            if not turns and is_near and flying.faces(view, flight, target.hex):
                yield Order(
                    arms.launch, {"flight": flight.id, "force": target.id, "shots": flight.number, "empty": True}
                )
