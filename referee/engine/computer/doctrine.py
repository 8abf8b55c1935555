"""What a title tells the computer: tactics that turn its seat's view into orders."""

import hashlib
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, TypeVar

from referee.engine.forms.fields import Field, Values
from referee.engine.play import timing
from referee.engine.running import offers
from referee.engine.state.questions import Question
from referee.engine.state.world import View, World
from referee.engine.steps import Action
from referee.engine.things import Thing

T = TypeVar("T")
C = TypeVar("C", bound=Thing)


@dataclass(frozen=True)
class Order:
    """A form as the computer would send it. What it leaves out has its default."""

    to: Action[...] | Question
    fields: Values = field(default_factory=dict)
    once_a: Literal["phase", "turn", "game"] = "phase"
    """The same order is given no oftener, so a tactic need not remember that it has tried."""
    tag: object = ""
    """Tells it from an order with the same fields, where that may be given again."""


@dataclass(frozen=True)
class Whim:
    """Chance that differs from game to game, and gives one key the same answer however often it is asked."""

    seed: bytes

    def share(self, *key: object) -> float:
        """From 0 up to 1."""
        return int.from_bytes(hashlib.sha256(self.seed + repr(key).encode()).digest()[:6]) / 2**48

    def pick(self, options: Sequence[T], *key: object) -> T:
        return options[int(self.share(*key) * len(options))]

    def weighed(self, worth: float, *key: object) -> float:
        """Give or take a fifth, so that plans of nearly the same worth take turns."""
        return worth * (0.8 + 0.4 * self.share(*key))


@dataclass(frozen=True)
class Mind:
    """All that a tactic has to go by."""

    view: View
    whim: Whim

    @property
    def side(self) -> str:
        return self.view.viewer

    @property
    def enemy(self) -> str:
        return self.view.enemy(self.side)

    def may(self, action: Action[...]) -> bool:
        """Whether it is on offer, and the timetable allows it now."""
        return offers.open_to(self.view, action) and not timing.objection(self.view, self.side, action.id)

    def form(self, action: Action[...], /, **chosen: Any) -> dict[str, Field]:
        return {each.name: each for each in offers.form(self.view, action, chosen)}

    def offered(self, cls: type[C], field: Field | None) -> list[C]:
        """What a field lists, less what it folds away as unfit."""
        if not field:
            return []
        things = self.view.remaining(cls, [id for id, _ in field.choices])
        return [each for each in things if not offers.why_aside(self.view, field, each.id)]


Tactic = Callable[[Mind], Iterable[Order]]
Reply = Callable[[Mind, Question], Iterable[Order]]


@dataclass(frozen=True)
class Doctrine:
    """The first order that the rules accept is played, and then the tactics are asked again from the top."""

    tactics: Sequence[Tactic]
    """The most urgent first. They are asked in the enemy's phases too. When none has an order left, it is Done."""
    replies: Sequence[Reply]
    """To a question: actions that it invites, and answers. With none, the question gets its likeliest answer."""
    lacks: Callable[[View], Iterable[str]]
    """What a new game is missing for this side to be played, each in a few words."""
    score: Callable[[World, str], int]
    """A side's points by the scenario's own measure. Doctrines are compared by it."""
