"""News reaches an open page without disturbing what is being typed on it."""

from playwright.sync_api import expect

from tests.support.served import Served


def test_news_keeps_a_search_and_a_changed_form_drops_its_refusal(evening):
    game = Served(evening.server.folder)
    evening.open_seats(game.id)
    nato = evening.seat("nato")

    nato.tap("Log")
    search = nato.page.get_by_role("searchbox")
    search.fill("CAP")
    expect(nato.page.locator("main")).not_to_contain_text("Game turn 1 begins")
    placing = {"action": "place-cap", "key": "k", "fields": {"unit": game.id_of("wp", "Fulcrum 1"), "hex": "2516"}}
    assert evening.server.call(game.tokens["wp"], "/api/actions", placing)[0] == 200
    nato.sees("WP places CAP A")
    assert "Game turn 1 begins" not in nato.text
    expect(search).to_have_value("CAP")
    expect(search).to_be_focused()

    nato.tap("Now")
    nato.tap("Place a CAP")
    nato.choose("Eagle 2")
    nato.type("AO hex", "1716")
    nato.tap("Place")
    overruling = nato.page.get_by_role("button", name="Do it anyway")
    expect(overruling).to_be_visible()
    nato.choose("Eagle 1")
    expect(nato.page.get_by_role("alert")).to_have_count(0)
    expect(overruling).to_be_hidden()
