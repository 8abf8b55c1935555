"""A board list as it is read: counters that go the same way share a line."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple
from zlib import crc32

from referee.engine.play import board_list
from referee.engine.play.board_list import Change
from referee.engine.state.world import View
from referee.engine.words import count, listed


class Job(NamedTuple):
    hex: str
    text: str
    side: str
    """Named only for the enemy's counters."""

    @property
    def key(self) -> int:
        return crc32(self.text.encode())


def _likeness(change: Change) -> tuple[object, ...]:
    """A flip or a hit is said of one counter at a time."""
    way = change.start, change.end, change.side, change.kept_with, change.was and change.was.kept_with, not change.now
    return *way, change.id if change.was and change.details else change.details


def jobs(view: View, changes: Iterable[Change]) -> Iterator[Job]:
    for _, alike in groupby(changes, _likeness):
        first, *others = alike
        text = first.said_of(listed(each.name for each in (first, *others)))
        yield Job(first.hex, text, view.side_name(first.side) if first.side not in ("", view.viewer) else "")


def lag(view: View) -> str:
    """How far a side's board is behind, for the umpire."""
    if not board_list.is_set_up(view):
        return "Never confirmed"
    behind = len(board_list.to_do(view))
    return f"{count(behind, 'change')} behind" if behind else "Up to date"
