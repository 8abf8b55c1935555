"""axe-core on every kind of page, light and dark: `uv run python -m benchmarks.accessibility path/to/axe.min.js`.

axe.min.js is in the npm package axe-core. The exit status is 1 if any violation is serious or critical.
"""

import argparse
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from playwright.sync_api import Page

from benchmarks.browsing import evening_at, seated
from referee.engine.running import offers
from referee.importers.scenarios import shipped
from referee.store.owned.scenario_store import ScenarioStore
from tests.support.browser import Evening, Screen
from tests.support.served import LONG_AGO, Served
from tests.support.server import Server

PRACTICE = ("red-strike-practice", "gulf-strike-practice", "baltic-practice")
GRAVE = ("serious", "critical")
UNFOLD = "document.querySelectorAll('details').forEach((each) => (each.open = true))"
RUN = "axe.run({ resultTypes: ['violations'] }).then((found) => found.violations)"
Tour = Iterator[tuple[str, Page]]
"""Stops at each page to be checked, with its name."""


def visit(screen: Screen, server: Server, *paths: str) -> Tour:
    for path in paths:
        response = screen.page.goto(server.url + path)
        assert response and response.ok, f"{path} did not open"
        if screen.page.locator(".map, #beside:visible").count():
            screen.page.wait_for_selector("#ground > *", state="attached")
        yield path, screen.page


def seat_pages(evening: Evening, game: Served) -> Tour:
    """What a title's own modules draw: its displays, units, map and the forms of its first phase."""
    side = game.view("table").sides[0]
    view, phone, server = game.view(side), seated(evening, game, side), evening.server
    displays = [f"/play/displays/{each.id}" for each in view.game.displays.values() if each.when(view)]
    forms = [f"/play/do/{each.id}" for each in offers.usable(view, now=True)]
    yield from visit(phone, server, "/play", "/play/more", "/play/do/set-options", *displays, *forms, "/play/forces")
    yield from visit(phone, server, phone.page.locator(".roster a").first.get_attribute("href"), "/play/map")
    phone.page.context.close()
    television = seated(evening, game, "table", viewport={"width": 1920, "height": 1080})
    yield from visit(television, server, "/play")
    television.page.context.close()


def moments(evening: Evening, game: Served) -> Tour:
    """Pages that only a game under way has: results, refusals, questions and the debrief."""
    nato, wp, server = seated(evening, game, "nato"), seated(evening, game, "wp"), evening.server
    umpire = seated(evening, game, "umpire", viewport={"width": 1200, "height": 800})
    yield from visit(wp, server, "/play/do/naval-attack")
    wp.tap("Attack")
    yield "a refused form", wp.page
    yield from visit(nato, server, "/play/do/detect")
    nato.tap("Roll")
    yield "a result", nato.page
    television = seated(evening, game, "table", viewport={"width": 1920, "height": 1080})
    yield from visit(television, server, "/play")
    yield from visit(
        nato,
        server,
        "/play/log",
        "/play/import",
        "/play/position",
        "/play/alerts",
        "/play/help",
        "/play/turn",
        "/play/more?find=zone",
        "/rules/red-strike",
        "/play/map",
    )
    nato.page.get_by_label("Go to a hex").fill("1216")
    nato.page.keyboard.press("Enter")
    nato.page.wait_for_selector("#panel:visible")
    yield "a hex's panel", nato.page
    yield from visit(umpire, server, "/play", "/play/more", "/play/forces", "/play/do/correct-anything", "/as/wp")
    yield from visit(nato, server, "/play/do/propose-debrief")
    nato.tap("Propose")
    yield "waiting", nato.page
    yield from visit(wp, server, "/play")
    wp.tap("Yes, show everything")
    wp.tap("Hide")
    yield "the veil", wp.page
    yield from visit(nato, server, "/play/debrief")


def team_pages(evening: Evening, game: Served) -> Tour:
    """The game's clock stands in the past, so the home page opens with what was missed."""
    chief = seated(evening, game, "nato")
    yield from visit(chief, evening.server, "/play")
    chief.page.wait_for_selector("#missed")
    yield "what was missed", chief.page
    yield from visit(chief, evening.server, "/play/team", "/play/do/give-command", "/play/do/message", "/play/forces")


def host_pages(evening: Evening, game: Served) -> Tour:
    laptop, server, rules = evening.laptop, evening.server, game.open_game.game
    box = f"/host/box/{rules.id}"
    yield from visit(laptop, server, "/", "/quick", f"/host/new/{rules.id}", "/host/import", f"/table/{game.id}")
    yield from visit(laptop, server, f"/host/games/{game.id}/files", f"/host/maps/{rules.id}")
    yield from visit(laptop, server, *(f"{box}/charts/{id}" for id in ("combat-track", "ground-results", "terrain")))
    yield from visit(laptop, server, f"{box}/catalogue", f"{box}/catalogue/entry", box)
    laptop.tap("Import an order of battle")
    yield "an import", laptop.page
    order = {"name": "a.csv", "mimeType": "text/csv", "buffer": b"side,name,type,odd\nnato,A,base,1\nwp,B,kite,2\n"}
    laptop.page.get_by_label("Order of battle").set_input_files(order)
    laptop.tap("Preview")
    yield "an import's preview", laptop.page
    builder = f"/host/scenarios/{ScenarioStore(game.store.database).add(shipped()['red-strike-convoy'])}"
    yield from visit(laptop, server, builder, f"{builder}/unit", f"{builder}/sheet", f"/host/modules/{rules.id}")
    yield from visit(laptop, server, "/host/ready/gulf-strike-5", "/host/ready/gulf-strike-5/forces/a", "/")
    laptop.tap("Play the computer")
    yield "the first game", laptop.page
    yield from visit(laptop, server, f"/host/games/{game.id}/seats")
    laptop.page.locator("#role-nato button").first.click()
    link = laptop.page.locator("a.link").get_attribute("href")
    yield "a seat's code", laptop.page

    stranger = evening.screen()
    stranger.page.goto(link)
    yield "taking a seat", stranger.page
    stranger.page.goto(f"{server.url}/nowhere")
    yield "an error", stranger.page
    yield from visit(stranger, server, "/", "/quick", f"/quick/{rules.id}/track")
    stranger.type("Combat rating", 3)
    stranger.tap("Roll")
    yield "a quick roll's result", stranger.page


def tour(folder: Path) -> Tour:
    starts = {id: Served(folder, id) for id in PRACTICE}
    under_way = Served(folder).go_to("initiative-1")
    club = Served(folder, now=LONG_AGO)
    club.do(club.team("nato", "Anna", "The navy"), "message", to="nato", message="Look north", hex="1216")
    with evening_at(folder) as evening:
        yield from team_pages(evening, club)
        for id, game in starts.items():
            yield from ((f"{id} {name}", page) for name, page in seat_pages(evening, game))
        yield from moments(evening, under_way)
        yield from host_pages(evening, under_way)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("axe", type=Path, help="the path of axe.min.js")
    axe = parser.parse_args().axe.read_text("utf-8")
    found, count = defaultdict(list), 0
    with tempfile.TemporaryDirectory() as folder:
        for name, page in tour(Path(folder)):
            count += 1
            page.evaluate(axe)
            page.evaluate(UNFOLD)
            for scheme in ("light", "dark"):
                page.emulate_media(color_scheme=scheme)
                for each in page.evaluate(RUN):
                    found[each["impact"], each["id"], each["help"]].append((name, scheme, each["nodes"][0]["html"]))
    for (impact, id, help), places in sorted(found.items()):
        print(f"{impact}: {id}. {help}.")
        for name, scheme, html in places:
            print(f"    {name}, {scheme}: {' '.join(html.split())[:120]}")
    grave = sum(len(places) for (impact, _, _), places in found.items() if impact in GRAVE)
    print(
        f"{count} pages, each light and dark: {sum(map(len, found.values()))} violations, {grave} serious or critical."
    )
    return bool(grave)


if __name__ == "__main__":
    sys.exit(main())
