import shutil
import sqlite3

import pytest
from sqlalchemy.exc import IntegrityError

from referee.store import database, migrations
from referee.store.game_store import GameStore
from tests.support.served import Served

NEXT = """
import sqlalchemy
from alembic import op

revision, down_revision = "{new}", "{old}"

def upgrade():
    op.add_column("game", sqlalchemy.Column("note", sqlalchemy.String))
    {then}
"""


def shape(path):
    connection = sqlite3.connect(path)
    columns = [row[1] for row in connection.execute("PRAGMA table_info(game)")]
    return connection.execute("PRAGMA user_version").fetchone()[0], "note" in columns


@pytest.fixture
def next_format(tmp_path, monkeypatch):
    """Pretends that a later release has added a column."""

    def release(then=""):
        old, versions = database.FORMAT, shutil.copytree(migrations.VERSIONS, tmp_path / "versions")
        (versions / "next.py").write_text(NEXT.format(old=old, new=old + 1, then=then))
        monkeypatch.setattr(migrations, "VERSIONS", versions)
        monkeypatch.setattr(database, "FORMAT", old + 1)
        return old

    return release


def test_an_older_store_is_copied_and_then_migrated(tmp_path, toy, next_format):
    game = Served(tmp_path / "data", *toy)
    before, old = game.request("red", "/api/view").data, next_format()
    game.restart()
    assert game.request("red", "/api/view").data == before
    assert shape(game.folder / database.FILE_NAME) == (old + 1, True)
    assert shape(game.folder / f"referee-format-{old}.sqlite3") == (old, False)


def test_a_migration_that_fails_leaves_the_store_as_it_was(tmp_path, toy, next_format):
    game = Served(tmp_path / "data", *toy)
    old = next_format(then="op.execute('SELECT nothing FROM nowhere')")
    with pytest.raises(database.StoreError):
        GameStore(game.folder)
    assert shape(game.folder / database.FILE_NAME) == (old, False)


def test_a_migration_may_rebuild_a_table_that_others_refer_to(tmp_path, toy, next_format):
    game = Served(tmp_path / "data", *toy)
    before = game.request("red", "/api/view").data
    old = next_format(then="with op.batch_alter_table('game', recreate='always') as table: table.drop_column('note')")
    game.restart()
    assert shape(game.folder / database.FILE_NAME) == (old + 1, False)
    assert game.request("red", "/api/view").data == before
    with pytest.raises(IntegrityError, match="FOREIGN KEY"), game.store.database.writing() as session:
        session.connection().exec_driver_sql("UPDATE record SET game = 'no such game'")
