import gc
import os
import shutil

import pytest
from flask import Flask
from hypothesis import settings
from jinja2 import FileSystemBytecodeCache

pytest.register_assert_rewrite("tests.support")
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def brisk(tmp_path_factory):
    """Garbage is collected as seldom as in the product, and the many apps share their compiled templates."""
    gc.set_threshold(50_000)
    gc.freeze()
    Flask.jinja_options = {"bytecode_cache": FileSystemBytecodeCache(tmp_path_factory.mktemp("templates"))}


@pytest.fixture(scope="session")
def chromium():
    from playwright.sync_api import sync_playwright

    from tests.support.server import NAME

    path = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    flags = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
    with sync_playwright() as playwright:
        if not path and not shutil.which(playwright.chromium.executable_path):
            pytest.skip("Chromium is not installed: run `uv run playwright install chromium`.")
        browser = playwright.chromium.launch(
            executable_path=path,
            args=[*flags, f"--host-resolver-rules=MAP {NAME} 127.0.0.1"],
            ignore_default_args=["--disable-back-forward-cache"],
        )
        yield browser
        browser.close()


@pytest.fixture
def evening(chromium, tmp_path, request):
    """A running server, with the host's page open on a laptop. SLOW_LINK=1 marks every test `slow_link`."""
    from tests.support.browser import Evening
    from tests.support.server import Server

    server = Server(tmp_path / "data")
    table = Evening(chromium, server, bool(request.node.get_closest_marker("slow_link") or os.environ.get("SLOW_LINK")))
    yield table
    for screen in table.screens:
        screen.page.context.close()
    server.kill()
    assert not [error for screen in table.screens for error in screen.errors]


@pytest.fixture
def toy(monkeypatch):
    """Installs the tiny title in tests/support/toy.py, and gives the arguments that start a game of it."""
    from referee.rules import games
    from tests.support.toy import GAME, SCOUTS

    monkeypatch.setitem(games(), GAME.id, GAME)
    return GAME.id, SCOUTS
