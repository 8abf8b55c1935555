"""What the engine tells every title of. Each phase also begins and ends."""

from collections.abc import Mapping, Sequence
from typing import Any

from referee.engine.steps import event
from referee.engine.things import Id


@event
def start(extras: Mapping[str, Any]) -> None:
    """The units are set up. `extras` are the scenario's tables of the title's own."""


@event
def taken_back(things: Sequence[Id]) -> None:
    """An undo has put these things back."""


@event
def forces_imported(things: Sequence[Id]) -> None:
    """A seat has brought these things in from a file."""


@event
def end_accepted() -> None:
    """The game is over, and its secrets may be shown."""


@event
def end_disputed() -> None:
    """A side has disputed the end, and play goes on."""
