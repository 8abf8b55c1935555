"""A seat's map."""

import hashlib
from dataclasses import asdict, dataclass
from typing import Any

from flask import Blueprint, Response, abort, render_template, request, url_for
from flask.typing import ResponseReturnValue

from referee.engine import hexes
from referee.engine.errors import Refusal
from referee.engine.forms.fields import Field
from referee.engine.game import Game
from referee.engine.map import map_layers, notes, terrain
from referee.engine.map.map_layers import Mark
from referee.engine.play import timing
from referee.engine.running import offers
from referee.engine.running.match import Submission
from referee.engine.state.world import View
from referee.engine.steps import Action
from referee.engine.things import Thing
from referee.engine.words import titled
from referee.store import scans
from referee.web.access import visitor, with_view
from referee.web.seat import map_data
from referee.web.seat.play import pages, seat_page
from referee.web.site import site

helpers = Blueprint("map", __name__)
PLACE = "place"
MAX_LISTED = 60
MAX_KEY = 64


@dataclass(frozen=True)
class Order:
    """An action that a tapped thing can take."""

    action: Action[...]
    field: str
    thing: Thing
    target: Field | None
    """The hex or path that further taps fill in."""
    is_complete: bool
    """The taps are all it needs."""


def sheet_names(game: Game) -> dict[str, str]:
    named = (layer.sheets for layer in map_layers.layers(game) if layer.sheets)
    return dict(next(named, {"numbered": "Map"}))


@helpers.app_template_global()
def has_map(view: View) -> bool:
    return any(layer.sheets for layer in map_layers.layers(view.game)) or bool(terrain.text_of(view))


def _can(view: View, id: str) -> bool:
    return id in view.game.actions and offers.open_to(view, view.game.actions[id])


@pages.get("/map", endpoint="map")
@with_view
def page(view: View) -> str:
    return seat_page("map/seat.html", view, sheets=sheet_names(view.game), can_place=_can(view, PLACE))


@pages.get("/map/picture")
@with_view
def map_picture(view: View) -> Response:
    """What is on the map, and the ground too unless the phone has it already."""
    database = site().store.database
    grids = {name: view.grid(map_data.WHOLE[name][0]) for name in sheet_names(view.game)}
    found = {name: scans.find(database, scans.shelf_of(view), name) for name in grids}
    version = hashlib.sha256(repr((terrain.text_of(view), grids, found)).encode()).hexdigest()[:12]
    data = map_data.picture(view) | {"version": version}
    if request.args.get("have") != version:
        data["sheets"] = {name: _sheet(view, name, grid, found[name]) for name, grid in grids.items()}
    return map_data.packed(data)


def _sheet(view: View, name: str, grid: str, scan: scans.Scan | None) -> dict[str, Any]:
    ground = map_data.ground(terrain.painted(view), name, view.colour)
    caption = ""
    if not ground["sized"]:
        caption = "No terrain is painted yet"
    elif ground["grid"] != grid:
        caption = "Painted on another grid than this game's option"
    elif terrain.has_own_map(view) and view.settings.practice:
        caption = "Practice map: ours, not the game's"
    return ground | {"grid": grid, "caption": caption, "scan": map_data.scan(scan, grid, url_for(".scan", sheet=name))}


@pages.get("/map/scans/<sheet>", endpoint="scan")
def map_scan(sheet: str) -> Response:
    return map_data.scan_picture(scans.shelf_of(visitor().view), sheet)


@pages.get("/map/coverage")
@with_view
def map_coverage(view: View) -> Response:
    own = (mark.thing for mark in map_layers.marks(view) if view.owns(mark.thing))
    return map_data.packed(map_data.rings(view, map_layers.reaches(view, own)))


def _orders(view: View, mark: Mark) -> list[Order]:
    """What can be done with the thing or with what holds it, the timely first."""
    orders = []
    for each in offers.offers(view):
        pairs = ((f, t) for f in each.fields if f.picks_things and not f.more for t in (mark.thing, mark.holder) if t)
        if pair := next(((f, t) for f, t in pairs if f.takes(t.id)), None):
            field, thing = pair
            shown = offers.form(view, each.action, {field.name: thing.id}) if field.refresh else each.fields
            rest = [f for f in shown if f.name != field.name and not f.more and not f.hidden]
            target = next((f for f in rest if f.name == "path" or f.type == "hex"), None)
            if not target or field is not each.subject or not view.owns(thing):
                orders.append(Order(each.action, field.name, thing, None, False))
            else:
                left = [f for f in rest if f is not target and (f.required or target.name != "path")]
                orders.append(Order(each.action, field.name, thing, target, not left))
    return sorted(orders, key=lambda order: (not timing.is_due(view, order.action), not order.target))


def _panel(view: View, hex: str, here: list[Mark], mark: Mark | None) -> str:
    painted = terrain.painted(view)
    words = sorted((painted.features.get(hex) or frozenset()) - {"land"}, key=lambda w: (w in painted.extras, w))
    place, *regions = (painted.labels[kind].get(hex, "") for kind in ("name", "sector", "zone"))
    things = [each.thing for each in here if each.holder and mark and each.holder.id == mark.thing.id]
    return render_template(
        "map/panel.html",
        view=view,
        hex=hex,
        about=" · ".join(filter(None, (place, titled(", ".join(words)), *regions))),
        here=here[:MAX_LISTED],
        total=len(here),
        mark=mark,
        orders=_orders(view, mark) if mark else (),
        rings=map_data.rings(view, map_layers.reaches(view, [mark.thing, *things])) if mark else (),
        note=notes.note_in(view, view.viewer, hex),
        can_note=_can(view, notes.write_note.id),
    )


def _in_hex(view: View, found: list[Mark], hex: str) -> list[Mark]:
    return [mark for mark in found if mark.hex == hex and not (mark.style == "note" and mark.side == view.viewer)]


@pages.get("/map/hex")
@with_view
def map_hex(view: View) -> str:
    try:
        hex = hexes.parse_hex(request.args.get("at", ""))
    except Refusal as refusal:
        abort(400, str(refusal))
    here = _in_hex(view, map_layers.marks(view), hex)
    return _panel(view, hex, here, here[0] if len(here) == 1 else None)


@pages.get("/map/things/<id>")
@with_view
def map_thing(view: View, id: str) -> str:
    found = map_layers.marks(view)
    mark = next((each for each in found if each.thing.id == id and each.hex), None)
    if mark is None:
        abort(404, "You know of no such unit on the map.")
    return _panel(view, mark.hex, _in_hex(view, found, mark.hex), mark)


@pages.get("/map/plot")
@with_view
def map_plot(view: View) -> dict[str, Any]:
    thing = view.lookup(request.args.get("thing", "")) or abort(404, "You know of no such unit.")
    return asdict(map_layers.plot(view, thing, request.args.get("from", ""), request.args.get("path", "")))


@pages.get("/map/units")
@with_view
def map_units(view: View) -> Response:
    """The units that can be set up."""
    offered = offers.offer(view, view.game.actions[PLACE], {}) if _can(view, PLACE) else None
    loose: dict[str, Mark] = {mark.thing.id: mark for mark in map_layers.marks(view) if mark.style != "listed"}
    ids = (id for id, _ in offered.subject.choices) if offered and offered.subject else ()
    return map_data.packed([(id, loose[id].thing.name, loose[id].hex) for id in ids if id in loose])


@pages.post("/map/act")
@with_view
def map_act(view: View) -> ResponseReturnValue:
    """An action whose fields are in the address. The answer is what the seat was told."""
    who = visitor()
    form = request.form
    before = view.seq
    if form.get("seat") != view.viewer:
        return {"error": "That page belongs to another seat than the one this phone now holds."}, 409
    if not 0 < len(key := form.get("key", "")) <= MAX_KEY:
        return {"error": f"Give a key of 1 to {MAX_KEY} characters."}, 400
    try:
        submission = Submission(view.viewer, form.get("action", ""), request.args.to_dict(), "anyway" in form)
        who.open_game.submit(submission, who.role, f"map/{view.viewer}/{key}")
    except Refusal as refusal:
        return {"error": str(refusal), "overridable": refusal.overridable}, 422
    told = [line for entry in who.view.log[-1:] if entry.seq > before for line in entry.lines]
    return {"told": render_template("map/told.html", lines=told)}
