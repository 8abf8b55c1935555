"""Commanders' seats."""

import json

import pytest

from referee.cli import main
from referee.engine.state.questions import Question
from referee.store import transfer
from tests.support import seating
from tests.support.pages import Page, visit
from tests.support.served import Served
from tests.support.twins import assert_twins

FORCES = """side,name,type,hex,base,role,aa,capacity,strength,formation
nato,Brigade,ground,0909,,,2,,6,V Corps
nato,Frigate,surface,0404,,,4,3,,
wp,Division,ground,1010,,,2,,9,3 Army
wp,Boat,submarine,0808,,,,2,,
"""


@pytest.fixture
def game(tmp_path):
    return Served(tmp_path, "red-strike", FORCES, mode="blind")


def test_who_commands_what_and_what_teammates_do_changes_no_byte_for_the_enemy(tmp_path):
    plain, busy = (Served(tmp_path / name, "red-strike", FORCES, mode="blind") for name in "ab")
    for game in (plain, busy):
        anna = game.team("nato", "Anna", "The navy")
        boris = game.team("wp", "Boris")
        game.do(anna, "message", to="nato", message="<b>North</b>", hex="0404")
    busy.do("wp", "give-command", who="1", groups=["3 Army"], units=["Boat"])
    busy.do(boris, "message", to="wp/chief", message="Zebrafish")
    busy.do(boris, "board-done")
    busy.do(boris, "next-phase")
    busy.do("wp", "take-over")
    assert_twins(plain, busy, anna, "table")
    assert "&lt;b&gt;North" in busy.request("nato", "/play/team").text
    assert "3 Army" not in busy.host().get(f"/host/games/{busy.id}/seats").text


def test_the_command_line_seats_a_commander_whose_keys_and_done_are_its_own(game, capsys):
    assert main(["seat", game.id, "NATO", "--name", "Anna", "--json", "--data", str(game.folder)]) == 0
    game.tokens["anna"] = json.loads(capsys.readouterr().out)["token"]
    assert game.request("anna", "/api/view").json["commander"] == "Anna"
    assert "NATO has a new commander: Anna." in game.request("wp", "/api/log").text
    for seat in ("wp", "nato", "anna"):
        assert game.request("table", "/api/view").json["turn"]["phase"] == "assignment"
        assert game.post(seat, "next-phase", key="same").status_code == 200
    assert game.request("table", "/api/view").json["turn"]["phase"] != "assignment"
    assert main(["seat", game.id, "umpire", "--name", "Zoe", "--data", str(game.folder)]) == 2


def test_the_host_seats_a_commander_and_removing_it_signs_its_phone_out(game):
    seats = visit(game.host(), f"/host/games/{game.id}/seats")
    shown = seats.send({"name": "Anna"}, press="role")
    phone = game.app.test_client()
    home = visit(phone, "/join/" + shown.text.partition("/join/")[2][:32]).send()
    assert "WP · Anna" in home.text
    game.do("wp", "remove-commander")
    assert phone.get(home.url).status_code == 401


def test_commanders_stay_seated_when_the_game_goes_back_to_before_they_came(tmp_path):
    game = Served(tmp_path, "red-strike", FORCES)
    game.go_to("end").do("umpire", "next-phase")
    anna = game.team("nato", "Anna", "The navy")
    game.id = transfer.restore(game.store, game.id, 2)
    assert "Frigate" in game.request(anna, "/play/forces").text
    assert "Brigade" not in game.request(anna, "/play/forces").text
    assert "Brigade" in game.request(anna, "/play/forces?of=nato").text


def test_a_form_with_no_list_offers_no_teammates_units(game):
    anna = game.team("nato", "Anna", "The navy")
    assert "units too" in game.request(anna, "/play/do/naval-attack").text
    assert "units too" not in game.request(anna, "/play/do/concede").text


def test_not_done_goes_when_the_game_ends(game):
    anna = game.team("nato", "Anna", "The navy")
    game.do(anna, "next-phase")
    assert "Not done" in game.request(anna, "/play").text
    game.do("wp", "concede")
    assert "Not done" not in game.request(anna, "/play").text


def said(game, seat):
    return " ".join(Page(None, game.request(seat, "/play")).text.split())


@pytest.mark.parametrize("last", ["nato/1", "wp"])
def test_a_commander_reads_that_her_chief_is_to_roll_and_the_enemy_does_not(tmp_path, last):
    """Whoever said the last Done has begun the upkeep, and is held up by it."""
    game = Served(tmp_path, "red-strike", FORCES, mode="blind", initiative="wp").go_to("supply")
    anna = game.team("nato", "Anna", "V Corps")
    game.do("nato", "set-dice", use="real")
    for seat in sorted(("nato", anna, "wp"), key=last.__eq__):
        game.do(seat, "next-phase")
    assert "Naval activation" in said(game, "nato")
    assert ("Waiting for Chief." if last == anna else "Turn 1 · Chief to roll") in said(game, anna)
    assert "your answer" not in said(game, anna)
    assert "Answer “" not in game.post(anna, "next-phase").json["error"]
    assert "The naval activations are being rolled." in said(game, "wp")
    assert "Chief" not in said(game, "wp") + said(game, "table")
    game.answer("nato", **{game.view("nato").all(Question)[0].fields[0].name: 6})
    assert "Turn 1 · WP to act" in said(game, anna)


@pytest.mark.parametrize("path", ["do/hand-back", "do/aaaaaaaaaaaaaaaa", "forces/aaaaaaaaaaaaaaaa", "displays/none"])
def test_an_open_page_whose_subject_has_gone_is_told_so_and_not_left_offline(game, path):
    client = seating.phone(game, "nato")
    address = f"/game/{game.id}/{path}"
    update = client.get(address, headers={"HX-Request": "true"})
    assert (update.status_code, client.get(address).status_code) == (200, 404) and 'id="gone"' in update.text
