"""What can happen in this title alone. order_of_play.py says what follows."""

from referee.engine.steps import event
from referee.engine.things import Id


@event
def attacking(marker: Id) -> None:
    """A mission or a ship is about to attack."""
