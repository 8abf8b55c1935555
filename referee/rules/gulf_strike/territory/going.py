"""The Operational Map underfoot: its terrain, roads and rivers, and what a step costs [Terrain; Bridges]."""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from functools import partial
from math import inf
from typing import TypeVar

from referee.engine.map import terrain, tracing
from referee.engine.map.painting import RIVERS, Painting, hexside
from referee.engine.state.world import World
from referee.rules.gulf_strike.counters import geography
from referee.rules.gulf_strike.counters.geography import HiddenBridge, Site
from referee.rules.gulf_strike.counters.selection import cargo_of
from referee.rules.gulf_strike.counters.units import Unit
from referee.rules.gulf_strike.territory import alliances

K = TypeVar("K")
V = TypeVar("V")
PLAIN, ROAD, RIVER, BLOCKED = range(4)
"""What a step crosses. A road bridges any river, and a Bridge marker makes its hexside plain."""
CHEAPEST = 0.5
"""No hex costs less, before a formation's multiple."""
_SHADE = 1e-11
"""Added to a guess, so that of two ways that are as cheap the known one is taken."""
Address = tuple[str, str, str]
"""A chart, a row and a column."""


class Lazy(dict[K, V]):
    """Each value is worked out when it is first wanted."""

    def __init__(self, work: Callable[[K], V]) -> None:
        self._work = work

    def __missing__(self, key: K) -> V:
        value = self[key] = self._work(key)
        return value


def with_engineers(units: Iterable[Unit]) -> bool:
    return any(unit.role == "engineer" for unit in units)


def crosses(crossed: int, has_engineers: bool) -> bool:
    return crossed != BLOCKED and (crossed != RIVER or has_engineers)


def cost_columns(is_armor: bool, has_engineers: bool) -> list[str]:
    columns = ["armor MP" if is_armor else "other MP"]
    if has_engineers:
        columns.append("MP with engineers")
    return columns


def _is_land(painted: Painting, here: str, there: str) -> bool:
    return "sea" not in painted.features.get(there, ())


def _painted_hexside(painted: Painting, has_rivers: bool, has_roads: bool, here: str, there: str) -> int:
    words = painted.hexsides.get(hexside(here, there), frozenset())
    if has_roads and "road" in words:
        return ROAD
    if has_rivers and "blocked" in words:
        return BLOCKED
    return RIVER if has_rivers and not words.isdisjoint(RIVERS) else PLAIN


class Ground:
    """The map as it is now. Make another once anything has changed. Of hidden bridges it has those of `side`."""

    def __init__(self, world: World, side: str = "") -> None:
        self.world = world
        self.has_rivers = terrain.knows(world, "rivers")
        self.has_roads = terrain.knows(world, "roads")
        self._painted = painted = terrain.painted(world)
        self.around = around = tracing.around(painted, world.option("grid"), _is_land)
        self._crossed = crossed = partial(_painted_hexside, painted, self.has_rivers, self.has_roads)
        self._exits: Lazy[str, list[tuple[str, int]]] = painted.memo.setdefault(
            (Ground, world.option("grid"), self.has_rivers, self.has_roads),
            Lazy(lambda here: [(there, crossed(here, there)) for there in around[here]]),
        )
        self._terrains: Lazy[str, str] = painted.memo.setdefault(
            Ground, Lazy(lambda hex: geography.painted_terrain(painted.features.get(hex)))
        )
        self._marked = world.select(Site).having(lambda site: site.terrain or site.bridges or site.interdicted).by_hex()
        spans = [each.ends for each in world.all(HiddenBridge, side)] if side else []
        self._spans = {*spans, *(ends[::-1] for ends in spans)}
        self._banks = {ends[0] for ends in self._spans}
        self._countries = painted.labels["sector"]
        self._borders: dict[object, bool] = {}
        self.costs = Lazy(self._cost)
        """By side, terrain, armor and engineers: infinite if it is prohibited, and None if a cell is missing."""

    def terrain(self, hex: str) -> str:
        """As `geography.terrain_of`."""
        return (hex in self._marked and self._marked[hex][0].terrain) or self._terrains[hex]

    def is_interdicted(self, hex: str) -> bool:
        return hex in self._marked and self._marked[hex][0].interdicted

    def has_bridge(self, here: str, there: str) -> bool:
        """A Bridge marker, and not a road's."""
        return (there in self._marked and here in self._marked[there][0].bridges) or (here, there) in self._spans

    def hexside(self, here: str, there: str) -> int:
        crossed = self._crossed(here, there)
        return PLAIN if crossed == RIVER and self.has_bridge(here, there) else crossed

    def exits(self, here: str) -> Sequence[tuple[str, int]]:
        """Each hex beside this one that is not sea, and what lies between."""
        if here in self._marked or here in self._banks:
            return [(there, self.hexside(here, there)) for there in self.around[here]]
        return self._exits[here]

    def _cost(self, key: tuple[str, str, bool, bool]) -> float | None:
        side, row, is_armor, has_engineers = key
        cells = [self.world.cell("terrain", row, column, side) for column in cost_columns(is_armor, has_engineers)]
        known = [float(Fraction(cell.value)) or inf for cell in cells if cell]
        return min(known) if len(known) == len(cells) else None

    def is_closed(self, units: Sequence[Unit], hex: str) -> bool:
        """By politics, which are the same all over a country."""
        if not (country := self._countries.get(hex)):
            return False
        key = (country, *(unit.id for unit in units))
        if key not in self._borders:
            loads = [load for unit in units for load in cargo_of(self.world, unit)]
            self._borders[key] = bool(alliances.closed_to(self.world, [*units, *loads], hex))
        return self._borders[key]

    def admits(self, units: Sequence[Unit], hex: str, crossed: int, escort: Sequence[Unit] = (), row: str = "") -> bool:
        """Whether nothing that is known keeps them out. Engineers in `escort` help too. `row` is the hex's terrain."""
        has_engineers = with_engineers((*units, *escort))
        if not crosses(crossed, has_engineers):
            return False
        if not _is_land(self._painted, hex, hex) or (hex and self._painted.holds(hex) is False):
            return False
        row = "road" if crossed == ROAD else row or ("" if geography.is_strategic(hex) else self.terrain(hex))
        is_prohibited = row and any(self.costs[u.side, row, u.is_armor, has_engineers] == inf for u in units)
        return not (is_prohibited or self.is_closed(units, hex))


class Gait:
    """What each hex costs a unit of a stack, in its formation. What is not known is closed, unless it is guessed.

    A guess is the least that it could cost.
    """

    def __init__(
        self,
        ground: Ground,
        unit: Unit,
        stack: Sequence[Unit],
        *,
        guesses_cells: bool = False,
        guesses_terrain: bool = False,
    ) -> None:
        self._ground = ground
        self._unit = unit
        self._stack = stack
        self._has_engineers = with_engineers(stack)
        self._guesses_cells = guesses_cells
        self._guesses_terrain = guesses_terrain
        self._pace = ("formations", unit.marching_formation, "terrain multiple")
        self._prices = Lazy(self._price)
        self.entries = Lazy(self._entry)
        """The cost of entering a hex, for each thing that the step may cross."""
        self.unknown: set[str] = set()
        """The chart's rows that were wanted and are missing; the empty one for an unpainted hex."""

    def _cost(self, row: str) -> float | None:
        return self._ground.costs[self._unit.side, row, self._unit.is_armor, self._has_engineers]

    def _price(self, row: str) -> float:
        """A terrain's cost times the formation's multiple [Ground Unit Movement]."""
        pace = self._ground.world.cell(*self._pace, self._unit.side)
        cost = self._cost(row) if row else None
        if cost == inf:
            return inf
        if cost and pace:
            return cost * float(Fraction(pace.value))
        self.unknown.add(row)
        if not (self._guesses_cells if row else self._guesses_terrain):
            return inf
        least = CHEAPEST if row == "road" else self._cost("clear") or CHEAPEST
        return (cost or least) * (float(Fraction(pace.value)) if pace else CHEAPEST) + _SHADE

    def _entry(self, hex: str) -> tuple[float, ...]:
        ground = self._ground
        if ground.is_closed(self._stack, hex):
            return inf, inf, inf, inf
        delay = geography.INTERDICTION if ground.is_interdicted(hex) and not self._has_engineers else 0
        plain = self._prices[ground.terrain(hex)] + delay
        road = self._prices["road"] + delay if ground.has_roads else inf
        return plain, road, plain if self._has_engineers else inf, inf

    def missing(self, row: str) -> Address | None:
        """A cell that the cost of this terrain waits for."""
        columns = cost_columns(self._unit.is_armor, self._has_engineers)
        wanted = (self._pace, *(("terrain", row, column) for column in columns))
        return next((each for each in wanted if not self._ground.world.cell(*each, self._unit.side)), None)
