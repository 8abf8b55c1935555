"""Painting rivers, roads and control on a scenario's own map, with a mouse and with a finger."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from referee.engine.map import map_text
from referee.store.game_store import GameStore
from referee.store.owned import maps
from referee.store.owned.scenario_store import ScenarioStore
from tests.support.play import scenario_of

WEST = [f"0{column}0{row}" for column in (1, 2) for row in range(1, 6)]


def middle(page, *hexes):
    """The point on the screen among some hexes, going by the numbers printed in them."""
    return page.evaluate(
        """(hexes) => {
          const printed = [...document.querySelectorAll(".hex-number")];
          const numbers = printed.filter((each) => hexes.includes(each.textContent));
          const mean = (axis) => numbers.reduce((sum, each) => sum + +each.getAttribute(axis), 0) / numbers.length;
          const { x, y } = new DOMPoint(mean("x"), mean("y") + 5.4).matrixTransform(numbers[0].getScreenCTM());
          return [x, y];
        }""",
        hexes,
    )


@pytest.mark.parametrize("by", ["mouse", "finger"])
def test_a_quick_drag_leaves_an_unbroken_river_or_road(evening, by):
    store = GameStore(evening.server.folder)
    id = ScenarioStore(store.database).add(scenario_of("red-strike"))
    plain = replace(scenario_of("red-strike"), title="Plain", extras={"map": "area: 0101-0505\nclear: 0101-0505"})
    ScenarioStore(store.database).add(plain)
    screen = evening.laptop if by == "mouse" else evening.screen()
    page = screen.page
    page.goto(evening.server.host_link)
    page.goto(f"{evening.server.url}/host/scenarios/{id}")
    screen.tap("Map: the box's")
    page.get_by_label("Begin from").select_option(label="The map of Plain")
    screen.snap(f"scenario-map-{by}")
    screen.tap("Give it its own map")
    screen.sees("Every hex is painted. Saved.")
    session = page.context.new_cdp_session(page)

    def drag(*through):
        """The browser reports these points and none between."""
        points = [middle(page, *place.split("/")) for place in through]
        with page.expect_response("**/strokes?"):
            for n, (x, y) in enumerate(points):
                if by == "finger":
                    touch = {"type": "touchMove" if n else "touchStart", "touchPoints": [{"x": x, "y": y}]}
                    session.send("Input.dispatchTouchEvent", touch)
                else:
                    page.mouse.move(x, y)
                    if not n:
                        page.mouse.down()
            if by == "finger":
                session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
            else:
                page.mouse.up()
        expect(page.locator("#over path")).to_have_count(0)

    screen.choose("River")
    drag("0201/0301/0302", "0204/0205/0305")
    drag("0201/0301")
    drag("0205/0305")
    screen.choose("Railway")
    drag("0101", "0105", "0104")
    drag("0501", "0505")
    screen.tap("Undo")
    screen.choose("Blocked hexside")
    drag("0402/0403")
    page.locator("label:has([data-kind=across][value=road])").click()
    drag("0102", "0504")
    screen.choose("Erase")
    drag("0504", "0403")
    screen.choose("Erase")
    screen.choose("Control at the start")
    screen.choose("Fill")
    screen.choose("Stop at rivers")
    page.get_by_label("Held by").select_option("wp")
    drag("0101")
    screen.choose("Supply source")
    screen.choose("One hex")
    drag("0105")
    screen.choose("Rivers")
    screen.sees("Not saved yet.")
    screen.snap(f"painter-ways-{by}")
    screen.tap("Save")
    screen.sees("Saved.")
    painted = map_text.read(maps.text(store, "red-strike", id), ())
    drawn = {word: " ".join(map("/".join, sides)) for word, sides in painted.by_side_word().items()}
    assert drawn == {
        "river": "0201/0301 0201/0302 0202/0302 0202/0303 0203/0303 0203/0304 0204/0304 0204/0305 0205/0305",
        "blocked": "0402/0403",
        "road": "0102/0202 0202/0303 0303/0403",
        "rail": "0101/0102 0102/0103 0103/0104",
    }
    assert (painted.labels["control"], painted.labels["supply"]) == (dict.fromkeys(WEST, "wp"), {"0105": "nato"})
    assert painted.complete == {"rivers"}
