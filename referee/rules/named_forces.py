"""Forces that a rulebook names without printing how many there are, or their ratings. The owner is asked for those.

A scenario takes them under `[extras.named_forces]`: a table for each side, of the numbers that its owner has given.
Ratings come from the catalogue, so each model is typed once for all scenarios.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from referee.engine.catalogue import model_named
from referee.engine.charts import Box
from referee.engine.errors import Refusal, quoted
from referee.engine.forms.fields import Fields, Values, number
from referee.engine.game import Game, Scenario
from referee.engine.words import listed

KEY = "named_forces"
QUANTITY = number("quantity", "How many", 0, 99)


@dataclass(frozen=True)
class Named:
    """One kind of counter in one place in a scenario's forces."""

    heading: str
    row: Values
    """What the rulebook prints of it, in an order of battle's columns. No first force has another's name."""
    quantity: int | None = None
    """None where the rulebook does not say."""
    is_later: bool = False
    """A reinforcement, whose game turn the rulebook does not print either."""

    @property
    def name(self) -> str:
        return str(self.row["name"])

    @property
    def model(self) -> str:
        return str(self.row.get("model", ""))


@dataclass(frozen=True)
class NamedForces:
    """The hook of a title whose rulebook names its scenarios' forces."""

    of_scenario: Callable[[Values], Sequence[Sequence[Named]]]
    """Each side's, by the scenario's options."""
    asked: Callable[[Values], Fields]
    """What has to be read from the counter of such a row."""


@dataclass(frozen=True)
class Wanted:
    """One of them, with what the owner has told so far."""

    side: str
    named: Named
    asked: Fields
    quantity: int | None
    ratings: Values | None

    @property
    def is_known(self) -> bool:
        return self.quantity == 0 or (self.quantity is not None and self.ratings is not None)


def _numbers(given: Any, sides: Sequence[str]) -> dict[str, dict[str, int]]:
    shape = f"Under [extras.{KEY}] each side has a table of numbers, such as {sides[0]} = {{}}."
    if not isinstance(given, Mapping) or not all(isinstance(each, Mapping) for each in given.values()):
        raise Refusal(shape)
    if strangers := [quoted(side) for side in given if side not in sides]:
        raise Refusal(f"The scenario has no side {listed(strangers)}. {shape}")
    try:
        return {side: {name: QUANTITY.read(n) for name, n in each.items()} for side, each in given.items()}
    except Refusal as refusal:
        raise Refusal(f"Under [extras.{KEY}]: {refusal}") from None


def _ratings(box: Box, named: Named, asked: Fields) -> Values | None:
    entry = model_named(box, named.model) if asked else {}
    is_rated = not asked or any(column.name in entry for column in asked)
    return {name: value for name, value in entry.items() if name not in named.row} if is_rated else None


def wanted(game: Game, options: Values, sides: Sequence[str], extras: Values, box: Box) -> list[Wanted]:
    if not (hook := game.hook(NamedForces)):
        return []
    numbers = _numbers(extras.get(KEY, {}), sides)
    found = []
    for side, forces in zip(sides, hook.of_scenario(options), strict=True):
        given = numbers.get(side, {})
        for name in given.keys() - {each.name for each in forces}:
            raise Refusal(f"The rulebook names no {quoted(name)} among that side's forces in this scenario.")
        for each in forces if side in numbers else ():
            asked = hook.asked(each.row)
            quantity = None if each.is_later else given.get(each.name, each.quantity)
            found.append(Wanted(side, each, asked, quantity, _ratings(box, each, asked)))
    return found


def at_the_start(game: Game, scenario: Scenario, box: Box) -> list[Wanted]:
    every = wanted(game, scenario.options, list(scenario.sides or game.sides), scenario.extras, box)
    return [each for each in every if not each.named.is_later]


def with_numbers(scenario: Scenario, numbers: Mapping[tuple[str, str], int | None]) -> Scenario:
    """By side and name. None takes a number back."""
    given = {side: dict(each) for side, each in scenario.extras[KEY].items()}
    for (side, name), quantity in numbers.items():
        given[side][name] = quantity
    kept = {side: {name: n for name, n in each.items() if n is not None} for side, each in given.items()}
    return replace(scenario, extras={**scenario.extras, KEY: kept})


def with_order_of_battle(scenario: Scenario, units: Iterable[Values]) -> Scenario:
    """A side's own order of battle takes the place of the forces that the rulebook names for it."""
    joined = [*scenario.units, *(units := list(units))]
    sides = {unit["side"] for unit in units}
    left = {side: numbers for side, numbers in scenario.extras.get(KEY, {}).items() if side not in sides}
    extras = {key: value for key, value in scenario.extras.items() if key != KEY}
    return replace(scenario, units=joined, extras=extras | ({KEY: left} if left else {}))
