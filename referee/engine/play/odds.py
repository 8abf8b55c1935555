"""Running a roll outside a game, and its exact odds."""

import json
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from itertools import product
from math import lcm, prod
from typing import Any, TypeVar, cast

from referee.engine.charts import Box, Cell
from referee.engine.dice import Die
from referee.engine.errors import Refusal
from referee.engine.forms.fields import Values, read_all
from referee.engine.game import Game
from referee.engine.index import Things
from referee.engine.play.table import StepContext, Table
from referee.engine.state.facts import Line
from referee.engine.state.questions import Pause
from referee.engine.state.world import View, World
from referee.engine.steps import Procedure
from referee.engine.things import TABLE

R = TypeVar("R")
MAX_WORK = 40_000
"""What one set of odds may cost, in dice thrown, lines said and chances multiplied. It is under a second's worth."""
_WORK_OF_A_RUN = 3


class TooManyWays(Refusal):
    def __init__(self) -> None:
        super().__init__("These dice can fall in too many ways for exact odds.")


class LooseTable(Table):
    """A table whose dice come from a function and whose changes are thrown away."""

    def __init__(self, base: World, throw: Callable[[Die, str], int]) -> None:
        super().__init__(base, base.viewer if isinstance(base, View) else TABLE, StepContext(anyway=True))
        self._throw = throw
        self.thrown: list[int] = []

    def rolls_real_dice(self, side: str) -> bool:
        return False

    def roll(
        self, die: Die, name: str, side: str = "", *, secret: bool = False, subject: str = "", prompt: str = ""
    ) -> int:
        self.thrown.append(self._throw(die, name))
        return self.thrown[-1]


@dataclass(frozen=True)
class Resolution:
    result: Mapping[str, Any]
    lines: Sequence[Line]
    dice: Sequence[int]
    practice: bool


@dataclass(frozen=True)
class Odds:
    outcomes: Sequence[tuple[Any, Fraction]]
    practice: bool


NOT_WORKED_OUT = Odds((), False)
"""What a page is given where there are too many ways."""


def _finish(run: Callable[[Table], R], table: Table) -> R:
    try:
        return run(table)
    except Pause as pause:
        raise Refusal(f"This needs a value that has not been entered: {pause}.") from None


def resolve(game: Game, procedure: Procedure, raw: Values, box: Box, throw: Callable[[Die, str], int]) -> Resolution:
    values = read_all(procedure.fields, raw)
    table = LooseTable(World(game, Things(), box), throw)
    result = _finish(lambda t: procedure.run(t, **values), table)
    return Resolution(result, table.lines, table.thrown, bool(table.practice_used))


def typed_dice(faces: Sequence[int]) -> Callable[[Die, str], int]:
    """Dice that someone has already rolled, in the order they are needed."""
    remaining = list(faces)

    def throw(die: Die, name: str) -> int:
        if not remaining:
            raise Refusal(f"Too few dice: the {name} roll ({die}) is missing.")
        return die.read(remaining.pop(0))

    return throw


@dataclass
class _Fork:
    """A place where the dice can fall in several ways, and the one of them that is being tried."""

    weights: Sequence[tuple[Any, int]]
    total: int
    taken: int = 0


class _Trial(LooseTable):
    """One run down a path of forks, which it lengthens when it gets to the end."""

    def __init__(self, walker: "Walker", path: list[_Fork]) -> None:
        super().__init__(walker.world, lambda die, name: self._take(_faces(die), die.sides))
        self._walker = walker
        self._path = path
        self._depth = 0

    def _take(self, weights: Sequence[tuple[R, int]], total: int) -> R:
        if self._depth == len(self._path):
            self._path.append(_Fork(weights, total))
        self._depth += 1
        return weights[self._path[self._depth - 1].taken][0]

    def apart(self, kind: Hashable, run: Callable[[Table], R]) -> R:
        return cast(R, self._take(*self._walker.weights(kind, run)))

    def cell(self, chart: str, row: str, column: str, private: str = "") -> Cell | None:
        return self._walker.cell(chart, row, column, private)

    def owners_cells(self, chart: str, private: str = "") -> set[tuple[str, str]]:
        return self._walker.owners_cells(chart, private)


@cache
def _faces(die: Die) -> list[tuple[int, int]]:
    return [(face, 1) for face in range(1, die.sides + 1)]


class Walker:
    """Works out odds, all within one budget of work."""

    def __init__(self, world: World) -> None:
        self.world = world
        # Kept, so that a run costs no more for a full box.
        self.cell = cache(world.cell)
        self.owners_cells = cache(world.owners_cells)
        self._work = 0
        self._practice = False
        self._parts: dict[Hashable, tuple[list[tuple[Any, int]], int]] = {}

    def spend(self, work: int) -> None:
        self._work += work
        if self._work > MAX_WORK:
            raise TooManyWays

    def walk(self, run: Callable[[Table], Any]) -> Odds:
        """Every outcome of `run` with its exact chance, by trying every face of every die it rolls."""
        found: defaultdict[str, Counter[int]] = defaultdict(Counter)
        path: list[_Fork] = []
        while True:
            trial = _Trial(self, path)
            outcome = json.dumps(_finish(run, trial))
            self.spend(_WORK_OF_A_RUN + len(path) + len(trial.lines))
            self._practice |= bool(trial.practice_used)
            found[outcome][prod(fork.total for fork in path)] += prod(fork.weights[fork.taken][1] for fork in path)
            while path and path[-1].taken == len(path[-1].weights) - 1:
                path.pop()
            if not path:
                break
            path[-1].taken += 1
        chances = [
            (json.loads(outcome), sum((Fraction(ways, total) for total, ways in counts.items()), Fraction()))
            for outcome, counts in found.items()
        ]
        return Odds(chances, self._practice)

    def weights(self, kind: Hashable, run: Callable[[Table], Any]) -> tuple[list[tuple[Any, int]], int]:
        """The odds of one part of a roll as whole numbers, and their total."""
        if kind not in self._parts:
            outcomes = self.walk(run).outcomes
            total = lcm(*(chance.denominator for _, chance in outcomes))
            self._parts[kind] = [(outcome, int(chance * total)) for outcome, chance in outcomes], total
        return self._parts[kind]


def walk(world: World, run: Callable[[Table], Any]) -> Odds:
    return Walker(world).walk(run)


def procedure_odds(game: Game, procedure: Procedure, raw: Values, box: Box) -> Odds:
    values = read_all(procedure.fields, raw)
    return walk(World(game, Things(), box), lambda t: procedure.run(t, **values))


def added(world: World, runs: Iterable[Callable[[Table], int]]) -> Odds:
    """The odds of the sum of independent rolls, without walking every combination of their dice."""
    walker = Walker(world)
    total = Odds([(0, Fraction(1))], False)
    for part in map(walker.walk, runs):
        walker.spend(len(total.outcomes) * len(part.outcomes))
        sums: defaultdict[int, Fraction] = defaultdict(Fraction)
        for (a, p), (b, q) in product(total.outcomes, part.outcomes):
            sums[a + b] += p * q
        total = Odds(sorted(sums.items()), part.practice)
    return total
