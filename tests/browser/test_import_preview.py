"""The importer's preview on a slow link, where each answer redraws the page under the next."""

import pytest
from playwright.sync_api import expect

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
    page.keyboard.type("8\t12\t14\t", delay=250)
    phone.sees("3 units read")
    expect(page.locator("tbody td:last-child")).to_have_text(["8", "12", "14"])
    phone.choose("Take these rows as they are")
    expect(page.get_by_role("button", name="Import 3 units")).to_be_visible()
    phone.snap("phone-answered")
    phone.tap("Import 3 units")
    phone.sees("CS\N{NO-BREAK SPACE}14")
    assert phone.text.count("CS\N{NO-BREAK SPACE}12") == 1
