"""What is particular to aircraft, air bases and air defense sites."""

from dataclasses import dataclass

from referee.engine.fields import flag
from referee.engine.words import count
from referee.engine.world import View, World
from referee.rules.strike.units import AIR_TYPES, Column, Unit

ROLES = {
    "air": ("fighter", "multirole", "strike", "bomber", "patrol", "ew"),
    "helicopter": ("strike", "patrol", "transport"),
    "base": ("air-base", "eab", "airport"),
}
COLUMNS: tuple[Column, ...] = ((flag("slow", "Slow or low manoeuvring", more=True), AIR_TYPES),)


def tracks_sorties(world: World) -> bool:
    return bool(world.option("track_sorties"))


@dataclass(frozen=True, kw_only=True)
class AirCounter(Unit):
    kind = "unit"

    slow: bool = False
    sorties: int = 0
    flown: bool = False
    """In this Action Stage."""
    last_cap: str = ""
    repaired_in: int = 0

    @property
    def is_base(self) -> bool:
        return self.type == "base" or (self.type == "surface" and self.role == "carrier")

    @property
    def air_capacity(self) -> int | None:
        """Each hit lowers a base's capacity by one [16.1]."""
        return None if self.capacity is None or self.type != "base" else max(0, self.capacity - self.hits)

    @property
    def limit(self) -> int | None:
        """[16.1.1, 16.2.1, 16.8]. An air base closes, but is never eliminated by hits."""
        if self.type == "base":
            return 3 if self.role == "eab" else None
        return {"ewda": 1, "adn": 4}.get(self.type, super().limit)

    @property
    def group(self) -> str:
        return "Air bases" if self.type == "base" else super().group

    def inspected(self) -> tuple[str, ...]:
        return (*super().inspected(), "slow")

    def badges(self, view: View) -> tuple[str, ...]:
        states = {
            count(self.sorties, "sortie"): self.is_air and view.owns(self) and tracks_sorties(view),
            "closed": self.type == "base" and self.air_capacity == 0,
        }
        return (*super().badges(view), *(badge for badge, holds in states.items() if holds and not self.lost))

    def rows(self, view: View) -> tuple[tuple[str, str], ...]:
        capacity = [("Capacity", str(self.air_capacity))] * (self.is_base and self.air_capacity is not None)
        return (*super().rows(view), *capacity)
