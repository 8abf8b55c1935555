"""No page that answers a file is the answer to a POST, so Back and reload send nothing again."""

import pytest

from referee.web.uploads import revisits
from tests.support.pages import visit
from tests.support.seating import phone
from tests.support.served import Served
from tests.web.host.test_box import BOX

ROWS = {"in:text": "side,name,type\nnato,Lurker,submarine"}


@pytest.fixture
def game(tmp_path):
    return Served(tmp_path, "red-strike")


def reload(page):
    return visit(page.client, page.address)


@pytest.mark.parametrize(
    ("path", "sent", "how", "answer"),
    [
        ("/host/new/red-strike", ROWS, {}, "1 unit read"),
        ("/host/scenarios/from/red-strike/import", ROWS, {}, "1 unit read"),
        (f"{BOX}/catalogue/import", {"in:file": b"model,type\nJet,air"}, {}, "1 row read"),
        (f"{BOX}/catalogue/import", {}, {}, "Choose a file, or paste"),
        ("/host/modules/red-strike", {}, {}, "Choose a module"),
        ("/host/import", {}, {}, "Choose a file"),
        (BOX, {}, {"form": "/file"}, "Choose a box file"),
        (BOX, {"upload": "yes"}, {"form": "/scenarios"}, "Choose a scenario file"),
    ],
)
def test_a_reload_shows_the_same_answer(game, path, sent, how, answer):
    page = visit(game.host(), path).send(sent, **how)
    again = reload(page)
    assert answer in page.text
    assert (again.text, again.status) == (page.text, page.status)


def test_back_finds_the_latest_preview_and_after_the_import_an_empty_form(game):
    first = visit(phone(game, "nato"), f"/game/{game.id}/import").send(
        {"in:text": "name,type,hex\nLurker,submarine,far"}
    )
    first.send({"Hex “far”": "1010"})
    reload(first).send(press="in:confirm")
    assert "Or paste rows" in reload(first).text
    assert "Lurker" in visit(first.client, f"/game/{game.id}/forces").text


def test_a_preview_is_shown_to_no_other_seat_or_browser(game):
    page = visit(phone(game, "nato"), f"/game/{game.id}/import").send(ROWS)
    assert "Lurker" in reload(page).text
    for other in (phone(game, "wp"), phone(game, "umpire"), game.host()):
        assert "Lurker" not in other.get(page.address, follow_redirects=True).text


def test_the_oldest_page_makes_room_and_says_so(game, monkeypatch):
    monkeypatch.setattr(revisits, "MOST_BYTES", 1)
    host = game.host()
    old, new = (visit(host, "/host/new/red-strike").send(ROWS) for _ in range(2))
    assert "no longer has that page" in reload(old).text
    assert "1 unit read" in reload(new).text
