"""A chart's picture in a game, and our practice values out of sight of whoever copies the real ones."""

import re

import pytest

from referee.engine.state.questions import Question
from referee.rules import game_named
from referee.rules.aids import charts_to_copy
from tests.support.cards import pictured
from tests.support.served import Served

ROLLS = [
    ("red-strike", "nato", "combat-track", {"procedure": "track", "rating": 40, "target": "air"}),
    ("gulf-strike", "a", "assault-results", {"procedure": "assault", "attack": 6, "defense": 2}),
    ("baltic-approaches", "nato", "sub-target", {"procedure": "sub-target", "target_class": "y"}),
]


@pytest.mark.parametrize(("title", "side", "chart", "roll"), ROLLS)
def test_a_picture_opens_from_more_and_from_the_question_for_its_cell(tmp_path, title, side, chart, roll):
    game = Served(tmp_path, title, practice=False)
    game.do(side, "roll", **roll)
    assert "Show the chart" not in game.request(side, "/play").text
    card = pictured(game, chart)
    page = re.search(r'href="([^"]+/charts/[^"]+)"', game.request(side, "/play/more").text)[1]
    question = game.request(side, "/api/actions").json[0]["id"]
    for path in (page, "/play", f"/play/do/{question}"):
        address = re.search(r'<img src="([^"]+/charts/[^"]+)"', game.request(side, path).text)[1]
        assert game.request(side, address).data == card.jpeg


@pytest.mark.parametrize(("title", "side", "chart", "roll"), ROLLS)
def test_the_box_and_a_question_look_the_same_whatever_our_practice_values(
    tmp_path, monkeypatch, title, side, chart, roll
):
    game = Served(tmp_path, title, practice=False)
    host = game.host()
    charts = [each for each in charts_to_copy(game_named(title)).values() if each.practice]
    box = ["", "/catalogue/entry", *(f"/charts/{each.id}" for each in charts)]

    def pages():
        return [
            re.sub(r'(csrf_token|mark)" value="[^"]+', "", host.get(f"/host/box/{title}{path}").text) for path in box
        ]

    game.do(side, "roll", **roll)
    (question,) = game.view(side).all(Question)
    assert not any(field.suggested or field.default for field in question.fields)
    before = pages()
    for each in charts:
        monkeypatch.setitem(vars(each), "practice", {})
    assert pages() == before
