"""A phone says truly why it is not up to date."""

from playwright.sync_api import expect

from tests.support.served import Served

SLOW = {"timeout": 20_000}


def seated(evening):
    game = Served(evening.server.folder)
    evening.open_seats(game.id)
    return game, evening.seat("nato")


def test_a_failed_update_and_a_stopped_server_are_both_offline(evening):
    game, nato = seated(evening)
    notice = nato.page.locator(".offline")
    nato.page.route(nato.page.url, lambda route: route.fulfill(status=502))
    game.do("wp", "place-cap", unit="Fulcrum 1", hex="2516")
    expect(notice).to_be_visible(**SLOW)
    nato.page.unroute_all()
    nato.sees("WP places CAP A")
    expect(notice).to_be_hidden()

    nato.tap("Forces")
    nato.press(nato.page.locator(".switch a").last)
    nato.page.go_back()
    evening.server.kill()
    expect(notice).to_be_visible(**SLOW)


def test_a_replaced_phone_drops_its_secrets_and_a_deleted_game_says_so(evening):
    game, old = seated(evening)
    old.tap("Forces")
    old.sees("Westfield")
    evening.laptop.tap("Replace")
    new = evening.screen()
    new.page.goto(evening.laptop.page.locator("a.link").get_attribute("href"))
    new.tap("Take this seat")
    old.sees("Signed out")
    old.snap("signed-out")
    old.page.go_back()
    expect(old.page.locator("body")).not_to_contain_text(game.open_game.title, **SLOW)

    evening.laptop.page.goto(evening.server.url)
    evening.laptop.snap("first-page-with-a-game")
    evening.laptop.tap("Delete")
    new.sees("This game was deleted")


def test_many_tabs_leave_connections_free_and_all_hear_the_news(evening):
    game, nato = seated(evening)
    tabs = [evening.tab(nato) for _ in range(6)]
    for tab in tabs:
        tab.page.goto(nato.page.url)
    game.do("wp", "place-cap", unit="Fulcrum 1", hex="2516")
    for tab in (nato, *tabs):
        tab.sees("WP places CAP A")


def test_the_printed_log_is_whole_and_begins_on_its_first_page(evening):
    game, nato = seated(evening)
    for number in range(70):
        game.open_game.announce(f"Notice {number}.")
    nato.tap("Log")
    assert "Notice 0." not in nato.text
    nato.page.emulate_media(media="print")
    nato.page.evaluate("dispatchEvent(new Event('beforeprint'))")
    assert "Notice 0." in nato.text
    expect(nato.page.locator(".log")).to_have_css("break-inside", "auto")
