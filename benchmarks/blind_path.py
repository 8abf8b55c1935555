"""How long a 40-hex path takes against 1,000 enemy units. Run it with `uv run python benchmarks/blind_path.py`."""

import random
import statistics
import sys
import time

from referee.engine.game import Scenario
from referee.engine.running.match import Match, Submission
from referee.engine.running.start import Setup
from referee.engine.state.facts import Record
from referee.importers.forces.order_of_battle import read_order
from referee.importers.spreadsheets.sheets import read_text
from referee.rules import game_named
from referee.rules.strike.counters import markers
from referee.rules.strike.counters.units import Marker, Unit
from referee.rules.strike.orders import standing_orders

GAME = game_named("red-strike")
ENEMY = {"ground": 600, "air": 200, "surface": 80, "submarine": 60, "adn": 30, "base": 25, "ewda": 5}
BUDGET_MS = 100


def set_up(mover: str, seed: int) -> Match:
    """The enemy scattered over a map of 60 by 60 hexes, and one WP unit about to cross the middle of it."""
    rng = random.Random(seed)
    kinds = (kind for kind, number in ENEMY.items() for _ in range(number))
    rows = [
        f"nato,Unit {n},{kind},{rng.randint(1, 60):02}{rng.randint(1, 60):02},3,4,4" for n, kind in enumerate(kinds)
    ]
    text = "\n".join(["side,name,type,hex,capacity,aa,ss", *rows, f"wp,Mover,{mover},3010,3"])
    units = read_order(GAME, read_text(text), GAME.sides)
    match = Match(GAME, b"%d" % seed, {})
    scenario = Scenario(
        "benchmark", GAME.id, "Benchmark", practice=True, units=units, options={"track_sequence": False}
    )
    match.state.close(match.run(Setup(scenario, "blind"), Record("", "host")))
    # Its reactions are all worked out, but it holds its fire so that the whole path is flown.
    for reaction in standing_orders.reactions(GAME):
        order = Submission("nato", "set-order", {"reaction": reaction, "answer": "no"})
        match.state.close(match.submit(order, Record("", "nato")))
    if mover != "submarine":
        flight = match.state.truth.all(Unit, "wp")
        match.state.close(match.run(lambda t: markers.new_marker(t, flight, "Air", "3010"), Record("", "host")))
    return match


def walk(match: Match) -> float:
    started = time.process_time()
    match.submit(Submission("wp", "move-path", {"path": "3050", "stop": False}, anyway=True), Record("", "wp"))
    elapsed = (time.process_time() - started) * 1000
    assert match.state.truth.all(Marker, "wp")[0].hex == "3050"
    return elapsed


def main() -> int:
    medians = []
    for mover in ("air", "mpa", "submarine"):
        times = [walk(set_up(mover, seed)) for seed in range(7)]
        medians.append(statistics.median(times))
        print(f"{mover:10} median {medians[-1]:.0f} ms, slowest {max(times):.0f} ms of processor time")
    return int(max(medians) > BUDGET_MS)


if __name__ == "__main__":
    sys.exit(main())
