"""What the computer lets its air force spend. The figures are ours."""

from referee.engine.play.turns import Turn
from referee.engine.state.world import View
from referee.rules.strike import ledger

RESERVE = 6
"""SP that are kept for interceptions, repairs and the ships' missiles."""
THRIFT = 4
"""The worth of the whole pool for each turn that it must last, so that each point is dearer as it runs low."""
LOOK_AHEAD = 3
"""Turns. A longer game has an income."""


def turns_left(view: View) -> int:
    """This one included."""
    return max(1, int(view.option("last_turn")) - view.one(Turn).number + 1)


def can_spare(view: View, points: int) -> bool:
    return not points or ledger.can_pay(view, view.viewer, points + RESERVE)


def cost(view: View, points: int) -> float:
    """On the scale of a target's worth."""
    pool_worth = THRIFT * min(LOOK_AHEAD, turns_left(view))
    return pool_worth * points / max(1, ledger.pool_of(view, view.viewer).points) if ledger.tracked(view) else 0
