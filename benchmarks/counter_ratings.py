"""How many ratings come right from how few typed entries. Run it with `uv run python -m benchmarks.counter_ratings`.

The sheet goes the way that the pages take it: decoded, its grid guessed, cut and kept as JPEG faces. The boxes are
those of the first counter alone, where its print lies in the cut. The owner types what each group's first member
shows, and takes nothing out. Every group counts as an entry, the blank ones too.
"""

import csv
import io
import random
import sys
import time
from pathlib import Path

from PIL import Image, ImageFilter

from referee.importers.pictures.counter_blocks import Block, cut, guessed_grid
from referee.importers.pictures.crops import Group, Mark
from referee.importers.pictures.decoding import Picture, decoded
from referee.importers.pictures.lookalikes import Asked, grouped

SAMPLES = Path(__file__).parents[2] / "shared" / "samples"
RATINGS = ("attack", "defence", "move", "s", "r")
GRID, SIZE, SIDE = (51, 41), (2090, 2605), 51
WHOLE = [(0, 0), (1, 0), (1, 1), (0, 1)]
RIGHT, ENTRIES = 0.995, 120
BLUR, SHIFT, QUALITY, CORNERS = 0.7, 1.5, 75, 2
"""A Gaussian's pixels; the most pixels that each counter is moved each way; JPEG's; and the most that a tap is out."""
SEEDS = range(1, 11)
Pair = tuple[float, float]


def spoilt(sheet: Image.Image, shifts: list[Pair]) -> bytes:
    rows, columns = GRID
    moved = sheet.copy()
    for n, (across, down) in enumerate(shifts):
        left, top = round(n % columns * sheet.width / columns), round(n // columns * sheet.height / rows)
        shift = (1, 0, left + across, 0, 1, top + down)
        moved.paste(sheet.transform((SIDE, SIDE), Image.Transform.AFFINE, shift, Image.Resampling.BICUBIC), (left, top))
    file = io.BytesIO()
    moved.filter(ImageFilter.GaussianBlur(BLUR)).save(file, "JPEG", quality=QUALITY)
    return file.getvalue()


def block_of(file: bytes, corners: list[Pair]) -> Block:
    sheet = decoded(file)
    if (grid := guessed_grid(sheet, corners)) != GRID:
        print(f"  The guess of {grid} is corrected to {GRID}.")
    return cut(sheet, corners, *GRID)


def place_of(counter: dict[str, str]) -> int:
    return int(counter["sheet_row"]) * GRID[1] + int(counter["sheet_col"])


def face_of(block: Block, counter: dict[str, str]) -> Picture:
    return block.faces[place_of(counter)]


def groups_of(block: Block, marked: dict[str, str], faces: list[Picture], shift: Pair = (0, 0)) -> list[Group]:
    named = {face.version: face for face in faces}
    origin = [block.middles[place_of(marked)][k] * SIZE[k] - SIDE / 2 + shift[k] for k in (0, 1)] * 2
    asked = []
    for rating in RATINGS:
        box = [(int(each) - start) / SIDE for each, start in zip(marked[f"{rating}_box"].split(), origin, strict=True)]
        asked.append(Asked(Mark(rating, face_of(block, marked).version, False, tuple(box)), list(named), True))
    return grouped(asked, named)


def is_met(name: str, block: Block, counters: list[dict[str, str]], shift: Pair = (0, 0)) -> bool:
    faces = [face_of(block, counter) for counter in counters]
    truth = {face.version: counter for face, counter in zip(faces, counters, strict=True)}
    groups = groups_of(block, counters[0], faces, shift)
    typed = {crop[:2]: truth[group.crops[0].face][group.crops[0].column] for group in groups for crop in group.crops}
    pairs = [(typed[r, face.version], each[r]) for face, each in zip(faces, counters, strict=True) for r in RATINGS]
    # A blank counts only when it is given a value.
    printed, wrong = sum(bool(true) for _, true in pairs), sum(read != true for read, true in pairs)
    print(f"{name}: {len(groups)} entries, {wrong} wrong of {printed} ratings, {1 - wrong / printed:.2%} right")
    return 1 - wrong / printed >= RIGHT and len(groups) <= ENTRIES


def main() -> int:
    if not (SAMPLES / "counter-sheet.png").exists():
        print("Skipped: it needs ../shared/samples/counter-sheet.png")
        return 0
    file = (SAMPLES / "counter-sheet.png").read_bytes()
    counters = list(csv.DictReader((SAMPLES / "counter-sheet-values.csv").read_text().splitlines()))
    start, used = time.perf_counter(), time.process_time()
    block = block_of(file, WHOLE)
    is_cut = time.perf_counter()
    groups = groups_of(block, counters[0], [face for n, face in enumerate(block.faces) if n not in block.blanks])
    print(
        f"The whole sheet, {len(block.faces) - len(block.blanks)} faces: cut in {is_cut - start:.1f} s,"
        f" in {len(groups)} groups after {time.perf_counter() - is_cut:.1f} s more;"
        f" {time.process_time() - used:.1f} s of processor time"
    )
    met = [is_met("Clean", block, counters)]
    sheet = decoded(file)
    for seed in SEEDS:
        chance = random.Random(seed)
        out = [(chance.uniform(-CORNERS, CORNERS), chance.uniform(-CORNERS, CORNERS)) for _ in WHOLE]
        corners = [(x + dx / sheet.width, y + dy / sheet.height) for (x, y), (dx, dy) in zip(WHOLE, out, strict=True)]
        shifts = [(chance.uniform(-SHIFT, SHIFT), chance.uniform(-SHIFT, SHIFT)) for _ in block.faces]
        rough = block_of(spoilt(sheet, shifts), corners)
        met.append(is_met(f"Spoilt, seed {seed}", rough, counters, shifts[place_of(counters[0])]))
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
