"""A path must leave a flight the MP to land [11.2]."""

from collections.abc import Sequence
from dataclasses import replace

from referee.engine.state.world import World
from referee.rules.red_strike.air import fuel, landing
from referee.rules.red_strike.counters.units import stack
from referee.rules.strike import paths
from referee.rules.strike.counters.units import Marker


def _review(world: World, marker: Marker, going: Sequence[object], plot: paths.Plot) -> paths.Plot:
    there = marker.changed({"hex": plot.hexes[-1], "spent": marker.spent + plot.cost})
    for unit in stack(world, marker):
        home = landing.destination(world, unit, there.hex)
        if not home or landing.is_in_range(world, unit, there.hex, home, there.spent):
            continue
        warning = f"{unit.name} cannot get back to {home.name} from {there.hex}."
        if not (other := landing.refuge(world, unit, there.hex, there.spent)):
            return replace(plot, problem=f"{warning} With no base in range it is eliminated.", may_be_overruled=True)
        plot = replace(plot, note=f"{warning} It can reach {other.name}.")
    return plot


AIR_MOBILITY = paths.Mobility("air", left=fuel.left, review=_review)
