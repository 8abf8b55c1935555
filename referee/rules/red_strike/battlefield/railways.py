"""Railroad capacity [11.1.1.1]."""

from dataclasses import dataclass, field
from fractions import Fraction

from referee.engine.hexes import is_lettered
from referee.engine.map import terrain
from referee.engine.play.table import Table
from referee.engine.play.turns import Turn
from referee.engine.state.world import World
from referee.engine.things import Public, Thing
from referee.rules.red_strike.battlefield import hexmarks

NO_LINE = "none"


@dataclass(frozen=True, kw_only=True)
class Railway(Thing):
    kind = "railway"

    capacity: int | None = None
    """RE a game turn by the scenario; None until it is first needed."""
    lost: int = 0
    places: tuple[str, ...] = ()
    """The hexes of the cities and ports that are counted in `lost`."""
    turn: int = 0
    halves_used: int = 0
    """Half REs carried in `turn`."""


@dataclass(frozen=True, kw_only=True)
class Lines(Public):
    """What the app has been told of the lines of communication."""

    kind = "lines"

    through: dict[str, str] = field(default_factory=dict)
    """The line in each hex that has been interdicted."""
    repaired: dict[str, int] = field(default_factory=dict)
    """The last game turn with a repair, by line, or by hex where the line is not known."""


def is_on_a_line(world: World, hex: str) -> bool:
    """A strategic hex is taken to be, unless NATO has said otherwise or the lines are painted elsewhere."""
    if line := world.one(Lines).through.get(hex):
        return line != NO_LINE
    painted = [each for each, features in terrain.painted(world).features.items() if "loc" in features]
    return not painted or hex in painted


def _used(world: World, railway: Railway) -> Fraction:
    return Fraction(railway.halves_used if railway.turn == world.one(Turn).number else 0, 2)


def line_damage(world: World) -> list[hexmarks.HexMark]:
    """The hexes of the strategic map that NATO has hit."""
    return [mark for mark in hexmarks.marks(world, hexmarks.INTERDICTION, "nato") if is_lettered(mark.hex)]


def room_by_rail(world: World, side: str) -> Fraction:
    railway = world.one(Railway, side)
    # A hit on a line of communication counts here while it stands, and in `lost` once it is repaired.
    hits = sum(mark.hits for mark in line_damage(world) if is_on_a_line(world, mark.hex)) if side == "wp" else 0
    return max(Fraction(), (railway.capacity or 0) - railway.lost - hits - _used(world, railway))


def carry(t: Table, side: str, regiments: Fraction) -> None:
    railway = t.one(Railway, side)
    room = room_by_rail(t, side)
    t.require(regiments <= room, f"That is {float(regiments):g} RE; the railroad has {float(room):g} left.", "11.1.1.1")
    t.change(railway, turn=t.one(Turn).number, halves_used=int(2 * (_used(t, railway) + regiments)))
    t.tell(side, f"The railroad has {float(room_by_rail(t, side)):g} RE left this turn.", "11.1.1.1", "working")


def lose_capacity(t: Table, side: str, hex: str) -> None:
    """For a city or a port on the Operational Map. Each hex counts once, however often it is captured or destroyed."""
    railway = t.one(Railway, side)
    if not hex or not (is_lettered(hex) or hex in railway.places):
        t.change(railway, lost=railway.lost + 1, places=(*railway.places, hex))
        t.tell(side, "Your railroad capacity falls by 1 RE for good.", "11.1.1.1", "working")
