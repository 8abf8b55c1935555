"""The map on a phone with 1,000 units in view: `uv run python -m benchmarks.crowded_map`."""

import random
import shutil
import statistics
import tempfile
import time
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from referee.engine.map import painting
from referee.store.owned import maps
from tests.support.browser import PHONE
from tests.support.served import Served
from tests.support.server import Server

UNITS = 1000
LOW, HIGH = "0101", "6050"
DRAG = """async (pinch) => {
  const board = document.getElementById("board");
  board.setPointerCapture = () => {};
  const send = (type, pointerId, clientX) =>
    board.dispatchEvent(new PointerEvent(type, { pointerId, clientX, clientY: 300 }));
  const frame = () => new Promise(requestAnimationFrame);
  send("pointerdown", 1, 200);
  if (pinch) send("pointerdown", 2, 20);
  const gaps = [];
  for (let n = 0, last = await frame(); n <= 60; n++) {
    send("pointermove", 1, 200 + 60 * Math.sin((n * Math.PI) / 30));
    const now = await frame();
    gaps.push(now - last);
    last = now;
  }
  for (const id of [1, 2]) send("pointerup", id, 200);
  return gaps;
}"""
REDRAW = """async () => {
  const start = performance.now();
  document.querySelector("[data-zoom='1.5']").click();
  document.querySelector("[data-zoom='0.667']").click();
  const board = document.querySelector("#board > svg");
  const frame = () => new Promise(requestAnimationFrame);
  while (board.style.transform) await frame();
  await frame();
  return performance.now() - start;
}"""


def crowded(folder: Path) -> Served:
    """A unit in every third hex, on terrain that changes from hex to hex: far busier than a real map."""
    chance, hexes = random.Random(1), list(painting.block(LOW, HIGH))
    rows = [f"{('nato', 'wp')[n % 2]},Unit {n},ground,{hex},6" for n, hex in enumerate(chance.sample(hexes, UNITS))]
    game = Served(folder, "red-strike", "\n".join(["side,name,type,hex,strength", *rows]))
    strokes = (f"{chance.choice(painting.GROUNDS[:6])}: {hex}" for hex in hexes)
    maps.paint(game.store, "red-strike", "\n".join([f"area: {LOW}-{HIGH}", *strokes]))
    return game


def report(page: Page, name: str) -> None:
    page.wait_for_timeout(500)
    drawn = page.locator("#board svg *").count()
    frames = [sorted(page.evaluate(DRAG, pinch)) for pinch in (False, True)]
    pan, pinch = (f"{statistics.median(gaps):.0f} / {gaps[len(gaps) * 95 // 100]:.0f} ms" for gaps in frames)
    page.wait_for_timeout(500)
    redraw = statistics.median(page.evaluate(REDRAW) for _ in range(5))
    print(f"{name}: {drawn} elements; frames (median / p95) pan {pan}, pinch {pinch}; sharp again in {redraw:.0f} ms")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        game = crowded(Path(folder))
        server = Server(game.folder)
        try:
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=["--disable-gpu"])
            page = browser.new_page(**PHONE, extra_http_headers={"Authorization": f"Bearer {game.tokens['nato']}"})
            server.call(game.tokens["nato"], "/api/view")
            start = time.perf_counter()
            page.goto(f"http://127.0.0.1:{server.port}/play/map")
            page.wait_for_selector(".pile")
            seconds = time.perf_counter() - start
            sizes = dict(page.evaluate("performance.getEntries().map((each) => [each.name, each.transferSize || 0])"))
            picture = next(size for name, size in sizes.items() if "/picture" in name)
            print(f"First load: {sum(sizes.values()) / 1000:.0f} kB in {seconds:.2f} s")
            print(f"Of that, terrain and {UNITS} units: {picture / 1000:.0f} kB")
            report(page, "As it opens")
            page.get_by_label("Show the whole map").click()
            report(page, "The whole map")
            for name, route in (("A hex's panel", f"things/{game.id_of('nato', 'Unit 0')}"), ("News", "picture")):
                times = []
                for n in range(9):
                    game.do("nato", "set-hits", unit="Unit 2", hits=n % 2 + 1)
                    start = time.perf_counter()
                    game.request("nato", f"/play/map/{route}")
                    times.append(time.perf_counter() - start)
                print(f"{name}, on the server after a change: {statistics.median(times) * 1000:.0f} ms")
        finally:
            server.kill()


if __name__ == "__main__":
    main()
