"""Lists of an army's size, on a phone."""

import pytest
from playwright.sync_api import expect

from referee.engine.running import offers
from referee.engine.running.start import Setup
from referee.store.game_store import GameStore
from tests.support.armies import army
from tests.support.browser import PHONE

TWO_SCREENS = 2 * PHONE["viewport"]["height"]
TALLEST = """async (paths) => {
  const heights = {};
  for (const path of paths) {
    const page = new DOMParser().parseFromString(await (await fetch(path)).text(), "text/html");
    document.querySelector("main").replaceWith(page.querySelector("main"));
    const lists = path.includes("/do/") ? "main fieldset" : "main";
    heights[path] = Math.max(0, ...[...document.querySelectorAll(lists)].map((each) => each.offsetHeight));
  }
  return heights;
}"""


def seated(evening, title, units, side, phase, **device):
    game = evening.create(Setup(army(title, units)), 1)
    evening.skip_to(game, phase)
    evening.open_seats(game.id)
    return game, evening.seat(side, **device)


@pytest.mark.parametrize(("title", "units", "side"), [("red-strike", 2006, "wp"), ("gulf-strike", 490, "a")])
def test_no_list_opens_more_than_two_screens_high(evening, title, units, side):
    game, phone = seated(evening, title, units, side, "initiative-1")
    view = GameStore(evening.server.folder).open(game.id).view(side)
    pages = ["more", *(f"forces?of={each}" for each in view.sides), *(f"do/{each.id}" for each in offers.usable(view))]
    heights = phone.page.evaluate(TALLEST, [f"/game/{game.id}/{page}" for page in pages])
    assert sum(map(bool, heights.values())) > 20
    assert not {path: height for path, height in heights.items() if height > TWO_SCREENS}


def test_a_formation_is_ticked_at_once_and_its_rows_come_when_it_is_opened(evening):
    game, phone = seated(evening, "red-strike", 490, "wp", "assignment")
    page = phone.page
    phone.tap("Forces")
    phone.snap("army-forces")
    page.goto(f"{evening.server.url}/game/{game.id}/do/assign-reserves")
    phone.snap("army-form")
    assert "2/6 Red" not in page.content()
    phone.tap("Red Front 2")
    page.get_by_label("All of Red Army 6").check()
    phone.tap("Red Army 6")
    expect(page.get_by_label("2/6 Red")).to_be_checked()
    page.get_by_label("2/6 Red").uncheck()
    expect(page.get_by_label("All of Red Army 6")).not_to_be_checked()
    phone.snap("army-ticked")
    sent = page.evaluate("[...new FormData(document.querySelector('main form'))].map(([name]) => name)")
    assert (sent.count("units"), sent.count("all:units")) == (9, 0)
