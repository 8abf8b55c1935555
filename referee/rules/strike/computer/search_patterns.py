"""Where hidden ships may be, and a track for a ship or an aircraft that looks there."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from referee.engine import hexes
from referee.engine.computer.doctrine import Mind
from referee.engine.state.world import View, World
from referee.rules.strike import paths
from referee.rules.strike.computer.courses import Course, apart, can_sail, waters
from referee.rules.strike.counters import bands
from referee.rules.strike.counters.units import LastKnown, Marker

Chances = Mapping[str, float]
OPEN_SEA = 1.0
"""The weight of all the sea together, beside that of the clues."""
LOST_TRACK = 2.0
DRIFT = 3
"""The hexes by which the circle round a lost track widens each turn."""
COLD_AFTER = 2
OTHER_LANES = 0.1
MOST_LEGS = 6
LEGS_WEIGHED = 8


class Clue(NamedTuple):
    """Something may be within `radius` of this hex."""

    hex: str
    radius: int
    weight: float = 1.0


@lru_cache(maxsize=4096)
def _disc(hex: str, radius: int, grid: str) -> frozenset[str]:
    found, rim = {hex}, {hex}
    for _ in range(radius):
        rim = {near for each in rim for near in hexes.neighbours(each, grid)} - found
        found |= rim
    return frozenset(found)


def around(world: World, hex: str, radius: int) -> frozenset[str]:
    """On its own map. The radius is in Operational hexes."""
    return _disc(hex, bands.in_hexes(radius, strategic=hexes.is_lettered(hex)), world.grid(hex))


def lost_tracks(view: View) -> list[Clue]:
    traces = (each for each in view.mine(LastKnown) if each.domain == "naval" and each.hex)
    warm = ((each.hex, age) for each in traces if (age := each.age(view)) <= COLD_AFTER)
    return sorted(Clue(hex, DRIFT * max(1, age), LOST_TRACK / max(1, age)) for hex, age in warm)


def likely_waters(world: World, clues: Iterable[Clue]) -> dict[str, float]:
    """Each clue's weight is shared by the sea round it."""
    sea = waters(world)
    chances = defaultdict(float, {hex: OPEN_SEA / len(sea) for hex in sorted(sea)})
    for clue in clues:
        near = around(world, clue.hex, clue.radius) & sea
        for hex in near:
            chances[hex] += clue.weight / len(near)
    return dict(chances)


def in_lane(chances: Chances, lane: int, lanes: int) -> dict[str, float]:
    """The sea is cut into so many strips of equal chance. Those but this one, counted from 0, are left to others."""
    order = sorted(chances, key=lambda hex: (hexes.numbers(hex)[1], hex))
    total = sum(chances[hex] for hex in order)
    shares = accumulate(chances[hex] / total for hex in order)
    own = {hex for hex, share in zip(order, shares, strict=True) if lane <= share * lanes <= lane + 1}
    return {hex: chance if hex in own else chance * OTHER_LANES for hex, chance in chances.items()}


def draw(mind: Mind, chances: Chances, *key: object) -> list[str]:
    """Its hexes in an order that whim decides, in which the likely ones tend to come first."""
    return sorted(chances, key=lambda hex: -(mind.whim.share(*key, hex) ** (1 / (chances[hex] * len(chances)))))


def _leg(world: World, searcher: Marker, course: Course, there: str) -> Course | None:
    """The course with a straight leg added, unless that would run a ship aground."""
    cost = paths.mobility(world, searcher).cost
    is_flying = searcher.domain == "air"
    for hex in (paths.flight if is_flying else paths.route)(world, course.end, there):
        if not (is_flying or can_sail(world, course.end, hex)):
            return None
        course = course.on_to(hex, cost(world, searcher, course.end, hex))
    return course if course.end == there else None


def pattern(
    mind: Mind, searcher: Marker, chances: Chances, sight: int, mp: int, *key: object, home: str = ""
) -> Course:
    """Leg after leg through the likeliest water that it has not yet passed in sight of. It keeps the MP to get `home`.

    The same `key` gives the same pattern, so give the unit's name and the moment.
    """
    view = mind.view
    unseen = dict(chances)
    points = draw(mind, chances, *key)
    course = Course(searcher.hex)

    def back(hex: str) -> int:
        return apart(view, hex, home) if home else 0

    def longer() -> Iterator[Course]:
        spare = mp - course.mp
        near = (hex for hex in points if hex in unseen and 0 < apart(view, course.end, hex) <= spare - back(hex))
        legs = (_leg(view, searcher, course, hex) for _, hex in zip(range(LEGS_WEIGHED), near, strict=False))
        return (leg for leg in legs if leg and leg.mp + back(leg.end) <= mp)

    def swept(leg: Course) -> set[str]:
        return set().union(*(around(view, hex, sight) for hex in leg.hexes[len(course.hexes) :])) & unseen.keys()

    def worth(leg: Course) -> float:
        # The half makes it prefer a long leg over good water to a short one.
        return sum(unseen[hex] for hex in sorted(swept(leg))) / float((leg.mp - course.mp) ** 0.5)

    for _ in range(MOST_LEGS):
        if not (best := max(longer(), key=worth, default=None)):
            break
        for hex in swept(best):
            del unseen[hex]
        course = best
    return course
