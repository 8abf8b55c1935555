"""A photographed counter sheet becomes rated units, on a phone."""

from playwright.sync_api import expect

from tests.support.counter_sheets import INKS, PLACES, askew, block, counter
from tests.support.pictures import as_file

RATINGS = [(6, 4), (6, 8), (8, 6), (6, 6), (4, 8), (6, 4), (8, 6)]


def place(element, x, y):
    element.scroll_into_view_if_needed()
    box = element.bounding_box()
    return box["x"] + x * box["width"], box["y"] + y * box["height"]


def test_a_photographed_sheet_becomes_rated_units(evening):
    counters = [counter("Jet", *each, INKS[n // 2]) for n, each in enumerate(RATINGS)]
    photograph, corners = askew(block([*counters, counter()], 4))
    phone = evening.screen()
    page = phone.page
    page.goto(evening.server.host_link)
    page.goto(f"{evening.server.url}/host/box/red-strike")
    phone.tap("Build by hand")
    phone.tap("From a counter sheet")
    page.get_by_label("The front").set_input_files(
        {"name": "a.png", "mimeType": "image/png", "buffer": as_file(photograph)}
    )
    phone.tap("Open the sheet")

    phone.sees("Tap the block's top left corner")
    for corner in corners:
        page.touchscreen.tap(*place(page.locator(".paper"), *corner))
    expect(page.get_by_label("Columns")).to_have_value("4")
    phone.snap("sheet-block")
    phone.tap("Cut them out")

    phone.tap("Row 1, column 1")
    phone.tap("Row 1, column 4")
    page.get_by_label("Side").select_option("wp")
    phone.tap("All the rest")
    phone.snap("sheet-pick")
    phone.tap("Add 7 units")
    phone.tap("Read their ratings")

    phone.sees("Drag a box around AA")
    for left, top, right, bottom in (PLACES["left"], PLACES["right"]):
        page.mouse.move(*place(page.locator(".enlarged"), left, top))
        page.mouse.down()
        page.mouse.move(*place(page.locator(".enlarged"), right, bottom))
        page.mouse.up()
    phone.tap("WP")
    expect(page.locator(".enlarged b")).to_have_text(["AA", "B"])
    phone.tap("Both sides")
    phone.snap("rating-marks")
    phone.tap("Group them")

    phone.sees("0 of 3 typed")
    page.keyboard.type("6\n8\n4\n")
    page.get_by_role("button", name="Take out number 3").last.click()
    page.keyboard.type("5")
    page.reload()
    phone.sees("4 of 4 typed")
    phone.snap("rating-groups")
    phone.tap("Save")
    phone.sees("14 ratings saved on 7 units")
    phone.tap("See the units")
    rows = [row.split()[-2:] for row in page.locator("tbody tr").all_inner_texts()]
    assert "".join(map("".join, rows)).replace("5", "4") == "64688666486486" and str(rows).count("5") == 1
