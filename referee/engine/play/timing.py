"""Reading a title's timetable. Menus and the check before each action both come here."""

from typing import NamedTuple

from referee.engine.forms.fields import Values
from referee.engine.play.declare import never
from referee.engine.play.table import Table
from referee.engine.play.turns import in_phase, is_active, phase
from referee.engine.state.world import View, World
from referee.engine.steps import Action
from referee.engine.timetable import Window


class Objection(NamedTuple):
    reason: str
    rule: str


def phasing(world: World, side: str) -> bool:
    """For a window's `who`: the side whose segment it is."""
    return is_active(world, side)


def non_phasing(world: World, side: str) -> bool:
    return not is_active(world, side)


def _is_open(world: World, side: str, window: Window) -> bool:
    if not world.option("track_sequence"):
        return True
    return (not window.stages or in_phase(world, *window.stages)) and window.who(world, side)


def has_window(world: World, side: str, action: str) -> bool:
    """Whether this phase is one for the action, its prerequisites aside. A skipped one is taken to come up."""
    is_skipped = not phase(world).active(world)
    windows = world.game.timetable_rows[action].windows
    return any(in_phase(world, *each.stages) if is_skipped else _is_open(world, side, each) for each in windows)


def _unmet(world: World, side: str, window: Window, values: Values) -> Objection | None:
    found = (Objection(each.objection(world, side, values), each.rule) for each in window.needs)
    return next((each for each in found if each.reason), None)


def objection(world: World, side: str, action: str, values: Values | None = None) -> Objection | None:
    """What the timetable has against a side's taking the action with this id now, with these of its form's values."""
    if side not in world.sides or not (row := world.game.timetable_rows.get(action)):
        return None
    unmet = [_unmet(world, side, window, values or {}) for window in row.windows if _is_open(world, side, window)]
    if not unmet:
        return Objection(row.otherwise, row.rule)
    return unmet[0] if all(unmet) else None


def in_season(view: View) -> list[str]:
    """The ids of the few actions that may be due in this phase, whatever the counters do."""

    def is_open(id: str) -> bool:
        row = view.game.timetable_rows.get(id)
        return not (row and view.is_side) or any(_is_open(view, view.viewer, window) for window in row.windows)

    return [id for id, action in view.game.actions.items() if action.now is not never and is_open(id)]


def is_due(view: View, action: Action[...]) -> bool:
    """Whether it belongs on the seat's home page."""
    return not objection(view, view.viewer, action.id) and action.now(view)


def check(t: Table, action: str, values: Values) -> None:
    if found := objection(t, t.side, action, values):
        t.require(False, found.reason, found.rule, public=not t.game.timetable_rows[action].is_secret)
