"""Reading a painted map from its text, which docs/map.md describes."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise

from referee.engine import hexes
from referee.engine.errors import Refusal, quoted
from referee.engine.map.painting import (
    BARRIERS,
    GROUNDS,
    LABELS,
    LAYERS,
    LINKS,
    OWNED,
    RUNS,
    Hexside,
    MapWord,
    Painting,
    Sheet,
    block,
    corners,
    hexside,
    sheet_of,
)
from referee.engine.words import listed, slug

MAX_TEXT = 400_000
MAX_STROKES = 200_000
"""Hexes named in one text, counting each as often as it is named."""
MAX_NAME = 30
MAX_LABELS = 500
_SIDE_WORDS = (*BARRIERS, *LINKS)
_LAYER_OF = {word: layer for layer, words in LAYERS.items() for word in words}


@lru_cache(maxsize=16)
def read(text: str, words: tuple[MapWord, ...], grid: str = hexes.DEFAULT_GRID) -> Painting:
    """Later lines paint over earlier ones. `grid` is for a numbered area that names none."""
    if len(text) > MAX_TEXT:
        raise Refusal(f"A map may have up to {MAX_TEXT:,} characters.")
    reader = _Reader(Painting(words), grid)
    for number, line in enumerate(text.removeprefix("\N{BYTE ORDER MARK}").splitlines(), 1):
        if line.strip() and not line.lstrip().startswith("#"):
            try:
                reader.read_line(line, number)
            except Refusal as refusal:
                raise Refusal(f"The map, line {number}: {refusal}") from None
    if sum(len(set(names.values())) for names in reader.painting.labels.values()) > MAX_LABELS:
        raise Refusal(f"A map may have up to {MAX_LABELS} sectors, zones and names.")
    return reader.painting


class _Reader:
    def __init__(self, painting: Painting, grid: str) -> None:
        self.painting = painting
        self._grid = grid
        self._strokes = 0

    def read_line(self, line: str, number: int) -> None:
        heading, colon, rest = line.rpartition(":")
        word, _, name = " ".join(heading.split()).partition(" ")
        word = slug(word)
        places = re.sub(" ?/ ?", "/", " ".join(rest.replace(",", " ").split())).split()
        if not colon:
            raise Refusal("write it like “sea: 0101-3208 0409”.")
        if word == "area":
            self._lay(name, rest.strip())
        elif word == "erase":
            self._erase(name and _one_of(slug(name), (*self.painting.extras, *LABELS, *_SIDE_WORDS)), places)
        elif word in LABELS:
            self._label(word, name, places, number)
        elif slug(heading) == "complete":
            self.painting.complete = frozenset(_one_of(slug(each), LAYERS) for each in places)
        else:
            known = (*GROUNDS, *self.painting.extras, *_SIDE_WORDS, *LABELS, "area", "erase", "complete")
            self._paint(_one_of(slug(heading), known), places)

    def _lay(self, lying: str, span: str) -> None:
        runs, _, grid = lying.casefold().partition(" ")
        low, high = corners(span)
        usual = hexes.DEFAULT_GRID if hexes.is_lettered(low) else self._grid
        self.painting.lay(Sheet(low, high, _one_of(runs or RUNS[0], RUNS), _one_of(grid or usual, hexes.GRIDS)))
        self._count(len(self.painting.touched()) + len(self.painting.hexsides))

    def _erase(self, what: str, places: list[str]) -> None:
        on_hexes, on_sides = self._places(what, places)
        for hex in on_hexes:
            self.painting.erase(hex, what)
        for side in on_sides:
            self.painting.erase_side(side, what)

    def _label(self, kind: str, name: str, places: list[str], number: int) -> None:
        if not name or len(name) > MAX_NAME or not name.isprintable():
            wanted = "a side" if kind in OWNED else f"1 to {MAX_NAME} plain characters"
            raise Refusal(f"give the {kind} {wanted} before the colon.")
        if kind in OWNED:
            name = slug(name)
            self.painting.begun.add(_LAYER_OF[kind])
            self.painting.first_lines.setdefault((kind, name), number)
        self.painting.labels[kind].update(dict.fromkeys(self._places(kind, places)[0], name))

    def _paint(self, word: str, places: list[str]) -> None:
        on_hexes, on_sides = self._places(word, places)
        for hex in on_hexes:
            self.painting.paint(hex, word)
        for side in on_sides:
            self.painting.paint_side(side, word)
        # A road that is painted on whole hexes does not say where it leads.
        if word in _SIDE_WORDS and (on_sides or not on_hexes):
            self.painting.begun.add(_LAYER_OF[word])

    def _places(self, word: str, places: list[str]) -> tuple[list[str], list[Hexside]]:
        on_hexes: list[str] = []
        on_sides: list[Hexside] = []
        for place in places:
            if "/" in place and word in ("", *_SIDE_WORDS):
                on_sides += self._hexsides(place)
            elif "/" in place:
                raise Refusal(f"{word} is painted on hexes, and {quoted(place)} is a hexside.")
            elif word in _SIDE_WORDS and word not in self.painting.extras:
                raise Refusal(f"{word} is painted on hexsides. Write them like 1010/1011, not {quoted(place)}.")
            else:
                named = list(block(*map(self._on_the_map, corners(place))))
                self._count(len(named))
                on_hexes += named
        return on_hexes, on_sides

    def _hexsides(self, run: str) -> list[Hexside]:
        named = [self._on_the_map(hexes.parse_hex(each)) for each in run.split("/")]
        self._count(len(named))
        for a, b in pairwise(named):
            if not self.painting.sheets[sheet_of(a)].joins(a, b):
                raise Refusal(f"{a} and {b} do not touch, so there is no hexside between them.")
        return [hexside(a, b) for a, b in pairwise(named)]

    def _on_the_map(self, hex: str) -> str:
        if not self.painting.holds(hex):
            raise Refusal(f"{hex} is outside the map. Give the map's area first, like “area: 0101-3224”.")
        return hex

    def _count(self, strokes: int) -> None:
        self._strokes += strokes
        if self._strokes > MAX_STROKES:
            raise Refusal(f"a map may name up to {MAX_STROKES:,} hexes in all.")


def _one_of(word: str, known: Iterable[str]) -> str:
    if word not in known:
        raise Refusal(f"{quoted(word)} is not one of {listed(dict.fromkeys(known), 'or')}.")
    return word
