"""Every practice scenario and mode, played by people who do not wait for each other.

The app's dice and real ones take turns, and so do sides of one seat and of three. Set
 IMPATIENT_SEEDS=10 for more games.
"""

import os
import random

import pytest

from referee.engine.play.turns import Turn
from referee.engine.state.commands import Team
from referee.importers.scenarios import shipped
from referee.rules import games
from tests.support.impatient import Impatient, settle, split_up
from tests.support.play import Play

STARTS = [(s.id, mode) for s in shipped().values() if s.practice for mode in games()[s.game].modes]
QUICK = [
    ("baltic-practice", "table"),
    ("gulf-strike-5-practice", "blind"),
    ("red-strike-convoy", "table"),
    ("red-strike-practice", "blind"),
]


def assert_lists_follow_commands(play):
    """Who has each counter is remembered between actions."""
    for side in play.view().sides:
        view = play.view(side)
        fresh = Team(view, side)
        kept = ((view.lookup(id), seat) for id, seat in view.things.kept_commands(side).items())
        assert all(fresh.keeper(thing) == seat for thing, seat in kept)


def ask_me_about_everything(play, side):
    reactions = play.fields(side, "set-order")["reaction"].choices
    for reaction, _ in reactions:
        play.do(side, "set-order", reaction=reaction, answer="ask")


@pytest.mark.parametrize("seed", range(int(os.environ.get("IMPATIENT_SEEDS", 1))))
@pytest.mark.parametrize(
    ("start", "mode"), [pytest.param(*each, marks=() if each in QUICK else pytest.mark.soak) for each in STARTS]
)
def test_no_step_is_skipped_no_answer_is_lost_and_no_game_sticks(start, mode, seed):
    dice = ("app", "real")[(STARTS.index((start, mode)) + seed) % 2]
    play, rng = Play(start, mode=mode, secret=b"%d" % seed), random.Random(seed)
    settle(play, rng)
    for side in play.view().sides:
        play.do(side, "set-dice", use=dice)
        if mode == "blind":
            ask_me_about_everything(play, side)
    if (STARTS.index((start, mode)) // 2 + seed) % 2 == 0:
        split_up(play, rng)
    players = Impatient(play, rng)
    players.play_on(moves=150, questions=16)
    assert players.answered and players.tried
    assert_lists_follow_commands(play)

    turn = play.view().one(Turn).number
    for _ in range(100):
        if play.view().one(Turn).number > turn or play.view().one(Turn).over:
            return
        play.do("umpire", "next-phase")
        settle(play, rng)
    raise AssertionError("The turn never ended.")
