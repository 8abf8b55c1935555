"""From an untrusted file to a picture, and from a picture to the JPEG that is kept."""

import hashlib
import io
import threading
from collections.abc import Sequence
from dataclasses import dataclass

from PIL import ExifTags, Image, ImageOps

from referee.engine.errors import Refusal
from referee.engine.map.alignment import Point

MAX_BYTES = 40_000_000
MAX_PIXELS = 80_000_000
KEPT_SIDE = 4096
"""Pixels. Phones refuse to draw much more."""
COUNTER_SIDE = 200
FORMATS = ("JPEG", "PNG", "WEBP", "HEIF", "GIF", "BMP")
_BAND = 256
"""Rows of pixels that are converted at a time, which spares a second copy of the whole scan."""
_decoding = threading.Lock()


@dataclass(frozen=True)
class Picture:
    """One that was written here, so that no uploaded byte reaches a phone."""

    jpeg: bytes
    width: int
    height: int
    points: Sequence[Point] = ()
    """What the owner has pointed out on it: a map's hexes, or a chart's corners."""

    @property
    def version(self) -> str:
        return hashlib.sha256(self.jpeg).hexdigest()[:12]

    def image(self) -> Image.Image:
        return Image.open(io.BytesIO(self.jpeg), formats=["JPEG"])


def _on_white(image: Image.Image) -> Image.Image:
    if image.mode == "I;16":
        image = image.point(lambda level: level / 257).convert("L")
    colours = image.convert("RGBA")
    page = Image.new("RGB", image.size, "white")
    page.paste(colours, mask=colours)
    return page


def _fitted(image: Image.Image, side: int) -> Image.Image:
    """In full colour before it is shrunk: a palette cannot be blended, so its thin lines would vanish."""
    scale = min(1, side / max(image.size))
    width, height = (max(1, round(each * scale)) for each in image.size)
    image.draft(None, (width, height))
    narrow = Image.new("RGB", (width, image.height))
    for top in range(0, image.height, _BAND):
        band = _on_white(image.crop((0, top, image.width, min(top + _BAND, image.height))))
        narrow.paste(band.resize((width, band.height)), (0, top))
    fitted = narrow.resize((width, height))
    fitted.getexif()[ExifTags.Base.Orientation] = image.getexif().get(ExifTags.Base.Orientation, 1)
    ImageOps.exif_transpose(fitted, in_place=True)
    return fitted


def decoded(data: bytes, side: int = KEPT_SIDE) -> Image.Image:
    """Upright, in RGB, and shrunk to at most `side` pixels each way."""
    from pillow_heif import register_heif_opener  # It takes 5 MB, and is seldom needed.

    register_heif_opener()
    if len(data) > MAX_BYTES:
        raise Refusal(f"A picture may have up to {MAX_BYTES // 1_000_000} MB.")
    too_large = Refusal(f"A picture may have up to {MAX_PIXELS // 1_000_000} million pixels.")
    try:
        with _decoding, Image.open(io.BytesIO(data), formats=FORMATS) as image:
            if image.width * image.height > MAX_PIXELS:
                raise too_large
            return _fitted(image, side)
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError):
        raise Refusal("That is not a whole JPEG, PNG, WebP, HEIC, GIF or BMP picture.") from None


def written(image: Image.Image, points: Sequence[Point] = ()) -> Picture:
    """A counter's digits are a few pixels high, so a small picture is kept finely."""
    fineness = {"quality": 95, "subsampling": 0} if max(image.size) <= COUNTER_SIDE else {"quality": 80}
    file = io.BytesIO()
    image.save(file, "JPEG", **fineness)
    return Picture(file.getvalue(), *image.size, points)
