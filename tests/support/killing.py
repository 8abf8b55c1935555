"""Killing a server at random moments while seats write to it."""

import http.client
import random
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import count

from referee.engine.running.start import Setup
from referee.store.game_store import GameStore
from tests.support.play import scenario_of
from tests.support.server import Server


def kill_under_load(folder, kills, seed):
    """Checks the game after each kill, and returns how many actions were acknowledged in all."""
    rng, numbers, acknowledged = random.Random(seed), count(), set()
    game = GameStore(folder).create(Setup(scenario_of("red-strike")))
    server = Server(folder)

    def write(side, begun):
        while True:
            name = f"Unit-{next(numbers)}"
            try:
                body = {"action": "add-unit", "fields": {"type": "ground", "name": name}, "key": name}
                status, answer = server.call(game.tokens[side], "/api/actions", body)
            except (OSError, http.client.HTTPException, ValueError):
                return
            assert status == 200, answer
            acknowledged.add(name)
            begun.set()

    try:
        for _ in range(kills):
            with ThreadPoolExecutor(4) as pool:
                begun = threading.Event()
                writers = [pool.submit(write, side, begun) for side in ("nato", "wp") * 2]
                begun.wait(30)
                time.sleep(rng.uniform(0, 0.1))
                server.kill()
                for writer in writers:
                    writer.result()
            server.start()
            # An action is a unit in the truth, the same in another view, and a line in the log: all or none.
            truth, seen = (
                {u["name"] for u in server.call(game.tokens[seat], "/api/view")[1]["units"]}
                for seat in ("umpire", "table")
            )
            texts = [entry["text"] for entry in server.call(game.tokens["table"], "/api/log")[1]["entries"]]
            logged = [text.split()[-1].rstrip(".") for text in texts if " adds " in text]
            assert acknowledged <= truth == seen
            assert sorted(logged) == sorted(truth)
    finally:
        server.kill()
    return len(acknowledged)
