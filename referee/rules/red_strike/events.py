"""What can happen in this title alone. order_of_play.py says what follows."""

from collections.abc import Sequence

from referee.engine.steps import event
from referee.engine.things import Id


@event
def flying_home(marker: Id) -> None:
    """A mission is about to fly home."""


@event
def closed_in(marker: Id) -> None:
    """Aircraft have flown straight into their target's hex."""


@event
def sailed(marker: Id) -> None:
    """At one board, ships have ended a move."""


@event
def ground_entered(units: Sequence[Id], hex: str) -> None:
    """Ground units have moved into a hex."""


@event
def combat_declared(defenders: Sequence[Id]) -> None:
    """A ground combat has been declared [15.5.1]."""


@event
def landing_fought(units: Sequence[Id], ashore: bool) -> None:
    """An amphibious assault has been resolved [17.10]."""


@event
def interdicted(hex: str) -> None:
    """A hex has been interdicted."""


@event
def reconnoitred(unit: Id) -> None:
    """A unit has been reconnoitred."""


@event
def captured(unit: Id) -> None:
    """An installation has been captured."""


@event
def arrived(unit: Id) -> None:
    """A reinforcement has come into play."""


@event
def bad_weather() -> None:
    """The weather has turned bad [30.14]."""
