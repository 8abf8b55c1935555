"""A counter's front and back, drawn from its layers."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

from referee.importers.pictures.decoding import COUNTER_SIDE, Picture, written
from referee.importers.vassal import limits
from referee.importers.vassal.images import MAX_COUNTER_SIDE, Images
from referee.importers.vassal.pieces import Label, Layer, Piece
from referee.importers.vassal.sequences import whole

_OFF = -1
_COVER = 0.8
"""How much of the front a picture must hide to be taken for the back, where no name says so."""
_EDGES = {"t": 0, "l": 0, "b": 1, "r": 1}
_ANCHORS = {"t": "a", "b": "d", "l": "l", "r": "r"}
_LARGEST_TYPE = 100
Stroke = tuple[str, tuple[int, int]] | Label
"""A picture with its offset from the middle, or a label."""


class Art(NamedTuple):
    front: str = ""
    back: str = ""
    is_reversed: bool = False
    """The piece lies back up."""

    @property
    def column(self) -> str:
        return f"{self.front} {self.back}".strip() if self.front else ""


@cache
def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size)


def _print(face: Image.Image, label: Label) -> None:
    down, across, own_down, own_across = tuple(label.anchor)
    x = face.width * _EDGES.get(across, 0.5) + label.offset[0]
    y = face.height * _EDGES.get(down, 0.5) + label.offset[1]
    red, green, blue, *_ = (min(max(whole(each), 0), 255) for each in f"{label.colour},,".split(","))
    anchor = (_ANCHORS[own_across] if own_across in "lr" else "m") + (_ANCHORS[own_down] if own_down in "tb" else "m")
    ink = Image.new("L", face.size)
    ImageDraw.Draw(ink).text((x, y), label.text, 255, _font(min(max(label.size, 4), _LARGEST_TYPE)), anchor)
    face.paste((red, green, blue, 255), mask=ink.rotate(-label.degrees))


def _strokes(piece: Piece, turned: Layer | None = None, level: int = 0) -> tuple[Stroke, ...]:
    """With the layer `turned` at that level, and the others as they are."""
    found: list[Stroke] = []
    for each in piece.drawn:
        if isinstance(each, Label):
            found.append(each)
        elif image := each.image_at(level if each is turned else each.level):
            found.append((image, each.offset))
    return tuple(found)


class Faces:
    def __init__(self, images: Images, palette: Iterable[Piece]) -> None:
        self._images = images
        self._pixels = limits.Tally(limits.DRAWN)
        layers = (each for piece in palette for each in piece.drawn if isinstance(each, Layer))
        self._off_at_first = {each.images for each in layers if each.level < 0}
        self._names: dict[tuple[Stroke, ...], str] = {}
        self.pictures: dict[str, Picture] = {}

    def _drawn(self, strokes: tuple[Stroke, ...]) -> Image.Image | None:
        placed = {}
        for name, (x, y) in (each for each in strokes if not isinstance(each, Label)):
            if (tile := self._images.tile(name)) and tile.getbbox():
                left, top = x - tile.width // 2, y - tile.height // 2
                placed[name, (x, y)] = (left, top, left + tile.width, top + tile.height)
        if not placed:
            return None
        # The largest is the cardboard. Status marks may stand out beyond it.
        left, top, right, bottom = max(placed.values(), key=lambda box: (box[2] - box[0]) * (box[3] - box[1]))
        face = Image.new("RGBA", (right - left, bottom - top))
        self._pixels.add(len(strokes) * face.width * face.height / limits.MB)
        for each in strokes:
            if isinstance(each, Label):
                if max(map(abs, each.offset)) < MAX_COUNTER_SIDE:
                    _print(face, each)
            elif each in placed and (tile := self._images.tile(each[0])):
                sheet = Image.new("RGBA", face.size)
                sheet.paste(tile, (placed[each][0] - left, placed[each][1] - top))
                face.alpha_composite(sheet)
        return face

    def _name(self, strokes: tuple[Stroke, ...]) -> str:
        if strokes not in self._names:
            self._names[strokes] = ""
            if face := self._drawn(strokes):
                page = Image.new("RGB", face.size, "white")
                page.paste(face, mask=face)
                page.thumbnail((COUNTER_SIDE, COUNTER_SIDE))
                picture = written(page)
                self.pictures[picture.version] = picture
                self._names[strokes] = picture.version
        return self._names[strokes]

    def _hides(self, name: str, front: tuple[Stroke, ...]) -> bool:
        sizes = (self._images.size(each[0]) for each in front if not isinstance(each, Label))
        area = max((width * height for width, height in filter(None, sizes)), default=0)
        tile = self._images.tile(name)
        return bool(tile and area and tile.getchannel("A").histogram()[255] >= _COVER * area)

    def _reverses(self, piece: Piece) -> Iterator[tuple[Layer, int, int]]:
        """The layers that may turn it over, the likeliest first, each with the levels of the front and the back."""
        layers = [each for each in piece.drawn[1:] if isinstance(each, Layer)]
        for layer in sorted(layers, key=lambda each: not each.is_called_reverse):
            is_off_at_first = layer.level < 0 or layer.images in self._off_at_first
            if not layer.is_always_on and (is_off_at_first or (layer.is_called_reverse and len(layer.images) == 1)):
                front, back = _OFF, 1
            elif len(layer.images) == 2 or (layer.is_called_reverse and len(layer.images) > 2):
                front, back = 1, 2
            else:
                continue
            if layer.is_called_reverse or self._hides(layer.image_at(back), _strokes(piece, layer, front)):
                yield layer, front, back

    def art(self, piece: Piece) -> Art:
        for layer, *levels in self._reverses(piece):
            front, back = (self._name(_strokes(piece, layer, level)) for level in levels)
            if front:
                return Art(front, "" if back == front else back, layer.level >= levels[1])
        return Art(self._name(_strokes(piece)))
