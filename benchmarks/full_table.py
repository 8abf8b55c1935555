"""A campaign-sized game with twelve seats, against the floor: `uv run python -m benchmarks.full_table`."""

import gzip
import http.client
import json
import re
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from benchmarks.campaign import enlarged
from referee.engine.facts import Record
from referee.engine.match import Match, Submission
from referee.engine.start import Setup
from referee.importers.scenarios import shipped
from referee.rules import game_named
from referee.store.hall import Hall, NewGame
from tests.support.server import Server

SEATS = ["nato"] * 5 + ["wp"] * 5 + ["umpire", "table"]
ROUNDS = 100
SCENARIO = "red-strike-practice"


def campaign(folder: Path, units: int, facts: int) -> tuple[NewGame, list[dict], int]:
    """A game of `units`, played until the log has `facts` more than its set-up, and an attack for each round."""
    rows = {row["name"]: row for row in shipped()[SCENARIO].units}
    gunner, hulk = rows["Cruiser Group Granite"], rows["Convoy Cedar"] | {"mode": "in-port"}
    duels = [
        {**row, "name": f"{name} {n}", "hex": "0101"}
        for n in range(ROUNDS)
        for name, row in (("Gunner", gunner), ("Hulk", hulk))
    ]
    scenario = enlarged(SCENARIO, units, duels)
    match, records = Match(game_named(scenario.game), b"benchmark", {}), []

    def keep(record: Record) -> None:
        match.state.close(record)
        records.append(record)

    keep(match.run(Setup(scenario), Record("", "host")))
    while not match.state.truth.one(match.game.kinds["turn"]).phase.startswith("initiative"):
        keep(match.submit(Submission("umpire", "next-phase"), Record("", "umpire")))
    played = 0
    while played < facts:
        keep(match.submit(Submission("wp", "roll", {"procedure": "track", "rating": 6, "ecm": 4}), Record("", "wp")))
        played += len(records[-1].facts)
    view = match.state.view("wp")
    ids = {unit.name: unit.id for unit in view.all(match.game.kinds["unit"])}
    aims = ({"target": ids[f"Hulk {n}"], "unit": ids[f"Gunner {n}"], "rating": "b"} for n in range(ROUNDS))
    # No side has a hundred naval activations.
    attacks = [{"action": "naval-attack", "fields": aim, "anyway": True} for aim in aims]
    return Hall(folder).store(match.state, match.secret, records), attacks, sum(len(r.facts) for r in records)


def fetch(connection: http.client.HTTPConnection, token: str, path: str, body: dict | None = None) -> bytes:
    headers = {"Authorization": f"Bearer {token}", "Accept-Encoding": "gzip"}
    connection.request("POST" if body else "GET", path, body and json.dumps(body), headers)
    response = connection.getresponse()
    data = response.read()
    assert response.status == 200, data
    return gzip.decompress(data) if response.getheader("Content-Encoding") else data


def attack_times(port: int, tokens: dict[str, str], attacks: list[dict]) -> list[float]:
    """Milliseconds from posting an attack until the last of the seats holds its new page."""
    connections = [http.client.HTTPConnection("127.0.0.1", port) for _ in range(len(SEATS) + 1)]
    ready, times = threading.Barrier(len(SEATS) + 1), []

    def seat(n: int) -> float:
        token = tokens[SEATS[n]]
        seq = json.loads(fetch(connections[n], token, "/api/log?after=999999999&wait=0"))["seq"]
        ready.wait()
        fetch(connections[n], token, f"/api/log?after={seq}&wait=30")
        fetch(connections[n], token, "/play")
        return time.perf_counter()

    fetch(connections[-1], tokens["umpire"], "/play")
    with ThreadPoolExecutor(len(SEATS)) as pool:
        for attack in attacks:
            seats = [pool.submit(seat, n) for n in range(len(SEATS))]
            ready.wait()
            time.sleep(0.05)
            start = time.perf_counter()
            fetch(connections[-1], tokens["wp"], "/api/actions", attack)
            times.append((max(each.result() for each in seats) - start) * 1000)
    return times


def summary(times: list[float]) -> str:
    return f"median {statistics.median(times):.0f} ms, p95 {statistics.quantiles(times, n=20)[-1]:.0f} ms"


def floor(folder: Path) -> None:
    script = Path(__file__).with_name("floor_server.py")
    with subprocess.Popen([sys.executable, script, folder / "floor.sqlite3"], stdout=subprocess.PIPE) as process:
        try:
            print(
                "Floor:",
                summary(attack_times(int(process.stdout.readline()), dict.fromkeys(SEATS, ""), [{"a": 1}] * ROUNDS)),
            )
        finally:
            process.kill()


def full_table(folder: Path, units: int, facts: int) -> None:
    game, attacks, stored = campaign(folder, units, facts)
    start = time.perf_counter()
    server = Server(folder)
    try:
        connection, token = http.client.HTTPConnection("127.0.0.1", server.port), game.tokens["nato"]
        page = fetch(connection, token, "/play")
        print(f"{units:,} units, {stored:,} facts: first page after {time.perf_counter() - start:.1f} s")
        print("  Attack:", summary(attack_times(server.port, game.tokens, attacks)))
        assets = sum(len(fetch(connection, token, path.decode())) for path in re.findall(rb'"(/static/[^"]+)"', page))
        update = len(fetch(connection, token, "/play"))
        print(f"  First load {(len(page) + assets) / 1000:.0f} kB, one update {update / 1000:.0f} kB")
        if (status := Path(f"/proc/{server.process.pid}/status")).exists():
            print(f"  Peak memory {int(re.search(r'VmHWM:.*?([0-9]+)', status.read_text())[1]) / 1000:.0f} MB")
    finally:
        server.kill()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        floor(Path(scratch))
        for scale in map(int, sys.argv[1:] or (1, 10)):
            full_table(Path(scratch) / str(scale), 2_006 * scale, 20_000 * scale)
