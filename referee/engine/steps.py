"""What a title is made of: steps, actions, events and phases. `play/declare.py` has the decorators that make them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from inspect import signature
from typing import Any, Concatenate, Generic, Literal, ParamSpec

from referee.engine.forms.fields import Field, Fields, Values
from referee.engine.things import AnyWorld

P = ParamSpec("P")
Undo = Literal["free", "free-at-table", "free-if-alone", "consent", "never"]
CORRECTIONS, SETTINGS, BOARD, TEAM = "Corrections", "Settings", "Your board", "Team and messages"
BESIDE_THE_GAME = (SETTINGS, BOARD, TEAM, "Notes", "Umpire")
"""The groups of actions that move no counter."""


@dataclass(frozen=True)
class Step(Generic[P]):
    """A short function that may roll and ask. It runs again after each answer, and takes effect when it ends.

    Its id and keyword arguments are stored while it waits, so keep both stable.
    """

    id: str
    run: Callable[Concatenate[AnyWorld, P], None]
    rules: tuple[str, ...] = ()


@dataclass(frozen=True)
class Action(Step[P]):
    """A step that a seat starts with a form. The form's values are its keyword arguments."""

    title: str = ""
    group: str = ""
    form: Callable[[AnyWorld, Values], Fields] = lambda view, chosen: ()
    when: Callable[[AnyWorld], bool] = lambda view: True
    """Whether it is offered at all, for instance under this game's options."""
    now: Callable[[AnyWorld], bool] = lambda view: False
    """Whether it belongs on the home page, at those times at which the timetable allows it."""
    undo: Undo = "consent"
    """Free only for kinds of action that can never roll or reveal; some can do so only in a blind game.

    One that is `free-if-alone` is free at one board unless it rolled, or changed something of the enemy's.
    """
    probes: Callable[[AnyWorld, str], bool] = lambda world, side: False
    """Whether, by what is public, a side learns something even when nothing comes of it. Its undo is then not free."""
    umpire: bool = False
    forecast: Callable[[AnyWorld, Values], Any] | None = None
    verb: str = ""
    help: str = ""
    either_amends: bool = False
    """The other side may ask to amend its result, and so sees its amendable fields."""
    reveals: bool = False
    """Its result can open a secret, so no side amends it alone."""

    @property
    def edits(self) -> bool:
        """Its form shows what stands now, so a field that its user leaves alone is not to undo a later change."""
        return self.verb == "Save"

    @property
    def is_play(self) -> bool:
        """Whether an open question's holds bind it."""
        return self.group not in (CORRECTIONS, *BESIDE_THE_GAME)


@dataclass(frozen=True)
class Menu:
    """The actions that are listed before and after the rest, which go by id."""

    first: Sequence[Action[...]] = ()
    last: Sequence[Action[...]] = ()


@dataclass(frozen=True)
class Event(Generic[P]):
    """Something that happens, with the keyword arguments that it hands to its steps."""

    name: str
    arguments: tuple[str, ...] = field(default=(), compare=False)

    def runs(self, *steps: Step[...]) -> "Upon":
        if not steps:
            raise ValueError(f"The event “{self.name}” has no steps.")
        for step in steps:
            signature(step.run).bind(None, **dict.fromkeys(self.arguments))
        return Upon(self, steps)

    def runs_nothing(self) -> "Upon":
        """For an event of the engine's or of shared rules for which this title has no rule."""
        return Upon(self, ())


def event(declaration: Callable[P, None]) -> Event[P]:
    """An event with the name and the arguments of a function that has no body."""
    return Event(declaration.__name__, tuple(signature(declaration).parameters))


@dataclass(frozen=True)
class Upon:
    """One entry in an order of play."""

    event: Event[...]
    steps: tuple[Step[...], ...]


def begins(stage: str) -> Event[[]]:
    return Event(f"{stage} begins")


def ends(stage: str) -> Event[[]]:
    return Event(f"{stage} ends")


class StageName(StrEnum):
    """A title lists in a subclass the ids and tags of those phases that have upkeep."""

    @property
    def begins(self) -> Event[[]]:
        return begins(self)

    @property
    def ends(self) -> Event[[]]:
        return ends(self)


@dataclass(frozen=True)
class Phase:
    id: str
    title: str
    rule: str
    active: Callable[[AnyWorld], Sequence[str]] = lambda world: world.sides
    """Who acts in it, and must be done before it ends. With nobody it is only upkeep, and passes by itself."""
    tags: tuple[str, ...] = ()
    """Its id and each tag name a stage, which begins and ends with it."""
    hint: str = ""
    """Shown in the first game turn, or whenever the phase comes up if it is `rare`."""
    rare: bool = False
    check: Callable[[AnyWorld], None] = lambda t: None
    """Run when a side is done with it, to warn of what that side has forgotten."""
    stops_a_pass: Callable[[AnyWorld, str], bool] = lambda world, side: False
    """Whether a side may have something to do in it that the app cannot see."""
    heading: str = ""
    """What it stands under in the table view's row of phases."""
    short: str = ""

    @property
    def short_title(self) -> str:
        return self.short or self.title.removesuffix(" Phase").removesuffix(" Stage")


@dataclass(frozen=True)
class Procedure:
    """One roll on typed values, needing no game: for Quick roll, `referee resolve` and what is kept on cardboard."""

    id: str
    title: str
    rules: tuple[str, ...]
    fields: Fields
    run: Callable[..., Mapping[str, Any]]

    @cached_property
    def amendable_fields(self) -> Fields:
        """In a game, any of its values can be put right after the roll."""
        return [replace(each, amendable=True) for each in self.fields]


@dataclass(frozen=True)
class Display:
    """A page like one of the paper displays. The stock template shows a list of panels."""

    id: str
    title: str
    build: Callable[[AnyWorld], Any]
    template: str
    when: Callable[[AnyWorld], bool]
    featured: bool = False
    """The table view's bars lead to it."""


@dataclass(frozen=True)
class Bars:
    """Amounts to compare, each as (name, side, value)."""

    label: str
    bars: Sequence[tuple[str, str, int]]

    @property
    def length(self) -> int:
        """The next round number above them all."""
        most = max(9, *(value for _, _, value in self.bars))
        unit: int = 10 ** (len(str(most)) - 1)
        return (most // unit + 1) * unit


@dataclass(frozen=True)
class Scale:
    """A row of boxes, each as (text, side), with a marker `at` one of them."""

    label: str
    boxes: Sequence[tuple[str, str]]
    at: int
    reading: str


@dataclass(frozen=True)
class Gauge:
    """Short readings for the top of the home page, as (label, value)."""

    read: Callable[[AnyWorld], Sequence[tuple[str, str]]]
    draw: Callable[[AnyWorld], Sequence[Bars | Scale]] | None = None
    """The tracks that the table view shows in their place."""


@dataclass(frozen=True)
class Option:
    """A setting of a game, chosen when it is made and changed in the open."""

    field: Field
    group: str = "Rules"
    fixed: bool = False
    """Read once at the start, such as a starting supply level."""
    guards: bool = False
    """It keeps a secret, so one side cannot change it alone."""
    fog: bool = False
    """It hides units that a mere placement can find, so while it is on an undo is treated as in a blind game."""
