"""What a seat's map shows of the ground war: where a stack can go, its Supply Line, and the front."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from referee.engine.errors import Refusal
from referee.engine.forms.fields import Values
from referee.engine.map import terrain
from referee.engine.map.map_layers import Course, Layer, Moves
from referee.engine.map.tracing import Ways
from referee.engine.play import holds, timing
from referee.engine.play.table import StepContext, Table
from referee.engine.state.questions import Pause
from referee.engine.state.world import View
from referee.engine.things import Thing
from referee.engine.words import listed
from referee.rules.gulf_strike.counters import clock, geography
from referee.rules.gulf_strike.counters.options import ground_war
from referee.rules.gulf_strike.counters.selection import own, stacks
from referee.rules.gulf_strike.counters.units import Unit
from referee.rules.gulf_strike.ground import ground_movement, move_costs, routes
from referee.rules.gulf_strike.ground.combats import Combat
from referee.rules.gulf_strike.network import lines
from referee.rules.gulf_strike.territory import alliances, control, stacking
from referee.rules.strike.counters import bands

MOVE = ground_movement.move_ground.id


@dataclass(frozen=True)
class Stops(Ways):
    """Some hexes can be passed through, but not stopped in."""

    barred: Collection[str] = ()

    def onward(self) -> dict[str, float]:
        return {hex: cost for hex, cost in super().onward().items() if hex not in self.barred}


def _objection(view: View, stack: Sequence[Unit], **values: str) -> str:
    found = timing.objection(view, stack[0].side, MOVE, {"units": [unit.id for unit in stack], **values})
    return found.reason if found else ""


def _hindrances(view: View, stack: Sequence[Unit]) -> Iterator[str]:
    held = holds.held(view, ground_movement.move_ground)
    yield from (holds.reason(view, held[unit.id]) for unit in stack if unit.id in held)
    yield _objection(view, stack)
    for unit in stack:
        if clock.turn(view) in (unit.beached_in, unit.halted_in):
            yield f"{unit.name} has just landed."
        if unit.ma is None:
            yield f"The app lacks the Movement Allowance of {unit.name}."
        if not unit.hex:
            yield f"The app lacks the hex of {unit.name}."
        yield alliances.off_limits(view, unit, unit.hex)
    if not terrain.knows(view, "rivers"):
        yield "This game does not go by the map's rivers, so the app cannot tell how far a unit gets."


def _cost(view: View, stack: Sequence[Unit], path: Sequence[str]) -> float | None:
    """None unless the move is known to be legal."""
    if not all(geography.is_strategic(hex) or geography.terrain_of(view, hex) for hex in (stack[0].hex, *path)):
        return None
    table = Table(view, stack[0].side, StepContext())
    try:
        plan = move_costs.plan(table, stack, path, {}, None, None, (), None)
    except (Refusal, Pause):
        return None
    return float(plan.total(plan.slowest(table, stack)))


def _strategic_steps(view: View, start: str, ways: Ways) -> Iterator[tuple[str, str]]:
    """Each step to, from or on the Strategic Map that may be open, the cheapest first [Inter-Map Movement]."""
    gates = bands.crossings(view)
    if geography.is_strategic(start):
        yield from ((start, hex) for hex in (*geography.around(view, start), *gates.get(start, ())))
        return
    exits = ((ways.costs[edge], edge, gate) for gate, edges in gates.items() for edge in edges if edge in ways.costs)
    yield from ((edge, gate) for _, edge, gate in sorted(exits))


def _with_strategic_steps(view: View, stack: Sequence[Unit], ways: Ways) -> Ways:
    costs, before = dict(ways.costs), dict(ways.before)
    for here, there in _strategic_steps(view, stack[0].hex, ways):
        cost = _cost(view, stack, [*ways.to(here), there])
        if cost is not None and cost < costs.get(there, cost + 1):
            costs[there], before[there] = cost, here
    return Ways(costs, before)


def _no_stop(view: View, stack: Sequence[Unit], ways: Ways) -> set[str]:
    if _objection(view, stack, path=""):  # Reserves that move only into a declared combat.
        return ways.before.keys() - {combat.hex for combat in view.all(Combat)}
    friends = stacks(view, stack[0].side)
    shared = (hex for hex in ways.before.keys() & friends.keys() if not geography.is_strategic(hex))
    return {hex for hex in shared if stacking.crowding(view, friends[hex], stack)}


def _doubts(router: routes.Router) -> Iterator[str]:
    unknown = set[str]().union(*(gait.unknown for gait in router.gaits))
    if not router.ground.has_roads:
        yield "This is the reach off the road: the game does not go by the map's roads."
    if "" in unknown:
        yield "Unpainted hexes are left out."
    if rows := sorted(unknown - {""}):
        yield f"The charts lack the cost of {listed(rows)} for these units, so that is left out. A move asks for it."
    if router.zones.missing:
        yield "The Formation Effects Table lacks an enemy's Zone of Control, so no way leads past him."


def _fields(stack: Sequence[Unit], ways: Ways, hex: str) -> Values:
    """A step to the other map is given with the hex that it is taken from."""
    edge = ways.before.get(hex, "")
    is_exit = geography.is_strategic(hex) and edge in ways.before
    return {"units": [unit.id for unit in stack], "path": f"{edge} {hex}" if is_exit else hex}


def _moves(view: View, things: Sequence[Thing]) -> Moves | None:
    stack = [each for each in things if isinstance(each, Unit) and each.type == "ground" and each.is_on_map]
    if not (stack and ground_war(view)):
        return None
    if hindrance := next(filter(None, _hindrances(view, stack)), ""):
        return Moves(note=hindrance)
    left = {unit.id: float(move_costs.points_left(view, [unit])) for unit in stack}
    if geography.is_strategic(stack[0].hex):
        ways, note = Ways({stack[0].hex: 0}), "From a mapedge hex, a unit may go on with the MP that it has left."
    else:
        router = routes.Router(view, stack, left, guesses=False)
        ways = router.reach()
        note = " ".join(_doubts(router))
    ways = _with_strategic_steps(view, stack, ways)
    stops = Stops(ways.costs, ways.before, _no_stop(view, stack, ways))
    return Moves(
        stops,
        min(left.values()),
        note,
        MOVE,
        partial(_fields, stack, ways),
        lambda: lines.cut_off_in(view, stack, stops.onward()),
    )


def _unmoved(view: View) -> Iterator[Unit]:
    """Reserves that may move only into a declared combat stand out only while there is one."""
    if not ground_war(view) or timing.objection(view, view.viewer, MOVE):
        return
    for unit in own(view).having(lambda unit: unit.type == "ground" and unit.hex):
        if unit.moved_in == clock.moment(view) or any(_hindrances(view, [unit])):
            continue
        if view.all(Combat) or not _objection(view, [unit], path=""):
            yield unit


def _plot(view: View, thing: Thing, waypoints: str) -> Course | None:
    """The way that a move would take, and not straight lines."""
    if not (isinstance(thing, Unit) and thing.type == "ground" and view.owns(thing) and terrain.knows(view, "rivers")):
        return None
    path = move_costs.way(view, [thing], waypoints)
    outside = next((hex for hex in path if terrain.on_map(view, hex) is False), None)
    cost = _cost(view, [thing], path)
    return Course(path, "" if cost is None else f"{cost:g} MP.", f"{outside} is off the map." if outside else "")


GROUND_WAR = Layer(
    "ground-war",
    plot=_plot,
    moves=_moves,
    move_actions=(MOVE,),
    unmoved=_unmoved,
    supply_line=lines.supply_line,
    control=control.front,
)
