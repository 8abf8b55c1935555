"""The light ground game: ground units that are only on the board, and what their owner says of them in a combat."""

from collections.abc import Sequence
from dataclasses import dataclass

from referee.engine.state.world import World
from referee.rules.light_game import LightGame
from referee.rules.red_strike.counters.ground_counters import REAR_ROLES, tracks_ground
from referee.rules.red_strike.counters.units import Unit

LIGHT = LightGame(beside=REAR_ROLES)


@dataclass(frozen=True, kw_only=True)
class Stated:
    """One side of a combat. It is stored in its battle, by these names."""

    strengths: Sequence[int]
    """One for each stack that takes a formation of its own."""
    units: Sequence[int]
    regiments: int
    """The least RE of its size."""
    unsupplied: int = 0
    """How much of the first stack's strength is out of supply."""
    hardened: bool = False
    fresh: bool = False
    armor: bool = False
    breakthrough: bool = False


def plays_light(world: World, side: str) -> bool:
    """Whether it has entered no assault unit. Ask it only for that side, since the answer may be its secret."""
    if world.blind:
        return False
    return not tracks_ground(world) or not world.select(Unit, side).having(lambda unit: unit.is_assault)
