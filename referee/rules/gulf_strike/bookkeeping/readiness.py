"""What the readiness check asks of this title's troops."""

from dataclasses import replace

from referee.engine.state.world import World
from referee.rules.gulf_strike.counters import nations
from referee.rules.gulf_strike.counters.pieces import US, USSR
from referee.rules.gulf_strike.counters.selection import in_play
from referee.rules.gulf_strike.counters.units import Unit
from referee.rules.strike.blind import readiness


def _awaits_airlift(world: World, unit: Unit) -> bool:
    """It rightly has no hex. The Soviet airlift begins with the war [Reinforcements; Scenario 1]."""
    return unit.nation == US or (unit.nation == USSR and not nations.is_active(world, unit))


def _unready(world: World, side: str) -> list[str]:
    troops = (unit for unit in in_play(world, side) if unit.type == "ground" and readiness.hides_troops(world))
    return [unit.name for unit in troops if unit.ma is None or not (unit.hex or _awaits_airlift(world, unit))]


TROOPS = replace(readiness.TROOPS, missing=_unready)
