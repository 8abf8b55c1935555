"""How far aircraft fly, and what a flight costs [8.6, 11.2, 22.1, 26.1, 30.7]."""

from collections.abc import Sequence

from referee.engine.hexes import is_lettered
from referee.engine.state.world import World
from referee.engine.things import Thing
from referee.rules.red_strike.battlefield import weather
from referee.rules.red_strike.counters.rounding import halved
from referee.rules.red_strike.counters.units import Unit, stack
from referee.rules.strike.counters import bands
from referee.rules.strike.counters.units import Marker, where

BOX_MP = 80
"""To leave or to enter a bombers' holding box."""
REFUELING_FACTOR = {"nato": 2, "wp": 3}


def allowance(world: World, unit: Unit, hex: str, to: Unit | None = None) -> int | None:
    """The MP that it has for the map, if it lands at `to`. It is taken to start in `hex` if its base has none."""
    if unit.ma is None:
        return None
    points = unit.ma
    if unit.refuelled:
        points *= 2  # [30.7]
    if weather.bad(world):
        points = halved(points)  # [30.14]
    base = world.find(Unit, unit.base)
    # The start decides the rounding, or a change of maps would take away MP that it needs to get home [11.2].
    if (base and base.is_box) or is_lettered((base and where(world, base)) or hex):
        points = bands.in_hexes(points, strategic=True) * bands.STRATEGIC_HEX
    if base and base.is_box:
        points -= BOX_MP  # To leave the box [26.1].
    if to and to.is_box:
        points -= BOX_MP  # To enter it.
    return points


def flying(world: World, marker: Marker, units: Sequence[Thing]) -> list[Unit]:
    """A flight moves whole. One that is only planned has nothing under it yet."""
    return stack(world, marker) or world.each(Unit, [unit.id for unit in units])


def left(world: World, marker: Marker, units: Sequence[Thing] = ()) -> int | None:
    known = [
        points for unit in flying(world, marker, units) if (points := allowance(world, unit, marker.hex)) is not None
    ]
    return min(known) - marker.spent if known else None
