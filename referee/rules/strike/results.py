"""Air and naval attacks for the table view. Units are named and placed only as far as every side knows them."""

import re
from collections.abc import Sequence

from referee.engine.play.table import PRACTICE, Table
from referee.engine.state.facts import Line
from referee.engine.state.results import Party, Result
from referee.engine.state.world import World
from referee.engine.things import TABLE
from referee.engine.words import count, listed
from referee.rules.strike.counters.units import Marker, Unit


def _seen(world: World, unit: Unit) -> Unit | None:
    seen = (world.find(Unit, unit.id) or unit).disclose(TABLE, world)
    return seen if isinstance(seen, Unit) else None


def seen_at(world: World, unit: Unit) -> str:
    if not (seen := _seen(world, unit)):
        return ""
    if marker := world.find(Marker, seen.marker):
        shown = marker.disclose(TABLE, world)
        return shown.hex if isinstance(shown, Marker) else ""
    base = world.find(Unit, seen.base)
    return seen_at(world, base) if base else seen.hex


def scored(hits: int) -> str:
    return count(hits, "hit") if hits else "No hits"


def party(world: World, side: str, units: Sequence[Unit], loss: str = "") -> Party:
    names = (seen.name for unit in units if (seen := _seen(world, unit)) and seen.name)
    return Party(side, listed(dict.fromkeys(names)), loss=loss)


def _is_between_the_sides(t: Table) -> bool:
    """Whether both sides follow what is going on, and the table does not, as in a blind game."""
    return TABLE not in t.audience and set(t.sides) <= set(t.audience)


def _told_to_both(t: Table) -> list[Line]:
    return [line for line in t.lines if set(t.sides) <= set(line.to)]


def _fighters(t: Table, side: str, units: Sequence[Unit], loss: str = "") -> Party:
    """Of a fight that the table does not follow, only those that both sides have just heard named."""
    if not _is_between_the_sides(t):
        return party(t, side, units, loss)
    heard = "\n".join(line.text for line in _told_to_both(t))
    names = (unit.name for unit in units if re.search(rf"(?<!\w){re.escape(unit.name)}(?!\w)", heard))
    return Party(side, listed(dict.fromkeys(names)), loss=loss)


def _targets(t: Table, side: str, units: Sequence[Unit]) -> Party:
    """An attack names its target to both sides."""
    return Party(side, listed(unit.name for unit in units)) if _is_between_the_sides(t) else party(t, side, units)


def _in_words(world: World, result: Result) -> str:
    names = [each.units or world.side_name(each.side) for each in result.parties]
    losses = [f"{world.side_name(each.side)} takes {each.loss}" for each in result.parties if each.loss]
    return f"{result.title}: {' against '.join(names)}. {result.outcome or listed(losses)}."


def show(t: Table, result: Result, *, has_working: bool = True) -> None:
    """A result that both sides hear. If the table does not, it is told this much, without the dice.

    Both sides can see that screen, so neither the card nor its absence may depend on who has detected what.
    """
    if not _is_between_the_sides(t):
        t.show_result(result)
        return
    notices = [line.text for line in _told_to_both(t) if has_working and line.text.endswith(PRACTICE)]
    with t.among((TABLE,)):
        t.say(_in_words(t, result))
        t.show_result(result)
        for notice in notices:
            t.say(notice, style="notice")


def _attack(t: Table, title: str, attacker: Party, targets: Sequence[Unit], outcome: str, hex: str) -> Result:
    parties = attacker, _targets(t, t.enemy(attacker.side), targets)
    return Result(title, parties, outcome=outcome, hex=seen_at(t, targets[0]) if targets else hex)


def show_attack(
    t: Table, title: str, firers: Sequence[Unit], targets: Sequence[Unit], outcome: str, hex: str = ""
) -> None:
    """`hex` is for an attack that has no unit as its target."""
    show(t, _attack(t, title, _fighters(t, firers[0].side, firers), targets, outcome, hex))


def show_unseen_attack(t: Table, title: str, side: str, targets: Sequence[Unit], is_hit: bool, hex: str) -> None:
    """The same whether or not the enemy knows what fired."""
    outcome = "It hits" if is_hit else "It misses"
    show(t, _attack(t, title, Party(side), targets, outcome, hex), has_working=False)


def show_air_combat(t: Table, ours: Sequence[Unit], theirs: Sequence[Unit], taken: int, dealt: int) -> None:
    sides = ((ours, taken), (theirs, dealt))
    parties = tuple(_fighters(t, units[0].side, units, count(hits, "hit")) for units, hits in sides)
    show(t, Result("Air combat", parties, hex=seen_at(t, theirs[0])))


def show_anti_air(t: Table, guns: Sequence[str], raid: Marker, outcome: str, hex: str, goes_on: bool = False) -> None:
    """`guns` are those that both sides have heard named, and `hex` is given only if both know it."""
    parties = Party(t.enemy(raid.side), listed(dict.fromkeys(guns))), Party(raid.side, raid.name)
    show(t, Result("Anti-air fire", parties, outcome=outcome, hex=hex, goes_on=goes_on))
