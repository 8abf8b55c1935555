"""Whether the enemy sees aircraft that fire from beyond visual range [13.2, 16.4.3.6, 16.5.1]."""

from collections.abc import Iterator, Sequence

from referee.engine.actions.umpire import Umpire
from referee.engine.forms.fields import choice
from referee.engine.hexes import is_lettered
from referee.engine.play.declare import step
from referee.engine.play.table import Table
from referee.engine.state.world import World
from referee.engine.things import UMPIRE, Id
from referee.rules.red_strike.counters.air_stacks import air_stack
from referee.rules.red_strike.counters.units import Unit, in_play
from referee.rules.red_strike.detection import detection_table, range_charts
from referee.rules.strike.counters import bands
from referee.rules.strike.counters.bands import Span, flight_cost
from referee.rules.strike.counters.units import Marker, where
from referee.rules.strike.detection import detect, sensors


def _is_placed(world: World, flight: Marker, target: Unit, range: int) -> bool:
    """Whether the app has it in the hex that it fires from. At a table the players may have moved it unreported."""
    apart = flight_cost(world, flight.hex, where(world, target))
    return apart == range or (apart == 0 and is_lettered(flight.hex))


def _spans(world: World, flight: Marker, target: Unit, range: int) -> Iterator[tuple[Unit, Span]]:
    """Each enemy and its range from the flight: the greatest that it can be, if the flight's hex is not known."""
    marker = world.find(Marker, target.marker)
    stacked = air_stack(world, marker) if marker else [target]
    is_placed = _is_placed(world, flight, target, range)
    hex = flight.hex if is_placed else where(world, target)
    for unit in in_play(world, target.side).having(lambda unit: unit.is_watching):
        span = bands.span(world, where(world, unit), hex)
        if is_placed and span:
            yield unit, span
        elif unit in stacked:
            yield unit, Span(range)
        elif span and not span.strategic:
            yield unit, Span(span.range + range)


@step("targets-seek-firer", rules=["13.2", "16.5.1"])
def seek_firer(t: Table, flight: Id, targets: Sequence[Id], range: int) -> None:
    """The targets' try at attackers of whom the app knows only the range."""
    marker = t.find(Marker, flight)
    aircraft = [unit for unit in t.remaining(Unit, targets) if not unit.lost]
    if t.blind or not marker or not aircraft or _is_placed(t, marker, aircraft[0], range):
        return
    able = [unit for unit in aircraft if detect.untried(t, unit, marker, Span(range))]
    detect.search(t, t.enemy(marker.side), marker, {unit.id: Span(range) for unit in able})


def is_watched(t: Table, flight: Marker, target: Unit, range: int) -> bool:
    """Whether it fires within any enemy's detection range. Somebody is asked if that rests on a missing row."""
    is_doubtful = False
    for unit, span in _spans(t, flight, target, range):
        if not sensors.covers(t, unit, "air", span) or detection_table.is_out(t, unit):
            continue
        needed = sensors.known_number(t, unit, "air", span)[0]
        if needed or not range_charts.is_guessed(t, unit, "air"):
            return True
        is_doubtful |= needed is None
    # In a blind game the question would tell the enemy where the attacker is.
    if not is_doubtful or (t.blind and not t.one(Umpire).seated):
        return False
    whose = f"{t.side_name(target.side)}'s" if t.blind else "your"
    title = f"Is {flight.name} within the detection range of any of {whose} units as it fires?"
    answer = t.ask(UMPIRE if t.blind else target.side, title, choice("answer", "Answer", ("no", "yes")), rule="13.2")
    return bool(answer["answer"] == "yes")
