"""Searching the map: how far a unit gets, and whether a line gets through. Titles say what a step costs."""

from collections.abc import Callable, Collection, Container, Iterable, Mapping
from dataclasses import dataclass, field
from heapq import heappop, heappush
from math import inf
from typing import Any

from referee.engine import hexes
from referee.engine.map.painting import Painting

Steps = Callable[[str], Iterable[tuple[str, float]]]
"""The hexes that can be entered from one, each with its cost."""
Around = Mapping[str, Collection[str]]
SLACK = 1e-9
"""Costs such as a third do not add up exactly."""


@dataclass(frozen=True)
class Ways:
    """The least cost of each hex that was reached, and the hex before it on that way."""

    costs: Mapping[str, float] = field(default_factory=dict)
    before: Mapping[str, str] = field(default_factory=dict)

    def to(self, hex: str) -> list[str]:
        """The hexes that are entered on the way."""
        path = []
        while hex in self.before:
            path.append(hex)
            hex = self.before[hex]
        return path[::-1]

    def onward(self) -> dict[str, float]:
        """The costs as a player reads them, without the hexes that the search began in."""
        return {hex: round(self.costs[hex], 2) for hex in sorted(self.before)}


def cheapest(starts: Iterable[str], steps: Steps, most: float = inf, goal: str = "") -> Ways:
    """Of ways that cost the same, that of the fewest hexes. With a `goal`, the search ends there."""
    costs: dict[str, float] = {}
    before = {}
    queue = sorted((0.0, 0, hex, "") for hex in starts)
    while queue and goal not in costs:
        cost, length, here, last = heappop(queue)
        if here in costs:
            continue
        costs[here] = cost
        if last:
            before[here] = last
        for there, price in steps(here):
            if there not in costs and cost + price <= most + SLACK:
                heappush(queue, (cost + price, length + 1, there, here))
    return Ways(costs, before)


def spread(starts: Iterable[str], around: Around, closed: Container[str], most: float = inf) -> dict[str, int]:
    """How many hexes each one is from the nearest start, going round the `closed` ones. Far quicker than `cheapest`."""
    ring = set(starts)
    found = dict.fromkeys(ring, 0)
    distance = 0
    while ring and distance < most:
        distance += 1
        beyond = set[str]().union(*map(around.__getitem__, ring)).difference(found)
        ring = {hex for hex in beyond if hex not in closed}
        found.update(dict.fromkeys(ring, distance))
    return found


def way_back(distances: Mapping[str, int], around: Around, hex: str) -> list[str]:
    """A shortest way from a hex in or beside a spread to where that began; empty if there is none."""
    path = [hex]
    while distances.get(path[-1]) != 0:
        onward = [(distances[each], each) for each in around[path[-1]] if each in distances]
        if not onward:
            return []
        path.append(min(onward)[1])
    return path


def touches(found: Collection[str], around: Around, hex: str) -> bool:
    """Whether a line from the hex, which need not itself be open, gets into a spread."""
    return hex in found or any(each in found for each in around[hex])


class _Neighbours(dict[str, Mapping[str, Any]]):
    """Worked out as they are asked for."""

    def __init__(self, painted: Painting, grid: str, step: Callable[[Painting, str, str], object]) -> None:
        self._painted = painted
        self._grid = grid
        self._step = step

    def __missing__(self, here: str) -> Mapping[str, Any]:
        painted = self._painted
        beside = (hex for hex in hexes.neighbours(here, self._grid) if painted.holds(hex) is not False)
        self[here] = {hex: found for hex in beside if (found := self._step(painted, here, hex))}
        return self[here]


def around(
    painted: Painting, grid: str, step: Callable[..., object], *arguments: object
) -> Mapping[str, Mapping[str, Any]]:
    """For each hex, those on the map that can be entered from it, with what `step` says of that.

    It is kept with the map, so `step(painted, here, there, *arguments)` must read nothing else.
    """
    key = (grid, step, *arguments)
    if key not in painted.memo:
        painted.memo[key] = _Neighbours(painted, grid, lambda *where: step(*where, *arguments))
    found: _Neighbours = painted.memo[key]
    return found
