"""The one check of a hex that a unit is sent to, however it was given. It rests on what that unit's side knows."""

from collections.abc import Sequence

from referee.engine.map import terrain
from referee.engine.play.table import Table
from referee.engine.state.world import World
from referee.engine.things import Thing
from referee.engine.words import count


def fault(known: World, hex: str, unit: Thing | None = None) -> str:
    """Why the hex is no place for the unit, or for anything; empty if nothing is known against it."""
    if not hex:
        return ""
    if terrain.on_map(known, hex) is False:
        return f"{hex} is off the map."
    if not unit:
        return ""
    if barred := unit.barred_map(hex):
        return f"{unit.name} cannot be in {hex}: it is on the {barred}."
    if ground := unit.cannot_be_in(terrain.features(known, hex) or frozenset()):
        return f"{unit.name} cannot be in {hex}: it is {ground}."
    if holder := unit.kept_out_by(known, hex):
        return f"{hex} is held by {holder.name}."
    return ""


def out_of_reach(known: World, start: str, hex: str, reach: int | None) -> str:
    """By straight distance, which no path can better."""
    apart = known.distance(start, hex)
    if reach is None or apart is None or apart <= reach:
        return ""
    return f"{hex} is {count(apart, 'hex', 'hexes')} from {start}, and the most is {reach}."


def check(
    t: Table, hex: str, units: Sequence[Thing], *, start: str = "", reach: int | None = None, rule: str = ""
) -> None:
    """A rule check, put to the units' owner, or to the umpire who is moving them."""
    side = units[0].side if units and (t.side in t.sides or t.has_asked(units[0].side)) else t.side
    known = t.known_to(side)
    faults = (fault(known, hex), *(fault(known, hex, unit) for unit in units), out_of_reach(known, start, hex, reach))
    reason = next(filter(None, faults), "")
    t.require(not reason, reason, rule, side=side)
