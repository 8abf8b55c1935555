"""The importer's preview. The file travels with the page, and nothing is stored until it is confirmed."""

import hashlib
import json
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from flask import current_app, request
from itsdangerous import BadData, URLSafeSerializer

from referee.engine.errors import Refusal
from referee.engine.forms.fields import Values
from referee.engine.state.world import World
from referee.engine.things import UMPIRE
from referee.importers.forces import vetting
from referee.importers.forces.mapping import ImportTarget
from referee.importers.forces.misplaced import faults
from referee.importers.forces.order_of_battle import Sheet, headed_sheets, read_together, shown_rows
from referee.importers.forces.reading import Reading
from referee.importers.spreadsheets.sheets import Book, Sheets, read_sheets
from referee.web.uploads.sheet_form import Query, SheetForm

SHOWN_UNITS = 25


@dataclass
class Preview:
    target: ImportTarget
    refusal: Refusal | None = None
    data: str = ""
    sheets: Sequence[str] = ()
    unread: Sequence[str] = ()
    """What the file holds and its sheets do not."""
    forms: Sequence[SheetForm] = ()
    """One for each sheet that is read."""
    reading: Reading = field(default_factory=Reading)
    misplaced: Mapping[int, str] = field(default_factory=dict)
    """What is against a unit's hex, by the unit's index."""
    oddities: Sequence[vetting.Oddity] = ()

    def check_against(self, known: World, beside: Sequence[Values] = (), side: str = UMPIRE) -> None:
        """Hold the units against what `side` knows, and against a scenario's other rows."""
        units = self.reading.units
        self.misplaced = faults(known, units, beside)
        self.oddities = vetting.oddities(known, units, beside)
        if units and self.is_settled:
            try:
                vetting.refuse_ambiguous(known, units, beside)
                vetting.try_adding(known, units, beside, side)
            except Refusal as refusal:
                self.refusal = refusal

    def _by_row(self, reasons: Sequence[tuple[int, str]]) -> list[str]:
        return list(dict.fromkeys(f"{self.reading.places[n]}: {why}" for n, why in reasons))

    @property
    def hex_faults(self) -> list[str]:
        return self._by_row(list(self.misplaced.items()))

    @property
    def odd_rows(self) -> list[str]:
        return self._by_row([(each.at, each.reason) for each in self.oddities])

    @property
    def skips_wrong(self) -> bool:
        return "in:skip-wrong" in request.form

    @property
    def takes_hexes(self) -> bool:
        return "in:anyway" in request.form

    @property
    def takes_odd_rows(self) -> bool:
        return "in:as-they-are" in request.form

    @property
    def seal(self) -> str:
        """Stands for exactly this reading, so that only what was shown is stored, and only once."""
        parts: list[Any] = [self.data, self.skips_wrong]
        for form in self.forms:
            layout = form.layout
            parts += [form.name, layout.header]
            parts += [sorted(each.items()) for each in (layout.columns, layout.parts, layout.words)]
        return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:24]

    @property
    def open_columns(self) -> int:
        return sum(len(form.layout.asked) for form in self.forms)

    @property
    def is_settled(self) -> bool:
        return not (self.open_columns or self.reading.mistakes)

    @property
    def is_ready(self) -> bool:
        is_questioned = (self.misplaced and not self.takes_hexes) or (self.oddities and not self.takes_odd_rows)
        return bool(self.reading.units) and self.is_settled and not self.refusal and not is_questioned

    @property
    def is_confirmed(self) -> bool:
        return self.is_ready and request.form.get("in:confirm") == self.seal

    @property
    def table(self) -> list[list[Any]]:
        """A header, then units from all over the file, each after its row's number."""
        units = self.reading.units
        picked = sorted({n * len(units) // SHOWN_UNITS for n in range(SHOWN_UNITS)} | {len(units) - 1})
        columns, rows = shown_rows(self.target, [units[n] for n in picked])
        places = (f"{sheet} {row}".strip() for sheet, row in (self.reading.places[n] for n in picked))
        labels = [column.label for column in columns]
        return [["Row", *labels], *([place, *row] for place, row in zip(places, rows, strict=True))]

    @property
    def tally(self) -> list[tuple[str, int]]:
        counts: Counter[str] = Counter()
        for name in ("side", "type"):
            labels = dict(self.target.columns[name].choices) if name in self.target.columns else {}
            counts.update(labels[unit[name]] for unit in self.reading.units if unit.get(name) in labels)
        return list(counts.items())

    def queries(self, form: SheetForm) -> list[Query]:
        """Wrong cells wait until the columns are known, since most would then be right."""
        if self.open_columns:
            return form.queries((), {})
        mistakes = [each for each in self.reading.mistakes if each.place.sheet == form.title]
        return form.queries(mistakes, self._lacking(form))

    def _lacking(self, form: SheetForm) -> dict[str, list[int]]:
        """By column, the rows whose empty cell is questioned, if one answer can suit all that lack it."""
        places = self.reading.places
        own = [unit for unit, place in zip(self.reading.units, places, strict=True) if place.sheet == form.title]
        rows: dict[str, list[int]] = {}
        for each in self.oddities:
            if each.lacks and places[each.at].sheet == form.title:
                rows.setdefault(each.lacks, []).append(places[each.at].row)
        return {column: rows[column] for column in rows if len({u["side"] for u in own if not u[column]}) == 1}


def sent_file() -> bytes | None:
    """The chosen file, or else the pasted text."""
    if (upload := request.files.get("in:file")) and upload.filename:
        return bytes(upload.read())
    return request.form["in:text"].encode() if request.form.get("in:text", "").strip() else None


def _brought() -> tuple[Book, str]:
    """The file's sheets, and the text that they travel as. It is signed, so nothing past the limits comes back."""
    packer = URLSafeSerializer(current_app.config["SECRET_KEY"], salt="preview", serializer=json)
    if (file := sent_file()) is not None:
        book = read_sheets(file)
        return book, packer.dumps([book, book.unread])
    if "in:data" not in request.form:
        raise Refusal("Choose a file, or paste some rows.")
    try:
        return Book(*packer.loads(request.form["in:data"])), request.form["in:data"]
    except BadData:
        raise Refusal("That preview was damaged on its way. Choose the file again.") from None


def _chosen(target: ImportTarget, sheets: Sheets) -> list[str]:
    if "in:data" not in request.form or len(sheets) == 1:
        return headed_sheets(target, sheets)
    ticked = set(request.form.getlist("in:sheet", type=int))
    return [name for n, name in enumerate(sheets) if n in ticked]


def preview(target: ImportTarget) -> Preview:
    """The reading of what this request brought. With nothing brought it has no sheets, and the page asks for a file."""
    found = Preview(target)
    try:
        sheets, found.data = _brought()
        found.sheets, found.unread = list(sheets), sheets.unread
        chosen = _chosen(target, sheets)
        found.forms = [
            SheetForm(target, n, name, name if len(chosen) > 1 else "", rows)
            for n, (name, rows) in enumerate(sheets.items())
            if name in chosen
        ]
        laid_out = [Sheet(form.title, form.rows, form.layout) for form in found.forms]
        found.reading = read_together(target, laid_out, skip_wrong=found.skips_wrong)
        found.reading.unread_sheets = [name for name in sheets if name not in chosen]
    except Refusal as refusal:
        found.refusal = refusal if request.method == "POST" else None
    return found


def carried() -> list[tuple[str, str]]:
    """The rest of the form that the file came with."""
    return [
        (k, v) for k, v in request.form.items(multi=True) if not k.startswith("in:") and k not in ("csrf_token", "mark")
    ]
