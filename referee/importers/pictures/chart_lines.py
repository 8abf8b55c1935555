"""A first guess at a straightened chart's rows and columns, from the gaps in its print. No text is read."""

from itertools import pairwise
from statistics import median

import numpy as np
from numpy.typing import NDArray
from PIL import ImageFilter

from referee.importers.pictures.chart_corners import Straightened
from referee.importers.pictures.chart_ruling import MAX_LINES, Ruling

Band = tuple[int, int]
_INK = 0.3
"""How steep an edge is print, against the steepest."""
_FAINTEST = 5
"""Grey levels."""
_PRINTED = 0.1
"""How much of the fullest line's ink makes a line printed."""
_RULE = 0.75
"""Ink along more of a line than this is a ruled line, or the edge of a tint."""
_LEADING, _WORD_SPACE = 0.35, 0.6
"""The widest gaps within one cell, down and across, in heights of its print."""
_STEP = 4
"""Pixels over which a slope is taken, so that a camera's grain is not print."""
_HEADING = 2.5
"""The least width of the rows' headings, in heights of a row."""


def _ink(grey: NDArray[np.float32]) -> NDArray[np.float64]:
    """Along the first axis. Slopes across it do not see the lines that part its bands."""
    slopes = np.abs(grey[:, _STEP:] - grey[:, :-_STEP])
    is_ink = slopes > max(_INK * float(np.percentile(slopes, 99.5)), _FAINTEST)
    ink: NDArray[np.float64] = (is_ink & (is_ink.mean(axis=0) < _RULE)).sum(axis=1).astype(float)
    return np.maximum(ink - np.percentile(ink, 10), 0)


def _bands(ink: NDArray[np.float64]) -> list[Band]:
    changes = np.flatnonzero(np.diff(ink > _PRINTED * np.percentile(ink, 95), prepend=False, append=False))
    return [(int(start), int(end)) for start, end in changes.reshape(-1, 2)]


def _joined(bands: list[Band], gap: float, least: float) -> list[Band]:
    joined = bands[:1]
    for start, end in bands[1:]:
        if start - joined[-1][1] < gap:
            joined[-1] = (joined[-1][0], end)
        else:
            joined.append((start, end))
    return [(start, end) for start, end in joined if end - start >= least]


def _edges(bands: list[Band], start: int, end: int) -> list[float]:
    between = [start + (before[1] + after[0]) / 2 for before, after in pairwise(bands[:MAX_LINES])]
    return [start, *between, end]


def proposed(chart: Straightened) -> Ruling:
    left, top, right, bottom = chart.cells
    cells = chart.image.crop(chart.cells)
    grey = np.asarray(cells.convert("L").filter(ImageFilter.GaussianBlur(2)), dtype=np.float32)
    lines = _bands(_ink(grey))
    print_height = float(np.percentile([end - start for start, end in lines] or [cells.height], 60))
    least = print_height / 4
    rows = _edges(_joined(lines, _LEADING * print_height, least), top, bottom)
    marks = _bands(_ink(grey.T))
    columns = _edges(_joined(marks, _WORD_SPACE * print_height, least), left, right)
    height, width = (median(b - a for a, b in pairwise(edges)) for edges in (rows, columns))
    rows.insert(0, max(0, top - height))
    columns.insert(0, max(0, left - max(width, _HEADING * height)))
    return Ruling([y / chart.image.height for y in rows], [x / chart.image.width for x in columns])
