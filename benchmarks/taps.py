"""From a tap until the next screen is drawn, beside the first release: `uv run python -m benchmarks.taps`.

2,006 units, in Chromium at 360 px with the processor slowed four times and 30 ms of latency. It needs the git history.
"""

import json
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from playwright.sync_api import Browser, Page, sync_playwright

from referee.importers.scenarios import scenario_text
from tests.support.armies import army
from tests.support.browser import PHONE
from tests.support.server import Server

RELEASE = "ed0438d"
ROOT = Path(__file__).parents[1]
ROUNDS = 7
LATER_WORDS = re.compile(r"^(river|road|rail|supply|control|complete)\b.*\n?", re.MULTILINE)
"""The release's map knows none of these, and so has less to draw."""
STOPWATCH = """
addEventListener("click", () => (sessionStorage.tapped = performance.timeOrigin + performance.now()), true);
const isShown = (each) => each.checkVisibility() && !each.closest("[data-old]");
(function watch() {
  const { tapped, wanted } = sessionStorage;
  if (tapped && wanted && [...document.querySelectorAll(wanted)].slice(0, 1).some(isShown)) {
    sessionStorage.clear();
    setTimeout(() => (window.took = performance.timeOrigin + performance.now() - tapped));
  }
  requestAnimationFrame(watch);
})();
"""
ARM = """(wanted) => {
  sessionStorage.clear();
  sessionStorage.wanted = wanted;
  window.took = undefined;
  document.querySelector("main").dataset.old = "yes";
}"""
TAPS = {
    "Forces": (".tabs a[href$='/forces']", "main"),
    "Log": (".tabs a[href$='/log']", "main"),
    "Map": (".tabs a[href$='/map']", "body:not(:has([data-old])) #piles > *"),
    "More": (".tabs a[href$='/more']", "main"),
    "Now": (".tabs a:first-child", "main #status"),
    "An action's form": ("main a[href$='/do/move-ground']", "main form"),
    "Now, again": (".tabs a:first-child", "main #status"),
}


class Version:
    """One version of the product, serving a game in its first movement segment."""

    def __init__(self, source: Path, scenario: str, folder: Path, browser: Browser) -> None:
        folder.mkdir()
        (folder / "army.toml").write_text(scenario)
        command = [sys.executable, "-m", "referee", "new", folder / "army.toml", "--data", folder, "--json"]
        self.seats = json.loads(subprocess.run(command, cwd=source, check=True, capture_output=True).stdout)["seats"]
        self.server = Server(folder, source=source)
        for _ in range(2):
            self.server.call(self.seats["umpire"], "/api/actions", {"action": "next-phase"})
        self.page = self._phone(browser)

    def _phone(self, browser: Browser) -> Page:
        page = browser.new_page(**PHONE, extra_http_headers={"Authorization": f"Bearer {self.seats['wp']}"})
        page.add_init_script(STOPWATCH)
        page.goto(f"http://127.0.0.1:{self.server.port}/play")
        device = page.context.new_cdp_session(page)
        device.send("Emulation.setCPUThrottlingRate", {"rate": 4})
        device.send("Network.enable")
        unlimited = {"offline": False, "downloadThroughput": -1, "uploadThroughput": -1}
        device.send("Network.emulateNetworkConditions", {"latency": 30, **unlimited})
        return page

    def round(self, n: int) -> Iterator[tuple[str, float]]:
        """The game changes before each, so that nothing is answered from what was worked out in the last."""
        unit = next(u for u in self.server.call(self.seats["wp"], "/api/view")[1]["units"] if u["name"] == "1/1 Red")
        hit = {"action": "set-hits", "fields": {"unit": unit["id"], "hits": n % 2 + 1}}
        self.server.call(self.seats["wp"], "/api/actions", hit)
        for name, (target, wanted) in TAPS.items():
            self.page.wait_for_timeout(500)
            self.page.evaluate(ARM, wanted)
            self.page.locator(target).first.click()
            yield name, self.page.wait_for_function("() => window.took", polling=200).json_value()


def main() -> None:
    scenario = army("red-strike", 2006)
    plain = replace(scenario, extras={"map": LATER_WORDS.sub("", scenario.extras["map"])})
    with tempfile.TemporaryDirectory() as name, sync_playwright() as playwright:
        folder = Path(name)
        subprocess.run(["git", "archive", RELEASE, "-o", folder / "release.tar"], cwd=ROOT, check=True)
        shutil.unpack_archive(folder / "release.tar", folder / "release")
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=["--disable-gpu"])
        old = Version(folder / "release", re.sub(r"format = \d+", "", scenario_text(plain)), folder / "old", browser)
        new = Version(ROOT, scenario_text(scenario), folder / "new", browser)
        times: dict[tuple[str, Version], list[float]] = defaultdict(list)
        try:
            for n in range(ROUNDS):
                for version in (old, new):
                    for tap, ms in version.round(n):
                        times[tap, version].append(ms)
        finally:
            old.server.kill()
            new.server.kill()
    print(f"Medians of {ROUNDS - 1} rounds; the first round, with nothing cached, in brackets.")
    for tap in TAPS:
        (first_then, *then), (first_now, *now) = times[tap, old], times[tap, new]
        was, took = statistics.median(then), statistics.median(now)
        print(f"{tap:18} {was:5.0f} ms ({first_then:.0f}) → {took:5.0f} ms ({first_now:.0f}): {took / was:.2f}")


if __name__ == "__main__":
    main()
