"""No stored name changes without a migration, and a game that holds an unknown one is refused."""

import json
import sqlite3
from dataclasses import replace
from fnmatch import fnmatchcase

import pytest

from referee.engine import migrations
from referee.engine.errors import Refusal
from referee.engine.migrations import FORMAT, Migration
from referee.engine.running.match import Match, Submission
from referee.engine.state.facts import Record
from referee.engine.things import field_names
from referee.rules import games
from referee.store import archive, transfer
from referee.store.database import FILE_NAME
from tests.support import stored_names
from tests.support.play import fox_found
from tests.support.served import Served


def broken(released, today):
    """The names that a game of that release could trip over."""
    gone = {name for name in released - today if " needed " not in name}
    is_of_old_step = lambda name: name.replace(" needed ", " step ").rpartition(".")[0] in released  # noqa: E731
    return gone | {name for name in today - released if " needed " in name and is_of_old_step(name)}


def is_migrated(name, format):
    title, _, line = name.partition(" ")
    concerned = games().values() if title == "all" else [games()[title]]
    declared = (migration for game in concerned for migration in migrations.since(game, format))
    return any(line == each or fnmatchcase(line, each) for migration in declared for each in migration.covers)


@pytest.fixture(scope="module")
def today():
    return stored_names.names()


@pytest.mark.parametrize("format", range(1, FORMAT + 1))
def test_every_name_of_a_format_is_still_there_or_has_a_migration(format, today):
    released = stored_names.manifest(format)
    assert released
    assert sorted(name for name in broken(released, today) if not is_migrated(name, format)) == []


def test_the_manifest_has_every_name(today):
    assert sorted(today - stored_names.manifest(FORMAT)) == [], "Run `python -m tests.support.stored_names`."


@pytest.mark.parametrize("format", range(1, FORMAT + 1))
def test_a_retired_field_or_step_is_migrated_to_a_known_one(format, today):
    for name in stored_names.manifest(format) - today:
        title, what, rest = name.split(" ", 2)
        if what == "field":
            place, _, default = rest.partition(" = ")
            kind, _, field = place.partition(".")
            old = {"id": "", "kind": kind, field: "x" if default == '""' else json.loads(default)}
            (thing,) = migrations.upgraded_position(games()[title], format, [old])
            assert thing.keys() - {"kind"} <= field_names(games()[title].kinds[thing["kind"]]), name
        elif what == "step":
            arguments = [each for each in stored_names.manifest(format) if each.startswith(f"{title} argument {rest}.")]
            call = [rest, {each.rpartition(".")[2]: "" for each in arguments}, ""]
            (deed,) = migrations.upgraded_position(games()[title], format, [{"kind": "deed", "calls": [call]}])
            assert deed["calls"][0][0] in games()[title].steps, name


@pytest.mark.parametrize(
    ("was", "now", "named"),
    [
        ("x field unit.hits = 0", "x field unit.damage = 0", "x field unit.hits = 0"),
        ("x field unit.hits = 0", "x field unit.hits = 1", "x field unit.hits = 0"),
        ("x argument fire.unit", "x argument fire.units", "x argument fire.unit"),
        ("", "x needed fire.range", "x needed fire.range"),
        ("all question Pursue?", "all question Follow?", "all question Pursue?"),
    ],
)
def test_the_comparison_notices(was, now, named):
    assert broken({"x step fire", was} - {""}, {"x step fire", now}) == {named}


def renamed(records, old, new):
    return [json.loads(record.replace(old, new)) for record in records]


def test_a_migration_brings_a_waiting_game_up_to_date(toy):
    play = fox_found(toy)
    play.do("blue", "shoot", dice=[6])
    play.do("blue", "duel")
    play.answer("blue", hand="rock")
    old = [record.replace('"hits"', '"wounds"').replace("show-hands", "throw") for record in play.records]
    migration = Migration(
        FORMAT,
        thing=lambda kind, values: (kind, {name.replace("wounds", "hits"): each for name, each in values.items()}),
        call=lambda step, arguments: (step.replace("throw", "show-hands"), arguments),
        key=lambda key: key.replace("Pick", "Choose"),
    )
    game = replace(play.state.game, hooks=[*play.state.game.hooks, migration])
    match = Match(game, b"test", {})
    for record in migrations.upgraded_records(game, FORMAT - 1, renamed(old, "/Choose#", "/Pick#")):
        match.state.fold(Record.from_stored(record))
    assert match.state.truth.things.by_id == play.view().things.by_id
    record = match.submit(Submission("red", play.question("red").id, {"hand": "paper"}), Record("", "red"))
    assert "rock against paper" in [getattr(fact, "text", "") for fact in record.facts]


@pytest.mark.parametrize(
    ("known", "unknown"), [("found", "spotted"), ("scout", "spy"), ("show-hands", "throw"), ("grid", "lattice")]
)
def test_an_unknown_stored_name_is_refused_and_nothing_is_dropped(tmp_path, toy, known, unknown):
    game = Served(tmp_path, *toy)
    game.do("blue", "seek", hex="0505")
    game.do("blue", "duel")
    later = renamed(game.open_game.payloads(), f'"{known}"', f'"{unknown}"')
    with pytest.raises(Refusal, match=f"“{unknown}”.* does not know"):
        transfer.import_game(game.store, archive.Archive(toy[0], FORMAT, later))

    with sqlite3.connect(tmp_path / FILE_NAME) as connection:
        connection.execute("UPDATE record SET payload = replace(payload, ?, ?)", (f'"{known}"', f'"{unknown}"'))
    game.restart()
    for response in (game.request("blue", "/api/view"), game.post("blue", "seek", {"hex": "0506"})):
        assert (response.status_code, unknown in response.json["error"]) == (503, True)
    assert [json.loads(each) for each in game.open_game.payloads()] == later
