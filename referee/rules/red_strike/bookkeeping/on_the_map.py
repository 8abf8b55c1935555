"""CAP reach, command ranges and weapon ranges, as the map draws them."""

from collections.abc import Iterator

from referee.engine.hexes import is_lettered
from referee.engine.map.map_layers import Course, Layer, Reach
from referee.engine.state.world import View
from referee.engine.things import Thing
from referee.rules.red_strike.battlefield import command
from referee.rules.red_strike.counters.units import Unit
from referee.rules.red_strike.flights import cap, searches
from referee.rules.red_strike.naval import missile_table
from referee.rules.strike import paths
from referee.rules.strike.counters.bands import in_hexes
from referee.rules.strike.counters.units import where
from referee.rules.strike.on_the_map import course_of


def _reach(label: str, hex: str, range: int, side: str) -> Reach:
    return Reach(label, hex, in_hexes(range, strategic=is_lettered(hex)), side)


def _patrols(view: View) -> Iterator[Reach]:
    return (_reach("CAP", marker.hex, cap.REACH, marker.side) for marker in cap.patrols(view))


def _reaches(view: View, unit: Thing) -> Iterator[Reach]:
    if not isinstance(unit, Unit):
        return
    if unit.role == "hq" and (span := command.command_range(view, unit)):
        yield _reach("Command", unit.hex, span, unit.side)
    for name in unit.missiles if unit.marker or not unit.is_air else ():
        if missile := missile_table.missile_named(view, name, unit.side):
            yield _reach(missile.name, where(view, unit), missile_table.stand_off_range(view, missile), unit.side)


def _plot_a_search(view: View, unit: Thing, path: str) -> Course | None:
    if not (isinstance(unit, Unit) and unit in searches.able(view)):
        return None
    return course_of(paths.plot(view, searches.planned(view, unit), path, [unit]))


RANGES = Layer("ranges", reaches=_reaches, patrols=_patrols, plot=_plot_a_search)
