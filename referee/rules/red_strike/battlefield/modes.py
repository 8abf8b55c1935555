"""The modes that ground and naval units must be in, as prerequisites for the timetable [15.2, 17.2]."""

from collections.abc import Callable, Sequence

from referee.engine.forms.fields import Values
from referee.engine.play import timing
from referee.engine.play.table import Table
from referee.engine.state.world import World
from referee.engine.timetable import Prerequisite
from referee.engine.words import listed, titled
from referee.rules.red_strike.counters.units import Unit, stack
from referee.rules.strike.counters.units import Marker


def acting(world: World, values: Values) -> list[Unit]:
    """The units that a form has picked to act, or else those under the marker that it has picked."""
    ids = (values.get("unit"), *values.get("units", ()), *values.get("attackers", ()))
    picked = [unit for id in ids if (unit := world.find(Unit, id))]
    marker = world.find(Marker, values.get("marker"))
    return stack(world, marker) if marker and not picked else picked


def _ground_mode(mode: str, rule: str) -> Prerequisite:
    def objection(world: World, side: str, values: Values) -> str:
        troops = (unit for unit in acting(world, values) if unit.type == "ground")
        names = listed(unit.name for unit in troops if (unit.mode or "frontline") != mode)
        return f"Only units in {titled(mode)} mode may do this now, and not {names}." if names else ""

    return Prerequisite(objection, rule)


def _in_port(world: World, side: str, values: Values) -> str:
    names = listed(unit.name for unit in acting(world, values) if unit.in_port)
    return f"{names} is in port, and cannot spend MPs." if names else ""


FRONTLINE = _ground_mode("frontline", "15.2.1")
RESERVE = _ground_mode("reserve", "15.2.2")
FRONTLINE_ATTACKERS = _ground_mode("frontline", "15.5.1.3")
AT_SEA = Prerequisite(_in_port, "17.2.2")


def timely(world: World, action: str) -> Callable[[Unit], bool]:
    """A test of whether the timetable lets a ground unit take this action now. It is read once for each mode."""
    answers: dict[str, bool] = {}

    def test(unit: Unit) -> bool:
        if unit.mode not in answers:
            answers[unit.mode] = not timing.objection(world, unit.side, action, {"units": [unit.id]})
        return answers[unit.mode]

    return test


def own_up(t: Table, action: str, units: Sequence[Unit]) -> None:
    """A secret row's override is still announced if it concerns only units that everyone can see."""
    found = timing.objection(t, t.side, action, {"units": [unit.id for unit in units]})
    if found and not t.blind and all(unit.is_public(t) for unit in units):
        others = [viewer for viewer in t.everyone if viewer != t.side]
        t.tell(others, f"{t.side_name(t.side)} went ahead anyway: {found.reason}", found.rule, "notice")
