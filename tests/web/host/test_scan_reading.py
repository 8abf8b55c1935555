"""The painter's proposals from a scan."""

import json
import threading
from dataclasses import replace

import pytest
from PIL import ImageFilter

from referee.importers.pictures import hex_colours
from referee.store.owned import maps
from referee.store.owned.scenario_store import ScenarioStore
from tests.support.drawn_map import DrawnMap
from tests.support.pictures import as_file
from tests.support.play import scenario_of
from tests.support.served import Served
from tests.web.host.test_painter import Painter

MAP = DrawnMap()


@pytest.fixture
def game(tmp_path):
    return Served(tmp_path, "red-strike")


def lay(painter, image):
    painter.post("strokes", strokes=MAP.area, save="yes")
    painter.upload(as_file(image))
    painter.post("points", points=json.dumps(MAP.points))


def proposed(painter, **form):
    form = {"strokes": MAP.strokes(), **form}
    while "done" in (answer := painter.post("proposals", **form).json):
        form["errand"] = answer["errand"]
    return answer


def terrain(answer):
    return {hex: word for hex, word, _ in answer["lists"]["terrain"]}


def test_a_scenarios_map_is_proposed_from_unsaved_examples_and_nothing_is_stored(game):
    id = ScenarioStore(game.store.database).add(replace(scenario_of("red-strike"), extras={"map": MAP.area}))
    painter = Painter(game, f"/host/maps/red-strike/scenarios/{id}")
    lay(painter, MAP.image())
    before = maps.text(game.store, "red-strike", id)
    first = proposed(painter, **{"left-out": MAP.table[0]})
    assert terrain(first).items() < MAP.terrain.items() and len(terrain(first)) == 70
    assert maps.text(game.store, "red-strike", id) == before
    assert proposed(painter, errand=first["errand"])["errand"] == first["errand"]
    lay(painter, MAP.image().rotate(180))
    assert terrain(proposed(painter, errand=first["errand"]))["1002"] != "clear"


def test_what_stands_in_the_way_is_named(game):
    painter = Painter(game)
    assert "size first" in proposed(painter, strokes="")["error"]
    assert "no scan" in proposed(painter)["error"]
    painter.upload(as_file(MAP.image()))
    assert "not aligned" in proposed(painter)["error"]
    lay(painter, MAP.image())
    assert "has 3 sea, 1 woods. Paint" in proposed(painter, strokes="sea: 0101-0103\nwoods: 0502")["error"]
    assert "another grid" in proposed(painter, strokes="area east-south 1109-1111: 0101-1008")["error"]
    lay(painter, MAP.image().filter(ImageFilter.GaussianBlur(6)))
    assert "too blurred" in proposed(painter)["error"]


def test_a_slow_reading_says_how_far_it_has_got(game, monkeypatch):
    may_end, read = threading.Event(), hex_colours.read

    def slowly(scan, sheet, fit, progress):
        progress(0.5, "Sorting")
        may_end.wait()
        return read(scan, sheet, fit)

    monkeypatch.setattr(hex_colours, "read", slowly)
    painter = Painter(game)
    lay(painter, MAP.image())
    waiting = painter.post("proposals", strokes=MAP.strokes()).json
    may_end.set()
    assert (waiting["done"], waiting["doing"]) == (0.5, "Sorting")
    assert terrain(proposed(painter, errand=waiting["errand"]))["0803"] == "woods"
