"""A scan looks as it did, however it was saved."""

import io

import pytest
from PIL import ExifTags, Image, ImageDraw
from pillow_heif import from_pillow

from referee.engine.errors import Refusal
from referee.store.game_store import GameStore
from referee.store.owned import scans


def saved(image, format, **options):
    written = io.BytesIO()
    if format == "HEIF":
        from_pillow(image).save(written, **options)  # Not through Pillow, which only the product should teach it.
    else:
        image.save(written, format, **options)
    return written.getvalue()


@pytest.fixture
def kept(tmp_path):
    database = GameStore(tmp_path).database

    def keep(data):
        scans.keep(database, "red-strike", "numbered", data)
        return Image.open(io.BytesIO(scans.jpeg(database, "red-strike", "numbered")))

    return keep


@pytest.mark.parametrize("mode", ["P", "1"])
def test_every_thin_line_of_a_large_palette_picture_stays(kept, mode):
    image = Image.new("L", (10_000, 600), 255)
    lines = range(50, 10_000, 101)
    for x in lines:
        ImageDraw.Draw(image).line((x, 0, x, 600), 0)
    grey = kept(saved(image.convert(mode), "PNG")).convert("L")
    assert all(min(grey.getpixel((round(x * 0.4096) + n, 240)) for n in (-1, 0, 1)) < 215 for x in lines)


@pytest.mark.parametrize(
    ("mode", "fill", "format", "options", "colour"),
    [
        ("I;16", 0x8000, "PNG", {}, (128, 128, 128)),
        ("RGB", (200, 40, 40), "HEIF", {}, (200, 40, 40)),
        ("I;16", 0x8000, "HEIF", {}, (128, 128, 128)),
        ("CMYK", (0, 255, 255, 0), "JPEG", {}, (255, 0, 0)),
        ("RGBA", (0, 0, 0, 0), "WEBP", {}, (255, 255, 255)),
        ("LA", (0, 128), "PNG", {}, (127, 127, 127)),
        ("P", 0, "PNG", {"transparency": 0}, (255, 255, 255)),
        ("RGB", (1, 2, 3), "PNG", {"transparency": (1, 2, 3)}, (255, 255, 255)),
    ],
)
def test_colours_stay_and_what_is_clear_is_white(kept, mode, fill, format, options, colour):
    found = kept(saved(Image.new(mode, (64, 64), fill), format, **options))
    assert found.getpixel((30, 30)) == pytest.approx(colour, abs=5)


@pytest.mark.parametrize("format", ["JPEG", "PNG", "WEBP", "HEIF"])
def test_a_photo_taken_sideways_is_turned_once(kept, format):
    image = Image.new("RGB", (128, 64), "white")
    image.paste("black", (0, 0, 32, 32))
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    found = kept(saved(image, format, exif=exif.tobytes())).convert("L")
    assert found.size == (64, 128) and found.getpixel((50, 10)) < 30 and not found.getexif()


def test_half_a_photo_is_refused(kept):
    data = saved(Image.effect_noise((64, 64), 50).convert("RGB"), "HEIF")
    with pytest.raises(Refusal, match="not a whole"):
        kept(data[: len(data) // 2])
