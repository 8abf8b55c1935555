"""The Hit Capacity of a unit, which the app may not have been told."""

from typing import TypeVar

from referee.engine.forms.fields import number
from referee.engine.play.table import Table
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
