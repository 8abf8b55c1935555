"""The host's painter, and scans."""

import io
import json
import re
from dataclasses import replace

import pytest
from PIL import Image

from referee.engine.map import terrain
from referee.engine.running.start import Setup
from referee.store import maps, scans
from tests.support.play import scenario_of
from tests.support.served import Served

SHEET = "/host/maps/red-strike/numbered"
STROKES = "area: 0101-1010\nsea: 0101-1003"
POINTS = [["0101", 10, 10], ["0901", 130, 10], ["0109", 10, 148.6]]


class Painter:
    def __init__(self, game):
        self.client = game.host()
        self.token = re.search(r'data-token="(.*?)"', self.client.get(SHEET).text)[1]

    def post(self, path, **form):
        return self.client.post(f"{SHEET}/{path}", data={"csrf_token": self.token, **form})

    def upload(self, data):
        return self.post("scan", scan=(io.BytesIO(data), "map.png"))


def picture(format="PNG", size=(200, 200), mode="RGB", **options):
    written = io.BytesIO()
    Image.new(mode, size).save(written, format, **options)
    return written.getvalue()


@pytest.fixture
def game(tmp_path):
    return Served(tmp_path, "red-strike")


@pytest.fixture
def painter(game):
    return Painter(game)


def sheet(game):
    return game.request("nato", "/play/map/picture").json["sheets"]["numbered"]


def test_strokes_are_kept_only_when_saved_and_games_are_told(game, painter):
    scenario = replace(scenario_of("red-strike"), extras={"map": "area: 0101-0202\ndesert: 0101"})
    own = game.store.open(game.store.create(Setup(scenario)).id).view("nato")
    assert painter.post("strokes", strokes=STROKES).json["words"][0][0] == "sea"
    assert terrain.features(game.view("nato"), "0101") is None
    painter.post("strokes", strokes=STROKES, save="yes")
    assert "the painted map" in game.view("wp").log[-1].text
    assert terrain.features(own, "0101") == {"land", "desert"}
    painter.post("strokes", strokes="city: 0505", save="yes")
    game.restart()
    assert [terrain.features(game.view("nato"), hex) for hex in ("0101", "0505")] == [{"sea"}, {"land", "city"}]


def test_a_bad_stroke_saves_none_of_them(game, painter):
    answer = painter.post("strokes", strokes=f"{STROKES}\ncity: 1111", save="yes")
    assert answer.status_code == 422 and "1111 is outside the map" in answer.json["error"]
    assert maps.text(game.store, "red-strike") == ""


def test_only_the_host_paints(game, painter):
    for path, method in (("", "GET"), ("/strokes", "POST"), ("/scan", "POST"), ("/points", "POST")):
        assert game.request("umpire", SHEET + path, method).status_code == 403
    assert painter.client.post(f"{SHEET}/strokes", data={"strokes": STROKES, "save": "yes"}).status_code == 400
    assert painter.client.get("/host/maps/chess").status_code == painter.client.get(f"{SHEET}x").status_code == 404


def test_an_aligned_scan_reaches_the_seats_as_a_picture_of_our_own_making(game, painter):
    painter.post("strokes", strokes="area north-west: 0101-1010", save="yes")
    assert painter.upload(picture("JPEG", comment=b"<script>") + b"<html>" * 1_000_000).status_code == 303
    assert sheet(game)["scan"]["fit"] is None
    assert painter.post("points", points=json.dumps(POINTS)).status_code == 200
    found = sheet(game)
    assert found["runs"] == "east-south" and found["scan"]["fit"]
    served = game.request("nato", found["scan"]["url"])
    assert (served.mimetype, served.headers["X-Content-Type-Options"]) == ("image/jpeg", "nosniff")
    assert b"<script>" not in served.data and b"<html>" not in served.data
    assert game.app.test_client().get(found["scan"]["url"]).status_code == 401
    painter.post("scan", remove="")
    assert sheet(game)["scan"] is None


@pytest.mark.parametrize(
    ("format", "mode"), [("PNG", "P"), ("PNG", "LA"), ("PNG", "I;16"), ("JPEG", "CMYK"), ("WEBP", "RGBA")]
)
def test_a_large_scan_of_any_usual_kind_is_shrunk(game, format, mode):
    scans.keep(game.store.database, "red-strike", "numbered", picture(format, (8192, 64), mode))
    assert Image.open(io.BytesIO(scans.jpeg(game.store.database, "red-strike", "numbered"))).size == (4096, 32)


def test_a_bad_scan_is_refused_and_the_old_one_stays(game, painter, monkeypatch):
    painter.upload(picture())
    kept = sheet(game)["scan"]
    monkeypatch.setattr(scans, "MAX_BYTES", 1_000_000)
    for data, cause in (
        (b"<svg xmlns='http://www.w3.org/2000/svg'/>", "not a whole JPEG"),
        (picture("GIF"), "not a whole JPEG"),
        (picture()[:70], "not a whole JPEG"),
        (b"", "not a whole JPEG"),
        (picture(size=(9000, 9000), mode="1"), "80 million pixels"),
        (b"x" * 1_200_000, "up to 1 MB"),
    ):
        answer = painter.upload(data)
        assert answer.status_code in (413, 422) and cause in answer.text
    assert sheet(game)["scan"] == kept


def test_bad_points_are_refused(game, painter):
    painter.upload(picture())
    assert "size" in painter.post("points", points=json.dumps(POINTS)).json["error"]
    painter.post("strokes", strokes=STROKES, save="yes")
    for points, cause in (
        ("nonsense", "a hex and two numbers"),
        ("[1]", "a hex and two numbers"),
        ('[["0101", NaN, 1]]', "outside the scan"),
        ('[["A1", 1, 1]]', "not a hex of this map"),
        ("[]", "3 to 12"),
    ):
        assert cause in painter.post("points", points=points).json["error"]
    assert sheet(game)["scan"]["points"] == []


def test_a_save_that_would_paint_over_another_tabs_work_shows_both_first(game, painter):
    was = painter.post("strokes", strokes=STROKES, save="yes").json["saved"]
    painter.post("strokes", strokes="city: 0505 1010", save="yes", was=was)
    assert painter.post("strokes", strokes="road: 0505\nwoods: 0606", save="yes", was=was).status_code == 200
    for strokes, both in (
        ("swamp: 0505", "0505 is now city, road; yours is road, swamp"),
        ("area: 0101-0909", "1010 is now city; yours is blank"),
    ):
        answer = painter.post("strokes", strokes=strokes, save="yes", was=was).json
        assert both in answer["error"]
    assert terrain.features(game.view("nato"), "1010") == {"land", "city"}
    painter.post("strokes", strokes="swamp: 0505", save="yes", was=answer["saved"])
    assert terrain.features(game.view("nato"), "0505") == {"land", "swamp", "road"}


def test_an_old_page_does_not_remove_a_scan_that_it_never_showed(game, painter):
    painter.upload(picture())
    assert "Another scan" in painter.post("scan", remove="", was="").text
    assert sheet(game)["scan"]
