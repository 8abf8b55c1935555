"""One browser holds seats in several games, and is told the truth when it has lost one."""

import pytest

from referee.engine.running.start import Setup
from referee.store import transfer
from tests.support.pages import visit
from tests.support.play import scenario_of
from tests.support.seating import invite, phone, send
from tests.support.served import Served


@pytest.fixture
def game(tmp_path, toy):
    return Served(tmp_path, *toy)


@pytest.fixture
def other(game, toy):
    made = game.store.create(Setup(scenario_of(*toy)), 1).id
    game.store.rename(made, "Thursday's game")
    return made


def searches(game, id):
    return [entry.text for entry in game.store.open(id).view("table").log if "searches" in entry.text]


def test_a_form_acts_on_the_game_that_it_was_opened_in(game, other):
    blue = phone(game, "blue")
    form = visit(blue, "/play/do/seek")
    send(blue, invite(game, "blue", other))
    assert form.send({"hex": "0909"}).status == 200
    assert (searches(game, game.id), searches(game, other)) == (["Blue searches 0909."], [])


def test_a_browser_lists_its_games_and_each_page_names_its_own(game, other):
    browser = phone(game, "blue")
    send(browser, invite(game, "red", other))
    assert all(f"/game/{id}" in browser.get("/").text for id in (game.id, other))
    for page in ("", "/forces", "/log", "/more", "/do/seek"):
        assert "Thursday's game" in visit(browser, f"/game/{other}{page}").text
        assert "Thursday's game" not in visit(browser, f"/game/{game.id}{page}").text


def test_a_seat_in_one_game_opens_no_other(game, other):
    assert phone(game, "blue").get(f"/game/{other}").status_code == 401
    assert game.request("blue", f"/game/{other}").status_code == 401


def test_a_phone_that_is_handed_to_the_other_side_gives_up_its_seat(game):
    browser = phone(game, "red")
    link = invite(game, "blue")
    assert "gives up Red" in browser.get(link).text
    send(browser, link)
    assert "Fox" not in visit(browser, "/play/forces?of=red").text
    assert game.store.seats.phones(game.id) == ["blue"]


def test_taking_a_seat_twice_takes_it_once_though_the_first_reply_was_dropped(game):
    browser = game.app.test_client()
    page = visit(browser, invite(game, "blue"))
    page.send()
    browser.delete_cookie("referee_seat")
    assert page.send().url == f"/game/{game.id}"
    assert game.store.seats.phones(game.id) == ["blue"]
    assert sum("takes its seat" in entry.text for entry in game.view("red").log) == 1


def test_the_invitation_warns_of_a_scanner_apps_own_browser(game):
    assert "Open in browser" in game.app.test_client().get(invite(game, "blue")).text


def test_a_phone_reads_why_it_has_no_seat(game):
    replaced, red = phone(game, "blue"), phone(game, "red")
    phone(game, "blue", replace="yes")
    assert "Signed out" in replaced.get(f"/game/{game.id}").text
    game.store.set_deleted(game.id, True)
    assert "This game was deleted" in red.get(f"/game/{game.id}").text


def test_a_form_from_before_a_restore_does_nothing_and_a_page_follows_the_game(game):
    blue = phone(game.go_to("night").go_to("day"), "blue")
    form = visit(blue, "/play/do/seek")
    restored = transfer.restore(game.store, game.id, 2)
    assert "taken this game back" in form.send({"hex": "0909"}).text
    assert searches(game, restored) == searches(game, game.id) == []
    assert blue.get(f"/game/{game.id}").location == f"/game/{restored}"


def test_a_program_that_polls_the_log_misses_nothing_over_a_restore(game):
    game.go_to("night").go_to("day")
    for hex in ("0901", "0902", "0903"):
        game.do("blue", "seek", hex=hex)
    seen = game.request("red", "/api/log").json["seq"]
    transfer.restore(game.store, game.id, 2)
    game.post("blue", "seek", {"hex": "0909"})
    news = game.request("red", f"/api/log?after={seen}").json
    assert news["seq"] > seen
    restoring, search = (entry["text"] for entry in news["entries"])
    assert ("restored the backup" in restoring, search) == (True, "Blue searches 0909.")
