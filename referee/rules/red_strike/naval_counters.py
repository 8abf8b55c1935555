"""What is particular to ships and submarines."""

from dataclasses import dataclass

from referee.engine.fields import number, text
from referee.engine.world import View
from referee.rules.strike.units import NAVAL_TYPES, Column, Unit

ROLES = {"surface": ("sag", "carrier", "convoy", "amphibious", "minesweeper"), "submarine": ("ssn", "ssbn")}
COLUMNS: tuple[Column, ...] = (
    (number("deck", "Air capacity", optional=True, more=True), ("surface",)),
    (number("shots", "Missile shots", default=2, more=True), NAVAL_TYPES),
    (text("cargo", "Cargo", optional=True, more=True), ("surface",)),
)


@dataclass(frozen=True, kw_only=True)
class NavalCounter(Unit):
    kind = "unit"

    deck: int | None = None
    """A carrier's air capacity."""
    shots: int = 2
    fired: int = 0
    cargo: str = ""
    attacked_in: int = 0
    """The game turn of its one attack."""

    def inspected(self) -> tuple[str, ...]:
        return (*super().inspected(), "deck", "shots", "fired", "cargo")

    def rows(self, view: View) -> tuple[tuple[str, str], ...]:
        rows = {
            "Missile shots": f"{self.shots - self.fired} of {self.shots}" if self.is_naval and self.has("as") else "",
            "Cargo": self.cargo,
        }
        return (*super().rows(view), *((label, value) for label, value in rows.items() if value))
