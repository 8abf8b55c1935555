"""Two hundred kills at random moments under load: `uv run python -m benchmarks.kills`."""

import tempfile
from pathlib import Path

from tests.support.killing import kill_under_load

if __name__ == "__main__":
    acknowledged = 0
    for seed in range(4):
        with tempfile.TemporaryDirectory() as scratch:
            acknowledged += kill_under_load(Path(scratch), kills=50, seed=seed)
    print(f"200 kills: all {acknowledged:,} acknowledged actions were there afterwards, and no half action.")
