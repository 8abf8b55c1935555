"""Deeds in progress, and the questions they wait on."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from referee.engine.forms.fields import Field, Fields
from referee.engine.state.world import View, World
from referee.engine.things import NONE, UMPIRE, Card, Id, Public, Thing

Purpose = Literal["answer", "dice", "cell", "request", "aside"]
"""A `request` for consent can be withdrawn by whoever made it. An `aside` holds only its own side's Done."""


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
    allows: Sequence[str] = ()
    """The actions in which its side may use what it holds, as close air support uses a declared combat."""
    purpose: Purpose = "answer"

    @property
    def is_read_off(self) -> bool:
        """It wants a number or a text that the app cannot even suggest, such as a counter's rating."""
        typed = (each for each in self.fields if each.type in ("number", "text", "lines"))
        return any(each.required and each.suggested is None for each in typed)


@dataclass(frozen=True)
class Need:
    """A question, and where its answer goes: under `key` in the journal, into the dice, or into a chart."""

    ask: Ask
    key: str
    cell: Mapping[str, str] = field(default_factory=dict)
    dice: Mapping[str, str] = field(default_factory=dict)
    """Each field's key in the journal. A key holds true ids, so it cannot be the field's name."""
    audience: Sequence[str] = ()
    """Who will see the working of those dice."""

    @property
    def purpose(self) -> Purpose:
        return self.ask.purpose


class Pause(Exception):
    """A step cannot go on until these are answered. With none, it waits for other deeds."""

    def __init__(self, *needs: Need) -> None:
        super().__init__(needs[0].ask.title if needs else "")
        self.needs = needs


@dataclass(frozen=True, kw_only=True)
class Deed(Thing):
    """One action of a side, from its form to its last step. Its name is the action's title."""

    kind = "deed"
    in_position = False

    about: str = ""
    """The units and hexes that it was given, as its side knew them."""
    moment: str = ""
    """The turn and phase in which it began."""
    by: str = ""
    """The seat of the commander who began it, where its side has any."""
    action: str = ""
    values: dict[str, Any] = field(default_factory=dict)
    anyway: bool = False
    amendable: tuple[dict[str, Any], ...] = ()
    """The fields that may be amended, each with the value it had as its default."""
    amendable_answers: dict[str, str] = field(default_factory=dict)
    """For those of them that came from a question, its key in the journal."""
    parent: str = ""
    """The deed that started it privately, and with which it is taken back."""
    amends: str = ""
    amended_by: str = ""
    overheard: str = ""
    """What the other side first heard of it, once that side may ask to amend it."""
    calls: tuple[tuple[str, dict[str, Any], str], ...] = ()
    """The steps still to run, with their arguments and acting side. The first is waiting for an answer."""
    started: bool = False
    journal: dict[str, Any] = field(default_factory=dict)
    """Dice and answers by name, so that a step runs again to the same place."""
    uses: dict[str, int] = field(default_factory=dict)
    """How often each name was used by the steps that have ended."""
    undone: bool = False

    @property
    def title(self) -> str:
        return f"{self.name}: {self.about}" if self.about else self.name

    def disclose(self, viewer: str, world: World) -> Thing | None:
        # Not `calls`: which steps are still to come can betray who is being asked.
        shown = self.showing("name", "about", "moment", "action", "amendable", "undone")
        if viewer == self.side:
            return shown.changed({"by": self.by}) if self.by else shown
        return shown.changed({"about": self.overheard}) if self.overheard and viewer in world.sides else None

    def card(self, view: View) -> Card:
        whose = "" if self.side == view.viewer else f"{view.side_name(self.side)}'s "
        return Card(f"{whose}{self.name}", self.about)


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
    by: str = ""
    """The commander whose own action it is part of."""
    key: str = ""
    purpose: str = "answer"
    cell: dict[str, str] = field(default_factory=dict)
    dice: dict[str, str] = field(default_factory=dict)

    @property
    def fields(self) -> Fields:
        return [Field(**stored) for stored in self.form]

    def disclose(self, viewer: str, world: World) -> Thing | None:
        shown = self.showing("title", "rule", "help", "form", "purpose", "by")
        return shown if viewer == self.side != UMPIRE else None


@dataclass(frozen=True, kw_only=True)
class Waiting(Public):
    """A pause that the rules make public. It stays until every answer is in, so it never says who has answered."""

    kind = "waiting"
    in_position = False

    deed: Id = NONE

    def disclose(self, viewer: str, world: World) -> Thing | None:
        return self.showing("name")


@dataclass(frozen=True, kw_only=True)
class Hold(Thing):
    """A paused deed as one side knows it. Its name is what that side is told, unless the pause is public."""

    kind = "hold"
    in_position = False

    deed: Id = NONE
    things: tuple[Id, ...] = ()
    questions: tuple[Id, ...] = ()
    """Those of the deed's questions that are put to this side."""
    allows: tuple[str, ...] = ()
    action: str = ""
    """The deed's action, if it names no thing by which a second go at it would be refused."""
    is_request: bool = False

    def disclose(self, viewer: str, world: World) -> Thing | None:
        return (
            self.showing("name", "deed", "things", "questions", "allows", "action", "is_request")
            if viewer == self.side
            else None
        )


BOOKKEEPING = (Deed, Question, Waiting, Hold)
"""The engine's own things, which no undo puts back."""
