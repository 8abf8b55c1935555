"""A module's pictures. Their type is told from their bytes, since a name may have no extension."""

import io
import re
import zipfile
from contextlib import suppress
from functools import lru_cache
from typing import IO

from PIL import BmpImagePlugin, GifImagePlugin, Image, JpegImagePlugin, PngImagePlugin

from referee.engine.errors import Refusal
from referee.importers.pictures import decoding
from referee.importers.vassal import limits
from referee.importers.vassal.archive import Archive
from referee.importers.vassal.limits import MB
from referee.importers.vassal.sequences import plain

Size = tuple[int, int]
MAX_COUNTER_SIDE = 1_000
_READERS = (
    PngImagePlugin.PngImageFile,
    JpegImagePlugin.JpegImageFile,
    GifImagePlugin.GifImageFile,
    BmpImagePlugin.BmpImageFile,
)
_UNREADABLE = (OSError, ValueError, SyntaxError, EOFError, Image.DecompressionBombError)
_FILE = limits.Limit(decoding.MAX_BYTES // MB, "MB in a picture")
_HEAD = 8_000
_UNITS = {b"": 1, b"px": 1, b"pt": 96 / 72, b"in": 96, b"mm": 96 / 25.4, b"cm": 96 / 2.54}


def _svg_size(head: bytes) -> Size | None:
    """A board's size decides its numbers and its neighbours' places, even where its picture is left out."""
    tag = head.partition(b"<svg")[2].partition(b">")[0]
    length = rb"""\s%s\s*=\s*["']([0-9]{1,6}(?:\.[0-9]+)?)(|px|pt|in|mm|cm)["']"""
    width, height = (re.search(length % side, tag) for side in (b"width", b"height"))
    if width and height:
        return round(float(width[1]) * _UNITS[width[2]]) or 1, round(float(height[1]) * _UNITS[height[2]]) or 1
    box = re.search(rb"""viewBox\s*=\s*["']\S+[ ,]+\S+[ ,]+([1-9][0-9]{0,5})[.0-9]*[ ,]+([1-9][0-9]{0,5})""", tag)
    return (int(box[1]), int(box[2])) if box else None


def _raster_size(stream: IO[bytes]) -> Size | None:
    """Not by `Image.open`, which will not tell the size of a picture that is too large."""
    for reader in _READERS:
        stream.seek(0)
        with suppress(*_UNREADABLE):
            return reader(stream).size
    return None


class Images:
    def __init__(self, archive: Archive) -> None:
        self._archive = archive
        self._sizes: dict[str, Size | None] = {"": None}
        self._pixels = limits.Tally(limits.PIXELS)
        self.left_out: dict[str, str] = {}
        """By name, why."""
        self.tile = lru_cache(maxsize=32)(self._tile)

    def _member(self, name: str) -> zipfile.ZipInfo:
        if name.startswith("/"):
            raise Refusal("It is one of VASSAL's own pictures.")
        if not (member := self._archive.find(f"images/{name}", f"images/{name}.gif", name)):
            raise Refusal("It is not in the module.")
        return member

    def leave_out(self, name: str, why: object) -> None:
        self.left_out.setdefault(plain(name), str(why))

    def _measure(self, name: str) -> Size | None:
        with self._archive.opened(self._member(name)) as stream:
            head = stream.read(_HEAD)
            if size := _raster_size(stream):
                return size
        if b"<svg" not in head and not name.lower().endswith(".svg"):
            raise Refusal("It is not a PNG, JPEG, GIF or BMP picture.")
        self.leave_out(name, "It is an SVG drawing, which can hold code.")
        return _svg_size(head)

    def size(self, name: str) -> Size | None:
        """From its header alone. It counts towards the module's pixels."""
        if name not in self._sizes:
            try:
                size = self._measure(name)
            except Refusal as refusal:
                size = None
                self.leave_out(name, refusal)
            self._sizes[name] = size
            if size and size[0] * size[1] > decoding.MAX_PIXELS:
                self.leave_out(name, f"It has more than {decoding.MAX_PIXELS // MB} million pixels.")
            if size and plain(name) not in self.left_out:
                self._pixels.add(size[0] * size[1] / MB)
        return self._sizes[name]

    def has(self, name: str) -> bool:
        return bool(self.size(name)) and plain(name) not in self.left_out

    def flat(self, name: str, side: int = decoding.KEPT_SIDE) -> Image.Image | None:
        """A board or a chart."""
        try:
            return decoding.decoded(self._archive.read(self._member(name), _FILE), side) if self.has(name) else None
        except Refusal as refusal:
            self.leave_out(name, refusal)
            return None

    def _tile(self, name: str) -> Image.Image | None:
        """A part of a counter, with its transparency."""
        if not self.has(name):
            return None
        if max(self.size(name) or ()) > MAX_COUNTER_SIDE:
            self.leave_out(name, f"It is too large for a counter, at over {MAX_COUNTER_SIDE:,} pixels a side.")
            return None
        try:
            data = self._archive.read(self._member(name), _FILE)
            with Image.open(io.BytesIO(data), formats=[str(reader.format) for reader in _READERS]) as image:
                return image.convert("RGBA")
        except (Refusal, *_UNREADABLE):
            self.leave_out(name, "It is damaged.")
            return None
