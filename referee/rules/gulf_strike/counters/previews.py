"""A line in a form that says what an action would come to, from the seat's own view."""

from collections.abc import Callable

from referee.engine.errors import Refusal
from referee.engine.play.table import StepContext, Table
from referee.engine.state.questions import Pause
from referee.engine.state.world import View


def preview(view: View, work_out: Callable[[Table], str]) -> str:
    """What `work_out` says or is refused for, on a table that is thrown away; nothing if it needs a missing cell."""
    table = Table(view, view.viewer, StepContext())
    try:
        line = work_out(table)
    except Refusal as refusal:
        return str(refusal)
    except Pause:
        return ""
    return f"{line} Practice values." if table.practice_used else line
