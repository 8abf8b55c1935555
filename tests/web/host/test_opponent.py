"""Starting, reopening and replaying a game against the computer, and what its pages say."""

import re

import pytest

from referee.engine.actions import undo
from referee.engine.errors import Refusal
from referee.engine.running.match import Submission
from referee.engine.running.start import Setup
from referee.engine.state.questions import Deed
from referee.importers.scenarios import shipped
from referee.store.computer import player_of
from tests.support.pages import Page, visit
from tests.support.served import Served

HUNT = "red-strike-hunt"


@pytest.fixture
def served(tmp_path, toy):
    return Served(tmp_path, *toy)


def start(host, **more):
    return visit(host, "/").send(form=HUNT, **more)


def game_at(served, page):
    return served.store.open(page.url.split("/")[2])


def hints_on(host, path, **more):
    return re.findall(r'data-hint="([\w-]+)"', host.get(path, **more).text)


def test_one_tap_seats_the_browser_in_a_blind_game_and_leaves_it_the_hosts_pages(served):
    host = served.host()
    page = start(host)
    game = game_at(served, page)
    assert game.view("nato").blind
    assert served.store.seats.phones(game.id) == ["nato"]
    assert "against the computer" in page.text
    assert "Set up your board" not in page.text
    assert "Messages" not in visit(host, f"{page.url}/more").text
    assert "against the computer" in visit(host, "/").text
    assert "the computer plays WP" in visit(host, f"/table/{game.id}").text
    assert "The computer plays this side" in visit(host, f"/host/games/{game.id}/seats").text


def test_a_double_tap_makes_one_game_though_the_first_reply_is_lost(served):
    host = served.host()
    first_page = visit(host, "/")
    session = host.get_cookie("referee_session").value
    first_page.send(form=HUNT)
    host.delete_cookie("referee_seat")
    host.set_cookie("referee_session", session)
    assert "your move" in first_page.send(form=HUNT).text
    assert len(served.store.games()) == 2


def test_it_reopens_in_the_players_seat_in_any_browser_of_the_hosts(served):
    url = start(served.host()).url
    game, other = url.split("/")[2], served.host()
    assert [visit(other, f"/host/games/{game}").url for _ in range(2)] == [url, url]
    assert served.store.seats.phones(game) == ["nato", "nato"]
    assert served.app.test_client().get(f"/host/games/{game}").status_code == 403


def test_on_my_phone_shows_the_players_code(served):
    assert "NATO: scan this" in start(served.host(), press="on_phone").text


def test_a_practice_card_offers_a_side_against_the_computer(served):
    page = visit(served.host(), "/").send(press="computer")
    assert game_at(served, page).view("table").settings.computer == "nato"


@pytest.mark.parametrize("id", ["red-strike-convoy", "gulf-strike-5-practice"])
def test_a_titles_other_practice_game_is_one_tap_from_the_computer(served, id):
    page = visit(served.host(), "/")
    page.forms = [form for form in page.forms if id in form["action"]]
    assert game_at(served, page.send(press="computer")).view("table").settings.scenario == id


@pytest.mark.parametrize("id", [id for id, each in shipped().items() if each.practice])
def test_a_practice_games_goal_is_short_and_has_no_steps(id):
    goal = shipped()[id].about.strip().partition("\n\n")[0]
    assert len(goal.split()) <= 40
    assert "tap " not in goal


def test_a_side_that_the_game_lacks_is_refused_by_name(served):
    with pytest.raises(Refusal, match="The computer's side: “x” is not one of nato or wp"):
        served.store.create(Setup(shipped()[HUNT], computer="x"))


def test_a_units_map_panel_keeps_corrections_under_more_actions(served):
    host = served.host()
    page = start(host)
    things = game_at(served, page).view("nato").things.by_id.values()
    frigate = next(each.id for each in things if each.name == "Frigate Group Birch")
    leading, _, more = host.get(f"{page.url}/map/things/{frigate}").text.partition("More actions")
    assert "Move along a path" in leading
    for correction in ("Correct a unit", "Put a unit in a hex"):
        assert correction in more
        assert correction not in leading


def test_a_scenario_that_it_cannot_play_is_refused_on_the_form(served):
    page = visit(served.host(), "/host/new/red-strike").send({"computer": "wp"}, form="/new/")
    assert page.status == 422
    assert "The computer cannot play WP here" in page.text
    assert "33 cells of the Air/Naval Combat Resolution Track" in page.text
    assert len(served.store.games()) == 1


def test_hints_follow_the_game_in_a_live_page(served):
    host = served.host()
    page = start(host)
    live = {"headers": {"HX-Request": "true"}}
    assert hints_on(host, page.url, **live)[:2] == [f"goal-{HUNT}", "search"]
    game = game_at(served, page)
    nimrod = next(each.id for each in game.view("nato").things.by_id.values() if each.name == "Nimrod 1")
    game.submit(Submission("nato", "fly-search", {"unit": nimrod, "path": "0407"}), "nato", "search")
    assert hints_on(host, page.url, **live)[:2] == ["rolled-for-you", "done"]
    assert host.get(page.url, **live).text.count("Tap Done") == 1


def test_a_typed_search_is_previewed_and_then_logged_by_its_aircrafts_name(served):
    host = served.host()
    page = start(host)
    form = visit(host, f"{page.url}/do/fly-search")
    assert "open the map" in form.text
    game = game_at(served, page)
    nimrod = next(each.id for each in game.view("nato").things.by_id.values() if each.name == "Nimrod 1")
    preview = visit(host, f"{page.url}/do/fly-search?unit={nimrod}").send({"path": "0307"}, form="/do/fly-search")
    assert "Preview: check the details below, then tap Search to confirm." in preview.text
    assert not game.view("nato").mine(Deed)
    preview.send({"path": "0307"}, form="/do/fly-search")
    own, enemys = (
        " ".join(line.text for each in game.view(side).log for line in each.lines) for side in ("nato", "wp")
    )
    for words in ("(Nimrod 1) from 0207", "Nimrod 1 (search)", "(Nimrod 1) is at 0307"):
        assert words in own
    assert "Nimrod" not in enemys


def test_a_strike_cites_the_rule_for_submarines_and_is_not_headed_by_that_for_land(served):
    strike = game_at(served, start(served.host())).view("nato").game.actions["strike"]
    assert strike.rules[0] == "16.4"
    assert "submarines [16.7]" in strike.help


def test_undo_does_not_offer_a_done_that_the_computer_has_moved_after(served):
    game = game_at(served, start(served.host()))
    game.submit(Submission("nato", "next-phase", {}), "nato", "done")
    assert [deed.action for deed in undo.candidates(game.view("nato"))] == ["next-phase"]
    while player_of(game).move():
        pass
    assert "next-phase" not in [deed.action for deed in undo.candidates(game.view("nato"))]


def test_an_undo_asks_no_leave_to_tell_the_computer(served):
    game = game_at(served, start(served.host()))
    nimrod = next(each.id for each in game.view("nato").things.by_id.values() if each.name == "Nimrod 1")
    game.submit(Submission("nato", "fly-search", {"unit": nimrod, "path": "0307"}), "nato", "search")
    game.submit(Submission("nato", "undo", {}), "nato", "undo")
    while player_of(game).move():
        pass
    assert [deed.undone for deed in game.view("nato").mine(Deed) if deed.action == "fly-search"] == [True]


def test_a_game_between_people_has_no_hints(served):
    made = served.store.create(Setup(shipped()[HUNT], "blind"))
    assert not hints_on(served.host(), "/play", headers={"Authorization": f"Bearer {made.tokens['nato']}"})


def test_the_hunt_ends_unasked_after_six_moves_and_only_then_is_played_again(served):
    host = served.host()
    page = start(host)
    game = game_at(served, page)
    token = {"csrf_token": page.names["csrf_token"][1]}
    assert host.post(f"{page.url}/again", data=token).status_code == 403
    for number in range(6):
        game.submit(Submission("nato", "next-phase", {}), "nato", f"done {number}")
        while player_of(game).move():
            pass
    assert "open the debrief" in visit(host, f"{page.url}/map").text
    assert "Play again" not in host.get(f"{page.url}/debrief?download=1").text
    assert "Play again" in host.get(f"{page.url}/debrief").text
    again = Page(host, host.post(f"{page.url}/again", data=token, follow_redirects=True))
    assert again.url != page.url
    assert game_at(served, again).view("nato").settings.options == game.view("nato").settings.options


def attacks_told_on_the_map(served, seed):
    made = served.store.create(Setup(shipped()[HUNT], "blind", computer="wp"), seed=seed)
    game, attacks = served.store.open(made.id), []
    for number in range(5):
        heard = len(game.view("nato").log)
        game.submit(Submission("nato", "next-phase", {}), "nato", f"done {number}")
        while player_of(game).move():
            pass
        fired = [
            line.text for entry in game.view("nato").log[heard:] for line in entry.lines if " fires at " in line.text
        ]
        page = served.app.test_client().get("/play/map", headers={"Authorization": f"Bearer {made.tokens['nato']}"})
        assert [text for text in fired if text not in page.text] == []
        attacks += fired
    return attacks


def test_the_map_tells_all_that_the_computer_did_in_its_move(served):
    assert any(len(attacks_told_on_the_map(served, seed)) > 1 for seed in range(10))


def test_a_refusal_comes_first_and_only_two_players_are_told_to_start_anyway(served):
    text = visit(served.host(), "/host/new/gulf-strike-4").send({"computer": "b"}, form="/new/").text
    assert text.index("The computer cannot play Iraq") < text.index("Two players can start anyway")


def test_a_ships_path_is_headed_by_its_name(served):
    host = served.host()
    page = start(host)
    things = game_at(served, page).view("nato").things.by_id.values()
    elm = next(each.id for each in things if each.name == "Hunter Elm")
    assert re.search(r'data-name="Naval \w+ \(Hunter Elm\)"', host.get(f"{page.url}/map/things/{elm}").text)
