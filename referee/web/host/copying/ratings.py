"""Ratings from counter pictures: mark where each is printed, and type each group of like crops once."""

import json
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from flask import Blueprint, Response, abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from referee.engine.errors import Invalid, Refusal
from referee.engine.game import Scenario
from referee.engine.words import count
from referee.importers.forces import pictured
from referee.importers.forces.mapping import ImportTarget
from referee.importers.forces.pictured import Change, face_of
from referee.importers.pictures.crops import Asked, Group, Mark, strip, tile_size
from referee.importers.pictures.decoding import Picture
from referee.importers.progress import Progress
from referee.store.owned import scans
from referee.store.owned.scenario_store import alone
from referee.web.access import require_box
from referee.web.host.builder import forces_of, own_scenario, scenario_store
from referee.web.host.progress import errand, result_of
from referee.web.pictures import jpeg_response, picture_response
from referee.web.site import site

ratings = Blueprint("ratings", __name__, url_prefix="/host/scenarios/<scenario>/ratings")
ratings.before_request(require_box)
STRIP = 24
"""Crops in one picture."""


@dataclass(frozen=True)
class Reading:
    type: str
    side: str
    """Empty for both."""
    marks: Mapping[str, Mark]
    faces: Mapping[str, Picture]
    groups: Sequence[Group]


def _chosen(scenario: Scenario, type: str, side: str) -> list[int]:
    return [n for n, unit in enumerate(scenario.units) if unit["type"] == type and side in ("", unit["side"])]


def _marks(target: ImportTarget, type: str) -> list[Mark]:
    try:
        drawn = json.loads(request.form["marks"])
        marks = [
            Mark(column.name, str(each["face"]), bool(each["isBack"]), (left, top, right, bottom))
            for column in pictured.readable_columns(target, type)
            if (each := drawn.get(column.name))
            for left, top, right, bottom in [map(float, each["box"])]
        ]
    except (ValueError, TypeError, KeyError, AttributeError):
        marks = []
    if not marks or not all(mark.is_on_the_face for mark in marks):
        raise Refusal("Pick a rating, and draw a box around it on the counter.")
    return marks


def _begin(scenario: Scenario, target: ImportTarget, type: str, side: str, held: set[str]) -> ResponseReturnValue:
    database = site().store.database
    asked = []
    for mark in _marks(target, type):
        column = target.columns[mark.column]
        names = dict.fromkeys(face_of(scenario.units[n], mark.is_back) for n in _chosen(scenario, type, side))
        if not (faces := [name for name in names if name in held]):
            raise Refusal(f"{column.label} is marked on a face of which these counters have no picture.")
        asked.append(Asked(mark, faces, column.type == "number"))

    def work(progress: Progress) -> Reading:
        from referee.importers.pictures.lookalikes import grouped

        shelf = scans.pictures(database, scans.counter_shelf(scenario.game))
        faces = {name: shelf[name] for each in asked for name in each.faces}
        marks = {each.mark.column: each.mark for each in asked}
        return Reading(type, side, marks, faces, grouped(asked, faces, progress))

    return errand(
        "Grouping the ratings",
        work,
        back=url_for(".page", scenario=scenario.id, type=type, side=side),
        onward=lambda id: url_for(".groups", scenario=scenario.id, id=id),
    )


@ratings.route("", methods=["GET", "POST"])
def page(scenario: str) -> ResponseReturnValue:
    found, refusal = own_scenario(scenario), None
    target = forces_of(found)
    held = scans.names(site().store.database, scans.counter_shelf(found.game))
    with_art = [unit for unit in found.units if face_of(unit, False) in held]
    types = Counter(unit["type"] for unit in with_art)
    type = request.args["type"] if request.args.get("type") in types else next(iter(types), "")
    sides = Counter(unit["side"] for unit in with_art if unit["type"] == type)
    side = request.args["side"] if request.args.get("side") in sides else ""
    if request.method == "POST":
        try:
            return _begin(found, target, type, side, held)
        except Refusal as error:
            refusal = error
    units = [unit for unit in with_art if unit["type"] == type and side in ("", unit["side"])]
    columns = pictured.readable_columns(target, type)
    html = render_template(
        "copying/ratings.html",
        scenario=found,
        game=target.game,
        target=target,
        refusal=refusal,
        types=types,
        type=type,
        sides=sides,
        side=side,
        columns=columns,
        filled={c.name: sum(unit[c.name] not in (None, "", (), c.default) for unit in units) for c in columns},
        total=len(units),
        counters=[
            [name for name in art.split() if name in held] for art in dict.fromkeys(u["counter_art"] for u in units)
        ],
    )
    return html, 422 if refusal else 200


def _typed(target: ImportTarget, reading: Reading) -> pictured.Readings:
    """A crop that was taken out of its group has a field of its own."""
    values: defaultdict[tuple[str, bool], dict[str, Any]] = defaultdict(dict)
    errors = {}
    for n, group in enumerate(reading.groups):
        for m, (column, face, _) in enumerate(group.crops):
            name = f"g{n}-{m}" if f"g{n}-{m}" in request.form else f"g{n}"
            try:
                value = pictured.value_of(target, column, reading.type, request.form.get(name, ""))
                values[column, reading.marks[column].is_back][face] = value
            except Refusal as refusal:
                errors[name] = str(refusal)
    if errors:
        raise Invalid(errors)
    return values


def _save(scenario: str, reading: Reading) -> list[Change]:
    """Or, if any would replace a value and the owner has not been asked, store nothing and give all that would."""
    with alone():
        found = own_scenario(scenario)
        target = forces_of(found)
        chosen = _chosen(found, reading.type, reading.side)
        changes = pictured.changes(target, found.units, chosen, _typed(target, reading))
        clashes = [change for change in changes if change.mine is not None]
        if {clash.seal for clash in clashes} - {*request.form.get("asked", "").split()}:
            return clashes
        replaced = {*request.form.getlist("replace"), *request.form.get("all", "").split()}
        taken = [change for change in changes if change.mine is None or change.seal in replaced]
        scenario_store().save(replace(found, units=pictured.with_changes(target, found.units, taken)))
    values = [n for change in taken for n in change.units]
    kept = sum(len(change.units) for change in changes) - len(values)
    stayed = f" {count(kept, 'value')} of yours stayed." if kept else ""
    flash(f"{count(len(values), 'rating')} saved on {count(len(set(values)), 'unit')}.{stayed}")
    return []


@ratings.route("/<id>", methods=["GET", "POST"])
def groups(scenario: str, id: str) -> ResponseReturnValue:
    reading = result_of(id, Reading)
    home = url_for(".page", scenario=scenario, type=reading.type, side=reading.side)
    refusal, clashes = None, []
    if request.method == "POST":
        try:
            if not (clashes := _save(scenario, reading)):
                return redirect(home, 303)
        except Refusal as error:
            refusal = error
    found = own_scenario(scenario)
    target = forces_of(found)
    html = render_template(
        "copying/rating_groups.html",
        scenario=found,
        game=target.game,
        target=target,
        id=id,
        home=home,
        reading=reading,
        tiles=[tile_size(group, reading.faces) for group in reading.groups],
        strip=STRIP,
        refusal=refusal,
        errors=refusal.errors if isinstance(refusal, Invalid) else {},
        clashes=clashes,
    )
    return html, 422 if refusal or clashes else 200


@ratings.get("/<id>.jpg")
def picture(scenario: str, id: str) -> Response:
    """A face of the title `rules` by its name; or else a reading's crops of one `group`, from `start` on."""
    if rules := request.args.get("rules"):
        return picture_response(scans.counter_shelf(rules), id, "There is no such face.")
    reading = result_of(id, Reading)
    n, start = (request.args.get(name, 0, type=int) for name in ("group", "start"))
    if not 0 <= n < len(reading.groups) or not (crops := reading.groups[n].crops[start : start + STRIP]):
        abort(404, "There is no such group.")
    return jpeg_response(strip(crops, reading.faces, tile_size(reading.groups[n], reading.faces)).jpeg)
