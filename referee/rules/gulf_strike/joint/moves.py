"""What the timetable asks of a marker that is moved [Sequence of Play]."""

from referee.engine.forms.fields import Values
from referee.engine.state.world import World
from referee.engine.timetable import Prerequisite
from referee.rules.gulf_strike.counters.units import Marker

RULE = "Sequence of Play"


def has_unplaced(world: World, side: str) -> bool:
    """To give a marker its first hex is a record of the board, and no move."""
    return bool(world.select(Marker, side).having(lambda marker: not marker.hex))


def _is_placed(world: World, side: str, values: Values) -> str:
    marker = world.find(Marker, values.get("marker"))
    return "A marker that has a hex moves in its own side's segments." if marker and marker.hex else ""


def _is_afloat(world: World, side: str, values: Values) -> str:
    marker = world.find(Marker, values.get("marker"))
    return "Ships move in the Movement Phases." if marker and marker.domain == "naval" else ""


FIRST_HEX = Prerequisite(_is_placed, RULE)
A_FLIGHT = Prerequisite(_is_afloat, RULE)
