"""The cheapest way for a stack on the Operational Map, by what its side knows [Ground Unit Movement]."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from math import inf, isfinite
from operator import le

from referee.engine import hexes
from referee.engine.errors import Refusal
from referee.engine.map import terrain, tracing
from referee.engine.map.tracing import SLACK, Ways
from referee.engine.state.world import World
from referee.engine.things import Id
from referee.rules.gulf_strike.counters import clock, geography
from referee.rules.gulf_strike.counters.geography import is_strategic
from referee.rules.gulf_strike.counters.units import Unit
from referee.rules.gulf_strike.ground.combats import Combat
from referee.rules.gulf_strike.territory.going import ROAD, Gait, Ground
from referee.rules.gulf_strike.territory.zones import ARMOR, UNKNOWN, Zones

FAR = 200
"""MP within which a way that the stack cannot afford is still sought, to say what it would cost."""


def _hex_of(label: str) -> str:
    return label.partition("/")[0]


class Router:
    """`left` is each unit's MP. With `guesses`, a way may need a cell that is missing, and pricing it asks for that."""

    def __init__(self, known: World, stack: Sequence[Unit], left: Mapping[Id, float], *, guesses: bool) -> None:
        side = stack[0].side
        self.ground = Ground(known, side)
        self.zones = Zones(self.ground, side)
        self.is_stuck = False
        """A leg had no way at all, so the move breaks a rule, and no more are sought."""
        self._guesses = guesses
        self._start = stack[0].hex
        self._is_armor = all(unit.is_armor for unit in stack)
        self._has_moved = any(unit.entered_in == clock.moment(known) for unit in stack)
        # Troops that have yet to win a beach do not hold it against reserves [Amphibious Landing].
        self._beaches = {each.hex for each in known.all(Combat, known.enemy(side)) if each.landing}
        slowest: dict[tuple[bool, str], Unit] = {}
        for unit in sorted(stack, key=lambda unit: left[unit.id]):
            slowest.setdefault((unit.is_armor, unit.marching_formation), unit)
        self.gaits = [Gait(self.ground, unit, stack, guesses_cells=guesses) for unit in slowest.values()]
        self.left = [left[unit.id] for unit in slowest.values()]

    def _exits(self, here: str, *, is_first: bool) -> tuple[Iterable[tuple[str, int]], int]:
        """The steps that the enemy allows, and what leaving costs [Zones of Control]."""
        exits = self.ground.exits(here)
        if not self.zones.is_beside(here):
            return exits, 0
        kinds = self.zones.kinds[here]
        is_locked = "locking" in kinds and (self._has_moved or not is_first)
        if is_locked or (ARMOR in kinds and not self._is_armor) or (UNKNOWN in kinds and not self._guesses):
            return (), 0
        free = [step for step in exits if step[0] not in self.zones.stacks or step[0] in self._beaches]
        return free, int("fluid" in kinds)

    def _for_one(self, start: str, most: float, goal: str, *, is_first: bool) -> Ways:
        entries = self.gaits[0].entries

        def steps(here: str) -> list[tuple[str, float]]:
            exits, toll = self._exits(here, is_first=is_first and here == start)
            return [(there, entries[there][crossed] + toll) for there, crossed in exits]

        return tracing.cheapest([start], steps, most, goal)

    def _for_all(self, start: str, left: Sequence[float], goal: str, *, is_first: bool) -> Ways:
        """Units pay unlike costs, so a hex has a label, such as 2015/2, for each way that suits some unit better."""
        spent = {start: [0.0] * len(left)}
        kept = defaultdict(list, {start: [spent[start]]})
        limits = [each + SLACK for each in left]

        def steps(label: str) -> Iterator[tuple[str, float]]:
            if _hex_of(label) == goal:
                limits[0] = -inf  # Nothing more is wanted.
            exits, toll = self._exits(_hex_of(label), is_first=is_first and label == start)
            paying = list(zip(spent[label], self.gaits, strict=True))
            for there, crossed in exits:
                totals = [paid + gait.entries[there][crossed] + toll for paid, gait in paying]
                if all(map(le, totals, limits)) and not any(all(map(le, other, totals)) for other in kept[there]):
                    kept[there].append(totals)
                    spent[name := f"{there}/{len(kept[there])}"] = totals
                    yield name, totals[0] - spent[label][0]

        return tracing.cheapest([start], steps)

    def reach(self) -> Ways:
        """Every hex that all can afford, at the cost to the unit with the fewest MP."""
        if len(self.gaits) == 1:
            return self._for_one(self._start, self.left[0], "", is_first=True)
        ways = self._for_all(self._start, self.left, "", is_first=True)
        best = {_hex_of(label): label for label in reversed(list(ways.costs))}
        before = {hex: _hex_of(ways.before[label]) for hex, label in best.items() if label in ways.before}
        return Ways({hex: ways.costs[label] for hex, label in best.items()}, before)

    def _left_after(self, path: Sequence[str]) -> list[float]:
        """For each gait. A step whose cost the map does not give is not counted."""
        steps = [step for step in pairwise((self._start, *path)) if not any(map(is_strategic, step))]
        tolls = sum("fluid" in self.zones.kinds[here] for here, _ in steps)
        costs = ((gait.entries[b][self.ground.hexside(a, b)] for a, b in steps) for gait in self.gaits)
        return [left - tolls - sum(filter(isfinite, each)) for left, each in zip(self.left, costs, strict=True)]

    def _may_end_in(self, goal: str) -> bool:
        """It spares a search of the whole map for a hex that nothing enters."""
        return all(
            any(gait.entries[goal][crossed] < inf for _, crossed in self.ground.exits(goal)) for gait in self.gaits
        )

    def affordable(self, so_far: Sequence[str], goal: str) -> list[str]:
        """The cheapest way on that all can afford, if there is one."""
        start = so_far[-1] if so_far else self._start
        left = self._left_after(so_far)
        way = self._for_one(start, left[0], goal, is_first=not so_far).to(goal) if self._may_end_in(goal) else []
        if not way or self._suits_all([*so_far, *way], len(so_far)):
            return way
        ways = self._for_all(start, left, goal, is_first=not so_far)
        label = next((label for label in ways.costs if _hex_of(label) == goal), "")
        return [_hex_of(each) for each in ways.to(label)]

    def _suits_all(self, path: Sequence[str], new_from: int) -> bool:
        steps = list(pairwise((self._start, *path)))[new_from:]
        is_open = all(gait.entries[b][self.ground.hexside(a, b)] < inf for gait in self.gaits for a, b in steps)
        return is_open and min(self._left_after(path)) >= -SLACK

    def at_any_cost(self, so_far: Sequence[str], goal: str) -> list[str]:
        if not self._may_end_in(goal):
            return []
        return self._for_one(so_far[-1] if so_far else self._start, FAR, goal, is_first=not so_far).to(goal)


def _leg(router: Router, so_far: Sequence[str], here: str, there: str, declared: Collection[str]) -> list[str]:
    """Where the map gives no way, the straight one is taken: pricing it says what is wrong, or asks for terrain."""
    ground = router.ground
    straight = hexes.line(here, there, ground.world.grid(here))[1:]
    way = [] if router.is_stuck else router.affordable(so_far, there)
    steps = pairwise((here, *straight))
    is_painted = all(ground.terrain(b) or ground.hexside(a, b) == ROAD or b not in ground.around[a] for a, b in steps)
    if not (way or router.is_stuck) and is_painted:
        way = router.at_any_cost(so_far, there)
        router.is_stuck = not way
    # A player who declares the terrain of a hex on the straight way means to go through it.
    return way if way and set(declared).intersection(straight) <= set(way) else straight


def path(
    known: World, stack: Sequence[Unit], left: Mapping[Id, float], waypoints: str, declared: Collection[str]
) -> list[str]:
    """The hexes entered on the way through these. Of several, two that touch are taken as given."""
    here = stack[0].hex
    if not (here and terrain.knows(known, "rivers")):
        return geography.trace(known, here, waypoints)
    points = geography.turning_points(waypoints)
    router = Router(known, stack, left, guesses=True)
    entered: list[str] = []
    for there in points:
        if is_strategic(here) or is_strategic(there):
            entered += geography.trace(known, here, there)
        elif len(points) > 1 and known.distance(here, there) == 1:
            entered.append(there)
        elif there != here:
            entered += _leg(router, entered, here, there, declared)
        here = there
        if len(entered) > geography.MAX_PATH:
            raise Refusal(f"A path has at most {geography.MAX_PATH} hexes.")
    return entered
