"""Whether a picture is sharp enough to read."""

from math import inf, sqrt

import numpy as np
from PIL import Image, ImageFilter

from referee.engine.errors import Refusal

_PROBE = 2.0
"""Pixels of blur that are added, to see how much the picture's edges lose by it."""
_FAINTEST = 2.0
"""Grey levels a pixel. Nothing flatter is an edge."""


def _steepest(grey: Image.Image) -> float:
    levels = np.asarray(grey, dtype=np.float32)
    return float(np.percentile(np.hypot(np.diff(levels, axis=0)[:, 1:], np.diff(levels, axis=1)[1:]), 99.5))


def blur_of(image: Image.Image) -> float:
    """Roughly the radius of its blur in pixels. An edge's slope falls as that grows, and blurs add as squares."""
    grey = image.convert("L").filter(ImageFilter.MedianFilter(3)) if min(image.size) > 1 else None
    if not grey or (slope := _steepest(grey)) < _FAINTEST:
        return inf
    loss = slope / max(_steepest(grey.filter(ImageFilter.GaussianBlur(_PROBE))), 1e-6)
    return _PROBE / sqrt(loss**2 - 1) if loss > 1 else inf


def require_sharp(image: Image.Image, most: float) -> None:
    """`most` is the blur, in pixels, at which what is to be read from it runs together."""
    if blur_of(image) > most:
        raise Refusal("That picture is too blurred to read. Take it again, in good light and holding still.")
