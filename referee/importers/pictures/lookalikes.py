"""Which counters have the same thing printed in one place. Nothing is recognised: crops are only compared."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray
from PIL import Image

from referee.importers.pictures.crops import Asked, Crop, Group
from referee.importers.pictures.decoding import Picture
from referee.importers.pictures.strays import strays_of
from referee.importers.progress import Progress, unwatched

Levels = NDArray[np.float32]
_LARGEST = 96
"""Pixels across a face as it is compared."""
_PLAY = 2
"""Pixels by which two prints may lie apart once their faces are lined up."""
_STEPS = 3
"""To a pixel of that play."""
_WEIGHTS = np.array([1, 0.4, 0.4], np.float32)
"""Of brightness and the two colour differences, which JPEG keeps more coarsely."""
_REACH = 4
"""Pixels for which ink from outside is followed inwards. Any further, and the 1 of a 10 that touches it would go."""
_FAINTEST = 22
"""Anything nearer than this to the background's colour is not ink."""
_ALIKE = 0.975
_PATCH = 3
_MOST_UNLIKE = 0.105
"""How much of full ink two prints may differ by over any one patch. It tells 6 from 8."""
_MOST_UNLIKE_IF_FINE = 0.08
"""The same for words and small print, where a little blur makes F-16 much like F-18."""
_AVERAGED = 12
_FINE = 12
"""Pixels. A box that is no higher holds small print."""


def _ink(colours: Levels) -> Levels:
    """How far each pixel is from the background towards the ink, whatever the colour of either."""
    inside = colours[_PLAY:-_PLAY, _PLAY:-_PLAY].reshape(-1, 3)
    background = np.median(inside, 0)
    apart = np.linalg.norm(inside - background, axis=1)
    ink = (inside - background)[apart >= 0.7 * apart.max()].mean(0)
    return np.asarray(((colours - background) @ ink / (np.linalg.norm(ink) + 1e-6)).clip(0), np.float32)


def _spread(inks: Levels) -> Levels:
    wide = np.pad(inks, ((0, 0), (1, 1), (1, 1)))
    wide = np.maximum.reduce([wide[:, :-2], wide[:, 1:-1], wide[:, 2:]])
    return np.asarray(np.maximum.reduce([wide[:, :, :-2], wide[:, :, 1:-1], wide[:, :, 2:]]))


def _softened(inks: Levels) -> Levels:
    wide = np.pad(inks, ((0, 0), (1, 1), (1, 1)))
    wide = 0.2 * wide[:, :-2] + 0.6 * wide[:, 1:-1] + 0.2 * wide[:, 2:]
    return np.asarray(0.2 * wide[:, :, :-2] + 0.6 * wide[:, :, 1:-1] + 0.2 * wide[:, :, 2:])


def _prints(inks: Levels) -> Levels:
    """From 0 to 1, without a frame that runs past or a neighbour that reaches in. All 0 where nothing is printed."""
    lines = np.maximum(np.quantile(inks, 0.1, 1, keepdims=True), np.quantile(inks, 0.1, 2, keepdims=True))
    foreign = inks.copy()
    foreign[:, 1:-1, 1:-1] = lines[:, 1:-1, 1:-1]
    for _ in range(_REACH):
        foreign = np.minimum(_spread(foreign), inks)
    own = inks - foreign
    # Where that leaves little, it was the rating itself that reached out of the box.
    inner = np.s_[:, _PLAY + 1 : -_PLAY - 1, _PLAY + 1 : -_PLAY - 1]
    unlined = (inks - lines).clip(0)
    is_eaten = own[inner].sum((1, 2)) < unlined[inner].sum((1, 2)) / 2
    own = _softened(np.where(is_eaten[:, None, None], unlined, own))
    strongest = own[:, _PLAY:-_PLAY, _PLAY:-_PLAY].max((1, 2), keepdims=True)
    return np.asarray(own * (strongest >= _FAINTEST) / (strongest + 1e-6), np.float32)


def _window(face: Image.Image, crop: Crop, size: Sequence[int]) -> Levels:
    """The crop's ink, with `_PLAY` pixels around it."""
    left, top, _, _ = crop.box
    across = np.arange(-_PLAY, size[0] + _PLAY) + round(left * face.width)
    down = np.arange(-_PLAY, size[1] + _PLAY) + round(top * face.height)
    return _ink(np.asarray(face).take(down, 0, mode="clip").take(across, 1, mode="clip") * _WEIGHTS)


def _placings(window: Levels) -> Levels:
    """What its box holds at each step of play."""
    height, width = window.shape
    fine = np.asarray(Image.fromarray(window).resize((_STEPS * width, _STEPS * height), Image.Resampling.BICUBIC))
    span = [_STEPS * (each - 2 * _PLAY) - _STEPS + 1 for each in (height, width)]
    views = sliding_window_view(fine[1:-1, 1:-1], span)[..., ::_STEPS, ::_STEPS]
    return views.reshape(-1, *views.shape[2:])


def _unit(boxes: Levels) -> Levels:
    flat = boxes.reshape(len(boxes), boxes.shape[1] * boxes.shape[2])
    flat = flat - flat.mean(1, keepdims=True)
    return np.asarray(flat / (np.linalg.norm(flat, axis=1, keepdims=True) + 1e-6), np.float32)


def _unlikeness(window: Levels, boxes: Levels, units: Levels) -> Levels:
    """Each box's greatest difference from the window over any patch, where it fits best. 1 if it nowhere does."""
    placings = _placings(window)
    fits = units @ _unit(placings).T
    near = np.flatnonzero(fits.max(1) >= _ALIKE)
    rest, ours = boxes[near], placings[fits[near].argmax(1)]
    # Stronger ink is no difference, nor is a shift of less than a step.
    for harmless in (ours, *np.gradient(ours, axis=(1, 2))):
        share = (rest * harmless).sum((1, 2)) / ((harmless * harmless).sum((1, 2)) + 1e-6)
        rest = rest - share[:, None, None] * harmless
    patches = sliding_window_view(np.abs(rest), (_PATCH, _PATCH), (1, 2))
    found = np.ones(len(boxes), np.float32)
    found[near] = patches.mean((3, 4)).max((1, 2))
    return found


@dataclass
class _Pile:
    usual: Levels
    """What its boxes hold, on average. That has less noise than any one of them."""
    crops: list[tuple[float, Crop]]
    """Each with its unlikeness to the first."""

    def group(self) -> Group:
        first, *rest = self.crops
        odd_first = sorted(rest, key=lambda each: -each[0])
        return Group([crop for _, crop in (first, *odd_first)], is_blank=not self.usual.any())


def _nearest(windows: Levels, most: float) -> list[tuple[int, list[tuple[float, int]]]]:
    """Each that is like no earlier one leads. With it are those that are nearest to it, and how unlike."""
    boxes = windows[:, _PLAY:-_PLAY, _PLAY:-_PLAY]
    units = _unit(boxes)
    leader, least = np.zeros(len(windows), int), np.ones(len(windows), np.float32)
    for n, window in enumerate(windows):
        if least[n] > most:
            unlike = _unlikeness(window, boxes, units)
            unlike[n] = -1
            leader[unlike < least] = n
            least = np.minimum(least, unlike)
    return [(n, [(least[m], m) for m in np.flatnonzero(leader == n).tolist() if m != n]) for n in np.unique(leader)]


def _average(windows: Levels) -> Levels:
    """Of their boxes, each moved to fit the first."""
    first = _unit(windows[:1, _PLAY:-_PLAY, _PLAY:-_PLAY])[0]
    fitted = [each[(_unit(each) @ first).argmax()] for each in map(_placings, windows[:_AVERAGED])]
    return np.asarray(np.mean(fitted, 0))


def _piles(crops: Sequence[Crop], windows: Levels, most: float) -> list[_Pile]:
    is_inked = windows.any((1, 2))
    blank, inked = np.flatnonzero(~is_inked), np.flatnonzero(is_inked)
    piles = [_Pile(_average(windows[blank[:1]]), [(0, crops[n]) for n in blank.tolist()])] if len(blank) else []
    for first, rest in _nearest(windows[inked], most):
        members = [(unlike, inked[n]) for unlike, n in ((0, first), *rest)]
        piles.append(_Pile(_average(windows[[n for _, n in members]]), [(unlike, crops[n]) for unlike, n in members]))
    return piles


def _centred(box: Levels, shape: tuple[int, int]) -> Levels:
    """With the middle of its ink in the middle of a larger window."""
    middle = np.argwhere(box > box.max() / 2).mean(0)
    top, left = np.round(np.divide(shape, 2) - middle).astype(int)
    page = np.zeros(shape, np.float32)
    page[top : top + box.shape[0], left : left + box.shape[1]] = box
    return page


def _shared(piles: Sequence[_Pile]) -> list[_Pile]:
    """Piles are one if they are alike on average, though they be of different ratings."""
    if not piles:
        return []
    height, width = 2 * (np.max([pile.usual.shape for pile in piles], 0) + _PLAY)
    windows = np.array([_centred(pile.usual, (height, width)) for pile in piles])
    return [
        _Pile(piles[first].usual, [(u + more, crop) for more, n in ((0, first), *rest) for u, crop in piles[n].crops])
        for first, rest in _nearest(windows, _MOST_UNLIKE_IF_FINE)
    ]


def grouped(asked: Sequence[Asked], faces: Mapping[str, Picture], progress: Progress = unwatched) -> list[Group]:
    """The biggest first, and those with nothing printed last."""
    progress(0, "Lining the counters up")
    strays: dict[str, Levels] = {}
    for fellows in dict.fromkeys(tuple(each.faces) for each in asked):
        strays |= zip(fellows, strays_of(faces[name].image() for name in fellows), strict=True)
    side = min(_LARGEST, int(np.median([max(face.width, face.height) for face in faces.values()])))
    images = {name: face.image().resize((side, side)).convert("YCbCr") for name, face in faces.items()}
    numbers: list[_Pile] = []
    others: list[_Pile] = []
    for n, (mark, names, is_number) in enumerate(asked):
        progress((n + 1) / (len(asked) + 1), f"Comparing rating {n + 1} of {len(asked)}")
        crops = [mark.on(name, *map(float, strays[name] - strays.get(mark.face, 0))) for name in names]
        size = [max(_PATCH, round(share * side)) for share in mark.size]
        windows = _prints(np.array([_window(images[crop.face], crop, size) for crop in crops]))
        for pile in _piles(crops, windows, _MOST_UNLIKE if is_number and size[1] > _FINE else _MOST_UNLIKE_IF_FINE):
            (numbers if is_number and pile.usual.any() and max(mark.size) <= 0.5 else others).append(pile)
    numbers.sort(key=lambda pile: -len(pile.crops))
    groups = [pile.group() for pile in (*_shared(numbers), *others)]
    return sorted(groups, key=lambda group: (group.is_blank, -len(group.crops)))
