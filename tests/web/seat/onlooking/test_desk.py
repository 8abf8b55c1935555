"""The umpire's desk: who is waiting for whom, and since when."""

import re

import pytest

from referee.engine.running.awaited import waits
from tests.support.served import LONG_AGO, Served

FORCES = "side,name,type,hex\nnato,Frigate,surface,0404\nwp,Boat,submarine,0505\n"


def at(game, minute):
    game.now = f"2000-01-01T00:{minute:02}:00+00:00"
    return game


def desk(game):
    return [(each.who, each.need, each.waiters, int(each.since[14:16])) for each in waits(game.open_game.state)]


def say_done(game, row, seat="umpire", **more):
    page = game.request("umpire", "/play").text.partition(f'id="wait-{row}"')[2].partition("</li>")[0]
    form = dict(re.findall(r'name="(\w+)" value="([^"]*)"', page)) | more
    return lambda: game.request(seat, "/play/desk/done", "POST", data=form)


@pytest.fixture
def game(tmp_path):
    return Served(tmp_path, "red-strike", FORCES, mode="blind", now=LONG_AGO)


def test_the_longest_wait_comes_first_and_outlives_a_restart(game):
    at(game, 2).team("nato", "Anna", "The navy")
    at(game, 5).do("nato", "next-phase")
    expected = [("WP", "Done", [], 0), ("Anna (NATO)", "Done", ["Chief (NATO)"], 2)]
    assert desk(game) == expected
    at(game, 9).restart()
    assert desk(game) == expected


def test_a_request_is_timed_from_when_it_was_made_and_only_the_umpire_has_the_time(game):
    at(game, 7).do("wp", "propose-debrief")
    at(game, 8).do("nato", "note", hex="0101", text="Later")
    assert desk(game) == [("NATO", "Consent", ["WP"], 7)]
    assert "00:07:00" in game.request("umpire", "/play").text
    for seat, path in (("nato", "/play"), ("wp", "/play"), ("table", "/play"), ("umpire", "/as/nato")):
        assert "2000-01-01" not in game.request(seat, path).text


def test_a_done_that_is_taken_back_is_awaited_from_then(game):
    anna = game.team("nato", "Anna", "The navy")
    at(game, 1).do(anna, "next-phase")
    at(game, 4).do(anna, "not-done")
    assert desk(game)[-1] == ("Anna (NATO)", "Done", [], 4)
    game.do("nato", "take-over")
    assert [who for who, *_ in desk(game)] == ["Chief (NATO)", "WP"]


def test_one_tap_says_done_for_one_commander_however_often_it_is_sent(game):
    anna = game.team("nato", "Anna", "The navy")
    assert say_done(game, "nato-1", seat="wp")().status_code == 403
    tap = say_done(game, "nato-1")
    assert [tap().status_code, tap().status_code] == [303, 303]
    assert [who for who, *_ in desk(game)] == ["Chief (NATO)", "WP"]
    assert game.request(anna, "/api/log").text.count("The umpire says Done for Anna.") == 1
    assert "says Done" not in game.request("wp", "/api/log").text


@pytest.mark.parametrize("start", ["red-strike-practice", "gulf-strike-practice", "baltic-practice"])
def test_the_umpire_can_end_a_phase_from_the_desk_and_the_next_is_timed_afresh(tmp_path, start):
    game = at(Served(tmp_path, start, now=LONG_AGO), 3)
    for wait in waits(game.open_game.state):
        assert say_done(game, f"{wait.side}-", anyway="yes")().status_code == 303
    assert {minute for *_, minute in desk(game)} == {3}


def test_a_done_that_a_rule_objects_to_says_why_and_can_be_overruled(game, monkeypatch):
    monkeypatch.setattr("referee.engine.play.turns.check_the_side", lambda t: t.require(False, "Too soon.", "9.1"))
    refused = say_done(game, "nato-")()
    assert refused.status_code == 422 and "Too soon." in refused.text and "Do it anyway" in refused.text
    assert say_done(game, "nato-", anyway="yes")().status_code == 303
    assert desk(game) == [("WP", "Done", ["NATO"], 0)]
