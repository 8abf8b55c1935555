"""Things: the immutable records that make up a game's state."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import MISSING, dataclass, fields
from functools import cache
from typing import Any, ClassVar, NewType, Self, TypeVar, get_args, get_type_hints

R = TypeVar("R")
AnyWorld = Any
"""A `World`, `View` or `Table`, which are built on this module. An override or a callback names the real type."""
Id = NewType("Id", str)
"""A field annotated with this, alone or in a tuple, refers to another thing and is translated for each viewer."""
NONE = Id("")

TABLE, UMPIRE = "table", "umpire"
_CONTAINERS = (list, tuple, dict)


@dataclass(frozen=True)
class Card:
    """How a thing reads in lists and on its own page."""

    title: str
    detail: str = ""
    group: str = ""
    """Its heading in the list of forces. With none, it is not listed."""
    badges: tuple[str, ...] = ()
    rows: tuple[tuple[str, str], ...] = ()


@dataclass(frozen=True)
class Contact:
    """A line of `units` in the JSON view. What the seat may not know is None."""

    name: str | None
    hex: str | None
    hits: int | None
    detected: bool
    label: str | None = None
    type: str | None = None
    supply: str | None = None


@dataclass(frozen=True, kw_only=True)
class Thing:
    """Fields hold JSON values, with tuples for lists.

    Only values that differ from the default are stored, so a field can be added freely,
    but changing a `kind`, a field's name or a default changes saved games.
    """

    kind: ClassVar[str] = ""
    only_suggests: ClassVar[bool] = False
    """It merely fills in later forms, so no action depends on it."""
    grouped_by: ClassVar[tuple[str, ...]] = ()
    """The fields that any `answers_to` reads of it. Those that hold an id need not be listed."""
    in_position: ClassVar[bool] = True
    """False for what belongs to these players and their box, and is left out of a saved position."""

    id: Id = NONE
    side: str = ""
    name: str = ""

    def __init_subclass__(cls) -> None:
        # A dataclass keeps an `__eq__` of its own. The one it would make reads a hundred fields to tell two ids apart.
        cls.__eq__ = Thing.__eq__  # type: ignore[method-assign]

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and self.id == other.id and (self is other or not self.difference(other))

    def disclose(self, viewer: str, world: AnyWorld) -> "Thing | None":
        """What a side, or the table, may know of this thing now. By default only its owner knows of it.

        The answer may depend on this thing, the things it refers to and the game's settings, and nothing else:
        those are the changes after which the engine asks again.
        """
        return self if viewer == self.side else None

    def card(self, view: AnyWorld) -> Card:
        """Called on the disclosed copy, so it cannot say too much."""
        return Card(self.name)

    @property
    def art(self) -> str:
        """The name of its face among the owner's pictures, if it has one."""
        return ""

    def headings(self, view: AnyWorld) -> tuple[str, ...]:
        """Where it stands in a list: its card's group, then its formations from the highest, or its base or force.

        It is asked of every thing in the list, so a kind that runs to thousands answers without making a card.
        """
        return (group,) if (group := self.card(view).group) else ()

    def contact(self, view: AnyWorld) -> Contact | None:
        return None

    def board_marks(self, view: AnyWorld) -> tuple[str, ...]:
        """What its counter shows besides its hex and hits, for putting a board right."""
        return self.card(view).badges

    def kept_with(self, view: AnyWorld) -> "Thing | None":
        """What stands for it on the cardboard map, while its own counter lies on a display or a log."""
        return None

    def answers_to(self, world: AnyWorld) -> Iterable[str]:
        """What a commander may be given so as to have this counter, the narrowest first.

        Each is an id, such as its own or its base's, or else the name of a formation, a nation or an arm.
        """
        return ()

    def held_with(self, world: AnyWorld) -> Iterable[Id]:
        """What an open question about this thing holds besides: a marker's units, a combat's stacks."""
        return ()

    def cannot_be_in(self, terrain: frozenset[str]) -> str:
        """What it is about a hex with these painted features that keeps this thing out, such as "sea"."""
        return ""

    def barred_map(self, hex: str) -> str:
        """The name of the hex's map, if this thing is never put on it."""
        return ""

    def kept_out_by(self, world: AnyWorld, hex: str) -> "Thing | None":
        """An enemy whose hex this thing may not share."""
        return None

    def showing(self, *names: str) -> Self:
        """A copy with its side and the named fields alone: an allow-list."""
        copy = self.blank()
        own = self.__dict__
        copy.__dict__.update({name: own[name] for name in ("id", "side", *names) if name in own})
        return copy

    @classmethod
    def blank(cls) -> Self:
        # Defaults stay on the class, which keeps tens of thousands of things small and quick to copy.
        thing = object.__new__(cls)
        thing.__dict__.update(_made_defaults(cls))
        return thing

    def changed(self, values: Mapping[str, Any]) -> Self:
        copy = object.__new__(type(self))
        own = copy.__dict__
        own.update(self.__dict__)
        for name, value in values.items():
            own[name] = frozen(value) if isinstance(value, _CONTAINERS) else value
        return copy

    def difference(self, before: "Thing | None") -> dict[str, Any]:
        """The values that turn `before`, or a blank thing, into this one."""
        before = before or self.blank()
        names = sorted((self.__dict__.keys() | before.__dict__.keys()) - {"id"})
        return {name: getattr(self, name) for name in names if getattr(self, name) != getattr(before, name)}

    def references(self) -> Iterator[Id]:
        own = self.__dict__
        for name in reference_fields(type(self)):
            if value := own.get(name):
                yield from value if isinstance(value, tuple) else (value,)


@dataclass(frozen=True, kw_only=True)
class Public(Thing):
    """A thing that everyone sees whole."""

    def disclose(self, viewer: str, world: AnyWorld) -> Thing | None:
        return self


def _per_class(compute: Callable[[type], R]) -> Callable[[type], R]:
    return cache(compute)


def frozen(value: Any) -> Any:
    if isinstance(value, (list, tuple)):
        return tuple([frozen(each) if isinstance(each, _CONTAINERS) else each for each in value])
    if isinstance(value, dict):
        return {key: frozen(each) if isinstance(each, _CONTAINERS) else each for key, each in value.items()}
    return value


@_per_class
def _made_defaults(cls: type) -> dict[str, Any]:
    return {f.name: f.default_factory() for f in fields(cls) if f.default_factory is not MISSING}


@_per_class
def field_names(cls: type) -> frozenset[str]:
    return frozenset(field.name for field in fields(cls))


@_per_class
def type_hints(cls: type) -> dict[str, Any]:
    return get_type_hints(cls)


@_per_class
def reference_fields(cls: type) -> tuple[str, ...]:
    hints = type_hints(cls)
    return tuple(f.name for f in fields(cls) if f.name != "id" and Id in (hints[f.name], *get_args(hints[f.name])))


def is_commanded(cls: type[Thing]) -> bool:
    return cls.answers_to is not Thing.answers_to
