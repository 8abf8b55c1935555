"""Straightens the four tables of the sample player aid, flat and photographed askew, and counts their rows and columns.

The photograph is simulated: perspective, blur, grain and JPEG. Each corner is tapped up to 2 px of the aid off.

Usage: python -m benchmarks.chart_pictures
"""

import random
import sys
import time
from collections import Counter
from pathlib import Path

import numpy as np
from PIL import Image, ImageFilter

from referee.engine.errors import Refusal
from referee.importers.pictures.chart_corners import require_legible, straightened
from referee.importers.pictures.chart_lines import proposed
from referee.importers.pictures.decoding import decoded, written
from tests.support.cards import askew
from tests.support.pictures import as_file

AID = Path(__file__).parents[2] / "shared/samples/player-aid.png"
TABLES = {
    (100, 604, 377, 721): (6, 9),
    (474, 604, 802, 721): (6, 10),
    (262, 234, 758, 486): (7, 5),
    (497, 846, 802, 885): (2, 6),
}
"""Each one's cells on the aid, with their rows and columns."""
SCALE = 2
SLANT = (1.25, 0.1, -200, -0.05, 1.3, -60, 0.00005, 0.0001)
TRIES = 5


def photographed(aid, blur, corners):
    large = aid.filter(ImageFilter.GaussianBlur(blur)).resize((aid.width * SCALE, aid.height * SCALE))
    taken, places = askew(large, [(x * SCALE, y * SCALE) for x, y in corners], SLANT)
    grain = np.random.default_rng(1).normal(0, 4, (taken.height, taken.width, 1))
    return as_file(Image.fromarray(np.clip(np.asarray(taken) + grain, 0, 255).astype("uint8")), "JPEG"), places


def outcome(picture, corners, truth):
    try:
        chart = straightened(picture.image(), corners)
        require_legible(chart.image.crop(chart.cells))
    except Refusal:
        return "refused"
    ruling = proposed(chart)
    return "right" if (len(ruling.rows) - 2, len(ruling.columns) - 2) == truth else "to be corrected"


def main():
    if not AID.exists():
        sys.exit(f"Skipped: there is no {AID}.")
    aid, rng = decoded(AID.read_bytes()), random.Random(7)
    boxes = [*TABLES] * TRIES
    taps = [(x + rng.uniform(-2, 2), y + rng.uniform(-2, 2)) for box in boxes for x in box[::2] for y in box[1::2]]
    for blur in (None, 0, 0.7, 1.2, 2, 3):
        flat = AID.read_bytes(), [(x / aid.width, y / aid.height) for x, y in taps]
        data, corners = flat if blur is None else photographed(aid, blur, taps)
        picture = written(decoded(data))
        began = time.process_time()
        outcomes = Counter(outcome(picture, corners[4 * n : 4 * n + 4], TABLES[box]) for n, box in enumerate(boxes))
        name = "flat" if blur is None else f"askew, blur {blur} px"
        print(f"{name}: {dict(outcomes)}, {(time.process_time() - began) / len(boxes):.2f} s a table")


if __name__ == "__main__":
    main()
