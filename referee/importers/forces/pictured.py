"""Units that come from pictures of their counters, and the ratings that are read from those."""

import hashlib
import re
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from itertools import count
from typing import Any, NamedTuple

from referee.engine.catalogue import face
from referee.engine.errors import Refusal, quoted
from referee.engine.forms.fields import Field, Values
from referee.engine.words import slug
from referee.importers.forces import editing
from referee.importers.forces.mapping import ImportTarget
from referee.importers.forces.order_of_battle import blank_unit, names_of
from referee.importers.spreadsheets.cells import is_nothing

_NEVER_PRINTED = ("side", "type", "hex", "quantity", "mode", "hits")
Readings = Mapping[tuple[str, bool], Mapping[str, Any]]
"""For a column, and whether it is read from the back: the value on each face."""


def _type_label(target: ImportTarget, unit: Values) -> str:
    return dict(target.columns["type"].choices)[unit["type"]]


def _free_names(side: str, stem: str, taken: Container[tuple[str, str]]) -> Iterator[str]:
    names = (f"{stem[:190]} {n}" for n in count(1))
    return (name for name in names if (side, slug(name)) not in taken)


def new_units(target: ImportTarget, present: Sequence[Values], counters: Iterable[Values]) -> list[Values]:
    """Each is named for its type, with the first number that its side has free."""
    blank, taken = blank_unit(target), names_of(present)
    names: dict[tuple[str, str], Iterator[str]] = {}
    units: list[Values] = []
    for counter in counters:
        key = counter["side"], _type_label(target, counter)
        name = next(names.setdefault(key, _free_names(*key, taken)))
        units.append(
            {column: value for column, value in {**blank, **counter, "name": name}.items() if column != "quantity"}
        )
    return units


def face_of(unit: Values, is_back: bool) -> str:
    return face(unit["counter_art"] or "", is_flipped=is_back)


def readable_columns(target: ImportTarget, type: str) -> list[Field]:
    """Those that a counter of that type may have printed on it, the numbers first."""
    others = (*_NEVER_PRINTED, *target.roster.individual, *target.roster.refers, *target.roster.succeeds)
    columns = [c for c in target.columns.values() if c.name not in others and not c.hidden]
    return sorted((c for c in columns if target.roster.suits(c.name, type)), key=lambda c: c.type != "number")


def value_of(target: ImportTarget, column: str, type: str, typed: str) -> Any:
    """None for a blank."""
    if not typed.strip() or is_nothing(typed.strip()):
        return None
    field = target.columns[column]
    try:
        value = field.read(typed)
    except Refusal as refusal:
        raise Refusal(f"{field.label}: {refusal}") from None
    if field.type == "choice" and not target.roster.suits(f"{column}:{value}", type):
        raise Refusal(f"{field.label}: {quoted(typed)} is not for this type of unit.")
    return value


class Change(NamedTuple):
    """The units, by their indexes, in which one column goes from one value to another."""

    column: str
    mine: Any
    """None if they have none, or only a made-up name."""
    read: Any
    units: Sequence[int]

    @property
    def seal(self) -> str:
        return hashlib.sha256(repr(self).encode()).hexdigest()[:16]


def changes(target: ImportTarget, units: Sequence[Values], chosen: Sequence[int], readings: Readings) -> list[Change]:
    blank = blank_unit(target)
    found = defaultdict(list)
    for (column, is_back), values in readings.items():
        for n in chosen:
            mine, read = units[n][column], values.get(face_of(units[n], is_back))
            if read is None or read == mine:
                continue
            is_made_up = column == "name" and re.fullmatch(rf"{re.escape(_type_label(target, units[n]))} \d+", mine)
            found[column, None if is_made_up or mine == blank[column] else mine, read].append(n)
    return [Change(*key, indexes) for key, indexes in found.items()]


def with_changes(target: ImportTarget, units: Sequence[Values], taken: Iterable[Change]) -> list[Values]:
    """Namesakes are numbered, and the units that name a renamed one follow it."""
    changed, names = list(units), set(names_of(units))
    referring = (*target.roster.refers, *target.roster.succeeds)
    referred = {(unit["side"], slug(unit[column] or "")) for unit in units for column in referring}
    for column, _, read, indexes in taken:
        for n in indexes:
            unit = {**changed[n], column: read}
            if column == "name":
                if len(indexes) > 1 or names_of([unit]) <= names:
                    unit["name"] = next(_free_names(unit["side"], read, names))
                names |= names_of([unit])
                if names_of([changed[n]]) <= referred:
                    changed = editing.with_changed(target, changed, n, unit)
            changed[n] = unit
    return changed
