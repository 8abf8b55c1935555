"""How far a side has brought its cardboard up to date, and what its things were then."""

from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from referee.engine.things import Id, Thing

REMEMBERED = 20_000
"""A board can be confirmed as it was up to this many changes ago."""


@dataclass(frozen=True, kw_only=True)
class Confirmed(Thing):
    kind = "confirmed"
    in_position = False

    seq: int = 0
    but: tuple[str, ...] = ()
    """The changed things that are on the lists of the confirming commander's teammates, and stay there."""


class Past:
    """Kept by the fold, for one viewer."""

    def __init__(self) -> None:
        self.confirmed: int | None = None
        """None while the board has yet to be set up."""
        self.earliest = 0
        """The lowest sequence number that could be confirmed."""
        self.before: dict[Id, Thing | None] = {}
        """Each thing that has changed since, as it was."""
        self.unlisted: dict[Id, Thing | None] = {}
        """Likewise since the list of changes was last worked out."""
        self.listing: Any = None
        self._lately: deque[tuple[int, Id, Thing | None]] = deque()

    def note(self, seq: int, id: Id, before: Thing | None) -> None:
        self._lately.append((seq, id, before))
        if len(self._lately) > REMEMBERED:
            self.earliest = self._lately.popleft()[0]
        if self.confirmed is not None:
            self.before.setdefault(id, before)
            self.unlisted.setdefault(id, before)

    def unconfirmed(self) -> set[Id]:
        return {*self.before, *(id for _, id, _ in self._lately)}

    def confirm(self, seq: int | None, but: Iterable[str] = ()) -> None:
        """With None, the board must be set up again."""
        staying = set(but)
        self._lately = deque(each for each in self._lately if seq is not None and (each[0] > seq or each[1] in staying))
        self.confirmed = seq
        stayed = {id: before for id, before in self.before.items() if id in staying}
        self.before = {id: before for _, id, before in reversed(self._lately)} | stayed
        self.unlisted = dict(self.before)
        self.listing = None
