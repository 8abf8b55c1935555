"""Everything in one file, and a rescue from a full disk."""

import io
import sqlite3

import pytest
from PIL import Image
from sqlalchemy import event

from referee.cli import main
from referee.engine.errors import Refusal
from referee.engine.running import offers
from referee.importers.scenarios import shipped
from referee.rules import game_named
from referee.store import archive, backup, transfer
from referee.store.game_store import GameStore
from referee.store.open_game import UNTOLD
from referee.store.owned import box, scans
from referee.store.owned.scenario_store import ScenarioStore
from tests.support.pages import visit
from tests.support.served import Served

RULES = "red-strike"


@pytest.fixture
def game(tmp_path, toy):
    game = Served(tmp_path / "old", *toy, mode="blind")
    game.do("red", "sneak", unit="Stoat", hex="0808")
    game.do("blue", "duel")
    return game


@pytest.fixture
def cell():
    chart = game_named(RULES).charts["range-detection"]
    return chart.id, "Own row", chart.columns[0]


@pytest.fixture
def laptop(tmp_path):
    return GameStore(tmp_path / "new")


def restore(store, data, **how):
    return backup.restore(store, io.BytesIO(data), **how)


def test_one_file_takes_games_seats_box_scenarios_and_scans_to_another_laptop(game, laptop, cell):
    box.write_box(game.store, RULES, {cell: 7})
    scenario = ScenarioStore(game.store.database).add(shipped()["red-strike-practice"])
    Image.new("RGB", (400, 300), "green").save(picture := io.BytesIO(), "PNG")
    scans.keep(game.store.database, RULES, "operational", picture.getvalue())

    restore(laptop, backup.whole(game.store))
    for viewer in game.tokens:
        assert laptop.open(game.id).view(viewer).things.by_id == game.view(viewer).things.by_id
    assert offers.questions(laptop.open(game.id).view("red"))
    assert laptop.seats.find(game.tokens["red"], "api").game == game.id
    assert laptop.box(RULES) == {cell: 7}
    assert ScenarioStore(laptop.database).find(scenario) == ScenarioStore(game.store.database).find(scenario)
    assert scans.jpeg(laptop.database, RULES, "operational") == scans.jpeg(game.store.database, RULES, "operational")


def test_it_is_announced_in_every_game_and_foretells_no_die(game, toy):
    other = Served(game.folder, *toy)
    data = backup.whole(game.store)
    assert [each.view("red").log[-1].text for each in (game, other)] == [backup.BACKED_UP] * 2
    assert game.open_game.match.secret not in data
    assert game.store.database.cookie_key().encode() not in data


def test_restoring_twice_adds_nothing_and_never_takes_a_game_back(game, laptop):
    earlier = backup.whole(game.store)
    game.answer("blue", hand="rock")
    later = backup.whole(game.store)
    assert [len(restore(game.store, data).games) for data in (earlier, later)] == [0, 0]
    assert [len(restore(laptop, data).games) for data in (earlier, earlier, later, later)] == [1, 0, 1, 0]
    assert len({row.title for row in laptop.games()}) == 2


def test_an_owners_value_stays_and_both_are_shown_unless_told_to_replace(game, laptop, cell):
    box.write_box(game.store, RULES, {cell: 7})
    box.write_box(laptop, RULES, {cell: 9})
    data = backup.whole(game.store)
    assert "yours “9”, the file's “7”" in str(restore(laptop, data))
    assert laptop.box(RULES) == {cell: 9}
    restore(laptop, data, replacing=True)
    assert laptop.box(RULES) == {cell: 7}


def _newer(data):
    copy = sqlite3.connect(":memory:")
    # A database in memory cannot be read in write-ahead mode, which two bytes of its header ask for.
    copy.deserialize(data[:18] + b"\1\1" + data[20:])
    copy.execute("PRAGMA user_version=99")
    return copy.serialize()


@pytest.mark.parametrize(
    ("spoil", "named"),
    [(lambda data: data[: len(data) // 2], "cut short"), (lambda _: b"side,name\n", "not a backup"), (_newer, "newer")],
)
def test_a_bad_file_is_named_and_nothing_is_read_in(game, laptop, spoil, named):
    with pytest.raises(Refusal, match=named):
        restore(laptop, spoil(backup.whole(game.store)))
    assert laptop.games() == []


def test_the_commands_and_the_page_make_and_read_the_same_file(game, tmp_path, toy):
    file = tmp_path / "all.sqlite3"
    assert main(["backup", str(file), "--data", str(game.folder)]) == 0
    elsewhere = Served(tmp_path / "paged", *toy)
    assert "Read in: 1 game" in visit(elsewhere.host(), "/host/everything").send({"file": file.read_bytes()}).text

    page = visit(host := elsewhere.host(), "/host/everything")
    file.write_bytes(host.post(page.url, data=dict(page.forms[0]["fields"]) | {"back-up": "yes"}).data)
    assert main(["restore", str(file), "--data", str(tmp_path / "third")]) == 0
    assert {row.id for row in GameStore(tmp_path / "third").games()} == {game.id, elsewhere.id}


def test_a_full_disk_stops_no_copy_and_the_seats_hear_of_it_once_there_is_room(game, laptop):
    game.restart()
    game.store.database.engine.dispose()
    event.listen(game.store.database.engine, "connect", lambda each, _: each.execute("PRAGMA query_only=ON"))
    assert game.post("blue", "seek", {"hex": "0909"}).status_code == 503

    assert transfer.import_game(laptop, archive.read(list(transfer.export_game(game.store, game.id)))).id
    assert restore(laptop, backup.whole(game.store)).games == [game.id]
    game.restart()
    assert game.request("red", "/api/log").json["entries"][-1]["text"] == UNTOLD


def test_backups_grow_in_step_with_the_game(tmp_path, toy):
    game = Served(tmp_path, *toy)
    for _ in range(15):
        game.go_to("night").go_to("day")
    kept = sum(file.stat().st_size for file in (tmp_path / "backups").rglob("*.jsonl"))
    assert 0 < kept <= 2 * len(b"".join(game.open_game.exported()))
    assert game.store.open(transfer.restore(game.store, game.id, 2))
