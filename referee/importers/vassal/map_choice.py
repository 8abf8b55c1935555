"""The owner's answers about one of a title's maps: which board it is, and how that is numbered."""

import hashlib
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from math import dist, isfinite
from statistics import fmean

from referee.engine import hexes
from referee.engine.errors import Refusal
from referee.engine.map import painting
from referee.importers.pictures.decoding import Picture
from referee.importers.vassal.boards import Spot
from referee.importers.vassal.numbers import Known, Numbered, is_first_staggered
from referee.importers.vassal.offer import Offer
from referee.importers.vassal.surfaces import Cell, Surface

Answers = Mapping[str, str]
_NEAR = 1.2
"""Hexes round the ring whose numbers are shown. Its own is not, which would hide the printed one."""


def _pixel(text: str) -> tuple[float, float] | None:
    with suppress(ValueError):
        x, y = map(float, text.split(","))
        return (x, y) if isfinite(x + y) and max(abs(x), abs(y)) < 1e12 else None
    return None


def place(cell: Cell) -> str:
    return f"{cell.x:.0f},{cell.y:.0f}"


class MapChoice:
    """A field about the ringed hex has that hex's place in its name, so it is empty again once the ring moves."""

    def __init__(self, offer: Offer, sheet: str, surface: Surface, answers: Answers) -> None:
        self._offer, self._answers = offer, answers
        self.sheet, self.surface = sheet, surface
        self.numbered: Numbered | None = None
        self.given = ""
        """The place of the hex whose number the owner has given, and that number."""
        self.fault = ""
        """Why it has no numbers."""
        self.slips: dict[str, str] = {}
        """By field, what is wrong with a typed hex."""
        if surface.cells:
            self._number()
            self.ring = self._ring()

    def field(self, name: str) -> str:
        return f"{name}:{self.sheet}:{self.surface.key}"

    def _typed(self, name: str) -> tuple[str, str]:
        """The place that a field was about, and the hex in it."""
        prefix = f"{self.field(name)}:"
        key = next((key for key in self._answers if key.startswith(prefix)), "")
        text = self._answers.get(key, "").strip()
        try:
            return key.removeprefix(prefix), hexes.parse_hex(text) if text else ""
        except Refusal as refusal:
            self.slips[name] = str(refusal)
            return "", ""

    @cached_property
    def _usual(self) -> painting.Sheet:
        """How the module's own numbers lie, as a start for the owner's."""
        for sheet in (self.sheet, *painting.SHEETS):
            with suppress(Refusal):
                return self._offer.numbered(self.surface, sheet, None).sheet
        return painting.Sheet("", "", "south-east" if self.surface.cells[0].grid.is_sideways else "east-south")

    @property
    def runs(self) -> str:
        given = self._answers.get(self.field("runs"), "")
        return given if given in painting.RUNS else self._usual.runs

    @property
    def is_even_shifted(self) -> bool:
        given = self._answers.get(self.field("shifted"))
        return given == "yes" if given else hexes.GRIDS[self._usual.grid][1]

    @property
    def staggers(self) -> dict[str, str]:
        """The two answers to which hexes touch 1010."""
        first = is_first_staggered(self.surface.cells[0].grid, self.runs)
        found = {}
        for grid in (grid for grid, (staggered, _) in hexes.GRIDS.items() if staggered == first):
            pair = (hexes.numbers(hex) for hex in grid.split("-"))
            named = (hexes.from_numbers(*each, lettered=self.sheet == "lettered") or "" for each in pair)
            found["yes" if hexes.GRIDS[grid][1] else "no"] = " and ".join(named)
        return found

    def _known(self) -> Known | None:
        at, hex = self._typed("really")
        if not hex:
            earlier, _, number = self._answers.get(self.field("given"), "").partition(" ")
            # Emptying the field in which it was given takes it back.
            if earlier and earlier != at:
                at, hex = earlier, hexes.parse_hex(number)
        if not hex and not self._is_turned:
            return None
        cell = self.surface.nearest(*(hex and _pixel(at)) or self._pointed_at)
        # Turned with no number given, the numbering turns about the ringed hex.
        hex = hex or self._offer.numbered(self.surface, self.sheet, None).hex_of(cell) or ""
        if not hex:
            raise Refusal("The ringed hex has no number yet.")
        self.given = f"{place(cell)} {hex}"
        return Known(cell, hex, self.runs, self.is_even_shifted)

    @property
    def _is_turned(self) -> bool:
        return (self.runs, self.is_even_shifted) != (self._usual.runs, hexes.GRIDS[self._usual.grid][1])

    @property
    def _pointed_at(self) -> tuple[float, float]:
        if pixel := _pixel(self._answers.get(self.field("ring"), "")):
            return pixel
        return fmean(cell.x for cell in self.surface.cells), fmean(cell.y for cell in self.surface.cells)

    def _number(self) -> None:
        try:
            self.numbered = self._offer.numbered(self.surface, self.sheet, self._known())
        except Refusal as refusal:
            self.fault = str(refusal)

    def _ring(self) -> Cell:
        _, wanted = self._typed("find")
        if wanted and self.numbered and wanted in self.numbered.cells:
            return self.numbered.cells[wanted]
        if wanted:
            self.slips["find"] = f"{wanted} is not on this board."
        return self.surface.nearest(*self._pointed_at)

    def hex_of(self, cell: Cell) -> str:
        return (self.numbered and self.numbered.hex_of(cell)) or ""

    def hex_at(self, spot: Spot) -> str:
        cell = self.surface.cell_of(spot)
        return self.hex_of(cell) if cell else ""

    @property
    def around(self) -> list[tuple[Cell, str]]:
        ring = self.ring
        near = (cell for cell in self.surface.cells if 0 < dist(cell[:2], ring[:2]) < _NEAR * ring.grid.dy)
        return [(cell, hex) for cell in near if (hex := self.hex_of(cell))]

    @property
    def picture(self) -> Picture | None:
        return self._offer.picture_of(self.surface)

    @property
    def seal(self) -> str:
        """Stands for this numbering, so that a tick does not confirm a later one."""
        lying = self.numbered and (self.numbered.sheet, self.numbered.points)
        return hashlib.sha256(repr(lying).encode()).hexdigest()[:8]

    @property
    def is_confirmed(self) -> bool:
        return self._answers.get(self.field("sure")) == self.seal

    @property
    def lacks(self) -> str:
        """What must be answered before it is stored."""
        if self.fault:
            return f"{self.surface.title}: give the number of the ringed hex, or choose another board. {self.fault}"
        if "really" in self.slips:
            return self.slips["really"]
        if self.numbered and not self.is_confirmed:
            return f"{self.surface.title}: check the ringed hex, and tick that its number is right."
        return ""


def likeliest(surfaces: Sequence[Surface], spots: Sequence[Spot]) -> Surface | None:
    """That with most of the set-up on it, or else with most hexes."""

    def merit(surface: Surface) -> tuple[int, float]:
        return sum(bool(surface.cell_of(spot)) for spot in spots), sum(g.size for _, g in surface.parts if g)

    return max(surfaces, key=merit, default=None)
