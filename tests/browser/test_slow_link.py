"""A seat's forms on a slow link, with every button tapped twice."""

import pytest
from playwright.sync_api import expect

from referee.store.game_store import GameStore
from tests.support.served import Served

pytestmark = pytest.mark.slow_link


def test_one_game_one_seat_and_one_action_come_of_doubled_taps(evening):
    evening.laptop.tap("Play with phones")
    (row,) = GameStore(evening.server.folder).games()
    nato = evening.seat("nato")
    nato.sees(row.title)

    nato.tap("Place a CAP")
    nato.choose("Eagle 1")
    nato.type("AO hex", "1716")
    nato.tap("Place")
    nato.tap("Done")
    log = [entry.text for entry in GameStore(evening.server.folder).open(row.id).view("nato").log]
    assert [sum(words in text for text in log) for words in ("takes its seat", "places CAP", "NATO is done")] == [1] * 3


def test_what_is_typed_outlives_a_redrawn_form_news_a_reload_and_back(evening):
    game = Served(evening.server.folder)
    evening.open_seats(game.id)
    nato = evening.seat("nato")
    nato.tap("Place a CAP")
    hex = nato.page.get_by_label("AO hex", exact=True)

    nato.page.locator("label.option", has_text="Falcon 2").click()
    hex.press_sequentially("1716", delay=200)
    expect(nato.page.locator(".htmx-request")).to_have_count(0)
    expect(hex).to_have_value("1716")
    expect(hex).to_be_focused()

    def is_kept():
        expect(nato.page.get_by_role("radio", name="Falcon 2")).to_be_checked()
        expect(hex).to_have_value("1716")

    game.do("wp", "place-cap", unit="Fulcrum 1", hex="2516")
    nato.page.wait_for_event("response", lambda reply: reply.request.method == "GET" and "/do/" in reply.url)
    is_kept()
    nato.page.reload()
    is_kept()
    nato.tap("Log")
    nato.page.go_back()
    is_kept()
