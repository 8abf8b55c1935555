"""What a ground move costs, and the checks of its path [Ground Unit Movement]."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from referee.engine.errors import Refusal
from referee.engine.map import placement
from referee.engine.play.table import Table
from referee.engine.state.world import World
from referee.engine.things import Id
from referee.rules.gulf_strike.counters import clock, geography
from referee.rules.gulf_strike.counters.geography import is_strategic
from referee.rules.gulf_strike.counters.pieces import CONTACT
from referee.rules.gulf_strike.counters.selection import alive, cargo_of
from referee.rules.gulf_strike.counters.units import Unit
from referee.rules.gulf_strike.ground import routes
from referee.rules.gulf_strike.ground.combats import Combat
from referee.rules.gulf_strike.network import lines
from referee.rules.gulf_strike.supply import supply_points
from referee.rules.gulf_strike.territory import alliances, stacking, zones
from referee.rules.gulf_strike.territory.going import BLOCKED, RIVER, ROAD, Ground, with_engineers
from referee.rules.strike.counters import bands

RULE = "Ground Unit Movement"
UNLIMITED = 99
"""The allowance of a unit whose counter has not been entered."""


def points_left(world: World, units: Sequence[Unit]) -> Fraction:
    def left(unit: Unit) -> Fraction:
        points = Fraction(UNLIMITED if unit.ma is None else unit.ma)
        if unit.air_landed_in == clock.turn(world):
            points /= 2  # [Transport]
        if unit.moved_in == clock.moment(world):
            points -= Fraction(unit.spent).limit_denominator(100)
        return points

    return min(map(left, units))


def pay(t: Table, units: Sequence[Unit], points: Fraction | int) -> None:
    for unit in alive(t, (unit.id for unit in units)):
        already = unit.spent if unit.moved_in == clock.moment(t) else 0
        t.change(unit, spent=already + float(points), moved_in=clock.moment(t))


def _terrain_cost(t: Table, unit: Unit, terrain: str, has_engineers: bool) -> Fraction:
    """0 if the terrain is prohibited."""
    pace = Fraction(zones.chart(t, unit, "formations", unit.marching_formation, "terrain multiple"))
    return zones.entry_cost(t, unit, terrain, has_engineers) * pace


def check_crossing(t: Table, units: Sequence[Unit], here: str, hex: str) -> None:
    """Of a river, off the road [Rivers]."""
    crosses = with_engineers(units) or Ground(t, units[0].side).has_bridge(here, hex)
    t.require(crosses, f"The river at {hex} needs a road, a bridge or engineers.", "Terrain", public=True)


def may_change_maps(t: Table, known: World, units: Sequence[Unit], here: str, hex: str) -> bool:
    """Whether they are in supply in both hexes, with the lines that `known` gives them."""
    loads = [supply_points.as_carried(t, load) for unit in units for load in cargo_of(t, unit) if load.is_ground]
    on_both_maps = (unit.changed({"hex": each}) for unit in (*units, *loads) for each in (here, hex))
    return all(supply_points.is_supplied(t, lines.traced(known, unit)) for unit in on_both_maps)


def check_map_supply(t: Table, units: Sequence[Unit], here: str, hex: str) -> None:
    """Of a step from one map to the other [Special Supply Rules]."""
    is_supplied = may_change_maps(t, t.known_to(units[0].side), units, here, hex)
    t.require(is_supplied, "Only a unit in supply in both hexes changes maps.", RULE, public=True, side=units[0].side)


def _check_map_edge(t: Table, here: str, hex: str) -> None:
    gate, edge = (hex, here) if is_strategic(hex) else (here, hex)
    is_joined = edge in bands.crossings(t).get(gate, ())
    t.require(is_joined, f"The chart of Transitional Hexes does not join {here} to {hex}.", "Inter-Map Movement")


def _price(
    t: Table,
    units: Sequence[Unit],
    path: Sequence[str],
    terrains: Mapping[str, str],
    rivers: Sequence[str],
) -> dict[Id, list[Fraction]]:
    """What each hex costs each unit. It checks only what the mover can see.

    `terrains` and `rivers` are as the player declares them, and come before the map.
    """
    side = units[0].side
    ground = Ground(t, side)
    here = units[0].hex
    has_engineers = with_engineers(units)
    costs: dict[Id, list[Fraction]] = {unit.id: [] for unit in units}
    for n, hex in enumerate(path):
        # Troops that have yet to win a beach do not hold it against reserves [Amphibious Landing].
        if not any(each.landing and each.hex == hex for each in t.all(Combat, t.enemy(side))):
            placement.check(t, hex, units, rule=RULE)
        alliances.require_entry(t, units, hex)
        if here and is_strategic(here) != is_strategic(hex):
            _check_map_edge(t, here, hex)
            check_map_supply(t, units, here, hex)
            is_new = is_strategic(here) and clock.is_kept(t) and any(clock.this_turn(t, u.entered_in) for u in units)
            t.require(not is_new, f"The units did not begin the Game-Turn in {here}.", "Inter-Map Movement")
        if is_strategic(hex):
            t.require(
                n == len(path) - 1, "A ground unit stops in the first Strategic Hex it enters.", RULE, public=True
            )
            if not here or is_strategic(here):
                t.require(not any(u.moved_in == clock.moment(t) for u in units), "That takes a whole move.", RULE)
                for unit in units:
                    costs[unit.id].append(max(points_left(t, [unit]), Fraction()))
                here = hex
                continue
        crossed = ground.hexside(here, hex)
        priced = here if is_strategic(hex) else hex
        terrain = terrains.get(priced) or ("road" if crossed == ROAD else ground.terrain(priced)) or "clear"
        t.require(crossed != BLOCKED, f"No ground unit crosses from {here} to {hex}.", "Terrain", public=True)
        prices = {unit.id: _terrain_cost(t, unit, terrain, has_engineers) for unit in units}
        t.require(all(prices.values()), f"These units cannot enter {hex}.", RULE, public=True)
        if hex in rivers or (crossed == RIVER and terrain != "road"):
            check_crossing(t, units, here, hex)
        # A road changes what a hex costs, and not the zones that reach into it.
        underfoot = "" if terrains.get(here) == "road" else terrains.get(here, "")
        holders = zones.controllers(t, side, here, "locking", underfoot)
        has_moved = n or any(unit.entered_in == clock.moment(t) for unit in units)
        t.require(
            not (holders and has_moved),
            f"The units must stop in {here}: a locking Zone of Control.",
            zones.RULE,
            public=True,
        )
        is_pinned = zones.is_pinned(t, units, here, underfoot)
        t.require(not is_pinned, f"Enemy armor locks {here}: only Withdrawal can leave it.", zones.RULE, public=True)
        extra = 0
        if zones.controllers(t, side, here, "fluid", underfoot):
            extra += 1  # For leaving a fluid Zone of Control.
        if geography.site(t, hex).interdicted and not has_engineers and hex not in path[:n]:
            extra += geography.INTERDICTION  # The first entry removes the marker [Interdiction].
        for id, price in prices.items():
            costs[id].append(price + extra)
        here = hex
    return costs


def changes(unit: Unit, formation: str | None) -> bool:
    """Units that move together may be in several formations where there is no stacking, or the app has no hex."""
    return bool(formation) and not unit.is_truck and unit.formation != formation


def _new_formation(stack: Sequence[Unit], formation: str | None) -> str:
    return formation if formation and any(changes(unit, formation) for unit in stack) else ""


def _forms_first(formation: str, change: str | None) -> bool:
    return change == "before" or (not change and formation in (CONTACT, "travel"))


def _marching(stack: Sequence[Unit], formation: str, change: str | None) -> list[Unit]:
    """The units in the formation in which they move."""
    is_first = _forms_first(formation, change)
    return [u.changed({"formation": formation}) if is_first and changes(u, formation) else u for u in stack]


def way(
    known: World,
    stack: Sequence[Unit],
    waypoints: str,
    formation: str | None = None,
    change: str | None = None,
    declared: Collection[str] = (),
) -> list[str]:
    """The hexes that a move would enter. The player has `declared` the terrain or river of some."""
    formation = _new_formation(stack, formation)
    cell = known.cell("formations", formation, "MP to enter", stack[0].side) if formation else None
    forming = int(cell.value) if cell else 0
    left = {u.id: float(points_left(known, [u]) - (forming if changes(u, formation) else 0)) for u in stack}
    return routes.path(known, _marching(stack, formation, change), left, waypoints, declared)


@dataclass(frozen=True)
class Plan:
    costs: Mapping[Id, Sequence[Fraction]]
    formation: str
    """The one that the units change to, if they change."""
    forming: int
    forms_first: bool

    def total(self, unit: Unit) -> Fraction:
        return sum(self.costs[unit.id], Fraction(self.forming if changes(unit, self.formation) else 0))

    def slowest(self, t: Table, stack: Sequence[Unit]) -> Unit:
        """The unit that the move leaves with the least to spare."""
        return min(stack, key=lambda unit: points_left(t, [unit]) - self.total(unit))


def plan(
    t: Table,
    stack: Sequence[Unit],
    hexes: Sequence[str],
    terrains: Mapping[str, str],
    formation: str | None,
    change: str | None,
    rivers: Sequence[str],
    join: Id | None,
) -> Plan:
    """What a move costs, once it has passed every rule check."""
    if len({unit.hex for unit in stack}) > 1:
        raise Refusal("Units that move together start in one hex.", RULE)
    formation = _new_formation(stack, formation)
    if not (hexes or formation or join):
        raise Refusal("Give a path, or a new formation.")
    stays = not (hexes or join)
    for unit in stack:
        t.require(stays or unit.beached_in != clock.turn(t), f"{unit.name} has just landed.", "Amphibious Landing")
        t.require(stays or unit.halted_in != clock.turn(t), f"{unit.name} has just landed.", "Interdiction")
        is_again = changes(unit, formation) and unit.formed_in == clock.turn(t)
        t.require(not is_again, f"{unit.name} has changed formation.", "Formations")
    costs = _price(t, _marching(stack, formation, change), hexes, terrains, rivers)
    forming = int(zones.chart(t, stack[0], "formations", formation, "MP to enter")) if formation else 0
    planned = Plan(costs, formation, forming, _forms_first(formation, change))
    slowest = planned.slowest(t, stack)
    total, left = planned.total(slowest), points_left(t, [slowest])
    t.require(total <= left, f"That costs {float(total):g} MP, and they have {float(left):g}.", RULE, public=True)
    stacking.require_room(t, stack, hexes[-1] if hexes else stack[0].hex, formation)
    if combat := t.find(Combat, join):
        crowded = stacking.crowding(t, combat.defending(t), stack, formation)
        t.require(not crowded, crowded, "Stacking", public=all(unit.is_public(t) for unit in stack))
    return planned
