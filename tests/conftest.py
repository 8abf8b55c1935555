import gc
import os
import shutil

import pytest
from hypothesis import settings

pytest.register_assert_rewrite("tests.support")
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")
gc.set_threshold(50_000)  # As in the product.


@pytest.fixture(scope="session")
def templates(tmp_path_factory):
    """The folder of compiled templates."""
    return tmp_path_factory.mktemp("templates")


@pytest.fixture(scope="session", autouse=True)
def brisk(templates):
    from tests.support.brisk import share_compiled

    gc.freeze()
    share_compiled(templates)


@pytest.fixture(scope="session")
def chromium():
    from playwright.sync_api import sync_playwright

    from tests.support.server import NAME

    # The shell is the same engine with no window to draw, at half the cost. It keeps pages for Back only if asked.
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    path = next(filter(None, map(shutil.which, names)), None)
    flags = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
    with sync_playwright() as playwright:
        if not path and not shutil.which(playwright.chromium.executable_path):
            pytest.skip("Chromium is not installed: run `uv run playwright install chromium`.")
        browser = playwright.chromium.launch(
            executable_path=path,
            args=[*flags, "--enable-bfcache", f"--host-resolver-rules=MAP {NAME} 127.0.0.1"],
            ignore_default_args=["--disable-back-forward-cache"],
        )
        yield browser
        browser.close()


@pytest.fixture
def evening(chromium, templates, tmp_path, request):
    """A running server, with the host's page open on a laptop. SLOW_LINK=1 marks every test `slow_link`."""
    from tests.support.browser import Evening
    from tests.support.forked import ForkedServer

    server = ForkedServer(tmp_path / "data", templates)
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
