"""Fields that this game's forms share."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from referee.engine.forms.fields import Field, choice, number
from referee.engine.forms.unit_fields import pick
from referee.engine.state.world import World
from referee.engine.things import Thing
from referee.rules.baltic.counters.airborne import ALTITUDES, Airborne

T = TypeVar("T", bound=Thing)


def pick_first(name: str, label: str, among: Sequence[T], note: Callable[[T], str] | None = None) -> Field:
    """One of some things, the likeliest first and preselected. The rest of the form follows from it."""
    return pick(name, label, among, note, refresh=True, default=among[0].id if among else None)


def altitude_field(of: Airborne | None) -> Field:
    return choice("altitude", "Altitude", ALTITUDES, default=of.altitude if of else "low")


def range_field(world: World, start: str, end: str, default: int | None = None) -> Field:
    """Worked out if both hexes are known."""
    known = world.distance(start, end)
    return number("range", "Range in hexes", 0, 200, default=default if known is None else known)
