"""The host's forms on a slow link, with every button tapped twice, and open in two tabs."""

import pytest
from PIL import Image
from playwright.sync_api import expect

from referee.store import maps
from referee.store.game_store import GameStore

pytestmark = pytest.mark.slow_link


def test_the_painters_size_outlives_the_upload_of_a_scan(evening, tmp_path):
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
    laptop.tap("Align it")
    laptop.sees("Click the middle of a hex")
    assert "0101-1210" in maps.text(GameStore(evening.server.folder), "red-strike")
