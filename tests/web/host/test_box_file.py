"""The box file carries the pictures."""

import base64
import json

import pytest

from referee.importers.pictures.decoding import written
from referee.store.owned import scans
from referee.store.owned.scenario_store import ScenarioStore
from tests.support.pages import visit
from tests.support.pictures import keep_faces, labelled
from tests.support.served import Served

RULES = "red-strike"
BOX = f"/host/box/{RULES}"
POINTS = [("0101", 1.0, 2.0)]


def keep(game, shelf, name, text):
    with game.store.database.writing() as session:
        scans.put(session, shelf, {name: written(labelled(text, size=(300, 240)), POINTS)})


def test_every_kind_of_picture_moves_and_none_replaces_the_owners(tmp_path):
    old, new = (Served(tmp_path / name, RULES) for name in ("old", "new"))
    id = visit(old.host(), BOX).send({"start": "red-strike-practice"}, form="/scenarios").url.rpartition("/")[2]
    (face,) = keep_faces(old.store, RULES, "8")
    keep(old, scans.shelf_for(RULES), "numbered", "theirs")
    keep(old, scans.shelf_for(RULES, id), "numbered", "own")
    keep(old, scans.aid_shelf(RULES), "Tables", "aid")
    keep(new, scans.shelf_for(RULES), "numbered", "mine")
    mine = scans.find(new.store.database, scans.shelf_for(RULES), "numbered")
    file = old.host().get("/host/box/file").data

    page = visit(new.host(), BOX).send({"file": file}).send()
    assert "3 pictures" in page.text and "another picture of the “numbered” map" in page.text
    database = new.store.database
    assert scans.find(database, scans.shelf_for(RULES), "numbered") == mine
    assert (
        scans.find(database, scans.shelf_for(RULES, ScenarioStore(database).rows()[0].id), "numbered").points == POINTS
    )
    assert scans.names(database, scans.counter_shelf(RULES)) == {face}
    again = visit(old.host(), BOX).send({"file": file}).send().text
    assert "0 pictures" in again and "another picture" not in again


@pytest.mark.parametrize(
    ("album", "name", "jpeg", "cause"),
    [
        ("counters", "a" * 12, base64.b64encode(b"<svg onload='x'/>").decode(), "not a whole JPEG"),
        ("counters", "a" * 12, "not base 64!", "not Base64"),
        ("scenario missing", "numbered", "", "does not belong here"),
        ("charts", "no-such-chart", "", "does not belong here"),
    ],
)
def test_a_bad_picture_is_named_and_nothing_is_stored(tmp_path, album, name, jpeg, cause):
    game = Served(tmp_path, RULES)
    part = {"catalogue": {"Jet": {"type": "air"}}, "pictures": {album: {name: {"jpeg": jpeg}}}}
    file = json.dumps({"file": "referee box", "format": 2, "games": {RULES: part}}).encode()
    page = visit(game.host(), BOX).send({"file": file})
    assert (page.status, game.store.box(RULES)) == (422, {})
    assert cause in page.text
