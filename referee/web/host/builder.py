"""The scenario builder: a scenario's forces, options and file."""

from collections.abc import Sequence
from dataclasses import replace

from flask import Blueprint, Response, abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from referee.engine.errors import Invalid, Refusal
from referee.engine.forms.fields import Values, read_all
from referee.engine.game import Scenario
from referee.engine.state.world import World
from referee.engine.words import count
from referee.importers.forces import editing, misplaced
from referee.importers.forces.mapping import ImportTarget
from referee.importers.forces.order_of_battle import names_of, order_rows, shown_rows
from referee.importers.forces.reading import shortened
from referee.importers.scenarios import scenario_text, starting_points, take_scenario
from referee.importers.spreadsheets.exports import as_text
from referee.rules import game_named
from referee.store.catalogue import keep_models, real_counters
from referee.store.scenario_settings import settings_fields, with_settings
from referee.store.scenario_store import ScenarioStore
from referee.web import forms
from referee.web.access import require_host
from referee.web.counters import CounterForm
from referee.web.host.box import sheet_download, title_or_404, title_page
from referee.web.host.catalogue import catalogue_of
from referee.web.preview import Preview, carried, preview
from referee.web.seat.files import attachment
from referee.web.site import site

builder = Blueprint("builder", __name__, url_prefix="/host")
builder.before_request(require_host)
PAGE = 100
_STALE = "The scenario's forces have changed since that page was opened. Nothing more was done."


def scenario_store() -> ScenarioStore:
    return ScenarioStore(site().store.database)


def own_scenario(id: str) -> Scenario:
    try:
        return scenario_store().find(id) or abort(404, "There is no such scenario.")
    except Refusal as refusal:
        abort(409, f"This version of Referee cannot read that scenario. Its text is in your box file. {refusal}")


def forces_of(scenario: Scenario) -> ImportTarget:
    """What more forces for this scenario are read for."""
    if scenario.position:
        abort(409, "A saved position takes no more forces here. Start it, and import them from a seat.")
    game = game_named(scenario.game)
    return ImportTarget.forces(game, scenario.sides, site().store.box(game.id), present=names_of(scenario.units))


def _map_of(scenario: Scenario) -> World:
    return misplaced.bare_map(scenario, site().store.box(scenario.game))


def preview_for(scenario: Scenario) -> Preview:
    """The reading of the forces that this request brings for a scenario."""
    found = preview(forces_of(scenario))
    found.check_against(_map_of(scenario), scenario.units)
    return found


def _home(scenario: Scenario) -> str:
    return url_for("builder.page", scenario=scenario.id)


@builder.post("/box/<rules>/scenarios")
def create(rules: str) -> ResponseReturnValue:
    game = title_or_404(rules)
    try:
        if "upload" in request.form:
            if not (upload := request.files.get("file")):
                raise Refusal("Choose a scenario file.")
            start, notes = take_scenario("", upload.read(), lambda title: site().store.box(title.id))
            if notes:
                flash(shortened(notes))
        else:
            start = starting_points().get(request.form.get("start", rules)) or abort(404, "There is no such scenario.")
            start = replace(start, title="My scenario" if start.id == rules else f"{start.title[:190]} (my copy)")
        id = scenario_store().add(start)
    except Refusal as refusal:
        return title_page(game, refusal)
    return redirect(url_for(".import_forces" if "import" in request.form else ".page", scenario=id), 303)


@builder.route("/scenarios/<scenario>", methods=["GET", "POST"])
def page(scenario: str) -> ResponseReturnValue:
    found = own_scenario(scenario)
    refusal = None
    fields = settings_fields(site().store, found)
    raw = {"about": found.about, **forms.raw_values(request.form)}
    if request.method == "POST":
        try:
            scenario_store().save(with_settings(found, read_all(fields, raw)))
            flash("The settings are saved.")
            return redirect(_home(found), 303)
        except Refusal as error:
            refusal = error
    game = game_named(found.game)
    wanted = request.args.get("find", "").casefold()
    target = ImportTarget.forces(game, found.sides)
    start = max(0, request.args.get("start", 0, type=int))
    matching = [
        n for n, u in enumerate(found.units) if not wanted or wanted in " ".join(map(as_text, u.values())).casefold()
    ]
    shown = matching[start : start + PAGE]
    columns, rows = shown_rows(target, [found.units[n] for n in shown])
    html = render_template(
        "host/builder.html",
        scenario=found,
        game=game,
        refusal=refusal,
        controls=forms.controls(fields, raw, refusal.errors if isinstance(refusal, Invalid) else {}),
        columns=columns,
        rows=list(zip(shown, rows, strict=True)),
        following=start + PAGE if start + PAGE < len(matching) else None,
        roster=target.roster,
        misplaced=list(misplaced.faults(_map_of(found), found.units).items()),
    )
    return html, 422 if refusal else 200


def _is_stale(scenario: Scenario) -> bool:
    """Also true of a form that is sent twice."""
    return request.form.get("had", len(scenario.units), type=int) != len(scenario.units)


@builder.route("/scenarios/<scenario>/import", methods=["GET", "POST"])
def import_forces(scenario: str) -> ResponseReturnValue:
    target = own_scenario(scenario)
    if _is_stale(target):
        flash(_STALE)
        return redirect(_home(target), 303)
    found = preview_for(target)
    try:
        if found.is_confirmed:
            scenario_store().save_forces(target, [*target.units, *found.reading.units])
            flash(f"{count(len(found.reading.units), 'unit')} imported.")
            return redirect(_home(target), 303)
    except Refusal as refusal:
        found.refusal = refusal
    context = {
        "heading": "Import forces",
        "home": _home(target),
        "parent": target.title,
        "template": url_for(".export", scenario=scenario, format="xlsx", blank=1),
    }
    return render_template(
        "host/import.html", preview=found, carry=carried() or [("had", len(target.units))], **context
    )


def _edited(target: ImportTarget, units: Sequence[Values], index: int | None, form: CounterForm) -> list[Values]:
    """The forces as the posted form would leave them."""
    if index is not None and "remove" in request.form:
        return editing.without(target, units, index)
    unit = form.read()
    copies = unit.pop("quantity")
    if index is None:
        return editing.with_added(target, units, unit, copies)
    return editing.with_changed(target, units, index, unit)


@builder.route("/scenarios/<scenario>/unit", methods=["GET", "POST"])
def unit(scenario: str) -> ResponseReturnValue:
    target = own_scenario(scenario)
    index = request.values.get("was", type=int)
    refusal = None
    forces = forces_of(target)
    if _is_stale(target) or (index is not None and not 0 <= index < len(target.units)):
        flash(_STALE)
        return redirect(_home(target), 303)
    first = {"side": forces.columns["side"].choices[0][0], **request.args.to_dict()}
    form = CounterForm(forces, first if index is None else target.units[index], is_new=index is None)
    if request.method == "POST" and not form.is_refresh:
        try:
            units = _edited(forces, target.units, index, form)
            if not {"remove", "anyway"} & request.form.keys():
                editing.check_hex(target, site().store.box(target.game), units, index)
            scenario_store().save_forces(target, units)
            flash(f"{form.raw.get('name')} is {'removed' if 'remove' in request.form else 'saved'}.")
            if "another" in request.form and units:
                again = {name: units[-1][name] for name in ("side", "type", *forces.roster.refers)}
                return redirect(url_for(".unit", scenario=scenario, **again), 303)
            return redirect(_home(target), 303)
        except Refusal as error:
            refusal = error
    heading = "A new unit" if index is None else target.units[index]["name"]
    return form.page(
        refusal, heading=heading, was=index, had=len(target.units), home=_home(target), parent=target.title
    )


@builder.post("/scenarios/<scenario>/models")
def to_catalogue(scenario: str) -> ResponseReturnValue:
    found = own_scenario(scenario)
    try:
        counters = real_counters(found)
        added = keep_models(site().store, catalogue_of(found.game), counters, replacing=False)
        flash(f"{count(added, 'new entry', 'new entries')} in your catalogue.")
    except Refusal as refusal:
        flash(str(refusal))
    return redirect(_home(found), 303)


@builder.post("/scenarios/<scenario>/deleted")
def set_deleted(scenario: str) -> ResponseReturnValue:
    scenario_store().set_deleted(scenario, request.form.get("deleted") == "yes")
    return redirect(url_for("box.title", rules=own_scenario(scenario).game), 303)


@builder.get("/scenarios/<scenario>/export/<format>")
def export(scenario: str, format: str) -> Response:
    found = own_scenario(scenario)
    if format == "toml":
        return attachment(scenario_text(found), "referee-scenario.toml", "application/toml")
    units = () if "blank" in request.args else found.units
    return sheet_download(order_rows(ImportTarget.forces(game_named(found.game), found.sides), units), "forces", format)
