"""A path from its turning points, checked against nothing but the map and what the mover's side knows."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from heapq import heappop, heappush
from itertools import groupby, pairwise
from typing import Self

from referee.engine import hexes
from referee.engine.errors import Refusal
from referee.engine.forms.fields import Field, Values, current, flag, lines
from referee.engine.game import Game
from referee.engine.map import placement, terrain
from referee.engine.play.declare import Test, always
from referee.engine.play.table import Table
from referee.engine.state.world import World
from referee.engine.words import count
from referee.rules.strike.counters import bands
from referee.rules.strike.counters.units import Marker, Unit, under

MAX_HEXES = 300
COASTAL_MP = 5
_AIRCRAFT = Marker(domain="air")
Cost = Callable[[World, Marker, str, str], int]


def usual_cost(world: World, marker: Marker, here: str, there: str) -> int:
    """The MP to enter `there`."""
    found = terrain.features(world, there) or frozenset() if marker.domain == "naval" else frozenset()
    if hexes.is_lettered(here) != hexes.is_lettered(there):
        return bands.MAP_CHANGE
    return bands.STRATEGIC_HEX if hexes.is_lettered(there) else COASTAL_MP if "coast" in found else 1


@dataclass(frozen=True)
class Mobility:
    """A title's movement rules for the markers of one domain, where they go beyond the usual."""

    domain: str
    cost: Cost = usual_cost
    left: Callable[[World, Marker, Sequence[Unit]], int | None] | None = None
    """The MP that these of its units may still spend. Usually the slowest one's allowance, less what is spent."""
    depart: Callable[[Table, Marker, Sequence[str]], None] | None = None
    """Checks and pays for a move, in the action's first step."""
    offered: bool = True
    """False if the title moves these markers by an action of its own."""
    due: Test = always
    """Whether the side has a move of this kind left in its own segment."""
    at_table: bool = False
    """Paths are entered at one shared board too, where the walk makes no detection attempts."""
    is_channel: Callable[[World, Marker, str, str], bool] | None = None
    """Whether it may go from one hex to the next whatever their terrain, as by a canal."""
    review: Callable[[World, Marker, Sequence[Unit], "Plot"], "Plot"] | None = None
    """Adds a note or a problem to a path that is otherwise good, such as that there is no way back."""
    check_leg: Callable[[Table, Marker, str], None] | None = None
    """Checks a move of which only the last hex is given."""
    neutral: Callable[[World], frozenset[str]] = lambda _: frozenset()
    """The neutral hexes that are closed to them. The app's own flights go round these."""


@cache
def _declared(game: Game) -> dict[str, Mobility]:
    return {mobility.domain: mobility for mobility in game.hooks_of(Mobility)}


def mobility(world: World, marker: Marker) -> Mobility:
    return _declared(world.game).get(marker.domain) or Mobility(marker.domain)


def are_walked(world: World) -> bool:
    return world.blind or any(each.at_table for each in _declared(world.game).values())


def points_left(world: World, marker: Marker, units: Sequence[Unit] = ()) -> int | None:
    units = units or under(world, marker)
    if left := mobility(world, marker).left:
        return left(world, marker, units)
    slowest = min((unit.ma for unit in units if unit.ma is not None), default=None)
    return None if slowest is None else slowest - marker.spent


def leg(world: World, a: str, b: str) -> list[str]:
    """The hexes after `a` on a straight line to `b`. A change of map is one step, at a crossing."""
    if hexes.is_lettered(a) == hexes.is_lettered(b):
        return hexes.line(a, b, world.grid(a))[1:]
    gate, edge = (a, b) if hexes.is_lettered(a) else (b, a)
    if bands.CROSSINGS in world.game.charts and edge not in bands.crossings(world).get(gate, ()):
        raise Refusal(f"The path has a gap at {b}: the chart of map crossings does not join it to {a}.")
    return [b]


def route(world: World, here: str, there: str) -> list[str]:
    """Straight lines to a hex, by the nearest crossing if it is on the other map. Empty if the way is not known."""
    if not here or not there:
        return []
    if hexes.is_lettered(here) == hexes.is_lettered(there):
        return leg(world, here, there)
    ways = [
        (gate, edge) if hexes.is_lettered(here) else (edge, gate)
        for gate, edges in bands.crossings(world).items()
        for edge in edges
    ]
    if not ways:
        return []
    near, far = min(
        ways,
        key=lambda way: (bands.flight_cost(world, here, way[0]) or 0) + (bands.flight_cost(world, way[1], there) or 0),
    )
    return [*leg(world, here, near), far, *leg(world, far, there)]


def flight(world: World, here: str, there: str) -> list[str]:
    """The `route` that the app flies: round neutral hexes, where there is a way round."""
    straight = route(world, here, there)
    if (closed := mobility(world, _AIRCRAFT).neutral(world)).isdisjoint(straight):
        return straight
    way: list[str] = []
    for _, part in groupby((here, *straight), hexes.is_lettered):
        first, *rest = part
        way += [first, *(rest and (_way_round(world, first, rest[-1], closed) or rest))]
    return way[1:]


def _way_round(world: World, start: str, end: str, closed: frozenset[str]) -> list[str]:
    """The shortest on one map. Empty if there is none."""
    queue: list[tuple[int, int, str, list[str]]] = [] if end in closed else [(0, 0, start, [])]
    reached = set()
    while queue:
        *_, here, way = heappop(queue)
        if here == end:
            return way
        if here in reached:
            continue
        reached.add(here)
        for there in hexes.neighbours(here, world.grid(here)):
            if there not in reached and there not in closed and terrain.on_map(world, there) is not False:
                to_go = world.distance(there, end) or 0
                heappush(queue, (len(way) + 1 + to_go, to_go, there, [*way, there]))
    return []


def flight_mp(world: World, *points: str) -> int | None:
    """The least MP of a `flight` by way of these hexes, if they are all known."""
    straight = bands.flight_cost(world, *points)
    if straight is None or not mobility(world, _AIRCRAFT).neutral(world):
        return straight
    ways = ((here, *flight(world, here, there)) for here, there in pairwise(points))
    return sum(usual_cost(world, _AIRCRAFT, *step) for way in ways for step in pairwise(way))


@dataclass(frozen=True)
class Plot:
    """A path as far as it is good."""

    hexes: Sequence[str] = ()
    cost: float = 0
    left: float | None = None
    """MP before the move, if the counters' allowances are known."""
    problem: str = ""
    may_be_overruled: bool = False
    """Its problem is one of the rules, such as the allowance or the terrain. The path is then whole."""
    note: str = ""
    homeward: float = 0
    """The most MP that any of a flight needs from the path's end to where it will land."""

    def with_way_home(self, mp: float | None) -> Self:
        return replace(self, homeward=max(self.homeward, mp or 0))

    @property
    def in_brief(self) -> str:
        spare = "" if self.left is None else f" of {self.left:g}"
        home = f" and {self.homeward:g} to get home" if self.homeward else ""
        return f"{count(len(self.hexes), 'hex', 'hexes')}, {self.cost:g}{spare} MP{home}"

    def __str__(self) -> str:
        return self.problem or ". ".join(filter(None, (f"{self.in_brief}: {' '.join(self.hexes)}", self.note)))


def turning_points(path: str) -> Iterable[str]:
    return map(hexes.parse_hex, filter(None, re.split(r"[\s,;>→]+|-(?=[0-9]{3}|[A-Za-z])", path)))


def plot(world: World, marker: Marker, path: str, units: Sequence[Unit] = (), known: World | None = None) -> Plot:
    """Join the turning points in `path` with straight lines from the marker's hex. `units` are those that go.

    If `world` is the truth, `known` is what the mover's side knows of it.
    """
    entered: list[str] = []
    cost = 0
    left = points_left(world, marker, units)
    objection = too_long = ""
    here = marker.hex
    kinds = {unit.type: unit for unit in reversed(units or under(world, marker))}.values()
    try:
        if not here:
            raise Refusal(f"{marker.name} has no hex yet. Put its units in one first.")
        for point in turning_points(path):
            for there in leg(world, here, point):
                if len(entered) == MAX_HEXES:
                    raise Refusal(f"The path is too long at {there}: one move has at most {MAX_HEXES} hexes.")
                cost += mobility(world, marker).cost(world, marker, here, there)
                objection = objection or _fault(known or world, marker, kinds, here, there)
                if left is not None and cost > left and not too_long:
                    too_long = f"The path is too long at {there}: that takes {cost} MP, and {left} are left."
                entered.append(here := there)
        if not entered:
            raise Refusal(f"Give a hex other than {here}, where {marker.name} is now.")
    except Refusal as refusal:
        return Plot(entered, cost, left, objection or too_long or str(refusal))
    # A mistyped hex makes a path too long as well, and is the better thing to be told of.
    objection = objection or too_long
    plotted = Plot(entered, cost, left, objection, bool(objection))
    review = mobility(world, marker).review
    return review(world, marker, units, plotted) if review and not objection else plotted


def _fault(known: World, marker: Marker, units: Iterable[Unit], here: str, there: str) -> str:
    if placement.fault(known, there):
        return f"The path leaves the map at {there}."
    if there in mobility(known, marker).neutral(known):
        return f"The path cannot enter {there}: it is neutral."
    if (is_channel := mobility(known, marker).is_channel) and is_channel(known, marker, here, there):
        return ""
    reason = next(filter(None, (placement.fault(known, there, unit) for unit in units)), "")
    return f"The path cannot enter {there}. {reason}" if reason else ""


def checked(t: Table, marker: Marker, path: str, units: Sequence[Unit] = ()) -> Plot:
    plotted = plot(t, marker, path, units, t.known_to(t.side))
    if plotted.problem and not plotted.may_be_overruled:
        raise Refusal(plotted.problem)
    t.require(not plotted.problem, plotted.problem, "")
    return plotted


def reach(world: World, marker: Marker) -> int | None:
    """The most hexes that its MP could take it, if they are known."""
    if (left := points_left(world, marker)) is None:
        return None
    return max(0, left) // (bands.STRATEGIC_HEX if hexes.is_lettered(marker.hex) else 1)


def fields(world: World, marker: Marker, chosen: Values, units: Sequence[Unit] = ()) -> list[Field]:
    """`path`, and `stop` once there is a path: a page cannot be sent until it has shown `stop`, and so the preview."""
    help = f"Hexes after {marker.hex}, with spaces between. Straight lines join them."
    path = lines("path", "Turning points", default=" ".join(marker.course) or None, refresh=True, help=help)
    if not (typed := current(path, chosen)):
        return [path]
    previewed = replace(path, help=str(plot(world, marker, typed, units)))
    return [previewed, flag("stop", "Stop at a new contact", default=True)] if world.blind else [previewed]
