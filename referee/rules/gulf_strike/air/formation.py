"""Who is with a flight, and how it takes fire that is not simultaneous [Abort; Hits]."""

from collections.abc import Callable, Sequence

from referee.engine.play.declare import step
from referee.engine.play.table import Table
from referee.engine.state.world import World
from referee.engine.things import Id
from referee.rules.gulf_strike.air import missions
from referee.rules.gulf_strike.counters.hits import share_air_hits
from referee.rules.gulf_strike.counters.selection import alive, stack
from referee.rules.gulf_strike.counters.units import Marker, Unit


def present(world: World, flight: Marker) -> list[Unit]:
    units = stack(world, flight)
    return [unit for unit in units if not (unit.aborted and unit.id in flight.turned_back)] or units


def best_ecm(units: Sequence[Unit]) -> int:
    return max((unit.rating("ecm") for unit in units), default=0)


@step("leave-aborted-behind", rules=["Abort"])
def leave_aborted_behind(t: Table, marker: Id) -> None:
    """A mission has gone on from a hex. Once it has concluded, all its units make for home together."""
    if flight := t.find(Marker, marker):
        behind = tuple(u.id for u in stack(t, flight) if u.aborted and missions.is_under_way(t, flight))
        if behind != flight.turned_back:
            t.change(flight, turned_back=behind)


def take_fire(t: Table, firers: Sequence[Unit], targets: Sequence[Unit], fire: Callable[[Unit, int], int]) -> int:
    """Each fires in turn at the ECM that the earlier Hits have left. `fire` gives its Hits, and this their sum."""
    ids = [unit.id for unit in targets]
    total = 0
    for unit in firers:
        if not (left := alive(t, ids)):
            break
        hits = fire(unit, best_ecm(left))
        total += hits
        if unit is firers[-1]:
            # The owner sees the result before being asked who takes it.
            t.then(share_air_hits, units=ids, hits=hits)
        else:
            share_air_hits.run(t, ids, hits)
    return total
