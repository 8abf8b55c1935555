"""Fields that pick units, or other things."""

from collections.abc import Callable, Container, Iterable, Mapping
from dataclasses import replace
from functools import cached_property
from typing import Any, Self, Unpack

from referee.engine.forms.fields import Extras, Field
from referee.engine.selection import Selection, T
from referee.engine.things import Thing

Among = Iterable[T] | Mapping[Any, str]


def _preselected(field: Field, given: Any, only: Callable[[], Thing | str | None]) -> Any:
    found = given() if callable(given) else given
    if found is None and not field.optional and (found := only()) and field.many:
        found = [found]
    if isinstance(found, list | tuple | Selection):
        return tuple(each.id if isinstance(each, Thing) else each for each in found)
    return found.id if isinstance(found, Thing) else found


class _Pick(Field):
    """A pick from a selection, which is listed only to be shown. What was picked is checked by itself."""

    _among: Selection[Any] | None = None
    _note: Callable[[Any], str]
    _given: Any

    @classmethod
    def of(cls, field: Field, among: Selection[T], note: Callable[[T], str] | None) -> Self:
        made = object.__new__(cls)
        vars(made).update(vars(field), _among=among, _note=note or (lambda thing: ""), _given=field.default)
        del vars(made)["choices"], vars(made)["default"]
        return made

    @cached_property
    def choices(self) -> tuple[tuple[str, str], ...]:
        return tuple((thing.id, self._note(thing)) for thing in self._among or ())

    @cached_property
    def default(self) -> Any:
        return _preselected(self, self._given, self._among.only if self._among is not None else lambda: None)

    @property
    def answerable(self) -> bool:
        return super().answerable if self._among is None else self.optional or bool(self._among)

    def takes(self, value: str) -> bool:
        return super().takes(value) if self._among is None else self._among.find(value) is not None

    def without(self, ids: Container[str]) -> Field:
        if self._among is None:
            return super().without(ids)

        def default() -> Any:
            kept = tuple(id for id in self.default or () if id not in ids) if self.many else self.default
            return None if not kept or kept in ids else kept

        made = object.__new__(type(self))
        vars(made).update({name: value for name, value in vars(self).items() if name not in ("choices", "default")})
        vars(made).update(_among=self._among.where(lambda thing: thing.id not in ids), _given=default)
        return made


def _picking(field: Field, among: Among[T], note: Callable[[T], str] | None) -> Field:
    if isinstance(among, Selection):
        return _Pick.of(field, among, note)
    notes = among if isinstance(among, Mapping) else {thing.id: note(thing) if note else "" for thing in among}
    default = _preselected(field, field.default, lambda: next(iter(notes)) if len(notes) == 1 else None)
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
