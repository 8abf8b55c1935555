"""What the `Use` hooks of both Strike games share."""

from collections.abc import Callable
from typing import Any

from referee.engine.forms.fields import Values
from referee.engine.play.timing import Objection
from referee.engine.running.abilities import Use
from referee.engine.state.world import View
from referee.engine.steps import Action
from referee.rules.strike.counters.units import Marker, Unit

OFF_THE_MAP = "It is not on the map."


def is_ground(view: View, unit: Unit) -> bool:
    return unit.type == "ground" and not unit.lost


def is_ship(view: View, unit: Unit) -> bool:
    return unit.is_naval and not unit.lost


def is_parked(view: View, unit: Unit) -> bool:
    return unit.is_air and not unit.marker and not unit.lost


def is_aloft(view: View, unit: Unit) -> bool:
    return unit.is_air and bool(unit.marker) and not unit.lost


def as_one(name: str) -> Callable[[View, Unit], Values]:
    return lambda view, unit: {name: unit.id}


def as_many(name: str) -> Callable[[View, Unit], Values]:
    return lambda view, unit: {name: [unit.id]}


def out_of_its_stack(view: View, ship: Unit) -> Values:
    return {"marker": ship.marker, "units": [ship.id]}


def flying_on(action: Action[...], rule: str) -> list[Use[Any]]:
    """For an aircraft that is aloft, and for its marker."""
    stationed = Objection("It is on station, and stays there.", rule)
    return [
        Use("fly on", action, Unit, is_aloft, lambda view, unit: {"marker": unit.marker}, stationed),
        Use("fly on", action, Marker, lambda view, m: m.domain == "air", lambda view, m: {"marker": m.id}, stationed),
    ]
