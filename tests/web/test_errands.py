import subprocess
import sys
import threading

from referee.engine.errors import Refusal
from referee.web.errands import KEPT, Errands
from tests.support.served import Served


def test_long_work_shows_its_progress_and_holds_up_no_game(tmp_path, toy):
    game, has_begun, may_end = Served(tmp_path, *toy), threading.Event(), threading.Event()

    def work(progress):
        progress(0.25, "Reading the pieces")
        has_begun.set()
        may_end.wait()

    page = "/host/progress/" + game.site.errands.begin("Reading", work, "/", lambda id: "/onward")
    has_begun.wait()
    waiting = game.host().get(page)
    assert "Refresh" in waiting.headers and 'value="0.25"' in waiting.text and "Reading the pieces" in waiting.text
    game.do("red", "sneak", unit="Fox", hex="0606")
    may_end.set()
    while "Refresh" in (ended := game.host().get(page)).headers:
        pass
    assert ended.location == "/onward"


def test_a_server_starts_without_numpy():
    start = "import sys, referee.cli; from referee.web import app; app._blueprints(); sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", start]).returncode == 0


def refuse(progress):
    raise Refusal("That is no picture.")


def test_only_later_results_push_a_result_out():
    errands = Errands()

    def run(work):
        id = errands.begin("Reading", work, "/", str)
        errands.find(id).has_ended.wait()
        return id

    first = run(lambda progress: "groups")
    for _ in range(2 * KEPT):
        run(refuse)
    assert errands.find(first).result == "groups"
    for _ in range(KEPT):
        run(lambda progress: "sheet")
    assert not errands.find(first)
