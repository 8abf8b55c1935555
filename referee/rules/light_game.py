"""The light ground game, as a scenario's forces show it before there is a game."""

from collections.abc import Sequence
from dataclasses import dataclass

from referee.engine.forms.fields import Values


@dataclass(frozen=True)
class LightGame:
    """The hook of a title whose sides may leave their ground units on the board."""

    beside: Sequence[str]
    """The roles of the ground units that a side may enter, and still play it."""

    def is_ended_by(self, row: Values) -> bool:
        return row["type"] == "ground" and row.get("role") not in self.beside
