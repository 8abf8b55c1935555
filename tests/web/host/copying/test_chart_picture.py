"""Giving a chart its picture, step by step as the editor's script does."""

import html
import io
import re

import pytest
from PIL import ImageFilter

from referee.importers.pictures.decoding import written
from referee.store.owned import scans
from tests.support.cards import CORNERS, askew, card
from tests.support.pages import Page, visit
from tests.support.pictures import as_file
from tests.support.served import Served

EDITOR = "/host/box/red-strike/charts/terrain"
STEPS = f"{EDITOR}/picture"
PHOTOGRAPH, MARKED = askew(card(), CORNERS)
AIDS, CHARTS = scans.aid_shelf("red-strike"), scans.chart_shelf("red-strike")


@pytest.fixture
def game(tmp_path):
    return Served(tmp_path, "red-strike", practice=False)


def held(game):
    return [scans.names(game.store.database, shelf) for shelf in (AIDS, CHARTS)]


def upload(host, data, steps=STEPS):
    choosing = visit(host, steps)
    del choosing.forms[2:]
    return choosing.send({"file": (io.BytesIO(data), "Card 1.png")})


def mark(step, corners=MARKED):
    given = dict(step.forms[0]["fields"]) | {"corners": " ".join(str(n) for corner in corners for n in corner)}
    return Page(step.client, step.client.get(step.forms[0]["action"], query_string=given))


def remove(host, seal):
    editor = visit(host, EDITOR)
    editor.forms[-1]["fields"].append(["was", seal])
    return editor.send()


def address(host, path, pattern):
    return html.unescape(re.search(pattern, host.get(path).text)[1])


def test_one_photograph_serves_two_charts_and_is_stored_only_once_confirmed(game):
    host = game.host()
    ruling = mark(upload(host, as_file(PHOTOGRAPH)))
    assert held(game) == [set(), set()]
    assert [ruling.send().status for _ in range(2)] == [200, 200]
    assert held(game) == [{"Card 1"}, {"terrain"}]

    other = "/host/box/red-strike/charts/ground-ratio/picture"
    mark(visit(host, address(host, other, r'data-step="([^"]+)"'))).send()
    assert "Card 1" not in visit(host, other).send().text
    assert held(game) == [set(), {"terrain", "ground-ratio"}]
    assert host.get(address(host, EDITOR, r'<img src="([^"]+jpg[^"]+)"')).mimetype == "image/jpeg"


def test_what_cannot_be_used_is_refused_with_its_cause_and_stores_nothing(game):
    host = game.host()
    assert "too blurred" in upload(host, as_file(PHOTOGRAPH.filter(ImageFilter.GaussianBlur(5)))).text
    assert "not a whole JPEG" in upload(host, b"<svg/>").text
    corners = upload(host, as_file(PHOTOGRAPH))
    assert "too close" in mark(corners, [(0.5, 0.5)] * 4).text
    assert "each after the one before" in mark(corners).send({"rows": "0 0.5 0.4"}).text
    assert held(game) == [set(), set()]
    assert game.request("nato", STEPS).status_code == game.request("nato", f"{STEPS}.jpg").status_code == 403


def test_a_stale_page_is_shown_the_other_picture_before_it_replaces_or_removes_it(game):
    host = game.host()
    ruling = mark(upload(host, as_file(PHOTOGRAPH)))
    other = written(card())
    with game.store.database.writing() as session:
        scans.put(session, CHARTS, {"terrain": other})
    stale = ruling.send()
    assert "was kept elsewhere meanwhile" in stale.text
    assert "Nothing was removed" in remove(host, "older").text
    assert scans.jpeg(game.store.database, CHARTS, "terrain") == other.jpeg
    assert stale.send().status == 200
    assert scans.jpeg(game.store.database, CHARTS, "terrain") != other.jpeg

    remove(host, address(host, EDITOR, r'data-seal="(\w+)"'))
    assert held(game) == [{"Card 1"}, set()]
