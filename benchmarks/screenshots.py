"""Makes the README's picture from a double-blind practice game: `uv run python -m benchmarks.screenshots`.

Pages use the system's font. The picture in the repository was made with Roboto, as an Android phone would show it.
"""

import base64
import io
import tempfile
from pathlib import Path

from PIL import Image

from benchmarks.browsing import evening_at, seated
from tests.support.browser import Evening, Screen
from tests.support.served import Served

PICTURE = Path(__file__).parents[1] / "docs" / "screenshots" / "phones.png"
SEED = 1
FRAMES = """<!doctype html><style>
  body { display: flex; gap: 24px; width: max-content; margin: 0; padding: 20px 24px 24px; background: #e6e1d2; }
  figure { margin: 0; color: #1f2723; font: 600 19px system-ui; text-align: center; }
  img { display: block; width: 360px; margin-top: 12px; border: 8px solid #141816; border-radius: 26px; }
</style>"""


def picture(phone: Screen) -> str:
    return base64.b64encode(phone.page.screenshot()).decode()


def map_of(phone: Screen) -> str:
    phone.tap("Map")
    phone.page.wait_for_selector(".pile")
    phone.page.get_by_label("Go to a hex").fill("1811")
    phone.page.keyboard.press("Enter")
    phone.page.get_by_role("button", name="Close").click()
    phone.page.wait_for_timeout(500)
    return picture(phone)


def screens(evening: Evening, game: Served) -> dict[str, str]:
    """WP flies a raid, and NATO's CAP meets it."""
    nato, wp = seated(evening, game, "nato"), seated(evening, game, "wp")
    nato.page.goto(f"{evening.server.url}/play")
    wp.page.goto(f"{evening.server.url}/play")
    wp.tap("Launch a mission")
    wp.choose("Fencer 1", "To strike or patrol")
    wp.tap("Launch")
    wp.tap("Move along a path")
    wp.page.locator("label.option", has_text="Fencer 1").click()
    wp.sees("Hexes after")
    wp.type("Turning points", "1916")
    wp.tap("Move")
    nato.sees("Fencer 1")
    home = picture(nato)
    return {"What WP knows": map_of(wp), "What NATO knows": map_of(nato), "NATO's CAP meets a raid": home}


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        game = Served(Path(folder), mode="blind", seed=SEED)
        game.do("nato", "place-cap", unit="Eagle 1", hex="1817")
        game.go_to("initiative-1")
        with evening_at(game.folder) as evening:
            figures = (
                f'<figure>{caption}<img src="data:image/png;base64,{png}"></figure>'
                for caption, png in screens(evening, game).items()
            )
            page = evening.screen(viewport={"width": 1300, "height": 900}, device_scale_factor=1.25).page
            page.set_content(FRAMES + "".join(figures))
            whole = Image.open(io.BytesIO(page.locator("body").screenshot())).convert("RGB")
    PICTURE.parent.mkdir(exist_ok=True)
    whole.quantize(256, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE).save(PICTURE, optimize=True)
    print(f"{PICTURE}: {PICTURE.stat().st_size // 1000} kB")


if __name__ == "__main__":
    main()
