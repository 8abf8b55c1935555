"""Air units that stand on the map with no airbase. The mode of the Game-Turn outlasts that [Air Unit Modes]."""

from referee.engine.play.table import Table
from referee.engine.things import NONE
from referee.rules.gulf_strike.counters.units import Unit


def strand(t: Table, unit: Unit, hex: str) -> None:
    unit = t.fresh(unit)
    kept = unit.kept_mode if unit.mode == "stranded" else unit.mode
    t.change(unit, base=NONE, hex=hex, mode="stranded", kept_mode=kept)


def house(t: Table, unit: Unit, base: Unit, otherwise: str) -> Unit:
    """Its mode is `otherwise` if it has had none in this Game-Turn."""
    unit = t.fresh(unit)
    return t.change(unit, base=base.id, mode=unit.kept_mode or otherwise, kept_mode="")
