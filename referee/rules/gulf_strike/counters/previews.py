"""What an action would come to, worked out on a table that is thrown away."""

from collections.abc import Callable

from referee.engine.errors import Refusal
from referee.engine.play.table import StepContext, Table
from referee.engine.state.questions import Pause
from referee.engine.state.world import View, World


class _Trial(Table):
    def __init__(self, t: Table) -> None:
        super().__init__(t, t.side, t.supplies)
        self._earnest = t

    def known_to(self, side: str) -> World:
        return self._earnest.known_to(side)


def try_out(t: Table, act: Callable[[Table], None]) -> None:
    """Run `act` for its rule checks alone, on a table that is thrown away."""
    act(_Trial(t).after(t))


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
