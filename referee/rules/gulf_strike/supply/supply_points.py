"""Where a unit draws its Supply Points: its nation's source, or depots [Supply]."""

from collections.abc import Sequence

from referee.engine.play.declare import step
from referee.engine.play.table import Table
from referee.engine.state.world import World
from referee.rules.gulf_strike.counters import clock, geography, nations
from referee.rules.gulf_strike.counters.clock import War
from referee.rules.gulf_strike.counters.nations import Nation
from referee.rules.gulf_strike.counters.pieces import US, USSR
from referee.rules.gulf_strike.counters.printed import SOURCES, playing
from referee.rules.gulf_strike.counters.selection import alive, in_play
from referee.rules.gulf_strike.counters.units import Unit
from referee.rules.strike import ledger
from referee.rules.strike.counters import markers

RULE = "Supply Networks"
DEPOT = 4
SOVIET_HEXES = {"2301": "A", "3303": "B", "5211": "B", "7439": "C"}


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
    return f"{USSR} {SOVIET_HEXES[min(SOVIET_HEXES, key=lambda hex: world.distance(hex, unit.hex) or 0)]}"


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
    depots = in_play(world, unit.side).having(lambda each: each.type == "depot")
    beside = [each.id for each in depots if each.hex == unit.hex != ""]
    able = [
        d
        for d in alive(world, dict.fromkeys((*unit.depots, *beside)))
        if provider(d) == provider(unit) and not d.aboard
    ]
    needed = max(1, -(-points // DEPOT))
    return able[:needed] if len(able) >= needed else []


def is_exempt(world: World, unit: Unit) -> bool:
    free = unit.nation == "Israel" or nations.is_neutral(world, unit) or unit.beached_in == clock.turn(world)
    # A nation with no airbase or ground unit in the app has no pool there either.
    return free or not applies(world) or not nations.nation(world, provider(unit), unit.side)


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


@step("mend-supply-units", rules=["Hits"])
def mend_supply_units(t: Table) -> None:
    for unit in t.all(Unit):
        if unit.is_supply and unit.hits and not unit.lost:
            t.change(unit, hits=0)
            t.tell(markers.knowers(t, unit), f"Remove the Hits from {unit.name}.", "Hits", "board")


def overrun(t: Table, hex: str, side: str) -> None:
    """What `side`'s ground units do to the enemy's supplies by entering a hex."""
    for depot in in_play(t, t.enemy(side)):
        if depot.is_supply and depot.hex == hex:
            t.announce(f"{depot.name} is overrun: remove it.", RULE, "board")
            markers.eliminate(t, depot)
    for nation in t.all(Nation):
        if SOURCES.get(nation.name) == hex and (nation.side != side or nation.source == "occupied"):
            nations.change_source(t, nation, "functioning" if nation.side == side else "occupied")
