"""The map on a phone, and the painter on the laptop."""

from importlib import resources
from itertools import product
from math import sqrt

from PIL import Image, ImageDraw
from playwright.sync_api import expect

from referee.engine import hexes
from referee.engine.map import painting, terrain
from referee.rules.strike.counters.units import where
from tests.support.served import Served

FORCES = """side,name,type,model,hex,strength,capacity,ma,ss,ecm
nato,Hunter,submarine,SSN,0503,,2,12,8,6
nato,First,ground,,,8,,,,
nato,Second,ground,,,6,,,,
nato,Third <b>,ground,,,4,,,,
wp,Tank,ground,,0709,12,,,,
wp,Raider,submarine,SSN,2001,,2,12,7,5
"""
MAP = "area: 0101-2020\nclear: 0101-2020\nsea: 0101-2006\ncoast: 0107-2007\nsector North: 0107-2020"


def swipe(phone, *fingers):
    """Each finger goes from one point to another."""
    session = phone.page.context.new_cdp_session(phone.page)
    for n in range(5):
        points = [{"x": a + (c - a) * n / 4, "y": b + (d - b) * n / 4} for (a, b), (c, d) in fingers]
        session.send("Input.dispatchTouchEvent", {"type": "touchMove" if n else "touchStart", "touchPoints": points})
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def seated_at_map(evening, game):
    evening.open_seats(game.id)
    phone = evening.seat("nato")
    phone.tap("Map")
    return phone


def hex_of(game, name):
    game.open_game.catch_up()
    truth = game.view("umpire")
    return where(truth, truth.lookup(game.id_of("umpire", name)))


def test_setting_up_moving_and_noting_by_taps(evening):
    game = Served(evening.server.folder, "red-strike", FORCES, mode="blind", track_sequence=False)
    game.open_game.run(lambda t: t.add(terrain.ScenarioMap(text=MAP)))
    phone = seated_at_map(evening, game)
    page = phone.page
    expect(page.locator(".pile")).to_have_count(2)

    x, y = phone.at("0505")
    swipe(phone, ((150, 300), (170, 260)))
    assert [round(n) for n in phone.at("0505")] == [round(x + 20), round(y - 40)]
    step = phone.at("0506")[1] - phone.at("0505")[1]
    swipe(phone, ((100, 300), (90, 300)), ((200, 300), (210, 300)))
    assert round((phone.at("0506")[1] - phone.at("0505")[1]) / step, 1) == 1.2

    phone.tap("Set up (3)")
    phone.sees("Tap the hex for First.")
    phone.tap_hex("0405")
    phone.sees("First cannot be in 0405: it is sea.")
    phone.snap("map-set-up-refused")
    phone.tap("Do it anyway")
    expect(page.locator(".pile[data-hex='0405']")).to_have_count(1)
    phone.tap("Back")
    for hex in ("0407", "0507", "0507"):
        phone.tap_hex(hex)
    phone.sees("Every unit is placed.")
    expect(page.locator(".pile[data-hex='0507'] .count")).to_have_text("2")
    phone.snap("map-set-up")
    phone.tap("Done")
    assert [hex_of(game, name) for name in ("First", "Second", "Third <b>")] == ["0407", "0507", "0507"]
    phone.tap_hex("0507")
    phone.sees("Third <b>")
    page.get_by_label("Private note").fill("Hold here")
    phone.tap("Save note")
    expect(page.locator("use.note[data-hex='0507']")).to_have_count(1)

    for side in ("nato", "wp"):
        game.post(side, "declare-ready", anyway=True)
    phone.tap_hex("0503")
    expect(page.locator(".ring.reach")).to_contain_text(["Detects submarine 1", "Detects surface 2"])
    page.locator("[data-target=path]").first.click()
    phone.tap_hex("0505")
    phone.tap_hex("0408")
    phone.sees("cannot enter 0408")
    phone.tap("Back")
    phone.tap_hex("0705")
    phone.sees("4 hexes, 4 of 12 MP.")

    was = phone.at("0505")
    fields = {"unit": game.id_of("wp", "Tank"), "hex": "0809"}
    assert (
        evening.server.call(game.tokens["wp"], "/api/actions", {"action": "place", "fields": fields, "key": "k"})[0]
        == 200
    )
    expect(page.locator(".pile[data-hex='0809']")).to_have_count(1)
    assert phone.at("0505") == was
    phone.sees("0503 › 0505 › 0705")
    phone.snap("map-path")
    page.locator("#plotting .primary").click()
    expect(page.locator(".pile[data-hex='0705']")).to_have_count(1)
    assert hex_of(game, "Hunter") == "0705"

    phone.tap("Strategic map")
    phone.sees("No terrain is painted yet")
    expect(page.locator(".pile")).to_have_count(0)
    phone.tap("Operational map")
    page.reload()
    assert phone.at("0505") == was


def _scan(path):
    """A sheet of 20-pixel hexes, with a black dot in 0606. Gives each hex's place, as a share of the sheet."""

    def centre(hex):
        column, row = hexes.numbers(hex)
        return 30 * column + 40, 20 * sqrt(3) * (row + (column % 2 == 0) / 2) + 25

    sheet = Image.new("RGB", (480, 450), "wheat")
    for hex in painting.block("0101", "1210"):
        ImageDraw.Draw(sheet).regular_polygon(
            (*centre(hex), 20), 6, fill="black" if hex == "0606" else None, outline="gray"
        )
    sheet.save(path)
    return lambda hex: (centre(hex)[0] / 480, centre(hex)[1] / 450)


def test_painting_by_dragging_and_aligning_a_scan(evening, tmp_path):
    game = Served(evening.server.folder, "red-strike")
    phone, laptop = seated_at_map(evening, game), evening.laptop
    page = laptop.page
    phone.sees("No terrain is painted yet")
    page.goto(f"{evening.server.url}/host/maps/red-strike")
    laptop.type("Lowest hex", "101")
    laptop.type("Highest hex", "1210")
    laptop.tap("Set the size")
    laptop.sees("120 hexes are not painted.")

    def drag(*through):
        points = [laptop.at(hex) for hex in through]
        page.mouse.move(*points[0])
        page.mouse.down()
        page.mouse.move(*points[-1])
        page.mouse.up()

    drag("0101", "0110")
    laptop.sees("110 hexes are not painted.")
    drag("0501", "0503")
    laptop.sees("107 hexes are not painted.")
    laptop.tap("Undo")
    laptop.sees("110 hexes are not painted.")
    laptop.choose("Air defense sector")
    laptop.type("Its name", "2 ATAF")
    drag("0303", "0306")
    expect(page.locator(".region.sector")).to_have_text("2 ATAF")
    laptop.choose("Clear")
    laptop.choose("Fill")
    drag("0707")
    laptop.sees("Every hex is painted. Not saved yet.")
    laptop.snap("painter")
    laptop.tap("Save for all games")
    expect(phone.page.locator(".region.sector")).to_have_text("2 ATAF")
    game.restart()
    assert [terrain.features(game.view("nato"), hex) for hex in ("0105", "0502")] == [{"sea"}, {"land", "clear"}]

    share = _scan(tmp_path / "scan.png")
    laptop.tap("A scan to paint over")
    page.get_by_label("Picture").set_input_files(tmp_path / "scan.png")
    laptop.tap("Upload")
    laptop.sees("Saved.")
    laptop.tap("Align it")

    def on_scan(screen, hex):
        box = screen.page.locator("#board image").bounding_box()
        return box["x"] + share(hex)[0] * box["width"], box["y"] + share(hex)[1] * box["height"]

    for hex in ("0101", "1102", "0210"):
        page.mouse.click(*on_scan(laptop, hex))
        page.get_by_label("Hex at this point").last.fill(hex)
    laptop.snap("painter-points")
    laptop.tap("Align")
    laptop.sees("The scan is aligned.")
    laptop.snap("painter-scan")

    expect(phone.page.locator("#board image")).to_have_count(0)
    phone.page.get_by_label("Layers").click()
    phone.choose("The scan of the map")
    phone.tap("Show the whole map")
    phone.snap("map-scan")
    phone.page.touchscreen.tap(*on_scan(phone, "0906"))
    phone.sees("Hex 0906")


def test_the_browser_and_the_engine_agree_on_every_grid(chromium):
    cases = list(product(hexes.GRIDS, painting.RUNS, ("1010", "1111", "J11")))
    page = chromium.new_page()
    found = page.evaluate(
        """async ([source, cases]) => {
          const { Lattice } = await import(`data:text/javascript,${encodeURIComponent(source)}`);
          return cases.map(([grid, runs, hex]) => {
            const [low, high] = hex[0] === "J" ? ["A0", "Z99"] : ["0000", "9999"];
            const lattice = new Lattice({ low, high, runs, grid });
            const [x, y] = lattice.centre(hex);
            const angles = Array.from({ length: 12 }, (_, n) => n * 0.52);
            const around = angles.map((angle) => lattice.at(x + 14 * Math.cos(angle), y + 14 * Math.sin(angle)));
            return [...new Set(around)].sort();
          });
        }""",
        [(resources.files("referee") / "static/map/lattice.js").read_text("utf-8"), cases],
    )
    page.close()
    assert found == [sorted(hexes.neighbours(hex, grid)) for grid, _, hex in cases]
