"""Whether a unit is within the enemy's detection range, which takes no roll [13.2, 13.3, 24, 30.12.1]."""

from collections.abc import Iterator

from referee.engine.actions.umpire import Umpire
from referee.engine.forms.fields import choice
from referee.engine.play.table import Table
from referee.engine.state.world import World
from referee.engine.things import UMPIRE
from referee.rules.red_strike.detection.detection_table import is_out
from referee.rules.red_strike.detection.sensors import surely_reaches
from referee.rules.strike.counters import bands
from referee.rules.strike.counters.bands import Span
from referee.rules.strike.counters.units import Unit, where
from referee.rules.strike.detection import sensors


def _watchers(world: World, unit: Unit) -> Iterator[tuple[Unit, Span]]:
    hex = where(world, unit)
    kind = sensors.target_kind(unit)
    for each in (each for each in world.all(Unit, world.enemy(unit.side)) if each.is_watching):
        span = bands.span(world, where(world, each), hex)
        if span and sensors.covers(world, each, kind, span) and not is_out(world, each):
            yield each, span


def may_be_watched(world: World, unit: Unit) -> bool:
    """An enemy has it in range, or may have if its row has not been entered."""
    return any(_watchers(world, unit))


def is_watched(t: Table, unit: Unit) -> bool:
    """Somebody is asked if the app cannot tell."""
    kind = sensors.target_kind(unit)
    if any(surely_reaches(t, each, kind, span) for each, span in _watchers(t, unit)):
        return True
    if where(t, unit) and not may_be_watched(t, unit):
        return False
    side = t.enemy(unit.side)
    if not t.blind:
        holder = t.lookup(unit.marker) or unit
        return _ask(t, side, f"Is {holder.name} within the detection range of any of your units?")
    # The question would tell the enemy where the unit is.
    title = f"Is {unit.name} within the detection range of any of {t.side_name(side)}'s units?"
    return t.one(Umpire).seated and _ask(t, UMPIRE, title)


def _ask(t: Table, side: str, title: str) -> bool:
    return bool(t.ask(side, title, choice("answer", "Answer", ("no", "yes")), rule="13.2")["answer"] == "yes")
