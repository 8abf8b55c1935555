"""Rows that name another unit, as an aircraft names its base."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from referee.engine.errors import quoted
from referee.engine.forms.fields import Values
from referee.engine.words import slug
from referee.importers.forces.mapping import ImportTarget
from referee.importers.forces.reading import Mistake, Place, Unit

Name = tuple[str, str]


class Line(NamedTuple):
    """A row that is meant as a unit."""

    place: Place
    unit: Unit
    mistakes: list[Mistake]
    heading_of: Callable[[str], str]

    def fault(self, column: str, reason: str) -> None:
        self.mistakes.append(Mistake(self.place, self.heading_of(column), column, self.unit[column], reason))


def name_in(unit: Values, column: str = "name") -> Name:
    return unit["side"], slug(unit[column] or "")


def names_given(unit: Values) -> list[Name]:
    """The copies of a row are numbered."""
    side, name = name_in(unit)
    copies = unit.get("quantity") or 1
    return [(side, name)] if copies == 1 else [(side, f"{name}-{n + 1}") for n in range(copies)]


def _references(target: ImportTarget, lines: Iterable[Line]) -> list[tuple[Line, str]]:
    return [
        (line, column)
        for line in lines
        for column in (*target.roster.refers, *target.roster.succeeds)
        if line.unit["side"] and line.unit[column]
    ]


def fault_unknown(target: ImportTarget, lines: Sequence[Line]) -> None:
    if target.present is None:
        return
    known = target.present.union(*(names_given(line.unit) for line in lines))
    for line, column in _references(target, lines):
        if name_in(line.unit, column) not in known:
            line.fault(column, f"its side has no unit named {quoted(line.unit[column])}.")


def fault_dependants(target: ImportTarget, lines: Sequence[Line]) -> None:
    """When wrong rows are skipped, so are those that name them, and those that name these."""
    if target.present is None:
        return
    sound = [line for line in lines if not line.mistakes]
    left = Counter([*target.present, *(name for line in sound for name in names_given(line.unit))])
    naming: defaultdict[Name, list[tuple[Line, str]]] = defaultdict(list)
    for line, column in _references(target, sound):
        naming[name_in(line.unit, column)].append((line, column))
    gone = [name for name in naming if not left[name]]
    while gone:
        for line, column in naming.pop(gone.pop(), ()):
            if not line.mistakes:
                line.fault(column, f"the row of {quoted(line.unit[column])} is skipped.")
                left.subtract(names := names_given(line.unit))
                gone += [name for name in names if not left[name]]
