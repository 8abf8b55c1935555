"""Choosing among thousands of things without going through them all."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, Self, TypeVar, cast

from referee.engine.index import Index, Sort, Test, Things, restack
from referee.engine.things import Id, Thing
from referee.engine.words import natural

R = TypeVar("R")
T = TypeVar("T", bound=Thing)


class Selection(Sequence[T]):
    """Reads like a list of the things as they were when it was made, but is worked out only as far as is asked.

    Whether it is empty is known at its first thing, and whether it holds a given one by testing that one.
    """

    __slots__ = ("_changes", "_listed", "_order", "_sort", "_tests", "_things")

    def __init__(
        self,
        things: Things,
        changes: Mapping[Id, Thing | None],
        sort: Sort,
        tests: tuple[Test[T], ...] = (),
        order: Callable[[T], Any] | None = None,
    ) -> None:
        self._things = things
        self._changes = changes
        self._sort = sort
        self._tests = tests
        self._order = order
        self._listed: list[T] | None = None

    def _with(self, sort: Sort, tests: tuple[Test[T], ...], order: Callable[[T], Any] | None) -> Self:
        return type(self)(self._things, self._changes, sort, tests, order)

    def having(self, test: Test[T]) -> Self:
        """Those that pass a test of the thing alone. The answers are kept, so those that fail cost nothing."""
        kind, side, but, tests = self._sort
        return self._with(Sort(kind, side, but, (*tests, test)), self._tests, self._order)

    def where(self, test: Test[T]) -> Self:
        """Those that pass a test that may read anything."""
        return self._with(self._sort, (*self._tests, test), self._order)

    def by(self, order: Callable[[T], Any]) -> Self:
        return self._with(self._sort, self._tests, order)

    def by_name(self) -> list[T]:
        """As a player is shown them: by name, within whatever order they were given."""
        named = sorted(self._passing(ordered=True), key=lambda thing: natural(thing.name))
        return sorted(named, key=self._order) if self._order else named

    def by_hex(self) -> Mapping[str, Sequence[T]]:
        """The stack in each hex that has one, in no order to rely on. Read it before anything changes."""
        if self._tests:
            # Only what `having` selects is kept by hex.
            every = self._with(self._sort, (), None).by_hex()
            kept = {hex: [each for each in stack if self.find(each.id)] for hex, stack in every.items()}
            return {hex: stack for hex, stack in kept.items() if stack}
        index = self._things.index(self._sort)
        if not self._changes:
            return index.by_hex()
        stacks = dict(index.by_hex())
        for id in self._changes:
            restack(stacks, index.members.get(id), self.find(id))
        return stacks

    def summed(self, work: Callable[[Iterable[T]], R]) -> R:
        """`work` on these things, of which it alone is a function. It is kept until one of them changes."""
        if self._changes or self._tests:
            return work(self)
        derived = self._things.index(self._sort).derived
        if work not in derived:
            derived[work] = work(self)
        return cast(R, derived[work])

    def find(self, id: str) -> T | None:
        thing: Any = self._changes[Id(id)] if id in self._changes else self._things.by_id.get(id)
        holds = thing and thing.kind == self._sort.kind and self._sort.takes(thing)
        return thing if holds and all(test(thing) for test in self._tests) else None

    def first(self) -> T | None:
        return next(iter(self), None)

    def only(self) -> T | None:
        """Its one thing, unless it has none or several."""
        found = self._passing(ordered=False)
        first = next(found, None)
        return None if next(found, None) else first

    def _in_order(self, index: Index) -> Iterable[Thing]:
        return index.in_order()

    def _passing(self, *, ordered: bool) -> Iterator[T]:
        sort = self._sort
        changes = self._changes
        index = self._things.index(self._sort)
        found: Iterable[Any] = self._in_order(index) if ordered else index.members.values()
        if changes:
            fit = {id: each for id, each in changes.items() if each and each.kind == sort.kind and sort.takes(each)}
            members = index.members
            kind = self._things.by_kind[sort.kind]
            has_joined = any(id in kind and id not in members for id in fit)
            ids: list[Any] = [*(kind if has_joined else members), *(id for id in fit if id not in kind)]
            found = filter(None, (fit.get(id) if id in changes else members.get(id) for id in ids))
        for test in self._tests:
            found = filter(test, found)
        return iter(found)

    def _list(self) -> list[T]:
        if self._listed is None:
            found = self._passing(ordered=True)
            self._listed = sorted(found, key=self._order) if self._order else list(found)
        return self._listed

    def __iter__(self) -> Iterator[T]:
        # Not settled until the first thing is wanted: `list` asks for the length after it has asked for this.
        yield from self._list() if self._order or self._listed is not None else self._passing(ordered=True)

    def __getitem__(self, index: Any) -> Any:
        return self._list()[index]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, list | Selection) and self._list() == list(other)

    def __len__(self) -> int:
        return len(self._list())

    def __bool__(self) -> bool:
        if self._changes:
            return next(self._passing(ordered=False), None) is not None
        return self._things.example(self._sort, self._tests) is not None

    def __contains__(self, thing: object) -> bool:
        return isinstance(thing, Thing) and self.find(thing.id) is not None


class ByName(Selection[T]):
    """A selection whose things come by name, and not oldest first."""

    __slots__ = ()

    def _in_order(self, index: Index) -> Iterable[Thing]:
        return index.by_name()
