"""The host's forms on a slow link, with every button tapped twice, and open in two tabs."""

import pytest
from PIL import Image
from playwright.sync_api import expect

from referee.store.game_store import GameStore
from referee.store.owned import maps

pytestmark = pytest.mark.slow_link


def test_the_painters_size_outlives_the_upload_of_a_scan_and_overwrites_no_other_unseen(evening, tmp_path):
    laptop, page = evening.laptop, evening.laptop.page
    Image.new("RGB", (300, 300), "tan").save(tmp_path / "scan.png")
    page.goto(f"{evening.server.url}/host/maps/red-strike")
    laptop.sees("Give the map's size first.")
    laptop.type("Lowest hex", "101")
    laptop.type("Highest hex", "1210")
    laptop.tap("Set the size")
    laptop.sees("120 hexes are not painted.")
    laptop.tap("A scan to paint over")
    page.get_by_label("Picture").set_input_files(tmp_path / "scan.png")
    laptop.tap("Upload")
    laptop.sees("120 hexes are not painted. Not saved yet.")
    expect(page.get_by_label("Highest hex")).to_have_value("1210")
    laptop.snap("painter-with-scan")
    other = evening.tab(laptop)
    other.page.goto(page.url)
    other.sees("Give the map's size first.")
    other.type("Lowest hex", "101")
    other.type("Highest hex", "0505")
    other.tap("Set the size")
    other.tap("Save for all games")
    other.sees("25 hexes are not painted. Saved.")
    page.get_by_role("button", name="Save for all games").dblclick()
    laptop.sees("is now 0101-0505")
    laptop.snap("painter-clash")
    laptop.tap("Align it")
    laptop.sees("Click the middle of a hex")
    assert "0101-1210" in maps.text(GameStore(evening.server.folder), "red-strike")


def test_the_builder_and_the_chart_editor_lose_nothing_typed(evening):
    laptop, page = evening.laptop, evening.laptop.page
    box = f"{evening.server.url}/host/box/red-strike"
    page.goto(box)
    laptop.tap("Build by hand")
    laptop.type("Title", "Fulda")
    laptop.tap("Add a unit")
    laptop.type("Name", "Tanks")
    laptop.choose("Ground unit")
    laptop.tap("Save")
    expect(page.get_by_role("link", name="Tanks")).to_have_count(1)
    laptop.type("Title", f"{page.get_by_label('Title', exact=True).input_value()} Gap")
    laptop.tap("Start a game")
    expect(page.get_by_label("Name of this game")).to_have_value("Fulda Gap")

    page.goto(f"{box}/charts/combat-track")
    laptop.type("ground, 0", "2")
    other = evening.tab(laptop)
    other.page.goto(page.url)
    other.type("ground, 0", "1")
    other.tap("Save")
    laptop.tap("Save")
    laptop.sees("it is now 1, and yours is 2")
    laptop.snap("chart-clash")
    laptop.tap("Save")
    laptop.sees("1 cell saved")
