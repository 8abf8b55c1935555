"""What a title says about detection, and the record of who has tried for what."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from referee.engine.game import Game
from referee.engine.play.declare import step
from referee.engine.play.table import Table
from referee.engine.state.world import World
from referee.engine.things import NONE, Id, Thing
from referee.rules.strike.counters import bands
from referee.rules.strike.counters.bands import Span
from referee.rules.strike.counters.units import Marker, Unit, under
from referee.rules.strike.track import Modifiers, modified

TARGETS = {"air": ("air",), "naval": ("surface", "submarine")}
FARTHEST = 25
"""No unit detects beyond two Strategic hexes."""
RETRY_MP = 10
Address = tuple[str, str, str]
"""A chart, a row and a column."""


@dataclass(frozen=True)
class Look:
    """One attempt: the die is multiplied by `factor`, modified, and must not exceed `needed`."""

    needed: int
    modifiers: Modifiers = ()
    factor: int = 1

    def read(self, die: int) -> tuple[bool, str]:
        """Whether this die detects, and the working."""
        total, working = modified(die, [(die * (self.factor - 1), "stealth"), *self.modifiers])
        return total <= self.needed, working


def _plain_look(world: World, unit: Unit, targets: Sequence[Unit], span: Span, needed: int) -> Look | None:
    return Look(needed)


def _nothing_automatic(t: Table, marker: Marker) -> None:
    return None


def _never_blocked(world: World, unit: Unit, target: str, hex: str) -> bool:
    return False


def _nobody(world: World, marker: Marker) -> list[Any]:
    return []


@dataclass(frozen=True)
class Sensors:
    """A title declares one of these. A target is "air", "surface" or "submarine"."""

    rule: Callable[[World], str]
    banded: Callable[[World], bool]
    """One attempt in each range band, rather than one for each 10 MP that the target spends."""
    reach: Callable[[World, Unit, str], int | None]
    """A unit's greatest range in Operational hexes, or None. Units of one `likeness` must have the same."""
    number: Callable[[World, Unit, str, Span], int | Address]
    """The detection number at a range within reach, or the chart cell that holds it."""
    look: Callable[[World, Unit, Sequence[Unit], Span, int], Look | None] = _plain_look
    """The attempt against these very units, given the number. None if the rules bar it."""
    automatic: Callable[[Table, Marker], None] = _nothing_automatic
    """Reveals what a marker's hex gives away without any unit's attempt, in a blind game."""
    span: Callable[[World, str, str], Span | None] = bands.span
    is_blocked: Callable[[World, Unit, str, str], bool] = _never_blocked
    """Whether the map bars a unit's search for a kind of target in a hex, so that at a table it keeps its try."""
    beside: Callable[[World, Marker], list[Marker]] = _nobody
    """The other markers that a try at this one is also a try at. It rests on what both sides see at a table."""
    riders: Callable[[World, Marker], Sequence[Unit]] = _nobody
    """The detectors that move with a marker, though they are not under it."""


@cache
def _declared(game: Game) -> Sensors | None:
    return game.hook(Sensors)


def are_declared(world: World) -> bool:
    return _declared(world.game) is not None


def of(world: World) -> Sensors:
    return _declared(world.game) or Sensors(lambda _: "", lambda _: False, lambda *_: None, lambda *_: 0)


def _reach(world: World, unit: Unit, target: str) -> int | None:
    return world.figure((_reach, unit.likeness(), target), lambda: of(world).reach(world, unit, target))


def reaches(world: World, unit: Unit) -> dict[str, int]:
    """The unit's greatest range against each kind of target that it can detect."""
    found = {target: _reach(world, unit, target) for kinds in TARGETS.values() for target in kinds}
    return {target: reach for target, reach in found.items() if reach is not None}


def may_detect(world: World, unit: Unit) -> bool:
    return unit.is_watching and not (world.blind and unit.is_just_placed)


def within(world: World, span: Span, reach: int) -> bool:
    """On the Strategic Map a reach goes by the bands. Without them it is rounded to tens, like any range [1.8]."""
    if span.strategic and not of(world).banded(world):
        return span.range <= bands.in_hexes(reach, strategic=True)
    return bands.within(span, reach)


def covers(world: World, unit: Unit, target: str, span: Span | None) -> bool:
    reach = _reach(world, unit, target) if span and may_detect(world, unit) else None
    return span is not None and reach is not None and within(world, span, reach)


def known_number(world: World, unit: Unit, target: str, span: Span) -> tuple[int | None, str]:
    """The detection number if the charts have it, and a note to show beside it."""
    number = of(world).number(world, unit, target, span)
    if isinstance(number, int):
        return number, ""
    cell = world.cell(*number, unit.side)
    if not cell:
        return None, ""
    note = " (a practice value)" if cell.source == "practice" else ""
    return int(cell.value), note


def target_kind(unit: Unit) -> str:
    if unit.in_port:
        return "surface"
    return "air" if unit.is_air else unit.type


def undetected(world: World, marker: Marker) -> dict[str, list[Unit]]:
    """What is still to be found under a marker. Each kind is detected as a whole, and apart from the others."""
    groups: dict[str, list[Unit]] = {}
    for unit in under(world, marker):
        if not unit.is_detected:
            groups.setdefault(target_kind(unit), []).append(unit)
    return dict(sorted(groups.items()))


@dataclass(frozen=True, kw_only=True)
class Attempts(Thing):
    """One side's tries at one marker in this game turn. In a blind game not even that side knows of them."""

    kind = "attempts"

    marker: Id = NONE
    made: dict[str, tuple[Any, ...]] = field(default_factory=dict)
    """By detector and kind of target: the marker's hex and MP spent at the last try, then the bands tried."""
    earned: dict[str, int] = field(default_factory=dict)
    """By the same keys: the MP that it has spent since, other than along a path."""

    def disclose(self, viewer: str, world: World) -> Thing | None:
        return None if world.blind else super().disclose(viewer, world)


def attempts(world: World, marker: Marker) -> Attempts:
    found = world.referring(Attempts, marker, "marker")
    return found[0] if found else Attempts(side=world.enemy(marker.side), marker=marker.id)


def may_try(world: World, tries: Attempts, unit: Unit, target: str, marker: Marker, span: Span) -> bool:
    """Once in each band; or else once per 10 MP that the target spends, and once more in the same hex."""
    if not (last := tries.made.get(f"{unit.id}/{target}")):
        return True
    hex, spent, *tried = last
    if of(world).banded(world) or (span.range == 0 and bands.band(span) not in tried):
        return bands.band(span) not in tried
    # At a table the app is not told the path, but each hex costs at least 1 MP.
    moved = None if world.blind else of(world).span(world, hex, marker.hex)
    least = moved.range * (bands.STRATEGIC_HEX if moved.strategic else 1) if moved else 0
    walked = marker.spent - spent if world.blind else 0
    return max(walked + tries.earned.get(f"{unit.id}/{target}", 0), least) >= RETRY_MP


def note_spending(t: Table, marker: Marker, mp: int) -> None:
    """MP that no path shows count towards the enemy's next tries too."""
    if mp and (tries := attempts(t, marker)).made:
        t.change(tries, earned={key: tries.earned.get(key, 0) + mp for key in tries.made})


def hand_on_attempts(t: Table, stack: Marker, parted: Marker) -> None:
    """Units that leave a stack have been tried for as it has."""
    if (tries := attempts(t, stack)).made:
        t.change(attempts(t, parted), made=tries.made, earned=tries.earned)


def sought_with(world: World, unit: Unit, marker: Marker, span: Span) -> dict[str, list[Unit]]:
    """What is still to be found under a marker, and any other kind beside it that this detector may try for."""
    groups = undetected(world, marker)
    for other in of(world).beside(world, marker):
        for target, group in undetected(world, other).items():
            if may_try(world, attempts(world, other), unit, target, other, span):
                groups.setdefault(target, group)
    return groups


def note_tries(t: Table, marker: Marker, spans: Mapping[tuple[Id, str], Span]) -> None:
    _note_tries(t, marker, spans)
    for other in of(t).beside(t, marker) if spans else ():
        tries = attempts(t, other)
        due = {key: span for key, span in spans.items() if may_try(t, tries, t.get(Unit, key[0]), key[1], other, span)}
        _note_tries(t, other, due)


def _note_tries(t: Table, marker: Marker, spans: Mapping[tuple[Id, str], Span]) -> None:
    tries = attempts(t, marker)
    made = {}
    for (id, target), span in spans.items():
        key = f"{id}/{target}"
        made[key] = (marker.hex, marker.spent, *tries.made.get(key, ())[2:], bands.band(span))
    if made:
        t.change(tries, made=tries.made | made, earned={k: mp for k, mp in tries.earned.items() if k not in made})


@step("forget-attempts")
def forget_attempts(t: Table) -> None:
    for tries in t.all(Attempts):
        t.remove(tries)
    for marker in t.all(Marker):
        if marker.spent or marker.course:
            t.change(marker, spent=0, course=())
