"""The host's painter, and scans."""

import io
import json
import re
from dataclasses import replace

import pytest
from PIL import Image

from referee.engine.map import terrain
from referee.engine.running.start import Setup
from referee.importers.pictures import decoding
from referee.store import backup
from referee.store.game_store import GameStore
from referee.store.owned import maps, scans
from referee.store.owned.scenario_store import ScenarioStore
from tests.support.play import scenario_of
from tests.support.served import Served

SHEET = "/host/maps/red-strike/numbered"
STROKES = "area: 0101-1010\nsea: 0101-1003"
POINTS = [["0101", 10, 10], ["0901", 130, 10], ["0109", 10, 148.6]]


class Painter:
    def __init__(self, game, home="/host/maps/red-strike"):
        self.client, self.home = game.host(), home
        self.token = re.search(r'data-token="(.*?)"', self.client.get(SHEET).text)[1]

    def post(self, path, **form):
        return self.client.post(f"{self.home}/numbered/{path}", data={"csrf_token": self.token, **form})

    def choose(self, **form):
        return self.client.post(self.home, data={"csrf_token": self.token, **form})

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
    monkeypatch.setattr(decoding, "MAX_BYTES", 1_000_000)
    for data, cause in (
        (b"<svg xmlns='http://www.w3.org/2000/svg'/>", "not a whole JPEG"),
        (picture("TIFF"), "not a whole JPEG"),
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


def test_a_seat_is_sent_hexsides_and_sources_but_not_who_starts_in_control(game, painter):
    strokes = f"{STROKES}\nriver: 0506/0505\nrail: 0505/0506/0507\nsupply wp: 1005\ncontrol wp: 0904-1010"
    answer = painter.post("strokes", strokes=strokes, save="yes").json
    assert (answer["sources"], answer["control"]) == ([["wp", 1, "1005"]], [["wp", 1, "0904-0910 1004-1010"]])
    assert sheet(game)["hexsides"] == [["river", "0505/0506"], ["rail", "0505/0506 0506/0507"]]
    assert sheet(game)["sources"] == answer["sources"] and "0904" not in json.dumps(sheet(game))


def test_two_tabs_keep_each_others_ticks_and_clash_over_a_hexside_or_a_tick(game, painter):
    was = painter.post("strokes", strokes=STROKES, save="yes").json["saved"]
    painter.post("strokes", strokes="river: 0505/0506\ntick: rivers", save="yes", was=was)
    answer = painter.post("strokes", strokes="road: 0505/0506\ntick: roads", save="yes", was=was)
    assert answer.json["complete"] == ["rivers", "roads"]
    for strokes, both in (
        ("major-river: 0505/0506", "0505/0506 is now river, road; yours is major-river, road"),
        ("tick: rivers\nuntick: rivers", "The rivers layer is now complete; yours is not complete"),
    ):
        assert both in painter.post("strokes", strokes=strokes, save="yes", was=was).json["error"]


def test_a_title_with_no_ground_war_is_offered_no_layers(painter):
    for rules, is_offered in (("gulf-strike", True), ("baltic-approaches", False)):
        page = painter.client.get(f"/host/maps/{rules}").text
        assert {words in page for words in ("Major river", "Supply source", "what the app traces")} == {is_offered}


def own(game, rules="red-strike", **changes):
    """A new scenario of the owner's, and its painter."""
    id = ScenarioStore(game.store.database).add(replace(scenario_of(rules), practice=False, **changes))
    return id, Painter(game, f"/host/maps/{rules}/scenarios/{id}")


def stored(store, id):
    return ScenarioStore(store.database).find(id)


def started(game, id):
    return game.store.open(game.store.create(Setup(stored(game.store, id))).id)


def test_a_scenarios_map_is_its_own_and_no_layer_of_it_is_complete_unasked(game, painter):
    painter.post("strokes", strokes=STROKES, save="yes")
    id, mine = own(game)
    assert mine.home in mine.client.get(f"/host/scenarios/{id}").text
    mine.choose()
    assert terrain.features(started(game, id).view("nato"), "0101") is None
    strokes = "area east-south 0909-1109: 0101-0505\nwoods: 0101\nriver: 0101/0102"
    mine.post("strokes", strokes=strokes, save="yes")
    early = started(game, id)
    mine.post("strokes", strokes="city: 0101\ntick: rivers", save="yes")
    assert terrain.features(early.view("nato"), "0101") == {"land", "woods"}
    assert [terrain.knows(each.view("nato"), "rivers") for each in (early, started(game, id))] == [False, True]
    assert terrain.features(game.view("nato"), "0101") == {"sea"}
    assert "river: 0101/0102" in mine.client.get(f"/host/scenarios/{id}/export/toml").text


def test_a_written_map_keeps_the_layers_that_its_lines_made_complete(game):
    id, mine = own(game, extras={"map": "area: 0101-0505\nriver: 0101/0102"})
    assert mine.post("strokes", strokes="road: 0101/0102", save="yes").json["complete"] == ["rivers"]
    assert terrain.complete_layers(started(game, id).view("nato")) == ["rivers"]


def test_a_map_is_begun_from_the_box_or_another_scenario_with_its_scan(game, painter):
    painter.post("strokes", strokes=STROKES, save="yes")
    painter.upload(picture())
    painter.post("points", points=json.dumps(POINTS))
    (first, one), (_, two) = own(game, title="One"), own(game, title="Two")
    one.choose(**{"from": "box"})
    assert one.post("strokes", strokes="city: 0505", save="yes").json["scan"]["fit"]
    one.upload(picture(size=(300, 200)))
    assert "no longer there" in two.choose(**{"from": "red-strike-practice"}).text
    two.choose(**{"from": first})
    copy = two.post("strokes").json
    assert (copy["scan"]["width"], dict(copy["words"])["city"]) == (300, "0505")
    assert sheet(game)["scan"]["width"] == 200
    playing = started(game, first)
    one.post("points", points=json.dumps(POINTS))
    assert "aligned a scan" in playing.view("nato").log[-1].text
    game.tokens = game.store.create(Setup(stored(game.store, first))).tokens
    assert Image.open(io.BytesIO(game.request("nato", sheet(game)["scan"]["url"]).data)).width == 300


def test_a_copy_leaves_out_the_sides_that_its_scenario_lacks(game):
    written = "area: 0101-0505\nriver: 0101/0102\ncontrol north: 0101"
    source, _ = own(game, "gulf-strike", title="One", sides={"north": "N", "south": "S"}, extras={"map": written})
    _, mine = own(game, "gulf-strike", sides={"east": "E", "west": "W"})
    assert "north are left out" in mine.client.get(mine.choose(**{"from": source}).location).text
    assert mine.post("strokes", strokes="control east: 0202").json["complete"] == ["rivers"]


def test_a_scenarios_painting_is_deleted_only_as_its_owner_saw_it_and_agreed(game):
    id, mine = own(game, extras={"map": STROKES})

    def seal():
        return re.search(r'name="discard" value="(.*?)"', mine.client.get(mine.home).text)[1]

    old = seal()
    mine.post("strokes", strokes="city: 0505", save="yes")
    for form, cause in (({}, "already"), ({"discard": seal()}, "tick"), ({"discard": old, "sure": "on"}, "changed")):
        assert cause in mine.choose(**form).text and "city" in stored(game.store, id).extras["map"]
    mine.choose(discard=seal(), sure="on")
    assert "box's map now" in mine.post("strokes", strokes="city: 0101", save="yes").json["error"]
    assert not stored(game.store, id).extras


def test_a_backup_carries_a_scenarios_scan_even_to_its_new_id(game, tmp_path):
    id, mine = own(game, extras={"map": STROKES})
    mine.upload(picture())
    file = backup.whole(game.store)
    mine.post("strokes", strokes="city: 0505", save="yes")
    mine.upload(picture(size=(300, 200)))
    for store, widths in ((GameStore(tmp_path / "other"), [200]), (game.store, [300, 200])):
        backup.restore(store, io.BytesIO(file), replacing=True)
        ids = sorted((row.id for row in ScenarioStore(store.database).rows()), key=lambda each: each != id)
        shelves = (scans.shelf_for("red-strike", each) for each in ids)
        assert [scans.find(store.database, shelf, "numbered").width for shelf in shelves] == widths
