"""Deeds in progress, and the questions they wait on."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from referee.engine.fields import Field, Fields
from referee.engine.things import NONE, UMPIRE, Id, Public, Thing
from referee.engine.world import World


@dataclass(frozen=True)
class Ask:
    """A question as a step puts it, with true ids."""

    side: str
    title: str
    fields: Fields
    rule: str = ""
    help: str = ""
    waiting: str = ""
    """What everyone else is shown meanwhile. Leave it empty unless the rules make the pause public."""


@dataclass(frozen=True)
class Need:
    """A question, and where its answer goes: under `key` in the journal, into the dice, or into a chart."""

    ask: Ask
    key: str
    purpose: str = "answer"
    cell: Mapping[str, str] = field(default_factory=dict)


class Pause(Exception):
    """A step cannot go on until these are answered."""

    def __init__(self, *needs: Need) -> None:
        super().__init__(needs[0].ask.title)
        self.needs = needs


@dataclass(frozen=True, kw_only=True)
class Deed(Thing):
    """One action of a side, from its form to its last step. Its name is the action's title."""

    kind = "deed"
    in_position = False

    action: str = ""
    values: dict[str, Any] = field(default_factory=dict)
    anyway: bool = False
    amendable: tuple[dict[str, Any], ...] = ()
    """The fields that may be amended, each with the value it had as its default."""
    amends: str = ""
    calls: tuple[tuple[str, dict[str, Any], str], ...] = ()
    """The steps still to run, with their arguments and acting side. The first is waiting for an answer."""
    started: bool = False
    journal: dict[str, Any] = field(default_factory=dict)
    """Dice and answers by name, so that a step runs again to the same place."""
    uses: dict[str, int] = field(default_factory=dict)
    """How often each name was used by the steps that have ended."""
    undone: bool = False

    def disclose(self, viewer: str, world: World) -> Thing | None:
        # Not `calls`: that a deed is still waiting can betray who is being asked.
        return self.showing("name", "action", "amendable", "undone") if viewer == self.side else None


@dataclass(frozen=True, kw_only=True)
class Question(Thing):
    """An open question for one side, with that side's ids in its fields."""

    kind = "question"
    in_position = False

    title: str = ""
    rule: str = ""
    help: str = ""
    form: tuple[dict[str, Any], ...] = ()
    deed: Id = NONE
    key: str = ""
    purpose: str = "answer"
    cell: dict[str, str] = field(default_factory=dict)

    @property
    def fields(self) -> Fields:
        return [Field(**stored) for stored in self.form]

    def disclose(self, viewer: str, world: World) -> Thing | None:
        return self.showing("title", "rule", "help", "form", "purpose") if viewer == self.side != UMPIRE else None


@dataclass(frozen=True, kw_only=True)
class Waiting(Public):
    """A pause that the rules make public. It stays until every answer is in, so it never says who has answered."""

    kind = "waiting"
    in_position = False

    deed: Id = NONE

    def disclose(self, viewer: str, world: World) -> Thing | None:
        return self.showing("name")
