"""Courses for a stack of ships: closing on a hex, keeping away from some, and screening other ships."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from heapq import heappop, heappush
from itertools import takewhile

from referee.engine import hexes
from referee.engine.computer.doctrine import Mind
from referee.engine.map import terrain
from referee.engine.play.turns import Turn
from referee.engine.state.world import World
from referee.rules.strike import paths
from referee.rules.strike.counters import bands
from referee.rules.strike.counters.units import Marker

FAR = 999
WANDER = 0.3
"""The most that whim adds to a hex's cost, so that no two games have the same lanes."""
BERTH = 3
"""A hex that is shunned makes each within this range a little dearer, the nearest most."""
SCREEN_AHEAD = 2


@dataclass(frozen=True)
class Course:
    """It is false if it goes nowhere."""

    start: str
    hexes: tuple[str, ...] = ()
    costs: tuple[int, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.hexes)

    @property
    def end(self) -> str:
        return self.hexes[-1] if self.hexes else self.start

    @property
    def mp(self) -> int:
        return sum(self.costs)

    @property
    def path(self) -> str:
        """As Move along a path takes it."""
        return " ".join(self.hexes)

    def on_to(self, hex: str, cost: int) -> "Course":
        return Course(self.start, (*self.hexes, hex), (*self.costs, cost))

    def cut_to(self, mp: int) -> "Course":
        size = sum(sum(self.costs[: n + 1]) <= mp for n in range(len(self.hexes)))
        return Course(self.start, self.hexes[:size], self.costs[:size])


def apart(world: World, a: str, b: str) -> int:
    """In Operational hexes, on either map. `FAR` if it cannot be measured."""
    found = bands.flight_cost(world, a, b)
    return FAR if found is None else found


def waters(world: World) -> frozenset[str]:
    """The hexes that are painted as fit for ships."""
    painted = terrain.painted(world).features.items()
    return world.once(waters, lambda: frozenset(hex for hex, found in painted if "sea" in found or "coast" in found))


def _crossings(world: World) -> dict[str, list[str]]:
    gates = bands.crossings(world)
    edges = {edge for each in gates.values() for edge in each}
    return gates | {edge: [gate for gate in gates if edge in gates[gate]] for edge in edges}


def can_sail(world: World, here: str, there: str) -> bool:
    """Between two hexes that touch."""
    return there in waters(world) and "blocked" not in terrain.between(world, here, there)


def courses(mind: Mind, fleet: Marker, shun: Sequence[str] = ()) -> Iterator[Course]:
    """One to each hex that it could sail to, about the cheapest first. The first of all stays where it is."""
    view = mind.view
    mobility = paths.mobility(view, fleet)
    crossings = view.once(_crossings, lambda: _crossings(view))
    closed = mobility.neutral(view)
    turn = view.one(Turn).number
    queue = [(0.0, fleet.hex, Course(fleet.hex))]
    queued = {fleet.hex}
    while queue:
        burden, here, course = heappop(queue)
        yield course
        for there in (*hexes.neighbours(here, view.grid(here)), *crossings.get(here, ())):
            if there not in queued and there not in closed and can_sail(view, here, there):
                queued.add(there)
                cost = mobility.cost(view, fleet, here, there)
                risk = sum(max(0, BERTH + 1 - apart(view, there, hex)) for hex in shun)
                extra = risk + WANDER * mind.whim.share("lane", turn, there)
                heappush(queue, (burden + cost + extra, there, course.on_to(there, cost)))


def in_reach(mind: Mind, fleet: Marker, mp: int) -> list[Course]:
    def work() -> list[Course]:
        near = takewhile(lambda course: course.mp <= mp * (1 + WANDER), courses(mind, fleet))
        return [course for course in near if course.mp <= mp]

    return mind.view.once((in_reach, fleet.id, fleet.hex, mp), work)


def closing(mind: Mind, fleet: Marker, goal: str, mp: int, *, within: int = 0, shun: Sequence[str] = ()) -> Course:
    """As far as `mp` take it on the way to a hex within so many of the goal. Nowhere, if the sea leads to none."""
    arriving = (course for course in courses(mind, fleet, shun) if apart(mind.view, course.end, goal) <= within)
    return next(arriving, Course(fleet.hex)).cut_to(mp)


def keeping_away(mind: Mind, fleet: Marker, threats: Iterable[str], mp: int, safe: int) -> Course:
    """The shortest that ends `safe` hexes from every threat, or else as far from them as can be."""
    feared = sorted(set(threats))

    def room(hex: str) -> int:
        return min([safe, *(apart(mind.view, hex, each) for each in feared)])

    if room(fleet.hex) == safe:
        return Course(fleet.hex)
    never_nearer = (
        each for each in in_reach(mind, fleet, mp) if all(room(hex) >= room(fleet.hex) for hex in each.hexes)
    )
    return max(never_nearer, key=lambda course: room(course.end), default=Course(fleet.hex))


def screening(mind: Mind, fleet: Marker, ward: str, toward: str, mp: int) -> Course:
    """To a station just ahead of the ships in `ward`, on the side that they are bound for or threatened from."""
    ahead = (hex for hex in paths.route(mind.view, ward, toward)[:SCREEN_AHEAD] if hex in waters(mind.view))
    return closing(mind, fleet, [ward, *ahead][-1], mp)
