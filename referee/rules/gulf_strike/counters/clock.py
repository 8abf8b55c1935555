"""Where in the game we are, and the public record of what has happened in the war."""

from dataclasses import dataclass, field

from referee.engine.play.turns import Turn, in_phase, phase
from referee.engine.state.world import World
from referee.engine.things import Public


@dataclass(frozen=True, kw_only=True)
class War(Public):
    kind = "war"

    first_chemical: int = 0
    events: tuple[int, ...] = ()
    alliances: dict[str, str] = field(default_factory=dict)
    """The countries whose leaning an event has changed."""
    soviets_fired: bool = False
    us_attacked: bool = False
    head_attacked_in: int = 0
    head_returns_in: int = 0
    combats_in: int = 0
    """The last `moment` in which a combat was declared."""
    ground_moves: int = 0
    straits_cover: str = ""
    """The side whose detection alone covers the Straits of Hormuz."""
    grid_hex_cleared: bool = False
    """Scenario 4: no Iraqi unit is left in F-06."""
    result: str = ""
    """Of a game that ended in format 1. The turn has it now."""


def turn(world: World) -> int:
    return world.one(Turn).number


def stage(world: World) -> int:
    """The Action Stage, or 0 outside them."""
    last = phase(world).id[-1]
    return int(last) if last.isdigit() else 0


def moment(world: World) -> int:
    """The Game-Turn and Action Stage as one number: 32 is the second stage of turn 3."""
    return 10 * turn(world) + stage(world)


def half_turn(world: World) -> int:
    """A count that rises as each End Stage begins, and again as it ends."""
    return 2 * turn(world) + in_phase(world, "end")


def this_turn(world: World, when: int) -> bool:
    return when // 10 == turn(world)


def is_kept(world: World) -> bool:
    return bool(world.option("track_sequence"))


def attacker(world: World) -> str:
    """Who may declare combat in this stage [Ground-Ground Combat]."""
    holder = world.one(Turn).initiative
    return world.enemy(holder) if stage(world) == 3 else holder
