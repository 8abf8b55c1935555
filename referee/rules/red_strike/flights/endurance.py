"""A path, or a leg at one board, keeps out of closed air space and leaves a flight the MP to land [1.4.1.2, 11.2]."""

from collections.abc import Sequence
from dataclasses import replace

from referee.engine.play.table import Table
from referee.engine.state.world import World
from referee.engine.things import Thing
from referee.rules.red_strike.counters.units import stack
from referee.rules.red_strike.flights import air_space, fuel, holding_boxes, landing, missions
from referee.rules.strike import paths
from referee.rules.strike.counters.units import Marker


def _review(world: World, marker: Marker, going: Sequence[Thing], plot: paths.Plot) -> paths.Plot:
    there = marker.changed({"hex": plot.hexes[-1], "spent": marker.spent + plot.cost})
    for unit in fuel.flying(world, marker, going):
        home = landing.destination(world, unit, there.hex)
        if not home:
            continue
        if landing.is_in_range(world, unit, there.hex, home, there.spent):
            plot = plot.with_way_home(paths.flight_mp(world, there.hex, holding_boxes.end(world, unit, home)))
            continue
        warning = f"{unit.name} cannot get back to {home.name} from {there.hex}."
        if not (other := landing.refuge(world, unit, there.hex, there.spent)):
            return replace(plot, problem=f"{warning} With no base in range it is eliminated.", may_be_overruled=True)
        plot = replace(plot, note=f"{warning} It can reach {other.name}.")
    return plot


def _check_leg(t: Table, marker: Marker, hex: str) -> None:
    """At one board no MP are counted, so the least that it can have flown is straight from its base."""
    air_space.require_open(t, hex)
    if t.blind or marker.mission in (*missions.STATIONED, "interception"):
        return
    for unit in stack(t, marker):
        if home := landing.destination(t, unit, hex):
            missions.require_trip(t, unit, hex, home)


AIR_MOBILITY = paths.Mobility("air", left=fuel.left, review=_review, check_leg=_check_leg, neutral=air_space.closed)
