"""Income, the US Supply Head, Soviet transfers, and building depots [Supply Networks]."""

from collections.abc import Sequence
from dataclasses import dataclass

from referee.engine.declare import action, step
from referee.engine.errors import Refusal
from referee.engine.fields import Fields, Values, choice, flag, hex_field, number, pick, pick_many
from referee.engine.table import Table
from referee.engine.things import Id, Thing
from referee.engine.turns import in_phase
from referee.engine.words import count
from referee.engine.world import View, World
from referee.rules.gulf_strike import clock, geography, nations
from referee.rules.gulf_strike.clock import War
from referee.rules.gulf_strike.nations import SOVIET_SOURCES, Nation
from referee.rules.gulf_strike.printed import SOVIET_LATE_INCOME, SOVIET_LATE_TURN, playing
from referee.rules.gulf_strike.supply import DEPOT, RULE, applies, pool_for
from referee.rules.gulf_strike.units import US, USSR, Unit, in_play, names, own
from referee.rules.strike import ledger, markers

DELAY = 3
"""Game-Turns for a Soviet transfer to arrive, and for the US Supply Head to return."""


@dataclass(frozen=True, kw_only=True)
class Transfer(Thing):
    """Soviet Supply Points on their way to the pool that is its name."""

    kind = "transfer"

    points: int = 0
    due: int = 0


@step("lose-supply-head", rules=[RULE], on="eliminated")
def lose_supply_head(t: Table, unit: Id) -> None:
    if t.get(Unit, unit).type == "supply-head" and applies(t):
        due = t.change(t.one(War), head_returns_in=clock.turn(t) + DELAY).head_returns_in
        t.announce(f"Every US unit is out of supply until the Supply Head returns in GT {due}.", RULE, "result")


@step("return-supply-head", rules=[RULE], on="enter:military", order=-1)
def return_supply_head(t: Table) -> None:
    head = next((unit for unit in t.all(Unit) if unit.type == "supply-head"), None)
    if not head or not 0 < t.one(War).head_returns_in <= clock.turn(t):
        return
    places = dict.fromkeys(filter(None, (head.hex, geography.DIEGO_GARCIA)))
    field = choice("hex", "Hex", places.keys(), default=next(iter(places)))
    hex = (
        t.ask(head.side, "Where does the Supply Head return?", field, rule=RULE)["hex"]
        if len(places) > 1
        else field.default
    )
    t.change(head, lost=False, hits=0, hex=hex, aboard="", base="")
    t.change(t.one(War), head_returns_in=0)
    t.announce(f"The US Supply Head returns at {hex}, and US Supply Points are halved.", RULE, "board")
    ledger.record(t, head.side, -ledger.pool_of(t, head.side, US).points // 2, "Supply Head lost", RULE, US)


def _income(world: World, nation: Nation) -> int:
    war, now = world.one(War), clock.turn(world)
    if nation.source != "functioning" or (nation.name in (USSR, "Pakistan") and not nation.active):
        return 0
    if nation.name == US and (war.head_returns_in or war.head_attacked_in == now - 1):
        return 0
    if nation.name == "Pakistan" and nation.due == now:
        return 0
    is_late = nation.name == USSR and playing(world, 2, 3) and now >= SOVIET_LATE_TURN
    return nations.handicapped(world, nation.side, min(nation.income, SOVIET_LATE_INCOME) if is_late else nation.income)


@step("supply-income", rules=[RULE], on="enter:military")
def supply_income(t: Table) -> None:
    for nation in t.all(Nation) if clock.turn(t) > 1 else ():
        pool = nations.income_pool(t, nation.name)
        ledger.record(t, nation.side, _income(t, nation), f"{nation.name} income".strip(), RULE, pool)
    for transfer in t.all(Transfer):
        if transfer.due <= clock.turn(t):
            ledger.record(t, transfer.side, transfer.points, f"transfer to {transfer.name}", RULE, transfer.name)
            t.remove(transfer)


def _unapportioned(world: World, side: str) -> int:
    return ledger.pool_of(world, side, USSR).points if ledger.tracked(world) else 0


def _likely_shares(world: World, side: str) -> list[int]:
    """For Sources A, B and C: in proportion to the ground units that the enemy too can see drawing on each."""
    users = [u for u in in_play(world, side) if u.is_ground and u.nation == USSR and u.is_public(world)]
    pools = [pool_for(world, unit) for unit in users] or [f"{USSR} {source}" for source in SOVIET_SOURCES]
    return [_unapportioned(world, side) * pools.count(f"{USSR} {source}") // len(pools) for source in "ABC"]


def _apportion_form(view: View, chosen: Values) -> Fields:
    points = _unapportioned(view, view.viewer)
    places = {"a": "A, Baku", "b": "B, Krasnovadsk and Ashkabad", "c": "C, Afghanistan"}
    shares = dict(zip(places, _likely_shares(view, view.viewer), strict=True))
    return [number(key, f"To Source {place}", 0, points, default=shares[key]) for key, place in places.items()]


@action(
    "apportion-supply",
    "Apportion Soviet supply",
    group="Supply",
    rules=[RULE],
    form=_apportion_form,
    when=lambda view: bool(_unapportioned(view, view.viewer)),
    now=lambda view: True,
    undo="free",
    verb="Apportion",
    help="The rest goes to Source D, which serves the Strategic Map.",
)
def apportion_supply(t: Table, a: int, b: int, c: int) -> None:
    points = _unapportioned(t, t.side)
    if a + b + c > points:
        raise Refusal(f"Those come to {a + b + c}, and there are {points} SP to apportion.")
    t.remove(ledger.pool_of(t, t.side, USSR))
    for source, share in zip(SOVIET_SOURCES, (a, b, c, points - a - b - c), strict=True):
        ledger.record(t, t.side, share, f"to Source {source}", RULE, f"{USSR} {source}")


@step("apportion-the-rest", on="leave:assignment")
def apportion_the_rest(t: Table) -> None:
    for side in t.sides:
        if _unapportioned(t, side):
            a, b, c = _likely_shares(t, side)
            t.then_as(side, apportion_supply, a=a, b=b, c=c)


def _transfer_form(view: View, chosen: Values) -> Fields:
    pools = [pool for pool in view.mine(ledger.Pool) if pool.name.startswith(f"{USSR} ") and pool.points]
    return [pick("pool", "From", pools), choice("to", "To Source", SOVIET_SOURCES), number("points", "Points", 1, 999)]


@action(
    "transfer-supply",
    "Transfer Soviet supply",
    group="Supply",
    rules=[RULE],
    form=_transfer_form,
    when=ledger.tracked,
    undo="free",
)
def transfer_supply(t: Table, pool: Id, to: str, points: int) -> None:
    stock, due = t.get(ledger.Pool, pool), clock.turn(t) + DELAY
    if points > stock.points:
        raise Refusal(f"{stock.name} has only {stock.points} SP.")
    ledger.record(t, t.side, -points, f"sent to Source {to}", RULE, stock.name)
    t.add(Transfer(side=t.side, name=f"{USSR} {to}", points=points, due=due))
    t.tell(markers.onlookers(t, stock), f"Supply Points leave {stock.name}, to reach Source {to} in GT {due}.", RULE)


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
