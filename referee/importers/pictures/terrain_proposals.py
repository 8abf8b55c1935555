"""What the rest of a map seems to be, going by the hexes and hexsides that its owner has painted."""

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import partial
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from referee.engine import hexes
from referee.engine.errors import Refusal
from referee.engine.map.painting import GROUNDS, Painting
from referee.importers.pictures import river_proposals
from referee.importers.pictures.hex_colours import Floats, HexColours, squared_distances

REFUSALS = LEFT_OUT, NO_COAST, NO_RIVER = ("left-out", "no-coast", "no-river")
"""What the owner can say of a place that a painting cannot hold."""
LEAST_EXAMPLES = 3
"""Of each of two terrains. A rarer one may have fewer."""
_SAME_GROUND = 14
"""How far apart in the palette two colours may lie, and still be taken for one."""
_INK = 0.15
"""What black counts for. Roads, names and numbers are printed in it over every terrain."""
_SHORE = 0.02
"""The share of a hex that must be sea for it to be coast."""
_ISLAND = 0.15
"""The share of a hex that must be land for it not to be sea. Lettering at sea is often less."""
_INLET = 0.3
"""The share that makes a hex coast though it touches only other coast. A river takes less."""
_AT_ONCE = 1000


class Proposal(NamedTuple):
    place: str
    """A hex, or a hexside like "1010/1011"."""
    word: str
    other: str
    """The next likeliest."""
    certainty: float
    """From 0 to 1. It orders them, and is no probability."""


@dataclass(frozen=True)
class Proposals:
    """Each list has the least certain first. Near misses are in them too, as `NO_COAST` and `NO_RIVER`."""

    terrain: list[Proposal]
    coast: list[Proposal]
    rivers: list[Proposal]
    remarks: list[str]


def _ground_of(has: Collection[str]) -> str:
    return next(word for word in GROUNDS if word in has)


def _not_ink(seen: HexColours) -> Floats:
    """By colour: 0 for black, and 1 for what is bright or has a hue."""
    hue = np.hypot(*(seen.palette[:, 1:] - 256).T)
    found: Floats = np.maximum((seen.palette[:, 0] - 40) / 50, (hue - 20) / 30).clip(0, 1)
    return found


def _looks(seen: HexColours, shares: Floats) -> Floats:
    """Smoothed histograms, as roots: a little of a telling colour then outweighs more or less of a common one."""
    alike = seen.likeness(_SAME_GROUND)
    smooth = (shares * np.maximum(_not_ink(seen), _INK)) @ (alike / alike.sum(axis=1, keepdims=True))
    found: Floats = np.sqrt(smooth / smooth.sum(axis=1, keepdims=True).clip(1e-6))
    return found


def _distances(looks: Floats, examples: Mapping[str, list[int]]) -> Floats:
    """By hex and terrain, to the nearest example."""
    parts = np.split(looks, range(_AT_ONCE, len(looks), _AT_ONCE))
    columns = [[squared_distances(part, looks[rows]).min(axis=1) for part in parts] for rows in examples.values()]
    found: Floats = np.sqrt(np.stack([np.concatenate(column) for column in columns], axis=1))
    return found


def _nearest(seen: HexColours, shares: Floats, examples: Mapping[str, list[int]]) -> list[Proposal]:
    words = list(examples)
    away = _distances(_looks(seen, shares), examples)
    if LEFT_OUT in words:
        # A table may hold any colour, so only what is like no terrain is taken for more of it.
        away[:, words.index(LEFT_OUT)] += 0.25
    order = away.argsort(axis=1)[:, [0, min(1, len(words) - 1)]]
    best, second = np.take_along_axis(away, order, axis=1).T
    certainty = ((second - best) / (second + 1e-6)).tolist()
    found = zip(seen.hexes, order.tolist(), certainty, strict=True)
    return [Proposal(hex, words[a], words[b], sure) for hex, (a, b), sure in found]


def _sea_and_land(seen: HexColours, examples: Mapping[str, list[int]]) -> tuple[Floats, Floats]:
    """By colour, how surely it is the sea's, and the land's. Ink and a colour of no example are neither."""
    near = seen.shares @ seen.likeness(_SAME_GROUND)
    ashore = [near[rows] for word, rows in examples.items() if word not in ("sea", LEFT_OUT)]
    # The sea may have shallows in a few examples, and most of a terrain's examples may be ports.
    sea = np.percentile(near[examples["sea"]], 85, axis=0)
    inland, land = np.max([np.percentile(each, [20, 50], axis=0) for each in ashore], axis=0)
    is_sea, is_land = (sea > 0.1) & (sea > 1.5 * inland), (land > 0.1) & (land > 2 * sea)
    return is_sea * _not_ink(seen), is_land * _not_ink(seen)


def _margin(value: float, threshold: float) -> float:
    return min(1, abs(value - threshold) / threshold)


class _Survey:
    """The hexes first, since coast and rivers depend on where the sea is."""

    def __init__(self, seen: HexColours, painted: Painting, ruled_out: Mapping[str, Collection[str]]) -> None:
        self.seen, self.painted, self.ruled_out = seen, painted, ruled_out
        self.known = {hex: _ground_of(has) for hex, has in painted.features.items()}
        # A margin that was made impassable is no example of that terrain.
        margins = [hex for hex in ruled_out.get(LEFT_OUT, ()) if self.known.get(hex, "impassable") == "impassable"]
        self.known |= dict.fromkeys(margins, LEFT_OUT)
        self.examples: dict[str, list[int]] = {}
        for row, hex in enumerate(seen.hexes):
            if hex in self.known:
                self.examples.setdefault(self.known[hex], []).append(row)
        self._require_examples()
        self.sea_shares: dict[str, float] = {}
        self.guesses = {each.place: each for each in _nearest(seen, seen.shares, self.examples)}
        if "sea" in self.examples:
            self._look_past_the_sea()

    def _require_examples(self) -> None:
        counts = Counter({word: len(rows) for word, rows in self.examples.items() if word != LEFT_OUT})
        if sum(count >= LEAST_EXAMPLES for count in counts.values()) < 2:
            so_far = ", ".join(f"{count:,} {word.replace('-', ' ')}" for word, count in counts.most_common())
            raise Refusal(
                f"Too few examples: the scan has {so_far or 'none'}. Paint at least {LEAST_EXAMPLES} hexes each "
                "of two terrains, and about 5 of every terrain that the map has."
            )

    def word(self, hex: str) -> str:
        return self.known.get(hex) or (self.guesses[hex].word if hex in self.guesses else LEFT_OUT)

    def _around(self, hex: str) -> list[str]:
        return hexes.neighbours(hex, self.seen.sheet.grid)

    def _look_past_the_sea(self) -> None:
        """A hex with both land and sea has the terrain of its land."""
        seen = self.seen
        sea, land = _sea_and_land(seen, self.examples)
        wet, dry = (seen.shares @ sea).tolist(), (seen.shares @ land).tolist()
        self.sea_shares = dict(zip(seen.hexes, wet, strict=True))
        ashore = {word: rows for word, rows in self.examples.items() if word not in ("sea", LEFT_OUT)}
        for guess, water, ground in zip(_nearest(seen, seen.shares * (1 - sea), ashore), wet, dry, strict=True):
            first = self.guesses[guess.place]
            if water < _INLET / 2:
                continue
            # A title at sea has the colours of a shore, so only what adjoins it is taken for more of it.
            if first.word == LEFT_OUT and LEFT_OUT in map(self.known.get, self._around(guess.place)):
                continue
            if ground >= _ISLAND:
                doubt = _margin(ground, _ISLAND)
                other = guess.other if guess.other != guess.word and guess.certainty < doubt / 2 else "sea"
                first = guess._replace(other=other, certainty=min(doubt, guess.certainty) / 2)
            elif first.word == "sea" or water > 1 - 2 * _ISLAND:
                first = Proposal(guess.place, "sea", guess.word, min(first.certainty, _margin(ground, _ISLAND)))
            self.guesses[guess.place] = first

    def terrain(self) -> list[Proposal]:
        return [each for each in self.guesses.values() if each.place not in self.known]

    def coast(self) -> list[Proposal]:
        """Land beside the sea that shows sea, and the inlets that lead on from it."""
        land = {hex: share for hex, share in self.sea_shares.items() if self.word(hex) not in ("sea", LEFT_OUT)}
        shore = [hex for hex in land if any(self.word(other) == "sea" for other in self._around(hex))]
        found = {hex: (land[hex] >= _SHORE, _margin(land[hex], _SHORE)) for hex in shore}
        reached = [hex for hex in shore if found[hex][0]]
        for hex in reached:
            for other in self._around(hex):
                if other not in found and land.get(other, 0) >= _INLET / 3:
                    found[other] = (land[other] >= _INLET, _margin(land[other], _INLET) / 2)
                    reached += [other] if found[other][0] else []
        settled = {*self.ruled_out.get(NO_COAST, ()), *self.painted.hexes_with("coast")}
        return [_either(hex, "coast", NO_COAST, *each) for hex, each in found.items() if hex not in settled]


def _either(place: str, yes: str, no: str, is_so: bool, certainty: float) -> Proposal:
    return Proposal(place, yes, no, certainty) if is_so else Proposal(place, no, yes, certainty)


def propose(seen: HexColours, painted: Painting, ruled_out: Mapping[str, Collection[str]]) -> Proposals:
    """`ruled_out` has, for each of the `REFUSALS`, the places of which the owner has said it."""
    survey = _Survey(seen, painted, ruled_out)
    coast = survey.coast()
    shore = {each.place for each in coast if each.word == "coast"} | painted.hexes_with("coast")
    ashore = {hex for hex in seen.hexes if survey.word(hex) not in ("sea", LEFT_OUT)}
    traces, remarks = river_proposals.rivers(seen, painted, ashore, shore, ruled_out.get(NO_RIVER, ()))
    rivers = [_either("/".join(side), it.word, NO_RIVER, it.is_river, it.certainty) for side, it in traces.items()]
    by_doubt = partial(sorted, key=attrgetter("certainty"))
    return Proposals(by_doubt(survey.terrain()), by_doubt(coast), by_doubt(rivers), remarks)
