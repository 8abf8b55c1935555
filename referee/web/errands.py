"""Long work of the host's, such as reading a module. It runs beside the games, and its result waits in memory."""

import logging
import secrets
import threading
from collections.abc import Callable
from dataclasses import dataclass, field

from referee.engine.errors import Refusal
from referee.importers.progress import Progress
from referee.store.database import StoreError

KEPT = 6
"""A result may hold a whole map's scan, so only the latest few are kept."""
AT_ONCE = 2


@dataclass
class Errand:
    title: str
    back: str
    """The address of the page that began it."""
    onward: str
    """That of the page which takes its result."""
    done: float = 0
    doing: str = ""
    result: object = None
    failure: str = ""
    has_ended: threading.Event = field(default_factory=threading.Event)

    def run(self, work: Callable[[Progress], object]) -> None:
        try:
            self.result = work(self._note)
        except (Refusal, StoreError) as error:
            self.failure = str(error)
        except Exception:
            # Nobody else would hear of it, and its page would wait for ever.
            logging.getLogger(__name__).exception("%s failed", self.title)
            self.failure = "Referee failed at this. The window in which it runs says why."
        self.has_ended.set()

    def _note(self, done: float, doing: str) -> None:
        self.done, self.doing = done, doing


class Errands:
    def __init__(self) -> None:
        self._errands: dict[str, Errand] = {}
        self._lock = threading.Lock()

    def begin(self, title: str, work: Callable[[Progress], object], back: str, onward: Callable[[str], str]) -> str:
        id = secrets.token_hex(8)
        errand = Errand(title, back, onward(id))
        with self._lock:
            ended = [other for other, each in self._errands.items() if each.has_ended.is_set()]
            if len(self._errands) - len(ended) >= AT_ONCE:
                raise Refusal("Referee is still busy with your last files. Try again when they are read.")
            # Refused files must not push out a result on which the owner is still working.
            failed = [other for other in ended if self._errands[other].failure]
            results = [other for other in ended if other not in failed]
            for other in (*failed[: 1 - KEPT], *results[: 1 - KEPT]):
                del self._errands[other]
            self._errands[id] = errand
        threading.Thread(target=errand.run, args=[work], daemon=True).start()
        return id

    def find(self, id: str) -> Errand | None:
        """One that is in use is the last to be forgotten."""
        with self._lock:
            if id in self._errands:
                self._errands[id] = self._errands.pop(id)
            return self._errands.get(id)
