"""All the games in one data folder."""

import hashlib
import json
import secrets
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from itertools import chain, count
from pathlib import Path
from typing import Any

from sqlmodel import col, select

from referee.engine.computer import player
from referee.engine.errors import Invalid, Refusal, UnknownName, quoted
from referee.engine.running.match import Match
from referee.engine.running.start import Setup
from referee.engine.state.facts import Record
from referee.engine.state.fold import State
from referee.engine.things import TABLE, UMPIRE
from referee.engine.words import slug
from referee.rules import game_named
from referee.store import seats
from referee.store.database import Database
from referee.store.journal import payload
from referee.store.open_game import OpenGame
from referee.store.schema import BoxCellRow, GameRow, RecordRow


def utc_now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


@dataclass(frozen=True)
class NewGame:
    id: str
    tokens: dict[str, str]
    """A reusable API token for each role but the computer's."""


class GameStore:
    def __init__(self, folder: Path, clock: Callable[[], str] = utc_now) -> None:
        self.database = Database(folder)
        self.seats = seats.Seats(self.database)
        self.clock = clock
        self._lock = threading.RLock()
        self._open_games: dict[str, OpenGame] = {}
        self._boxes: dict[str, dict[tuple[str, str, str], Any]] = {}
        for row in self.games() if self.database.was_upgraded else ():
            with suppress(UnknownName):
                self.open(row.id).review()
            self._open_games.clear()

    def box(self, rules: str) -> dict[tuple[str, str, str], Any]:
        """The owner's chart cells for a title. Every open game of it reads this same mapping."""
        with self._lock:
            if rules not in self._boxes:
                with self.database.reading() as session:
                    rows = session.exec(select(BoxCellRow).where(BoxCellRow.rules == rules))
                    self._boxes[rules] = {(r.chart, r.row, r.column): json.loads(r.value) for r in rows}
            return self._boxes[rules]

    def games(self) -> list[GameRow]:
        """Newest first, the deleted ones too."""
        with self.database.reading() as session:
            return list(session.exec(select(GameRow).order_by(col(GameRow.created).desc())))

    def row(self, id: str) -> GameRow | None:
        with self.database.reading() as session:
            return session.get(GameRow, id)

    def free_title(self, title: str) -> str:
        """The title, with a number after it if a game has it already."""
        taken = {slug(row.title) for row in self.games()}
        numbered = (f"{title[:190]} ({n})" for n in count(2))
        return next(each for each in chain([title], numbered) if slug(each) not in taken)

    def check_title(self, title: str) -> None:
        if (free := self.free_title(title)) != title:
            raise Invalid({"title": f"Another game is called {quoted(title)}. {quoted(free, 200)} is free."})

    def open(self, id: str) -> OpenGame:
        with self._lock:
            if id not in self._open_games:
                if not (row := self.row(id)):
                    raise Refusal(f"There is no game {quoted(id)} in {self.database.folder}.")
                self._open_games[id] = OpenGame(
                    self.database, row, game_named(row.rules), self.box(row.rules), self.clock
                )
            return self._open_games[id]

    def create(self, setup: Setup, seed: int | None = None) -> NewGame:
        game = game_named(setup.scenario.game)
        secret = secrets.token_bytes(32) if seed is None else hashlib.sha256(f"seed {seed}".encode()).digest()
        match = Match(game, secret, self.box(game.id))
        record = match.run(replace(setup, seeded=seed is not None), Record(self.clock(), "host"))
        if side := match.state.truth.settings.computer:
            player.check(match.state.view(side))
        return self.add(match.state, secret, [record])

    def add(self, state: State, secret: bytes, records: Sequence[Record], title: str = "") -> NewGame:
        """Keep a new game, whole or not at all. `state` is the fold of `records`."""
        id = secrets.token_hex(6)
        settings = state.truth.settings
        title = title or settings.name
        row = GameRow(id=id, rules=state.game.id, title=title, secret=secret, solo=settings.solo, created=self.clock())
        with self.database.writing() as session:
            session.add(row)
            session.flush()
            session.add_all(RecordRow(game=id, position=n, payload=payload(each)) for n, each in enumerate(records))
            roles = (role for role in (*state.truth.sides, UMPIRE, TABLE) if role != settings.computer)
            return NewGame(id, {role: seats.issue(session, id, role, "api") for role in roles})

    def kin(self, id: str) -> list[OpenGame]:
        """The other games that share this one's secrets, since a restore made one from the other."""
        origins = {row.id: row.origin or row.id for row in self.games()}
        return [self.open(other) for other, origin in origins.items() if origin == origins[id] and other != id]

    def set_deleted(self, id: str, deleted: bool) -> None:
        """Deleting only hides a game, so that it can be brought back."""
        with self.seats.changing() as session:
            session.get_one(GameRow, id).deleted = deleted
        self.open(id).is_deleted = deleted

    def rename(self, id: str, title: str) -> None:
        if slug(title) != slug(self.open(id).title):
            self.check_title(title)
        with self.database.writing() as session:
            session.get_one(GameRow, id).title = title
        self.open(id).title = title

    def wake_all(self) -> None:
        for open_game in list(self._open_games.values()):
            with open_game.lock:
                open_game.lock.notify_all()
