"""The end of an air mission, and who is told of it."""

from collections.abc import Sequence
from typing import Any

from referee.engine.forms.fields import Field
from referee.engine.forms.unit_fields import pick
from referee.engine.play.table import Table
from referee.rules import chores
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
    """In a blind game the enemy hears only of a contact that it holds, in the words `to_enemy`.

    Call it while the aircraft are still under the marker, so that they are named as a false contact's are.
    """
    lands = f"{t.side_name(flight.side)}'s {flight.told_as(t)} lands"
    chores.give(t, markers.onlookers(t, flight), f"{lands}: lift it.", rule, news=f"{lands}.")
    if t.blind and flight.seen:
        contact = f"Contact {flight.known_as(t, t.enemy(flight.side))}"
        chores.give(t, t.enemy(flight.side), f"{contact} {to_enemy}.", news=f"{contact} has landed.")
