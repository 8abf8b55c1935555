"""The chart editor. What is typed, pasted or imported lives in the page until it is saved, whole or not at all."""

import json
import re
from dataclasses import replace
from typing import Any

from flask import Blueprint, Response, abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from referee.engine.errors import Refusal, quoted
from referee.engine.game import Game
from referee.engine.words import count, listed
from referee.importers.charts import entering
from referee.importers.charts.drafts import Draft, named
from referee.importers.charts.entering import Target
from referee.importers.charts.grids import MAX_CHART_ROWS
from referee.importers.charts.headings import Axis, column_axis, row_axis
from referee.importers.charts.placing import Placing
from referee.importers.spreadsheets.exports import as_text, csv_text
from referee.importers.spreadsheets.sheets import MAX_COLUMNS, Rows, read_sheets, read_text
from referee.rules.aids import AidChart, charts_to_copy
from referee.store.owned.box import differences, write_box
from referee.web.access import keeps_box, require_box, require_host
from referee.web.host.box import first_charts, getting_ready, readying, sheet_download, title_or_404
from referee.web.site import site
from referee.web.uploads.revisits import revisitable

editor = Blueprint("editor", __name__, url_prefix="/host/box/<rules>/charts")
editor.before_request(require_box)
MAX_PLACES = 50_000
"""Of the grid, filled or not. Each is a part of the form."""


@editor.url_value_preprocessor
def _make_room(endpoint: str | None, values: dict[str, Any] | None) -> None:
    # The form is read for its CSRF token before any route runs. Headings and spare rows come on top of the grid.
    if keeps_box():
        request.max_form_parts = 2 * MAX_PLACES


def _state(draft: Draft, row: str, column: str) -> tuple[str, str]:
    """A cell's style, and the caption that gives its source."""
    chart = draft.chart
    place = (row, column)
    if place in draft.errors:
        return "wrong", "wrong"
    if (was := draft.was.get(place)) and column != chart.reach and was != as_text(draft.values.get(place)):
        return "warned" if place in draft.warned else "owner", f"was {was}"
    if place in draft.warned:
        return "warned", "check" if place in draft.values else "gap"
    if place in draft.values:
        return "owner", "yours" if place in draft.texts else f"ends at {draft.values[place]}"
    if known := chart.known.get(place):
        return known.source, f"{known.source} {known.rule}"
    if chart.reach and not draft.wants(row, column):
        return "past", ""
    if chart.cell_field(column).optional:
        return "past", "optional"
    return "missing", "missing"


def _states(draft: Draft) -> dict[str, tuple[str, str]]:
    columns = list(enumerate(draft.columns))
    return {f"c:{r}:{c}": _state(draft, row, column) for r, row in enumerate(draft.rows) for c, column in columns}


def _formats(chart: AidChart) -> list[str]:
    """What the cells may hold, in words."""
    columns_of: dict[str, list[str]] = {}
    for column in [column for column in chart.columns if column != chart.reach] or ["*"]:
        each = chart.cell_field(column)
        kinds = {"number": f"Numbers from {each.low} to {each.high}.", "flag": "Yes or no."}
        choices = listed((value for value, _ in each.choices), "or")
        if said := each.help or kinds.get(each.type) or (choices and f"Write {choices}."):
            columns_of.setdefault(said, []).append(column)
    if len(columns_of) == 1:
        return list(columns_of)
    return [f"Under {quoted(each[0])}: {said}" if len(each) == 1 else said for said, each in columns_of.items()]


def chart_or_404(rules: str, id: str) -> AidChart:
    """The address of a chart's headings opens the chart that they head."""
    found = (each for each in charts_to_copy(title_or_404(rules)).values() if id in (each.id, each.headed_by))
    return next(found, None) or abort(404, "There is no such chart.")


def _posted(chart: AidChart) -> Draft:
    form = request.form
    try:
        was = {(str(row), str(column)): str(text) for row, column, text in json.loads(form.get("was", "[]"))}
    except (ValueError, TypeError):
        abort(400, "That page was damaged on its way. Open the chart again.")
    rows, columns = form.getlist("row"), form.getlist("column")
    if len(rows) > 2 * MAX_CHART_ROWS or len(columns) > 2 * MAX_COLUMNS:
        abort(400, f"A chart has at most {MAX_CHART_ROWS:,} rows and {MAX_COLUMNS} columns.")
    draft = Draft.headed(chart, rows, columns, was)
    for r, row in enumerate(draft.rows):
        for c, column in enumerate(draft.columns):
            if text := form.get(f"c:{r}:{c}", "").strip():
                draft.texts[row, column] = text
    return draft


def _pasted(text: str) -> Rows:
    rows = read_text(text.replace("\r\n", "\n"))
    if "\t" in text or any(len(row) > 1 for row in rows):
        return rows
    # Single spaces part the cells, but not the words of a range.
    cell = r"(?:[≤≥] )?\S+(?: to \S+| (?:or|and) (?:less|more|lower|higher))?"
    return [re.findall(f"'?({cell})", "".join(row), re.IGNORECASE) for row in rows]


def _as_told(axis: Axis) -> Axis:
    """With what the owner said of the headings that were not understood."""
    prefix = f"{axis.noun}:"
    said = {name.removeprefix(prefix): value for name, value in request.form.items() if name.startswith(prefix)}
    return replace(axis, said=said) if request.form["do"] == "again" else axis


def _target(draft: Draft) -> Target:
    chart = draft.chart
    r, c = (request.form.get(name, 0, type=int) for name in ("at-row", "at-column"))
    corner = ("".join(draft.rows[r : r + 1]), "".join(draft.columns[c : c + 1]))
    down = row_axis(chart, named(draft.rows))
    across = column_axis(chart, named(draft.columns))
    return Target(chart, _as_told(down), _as_told(across), corner)


def _sheet(game: Game, target: Target) -> tuple[Rows, str]:
    """What is being brought in, and what there is to say of the rest of a workbook."""
    if request.form["do"] != "bring":
        return read_text(request.form.get("sheet", "")), request.form.get("source", "")
    if not ((upload := request.files.get("file")) and upload.filename):
        return entering.as_card(game, target.chart, _pasted(request.form.get("paste", ""))), ""
    if upload.mimetype.startswith("image/"):
        raise Refusal("That is a picture, and no text is read from one. Tap “Add its picture” to type beside it.")
    sheets = read_sheets(upload.read())
    name, *others = entering.suited_sheets(game, target, sheets)
    said = f"They are from sheet {quoted(name)}." if len(sheets) > 1 else ""
    if others:
        said += f" Not read, though it may be for this chart too: {listed(map(quoted, others))}. Save, then paste it."
    return entering.as_card(game, target.chart, sheets[name]), " ".join([said, *sheets.unread]).strip()


def _bring(draft: Draft, rows: Rows) -> Placing:
    """Lay a file or a pasted block over the draft, if all its headings fit."""
    placing = entering.place(_target(draft), rows)
    if request.form["do"] == "turn":
        draft.take_back(placing)
        placing = entering.place(replace(_target(draft), is_turned=not placing.grid.is_turned), rows)
    if not placing.wrong_headings:
        _check_room({*named(draft.rows), *placing.rows}, {*named(draft.columns), *placing.columns})
        draft.take(placing)
    return placing


def _check_room(rows: set[str], columns: set[str]) -> None:
    if len(rows) > MAX_CHART_ROWS or len(columns) > MAX_COLUMNS or len(rows) * len(columns) > MAX_PLACES:
        size = f"{count(len(rows), 'row')} and {count(len(columns), 'column')}"
        most = f"{MAX_CHART_ROWS:,} rows, {MAX_COLUMNS} columns and {MAX_PLACES:,} places"
        raise Refusal(f"With that the chart would have {size}. It holds up to {most}.")


def _clashes(rules: str, draft: Draft) -> list[str]:
    """The cells changed both here and elsewhere. They are now shown, so the next save overwrites them."""
    now = Draft.stored(draft.chart, dict(site().store.box(rules))).was
    said = []
    for (_, row, column), value in draft.changes.items():
        place = (row, column)
        if now.get(place, "") not in (draft.was.get(place, ""), as_text(value)):
            both = f"it is now {now.get(place) or 'empty'}, and yours is {as_text(value) or 'empty'}"
            said.append(f"Row {row}, column {column}: {both}.")
            draft.was[place] = now.get(place, "")
    return said


@editor.route("/<chart>", methods=["GET", "POST"])
@revisitable()
def page(rules: str, chart: str) -> ResponseReturnValue:
    declared = chart_or_404(rules, chart)
    do = request.form.get("do")
    draft = _posted(declared) if request.method == "POST" else Draft.stored(declared, dict(site().store.box(rules)))
    refusal = None
    placing = None
    sheet = ""
    source = ""
    clashes: list[str] = []
    if do in ("bring", "again", "turn"):
        try:
            if draft.errors:
                raise Refusal("Put right the heading that you typed first.")
            rows, source = _sheet(title_or_404(rules), _target(draft))
            placing = _bring(draft, rows)
            sheet = f"sep=,\n{csv_text(rows)}"
        except Refusal as error:
            refusal = error
    elif do == "ends" and declared.ends_repeat:
        draft.repeat_ends()
    draft.check()
    if do in ("save", "next"):
        if draft.errors:
            refusal = Refusal(f"Nothing was saved: {count(len(draft.errors), 'cell')} cannot be read.")
        elif clashes := _clashes(rules, draft):
            changed = f"{count(len(clashes), 'cell')} changed elsewhere since you opened this"
            refusal = Refusal(f"Nothing was saved: {changed}. Save again to put yours in place.")
        else:
            return _save(rules, draft)
    draft.leave_room()
    html = render_template(
        "host/chart.html",
        game=title_or_404(rules),
        draft=draft,
        states=_states(draft),
        formats=_formats(declared),
        baseline=json.dumps([[*place, text] for place, text in draft.was.items()]),
        following=_following(rules, declared),
        refusal=refusal,
        clashes=clashes,
        placing=placing,
        sheet=sheet,
        source=source,
    )
    return html, 422 if refusal or (placing and placing.wrong_headings) else 200


def _following(rules: str, chart: AidChart) -> AidChart | None:
    missing = (each.chart for each in first_charts(title_or_404(rules)) if not each.is_complete)
    passed_over = (chart.id, *readying(rules).spared_charts)
    return next((each for each in missing if each.id not in passed_over), None)


def _save(rules: str, draft: Draft) -> ResponseReturnValue:
    store = site().store
    changes = draft.changes
    cells = sum(id == draft.chart.id for id, _, _ in differences(store, rules, changes))
    write_box(store, rules, changes)
    warned = f" It has {count(len(draft.warnings), 'warning')}." if draft.warnings else ""
    flash(f"{draft.chart.title}: {count(cells, 'cell')} saved.{warned}")
    if request.form["do"] == "next" and (following := _following(rules, draft.chart)):
        return redirect(url_for(".page", rules=rules, chart=following.id), 303)
    return redirect(getting_ready(rules) or url_for("box.title", rules=rules), 303)


@editor.post("/<chart>/check")
def check(rules: str, chart: str) -> dict[str, Any]:
    draft = _posted(chart_or_404(rules, chart))
    draft.check()
    return {"states": _states(draft), "notes": render_template("host/chart_notes.html", draft=draft)}


@editor.get("/<chart>/export/<format>")
def export(rules: str, chart: str, format: str) -> Response:
    require_host()
    declared = chart_or_404(rules, chart)
    return sheet_download(entering.chart_rows(declared, site().store.box(rules)), declared.id, format)
