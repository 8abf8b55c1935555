"""A long list as folds within folds, so that it opens short and every row is a few taps away."""

import hashlib
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from referee.engine.words import natural, slug

MOST_LINES = 18
"""Rows and folds directly under one heading: under two screens of a phone."""
RUN = 12
"""More than that are cut into runs of this many."""
DRAWN_WHOLE = 80
"""The rows of a longer list are drawn only once their fold is opened."""


class Row(NamedTuple):
    value: str
    title: str
    headings: tuple[str, ...] = ()


@dataclass
class Fold:
    title: str
    key: str
    """It follows from the headings above it, so it outlasts a change to other folds."""
    rows: Sequence[Row]
    """All that are under it, however deep."""
    lines: "list[Fold | Row]" = field(default_factory=list)

    @property
    def folds(self) -> "list[Fold]":
        return [each for each in self.lines if isinstance(each, Fold)]

    def way_to(self, key: str) -> "list[Fold]":
        """The folds from this one down to the one with this key; none if there is no such fold."""
        if key == self.key:
            return [self]
        return next(([self, *way] for each in self.folds if (way := each.way_to(key))), [])


def _key(above: str, title: str) -> str:
    return hashlib.sha256(f"{above}\n{title}".encode()).hexdigest()[:12]


def _rows_of(lines: Iterable[Fold | Row]) -> list[Row]:
    return [row for line in lines for row in (line.rows if isinstance(line, Fold) else (line,))]


def _runs(lines: list[Fold | Row], key: str) -> list[Fold | Row]:
    if len(lines) <= MOST_LINES:
        return lines
    size = RUN
    while len(lines) > size * MOST_LINES:
        size *= RUN
    runs: list[Fold | Row] = []
    for start in range(0, len(lines), size):
        part = lines[start : start + size]
        own = _key(key, f"run {start}")
        run = Fold(f"{part[0].title} to {part[-1].title}", own, _rows_of(part), _runs(part, own))
        runs.append(run if len(part) > 1 else part[0])
    return runs


def _lines(rows: Sequence[Row], depth: int, key: str) -> list[Fold | Row]:
    groups: dict[str, list[Row]] = {}
    loose = []
    for row in rows:
        if len(row.headings) > depth:
            groups.setdefault(slug(row.headings[depth]), []).append(row)
        else:
            loose.append(row)
    if len(groups) == 1 and not loose:
        return _lines(rows, depth + 1, key)
    folds = []
    for name, members in sorted(groups.items(), key=lambda group: (group[0] == "eliminated", natural(group[0]))):
        if len(members) == 1 and depth:
            loose += members
        else:
            own = _key(key, name)
            folds.append(Fold(members[0].headings[depth], own, members, _lines(members, depth + 1, own)))
    kept = set(loose)
    return _runs([*folds, *(row for row in rows if row in kept)], key)


def folded(rows: Sequence[Row], title: str = "", *, flat: int = 0) -> Fold:
    """Folds by name, then the rows that have none, in the order given. Up to `flat` rows are not worth folding."""
    key = _key("", title)
    return Fold(title, key, rows, list(rows) if len(rows) <= flat else _lines(rows, 0, key))


def unfolded(folds: Sequence[Fold], room: int) -> Iterator[str]:
    """The keys of those that can stand open in this many more lines: level by level, and none before the one above."""
    levels = deque([folds])
    while levels:
        for fold in levels.popleft():
            if len(fold.lines) > room:
                break
            room -= len(fold.lines)
            levels.append(fold.folds)
            yield fold.key
