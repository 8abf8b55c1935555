"""A stack of aircraft: those of one side that are airborne in one hex, under however many markers [10, 13, 16.5]."""

from referee.engine.state.world import World
from referee.rules.red_strike.counters.air_counters import beside
from referee.rules.red_strike.counters.units import Unit, stack
from referee.rules.strike.counters.units import Marker


def air_stack(world: World, flight: Marker) -> list[Unit]:
    """Those that share its ECM and its hits. Any that have aborted under another marker are on their way home."""
    others = (unit for marker in beside(world, flight) for unit in stack(world, marker))
    return [*stack(world, flight), *(unit for unit in others if unit.detected and not unit.aborted)]
