"""A pause for a missing cell must not tell the attacker one secret roll from another [35.82, 35.84]."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from referee.engine.forms.fields import choice
from referee.engine.play.table import Table
from referee.engine.state.questions import Pause
from referee.engine.state.world import World


def in_rows(world: World, chart: str, rows: Iterable[str], side: str) -> bool:
    """Whether these rows have gaps, for that side."""
    return any(not world.cell(chart, row, roll, side) for row in rows for roll in world.game.charts[chart].columns)


@contextmanager
def hidden(t: Table, chart: str, rows: Iterable[str], side: str, title: str, subject: str) -> Iterator[None]:
    """Around the secret rolls for a `subject`. While `rows` have gaps, `side` is asked whether or not they meet one."""
    key = f"gap/{subject}"
    try:
        yield
    except Pause as pause:
        if any(need.cell.get("chart") == chart for need in pause.needs):
            t.journal[key] = "met"
        raise
    if key not in t.journal and in_rows(t, chart, rows, side):
        name = t.game.charts[chart].title
        help = f"This pause hides which rolls find a gap in your {name}. Fill the table in, and it stops."
        t.ask(side, title, choice("go", "Go on", {"on": "Go on"}), help=help)
