"""An order of battle: one unit a row, under a header that names the title's columns."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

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
    resembled,
    split_packed,
    strict_layout,
    width_of,
)
from referee.importers.forces.reading import Mistake, Place, Reading, Unit, UnusedColumn, on_sheet
from referee.importers.forces.references import Line, fault_dependants, fault_unknown
from referee.importers.spreadsheets.cells import Doubt, as_date, fault_in, is_nothing, is_total, read_cell, refusal_of
from referee.importers.spreadsheets.sheets import Rows, Sheets, cell_at, letter

MAX_UNITS = 100_000


class Sheet(NamedTuple):
    name: str
    """Empty if it is the only one that is read."""
    rows: Rows
    layout: Layout


class _Skip(Exception):
    """A row that is no unit, and why."""


@lru_cache(maxsize=4096)
def _speaks_of_total(cell: str) -> bool:
    words = cell.split(maxsplit=3)
    return len(words) <= 3 and any(map(is_total, words))


class _Reader:
    def __init__(self, target: ImportTarget, sheet: Sheet) -> None:
        self.sheet, rows, layout = sheet
        self.target = target
        self.rows = rows
        self.layout = layout
        self.headings = rows[layout.header] if 0 <= layout.header < len(rows) else []
        self.folded_headings = [cell.casefold() for cell in self.headings if cell]
        self.blank = blank_unit(target)
        self.models = {slug(name): (name, values) for name, values in models(target.box).items()}
        self.index_of = {name: n for n, name in reversed(layout.columns.items())}
        self.index_of |= {name: n for (n, _), names in layout.parts.items() for name in names if name}
        self.for_empty = {name: said for (name, text), said in layout.words.items() if not text and name in self.blank}
        self.required = [name for name, column in target.columns.items() if column.required]
        numbers = {name for name, column in target.columns.items() if column.type == "number"}
        self.ratings = {"type", target.roster.key, *numbers} - {"quantity"}
        self._values: dict[tuple[str, str], Any] = {}

    def heading(self, name: str) -> str:
        return self.heading_at(self.index_of[name]) if name in self.index_of else name

    def heading_at(self, index: int) -> str:
        return cell_at(self.headings, index)[:40] or letter(index)

    def unused(self) -> Iterator[UnusedColumn]:
        body = self.rows[self.layout.header + 1 :]
        width = len(self.headings) or width_of(body)
        filled = {n for row in body for n, cell in enumerate(row) if cell} if "" in (self.headings or [""]) else ()
        for n in range(width):
            heading = cell_at(self.headings, n)
            if n not in self.layout.columns and (heading or n in filled):
                near = resembled(self.target, heading)
                yield UnusedColumn(self.sheet, heading or letter(n), "" if near in self.index_of else near)

    def lines(self, skipped: list[tuple[Place, str]]) -> Iterator[Line]:
        for index, row in enumerate(self.rows):
            place = Place(self.sheet, index + 1)
            # A title or a note above the header has a cell or two.
            if index < self.layout.header and sum(map(bool, row)) > 2:
                skipped.append((place, "it is above the header"))
            try:
                if index > self.layout.header and any(row):
                    yield Line(place, *self._row(place, row), self.heading)
            except _Skip as why:
                skipped.append((place, str(why)))

    def _row(self, place: Place, row: list[str]) -> tuple[Unit, list[Mistake]]:
        self._pass_over_notes(row)
        mistakes: list[Mistake] = []
        if self.headings and any(row[len(self.headings) :]):
            reason = "there are more cells than headings. A cell that holds the separator needs quotation marks."
            mistakes.append(Mistake(place, str(len(self.headings) + 1), "", "", reason))
        texts = self._texts(place, row, mistakes)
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
                mistakes.append(Mistake(place, self.heading(column), column, text, str(value), readings))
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
                mistakes.append(Mistake(place, self.heading(column), column, "", "this is needed."))
        return unit, mistakes

    def _model(self, texts: Mapping[str, str]) -> tuple[str, dict[str, Any]] | None:
        return self.models.get(slug(texts.get(self.target.roster.key, "")))

    def _pass_over_notes(self, row: list[str]) -> None:
        filled = [cell for cell in row if cell]
        if [cell.casefold() for cell in filled] == self.folded_headings:
            raise _Skip("it repeats the header")
        if all(map(is_nothing, filled)):
            raise _Skip("it holds only dashes")
        first = filled[0]
        if fault_in(first):
            return
        column = self.layout.columns.get(row.index(filled[0]), "")
        is_comment = first.startswith(("#", "//")) and row[0] and (len(filled) == 1 or column == "side")
        if is_comment:
            raise _Skip(f"{quoted(first)} is a comment")
        if total := first if is_total(first) and column != "name" else self._named_as_total(row, first):
            raise _Skip(f"{quoted(total)} is a total")
        # A lone name or side is a unit that lacks the rest; a lone run of separators is a row saved another way.
        is_lone = len(filled) == 1 and row[0] and column in ("side", "type") and len(re.findall(r"[;,\t|]", first)) < 2
        if is_lone and (self.layout.previewed or isinstance(self._value(column, first), Refusal)):
            raise _Skip(f"{quoted(first)} stands alone, like a heading or a note")

    def _named_as_total(self, row: list[str], first: str) -> str:
        """Words such as "Total" or "NATO total", unless the rest of the row shows it to be a unit."""
        side, name, type, model, hex, base = (
            cell_at(row, self.index_of.get(column, -1))
            for column in ("side", "name", "type", self.target.roster.key, "hex", "base")
        )
        label = next(filter(_speaks_of_total, (first, side, name, type, model)), "")
        has_type = type and type != label
        summed = {side.casefold(), type.casefold(), "grand", "units"}
        is_name = any(not is_total(word) and word not in summed for word in label.casefold().split())
        is_unit = has_type and (hex or base or self.target.is_kept or is_name)
        return "" if is_unit else label

    def _texts(self, place: Place, row: list[str], mistakes: list[Mistake]) -> dict[str, str]:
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
                    mistakes.append(Mistake(place, self.heading_at(index), key, cell, fault))
                    continue
            if column in self.target.card.numbered and column in texts:
                texts[column] = " + ".join(each for each in (texts[column], cell) if each and not is_nothing(each))
                continue
            if column != PACKED:
                if column not in texts:
                    texts[column] = cell
                elif self.target.columns[column].type == "text":
                    texts[column] += f" {cell}"
                elif texts[column] != cell:
                    reason = f"{self.heading(column)} is also read as {column}, and holds {quoted(texts[column])}."
                    mistakes.append(Mistake(place, self.heading_at(index), "", "", reason))
                continue
            try:
                texts = self._unpacked(index, self._instead(packed_key(index), cell)) | texts
            except Doubt as doubt:
                mistakes.append(
                    Mistake(place, self.heading_at(index), packed_key(index), cell, str(doubt), doubt.readings)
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


def read_together(target: ImportTarget, sheets: Sequence[Sheet], *, skip_wrong: bool = False) -> Reading:
    """Every unit that can be read, each wrong cell, and all that is passed over. A row may name one on any sheet."""
    reading = Reading()
    lines: list[Line] = []
    for sheet in sheets:
        _refuse_chart(target, sheet.rows)
        reader = _Reader(target, sheet)
        reading.unused += reader.unused()
        lines += reader.lines(reading.skipped)
    if sum(line.unit.get("quantity", 1) for line in lines) > MAX_UNITS:
        raise Refusal(f"That makes more than {MAX_UNITS:,} units.")
    fault_unknown(target, lines)
    if skip_wrong:
        fault_dependants(target, lines)
    for place, unit, mistakes, _ in lines:
        if mistakes and skip_wrong:
            reading.skipped.append((place, f"column {mistakes[0].heading}: {mistakes[0].reason}"))
        elif mistakes:
            reading.mistakes += mistakes
        else:
            copies = unit.get("quantity", 1)
            reading.units += [unit] if copies == 1 else [dict(unit) for _ in range(copies)]
            reading.places += [place] * copies
    _number_copies(reading.units)
    reading.skipped.sort()
    return reading


def headed_sheets(target: ImportTarget, sheets: Sheets) -> list[str]:
    """Those with the header of an order of battle, or else the fullest."""
    headed = [name for name, rows in sheets.items() if len(best_layout(target, rows).columns) >= 2]
    return [name for name in headed if not recognised([target.game], sheets[name])] or list(sheets)[:1]


def read_whole(target: ImportTarget, sheets: Sheets) -> Reading:
    """The units on every sheet that has a header, or a refusal that names each wrong cell."""
    headed = headed_sheets(target, sheets)
    laid_out = []
    for name in headed:
        shown = name if len(headed) > 1 else ""
        try:
            _refuse_chart(target, sheets[name])
            laid_out.append(Sheet(shown, sheets[name], strict_layout(target, sheets[name], name)))
        except Refusal as refusal:
            raise Refusal(on_sheet(shown, refusal)) from None
    reading = read_together(target, laid_out)
    reading.unread_sheets = [name for name in sheets if name not in headed]
    if reading.mistakes:
        raise refusal_of(reading.mistakes)
    if not reading.units:
        raise refusal_of(["There are no units under the header.", *reading.left_out])
    return reading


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
