"""Who is with a flight, and how it takes fire that is not simultaneous [Abort; Hits]."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cache

from referee.engine.play.declare import step
from referee.engine.play.odds import Odds, Walker
from referee.engine.play.table import Table
from referee.engine.state.world import View, World
from referee.engine.things import Id
from referee.engine.words import count
from referee.rules.gulf_strike.counters.hits import hits_left, share_air_hits
from referee.rules.gulf_strike.counters.selection import alive, is_under_way, stack
from referee.rules.gulf_strike.counters.units import Marker, Unit
from referee.rules.strike import track


def present(world: World, flight: Marker) -> list[Unit]:
    units = stack(world, flight)
    return [unit for unit in units if not (unit.aborted and unit.id in flight.turned_back)] or units


def best_ecm(units: Sequence[Unit]) -> int:
    return max((unit.rating("ecm") for unit in units), default=0)


@step("leave-aborted-behind", rules=["Abort"])
def leave_aborted_behind(t: Table, marker: Id) -> None:
    """A mission has gone on from a hex. Once it has concluded, all its units make for home together."""
    if flight := t.find(Marker, marker):
        behind = tuple(u.id for u in stack(t, flight) if u.aborted and is_under_way(t, flight))
        if behind != flight.turned_back:
            t.change(flight, turned_back=behind)


def take_fire(t: Table, firers: Sequence[Unit], targets: Sequence[Unit], fire: Callable[[Unit, int], int]) -> int:
    """Each fires in turn at the ECM that the earlier Hits have left. `fire` gives its Hits, and this their sum."""
    ids = [unit.id for unit in targets]
    # One that has aborted counts as having had its first Hit.
    before = {unit.id: unit.hits - unit.aborted for unit in alive(t, ids)}
    total = 0
    for unit in firers:
        if not (left := alive(t, ids)):
            break
        hits = fire(unit, best_ecm(left))
        total += hits
        fewest = min(each.hits - before[each.id] for each in left)
        first = [each.id for each in left if each.hits - before[each.id] == fewest]
        if unit is firers[-1]:
            # The owner sees the result before being asked who takes it.
            t.then(share_air_hits, units=ids, hits=hits, first=first)
        else:
            share_air_hits.run(t, ids, hits, first)
    return total


def _after(targets: Sequence[Unit], hits: int) -> list[Unit]:
    """Those that survive these Hits, if they are shared equally and the best ECM takes the last."""
    left = sorted(targets, key=lambda unit: (unit.aborted, unit.rating("ecm")))
    for _ in range(hits):
        if left and hits_left(unit := left.pop(0)) > 1:
            left.append(unit.changed({"hits": unit.hits + 1}))
    return left


def forecast(view: View, shots: Sequence[track.Shot], targets: Sequence[Unit]) -> Odds | None:
    """The chance of each total of Hits on a flight or a ship, each shot meeting the ECM that the last has left."""
    walker = Walker(view)

    @cache
    def odds(n: int, ecm: int) -> Odds:
        return walker.walk(lambda t: track.fire(t, replace(shots[n], ecm=ecm))[1])

    totals = {0: Fraction(1)}
    is_practice = False
    for n in range(len(shots)):
        earlier, totals = totals, {}
        for taken, chance in earlier.items():
            left = _after(targets, taken)
            shot = odds(n, best_ecm(left)) if left else Odds([(0, Fraction(1))], False)
            walker.spend(len(targets) + taken + len(shot.outcomes))
            is_practice |= shot.practice
            for hits, share in shot.outcomes:
                totals[taken + hits] = totals.get(taken + hits, Fraction()) + chance * share
    return Odds([(count(hits, "hit"), totals[hits]) for hits in sorted(totals)], is_practice) if shots else None
