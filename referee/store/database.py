"""The SQLite file: opening it, and transactions that are durable before they return."""

import secrets
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import cast

from sqlalchemy import URL, PoolProxiedConnection, event
from sqlalchemy.exc import DBAPIError, IntegrityError
from sqlmodel import Session, SQLModel, create_engine

from referee.engine.migrations import FORMAT
from referee.store.schema import SettingRow

FILE_NAME = "referee.sqlite3"
SQLITE_HEADER = b"SQLite format 3\0"
_LEAST_ROOM_BYTES = 100_000


class StoreError(Exception):
    """The disk or the database failed. Nothing was stored."""


def _prepare(connection: sqlite3.Connection, _: object) -> None:
    # Transactions are begun by hand, so that a writer can take its lock first.
    connection.isolation_level = None
    for pragma in ("busy_timeout=5000", "synchronous=FULL", "fullfsync=ON", "foreign_keys=ON"):
        connection.execute(f"PRAGMA {pragma}")


class Database:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.path = folder / FILE_NAME
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise StoreError(f"Cannot use {folder} for data: {error.strerror}.") from None
        self._lasting: dict[sqlite3.Connection, PoolProxiedConnection] = {}
        self._claim: sqlite3.Connection | None = None
        self.engine = create_engine(URL.create("sqlite", database=str(self.path)), pool_size=8, max_overflow=-1)
        event.listen(self.engine, "connect", _prepare)
        with self.reading() as session:
            found = self._format(session)
            session.connection().exec_driver_sql("PRAGMA journal_mode=WAL")
        self.was_upgraded = 0 < found < FORMAT
        if found < FORMAT:
            self._bring_up_to_date()

    def _format(self, session: Session) -> int:
        found = int(session.connection().exec_driver_sql("PRAGMA user_version").scalar_one())
        if found > FORMAT:
            raise StoreError(f"{self.path} was written by a newer version of Referee. It has not been touched.")
        return found

    def _bring_up_to_date(self) -> None:
        with self.reading() as session:
            # A table is altered by copying it, which its foreign keys would forbid. They are checked at the end.
            run = session.connection().exec_driver_sql
            run("PRAGMA foreign_keys=OFF")
            run("BEGIN IMMEDIATE")
            if not (found := self._format(session)):
                SQLModel.metadata.create_all(session.connection())
            elif found < FORMAT:
                from referee.store.migrations import upgrade  # Alembic is slow to import.

                copy = self.path.with_name(f"referee-format-{found}.sqlite3")
                with closing(sqlite3.connect(self.path)) as source, closing(sqlite3.connect(copy)) as target:
                    source.backup(target)
                upgrade(session.connection(), found, FORMAT)
            if run("PRAGMA foreign_key_check").first():
                raise StoreError(f"{self.path} cannot be brought up to date: a record has no game. It is unchanged.")
            run(f"PRAGMA user_version={FORMAT}")
            session.commit()
        self.engine.dispose()

    def lasting_connection(self) -> sqlite3.Connection:
        """The driver's own connection, which is the caller's until it is given back or the database is closed."""
        try:
            pooled = self.engine.raw_connection()
        except DBAPIError as error:
            raise self.failure(error.orig) from error
        driver = cast(sqlite3.Connection, pooled.driver_connection)
        self._lasting[driver] = pooled
        return driver

    def give_back(self, driver: sqlite3.Connection) -> None:
        self._lasting.pop(driver).close()

    def failure(self, cause: BaseException | None) -> StoreError:
        said = f"Nothing was saved. {self.path} cannot be used: {cause}."
        # With no room for its side files, SQLite says only "disk I/O error".
        with suppress(OSError):
            if shutil.disk_usage(self.folder).free < _LEAST_ROOM_BYTES:
                said += " The disk is full. Make room, or run “referee backup FILE” with a file on another disk."
        return StoreError(said)

    def claim(self) -> None:
        """Be the one server of this folder. The lock is the system's, so it goes when the process does."""
        self._claim = sqlite3.connect(self.folder / "server.lock", timeout=0, check_same_thread=False)
        try:
            self._claim.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError:
            raise StoreError(f"Another Referee is serving {self.folder}. Stop it, or give --data.") from None

    @contextmanager
    def reading(self) -> Iterator[Session]:
        try:
            with Session(self.engine, expire_on_commit=False) as session:
                yield session
        except IntegrityError:
            raise
        except DBAPIError as error:
            raise self.failure(error.orig) from error

    @contextmanager
    def writing(self) -> Iterator[Session]:
        with self.reading() as session:
            session.connection().exec_driver_sql("BEGIN IMMEDIATE")
            yield session
            session.commit()

    def cookie_key(self) -> str:
        """The key that signs cookies. It is kept, so that they outlive a restart."""
        with self.reading() as session:
            row = session.get(SettingRow, "cookie-key")
        if not row:
            with self.writing() as session:
                session.add(row := SettingRow(name="cookie-key", value=secrets.token_hex()))
        return row.value

    def copy(self) -> sqlite3.Connection:
        """All of it at this moment, in memory, since the disk may be full."""
        copy = sqlite3.connect(":memory:", isolation_level=None)
        source = self.lasting_connection()
        try:
            source.backup(copy)
        except sqlite3.Error as error:
            raise self.failure(error) from error
        finally:
            self.give_back(source)
        return copy

    def close(self) -> None:
        """Leave one whole file, with nothing in the write-ahead log beside it."""
        for connection in self._lasting.values():
            connection.close()
        # On a full disk this fails, and the log then stays, as it does after a crash.
        with suppress(StoreError), self.reading() as session:
            session.connection().exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")
        self.engine.dispose()
        if self._claim:
            self._claim.close()
