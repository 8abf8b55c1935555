"""Supply and victory points by turn, drawn for the table."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate

from referee.engine.play.declare import display, step
from referee.engine.play.table import Table
from referee.engine.play.turns import Turn
from referee.engine.state.world import View, World
from referee.engine.things import Thing
from referee.rules.red_strike.politics.victory import Award
from referee.rules.strike import ledger

# The plotted area of a 320 by 150 drawing.
LEFT = 38
RIGHT = 310
TOP = 10
BOTTOM = 130


@dataclass(frozen=True, kw_only=True)
class SupplyHistory(Thing):
    """A side's level at the start, and as each later turn began. Whoever may see the level may see this."""

    kind = "supply-history"

    levels: tuple[int, ...] = ()

    def disclose(self, viewer: str, world: World) -> Thing | None:
        return self if viewer == self.side or ledger.is_public(world) else None


@step("note-supply-levels")
def note_supply_levels(t: Table) -> None:
    for side in t.sides:
        history = t.one(SupplyHistory, side)
        t.change(history, levels=(*history.levels, ledger.pool_of(t, side).points))


@dataclass(frozen=True)
class Series:
    side: str
    name: str
    values: Sequence[int]
    """At the start, at the end of each turn, and now."""
    points: Sequence[tuple[float, float]]


@dataclass(frozen=True)
class Plot:
    title: str
    series: Sequence[Series]
    x_ticks: Sequence[tuple[float, int]]
    y_ticks: Sequence[tuple[float, int]]


def _plot(view: View, title: str, values: Mapping[str, Sequence[int]]) -> Plot:
    turns = max(view.one(Turn).number, 5)
    every = [value for each in values.values() for value in each]
    round_steps: list[int] = [first * 10**power for power in range(9) for first in (1, 2, 5)]
    low = min(0, *every)
    stride = next(each for each in round_steps if 4 * each >= max(every))
    high = max(stride, -(-max(every) // stride) * stride)

    def x(turn: int) -> float:
        return round(LEFT + (RIGHT - LEFT) * turn / turns, 1)

    def y(value: int) -> float:
        return round(BOTTOM - (BOTTOM - TOP) * (value - low) / (high - low), 1)

    return Plot(
        title,
        [Series(s, view.side_name(s), each, [(x(n), y(v)) for n, v in enumerate(each)]) for s, each in values.items()],
        [(x(turn), turn) for turn in range(0, turns + 1, 1 + turns // 16)],
        [(y(value), value) for value in range(0, high + 1, stride)],
    )


def _victory_points(view: View, side: str) -> list[int]:
    gained = [0] * (view.one(Turn).number + 1)
    for each in view.all(Award, side):
        gained[min(each.turn, len(gained) - 1)] += each.points
    return list(accumulate(gained))


@display("plots", "Supply and victory by turn", template="red_strike/plots.html", featured=True)
def plots(view: View) -> list[Plot]:
    histories = view.all(SupplyHistory) if ledger.tracked(view) else []
    supply = {each.side: [*each.levels, ledger.pool_of(view, each.side).points] for each in histories}
    victory = _plot(view, "Victory points", {side: _victory_points(view, side) for side in view.sides})
    return [_plot(view, "Supply points", supply), victory] if supply else [victory]
