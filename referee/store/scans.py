"""The owner's scans of maps. Only a picture that was decoded and written again here is ever kept."""

import hashlib
import io
import json
import threading
from collections.abc import Sequence
from dataclasses import dataclass

from PIL import ExifTags, Image, ImageOps
from sqlmodel import Session, select

from referee.engine.errors import Refusal
from referee.engine.map import terrain
from referee.engine.map.alignment import Point
from referee.engine.state.world import World
from referee.store.database import Database
from referee.store.schema import ScanRow

MAX_BYTES = 40_000_000
MAX_PIXELS = 80_000_000
KEPT_SIDE = 4096
"""Pixels. Phones refuse to draw much more."""
FORMATS = ("JPEG", "PNG", "WEBP", "HEIF")
_BAND = 256
"""Rows of pixels that are converted at a time, which spares a second copy of the whole scan."""
_decoding = threading.Lock()


@dataclass(frozen=True)
class Scan:
    version: str
    width: int
    height: int
    points: list[Point]


def shelf_for(rules: str, scenario: str | None = None) -> str:
    """What the scans of a title's box are kept under, or those of one scenario."""
    return rules if scenario is None else f"{rules}/{scenario}"


def shelf_of(world: World) -> str:
    """Where the scans of a game's map are."""
    return shelf_for(world.game.id, world.one(terrain.ScenarioMap).name if terrain.has_own_map(world) else None)


def _on_white(image: Image.Image) -> Image.Image:
    if image.mode == "I;16":
        image = image.point(lambda level: level / 257).convert("L")
    colours = image.convert("RGBA")
    page = Image.new("RGB", image.size, "white")
    page.paste(colours, mask=colours)
    return page


def _fitted(image: Image.Image) -> Image.Image:
    """In full colour before it is shrunk: a palette cannot be blended, so its thin lines would vanish."""
    scale = min(1, KEPT_SIDE / max(image.size))
    width, height = (max(1, round(side * scale)) for side in image.size)
    image.draft(None, (width, height))
    narrow = Image.new("RGB", (width, image.height))
    for top in range(0, image.height, _BAND):
        band = _on_white(image.crop((0, top, image.width, min(top + _BAND, image.height))))
        narrow.paste(band.resize((width, band.height)), (0, top))
    fitted = narrow.resize((width, height))
    fitted.getexif()[ExifTags.Base.Orientation] = image.getexif().get(ExifTags.Base.Orientation, 1)
    ImageOps.exif_transpose(fitted, in_place=True)
    return fitted


def _shrunk(data: bytes) -> Image.Image:
    from pillow_heif import register_heif_opener  # It takes 5 MB, and is seldom needed.

    register_heif_opener()
    if len(data) > MAX_BYTES:
        raise Refusal(f"A scan may have up to {MAX_BYTES // 1_000_000} MB.")
    too_large = Refusal(f"A scan may have up to {MAX_PIXELS // 1_000_000} million pixels.")
    try:
        with _decoding, Image.open(io.BytesIO(data), formats=FORMATS) as image:
            if image.width * image.height > MAX_PIXELS:
                raise too_large
            return _fitted(image)
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError):
        raise Refusal("That is not a whole JPEG, PNG, WebP or HEIC picture.") from None


def keep(database: Database, shelf: str, sheet: str, data: bytes) -> None:
    """Replace the sheet's scan, and forget the old one's alignment."""
    picture = _shrunk(data)
    written = io.BytesIO()
    picture.save(written, "JPEG", quality=80)
    jpeg = written.getvalue()
    (width, height) = picture.size
    version = hashlib.sha256(jpeg).hexdigest()[:12]
    with database.writing() as session:
        session.merge(ScanRow(rules=shelf, sheet=sheet, version=version, width=width, height=height, jpeg=jpeg))


def align(database: Database, shelf: str, sheet: str, points: Sequence[Point]) -> None:
    with database.writing() as session:
        if row := session.get(ScanRow, (shelf, sheet)):
            row.points = json.dumps(points)
            session.add(row)


def remove(database: Database, shelf: str, sheet: str) -> None:
    with database.writing() as session:
        if row := session.get(ScanRow, (shelf, sheet)):
            session.delete(row)


def copy(session: Session, source: str, shelf: str) -> None:
    for row in session.exec(select(ScanRow).where(ScanRow.rules == source)).all():
        session.merge(ScanRow.model_validate(row, update={"rules": shelf}))


def clear(session: Session, shelf: str) -> None:
    for row in session.exec(select(ScanRow).where(ScanRow.rules == shelf)).all():
        session.delete(row)


def find(database: Database, shelf: str, sheet: str) -> Scan | None:
    query = select(ScanRow.version, ScanRow.width, ScanRow.height, ScanRow.points)
    with database.reading() as session:
        row = session.exec(query.where(ScanRow.rules == shelf, ScanRow.sheet == sheet)).first()
    return Scan(row[0], row[1], row[2], [(hex, x, y) for hex, x, y in json.loads(row[3])]) if row else None


def jpeg(database: Database, shelf: str, sheet: str) -> bytes | None:
    with database.reading() as session:
        return session.exec(select(ScanRow.jpeg).where(ScanRow.rules == shelf, ScanRow.sheet == sheet)).first()
