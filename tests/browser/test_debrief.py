"""The downloaded debrief, played with no server."""

from playwright.sync_api import expect

from tests.support.served import Served

FORCES = "side,name,type,hex\nnato,Frigate,surface,0404\nwp,<b>Boat,submarine,0909"


def test_the_saved_file_plays_a_turn_and_glides_only_where_motion_is_welcome(evening, tmp_path):
    game = Served(tmp_path / "elsewhere", "red-strike", FORCES, mode="blind")
    game.do("wp", "place", unit="<b>Boat", hex="0707")
    game.do("umpire", "propose-end")
    saved = tmp_path / "debrief.html"
    saved.write_bytes(game.request("nato", "/play/debrief?download=1").data)
    screen = evening.laptop
    page = screen.page
    page.goto(saved.as_uri())
    step = "document.getElementById('next').click(), document.querySelectorAll('.gliding').length"

    assert page.evaluate(step) == 1
    screen.tap("Back")
    page.emulate_media(reduced_motion="reduce")
    assert page.evaluate(step) == 0
    expect(page.locator('.pile[data-hex="0707"]:not(.unknown)')).to_have_count(1)
    screen.tap("NATO")
    expect(page.locator('.pile.unknown[data-hex="0707"]')).to_have_count(1)
    screen.sees("<b>Boat · 0707 unseen")

    screen.tap("Back")
    page.get_by_label("Speed").select_option("4")
    screen.tap("Play")
    expect(page.locator("#story")).to_contain_text("The game is over.")
    expect(page.locator("#play")).to_have_text("Play")
    assert not screen.errors
