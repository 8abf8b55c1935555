"""What comes of reading an order of battle: its units, and a word on everything that did not become one."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from referee.engine.errors import quoted

Unit = dict[str, Any]
_FEW = 10


def on_sheet(sheet: str, text: object) -> str:
    return f"Sheet {quoted(sheet)}. {text}" if sheet else str(text)


class Place(NamedTuple):
    sheet: str
    """Empty if only one is read."""
    row: int

    def __str__(self) -> str:
        return on_sheet(self.sheet, f"Row {self.row}")


@dataclass(frozen=True, slots=True)
class Mistake:
    place: Place
    heading: str
    column: str
    """The column it was read as; with `text`, its key in a layout's `words`. Empty if no other text would help."""
    text: str
    reason: str
    readings: tuple[str, ...] = ()

    def __str__(self) -> str:
        return f"{self.place}, column {self.heading}: {self.reason}"


class UnusedColumn(NamedTuple):
    sheet: str
    heading: str
    resembles: str
    """The column that it may be a misspelling of."""

    def __str__(self) -> str:
        hint = f" If it is {self.resembles}, rename it." if self.resembles else ""
        return on_sheet(self.sheet, f"Not read: the column {quoted(self.heading)}.{hint}")


@dataclass
class Reading:
    units: list[Unit] = field(default_factory=list)
    places: list[Place] = field(default_factory=list)
    """Where each unit stands in the file."""
    skipped: list[tuple[Place, str]] = field(default_factory=list)
    mistakes: list[Mistake] = field(default_factory=list)
    unused: list[UnusedColumn] = field(default_factory=list)
    unread_sheets: list[str] = field(default_factory=list)

    @property
    def left_out(self) -> list[str]:
        """A sentence for each sheet, column and row that is not read."""
        return [
            *(f"Not read: sheet {quoted(name)}." for name in self.unread_sheets),
            *map(str, self.unused),
            *(f"{place} is skipped: {why.rstrip('.')}." for place, why in self.skipped),
        ]


def shortened(notes: list[str]) -> str:
    """For a message that travels in a cookie."""
    rest = [f"… and {len(notes) - _FEW:,} more, which `referee check` lists."] if notes[_FEW:] else []
    return " ".join([*(note[:200] for note in notes[:_FEW]), *rest])
