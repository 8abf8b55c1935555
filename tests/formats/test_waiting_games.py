"""Games that a release stored with a question open, one for each step that asks, open and play on."""

import json
import random

import pytest

from referee.engine.play import holds
from referee.engine.state.questions import Deed, Hold, Question
from referee.rules import games
from referee.web.seat.api import view_data
from tests.support.impatient import settle
from tests.support.play import Play
from tests.support.samples import opened, waiting_games


def test_every_title_and_mode_is_sampled():
    assert {(each["rules"], each["mode"]) for each in waiting_games()} == {
        (id, mode) for id, game in games().items() for mode in game.modes
    }


@pytest.mark.parametrize("sample", waiting_games(), ids="{0[rules]}-{0[mode]}-{0[step]}-{0[purpose]}".format)
def test_it_opens_as_it_was_seen_and_plays_on(sample):
    play, stored = Play.of(opened(sample)), json.loads(sample["line"])
    for side, seen in stored["seen"].items():
        units = [[unit[key] for key in ("id", "name", "hex", "hits")] for unit in view_data(play.view(side))["units"]]
        assert (sorted(units), len(play.view(side).log)) == (seen["units"], seen["entries"])
    deed = play.view().get(Question, stored["question"]).deed

    play.run(lambda t: None)
    for question in play.view().all(Question):
        assert question.side == "umpire" or question.purpose == "aside" or holds.waiting(play.view(question.side))
    settle(play, random.Random(1))
    assert not play.view().get(Deed, deed).calls
    assert not play.view().all(Hold)
