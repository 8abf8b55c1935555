"""Building supply depots and cashing them in [Supply Networks]."""

from collections.abc import Sequence

from referee.engine.forms.fields import Fields, Values, flag, hex_field
from referee.engine.forms.unit_fields import pick, pick_many
from referee.engine.map import placement, terrain
from referee.engine.play.declare import action
from referee.engine.play.table import Table
from referee.engine.play.turns import in_phase
from referee.engine.state.world import View, World
from referee.engine.things import Id
from referee.engine.words import count
from referee.rules import chores
from referee.rules.gulf_strike.counters import clock, geography
from referee.rules.gulf_strike.counters.pieces import IRAN, US, USSR
from referee.rules.gulf_strike.counters.printed import CITIES, SOURCES, playing
from referee.rules.gulf_strike.counters.selection import ground_in, in_play, names, own
from referee.rules.gulf_strike.counters.units import Unit
from referee.rules.gulf_strike.network import lines
from referee.rules.gulf_strike.supply import outlays, source_hexes
from referee.rules.gulf_strike.supply.source_hexes import SOVIET_HEXES
from referee.rules.gulf_strike.supply.supply_points import DEPOT, RULE, applies, are_traced, is_functioning, pool_for
from referee.rules.gulf_strike.territory import control
from referee.rules.strike import ledger
from referee.rules.strike.counters import markers


def _nation_of(pool: str) -> str:
    return USSR if pool.startswith(USSR) else pool


def _may_be_source(world: World, side: str, pool: str, hex: str) -> bool:
    """Whether the hex is that pool's Supply Source, or may be for all that the app knows."""
    heads = [unit.hex for unit in in_play(world, side) if unit.type == "supply-head" and unit.hex]
    if pool == US and hex and heads:
        return hex in heads
    if not hex or (pool == f"{USSR} D" and geography.is_strategic(hex)):
        return True
    if terrain.knows(world, "sources") and (letters := source_hexes.of_nation(world, side, _nation_of(pool))):
        is_its = hex in letters and (not letters[hex] or pool == f"{USSR} {letters[hex]}")
        return is_its and geography.holder(world, hex) != world.enemy(side)
    if not playing(world, 1, 2, 3, 4):
        return True
    if pool == IRAN or (_nation_of(pool) == USSR and playing(world, 1)):
        return hex in CITIES and geography.holder(world, hex) != world.enemy(side)
    if _nation_of(pool) == USSR:
        return pool == f"{USSR} {SOVIET_HEXES.get(hex)}"
    return SOURCES.get(pool, hex) == hex


def _is_shut(world: World, side: str, pool: str, hex: str) -> bool:
    """Whether the map shows this source occupied or surrounded, whatever is true of its nation's others."""
    if not (are_traced(world) and hex) or geography.is_strategic(hex):
        return False
    network = lines.tracer(world, side, _nation_of(pool)).hopeful
    is_taken = control.holder(world, hex, side) == world.enemy(side) and not ground_in(world, hex, side)
    return is_taken or network.is_surrounded(hex)


def _source_works(t: Table, pool: str, hex: str) -> bool:
    """It is checked on what the side knows, and the truth decides."""
    t.require(is_functioning(t, t.side, _nation_of(pool)), "Its Supply Source is not functioning.", RULE, public=True)
    t.require(_may_be_source(t, t.side, pool, hex), f"{hex} is not a Supply Source of {pool}.", RULE, public=True)
    shut = f"The Supply Source in {hex} is occupied or surrounded."
    is_known = _is_shut(t.known_to(t.side), t.side, pool, hex)
    t.require(not is_known, shut, RULE)
    if is_known or not _is_shut(t, t.side, pool, hex):
        return True
    t.tell(t.side, shut, RULE, "result")
    return False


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
    name = _nation_of(stock.name)
    is_set_up = clock.turn(t) <= 1 and in_phase(t, "assignment")  # Any set-up hex will do then.
    if not (is_set_up or _source_works(t, stock.name, hex)):
        return
    built = sum(unit.type == "depot" and unit.nation == name for unit in t.all(Unit, t.side))
    title = f"{name} Depot {built + 1}".strip()
    depot = t.add(Unit(side=t.side, name=title, type="depot", nation=name, hex=hex, built_from=stock.name))
    placement.check(t, hex, [depot], rule=RULE)
    ledger.spend(t, t.side, DEPOT, depot.name, RULE, stock.name)
    outlays.note(t, stock.name, stored=DEPOT)
    news = f"{depot.name} is set up{f' in {hex}' if hex else ''}."
    chores.give(t, t.everyone, f"Place {depot.name}{f' in {hex}' if hex else ''}.", RULE, news=news)


def _dismantle_form(view: View, chosen: Values) -> Fields:
    return [
        pick_many("units", "Depots", [unit for unit in own(view) if unit.type == "depot"]),
        flag("at_source", "They are on a functioning Supply Source", default=True),
    ]


@action(
    "dismantle-depot", "Cash in depots", group="Supply", rules=[RULE], form=_dismantle_form, when=applies, undo="free"
)
def dismantle_depot(t: Table, units: Sequence[Id], at_source: bool) -> None:
    t.require(at_source, "Depots are cashed in at a Supply Source.", RULE)
    cashed = [depot for depot in t.each(Unit, units) if _source_works(t, pool_for(t, depot), depot.hex)]
    for depot in cashed:
        has_points = ledger.can_pay(t, t.side, 1, pool_for(t, depot))
        t.require(has_points, "A source with no Supply Points is not functioning.", RULE)
        ledger.record(t, t.side, DEPOT, f"{depot.name} cashed in", RULE, pool_for(t, depot))
        outlays.note(t, pool_for(t, depot), stored=-DEPOT)
        markers.eliminate(t, depot)
    if cashed:
        t.announce(f"Cashed in, for {count(DEPOT, 'point')} each: {names(cashed)}.", RULE, "board")
