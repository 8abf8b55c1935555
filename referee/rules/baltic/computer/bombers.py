"""Bomb runs, on the task force that best repays its fire [35.81]."""

from collections.abc import Iterator

from referee.engine.computer.doctrine import Mind, Order
from referee.engine.state.questions import Question
from referee.engine.state.world import View
from referee.rules.baltic.attacks import bombing
from referee.rules.baltic.computer import flying
from referee.rules.baltic.computer.targets import (
    apart,
    best_first,
    dp_left,
    is_in_time,
    nearest_unidentified,
    sam_reach,
)
from referee.rules.baltic.computer.watch import is_murky
from referee.rules.baltic.counters.airborne import Flight
from referee.rules.baltic.counters.ships import TaskForce, ships_of

SECTION = 2
"""The aircraft that go for one ship."""


def is_bomber(view: View, flight: Flight) -> bool:
    """Only Red Storm says which aircraft can bomb at night."""
    is_armed = flight.task == "naval-strike" and flight.can_attack and not flight.asm
    return is_armed and flying.is_fit(flight) and not view.option("night")


def _turns_to(view: View, flight: Flight, force: TaskForce) -> int:
    """After this one."""
    return max(0, apart(view, flight.hex, force.hex) - 1) // flying.speed(view)


def quarry(mind: Mind, flight: Flight) -> TaskForce | None:
    return next((each for each in best_first(mind) if is_in_time(mind.view, _turns_to(mind.view, flight, each))), None)


def can_run(view: View, flight: Flight, force: TaskForce) -> bool:
    """The run is its whole move."""
    return not flying.has_moved(view, flight) and not _turns_to(view, flight, force)


def raid(mind: Mind) -> Iterator[Order]:
    """It dives from above the light guns, or goes in level under the weather."""
    view = mind.view
    profile, band = ("level", "low") if is_murky(view) else ("dive", "medium")
    for flight in (each for each in flying.yet_to_move(view) if is_bomber(view, each)):
        target = quarry(mind, flight)
        if target and can_run(view, flight, target) and flying.next_band(flight, band) == band:
            run = {"ship": bombing.CHOOSE, "profile": profile, "altitude": band, "speed": flying.speed(view)}
            yield Order(bombing.bomb_run, {"flight": flight.id, "force": target.id, **run})
        elif target:
            yield flying.close_on(view, flight, target.hex, flying.speed(view), band)
        elif is_in_time(view, 2) and (suspect := nearest_unidentified(view, flight.hex)):
            yield flying.close_on(view, flight, suspect.hex, sam_reach(view, suspect) + 1, band)


def _on_its_run(view: View, question: Question) -> Flight | None:
    is_aiming = question.fields[0].name == "ship"
    return next((flight for flight in flying.aloft(view) if is_aiming and flight.run_on), None)


def _is_release(question: Question) -> bool:
    return any(field.name == bombing.RATED_FOR_IT.name for field in question.fields)


def pick_ships(mind: Mind, question: Question) -> Iterator[Order]:
    """A section for each ship, those nearest to sinking first."""
    if (flight := _on_its_run(mind.view, question)) and not _is_release(question):
        ships = ships_of(mind.view, mind.view.get(TaskForce, flight.run_on))
        ships = sorted(filter(dp_left, ships), key=dp_left) or ships
        aims = (str(ships[n // SECTION % len(ships)].slot) for n in range(flight.number))
        yield Order(question, {field.name: slot for field, slot in zip(question.fields, aims, strict=True)})


def release(mind: Mind, question: Question) -> Iterator[Order]:
    if _is_release(question):
        yield Order(question, {bombing.RATED_FOR_IT.name: True})
