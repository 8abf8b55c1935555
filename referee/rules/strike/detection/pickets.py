"""One side's units and markers, arranged by hex so that each hex of a path passes over most of them."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

from referee.engine import hexes
from referee.engine.index import Things
from referee.engine.state.world import World
from referee.engine.things import Thing
from referee.engine.words import natural
from referee.rules.strike.counters.units import Marker, Unit, where
from referee.rules.strike.detection import sensors

U = TypeVar("U", bound=Unit)
T = TypeVar("T")
_DETECTION = {"detected", "covered", "seen", "detected_in"}
_SQUARE = 8
"""Hexes along the side of the squares into which a map is cut."""


@dataclass(frozen=True)
class Post:
    """A unit that is keeping watch, with its hex and its reach against each kind of target."""

    unit: Unit
    hex: str
    reach: dict[str, int]


class _Index:
    """Things with a hex and a reach, by the squares that they reach into."""

    def __init__(self, grid: str, entries: Iterable[tuple[Any, str, int]]) -> None:
        self._grid = grid
        self._all: list[Any] = []
        self._anywhere: list[Any] = []
        self._squares: dict[tuple[int, int], list[tuple[Any, int, int, int]]] = {}
        for thing, hex, reach in entries:
            self._all.append(thing)
            if hexes.is_lettered(hex) or reach > sensors.FARTHEST:
                self._anywhere.append(thing)
                continue
            q, r = hexes.axial(hex, grid)
            for x in range((q - reach) // _SQUARE, (q + reach) // _SQUARE + 1):
                for y in range((r - reach) // _SQUARE, (r + reach) // _SQUARE + 1):
                    self._squares.setdefault((x, y), []).append((thing, q, r, reach))

    def reaching(self, hex: str) -> list[Any]:
        """Those in reach of a hex. To or from the lettered map, or with a very long reach, any may be."""
        if hexes.is_lettered(hex):
            return self._all
        q, r = hexes.axial(hex, self._grid)
        square = self._squares.get((q // _SQUARE, r // _SQUARE), ())
        near = [thing for thing, x, y, reach in square if max(abs(x - q), abs(y - r), abs(x + y - q - r)) <= reach]
        return [*near, *self._anywhere]


def _forces(world: World, side: str) -> list[Thing]:
    return [*world.all(Unit), *world.all(Marker, side)]


class Picket:
    def __init__(self, world: World, side: str) -> None:
        self._side = side
        self._grid = world.option("grid")
        self._forces = _forces(world, side)
        self._placed = [(u, hex) for u in world.all(Unit, side) if u.is_on_map and (hex := where(world, u))]
        self._markers = sorted((m for m in world.all(Marker, side) if m.hex), key=lambda m: (m.hex, natural(m.name)))
        self._indexes: dict[object, _Index] = {}

    def _reaching(self, hex: str, key: object, entries: Callable[[], Iterable[tuple[T, str, int]]]) -> list[T]:
        if key not in self._indexes:
            self._indexes[key] = _Index(self._grid, entries())
        return self._indexes[key].reaching(hex)

    def posts_near(self, world: World, marker: Marker) -> list[Post]:
        def entries() -> Iterable[tuple[Post, str, int]]:
            alike: dict[object, tuple[dict[str, int], int | None]] = {}
            for unit, hex in self._placed:
                if not sensors.may_detect(world, unit):
                    continue
                if (key := unit.likeness()) not in alike:
                    reach = sensors.reaches(world, unit)
                    alike[key] = (
                        reach,
                        max((reach[k] for k in sensors.TARGETS[marker.domain] if k in reach), default=None),
                    )
                reach, farthest = alike[key]
                if farthest is not None:
                    yield Post(unit, hex, reach), hex, farthest

        return self._reaching(marker.hex, marker.domain, entries)

    def markers_near(self, hex: str, reach: int) -> list[Marker]:
        return self._reaching(hex, reach, lambda: ((marker, marker.hex, reach) for marker in self._markers))

    def units_near(self, hex: str, reach: Callable[[Any], int | None]) -> list[Unit]:
        return self._reaching(hex, reach, lambda: ((u, at, n) for u, at in self._placed if (n := reach(u)) is not None))

    def still_holds(self, world: World) -> bool:
        """Whether nothing has happened to these forces since, but being detected."""
        now = _forces(world, self._side)
        if now == self._forces:
            return True
        if len(now) != len(self._forces):
            return False
        for was, thing in zip(self._forces, now, strict=True):
            is_ours = was is not thing and self._side in (was.side, thing.side)
            if is_ours and (was.id != thing.id or thing.difference(was).keys() - _DETECTION):
                return False
        self._forces = now
        return True


_LATEST: WeakKeyDictionary[Things, dict[str, Picket]] = WeakKeyDictionary()


def afresh(world: World, side: str) -> Picket:
    made = _LATEST.setdefault(world.things, {})[side] = Picket(world, side)
    return made


def latest(world: World, side: str) -> Picket:
    """For the next hex of a path: arranging a thousand units again in each would take most of the time."""
    kept = _LATEST.get(world.things, {}).get(side)
    return kept if kept and kept.still_holds(world) else afresh(world, side)


def near(world: World, cls: type[U], side: str, hex: str, reach: Callable[[U], int | None]) -> list[U]:
    """A side's units that may be within their `reach` of a hex: all of those, and some that are hard to rule out.

    `reach` reads the unit alone, gives None to leave it out, and is the same function each time.
    """
    return world.each(cls, (unit.id for unit in latest(world, side).units_near(hex, reach))) if hex else []
