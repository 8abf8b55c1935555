"""What a scenario must have before the computer can play a side in it."""

from collections.abc import Iterator

from referee.engine.map import terrain
from referee.engine.state.world import View
from referee.engine.words import listed
from referee.rules.red_strike.counters.units import Unit, in_play
from referee.rules.strike.blind import readiness

KEPT_BY_THE_APP = {"track_ground": "ground units", "track_sorties": "air modes and sorties"}


def _is_unready(unit: Unit) -> bool:
    return unit.ma is None or not (unit.hex or unit.aboard) or (unit.is_assault and unit.strength is None)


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
    if troops and not terrain.knows(view, "control"):
        yield "a map that says who holds each hex"
    yield from (f"{what} kept in the app" for option, what in KEPT_BY_THE_APP.items() if not view.option(option))
