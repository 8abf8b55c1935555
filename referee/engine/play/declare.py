"""The decorators with which a title declares its steps, actions, procedures and displays."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Concatenate, ParamSpec

from referee.engine.forms.fields import Field, Fields, Values
from referee.engine.play.odds import Odds
from referee.engine.play.table import Table
from referee.engine.state.world import View, World
from referee.engine.steps import Action, Display, Procedure, Step, Undo

P = ParamSpec("P")
Form = Callable[[View, Values], Fields]
"""An action's fields, from the seat's view and what it has chosen so far."""
Test = Callable[[View], bool]
Forecast = Callable[[View, Values], Odds | None]
"""An action's odds before committing, from the seat's view alone. Outcomes are short phrases."""


def always(view: View) -> bool:
    return True


def never(view: View) -> bool:
    return False


def no_fields(view: View, chosen: Values) -> Fields:
    return ()


def step(id: str, *, rules: Sequence[str] = ()) -> Callable[[Callable[Concatenate[Table, P], None]], Step[P]]:
    return lambda run: Step(id, run, tuple(rules))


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
    probes: Callable[[World, str], bool] = lambda world, side: False,
    umpire: bool = False,
    forecast: Forecast | None = None,
    verb: str = "",
    help: str = "",
    either_amends: bool = False,
    reveals: bool = False,
) -> Callable[[Callable[Concatenate[Table, P], None]], Action[P]]:
    return lambda run: Action(
        id,
        run,
        rules=tuple(rules),
        title=title,
        group=group,
        form=form,
        when=when,
        now=now,
        undo=undo,
        probes=probes,
        umpire=umpire,
        forecast=forecast,
        verb=verb or title,
        help=help,
        either_amends=either_amends,
        reveals=reveals,
    )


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


def display(
    id: str, title: str, *, template: str = "play/panels.html", when: Test = always, featured: bool = False
) -> Callable[[Callable[[View], Any]], Display]:
    return lambda build: Display(id, title, build, template, when, featured)
