"""The code that opens Your box on a phone."""

import re

import pytest

from tests.support.pages import visit
from tests.support.served import Served

BOX = "/host/box/red-strike"


@pytest.fixture
def game(tmp_path):
    return Served(tmp_path, "red-strike")


def show_code(game):
    return re.search(r"/box-key/\w+", visit(game.host(), BOX).send(form="/host/phone").text)[0]


def scanned(game, link):
    phone = game.app.test_client()
    return phone, visit(phone, link).send()


def test_it_opens_the_box_and_no_seat_game_export_or_backup(game):
    phone, page = scanned(game, show_code(game))
    assert (page.url, page.status) == (BOX, 200)
    scenario = page.send({"start": "red-strike"}, form="/scenarios").url
    for path in (scenario, f"{BOX}/charts/combat-track", f"{BOX}/catalogue", "/host/maps/red-strike"):
        assert phone.get(path).status_code == 200
    token = page.names["csrf_token"][1]
    closed = re.compile(r"/export/|/file\b|^/host/(games|new|phone|everything|import)|^/(table|solo)/")
    values = {"rules": "red-strike", "game": game.id, "scenario": scenario.rpartition("/")[2], "format": "csv"}
    rules = [rule for rule in game.app.url_map.iter_rules() if closed.search(rule.rule) and "/play" not in rule.rule]
    assert {rule.endpoint for rule in rules} >= {"files.everything", "seating.page", "box_file.download"}
    for rule in (rule for rule in rules if not rule.rule.startswith(("/game/", "/as/"))):
        path = re.sub(r"<(?:\w+:)?(\w+)>", lambda name: values.get(name[1], "1"), rule.rule)
        for method in rule.methods & {"GET", "POST"}:
            assert phone.open(path, method=method, data={"csrf_token": token}).status_code == 403, path
    assert "Your games" not in phone.get("/").text


def test_it_works_once_and_until_the_host_ends_it(game):
    link = show_code(game)
    visit(game.app.test_client(), link)  # A scanner's look uses nothing up.
    phone, _ = scanned(game, link)
    other = game.app.test_client()
    assert (other.get(link).status_code, other.get(BOX).status_code) == (410, 403)
    assert visit(phone, link).url == BOX
    visit(game.host(), "/host/phone").send(press="end")
    assert phone.get(BOX).status_code == 403


def test_a_new_code_shuts_the_last_phone_out(game):
    phone, _ = scanned(game, show_code(game))
    show_code(game)
    assert phone.get(BOX).status_code == 403
