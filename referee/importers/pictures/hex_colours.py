"""The colours that a map's scan shows in each hex, and along each hexside."""

from dataclasses import dataclass
from math import hypot, inf, sqrt
from statistics import median

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from referee.engine import hexes
from referee.engine.errors import Refusal
from referee.engine.map import painting
from referee.engine.map.alignment import Fit
from referee.engine.map.painting import Hexside, Sheet
from referee.importers.pictures.sharpness import blur_of
from referee.importers.progress import Progress, unwatched

Floats = NDArray[np.float32]
COLOURS = 64
LEAST_WIDTH = 14
"""Pixels from one hex's middle to the next."""
MOST_BLUR = 1 / 18
"""Of a hex's width, as `blur_of` gives it. Beyond that, rivers fade into the ground beside them."""
_WIDTH = 36
"""The scan is shrunk to this many pixels a hex, which blends the dots that its colours are printed with."""
_CHANNELS = np.array([1, 2, 2], dtype=np.float32)
"""Brightness counts for less than hue, since light falls unevenly on a map."""
_INSIDE = 0.82
"""How much of a hex's width is looked at. Rivers and the next hex's ground lie beyond."""
_ALONG = np.linspace(-0.19, 0.19, 8)
_ACROSS = np.linspace(-0.17, 0.17, 11)
"""From the middle of a hexside, in hex widths. Its ends are left out: other hexsides meet it there."""


@dataclass(frozen=True)
class HexColours:
    """Of the hexes whose middles are on the scan. A colour is a row of `palette`."""

    sheet: Sheet
    fit: Fit
    palette: Floats
    """Brightness and two measures of hue."""
    hexes: list[str]
    shares: Floats
    """By hex and colour, how much of the hex has that colour."""
    sides: list[Hexside]
    strips: NDArray[np.uint8]
    """By hexside, place along it and place across it, the colour there."""

    def likeness(self, reach: float) -> Floats:
        """Of each two colours, from 0 to 1."""
        found: Floats = np.exp(-squared_distances(self.palette, self.palette) / np.float32(2 * reach**2))
        return found


def squared_distances(these: Floats, those: Floats) -> Floats:
    found: Floats = ((these**2).sum(axis=1)[:, None] - 2 * these @ those.T + (those**2).sum(axis=1)).clip(0)
    return found


def _has_edges(grey: Image.Image) -> bool:
    """Where it has none, the JPEG's own faint blocks would pass for sharp ones."""
    return bool((np.abs(np.diff(np.asarray(grey, dtype=np.int16))) >= 8).mean() > 0.005)


def _blur(image: Image.Image, middles: Floats) -> float:
    """Of the sharper half of some patches, since open sea has no edges to go by."""
    spread = middles[np.linspace(0, len(middles) - 1, 16).astype(int)]
    corners = (spread - 2 * _WIDTH).clip(0, np.maximum(np.array(image.size) - 4 * _WIDTH, 0)).astype(int).tolist()
    ends = ((x, y, min(x + 4 * _WIDTH, image.width), min(y + 4 * _WIDTH, image.height)) for x, y in corners)
    patches = [image.crop(box).convert("L") for box in ends]
    blurs = sorted(blur_of(patch) for patch in patches if _has_edges(patch))
    return median(blurs[: len(blurs) // 2 + 1] or [inf])


def _in_few_colours(image: Image.Image) -> tuple[Floats, NDArray[np.uint8]]:
    """By k-means over the distinct colours, so that a rare one such as a river's keeps a place."""
    levels = np.asarray(image.convert("YCbCr")) >> 2
    codes = levels[..., 0].astype(np.int32) << 12 | levels[..., 1].astype(np.int32) << 6 | levels[..., 2]
    counts = np.bincount(codes.ravel())
    used = np.flatnonzero(counts)
    colours = (np.stack([used >> 12, used >> 6 & 63, used & 63], axis=1) * 4 + 2).astype(np.float32) * _CHANNELS
    weights = np.sqrt(counts[used])
    palette = colours[[weights.argmax()]]
    away = squared_distances(colours, palette)[:, 0]
    while len(palette) < min(COLOURS, len(used)):
        palette = np.vstack([palette, colours[(away * weights).argmax()]])
        away = np.minimum(away, squared_distances(colours, palette[-1:])[:, 0])
    for _ in range(4):
        nearest = squared_distances(colours, palette).argmin(axis=1)
        for n in np.unique(nearest):
            palette[n] = np.average(colours[nearest == n], axis=0, weights=weights[nearest == n])
    table = np.zeros(len(counts), dtype=np.uint8)
    table[used] = squared_distances(colours, palette).argmin(axis=1)
    return palette, table[codes]


def _at(colours: NDArray[np.uint8], points: Floats) -> NDArray[np.uint8]:
    height, width = colours.shape
    x, y = points[..., 0].astype(np.int32), points[..., 1].astype(np.int32)
    found: NDArray[np.uint8] = colours[y.clip(0, height - 1), x.clip(0, width - 1)]
    return found


def _shares(colours: NDArray[np.uint8], middles: Floats, steps: Floats, count: int) -> Floats:
    q, r = np.mgrid[-16:17, -16:17].reshape(2, -1) / 24
    is_inside = np.abs([2 * q + r, q + 2 * r, q - r]).max(axis=0) <= _INSIDE
    offsets = (np.stack([q, r], axis=1)[is_inside] @ steps).astype(np.float32)
    counts = [np.bincount(_at(colours, middle + offsets), minlength=count) for middle in middles]
    return np.array(counts, dtype=np.float32) / np.float32(len(offsets))


def _strips(colours: NDArray[np.uint8], these: Floats, those: Floats) -> NDArray[np.uint8]:
    across = those - these
    along = across[:, ::-1] * np.array([1, -1], dtype=np.float32)
    lines = ((these + those) / 2 + along * np.float32(place) for place in _ALONG)
    sweep = across[:, None] * _ACROSS.astype(np.float32)[:, None]
    return np.stack([_at(colours, line[:, None] + sweep) for line in lines], axis=1)


def read(scan: Image.Image, sheet: Sheet, fit: Fit, progress: Progress = unwatched) -> HexColours:
    width = sqrt(hypot(*fit.line) * hypot(*fit.slant))
    if width < LEAST_WIDTH:
        raise Refusal(
            f"A hex is only {width:.0f} pixels wide on this scan, and needs {LEAST_WIDTH}. "
            "Upload a finer scan, cut down to the map itself, or paint by hand."
        )
    progress(0.05, "Opening the scan")
    pixels = {hex: fit.pixel(hex, sheet.grid) for hex in painting.block(sheet.low, sheet.high)}
    shown = [hex for hex, (x, y) in pixels.items() if 0 <= x < scan.width and 0 <= y < scan.height]
    if not shown:
        raise Refusal("No hex of the map is on the scan. Check the map's size, and align the scan again.")
    scale = min(1, _WIDTH / width)
    image = scan.resize((max(1, round(scan.width * scale)), max(1, round(scan.height * scale))), Image.Resampling.BOX)
    scales = np.divide(image.size, scan.size)
    middles = (np.array([pixels[hex] for hex in shown]) * scales).astype(np.float32)
    if _blur(image, middles) > MOST_BLUR * width * scale:
        raise Refusal(
            "The scan is too blurred for the size of its hexes. "
            "Scan it again, or take it from nearer in good light, and align it. You can still paint over this one."
        )
    progress(0.3, "Sorting its colours")
    palette, colours = _in_few_colours(image)
    progress(0.6, "Looking at each hex")
    shares = _shares(colours, middles, np.array([fit.line, fit.slant]) * scales, len(palette))
    progress(0.8, "Looking along each hexside")
    rows = {hex: n for n, hex in enumerate(shown)}
    sides = [(a, b) for a in shown for b in hexes.neighbours(a, sheet.grid) if a < b and b in rows]
    these, those = (middles[[rows[side[end]] for side in sides]] for end in (0, 1))
    return HexColours(sheet, fit, palette, shown, shares, sides, _strips(colours, these, those))
