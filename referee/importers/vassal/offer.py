"""A module made ready for its preview, for one scenario to start from. It holds none of its owner's answers."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import count

from referee.engine.game import Scenario
from referee.engine.words import slug
from referee.importers.forces.misplaced import bare_map
from referee.importers.pictures.decoding import Picture, written
from referee.importers.progress import Progress, unwatched
from referee.importers.spreadsheets.cells import fault_in
from referee.importers.vassal.faces import Art, Faces
from referee.importers.vassal.guesses import Guess, Guesser
from referee.importers.vassal.module import Module
from referee.importers.vassal.numbers import numbered
from referee.importers.vassal.pieces import Piece
from referee.importers.vassal.saves import Setup
from referee.importers.vassal.surfaces import Surface, surfaces
from referee.rules import game_named

NO_SETUP = "none"


@dataclass(frozen=True)
class Counter:
    """A piece, however many copies of it there are and whichever way up they lie."""

    id: int
    name: str
    art: str

    @property
    def front(self) -> str:
        return self.art.partition(" ")[0]


@dataclass(frozen=True)
class Group:
    id: int
    title: str
    guess: Guess
    counters: list[Counter]


def distinct(names: Sequence[str]) -> list[str]:
    """Those that repeat are numbered, passing over the names that are there already."""
    places = defaultdict(list)
    for n, name in enumerate(names):
        places[slug(name)].append(n)
    taken = set(places)
    found = list(names)
    for repeats in (each for each in places.values() if len(each) > 1):
        numbers = count(1)
        for n in repeats:
            found[n] = next(name for k in numbers if slug(name := f"{names[n]} {k}") not in taken)
            taken.add(slug(found[n]))
    return found


def _with_folders(module: Module) -> list[Piece]:
    """Every piece. One from a saved game takes the place in the palette of the entry that it was made from."""
    by_slot = {piece.slot: piece for piece in module.pieces if piece.slot}
    by_name = {piece.name: piece for piece in module.pieces}
    found = dict.fromkeys(module.pieces)
    for piece, _ in (each for setup in module.setups for each in setup.placed):
        # Ids are dealt out anew as a module is edited, so a name is surer.
        if entry := by_name.get(piece.name) or by_slot.get(piece.slot):
            slotted = by_slot.get(piece.slot, entry)
            entry = slotted if slotted.name == entry.name else entry
            piece = replace(piece, folders=entry.folders, hints=(*piece.hints, *entry.hints))
        found.setdefault(piece)
    return list(found)


def _titles(folders: set[tuple[str, ...]]) -> dict[tuple[str, ...], str]:
    """The last two of each path, or all of it where that is needed to tell it from another."""
    ends = [each[-2:] for each in folders]
    shared = set.intersection(*(set(each[:-1]) for each in folders if each)) if any(folders) else set()
    titles = {}
    for each in folders:
        shown = each if ends.count(each[-2:]) > 1 else each[-2:]
        titles[each] = " › ".join([*(name for name in shown[:-1] if name not in shared), *shown[-1:]]) or "Other pieces"
    return titles


class Offer:
    def __init__(self, module: Module, start: Scenario, progress: Progress = unwatched) -> None:
        self.module, self.start = module, start
        self.game = game_named(start.game)
        self.sides = dict(start.sides or self.game.sides)
        self.known = bare_map(start, {})
        self.setups = {str(n): setup for n, setup in enumerate(module.setups) if setup.placed}
        self.setups[NO_SETUP] = Setup("None: one of every piece, with no hexes", module.layouts, [])
        self.surfaces = {key: surfaces(module.maps, setup.layouts) for key, setup in self.setups.items()}
        self.picture_of = lru_cache(maxsize=4)(self._picture_of)
        self.numbered = lru_cache(maxsize=8)(numbered)
        self.stored: dict[str, str] = {}
        """By its text, the id of each scenario that has been made of it, so that Back makes no second."""
        self._read_counters(progress)
        self.aids = self._aids(progress)

    def _picture_of(self, surface: Surface) -> Picture | None:
        return surface.picture(self.module.images)

    def _read_counters(self, progress: Progress) -> None:
        faces = Faces(self.module.images, self.module.pieces)
        guesser = Guesser(self.known, self.sides, self.module.players)
        pieces = _with_folders(self.module)
        counters: dict[tuple[str, str], Counter] = {}
        grouped = defaultdict(list)
        self.art: dict[Piece, Art] = {}
        self.counter_of: dict[Piece, Counter] = {}
        for n, piece in enumerate(pieces):
            progress(n / len(pieces), "Drawing the counters")
            art = self.art[piece] = faces.art(piece)
            # A scenario's file would take such a name as #REF! for a spreadsheet's error.
            key = piece.name.lstrip("#") if fault_in(piece.name) else piece.name, art.column
            if key not in counters:
                counters[key] = Counter(len(counters), *key)
                grouped[piece.folders, guesser.guess(piece)].append(counters[key])
            self.counter_of[piece] = counters[key]
        titles = _titles({folders for folders, _ in grouped})
        self.groups = [Group(n, titles[key[0]], key[1], members) for n, (key, members) in enumerate(grouped.items())]
        self.faces = faces.pictures

    def _aids(self, progress: Progress) -> dict[str, Picture]:
        charts = list({image: title for title, image in self.module.charts}.items())
        aids = {}
        for n, ((name, _), title) in enumerate(zip(charts, distinct([title for _, title in charts]), strict=True)):
            progress(n / len(charts), "Reading the charts")
            if image := self.module.images.flat(name):
                aids[title or "Chart"] = written(image)
        return aids
