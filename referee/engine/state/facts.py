"""Facts: what is stored. A game is the fold of its records, and a view is the fold of the facts addressed to it."""

from dataclasses import dataclass, field
from typing import Any, Literal, Self

from referee.engine.state.results import Result
from referee.engine.things import Id

Style = Literal["plain", "working", "result", "board", "notice", "phase", "aside", "message"]
"""How a line is shown: `working` explains a roll, `board` says what to do with the counters, and `phase`
and `aside` are for the log alone."""


@dataclass(frozen=True, slots=True)
class Changed:
    """The truth about a thing, for the umpire alone. No values: it is gone."""

    id: Id
    kind: str
    values: dict[str, Any] | None
    deed: str = ""


@dataclass(frozen=True, slots=True)
class Told:
    """What one viewer now knows of a thing, under that viewer's own id for it. No values: it is lost from sight."""

    to: str
    of: Id
    id: Id
    kind: str
    values: dict[str, Any] | None


@dataclass(frozen=True, slots=True)
class Line:
    """A sentence in the logs of its audience. The umpire hears every line."""

    to: tuple[str, ...]
    text: str
    rule: str = ""
    style: Style = "plain"
    deed: str = ""
    seats: tuple[str, ...] = ()
    """The commanders who alone are shown it."""
    hex: str = ""
    """The one that it points at."""
    result: Result | None = None
    """What the table view shows as a card."""

    def __post_init__(self) -> None:
        if not self.to:
            raise ValueError("A line needs an audience.")
        object.__setattr__(self, "to", tuple(self.to))
        object.__setattr__(self, "seats", tuple(self.seats))


@dataclass(frozen=True, slots=True)
class Drew:
    """A stream of dice or ids has now been drawn on this many times. Undo never winds a stream back."""

    stream: str
    count: int


@dataclass(frozen=True, slots=True)
class Reached:
    """A viewer's sequence number had got this far in the play that a restore left behind. It never falls."""

    to: str
    seq: int


Fact = Changed | Told | Line | Drew | Reached
_TYPES: dict[str, type[Fact]] = {"changed": Changed, "told": Told, "line": Line, "drew": Drew, "reached": Reached}
_NAMES = {cls: name for name, cls in _TYPES.items()}
_SELDOM = ("seats", "hex", "result")


def _values(fact: Fact) -> dict[str, Any]:
    values = {name: value for name in fact.__slots__ if (value := getattr(fact, name)) or name not in _SELDOM}
    if "result" in values:
        values["result"] = values["result"].stored()
    return values


def _fact(stored: dict[str, Any]) -> Fact:
    values = {name: value for name, value in stored.items() if name != "fact"}
    if "result" in values:
        values["result"] = Result.from_stored(dict(values["result"]))
    return _TYPES[stored["fact"]](**values)


@dataclass(frozen=True)
class Record:
    """The facts of one submission, stored whole or not at all."""

    at: str
    by: str
    key: str = ""
    facts: list[Fact] = field(default_factory=list)

    def stored(self) -> dict[str, Any]:
        facts = [{"fact": _NAMES[type(f)], **_values(f)} for f in self.facts]
        return {"at": self.at, "by": self.by, "key": self.key, "facts": facts}

    @classmethod
    def from_stored(cls, data: dict[str, Any]) -> Self:
        facts = [_fact(each) for each in data["facts"]]
        return cls(data["at"], data["by"], data["key"], facts)
