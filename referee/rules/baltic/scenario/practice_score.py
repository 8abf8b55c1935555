"""A score of our own for practice, in place of the scenario book's and Red Storm's: for hiding, and for defending."""

from collections.abc import Iterator

from referee.engine.play.table import Table
from referee.engine.state.world import World
from referee.rules.baltic.counters.airborne import Flight
from referee.rules.baltic.counters.ships import DETECTED, UNDETECTED, afloat, ships_of
from referee.rules.baltic.scenario.victory import award


def _earned(world: World, side: str) -> Iterator[tuple[str, int, int]]:
    """Each reason, how often it holds, and its VP."""
    counters = afloat(world, side)
    at_sea = [ship for force in counters if not force.in_port for ship in ships_of(world, force)]
    yield "Counters never detected", sum(force.level == UNDETECTED for force in counters), 3
    yield "Counters detected, but never identified", sum(force.level == DETECTED for force in counters), 2
    yield "Ships at sea and unhurt", sum(ship.dp <= ship.starting_dp for ship in at_sea), 2
    yield "Aircraft shot down", sum(flight.lost for flight in world.all(Flight, world.enemy(side))), 3


def award_all(t: Table) -> None:
    for side in t.sides:
        for reason, times, points in _earned(t, side):
            if times:
                award(t, side, times * points, f"{reason}: {times} (our practice score)", "working")
