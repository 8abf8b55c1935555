"""What leaves a source in the End Stage, whose activities come in any order [Sequence of Play].

The app judges supply last, once Supply Lines are set. A player could have judged it first, so these points still count.
"""

from dataclasses import dataclass

from referee.engine.play.table import Table
from referee.engine.play.turns import in_phase
from referee.engine.state.world import World
from referee.engine.things import Thing
from referee.rules.gulf_strike.counters import clock
from referee.rules.strike import ledger


@dataclass(frozen=True, kw_only=True)
class Outlay(Thing):
    """Points taken in one End Stage from the pool that is its name."""

    kind = "outlay"

    turn: int = 0
    spent: int = 0
    stored: int = 0
    """Put into depots."""


def of_pool(world: World, side: str, pool: str) -> Outlay:
    """In this Game-Turn."""
    last = next((each for each in world.all(Outlay, side) if each.name == pool), Outlay(side=side, name=pool))
    return last if last.turn == clock.turn(world) else last.changed({"spent": 0, "stored": 0})


def note(t: Table, pool: str, *, spent: int = 0, stored: int = 0) -> None:
    if ledger.tracked(t) and in_phase(t, "end"):
        so_far = of_pool(t, t.side, pool)
        t.change(so_far, turn=clock.turn(t), spent=so_far.spent + spent, stored=max(0, so_far.stored + stored))
