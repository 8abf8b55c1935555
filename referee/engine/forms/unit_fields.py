"""Fields that pick units, or other things."""

from collections.abc import Callable, Container, Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from typing import Any, Unpack

from referee.engine.forms.fields import Choices, Extras, Field
from referee.engine.selection import Selection, T
from referee.engine.things import Thing

Among = Iterable[T] | Mapping[Any, str]
Words = Callable[[T], str]


def _nothing(thing: Thing) -> str:
    return ""


class Selected(Choices):
    """The things of a selection, which are listed only to be shown. What was picked is checked by itself."""

    def __init__(self, things: Selection[Any], note: Words[Any] | None, aside: Words[Any] | None) -> None:
        self.things = things
        self.note = note or _nothing
        self.aside = aside or _nothing

    @cached_property
    def listed(self) -> list[Thing]:
        return self.things.by_name()

    @cached_property
    def _noted(self) -> tuple[tuple[str, str], ...]:
        return tuple((thing.id, self.note(thing)) for thing in self.listed)

    def __getitem__(self, index: Any) -> Any:
        return self._noted[index]

    def __iter__(self) -> Iterator[tuple[str, str]]:
        return iter(self._noted)

    def __len__(self) -> int:
        return len(self.listed)

    def __bool__(self) -> bool:
        return bool(self.things)

    def has(self, value: str) -> bool:
        return self.things.find(value) is not None

    def without(self, values: Container[str]) -> Choices:
        return Selected(self.things.where(lambda thing: thing.id not in values), self.note, self.aside)


def _preselected(field: Field, only: Callable[[], Thing | str | None]) -> Any:
    found = field.default
    if found is None and not field.optional and (found := only()) and field.many:
        found = [found]
    if isinstance(found, list | tuple | Selection):
        return tuple(each.id if isinstance(each, Thing) else each for each in found)
    return found.id if isinstance(found, Thing) else found


def _picking(field: Field, among: Among[T], note: Words[T] | None, aside: Words[T] | None) -> Field:
    if isinstance(among, Selection):
        return replace(field, choices=Selected(among, note, aside), default=lambda: _preselected(field, among.only))
    notes = among if isinstance(among, Mapping) else {thing.id: note(thing) if note else "" for thing in among}
    default = _preselected(field, lambda: next(iter(notes)) if len(notes) == 1 else None)
    return replace(field, choices=tuple(notes.items()), default=default)


def pick(
    name: str,
    label: str,
    among: Among[T],
    note: Words[T] | None = None,
    aside: Words[T] | None = None,
    **extras: Unpack[Extras],
) -> Field:
    """One of some things, or of a mapping of their ids to a note on each. A lone candidate is preselected.

    A `default` is things or their ids. If it is costly, give a function, which is called only when it is wanted.
    `aside` says why a thing of a `Selection` is an unlikely choice, and a page folds it away under those words.
    """
    return _picking(Field(name, label, "unit", **extras), among, note, aside)


def pick_many(
    name: str,
    label: str,
    among: Among[T],
    low: int = 0,
    high: int = 999,
    note: Words[T] | None = None,
    aside: Words[T] | None = None,
    **extras: Unpack[Extras],
) -> Field:
    return _picking(Field(name, label, "units", low=low, high=high, **extras), among, note, aside)
