"""What the pages put first, fold away or leave out."""

import html
import re

import pytest

from tests.support.served import Served


@pytest.fixture
def game(tmp_path):
    return Served(tmp_path)


def links(game, seat, path):
    return re.findall(r'href="/play/do/([\w-]+)', game.request(seat, path).text)


def on_the_home_page(game, *told):
    game.room.run(lambda t: [t.tell("nato", text, style=style) for style, text in told])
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


def test_a_long_story_leads_with_all_its_results(game):
    told = [*[("plain", "Flies")] * 6, ("result", "A is hit."), ("result", "B is unhurt.")]
    assert on_the_home_page(game, *told) == ["A is hit. B is unhurt.", *(text for _, text in told)]


def test_undo_is_on_the_home_page_until_the_side_is_done_and_then_under_more(game):
    assert "undo" not in links(game, "nato", "/play")
    game.do("nato", "place-cap", unit="Eagle 1", hex="1817")
    assert "undo" in links(game, "nato", "/play")
    game.do("nato", "next-phase")
    assert "undo" not in links(game, "nato", "/play")
    assert "undo" in links(game, "nato", "/play/more")


def test_a_scenarios_advice_stays_until_the_side_does_more_than_end_phases(game):
    game.do("nato", "next-phase")
    assert "tap Detect" in game.request("nato", "/play").text
    game.do("wp", "place-cap", unit="Fulcrum 1", hex="2516")
    assert "tap Detect" not in game.request("wp", "/play").text


def test_more_finds_an_action_by_its_title_or_its_topic(game):
    assert links(game, "nato", "/play/more?find=+Place+a+cap") == ["place-cap"]
    assert {"set-dice", "set-options"} <= set(links(game, "nato", "/play/more?find=settings"))
    assert "Nothing that you can do now matches" in game.request("nato", "/play/more?find=zeppelin").text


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
