"""What can happen in this title alone. order_of_play.py says what follows."""

from collections.abc import Sequence

from referee.engine.steps import event
from referee.engine.things import Id


@event
def attacking(marker: Id) -> None:
    """A mission or a ship is about to attack, unload or work on mines."""


@event
def scrambled(marker: Id, units: Sequence[Id]) -> None:
    """At one board, the defender has picked fighters to meet a mission."""


@event
def struck(marker: Id, hex: str, was_seen: bool) -> None:
    """In a blind game, a mission has struck a target in `hex`, and is detected if it was not before."""


@event
def base_moved(side: str, hex: str) -> None:
    """An airbase or a depot has been loaded or unloaded in a hex."""
