"""The end of an air mission, and who is told of it."""

from collections.abc import Sequence
from typing import Any

from referee.engine.forms.fields import Field
from referee.engine.forms.unit_fields import pick
from referee.engine.play.table import Table
from referee.rules.strike.counters import markers
from referee.rules.strike.counters.units import Marker, Unit


def mission_field(flights: Sequence[Marker]) -> Field:
    """Which mission lands. The one that moved last is offered."""
    return pick("marker", "Mission", flights, default=lambda: markers.last_moved(flights), refresh=True)


def end_sortie(t: Table, unit: Unit, **on_the_ground: Any) -> None:
    """An aircraft that lands is undetected again. `on_the_ground` is what else its title resets."""
    markers.leave(t, unit)
    t.change(unit, detected=False, task="", aborted=False, **on_the_ground)


def tell_of_landing(t: Table, flight: Marker, rule: str, *, to_enemy: str) -> None:
    """In a blind game the enemy hears only of a contact that it holds, in the words `to_enemy`."""
    t.tell(markers.onlookers(t, flight), f"{flight.owned_name(t)} lands: lift it.", rule, "board")
    if t.blind and flight.seen:
        t.tell(t.enemy(flight.side), f"Contact {flight.name} {to_enemy}.", style="board")
