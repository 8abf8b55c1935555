"""The Hit Capacity of a unit, which the app may not have been told, and units that are entered with it used up."""

from collections.abc import Iterable
from typing import TypeVar

from referee.engine.errors import Refusal
from referee.engine.forms.fields import Values, number
from referee.engine.play.declare import step
from referee.engine.play.table import Table
from referee.engine.words import count
from referee.rules.strike.counters import markers
from referee.rules.strike.counters.units import Unit

U = TypeVar("U", bound=Unit)
UNBOUNDED = 99


def remaining(unit: Unit) -> int:
    """Its Hit Capacity less its hits. No number of hits eliminates a unit whose capacity is unknown."""
    return UNBOUNDED if unit.limit is None else unit.limit - unit.hits


def ask_if_unknown(t: Table, unit: U) -> U:
    """The owner of an aircraft or a ship reads it off the counter when the unit is first hit."""
    if unit.limit is not None or not (unit.is_air or unit.is_naval):
        return unit
    answer = t.ask(unit.side, f"What is the Hit Capacity of {unit.name}?", number("capacity", "Hit Capacity", 1))
    return t.change(unit, **answer)


def is_used_up(unit: Unit) -> bool:
    """Whether its hits are enough to eliminate it."""
    return unit.hits > 0 and unit.limit is not None and unit.hits >= unit.limit


def tell_of_loss(t: Table, unit: Unit) -> None:
    told = (unit.side,) if unit.damage_hidden(t) else markers.knowers(t, unit)
    t.tell(told, f"With {count(unit.hits, 'hit')}, {unit.name} is eliminated.", style="result")


def eliminate_used_up(t: Table, entered: Iterable[Unit]) -> None:
    """Hits that a unit is entered with do what they would in play."""
    for unit in [t.fresh(unit) for unit in entered if is_used_up(unit) and not unit.lost]:
        tell_of_loss(t, unit)
        markers.eliminate(t, unit)


@step("eliminate-used-up")
def eliminate_at_set_up(t: Table, extras: Values) -> None:
    """What follows a loss needs the map, which is laid out after the units."""
    eliminate_used_up(t, t.all(Unit))


def refuse_used_up(reinforcement: Unit) -> None:
    if is_used_up(reinforcement):
        fate = f"{reinforcement.name} arrives later, but would be eliminated by its {count(reinforcement.hits, 'hit')}"
        raise Refusal(f"{fate}. Give it fewer, or leave it out.")
