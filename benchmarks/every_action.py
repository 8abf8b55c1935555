"""The slowest forms, actions and pages in random play at campaign size: `uv run python -m benchmarks.every_action`."""

import random
import statistics
import sys
import tempfile
import time
from collections import defaultdict
from dataclasses import replace
from pathlib import Path

from benchmarks.campaign import enlarged
from referee.engine.running import offers
from referee.engine.state.questions import Question
from tests.support import bot
from tests.support.served import Served

UNITS, MOVES = 2_006, 600
PAGES = ("/play/more", "/play/forces", "/play/log")


def play(game: Served, rng: random.Random, moves: int) -> dict[str, list[float]]:
    """Milliseconds of processor time for each request, by what was asked."""
    times = defaultdict(list)

    def timed(name: str, request, *arguments, **more) -> None:
        start = time.thread_time()
        status = request(*arguments, **more).status_code
        times[name].append((time.thread_time() - start) * 1000)
        assert status < 500, name

    for n in range(moves):
        side = rng.choice(game.view("table").sides)
        view = game.view(side)
        if not (move := bot.choose(view, rng)):
            continue
        question = view.find(Question, move.action)
        if question and rng.random() < 0.5:
            # Random answers seldom add up to a given number of hits.
            move = replace(move, fields={})
        name = f"answer to “{question.title[:50]}”" if question else move.action
        chosen = {field: value for field, value in move.fields.items() if isinstance(value, str)}
        timed(f"form of {name}", game.request, side, f"/play/do/{move.action}", query_string=chosen)
        timed(name, game.post, side, move.action, move.fields, anyway=move.anyway)
        timed("home page", game.request, side, "/play")
        if n % 20 == 0:
            unit = rng.choice(view.mine(view.game.kinds["unit"]))
            timed("a unit's page", game.request, side, f"/play/forces/{unit.id}")
            for page in PAGES:
                timed(page, game.request, side, page)
            for display in view.game.displays:
                timed(f"display {display}", game.request, side, f"/play/displays/{display}")
    return times


def report(id: str, mode: str, shown: int = 5) -> None:
    with tempfile.TemporaryDirectory() as folder:
        game = Served(Path(folder), enlarged(id, UNITS), mode=mode)
        # Templates are compiled on first use.
        for page in ("/play", f"/play/do/{offers.usable(game.view('umpire'))[0].id}", *PAGES):
            game.request("umpire", page)
        times = play(game, random.Random(1), MOVES)
        game.store.database.close()
    every = [each for name in times for each in times[name]]
    p95 = statistics.quantiles(every, n=20)[-1]
    print(f"{id}, {mode}: {len(every)} requests, median {statistics.median(every):.0f} ms, p95 {p95:.0f} ms. Slowest:")
    for name in sorted(times, key=lambda name: -max(times[name]))[:shown]:
        print(
            f"  {max(times[name]):6.0f} ms  {name} (median {statistics.median(times[name]):.0f} of {len(times[name])})"
        )


if __name__ == "__main__":
    for id in sys.argv[1:] or ("red-strike-practice", "gulf-strike-practice"):
        for mode in ("table", "blind"):
            report(id, mode)
