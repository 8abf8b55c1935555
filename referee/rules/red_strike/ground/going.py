"""What each step costs a stack, and how far it can go, by what its side knows [2.6, 11.1-11.1.4, 11.1.7]."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise
from math import inf

from referee.engine.map import terrain, tracing
from referee.engine.map.painting import LINKS, RIVERS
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


def _anywhere(*_: object) -> bool:
    return True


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
        self._knows_roads = not self.is_partial
        self._painted = terrain.painted(known)
        self._around = tracing.around(self._painted, known.option("grid"), _anywhere)
        self._fallen = known.one(land.FallenBridges).hexes
        self._enemies = command.troops(known, known.enemy(self._side)).by_hex()
        self._zones = Zones(known, known.enemy(self._side))
        self._interdicted = obstacles.obstructed(known, self._side)
        self._contaminated = {cloud.hex for cloud in known.all(Cloud)}
        self._costs: dict[str, float | None] = {}

    @cached_property
    def _bridgers(self) -> list[list[Unit]]:
        return [command.supporters(self._known, unit, "pontoon") for unit in self._units]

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

    def rows(self, here: str, there: str) -> Sequence[str] | None:
        """The chart's rows that a step pays for: none on a road [11.1, 11.1.7]. None if it is prohibited."""
        if land.is_closed(self._painted, there):
            return None
        hexside = land.between(self._painted, here, there, self._fallen)
        if self._knows_roads and not hexside.isdisjoint(LINKS):
            return ()
        ground = land.ground_in(self._painted, there)
        if "blocked" in hexside or ground == "impassable":
            return None
        rivers = [land.with_pontoons(each) if self._has_pontoons(here) else each for each in RIVERS if each in hexside]
        return (ground, *rivers)

    def _cost(self, row: str) -> float | None:
        """Infinite where it is prohibited, and None where it is not known."""
        if row not in self._costs:
            cell = self._known.cell(land.CHART, row, land.COLUMN, self._side) if row else None
            is_barred = cell and land.is_prohibited(self._known, self._side, row)
            self._costs[row] = inf if is_barred else cell and float(cell.value)
        return self._costs[row]

    def may_cross(self, here: str, there: str) -> bool:
        """As far as the map and the chart tell. Retreats and attacks keep to this too [15.5.1.2, 15.6.1]."""
        rows = self.rows(here, there) if land.is_mapped(self._known) else ()
        return rows is not None and inf not in map(self._cost, rows)

    def entry(self, here: str, there: str, *, guessing: bool = False) -> float:
        """The MP to enter a hex, zones of control aside. With `guessing`, a missing cost is the least it could be."""
        if (rows := self.rows(here, there)) is None:
            return inf
        if "" in rows:
            self.is_partial = True
            return inf
        costs = list(map(self._cost, rows))
        if None in costs:
            self.missing.update(row for row in rows if self._cost(row) is None)
            if not guessing:
                return inf
        cost = max(ROAD, sum(filter(None, costs)))
        if there in self._interdicted:
            cost += INTERDICTED  # [11.1.3]
        if there in self._contaminated:
            cost += CONTAMINATED  # [11.1.4]
        return cost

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

        def steps(here: str) -> Iterator[tuple[str, float]]:
            exit = self._exit(here, is_first=here == self.start)
            for there in self._around[here] if exit < inf else ():
                is_open = there not in self._enemies and there not in shunned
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
        rows = (row for step in pairwise((self.start, *path)) for row in self.rows(*step) or () if row)
        for row in dict.fromkeys(rows):
            is_typed_in_secret = self._cost(row) is not None and not t.cell(land.CHART, row, land.COLUMN)
            t.chart(land.CHART, row, land.COLUMN, private=self._side if is_typed_in_secret else private)

    def way_to(self, t: Table, hex: str) -> list[str]:
        """The cheapest, unless a safer one can be afforded. Empty if there is none."""
        path = self.ways(goal=hex, guessing=True, wary=True).to(hex) or self.ways(goal=hex, guessing=True).to(hex)
        self.read_chart(t, path)
        return path
