"""How far the print on each counter lies from the usual place, since no die and no finger is exact."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray
from PIL import Image

_COARSE = 48
"""Pixels across a face while it is lined up with the others."""
_STEPS = 5
MOST_ASTRAY = _STEPS / _COARSE
_SURE = 0.35
"""A face that is less like the usual one than this is of another design, and its place is not judged."""


def _ink(face: Image.Image) -> NDArray[np.float32]:
    grey = np.asarray(face.convert("L").resize((_COARSE, _COARSE), Image.Resampling.BILINEAR), np.float32)
    # The root keeps a black frame from outweighing the print.
    ink = np.sqrt(np.abs(grey - np.median(grey)))
    ink -= ink.mean()
    return np.asarray(ink / (np.linalg.norm(ink) + 1e-6), np.float32)


def strays_of(faces: Iterable[Image.Image]) -> NDArray[np.float32]:
    """Right and down, as shares of the face."""
    steps = np.arange(-_STEPS, _STEPS + 1)
    # Where little says otherwise, a face stays where it is.
    doubt = 1 - 0.25 * np.hypot(*np.meshgrid(steps, steps)).ravel() / _STEPS
    inks = np.array([np.pad(_ink(face), _STEPS) for face in faces])
    found = np.zeros((len(inks), 2), int)
    for _ in range(3):
        usual = np.sum([np.roll(each, -stray[::-1], (0, 1)) for each, stray in zip(inks, found, strict=True)], 0)
        moved = np.array([np.roll(usual, (down, right), (0, 1)).ravel() for down in steps for right in steps])
        fits = inks.reshape(len(inks), -1) @ moved.T / (np.linalg.norm(usual) + 1e-6)
        best = (fits * doubt).argmax(1)
        found = np.stack([steps[best % len(steps)], steps[best // len(steps)]], 1)
    if not (is_sure := fits.max(1) >= _SURE).any():
        return np.zeros(found.shape, np.float32)
    return np.asarray((found - found[is_sure].mean(0).round()) * is_sure[:, None] / _COARSE, np.float32)
