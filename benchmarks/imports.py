"""How long an order of battle takes to become a stored game. Run it with `uv run python -m benchmarks.imports`.

Each figure is the median run of a whole `referee new --units`, start-up included, in a process of its own.
It needs a Unix.
"""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.importers.fixtures import large_order, workbook

BUDGETS = {2_006: (2, 300), 20_060: (15, 300)}
"""Seconds and megabytes, by number of units."""
RUNS = {2_006: 9, 20_060: 3}
ENVIRONMENT = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}


def measure(file: Path) -> tuple[float, float, float]:
    """Seconds on the clock, seconds of processor time, and peak megabytes."""
    command = [sys.executable, "-m", "referee", "new", "red-strike", "--units", file, "--data", f"{file}-data"]
    shutil.rmtree(f"{file}-data", ignore_errors=True)
    start = time.perf_counter()
    _, status, used = os.wait4(subprocess.Popen(command, stdout=subprocess.DEVNULL, env=ENVIRONMENT).pid, 0)
    if status:
        sys.exit(f"{file.name} was refused.")
    megabytes = used.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    return time.perf_counter() - start, used.ru_utime + used.ru_stime, megabytes


def main() -> int:
    missed = 0
    with tempfile.TemporaryDirectory() as folder:
        # Python compiles its modules on the first run.
        subprocess.run([sys.executable, "-m", "referee", "scenarios"], env=ENVIRONMENT, capture_output=True, check=True)
        for units, (seconds, megabytes) in BUDGETS.items():
            text = large_order(units)
            rows = [[cell or None for cell in line.split(",")] for line in text.splitlines()]
            for kind, data in (("csv", text.encode()), ("xlsx", workbook(rows))):
                file = Path(folder) / f"{units}.{kind}"
                file.write_bytes(data)
                clock, processor, peak = sorted(measure(file) for _ in range(RUNS[units]))[RUNS[units] // 2]
                is_met = clock < seconds and peak < megabytes
                missed += not is_met
                verdict = f"{'within' if is_met else 'OVER'} {seconds} s and {megabytes} MB"
                print(f"{units:>6,} units, {kind:4}: {clock:5.2f} s ({processor:.2f} s CPU), {peak:3.0f} MB; {verdict}")
    return missed


if __name__ == "__main__":
    sys.exit(main())
