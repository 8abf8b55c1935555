"""What each step costs a stack, and how far it can go, by what its side knows [2.6, 11.1-11.1.4, 11.1.7]."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise
from math import inf

from referee.engine.map import terrain, tracing
from referee.engine.map.painting import LINKS, RIVERS, Painting
from referee.engine.map.tracing import Ways
from referee.engine.play.table import Table
from referee.engine.play.turns import Turn
from referee.engine.state.world import World
from referee.rules.red_strike.battlefield import command, land, weather
from referee.rules.red_strike.battlefield.zones import Zones
from referee.rules.red_strike.counters.rounding import halved
from referee.rules.red_strike.counters.units import Unit
from referee.rules.red_strike.ground import obstacles
from referee.rules.red_strike.politics.escalation import Cloud

ROAD = 0.5
LEAVING_A_ZONE = INTERDICTED = CONTAMINATED = 2
_BY_ROAD, _UNPAINTED = "road", "unpainted"


def points_left(world: World, unit: Unit) -> float | None:
    """None if its Movement Allowance is not known."""
    if unit.ma is None:
        return None
    points = unit.ma
    if unit.supply == "out":
        points = halved(points)  # [8.2]
    if weather.bad(world):
        points = halved(points)  # [30.14]
    if unit.alighted:
        points = halved(points)  # [16.4.3.4, 17.10]
    return max(0, points - unit.marched)


def most_hexes(world: World, unit: Unit) -> int | None:
    """As if all by road, for a way that the app does not know."""
    left = points_left(world, unit)
    return None if left is None else int(left / ROAD)


def _rows(painted: Painting, here: str, there: str, knows_roads: bool, fallen: Sequence[str]) -> tuple[str, ...]:
    """What a step pays for: the road, or else the ground and any river [11.1, 11.1.7]. Nothing if it is prohibited."""
    if land.is_closed(painted, there):
        return ()
    hexside = land.between(painted, here, there, fallen)
    if knows_roads and not hexside.isdisjoint(LINKS):
        return (_BY_ROAD,)
    ground = land.ground_in(painted, there) or _UNPAINTED
    return () if "blocked" in hexside or ground == "impassable" else (ground, *hexside.intersection(RIVERS))


class Going:
    """For units in one hex. `known` is their side's view, so that nothing hidden enters a cost."""

    def __init__(self, known: World, units: Sequence[Unit]) -> None:
        self._known = known
        self._units = units
        self._side = units[0].side
        self.start = units[0].hex
        self.left = min((left for unit in units if (left := points_left(known, unit)) is not None), default=None)
        self.missing: set[str] = set()
        """The rows of the chart that a search has wanted, and that are empty."""
        self.is_partial = not terrain.knows(known, "roads")
        """There may be ways that the app cannot see: it lacks the roads, or a search has met an unpainted hex."""
        fallen = known.one(land.FallenBridges).hexes
        self._around = tracing.around(terrain.painted(known), known.option("grid"), _rows, not self.is_partial, fallen)
        self._enemies = command.troops(known, known.enemy(self._side)).by_hex()
        self._zones = Zones(known, known.enemy(self._side))
        self._contaminated = {cloud.hex for cloud in known.all(Cloud)}
        self._surcharges = Counter(dict.fromkeys(obstacles.obstructed(known, self._side), INTERDICTED))  # [11.1.3]
        self._surcharges.update(dict.fromkeys(self._contaminated, CONTAMINATED))  # [11.1.4]
        self._costs: dict[str, float | None] = {_BY_ROAD: ROAD, _UNPAINTED: None}
        self._pontoons: dict[str, bool] = {}

    @cached_property
    def _bridgers(self) -> list[list[Unit]]:
        """For each unit, the HQs with pontoons that it could be in range of on this move."""
        farthest = inf if self.left is None else self.left / ROAD + command.LONGEST_RANGE

        def is_near(hq: Unit) -> bool:
            return (self._known.distance(hq.hex, self.start) or 0) <= farthest

        return [list(filter(is_near, command.supporters(self._known, unit, "pontoon"))) for unit in self._units]

    def _has_pontoons(self, here: str) -> bool:
        """From a unit in the stack or the hex, or for each of them from an HQ in range [15.1.2.4]."""
        present = (*self._units, *command.troops_in(self._known, here, self._side))
        if any(unit.role == "support" and "pontoon" in unit.support for unit in present):
            return True
        moving = {unit.id: unit.changed({"hex": here}) for unit in self._units}
        return all(
            any(command.reaches(self._known, moving.get(hq.id, hq), unit) for hq in hqs)
            for unit, hqs in zip(moving.values(), self._bridgers, strict=True)
        )

    def _paid_rows(self, here: str, there: str) -> Sequence[str]:
        rows: Sequence[str] = self._around[here].get(there, ())
        if len(rows) < 2:
            return rows
        if here not in self._pontoons:
            self._pontoons[here] = self._has_pontoons(here)
        ground, river = rows
        return ground, land.with_pontoons(river) if self._pontoons[here] else river

    def _cost(self, row: str) -> float | None:
        """Infinite where it is prohibited, and None where it is not known."""
        if row not in self._costs:
            cell = self._known.cell(land.CHART, row, land.COLUMN, self._side)
            is_barred = land.is_prohibited(self._known, self._side, row)
            self._costs[row] = inf if is_barred else float(cell.value) if cell else None
        return self._costs[row]

    def may_cross(self, here: str, there: str) -> bool:
        """As far as the map and the chart tell. Retreats and attacks keep to this too [15.5.1.2, 15.6.1]."""
        if not land.is_mapped(self._known):
            return True
        rows = self._paid_rows(here, there)
        return bool(rows) and inf not in map(self._cost, rows)

    def entry(self, here: str, there: str, *, guessing: bool = False) -> float:
        """The MP to enter a hex, zones of control aside. With `guessing`, a missing cost is the least it could be."""
        rows = self._paid_rows(here, there)
        total = 0.0 if rows else inf
        for row in rows:
            if (cost := self._cost(row)) is not None:
                total += cost
            elif row == _UNPAINTED:
                self.is_partial = True
                return inf
            else:
                self.missing.add(row)
                total += 0 if guessing else inf
        return (total or ROAD) + self._surcharges.get(there, 0)

    def _exit(self, here: str, *, is_first: bool) -> float:
        """A zone of control ends a move, and is left only as one begins, or after a repulse [2.6, 11.1.2]."""
        if here not in self._zones:
            return 0
        turn = self._known.one(Turn).number
        is_free = is_first and all(not unit.marched or unit.repulsed_in == turn for unit in self._units)
        return LEAVING_A_ZONE if is_free else inf

    def ways(self, *, goal: str = "", most: float | None = None, guessing: bool = False, wary: bool = False) -> Ways:
        """A `wary` stack keeps out of contamination and nuclear mines on its way."""
        shunned = (self._contaminated | obstacles.mined(self._known, self._side)) - {goal} if wary else set()

        settled = set()

        def steps(here: str) -> Iterator[tuple[str, float]]:
            settled.add(here)
            exit = self._exit(here, is_first=here == self.start)
            for there in self._around[here] if exit < inf else ():
                is_open = there not in settled and there not in self._enemies and there not in shunned
                if is_open and (cost := self.entry(here, there, guessing=guessing)) < inf:
                    yield there, exit + cost

        limit = self.left if most is None else most
        return tracing.cheapest([self.start], steps, inf if limit is None else limit, goal)

    def costs(self, path: Sequence[str]) -> list[float]:
        """Of each hex of a given path: infinite for one that cannot be entered, or not priced."""
        steps = enumerate(pairwise((self.start, *path)))
        return [self._exit(here, is_first=not n) + self.entry(here, there) for n, (here, there) in steps]

    def read_chart(self, t: Table, path: Sequence[str]) -> None:
        """Ask for what the path needs. The terrain would show where hidden units go, so only their side hears."""
        private = "" if all(unit.is_public(t) for unit in self._units) else self._side
        rows = (row for step in pairwise((self.start, *path)) for row in self._paid_rows(*step))
        for row in dict.fromkeys(row for row in rows if row not in (_BY_ROAD, _UNPAINTED)):
            is_typed_in_secret = self._cost(row) is not None and not t.cell(land.CHART, row, land.COLUMN)
            t.chart(land.CHART, row, land.COLUMN, private=self._side if is_typed_in_secret else private)

    def way_to(self, t: Table, hex: str) -> list[str]:
        """The cheapest, unless a safer one can be afforded. Empty if there is none."""
        path = self.ways(goal=hex, guessing=True, wary=True).to(hex) or self.ways(goal=hex, guessing=True).to(hex)
        self.read_chart(t, path)
        return path
