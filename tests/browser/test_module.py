"""From an empty data folder, a VASSAL module becomes a blind game with its own map and counters."""

from playwright.sync_api import expect

from tests.support import vassal as v

FETCHED = "(urls) => Promise.all(urls.map((url) => fetch(url).then((reply) => reply.headers.get('content-type'))))"


def art_of(phone):
    """By hex, the face that the map shows."""
    piles = phone.page.locator(".pile:has(image)").evaluate_all(
        "(all) => all.map((each) => [each.dataset.hex, each.querySelector('image').getAttribute('href')])"
    )
    assert set(phone.page.evaluate(FETCHED, [url for _, url in piles])) == {"image/jpeg"}
    return dict(piles)


def test_a_module_becomes_a_blind_game(evening):
    laptop = evening.laptop
    page = laptop.page
    page.goto(f"{evening.server.url}/host/box/red-strike")
    laptop.tap("Import a VASSAL module")
    # Its author numbered the columns from 11, where the map prints 01.
    file = {"name": "war.vmod", "mimeType": "application/zip", "buffer": v.little_war(numbering=v.grid(hOff=11))}
    page.get_by_label("The module", exact=True).set_input_files(file)
    laptop.tap("Preview")
    laptop.sees("6 units: NATO 4, WP 2")

    whole = page.get_by_role("img", name="The whole board")
    box, (x, y) = whole.bounding_box(), v.centre("0302")
    scale = box["height"] / v.SIZE[1]
    whole.click(position={"x": box["width"] / 2 + (x - v.SIZE[0] / 2) * scale, "y": y * scale})
    laptop.sees("the ringed hex is 1302")
    laptop.tap("No, correct the numbering")
    laptop.type("The ringed hex is really", "302")
    laptop.type("Ring another hex", "0704")
    laptop.choose("Yes, the ringed hex is 0704")
    laptop.snap("module-preview")
    laptop.tap("Import")
    laptop.sees("Imported: 6 units, 1 map and 1 chart picture")

    page.goto(f"{evening.server.url}/host/box/red-strike")
    laptop.tap("Little War", exact=False)
    laptop.tap("Start a game")
    laptop.choose("Double-blind")
    laptop.tap("Start")
    nato, wp = evening.seat("nato"), evening.seat("wp")
    for phone in (nato, wp):
        phone.tap("Map")
        phone.page.locator(".pile image").first.wait_for()
    ours, theirs = art_of(nato), art_of(wp)
    assert {"0102", "0203"} <= ours.keys() and {"0704", "0906"} <= theirs.keys()
    # Ground units are in plain sight, and an undetected submarine is not.
    assert "0704" in ours and "0906" not in ours
    assert nato.page.evaluate("(url) => fetch(url).then((reply) => reply.status)", theirs["0906"]) == 404
    expect(nato.page.locator("#board :is(image[href*='scan'], img[src*='scan'])")).to_be_visible()
    nato.snap("module-map")
