"""`full_table` with twelve named commanders, against the floor: `uv run python -m benchmarks.full_club`."""

import statistics
import tempfile
import threading
import time
from collections import defaultdict
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from benchmarks.full_table import ATTACKS, IN_A_ROW, Target, campaign, start, start_floor, weigh
from benchmarks.seats import Phone, Program, attack_times
from referee.engine.play.table import Table
from referee.engine.state.commands import team
from referee.rules.strike.counters.units import Unit
from referee.store import commanders, seats
from referee.store.game_store import GameStore

SIDES, EACH = ("nato", "wp"), 6
ROLES = [f"{side}/{n}" if n else side for side in SIDES for n in range(EACH)]
ROLL = {"action": "roll", "fields": {"procedure": "track", "rating": 6, "ecm": 4}}


def deal_out(t: Table, side: str) -> None:
    """Unit by unit, which is the costliest kind of command. The chief keeps the ships that attack."""
    units = [unit for unit in t.all(Unit, side) if not unit.name.startswith("Gunner")]
    for n, each in enumerate(team(t, side)[1:], 1):
        t.change(each, command={unit.id: unit.name for unit in units[n::EACH]})


def seat_the_club(folder: Path, target: Target) -> None:
    store = GameStore(folder)
    game = store.seats.find(target.tokens[Program]["wp"], "api").game
    for side in SIDES:
        for n in range(1, EACH):
            role = commanders.add(store.open(game), side, f"Commander {n}")
            with store.database.writing() as session:
                target.tokens[Program][role] = seats.issue(session, game, role, "api")
            target.tokens[Phone][role] = store.seats.redeem(store.seats.invite(game, role))
        store.open(game).run(partial(deal_out, side=side))
    store.database.close()


def rush_times(hands: Sequence[Program], phones: Sequence[Phone]) -> list[float]:
    """Milliseconds from all posting a public roll at once until the last holds a page that shows them all."""
    posted = threading.Barrier(len(hands))

    def act(hand: Program, phone: Phone) -> None:
        hand.fetch("/api/actions", ROLL)
        posted.wait()
        phone.fetch(phone.home)

    times = []
    with ThreadPoolExecutor(len(hands)) as pool:
        for _ in range(IN_A_ROW):
            began = time.perf_counter()
            list(pool.map(act, hands, phones))
            times.append((time.perf_counter() - began) * 1000)
    for each in (*hands, *phones):
        each.connection.close()
    return times


def compare(targets: list[Target]) -> None:
    times = defaultdict(list)
    for first in range(0, ATTACKS // 2, IN_A_ROW):
        for each in targets:
            hands, phones = (
                [kind(each.port, each.tokens[kind].get(role, "")) for role in ROLES] for kind in (Program, Phone)
            )
            attacker = Program(each.port, each.tokens[Program]["wp"])
            times["One attacks", each.name] += attack_times(attacker, phones, each.attacks[first : first + IN_A_ROW])
            times["All act at once", each.name] += rush_times(hands, phones)
    for (case, name), taken in times.items():
        median, floor = statistics.median(taken), statistics.median(times[case, "Floor"])
        p95 = statistics.quantiles(taken, n=20)[-1]
        print(f"{case}, {name}: median {median:.1f} ms ({median / floor:.2f} floors), p95 {p95:.0f} ms")


def confirm_boards(target: Target) -> None:
    """Nobody confirms again, so each attack lengthens the lists of what to change."""
    target.name += ", with board lists"
    for role in ROLES:
        hand = Program(target.port, target.tokens[Program][role])
        hand.fetch("/api/actions", {"action": "board-done"})
        hand.leave()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, ExitStack() as stack:
        clubs = {folder: campaign(folder, 2_006, 20_000) for folder in (Path(scratch) / name for name in "ab")}
        for folder, game in clubs.items():
            seat_the_club(folder, game)
        servers = [start(stack, folder, game) for folder, game in clubs.items()]
        plain, with_boards = clubs.values()
        confirm_boards(with_boards)
        compare([start_floor(stack, Path(scratch)), plain, with_boards])
        weigh(plain, servers[0])
