"""Whatever is played, in any shipped scenario, the engine's own promises hold."""

import random

import pytest

from referee.engine.knowledge import tell_differences
from referee.importers.scenarios import shipped
from referee.rules import games
from tests.support.bot import play_on
from tests.support.play import Play

STARTS = [(s.id, mode) for s in shipped().values() if s.practice for mode in games()[s.game].modes]


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize(("start", "mode"), STARTS)
def test_views_are_current_and_the_records_rebuild_them(start, mode, seed):
    play = Play(start, mode=mode)
    assert len(list(play_on(play, random.Random(seed), 300))) > 50

    assert tell_differences(play.state, play.match.secret, list(play.view().things.by_id)) == []
    again = play.refolded()
    for viewer, view in play.state.views.items():
        assert again.view(viewer).things.by_id == view.things.by_id
        assert (again.view(viewer).seq, again.view(viewer).log) == (view.seq, view.log)
