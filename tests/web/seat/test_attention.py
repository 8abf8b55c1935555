"""Being called to the table, and coming back to it."""

import re

import pytest

from tests.support.served import LONG_AGO, Served

FORCES = "side,name,type,hex,strength\nnato,Brigade,ground,0909,6\nwp,Division,ground,1010,9"
ROLL = {"procedure": "track", "rating": 6, "ecm": 4}


@pytest.fixture
def game(tmp_path):
    return Served(tmp_path, "red-strike", FORCES, now=LONG_AGO)


def call(game, seat, page="/play/log"):
    return re.search('data-call="(.*?)"', game.request(seat, page).text)[1]


def later(game, time):
    game.now = f"2000-01-{time}:00+00:00"


def test_only_a_seat_that_is_waited_for_is_called(game):
    anna = game.team("nato", "Anna")
    game.do(anna, "next-phase")
    assert [call(game, seat) for seat in (anna, "nato", "wp", "umpire")] == ["", "Your move", "Your move", ""]


def test_after_an_hour_a_seat_is_told_what_it_has_missed_and_no_more(game):
    anna = game.team("nato", "Anna")
    game.do("wp", "message", to="all", message="Before")
    game.do("nato", "next-phase")
    game.do(anna, "next-phase")
    game.do("wp", "message", to="all", message="<i>After</i>")
    game.do("umpire", "message", to=anna, message="Zebrafish")
    game.do("wp", "next-phase")
    for _ in range(8):
        game.do("wp", "roll", **ROLL)
    later(game, "01T00:59")
    assert game.request("nato", "/play/missed").status_code == 204
    later(game, "08T03:00")
    account = game.request("nato", "/play/missed").text
    assert "7 days ago" in account and "&lt;i&gt;After" in account and "the last 6 of 8" in account
    assert "moved on" in account and "Before" not in account and "Zebrafish" not in account
    assert "Zebrafish" in game.request(anna, "/play/missed").text
    assert game.request("wp", "/play/missed").status_code == 204


def test_only_a_blind_game_warns_that_a_buzz_can_be_heard(game, tmp_path):
    blind = Served(tmp_path / "blind", "red-strike", FORCES, mode="blind")
    assert ["can be heard" in each.request("wp", "/play/alerts").text for each in (game, blind)] == [False, True]
