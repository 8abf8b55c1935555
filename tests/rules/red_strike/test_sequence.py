"""The initiative and the starting supply [6.2, 8.5]."""

import pytest

from referee.engine.play.turns import Turn
from referee.importers.scenarios import shipped
from tests.support.ground import battles_won, fight, front, settle, supply
from tests.support.play import Play


@pytest.mark.parametrize(
    ("name", "level", "attacker"),
    [
        ("99-red-balloons", 500, "wp"),
        ("we-didnt-start-the-fire", 1000, "wp"),
        ("land-of-confusion", 1500, "wp"),
        ("two-tribes", 1500, "nato"),
    ],
)
def test_the_campaign_templates(name, level, attacker):
    play = Play(f"red-strike-{name}", practice=False)
    assert (supply(play, "nato"), supply(play, "wp"), play.view().one(Turn).initiative) == (level, level, attacker)
    assert "scenario book" in shipped()[f"red-strike-{name}"].about


def test_the_winner_of_more_battles_takes_the_initiative_and_a_tie_leaves_it():
    play = settle(fight(front(attacker="1")))
    assert play.go_to("assignment").view().one(Turn).initiative == "nato"
    assert battles_won(play) == [0, 0]
    assert play.go_to("assignment", 3).view().one(Turn).initiative == "nato"
