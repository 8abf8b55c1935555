import re

import pytest

from referee.store.owned import maps, scans
from referee.store.owned.scenario_store import ScenarioStore
from tests.support import vassal as v
from tests.support.pages import visit
from tests.support.served import Served

RULES = "red-strike"
PAGE = f"/host/modules/{RULES}"


@pytest.fixture
def game(tmp_path):
    return Served(tmp_path, RULES)


def ticked(page, **more):
    ((name, seal),) = re.findall(r'name="(sure:[^"]+)" value="(\w+)"', page.client.get(page.url).text)
    return {name: seal, **more}


def test_nothing_is_stored_until_the_hex_is_confirmed_and_then_only_once(game):
    database, scenarios = game.store.database, ScenarioStore(game.store.database)
    assert game.app.test_client().get(PAGE).status_code == 403
    preview = visit(game.host(), PAGE).send({"module": v.little_war()})
    refused = preview.send({"title:0": "Mine"}, press="confirm")
    assert (refused.status, refused.names["title:0"][1]) == (422, "Mine") and "check the ringed hex" in refused.text
    assert not scenarios.rows() and not scans.names(database, scans.counter_shelf(RULES))

    answers = ticked(preview, **{"box": "yes", "own-side:4": "out", "title:0": "Mine"})
    assert "5 units, 1 map and 1 chart picture" in refused.send(answers, press="confirm").text
    assert "imported this already" in visit(preview.client, preview.url).send(answers, press="confirm").text
    (row,) = scenarios.rows()
    assert (row.title, row.units) == ("Mine", 5) and "area east-south 0911-1111: 01" in maps.text(game.store, RULES)
    own, boxed = (scans.find(database, scans.shelf_for(RULES, id), "numbered") for id in (row.id, None))
    assert own == boxed and own.points and scans.names(database, scans.aid_shelf(RULES)) == {"CRT"}

    stale = preview.send(answers | {"title:0": "Another"}, press="confirm")
    assert "has got a map since" in stale.text and len(scenarios.rows()) == 1


def test_a_saved_game_shows_no_hex_until_asked_and_a_foreign_file_is_named(game):
    save = v.save(v.piece("Guards", "guards", at=("Main", *v.centre("0801"))))
    preview = visit(game.host(), PAGE).send({"module": v.little_war(), "save": save})
    assert "both sides' secrets" in preview.text and "0801" not in preview.text and "hunter2" not in preview.text
    assert preview.send({"show:0": "yes"}).records() == [{"Name": "Guards", "Side": "WP", "Where": "0801"}]
    refused = visit(game.host(), PAGE).send({"module": b"not a zip"})
    assert "not a VASSAL module" in refused.text and "Nothing was stored" in refused.text
