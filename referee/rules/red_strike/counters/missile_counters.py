"""What is particular to units that fire missiles, from the air, the sea or the land, and to Patriots."""

import re
from dataclasses import dataclass

from referee.engine.forms.fields import flag, number, text
from referee.engine.state.world import View
from referee.engine.words import slug
from referee.rules.strike.counters.units import AIR_TYPES, NAVAL_TYPES, Column, Unit

ANTI_RADIATION = ("agm-88", "harm", "as-17", "krypton")
SHOTS: Column = (number("shots", "Missile shots", default=2, more=True), NAVAL_TYPES)
MISSILES: Column = (
    text("missile", "Missiles", optional=True, more=True, help="As on the Missile Table, with + between two."),
    (*AIR_TYPES, *NAVAL_TYPES, "ground"),
)
PATRIOT: Column = (flag("patriot", "Patriot", more=True), ("ground", "base"))


@dataclass(frozen=True, kw_only=True)
class MissileCounter(Unit):
    kind = "unit"

    missile: str = ""
    shots: int = 2
    fired: int = 0
    patriot: bool = False

    @property
    def is_lrmu(self) -> bool:
        return self.type == "ground" and self.role == "missile"

    @property
    def missiles(self) -> list[str]:
        """Its rows of the Missile Table. A missile unit with none entered goes by its model."""
        named = self.missile or (self.model if self.is_lrmu else "")
        return list(dict.fromkeys(name.strip() for name in re.split(r"[+;,]", named) if name.strip()))

    @property
    def anti_radiation(self) -> bool:
        return any(word in slug(self.missile) for word in ANTI_RADIATION)

    def inspected(self) -> tuple[str, ...]:
        return (*super().inspected(), "missile", "shots", "fired", "patriot")

    def rows(self, view: View) -> tuple[tuple[str, str], ...]:
        is_armed_ship = self.is_naval and (self.has("as") or self.missile)
        rows = {
            "Missiles": self.missile,
            "Missile shots": f"{self.shots - self.fired} of {self.shots}" if is_armed_ship else "",
            "Shots fired": str(self.fired) if self.is_lrmu else "",
        }
        return (*super().rows(view), *((label, value) for label, value in rows.items() if value))
