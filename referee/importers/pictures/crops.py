"""The place on a counter where a rating is printed, and what is found there on each face."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from PIL import Image

from referee.importers.pictures.decoding import Picture, written

Box = tuple[float, float, float, float]
"""Left, top, right and bottom, as shares of a face."""
_TILE = (160, 64)


class Crop(NamedTuple):
    column: str
    face: str
    box: Box


class Mark(NamedTuple):
    """A box that the owner drew."""

    column: str
    face: str
    """The one that it was drawn on."""
    is_back: bool
    box: Box

    @property
    def size(self) -> tuple[float, float]:
        left, top, right, bottom = self.box
        return right - left, bottom - top

    @property
    def is_on_the_face(self) -> bool:
        left, top, right, bottom = self.box
        return 0 <= left < right <= 1 and 0 <= top < bottom <= 1

    def on(self, face: str, across: float, down: float) -> Crop:
        left, top, right, bottom = self.box
        return Crop(self.column, face, (left + across, top + down, right + across, bottom + down))


class Asked(NamedTuple):
    mark: Mark
    faces: Sequence[str]
    """Those that it is read from."""
    is_number: bool
    """A 6 is 6 under any rating, but a symbol or a word may mean something else under another."""


class Group(NamedTuple):
    crops: Sequence[Crop]
    """The one that the others were found to be like, and then the least alike first, so that an odd one is seen."""
    is_blank: bool

    @property
    def columns(self) -> set[str]:
        return {crop.column for crop in self.crops}


def _shown(crop: Crop, face: Picture) -> tuple[int, int, int, int]:
    """With a little of what is around it."""
    left, top, right, bottom = crop.box
    across, down = face.width, face.height
    return (
        round((left - 0.03) * across),
        round((top - 0.03) * down),
        round((right + 0.03) * across),
        round((bottom + 0.03) * down),
    )


def tile_size(group: Group, faces: Mapping[str, Picture]) -> tuple[int, int]:
    left, top, right, bottom = _shown(group.crops[0], faces[group.crops[0].face])
    width, height = max(1, right - left), max(1, bottom - top)
    scale = min(_TILE[0] / width, _TILE[1] / height)
    return max(1, round(width * scale)), max(1, round(height * scale))


def strip(crops: Sequence[Crop], faces: Mapping[str, Picture], size: tuple[int, int]) -> Picture:
    """Side by side, each in a tile of that size."""
    image = Image.new("RGB", (size[0] * len(crops), size[1]))
    for n, crop in enumerate(crops):
        face = faces[crop.face]
        image.paste(face.image().crop(_shown(crop, face)).resize(size, Image.Resampling.LANCZOS), (n * size[0], 0))
    return written(image)
