"""The importer's preview on a slow link, where each answer redraws the page under the next."""

import pytest
from playwright.sync_api import expect

from tests.importers.test_check import named_workbook

ROWS = "side,name,type,strength,back_id\nwp,One,ground,a,2071\nwp,Two,ground,b,2072\nwp,Two,ground,c,2073"


@pytest.mark.slow_link
def test_digits_typed_while_the_preview_is_redrawn_all_arrive(evening):
    evening.laptop.page.goto(f"{evening.server.url}/host/new/red-strike")
    evening.laptop.tap("Start")
    phone = evening.seat("wp")
    page = phone.page
    phone.tap("Forces")
    phone.tap("Import forces")
    phone.type("Or paste rows from a spreadsheet", ROWS)
    phone.tap("Preview")
    phone.snap("phone-asked")
    page.get_by_label("back_id", exact=True).select_option(label="Not read")
    page.get_by_label("Combat Strength “a”").click()
    for key in ("8", "Tab", "1", "2", "Tab", "1", "4", "Enter"):
        page.keyboard.press(key, delay=250)
    phone.sees("3 units read")
    expect(page.locator("tbody td:last-child")).to_have_text(["8", "12", "14"])
    phone.choose("Take these rows as they are")
    expect(page.get_by_role("button", name="Import 3 units")).to_be_visible()
    phone.snap("phone-answered")
    phone.tap("Import 3 units")
    phone.sees("CS\N{NO-BREAK SPACE}14")
    assert phone.text.count("CS\N{NO-BREAK SPACE}12") == 1


def test_a_workbook_with_a_sheet_for_each_side_starts_one_game(evening):
    laptop = evening.laptop
    book = named_workbook({side: [["name", "type", "AA B ECM"], ["Jet", "air", "6 5 4"]] for side in ("NATO", "Red")})
    laptop.page.goto(f"{evening.server.url}/host/new/red-strike")
    laptop.page.locator("#in-file").set_input_files({"name": "a.xlsx", "mimeType": "application/zip", "buffer": book})
    laptop.tap("Start")
    laptop.page.get_by_label("Side, where a row has none on Red").select_option("wp")
    laptop.sees("NATO\N{NO-BREAK SPACE}1 · WP\N{NO-BREAK SPACE}1")
    laptop.snap("two-sheets")
    laptop.tap("Start with 2 units")


@pytest.mark.parametrize("who", ["host", "seat"])
def test_back_and_reload_send_nothing_again_and_lose_nothing(evening, who):
    screen = evening.laptop
    screen.page.goto(f"{evening.server.url}/host/new/red-strike")
    if who == "seat":
        screen.tap("Start")
        screen = evening.seat("wp")
        screen.tap("Forces")
        screen.tap("Import forces")
    page = screen.page
    file = {"name": "a.csv", "mimeType": "text/csv", "buffer": b"side,name,type,strength\nwp,One,ground,a"}
    page.locator("#in-file").set_input_files(file)
    screen.tap("Preview" if who == "seat" else "Start")
    page.get_by_label("Combat Strength “a”").fill("8")
    page.keyboard.press("Tab")
    screen.sees("1 unit read")
    posted = []
    page.on("request", lambda sent: sent.is_navigation_request() and sent.method == "POST" and posted.append(sent))
    for leave_and_return in (
        page.reload,
        lambda: (page.go_back(wait_until="commit"), page.go_forward(wait_until="commit")),
    ):
        leave_and_return()
        expect(page.locator("tbody td:last-child")).to_have_text(["8"])
    screen.tap("Import 1 unit" if who == "seat" else "Start with 1 unit")
    page.go_back(wait_until="commit")
    expect(page.locator("#in-file")).to_be_attached()
    assert len(posted) == 1
