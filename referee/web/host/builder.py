"""The scenario builder: a scenario's forces, options and file."""

from collections.abc import Callable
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
from referee.importers.forces.pictured import face_of
from referee.importers.forces.reading import shortened
from referee.importers.scenarios import scenario_text, starting_points, take_scenario
from referee.importers.spreadsheets.exports import as_text
from referee.rules import game_named
from referee.rules.named_forces import with_order_of_battle
from referee.store.owned import scans
from referee.store.owned.catalogue import keep_models, real_counters
from referee.store.owned.scenario_settings import settings_fields, with_settings
from referee.store.owned.scenario_store import ScenarioStore, alone
from referee.web import forms
from referee.web.access import require_box, require_host
from referee.web.counters import CounterForm
from referee.web.host.box import sheet_download, title_or_404, title_page
from referee.web.host.catalogue import catalogue_of
from referee.web.seat.files import attachment
from referee.web.site import site
from referee.web.uploads.preview import Preview, preview
from referee.web.uploads.revisits import revisitable

builder = Blueprint("builder", __name__, url_prefix="/host")
builder.before_request(require_box)
PAGE = 100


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


def copy_of(start: str) -> Scenario:
    found = starting_points().get(start) or abort(404, "There is no such scenario.")
    return replace(found, title="My scenario" if start == found.game else f"{found.title[:190]} (my copy)")


@builder.route("/box/<rules>/scenarios", methods=["GET", "POST"])
@revisitable()
def create(rules: str) -> ResponseReturnValue:
    game = title_or_404(rules)
    if request.method != "POST":
        return redirect(url_for("box.title", rules=rules))
    if "import" in request.form:
        return redirect(url_for(".import_new", start=request.form.get("start") or rules), 303)
    try:
        if "upload" in request.form:
            if not (upload := request.files.get("file")):
                raise Refusal("Choose a scenario file.")
            start, notes = take_scenario("", upload.read(), lambda title: site().store.box(title.id))
            if notes:
                flash(shortened(notes))
        else:
            start = copy_of(request.form.get("start") or rules)
        id = scenario_store().add(start)
    except Refusal as refusal:
        return title_page(game, refusal)
    return redirect(url_for(".page", scenario=id), 303)


def _save_settings(scenario: Scenario, values: Values) -> None:
    is_retitled = values["title"].casefold() != scenario.title.casefold()
    if is_retitled and scenario_store().has_title(scenario.game, values["title"]):
        raise Invalid({"title": "Title: another of your scenarios has it."})
    scenario_store().save(with_settings(scenario, values))


@builder.route("/scenarios/<scenario>", methods=["GET", "POST"])
@alone()
def page(scenario: str) -> ResponseReturnValue:
    found = own_scenario(scenario)
    refusal = None
    fields = settings_fields(site().store, found)
    standing = {"about": found.about}
    raw = standing | forms.raw_values(request.form)
    if request.method == "POST":
        try:
            _save_settings(found, read_all(fields, forms.merged(fields, raw, request.form, standing)))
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
    ids = scenario_store().unit_ids(found)
    held = scans.names(site().store.database, scans.counter_shelf(game.id))
    errors = refusal.errors if isinstance(refusal, Invalid) else {}
    html = render_template(
        "host/builder.html",
        scenario=found,
        game=game,
        refusal=refusal,
        controls=forms.controls(fields, raw, errors, request.form, standing=standing),
        columns=columns,
        rows=[(ids[n], row) for n, row in zip(shown, rows, strict=True)],
        faces={id: face for id, unit in zip(ids, found.units, strict=True) if (face := face_of(unit, False)) in held},
        following=start + PAGE if start + PAGE < len(matching) else None,
        roster=target.roster,
        misplaced=[(ids[n], why) for n, why in misplaced.faults(_map_of(found), found.units).items()],
    )
    return html, 422 if refusal else 200


def _import(target: Scenario, keep: Callable[[Scenario], str], **context: str) -> ResponseReturnValue:
    """`keep` stores the scenario with its new forces, and gives its id."""
    found = preview_for(target)
    try:
        if found.is_confirmed:
            id = keep(with_order_of_battle(target, found.reading.units))
            flash(f"{count(len(found.reading.units), 'unit')} imported.")
            return redirect(url_for(".page", scenario=id), 303)
    except Refusal as refusal:
        found.refusal = refusal
    template = url_for(".export", scenario=target.id, format="xlsx", blank=1)
    return render_template("host/import.html", preview=found, heading="Import forces", template=template, **context)


@builder.route("/scenarios/from/<start>/import", methods=["GET", "POST"])
@revisitable()
def import_new(start: str) -> ResponseReturnValue:
    """There is no scenario until its forces are confirmed."""
    target = copy_of(start)
    return _import(target, scenario_store().add, home=url_for("box.title", rules=target.game))


@builder.route("/scenarios/<scenario>/import", methods=["GET", "POST"])
@alone()
@revisitable()
def import_forces(scenario: str) -> ResponseReturnValue:
    target = own_scenario(scenario)
    return _import(target, scenario_store().save, home=_home(target), parent=target.title)


def _save_unit(scenario: Scenario, index: int | None, form: CounterForm) -> Values:
    unit = form.read()
    copies = unit.pop("quantity")
    if index is None:
        units = editing.with_added(form.target, scenario.units, unit, copies)
    else:
        units = editing.with_changed(form.target, scenario.units, index, unit)
    if "anyway" not in request.form:
        editing.question(form.target, scenario, units, index)
    scenario_store().save(replace(scenario, units=units))
    return unit


@builder.route("/scenarios/<scenario>/unit", methods=["GET", "POST"])
@alone()
def unit(scenario: str) -> ResponseReturnValue:
    target = own_scenario(scenario)
    forces = forces_of(target)
    ids = scenario_store().unit_ids(target)
    id = request.values.get("was", type=int)
    index = ids.index(id) if id is not None and id in ids else None
    is_gone = id is not None and index is None
    if is_gone and (request.method == "GET" or "remove" in request.form):
        flash("That unit has already been removed.")
        return redirect(_home(target), 303)
    first = {"side": forces.columns["side"].choices[0][0], **request.args.to_dict()}
    form = CounterForm(forces, first if index is None else target.units[index], is_new=index is None)
    refusal = None
    try:
        if index is not None and "remove" in request.form:
            form.check_unchanged()
            scenario_store().remove_unit(target, ids[index], editing.without(forces, target.units, index))
            flash(f"{target.units[index]['name']} is removed.")
            return redirect(_home(target), 303)
        if request.method == "POST" and not form.is_refresh:
            if is_gone:
                raise Refusal("This unit has been removed since you opened it. Save adds it again.")
            saved = _save_unit(target, index, form)
            flash(f"{saved['name']} is saved.")
            if "another" in request.form:
                again = {name: saved[name] for name in ("side", "type", *forces.roster.refers)}
                return redirect(url_for(".unit", scenario=scenario, **again), 303)
            return redirect(_home(target), 303)
    except Refusal as error:
        refusal = error
    heading = "A new unit" if index is None else target.units[index]["name"]
    return form.page(refusal, heading=heading, was=id, home=_home(target), parent=target.title)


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
    is_deleting = request.form.get("deleted") == "yes"
    scenario_store().set_deleted(scenario, is_deleting)
    found = own_scenario(scenario)
    outcome = "is deleted. Deleted scenarios, below, can bring it back" if is_deleting else "is back"
    flash(f"“{found.title}” {outcome}.")
    return redirect(url_for("box.title", rules=found.game), 303)


@builder.get("/scenarios/<scenario>/export/<format>")
def export(scenario: str, format: str) -> Response:
    require_host()
    found = starting_points().get(scenario) or own_scenario(scenario)
    if format == "toml":
        return attachment(scenario_text(found), "referee-scenario.toml", "application/toml")
    units = () if "blank" in request.args else found.units
    return sheet_download(order_rows(ImportTarget.forces(game_named(found.game), found.sides), units), "forces", format)
