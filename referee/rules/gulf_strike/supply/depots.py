"""Building supply depots and cashing them in [Supply Networks]."""

from collections.abc import Sequence

from referee.engine.forms.fields import Fields, Values, flag, hex_field
from referee.engine.forms.unit_fields import pick, pick_many
from referee.engine.map import placement
from referee.engine.play.declare import action
from referee.engine.play.table import Table
from referee.engine.play.turns import in_phase
from referee.engine.state.world import View
from referee.engine.things import Id
from referee.engine.words import count
from referee.rules.gulf_strike.counters import clock, nations
from referee.rules.gulf_strike.counters.pieces import USSR
from referee.rules.gulf_strike.counters.selection import names, own
from referee.rules.gulf_strike.counters.units import Unit
from referee.rules.gulf_strike.supply.supply_points import DEPOT, RULE, applies, pool_for
from referee.rules.strike import ledger
from referee.rules.strike.counters import markers


def _depot_form(view: View, chosen: Values) -> Fields:
    pools = [pool for pool in view.mine(ledger.Pool) if pool.name != USSR]
    return [pick("pool", "From", pools), hex_field(optional=True, help="A Supply Source; at set-up, any set-up hex.")]


@action(
    "build-depot",
    "Build a depot",
    group="Supply",
    rules=[RULE],
    form=_depot_form,
    when=applies,
    undo="free",
    verb="Build",
)
def build_depot(t: Table, pool: Id, hex: str) -> None:
    stock = t.get(ledger.Pool, pool)
    name = USSR if stock.name.startswith(USSR) else stock.name
    found = nations.nation(t, name, t.side)
    t.require(clock.is_set_up_or_end(t), "Depots are built at set-up and in the End Stage.", RULE, public=True)
    t.require(not found or found.source == "functioning", "Its Supply Source is not functioning.", RULE, public=True)
    built = sum(unit.type == "depot" and unit.nation == name for unit in t.all(Unit, t.side))
    depot = t.add(Unit(side=t.side, name=f"{name} Depot {built + 1}".strip(), type="depot", nation=name, hex=hex))
    placement.check(t, hex, [depot], rule=RULE)
    ledger.spend(t, t.side, DEPOT, depot.name, RULE, stock.name)
    t.announce(f"Place {depot.name}{f' in {hex}' if hex else ''}.", RULE, "board")


def _dismantle_form(view: View, chosen: Values) -> Fields:
    return [
        pick_many("units", "Depots", [unit for unit in own(view) if unit.type == "depot"]),
        flag("at_source", "They are on a functioning Supply Source", default=True),
    ]


@action(
    "dismantle-depot", "Cash in depots", group="Supply", rules=[RULE], form=_dismantle_form, when=applies, undo="free"
)
def dismantle_depot(t: Table, units: Sequence[Id], at_source: bool) -> None:
    t.require(in_phase(t, "end") and at_source, "Depots are cashed in at a Supply Source, in the End Stage.", RULE)
    for depot in t.each(Unit, units):
        ledger.record(t, t.side, DEPOT, f"{depot.name} cashed in", RULE, pool_for(t, depot))
        markers.eliminate(t, depot)
    t.announce(f"Cashed in, for {count(DEPOT, 'point')} each: {names(t.each(Unit, units))}.", RULE, "board")
