"""Damage that the defender rolls in secret [30.24]."""

from collections.abc import Sequence

from referee.engine.actions.common import write_cells
from referee.engine.play.table import Table
from referee.rules.strike.track import Shot

TRACK, ROW = "combat-track", "ground"


def learn_track(t: Table, keeper: str, strength: int) -> None:
    """Before the roll, ask for each missing box that it could reach. A pause after it would tell of a hit."""
    chart = t.game.charts[TRACK]
    reachable = (box for box in t.headings(TRACK)[1] if int(box) < strength)
    if not (fields := [chart.cell_field(box) for box in reachable if not t.cell(TRACK, ROW, box, keeper)]):
        return
    help = f"Read them from your {chart.where}. They are asked once. {chart.note}".strip()
    answer = t.ask(keeper, "The combat track's ground row", *fields, rule="30.24", help=help)
    write_cells(t, TRACK, ROW, {name.removeprefix("cell:"): hits for name, hits in answer.items()}, keeper)


def learn_track_for(t: Table, shots: Sequence[Shot]) -> None:
    if keeper := shots[0].private:
        learn_track(t, keeper, max(shot.rating - sum(value for value, _ in shot.modifiers) for shot in shots))
