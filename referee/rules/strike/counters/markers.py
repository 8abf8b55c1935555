"""Putting units under markers, moving the markers and lifting them."""

from collections.abc import Callable, Iterable, Sequence
from itertools import count
from string import ascii_uppercase
from typing import Any

from referee.engine.dice import derive_id
from referee.engine.play.table import Table
from referee.engine.play.turns import Turn
from referee.engine.state.world import World
from referee.engine.things import NONE, UMPIRE, Thing
from referee.engine.words import listed
from referee.rules import chores
from referee.rules.strike import events
from referee.rules.strike.counters.units import LastKnown, Marker, Unit, under, where


def onlookers(world: World, thing: Thing) -> tuple[str, ...]:
    """Who sees a marker or unit being handled: everyone at one board, but only its owner in a blind game."""
    if isinstance(thing, Unit | Marker) and thing.is_false:
        return (UMPIRE,)
    return (thing.side,) if world.blind else world.everyone


def combatants(world: World) -> tuple[str, ...]:
    """Who follows an air or naval combat. In a blind game the table does not."""
    return world.sides if world.blind else world.everyone


def knowers(world: World, unit: Unit) -> tuple[str, ...]:
    """Who may be told of this unit by name. In a blind game, the enemy is told of a contact apart from its owner."""
    return world.everyone if unit.is_public(world) or (unit.detected and not world.blind) else (unit.side,)


def tell_of(t: Table, to: Sequence[str], marker: Marker, words: Callable[[str], str], rule: str = "") -> None:
    """Put into `words` the name by which each hearer knows the marker.

    In a blind game each has a line of its own, or the owner would learn which of its units are detected.
    """
    for viewers in [(each,) for each in to] if t.blind else [to]:
        t.tell(viewers, words(t.fresh(marker).known_as(t, viewers[0])), rule)


def last_moved(markers: Iterable[Marker]) -> Marker | None:
    return max(markers, key=lambda marker: marker.stamp, default=None)


def free_labels(t: Table, side: str, prefix: str) -> Iterable[str]:
    taken = {marker.name for marker in t.all(Marker, side)}
    labels = (f"{prefix} {ascii_uppercase[n % 26]}{n // 26 or ''}" for n in count())
    return (label for label in labels if label not in taken)


def label(t: Table, side: str, prefix: str, seed: str) -> str:
    """A blind game's label, such as "Air K7Q". Letters in order would count the markers that the enemy cannot see."""
    return f"{prefix} {derive_id(t.supplies.secret, 'label', side, seed)[:3].upper()}"


def _next_stamp(t: Table, side: str) -> int:
    return 1 + max((marker.stamp for marker in t.all(Marker, side) if not marker.is_false), default=0)


def new_marker(t: Table, units: Sequence[Unit], prefix: str, hex: str, **values: Any) -> Marker:
    """Put units under a new marker labelled like "Air C"."""
    side = units[0].side
    lead = min(units, key=lambda unit: (unit.type == "submarine", unit.name))
    name = label(t, side, prefix, lead.id) if t.blind else next(iter(free_labels(t, side, prefix)))
    domain = "naval" if units[0].is_naval else "air"
    marker = t.add(Marker(side=side, name=name, domain=domain, hex=hex, stamp=_next_stamp(t, side), **values))
    return join(t, units, marker)


def _hand_over_label(t: Table, units: Sequence[Unit], marker: Marker) -> None:
    """A contact keeps its label as it leaves or joins hidden units, or the change would tell the enemy of them."""
    seen = [unit for unit in map(t.fresh, units) if unit.detected and unit.marker]
    if not t.blind or not seen or t.fresh(marker).seen:
        return
    old = t.get(Marker, seen[0].marker)
    if all(unit in seen for unit in under(t, old) if unit.detected):
        t.change(marker, alias=old.contact_name)
        t.change(old, alias=label(t, old.side, old.name.split()[0], marker.id))


def join(t: Table, units: Sequence[Unit], marker: Marker) -> Marker:
    _hand_over_label(t, units, marker)
    for unit in units:
        leave(t, unit)
        t.change(unit, marker=marker.id, hex="" if unit.is_naval else unit.hex)
    tidy(t, marker)
    return t.fresh(marker)


def leave(t: Table, unit: Unit) -> None:
    """Take a unit from under its marker. A ship stays in the hex."""
    unit = t.fresh(unit)
    if marker := t.find(Marker, unit.marker):
        t.change(unit, marker=NONE, hex=marker.hex if unit.is_naval else unit.hex)
        tidy(t, marker)


def tidy(t: Table, marker: Marker) -> None:
    """Keep what a marker shows true to the units under it; lift it if there are none."""
    if units := under(t, marker):
        t.change(marker, covered=any(not u.detected for u in units), seen=any(u.detected for u in units))
    else:
        t.remove(marker)


def trail_to(world: World, marker: Marker, hex: str) -> tuple[str, ...]:
    """Its trail once it is in `hex`. A blind game needs none: the app reacts for the enemy in every hex."""
    if world.blind:
        return ()
    trail = marker.trail or (marker.hex,)
    return tuple(filter(None, trail if trail[-1] == hex else (*trail, hex)))


def move(t: Table, marker: Marker, hex: str) -> Marker:
    trail = trail_to(t, t.fresh(marker), hex)
    return t.change(marker, hex=hex, stamp=_next_stamp(t, marker.side), trail=trail, sighted_in="")


def reveal(t: Table, units: Sequence[Unit], rule: str) -> None:
    """Make units detected, and say what was found."""
    hidden = [unit for unit in map(t.fresh, units) if unit.is_hidden(t)]
    stacked = {each.id: each for unit in hidden for each in (unit, *unit.found_with(t))}
    found = [t.change(unit, detected=True) for unit in stacked.values() if unit.is_hidden(t)]
    if not found:
        return
    side = found[0].side
    hex = where(t, found[0])
    told = (t.enemy(side),) if t.blind else t.everyone
    names = listed(f"{u.name} ({u.model})" if u.model not in u.name else u.name for u in found)
    t.tell(told, f"Detected{f' at {hex}' if hex else ''}: {names}.", rule, "result")
    for trace in t.all(LastKnown, t.enemy(side)):
        if any(trace.name in unit.names for unit in found):
            t.remove(trace)
    for marker in filter(None, (t.find(Marker, id) for id in dict.fromkeys(unit.marker for unit in found))):
        if not marker.seen:
            t.change(marker, detected_in=marker.hex)
        tidy(t, marker)
        if not t.blind:
            rest = "Other units there stay undetected." if t.fresh(marker).covered else ""
            chores.give(t, t.everyone, f"Show these counters from {t.side_name(side)}'s {marker.name}. {rest}".strip())


def conceal(t: Table, units: Sequence[Unit]) -> None:
    """Make units undetected. In a blind game the enemy keeps the last known position of any but an aircraft."""
    for unit in map(t.fresh, units):
        if t.blind and unit.detected and not unit.is_air:
            place = {"hex": where(t, unit), "domain": "naval" if unit.is_naval else "ground"}
            t.change(LastKnown(side=t.enemy(unit.side), name=unit.name), turn=t.one(Turn).number, **place)
        if marker := t.find(Marker, t.change(unit, detected=False).marker):
            tidy(t, marker)
            if t.blind and marker.seen and marker.domain == "naval" and not t.fresh(marker).seen:
                t.change(marker, alias=label(t, marker.side, marker.name.split()[0], marker.contact_name))


def eliminate(t: Table, unit: Unit) -> None:
    leave(t, unit)
    t.change(unit, lost=True, task="", aborted=False)
    t.trigger(events.eliminated, unit=unit.id)
