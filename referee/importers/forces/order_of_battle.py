"""An order of battle: one unit a row, under a header that names the title's columns."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from referee.engine.catalogue import models
from referee.engine.charts import Box
from referee.engine.errors import Refusal, quoted
from referee.engine.forms.fields import Field, Values
from referee.engine.game import Game
from referee.engine.words import bare, count, listed, slug
from referee.importers.charts.cards import recognised
from referee.importers.forces.mapping import (
    PACKED,
    SKIP,
    ImportTarget,
    Layout,
    best_layout,
    split_packed,
    strict_layout,
)
from referee.importers.spreadsheets.cells import Doubt, as_date, fault_in, is_nothing, is_total, read_cell, refusal_of
from referee.importers.spreadsheets.sheets import Rows, Sheets, cell_at, letter

MAX_UNITS = 100_000
Unit = dict[str, Any]


@dataclass(frozen=True, slots=True)
class Mistake:
    row: int
    heading: str
    column: str
    """The column it was read as; with `text`, its key in a layout's `words`. Empty if no other text would help."""
    text: str
    reason: str
    readings: tuple[str, ...] = ()

    def __str__(self) -> str:
        return f"Row {self.row}, column {self.heading}: {self.reason}"


@dataclass
class Reading:
    units: list[Unit] = field(default_factory=list)
    rows: list[int] = field(default_factory=list)
    """Each unit's row in the sheet."""
    skipped: list[tuple[int, str]] = field(default_factory=list)
    mistakes: list[Mistake] = field(default_factory=list)
    unused: list[str] = field(default_factory=list)
    """The headings of columns that were not read."""


class _Skip(Exception):
    """A row that is no unit, and why."""


class _Reader:
    def __init__(self, target: ImportTarget, rows: Rows, layout: Layout) -> None:
        self.target = target
        self.rows = rows
        self.layout = layout
        self.headings = rows[layout.header] if 0 <= layout.header < len(rows) else []
        self.blank = blank_unit(target)
        self.models = {slug(name): (name, values) for name, values in models(target.box).items()}
        self.place = {name: n for n, name in reversed(layout.columns.items())}
        self.place |= {name: n for (n, _), names in layout.parts.items() for name in names if name}
        self.for_empty = {name: said for (name, text), said in layout.words.items() if not text and name in self.blank}
        self.required = [name for name, column in target.columns.items() if column.required]
        numbers = {name for name, column in target.columns.items() if column.type == "number"}
        self.ratings = {"type", target.roster.key, *numbers} - {"quantity"}
        self._values: dict[tuple[str, str], Any] = {}

    def heading(self, name: str) -> str:
        return self.heading_at(self.place[name]) if name in self.place else name

    def heading_at(self, index: int) -> str:
        return cell_at(self.headings, index)[:40] or letter(index)

    def read(self) -> Reading:
        reading = Reading(unused=[h for n, h in enumerate(self.headings) if h and n not in self.layout.columns])
        found: list[tuple[int, Unit, list[Mistake]]] = []
        for number, row in enumerate(self.rows[self.layout.header + 1 :], self.layout.header + 2):
            try:
                if any(row):
                    found.append((number, *self._row(number, row)))
            except _Skip as why:
                reading.skipped.append((number, str(why)))
        self._check_references(found)
        for number, unit, mistakes in found:
            if mistakes and self.layout.skip_wrong:
                reading.skipped.append((number, f"column {mistakes[0].heading}: {mistakes[0].reason}"))
                continue
            if mistakes:
                reading.mistakes += mistakes
                continue
            copies = unit.get("quantity", 1)
            if len(reading.units) + copies > MAX_UNITS:
                raise Refusal(f"Row {number}: that makes more than {MAX_UNITS:,} units.")
            reading.units += [unit] if copies == 1 else [dict(unit) for _ in range(copies)]
            reading.rows += [number] * copies
        _number_copies(reading.units)
        reading.skipped.sort()
        return reading

    def _row(self, number: int, row: list[str]) -> tuple[Unit, list[Mistake]]:
        self._pass_over_notes(row)
        mistakes: list[Mistake] = []
        if self.headings and any(row[len(self.headings) :]):
            reason = "there are more cells than headings. A cell that holds the separator needs quotation marks."
            mistakes.append(Mistake(number, str(len(self.headings) + 1), "", "", reason))
        texts = self._texts(number, row, mistakes)
        if not mistakes and not texts.keys() - {"quantity"}:
            raise _Skip("it has nothing in the columns that are read")
        if self.layout.previewed and self.layout.parts and not mistakes and self.ratings.isdisjoint(texts):
            raise _Skip("it has no type and no ratings, like a marker")
        unit = dict(self.blank)
        as_written = self._model(texts)
        texts = {column: text for column, text in self.target.card.unpack(texts).items() if column in unit}
        name, model = as_written or self._model(texts) or ("", {})
        unit.update(each for each in model.items() if each[0] in unit)
        texts = {column: "" for column in self.for_empty if column not in model} | texts
        for column, text in texts.items():
            value = self._value(column, text)
            if isinstance(value, Refusal):
                readings = value.readings if isinstance(value, Doubt) else ()
                mistakes.append(Mistake(number, self.heading(column), column, text, str(value), readings))
            else:
                unit[column] = value
        if name:
            unit[self.target.roster.key] = name
        if self.target.only_side and unit["side"] != self.target.only_side:
            raise _Skip("it is the other side's")
        if unit.get("quantity") == 0:
            raise _Skip("its quantity is 0")
        if "name" in unit and "name" not in texts:
            kind = texts.get("type") or unit["type"] if self.layout.previewed else None
            unit["name"] = unit.get(self.target.roster.key) or kind or None
            unit["unnamed"] = True
        wrong = {mistake.column for mistake in mistakes}
        for column in self.required:
            if unit[column] is None and column not in wrong:
                mistakes.append(Mistake(number, self.heading(column), column, "", "this is needed."))
        return unit, mistakes

    def _model(self, texts: Mapping[str, str]) -> tuple[str, dict[str, Any]] | None:
        return self.models.get(slug(texts.get(self.target.roster.key, "")))

    def _pass_over_notes(self, row: list[str]) -> None:
        filled = [cell for cell in row if cell]
        if [cell.casefold() for cell in filled] == [cell.casefold() for cell in self.headings if cell]:
            raise _Skip("it repeats the header")
        if all(map(is_nothing, filled)):
            raise _Skip("it holds only dashes")
        first = filled[0]
        if fault_in(first):
            return
        column = self.layout.columns.get(row.index(filled[0]), "")
        is_sum = is_total(first) and column != "name"
        is_comment = first.startswith(("#", "//")) and row[0] and (len(filled) == 1 or column == "side")
        if is_sum or is_comment:
            raise _Skip(f"{quoted(first)} is a total or a comment")
        # A lone name or side is a unit that lacks the rest; a lone run of separators is a row saved another way.
        is_lone = len(filled) == 1 and row[0] and column in ("side", "type") and len(re.findall(r"[;,\t|]", first)) < 2
        if is_lone and (self.layout.previewed or isinstance(self._value(column, first), Refusal)):
            raise _Skip(f"{quoted(first)} stands alone, like a heading or a note")

    def _texts(self, number: int, row: list[str], mistakes: list[Mistake]) -> dict[str, str]:
        """The row's text for each column that has any."""
        texts: dict[str, str] = {}
        for index, column in self.layout.columns.items():
            if index >= len(row) or not (cell := row[index]):
                continue
            key = packed_key(index) if column == PACKED else column
            is_joined = column == PACKED or column in texts
            if is_joined and (fault := fault_in(cell)):
                cell = self._instead(key, cell)
                if fault_in(cell):
                    mistakes.append(Mistake(number, self.heading_at(index), key, cell, fault))
                    continue
            if column in self.target.card.numbered and column in texts:
                texts[column] = " + ".join(each for each in (texts[column], cell) if each and not is_nothing(each))
                continue
            if column != PACKED:
                if column not in texts:
                    texts[column] = cell
                elif self.target.columns[column].type == "text":
                    texts[column] += f" {cell}"
                continue
            try:
                texts = self._unpacked(index, self._instead(packed_key(index), cell)) | texts
            except Doubt as doubt:
                mistakes.append(
                    Mistake(number, self.heading_at(index), packed_key(index), cell, str(doubt), doubt.readings)
                )
        return texts

    def _unpacked(self, index: int, cell: str) -> dict[str, str]:
        if is_nothing(cell):
            return {}
        if date := as_date(cell):
            readings = [*date.readings("-", with_year=True), *date.readings("-")]
            fitting = [each for each in dict.fromkeys(readings) if (index, each.count("-") + 1) in self.layout.parts]
            if len(fitting) != 1:
                options = fitting or readings[:2]
                raise Doubt(f"{quoted(cell)} was turned into a date. Is it {listed(options, 'or')}?", options)
            cell = fitting[0]
        parts = split_packed(cell)
        if (names := self.layout.parts.get((index, len(parts)))) is None:
            raise Doubt(f"{quoted(cell)} has {count(len(parts), 'part')}, unlike its heading.", ())
        return {name: part for name, part in zip(names, parts, strict=True) if name and part}

    def _instead(self, column: str, text: str) -> str:
        instead = self.layout.words.get((column, text), text)
        if instead == SKIP:
            what = quoted(text) if text else "empty"
            raise _Skip(
                f"its {column if column in self.blank else 'packed ratings'} is {what}, which you chose to skip"
            )
        return instead

    def _value(self, column: str, text: str) -> Any:
        """The value, or the refusal. Most texts come many times, so each is read once."""
        if (column, text) not in self._values:
            declared = self.target.columns[column]
            typed = self._instead(column, text)
            if column == "side":
                typed = self.target.roster.words.get(typed.casefold(), typed)
            is_literal = column in self.target.card.literal and bare(typed) == "na"
            is_word = is_literal or slug(typed) in dict(declared.choices)
            is_empty = not declared.required and is_nothing(typed) and not is_word
            try:
                self._values[column, text] = read_cell(declared, "" if is_empty else typed)
            except Refusal as refusal:
                self._values[column, text] = refusal
        return self._values[column, text]

    def _check_references(self, found: Sequence[tuple[int, Unit, list[Mistake]]]) -> None:
        if self.target.present is None:
            return
        known = self.target.present | names_of(unit for _, unit, _ in found if unit["name"])
        for number, unit, mistakes in found:
            for column in self.target.roster.refers:
                if unit["side"] and unit[column] and (unit["side"], slug(unit[column])) not in known:
                    reason = f"its side has no unit named {quoted(unit[column])}."
                    mistakes.append(Mistake(number, self.heading(column), column, unit[column], reason))


def _number_copies(units: Sequence[Unit]) -> None:
    """Tell apart the copies of one row, and the units whose name was made up."""
    shared = []
    for unit in units:
        is_unnamed = unit.pop("unnamed", False)
        quantity = unit.pop("quantity", 1)
        if is_unnamed or quantity > 1:
            shared.append(unit)
    totals = Counter((unit["side"], unit["name"]) for unit in shared)
    seen = Counter[tuple[str, str]]()
    for unit in shared:
        key = unit["side"], unit["name"]
        seen[key] += 1
        if totals[key] > 1:
            unit["name"] = f"{unit['name'][:190]} {seen[key]}"


def packed_key(index: int) -> str:
    return f"{PACKED}{index}"


def names_of(units: Iterable[Values]) -> frozenset[tuple[str, str]]:
    return frozenset((unit["side"], slug(unit["name"])) for unit in units)


def blank_unit(target: ImportTarget) -> Unit:
    return {name: None if column.required else column.read(None) for name, column in target.columns.items()}


def _refuse_chart(target: ImportTarget, rows: Rows) -> None:
    if card := recognised([target.game], rows):
        raise Refusal(f"This is the {card.chart.title}. The host enters it in Your box, under that chart.")


def read_rows(target: ImportTarget, rows: Rows, layout: Layout) -> Reading:
    """Every unit that can be read, each wrong cell, and each row that is passed over."""
    _refuse_chart(target, rows)
    return _Reader(target, rows, layout).read()


def read_whole(target: ImportTarget, sheets: Sheets) -> Reading:
    """The units on every sheet that has a header, or a refusal that names each wrong cell."""
    headed = {
        name: rows
        for name, rows in sheets.items()
        if len(best_layout(target, rows).columns) >= 2 and not recognised([target.game], rows)
    }
    whole = Reading()
    mistakes = []
    for name, rows in (headed or sheets).items():
        prefix = f"Sheet {quoted(name)}. " if len(headed) > 1 else ""
        try:
            _refuse_chart(target, rows)
            reading = read_rows(target, rows, strict_layout(target, rows))
        except Refusal as refusal:
            raise Refusal(f"{prefix}{refusal}") from None
        mistakes += [f"{prefix}{mistake}" for mistake in reading.mistakes]
        whole.units += reading.units
        whole.skipped += reading.skipped
        whole.unused += reading.unused
    if mistakes:
        raise refusal_of(mistakes)
    if not whole.units:
        raise Refusal("There are no units under the header.")
    return whole


def read_order(game: Game, rows: Rows, sides: Mapping[str, str] | None = None, box: Box | None = None) -> list[Unit]:
    return read_whole(ImportTarget.forces(game, sides, box), {"": rows}).units


def order_rows(target: ImportTarget, units: Sequence[Values]) -> list[list[Any]]:
    """Units as a header and rows, in the columns that any of them uses. With no units, a template of every column."""
    blank = blank_unit(target)
    used = [name for name in blank if not units or any(unit.get(name, blank[name]) != blank[name] for unit in units)]
    return [used, *([None if unit.get(name) == blank[name] else unit.get(name) for name in used] for unit in units)]


def shown_rows(target: ImportTarget, units: Sequence[Values]) -> tuple[list[Field], list[list[Any]]]:
    """The same columns and rows for a page, with each choice by its label and not its id."""
    header, *rows = order_rows(target, units)
    columns = [target.columns[name] for name in header]
    labels = [dict(column.choices) if column.type == "choice" else {} for column in columns]
    return columns, [[of.get(cell, cell) if of else cell for of, cell in zip(labels, row, strict=True)] for row in rows]
