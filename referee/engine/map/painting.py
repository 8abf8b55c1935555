"""A painted map. `map_text.py` reads it from the text that it is kept as."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby
from typing import Any

from referee.engine import hexes
from referee.engine.errors import Refusal
from referee.engine.words import natural

GROUNDS = (
    *("sea", "clear", "woods", "rough", "wooded-rough", "mountain", "swamp"),
    *("desert", "rough-desert", "impassable", "town", "city"),
)
"""A painted hex has one of these."""
EXTRAS = ("coast", "port", "road")
"""It may have any of these besides, and any of its title's own words."""
OWNED = ("supply", "control")
"""The labels that name a side: whose supply source the hex is, and who holds it at the start."""
LABELS = ("sector", "zone", "name", *OWNED)
"""And an air defense sector, a sea zone and a place name."""
RIVERS = ("river", "major-river")
BARRIERS = (*RIVERS, "blocked")
"""These run along a hexside."""
LINKS = ("road", "rail")
"""These run across one."""
LAYERS = {"rivers": BARRIERS, "roads": LINKS, "sources": ("supply",), "control": ("control",)}
"""What is unknown, however much of it is painted, until it is marked complete."""
SHEETS = ("numbered", "lettered")
RUNS = ("east-south", "east-north", "west-south", "west-north", "south-east", "north-east", "south-west", "north-west")
"""Which way the first half of a hex's number rises, then the second."""
Hexside = tuple[str, str]
"""The two hexes, the lower first."""


def sheet_of(hex: str) -> str:
    return SHEETS[hexes.is_lettered(hex)]


def hexside(a: str, b: str) -> Hexside:
    return (a, b) if a < b else (b, a)


@dataclass(frozen=True)
class MapWord:
    """Something of a title's own that can be painted on a hex, beside its ground."""

    word: str
    title: str
    is_at_sea: bool = False
    """A hex that is not painted yet becomes sea under it, and not clear land."""


@dataclass(frozen=True)
class MapOwner:
    """Who may have supply sources on a title's map besides its sides, such as a nation."""

    name: str


@dataclass(frozen=True)
class Sheet:
    """One map's lowest and highest hex, and how it lies."""

    low: str
    high: str
    runs: str = RUNS[0]
    grid: str = hexes.DEFAULT_GRID
    """For painting and aligning a scan. A game measures by its own option."""

    @cached_property
    def _bounds(self) -> tuple[int, ...]:
        return (*hexes.numbers(self.low), *hexes.numbers(self.high))

    def holds(self, hex: str) -> bool:
        a, b, c, d = self._bounds
        first, second = hexes.numbers(hex)
        return a <= first <= c and b <= second <= d

    def joins(self, a: str, b: str) -> bool:
        return hexes.distance(a, b, self.grid) == 1

    def line(self) -> str:
        return f"area {self.runs} {self.grid}: {self.low}-{self.high}"


@dataclass
class Painting:
    """Both maps of a title. What is read from text is shared, and must not be changed."""

    words: tuple[MapWord, ...] = ()
    sheets: dict[str, Sheet] = field(default_factory=dict)
    features: dict[str, frozenset[str]] = field(default_factory=dict)
    labels: dict[str, dict[str, str]] = field(default_factory=lambda: {kind: {} for kind in LABELS})
    hexsides: dict[Hexside, frozenset[str]] = field(default_factory=dict)
    complete: frozenset[str] | None = None
    """Its `LAYERS` that are marked complete. None if the text does not say."""
    begun: set[str] = field(default_factory=set)
    """Those that the text has a line of."""
    first_lines: dict[tuple[str, str], int] = field(default_factory=dict)
    """By the kind of an `OWNED` label and its name, the line on which that first stands."""
    memo: dict[object, Any] = field(default_factory=dict)
    """For what is worked out from the finished map alone."""

    @cached_property
    def extras(self) -> tuple[str, ...]:
        return (*EXTRAS, *(each.word for each in self.words))

    def holds(self, hex: str) -> bool | None:
        """Whether the hex is on its sheet; None if that sheet's size is not known."""
        sheet = self.sheets.get(sheet_of(hex))
        return sheet.holds(hex) if sheet else None

    def lay(self, sheet: Sheet) -> None:
        self.sheets[sheet_of(sheet.low)] = sheet
        for hex in self.touched():
            if not self.holds(hex):
                self.erase(hex, "")
        self.hexsides = {side: words for side, words in self.hexsides.items() if all(map(self.holds, side))}
        for a, b in self.hexsides:
            if not self.sheets[sheet_of(a)].joins(a, b):
                raise Refusal(f"{a}/{b} is painted, and on that grid those hexes do not touch. Erase it first.")

    def touched(self) -> set[str]:
        return set(self.features).union(*self.labels.values())

    def paint(self, hex: str, word: str) -> None:
        was = self.features.get(hex, frozenset())
        if word in GROUNDS:
            extras = was.intersection(self.extras)
            now = {word, *extras - {"coast", "port", "road"}} if word == "sea" else {word, "land", *extras}
        elif word in ("coast", "port"):
            now = {word, "coast", *was - {"sea"}, *(() if "land" in was else ("land", "clear"))}
        else:
            is_at_sea = any(each.is_at_sea for each in self.words if each.word == word)
            now = {word, *(was or (("sea",) if is_at_sea else ("land", "clear")))}
        self.features[hex] = frozenset(now)

    def erase(self, hex: str, what: str) -> None:
        """Take off one extra or label; or else everything."""
        for kind in LABELS:
            if what in (kind, ""):
                self.labels[kind].pop(hex, None)
        if not what:
            self.features.pop(hex, None)
        elif hex in self.features:
            self.features[hex] -= {what, "port"} if what == "coast" else {what}

    def paint_side(self, side: Hexside, word: str) -> None:
        was = self.hexsides.get(side, frozenset())
        self.hexsides[side] = was.difference(RIVERS if word in RIVERS else ()) | {word}

    def erase_side(self, side: Hexside, what: str) -> None:
        """Take off one word, or else everything."""
        if left := self.hexsides.pop(side, frozenset()).difference([what] if what else (*BARRIERS, *LINKS)):
            self.hexsides[side] = left

    def by_side_word(self) -> dict[str, list[Hexside]]:
        ordered = sorted(self.hexsides.items())
        found = {word: [side for side, has in ordered if word in has] for word in (*BARRIERS, *LINKS)}
        return {word: painted for word, painted in found.items() if painted}

    def hexes_with(self, word: str) -> frozenset[str]:
        """Of a finished map."""
        if word not in self.memo:
            self.memo[word] = frozenset(hex for hex, has in self.features.items() if word in has)
        return frozenset(self.memo[word])

    def is_whole(self, sheet: str) -> bool:
        """Whether every hex of a finished map is painted."""
        if (key := ("whole", sheet)) not in self.memo:
            area = self.sheets.get(sheet)
            self.memo[key] = area and all(hex in self.features for hex in block(area.low, area.high))
        return bool(self.memo[key])

    def by_word(self) -> dict[str, list[str]]:
        found = {word: [hex for hex, has in self.features.items() if word in has] for word in (*GROUNDS, *self.extras)}
        return {word: painted for word, painted in found.items() if painted}

    def by_label(self, kind: str) -> dict[str, list[str]]:
        found = defaultdict(list)
        for hex, name in self.labels[kind].items():
            found[name].append(hex)
        return {name: found[name] for name in sorted(found, key=natural)}

    def text(self) -> str:
        lines = [self.sheets[name].line() for name in SHEETS if name in self.sheets]
        lines += [f"{word}: {spans(painted)}" for word, painted in self.by_word().items()]
        lines += [f"{kind} {name}: {spans(found)}" for kind in LABELS for name, found in self.by_label(kind).items()]
        lines += [f"{word}: {' '.join(map('/'.join, painted))}" for word, painted in self.by_side_word().items()]
        if self.complete or self.hexsides or any(self.labels[kind] for kind in OWNED):
            lines.append(" ".join(["complete:", *(layer for layer in LAYERS if layer in (self.complete or ()))]))
        return "".join(f"{line}\n" for line in lines)


def corners(span: str) -> tuple[str, str]:
    """The lowest and highest hex of a block such as "0101-3208", or of one hex."""
    start, dash, end = span.partition("-")
    a = hexes.parse_hex(start)
    if not dash:
        return a, a
    b = hexes.parse_hex(end)
    if sheet_of(a) != sheet_of(b):
        raise Refusal(f"{a} and {b} are not on one map.")
    firsts, seconds = (sorted(pair) for pair in zip(hexes.numbers(a), hexes.numbers(b), strict=True))
    low, high = (hexes.from_numbers(firsts[n], seconds[n], lettered=hexes.is_lettered(a)) or a for n in (0, 1))
    return low, high


def block(low: str, high: str) -> Iterator[str]:
    (a, b) = hexes.numbers(low)
    (c, d) = hexes.numbers(high)
    lettered = hexes.is_lettered(low)
    found = (hexes.from_numbers(x, y, lettered=lettered) for x in range(a, c + 1) for y in range(b, d + 1))
    return filter(None, found)


def spans(painted: Iterable[str]) -> str:
    """Hexes as short text: "0101-0108 0203"."""
    ordered = sorted((hexes.is_lettered(hex), *hexes.numbers(hex), hex) for hex in painted)
    groups = groupby(enumerate(ordered), key=lambda each: (*each[1][:2], each[1][2] - each[0]))
    runs = ([each[1][3] for each in group] for _, group in groups)
    return " ".join(f"{run[0]}-{run[-1]}" if run[1:] else run[0] for run in runs)
