"""How much of a map the painter proposes rightly, and how fast: `uv run python -m benchmarks.terrain_from_scan`.

The scan is uploaded, aligned and read through the painter's own addresses. Caen's labels are a model's, and only the
hexes of its `test` set that were not examples are scored.
"""

import csv
import io
import json
import random
import sys
import tempfile
import time
from pathlib import Path
from statistics import mean

from PIL import Image, ImageFilter

from referee.engine import hexes
from referee.engine.map import alignment
from referee.engine.map.painting import hexside
from tests.support.pictures import as_file
from tests.support.served import Served
from tests.web.host.test_painter import Painter

SAMPLES = Path("../shared/samples")
GRID = "0909-1109"
WORDS = {"bocage": "rough", "forest": "woods", "hill": "mountain", "flooded": "swamp"}
STEPS = {"N": (0, -1), "NE": (1, -1), "SE": (1, 0), "S": (0, 1), "SW": (-1, 1), "NW": (-1, 0)}
EXAMPLES, RIVER_EXAMPLES, PICKS, AIM = 5, 2, 30, 0.95


def lay(painter, area, image, points):
    painter.post("strokes", strokes=area, save="yes")
    painter.upload(as_file(image, "BMP" if max(image.size) < 3000 else "JPEG"))
    assert "error" not in painter.post("points", points=json.dumps(points)).json


def propose(painter, strokes, errand=""):
    while "done" in (answer := painter.post("proposals", strokes=strokes, errand=errand).json):
        errand = answer["errand"]
    return answer


def strokes_of(rows, rivers):
    lines = [f"{WORDS.get(row['terrain'], row['terrain'])}: {row['hex']}" for row in rows]
    return "\n".join([*lines, f"river: {' '.join(rivers)}"])


def labelled_sides(rows):
    """By hexside of the test hexes, whether it has a river."""
    found = {}
    for row in rows:
        q, r = hexes.axial(row["hex"], GRID)
        for way, (dq, dr) in STEPS.items():
            side = "/".join(hexside(row["hex"], hexes.from_axial(q + dq, r + dr, GRID)))
            found[side] = found.get(side, False) or way in row["river_sides"].split()
    return found


def score(answer, tests, sides, examples, rivers):
    """Shares: of hexes right, of river hexsides found, and of those proposed that are rivers."""
    words = {hex: word for hex, word, _ in answer["lists"]["terrain"]}
    scored = [row for row in tests if row not in examples]
    right = sum(words.get(row["hex"]) == WORDS.get(row["terrain"], row["terrain"]) for row in scored)
    said = {side for side, word, _ in answer["lists"]["rivers"] if word == "river" and side in sides}
    true = {side for side in sides if sides[side] and side not in rivers}
    return (right, len(scored)), (len(said & true), len(true)), (len(said & true), len(said))


def by_terrain(rows):
    return [[row for row in rows if row["terrain"] == word] for word in sorted({row["terrain"] for row in rows})]


def caen(painter, rows, image, points):
    tests = [row for row in rows if row["set"] == "test"]
    sides = labelled_sides(tests)
    flowing = [side for side in sides if sides[side]]
    first = [row for each in by_terrain([row for row in rows if row not in tests]) for row in each[:EXAMPLES]]
    rivers, shares = flowing[:RIVER_EXAMPLES], []
    for blur in (4, 6, 2, 0):
        lay(painter, f"area east-south {GRID}: 5723-8257", image.filter(ImageFilter.GaussianBlur(blur)), points)
        answer = propose(painter, strokes_of(first, rivers))
        if "error" in answer:
            print(f"Blur of {blur} px: {answer['error']}")
            continue
        shares = score(answer, tests, sides, first, rivers)
        said = [f"{a} of {b}" for a, b in shares]
        print("Blur of {} px, the first examples: hexes {}; rivers' recall {}, precision {}".format(blur, *said))
    picks = []
    for chance in map(random.Random, range(PICKS)):
        examples = [row for each in by_terrain(rows) for row in chance.sample(each, EXAMPLES)]
        rivers = chance.sample(flowing, RIVER_EXAMPLES)
        found = score(propose(painter, strokes_of(examples, rivers), answer["errand"]), tests, sides, examples, rivers)
        picks.append([a / max(b, 1) for a, b in found])
    for name, found in zip(("hexes", "recall", "precision"), zip(*picks, strict=True), strict=True):
        print(f"{PICKS} random picks, {name}: mean {mean(found):.1%}, from {min(found):.1%} to {max(found):.1%}")
    return all(a >= AIM * b for a, b in shares)


def largest(painter, rows, image, points):
    """Caen over and over, as 100 by 100 hexes on 4,096 pixels."""
    fit = alignment.fit(points, GRID)
    left, top = fit.pixel("5824", GRID)
    right, bottom = fit.pixel("8256", GRID)
    tile = image.crop((round(left), round(top), round(right), round(bottom))).resize((840, 1293))
    whole = Image.new("RGB", (4096, 4096))
    for x in range(0, 4096, tile.width):
        for y in range(0, 4096, tile.height):
            whole.paste(tile, (x, y))
    corners = [("0000", 0, 0), ("9600", 4 * tile.width, 0), ("0096", 0, 3 * tile.height)]
    lay(painter, f"area east-south {GRID}: 0000-9999", whole, corners)
    inside = [row for row in rows if "58" < row["hex"][:2] < "82" and "24" < row["hex"][2:] < "56"]
    moved = [{**row, "hex": f"{int(row['hex']) - 5824:04}"} for row in inside]
    strokes = strokes_of([row for each in by_terrain(moved) for row in each[:EXAMPLES]], ["1306/1305"])
    answer = {"errand": ""}
    for name in ("the first proposal", "a later one"):
        start, used = time.perf_counter(), time.process_time()
        answer = propose(painter, strokes, answer["errand"])
        spent = f"{time.perf_counter() - start:.2f} s ({time.process_time() - used:.2f} s CPU)"
        sizes = ", ".join(f"{len(found):,} {kind}" for kind, found in answer["lists"].items())
        print(f"100 by 100 hexes on 4,096 pixels, {name}: {spent}; {sizes}")


def main() -> int:
    if not SAMPLES.exists():
        print(f"Skipped: there is no {SAMPLES}.")
        return 0
    rows = list(csv.DictReader(io.StringIO((SAMPLES / "caen-map-hexes.csv").read_text())))
    image = Image.open(SAMPLES / "caen-map.png").convert("RGB")
    points = [(row["hex"], int(row["x"]), int(row["y"])) for row in rows if row["hex"] in ("5824", "8132", "6356")]
    with tempfile.TemporaryDirectory() as folder:
        painter = Painter(Served(Path(folder), "red-strike"))
        is_met = caen(painter, rows, image, points)
        largest(painter, rows, image, points)
    return not is_met


if __name__ == "__main__":
    sys.exit(main())
