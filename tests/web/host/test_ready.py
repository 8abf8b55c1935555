"""Get ready. Every rating here is invented."""

import re

import pytest

from referee.engine.catalogue import model_named
from referee.store.owned.box import write_box
from referee.store.owned.scenario_store import ScenarioStore
from tests.support import vassal
from tests.support.pages import visit
from tests.support.served import Served

FIFTH = "/host/ready/gulf-strike-5"
US = f"{FIFTH}/forces/a"


@pytest.fixture
def game(tmp_path, toy):
    return Served(tmp_path, *toy)


def missing(game, path):
    return re.findall(r"<h2>([^<]+?) ?<", game.host().get(path).text)


def test_only_what_this_scenario_and_way_need_is_listed_in_order(game):
    track, detection = "Air/Naval Combat Resolution Track", "Ranged Characteristics Summary: detection"
    assert missing(game, FIFTH) == ["US forces", "USSR forces", track, detection, "The map"]
    assert missing(game, f"{FIFTH}?way=blind")[2] == "The map"
    assert "Combat Resolution Table" in missing(game, "/host/ready/gulf-strike-4")
    write_box(game.store, "gulf-strike", {("combat-track", "air-naval", str(box)): 1 for box in range(13)})
    assert track not in missing(game, FIFTH)


def test_the_light_game_is_the_usual_way_and_asks_for_no_ground_unit(game):
    assert missing(game, "/host/ready/red-strike")[0] == "Aircraft, ships and their bases"
    iraq = "/host/ready/gulf-strike-4/forces/b"
    assert "armored division" not in game.host().get(iraq).text
    assert "armored division" in game.host().get(f"{iraq}?way=table").text


def test_ratings_go_to_the_catalogue_and_numbers_to_one_copy_of_the_scenario(game):
    first, second = visit(game.host(), US), visit(game.host(), US)
    first.send({"F-15, How many": "2", "F-15, AA": "8", "F-15, B": "-", "Airbase · US, AA": "2"})
    second.send({"P-3, How many": "0"})
    assert model_named(game.store.box("gulf-strike"), "F-15") == {"type": "air", "aa": 8}
    (row,) = ScenarioStore(game.store.database).rows()
    assert ScenarioStore(game.store.database).find(row.id).extras["named_forces"]["a"] == {"F-15": 2, "P-3": 0}
    assert 'value="8"' in game.host().get("/host/ready/gulf-strike-1/forces/b").text

    started = visit(game.host(), FIFTH).send(press="solo")
    forces = started.client.get(f"{started.url}/forces?find=F-15").text
    assert "F-15 2" in forces and "F-15 3" not in forces


@pytest.mark.parametrize(
    ("typed", "cause"),
    [({"F-15, How many": "2", "F-15, AA": "x"}, "F-15, AA: “x”"), ({"F-15, AA": "8"}, "F-15: give how many")],
)
def test_a_slip_saves_nothing_and_keeps_what_was_typed(game, typed, cause):
    page = visit(game.host(), US).send({"Airbase · US, AA": "2", **typed})
    assert (page.status, game.store.box("gulf-strike")) == (422, {})
    assert cause in page.text and page.names["Airbase · US, AA"][1] == "2"


def test_a_stale_page_shows_both_values(game):
    first, second = visit(game.host(), US), visit(game.host(), US)
    first.send({"Airbase · US, AA": "2"})
    assert "has become “2”" in second.send({"Airbase · US, AA": "3"}).text


def test_a_side_plays_light_until_it_has_an_assault_unit(game):
    fourth = "/host/ready/gulf-strike-4/forces"
    visit(game.host(), f"{fourth}/b?way=table").send({"Iraqi artillery, How many": "1", "Artillery · Iraq, AA": "2"})
    assert "armored division" not in game.host().get(f"{fourth}/b").text
    armor = {"Iraqi 1st Corps armored division, How many": "1", "Armored division · Iraq, AA": "2"}
    visit(game.host(), f"{fourth}/b?way=table").send(armor)
    assert "armored division" in game.host().get(f"{fourth}/b").text
    assert "armored division" not in game.host().get(f"{fourth}/a").text


def test_a_module_takes_the_chosen_scenario_and_is_then_what_is_got_ready(game):
    host, link = game.host(), "/host/modules/gulf-strike?start=gulf-strike-5"
    assert link in host.get(FIFTH).text
    visit(host, US).send({"P-3, How many": "0"})
    assert link in host.get(f"{FIFTH}?way=blind").text
    assert '"gulf-strike-5" selected' in host.get(link).text

    host.get("/host/ready/red-strike?way=blind")
    preview = visit(host, "/host/modules/red-strike").send({"module": vassal.little_war()})
    ticked = dict(re.findall(r'name="(sure:[^"]+)" value="(\w+)"', host.get(preview.url).text))
    ratings = preview.send(ticked, press="confirm")
    (row,) = (row for row in ScenarioStore(game.store.database).rows() if row.rules == "red-strike")
    assert f"/host/ready/{row.id}?way=blind" in host.get(ratings.url).text


def test_the_chart_editor_leads_on_only_to_what_is_missing(game):
    host, detection = game.host(), "/host/box/gulf-strike/charts/detection"
    write_box(game.store, "gulf-strike", {("combat-track", "air-naval", str(box)): 1 for box in range(13)})
    assert "Save, then" in host.get(detection).text
    host.get(FIFTH)
    assert "Save, then" not in host.get(detection).text


def test_the_painter_leads_back(game):
    host = game.host()
    host.get(f"{FIFTH}?way=blind")
    assert f'"{FIFTH}?way=blind">Back to Get ready' in host.get("/host/maps/gulf-strike/numbered").text
