"""Whatever is played, in any shipped scenario, the engine's own promises hold."""

import json
import random
import re

import pytest

from referee.engine.play import timing
from referee.engine.running import offers
from referee.engine.state.knowledge import tell_differences
from referee.importers.scenarios import shipped
from referee.rules import games
from tests.support.bot import play_on
from tests.support.play import Play

STARTS = [(s.id, mode) for s in shipped().values() if s.practice for mode in games()[s.game].modes]


def assert_no_line_names_an_unseen_unit(play, units):
    """A unit may be named in a viewer's log only once something that viewer was told of has held its name."""
    owners = {unit["name"]: unit["side"] for unit in units}
    names = re.compile("|".join(rf"\b{re.escape(name)}\b" for name in sorted(owners, key=len, reverse=True)))
    known = {side: {name for name, owner in owners.items() if owner == side} for side in play.view().sides}
    for record in map(json.loads, play.records):
        for fact in record["facts"]:
            if fact["fact"] == "told" and fact["to"] in known:
                known[fact["to"]].update(names.findall(json.dumps(fact["values"], ensure_ascii=False)))
        for line in (fact for fact in record["facts"] if fact["fact"] == "line"):
            # Both sides can see the table's screen.
            for side in known.keys() if "table" in line["to"] else known.keys() & line["to"]:
                assert set(names.findall(line["text"])) <= known[side], line


@pytest.mark.parametrize("seed", [0, pytest.param(1, marks=pytest.mark.soak)])
@pytest.mark.parametrize(("start", "mode"), STARTS)
def test_nothing_leaks_views_are_current_and_the_records_rebuild_them(start, mode, seed):
    play = Play(start, mode=mode)
    assert len(list(play_on(play, random.Random(seed), 300))) > 50

    assert_no_line_names_an_unseen_unit(play, shipped()[start].units)
    assert tell_differences(play.state, play.match.secret, list(play.view().things.by_id)) == []
    again = play.refolded()
    for viewer, view in play.state.views.items():
        assert again.view(viewer).things.by_id == view.things.by_id
        assert (again.view(viewer).seq, again.view(viewer).log) == (view.seq, view.log)


@pytest.mark.parametrize(("start", "mode"), STARTS)
def test_the_home_page_offers_what_a_restarted_server_would(start, mode):
    """What is on offer is kept from one change to the next, and must be dropped whenever it may have changed."""
    play = Play(start, mode=mode)
    for _ in play_on(play, random.Random(7), 120):
        for viewer in (*play.view().sides, "umpire"):
            view = play.view(viewer)
            due = (each for each in view.game.actions.values() if timing.is_due(view, each))
            fresh = [each for each in due if offers._is_usable(view, each.id)]
            assert offers.usable(view, now=True) == fresh
