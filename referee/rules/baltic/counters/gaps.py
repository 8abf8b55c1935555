"""A pause for a missing cell of the Sub-Target Table must not tell the attacker one hit from another [35.82]."""

from collections.abc import Iterator
from contextlib import contextmanager

from referee.engine.forms.fields import choice
from referee.engine.play.table import Table
from referee.engine.state.questions import Pause
from referee.engine.state.world import World
from referee.rules.baltic.counters.ships import Ship

CHART = "sub-target"


def _has_gaps(world: World, side: str) -> bool:
    """In any row that has been begun, or that any of this side's ships needs."""
    rows = {row for row, _ in world.owners_cells(CHART, side)}
    rows |= {ship.target_class.upper() for ship in world.all(Ship, side) if ship.target_class}
    return any(not world.cell(CHART, row, roll, side) for row in rows for roll in world.game.charts[CHART].columns)


@contextmanager
def hide_gaps(t: Table, ship: Ship) -> Iterator[None]:
    """Around a hit's sub-target roll. While the table has gaps, the owner is asked once whether or not it meets one."""
    # Each hit adds to what the ship has been dealt.
    key = f"gap/{ship.id}/{ship.dealt}"
    try:
        yield
    except Pause as pause:
        if any(need.purpose == "cell" for need in pause.needs):
            t.journal[key] = "met"
        raise
    if key not in t.journal and _has_gaps(t, ship.side):
        help = "This pause hides which hits find a gap in your Sub-Target Table. Fill the table in, and it stops."
        t.ask(ship.side, f"A sub-target of {ship.name} is hit", choice("go", "Go on", {"on": "Go on"}), help=help)
