"""A public result, as the table view shows it. It is stored on a line of the log, and so is taken back with that."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self


class Face(NamedTuple):
    """A die that was rolled in the open."""

    name: str
    side: str
    sides: int
    value: int


class Party(NamedTuple):
    """One side of a fight."""

    side: str
    units: str = ""
    formation: str = ""
    loss: str = ""


@dataclass(frozen=True, slots=True)
class Result:
    title: str = ""
    parties: tuple[Party, ...] = ()
    """The attacker first."""
    odds: str = ""
    outcome: str = ""
    hex: str = ""
    goes_on: bool = False
    """It adds to the last result of its deed, for a fight that takes several steps."""
    dice: tuple[Face, ...] = ()

    def after(self, earlier: "Result") -> "Result":
        """The two as one, with the dice of both."""
        both = replace(earlier, **self.stored())
        return replace(both, goes_on=earlier.goes_on, dice=(*earlier.dice, *self.dice))

    def stored(self) -> dict[str, Any]:
        return {name: value for name in self.__slots__ if (value := getattr(self, name))}

    @classmethod
    def from_stored(cls, data: dict[str, Any]) -> Self:
        parties = tuple(Party(*each) for each in data.get("parties", ()))
        dice = tuple(Face(*each) for each in data.get("dice", ()))
        return cls(**{**data, "parties": parties, "dice": dice})
