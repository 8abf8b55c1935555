"""A card is photographed on a phone, and copied with its rows above the cells."""

import pytest
from playwright.sync_api import expect

from tests.support.cards import CORNERS, askew, card, tint
from tests.support.pictures import as_file

KEYBOARD_UP = {"width": 360, "height": 380}
COLOUR = "each => [...each.getContext('2d').getImageData(each.width / 2, each.height / 6, 1, 1).data].slice(0, 3)"


def test_a_photographed_cards_row_stands_above_the_row_that_is_typed(evening):
    phone = evening.screen()
    page = phone.page
    page.goto(evening.server.host_link)
    page.goto(f"{evening.server.url}/host/box/baltic-approaches/charts/missile-target")
    cell = page.locator(".aid td:focus-within")
    cutting = page.locator(".cuttings .in-hand .cutting")

    def shows(row, column):
        assert cutting.evaluate(COLOUR) == pytest.approx(tint(row, column), abs=4)

    page.keyboard.type("1\n")
    phone.tap("Add its picture")
    photograph, corners = askew(card(), CORNERS)
    file = {"name": "image.png", "mimeType": "image/png", "buffer": as_file(photograph.rotate(90, expand=True))}
    page.get_by_label("Take a photograph").set_input_files(file)
    page.locator(".stage.ready").wait_for()
    phone.tap("Turn ↻")
    box = page.locator(".photograph").bounding_box()
    for x, y in corners:
        page.touchscreen.tap(box["x"] + x * box["width"], box["y"] + y * box["height"])
    phone.tap("Straighten")
    expect(page.get_by_label("Its columns")).to_have_value("6")
    phone.tap("Keep it")
    cutting.wait_for()
    expect(page.get_by_label("2, 1", exact=True)).to_have_value("1")
    shows(0, 1)

    page.set_viewport_size(KEYBOARD_UP)
    for key in ("ArrowDown", "Enter", "Enter", "Enter"):
        page.keyboard.press(key)
    shows(1, 4)
    for each in (cutting, cell, page.get_by_role("columnheader", name="5", exact=True)):
        expect(each).to_be_in_viewport(ratio=0.99)
    above, below = cutting.bounding_box(), cell.bounding_box()
    assert above["x"] + above["width"] / 2 == pytest.approx(below["x"] + below["width"] / 2, abs=1)
    assert 0 <= below["y"] - above["y"] - above["height"] < 8
    phone.snap("chart-strip")

    # As under a heading that covers two of our columns.
    phone.tap("Show the picture's next cell left")
    shows(1, 3)
    page.keyboard.type("2\n")
    shows(1, 4)
