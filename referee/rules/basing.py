"""Aircraft that an order of battle puts where they cannot fly from."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from referee.engine.forms.fields import Values
from referee.engine.state.world import World


@dataclass(frozen=True)
class Basing:
    """The hook of a title whose bases do not all take every aircraft."""

    objections: Callable[[World, Sequence[Values]], Iterable[tuple[int, str]]]
    """Each with the index of its row."""
