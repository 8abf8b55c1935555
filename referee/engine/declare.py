"""What a game's modules declare: steps, actions, procedures and displays."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Concatenate, Generic, Literal, ParamSpec

from referee.engine.fields import Field, Fields, Values

if TYPE_CHECKING:
    from referee.engine.odds import Odds
    from referee.engine.table import Table
    from referee.engine.world import View

P = ParamSpec("P")
Form = Callable[["View", Values], Fields]
"""An action's fields, from the seat's view and what it has chosen so far."""
Test = Callable[["View"], bool]
Forecast = Callable[["View", Values], "Odds | None"]
"""An action's odds before committing, from the seat's view alone. Outcomes are short phrases."""
Undo = Literal["free", "free-at-table", "consent", "never"]
CORRECTIONS, SETTINGS = "Corrections", "Settings"
BESIDE_THE_GAME = (SETTINGS, "Notes", "Umpire")
"""The groups of actions that move no counter."""


def always(view: "View") -> bool:
    return True


def never(view: "View") -> bool:
    return False


def no_fields(view: "View", chosen: Values) -> Fields:
    return ()


@dataclass(frozen=True)
class Step(Generic[P]):
    """A short function that may roll and ask. It runs again after each answer, and takes effect when it ends.

    Its id and keyword arguments are stored while it waits, so keep both stable.
    """

    id: str
    run: Callable[Concatenate["Table", P], None]
    rules: tuple[str, ...] = ()
    on: str = ""
    """The event that queues it."""
    order: int = 0


def step(
    id: str, *, rules: Sequence[str] = (), on: str = "", order: int = 0
) -> Callable[[Callable[Concatenate["Table", P], None]], Step[P]]:
    return lambda run: Step(id, run, tuple(rules), on, order)


@dataclass(frozen=True)
class Action(Step[P]):
    """A step that a seat starts with a form. The form's values are its keyword arguments."""

    title: str = ""
    group: str = ""
    form: Form = no_fields
    when: Test = always
    """Whether it is offered at all, for instance under this game's options."""
    now: Test = never
    """Whether it belongs on the home page at this point in the turn."""
    undo: Undo = "consent"
    """Free only for kinds of action that can never roll or reveal; some can do so only in a blind game."""
    umpire: bool = False
    forecast: Forecast | None = None
    verb: str = ""
    help: str = ""
    either_amends: bool = False
    """The other side may ask to amend its result, and so sees its amendable fields."""
    reveals: bool = False
    """Its result can open a secret, so no side amends it alone."""

    @property
    def is_play(self) -> bool:
        """Whether an open question's holds bind it."""
        return self.group not in (CORRECTIONS, *BESIDE_THE_GAME)


def action(
    id: str,
    title: str,
    *,
    group: str,
    rules: Sequence[str] = (),
    form: Form = no_fields,
    when: Test = always,
    now: Test = never,
    undo: Undo = "consent",
    umpire: bool = False,
    forecast: Forecast | None = None,
    verb: str = "",
    help: str = "",
    order: int = 0,
    either_amends: bool = False,
    reveals: bool = False,
) -> Callable[[Callable[Concatenate["Table", P], None]], Action[P]]:
    return lambda run: Action(
        id,
        run,
        rules=tuple(rules),
        order=order,
        title=title,
        group=group,
        form=form,
        when=when,
        now=now,
        undo=undo,
        umpire=umpire,
        forecast=forecast,
        verb=verb or title,
        help=help,
        either_amends=either_amends,
        reveals=reveals,
    )


@dataclass(frozen=True)
class Procedure:
    """One roll on typed values, needing no game: for Quick roll, `referee resolve` and what is kept on cardboard."""

    id: str
    title: str
    rules: tuple[str, ...]
    fields: Fields
    run: Callable[..., Mapping[str, Any]]


def procedure(
    id: str, title: str, rules: Sequence[str], *fields: Field
) -> Callable[[Callable[..., Mapping[str, Any]]], Procedure]:
    return lambda run: Procedure(id, title, tuple(rules), fields, run)


@dataclass(frozen=True)
class Link:
    """A cell of a panel that leads to a thing's page."""

    text: str
    thing: str


@dataclass(frozen=True)
class Panel:
    title: str
    columns: Sequence[str] = ()
    rows: Sequence[Sequence[str | int | Link]] = ()
    note: str = ""


@dataclass(frozen=True)
class Display:
    """A page like one of the paper displays. The stock template shows a list of panels."""

    id: str
    title: str
    build: Callable[["View"], Any]
    template: str
    when: Test
    featured: str = ""
    """A template that also shows it on the table view's home page."""


def display(
    id: str, title: str, *, template: str = "play/panels.html", when: Test = always, featured: str = ""
) -> Callable[[Callable[["View"], Any]], Display]:
    return lambda build: Display(id, title, build, template, when, featured)


@dataclass(frozen=True)
class Gauge:
    """Short readings for the top of the home page, as (label, value)."""

    read: Callable[["View"], Sequence[tuple[str, str]]]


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
