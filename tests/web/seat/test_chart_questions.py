"""A chart's question comes when a player expects to type a die, and must not take one for its value."""

import pytest

from referee.engine.state.questions import Question
from referee.engine.state.world import TypedCell
from tests.support.pages import visit
from tests.support.seating import phone
from tests.support.served import Served

ROLLS = [
    ("red-strike", "nato", {"procedure": "track", "rating": 40, "target": "air"}),
    ("gulf-strike", "a", {"procedure": "track", "rating": 40}),
]


def asked(tmp_path, title, side, roll, dice):
    game = Served(tmp_path, title, practice=False)
    if dice == "real":
        game.do(side, "set-dice", use="real")
    game.do(side, "roll", **roll)
    page = visit(phone(game, side), f"/game/{game.id}")
    if "Roll the dice" in page.text:
        page = page.send(
            {name: "1" for name in page.names if str(name).startswith("d10/")}, form=game.view(side).all(Question)[0].id
        )
    assert "Look this up in your chart" in page.text
    return game, page, next(name for name in page.names if str(name).startswith("cell:"))


def kept(game):
    return [cell.value for cell in game.view("umpire").all(TypedCell)]


@pytest.mark.parametrize(("title", "side", "roll"), ROLLS)
def test_with_real_dice_a_lone_number_is_kept_only_once_it_is_confirmed(tmp_path, title, side, roll):
    game, page, cell = asked(tmp_path, title, side, roll, "real")
    page = page.send({cell: "9"}, form=game.view(side).all(Question)[0].id)
    assert "This is not a die roll" in page.text
    assert kept(game) == []
    page.send({cell: "3"}, press="anyway")
    assert kept(game) == [3]


@pytest.mark.parametrize(("title", "side", "roll"), ROLLS)
def test_with_the_apps_dice_it_is_kept_at_once(tmp_path, title, side, roll):
    game, page, cell = asked(tmp_path, title, side, roll, "app")
    page.send({cell: "3"}, form=game.view(side).all(Question)[0].id)
    assert kept(game) == [3]
