"""The server as a process: starting, and what a clean stop leaves."""

import shutil
import signal
import sys

import pytest

from referee.store.database import FILE_NAME
from referee.store.game_store import GameStore
from tests.support.served import Served
from tests.support.server import Server


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_after_a_clean_stop_the_one_file_holds_every_game(tmp_path, stop):
    server = Server(tmp_path / "data")
    game = Served(server.folder)
    fields = {"unit": game.id_of("nato", "Eagle 1"), "hits": 1}
    game.store.database.close()
    assert server.call(game.tokens["nato"], "/api/actions", {"action": "set-hits", "fields": fields})[0] == 200
    server.process.send_signal(stop)
    assert server.process.wait(30) == 0
    server.kill()

    (tmp_path / "copy").mkdir()
    shutil.copy(server.folder / FILE_NAME, tmp_path / "copy")
    assert GameStore(tmp_path / "copy").open(game.id).view("nato").lookup(fields["unit"]).hits == 1


def test_it_serves_while_the_browser_has_not_returned(tmp_path, monkeypatch):
    """This browser lasts as long as the server does."""
    browser = tmp_path / "browser.py"
    browser.write_text("import os, time\nserver = os.getppid()\nwhile os.getppid() == server: time.sleep(0.1)")
    monkeypatch.setenv("BROWSER", f"{sys.executable} {browser} %s")
    server = Server(tmp_path / "data", flags=())
    try:
        assert server.call("", "/api/view")[0] == 401
    finally:
        server.kill()
