"""A SAM's data on the Naval Data Chart, and what it allows [2.10, 35.6]. Red Storm's rule 15 rolls the attack."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from referee.engine.words import count, titled

ALTITUDE_LETTERS = {"deck": "D", "low": "L", "medium": "M", "high": "H", "very-high": "V"}
NOT_ALLOWED = "NA"


@dataclass(frozen=True)
class SamData:
    """What is not given forbids nothing."""

    shots: int | None = None
    loal: str = ""
    acquisition: int | None = None
    attack: int | None = None
    minimum: int | None = None
    long: str = ""
    """The ranges that are long, such as "5-6"."""
    modifiers: Mapping[str, str] = field(default_factory=dict)
    """By the target's altitude."""

    @property
    def allows_loal(self) -> bool:
        """An empty LOAL cell is a no only on a line that was copied whole."""
        return bool(self.loal) or self.acquisition is None

    def engages(self, altitude: str) -> bool:
        return self.modifiers.get(altitude) != NOT_ALLOWED

    def acquisition_fault(self, range: int) -> str:
        if self.acquisition is not None and range > self.acquisition:
            return f"Its acquisition range is {self.acquisition}."
        return ""

    def attack_fault(self, range: int | None, altitude: str, *, loal: bool) -> str:
        """Why it cannot fire, its greatest range aside. `altitude` is empty for a flight that is only on the board."""
        if range is not None and range < (self.minimum or 0):
            return f"Its minimum range is {count(self.minimum or 0, 'hex', 'hexes')}."
        if not self.engages(altitude):
            return f"It cannot attack a target at {titled(altitude)} altitude."
        if loal and not self.allows_loal:
            return "It cannot make LOAL attacks."
        return ""

    def advice(self, range: int | None, altitude: str) -> str:
        """What its data give for one attack, for whoever rolls it."""
        long = [int(each) for each in re.findall(r"[0-9]+", self.long)]
        said = []
        if modifier := self.modifiers.get(altitude):
            said.append(f"Its modifier at {titled(altitude)} is {modifier}.")
        if long and range is not None and long[0] <= range <= long[-1]:
            said.append(f"{count(range, 'hex', 'hexes')} is long range.")
        return " ".join(said)

    def __str__(self) -> str:
        printed = {
            "Shots": self.shots,
            "LOAL": self.loal,
            "Acq": self.acquisition,
            "Atk": self.attack,
            "Min": self.minimum,
            "Long": self.long,
            **{letter: self.modifiers.get(altitude) for altitude, letter in ALTITUDE_LETTERS.items()},
        }
        return " · ".join(f"{heading}\xa0{value}" for heading, value in printed.items() if value not in (None, ""))
