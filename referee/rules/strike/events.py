"""What can happen in both Strike games. Each title's order_of_play.py says what follows."""

from referee.engine.steps import event
from referee.engine.things import Id


@event
def moving_on(marker: Id, ahead: str) -> None:
    """At one board, a marker is about to be taken on to the hex `ahead`."""


@event
def leaving_hex(marker: Id) -> None:
    """A marker sets out on a path."""


@event
def entered_hex(marker: Id) -> None:
    """A marker has entered a hex."""


@event
def detected(marker: Id) -> None:
    """At one board, something under a marker has been detected."""


@event
def ground_unit_moved(unit: Id) -> None:
    """A ground unit is in a new hex, however it got there."""


@event
def hit(unit: Id, hits: int) -> None:
    """A unit has taken hits."""


@event
def eliminated(unit: Id) -> None:
    """A unit has been eliminated."""


@event
def corrected(unit: Id, hits_before: int, was_aborted: bool) -> None:
    """A unit's values have been corrected."""


@event
def renamed(unit: Id, old: str) -> None:
    """A unit that was called `old` has another name."""


@event
def false_contact_lifted(marker: Id) -> None:
    """A false contact has turned out to be nothing."""
