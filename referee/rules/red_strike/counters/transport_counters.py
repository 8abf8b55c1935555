"""What is particular to troops that go by air or sea, and to their combat transports [11.4.2, 16.4.3.4, 17.10]."""

from dataclasses import dataclass

from referee.engine.forms.fields import choice
from referee.engine.state.world import View
from referee.engine.things import NONE, Id
from referee.rules.strike.counters.units import Column, Unit

TROOPS = ("airborne", "airmobile", "mountain", "paratroop", "marine", "amphibious")
LIFT: Column = (choice("lift", "Air or sea assault troops", TROOPS, optional=True, more=True), ("ground",))


@dataclass(frozen=True, kw_only=True)
class TransportCounter(Unit):
    kind = "unit"

    lift: str = ""
    """Which of `TROOPS` it is, if any."""
    repulsed_from: str = ""
    """Where it began this Movement Phase, if a repulse has moved it since [11.4.1]."""

    # Under way
    aboard: Id = NONE
    """The combat transport that carries it."""
    embarked_at: str = ""
    unreported: int = 0
    """Hits on an undetected transport, which would betray it if they showed on its troops."""

    # Put down
    landing: str = ""
    """Off a defended beach: "opposed", or "escorted" by a SAG."""
    beach: str = ""
    carried_in: bool = False
    """It is leaving a sea transport in the hex that the transport has entered."""
    alighted: bool = False
    """Put down by a combat transport in this segment, with half its MPs still to spend."""
    disembarked_in: int = 0
    """The game turn in which it came off a convoy."""

    def inspected(self) -> tuple[str, ...]:
        return (*super().inspected(), "lift", "landing")

    def badges(self, view: View) -> tuple[str, ...]:
        if self.landing and not self.lost:
            return (*super().badges(view), "landing")
        return super().badges(view)
