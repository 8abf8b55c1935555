"""Who may do what, and when: the rows of a title's `timetable.py`. `play/timing.py` reads them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from referee.engine.forms.fields import Values
from referee.engine.steps import Action
from referee.engine.things import AnyWorld

Who = Callable[[AnyWorld, str], bool]
"""Whether a side is meant, in the present phase."""


def either(world: AnyWorld, side: str) -> bool:
    return True


@dataclass(frozen=True)
class Prerequisite:
    """The mode that its units must be in, or what must have happened first."""

    objection: Callable[[AnyWorld, str, Values], str]
    """Why it is not met, from what that side knows; empty if it is. A menu gives it none of the form's values."""
    rule: str


@dataclass(frozen=True)
class Window:
    """A time at which an action may be taken."""

    stages: tuple[str, ...]
    """Phases, by id or tag. With none, every phase."""
    who: Who
    needs: tuple[Prerequisite, ...]


def during(*stages: str, who: Who = either, needs: Sequence[Prerequisite] = ()) -> Window:
    return Window(stages, who, tuple(needs))


@dataclass(frozen=True)
class Row:
    actions: Sequence[Action[...]]
    windows: Sequence[Window]
    """Any one of them will do."""
    otherwise: str = ""
    """What a side is told outside them all."""
    rule: str = ""
    is_secret: bool = False
    """The enemy may not know of the action, and so is not told when the row is overridden."""


def at_any_time(*actions: Action[...]) -> Row:
    """For what the sequence of play does not bind, such as an order or a record of the board."""
    return Row(actions, [during()])
