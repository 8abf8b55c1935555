"""Lifting the fog, which opens the debrief. `replay.py` works out what it shows."""

from dataclasses import dataclass, field

from referee.engine.play import consent
from referee.engine.play.declare import action
from referee.engine.play.table import Table
from referee.engine.play.turns import Turn
from referee.engine.state.world import World
from referee.engine.things import Public

NEAR_MISS = "Near miss: "
"""Opens the umpire's line on a failed roll for detection."""
IMPORT_KEY = "import/"
"""Opens the key of a record that imports forces, which has no deed to know it by."""


@dataclass(frozen=True, kw_only=True)
class Truce(Public):
    """Each agreement to lift the fog counts one. What is played after the last stays secret."""

    kind = "truce"
    in_position = False

    agreed: int = field(default=0, metadata={"fixed": True})


def is_open(world: World) -> bool:
    return bool(world.one(Truce).agreed or world.one(Turn).lifts_the_fog)


@action(
    "propose-debrief",
    "Lift the fog for a debrief",
    group="Settings",
    undo="never",
    umpire=True,
    verb="Propose",
    when=lambda view: not view.one(Turn).lifts_the_fog,
    help="If the other side agrees, everyone may see every secret of the game so far.",
)
def propose_debrief(t: Table) -> None:
    title = f"{t.side_name(t.side)} proposes to lift the fog"
    help = "Everyone will see every secret of the game so far. It cannot be undone."
    if not consent.agreed(t, title, help, "The fog stays.", "Yes, show everything", "No, play on"):
        return
    t.change(t.one(Truce), agreed=t.one(Truce).agreed + 1)
    t.announce("The fog lifts: the debrief is open.", style="result")


@dataclass(frozen=True)
class Corrective:
    """A title's actions that are corrections, though they are listed in another group."""

    actions: tuple[str, ...]


BY_HAND = Corrective(("add-unit", "correct-anything"))
