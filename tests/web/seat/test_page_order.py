"""What the pages put first, fold away or leave out."""

import html
import re

import pytest

from referee.engine.forms.fields import choice
from referee.engine.forms.unit_fields import pick_many
from referee.engine.state.questions import Question
from tests.support.served import Served


@pytest.fixture
def game(tmp_path):
    return Served(tmp_path)


def links(game, seat, path):
    return re.findall(r'href="/play/do/([\w-]+)', game.request(seat, path).text)


def on_the_home_page(game, *told):
    game.open_game.run(lambda t: [t.tell("nato", text, style=style) for style, text in told])
    newest = re.search(r'<li id="entry.*?</li>', game.request("nato", "/play").text, re.DOTALL)[0]
    return [html.unescape(each) for each in re.findall(r"<p[^>]*>(.*?)</p>", newest)]


def test_practice_values_are_owned_up_to_once_and_last(game):
    notices = [("notice", f"{chart}: practice values, not the game's.") for chart in ("CRT", "Terrain", "CRT")]
    shown = on_the_home_page(game, *notices, ("result", "Hit"))
    assert shown == ["Hit", "CRT, Terrain: practice values, not the game's."]


def test_the_phases_going_by_are_for_the_log_alone(game):
    game.do("nato", "next-phase")
    assert "NATO is done" not in game.request("wp", "/play").text
    assert "NATO is done" in game.request("wp", "/play/log").text


def test_a_result_comes_before_its_working_and_no_line_is_lost(game):
    told = [("plain", "Fire"), ("working", "Die 1"), ("notice", "Practice"), ("working", "Die 2"), ("result", "Hit")]
    assert on_the_home_page(game, *told) == ["Fire", "Hit", "Die 1", "Die 2", "Practice"]


def test_a_long_story_is_told_once_and_in_order(game):
    told = [*[("plain", "Flies")] * 6, ("result", "A is hit."), ("result", "B is unhurt.")]
    assert on_the_home_page(game, *told) == [text for _, text in told]


def asked(game, field):
    """NATO's home page with one open question."""
    game.open_game.run(lambda t: t.add(Question(side="nato", title="Well?", form=(field.stored(),))))
    return game.request("nato", "/play").text


@pytest.mark.parametrize(("default", "marked"), [(None, []), ("failed", ["failed"])])
def test_only_an_answer_that_is_the_default_looks_recommended(game, default, marked):
    page = asked(game, choice("check", "The check", ("passed", "failed"), default=default))
    assert re.findall(r'name="check" value="(\w+)" class="primary"', page) == marked
    assert "your answer" in page


@pytest.mark.parametrize(("number", "control"), [(1, "radio"), (2, "checkbox")])
def test_picking_exactly_one_unit_replaces_the_one_that_was_offered(game, number, control):
    eagles = {game.id_of("nato", f"Eagle {n}"): "" for n in (1, 2)}
    page = asked(game, pick_many("units", "Units", eagles, number, number))
    assert re.findall(r'type="(\w+)" name="units"', page) == [control, control]


def test_detect_opens_on_a_marker_that_is_in_range(game):
    game.go_to("initiative-1")
    assert "In range" in game.request("wp", "/play/do/detect").text


def test_undo_is_on_the_home_page_until_the_side_is_done_and_then_under_more(game):
    assert "undo" not in links(game, "nato", "/play")
    game.do("nato", "place-cap", unit="Eagle 1", hex="1817")
    assert "undo" in links(game, "nato", "/play")
    game.do("nato", "next-phase")
    assert "undo" not in links(game, "nato", "/play")
    assert "undo" in links(game, "nato", "/play/more")


def test_a_scenarios_advice_is_under_more_and_not_on_the_home_page(game):
    assert "tap Detect" in game.request("nato", "/play/more").text
    assert "tap Detect" not in game.request("nato", "/play").text


def test_more_finds_an_action_by_its_title_or_its_topic(game):
    assert links(game, "nato", "/play/more?find=+Place+a+cap") == ["place-cap"]
    assert {"set-dice", "set-options"} <= set(links(game, "nato", "/play/more?find=settings"))
    assert "nothing that you can do now" in game.request("nato", "/play/more?find=zeppelin").text


def test_the_soviets_are_red_whichever_player_they_are(tmp_path):
    for start, soviets in (("gulf-strike-practice", "a"), ("gulf-strike-5-practice", "b"), ("baltic-practice", "wp")):
        game = Served(tmp_path / start, start)
        assert "seat-1" in game.request(soviets, "/play").text
        assert "seat-0" in game.request(game.view(soviets).enemy(soviets), "/play").text


def test_an_update_is_the_live_part_alone(game):
    def update(path):
        headers = {"Authorization": f"Bearer {game.tokens['nato']}", "HX-Request": "true"}
        return game.app.test_client().get(path, headers=headers).text

    live = update("/play")
    assert "Unit Assignment" in live
    assert "<html" not in live
    assert "<html" in game.request("nato", "/play").text
    assert "Eagle 1" in game.request("nato", "/play/do/place-cap").text
    assert "Eagle 1" not in update("/play/do/place-cap")
