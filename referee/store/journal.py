"""One game's records on disk."""

import json
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import Any

from sqlmodel import col, select

from referee.engine.state.facts import Record
from referee.store.database import Database
from referee.store.schema import RecordRow

_APPEND = "INSERT INTO record (game, position, payload) VALUES (?, ?, ?)"


def payload(record: Record) -> str:
    return json.dumps(record.stored(), separators=(",", ":"))


def _shared(values: dict[str, Any]) -> dict[str, Any]:
    """Ids and words recur in thousands of facts, and each viewer is told them again. One copy serves for all."""
    for name, value in values.items():
        if type(value) is str:
            values[name] = sys.intern(value)
        elif type(value) is list:
            values[name] = [sys.intern(each) if type(each) is str else each for each in value]
    return values


class Journal:
    """It keeps one connection, so it can tell its own commits from anyone else's. Use it from one thread at a time."""

    def __init__(self, database: Database, game: str) -> None:
        self._database = database
        self._game = game
        self._version: int | None = None

    @cached_property
    def _driver(self) -> sqlite3.Connection:
        # Every request comes this way, and a session costs more than its statements do.
        return self._database.lasting_connection()

    def rest(self) -> None:
        """Do without a connection until one is next needed."""
        if driver := vars(self).pop("_driver", None):
            self._database.give_back(driver)
            # Each connection counts versions its own way.
            self._version = None

    def _run(self, statement: str, *values: object) -> int | None:
        try:
            row = self._driver.execute(statement, values).fetchone()
        except sqlite3.Error as error:
            raise self._database.failure(error) from error
        return int(row[0]) if row else None

    def payloads(self, start: int = 0) -> Iterator[str]:
        query = select(RecordRow.payload).where(RecordRow.game == self._game, RecordRow.position >= start)
        with self._database.reading() as session:
            yield from session.exec(query.order_by(col(RecordRow.position)).execution_options(yield_per=100))

    def records(self, start: int = 0) -> Iterator[Record]:
        return (Record.from_stored(json.loads(each, object_hook=_shared)) for each in self.payloads(start))

    def news(self, start: int) -> Iterator[Record]:
        """The records from `start` on, if anyone else has committed anything since this was last asked."""
        if (version := self._run("PRAGMA data_version")) != self._version:
            yield from self.records(start)
            self._version = version

    @contextmanager
    def locked(self) -> Iterator[None]:
        """No other process writes within this, and what is appended is durable once it ends."""
        self._run("BEGIN IMMEDIATE")
        try:
            yield
            self._run("COMMIT")
        except BaseException:
            if self._driver.in_transaction:
                self._run("ROLLBACK")
            raise

    def append(self, position: int, record: Record) -> None:
        self._run(_APPEND, self._game, position, payload(record))
