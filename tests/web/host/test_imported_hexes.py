"""The importer and the scenario builder flag a hex, and take it only when told to."""

import pytest

from referee.importers.scenarios import read_scenario
from tests.support.pages import visit
from tests.support.served import Served
from tests.web.host.test_box import BOX, seat

ON_LAND = "side,name,type,hex\nwp,Beached,submarine,2815"


@pytest.fixture
def game(tmp_path):
    return Served(tmp_path, "red-strike-convoy", mode="blind")


@pytest.mark.parametrize("who", ["seat", "host"])
def test_a_preview_takes_a_submarine_on_land_only_when_told_to(game, who):
    client, path = (seat(game, "wp"), "/play/import") if who == "seat" else (game.host(), "/host/new/red-strike-convoy")
    page = visit(client, path).send({"in:text": ON_LAND})
    assert "Row 2: Beached cannot be in 2815: it is land." in page.text
    assert "in:confirm" not in page.forms[-1]["buttons"]
    page.send({"in:anyway": "on"}).send(press="in:confirm")
    if who == "seat":
        assert game.id_of("wp", "Beached")
    else:
        assert len(game.store.games()) == 2


def test_a_preview_does_not_find_a_hidden_enemy(tmp_path):
    game = Served(
        tmp_path, "red-strike", "side,name,type,hex\nnato,Tanks,ground,1010", mode="blind", hidden_ground=True
    )
    page = visit(seat(game, "wp"), "/play/import").send({"in:text": "name,type,hex\nScouts,ground,1010"})
    assert "in:confirm" in page.forms[-1]["buttons"]


def test_the_builder_refuses_a_hex_until_overruled_and_goes_on_listing_it(game):
    host = game.host()
    home = visit(host, BOX).send({"start": "red-strike-convoy"}, form="/scenarios").url
    page = visit(host, f"{home}/unit?type=submarine").send({"name": "Stray", "hex": "9999"})
    assert (page.status, "9999 is off the map" in page.text) == (422, True)
    page.send(press="anyway")
    assert read_scenario("", host.get(f"{home}/export/toml").data).units[-1]["hex"] == "9999"
    assert "Stray: 9999 is off the map." in visit(host, home).text
