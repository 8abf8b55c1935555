"""Red Strike's reach and supply on 100 by 100 hexes. Run it with `uv run python -m benchmarks.tracing`."""

import random
import statistics
import sys
import time
from collections.abc import Callable
from functools import partial

from referee.engine import hexes
from referee.engine.game import Scenario
from referee.engine.map import map_layers, painting
from referee.engine.running.match import Match
from referee.engine.running.start import Setup
from referee.engine.state.facts import Record
from referee.rules import game_named
from referee.rules.red_strike.battlefield import command
from referee.rules.red_strike.theatre import supply_lines

GAME = game_named("red-strike")
UNITS = 2006
REACH_MS, SUPPLY_MS, GROWTH = 20, 200, 3
HEXES = list(painting.block("0000", "9999"))


def painted_map(rng: random.Random) -> str:
    """Mixed ground, with nine rivers, ten roads each way, and the front down the middle."""
    lines = ["area: 0000-9999", "clear: 0000-9999", "supply nato: 0000-0099", "supply wp: 9900-9999"]
    lines += ["control nato: 0000-4999", "control wp: 5000-9999"]
    lines += [f"{ground}: {' '.join(rng.sample(HEXES, 1200))}" for ground in ("woods", "rough", "mountain")]
    for n in range(5, 100, 10):
        bank = painting.block(f"{n:02}00", f"{n:02}99")
        across = (f"{a}/{b}" for a in bank for b in hexes.neighbours(a, hexes.DEFAULT_GRID) if b[:2] > a[:2])
        lines.append(f"{rng.choice(painting.RIVERS)}: {' '.join(across)}")
        for ends in ((f"00{n:02}", f"99{n:02}"), (f"{n - 3:02}00", f"{n - 3:02}99")):
            lines.append(f"road: {'/'.join(hexes.line(*ends, hexes.DEFAULT_GRID))}")
    return "\n".join(lines)


def set_up(units: int, *, advanced: bool) -> Match:
    """All are ground units, in formations of ten around an HQ. One formation in twenty is behind the enemy's lines."""
    rng = random.Random(1)
    rows = []
    for n in range(units):
        formation, place = divmod(n, 10)
        side = ("nato", "wp")[formation % 2]
        if not place:
            is_east = (side == "wp") != (rng.random() < 0.05)
            centre = (rng.randint(52, 97) if is_east else rng.randint(2, 47), rng.randint(2, 97))
        hex = "".join(f"{half + rng.randint(-2, 2):02}" for half in centre)
        hq = {"role": "hq", "size": "army" if n % 80 != 10 else "front", "support": ("pontoon",)}
        counter = {"role": "armor", "size": rng.choice(("brigade", "division"))} if place else hq
        rows.append({"side": side, "name": f"U{n}", "type": "ground", "hex": hex, "ma": 8, "strength": 6} | counter)
        rows[-1]["formation"] = f"F{formation}"
    options = {"track_sequence": False, "advanced": advanced}
    extras = {"map": painted_map(rng)}
    match = Match(GAME, b"tracing", {})
    scenario = Scenario("benchmark", GAME.id, "Benchmark", practice=True, units=rows, options=options, extras=extras)
    match.state.close(match.run(Setup(scenario), Record("", "host")))
    return match


def milliseconds(work: Callable[[], object]) -> float:
    started = time.process_time()
    work()
    return (time.process_time() - started) * 1000


def measure(units: int, *, advanced: bool) -> tuple[float, float]:
    state = set_up(units, advanced=advanced).state
    view = state.view("wp")
    movers = random.Random(2).sample(list(command.troops(view, "wp")), 50)

    def both_sides() -> list[object]:
        return [supply_lines.judged(state.truth, side) for side in GAME.sides]

    supplies = [milliseconds(both_sides) for _ in range(8)]
    reaches = [milliseconds(partial(map_layers.moves, view, [unit])) for unit in movers]
    reach, supply = statistics.median(reaches), statistics.median(supplies)
    rules = "Advanced" if advanced else "Standard"
    print(f"{units} units, {rules}: reach {reach:.1f} ms, at most {max(reaches):.1f}; ", end="")
    print(f"supply {supply:.0f} ms, and {supplies[0]:.0f} the first time")
    return reach, supply


def main() -> int:
    is_met = True
    for advanced in (False, True):
        (reach, supply), large = (measure(units, advanced=advanced) for units in (UNITS, 10 * UNITS))
        is_met &= reach < REACH_MS and supply < SUPPLY_MS and large[0] <= GROWTH * reach and large[1] <= GROWTH * supply
    return 0 if is_met else 1


if __name__ == "__main__":
    sys.exit(main())
