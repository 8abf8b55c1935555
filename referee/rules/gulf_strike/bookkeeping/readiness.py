"""What the readiness check asks of this title's troops."""

from referee.engine.state.world import World
from referee.rules.gulf_strike.counters import nations
from referee.rules.gulf_strike.counters.pieces import US, USSR
from referee.rules.gulf_strike.counters.units import Unit
from referee.rules.strike.blind import readiness


def _awaits_airlift(world: World, unit: Unit) -> bool:
    """It rightly has no hex. The Soviet airlift begins with the war [Reinforcements; Scenario 1]."""
    return unit.nation == US or (unit.nation == USSR and not nations.is_active(world, unit))


TROOPS = readiness.troops_needed(_awaits_airlift)
