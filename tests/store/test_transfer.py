"""Exports, imports and backups."""

import io
import json
import re
import sqlite3
from contextlib import closing

import pytest

from referee.engine.errors import Refusal
from referee.engine.running.match import Submission
from referee.engine.running.start import Setup
from referee.store import archive, backup, overview, transfer
from referee.store.database import FILE_NAME
from tests.support.play import scenario_of
from tests.support.served import Served


@pytest.fixture
def game(tmp_path, toy):
    game = Served(tmp_path, *toy)
    game.do("red", "sneak", unit="Stoat", hex="0808")
    game.do("blue", "seek", hex="0505")
    game.do("blue", "duel")
    game.answer("red", hand="paper")
    return game


@pytest.fixture
def lines(game):
    return list(transfer.export_game(game.store, game.id))


def copy_of(game, lines):
    return game.store.open(transfer.import_game(game.store, archive.read(lines)).id)


def test_an_import_is_the_same_game_with_its_open_question(game, lines):
    copy = copy_of(game, [b"\xef\xbb\xbf" + lines[0], *(line.replace(b"\n", b"\r\n") for line in lines[1:]), b"\n"])
    for viewer in game.tokens:
        assert copy.view(viewer).things.by_id == game.view(viewer).things.by_id
        assert copy.view(viewer).log == game.view(viewer).log
    question = game.request("blue", "/api/actions").json[0]["id"]
    copy.submit(Submission("blue", question, {"hand": "rock"}), "blue")
    assert copy.view("table").log[-1].text == "rock against paper"


def test_an_export_is_announced(game, lines):
    assert game.view("red").log[-1].text == transfer.EXPORTED


def test_playing_ahead_on_a_copy_predicts_nothing(game, lines):
    def rolls(open_game):
        for _ in range(12):
            open_game.submit(Submission("blue", "shoot"), "blue")
        return [entry.text for entry in open_game.view("blue").log[-12:]]

    assert game.open_game.match.secret.hex().encode() not in b"".join(lines)
    assert rolls(copy_of(game, lines)) != rolls(game.open_game)


@pytest.mark.parametrize(
    ("damage", "named"),
    [
        (lambda ls: [*ls[:2], ls[2].replace(b"0808", b"0809"), *ls[3:]], r"Entry 2 \(line 3\) has been changed"),
        (lambda ls: [*ls[:2], *ls[3:]], "Entry 2 .* missing or out of order"),
        (lambda ls: [*ls[:2], ls[3], ls[2], *ls[4:]], "Entry 2 .* missing or out of order"),
        (lambda ls: [*ls, ls[-1]], "Entry 7 .* out of order"),
        (lambda ls: ls[:-1], "Entry 6 of 6 is missing: the file is cut short"),
        (lambda ls: [*ls[:-1], ls[-1][:40]], "Entry 6 .* cut short"),
        (lambda ls: [ls[0].replace(b'"entries":6', b'"entries":5'), *ls[1:-1]], "header .* changed"),
        (lambda ls: [b"side,name\n"], "not the header"),
        (lambda ls: [], "not the header"),
    ],
)
def test_damage_is_named_and_nothing_is_stored(game, lines, damage, named):
    with pytest.raises(archive.Damaged, match=named):
        copy_of(game, damage(lines))
    assert len(game.store.games()) == 1


def test_a_newer_or_foreign_export_is_refused(game, monkeypatch):
    with pytest.raises(Refusal, match="no game “chess”"):
        copy_of(game, archive.write("chess", "", []))
    odd = json.dumps({"at": "", "by": "", "key": "", "facts": [{"fact": "novel"}]})
    with pytest.raises(Refusal, match="Entry 1 is not one"):
        copy_of(game, archive.write("hide-and-seek", "", [odd]))
    with monkeypatch.context() as patch:
        patch.setattr(archive, "FORMAT", archive.FORMAT + 1)
        newer = list(game.open_game.exported())
    with pytest.raises(Refusal, match="newer version"):
        copy_of(game, newer)
    assert len(game.store.games()) == 1


def test_a_backup_of_everything_is_sent_to_its_own_page(game):
    with pytest.raises(archive.Damaged, match="Back up or restore everything"):
        archive.read(io.BytesIO(backup.whole(game.store)))


def test_a_seats_download_holds_only_its_view(game):
    text = game.request("blue", "/play/download").text
    assert "Fox" in text
    assert not any(secret in text for secret in ("Stoat", "0808", "paper"))
    assert game.request("blue", "/play/export", "POST").status_code == 403
    assert "Stoat" in game.request("umpire", "/play/export", "POST").text


def test_the_pages_export_verify_and_import(game):
    game.app.config["WTF_CSRF_METHODS"] = set()
    host = game.host()
    data = host.post(f"/host/games/{game.id}/files", data={"export": "yes"}).data

    def upload(data, **more):
        return host.post("/host/import", data={"file": (io.BytesIO(data), "game.jsonl"), **more})

    assert "The file is whole: 6 entries" in upload(data, verify="yes").text
    assert "cut short" in upload(data[:-30]).text
    assert len(game.store.games()) == 1
    assert upload(data).status_code == 303
    assert len(game.store.games()) == 2


def test_each_turn_is_backed_up_and_a_restore_keeps_the_seats(game):
    game.answer("blue", hand="rock")
    game.go_to("night").go_to("day")
    game.do("red", "sneak", unit="Fox", hex="0909")
    assert list(overview.turn_starts(game.store.database, game.id)) == [2]
    stream = game.request("red", "/play/stream").iter_encoded()
    next(stream)

    transfer.restore(game.store, game.id, 2)
    assert list(stream) == []
    assert {unit["name"]: unit["hex"] for unit in game.request("red", "/api/view").json["units"]}["Fox"] == "0505"
    assert "restored the backup" in game.request("blue", "/api/log").json["entries"][-1]["text"]
    assert sorted(row.deleted for row in game.store.games()) == [False, True]


def restored_twice(tmp_path, toy):
    game = Served(tmp_path, *toy, mode="blind")
    game.go_to("night").go_to("day")
    first, game.id = game.id, transfer.restore(game.store, game.id, 2)
    game.id = transfer.restore(game.store, game.id, 2)
    return game, first


def test_exporting_a_game_that_a_restore_replaced_is_announced_in_the_one_that_goes_on(tmp_path, toy):
    game, replaced = restored_twice(tmp_path, toy)
    stranger = game.store.open(game.store.create(Setup(scenario_of(*toy)), 1).id)
    transfer.export_game(game.store, replaced)
    assert all("has been exported" in game.view(seat).log[-1].text for seat in ("blue", "red"))
    assert "exported" not in stranger.view("red").log[-1].text


def test_so_is_taking_a_seat_in_it(tmp_path, toy):
    game, replaced = restored_twice(tmp_path, toy)
    host = game.host()
    token = re.search(r'name="csrf_token" value="([^"]+)"', host.get(f"/host/games/{replaced}/seats").text)[1]
    host.post(f"/host/games/{replaced}/seats", data={"role": "red", "csrf_token": token})
    assert "invited a phone to this game as it was before or after a restore: Red" in game.view("blue").log[-1].text


def test_a_restore_made_in_format_1_is_linked_to_its_original_by_the_upgrade(tmp_path, toy):
    game, replaced = restored_twice(tmp_path, toy)
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as connection:
        connection.executescript("ALTER TABLE game DROP COLUMN origin; PRAGMA user_version=1;")
    game.restart()
    transfer.export_game(game.store, replaced)
    assert "has been exported" in game.view("red").log[-1].text
