"""One side's detectors and undetected markers, arranged so that a search passes over most of them."""

from collections.abc import Iterable
from dataclasses import dataclass
from weakref import WeakKeyDictionary

from referee.engine import hexes
from referee.engine.things import Thing
from referee.engine.world import Things, World
from referee.rules.strike import sensors
from referee.rules.strike.units import Marker, Unit, where


@dataclass(frozen=True)
class Post:
    """A unit that is keeping watch, with its hex and its reach against each kind of target."""

    unit: Unit
    hex: str
    reach: dict[str, int]


def _forces(world: World, side: str) -> list[Thing]:
    return [*world.all(Unit, side), *world.all(Marker, side)]


class Picket:
    def __init__(self, world: World, side: str) -> None:
        self._grid, self._forces = world.option("grid"), _forces(world, side)
        self._posts: dict[str, list[Post]] = {}
        self._reach: dict[str, dict[str, int]] = {domain: {} for domain in sensors.TARGETS}
        alike: dict[tuple[object, ...], dict[str, int]] = {}
        for unit in world.all(Unit, side):
            if not unit.is_watching or not (hex := where(world, unit)):
                continue
            if (key := unit.likeness()) not in alike:
                alike[key] = sensors.reaches(world, unit)
            self._posts.setdefault(hex, []).append(Post(unit, hex, alike[key]))
            for target, reach in alike[key].items():
                farthest = self._reach["air" if target == "air" else "naval"]
                farthest[hex] = max(reach, farthest.get(hex, 0))
        self._markers: dict[str, list[Marker]] = {}
        for marker in world.all(Marker, side):
            if marker.hex:
                self._markers.setdefault(marker.hex, []).append(marker)
        numbered = (hex for hex in {*self._posts, *self._markers} if not hexes.is_lettered(hex))
        self._axial = {hex: hexes.axial(hex, self._grid) for hex in numbered}

    def _near(self, hex: str, reaches: Iterable[tuple[str, int]]) -> list[str]:
        """Of hexes, each with a reach, those that may be in range of `hex`. Lettered ones always may."""
        if hexes.is_lettered(hex):
            return sorted(other for other, _ in reaches)
        (q, r), axial = hexes.axial(hex, self._grid), self._axial.get
        return sorted(
            other
            for other, reach in reaches
            if not (at := axial(other)) or (-reach <= at[0] - q <= reach and -reach <= at[1] - r <= reach)
        )

    def posts_near(self, marker: Marker) -> list[Post]:
        return [post for hex in self._near(marker.hex, self._reach[marker.domain].items()) for post in self._posts[hex]]

    def markers_near(self, hex: str, reach: int) -> list[Marker]:
        near = self._near(hex, ((each, reach) for each in self._markers))
        return [marker for each in near for marker in sorted(self._markers[each], key=lambda marker: marker.name)]

    def still_holds(self, world: World, side: str) -> bool:
        """Whether nothing has happened to these forces since, but being detected."""
        now = _forces(world, side)
        if len(now) != len(self._forces):
            return False
        for was, thing in zip(self._forces, now, strict=True):
            if was is not thing and (was.id != thing.id or thing.difference(was).keys() - _DETECTION):
                return False
        self._forces = now
        return True


_DETECTION = {"detected", "covered", "seen", "detected_in"}
_LATEST: WeakKeyDictionary[Things, dict[str, Picket]] = WeakKeyDictionary()


def afresh(world: World, side: str) -> Picket:
    made = _LATEST.setdefault(world.things, {})[side] = Picket(world, side)
    return made


def latest(world: World, side: str) -> Picket:
    """For the next hex of a path: arranging a thousand units again in each would take most of the time."""
    kept = _LATEST.get(world.things, {}).get(side)
    return kept if kept and kept.still_holds(world, side) else afresh(world, side)
