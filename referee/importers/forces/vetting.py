"""Rows that are each readable, held against each other and against the game that they are to join."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from referee.engine.catalogue import Roster, roster_of
from referee.engine.charts import Box
from referee.engine.errors import Refusal, quoted
from referee.engine.forms.fields import Fields, Values
from referee.engine.game import Scenario
from referee.engine.play.table import StepContext, Table
from referee.engine.state.world import World
from referee.engine.things import UMPIRE
from referee.engine.words import count, listed, slug
from referee.importers.forces import misplaced
from referee.importers.forces.reading import Reading
from referee.importers.forces.references import name_in
from referee.importers.spreadsheets.cells import as_date
from referee.rules.basing import Basing
from referee.rules.unit_names import named_units

# Only as spreadsheets write a date, since “1 Mar” and “MAG-11” are marines.
_WRITTEN_DATE = re.compile(r"[0-9/.-]{8,10}|[0-9]{1,2}(?:-|\. )[^\W\d][a-zäéû]{2,3}\.?")


class Oddity(NamedTuple):
    """What is allowed in a row, but more likely a slip."""

    at: int
    """The unit's index."""
    reason: str
    lacks: str = ""
    """The column whose empty cell is the cause."""


def _in_play(known: World) -> list[Values]:
    """The units that are known, as rows."""
    succeeds = roster_of(known.game).succeeds
    units = (unit for side in known.sides for unit in named_units(known, side))
    return [
        {"side": unit.side, "name": unit.name, "type": getattr(unit, "type", ""), **getattr(unit, "row", {})}
        for unit in units
        if not any(getattr(unit, column, "") for column in succeeds)
    ]


def _is_another(roster: Roster, row: Values) -> bool:
    """An upgrade may keep the name of the counter that it replaces."""
    return all(slug(row.get(column) or "") != slug(row["name"]) for column in roster.succeeds)


def _repeats(roster: Roster, earlier: Sequence[Values], rows: Sequence[Values]) -> Iterator[Oddity]:
    there = {name_in(row) for row in earlier}
    seen = set()
    for n, row in enumerate(rows):
        if not _is_another(roster, row):
            continue
        if name_in(row) in there:
            yield Oddity(n, f"Its side already has a unit named {quoted(row['name'])}.")
        elif name_in(row) in seen:
            yield Oddity(n, f"An earlier row of its side is also named {quoted(row['name'])}.")
        seen.add(name_in(row))


def unsuited(known: World, rows: Sequence[Values]) -> Iterator[Oddity]:
    roster = roster_of(known.game)
    picked = [column.name for column in known.game.unit_columns if column.type == "choice"]

    @cache
    def narrowed(side: str, type: str) -> Fields:
        return roster.narrowed(known, side, type)

    for n, row in enumerate(rows):
        foreign = [c for c in roster.refers if row[c] and not roster.suits(c, row["type"])]
        foreign += [c for c in picked if row[c] and not roster.suits(f"{c}:{row[c]}", row["type"])]
        for column in foreign:
            yield Oddity(n, f"{row['name']}: the {column} {quoted(row[column])} is not for the type {row['type']}.")
        for field in narrowed(row["side"], row["type"]):
            if not row[field.name] and field.required:
                yield Oddity(n, f"{row['name']} has no {field.name}. {field.help}", field.name)
            elif row[field.name] and not field.takes(row[field.name]):
                yield Oddity(n, f"{row['name']}: the {field.name} {quoted(row[field.name])} is not of its side.")


def _dates(known: World, rows: Sequence[Values]) -> Iterator[Oddity]:
    """A spreadsheet takes a designation such as 1/7 for a date."""
    texts = [column.name for column in known.game.unit_columns if column.type == "text"]
    for n, row in enumerate(rows):
        for column in texts:
            if (text := row[column]) and _WRITTEN_DATE.fullmatch(text) and (date := as_date(text)):
                typed = listed(date.readings("/"), "or")
                yield Oddity(n, f"The {column} {quoted(text)} looks like a spreadsheet's date. Was it {typed}?")


def _misbased(known: World, rows: Sequence[Values], beside: Sequence[Values]) -> Iterator[Oddity]:
    for basing in known.game.hooks_of(Basing):
        yield from (Oddity(n, reason) for n, reason in basing.objections(known, [*rows, *beside]) if n < len(rows))


def oddities(known: World, rows: Sequence[Values], beside: Sequence[Values] = ()) -> list[Oddity]:
    """For a seat that knows `known`, with the rows `beside` already in the scenario."""
    repeats = _repeats(roster_of(known.game), [*_in_play(known), *beside], rows)
    return sorted([*repeats, *unsuited(known, rows), *_dates(known, rows), *_misbased(known, rows, beside)])


def refuse_ambiguous(known: World, rows: Sequence[Values], beside: Sequence[Values] = ()) -> None:
    """A name that is referred to must be one unit's. A base and a radar site may share one, since only one fits."""
    roster = roster_of(known.game)
    every = (*_in_play(known), *beside, *rows)
    alike = Counter((name_in(row), row["type"]) for row in every if _is_another(roster, row))
    shared = {name: n for (name, _), n in alike.items() if n > 1}
    added = {name_in(row) for row in rows}
    for n, row in enumerate((*rows, *beside)):
        for column in (*roster.refers, *roster.succeeds):
            name = name_in(row, column)
            if name in shared and (n < len(rows) or name in added):
                raise Refusal(
                    f"{row['name']} names {quoted(row[column])} under {column}, and its side would have "
                    f"{count(shared[name], 'unit')} of that name. Give each its own name, or leave the repeat out."
                )


def try_adding(known: World, rows: Sequence[Values], beside: Sequence[Values] = (), side: str = UMPIRE) -> None:
    """Refuses what the title would, on a table that is thrown away."""
    known.game.add_units(Table(known, side, StepContext()), [*beside, *rows])


def warnings(scenario: Scenario, box: Box, reading: Reading) -> list[str]:
    """Where there is no preview: a sentence for all that it would ask about in rows that join a scenario."""
    known = misplaced.bare_map(scenario, box)
    refuse_ambiguous(known, reading.units, scenario.units)
    hexes = misplaced.faults(known, reading.units, scenario.units)
    found = [(n, f"check this hex. {reason}") for n, reason in hexes.items()]
    found += [(each.at, each.reason) for each in oddities(known, reading.units, scenario.units)]
    return list(dict.fromkeys(f"{reading.places[n]}: {reason}" for n, reason in found))
