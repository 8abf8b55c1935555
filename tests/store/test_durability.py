"""Restarts, a second writer, and a disk that fails."""

import sqlite3
from types import SimpleNamespace

import pytest
from sqlalchemy import event

from referee.engine.play.turns import Turn
from referee.engine.running import offers
from referee.engine.running.start import Setup
from referee.store import database, transfer
from referee.store.database import FILE_NAME, StoreError
from referee.store.game_store import GameStore
from tests.support.killing import kill_under_load
from tests.support.play import named, scenario_of
from tests.support.served import Served


@pytest.fixture
def game(tmp_path, toy):
    return Served(tmp_path, *toy)


@pytest.mark.parametrize("start", ["red-strike-practice", "gulf-strike-practice", "baltic-practice"])
def test_a_restart_in_every_phase_and_at_every_question_of_a_turn_changes_nothing(tmp_path, start):
    game = Served(tmp_path, start)

    def seen(open_game):
        return {viewer: (view.seq, view.log, view.things.by_id) for viewer, view in open_game.state.views.items()}

    first = game.view("table").one(Turn).number
    while game.view("table").one(Turn).number == first:
        if offers.questions(game.view("umpire")):
            game.answer("umpire")
        else:
            game.do("umpire", "next-phase")
        reopened = GameStore(game.folder)
        assert seen(reopened.open(game.id)) == seen(game.open_game)
        reopened.database.close()


def test_an_open_question_and_a_sealed_answer_survive_a_restart(game):
    game.do("blue", "duel")
    game.answer("blue", hand="rock")
    game.restart()
    game.answer("red", hand="paper")
    assert game.view("table").log[-1].text == "rock against paper"


def test_the_server_takes_in_what_another_process_wrote(game):
    game.do("blue", "seek", hex="0909")
    seen = game.view("red").seq
    GameStore(game.folder).open(game.id).announce("From elsewhere.")
    assert game.request("red", f"/api/log?after={seen}&wait=30").json["entries"][-1]["text"] == "From elsewhere."
    game.do("blue", "seek", hex="0808")


def test_telling_every_game_of_a_change_to_the_box_leaves_no_file_open_for_each(game, toy):
    open_games = [game.store.open(game.store.create(Setup(scenario_of(*toy), "table")).id) for _ in range(3)]
    for open_game in open_games:
        open_game.announce("The box has changed.")
    assert game.store.database.engine.pool.checkedout() == 0

    GameStore(game.folder).open(open_games[0].id).announce("From elsewhere.")
    open_games[0].announce("From here.")
    assert [entry.text for entry in open_games[0].view("red").log[-2:]] == ["From elsewhere.", "From here."]


def _pragma(game, text):
    game.restart()
    game.store.database.engine.dispose()
    event.listen(game.store.database.engine, "connect", lambda connection, _: connection.execute(f"PRAGMA {text}"))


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


@pytest.mark.parametrize("free", [0, 10**9])
def test_a_disk_error_says_when_the_disk_is_full_and_what_to_do(game, monkeypatch, free):
    monkeypatch.setattr(database.shutil, "disk_usage", lambda _: SimpleNamespace(free=free))
    said = str(game.store.database.failure(sqlite3.OperationalError("disk I/O error")))
    assert ("The disk is full" in said and "referee backup" in said) == (free == 0)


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
        GameStore(tmp_path)
    assert (tmp_path / FILE_NAME).read_bytes() == junk


def test_a_database_damaged_within_is_named_and_its_backup_opens_elsewhere(game, tmp_path):
    game.go_to("night").go_to("day")
    (backup,) = (game.folder / "backups" / game.id).iterdir()
    with game.store.database.reading() as session:
        ask = session.connection().exec_driver_sql
        page = ask("SELECT rootpage FROM sqlite_master WHERE name = 'record'").scalar_one()
        size = ask("PRAGMA page_size").scalar_one()
    game.store.database.close()
    with (game.folder / FILE_NAME).open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(b"\xff" * size)
    game.restart()

    answer = game.request("red", "/api/view")
    assert (answer.status_code, "malformed" in answer.json["error"]) == (503, True)
    fresh = GameStore(tmp_path / "fresh")
    open_game = fresh.open(transfer.import_game(fresh, transfer.read_archive(backup)).id)
    assert (open_game.view("red").one(Turn).number, named(open_game.view("red"), "Fox").hex) == (2, "0505")


def test_a_backup_that_cannot_be_written_fails_no_action(game, caplog):
    (game.folder / "backups").write_bytes(b"in the way")
    game.go_to("night").go_to("day").restart()
    assert game.view("table").one(Turn).number == 2
    assert "backup of turn 2 could not be written" in caplog.text


def test_a_newer_database_is_refused_untouched(tmp_path):
    with sqlite3.connect(tmp_path / FILE_NAME) as connection:
        connection.execute(f"PRAGMA user_version={database.FORMAT + 1}")
    before = (tmp_path / FILE_NAME).read_bytes()
    with pytest.raises(StoreError, match="newer version"):
        GameStore(tmp_path)
    assert (tmp_path / FILE_NAME).read_bytes() == before


def test_kills_under_load_lose_no_acknowledged_action_and_leave_no_half_one(tmp_path):
    assert kill_under_load(tmp_path, kills=2, seed=1) > 0
