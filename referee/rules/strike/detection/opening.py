"""When play begins. Until then nothing is detected, so a slip in set-up gives nothing away."""

from dataclasses import dataclass

from referee.engine.play.table import Table
from referee.engine.play.turns import Turn, phase
from referee.engine.state.world import World
from referee.engine.things import Thing


@dataclass(frozen=True, kw_only=True)
class FirstMove(Thing):
    """With the sequence of play on cardboard, this is how the app knows that set-up is over. Nobody is told of it."""

    kind = "first-move"


def is_setting_up(world: World) -> bool:
    """Play begins with the first movement segment or, if the app does not keep the sequence, with the first move."""
    if world.one(Turn).number > 1 or world.all(FirstMove):
        return False
    phases = list(world.game.phases)
    return not any("movement" in each.tags for each in phases[: phases.index(phase(world)) + 1])


def note_move(t: Table) -> None:
    if not t.option("track_sequence") and is_setting_up(t):
        t.add(FirstMove())
