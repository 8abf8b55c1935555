"""The host's catalogue of models and classes."""

from collections.abc import Iterable
from typing import Any

from flask import Blueprint, Response, abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from referee.engine.catalogue import CATALOGUE, model_columns, models
from referee.engine.errors import Invalid, Refusal
from referee.engine.forms.fields import Values
from referee.engine.words import count, listed, slug
from referee.importers.forces.mapping import ImportTarget
from referee.importers.forces.order_of_battle import blank_unit, order_rows, shown_rows
from referee.store.box import write_box
from referee.web.access import require_host
from referee.web.counters import CounterForm
from referee.web.host.box import sheet_download, title_or_404
from referee.web.preview import preview
from referee.web.site import site

catalogue = Blueprint("catalogue", __name__, url_prefix="/host/box/<rules>/catalogue")
catalogue.before_request(require_host)
MAX_MODELS = 2_000


def _import_target(rules: str) -> ImportTarget:
    game = title_or_404(rules)
    return ImportTarget.catalogue(game) if model_columns(game) else abort(404, f"{game.title} has no catalogue.")


def _entries(target: ImportTarget) -> dict[str, dict[str, Any]]:
    found = models(site().store.box(target.game.id))
    return {name: {**blank_unit(target), **values, target.roster.key: name} for name, values in found.items()}


def keep_models(rules: str, counters: Iterable[Values], *, replacing: bool, without: str = "") -> int:
    """Enter the first counter of each model, and take out the model named `without`. Returns how many went in."""
    target = _import_target(rules)
    key = target.roster.key
    blank = blank_unit(target)
    standing = {slug(name): name for name in _entries(target)}
    new = {slug(each[key]): each for each in reversed(list(counters)) if each.get(key)}
    new = {id: each for id, each in new.items() if replacing or id not in standing}
    if len(standing | new) > MAX_MODELS:
        raise Refusal(f"A catalogue holds up to {MAX_MODELS:,} entries.")
    columns = [name for name in blank if name != key]
    gone = [without, *(standing[id] for id in new if id in standing)]
    changes: dict[tuple[str, str, str], Any] = {(CATALOGUE, name, column): None for name in gone for column in columns}
    for each in new.values():
        changes |= {(CATALOGUE, each[key], c): each[c] for c in columns if each.get(c, blank[c]) != blank[c]}
    write_box(site().store, rules, changes)
    return len(new)


@catalogue.get("")
def page(rules: str) -> str:
    target = _import_target(rules)
    entries = _entries(target)
    columns, rows = shown_rows(target, list(entries.values()))
    labels = [column.label for column in columns]
    return render_template("host/catalogue.html", game=target.game, noun=target.roster.noun, labels=labels, rows=rows)


@catalogue.route("/entry", methods=["GET", "POST"])
def entry(rules: str) -> ResponseReturnValue:
    target = _import_target(rules)
    name = request.values.get("was", "")
    entries = _entries(target)
    key = target.roster.key
    home = url_for(".page", rules=rules)
    form = CounterForm(target, entries.get(name, {}), is_new=name not in entries)
    refusal = None
    try:
        if "remove" in request.form:
            keep_models(rules, [], replacing=True, without=name)
            flash(f"{name} is out of the catalogue. Units already made from it keep their ratings.")
            return redirect(home, 303)
        if request.method == "POST" and not form.is_refresh:
            values = form.read()
            if slug(values[key]) in {slug(other) for other in entries if other != name}:
                raise Invalid({key: f"The catalogue already has {values[key]}."})
            keep_models(rules, [values], replacing=True, without=name)
            flash(f"{values[key]} is saved.")
            return redirect(url_for(".entry", rules=rules) if "another" in request.form else home, 303)
    except Refusal as error:
        refusal = error
    return form.page(refusal, heading=name or f"A new {target.roster.noun}", was=name, home=home, parent="Catalogue")


def _at_odds(target: ImportTarget, counters: Iterable[Values]) -> list[str]:
    """The names that come more than once, with values that differ."""
    key = target.roster.key
    first = dict[str, Values]()
    return list(dict.fromkeys(each[key] for each in counters if first.setdefault(slug(each[key]), each) != each))


@catalogue.route("/import", methods=["GET", "POST"])
def import_models(rules: str) -> ResponseReturnValue:
    found = preview(_import_target(rules))
    home = url_for(".page", rules=rules)
    try:
        if found.is_confirmed:
            flash(f"{count(keep_models(rules, found.reading.units, replacing=True), 'entry', 'entries')} saved.")
            return redirect(home, 303)
    except Refusal as refusal:
        found.refusal = refusal
    note = "The first row of each name counts, and replaces an entry of that name."
    if twice := _at_odds(found.target, found.reading.units):
        note += f" Later rows give other values for {listed(twice[:10])}."
    return render_template("host/import.html", preview=found, heading="Import a catalogue", home=home, note=note)


@catalogue.get("/export/<format>")
def export(rules: str, format: str) -> Response:
    target = _import_target(rules)
    return sheet_download(order_rows(target, list(_entries(target).values())), "catalogue", format)
