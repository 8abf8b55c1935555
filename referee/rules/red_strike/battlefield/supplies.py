"""Spending supply points on a unit or an installation [8]."""

from referee.engine.play.table import Table
from referee.rules.red_strike.counters.units import Unit
from referee.rules.strike import ledger


def spend_on(t: Table, unit: Unit, points: int, reason: str, rule: str) -> None:
    """Its hex must be in supply. An aircraft has the state of its base [8.1]."""
    holder = t.find(Unit, unit.base) or unit
    t.require(holder.supply != "out", f"{holder.name} is out of supply, so nothing can be spent there.", "8")
    ledger.spend(t, unit.side, points, reason, rule)
