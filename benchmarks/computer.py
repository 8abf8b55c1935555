"""The computer against a random player, beside a random player and a passer in its seat.

`uv run python -m benchmarks.computer [--seeds N] [--mode MODE] [SCENARIO[:SIDE] ...]`. With no mode, odd seeds are
blind where the title has that mode.
"""

import argparse
import statistics
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from typing import NamedTuple

from referee.engine.computer.player import check
from referee.engine.errors import Refusal
from referee.engine.play import turns
from referee.importers.scenarios import shipped
from referee.rules import games
from tests.support.computer import Computer, Passer, RandomPlayer, against_computer, margin, play_out, troubles
from tests.support.play import Play


class Outcome(NamedTuple):
    margins: list[int]
    """Of the computer, a random player and a passer."""
    slowest_phase: float
    slowest_move: float
    troubles: list[str]


class Timed(Computer):
    def __init__(self, play: Play, side: str) -> None:
        super().__init__(play, side)
        self.play, self.phases, self.slowest = play, Counter(), 0.0

    def move(self) -> bool:
        moment, began = turns.moment(self.play.view()), time.process_time()
        has_moved = super().move()
        taken = time.process_time() - began
        self.phases[moment] += taken
        self.slowest = max(self.slowest, taken)
        return has_moved


def three_games(id: str, side: str, mode: str, seed: int) -> Outcome:
    modes = games()[shipped()[id].game].modes
    plays = [against_computer(id, side, seed=seed, mode=mode or modes[seed % len(modes)]) for _ in range(3)]
    players = [kind(play, side) for kind, play in zip((Timed, RandomPlayer, Passer), plays, strict=True)]
    for play, player in zip(plays, players, strict=True):
        play_out(play, player, RandomPlayer(play, play.view().enemy(side)))
    timed = players[0]
    margins = [margin(play, side) for play in plays]
    return Outcome(margins, max(timed.phases.values()), timed.slowest, troubles(plays[0]))


def is_playable(id: str, side: str) -> bool:
    try:
        check(against_computer(id, side).view(side))
    except Refusal:
        return False
    return True


def report(id: str, side: str, outcomes: list[Outcome]) -> None:
    own, *others = zip(*(each.margins for each in outcomes), strict=True)
    beaten = [sum(a > b for a, b in zip(own, other, strict=True)) for other in others]
    medians = ", ".join(f"{statistics.median(each):g}" for each in (own, *others))
    print(
        f"{id} as {side}: {len(own)} finished; better than random in {beaten[0]}, than passing in {beaten[1]}; "
        f"median margins {medians}; slowest phase {max(each.slowest_phase for each in outcomes):.2f} s, "
        f"move {max(each.slowest_move for each in outcomes):.2f} s",
        flush=True,
    )
    for n, each in enumerate(outcomes, 1):
        for trouble in each.troubles:
            print(f"  Game {n}: {trouble}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("seats", nargs="*", default=[each.id for each in shipped().values() if each.practice])
    parser.add_argument("--seeds", type=int, default=20)
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--mode", default="")
    parser.add_argument("--processes", type=int, default=1)
    args = parser.parse_args()
    with ProcessPoolExecutor(args.processes) as pool:
        for id, _, only in (seat.partition(":") for seat in args.seats):
            for side in [only] if only else [each for each in Play(id).view().sides if is_playable(id, each)]:
                seeds = range(args.first, args.first + args.seeds)
                jobs = [pool.submit(three_games, id, side, args.mode, seed) for seed in seeds]
                report(id, side, [job.result() for job in jobs])
