"""Where a unit draws its Supply Points: its nation's source, or depots [Supply]."""

from collections.abc import Mapping, Sequence

from referee.engine.map import terrain
from referee.engine.play.declare import step
from referee.engine.play.table import Table
from referee.engine.state.world import World
from referee.engine.things import Id
from referee.engine.words import natural
from referee.rules import chores
from referee.rules.gulf_strike.counters import clock, geography, nations
from referee.rules.gulf_strike.counters.clock import War
from referee.rules.gulf_strike.counters.options import ground_war
from referee.rules.gulf_strike.counters.pieces import US, USSR
from referee.rules.gulf_strike.counters.printed import SOURCES, playing
from referee.rules.gulf_strike.counters.selection import alive, in_play
from referee.rules.gulf_strike.counters.units import Unit
from referee.rules.gulf_strike.supply import outlays
from referee.rules.gulf_strike.supply.source_hexes import SOVIET_HEXES
from referee.rules.strike import ledger
from referee.rules.strike.counters import markers

RULE = "Supply Networks"
DEPOT = 4
LINE = 20
"""The longest Supply Line, in armor Movement Points."""
Change = dict[Id, int]
"""The points still to be had from depots that are being expended at this instant, for several units at once."""


def applies(world: World) -> bool:
    return not playing(world, 5)


def are_traced(world: World) -> bool:
    """Whether the app traces Supply Lines in this game."""
    return terrain.knows(world, "rivers", "roads", "sources") and ground_war(world)


def provider(unit: Unit) -> str:
    """British and French units draw on the US [Special Supply Rules]."""
    return US if unit.nation in ("Britain", "France") else unit.nation


def pool_for(world: World, unit: Unit) -> str:
    if unit.nation != USSR:
        return provider(unit)
    if geography.is_strategic(unit.hex):
        return f"{USSR} D"
    if playing(world, 1) or not unit.hex:
        return f"{USSR} {unit.source or 'D'}"
    # Source D has no hex on the Operational Map to trace a line to [Scenario 2].
    if unit.source and not (unit.source == "D" and playing(world, 2, 3)):
        return f"{USSR} {unit.source}"
    return f"{USSR} {SOVIET_HEXES[min(SOVIET_HEXES, key=lambda hex: world.distance(hex, unit.hex) or 0)]}"


def as_carried(world: World, unit: Unit) -> Unit:
    """A truck's load has the truck's hex and Supply Line."""
    truck = world.find(Unit, unit.base) if unit.aboard else None
    if not truck:
        return unit
    source = truck.source if truck.is_traced else unit.source
    return unit.changed({"hex": truck.hex, "line": truck.line, "depots": truck.depots, "source": source})


def needs_no_line(world: World, unit: Unit) -> bool:
    """It has landed in this Game-Turn [Amphibious Landing], or is Soviet and on the Strategic Map."""
    return unit.beached_in == clock.turn(world) or (unit.nation == USSR and geography.is_strategic(unit.hex))


def _has_no_port(world: World, side: str, hex: str) -> bool:
    """As far as the app knows: its port is wrecked, or the painted map shows neither one nor any shore."""
    known = world.select(Unit, side).having(lambda each: each.type == "port")
    if ports := [port for port in known if port.hex == hex]:
        return any(port.lost for port in ports)
    return geography.is_landlocked(world, hex)


def _is_head_out_of_port(world: World, side: str) -> bool:
    heads = world.select(Unit, side).having(lambda each: each.type == "supply-head")
    return any(head.aboard or (head.hex and _has_no_port(world, side, head.hex)) for head in heads)


def lacks_head(world: World, side: str, name: str) -> bool:
    """The US has a source only while the Supply Head is in play and in a port."""
    return name == US and bool(world.one(War).head_returns_in or _is_head_out_of_port(world, side))


def is_functioning(world: World, side: str, name: str) -> bool:
    """A nation's source."""
    found = nations.nation(world, name, side)
    return not lacks_head(world, side, name) and (not found or found.source == "functioning")


def reaches_source(world: World, unit: Unit) -> bool:
    """Only a unit in a surrounded source can draw on it."""
    found = nations.nation(world, provider(unit), unit.side)
    if needs_no_line(world, unit):
        return True
    if found and found.source == "surrounded" and not found.is_traced:
        is_inside = unit.hex == SOURCES.get(unit.nation) or unit.line == "inside"
        return is_inside and not lacks_head(world, unit.side, found.name)
    is_open = (found and found.is_traced) or is_functioning(world, unit.side, provider(unit))
    return bool(is_open) and unit.line != "cut"


def from_source(world: World, unit: Unit, points: int) -> bool:
    """Whether these points are available to it, or were earlier in this End Stage."""
    pool = pool_for(world, unit)
    outlay = outlays.of_pool(world, unit.side, pool)
    owed = max(1, points) - outlay.spent - outlay.stored
    return reaches_source(world, unit) and ledger.can_pay(world, unit.side, owed, pool)


def _depots_towards(world: World, unit: Unit, owed: int, change: Mapping[Id, int]) -> tuple[list[Unit], int]:
    """Those in its reach or its hex that would go to pay these points, and the points that would still be owed."""
    depots = world.select(Unit, unit.side).having(lambda each: each.type == "depot" and not each.aboard)
    near = (d for d in depots if provider(d) == provider(unit) and (d.id in unit.depots or d.hex == unit.hex != ""))
    used = []
    for depot in sorted(
        (d for d in near if not d.lost or change.get(d.id)), key=lambda d: (not d.lost, natural(d.name))
    ):
        if owed > 0:
            used.append(depot)
            owed -= change.get(depot.id, DEPOT)
    return used, max(0, owed)


def depots_for(world: World, unit: Unit, points: int, change: Mapping[Id, int] | None = None) -> list[Unit]:
    """The depots that would make up what its source lacks; none if they are too few."""
    pool = pool_for(world, unit)
    stock = ledger.pool_of(world, unit.side, pool).points + outlays.of_pool(world, unit.side, pool).spent
    lacking = max(1, points) - (stock if reaches_source(world, unit) else 0)
    depots, owed = _depots_towards(world, unit, lacking, change or {})
    return [] if owed else depots


def is_exempt(world: World, unit: Unit) -> bool:
    """It uses no Supply Points."""
    free = unit.nation == "Israel" or nations.is_neutral(world, unit)
    # A nation with no airbase or ground unit in the app has no pool there either.
    return free or not applies(world) or not nations.nation(world, provider(unit), unit.side)


def is_yet_to_come(world: World, unit: Unit) -> bool:
    """The Pakistani corps is not on the map until it intervenes [Scenario 1]."""
    return unit.nation == "Pakistan" and not nations.is_active(world, unit)


def dearest(world: World) -> int:
    """The most that a combat could cost a unit."""
    return world.game.charts["formations"].cell_field("SP, armor division").high


def is_assured(world: World, unit: Unit) -> bool:
    """It is in supply whatever a combat would cost it, so that the chart need not be asked for."""
    if is_exempt(world, unit) or unit.beached_in == clock.turn(world):
        return True
    return from_source(world, unit, 1 if needs_no_line(world, unit) else dearest(world))


def can_draw(world: World, unit: Unit, points: int, change: Change | None = None) -> bool:
    return is_exempt(world, unit) or from_source(world, unit, points) or bool(depots_for(world, unit, points, change))


def expend(t: Table, depots: Sequence[Unit]) -> None:
    for depot in alive(t, (depot.id for depot in depots)):
        chores.give(t, t.everyone, f"{depot.name} is expended: remove it.", RULE, news=f"{depot.name} is expended.")
        markers.eliminate(t, depot)


def draw_on_depots(t: Table, depots: Sequence[Unit], points: int, change: Change) -> int:
    """Expend them for these points, and leave the rest in `change`. The points that are still owed."""
    expend(t, depots)
    for depot in depots:
        held = change.get(depot.id, DEPOT)
        change[depot.id] = max(0, held - points)
        points = max(0, points - held)
    return points


def draw(t: Table, unit: Unit, points: int, reason: str, rule: str, change: Change | None = None) -> None:
    """Pay from the unit's source, and with depots where that falls short. A unit out of supply pays nothing."""
    if is_exempt(t, unit) or not points or not (can_draw(t, unit, points, change) or is_assured(t, unit)):
        return
    change = {} if change is None else change
    if unit.line == "depots":  # A depot may be expended for any action, whatever the source holds.
        points = draw_on_depots(t, _depots_towards(t, unit, points, change)[0], points, change)
    elif not from_source(t, unit, points):
        points = draw_on_depots(t, depots_for(t, unit, points, change), points, change)
    ledger.record(t, unit.side, -points, reason, rule, pool_for(t, unit))


def cost_column(unit: Unit) -> str:
    """Its column of the Formation Effects Table."""
    is_division = unit.is_assault and unit.size == "division"
    return f"SP, {'armor' if unit.is_armor else 'other'} {'division' if is_division else 'unit'}"


def combat_cost(t: Table, unit: Unit) -> int:
    """What one combat costs it in its present formation."""
    if not applies(t):
        return 0
    return int(t.chart("formations", unit.formation, cost_column(unit)))


def is_supplied(t: Table, unit: Unit, change: Change | None = None) -> bool:
    return is_assured(t, unit) or (can_draw(t, unit, 1, change) and can_draw(t, unit, combat_cost(t, unit), change))


def is_supplied_by_source(t: Table, unit: Unit) -> bool:
    return is_assured(t, unit) or (from_source(t, unit, 1) and from_source(t, unit, combat_cost(t, unit)))


@step("mend-supply-units", rules=["Hits"])
def mend_supply_units(t: Table) -> None:
    for unit in t.all(Unit):
        if unit.is_supply and unit.hits and not unit.lost:
            t.change(unit, hits=0)
            chores.give(
                t,
                markers.knowers(t, unit),
                f"Remove the Hits from {unit.name}.",
                "Hits",
                news=f"{unit.name} is rid of its Hits.",
            )


def overrun(t: Table, hex: str, side: str) -> None:
    """What `side`'s ground units do to the enemy's depots by entering a hex."""
    for depot in in_play(t, t.enemy(side)):
        if depot.is_supply and depot.hex == hex:
            chores.give(t, t.everyone, f"{depot.name} is overrun: remove it.", RULE, news=f"{depot.name} is overrun.")
            markers.eliminate(t, depot)
