"""The chart editor. What is typed, pasted or imported lives in the page until it is saved, whole or not at all."""

import json
import re
from dataclasses import dataclass, field
from typing import Any

from flask import Blueprint, Response, abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from referee.engine.charts import Chart
from referee.engine.errors import Refusal, quoted
from referee.engine.words import count, listed, slug
from referee.importers import charts
from referee.importers.advice import advice, same_value
from referee.importers.charts import ROW_NAME, Place, Placing
from referee.importers.exports import as_text
from referee.importers.grids import MAX_CHART_ROWS
from referee.importers.sheets import Rows, read_sheets, read_text
from referee.store.box import write_box
from referee.web.access import require_host
from referee.web.box import first_charts, sheet_download, title_or_404
from referee.web.site import site

editor = Blueprint("editor", __name__, url_prefix="/host/box/<rules>/charts")
editor.before_request(require_host)
SPARE_ROWS = 4


@dataclass
class Draft:
    chart: Chart
    rows: list[str]
    texts: dict[Place, str]
    was: dict[Place, str]
    """The box when the page was opened. Only differences are saved, so an old page undoes no newer change."""
    values: dict[Place, Any] = field(default_factory=dict)
    errors: dict[Place, str] = field(default_factory=dict)
    warned: set[Place] = field(default_factory=set)
    warnings: list[str] = field(default_factory=list)

    def check(self) -> None:
        for (row, column), text in self.texts.items():
            try:
                if not row.strip():
                    raise Refusal("give this row a name.")
                self.values[row, column] = charts.read_value(self.chart, column, text)
            except Refusal as refusal:
                self.errors[row, column] = f"Row {row.strip() or 'without a name'}, column {column}: {refusal}"
        for each in advice(self.chart, [row for row in self.rows if row.strip()], self.values):
            self.warnings.append(each.text)
            self.warned.update(each.places)

    def state(self, row: str, column: str) -> tuple[str, str]:
        """A cell's style, and the caption that gives its source."""
        place, known = (row, column), self.chart.known.get((row, column))
        if place in self.errors:
            return "wrong", "wrong"
        if place in self.warned:
            return "warned", "check" if place in self.values else "gap"
        if place in self.values:
            return "owner", "yours"
        if known:
            return known.source, f"{known.source} {known.rule}"
        return (
            ("practice", f"practice {as_text(self.chart.practice[place])}")
            if place in self.chart.practice
            else ("missing", "missing")
        )

    @property
    def states(self) -> dict[str, tuple[str, str]]:
        columns = list(enumerate(self.chart.columns))
        return {f"c:{r}:{c}": self.state(row, column) for r, row in enumerate(self.rows) for c, column in columns}

    @property
    def counts(self) -> tuple[int, int]:
        named = sum(bool(row.strip()) for row in self.rows)
        return len({*self.values, *self.chart.known}), named * len(self.chart.columns)

    @property
    def changes(self) -> dict[tuple[str, str, str], Any]:
        places = (
            place for place in (*self.was, *self.values) if self.was.get(place) != as_text(self.values.get(place))
        )
        return {(self.chart.id, *place): self.values.get(place) for place in places}

    @property
    def baseline(self) -> str:
        return json.dumps([[*place, text] for place, text in self.was.items()])

    @property
    def formats(self) -> list[str]:
        """What the cells may hold, in words."""
        said = []
        for each in map(self.chart.cell_field, self.chart.columns):
            kinds = {"number": f"Numbers from {each.low} to {each.high}.", "flag": "Yes or no."}
            said.append(each.help or kinds.get(each.type) or listed((value for value, _ in each.choices), "or"))
        return list(filter(None, dict.fromkeys(said)))

    def leave_room(self) -> None:
        """A row with no name yet is known by a run of spaces."""
        if self.chart.open_rows:
            longest = max((len(row) for row in self.rows if not row.strip()), default=0)
            spare = SPARE_ROWS - sum(not row.strip() for row in self.rows)
            self.rows += [" " * (longest + n + 1) for n in range(spare)]


def _chart(rules: str, id: str) -> Chart:
    return title_or_404(rules).charts.get(id) or abort(404, "There is no such chart.")


def _stored(rules: str, chart: Chart) -> Draft:
    box = dict(site().hall.box(rules))
    rows = charts.rows_of(chart, box)
    texts = {(r, c): as_text(box[chart.id, r, c]) for r in rows for c in chart.columns if (chart.id, r, c) in box}
    return Draft(chart, rows, texts, dict(texts))


def _posted(chart: Chart) -> Draft:
    form = request.form
    try:
        was = {(str(row), str(column)): str(text) for row, column, text in json.loads(form.get("was", "[]"))}
    except (ValueError, TypeError):
        abort(400, "That page was damaged on its way. Open the chart again.")
    draft = Draft(chart, list(chart.rows), {}, was)
    for n, typed in enumerate(form.getlist("row")[:MAX_CHART_ROWS] if chart.open_rows else ()):
        try:
            name = ROW_NAME.read(typed) if typed.strip() else ""
            if slug(name) in map(slug, filter(str.strip, draft.rows)):
                raise Refusal("another row has this name.")
        except Refusal as refusal:
            draft.errors[typed, ""], name = f"Row {quoted(typed)}: {refusal}", ""
        draft.rows.append(name or " " * (n + 1))
    for r, row in enumerate(draft.rows):
        for c, column in enumerate(chart.columns):
            if text := form.get(f"c:{r}:{c}", "").strip():
                draft.texts[row, column] = text
    return draft


def _pasted(text: str) -> Rows:
    rows = read_text(text.replace("\r\n", "\n"))
    is_spaced = "\t" not in text and all(len(row) <= 1 for row in rows)
    return [re.split(r"\s+", "".join(row)) for row in rows] if is_spaced else rows


def _bring(draft: Draft) -> Placing:
    """Lay a file or a pasted block over the draft."""
    chart, named = draft.chart, [row for row in draft.rows if row.strip()]
    r, c = (request.form.get(name, 0, type=int) for name in ("at-row", "at-column"))
    is_inside = 0 <= r < len(draft.rows) and draft.rows[r].strip() and 0 <= c < len(chart.columns)
    corner = (draft.rows[r], chart.columns[c]) if is_inside else None
    if (upload := request.files.get("file")) and upload.filename:
        sheets = list(read_sheets(upload.read()).values())
        tables = [table for rows in sheets[:20] if (table := charts.place_table(chart, rows, named)) and table.is_sure]
        placing = max(tables, key=lambda table: len(table.values), default=None)
        placing = placing or charts.place(chart, sheets[0], named, (named[0], chart.columns[0]) if named else None)
    else:
        placing = charts.place(chart, _pasted(request.form.get("paste", "")), named, corner)
    if placing.wrong_headings and len(placing.values) * 2 <= len(placing.texts):
        # Some other table: its cells would only spoil what is here.
        placing.texts.clear()
    for place, text in placing.texts.items():
        known, value = chart.known.get(place), placing.values.get(place, text)
        if known and same_value(value, known.value):
            draft.texts.pop(place, None)
        else:
            draft.texts[place] = as_text(value)
    added = [row for row in dict.fromkeys(row for row, _ in placing.texts) if row not in named]
    draft.rows = [*named, *added, *(row for row in draft.rows if row not in named)]
    return placing


@editor.route("/<chart>", methods=["GET", "POST"])
def page(rules: str, chart: str) -> ResponseReturnValue:
    declared, refusal, placing = _chart(rules, chart), None, None
    draft = _posted(declared) if request.method == "POST" else _stored(rules, declared)
    try:
        placing = _bring(draft) if request.form.get("do") == "bring" else None
    except Refusal as error:
        refusal = error
    draft.check()
    if request.form.get("do") in ("save", "next"):
        if not draft.errors:
            return _save(rules, draft)
        refusal = Refusal(f"Nothing was saved: {count(len(draft.errors), 'cell')} cannot be read.")
    draft.leave_room()
    context = {"game": title_or_404(rules), "following": _following(rules, declared), "placing": placing}
    return render_template("host/chart.html", draft=draft, refusal=refusal, **context), 422 if refusal else 200


def _following(rules: str, chart: Chart) -> Chart | None:
    missing = (each.chart for each in first_charts(title_or_404(rules)) if not each.is_complete)
    return next((each for each in missing if each is not chart), None)


def _save(rules: str, draft: Draft) -> ResponseReturnValue:
    changed = write_box(site().hall, rules, draft.changes)
    warned = f" It has {count(len(draft.warnings), 'warning')}." if draft.warnings else ""
    flash(f"{draft.chart.title}: {count(changed, 'cell')} saved.{warned}")
    if request.form["do"] == "next" and (following := _following(rules, draft.chart)):
        return redirect(url_for(".page", rules=rules, chart=following.id), 303)
    return redirect(url_for("box.title", rules=rules), 303)


@editor.post("/<chart>/check")
def check(rules: str, chart: str) -> dict[str, Any]:
    draft = _posted(_chart(rules, chart))
    draft.check()
    return {"states": draft.states, "notes": render_template("host/chart_notes.html", draft=draft)}


@editor.get("/<chart>/export/<format>")
def export(rules: str, chart: str, format: str) -> Response:
    declared = _chart(rules, chart)
    return sheet_download(charts.chart_rows(declared, site().hall.box(rules)), declared.id, format)
