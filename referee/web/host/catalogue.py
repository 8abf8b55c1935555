"""The host's catalogue of models and classes."""

from flask import Blueprint, Response, abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from markupsafe import Markup

from referee.engine.catalogue import model_columns
from referee.engine.errors import Refusal
from referee.engine.words import count, listed
from referee.importers.forces.mapping import ImportTarget
from referee.importers.forces.order_of_battle import order_rows, shown_rows
from referee.store.owned import catalogue as stored
from referee.web.access import require_box, require_host
from referee.web.counters import CounterForm
from referee.web.host.box import sheet_download, title_or_404
from referee.web.site import site
from referee.web.uploads.preview import preview
from referee.web.uploads.revisits import revisitable

catalogue = Blueprint("catalogue", __name__, url_prefix="/host/box/<rules>/catalogue")
catalogue.before_request(require_box)


def catalogue_of(rules: str) -> ImportTarget:
    game = title_or_404(rules)
    return ImportTarget.catalogue(game) if model_columns(game) else abort(404, f"{game.title} has no catalogue.")


@catalogue.get("")
def page(rules: str) -> str:
    target = catalogue_of(rules)
    entries = stored.entries(site().store, target)
    columns, rows = shown_rows(target, list(entries.values()))
    labels = [column.label for column in columns]
    return render_template("host/catalogue.html", game=target.game, noun=target.roster.noun, labels=labels, rows=rows)


@catalogue.route("/entry", methods=["GET", "POST"])
def entry(rules: str) -> ResponseReturnValue:
    target = catalogue_of(rules)
    name = request.values.get("was", "")
    entries = stored.entries(site().store, target)
    key = target.roster.key
    home = url_for(".page", rules=rules)
    form = CounterForm(target, entries.get(name, {}), is_new=name not in entries)
    refusal = None
    try:
        if "remove" in request.form:
            if name in entries:
                form.check_unchanged()
            stored.remove_model(site().store, target, name)
            flash(f"{name} is out of the catalogue. Units already made from it keep their ratings.")
            return redirect(home, 303)
        if request.method == "POST" and not form.is_refresh:
            if name and name not in entries:
                raise Refusal(f"{name} has been removed or renamed since you opened this. Save adds it as a new entry.")
            values = form.read()
            stored.save_model(site().store, target, values, was=name)
            flash(f"{values[key]} is saved.")
            return redirect(url_for(".entry", rules=rules) if "another" in request.form else home, 303)
    except Refusal as error:
        refusal = error
    return form.page(refusal, heading=name or f"A new {target.roster.noun}", was=name, home=home, parent="Catalogue")


@catalogue.route("/import", methods=["GET", "POST"])
@revisitable()
def import_models(rules: str) -> ResponseReturnValue:
    found = preview(catalogue_of(rules))
    home = url_for(".page", rules=rules)
    try:
        if found.is_confirmed:
            saved = stored.keep_models(site().store, found.target, found.reading.units, replacing=True)
            flash(f"{count(saved, 'entry', 'entries')} saved.")
            return redirect(home, 303)
    except Refusal as refusal:
        found.refusal = refusal
    note = "The first row of each name counts, and replaces an entry of that name."
    if twice := stored.at_odds(found.target, found.reading.units):
        note += f" Later rows give other values for {listed(twice[:10])}."
    lines = Markup("<br>").join([note, *stored.replaced(site().store, found.target, found.reading.units)])
    return render_template("host/import.html", preview=found, heading="Import a catalogue", home=home, note=lines)


@catalogue.get("/export/<format>")
def export(rules: str, format: str) -> Response:
    require_host()
    target = catalogue_of(rules)
    return sheet_download(order_rows(target, list(stored.entries(site().store, target).values())), "catalogue", format)
