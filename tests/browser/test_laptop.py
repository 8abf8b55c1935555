"""What a wide screen adds, and searching as it is typed."""

from playwright.sync_api import expect

from tests.support.served import Served


def test_the_map_stands_beside_a_laptops_home_page_and_a_phone_is_spared_it(evening):
    game, laptop = Served(evening.server.folder), evening.laptop
    evening.open_seats(game.id)
    phone = evening.seat("nato")
    laptop.tap("Open the table view")
    expect(laptop.page.locator("#map-frame .pile").first).to_be_visible(timeout=20_000)
    assert not phone.page.evaluate("performance.getEntries().some((each) => each.name.includes('/map/picture'))")

    phone.tap("More")
    expect(phone.page.get_by_role("link", name="Place a CAP")).to_be_hidden()
    phone.page.get_by_label("Find an action").fill("a cap")
    expect(phone.page.locator(".topic a")).to_have_text(["Place a CAP"], timeout=20_000)
    phone.tap("Place a CAP")
    phone.choose("Eagle 1")
    phone.type("AO hex", "1817")
    phone.tap("Place")
    laptop.sees("NATO places CAP")
    expect(laptop.page.locator("#map-frame .patrol").first).to_be_attached(timeout=20_000)
