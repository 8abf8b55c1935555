"""Things by id, by kind and by what they refer to, with lists that are kept up to date as they change."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from inspect import ismethod
from operator import attrgetter
from typing import Any, NamedTuple, TypeVar

from referee.engine.things import Id, Thing, is_commanded
from referee.engine.words import natural

T = TypeVar("T", bound=Thing)
Test = Callable[[T], object]


class Sort(NamedTuple):
    """Which things: told by the thing alone, so that the answer holds until that thing changes."""

    kind: str
    side: str | None = None
    but: str | None = None
    """A side to leave out."""
    tests: tuple[Test[Any], ...] = ()

    def takes(self, thing: Thing) -> bool:
        if thing.side == self.but or self.side not in (None, thing.side):
            return False
        for test in self.tests:  # noqa: SIM110 - run for every index on every change, and twice as fast as `all`
            if not test(thing):
                return False
        return True

    @property
    def key(self) -> tuple[object, ...]:
        # A lambda is made anew each time its line runs, but its code is not.
        return self.side, self.but, *[id(test.__code__) for test in self.tests]


class Index:
    """The things of one sort, kept up to date as things change."""

    def __init__(self, sort: Sort, kind: Mapping[str, Thing]) -> None:
        if any(test.__closure__ or test.__defaults__ or test.__kwdefaults__ or ismethod(test) for test in sort.tests):
            raise TypeError("A test given to `having` may use the thing alone. Give any other to `where`.")
        self.sort = sort
        self._kind = kind
        self._is_in_order = True
        self._by_name: list[str] | None = None
        self._by_hex: dict[str, tuple[Any, ...]] | None = None
        self.derived: dict[object, Any] = {}
        """What has been worked out from the members alone. It is emptied when one changes."""
        self.members = {id: thing for id, thing in kind.items() if sort.takes(thing)}

    def put(self, id: Id, thing: Thing | None, *, is_new: bool) -> bool:
        """Whether that changed the index."""
        if self._by_hex is not None:
            restack(self._by_hex, self.members.get(id), thing if thing and self.sort.takes(thing) else None)
        if self.derived and (id in self.members or (thing and self.sort.takes(thing))):
            self.derived = {}
        if thing and self.sort.takes(thing):
            was = self.members.get(id)
            if was is None or was.name != thing.name:
                self._by_name = None
            self._is_in_order &= is_new or id in self.members
            self.members[id] = thing
            return True
        return self.members.pop(id, None) is not None

    def in_order(self) -> Iterable[Thing]:
        """Oldest first, whenever each came to be of this sort, so that a restart changes no list."""
        if not self._is_in_order:
            members = self.members
            self._is_in_order = True
            self.members = {id: members[id] for id in filter(members.__contains__, self._kind)}
        return self.members.values()

    def by_name(self) -> Iterable[Thing]:
        if self._by_name is None:
            self._by_name = [each.id for each in sorted(self.in_order(), key=lambda thing: natural(thing.name))]
        return filter(None, map(self.members.get, self._by_name))

    def by_hex(self) -> dict[str, tuple[Any, ...]]:
        if self._by_hex is None:
            self._by_hex = {}
            for thing in self.members.values():
                restack(self._by_hex, None, thing)
        return self._by_hex


def restack(stacks: dict[str, tuple[Any, ...]], was: Any, now: Any) -> None:
    """Move a thing between stacks. Each is in the order of its ids, whichever came first, so no restart changes it."""
    if was and was.hex and (left := tuple(each for each in stacks.pop(was.hex) if each.id != was.id)):
        stacks[was.hex] = left
    if now and now.hex:
        stacks[now.hex] = tuple(sorted((*stacks.get(now.hex, ()), now), key=attrgetter("id")))


GROUPING = object()
"""What an answer has read if it rests on who commands what."""
CHARTS = object()
"""The same for the owner's charts."""


def _regroups(old: Thing | None, new: Thing | None, is_relinked: bool) -> bool:
    either = new or old
    if not either or not (either.grouped_by or is_commanded(type(either))):
        return False
    return not (old and new) or is_relinked or any(getattr(old, f) != getattr(new, f) for f in either.grouped_by)


class Things:
    """Things by id, by kind and by what they refer to."""

    def __init__(self) -> None:
        self.by_id: dict[str, Thing] = {}
        self.by_kind: defaultdict[str, dict[str, Thing]] = defaultdict(dict)
        self.referrers: defaultdict[str, dict[Id, None]] = defaultdict(dict)
        self.changes = 0
        self.last_passed: dict[object, Any] = {}
        """For `any_passes`: what each test last passed, which may no longer do."""
        self._keepers: defaultdict[str, dict[str, str]] = defaultdict(dict)
        self._indexes: defaultdict[str, dict[object, Index]] = defaultdict(dict)
        self._answers: dict[object, tuple[object, set[object]]] = {}
        self._touched: set[object] = set()

    def standing_answers(self) -> dict[object, tuple[object, set[object]]]:
        """For `recalled`: each answer with the ids, kinds, indexes and answers that it read, none of which changed."""
        if touched := self._touched:
            self._touched = set()
            # One pass does it, since an answer comes after those that it used.
            for key, (_, reads) in list(self._answers.items()):
                if not reads.isdisjoint(touched):
                    touched.add(key)
                    del self._answers[key]
        return self._answers

    def note_new_charts(self) -> None:
        self.changes += 1
        self._touched.add(CHARTS)

    def kept_commands(self, side: str) -> dict[str, str]:
        """The seat of each counter's commander, as far as that has been asked since any grouping changed."""
        return self._keepers[side]

    def index(self, sort: Sort) -> Index:
        indexes = self._indexes[sort.kind]
        key = sort.key
        if key not in indexes:
            indexes[key] = Index(sort, self.by_kind[sort.kind])
        return indexes[key]

    def example(self, sort: Sort, tests: Iterable[Test[Any]]) -> Thing | None:
        """Any one thing of this sort that passes the tests."""
        found: Iterable[Thing] = self.index(sort).members.values()
        for test in tests:
            found = filter(test, found)
        return next(iter(found), None)

    def put(self, id: Id, thing: Thing | None) -> None:
        self.changes += 1
        old = self.by_id.get(id)
        was = set(old.references() if old else ())
        now = set(thing.references() if thing else ())
        for target in was - now:
            del self.referrers[target][id]
        for target in now - was:
            self.referrers[target][id] = None
        for side in {each.side for each in (old, thing) if each} & self._keepers.keys():
            if _regroups(old, thing, was != now):
                self._keepers[side].clear()
                self._touched.add(GROUPING)
        if thing:
            self.by_id[id] = self.by_kind[thing.kind][id] = thing
        elif old:
            del self.by_id[id], self.by_kind[old.kind][id]
        if (self._indexes or self._answers) and (either := thing or old):
            indexes = [each for each in self._indexes[either.kind].values() if each.put(id, thing, is_new=old is None)]
            if self._answers:
                self._touched.update((id, either.kind), was ^ now, indexes)
