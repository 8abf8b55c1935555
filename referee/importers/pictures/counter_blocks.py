"""A block of counters on a scanned or photographed sheet: its rows and columns, and the faces cut from it."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil, dist

import numpy as np
from PIL import Image, ImageFilter, ImageStat

from referee.engine.errors import Refusal
from referee.importers.pictures.decoding import COUNTER_SIDE, Picture, written
from referee.importers.pictures.perspective import Corner, perspective
from referee.importers.pictures.sharpness import require_sharp
from referee.importers.pictures.strays import MOST_ASTRAY, strays_of
from referee.importers.progress import Progress, unwatched

Corners = Sequence[Corner]
"""Clockwise from the top left as the counters read, in shares of the picture's width and height."""
MAX_COUNTERS = 5_000
LEAST_SIDE = 24
"""Pixels across a counter. Its digits are a quarter of that."""
_GUESSED_AT = 1_200
_JUDGED_AT = 64
_MOST_BLUR = 1.2
"""In a counter of `_JUDGED_AT` pixels."""
_PLAIN = 8
"""Grey levels by which a face with nothing on it may vary."""


def _pixels(image: Image.Image, corners: Corners) -> list[tuple[float, float]]:
    return [(x * image.width, y * image.height) for x, y in corners]


def _extent(image: Image.Image, corners: Corners) -> tuple[float, float]:
    a, b, c, d = _pixels(image, corners)
    return (dist(a, b) + dist(d, c)) / 2, (dist(a, d) + dist(b, c)) / 2


def _check(corners: Corners) -> None:
    sides = np.roll(corners, -1, 0) - corners
    following = np.roll(sides, -1, 0)
    if (sides[:, 0] * following[:, 1] - sides[:, 1] * following[:, 0]).min() < 1e-5:
        raise Refusal("Those four corners enclose no block. Tap them again, clockwise from the top left.")


def _projection(size: tuple[int, int], corners: Corners) -> list[float]:
    width, height = size
    return perspective([(0, 0), (width, 0), (width, height), (0, height)], corners)


def _straightened(image: Image.Image, corners: Corners, size: tuple[int, int]) -> Image.Image:
    """At its own fineness first, since a transform that shrinks skips pixels."""
    width, height = _extent(image, corners)
    whole = size if width < 1.2 * size[0] else (round(width), max(1, round(height)))
    projection = _projection(whole, _pixels(image, corners))
    how = (Image.Transform.PERSPECTIVE, projection, Image.Resampling.BICUBIC)
    return image.transform(whole, *how, fillcolor="white").resize(size)


def _repeats(grey: Image.Image, most: int) -> tuple[int, float]:
    """How many times the print repeats from left to right, and how plainly."""
    edges = np.hypot(*np.gradient(np.asarray(grey.filter(ImageFilter.GaussianBlur(1)), np.float32)))
    edges -= edges.mean(1, keepdims=True)
    width = grey.width
    echo = np.fft.irfft((np.abs(np.fft.rfft(edges, 2 * width)) ** 2).sum(0))[:width] / np.arange(width, 0, -1)
    echo /= echo[0] + 1e-6

    def plainness(times: int) -> float:
        """Over every repeat, which tells 40 from 41."""
        pitch = width / times
        peaks = np.interp(pitch * np.arange(1, times // 2 + 1), np.arange(width), echo)
        return float(peaks.mean() - echo[round(pitch / 2) : round(pitch * (times // 2 + 0.5))].mean())

    found = {times: plainness(times) for times in range(2, most + 1)}
    best = max(found.values(), default=0)
    # Every second counter repeats too.
    return max(((times, each) for times, each in found.items() if each >= 0.7 * best), default=(1, 0))


def guessed_grid(image: Image.Image, corners: Corners) -> tuple[int, int]:
    """Its rows and columns. Where one way shows no clear repeat, the counters are taken to be square."""
    _check(corners)
    width, height = _extent(image, corners)
    scale = min(1, _GUESSED_AT / max(width, height))
    grey = _straightened(image.convert("L"), corners, (max(2, round(width * scale)), max(2, round(height * scale))))
    columns, across = _repeats(grey, int(width / LEAST_SIDE))
    rows, down = _repeats(grey.transpose(Image.Transpose.TRANSPOSE), int(height / LEAST_SIDE))
    if down < across / 2:
        rows = max(1, round(columns * height / width))
    if across < down / 2:
        columns = max(1, round(rows * width / height))
    return rows, columns


@dataclass(frozen=True)
class Block:
    whole: Picture
    faces: Sequence[Picture]
    """Row by row."""
    blanks: frozenset[int]
    middles: Sequence[tuple[float, float]]
    """Where each face lies on the sheet, in the same shares as the corners."""
    reach: tuple[float, float]
    """How near its middle, across and down, a place is surely on a face."""

    def cells_at(self, places: Sequence[tuple[float, float]]) -> set[int]:
        middles = np.array(self.middles)
        return {int(n) for place in places for n in np.flatnonzero((np.abs(middles - place) < self.reach).all(1))}


def _is_blank(face: Image.Image) -> bool:
    inside = face.crop((face.width // 6, face.height // 6, face.width * 5 // 6, face.height * 5 // 6))
    return max(ImageStat.Stat(inside).stddev) < _PLAIN


def _on_sheet(corners: Corners, size: tuple[int, int], places: Corners) -> list[Corner]:
    """Where these places are, of a block that is so wide and high."""
    a, b, c, d, e, f, g, h = _projection(size, corners)
    return [((a * x + b * y + c) / (g * x + h * y + 1), (d * x + e * y + f) / (g * x + h * y + 1)) for x, y in places]


def cut(image: Image.Image, corners: Corners, rows: int, columns: int, progress: Progress = unwatched) -> Block:
    """Each face is cut where its print lies, so a corner that is a little out clips no rating."""
    _check(corners)
    if rows * columns > MAX_COUNTERS:
        raise Refusal(f"A block may have up to {MAX_COUNTERS:,} counters.")
    across, down = np.divide(_extent(image, corners), (columns, rows))
    if min(across, down) < LEAST_SIDE:
        raise Refusal(
            f"Each counter would be {min(across, down):.0f} pixels across, and it takes {LEAST_SIDE} to read one. "
            "Check the rows and columns, or take the picture from nearer."
        )
    progress(0, "Straightening the block")
    scale = min(1, COUNTER_SIDE / max(across, down))
    width, height = max(1, round(across * scale)), max(1, round(down * scale))
    size = (width * columns, height * rows)
    edge = ceil(2 * MOST_ASTRAY * max(width, height))
    right, bottom = size[0] + edge, size[1] + edge
    around = _on_sheet(corners, size, [(-edge, -edge), (right, -edge), (right, bottom), (-edge, bottom)])
    straight = _straightened(image, around, (right + edge, bottom + edge))

    def face_at(x: int, y: int) -> Image.Image:
        return straight.crop((edge + x, edge + y, edge + x + width, edge + y + height))

    cells = [(column * width, row * height) for row in range(rows) for column in range(columns)]
    places = cells + np.round(strays_of(face_at(*cell) for cell in cells) * (width, height)).astype(int)
    whole, faces, blanks = Image.new("RGB", size), [], set()
    for n, cell in enumerate(cells):
        progress(n / len(cells), "Cutting the counters")
        whole.paste(face := face_at(*places[n]), cell)
        faces.append(written(face))
        if _is_blank(face):
            blanks.add(n)
    if len(blanks) < len(faces):
        shrunk = min(1, _JUDGED_AT / min(width, height))
        inside = straight.crop((edge, edge, right, bottom))
        require_sharp(inside.resize((round(size[0] * shrunk), round(size[1] * shrunk))), _MOST_BLUR)
    reach = 0.4 * min(across, down)
    middles = _on_sheet(corners, size, [(x + width / 2, y + height / 2) for x, y in places.tolist()])
    return Block(written(whole), faces, frozenset(blanks), middles, (reach / image.width, reach / image.height))
