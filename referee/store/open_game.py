"""One open game: its state in memory, kept in step with its records on disk."""

import gc
import logging
import math
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from referee.engine.charts import Box
from referee.engine.computer.doctrine import Whim
from referee.engine.computer.player import whim_of
from referee.engine.game import Game
from referee.engine.play.table import Table
from referee.engine.play.turns import Turn
from referee.engine.running.match import Match, Submission
from referee.engine.state.facts import Record, Style
from referee.engine.state.fold import State
from referee.engine.state.world import View
from referee.engine.things import UMPIRE
from referee.store import archive
from referee.store.database import Database, StoreError
from referee.store.files import write_whole
from referee.store.journal import Journal
from referee.store.schema import GameRow

FRESH_FOR = 0.05
"""Seconds for which a reader may miss another process's record. A writer never does."""
UNTOLD = "While the disk was full, the whole game was copied, with every secret in it."


def untold_mark(folder: Path, game: str) -> Path:
    """An empty file, which even a full disk has room for: the game's seats have yet to hear of a copy."""
    return folder / f"untold-{game}"


@contextmanager
def _long_lived() -> Iterator[None]:
    """What is made within is kept from the garbage collector, whose passes over a campaign would stall every phone."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


class OpenGame:
    """Hold `lock` while reading a view. A write checks, stores and only then lets readers in."""

    def __init__(self, database: Database, row: GameRow, game: Game, box: Box, clock: Callable[[], str]) -> None:
        self.id = row.id
        self.title = row.title
        self.is_deleted = row.deleted
        self.solo = row.solo
        self.created = row.created
        self.game = game
        self.lock = threading.Condition()
        self._journal = Journal(database, row.id)
        self._secret = row.secret
        self._box = box
        self._clock = clock
        self._match: Match | None = None
        self._caught_up = -math.inf
        self._backups = database.folder / "backups" / row.id
        self._untold = untold_mark(database.folder, row.id)

    @property
    def match(self) -> Match:
        if match := self._match:
            return match
        with self.lock:
            if self._match is None:
                match = Match(self.game, self._secret, self._box)
                with _long_lived():
                    for record in self._journal.records():
                        match.state.fold(record)
                self._match = match
            return self._match

    @property
    def state(self) -> State:
        return self.match.state

    def view(self, viewer: str) -> View:
        return self.state.view(viewer)

    def whim(self, side: str) -> Whim:
        return whim_of(self._secret, side)

    def catch_up(self, *, at_once: bool = False) -> None:
        """Take in what the command line may have written. A burst of requests asks the disk once."""
        if at_once or time.monotonic() - self._caught_up > FRESH_FOR:
            with self.lock:
                self._fold_news()
                if self._untold.exists():
                    with suppress(StoreError, OSError):
                        self.announce(UNTOLD)
                        self._untold.unlink()

    def _fold_news(self) -> None:
        state = self.state
        started = time.monotonic()
        for record in self._journal.news(state.position):
            state.fold(record)
        self._caught_up = started

    def payloads(self) -> list[str]:
        return list(self._journal.payloads())

    def exported(self) -> Iterator[bytes]:
        return archive.write(self.game.id, self.title, self.payloads())

    def _back_up(self, turn: int) -> None:
        """Each holds every turn before it, so only the one before is kept beside it, in case of damage."""
        try:
            self._backups.mkdir(parents=True, exist_ok=True)
            write_whole(self._backups / f"turn-{turn}.jsonl", self.exported())
            for earlier in list(self._backups.glob("turn-*.jsonl")):
                if earlier.stem not in (f"turn-{turn}", f"turn-{turn - 1}"):
                    earlier.unlink()
        except (OSError, StoreError) as error:
            # The action itself is safely stored, so it must not be reported as failed.
            logging.getLogger(__name__).warning("The backup of turn %d could not be written: %s", turn, error)

    @contextmanager
    def _appending(self, by: str, key: str = "") -> Iterator[Record]:
        with self.lock:
            state = self.state
            record = Record(self._clock(), by, key)
            try:
                with self._journal.locked():
                    self._fold_news()
                    yield record
                    if record.facts:
                        self._journal.append(state.position, record)
            except BaseException:
                if state.is_mid_record:
                    # Memory is ahead of the disk, so the next reader folds the game afresh.
                    self._match = None
                raise
            if record.facts:
                state.close(record)
            self.lock.notify_all()

    def submit(self, submission: Submission, by: str, key: str = "") -> int:
        """Act once per key, and return the viewer's sequence number as it was just afterwards."""
        with self.lock:
            turn = self.state.truth.one(Turn).number
            with self._appending(by, key) as record:
                if (by, key) not in self.state.receipts:
                    self.match.submit(submission, record)
            if (now := self.state.truth.one(Turn).number) > turn:
                self._back_up(now)
            receipt = self.state.receipts.get((by, key), {})
            return receipt.get(submission.viewer, self.view(submission.viewer).seq)

    def run(self, act: Callable[[Table], None], side: str = UMPIRE, key: str = "") -> None:
        """Store something that no form asked for, once per key."""
        with self._appending("host" if side == UMPIRE else side, key) as record:
            if (record.by, key) not in self.state.receipts:
                self.match.run(act, record, side)

    def review(self) -> None:
        """Put each open question again under today's rules, and hold what it concerns."""
        with self.lock:
            self.run(lambda t: None)
            self._journal.rest()

    def announce(self, text: str, style: Style = "notice") -> None:
        with self.lock:
            self.run(lambda t: t.announce(text, style=style))
            # A change to the box is told to every game ever played, and a connection holds two files open.
            self._journal.rest()

    def announce_new_charts(self, text: str) -> None:
        with self.lock:
            for view in self.state.views.values():
                view.things.note_new_charts()
            self.announce(text, "aside")

    def announce_copy(self, text: str) -> None:
        """A rescue must work when nothing can be stored. The seats are then told as soon as something can."""
        try:
            self.announce(text)
        except StoreError:
            with suppress(OSError):
                self._untold.touch()

    def wait(self, done: Callable[[], bool], seconds: float) -> None:
        """Until `done`, which is tried under the lock on every change and each second, or the time is up."""
        deadline = time.monotonic() + seconds
        with self.lock:
            while not done() and (left := deadline - time.monotonic()) > 0:
                if not self.lock.wait(min(1.0, left)):
                    self.catch_up()
