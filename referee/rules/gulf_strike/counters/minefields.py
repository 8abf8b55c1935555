"""The mines in each Strategic Hex [Mines]."""

import re
from dataclasses import dataclass

from referee.engine import hexes
from referee.engine.map import terrain
from referee.engine.state.world import View, World
from referee.engine.things import Card, Thing
from referee.rules.gulf_strike.counters import geography

MAX_LEVEL = 9


@dataclass(frozen=True, kw_only=True)
class Minefield(Thing):
    """The mines that one side has laid in a hex. They attack anyone."""

    kind = "minefield"

    hex: str = ""
    level: int = 0
    swept: int = 0
    """Levels that the enemy has swept in a blind game, of which their layer knows nothing."""
    report: bool = False
    """Not mines, but the enemy's level as this side last met it in a blind game."""

    def disclose(self, viewer: str, world: World) -> Thing | None:
        if not world.blind:
            return self
        return self.changed({"swept": 0}) if viewer == self.side else None

    def card(self, view: View) -> Card:
        when = " when last met" if self.report else ""
        return Card(self.name, f"Level {min(self.level, MAX_LEVEL)}{when}", "Mines")


def fields_in(world: World, hex: str) -> list[Minefield]:
    return [each for each in world.all(Minefield) if each.hex == hex and not each.report]


def level(world: World, hex: str) -> int:
    return min(MAX_LEVEL, sum(each.level - each.swept for each in fields_in(world, hex)))


def grid_hex(world: World, hex: str) -> str:
    """The Strategic Hex that a hex is or lies in. On the Operational Map that is a painted zone, named like J9."""
    if not hex or geography.is_strategic(hex):
        return hex
    zone = terrain.zone(world, hex)
    return hexes.parse_hex(zone) if re.fullmatch(r"[A-Za-z][ -]?\d\d?", zone) else ""
