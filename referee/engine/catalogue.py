"""The catalogue: the ratings of a model or ship class, typed once for all games.

It lives in the owner's box under (CATALOGUE, model, column). Only the host writes there, so every seat may read it.
What a seat enters stays on its own units, in its own game.
"""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from referee.engine.charts import Box
from referee.engine.forms.fields import Field, Fields, Values, text
from referee.engine.game import Game
from referee.engine.things import AnyWorld
from referee.engine.words import natural, slug

CATALOGUE = "catalogue"
COUNTER_ART = text("counter_art", "Counter art", optional=True, hidden=True, pattern="[0-9a-f]{12}( [0-9a-f]{12})?")
"""A column of every title: the name of a counter's front among the owner's pictures, and then that of its back."""
_OF_ONE_COUNTER = ("name", "hex", "base", "mode", "hits", "arrives", "formation", "cargo", "nation", COUNTER_ART.name)


@dataclass(frozen=True)
class Roster:
    """What a title says of its `unit_columns`, for the catalogue, the importer and the scenario builder."""

    key: str = "model"
    """The column that names a unit's entry in the catalogue."""
    noun: str = "model"
    individual: Sequence[str] = ()
    """Columns that describe one counter and not its model, besides the usual ones such as `hex`."""
    types: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """The types of unit that have a column, or one of its choices as "column:value". Others belong to all."""
    kinds: Mapping[str, str] = field(default_factory=dict)
    """The kind of thing that holds the hex of each type of unit, if it is not "unit"."""
    refers: Sequence[str] = ()
    """Columns that hold the name of another unit of the same side."""
    succeeds: Sequence[str] = ()
    """Columns that hold the name of a unit whose place it takes, which may enter the game by another way."""
    headings: Mapping[str, str] = field(default_factory=dict)
    """Other headings that people use, each with the column it means."""
    words: Mapping[str, str] = field(default_factory=dict)
    """Other words for a choice, each with the one that the preview suggests."""
    packed: Sequence[str] = ()
    """The columns that the first and last of packed ratings, such as 5-4-12, most likely are."""
    narrowed: Callable[[AnyWorld, str, str], Fields] = lambda world, side, type: ()
    """For a side and a type of unit, the columns that allow less in this game than in the title at large."""

    def suits(self, column: str, type: str | None) -> bool:
        return not type or type in self.types.get(column, (type,))


def roster_of(game: Game) -> Roster:
    return game.hook(Roster) or Roster()


def model_columns(game: Game) -> list[Field]:
    """The columns that a catalogue entry can fill in; none if the title has no column for the model."""
    roster = roster_of(game)
    if all(column.name != roster.key for column in game.unit_columns):
        return []
    return [c for c in game.unit_columns if c.name not in (roster.key, *_OF_ONE_COUNTER, *roster.individual)]


def models(box: Box) -> dict[str, dict[str, Any]]:
    """Each entry's values by column, in order of name."""
    found: defaultdict[str, dict[str, Any]] = defaultdict(dict)
    # A copy, since the host may be saving meanwhile.
    for (chart, name, column), value in dict(box).items():
        if chart == CATALOGUE:
            found[name][column] = value
    return dict(sorted(found.items(), key=lambda each: natural(each[0])))


def model_named(box: Box, name: str) -> Values:
    """An entry's values, however its name is spelt; empty if there is none."""
    return next((values for each, values in models(box).items() if slug(each) == slug(name)), {})


def face(counter_art: str, *, is_flipped: bool = False) -> str:
    """Nothing for a flipped counter with no picture of its back, since the front would show the wrong ratings."""
    front, _, back = counter_art.partition(" ")
    return back if is_flipped else front
