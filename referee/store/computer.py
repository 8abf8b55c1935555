"""The computer's seat in a stored game, and the threads that play it while a server runs."""

import logging
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass

from referee.engine.computer.player import Player
from referee.engine.play.table import Table
from referee.engine.running.match import Submission
from referee.engine.state.world import View
from referee.engine.things import TABLE
from referee.store.open_game import OpenGame

BREATH = 0.004
"""Seconds between two of its moves, in which the phones have the game to themselves."""
IDLE = 600
"""Seconds without news after which a thread ends. The next request for the game starts another."""
RETRY = 5


@dataclass(frozen=True)
class _Seat:
    open_game: OpenGame
    side: str

    @property
    def view(self) -> View:
        return self.open_game.view(self.side)

    def submit(self, submission: Submission, key: str) -> None:
        self.open_game.submit(submission, self.side, key)

    def has_submitted(self, key: str) -> bool:
        return (self.side, key) in self.open_game.state.receipts

    def report(self, act: Callable[[Table], None], key: str) -> None:
        self.open_game.run(act, self.side, key)


def side_of(open_game: OpenGame) -> str:
    """The side that the computer plays, if any."""
    return open_game.view(TABLE).settings.computer


def player_of(open_game: OpenGame, side: str = "") -> Player:
    side = side or side_of(open_game)
    return Player(_Seat(open_game, side), open_game.whim(side))


class Computers:
    def __init__(self, is_stopping: Callable[[], bool]) -> None:
        self._is_stopping = is_stopping
        self._threads: dict[str, threading.Thread] = {}

    def attend(self, open_game: OpenGame) -> None:
        """See that the game's computer, if it has one, is at the table."""
        if not side_of(open_game):
            return
        with open_game.lock:
            if open_game.id not in self._threads:
                self._threads[open_game.id] = threading.Thread(target=self._play, args=[open_game], daemon=True)
                self._threads[open_game.id].start()

    def _play(self, open_game: OpenGame) -> None:
        player = player_of(open_game)
        while True:
            pause = BREATH
            with open_game.lock:
                try:
                    goes_on = not self._is_over(open_game) and (player.move() or self._has_news(open_game))
                except Exception:
                    # The disk may be full for a while.
                    logging.getLogger(__name__).exception("The computer could not move, and will try again.")
                    goes_on, pause = True, RETRY
                if not goes_on:
                    del self._threads[open_game.id]
                    return
            time.sleep(pause)

    def _is_over(self, open_game: OpenGame) -> bool:
        return open_game.is_deleted or self._is_stopping()

    def _has_news(self, open_game: OpenGame) -> bool:
        side = side_of(open_game)
        seen = open_game.view(side).seq
        open_game.wait(lambda: open_game.view(side).seq != seen or self._is_over(open_game), IDLE)
        return open_game.view(side).seq != seen
