"""Writes the records of seeded games of every practice scenario and mode, for comparing two checkouts with `diff -r`.

Usage: python -m benchmarks.same_records FOLDER [START OF A SCENARIO'S ID]
"""

import json
import random
import sys
from pathlib import Path

from referee.importers.scenarios import shipped
from referee.rules import games
from tests.support.bot import play_on
from tests.support.impatient import Impatient, settle
from tests.support.play import Play


def played(start, mode, seed):
    """Impatient players, then a bot that tries anything. Odd seeds have real dice and every optional rule."""
    options = games()[shipped()[start].game].declared_options
    rules = {name: True for name, each in options.items() if each.field.type == "flag" and "ules" in each.group}
    play, rng = Play(start, mode=mode, secret=b"%d" % seed, **(rules if seed % 2 else {})), random.Random(seed)
    settle(play, rng)
    for side in play.view().sides if seed % 2 else ():
        play.do(side, "set-dice", use="real")
    try:
        Impatient(play, rng).play_on(moves=120, questions=4)
    except AssertionError as fault:
        print(start, mode, seed, fault)
    list(play_on(play, rng, 250))
    return play.records


folder = Path(sys.argv[1])
folder.mkdir(parents=True, exist_ok=True)
for scenario in (each for each in shipped().values() if each.practice and each.id.startswith("".join(sys.argv[2:]))):
    for mode in games()[scenario.game].modes:
        for seed in range(2):
            facts = (fact for record in played(scenario.id, mode, seed) for fact in json.loads(record)["facts"])
            lines = (json.dumps(fact, sort_keys=True) for fact in facts)
            (folder / f"{scenario.id}-{mode}-{seed}.jsonl").write_text("\n".join(lines))
