"""The computer's field manual for Red Strike."""

from referee.engine.computer.doctrine import Doctrine
from referee.rules.red_strike.computer import needs
from referee.rules.red_strike.politics import victory

DOCTRINE = Doctrine(
    tactics=[
        # The opening phases
        # In the air
        # At sea
        # On land
    ],
    replies=[
        # In the air
        # At sea
        # On land
    ],
    lacks=needs.lacks,
    score=victory.standing,
)
