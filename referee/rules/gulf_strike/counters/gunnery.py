"""What is told of a unit that fires. Firing does not give a ship away [Detection]."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from referee.engine.play.table import Table
from referee.engine.state.world import World
from referee.rules.gulf_strike.counters.units import Unit
from referee.rules.strike.counters.markers import combatants


def is_unnamed(world: World, unit: Unit) -> bool:
    """In a blind game that holds for a detected ship too, since its owner must not learn that it is."""
    return not unit.is_public(world) and (world.blind or not unit.detected)


def called(world: World, unit: Unit) -> str:
    if not is_unnamed(world, unit):
        return unit.name
    return "A naval unit" if unit.is_naval else "A ground unit"


def subject(firer: Unit, targets: Sequence[Unit]) -> str:
    """What an attack's dice are kept under."""
    return "/".join((firer.id, *sorted(unit.id for unit in targets)))


def chart_keeper(world: World, unit: Unit) -> str:
    """The side that alone may be asked for a box of the track, if the box would show the rating."""
    return unit.side if is_unnamed(world, unit) else ""


@contextmanager
def firing(t: Table, unit: Unit) -> Iterator[None]:
    """Within this the working, which shows the unit's rating, goes only to those who can read its counter."""
    if not is_unnamed(t, unit):
        with t.among(combatants(t)):
            yield
        return
    earlier = len(t.lines)
    with t.among((unit.side,)):
        yield
    for line in t.lines[earlier:] if unit.detected else ():
        t.tell(t.enemy(unit.side), line.text, line.rule, line.style)
