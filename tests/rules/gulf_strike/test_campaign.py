"""A whole scenario, played by a bot."""

import random
from functools import partial

from referee.engine.play.turns import Turn
from referee.rules.gulf_strike.counters import geography
from tests.support import bot
from tests.support.impatient import ENDINGS
from tests.support.play import Play


def test_a_seeded_bot_plays_scenario_5_to_its_result(monkeypatch):
    monkeypatch.setattr(bot, "HEXES", ["C16", "D17", "D15", "E14", "H14", "I16", "J17"])
    play, rng, played = Play("gulf-strike-5-practice", mode="blind"), random.Random(5), set()
    monkeypatch.setattr(bot, "choose", partial(bot.choose, skip=("set-options", "remove-unit", *ENDINGS)))
    for submission in bot.play_on(play, rng, 4000):
        played.add(submission.action)
        if play.view().one(Turn).over:
            break
    assert play.view().one(Turn).number == 7
    assert {"launch", "move-path", "naval-attack"} <= played
    # It bombs at random, so one hex falls or both do; and it leaves the other two Soviet aims undone.
    fallen = sum(geography.site(play.view(), hex).pressure >= 3 for hex in ("D15", "D18"))
    assert (
        play.view("table").one(Turn).result.startswith(f"A {('marginal', 'substantive')[fallen - 1]} victory for USSR.")
    )
