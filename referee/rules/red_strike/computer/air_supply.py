"""What the computer lets its air force spend. The figures are ours."""

from referee.engine.play.turns import Turn
from referee.engine.state.world import View
from referee.rules.red_strike.counters.units import Unit, enemies, own
from referee.rules.strike import ledger

RESERVE = 6
"""SP that are kept for interceptions, repairs and the ships' missiles."""
FOR_THE_ARMY = 12
"""More SP that are kept for each turn's assaults [15.3], where both sides have troops."""
THRIFT = 4
"""The worth of the whole pool for each turn that it must last, so that each point is dearer as it runs low."""
LOOK_AHEAD = 3
"""Turns. A longer game has an income."""


def turns_left(view: View) -> int:
    """This one included."""
    return max(1, int(view.option("last_turn")) - view.one(Turn).number + 1)


def _is_troops(unit: Unit) -> bool:
    return unit.type == "ground"


def can_spare(view: View, points: int) -> bool:
    is_land_war = all(forces(view).having(_is_troops) for forces in (own, enemies))
    kept = RESERVE + (FOR_THE_ARMY * min(LOOK_AHEAD, turns_left(view)) if is_land_war else 0)
    return not points or ledger.can_pay(view, view.viewer, points + kept)


def cost(view: View, points: int) -> float:
    """On the scale of a target's worth."""
    pool_worth = THRIFT * min(LOOK_AHEAD, turns_left(view))
    return pool_worth * points / max(1, ledger.pool_of(view, view.viewer).points) if ledger.tracked(view) else 0
