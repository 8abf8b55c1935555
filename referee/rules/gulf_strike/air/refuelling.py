"""Doubling an air unit's range [In-Flight Refuelling]."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from referee.engine.forms.fields import Fields, flag
from referee.engine.forms.unit_fields import pick_many
from referee.engine.play.table import Table
from referee.engine.state.world import View
from referee.engine.things import Id, Thing
from referee.rules.gulf_strike.counters import clock
from referee.rules.gulf_strike.counters.pieces import US, USSR
from referee.rules.gulf_strike.counters.units import Unit

RULE = "In-Flight Refuelling"


@dataclass(frozen=True, kw_only=True)
class Tanker(Thing):
    """A carrier, named by its id, has refuelled an air unit in this `moment`."""

    kind = "tanker"

    moment: int = 0


def fields(view: View, units: Sequence[Unit]) -> Fields:
    """`units` are those that may be in the flight."""
    if not view.option("refuelling"):
        return []
    refuel = flag("refuel", "Refuel in flight: twice the range and cost")
    if len(units) < 2:
        return [refuel]
    return [refuel, pick_many("unrefuelled", "Units that do not refuel", units, optional=True, more=True)]


def takers(units: Iterable[Id], refuel: bool = False, unrefuelled: Sequence[Id] | None = None) -> list[Id]:
    """Those that refuel, by what was entered in `fields`."""
    return [id for id in units if refuel and id not in (unrefuelled or ())]


def call_tankers(t: Table, units: Sequence[Unit], base: Unit | None) -> None:
    if not units:
        return
    has_tankers = (base.type == "base" or base.is_heavy_carrier) if base else units[0].has_unlisted_base
    may = has_tankers and all(unit.nation in (US, USSR) for unit in units)
    t.require(may, "Only US and Soviet units refuel, from an airbase or a heavy carrier.", RULE)
    if base and base.is_naval:
        used = (each for each in t.all(Tanker, t.side) if each.name == base.id)
        tanker = next(used, Tanker(side=t.side, name=base.id))
        is_free = len(units) == 1 and (tanker.moment != clock.moment(t) or not clock.is_kept(t))
        t.require(is_free, "A carrier refuels one air unit in each Action Stage.", RULE)
        t.change(tanker, moment=clock.moment(t))
