"""An edit changes only what its user changed."""

import pytest

from tests.support.pages import visit
from tests.support.play import named
from tests.support.served import Served


@pytest.fixture(params=["red-strike-practice", "gulf-strike-practice"])
def editing(request, tmp_path):
    """The umpire has one unit's form open twice."""
    game = Served(tmp_path, request.param)
    truth = game.view("umpire")
    unit = next(each for each in truth.things.by_id.values() if getattr(each, "aa", None) and each.is_air)
    umpire = game.app.test_client()
    umpire.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {game.tokens['umpire']}"
    return game, unit, *(visit(umpire, f"/play/do/edit-unit?unit={unit.id}") for _ in range(2))


def test_a_value_changed_elsewhere_does_not_come_back(editing):
    game, unit, first, second = editing
    second.send({"aa": "1"})
    first.send({"name": "Renamed"})
    assert (named(game.view("umpire"), "Renamed").aa, unit.aa == 1) == (1, False)


def test_where_both_changed_it_both_values_are_shown_before_one_is_lost(editing):
    game, unit, first, second = editing
    second.send({"aa": "1"})
    refused = first.send({"aa": "2"})
    assert "it has become “1” since you opened this" in refused.text
    assert (refused.names["aa"][1], game.view("umpire").lookup(unit.id).aa) == ("2", 1)
    refused.send()
    assert game.view("umpire").lookup(unit.id).aa == 2
