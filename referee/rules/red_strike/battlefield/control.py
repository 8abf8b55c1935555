"""Who holds each hex of the Operational Map [1.4.1.1]. `theatre/taking_ground.py` says when one changes hands."""

from dataclasses import dataclass

from referee.engine.map import terrain
from referee.engine.play.table import Table
from referee.engine.state.world import World
from referee.engine.things import Thing


@dataclass(frozen=True, kw_only=True)
class Control(Thing):
    """A hex that has changed hands.

    With no side everyone knows it. A side's is what that side alone believes, and the umpire's is a secret truth.
    """

    kind = "control"

    hex: str = ""
    holder: str = ""

    def disclose(self, viewer: str, world: World) -> Thing | None:
        return self if self.side in ("", viewer) else None


def is_known(world: World) -> bool:
    return terrain.knows(world, "control")


class Front:
    """Control as a viewer knows it; for the umpire, as it is. Read it before anything changes."""

    def __init__(self, world: World, viewer: str) -> None:
        self._viewer = viewer
        self._painted = terrain.painted(world)
        self._at_start = self._painted.labels["control"]
        self._changes = world.select(Control).by_hex()

    def at_start(self, hex: str) -> str:
        return "" if "sea" in self._painted.features.get(hex, ()) else self._at_start.get(hex, "")

    def holder(self, hex: str) -> str:
        known = {each.side: each.holder for each in self._changes.get(hex, ())}
        return known.get(self._viewer, known.get("", self.at_start(hex)))

    def holders(self) -> dict[str, str]:
        memo = self._painted.memo
        if Front not in memo:
            memo[Front] = {hex: side for hex in self._at_start if (side := self.at_start(hex))}
        found: dict[str, str] = memo[Front] | {hex: self.holder(hex) for hex in self._changes}
        return found


@dataclass(frozen=True)
class HeldBy:
    """One side's hexes, for a search that looks at only a few."""

    front: Front
    side: str

    def __contains__(self, hex: object) -> bool:
        return self.front.holder(str(hex)) == self.side


def hand_over_openly(t: Table, hex: str, holder: str) -> None:
    """What anyone believed of the hex before no longer counts."""
    for each in list(t.select(Control).by_hex().get(hex, ())):
        if each.side:
            t.remove(each)
    hand_over(t, hex, holder, "")


def hand_over(t: Table, hex: str, holder: str, knower: str) -> None:
    if Front(t, knower).holder(hex) != holder:
        known = (each for each in t.select(Control).by_hex().get(hex, ()) if each.side == knower)
        t.change(next(known, Control(side=knower, name=hex, hex=hex)), holder=holder)
