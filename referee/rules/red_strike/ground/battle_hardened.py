"""Battle-hardened stacks: how the status is won and lost [15.4.1]."""

from collections.abc import Sequence
from dataclasses import dataclass

from referee.engine.play.declare import step
from referee.engine.play.table import Table
from referee.engine.things import Id, Thing
from referee.engine.words import listed
from referee.rules import chores
from referee.rules.red_strike.battlefield import command
from referee.rules.red_strike.battlefield.battles import Battle
from referee.rules.red_strike.counters.units import Unit
from referee.rules.strike.counters import markers


@dataclass(frozen=True, kw_only=True)
class Passage(Thing):
    """Units that have been put at the end of their move, and have yet to come through the hexes on the way."""

    kind = "passage"

    units: tuple[Id, ...] = ()


@step("harden-winners", rules=["15.4.1", "15.5.7"])
def harden(t: Table, battle: Id, winner: str) -> None:
    """The status is never lost and won in one combat, whether it went for a hit or with a change in the stack."""
    fight = t.get(Battle, battle)
    regulars = [unit for unit in fight.units(t, winner) if unit.id not in fight.veterans]
    if regulars and winner not in fight.forfeited:
        names = listed(t.change(unit, hardened=True).name for unit in regulars)
        chores.give(t, t.everyone, f"Mark {names} battle-hardened.", "15.4.1", news=f"Now battle-hardened: {names}.")


def soften(t: Table, units: Sequence[Unit]) -> None:
    """A stack whose composition changes is no longer battle-hardened [15.4.1]."""
    for unit in units:
        if t.fresh(unit).hardened:
            t.change(unit, hardened=False)
            t.tell(markers.knowers(t, unit), f"{unit.name} is no longer battle-hardened.", "15.4.1", "board")


@step("stack-loses-a-unit", rules=["15.4.1"])
def stack_loses_a_unit(t: Table, unit: Id) -> None:
    if not (lost := t.get(Unit, unit)).is_assault:
        return
    passage = next((each for each in t.all(Passage, lost.side) if lost.id in each.units), None)
    stack = command.troops_in(t, lost.hex, lost.side)
    soften(t, [each for each in stack if not passage or each.id in passage.units])
    # The defenders in a combat are one stack, even if the app has no hex for it.
    for fight in t.all(Battle):
        if fight.stage != "over" and not lost.hex and lost.id in fight.defenders:
            soften(t, fight.units(t, lost.side))


@step("stack-gains-a-reinforcement", rules=["15.4.1"])
def stack_gains_a_reinforcement(t: Table, units: Sequence[Id], hex: str) -> None:
    """A unit that enters a hex without ever having moved has been placed there."""
    if any(unit.is_assault and not unit.moved_in for unit in t.each(Unit, units)):
        soften(t, command.troops_in(t, hex, t.get(Unit, units[0]).side))


def leave_stacks(t: Table, units: Sequence[Unit]) -> None:
    """Only a combat unit that comes or goes alters a stack."""
    ids = {unit.id for unit in units}
    for origin in dict.fromkeys(unit.hex for unit in units):
        leaving = [unit for unit in units if unit.hex == origin]
        joining = [unit for unit in units if unit.hex != origin]
        staying = [unit for unit in command.troops_in(t, origin, units[0].side) if unit.id not in ids]
        if any(unit.is_assault for unit in (*staying, *joining)):
            soften(t, leaving)
        if any(unit.is_assault for unit in leaving):
            soften(t, staying)


def join_stack(t: Table, units: Sequence[Unit], hex: str) -> None:
    """`units` are all that set out for the hex, of which only the survivors get there."""
    ids = {unit.id for unit in units}
    for passage in t.all(Passage, units[0].side):
        if ids.intersection(passage.units):
            t.remove(passage)
    arriving = [unit for unit in units if not unit.lost]
    there = [unit for unit in command.troops_in(t, hex, units[0].side) if unit.id not in ids]
    if any(unit.is_assault for unit in there):
        soften(t, arriving)
    if any(unit.is_assault for unit in arriving):
        soften(t, there)
