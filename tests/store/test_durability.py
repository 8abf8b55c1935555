"""Restarts, a second writer, and a disk that fails."""

import sqlite3

import pytest
from sqlalchemy import event

from referee.store import database
from referee.store.database import FILE_NAME, StoreError
from referee.store.hall import Hall
from tests.support.killing import kill_under_load
from tests.support.served import Served


@pytest.fixture
def game(tmp_path, toy):
    return Served(tmp_path, *toy)


def test_a_restart_in_every_phase_changes_nothing(tmp_path):
    game = Served(tmp_path)
    for _ in game.room.game.phases:
        game.do("umpire", "next-phase")
        before = [game.request("nato", path).data for path in ("/api/view", "/api/log")]
        game.restart()
        assert [game.request("nato", path).data for path in ("/api/view", "/api/log")] == before


def test_an_open_question_and_a_sealed_answer_survive_a_restart(game):
    game.do("blue", "duel")
    game.answer("blue", hand="rock")
    game.restart()
    game.answer("red", hand="paper")
    assert game.view("table").log[-1].text == "rock against paper"


def test_the_server_takes_in_what_another_process_wrote(game):
    game.do("blue", "seek", hex="0909")
    Hall(game.folder).room(game.id).announce("From elsewhere.")
    assert game.request("red", "/api/log").json["entries"][-1]["text"] == "From elsewhere."
    game.do("blue", "seek", hex="0808")


def _pragma(game, text):
    game.hall.database.engine.dispose()
    event.listen(game.hall.database.engine, "connect", lambda connection, _: connection.execute(f"PRAGMA {text}"))


def test_a_full_disk_is_named_and_loses_nothing(game):
    _pragma(game, "max_page_count=1")
    hexes = [f"{n}" for n in range(1000, 1100)]
    fox = game.id_of("red", "Fox")
    responses = ((hex, game.post("red", "sneak", {"unit": fox, "hex": hex})) for hex in hexes)
    hex, failed = next(each for each in responses if each[1].status_code != 200)
    assert failed.status_code == 503
    assert "Nothing was saved" in failed.json["error"]
    assert "full" in failed.json["error"]
    last_saved = ["0505", *hexes][hexes.index(hex)]
    assert game.view("red").lookup(fox).hex == last_saved
    game.restart()
    assert game.view("red").lookup(fox).hex == last_saved


def test_a_locked_database_is_named_and_the_same_key_works_afterwards(game):
    _pragma(game, "busy_timeout=10")
    other = sqlite3.connect(game.folder / FILE_NAME)
    other.execute("BEGIN IMMEDIATE")
    assert "locked" in game.post("blue", "duel", key="once").json["error"]
    other.close()
    assert game.post("blue", "duel", key="once").status_code == 200


def test_a_damaged_database_is_named_and_left_alone(tmp_path):
    (tmp_path / FILE_NAME).write_bytes(junk := b"not a database" * 100)
    with pytest.raises(StoreError, match="not a database"):
        Hall(tmp_path)
    assert (tmp_path / FILE_NAME).read_bytes() == junk


def test_a_newer_database_is_refused_untouched(tmp_path):
    with sqlite3.connect(tmp_path / FILE_NAME) as connection:
        connection.execute(f"PRAGMA user_version={database.FORMAT + 1}")
    before = (tmp_path / FILE_NAME).read_bytes()
    with pytest.raises(StoreError, match="newer version"):
        Hall(tmp_path)
    assert (tmp_path / FILE_NAME).read_bytes() == before


def test_one_folder_has_one_server(game):
    game.hall.database.claim()
    with pytest.raises(StoreError, match="Another Referee is serving"):
        Hall(game.folder).database.claim()


def test_kills_under_load_lose_no_acknowledged_action_and_leave_no_half_one(tmp_path):
    assert kill_under_load(tmp_path, kills=2, seed=1) > 0
