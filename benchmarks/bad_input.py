"""What small, costly files cost `referee check`. Run it with `uv run python -m benchmarks.bad_input [SECONDS]`.

Each known case runs in a fork of this process, so start-up is not counted but its memory is. Then come SECONDS of
fuzzing (30 by default): sample files with long runs, repeated lines and changed bytes. It needs Linux.
"""

import contextlib
import json
import os
import random
import signal
import sys
import time
import traceback
from collections.abc import Callable, Iterator

from referee.engine.errors import Refusal
from referee.importers.check import check
from tests.importers.fixtures import assault_table, large_order
from tests.importers.workbooks import Sheet, edited, ods, ods_repeating, one_string_everywhere, xls, xlsx, zipped

SECONDS, MEGABYTES = 2, 300
GIVE_UP = 20
ORDER = large_order(6)
CHART = "\n".join(map(",".join, assault_table()))
TEXTS = (
    ORDER,
    ORDER.replace(",", "|"),
    CHART,
    CHART.replace(",", "  "),
    ",0,1,2,3,4,5\nBlue,1,1,1,2,2,3\nGreen,0,1,1,1,2,2",
    "Range,0,1-5,6-15\nUS surface v air,7,5,3",
    '{"units": [{"side": "nato", "name": "A", "type": "air"}]}',
)
RUNS = (*"-*†/ ,;|\t\n\"'([{1a.:+#", "1-", "1/", " to ", " or ", "a ", "def ", "\u0301\u0316", ",\n", "a,1\n", "//")


def small_xlsx(old: str, new: str) -> bytes:
    return edited(xlsx(Sheet([["a"]])), old, new)


def far_xls() -> bytes:
    return xls(Sheet([["a"], *[[]] * 65_534, [None] * 255 + ["a"]]))


def many_tables() -> bytes:
    return json.dumps({f"n{n}": "x" for n in range(5_000)} | {f"t{n}": [{"a": 1}] for n in range(5_000)}).encode()


CASES: dict[str, Callable[[], bytes]] = {
    "pipes, then 25,000 dashes and an x": lambda: (ORDER.replace(",", "|") + "-" * 25_000 + "x").encode(),
    "an order with 20,000 blank lines": lambda: ORDER.replace("\n", "\n" * 20_000, 1).encode(),
    "a chart with 20,000 blank lines": lambda: CHART.replace("\n", "\n" * 20_000, 1).encode(),
    "100,000 combining accents": lambda: (ORDER + "a" + "\u0301\u0316" * 50_000).encode(),
    "a comment of 100,000 spaces": lambda: b"//" + b" " * 100_000 + b"x",
    "20 MB of commas": lambda: b"," * 20_000_000,
    "20 MB of one letter": lambda: "é".encode() * 10_000_000,
    "JSON of 6,000,000 empty lists": lambda: b"[" + b"[]," * 6_000_000 + b"[]]",
    "JSON of 5,000 remarks and 5,000 tables": many_tables,
    "xlsx, 32,000 characters in 80,000 cells": lambda: one_string_everywhere(32_000, 4_000, 20),
    "xlsx, 32,000 characters in 1,000 cells": lambda: one_string_everywhere(32_000, 50, 20),
    "xlsx, 1,900 characters in 10,000 cells": lambda: one_string_everywhere(1_900, 500, 20),
    "xlsx, a cell in the last corner": lambda: small_xlsx('r="A1"', 'r="XFD1048576"'),
    "xlsx, a cell in the last corner allowed": lambda: small_xlsx('r="A1"', 'r="GR100000"'),
    "xlsx, the whole sheet merged": lambda: small_xlsx(
        "</sheetData>", '</sheetData><mergeCells><mergeCell ref="A1:XFD1048576"/></mergeCells>'
    ),
    "xlsx, 80 MB of empty tags": lambda: small_xlsx("<sheetData>", "<a/>" * 20_000_000 + "<sheetData>"),
    "xls, a cell in the last corner": far_xls,
    "xls, 32,000 characters in 80,000 cells": lambda: xls(Sheet([["x" * 32_000] * 20] * 4_000)),
    "ods, a row repeated a million times": lambda: ods_repeating(1, 1_000_000, 100),
    "ods, ten cells repeated in 99,000 rows": lambda: ods_repeating("a", 99_000, 10),
    "ods, one cell repeated 4,000,000 times": lambda: ods_repeating(1, 20_000, 200),
    "ods, 32,000 characters in 80,000 cells": lambda: ods_repeating("x" * 32_000, 4_000, 20),
    "ods, 90 MB of spaces": lambda: zipped({"content.xml": " " * 90_000_000}),
}


def measure(data: bytes) -> tuple[str, float, float]:
    """How it ended, seconds of processor time and peak megabytes, with those of any process that it started."""
    if not (child := os.fork()):
        signal.alarm(GIVE_UP)
        try:
            check(data, None)
        except Refusal:
            os._exit(1)
        except BaseException:
            traceback.print_exc()
            os._exit(2)
        os._exit(0)
    _, status, used = os.wait4(child, 0)
    end = {0: "read", 1: "refused"}.get(os.waitstatus_to_exitcode(status), "FAILED")
    return end, used.ru_utime + used.ru_stime, used.ru_maxrss / 1e3


def fuzzed(rng: random.Random) -> Iterator[tuple[str, bytes]]:
    books = {saved.__name__: saved(Sheet(assault_table(), merged=[(1, 2, 1, 2)])) for saved in (xlsx, xls, ods)}
    while True:
        if rng.random() < 0.15:
            kind = rng.choice(list(books))
            data = bytearray(books[kind])
            changes = {rng.randrange(len(data)): rng.choice((0, 127, 255)) for _ in range(4)}
            for at, byte in changes.items():
                data[at] = byte
            yield f"{kind} with bytes {changes}", bytes(data)
            continue
        text = rng.choice(TEXTS)
        at, run, times = rng.randrange(len(text)), rng.choice(RUNS), rng.choice((3, 190, 900, 25_000))
        copies = rng.choice((1, 1, 20)) if times < 1_000 else 1
        changed = f"{text[:at]}{run * times}x{text[at:]}\n" * copies
        yield f"{copies} of {text[:20]!r} with {run!r} × {times} at {at}", changed.encode()


def is_within(end: str, seconds: float, megabytes: float) -> bool:
    return end != "FAILED" and seconds < SECONDS and megabytes < MEGABYTES


def main() -> int:
    for warming in (ORDER.encode(), CHART.encode(), xlsx(Sheet([["a"]]))):
        with contextlib.suppress(Refusal):
            check(warming, None)
    missed = 0
    for name, make in CASES.items():
        data = make()
        end, seconds, megabytes = measure(data)
        missed += not is_within(end, seconds, megabytes)
        print(f"{name:42} {len(data) / 1e3:7,.0f} kB  {end:8} {seconds:5.2f} s {megabytes:4.0f} MB", flush=True)
    stop = time.monotonic() + float(sys.argv[1] if sys.argv[1:] else 30)
    times = []
    for name, data in fuzzed(random.Random(1)):
        end, seconds, megabytes = measure(data)
        times.append(seconds)
        if not is_within(end, seconds, megabytes):
            missed += 1
            print(f"{name}: {end}, {seconds:.2f} s, {megabytes:.0f} MB", flush=True)
        if time.monotonic() > stop:
            break
    print(f"{len(times):,} fuzzed files, the slowest {max(times):.2f} s. In all, {missed} over the aim.")
    return missed


if __name__ == "__main__":
    sys.exit(main())
