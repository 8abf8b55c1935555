"""The forms that add and correct a counter, and telling of a correction."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache
from typing import Any

from referee.engine.actions.umpire import changed_to
from referee.engine.catalogue import Roster, roster_of
from referee.engine.errors import Refusal
from referee.engine.forms.fields import Field, Values, choice, flag
from referee.engine.game import Game
from referee.engine.play.table import Table
from referee.rules import unit_names
from referee.rules.strike.corrections.unit_corrections import corrected, follow_up
from referee.rules.strike.counters.nationality import NationField
from referee.rules.strike.counters.units import RATINGS, Column, Unit, where
from referee.rules.strike.detection import newcomers

_EDITED = {"fired": "missiles fired", "flipped": "reduced", "hardened": "battle-hardened"}


def attributes(row: Values) -> dict[str, Any]:
    """A row's values under a unit's field names, less its base, which a row gives by name."""
    return {RATINGS.get(name, name): value for name, value in row.items() if value is not None and name != "base"}


def edited(unit: Unit, values: Values) -> dict[str, Any]:
    """What an edit's form gives a unit. A field that was emptied is as on a blank counter."""
    emptied = (RATINGS.get(name, name) for name, value in values.items() if value is None and name != "base")
    return attributes(values) | {name: getattr(unit.blank(), name) for name in emptied}


@cache
def columns_of(game: Game, type: str) -> tuple[Field, ...]:
    """The columns of an order of battle that a unit of this type has."""
    roster = roster_of(game)
    fields = (field for field in game.unit_columns if roster.suits(field.name, type))
    return tuple(_own_choices(field, roster, type) for field in fields)


def _own_choices(field: Field, roster: Roster, type: str) -> Field:
    return replace(field, choices=tuple(c for c in field.choices if roster.suits(f"{field.name}:{c[0]}", type)))


def counter_values(columns: Sequence[Column], unit: Unit) -> Values:
    return {field.name: getattr(unit, RATINGS.get(field.name, field.name)) for field, _ in columns}


def counter_fields(
    columns: Sequence[Column], roles: Mapping[str, Sequence[str]], kind: str, like: Values
) -> list[Field]:
    """What a counter of this type has printed on it, prefilled from `like`."""
    fields = []
    for column, types in columns:
        field = choice("role", "Role", roles.get(kind, ()), optional=True) if column.name == "role" else column
        if kind in types and (field.choices or field.type != "choice"):
            value = like.get(field.name)
            if isinstance(field, NationField):
                field = field.including(value or "")
            is_valid = value not in (None, "", ()) and (field.type != "choice" or value in dict(field.choices))
            fields.append(replace(field, default=value) if is_valid else field)
    return fields


def flight_fields(unit: Unit) -> list[Field]:
    return [flag("aborted", "Aborted", default=unit.aborted)] if unit.is_air and unit.marker else []


def finish_edit(t: Table, was: Unit, now: Unit) -> None:
    """Tell of an edit and follow it up. What is on the counter is told to all who see it, and the rest to its owner."""
    if not (changes := now.difference(was)):
        raise Refusal("Nothing is different.")
    unit_names.require_new(t, was.side, now.name, was.name)
    labels = _EDITED | {RATINGS.get(field.name, field.name): field.label for field in t.game.unit_columns}
    said = {name: changed_to(labels.get(name, name), "changed" if name == "base" else v) for name, v in changes.items()}
    if seen := [words for name, words in said.items() if name in was.inspected()]:
        corrected(t, was, ", ".join(seen))
    if unseen := [words for name, words in said.items() if name not in was.inspected()]:
        t.tell(was.side, f"{was.name} corrected: {', '.join(unseen)}.", style="notice")
    if was.likeness() != now.likeness() or where(t, was) != where(t, now):
        newcomers.put_down(t, now)
    follow_up(t, was, now)
