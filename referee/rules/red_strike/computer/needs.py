"""What a scenario must have before the computer can play a side in it."""

from collections.abc import Iterator

from referee.engine.map import survey, terrain
from referee.engine.state.world import View
from referee.engine.words import listed
from referee.rules.red_strike.battlefield import land
from referee.rules.red_strike.counters.units import Unit, in_play
from referee.rules.strike.blind import readiness

KEPT_BY_THE_APP = {"track_ground": "ground units", "track_sorties": "air modes and sorties"}


def _is_unready(unit: Unit) -> bool:
    return unit.ma is None or not (unit.hex or unit.aboard) or (unit.is_assault and unit.strength is None)


def _for_marching(view: View) -> Iterator[str]:
    """It cannot look at the board, so the app must be able to trace its moves and its supply."""
    if layers := [title.lower() for layer, title in survey.TITLES.items() if not terrain.knows(view, layer)]:
        yield f"the map's other layers ({listed(layers)})"
    painted = terrain.painted(view)
    rows = [row for row in view.game.charts[land.CHART].rows if painted.hexes_with(row)]
    if empty := [row for row in rows if not view.cell(land.CHART, row, land.COLUMN, view.viewer)]:
        yield f"the movement costs of {listed(empty)}"


def lacks(view: View) -> Iterator[str]:
    forces = list(in_play(view, view.viewer))
    if not forces:
        yield "forces"
    for requirement, names in readiness.gaps(view, view.viewer):
        if names:
            yield f"{requirement.title.lower().replace('your', 'its')} ({names})"
    troops = [unit for unit in forces if unit.type == "ground"]
    if unready := [unit.name for unit in troops if _is_unready(unit)]:
        yield f"its ground units' hexes, strengths and MA ({listed(unready[: readiness.SHOWN])})"
    if troops:
        yield from _for_marching(view)
    yield from (f"{what} kept in the app" for option, what in KEPT_BY_THE_APP.items() if not view.option(option))
