"""How long a VASSAL module takes to import, and to be refused. Run it with `uv run python -m benchmarks.modules`.

The import goes through the real pages, from the upload to the stored scenario. It needs ../shared/samples and a Unix.
"""

import io
import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from multiprocessing import get_context
from pathlib import Path
from statistics import median

from referee.importers.vassal.boards import Spot
from referee.importers.vassal.module import read_module
from referee.store.owned import scans
from referee.store.owned.scenario_store import ScenarioStore
from tests.support import vassal as v
from tests.support.pages import visit
from tests.support.pictures import as_file, labelled
from tests.support.served import Served

SAMPLE = Path(__file__).parents[2] / "shared" / "samples" / "ragnarok.vmod"
RULES = "red-strike"
SECONDS = 5
CHECK_VALUES = {(586, 412): "1405", (642, 510): "1306"}
"""By board pixel, what VASSAL's own methods call it."""
RUNS = 3
LARGE = 2_000


def imported(file: bytes) -> tuple[float, float, str]:
    """Seconds on the clock and of processor time, and what was stored."""
    with tempfile.TemporaryDirectory() as folder:
        served = Served(Path(folder), RULES)
        page = visit(served.host(), f"/host/modules/{RULES}")
        clock, processor = time.perf_counter(), time.process_time()
        preview = page.send({"module": file})
        ticks = re.findall(r'name="(sure:[^"]+)" value="(\w+)"', preview.client.get(preview.url).text)
        preview.client.post(preview.url, data={**dict(preview.forms[-1]["fields"]), **dict(ticks), "confirm": "yes"})
        clock, processor = time.perf_counter() - clock, time.process_time() - processor
        database = served.store.database
        (row,) = ScenarioStore(database).rows()
        shelves = {"map": scans.shelf_for(RULES, row.id), "faces": scans.counter_shelf(RULES)}
        shelves["charts"] = scans.aid_shelf(RULES)
        stored = ", ".join(f"{len(scans.names(database, shelf))} {noun}" for noun, shelf in shelves.items())
        database.close()
    return clock, processor, f"{row.units} units, {stored}"


def large_module() -> bytes:
    files = {
        f"images/{n}{side}": as_file(labelled(f"{n}{side}", size=(100, 100))) for n in range(LARGE) for side in "ab"
    }
    pieces = [v.piece(f"Unit {n}", f"{n}a", v.layer(f"{n}b", level=-1, always=False)) for n in range(LARGE)]
    groups = {f"{side} corps {n}": pieces[2 * n + k :: 40] for n in range(20) for k, side in enumerate(("NATO", "WP"))}
    stacks = [v.stack(f"0{n % 8 + 1}0{n % 5 + 1}", each) for n, each in enumerate(pieces)]
    return v.module(v.palette(**groups), v.game_map(v.board(v.grid()), stacks=stacks), files=files)


def past_limits() -> Iterator[tuple[str, Callable[[], bytes]]]:
    def prototype(name: str, *traits: tuple[str, str]) -> str:
        return v.tag("PrototypeDefinition", text=v.piece("", "", *traits), name=name)

    user = v.slot(v.piece("A", "", v.prototype("0")))
    wide = prototype("0", *[v.prototype("1")] * 30) + prototype("1", *[v.layer("a")] * 30)
    yield "files", lambda: v.zipped({str(n): "" for n in range(60_000)})
    yield "list of files", lambda: v.zipped({str(n): "" for n in range(150_000)})
    yield "buildFile", lambda: v.module(" " * 41_000_000)
    yield "elements", lambda: v.module("<a/>" * 9_000_000)
    yield "doubling", lambda: v.module(*(prototype(str(n), *[v.prototype(n + 1)] * 2) for n in range(45)), user)
    yield "traits", lambda: v.module(wide, user * 10_000)
    listed = v.tag("PredefinedSetup", file="a")
    yield "commands", lambda: v.module(listed, files={"a": v.zipped({"savedGame": "\x1b" * 79_000_000})})


def refusal(file: Path) -> str:
    start = time.perf_counter()
    process = subprocess.Popen([sys.executable, "-m", "referee", "check", file], stderr=subprocess.PIPE, text=True)
    said = process.stderr.read().strip() if process.stderr else ""
    used = os.wait4(process.pid, 0)[2]
    megabytes = used.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    seconds = f"{time.perf_counter() - start:.1f} s ({used.ru_utime + used.ru_stime:.1f} s of processor)"
    return f"{seconds}, {megabytes:.0f} MB. {said}"


def refusals() -> None:
    """A command's peak memory starts from its parent's, so the files are built in other processes."""
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "a.vmod"
        for name, build in past_limits():
            builder = get_context("fork").Process(target=lambda build: file.write_bytes(build()), args=[build])
            builder.start()
            builder.join()
            print(f"Refused for its {name}: {refusal(file)}")


def main() -> int:
    refusals()
    if not SAMPLE.exists():
        print("Skipped: it needs ../shared/samples/ragnarok.vmod.")
        return 0
    module = read_module(io.BytesIO(SAMPLE.read_bytes()))
    (laid,), (setup,) = module.layouts["Main Map"], module.setups
    is_true = all(Spot("", laid, pixel).number == hex for pixel, hex in CHECK_VALUES.items())
    on_hexes = [f"{piece.name} in {spot.number}" for piece, spot in setup.placed if spot.number]
    print(f"{len(module.pieces)} pieces; a set-up of {len(setup.placed)}, with {', '.join(on_hexes)}.")
    print(f"VASSAL's check values: {'right' if is_true else 'WRONG'}.")
    clocks, processors, stored = zip(*(imported(SAMPLE.read_bytes()) for _ in range(RUNS)), strict=True)
    print(f"{SAMPLE.name}: {median(clocks):.1f} s ({median(processors):.1f} s of processor); {stored[0]}.")
    print("{:,} two-sided counters: {:.1f} s ({:.1f} s of processor); {}.".format(LARGE, *imported(large_module())))
    return int(not is_true or (len(module.pieces), len(setup.placed)) != (34, 99) or median(clocks) > SECONDS)


if __name__ == "__main__":
    sys.exit(main())
