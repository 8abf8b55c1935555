"""What the computer lets its air force spend. The figures are ours."""

from referee.engine.state.world import View
from referee.rules.strike import ledger

RESERVE = 6
"""SP that are kept for interceptions, repairs and the ships' missiles."""
THRIFT = 10
"""The worth of the whole pool, so that each point is dearer as it runs low."""


def can_spare(view: View, points: int) -> bool:
    return not points or ledger.can_pay(view, view.viewer, points + RESERVE)


def cost(view: View, points: int) -> float:
    """On the scale of a target's worth."""
    return THRIFT * points / max(1, ledger.pool_of(view, view.viewer).points) if ledger.tracked(view) else 0
