"""Running a roll outside a game, and its exact odds."""

import json
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, TypeVar

from referee.engine.charts import Box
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
MAX_PATHS = 100_000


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


def walk(world: World, run: Callable[[Table], Any], limit: int = MAX_PATHS) -> Odds:
    """Every outcome of `run` with its exact chance, by trying every face of every die it rolls."""
    chances: dict[str, Fraction] = {}
    paths: Counter[tuple[str, int]] = Counter()
    practice = False
    path: list[list[int]] = []  # Each die rolled so far, as [face, sides].

    def throw(die: Die, name: str) -> int:
        if len(table.thrown) == len(path):
            path.append([1, die.sides])
        return path[len(table.thrown)][0]

    for _ in range(limit):
        table = LooseTable(world, throw)
        outcome = json.dumps(_finish(run, table))
        practice |= bool(table.practice_used)
        ways = 1
        for _, sides in path:
            ways *= sides
        paths[outcome, ways] += 1
        while path and path[-1][0] == path[-1][1]:
            path.pop()
        if not path:
            for (outcome, ways), count in paths.items():
                chances[outcome] = chances.get(outcome, Fraction()) + Fraction(count, ways)
            return Odds([(json.loads(outcome), chance) for outcome, chance in chances.items()], practice)
        path[-1][0] += 1
    raise Refusal(f"These dice can fall in more than {limit:,} ways: too many for exact odds.")


def procedure_odds(game: Game, procedure: Procedure, raw: Values, box: Box, limit: int = MAX_PATHS) -> Odds:
    values = read_all(procedure.fields, raw)
    return walk(World(game, Things(), box), lambda t: procedure.run(t, **values), limit)


def combine(parts: Sequence[Odds], merge: Callable[[Any, Any], Any]) -> Odds:
    """The odds of independent rolls taken together, without walking every combination of their dice."""
    total = dict(parts[0].outcomes)
    for part in parts[1:]:
        merged: dict[Any, Fraction] = {}
        for a, p in total.items():
            for b, q in part.outcomes:
                merged[merge(a, b)] = merged.get(merge(a, b), Fraction()) + p * q
        total = merged
    return Odds(sorted(total.items()), any(part.practice for part in parts))
