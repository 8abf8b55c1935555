"""One seat's evening and the map, in Firefox."""

import os
from contextlib import closing

import pytest
from marionette_driver.keys import Keys

from referee.engine.map import terrain
from tests.support.firefox import BINARY, Firefox
from tests.support.served import Served
from tests.support.server import Server

FORCES = """side,name,type,model,hex,strength,capacity,ma
nato,Hunter,submarine,SSN,0503,,2,12
nato,First,ground,,0507,8,,
nato,Second,ground,,0507,6,,
wp,Tank,ground,,0709,12,,
"""
MAP = "area: 0101-2020\nclear: 0101-2020\nsea: 0101-2006\ncoast: 0107-2007"


@pytest.fixture(scope="module")
def phone(tmp_path_factory):
    if not BINARY:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(
            "Firefox is not installed: neither firefox-esr nor firefox."
        )
    browser = Firefox(tmp_path_factory.mktemp("firefox"))
    with closing(browser):
        browser.start()
        yield browser


@pytest.fixture
def server(tmp_path):
    running = Server(tmp_path / "data")
    yield running
    running.kill()


def join(phone, server, game):
    phone.driver.navigate(f"{server.url}/join/{game.store.seats.invite(game.id, 'nato')}")
    phone.tap("Take this seat")
    phone.find("#status")


def act(server, game, side, action, **fields):
    assert (
        server.call(game.tokens[side], "/api/actions", {"action": action, "fields": fields, "anyway": True})[0] == 200
    )


def at(phone, hex):
    """Where a hex is on the screen, going by the number printed in it."""
    phone.until("getComputedStyle(document.querySelector('#board > svg:has(.hex-number)')).transform === 'none'")
    box = phone.value("arguments[0].getBoundingClientRect().toJSON()", phone.find(".hex-number", hex))
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_the_map_draws_pans_and_moves_a_unit_by_touch(phone, server):
    game = Served(server.folder, "red-strike", FORCES, mode="blind", track_sequence=False)
    game.open_game.run(lambda t: t.add(terrain.ScenarioMap(text=MAP)))
    join(phone, server, game)
    phone.tap("Map")
    phone.until("document.querySelectorAll('.pile').length === 3")

    x, y = at(phone, "0505")
    phone.touch((150, 300), (160, 280), (170, 260))
    assert at(phone, "0505") == pytest.approx((x + 20, y - 40), abs=1)

    phone.touch(at(phone, "0507"))
    phone.tap("Second", "#panel button")
    phone.find("#panel h2", "Second")
    phone.tap("", "#panel-close")

    phone.touch(at(phone, "0503"))
    phone.tap("", "[data-target=path]")
    phone.touch(at(phone, "0505"))
    phone.touch(at(phone, "0705"))
    phone.sees("4 hexes, 4 of 12 MP.")
    phone.tap("", "#plotting .primary")
    phone.find(".pile[data-hex='0705']")
    units = server.call(game.tokens["nato"], "/api/view")[1]["units"]
    assert [unit["hex"] for unit in units if unit["name"] == "Hunter"] == ["0705"]
    assert not phone.errors()


def test_a_seat_joins_acts_answers_hears_news_and_goes_offline(phone, server):
    game = Served(server.folder)
    join(phone, server, game)

    act(server, game, "wp", "place-cap", unit=game.id_of("wp", "Fulcrum 1"), hex="2516")
    phone.sees("WP places CAP A")

    act(server, game, "nato", "set-dice", use="real")
    phone.driver.navigate(f"{server.url}/play/do/roll")
    phone.tap("ADN fire to")
    phone.tap("Attack on the combat track")
    phone.find("input[name=rating]").send_keys("7", Keys.TAB)
    phone.find("#odds meter")
    phone.tap("Roll", "button")
    phone.sees("Roll the dice")
    for die in phone.value("[...document.querySelectorAll('.question input[type=number]')]"):
        die.send_keys("4")
    phone.tap("Send")
    phone.sees("NATO rolls: Attack on the combat track")

    phone.tap("Place a CAP")
    phone.find("input[name=hex]").send_keys("1716")
    phone.tap("Log")
    phone.find("input[type=search]")
    phone.driver.go_back()
    phone.until("document.querySelector('input[name=hex]').value === '1716'")
    phone.driver.go_back()
    act(server, game, "wp", "place-cap", unit=game.id_of("wp", "Fulcrum 2"), hex="2517")
    phone.sees("WP places CAP B")

    assert "Offline" not in phone.value("document.body.innerText")
    server.kill()
    phone.sees("Offline. What you see may be out of date")
    assert not phone.errors()
