"""Fields that pick units, or other things."""

from collections.abc import Callable, Container, Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from typing import Any, Unpack

from referee.engine.forms.fields import Choices, Extras, Field
from referee.engine.selection import Selection, T
from referee.engine.things import Thing

Among = Iterable[T] | Mapping[Any, str]


class _Among(Choices):
    """The things of a selection, which are listed only to be shown. What was picked is checked by itself."""

    def __init__(self, things: Selection[Any], note: Callable[[Any], str] | None) -> None:
        self.things = things
        self._note = note

    @cached_property
    def _listed(self) -> tuple[tuple[str, str], ...]:
        return tuple((thing.id, self._note(thing) if self._note else "") for thing in self.things.by_name())

    def __getitem__(self, index: Any) -> Any:
        return self._listed[index]

    def __iter__(self) -> Iterator[tuple[str, str]]:
        return iter(self._listed)

    def __len__(self) -> int:
        return len(self._listed)

    def __bool__(self) -> bool:
        return bool(self.things)

    def has(self, value: str) -> bool:
        return self.things.find(value) is not None

    def without(self, values: Container[str]) -> Choices:
        return _Among(self.things.where(lambda thing: thing.id not in values), self._note)


def _preselected(field: Field, only: Callable[[], Thing | str | None]) -> Any:
    found = field.default
    if found is None and not field.optional and (found := only()) and field.many:
        found = [found]
    if isinstance(found, list | tuple | Selection):
        return tuple(each.id if isinstance(each, Thing) else each for each in found)
    return found.id if isinstance(found, Thing) else found


def _picking(field: Field, among: Among[T], note: Callable[[T], str] | None) -> Field:
    if isinstance(among, Selection):
        return replace(field, choices=_Among(among, note), default=lambda: _preselected(field, among.only))
    notes = among if isinstance(among, Mapping) else {thing.id: note(thing) if note else "" for thing in among}
    default = _preselected(field, lambda: next(iter(notes)) if len(notes) == 1 else None)
    return replace(field, choices=tuple(notes.items()), default=default)


def pick(
    name: str, label: str, among: Among[T], note: Callable[[T], str] | None = None, **extras: Unpack[Extras]
) -> Field:
    """One of some things, or of a mapping of their ids to a note on each. A lone candidate is preselected.

    A `default` is things or their ids. If it is costly, give a function, which is called only when it is wanted.
    """
    return _picking(Field(name, label, "unit", **extras), among, note)


def pick_many(
    name: str,
    label: str,
    among: Among[T],
    low: int = 0,
    high: int = 999,
    note: Callable[[T], str] | None = None,
    **extras: Unpack[Extras],
) -> Field:
    return _picking(Field(name, label, "units", low=low, high=high, **extras), among, note)
