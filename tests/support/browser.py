"""Chromium at a table: one laptop and some phones."""

import os
import re
from pathlib import Path

from playwright.sync_api import expect

from referee.store.game_store import GameStore

PHONE = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True, "device_scale_factor": 2}
LATENCY_MS = 400
FOLDED = "xpath=ancestor::details[not(@open)]/summary"


class Screen:
    """One device. `taps` counts what a player's thumb would do. On a slow link it taps every button twice."""

    def __init__(self, context, is_slow=False):
        self.page, self.taps, self.errors, self.is_slow = context.new_page(), 0, [], is_slow
        if is_slow:
            link = context.new_cdp_session(self.page)
            link.send("Network.enable")
            unlimited = {"offline": False, "downloadThroughput": -1, "uploadThroughput": -1}
            link.send("Network.emulateNetworkConditions", {"latency": LATENCY_MS, **unlimited})
        self.page.set_default_timeout(20_000)
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", lambda line: "Content Security" in line.text and self.errors.append(line.text))

    def _settle(self):
        self.page.wait_for_load_state()
        expect(self.page.locator(".htmx-request")).to_have_count(0)

    def tap(self, name, exact=True):
        """A button, a link or a folded section, by its text. A link under a folded topic costs one tap more."""
        self.taps += 1
        found = self.page.get_by_role("button", name=name, exact=exact).or_(
            self.page.get_by_role("link", name=name, exact=exact)
        )
        found = found.or_(self.page.locator("summary").get_by_text(name, exact=exact))
        link = self.page.get_by_role("link", name=name, exact=exact, include_hidden=True)
        topic = self.page.locator("details.topic:not([open])", has=link)
        if not found.count() and topic.count():
            self.taps += 1
            topic.first.locator("summary").click()
        if not found.count() and link.count():
            self.unfold(link.first)
        self.press(found.first)

    def unfold(self, target):
        for _ in range(target.locator(FOLDED).count()):
            self.taps += 1
            target.locator(FOLDED).first.click()

    def _tap_twice(self, target):
        with self.page.expect_response(
            lambda reply: reply.request.redirected_from or (reply.request.method == "POST" and reply.status != 303)
        ):
            target.dblclick(delay=40)
        self.page.wait_for_timeout(100)

    def press(self, target):
        if self.is_slow and target.evaluate("each => each.form?.method === 'post' && each.type === 'submit'"):
            self._tap_twice(target)
        else:
            target.click()
        self._settle()

    def choose(self, text, group=None):
        """An option whose label starts with `text`, unfolding its list if need be."""
        scope = self.page.get_by_role("group", name=group, exact=True) if group else self.page
        option = scope.locator("label.option").filter(has_text=re.compile(rf"^\s*{re.escape(text)}")).first
        option.wait_for(state="attached")
        self.unfold(option)
        self.taps += 1
        option.click()
        self._settle()

    def type(self, label, text):
        self.taps += 1
        field = self.page.get_by_label(label, exact=True)
        field.fill(str(text))
        field.blur()
        self._settle()

    def at(self, hex):
        """Where a hex is on the screen, going by the number printed in it."""
        expect(self.page.locator("#board > svg:has(.hex-number)")).to_have_css("transform", "none")
        return self.page.evaluate(
            """(hex) => {
              const number = [...document.querySelectorAll(".hex-number")].find((each) => each.textContent === hex);
              const box = number.getBoundingClientRect();
              return [box.x + box.width / 2, box.y + box.height / 2];
            }""",
            hex,
        )

    def tap_hex(self, hex):
        self.taps += 1
        place = self.at(hex)
        is_in_sight = "([x, y]) => Boolean(document.elementFromPoint(x, y)?.closest('#board'))"
        assert self.page.evaluate(is_in_sight, place), f"{hex} is out of sight"
        self.page.touchscreen.tap(*place)
        self._settle()

    def sees(self, text):
        expect(self.page.locator("body")).to_contain_text(text, timeout=20_000, use_inner_text=True)

    @property
    def text(self):
        return self.page.locator("body").inner_text()

    def snap(self, name):
        """Check that the page fits the screen. With SCREENSHOTS set to a folder, keep a picture of it too."""
        assert self.page.evaluate("document.documentElement.scrollWidth") <= self.page.viewport_size["width"], name
        sizes = "fields => fields.map((each) => parseFloat(getComputedStyle(each).fontSize))"
        assert min(self.page.locator("input, select, textarea").evaluate_all(sizes), default=16) >= 16, "iOS would zoom"
        if folder := os.environ.get("SCREENSHOTS"):
            # Hiding the caret leaves a style attribute behind, which the page's security policy then reports.
            self.page.screenshot(path=Path(folder) / f"{name}.png", caret="initial")


class Evening:
    def __init__(self, browser, server, is_slow=False):
        self.browser, self.server, self.screens, self.is_slow = browser, server, [], is_slow
        self.laptop = self.screen(viewport={"width": 1200, "height": 800})
        self.laptop.page.goto(server.host_link)

    def screen(self, **device):
        self.screens.append(Screen(self.browser.new_context(**(device or PHONE)), self.is_slow))
        return self.screens[-1]

    def create(self, setup, seed):
        return GameStore(self.server.folder).create(setup, seed)

    def skip_to(self, game, phase):
        """The umpire ends phases until this one begins."""
        while self.server.call(game.tokens["table"], "/api/view")[1]["turn"]["phase"] != phase:
            assert self.server.call(game.tokens["umpire"], "/api/actions", {"action": "next-phase"})[0] == 200

    def lift_the_fog(self, proposer, other):
        """One phone proposes it and the other agrees."""
        proposer.page.goto(f"{self.server.url}/play/do/propose-debrief")
        proposer.tap("Propose")
        other.tap("Yes, show everything")

    def open_seats(self, game):
        self.laptop.page.goto(f"{self.server.url}/host/games/{game}/seats")

    def seat(self, role, **device):
        """A new phone scans the code for `role` from the laptop's page of seats."""
        page = self.laptop.page
        self.laptop.press(page.locator(f"#role-{role} button").first)
        phone = self.screen(**device)
        phone.page.goto(page.locator("a.link").get_attribute("href"))
        phone.tap("Take this seat")
        return phone

    def tab(self, beside):
        """Another tab of the same browser."""
        self.screens.append(Screen(beside.page.context, self.is_slow))
        return self.screens[-1]


def finish(phase, *phones):
    for phone in phones:
        phone.page.locator("#status h1", has_text=phase).wait_for()
        phone.tap("Done")
