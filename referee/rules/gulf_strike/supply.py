"""Supply Points by nation, Supply Lines and depots [Supply]. The players trace the lines, which need the whole map."""

from collections.abc import Sequence
from dataclasses import dataclass

from referee.engine.declare import action, step
from referee.engine.errors import Refusal
from referee.engine.fields import Fields, Values, choice, flag, hex_field, number, pick, pick_many
from referee.engine.table import Table
from referee.engine.things import Id, Thing
from referee.engine.turns import during, in_phase
from referee.engine.words import count
from referee.engine.world import View, World
from referee.rules.gulf_strike import clock, geography, nations
from referee.rules.gulf_strike.clock import War
from referee.rules.gulf_strike.hits import room, wound
from referee.rules.gulf_strike.nations import SOVIET_SOURCES, Nation
from referee.rules.gulf_strike.printed import SOURCES, SOVIET_LATE_INCOME, SOVIET_LATE_TURN, playing
from referee.rules.gulf_strike.units import US, USSR, Unit, alive, hearers, in_play, names, own
from referee.rules.strike import ledger, markers

RULE = "Supply Networks"
DEPOT = 4
DELAY = 3
"""Game-Turns for a Soviet transfer to arrive, and for the US Supply Head to return."""
_SOVIET_HEXES = {"2301": "A", "3303": "B", "5211": "B", "7439": "C"}


@dataclass(frozen=True, kw_only=True)
class Transfer(Thing):
    """Soviet Supply Points on their way to the pool that is its name."""

    kind = "transfer"

    points: int = 0
    due: int = 0


def applies(world: World) -> bool:
    return not playing(world, 5)


def provider(unit: Unit) -> str:
    """British and French units draw on the US [Special Supply Rules]."""
    return US if unit.nation in ("Britain", "France") else unit.nation


def pool_for(world: World, unit: Unit) -> str:
    if unit.nation != USSR:
        return provider(unit)
    if unit.source or playing(world, 1) or not unit.hex or geography.is_strategic(unit.hex):
        return f"{USSR} {unit.source or 'D'}"
    return f"{USSR} {_SOVIET_HEXES[min(_SOVIET_HEXES, key=lambda hex: world.distance(hex, unit.hex) or 0)]}"


def reaches_source(world: World, unit: Unit) -> bool:
    """Only a unit in a surrounded source can draw on it, and no US unit while the Supply Head is away."""
    found = nations.nation(world, provider(unit), unit.side)
    state = found.source if found else "functioning"
    if provider(unit) == US and world.one(War).head_returns_in:
        return False
    if state == "surrounded":
        return unit.hex == SOURCES.get(unit.nation) or unit.line == "inside"
    return state == "functioning" and unit.line != "cut"


def from_source(world: World, unit: Unit, points: int) -> bool:
    if unit.nation == USSR and unit.hex and geography.is_strategic(unit.hex):
        return ledger.can_pay(world, unit.side, 1, pool_for(world, unit))
    return reaches_source(world, unit) and ledger.can_pay(world, unit.side, max(1, points), pool_for(world, unit))


def depots_for(world: World, unit: Unit, points: int) -> list[Unit]:
    """The depots it would expend for these points; none if those in its reach or its hex are too few."""
    beside = [each.id for each in in_play(world, unit.side) if each.type == "depot" and each.hex == unit.hex != ""]
    able = [
        d
        for d in alive(world, dict.fromkeys((*unit.depots, *beside)))
        if provider(d) == provider(unit) and not d.aboard
    ]
    needed = max(1, -(-points // DEPOT))
    return able[:needed] if len(able) >= needed else []


def is_exempt(world: World, unit: Unit) -> bool:
    free = unit.nation == "Israel" or nations.is_neutral(world, unit) or unit.beached_in == clock.turn(world)
    return free or not applies(world)


def can_draw(world: World, unit: Unit, points: int) -> bool:
    return is_exempt(world, unit) or from_source(world, unit, points) or bool(depots_for(world, unit, points))


def expend(t: Table, depots: Sequence[Unit]) -> None:
    for depot in depots:
        t.announce(f"{depot.name} is expended: remove it.", RULE, "board")
        markers.eliminate(t, depot)


def draw(t: Table, unit: Unit, points: int, reason: str, rule: str) -> None:
    """Pay from the unit's source, or else with depots, whose excess is lost. A unit out of supply pays nothing."""
    if is_exempt(t, unit) or not points:
        return
    if from_source(t, unit, points):
        ledger.record(t, unit.side, -points, reason, rule, pool_for(t, unit))
    else:
        expend(t, depots_for(t, unit, points))


def combat_cost(t: Table, unit: Unit) -> int:
    """What one combat costs it in its present formation."""
    if not applies(t):
        return 0
    is_division = unit.is_assault and unit.size == "division"
    column = f"SP, {'armor' if unit.is_armor else 'other'} {'division' if is_division else 'unit'}"
    return int(t.chart("formations", unit.formation, column))


def is_supplied(t: Table, unit: Unit) -> bool:
    if is_exempt(t, unit) or not (reaches_source(t, unit) or depots_for(t, unit, 1) or from_source(t, unit, 1)):
        return is_exempt(t, unit)
    return can_draw(t, unit, combat_cost(t, unit))


def _line_form(view: View, chosen: Values) -> Fields:
    states = {
        "cut": "Cut: it reaches no Supply Source",
        "source": "Open: it reaches a Supply Source, perhaps through depots",
        "inside": "The unit is in a surrounded Supply Source",
    }
    fields = [
        pick_many("units", "Units", [unit for unit in own(view) if unit.is_ground]),
        choice("line", "Supply Line", states, default="cut", help="A line is at most 20 armor Movement Points long."),
        pick_many("depots", "Depots they may expend", [u for u in own(view) if u.type == "depot"], optional=True),
    ]
    soviet = choice(
        "source", "Soviet Supply Source", SOVIET_SOURCES, optional=True, more=True, help="Else the nearest."
    )
    return [*fields, *[soviet] * any(each.name == USSR for each in view.mine(Nation))]


@action(
    "set-supply",
    "Set Supply Lines",
    group="Supply",
    rules=[RULE, "Ground Unit Supply"],
    form=_line_form,
    when=applies,
    now=during("end"),
    undo="free",
    umpire=True,
    verb="Save",
)
def set_supply(t: Table, units: Sequence[Id], line: str, depots: Sequence[Id], source: str | None = None) -> None:
    for unit in t.each(Unit, units):
        t.change(unit, line=line, depots=tuple(depots), source=source or "")
    spare = f", with {names(t.each(Unit, depots))} in reach" if depots else ""
    t.tell(
        hearers(t, t.each(Unit, units)),
        f"Supply Line {'cut' if line == 'cut' else 'open'}{spare}: {names(t.each(Unit, units))}.",
        RULE,
    )


@step("attrition", rules=["Ground Unit Supply"], on="leave:end")
def attrition(t: Table) -> None:
    """Points need only be available, so each unit is tested by itself."""
    for side in t.sides if applies(t) and t.option("track_ground") else ():
        units = [u for u in t.all(Unit, side) if u.is_ground and not (u.lost or u.away) and u.aboard in ("", "ground")]
        for unit in units:
            if not (is_exempt(t, unit) or room(unit) == 1 or _is_plainly_fed(t, unit)):
                t.then_as(side, go_without, unit=unit.id)


def _is_plainly_fed(world: World, unit: Unit) -> bool:
    """So that the chart is not asked for when no cell of it could matter."""
    dearest = world.game.charts["formations"].cell_field("SP, armor division").high
    return from_source(world, unit, dearest)


@step("go-without-supply", rules=["Ground Unit Supply"])
def go_without(t: Table, unit: Id) -> None:
    needy = t.get(Unit, unit)
    if is_supplied(t, needy):
        points = combat_cost(t, needy)
        if from_source(t, needy, points):
            return
        depots = depots_for(t, needy, points)
        spend = choice("expend", "Depot", {"yes": f"Expend {names(depots)}", "no": "Take the Hit"}, default="yes")
        if t.ask(needy.side, f"{needy.name} is out of supply", spend, rule="Ground Unit Supply")["expend"] == "yes":
            expend(t, depots)
            return
    t.tell(hearers(t, [needy]), f"{needy.name} is out of supply.", "Ground Unit Supply")
    wound(t, needy, 1)


@step("mend-supply-units", rules=["Hits"], on="enter:end")
def mend_supply_units(t: Table) -> None:
    for unit in t.all(Unit):
        if unit.is_supply and unit.hits and not unit.lost:
            t.change(unit, hits=0)
            t.tell(markers.knowers(t, unit), f"Remove the Hits from {unit.name}.", "Hits", "board")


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


def _apportion_form(view: View, chosen: Values) -> Fields:
    points = _unapportioned(view, view.viewer)
    places = {"a": "A, Baku", "b": "B, Krasnovadsk and Ashkabad", "c": "C, Afghanistan"}
    return [number(key, f"To Source {place}", 0, points, default=points // 4) for key, place in places.items()]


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
    ledger.record(t, t.side, -points, "apportioned", RULE, USSR)
    for source, share in zip(SOVIET_SOURCES, (a, b, c, points - a - b - c), strict=True):
        ledger.record(t, t.side, share, f"to Source {source}", RULE, f"{USSR} {source}")


@step("apportion-evenly", on="leave:assignment")
def apportion_evenly(t: Table) -> None:
    for side in t.sides:
        if points := _unapportioned(t, side):
            t.then_as(side, apportion_supply, a=points // 4, b=points // 4, c=points // 4)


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


def _is_depot_time(world: World) -> bool:
    return in_phase(world, "end") or (clock.turn(world) == 1 and in_phase(world, "assignment"))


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
    t.require(_is_depot_time(t), "Depots are built at set-up and in the End Stage.", RULE, public=True)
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


def overrun(t: Table, hex: str, side: str) -> None:
    """What `side`'s ground units do to the enemy's supplies by entering a hex."""
    for depot in in_play(t, t.enemy(side)):
        if depot.is_supply and depot.hex == hex:
            t.announce(f"{depot.name} is overrun: remove it.", RULE, "board")
            markers.eliminate(t, depot)
    for nation in t.all(Nation):
        if SOURCES.get(nation.name) == hex and (nation.side != side or nation.source == "occupied"):
            nations.change_source(t, nation, "functioning" if nation.side == side else "occupied")
