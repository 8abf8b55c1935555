"""Income, the US Supply Head, and the Soviet sources [Supply Networks]."""

from dataclasses import dataclass

from referee.engine.errors import Refusal
from referee.engine.forms.fields import Fields, Values, choice, number
from referee.engine.forms.unit_fields import pick
from referee.engine.play.declare import action, always, step
from referee.engine.play.table import Table
from referee.engine.state.world import View, World
from referee.engine.things import Id, Thing
from referee.rules.gulf_strike.counters import clock, geography, nations
from referee.rules.gulf_strike.counters.clock import War
from referee.rules.gulf_strike.counters.nations import SOVIET_SOURCES, Nation
from referee.rules.gulf_strike.counters.pieces import IRAN, US, USSR
from referee.rules.gulf_strike.counters.printed import SOVIET_LATE_INCOME, SOVIET_LATE_TURN, playing
from referee.rules.gulf_strike.counters.selection import ground_in, in_play, sighted
from referee.rules.gulf_strike.counters.units import Unit
from referee.rules.gulf_strike.supply import outlays
from referee.rules.gulf_strike.supply.supply_points import RULE, applies, pool_for
from referee.rules.strike import ledger
from referee.rules.strike.counters import markers
from referee.rules.strike.counters.units import where

DELAY = 3
"""Game-Turns for a Soviet transfer to arrive, and for the US Supply Head to return."""
WHERE_LOST = "there"


@dataclass(frozen=True, kw_only=True)
class Transfer(Thing):
    """Soviet Supply Points on their way to the pool that is its name."""

    kind = "transfer"

    points: int = 0
    due: int = 0


@step("lose-supply-head", rules=[RULE])
def lose_supply_head(t: Table, unit: Id) -> None:
    if (head := t.get(Unit, unit)).type == "supply-head" and applies(t):
        # Cargo has no hex of its own to return to. A truck's load is public, and must not place the truck's ship.
        if (carrier := t.find(Unit, head.base)) and not carrier.aboard and geography.is_land(t, where(t, carrier)):
            t.change(head, hex=where(t, carrier))
        due = t.change(t.one(War), head_returns_in=clock.turn(t) + DELAY).head_returns_in
        t.announce(f"Every US unit is out of supply until the Supply Head returns in GT {due}.", RULE, "result")


def _places_of_return(world: World, head: Unit) -> dict[str, str]:
    """The hex in which it was lost, unless that is at sea or the enemy's, and Diego Garcia."""
    places = {}
    if not (head.hex or where(world, head)):
        places[WHERE_LOST] = "Where it was lost"
    elif head.hex and not sighted(world, ground_in(world, head.hex, world.enemy(head.side))):
        places[head.hex] = head.hex
    return places | {geography.DIEGO_GARCIA: geography.DIEGO_GARCIA}


@step("return-supply-head", rules=[RULE])
def return_supply_head(t: Table) -> None:
    head = next((unit for unit in t.all(Unit) if unit.type == "supply-head"), None)
    if not head or not 0 < t.one(War).head_returns_in <= clock.turn(t):
        return
    places = _places_of_return(t, head)
    field = choice("hex", "Hex", places, default=next(iter(places)))
    place = (
        t.ask(head.side, "Where does the Supply Head return?", field, rule=RULE)["hex"]
        if len(places) > 1
        else field.default
    )
    hex = "" if place == WHERE_LOST else place
    if not geography.is_strategic(hex) and (hidden := ground_in(t, hex, t.enemy(head.side))):
        markers.reveal(t, hidden, RULE)
        hex = geography.DIEGO_GARCIA
    t.change(head, lost=False, hits=0, hex=hex, aboard="", base="")
    t.change(t.one(War), head_returns_in=0)
    at = f"at {hex}" if hex else "where it was lost"
    t.announce(f"The US Supply Head returns {at}, and US Supply Points are halved.", RULE, "board")
    ledger.record(t, head.side, -ledger.pool_of(t, head.side, US).points // 2, "Supply Head lost", RULE, US)


@step("note-hit-on-supply-head", rules=["Scenarios"])
def note_hit_on_head(t: Table, unit: Id, hits: int) -> None:
    """It may be hit as cargo, which is its owner's secret."""
    if (head := t.get(Unit, unit)).type == "supply-head" and head.aboard:
        t.change(head, hit_in=clock.turn(t))


def _last_head_attack(world: World, side: str) -> int:
    heads = world.select(Unit, side).having(lambda unit: unit.type == "supply-head")
    return max([world.one(War).head_attacked_in, *(head.hit_in for head in heads)])


def _income(world: World, nation: Nation) -> int:
    war = world.one(War)
    now = clock.turn(world)
    if nation.source == "occupied" or (nation.name in (USSR, "Pakistan") and not nation.active):
        return 0
    if nation.source == "surrounded" and nation.name not in (IRAN, US, USSR):
        return 0  # Those three have rules of their own [Supply Networks].
    if nation.name == US and (war.head_returns_in or _last_head_attack(world, nation.side) == now - 1):
        return 0
    if nation.name == "Pakistan" and nation.due == now:
        return 0
    is_late = nation.name == USSR and playing(world, 2, 3) and now >= SOVIET_LATE_TURN
    return nations.handicapped(world, nation.side, min(nation.income, SOVIET_LATE_INCOME) if is_late else nation.income)


@step("supply-income", rules=[RULE])
def collect_income(t: Table) -> None:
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
    now=always,
    undo="free",
    verb="Apportion",
    help="The rest goes to Source D, for the Strategic Map. If you skip this, the app takes the shares offered here.",
)
def apportion_supply(t: Table, a: int, b: int, c: int) -> None:
    points = _unapportioned(t, t.side)
    if a + b + c > points:
        raise Refusal(f"Those come to {a + b + c}, and there are {points} SP to apportion.")
    t.remove(ledger.pool_of(t, t.side, USSR))
    for source, share in zip(SOVIET_SOURCES, (a, b, c, points - a - b - c), strict=True):
        ledger.record(t, t.side, share, f"to Source {source}", RULE, f"{USSR} {source}")


@step("apportion-the-rest")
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
    stock = t.get(ledger.Pool, pool)
    due = clock.turn(t) + DELAY
    if stock.name == f"{USSR} {to}":
        raise Refusal(f"Those points are at Source {to} already.")
    if points > stock.points:
        raise Refusal(f"{stock.name} has only {stock.points} SP.")
    ledger.record(t, t.side, -points, f"sent to Source {to}", RULE, stock.name)
    outlays.note(t, stock.name, spent=points)
    t.add(Transfer(side=t.side, name=f"{USSR} {to}", points=points, due=due))
    t.tell(markers.onlookers(t, stock), f"Supply Points leave {stock.name}, to reach Source {to} in GT {due}.", RULE)


def _source_form(view: View, chosen: Values) -> Fields:
    states = {"functioning": "Functioning", "surrounded": "Surrounded", "occupied": "Occupied: all is lost"}
    return [
        pick("who", "Nation", view.mine(Nation)),
        choice("state", "Its Supply Source is", states, default="functioning"),
        number("income", "Income each turn", 0, 999, optional=True, help="Leave it empty to keep it."),
    ]


@action(
    "set-source",
    "Set a Supply Source's state or income",
    group="Supply",
    rules=[RULE],
    form=_source_form,
    when=applies,
    undo="free",
    umpire=True,
    verb="Save",
)
def set_source(t: Table, who: Id, state: str, income: int | None) -> None:
    found = t.get(Nation, who)
    if income is not None:
        t.change(found, income=income)
        t.announce(f"{found.name or t.side_name(found.side)} now receives {income} SP a turn.", style="notice")
    nations.change_source(t, found, state)
