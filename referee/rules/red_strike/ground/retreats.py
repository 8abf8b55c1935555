"""Where a stack can fall back to, and what it costs [2.6, 15.6.1].

The app offers the hexes that are legal as far as the map tells, and the owner can always name others.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from referee.engine.forms.fields import choice, flag, hex_field, number
from referee.engine.hexes import neighbours
from referee.engine.map import placement, terrain
from referee.engine.play.declare import step
from referee.engine.play.table import Table
from referee.engine.state.world import World
from referee.engine.things import Id
from referee.engine.words import count, listed
from referee.rules import chores
from referee.rules.red_strike.battlefield import command, hexmarks, land
from referee.rules.red_strike.battlefield.battles import Battle
from referee.rules.red_strike.battlefield.hits import hits_left, share_hits, take_hits, tiers
from referee.rules.red_strike.battlefield.zones import Zones
from referee.rules.red_strike.counters.units import Unit
from referee.rules.red_strike.ground import battle_hardened
from referee.rules.red_strike.ground.going import Going
from referee.rules.red_strike.ground.ground_orders import losses_of
from referee.rules.red_strike.ground.movement import find_hidden_enemy, relocate
from referee.rules.red_strike.ground.obstacles import is_obstructed
from referee.rules.strike.counters import markers
from referee.rules.strike.counters.allotment import spread
from referee.rules.strike.orders.ground_orders import ASK

OFFERED = 5
LONGEST_RETREAT = 2


@dataclass(frozen=True)
class Retreat:
    """What is asked of a stack."""

    units: Sequence[Unit]
    hexes: int
    enemies: Sequence[str]
    """The hexes it must not end beside."""
    placed: bool
    rule: str = "15.6.1"
    strict: bool = False
    """Ending beside them is barred, not merely costly."""
    voluntary: bool = False
    """A withdrawal: up to `hexes`, and never through a zone of control."""
    repulsed: bool = False
    """No combat, so ending beside the enemy costs nothing [11.1.2]."""
    asks: bool = True
    """Otherwise the best route is taken, where the map shows it to be legal."""


@dataclass(frozen=True)
class Route:
    path: tuple[str, ...] = ()
    hits: int = 0
    held_up: tuple[tuple[Id, ...], ...] = ()
    """The stack, or each part of a split one, that ends in an interdicted hex."""
    trapped: bool = False
    named_hexes: int = 0
    """How far it goes, where the owner has named its end and not its path."""

    @property
    def length(self) -> int:
        """In hexes; 0 if that is not known."""
        return len(self.path) or self.named_hexes


def _paths(world: World, retreat: Retreat, path: tuple[str, ...], going: Going) -> Iterator[tuple[str, ...]]:
    origin = retreat.units[0].hex
    here = path[-1] if path else origin
    for hex in neighbours(here, world.option("grid")):
        is_unfit = placement.fault(world, hex) or retreat.units[0].cannot_be_in(
            terrain.features(world, hex) or frozenset()
        )
        is_held = command.seen_in(world, hex, world.enemy(retreat.units[0].side))
        # A withdrawal may go round an obstacle, and so end only one hex away.
        is_away = hex != origin if retreat.voluntary else world.distance(origin, hex) == len(path) + 1
        if is_held or is_unfit or not (is_away and going.may_cross(here, hex)):
            continue
        ends = len(path) + 1 == retreat.hexes or is_obstructed(world, retreat.units[0].side, hex)
        if ends or retreat.voluntary:
            yield (*path, hex)
        if not ends:
            yield from _paths(world, retreat, (*path, hex), going)


def _enemies_beside(world: World, retreat: Retreat, hex: str) -> list[str]:
    """Those of the hexes that it must not end beside which `hex` touches."""
    is_counted = retreat.placed and not retreat.repulsed
    return [each for each in retreat.enemies if is_counted and world.distance(hex, each) in (0, 1)]


def _held_up(world: World, retreat: Retreat, ends: Mapping[Id, str]) -> tuple[tuple[Id, ...], ...]:
    hexes = (hex for hex in dict.fromkeys(ends.values()) if is_obstructed(world, retreat.units[0].side, hex))
    return tuple(tuple(id for id in ends if ends[id] == hex) for hex in hexes)


def _open_routes(world: World, retreat: Retreat) -> list[Route]:
    """At any cost. Farthest from the enemy first."""
    side = retreat.units[0].side
    zones = Zones(world, world.enemy(side))
    going = Going(world.known_to(side) if isinstance(world, Table) else world, retreat.units)

    def gaps(hex: str) -> list[int]:
        return [world.distance(hex, each) or 0 for each in retreat.enemies]

    found = []
    for path in _paths(world, retreat, (), going):
        beside = bool(_enemies_beside(world, retreat, path[-1]))
        hits = sum(hex in zones or (beside and hex == path[-1]) for hex in path)
        if beside and retreat.strict:
            continue  # [15.6.1]
        if hits and retreat.voluntary:
            continue  # [15.5.2.1]
        found.append(Route(path, hits, _held_up(world, retreat, {unit.id: path[-1] for unit in retreat.units})))
    return sorted(found, key=lambda each: (bool(each.held_up), -sum(gaps(each.path[-1])), each.length, each.path))


def routes(world: World, retreat: Retreat) -> list[Route]:
    """The cheapest, since a costly hex is allowed only when there is no other."""
    found = _open_routes(world, retreat)
    least = min((route.hits for route in found), default=0)
    best: dict[str, Route] = {}
    for route in found:
        if route.hits == least:
            best.setdefault(route.path[-1], route)
    return list(best.values())


def _sure_route(world: World, retreat: Retreat) -> Route | None:
    """The best, if the map shows it to be legal."""
    found = routes(world, retreat) if retreat.placed and land.is_mapped(world) else []
    return found[0] if found and all(terrain.features(world, hex) for hex in found[0].path) else None


def _label(route: Route) -> str:
    notes = []
    if len(route.path) > 1:
        notes.append(f"by {route.path[0]}")
    if route.hits:
        notes.append(count(route.hits, "more hit"))
    if route.held_up:
        notes.append("interdicted: it ends here, at 1 hit")
    return f"To {route.path[-1]}\n{' · '.join(notes)}".strip()


def _choose(t: Table, retreat: Retreat) -> tuple[Route, dict[Id, str]] | None:
    """The route and each unit's hex, or None if there is no way out."""
    chosen = _ask_route(t, retreat)
    while chosen and (news := _surprise(t, retreat, *chosen)):
        chosen = _ask_route(t, retreat, news)
    if not chosen:
        return None
    route, ends = chosen
    # A hex that was paid for as beside the enemy costs no second hit.
    paid = route.path[-1:] if route.path and _enemies_beside(t, retreat, route.path[-1]) else ()
    unforeseen = [hex for hex in _hidden_zones(t, retreat, route) if hex not in paid]
    return replace(route, hits=route.hits + len(unforeseen)), ends


def _hidden_zones(world: World, retreat: Retreat, route: Route) -> dict[str, list[Unit]]:
    """The hexes of a route that are in a zone of control that its side does not know of, and whose zone it is."""
    enemy = world.enemy(retreat.units[0].side)
    known, true = Zones(world, enemy), Zones(world, enemy, hidden_too=True)
    unknown = (hex for hex in route.path if land.is_mapped(world) and hex in true and hex not in known)
    return {hex: true.exerted_by(hex) for hex in unknown}


def _surprise(t: Table, retreat: Retreat, route: Route, ends: Mapping[Id, str]) -> str:
    """What hidden units, which are now found, have against a route. Nothing if it can be taken."""
    if held := [hex for hex in ends.values() if find_hidden_enemy(t, hex, "10", retreat.units)]:
        return f"A hidden enemy holds {listed(held)}. "
    barred = _hidden_zones(t, retreat, route) if retreat.voluntary else {}
    for units in barred.values():
        for unit in units:
            markers.reveal(t, [unit], "2.6")
    return f"{listed(barred)} proves to be in a zone of control. " if barred else ""


def _ask_route(t: Table, retreat: Retreat, news: str = "") -> tuple[Route, dict[Id, str]] | None:
    units = retreat.units
    side = retreat.units[0].side
    if not retreat.asks and (best := _sure_route(t, retreat)):
        return best, {unit.id: best.path[-1] for unit in units}
    if retreat.placed:
        known = {route.path[-1]: route for route in routes(t, retreat)[:OFFERED]}
        options = {key: _label(route) for key, route in known.items()}
    else:
        known = {f"hits-{n}": Route(hits=n) for n in range(1 if retreat.voluntary else retreat.hexes + 1)}
        options = {key: count(r.hits, "more hit") if r.hits else "Done, at no cost" for key, r in known.items()}
    options["other"] = "Another way…\nOther hexes, a split stack, or no way out"
    up_to = "up to " if retreat.voluntary else ""
    title = f"Move {listed(u.name for u in units)} {up_to}{count(retreat.hexes, 'hex', 'hexes')}"
    help = f"{news}Keep out of enemy zones of control"
    help += "." if retreat.repulsed else ", and do not end beside the enemy."
    if not retreat.voluntary:
        help += " If you cannot, each such hex costs a hit."
    waiting = f"{t.side_name(side)} is falling back."
    way = t.ask(side, title, choice("route", "Route", options), rule=retreat.rule, help=help, waiting=waiting)["route"]
    if way in known:
        return known[way], {unit.id: "".join(known[way].path[-1:]) for unit in units}
    return _spell_out(t, retreat, next(iter(known), units[0].hex) if retreat.placed else "", waiting)


def _spell_out(t: Table, retreat: Retreat, likely: str, waiting: str) -> tuple[Route, dict[Id, str]] | None:
    units = retreat.units
    fields = [hex_field(f"hex{n + 1}", u.name, optional=True, default=likely or None) for n, u in enumerate(units)]
    fate = "They stay and fight." if retreat.voluntary else "Only prohibited, neutral or off-map hexes: all are lost."
    fields += [
        number("hits", "Hexes that cost a hit", 0, 9, default=0, hidden=retreat.voluntary),
        flag("interdicted", "It ends in an interdicted hex"),
        flag("trapped", "There is no way out", help=fate),
    ]
    answer = t.ask(units[0].side, "Where do they end?", *fields, rule=retreat.rule, waiting=waiting)
    ends = {unit.id: answer[f"hex{n + 1}"] for n, unit in enumerate(units)}
    if answer["trapped"]:
        return None
    held_up = _held_up(t, retreat, ends) or ((tuple(ends),) if answer["interdicted"] else ())
    escorts = {ends[unit.id] for unit in units if unit.is_assault}
    for unit in units:
        is_stopped = any(unit.id in part for part in held_up)
        _check_end(t, retreat, unit, ends[unit.id], may_stop_short=retreat.voluntary or is_stopped)
        is_alone = unit.role == "support" and not retreat.voluntary and ends[unit.id] not in escorts
        t.require(not is_alone, f"{unit.name} retreats with an assault unit.", "15.1.2", side=unit.side)
    hits = answer["hits"]
    if not (retreat.strict or retreat.voluntary) and any(_enemies_beside(t, retreat, hex) for hex in ends.values()):
        hits = max(1, hits)  # [15.6.1]
    gone = min(t.distance(unit.hex, ends[unit.id]) or 0 for unit in units) if retreat.placed else 0
    is_traced = retreat.placed and land.is_mapped(t) and all(ends.values())
    ways = [_route_to(t, retreat, hex) for hex in dict.fromkeys(ends.values())] if is_traced else []
    hits = max([hits, *(way.hits for way in ways)])
    return Route(ways[0].path if len(ways) == 1 else (), hits, held_up, named_hexes=min(gone, retreat.hexes)), ends


def _route_to(t: Table, retreat: Retreat, hex: str) -> Route:
    """A named hex is held to the map as the offered ones are [2.6, 15.5.2.1, 15.6.1]."""
    side = retreat.units[0].side
    found = _open_routes(t, retreat)
    route = min((each for each in found if each.path[-1] == hex), key=lambda each: each.hits, default=Route())
    t.require(route.path, f"No way that the rules allow leads to {hex}.", retreat.rule, side=side)
    is_cheapest = all(route.hits <= each.hits for each in found)
    t.require(is_cheapest, f"Another way costs fewer hits than the one to {hex}.", retreat.rule, side=side)
    return route


def _check_end(t: Table, retreat: Retreat, unit: Unit, hex: str, *, may_stop_short: bool) -> None:
    start = unit.hex if retreat.placed else ""
    placement.check(t, hex, [unit], start=start, reach=retreat.hexes, rule=retreat.rule)
    # That check does not know of an enemy that this retreat has just found.
    t.require(not command.seen_in(t, hex, t.enemy(unit.side)), f"The enemy holds {hex}.", "10", side=unit.side)
    stays = f"{unit.name} is in {hex} now. Name another hex, or say that there is no way out."
    t.require(not start or hex != start, stays, retreat.rule, side=unit.side)
    if (retreat.strict or retreat.voluntary) and (beside := listed(dict.fromkeys(_enemies_beside(t, retreat, hex)))):
        t.require(False, f"{unit.name} may not end next to {beside}.", retreat.rule, side=unit.side)
    if not may_stop_short and (apart := t.distance(start, hex)):
        short = f"{hex} is only {count(apart, 'hex', 'hexes')} from {start}, and the retreat is {retreat.hexes}."
        t.require(apart >= retreat.hexes, short, retreat.rule, side=unit.side)


def fall_back(t: Table, retreat: Retreat) -> Route:
    """Ask the owner where, and move the stack. The route's `hits` are the caller's to apply."""
    units = list(retreat.units)
    if not retreat.voluntary and not any(unit.is_assault for unit in units):
        for unit in [unit for unit in units if unit.role == "support"]:
            _eliminate(t, unit, "a support unit cannot retreat by itself", "15.1.2")
            units.remove(unit)
    chosen = _choose(t, replace(retreat, units=units)) if units else None
    if not chosen:
        for unit in () if retreat.voluntary else units:
            _eliminate(t, unit, "it cannot retreat", retreat.rule)
        return Route(trapped=True)
    route, ends = chosen
    if len({ends[unit.id] for unit in units if unit.is_assault}) > 1:
        battle_hardened.soften(t, units)  # [15.4.1]
    for hex in dict.fromkeys(ends.values()):
        going = [unit for unit in units if ends[unit.id] == hex]
        place = f"to {hex}" if hex else "on the board"
        t.announce(f"{listed(unit.name for unit in going)}: fall back {place}.", retreat.rule, "board")
        is_held_up = any(going[0].id in part for part in route.held_up)
        relocate(t, going, hex, forced=True, through=route.path, on_arrival=lift_interdiction if is_held_up else None)
    return route


@step("retreat-lifts-interdiction", rules=["15.6.1"])
def lift_interdiction(t: Table, units: Sequence[Id], hex: str) -> None:
    if all(unit.lost for unit in t.remaining(Unit, units)):
        return
    if mark := hexmarks.interdiction_in(t, hex):
        t.remove(mark)
    chores.give(t, t.everyone, "Remove any Interdiction marker there.", "15.6.1")


def _eliminate(t: Table, unit: Unit, why: str, rule: str) -> None:
    t.announce(f"{unit.name} is eliminated: {why}.", rule, "result")
    markers.eliminate(t, unit)


@step("interdiction-hit", rules=["11.1.3"])
def interdiction_hit(t: Table, units: Sequence[Id], flips: bool = True, battle: Id | None = None) -> None:
    """It never destroys a unit, so it is taken last, and counts for the `battle` only if it is taken [15.5.6]."""
    for id in spread(t, tiers(t.each(Unit, units)), 1, lambda unit: hits_left(unit, flips=flips) - 1, "11.1.3"):
        unit = t.get(Unit, id)
        take_hits(t, unit, 1, flips=flips)
        if fight := t.find(Battle, battle):
            t.change(fight, hits=fight.hits | {unit.side: fight.hits[unit.side] + 1})


def pay_for(
    t: Table, units: Sequence[Unit], route: Route, hits: int = 0, *, flips: bool = True, battle: Id | None = None
) -> None:
    """Queue the route's hits, together with `hits` from the combat."""
    ids = [unit.id for unit in units]
    if ids and hits + route.hits:
        fight = t.find(Battle, battle)
        asks = not fight or losses_of(t, fight, units[0].side) == ASK
        t.then(share_hits, units=ids, hits=hits + route.hits, flips=flips, asks=asks)
    for part in route.held_up:
        t.then(interdiction_hit, units=list(part), flips=flips, battle=battle)
