"""What earlier deeds did, what depends on them, and reversing them. It adds facts; the log loses nothing."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import takewhile
from typing import Any

from referee.engine.errors import Refusal
from referee.engine.play import pauses
from referee.engine.play.holds import named_in
from referee.engine.play.table import StepContext, Table
from referee.engine.state.facts import Line
from referee.engine.state.fold import Change, Part, State
from referee.engine.state.questions import Deed
from referee.engine.state.world import View
from referee.engine.things import UMPIRE, Id, Thing, is_commanded

QUOTED_RESULTS = 6


class HistoryTable(Table):
    """A table in a real game, where earlier deeds can be looked up."""

    def __init__(self, state: State, side: str, supplies: StepContext) -> None:
        super().__init__(state.truth, side, supplies)
        self.state = state
        self.reversed: dict[Id, None] = {}
        """The things that this step has put back."""
        self.sequel: Deed | None = None
        """A deed that starts once this one has ended."""

    def known_to(self, side: str) -> View:
        return self.state.view(side)


def of(t: Table) -> HistoryTable:
    assert isinstance(t, HistoryTable)
    return t


def recent(view: View) -> Iterator[Deed]:
    """The deeds that stand and could be taken back, the one that the seat last heard of first."""
    for id in reversed(view.deeds):
        deed = view.get(Deed, id)
        declared = view.game.actions.get(deed.action)
        if declared and declared.undo != "never" and not deed.undone:
            yield deed


def heard(lines: Sequence[Line], viewer: str) -> list[str]:
    """How a viewer would know a deed: the first thing that it heard of it, and its last results."""
    told = [line for line in lines if viewer in line.to or viewer == UMPIRE]
    story = [line for line in told if line.style not in ("working", "notice")] or told
    results = [line.text for line in story[1:] if line.style == "result"]
    if len(results) > QUOTED_RESULTS:
        results = ["…", *results[-QUOTED_RESULTS:]]
    return [story[0].text, *results] if story else []


def choices_of(deed: Deed, side: str) -> list[str]:
    """The keys of that side's answers in a deed."""
    return [key for key in deed.journal if key.startswith(f"ask/{side}/")]


def _is_seen(state: State, change: Change, knowing: Sequence[str]) -> bool:
    """Whether `knowing` could see a change. If the thing's owner is among them, it must."""
    was, now = change
    if any(thing and thing.only_suggests for thing in change):
        return False
    owner = [viewer for viewer in knowing if any(thing and thing.side == viewer for thing in change)]
    return UMPIRE in knowing or any(
        (was and was.disclose(viewer, state.truth)) != (now and now.disclose(viewer, state.truth))
        for viewer in owner or knowing
    )


def _seen(state: State, parts: Sequence[Part], knowing: Sequence[str]) -> set[Id]:
    return {id for part in parts for id, change in part.changes.items() if _is_seen(state, change, knowing)}


def has_met_the_enemy(state: State, deed: Deed) -> bool:
    """Whether it rolled a die, or changed something of the enemy's that its own side can see."""
    changes = (change for part in state.trails[deed.id].parts for change in part.changes.values())
    enemy = state.truth.enemy(deed.side)
    theirs = (change for change in changes if any(thing and thing.side == enemy for thing in change))
    return any(map(_is_count, deed.journal.values())) or any(_is_seen(state, each, [deed.side]) for each in theirs)


def _named(state: State, deed: Deed) -> set[Id]:
    return {thing.id for thing in named_in(state.truth, deed.values)}


def _is_count(value: Any) -> bool:
    return type(value) is int


def _overwrites(earlier: Change, later: Change) -> bool:
    """Whether a later change to a thing builds on an earlier one. Counts, such as hits, merely add up."""
    (first_was, first_now) = earlier
    (was, now) = later
    if not (first_was and first_now and was and now):
        return True
    both = first_now.difference(first_was).keys() & now.difference(was).keys()
    return any(not _is_count(getattr(now, name)) for name in both)


def _is_built_on(state: State, parts: Sequence[Part], meanwhile: Sequence[Part], knowing: Sequence[str]) -> bool:
    return any(
        _overwrites(part.changes[id], change) and _is_seen(state, change, knowing)
        for other in meanwhile
        for part in parts
        if part.number < other.number
        for id, change in other.changes.items()
        if id in part.changes
    )


def _is_teammates(other: Deed, deed: Deed, knowing: Sequence[str]) -> bool:
    """The enemy may not learn it, even from a refusal."""
    return other.side == deed.side and other.by != deed.by and bool({deed.side, UMPIRE}.intersection(knowing))


def _tallies(parts: Sequence[Part], later: Sequence[Part]) -> set[Id]:
    """What both only counted up or down, such as supply points. Commanders draw on those in no order."""
    pairs = [
        (id, part.changes[id], change)
        for other in later
        for id, change in other.changes.items()
        for part in parts
        if id in part.changes
    ]
    counted = {id for id, _, (was, _) in pairs if was and not is_commanded(type(was))}
    return counted - {id for id, earlier, change in pairs if _overwrites(earlier, change)}


def check_nothing_depends(state: State, deed: Deed, knowing: Sequence[str], *, again: bool = False) -> None:
    """Refuse if a later deed used what this one changed or, to run it `again`, changed what this one used.

    A deed that began earlier and resumed later is a later one. What was done while this one was paused stays, and is
    in the way only if it built on it. Only what `knowing` could see counts, or the refusal would tell them of a secret.
    """
    parts = state.trails[deed.id].parts
    changed = _seen(state, parts, knowing)
    used = changed | _named(state, deed) if again else changed
    for id, trail in reversed(state.trails.items()):
        if trail.parts and trail.parts[-1].number < parts[0].number:
            return
        other = state.truth.find(Deed, id)
        if not other or deed.id in (other.id, other.parent) or not _has_effect(other):
            continue
        later = [part for part in trail.parts if part.number > parts[-1].number]
        meanwhile = [part for part in trail.parts if part.number < parts[-1].number]
        shared = _tallies(parts, later) if _is_teammates(other, deed, knowing) else set()
        has_changed = any((used - shared) & _seen(state, later, [viewer]) for viewer in knowing)
        is_heard = {other.side, UMPIRE, *trail.audience}.intersection(knowing)
        # What it did before it paused is done again in an amendment, but an undo would take it from under the other.
        earlier = parts if later else [part for part in parts if part.number < trail.parts[-1].number]
        has_named = (later or not again) and is_heard and _seen(state, earlier, knowing) & _named(state, other)
        if has_changed or has_named or _is_built_on(state, parts, meanwhile, knowing):
            which = _known_as(other, trail.lines, knowing)
            raise Refusal(f"“{deed.name}” cannot be taken back: {which} depends on it. Correct the values instead.")


def _known_as(deed: Deed, lines: Sequence[Line], knowing: Sequence[str]) -> str:
    if deed.name and {deed.side, UMPIRE}.intersection(knowing):
        return f"“{deed.name}” ({deed.about})" if deed.about else f"“{deed.name}”"
    told = heard(lines, knowing[0])
    return f"a later action (“{told[0]}”)" if told else "a later action"


def _has_effect(deed: Deed) -> bool:
    """Not taken back, nor an undo or a request to amend, nor an amendment that has yet to replace anything."""
    return not deed.undone and deed.action not in ("undo", "amend") and (deed.started or not deed.amends)


def _put_back(now: Thing, before: Thing, after: Thing) -> Mapping[str, Any]:
    values = {}
    for name, was in before.difference(after).items():
        left = getattr(after, name)
        present = getattr(now, name)
        if present == left:
            values[name] = was
        elif _is_count(was) and _is_count(left) and _is_count(present):
            values[name] = max(min(0, was), present + was - left)
        # Any other value has been changed since, perhaps in secret, and is not this deed's to take back.
    return values


def _private_sequels(t: Table, deed: Deed) -> list[Deed]:
    later = takewhile(lambda each: each.id != deed.id, of(t).state.truth.newest_first(Deed))
    return [each for each in later if each.parent == deed.id and not each.undone]


def reverse(t: Table, deed: Deed) -> None:
    for sequel in _private_sequels(t, deed):
        reverse(t, sequel)
    for part in reversed(of(t).state.trails[deed.id].parts):
        for id, (before, after) in part.changes.items():
            of(t).reversed[id] = None
            if before is None or after is None:
                t.put(id, before)
            elif now := t.lookup(id):
                t.change(now, **_put_back(now, before, after))
    pauses.abandon(t, deed)
    t.change(deed, undone=True)
