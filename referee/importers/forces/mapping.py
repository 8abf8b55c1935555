"""Which of a sheet's columns is which: what an order of battle is read for, and the guess at its layout."""

import difflib
import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Self

from referee.engine.cards import UnitCard, unit_card
from referee.engine.catalogue import Roster, model_columns, roster_of
from referee.engine.charts import Box
from referee.engine.errors import Refusal
from referee.engine.forms.fields import Field, choice, number, text
from referee.engine.game import Game
from referee.engine.words import bare, listed, slug, titled
from referee.importers.spreadsheets.sheets import Rows, Sheets, cell_at

PACKED = "(packed)"
SKIP = "(skip)"
QUANTITY = number("quantity", "Quantity", 0, 999, default=1)
_HEADINGS = {
    "side": ("faction", "allegiance", "alliance", "player"),
    "name": ("unit", "unit name", "designation"),
    "type": ("unit type", "kind"),
    "hex": ("setup hex", "start hex", "hex number"),
    "quantity": ("qty", "copies", "count"),
}
_HEADER_WITHIN = 50
_SAMPLE = 200


@dataclass(frozen=True)
class ImportTarget:
    """What a sheet is read for."""

    game: Game
    columns: Mapping[str, Field]
    box: Box = field(default_factory=dict)
    """Its catalogue fills in empty cells."""
    only_side: str = ""
    present: frozenset[tuple[str, str]] | None = None
    """The side and name of the units already there, which a row may refer to. None if that is not known."""
    is_kept: bool = False
    """The rows are a stored scenario's, so each was once taken as a unit."""

    @classmethod
    def forces(
        cls,
        game: Game,
        sides: Mapping[str, str] | None = None,
        box: Box | None = None,
        only_side: str = "",
        present: frozenset[tuple[str, str]] | None = None,
    ) -> Self:
        side = choice("side", "Side", sides or game.sides, default=only_side or None)
        return cls(game, {c.name: c for c in (side, *game.unit_columns, QUANTITY)}, box or {}, only_side, present)

    @classmethod
    def catalogue(cls, game: Game) -> Self:
        roster = roster_of(game)
        return cls(game, {c.name: c for c in (text(roster.key, titled(roster.noun)), *model_columns(game))})

    @cached_property
    def roster(self) -> Roster:
        return roster_of(self.game)

    @cached_property
    def card(self) -> UnitCard:
        return unit_card(self.game)

    @cached_property
    def names(self) -> dict[str, str]:
        """Each column under its name and its label."""
        by_label = {bare(column.label): column.name for column in self.columns.values()}
        by_name = {bare(column.name): column.name for column in self.columns.values()}
        return by_label | by_name

    @cached_property
    def other_names(self) -> dict[str, str]:
        usual = {other: name for name, others in _HEADINGS.items() for other in others}
        if "name" not in self.columns:
            usual |= dict.fromkeys(("name", *_HEADINGS["name"]), self.roster.key)
        return {bare(other): name for other, name in {**usual, **self.roster.headings}.items() if name in self.columns}


@dataclass
class Layout:
    """How a sheet is read. The preview lets its user change every part."""

    header: int
    """The header's index; -1 if there is none."""
    columns: dict[int, str]
    """The column that each of the sheet's holds, or PACKED. Several may make up one text."""
    parts: dict[tuple[int, int], tuple[str, ...]] = field(default_factory=dict)
    """For a packed column and a number of parts, the column that each part is; "" for one that is not used."""
    words: dict[tuple[str, str], str] = field(default_factory=dict)
    """For a column and a text in it, what to read instead, or SKIP. The empty text stands for an empty cell."""
    previewed: bool = False
    """Someone will check the result, so names may be made up and rows that are no units passed over."""
    asked: dict[int, str] = field(default_factory=dict)
    """Columns whose cells alone suggest what they hold. They are not read until their owner says so."""


def split_packed(cell: str) -> list[str]:
    parts = re.split(r"[-–−/]", cell)
    return [part.strip("()[], ") for part in (parts if len(parts) > 1 else cell.split() or parts)]


def _named_parts(target: ImportTarget, heading: str) -> tuple[str, ...]:
    """The columns in a heading such as "aa-b-ecm"."""
    names = tuple(target.names.get(bare(part), "") for part in split_packed(heading))
    return names if len(names) > 1 and all(n and target.columns[n].type == "number" for n in names) else ()


def _holds_parts(rows: Rows, header: int, index: int) -> bool:
    """Spaces part the ratings in "AA B ECM", but not the words of "Reduced strength". The cells tell which."""
    is_spaced = split_packed(rows[header][index]) == rows[header][index].split()
    return not is_spaced or any(len(split_packed(cell)) > 1 for cell in samples(rows, header, index))


def resembled(target: ImportTarget, heading: str) -> str:
    """The column that a heading may be a misspelling of, or ""."""
    known = target.other_names | target.names
    return next((known[each] for each in difflib.get_close_matches(bare(heading[:60]), known, 1, 0.85)), "")


def side_of_sheet(target: ImportTarget, sheet: str) -> str:
    """The one side that a sheet is named for, as "NATO" and "WP forces" are, or ""."""
    sides = dict(target.columns["side"].choices) if "side" in target.columns else {}
    names = [(name, id) for id, label in sides.items() for name in (label, *label.split("/"))]
    names += [(word, id) for word, id in target.roster.words.items() if id in sides]
    names += [(id, id) for id in sides if len(id) > 1 or bare(sheet) == id]

    def words(text: str) -> str:
        return re.sub(r"[\W_]+", " ", f" {text.casefold()} ")

    found = {id for name, id in names if words(name) in words(sheet)}
    return found.pop() if len(found) == 1 else ""


def _column_headed(target: ImportTarget, heading: str) -> str:
    """Without a remark in brackets, the parent in "weapons.gun", or the number of "AAA2"."""
    plain = bare(re.sub(r"[(\[].*", "", heading))
    last = bare(heading.rpartition(".")[2]) if re.fullmatch(r"\w{3,}\.\w{3,}", heading) else plain
    if (name := target.names.get(last.rstrip("123456789"), "")) in target.card.numbered:
        return name
    known = target.other_names | target.names
    return known.get(plain) or known.get(last, "")


def layout_under(target: ImportTarget, rows: Rows, header: int) -> Layout:
    """What the headings in this row say for certain."""
    layout = Layout(header, {})
    headings = rows[header] if 0 <= header < len(rows) else []
    layout.columns = {n: target.names[bare(each)] for n, each in enumerate(headings) if bare(each) in target.names}
    taken = set(layout.columns.values())
    for n, heading in enumerate(headings):
        if n in layout.columns or not heading:
            continue
        if (parts := _named_parts(target, heading)) and taken.isdisjoint(parts) and _holds_parts(rows, header, n):
            layout.columns[n] = PACKED
            layout.parts[n, len(parts)] = parts
            taken.update(parts)
        elif (name := _column_headed(target, heading)) and (name not in taken or name in target.card.numbered):
            layout.columns[n] = name
            taken.add(name)
    key = target.roster.key
    lacks_names = key in target.columns and len(taken) > 2 and taken.isdisjoint(("name", key))
    if lacks_names and not headings[0] and any(re.search(r"[^\W\d]", cell) for cell in samples(rows, header, 0)):
        # A card may leave the corner over its models' names empty.
        layout.columns[0] = key
    layout.columns = dict(sorted(layout.columns.items()))
    return layout


def best_layout(target: ImportTarget, rows: Rows) -> Layout:
    """Under the row that names most columns. Titles and notes above it are passed over."""
    filled = [n for n, row in enumerate(rows[:1000]) if any(row)][:_HEADER_WITHIN]
    return max((layout_under(target, rows, n) for n in filled or [0]), key=lambda each: len({*each.columns.values()}))


def columns_given(target: ImportTarget, rows: Rows, layout: Layout) -> set[str]:
    """Those that have a heading, and those that the first rows print inside another's cell."""
    given = set(layout.columns.values())
    for row in rows[layout.header + 1 : layout.header + 1 + _HEADER_WITHIN]:
        given.update(
            target.card.unpack({name: cell for n, name in layout.columns.items() if (cell := cell_at(row, n))})
        )
    return given


def is_card_of_models(target: ImportTarget, sheets: Sheets) -> bool:
    """Whether the fullest sheet has a line for each model, and none of the columns that tell of one counter."""
    rows = next(iter(sheets.values()))
    layout = best_layout(target, rows)
    headed = set(layout.columns.values())
    given = columns_given(target, rows, layout)
    naming = {target.roster.key, "type"}
    return naming <= given and not naming <= headed and headed.isdisjoint(("side", "hex", *target.roster.individual))


def missing_columns(target: ImportTarget, rows: Rows, layout: Layout) -> list[str]:
    given = {*columns_given(target, rows, layout), *(name for name, said in layout.words if not said)}
    if target.roster.key in given and "name" in target.columns:
        given |= {"name", "type"} if target.box else {"name"}
    if layout.previewed:
        given.add("name")
    return [name for name, column in target.columns.items() if column.required and name not in given]


def _single(target: ImportTarget, layout: Layout) -> dict[int, str]:
    """The sheet's columns but for those of which there may be several."""
    return {n: name for n, name in layout.columns.items() if name not in (PACKED, *target.card.numbered)}


def strict_layout(target: ImportTarget, rows: Rows, sheet: str) -> Layout:
    """The layout that a header gives beyond doubt, for when nobody will see a preview."""
    layout = best_layout(target, rows)
    if side := side_of_sheet(target, sheet):
        layout.words["side", ""] = side
    if missing := missing_columns(target, rows, layout):
        raise Refusal(
            f"Row {layout.header + 1}: the header has no column named {listed(missing, 'or')}. "
            "Rename one, or import the file in the browser, where you can say which column is which."
        )
    if twice := sorted(name for name, n in Counter(_single(target, layout).values()).items() if n > 1):
        raise Refusal(f"Row {layout.header + 1}: the header has two columns named {listed(twice)}.")
    return layout


def samples(rows: Rows, header: int, index: int) -> list[str]:
    return [cell for row in rows[header + 1 : header + 1 + _SAMPLE] if (cell := cell_at(row, index))]


def width_of(rows: Rows) -> int:
    return max(map(len, rows), default=0)


def _likely_header(target: ImportTarget, rows: Rows) -> int:
    named = best_layout(target, rows)
    if len(named.columns) >= 2:
        return named.header
    counts = [sum(map(bool, row)) for row in rows[:_HEADER_WITHIN]]
    first = next((n for n, filled in enumerate(counts) if filled * 2 > max(counts)), 0)
    values = {
        slug(value) for name in ("side", "type") if name in target.columns for value, _ in target.columns[name].choices
    }
    return -1 if any(cell.isdecimal() or slug(cell) in values for cell in rows[first]) else first


def _by_content(target: ImportTarget, cells: list[str]) -> list[str]:
    """The columns that cells like these could be, likeliest first."""
    tests = {
        name: lambda cell, name=name: bool(suggestion(target, name, cell))
        for name in ("side", "type")
        if name in target.columns
    } | {
        PACKED: lambda cell: bool(re.fullmatch(r"[0-9]{1,2}([-–/][0-9]{1,3}){1,5}", cell)),
        "hex": lambda cell: bool(re.fullmatch(r"[0-9]{4}|[A-Z][0-9]{2}", cell)),
    }
    cells = [cell[:60] for cell in cells[:_HEADER_WITHIN]]
    return [name for name, test in tests.items() if cells and sum(map(test, cells)) >= 0.7 * len(cells)]


def _are_names(cells: list[str]) -> bool:
    """Words, mostly different, that are not the names of picture files."""
    letters = [each for each in "".join(cells) if each.isalpha()]
    are_words = len(letters) > len(cells)
    mostly_differ = len(cells) < len(set(cells)) * 1.3
    return are_words and mostly_differ and not any(re.search(r"\.(png|jpe?g|gif|svg)$", cell) for cell in cells)


def guess_layout(target: ImportTarget, rows: Rows, header: int | None = None) -> Layout:
    """A first guess for the preview, from headings that are nearly right. What the cells suggest is asked."""
    layout = layout_under(target, rows, _likely_header(target, rows) if header is None else header)
    layout.previewed = True
    single = _single(target, layout)
    first = {name: n for n, name in reversed(single.items())}
    layout.columns = {n: name for n, name in layout.columns.items() if n not in single or first[name] == n}
    headings = rows[layout.header] if 0 <= layout.header < len(rows) else []
    under = {n: samples(rows, layout.header, n) for n in range(width_of(rows)) if n not in layout.columns}
    for n in under:
        if (name := resembled(target, cell_at(headings, n))) and name not in layout.columns.values():
            layout.columns[n] = name
    free = {*target.columns, PACKED}.difference(layout.columns.values())
    naming = "name" if "name" in target.columns else target.roster.key
    for n, cells in under.items():
        likely = [*_by_content(target, cells), *([naming] if _are_names(cells) else [])]
        if n not in layout.columns and (name := next((each for each in likely if each in free), "")):
            layout.asked[n] = name
            free.remove(name)
    return layout


def guess_parts(target: ImportTarget, count: int) -> tuple[str, ...]:
    first, last = [name if name in target.columns else "" for name in target.roster.packed] or ("", "")
    between = ("" for _ in range(count - 2))
    return (first, *between, last)[:count]


def suggestion(target: ImportTarget, name: str, word: str) -> str:
    """The choice that a word most likely stands for, or ""."""
    choices = target.columns[name].choices
    known = {bare(each): value for value, label in choices for each in (value, label)}
    hinted = {bare(other): value for other, value in target.roster.words.items() if value in dict(choices)}
    known = hinted | known
    near = [bare(word)] if bare(word) in known else difflib.get_close_matches(bare(word), known, 1, 0.8)
    return known[near[0]] if near else ""
