"""The computer in a running server."""

import json

import pytest

from referee.cli import main
from referee.store.game_store import GameStore
from tests.support.forked import ForkedServer


@pytest.fixture
def new(tmp_path, capsys):
    def new(*words, status=0):
        assert main(["new", *words, "--data", str(tmp_path), "--json"]) == status
        out, err = capsys.readouterr()
        return err if status else json.loads(out)

    return new


def play_on(server, token, until):
    """A player who only says Done, and gives each question its first answers."""
    for _ in range(400):
        view = server.call(token, "/api/view")[1]
        if until(view["turn"]):
            return
        first = server.call(token, "/api/actions")[1][0]
        if first["question"]:
            needed = (each for each in first["fields"] if each["required"])
            fields = {each["name"]: each["choices"][0] for each in needed}
            server.call(token, "/api/actions", {"action": first["id"], "fields": fields})
        elif "nato" in view["turn"]["active"] and not view["waiting"]:
            server.call(token, "/api/actions", {"action": "next-phase"})
        else:
            server.call(token, f"/api/log?after={view['seq']}&wait=1")
    raise AssertionError("The game has stalled.")


def test_it_has_no_token_and_plays_to_the_end_over_a_restart(new, tmp_path, templates):
    made = new("red-strike-hunt", "--mode", "blind", "--computer", "WP", "--seed", "1")
    assert list(made["seats"]) == ["nato", "umpire", "table"]
    server = ForkedServer(tmp_path, templates)
    try:
        play_on(server, made["seats"]["nato"], lambda turn: turn["number"] == 2)
        server.kill()
        server.start()
        play_on(server, made["seats"]["nato"], lambda turn: turn["over"])
        assert "could not" not in str(server.call(made["seats"]["table"], "/api/log")[1])
    finally:
        server.kill()


@pytest.mark.parametrize(
    ("words", "cause"),
    [(("red-strike", "--computer", "wp"), "It needs"), (("red-strike-hunt", "--computer", "blue"), "blue")],
)
def test_a_game_that_it_cannot_play_is_refused_and_not_stored(new, tmp_path, words, cause):
    assert cause in new(*words, status=2)
    assert GameStore(tmp_path).games() == []
