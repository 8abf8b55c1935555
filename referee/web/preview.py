"""The importer's preview. The sheet travels with the page, so the server keeps nothing until it is confirmed."""

import base64
import hashlib
import json
import zlib
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from flask import request

from referee.engine.errors import Refusal
from referee.engine.forms.fields import Values
from referee.engine.state.world import World
from referee.importers.forces import mapping
from referee.importers.forces.mapping import PACKED, ImportTarget, Layout
from referee.importers.forces.misplaced import faults
from referee.importers.forces.order_of_battle import Mistake, Reading, read_rows, shown_rows
from referee.importers.spreadsheets.cells import as_date, is_nothing, read_cell
from referee.importers.spreadsheets.sheets import MAX_UNPACKED_BYTES, Book, Rows, cell_at, letter, read_sheets

SHOWN_UNITS = 25
MAX_QUERIES = 60
MAX_PARTS = 8


@dataclass(frozen=True)
class Query:
    """A text in the sheet that its user may say how to read."""

    column: str
    text: str
    label: str
    answer: str
    options: Sequence[tuple[str, str]]
    """With none, the answer is typed."""
    rows: Sequence[int] = ()
    reason: str = ""

    @property
    def key(self) -> str:
        return json.dumps([self.column, self.text])


@dataclass
class Preview:
    target: ImportTarget
    refusal: Refusal | None = None
    data: str = ""
    sheets: Sequence[str] = ()
    unread: Sequence[str] = ()
    """What the file holds and its sheets do not."""
    sheet: str = ""
    rows: Rows = field(default_factory=list)
    layout: Layout = field(default_factory=lambda: Layout(0, {}))
    reading: Reading = field(default_factory=Reading)
    misplaced: Mapping[int, str] = field(default_factory=dict)
    """What is against a unit's hex, by the unit's index."""

    def check_hexes(self, known: World, beside: Sequence[Values] = ()) -> None:
        self.misplaced = faults(known, self.reading.units, beside)

    @property
    def hex_faults(self) -> list[str]:
        return list(dict.fromkeys(f"Row {self.reading.rows[n]}: {why}" for n, why in self.misplaced.items()))

    @property
    def is_overruled(self) -> bool:
        return "in:anyway" in request.form

    @property
    def seal(self) -> str:
        """Stands for exactly this reading, so that only what was shown is stored, and only once."""
        layout = self.layout
        parts = [self.data, self.sheet, layout.header, layout.skip_wrong]
        parts += [sorted(each.items()) for each in (layout.columns, layout.parts, layout.words)]
        return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:24]

    @property
    def is_ready(self) -> bool:
        is_placed = not self.misplaced or self.is_overruled
        return bool(self.reading.units) and not self.reading.mistakes and not self.refusal and is_placed

    @property
    def is_confirmed(self) -> bool:
        return self.is_ready and request.form.get("in:confirm") == self.seal

    @property
    def columns(self) -> list[dict[str, Any]]:
        """The sheet's columns that hold anything."""
        header = self.rows[self.layout.header] if self.layout.header >= 0 else []
        found = []
        for n in range(mapping.width_of(self.rows)):
            cells = list(dict.fromkeys(mapping.samples(self.rows, self.layout.header, n)))
            if cells or n in self.layout.columns:
                shapes = [(size, names) for (at, size), names in sorted(self.layout.parts.items()) if at == n]
                heading = cell_at(header, n) or f"Column {letter(n)}"
                found.append({"index": n, "heading": heading, "samples": ", ".join(cells[:4]), "shapes": shapes})
        return found

    @property
    def table(self) -> list[list[Any]]:
        """A header, then units from all over the sheet, each after its row's number."""
        units = self.reading.units
        picked = sorted({n * len(units) // SHOWN_UNITS for n in range(SHOWN_UNITS)} | {len(units) - 1})
        columns, rows = shown_rows(self.target, [units[n] for n in picked])
        labels = [column.label for column in columns]
        return [["Row", *labels], *([self.reading.rows[n], *row] for n, row in zip(picked, rows, strict=True))]

    @property
    def tally(self) -> list[tuple[str, int]]:
        counts: Counter[str] = Counter()
        for name in ("side", "type"):
            labels = dict(self.target.columns[name].choices) if name in self.target.columns else {}
            counts.update(labels[unit[name]] for unit in self.reading.units if unit.get(name) in labels)
        return list(counts.items())

    @property
    def queries(self) -> list[Query]:
        """What has been answered or guessed, and what is still wrong."""
        wrong: defaultdict[tuple[str, str], list[Mistake]] = defaultdict(list)
        for mistake in self.reading.mistakes:
            if mistake.column:
                wrong[mistake.column, mistake.text].append(mistake)
        keys = [*self.layout.words, *[key for key in wrong if key not in self.layout.words][:MAX_QUERIES]]
        return [self._query(*key, wrong.get(key, ())) for key in sorted(keys)]

    def _query(self, column: str, text: str, mistakes: Sequence[Mistake]) -> Query:
        declared = self.target.columns.get(column)
        first = mistakes[0] if mistakes else None
        options = declared.choices if declared and declared.type == "choice" else ()
        return Query(
            column,
            text,
            declared.label if declared else "Ratings",
            self.layout.words.get((column, text), ""),
            options or [(each, each) for each in (first.readings if first else ())],
            [mistake.row for mistake in mistakes],
            first.reason if first and text and not options else "",
        )


def _packed(book: Book) -> str:
    text = json.dumps([book, book.unread], separators=(",", ":"))
    return base64.urlsafe_b64encode(zlib.compress(text.encode(), 3)).decode()


def _unpacked(data: str) -> Book:
    try:
        text = zlib.decompressobj().decompress(base64.urlsafe_b64decode(data), MAX_UNPACKED_BYTES)
        sheets, unread = json.loads(text)
        if sheets and all(rows and all(type(c) is str for row in rows for c in row[:]) for rows in sheets.values()):
            return Book(sheets, map(str, unread))
    except (ValueError, TypeError, AttributeError, KeyError, RecursionError, zlib.error):
        pass
    raise Refusal("That preview was damaged on its way. Choose the file again.")


def sent_file() -> bytes | None:
    """The chosen file, or else the pasted text."""
    if (upload := request.files.get("in:file")) and upload.filename:
        return bytes(upload.read())
    return request.form["in:text"].encode() if request.form.get("in:text", "").strip() else None


def _layout(target: ImportTarget, rows: Rows, sheet: str) -> Layout:
    """As its user left it; guessed afresh for another sheet or header row."""
    form = request.form
    header = form.get("in:header", type=int) if form.get("in:sheet-was") == sheet else None
    header = None if header is None else max(0, min(header, len(rows))) - 1
    if header is None or header != form.get("in:header-was", type=int):
        return mapping.guess_layout(target, rows, header)
    chosen = {n: form.get(f"in:column:{n}", "") for n in range(mapping.width_of(rows))}
    columns = {n: name for n, name in chosen.items() if name in target.columns or name == PACKED}
    return Layout(header, columns, previewed=True, skip_wrong="in:skip-wrong" in form)


def _distinct(rows: Rows, layout: Layout, index: int) -> list[str]:
    header = rows[layout.header] if layout.header >= 0 else None
    cells = (cell_at(row, index) for row in rows[layout.header + 1 :] if row != header)
    return [cell for cell in dict.fromkeys(cells) if cell and not is_nothing(cell)]


def _add_parts(target: ImportTarget, rows: Rows, layout: Layout) -> None:
    for index in [n for n, name in layout.columns.items() if name == PACKED]:
        sizes = {len(mapping.split_packed(cell)) for cell in _distinct(rows, layout, index) if not as_date(cell)}
        for size in sorted(size for size in sizes or {3} if size <= MAX_PARTS):
            chosen = request.form.getlist(f"in:parts:{index}:{size}")
            if len(chosen) == size:
                layout.parts[index, size] = tuple(name if name in target.columns else "" for name in chosen)
            layout.parts.setdefault((index, size), mapping.guess_parts(target, size))


def _add_words(target: ImportTarget, rows: Rows, layout: Layout) -> None:
    answers = dict(zip(request.form.getlist("in:word"), request.form.getlist("in:means"), strict=False))
    for key, answer in answers.items():
        try:
            column, text = map(str, json.loads(key))
        except (ValueError, TypeError):
            continue
        if answer.strip() and (
            not text or column in layout.columns.values() or column.startswith(PACKED) or layout.parts
        ):
            layout.words[column, text] = answer.strip()
    for index, name in layout.columns.items():
        if name == PACKED or target.columns[name].type != "choice":
            continue
        for word in _distinct(rows, layout, index)[:MAX_QUERIES]:
            try:
                read_cell(target.columns[name], word)
            except Refusal:
                if json.dumps([name, word]) not in answers and (guess := mapping.suggestion(target, name, word)):
                    layout.words[name, word] = guess


def preview(target: ImportTarget) -> Preview:
    """The reading of what this request brought. With nothing brought it has no rows, and the page asks for a file."""
    found = Preview(target)
    try:
        if (file := sent_file()) is not None:
            sheets = read_sheets(file)
            found.data = _packed(sheets)
        elif "in:data" in request.form:
            sheets = _unpacked(request.form["in:data"])
            found.data = request.form["in:data"]
        else:
            raise Refusal("Choose a file, or paste some rows.")
        found.sheets = list(sheets)
        found.unread = sheets.unread
        found.sheet = request.form["in:sheet"] if request.form.get("in:sheet") in sheets else found.sheets[0]
        found.rows = sheets[found.sheet]
        found.layout = _layout(target, found.rows, found.sheet)
        _add_parts(target, found.rows, found.layout)
        _add_words(target, found.rows, found.layout)
        found.reading = read_rows(target, found.rows, found.layout)
    except Refusal as refusal:
        found.refusal = refusal if request.method == "POST" else None
    return found


def carried() -> list[tuple[str, str]]:
    """The rest of the form that the file came with."""
    return [
        (k, v) for k, v in request.form.items(multi=True) if not k.startswith("in:") and k not in ("csrf_token", "mark")
    ]
