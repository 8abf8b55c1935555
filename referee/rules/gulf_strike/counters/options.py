"""What a table chooses before play."""

from referee.engine.forms.fields import flag
from referee.engine.state.world import World
from referee.engine.steps import Option

_CARDBOARD, _OPTIONAL = "Kept by the app, not on cardboard", "Optional rules"
TRACK_GROUND = Option(flag("track_ground", "Ground units and their hits", default=True), _CARDBOARD)
TRACK_SORTIES = Option(flag("track_sorties", "Air modes and sorties", default=True), _CARDBOARD)
OPEN_DISPLAYS = Option(
    flag("open_displays", "Open Airbase Displays", help="At one board, the enemy sees the aircraft at your bases."),
    guards=True,
)
LOSE_SUBMARINES = Option(
    flag("lose_submarines", "Optional Detection: submarines", help="Out of range, one is undetected again."), _OPTIONAL
)
LOSE_SHIPS = Option(
    flag("lose_ships", "Optional Detection: surface ships", help="Likewise, and a port does not reveal them."),
    _OPTIONAL,
    guards=True,
)
REFUELLING = Option(flag("refuelling", "In-Flight Refuelling"), _OPTIONAL)
MOBILE_SUPPLY = Option(flag("mobile_supply", "Mobile Supply Points"), _OPTIONAL)
ARM = Option(flag("arm", "Anti-Radiation Missiles"), _OPTIONAL)
SSN_MINES = Option(flag("one_ssn_minefield", "A Soviet SSN lays mines once a game"), _OPTIONAL)
SH3_SWEEPS = Option(flag("sh3_sweeps", "US SH-3 units sweep mines"), _OPTIONAL)


def ground_war(world: World) -> bool:
    """Scenario 5 has no Operational Map, and so no ground war."""
    return bool(world.option("track_ground")) and world.option("scenario") != "5"
