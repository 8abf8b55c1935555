"""What each released format stored still opens, whole. Never regenerate a sample: add a folder for a new format."""

import gzip
import json
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlmodel import SQLModel

from referee.engine.running import offers
from referee.engine.running.match import Submission
from referee.engine.things import field_names
from referee.importers.boxfile import read_box
from referee.importers.scenarios import read_scenario
from referee.store import transfer
from referee.store.database import FILE_NAME
from referee.store.game_store import GameStore
from referee.web.seat.api import view_data
from tests.support.play import named

every_format = pytest.mark.parametrize(
    "samples", sorted(each.parent for each in Path(__file__).parent.glob("*/game.jsonl")), ids=lambda path: path.name
)


@every_format
def test_a_store_opens_with_what_each_side_saw_when_it_was_saved(samples, tmp_path):
    (tmp_path / FILE_NAME).write_bytes(gzip.decompress((samples / "store.sqlite3.gz").read_bytes()))
    store, saved = GameStore(tmp_path), json.loads(gzip.decompress((samples / "store-views.json.gz").read_bytes()))
    with store.database.reading() as session:
        assert compare_metadata(MigrationContext.configure(session.connection()), SQLModel.metadata) == []
    assert {row.id for row in store.games()} == saved.keys()
    for id, sides in saved.items():
        open_game = store.open(id)
        for thing in open_game.view("umpire").things.by_id.values():
            assert vars(thing).keys() <= field_names(type(thing))
            assert {step for step, _, _ in getattr(thing, "calls", ())} <= open_game.game.steps.keys()
        for side, seen in sides.items():
            units = [
                [unit[key] for key in ("id", "name", "hex", "hits")]
                for unit in view_data(open_game.view(side))["units"]
            ]
            assert (sorted(units), len(open_game.view(side).log)) == (sorted(seen["units"]), seen["entries"])


@every_format
def test_an_export_opens_and_its_question_can_be_answered(samples, tmp_path):
    store = GameStore(tmp_path)
    open_game = store.open(transfer.import_game(store, transfer.read_archive(samples / "game.jsonl")).id)
    assert named(open_game.view("wp"), "Boat").hits == 1
    (question,) = offers.questions(open_game.view("nato"))
    open_game.submit(Submission("nato", question.id, {question.fields[0].name: 7}), "nato")
    assert "Units: 4" in open_game.view("wp").log[-1].text


@every_format
def test_a_scenario_and_a_box_file_open(samples):
    scenario = read_scenario("small", (samples / "scenario.toml").read_bytes())
    assert ([unit["name"] for unit in scenario.units], scenario.options["nato_supply"]) == (
        ["Brigade", "Division", "Boat"],
        120,
    )
    box = read_box((samples / "box.json").read_bytes())["red-strike"]
    assert (box.cells["combat-track", "air-naval", "1"], box.cells["catalogue", "Sample jet", "aa"]) == (1, 5)
    assert len(box.scenarios) == 1
