"""Makes the README's pictures from the running product: `uv run python -m benchmarks.screenshots`.

Pages use the system's font. The pictures in the repository were made with Roboto, as an Android phone would show them.
"""

import base64
import io
import tempfile
from pathlib import Path

from PIL import Image

from benchmarks.browsing import evening_at
from referee.engine.running.start import Setup
from referee.engine.things import TABLE
from referee.importers.scenarios import shipped
from referee.store.computer import player_of
from referee.store.game_store import GameStore
from referee.web.seat.onlooking.table_view import last_result
from tests.support import hunting
from tests.support.browser import Evening, Screen

FOLDER = Path(__file__).parents[1] / "docs" / "screenshots"
SEED = 1
FRAMES = """<!doctype html><style>
  body { display: flex; gap: 24px; width: max-content; margin: 0; padding: 20px 24px 24px; background: #e6e1d2; }
  figure { margin: 0; color: #1f2723; font: 600 19px system-ui; text-align: center; }
  img { display: block; width: 360px; margin-top: 12px; border: 8px solid #141816; border-radius: 26px; }
</style>"""


def picture(phone: Screen) -> str:
    phone.page.wait_for_timeout(500)
    return base64.b64encode(phone.page.screenshot()).decode()


def hunt(evening: Evening) -> dict[str, str]:
    """One game, with a search in each segment until there is a contact. Nothing, if there never was."""
    phone = evening.screen()
    phone.page.goto(evening.server.host_link)
    for name in ("Play the computer", "Got it", "Map"):
        phone.tap(name)
    pictures: dict[str, str] = {}
    for segment in hunting.SEGMENTS * 2:
        hunting.await_own_move(phone, segment)
        if not pictures:
            hunting.plot_a_search(phone)
            plotted = picture(phone)
            if contact := hunting.search(phone):
                hunting.aim(phone, contact)
                pictures = {"Search": plotted, "Find, and attack": picture(phone)}
                hunting.strike(phone)
        phone.tap("Done")
    phone.tap("open the debrief", exact=False)
    return pictures and pictures | {"See what was out there": picture(phone)}


def battle(store: GameStore) -> str:
    """A game at one board, as far as its first ground combat."""
    game = store.open(store.create(Setup(shipped()["red-strike-practice"]), SEED).id)
    players = [player_of(game, side) for side in game.view(TABLE).sides]
    while not ((shown := last_result(game.view(TABLE))) and shown.result.odds and shown.result.outcome):
        assert any(player.move() for player in players), "The game ended with no ground combat."
    return game.id


def save(png: bytes, name: str) -> None:
    small = (
        Image.open(io.BytesIO(png)).convert("RGB").quantize(256, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE)
    )
    small.save(FOLDER / name, optimize=True)
    print(f"{name}: {(FOLDER / name).stat().st_size // 1000} kB")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        game = battle(GameStore(Path(folder)))
        with evening_at(Path(folder)) as evening:
            evening.laptop.page.goto(f"{evening.server.url}/table/{game}")
            evening.laptop.page.wait_for_selector(".pile")
            evening.laptop.page.wait_for_timeout(4000)  # For the dice to come to rest.
            save(evening.laptop.page.screenshot(), "table.png")
            while not (pictures := hunt(evening)):
                pass
            figures = (
                f'<figure>{said}<img src="data:image/png;base64,{png}"></figure>' for said, png in pictures.items()
            )
            page = evening.screen(viewport={"width": 1300, "height": 900}, device_scale_factor=1.25).page
            page.set_content(FRAMES + "".join(figures))
            save(page.locator("body").screenshot(), "phones.png")


if __name__ == "__main__":
    main()
