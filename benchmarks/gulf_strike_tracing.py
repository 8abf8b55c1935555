"""Gulf Strike's reach and supply on 100 by 100 hexes: `uv run python -m benchmarks.gulf_strike_tracing`."""

import random
import statistics
import sys
import time
from collections.abc import Callable

from referee.engine import hexes
from referee.engine.game import Scenario
from referee.engine.map import map_layers
from referee.engine.map.painting import block
from referee.engine.running.match import Match
from referee.engine.running.start import Setup
from referee.engine.state.facts import Record
from referee.engine.state.world import World
from referee.importers.forces.order_of_battle import read_order
from referee.importers.spreadsheets.sheets import read_text
from referee.rules import game_named
from referee.rules.gulf_strike.counters.units import Unit
from referee.rules.gulf_strike.network import judging

GAME = game_named("gulf-strike")
UNITS = 2006
REACH_MS, SUPPLY_MS, GROWTH = 20, 200, 3
GROUNDS = {"clear": 50, "desert": 20, "rough": 15, "mountain": 8, "swamp": 3, "town": 3, "impassable": 1}
NATIONS = {"a": ("USSR", 0, 49), "b": ("Iran", 99, 50)}
"""Each side's nation, its rear column and its front one."""


def painted(rng: random.Random) -> str:
    every = list(block("0000", "9999"))
    grounds = rng.choices(list(GROUNDS), list(GROUNDS.values()), k=len(every))
    lines = ["area: 0000-9999"]
    lines += [f"{word}: {' '.join(h for h, g in zip(every, grounds, strict=True) if g == word)}" for word in GROUNDS]
    banks = (hex for column in (20, 49, 75) for hex in block(f"{column}00", f"{column}99"))
    rivers = (f"{a}/{b}" for a in banks for b in hexes.neighbours(a, hexes.DEFAULT_GRID) if b[:2] > a[:2])
    roads = (f"{n:02}{row:02}/{n + 1:02}{row:02}" for row in range(5, 100, 10) for n in range(99))
    lines += [f"river: {' '.join(rivers)}", f"road: {' '.join(roads)}", "control a: 0000-4999", "control b: 5000-9999"]
    lines += [f"supply {side}: {rear:02}15 {rear:02}55 {rear:02}85" for side, (_, rear, _) in NATIONS.items()]
    return "\n".join(lines)


def set_up(units: int) -> Match:
    """Each side is scattered over its half, with three chains of three depots from its sources to the front."""
    rng = random.Random(1)
    text = painted(rng)
    rows = ["side,name,type,role,nation,hex,size,strength,ma"]
    for side, (nation, rear, front) in NATIONS.items():
        depots = [f"{abs(rear - column):02}{row}" for column in (15, 30, 45) for row in (15, 55, 85)]
        rows += [f"{side},Depot {hex},depot,,{nation},{hex},,," for hex in depots]
        for n in range(units // 2 - len(depots)):
            hex = f"{rng.randint(*sorted((rear, front))):02}{rng.randint(0, 99):02}"
            rows.append(f"{side},Unit {n},ground,{rng.choice(('armor', 'infantry'))},{nation},{hex},brigade,4,8")
    # An order of battle has a limit of its own.
    parts = ("\n".join([rows[0], *rows[n : n + 2000]]) for n in range(1, len(rows), 2000))
    forces = [unit for part in parts for unit in read_order(GAME, read_text(part), GAME.sides)]
    options = {"track_sequence": False, "track_supply": False}
    scenario = Scenario("bench", GAME.id, "Bench", practice=True, units=forces, options=options, extras={"map": text})
    match = Match(GAME, b"1", {})
    match.state.close(match.run(Setup(scenario, "blind"), Record("", "host")))
    return match


def timed(world: World, work: Callable[[], object]) -> float:
    """As after a change: nothing is kept but what follows from the painted map alone."""
    world.memo.clear()
    started = time.process_time()
    work()
    return (time.process_time() - started) * 1000


def measure(units: int) -> tuple[float, float]:
    match = set_up(units)
    truth, view = match.state.truth, match.state.view("a")
    troops = [unit for unit in truth.all(Unit) if unit.is_ground]
    supply = [timed(truth, lambda: list(judging.verdicts(truth, troops))) for _ in range(8)]
    lines = [line for _, line in judging.verdicts(truth, troops)]
    assert len(lines) == len(troops)
    assert all(lines)
    movers = [unit for unit in view.mine(Unit) if unit.is_ground][:60]
    reach = [timed(view, lambda unit=unit: map_layers.moves(view, [unit]).ways.onward()) for unit in movers]
    cut = sum(line.line == "cut" for line in lines)
    print(
        f"{units:6} units: reach {statistics.median(reach):.1f} ms, slowest {max(reach):.1f}; "
        f"supply {statistics.median(supply):.0f} ms, at first {supply[0]:.0f}; {cut} cut off"
    )
    return statistics.median(reach), statistics.median(supply)


def main() -> int:
    few, usual, many = (measure(units) for units in (UNITS // 10, UNITS, UNITS * 10))
    growth = max(more / less for pair in ((few, usual), (usual, many)) for less, more in zip(*pair, strict=True))
    print(f"Ten times the units cost at most {growth:.1f} times as much processor time.")
    return int(usual[0] > REACH_MS or usual[1] > SUPPLY_MS or growth > GROWTH)


if __name__ == "__main__":
    sys.exit(main())
