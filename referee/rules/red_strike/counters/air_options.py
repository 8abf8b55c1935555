"""The air war's optional rules [30], each its own switch."""

from collections.abc import Sequence

from referee.engine.forms.fields import flag
from referee.engine.state.world import World
from referee.engine.steps import Option
from referee.rules.red_strike.counters.air_counters import AirCounter


def _switch(name: str, label: str, help: str, *, guards: bool = False) -> Option:
    return Option(flag(name, label, help=help), "Optional rules", guards=guards)


FRIENDLY_FIRE = _switch(
    "friendly_fire", "Friendly fire [30.5]", "Guns may fire into a hex that holds their own aircraft."
)
HARDENED = _switch(
    "hardened_bases", "Hardened air bases [30.6]", "Two hits count as one, except from precision weapons."
)
REFUELING = _switch("refueling", "In-flight refueling [30.7]", "Twice the range, for more supply points.")
SINGLE_SORTIE = _switch("single_sortie", "Single sortie strikes [30.9]", "A lone US striker: weaker, but hard to find.")
ACES = _switch("aces", "Ace pilots [30.13]", "A unit that scores unhurt gets −1 in air combat until it is hit.")
WEASELS = _switch("weasels", "Wild Weasels [30.15]", "Their hits on ADN sites and HQs are doubled.")
JAMMING = _switch("jamming", "Ravens and Prowlers [30.17]", "Stand-off jamming and jamming escorts.")
HIDDEN_DAMAGE = _switch(
    "hidden_damage", "Damage assessment [30.24]", "Hits on installations are secret until reconnoitred.", guards=True
)
HELICOPTER_COVER = _switch("helicopter_cover", "Helicopters in cover [30.27]", "Terrain helps their ECM roll.")
SWEDEN = Option(flag("sweden", "Sweden has entered the war [23.1]", help="Until then it only intercepts."), "Rules")
STEALTH = _switch("stealth", "Stealth [30.11]", "The F-117 is hard to detect and to hit.")


def is_stealthy(world: World, units: Sequence[AirCounter]) -> bool:
    """A stack hides only as well as its most visible aircraft."""
    return bool(units) and all(unit.is_stealth(world) for unit in units)
