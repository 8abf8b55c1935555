"""A real server and Chromium, for scripts that look at pages."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.support.browser import PHONE, Evening, Screen
from tests.support.served import Served
from tests.support.server import NAME, Server


@contextmanager
def evening_at(folder: Path) -> Iterator[Evening]:
    """Serves the games already in `folder`."""
    flags = ["--disable-gpu", f"--host-resolver-rules=MAP {NAME} 127.0.0.1"]
    server = Server(folder)
    try:
        with sync_playwright() as playwright:
            yield Evening(playwright.chromium.launch(executable_path=shutil.which("chromium"), args=flags), server)
    finally:
        server.kill()


def seated(evening: Evening, game: Served, role: str, **device: object) -> Screen:
    return evening.screen(**(device or PHONE), extra_http_headers={"Authorization": f"Bearer {game.tokens[role]}"})
