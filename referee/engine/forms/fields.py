"""Fields: the one declaration behind a form, its JSON schema, its command-line arguments and a file's columns."""

import re
import unicodedata
from abc import abstractmethod
from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from dataclasses import fields as dataclass_fields
from itertools import islice
from types import MappingProxyType
from typing import Any, Literal, Self, TypedDict, Unpack

from referee.engine.dice import Die
from referee.engine.errors import Invalid, Refusal, quoted
from referee.engine.hexes import parse_hex
from referee.engine.words import listed, slug, titled

FieldType = Literal["number", "die", "text", "lines", "hex", "flag", "choice", "choices", "unit", "units"]
Values = Mapping[str, Any]
Options = Mapping[str, str] | Iterable[str]

MAX_TEXT = {"text": 200, "lines": 10_000}
_YES = {"yes", "y", "true", "on", "1", "x"}
_NO = {"no", "n", "false", "off", "0", "-"}


NOTHING_PICKED: Values = MappingProxyType({})
"""Stands for `chosen` when a form is wanted only to see whether it has anything to pick. No default is sought."""


class Choices(Sequence[tuple[str, str]]):
    """A provider of a field's choices, for a list that may run to thousands and is seldom wanted whole."""

    @abstractmethod
    def has(self, value: str) -> bool: ...

    @abstractmethod
    def without(self, values: Container[str]) -> "Choices": ...


class _Default:
    """A field's default, which may be given as a function that is called when it is first wanted."""

    def __get__(self, field: object, owner: type) -> Any:
        if field is None:
            return None
        if callable(given := vars(field)["default"]):
            vars(field)["default"] = given()
        return vars(field)["default"]

    def __set__(self, field: object, value: Any) -> None:
        vars(field)["default"] = value


@dataclass(frozen=True)
class Field:
    name: str
    label: str
    type: FieldType
    choices: Sequence[tuple[str, str]] = ()
    """(value, label). A unit's empty label is filled in from the view of the seat that is shown it."""
    default: Any = _Default()
    suggested: Any = None
    """What a page preselects, where to leave the field out means something else, such as being asked later."""
    optional: bool = False
    """May be left empty though it has no default."""
    empty: str = "None"
    """What picking nothing is called."""
    low: int = 0
    high: int = 999
    """With `low`, a number's range, or how many of several may be picked."""
    pattern: str = ""
    help: str = ""
    more: bool = False
    """Rarely needed, so folded away under "More"."""
    section: str = ""
    """In a long form, the heading under which it is folded with its like."""
    hidden: bool = False
    refresh: bool = False
    """The fields after this one depend on its value."""
    amendable: bool = False
    """A modifier that can be put right after the roll, keeping the dice."""

    @property
    def many(self) -> bool:
        return self.type in ("choices", "units")

    @property
    def picks_things(self) -> bool:
        return self.type in ("unit", "units")

    @property
    def required(self) -> bool:
        return not self.optional and self.default is None

    @property
    def answerable(self) -> bool:
        """False when something must be picked and there is nothing to pick."""
        return bool(self.choices) or self.optional or self.type not in ("choice", "choices", "unit", "units")

    def takes(self, value: str) -> bool:
        if isinstance(self.choices, Choices):
            return self.choices.has(value)
        return any(value == each for each, _ in self.choices)

    def _stored(self, **changes: Any) -> dict[str, Any]:
        values = vars(self) | {"choices": tuple(self.choices)} | changes
        return {name: values[name] for name, usual in _USUAL.items() if values[name] != usual}

    def stored(self) -> dict[str, Any]:
        """The field as plain data, without what is default."""
        return self._stored(default=self.default)

    def as_amendable(self, value: Any) -> dict[str, Any]:
        return self._stored(default=value, more=False, refresh=False)

    def without(self, ids: Container[str]) -> "Field":
        """The same field, with these things no longer to be picked."""
        if not isinstance(free := self.choices, Choices):
            return self.with_ids(lambda id: None if id in ids else id)
        free = free.without(ids)

        def default() -> Any:
            kept = tuple(id for id in self.default or () if id not in ids) if self.many else self.default
            return kept if kept and kept not in ids else self.lone_choice(free)

        return replace(self, choices=free, default=default)

    def lone_choice(self, choices: Sequence[tuple[str, str]]) -> Any:
        """What is preselected where something must be picked and there is only one thing to pick."""
        if self.optional or len(first := list(islice(choices, 2))) != 1:
            return None
        return (first[0][0],) if self.many else first[0][0]

    def with_ids(self, translate: Callable[[str], str | None]) -> Self:
        """The same field with unit ids translated, leaving out those with no translation."""
        if not self.picks_things:
            return self
        known = {value: new for value, _ in self.choices if (new := translate(value))}
        default = tuple(known[v] for v in self.default or () if v in known) if self.many else known.get(self.default)
        choices = tuple((known[value], label) for value, label in self.choices if value in known)
        return replace(self, choices=choices, default=default or None)

    def read(self, raw: Any) -> Any:
        """The value that `raw` stands for, however it was typed or sent."""
        if self.many:
            return self._read_many(raw)
        if raw is None or (isinstance(raw, str) and not raw.strip()):
            if self.required:
                raise Refusal("this is needed.")
            # Left out, a field has its default. Emptied, an optional one has nothing.
            value = None if self.optional and raw is not None else self.default
            return "" if value is None and self.type in ("text", "lines", "hex") else value
        if not isinstance(raw, str | int | float):
            raise Refusal("give one plain value.")
        text = str(raw).strip()
        match self.type:
            case "number" | "die":
                return self._read_number(text)
            case "hex":
                return parse_hex(text)
            case "flag":
                if text.casefold() not in _YES | _NO:
                    raise Refusal(f"{quoted(text)} is neither yes nor no.")
                return text.casefold() in _YES
            case "text" | "lines":
                return self._read_text(text)
        return self._read_choice(text)

    def _read_number(self, text: str) -> int:
        match = re.fullmatch(r"([+-]?[0-9]{1,9})(?:[.,]0+)?", text.replace("−", "-").replace("–", "-"))
        if not match:
            raise Refusal(f"{quoted(text)} is not a whole number.")
        value = int(match[1])
        if self.type == "die":
            return Die(self.high).read(value)
        if not self.low <= value <= self.high:
            raise Refusal(f"{value} is not between {self.low} and {self.high}.")
        return value

    def _read_text(self, text: str) -> str:
        if len(text) > MAX_TEXT[self.type]:
            raise Refusal(f"keep it within {MAX_TEXT[self.type]:,} characters.")
        text = " ".join(text.split()) if self.type == "text" else "\n".join(text.splitlines())
        if not text.isprintable() and any(unicodedata.category(c) in ("Cc", "Cs") for c in text if c not in "\n\t"):
            raise Refusal("it holds a character that cannot be shown.")
        if self.pattern and not re.fullmatch(self.pattern, text, re.IGNORECASE):
            raise Refusal(f"{quoted(text)} is not understood. {self.help}".strip())
        return text

    def _read_choice(self, text: str) -> str:
        if self.takes(text):
            return text
        if self.picks_things:
            # One answer for an enemy's unit, a dead one and one that never was.
            raise Refusal("that is not one you can pick now.")
        wanted = slug(text)
        for value, label in self.choices:
            if wanted in (slug(value), slug(label)):
                return value
        raise Refusal(f"{quoted(text)} is not one of {listed((value for value, _ in self.choices), 'or')}.")

    def _read_many(self, raw: Any) -> tuple[str, ...]:
        if raw is None:
            raw = self.default or ()
        if isinstance(raw, str):
            raw = [part for part in re.split(r"[,;/]", raw) if part.strip()]
        if not isinstance(raw, list | tuple):
            raise Refusal("give a list.")
        if len(raw) > self.high:
            raise Refusal(f"pick at most {self.high}.")
        picked = tuple(dict.fromkeys(self._read_choice(str(each).strip()) for each in raw))
        if len(picked) < (least := self.low if self.optional else max(1, self.low)):
            raise Refusal(f"pick at least {least}.")
        return picked


_USUAL = {each.name: each.default for each in dataclass_fields(Field)}


Fields = Sequence[Field]


class Extras(TypedDict, total=False):
    default: Any
    suggested: Any
    optional: bool
    empty: str
    pattern: str
    help: str
    more: bool
    hidden: bool
    refresh: bool
    amendable: bool


def number(name: str, label: str, low: int = 0, high: int = 99, **extras: Unpack[Extras]) -> Field:
    return Field(name, label, "number", low=low, high=high, **extras)


def text(name: str, label: str, **extras: Unpack[Extras]) -> Field:
    return Field(name, label, "text", **extras)


def lines(name: str, label: str, **extras: Unpack[Extras]) -> Field:
    return Field(name, label, "lines", **extras)


def hex_field(name: str = "hex", label: str = "Hex", **extras: Unpack[Extras]) -> Field:
    return Field(name, label, "hex", **extras)


def flag(name: str, label: str, **extras: Unpack[Extras]) -> Field:
    extras.setdefault("default", False)
    return Field(name, label, "flag", **extras)


def _pairs(options: Options) -> tuple[tuple[str, str], ...]:
    return tuple(options.items()) if isinstance(options, Mapping) else tuple((o, titled(o)) for o in options)


def choice(name: str, label: str, options: Options, **extras: Unpack[Extras]) -> Field:
    return Field(name, label, "choice", _pairs(options), **extras)


def choices(name: str, label: str, options: Options, low: int = 0, high: int = 999, **extras: Unpack[Extras]) -> Field:
    return Field(name, label, "choices", _pairs(options), low=low, high=high, **extras)


def read_all(fields: Fields, raw: Values) -> dict[str, Any]:
    """Every field's value, or every mistake at once."""
    values = {}
    errors = {}
    for field in fields:
        try:
            values[field.name] = field.read(raw.get(field.name))
        except Refusal as refusal:
            errors[field.name] = f"{field.label}: {refusal}"
    names = [field.name for field in fields]
    if not errors and (unknown := next((name for name in raw if name not in names), None)) is not None:
        errors[unknown] = f"There is no field {quoted(unknown)}. The fields are: {', '.join(names) or 'none'}."
    if errors:
        raise Invalid(errors)
    return values


def current(field: Field, chosen: Values) -> Any:
    """A field's value in a form that is still being filled in; its default while there is no good one."""
    if chosen is NOTHING_PICKED and field.refresh and field.picks_things:
        return () if field.many else None
    try:
        return field.read(chosen.get(field.name))
    except Refusal:
        return field.default
