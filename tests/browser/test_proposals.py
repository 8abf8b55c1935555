"""Terrain from the scan, on a phone."""

from dataclasses import replace

from playwright.sync_api import expect

from referee.engine.map import map_text
from referee.store.game_store import GameStore
from referee.store.owned import maps, scans
from referee.store.owned.scenario_store import ScenarioStore
from tests.support.drawn_map import DrawnMap
from tests.support.pictures import as_file
from tests.support.play import scenario_of


def test_a_few_examples_and_a_correction_paint_the_whole_map(evening):
    drawn, store = DrawnMap(), GameStore(evening.server.folder)
    examples = f"{drawn.strokes()}\ncomplete:"
    id = ScenarioStore(store.database).add(replace(scenario_of("red-strike"), extras={"map": examples}))
    shelf = scans.shelf_for("red-strike", id)
    scans.keep(store.database, shelf, "numbered", as_file(drawn.image()))
    scans.align(store.database, shelf, "numbered", drawn.points)
    before = maps.text(store, "red-strike", id)
    phone = evening.screen()
    page = phone.page
    page.goto(evening.server.host_link)
    page.goto(f"{evening.server.url}/host/maps/red-strike/scenarios/{id}/numbered")
    phone.sees("Saved.")
    phone.tap("Propose the rest")

    # The table is like no example, so its hexes are the least certain.
    expect(page.locator("#cards li")).to_have_count(8)
    assert set(page.locator("#cards .number").all_inner_texts()[:4]) == set(drawn.table)
    page.get_by_label("What 0907 is").select_option(label="Leave out")
    phone.snap("proposals")
    phone.tap("Back to painting")
    phone.tap("Propose the rest")
    phone.sees("Leave out 3")

    phone.tap("Rivers", exact=False)
    wrong = page.locator("#cards li", has=page.locator(".is-river")).first
    dry = wrong.locator(".number").inner_text()
    wrong.get_by_role("button").click()
    page.get_by_role("button", name="Confirm these 8").dblclick()
    expect(page.locator("#cards")).not_to_contain_text(dry)
    assert maps.text(store, "red-strike", id) == before

    maps.paint(store, "red-strike", "city: 0803", id)
    phone.tap("Accept the rest")
    phone.tap("Make the 4 left out impassable")
    phone.sees("Every hex is painted")
    phone.tap("Save")
    phone.sees("Saved.")
    saved = map_text.read(maps.text(store, "red-strike", id), ())
    wanted = drawn.terrain | dict.fromkeys(drawn.table, "impassable") | {"0803": "city"}
    assert all(word in saved.features[hex] for hex, word in wanted.items())
    assert saved.hexes_with("coast") == set(drawn.coast)
    assert set(map("/".join, saved.hexsides)) == set(drawn.river) - {dry}
    assert not saved.complete
