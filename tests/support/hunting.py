"""A newcomer's taps in the first hunt, on a phone that shows the map."""

import re

from playwright.sync_api import expect

SEGMENTS = [f"{ordinal} Initiative Segment" for ordinal in ("First", "Second", "Third")]
BASE = "0207"
SWEEP = ("0605", "0808", "0610")
_CLEAR = (150, 360)
"""A point of the screen that neither a hint nor a drawer covers."""


def hint(phone):
    return phone.page.locator(".tip:visible")


def tap_hex(phone, hex):
    """The map follows a new contact, so a hex may first need dragging back into sight."""
    x, y = phone.at(hex)
    if not (20 < x < (335 if y > 375 else 300) and 220 < y < 490):
        phone.page.mouse.move(*_CLEAR)
        phone.page.mouse.down()
        phone.page.mouse.move(2 * _CLEAR[0] - x, 2 * _CLEAR[1] - y)
        phone.page.mouse.up()
    phone.tap_hex(hex)


def await_own_move(phone, phase):
    expect(phone.page.locator("#status")).to_contain_text(re.compile(rf"{phase}[\s\S]*your move"), timeout=20_000)


def plot_a_search(phone):
    tap_hex(phone, BASE)
    phone.tap("Nimrod 1", exact=False)
    phone.tap("Fly a search")
    for hex in SWEEP:
        tap_hex(phone, hex)
    phone.sees("11 hexes")


def search(phone):
    """Gives the hex of the contact at which the aircraft has stopped, if any."""
    phone.tap("Search")
    return _contact(phone)


def sweep(phone):
    plot_a_search(phone)
    return search(phone)


def search_straight(phone, hex):
    tap_hex(phone, hex)
    phone.sees("to get home")
    phone.snap("hunt-straight")
    phone.tap("Nimrod 1", exact=False)
    return _contact(phone)


def _contact(phone):
    news = phone.page.locator("#news")
    expect(news).to_contain_text("launches")
    found = re.search(r"Detected at (\d{4})", news.inner_text())
    if found:
        phone.page.locator("#piles .side-1").first.wait_for()
    return found and found[1]


def aim(phone, hex):
    tap_hex(phone, hex)
    phone.sees("to hit")


def strike(phone):
    phone.tap("Nimrod 1", exact=False)
    phone.sees("Odds")
    phone.tap("Strike")
    phone.sees("strikes Raider")
