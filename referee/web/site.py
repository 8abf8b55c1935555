"""What one running server holds."""

import secrets
import threading
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from flask import current_app

from referee.store.computer import Computers
from referee.store.game_store import GameStore
from referee.web.errands import Errands

SPARE_THREADS = 16
"""Kept beyond the waits, so that waiting phones never stop the server answering."""
MAX_WAITS = 144
MAX_WAITS_PER_TOKEN = 16


@dataclass
class BoxKey:
    """Lets one phone into the host's box."""

    code: str
    onward: str
    """The page at which it carries on."""
    browser: str = ""
    """The one that took it."""


@dataclass
class Site:
    store: GameStore
    names: tuple[str, ...] = ()
    """Host names it answers to, besides addresses and this machine's own."""
    find_addresses: Callable[[], tuple[str, ...]] = tuple
    host_token: str = field(default_factory=lambda: secrets.token_hex(16))
    box_key: BoxKey | None = None
    errands: Errands = field(default_factory=Errands)
    stopping: bool = False
    computers: Computers | None = None
    """Only a running server has them."""
    set_threads: Callable[[int], None] = lambda number: None
    _most_waits: int = 0
    _waits: Counter[str] = field(default_factory=Counter)
    _lock: threading.Lock = field(default_factory=threading.Lock)

    @property
    def addresses(self) -> tuple[str, ...]:
        """Where phones can reach it, likeliest first. Asked afresh, since a laptop may change networks."""
        return self.find_addresses()

    @contextmanager
    def waiting(self, token: str) -> Iterator[bool]:
        """Yields whether this token may hold a thread to wait on."""
        with self._lock:
            allowed = self._waits[token] < MAX_WAITS_PER_TOKEN and self._waits.total() < MAX_WAITS
            if allowed:
                self._waits[token] += 1
            # Threads take requests in turn, and the fewer there are, the warmer each one's caches.
            if self._waits.total() > self._most_waits:
                self._most_waits = self._waits.total()
                self.set_threads(self._most_waits + SPARE_THREADS)
        try:
            yield allowed
        finally:
            if allowed:
                with self._lock:
                    self._waits[token] -= 1

    def stop(self) -> None:
        self.stopping = True
        self.store.wake_all()


def site() -> Site:
    found: Site = current_app.extensions["referee"]
    return found
