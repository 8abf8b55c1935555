"""A seat's map."""

import hashlib
from collections.abc import Callable
from dataclasses import asdict, replace
from typing import Any

from flask import Blueprint, Response, abort, render_template, request, url_for
from flask.typing import ResponseReturnValue

from referee.engine import hexes
from referee.engine.actions import undo
from referee.engine.errors import Refusal
from referee.engine.game import Game
from referee.engine.map import map_layers, terrain
from referee.engine.map.map_layers import Mark
from referee.engine.play import board_list, holds, turns
from referee.engine.running import offers
from referee.engine.running.match import Submission
from referee.engine.state.commands import in_hand
from referee.engine.state.world import View
from referee.store.owned import scans
from referee.web.access import visitor, with_view
from referee.web.entries import newest
from referee.web.seat import map_data
from referee.web.seat.home import now_context
from referee.web.seat.home_parts import hints_for
from referee.web.seat.play import pages, seat_page
from referee.web.site import site

helpers = Blueprint("map", __name__)
PLACE = "place"
MAX_KEY = 64


def sheet_names(game: Game) -> dict[str, str]:
    named = (layer.sheets for layer in map_layers.layers(game) if layer.sheets)
    return dict(next(named, {"numbered": "Map"}))


@helpers.app_template_global()
def has_map(view: View) -> bool:
    return any(layer.sheets for layer in map_layers.layers(view.game)) or bool(terrain.text_of(view))


def _can(view: View, id: str) -> bool:
    return id in view.game.actions and offers.open_to(view, view.game.actions[id])


def _last_move(view: View) -> str:
    """The seat's last deed, if that moved something in this phase."""
    last = next(iter(undo.candidates(view)), None) if view.is_side else None
    is_move = last and last.moment == turns.moment(view) and last.action in map_layers.move_actions(view.game)
    return last.id if last and is_move else ""


@pages.get("/map", endpoint="map")
@with_view
def page(view: View) -> str:
    last_seq, last = newest(view)
    behind = len(board_list.to_do(view))
    context = {"last": last, "last_seq": last_seq, "undoable": _last_move(view), "behind": behind}
    return seat_page("map/seat.html", view, hints=hints_for(view), **now_context(view), **context)


@pages.get("/map/frame")
@with_view
def map_frame(view: View) -> str:
    return render_template("map/frame.html", view=view, sheets=sheet_names(view.game), can_place=_can(view, PLACE))


@pages.get("/map/picture")
@with_view
def map_picture(view: View) -> Response:
    """What is on the map, and the ground too unless the phone has it already."""
    database = site().store.database
    grids = {name: view.grid(map_data.WHOLE[name][0]) for name in sheet_names(view.game)}
    found = {name: scans.find(database, scans.shelf_of(view), name) for name in grids}
    version = hashlib.sha256(repr((terrain.text_of(view), grids, found)).encode()).hexdigest()[:12]
    data = map_data.picture(view) | {"version": version, "seq": view.seq}
    if request.args.get("have") != version:
        data["sheets"] = {name: sheet_data(view, name, grid, found[name]) for name, grid in grids.items()}
    return map_data.packed(data)


def sheet_data(view: View, name: str, grid: str, scan: scans.Scan | None) -> dict[str, Any]:
    ground = map_data.ground(map_layers.with_places(view), name, view.colour)
    caption = ""
    if not ground["sized"]:
        caption = "No terrain is painted yet"
    elif ground["grid"] != grid:
        caption = "Painted on another grid than this game's option"
    elif terrain.has_own_map(view) and view.settings.practice:
        caption = "Practice map: ours, not the game's"
    # A scan under a finished painting of the box's is only what that was traced from.
    begins_scanned = bool(scan) and (terrain.has_own_map(view) or terrain.unpainted(view) != [])
    picture = map_data.scan(scan, grid, url_for(".scan", sheet=name))
    return ground | {"grid": grid, "caption": caption, "scan": picture, "begins_scanned": begins_scanned}


@pages.get("/map/scans/<sheet>", endpoint="scan")
def map_scan(sheet: str) -> Response:
    return map_data.scan_picture(scans.shelf_of(visitor().view), sheet)


@pages.get("/map/coverage")
@with_view
def map_coverage(view: View) -> Response:
    own = (mark.thing for mark in map_layers.marks(view) if view.owns(mark.thing))
    return map_data.packed(map_data.rings(view, map_layers.reaches(view, own)))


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
    marks = (loose[id] for id in ids if id in loose and in_hand(view, loose[id].thing))
    return map_data.packed([(m.thing.id, m.thing.name, m.hex, *filter(None, [m.set_up_area])) for m in marks])


def _submit(view: View, make: Callable[[], Submission]) -> ResponseReturnValue:
    """Once for each key, so that a request whose answer was lost can be sent again."""
    who = visitor()
    if request.form.get("seat") != view.viewer:
        return {"error": "That page belongs to another seat than the one this phone now holds."}, 409
    if not 0 < len(given := request.form.get("key", "")) <= MAX_KEY:
        return {"error": f"Give a key of 1 to {MAX_KEY} characters."}, 400
    key = f"map/{view.viewer}/{given}"
    try:
        if not who.has_submitted(key):
            who.submit(replace(make(), anyway="anyway" in request.form), key)
    except Refusal as refusal:
        return {"error": str(refusal), "overridable": refusal.overridable}, 422
    return {"seq": who.view.seq}


@pages.post("/map/act")
@with_view
def map_act(view: View) -> ResponseReturnValue:
    """An action whose fields are in the address."""
    return _submit(view, lambda: Submission(view.viewer, request.form.get("action", ""), request.args.to_dict()))


def _move(view: View) -> Submission:
    things = list(holds.named_in(view, request.args.get("units", "").split(",")))
    if not (moves := map_layers.moves(view, things)) or not moves.action:
        raise Refusal(moves.note if moves else offers.GONE)
    fields = moves.fields(hexes.parse_hex(request.args.get("hex", "")))
    return Submission(view.viewer, moves.action, {**fields, **(moves.together if "together" in request.args else {})})


@pages.post("/map/move")
@with_view
def map_move(view: View) -> ResponseReturnValue:
    return _submit(view, lambda: _move(view))
