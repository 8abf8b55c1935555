"""A piece, from the string that defines it: its name, and what is drawn for it."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, repeat, zip_longest

from referee.importers.vassal import limits
from referee.importers.vassal.sequences import at, nested, plain, split, whole

_REVERSE = re.compile(r"flip|revers|back(?!g)|reduc|step", re.IGNORECASE)
_LEVELS_A_TRAIT = 10
_PROPERTY = re.compile(r"\$([^$]*)\$")


@dataclass(frozen=True)
class Layer:
    images: tuple[str, ...]
    level: int
    """From 1. It is negative while the layer is switched off."""
    names: tuple[str, ...] = ()
    offset: tuple[int, int] = (0, 0)
    is_always_on: bool = True
    is_called_reverse: bool = False
    follows: str = ""
    """The property that sets its level, and below, the value that means the first."""
    first_value: int = 1

    def image_at(self, level: int) -> str:
        return self.images[level - 1] if 0 < level <= len(self.images) else ""


@dataclass(frozen=True)
class Label:
    """Text that the author printed on a counter. It is drawn, and never read for ratings."""

    text: str
    size: int
    colour: str
    anchor: str
    """The edges of the counter that it is placed from, then those of its own that are put there: down, then across."""
    offset: tuple[int, int]
    degrees: int


@dataclass(frozen=True)
class _Prototype:
    name: str


Property = tuple[str, str]
Trait = Layer | Label | _Prototype | Property


@dataclass(frozen=True)
class Piece:
    name: str
    drawn: tuple[Layer | Label, ...]
    """From the bottom. The base picture is a layer of one level."""
    folders: tuple[str, ...] = field(default=(), compare=False)
    """Where it is in the module's palette."""
    hints: tuple[str, ...] = field(default=(), compare=False)
    """Its markers' values and its prototypes' names, which may tell its side or type."""
    slot: str = field(default="", compare=False)
    """The id that VASSAL gives to all the copies of one entry in a palette."""


def _layer(fields: list[str], state: str) -> Layer:
    return Layer(
        images=tuple(split(at(fields, 16), ",")),
        level=whole(state, 1),
        names=tuple(split(at(fields, 17), ",")),
        offset=(whole(at(fields, 14)), whole(at(fields, 15))),
        is_always_on=at(fields, 26) == "true" if at(fields, 26) else not at(fields, 3),
        is_called_reverse=any(_REVERSE.search(at(fields, n)) for n in (1, 4, 7, 16, 17, 19)),
        follows=at(fields, 23) if at(fields, 22) == "true" else "",
        first_value=whole(at(fields, 24), 1),
    )


def _label(fields: list[str], state: str) -> Label:
    anchor = "".join(at(fields, n)[:1] or usual for n, usual in ((6, "t"), (8, "c"), (10, "b"), (11, "c")))
    offset = (whole(at(fields, 9)), whole(at(fields, 7)))
    return Label(plain(state), whole(at(fields, 3), 10), at(fields, 5), anchor, offset, whole(at(fields, 15)))


def _traits(types: Sequence[str], states: Sequence[str]) -> Iterator[Trait]:
    for type, state in zip_longest(types, states[: len(types)], fillvalue=""):
        kind, _, rest = type.partition(";")
        if kind == "emb2":
            yield _layer(split(type, ";"), state)
        elif kind == "mark":
            yield from zip(split(rest, ","), split(state, ","), strict=False)
        elif kind == "PROP":
            yield split(rest, ";")[0], state
        elif kind == "prototype":
            yield _Prototype(split(rest, ";")[0])
        # One with a key to change it is a player's note.
        elif kind == "label" and rest.startswith(";"):
            yield _label(split(type, ";"), state)


def _following(layer: Layer, properties: Mapping[str, str]) -> Layer:
    if not layer.follows or layer.follows not in properties:
        return layer
    level = whole(properties[layer.follows], layer.first_value) - layer.first_value + 1
    return replace(layer, level=min(max(level, 1), len(layer.images)))


def _filled_in(label: Label, properties: Mapping[str, str]) -> Label:
    """HTML and expressions are left blank."""
    text = plain(_PROPERTY.sub(lambda name: properties.get(name[1], "")[:50], label.text))
    return replace(label, text="" if text.startswith(("<", "{")) else text)


def _named(name: str, layers: Sequence[Layer]) -> str:
    for layer in layers:
        own = layer.names[layer.level - 1] if 0 < layer.level <= len(layer.names) else ""
        if own.startswith("+"):
            name += own[1:]
        elif own.endswith("+"):
            name = own[:-1] + name
        elif own:
            name = own
        name = name[:200]
    return plain(name)


@dataclass(frozen=True)
class Definition:
    """`+/ID/TYPE/STATE`, taken apart. The last of the types and of the states is the base piece's."""

    id: str
    types: list[str]
    states: list[str]

    @classmethod
    def of(cls, text: str) -> "Definition":
        limits.DEFINITION.check(len(text))
        fields = split(text, "/")
        return cls(at(fields, 1), nested(at(fields, 2)), nested(at(fields, 3)))

    @property
    def base(self) -> list[str]:
        return split(self.types[-1], ";")

    @property
    def state(self) -> list[str]:
        """The map, x and y; then a piece's slot, or a stack's pieces."""
        return split(self.states[-1], ";")


class PieceReader:
    def __init__(self, prototypes: Mapping[str, str]) -> None:
        self._prototypes = prototypes
        self._expansions: dict[str, list[Trait]] = {}
        self._traits = limits.Tally(limits.ALL_TRAITS)

    def _expanded(self, definition: Definition, within: tuple[str, ...] = ()) -> list[Trait]:
        limits.PROTOTYPE_DEPTH.check(len(within))
        found: list[Trait] = []
        for trait in _traits(definition.types[:-1], definition.states[:-1]):
            found.append(trait)
            if isinstance(trait, _Prototype) and trait.name in self._prototypes and trait.name not in within:
                if trait.name not in self._expansions:
                    inner = Definition.of(self._prototypes[trait.name])
                    self._expansions[trait.name] = self._expanded(inner, (*within, trait.name))
                found += self._expansions[trait.name]
            limits.TRAITS.check(len(found))
        levels = sum(len(each.images) for each in found if isinstance(each, Layer))
        self._traits.add(len(found) + len(definition.types) + levels // _LEVELS_A_TRAIT)
        return found

    def pieces(self, definitions: Sequence[Definition], entries: Sequence[str] = ()) -> list[Piece]:
        """`entries` are their names in the palette. All are held against the limits before any is made."""
        expanded = [self._expanded(each)[::-1] for each in definitions]
        return list(map(self._piece, definitions, expanded, chain(entries, repeat(""))))

    @staticmethod
    def _piece(definition: Definition, traits: Sequence[Trait], entry: str) -> Piece:
        image, given = at(definition.base, 3), at(definition.base, 4)
        marked = dict(each for each in traits if isinstance(each, tuple))
        properties = {"BasicName": given, "pieceName": given, **marked}
        drawn = [
            _following(each, properties) if isinstance(each, Layer) else _filled_in(each, properties)
            for each in (Layer((image,), 1), *traits)
            if isinstance(each, Layer | Label)
        ]
        layers = [each for each in drawn if isinstance(each, Layer)]
        picture = next((name for layer in layers for name in layer.images if name), "")
        name = plain(given) or plain(entry) or re.sub(r"\.\w{3,4}$", "", plain(picture))
        hints = [*marked.values(), *(each.name for each in traits if isinstance(each, _Prototype))]
        return Piece(
            _named(name, layers) or "Unnamed",
            tuple(each for each in drawn if isinstance(each, Layer) or each.text),
            hints=tuple(map(plain, hints[:20])),
            slot=at(definition.state, 3),
        )
