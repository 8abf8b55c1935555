"""A campaign-sized game with twelve seats, against the floor: `uv run python -m benchmarks.full_table`."""

import compileall
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import referee
from benchmarks.campaign import enlarged
from benchmarks.seats import Phone, Program, attack_times
from referee.engine.play.turns import Turn
from referee.engine.running.match import Match, Submission
from referee.engine.running.start import Setup
from referee.engine.state.facts import Record
from referee.importers.scenarios import shipped
from referee.rules import game_named
from referee.rules.strike.counters import markers
from referee.rules.strike.counters.units import Unit
from referee.store.game_store import GameStore
from tests.support.server import Server

SEATS = ["nato"] * 5 + ["wp"] * 5 + ["umpire", "table"]
SCENARIO = "red-strike-practice"
ATTACKS, IN_A_ROW = 200, 10


@dataclass
class Target:
    name: str
    tokens: dict[type[Program], dict[str, str]]
    attacks: list[dict]
    port: int = 0


def campaign(folder: Path, units: int, facts: int) -> Target:
    """A game of `units`, played until the log has `facts` more than its set-up. No two attacks share a hex."""
    rows = {row["name"]: row for row in shipped()[SCENARIO].units}
    pair = {"Gunner": rows["Cruiser Group Granite"], "Hulk": rows["Convoy Cedar"]}
    hexes = [f"{1 + n % 20:02}{1 + n // 20:02}" for n in range(ATTACKS)]
    pair = {name: {**row, "mode": "at-sea"} for name, row in pair.items()}
    duels = [{**row, "name": f"{name} {n}", "hex": hex} for n, hex in enumerate(hexes) for name, row in pair.items()]
    scenario = enlarged(SCENARIO, units, duels)
    match, records = Match(game_named(scenario.game), b"benchmark", {}), []

    def keep(record: Record) -> None:
        match.state.close(record)
        records.append(record)

    keep(match.run(Setup(scenario), Record("", "host")))
    while not match.state.truth.one(Turn).phase.startswith("initiative"):
        keep(match.submit(Submission("umpire", "next-phase"), Record("", "umpire")))
    for hulk in [unit for unit in match.state.truth.all(Unit) if unit.name.startswith("Hulk")]:
        keep(match.run(partial(markers.reveal, units=[hulk], rule=""), Record("", "host")))
    played = 0
    while played < facts:
        keep(match.submit(Submission("wp", "roll", {"procedure": "track", "rating": 6, "ecm": 4}), Record("", "wp")))
        played += len(records[-1].facts)
    ids = {unit.name: unit.id for unit in match.state.view("wp").all(Unit)}
    aims = ({"target": ids[f"Hulk {n}"], "unit": ids[f"Gunner {n}"], "rating": "b"} for n in range(ATTACKS))
    # No side has so many naval activations.
    attacks = [{"action": "naval-attack", "fields": aim, "anyway": True} for aim in aims]
    store = GameStore(folder)
    game = store.add(match.state, match.secret, records)
    phones = {role: store.seats.redeem(store.seats.invite(game.id, role)) for role in game.tokens}
    store.database.close()
    name = f"{units:,} units, {sum(len(each.facts) for each in records):,} facts"
    return Target(name, {Program: game.tokens, Phone: phones}, attacks)


def start_floor(stack: ExitStack, folder: Path) -> Target:
    command = [sys.executable, Path(__file__).with_name("floor_server.py"), folder / "floor.sqlite3"]
    process = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE))
    stack.callback(process.kill)
    tokens = dict.fromkeys((Program, Phone), dict.fromkeys(SEATS, ""))
    return Target("Floor", tokens, [{"action": "any"}] * ATTACKS, int(process.stdout.readline()))


def start(stack: ExitStack, folder: Path, target: Target) -> Server:
    # Any install has this after its first run, unless Python has been told to write none.
    compileall.compile_dir(Path(referee.__file__).parent, quiet=1)
    began = time.perf_counter()
    server = Server(folder)
    stack.callback(server.kill)
    target.port = server.port
    Program(server.port, target.tokens[Program]["nato"]).fetch("/play")
    print(f"{target.name}: first page after {time.perf_counter() - began:.1f} s")
    return server


def compare(targets: list[Target]) -> None:
    """The servers take turns, so that the machine's moods fall on all alike."""
    times = defaultdict(list)
    for turn, first in enumerate(range(0, ATTACKS, IN_A_ROW)):
        kind = (Program, Phone)[turn % 2]
        for each in targets:
            seats = [kind(each.port, each.tokens[kind][role]) for role in SEATS]
            attacker = Program(each.port, each.tokens[Program]["wp"])
            times[kind, each.name] += attack_times(attacker, seats, each.attacks[first : first + IN_A_ROW])
    for (kind, name), taken in times.items():
        median, floor = statistics.median(taken), statistics.median(times[kind, "Floor"])
        p95 = statistics.quantiles(taken, n=20)[-1]
        print(f"{kind.__name__}s, {name}: median {median:.1f} ms ({median / floor:.2f} floors), p95 {p95:.0f} ms")


def weigh(target: Target, server: Server) -> None:
    phone = Phone(target.port, target.tokens[Phone]["wp"])
    page, update = phone.first_page, phone.fetch(phone.home)
    assets = sum(len(phone.fetch(path.decode())) for path in re.findall(rb'"(/static/[^"]+)"', page))
    print(f"{target.name}: first load {(len(page) + assets) / 1000:.0f} kB, one update {len(update) / 1000:.0f} kB")
    if (status := Path(f"/proc/{server.process.pid}/status")).exists():
        print(f"  Peak memory {int(re.search(r'VmHWM:.*?([0-9]+)', status.read_text())[1]) / 1000:.0f} MB")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, ExitStack() as stack:
        folders = {scale: Path(scratch) / str(scale) for scale in map(int, sys.argv[1:] or (1, 10))}
        games = {folder: campaign(folder, 2_006 * scale, 20_000 * scale) for scale, folder in folders.items()}
        servers = [(game, start(stack, folder, game)) for folder, game in games.items()]
        compare([start_floor(stack, Path(scratch)), *games.values()])
        for game, server in servers:
            weigh(game, server)
