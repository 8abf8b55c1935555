"""The host's painter: a title's terrain and the scans of its maps, kept once for all its games."""

import json
from dataclasses import replace
from typing import Any

from flask import Blueprint, Response, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from referee.engine import hexes
from referee.engine.errors import Refusal
from referee.engine.map import alignment, map_text, painting, terrain
from referee.engine.map.alignment import Point
from referee.rules import game_named, games
from referee.store import maps, scans
from referee.web.access import is_host, require_host
from referee.web.seat import map_data
from referee.web.seat.map import sheet_names
from referee.web.site import site

painter = Blueprint("painter", __name__, url_prefix="/host/maps/<rules>")


@painter.url_value_preprocessor
def _make_room(endpoint: str | None, values: dict[str, Any] | None) -> None:
    # The form is read for its CSRF token before any route runs.
    if endpoint == "painter.upload" and is_host():
        request.max_content_length = scans.MAX_BYTES + 100_000


@painter.before_request
def _check() -> None:
    require_host()
    wanted = request.view_args or {}
    game = games().get(wanted["rules"]) or abort(404, "There is no such game.")
    if wanted.get("sheet", painting.SHEETS[0]) not in sheet_names(game):
        abort(404, "There is no such map.")


@painter.errorhandler(Refusal)
def _refuse(refusal: Refusal) -> ResponseReturnValue:
    return {"error": str(refusal)}, 422


def _touching(grid: str, sheet: str) -> str:
    pair = (hexes.from_numbers(*hexes.numbers(hex), lettered=sheet == "lettered") for hex in grid.split("-"))
    return " and ".join(filter(None, pair))


@painter.get("")
@painter.get("/<sheet>")
def page(rules: str, sheet: str = painting.SHEETS[0], refusal: Refusal | None = None) -> str:
    game = games()[rules]
    return render_template(
        "map/painter.html",
        game=game,
        sheet=sheet,
        sheets=sheet_names(game),
        grids={grid: _touching(grid, sheet) for grid in hexes.GRIDS},
        painting=painting,
        map_text=map_text,
        own_words={each.word: each.title for each in game_named(rules).hooks_of(painting.MapWord)},
        limits=scans,
        scan=scans.find(site().store.database, rules, sheet),
        refusal=refusal,
    )


def _ground(rules: str, sheet: str, strokes: str = "") -> Response:
    store = site().store
    ground = map_data.ground(terrain.read(game_named(rules), f"{maps.text(store, rules)}\n{strokes}"), sheet)
    url = url_for(".scan", rules=rules, sheet=sheet)
    scan = map_data.scan(scans.find(store.database, rules, sheet), ground["grid"], url)
    return map_data.packed(ground | {"scan": scan} | ({} if strokes else {"saved": maps.text(store, rules)}))


@painter.post("/<sheet>/strokes")
def strokes(rules: str, sheet: str) -> ResponseReturnValue:
    """The map with some lines painted over it. They are kept only if asked."""
    store = site().store
    lines = request.form.get("strokes", "")
    if "save" not in request.form:
        return _ground(rules, sheet, lines)
    saved = maps.text(store, rules)
    if clashes := maps.overpainted(store, rules, request.form.get("was", saved), lines):
        said = f"Not saved: the map has changed since you opened it. {' '.join(clashes)}"
        return {"error": f"{said} Save again to put yours in its place.", "saved": saved}, 422
    maps.paint(store, rules, lines)
    return _ground(rules, sheet)


@painter.get("/<sheet>/scan")
def scan(rules: str, sheet: str) -> Response:
    return map_data.scan_picture(rules, sheet)


@painter.post("/<sheet>/scan")
def upload(rules: str, sheet: str) -> ResponseReturnValue:
    store = site().store
    was = scans.find(store.database, rules, sheet)
    try:
        if was and request.form.get("was", was.version) != was.version:
            raise Refusal("Another scan has been uploaded since you opened this page. Look at it, and then try again.")
        if "remove" in request.form:
            scans.remove(store.database, rules, sheet)
        elif (file := request.files.get("scan")) and file.filename:
            scans.keep(store.database, rules, sheet, file.read())
        else:
            raise Refusal("Choose a picture first.")
    except Refusal as refusal:
        return page(rules, sheet, refusal), 422
    if was and was.points:
        maps.tell_games(store, rules, "The host has taken away the scan of the map.")
    return redirect(url_for(".page", rules=rules, sheet=sheet), 303)


def _points(text: str, sheet: str, on: scans.Scan) -> list[Point]:
    try:
        points = [(hexes.parse_hex(str(hex)), float(x), float(y)) for hex, x, y in json.loads(text)]
    except (ValueError, TypeError, OverflowError, RecursionError):
        raise Refusal("Give each point as a hex and two numbers.") from None
    for hex, x, y in points:
        if painting.sheet_of(hex) != sheet:
            raise Refusal(f"{hex} is not a hex of this map.")
        if not (0 <= x <= on.width and 0 <= y <= on.height):
            raise Refusal(f"The point for {hex} is outside the scan.")
    return points


@painter.post("/<sheet>/points")
def align(rules: str, sheet: str) -> Response:
    """Align the scan, and turn the map to lie as the scan does."""
    store = site().store
    found = scans.find(store.database, rules, sheet)
    lying = terrain.read(game_named(rules), maps.text(store, rules)).sheets.get(sheet)
    if not found or not lying:
        raise Refusal("Save the map's size and upload a scan first.")
    points = _points(request.form.get("points", ""), sheet, found)
    runs = alignment.runs(alignment.checked(points, lying.grid), lying.grid)
    turned = replace(lying, runs=runs) if runs in painting.RUNS else lying
    scans.align(store.database, rules, sheet, points)
    if turned != lying:
        maps.paint(store, rules, turned.line())
    maps.tell_games(store, rules, "The host has aligned a scan of the map. Show it from the map's Layers.")
    return _ground(rules, sheet)
