"""A painted map, and the text it is kept as. docs/map.md describes the text."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import groupby

from referee.engine import hexes
from referee.engine.errors import Refusal, quoted
from referee.engine.words import listed, natural, slug

GROUNDS = (
    *("sea", "clear", "woods", "rough", "wooded-rough", "mountain", "swamp"),
    *("desert", "rough-desert", "impassable", "town", "city"),
)
"""A painted hex has one of these."""
EXTRAS = ("coast", "port", "road")
"""It may have any of these besides, and any of its title's own words."""
LABELS = ("sector", "zone", "name")
"""And an air defense sector, a sea zone and a place name."""
SHEETS = ("numbered", "lettered")
RUNS = ("east-south", "east-north", "west-south", "west-north", "south-east", "north-east", "south-west", "north-west")
"""Which way the first half of a hex's number rises, then the second."""
MAX_TEXT = 400_000
MAX_STROKES = 200_000
"""Hexes named in one text, counting each as often as it is named."""
MAX_NAME = 30
MAX_LABELS = 500


def sheet_of(hex: str) -> str:
    return SHEETS[hexes.is_lettered(hex)]


@dataclass(frozen=True)
class MapWord:
    """Something of a title's own that can be painted on a hex, beside its ground."""

    word: str
    title: str
    is_at_sea: bool = False
    """A hex that is not painted yet becomes sea under it, and not clear land."""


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

    def line(self) -> str:
        return f"area {self.runs} {self.grid}: {self.low}-{self.high}"


@dataclass
class Painting:
    """Both maps of a title. What `read` returns is shared, and must not be changed."""

    words: tuple[MapWord, ...] = ()
    sheets: dict[str, Sheet] = field(default_factory=dict)
    features: dict[str, frozenset[str]] = field(default_factory=dict)
    labels: dict[str, dict[str, str]] = field(default_factory=lambda: {kind: {} for kind in LABELS})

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


@lru_cache(maxsize=16)
def read(text: str, words: tuple[MapWord, ...]) -> Painting:
    """Later lines paint over earlier ones."""
    if len(text) > MAX_TEXT:
        raise Refusal(f"A map may have up to {MAX_TEXT:,} characters.")
    painting = Painting(words)
    strokes = 0
    for number, line in enumerate(text.removeprefix("\N{BYTE ORDER MARK}").splitlines(), 1):
        if line.strip() and not line.lstrip().startswith("#"):
            try:
                strokes += _read_line(painting, line, MAX_STROKES - strokes)
            except Refusal as refusal:
                raise Refusal(f"The map, line {number}: {refusal}") from None
    if sum(len(set(names.values())) for names in painting.labels.values()) > MAX_LABELS:
        raise Refusal(f"A map may have up to {MAX_LABELS} sectors, zones and names.")
    return painting


def _read_line(painting: Painting, line: str, room: int) -> int:
    """Apply one line, and return how many hexes it went over."""
    heading, colon, rest = line.rpartition(":")
    word, _, name = " ".join(heading.split()).partition(" ")
    word = slug(word)
    if not colon:
        raise Refusal("write it like “sea: 0101-3208 0409”.")
    if word == "area":
        runs, _, grid = name.casefold().partition(" ")
        lying = _one_of(runs or RUNS[0], RUNS), _one_of(grid or hexes.DEFAULT_GRID, hexes.GRIDS)
        painting.lay(Sheet(*corners(rest.strip()), *lying))
        return _within(len(painting.touched()), room)
    if word == "erase":
        name = name and _one_of(slug(name), (*painting.extras, *LABELS))
    elif word not in LABELS:
        word = _one_of(slug(heading), (*GROUNDS, *painting.extras, *LABELS, "area", "erase"))
    elif not name or len(name) > MAX_NAME or not name.isprintable():
        raise Refusal(f"give the {word} 1 to {MAX_NAME} plain characters before the colon.")
    named = _hexes(painting, rest, room)
    for hex in named:
        if word == "erase":
            painting.erase(hex, name)
        elif word in LABELS:
            painting.labels[word][hex] = name
        else:
            painting.paint(hex, word)
    return len(named)


def _hexes(painting: Painting, text: str, room: int) -> list[str]:
    named: list[str] = []
    for span in text.replace(",", " ").split():
        low, high = corners(span)
        if outside := next((hex for hex in (low, high) if not painting.holds(hex)), None):
            raise Refusal(f"{outside} is outside the map. Give the map's area first, like “area: 0101-3224”.")
        named += block(low, high)
        _within(len(named), room)
    return named


def _within(strokes: int, room: int) -> int:
    if strokes > room:
        raise Refusal(f"a map may name up to {MAX_STROKES:,} hexes in all.")
    return strokes


def _one_of(word: str, known: Iterable[str]) -> str:
    if word not in known:
        raise Refusal(f"{quoted(word)} is not one of {listed(known, 'or')}.")
    return word
