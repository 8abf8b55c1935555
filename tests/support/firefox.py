"""A phone with Firefox, driven through Marionette, since Playwright drives only its own build."""

import json
import os
import shutil
import subprocess

from marionette_driver import Wait, errors
from marionette_driver.marionette import Marionette

from tests.support.server import NAME

BINARY = next(filter(None, map(shutil.which, ("firefox-esr", "firefox"))), None)
PREFERENCES = {
    "network.dns.localDomains": NAME,
    "network.proxy.type": 0,
    "dom.w3c_touch_events.enabled": 1,
    # With ENVIRONMENT, these keep it from fetching anything of its own.
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    "app.normandy.enabled": False,
    "browser.region.network.url": "",
    "datareporting.policy.dataSubmissionEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    # Fewer processes start sooner.
    "browser.newtabpage.enabled": False,
    "dom.ipc.processPrelaunch.enabled": False,
}
ENVIRONMENT = {"MOZ_REMOTE_SETTINGS_DEVTOOLS": "1"}
_NOT_YET = (errors.NoSuchElementException, errors.StaleElementException, errors.JavascriptException)


class Firefox:
    def __init__(self, folder):
        port = Marionette.check_port_available(0)
        preferences = {**PREFERENCES, "marionette.port": port}
        lines = (f'user_pref("{name}", {json.dumps(value)});' for name, value in preferences.items())
        (folder / "user.js").write_text("\n".join(lines))
        self._log = folder / "firefox.log"
        with self._log.open("w") as log:
            command = [BINARY, "--headless", "--marionette", "--no-remote", "--profile", folder, "about:blank"]
            self._process = subprocess.Popen(command, stdout=log, stderr=log, env=os.environ | ENVIRONMENT)
        self.driver = Marionette(port=port)

    def start(self):
        self.driver.start_session(timeout=120)
        self.driver.set_window_rect(width=500, height=900)  # The narrowest that it goes.

    def close(self):
        self.driver.delete_session(send_request=False)
        self._process.kill()
        self._process.wait()

    def errors(self):
        """What our scripts have thrown."""
        return [line for line in self._log.read_text().splitlines() if f"JavaScript error: http://{NAME}" in line]

    def value(self, expression, *arguments):
        return self.driver.execute_script(f"return {expression}", arguments, sandbox=None)

    def until(self, expression, *arguments):
        """The script's value, once it has one."""
        wait = Wait(self.driver, timeout=20, ignored_exceptions=_NOT_YET)
        return wait.until(lambda _: self.value(expression, *arguments), message=f"{expression} {arguments}")

    def sees(self, text):
        self.until("document.body.innerText.includes(arguments[0])", text)

    def find(self, selector, text=""):
        """The first that shows and starts with `text`, once the page is at rest."""
        return self.until(
            """document.readyState === "complete" && !document.querySelector(".htmx-request") &&
            [...document.querySelectorAll(arguments[0])].find(
              (each) => each.checkVisibility() && each.textContent.trim().startsWith(arguments[1]))""",
            selector,
            text,
        )

    def tap(self, text, selector="a, button, summary, label.option"):
        found = self.find(selector, text)
        self.value("arguments[0].scrollIntoView({block: 'center'})", found)
        found.click()

    def touch(self, first, *others):
        """A finger comes down on the first point, and goes through the others."""
        finger = self.driver.actions.sequence("pointer", "finger", {"pointerType": "touch"})
        finger.pointer_move(*map(round, first)).pointer_down()
        for point in others:
            finger.pointer_move(*map(round, point), duration=50)
        finger.pointer_up().perform()
