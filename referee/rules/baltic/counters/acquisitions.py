"""SAM acquisition markers, and taking them off [35.6]."""

from collections.abc import Sequence
from dataclasses import dataclass

from referee.engine.forms.unit_fields import pick_many
from referee.engine.play.declare import action
from referee.engine.play.table import Table
from referee.engine.play.turns import during
from referee.engine.state.world import View, World
from referee.engine.things import NONE, Card, Id, Thing
from referee.engine.words import natural
from referee.rules import chores
from referee.rules.baltic.counters.airborne import Airborne
from referee.rules.baltic.counters.ships import Ship, TaskForce


@dataclass(frozen=True, kw_only=True)
class Acquisition(Thing):
    """A SAM's marker on a flight. Which ship it belongs to stays on the log [35.6]."""

    kind = "acquisition"

    force: Id = NONE
    target: Id = NONE
    state: str = ""
    ship: Id = NONE
    system: str = ""

    def disclose(self, viewer: str, world: World) -> Thing | None:
        return self if viewer == self.side else self.showing("name", "force", "target", "state")

    def card(self, view: View) -> Card:
        force = view.find(TaskForce, self.force)
        detail = f"{force.name} {self._place(view)}" if force else ""
        return Card(f"Acquisition marker {self.name}", detail, "Markers on the board", (self.state,))

    def board_marks(self, view: View) -> tuple[str, ...]:
        return (self.state, self._place(view))

    def _place(self, view: View) -> str:
        target = view.find(Airborne, self.target)
        return f"on {target.label if target else 'a flight'}"


def drop_acquisitions(t: Table, markers: Sequence[Acquisition], rule: str) -> None:
    for marker in sorted(markers, key=lambda marker: natural(marker.name)):
        t.remove(marker)
        chores.give(
            t,
            t.everyone,
            f"Remove acquisition marker {marker.name}.",
            rule,
            news=f"Acquisition {marker.name} has ended.",
        )


@action(
    "sam-release",
    "Lift acquisition markers",
    group="Defense",
    rules=["35.6"],
    form=lambda view, chosen: [pick_many("markers", "Markers", view.mine(Acquisition))],
    now=lambda view: during("acquisition", "admin")(view) and bool(useless_markers(view, view.viewer)),
    undo="free",
    verb="Lift",
    help="The enemy is not told why.",
)
def release(t: Table, markers: Sequence[Id]) -> None:
    drop_acquisitions(t, t.each(Acquisition, markers), "35.6")


def useless_markers(world: World, side: str) -> list[Acquisition]:
    """Those of a damaged SAM or a sinking ship [35.82]."""
    return [
        marker
        for marker in world.all(Acquisition, side)
        if marker.system not in (each.key for each in world.get(Ship, marker.ship).undamaged("sam"))
    ]
