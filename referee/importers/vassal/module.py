"""A module, read: its pieces, maps, charts and set-ups. No picture is decoded yet."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import IO
from xml.etree.ElementTree import Element

from referee.engine.errors import Refusal, quoted
from referee.importers.progress import Progress, unwatched
from referee.importers.vassal import limits
from referee.importers.vassal.archive import Archive, parsed
from referee.importers.vassal.boards import PICKER, Laid, Map, MapReader, Spot
from referee.importers.vassal.images import Images
from referee.importers.vassal.pieces import Definition, Layer, Piece, PieceReader
from referee.importers.vassal.saves import Setup, read_save
from referee.importers.vassal.sequences import plain, whole

BUILD_FILES = ("buildFile.xml", "buildFile")
STACKS = "At-start stacks"
_SLOTS = ("PieceSlot", "CardSlot")
_WHAT = "a VASSAL module"


@dataclass
class Module:
    name: str
    images: Images
    players: list[str]
    pieces: list[Piece] = field(default_factory=list)
    maps: dict[str, Map] = field(default_factory=dict)
    charts: list[tuple[str, str]] = field(default_factory=list)
    """Each one's title and picture."""
    setups: list[Setup] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    """What could not be read, and why."""

    @property
    def layouts(self) -> dict[str, tuple[Laid, ...]]:
        """Those of a new game."""
        return {name: each.layout() for name, each in self.maps.items()}


def _descendants(element: Element, above: tuple[Element, ...] = ()) -> Iterator[tuple[Element, tuple[Element, ...]]]:
    for child in element:
        yield child, above
        yield from _descendants(child, (*above, child))


def _title(element: Element) -> str:
    return plain(element.get("entryName") or element.get("mapName") or element.get("name"))


def _folders(above: Sequence[Element]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, map(_title, above))))


def _stack_spot(stack: Element, on: Map, layout: Sequence[Laid]) -> Spot:
    owner = on.boards.get(stack.get("owningBoard", ""))
    if owner:
        laid = next((each for each in layout if each.board is owner), Laid(owner))
    elif on.boards:
        laid = layout[0] if layout else Laid(next(iter(on.boards.values())))
    else:
        return Spot(on.name)
    if stack.get("useGridLocation") != "true":
        return Spot(on.name, laid, (whole(stack.get("x")), whole(stack.get("y"))))
    pixel = laid.board.places.get(stack.get("location", ""))
    return Spot(on.name, laid, pixel) if pixel else Spot(on.name)


class _Reader:
    def __init__(self, file: IO[bytes]) -> None:
        self._archive = Archive(file, _WHAT)
        if not (member := self._archive.find(*BUILD_FILES)):
            is_save = self._archive.find("savedGame")
            why = "it is a saved game, which needs its module too" if is_save else "it has no buildFile in it"
            raise Refusal(f"That is not {_WHAT}: {why}.")
        self._root = root = parsed(self._archive.read(member, limits.XML))
        if "Extension" in root.tag:
            raise Refusal("That is an extension of a VASSAL module. Choose the module itself.")
        if not root.tag.endswith("Module"):
            raise Refusal(f"That is not {_WHAT}: its buildFile is of something else.")
        players = [plain(each.text) for roster in root.iter("PlayerRoster") for each in roster]
        self.module = Module(plain(root.get("name")) or "A module", Images(self._archive), players)
        self._pieces = PieceReader({each.get("name", ""): each.text or "" for each in root.iter("PrototypeDefinition")})
        self._unpacked = limits.Tally(limits.SAVES)

    def read_maps_and_charts(self) -> None:
        module = self.module
        reader = MapReader(module.images)
        for element, above in _descendants(self._root):
            if (picker := element.find(PICKER)) is not None:
                found = reader.map(element, picker)
                module.maps.setdefault(found.name, found)
                if any(each.tag == "ChartWindow" for each in above):
                    module.charts += [(b.name, b.image) for b in found.boards.values() if b.image and not b.grids]
            elif element.tag == "Chart" and (image := element.get("fileName")):
                module.charts.append((plain(element.get("chartName")) or plain(image), image))
            elif element.tag == "HtmlChart":
                module.images.leave_out(element.get("fileName", ""), "It is an HTML page, which can hold code.")
        limits.CHARTS.check(len(module.charts))

    def read_pieces(self) -> None:
        module = self.module
        slots = [(each, above) for each, above in _descendants(self._root) if each.tag in _SLOTS and each.text]
        limits.PIECES.check(len(slots))
        layouts = module.layouts
        placed = []
        definitions = [Definition.of(slot.text or "") for slot, _ in slots]
        pieces = self._pieces.pieces(definitions, [slot.get("entryName", "") for slot, _ in slots])
        for piece, (slot, above) in zip(pieces, slots, strict=True):
            piece = replace(piece, folders=_folders(above), slot=slot.get("gpid", piece.slot))
            on = module.maps.get(above[-2].get("mapName", "")) if len(above) > 1 else None
            if on and above[-1].tag.endswith("SetupStack"):
                # A stack is mostly named for its hex or its one piece, and would make a group of one.
                piece = replace(piece, folders=_folders(above[:-1]), hints=(*piece.hints, _title(above[-1])))
                placed.append((piece, _stack_spot(above[-1], on, layouts[on.name])))
            else:
                module.pieces.append(piece)
        if placed:
            known = set(module.pieces)
            module.pieces += dict.fromkeys(piece for piece, _ in placed if piece not in known)
            module.setups.append(Setup(STACKS, layouts, placed))

    def _save(self, name: str, data: bytes) -> Setup:
        return read_save(name, data, self.module.maps, self._pieces, self._unpacked)

    def read_setups(self, progress: Progress) -> None:
        listed = [
            (each, above)
            for each, above in _descendants(self._root)
            if each.tag == "PredefinedSetup" and each.get("isMenu") != "true" and each.get("useFile") != "false"
        ]
        limits.SETUPS.check(len(listed))
        for n, (element, above) in enumerate(listed):
            name = _title(element) or plain(element.get("file"))
            if sum(_title(other) == name for other, _ in listed) > 1:
                name = ": ".join(filter(None, (*map(_title, above), name)))
            progress(n / len(listed), f"Reading the set-up {quoted(name)}")
            try:
                if not (member := self._archive.find(element.get("file", ""))):
                    raise Refusal("Its file is not in the module.")
                self.module.setups.append(self._save(name, self._archive.read(member, limits.SAVE)))
            except limits.TooMuch:
                raise
            except Refusal as refusal:
                self.module.notes.append(f"The set-up {quoted(name)} is left out. {refusal}")

    def read_own_save(self, data: bytes) -> None:
        limits.SAVE.check(len(data) / limits.MB)
        setup = self._save("Your saved game", data)
        if not any(spot.map for _, spot in setup.placed):
            raise Refusal(
                f"That saved game has no piece on any map of {quoted(self.module.name)}. Is it of this module?"
            )
        self.module.setups.insert(0, replace(setup, is_secret=True))

    def measure_pictures(self) -> None:
        module = self.module
        pieces = {*module.pieces, *(piece for setup in module.setups for piece, _ in setup.placed)}
        limits.KINDS.check(len(pieces))
        layers = {each for piece in pieces for each in piece.drawn if isinstance(each, Layer)}
        shown = {each.image_at(each.level) for each in layers}
        for name in sorted({*shown, *(image for _, image in module.charts)}):
            module.images.size(name)


def read_module(file: IO[bytes], save: bytes = b"", progress: Progress = unwatched) -> Module:
    """The file must stay open for as long as pictures are wanted. `save` is a saved game that came beside it."""
    progress(0, "Reading the module")
    reader = _Reader(file)
    reader.read_maps_and_charts()
    reader.read_pieces()
    reader.read_setups(progress)
    if save:
        reader.read_own_save(save)
    reader.measure_pictures()
    return reader.module
