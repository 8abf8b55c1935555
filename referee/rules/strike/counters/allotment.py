"""Sharing hits out over a stack."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import TypeVar

from referee.engine.forms.unit_fields import pick_many
from referee.engine.play.table import Table
from referee.engine.things import Id
from referee.engine.words import count
from referee.rules.strike.counters.units import Unit

U = TypeVar("U", bound=Unit)


def spread(
    t: Table, tiers: Sequence[Sequence[U]], hits: int, hits_left: Callable[[U], int], rule: str, *, asks: bool = True
) -> Counter[Id]:
    """Hits for each unit: nobody takes another until all in its tier have as many, and a tier fills before the next.

    The owner is asked only about the odd ones, with the sturdiest units offered first. Unasked, those take them.
    """
    taken: Counter[Id] = Counter()
    for tier in tiers:
        while hits and (able := [unit for unit in tier if hits_left(unit) > taken[unit.id]]):
            chosen = [unit.id for unit in able]
            if hits < len(able):
                able.sort(key=lambda unit: taken[unit.id] - hits_left(unit))
                chosen = [unit.id for unit in able[:hits]]
                field = pick_many("units", "Units", able, hits, hits, default=chosen)
                title = f"Who takes {'another hit' if taken else 'a hit'}? Pick {count(hits, 'unit')}"
                chosen = t.ask(able[0].side, title, field, rule=rule)["units"] if asks else chosen
            taken.update(chosen)
            hits -= len(chosen)
    return taken
