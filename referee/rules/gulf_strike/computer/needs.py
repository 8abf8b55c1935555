"""What a scenario must have for the computer to play it."""

from collections.abc import Iterator, Sequence

from referee.engine.map import survey, terrain
from referee.engine.state.world import View
from referee.engine.things import Thing
from referee.engine.words import listed
from referee.rules import aids
from referee.rules.gulf_strike.counters.options import ground_war
from referee.rules.gulf_strike.counters.selection import own
from referee.rules.gulf_strike.counters.units import Unit
from referee.rules.gulf_strike.ground import cardboard
from referee.rules.gulf_strike.scenarios.unentered import Unentered
from referee.rules.strike.blind.readiness import SHOWN
from referee.rules.strike.counters.units import where

GROUND_CHARTS = ("assault-results", "formations", "terrain")


def _some(units: Sequence[Thing]) -> str:
    more = [f"{len(units) - SHOWN} more"] if len(units) > SHOWN else []
    return listed([*(unit.name for unit in units[:SHOWN]), *more])


def _is_unrated(unit: Unit) -> bool:
    if unit.is_air or unit.is_naval:
        return unit.ma is None or unit.limit is None
    return unit.type == "ground" and unit.role != "air-defense" and unit.ma is None


def lacks(view: View) -> Iterator[str]:
    units = list(own(view))
    has_troops = any(unit.is_assault for unit in units)
    if not units:
        yield "that side's forces"
    if named := [each for each in view.mine(Unentered) if not each.is_later]:
        yield f"the forces that it names: {_some(named)}"
    if terrain.unpainted(view) is None:
        yield "a painted map"
    elif has_troops and (layers := [name for each, name in survey.TITLES.items() if not terrain.knows(view, each)]):
        yield f"the map's {listed(name.lower() for name in layers)}, marked complete"
    if has_troops and not ground_war(view):
        yield "ground units kept by the app"
    elif has_troops and cardboard.plays_light(view, view.enemy(view.viewer)):
        yield "the other side's ground units"
    if unplaced := [u for u in units if not (where(view, u) or u.is_from_off_map or u.type == "ewda")]:
        yield f"a hex for {_some(unplaced)}"
    if unrated := list(filter(_is_unrated, units)):
        yield f"the ratings of {_some(unrated)}"
    for chart in aids.charts_to_copy(view.game).values():
        if chart.essential and (has_troops or chart.id not in GROUND_CHARTS) and aids.missing(view, chart, view.viewer):
            yield f"the chart “{chart.title}”"
