"""The host's painter: the terrain and the scans of a title's maps in the box, or of a scenario's own."""

import json
from contextlib import suppress
from dataclasses import replace

from flask import Blueprint, Response, abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from referee.engine import hexes
from referee.engine.errors import Refusal
from referee.engine.game import Scenario
from referee.engine.map import alignment, map_text, painting, survey, terrain
from referee.engine.map.alignment import Point
from referee.engine.words import listed, slug
from referee.importers.forces.misplaced import bare_map
from referee.importers.pictures import decoding
from referee.importers.scenarios import shipped
from referee.rules import game_named, games
from referee.store.owned import maps, scans
from referee.web.access import require_box, takes_files_of
from referee.web.host import scan_reading
from referee.web.host.builder import scenario_store
from referee.web.seat import map_data
from referee.web.seat.map import sheet_names
from referee.web.site import site
from referee.web.uploads.revisits import revisitable

painter = Blueprint("painter", __name__, url_prefix="/host/maps/<rules>")
OWN = "/scenarios/<scenario>"
BOX = "box"


@painter.before_request
def _check() -> None:
    require_box()
    wanted = request.view_args or {}
    game = games().get(wanted["rules"]) or abort(404, "There is no such game.")
    if wanted.get("sheet", painting.SHEETS[0]) not in sheet_names(game):
        abort(404, "There is no such map.")
    try:
        maps.scenario_of(site().store, game.id, wanted.get("scenario"))
    except Refusal as refusal:
        abort(404, str(refusal))


@painter.errorhandler(Refusal)
def _refuse(refusal: Refusal) -> ResponseReturnValue:
    return {"error": str(refusal)}, 422


def _touching(grid: str, sheet: str) -> str:
    pair = (hexes.from_numbers(*hexes.numbers(hex), lettered=sheet == "lettered") for hex in grid.split("-"))
    return " and ".join(filter(None, pair))


def _owners(owner: Scenario, kind: str) -> dict[str, str]:
    """By the name in a map's text, the name to show."""
    game = game_named(owner.game)
    sides = owner.sides or game.sides
    return {slug(id): sides.get(id, id) for id in terrain.owners(game, kind, sides)}


@painter.get("")
@painter.get("/<sheet>")
@painter.get(f"{OWN}/<sheet>")
def page(
    rules: str, sheet: str = painting.SHEETS[0], scenario: str | None = None, refusal: Refusal | None = None
) -> ResponseReturnValue:
    game = games()[rules]
    owner = maps.scenario_of(site().store, rules, scenario)
    if scenario and not owner.extras.get("map"):
        return redirect(url_for(".choice", rules=rules, scenario=scenario), 303)
    html = render_template(
        "map/painter.html",
        game=game,
        scenario=scenario,
        heading=f"The map of {owner.title}",
        sheet=sheet,
        sheets=sheet_names(game),
        grids={grid: _touching(grid, sheet) for grid in hexes.GRIDS},
        painting=painting,
        map_text=map_text,
        own_words={each.word: each.title for each in game.hooks_of(painting.MapWord)},
        layers={} if game.hook(terrain.HexesOnly) else survey.TITLES,
        owners={kind: _owners(owner, kind) for kind in painting.OWNED},
        limits=decoding,
        scan=scans.find(site().store.database, scans.shelf_for(rules, scenario), sheet),
        refusal=refusal,
    )
    return html, 422 if refusal else 200


def _ground(rules: str, sheet: str, scenario: str | None, strokes: str = "") -> Response:
    store = site().store
    owner = maps.scenario_of(store, rules, scenario)
    saved = maps.text(store, rules, scenario)
    painted = maps.painted_over(owner, saved, strokes)
    colour = bare_map(replace(owner, extras={}), {}).colour
    ground = map_data.ground(painted, sheet, colour)
    url = url_for(".scan", rules=rules, sheet=sheet, scenario=scenario)
    ground |= {
        "scan": map_data.scan(scans.find(store.database, scans.shelf_for(rules, scenario), sheet), ground["grid"], url),
        "control": map_data.owned(painted, sheet, "control", colour),
        "complete": sorted(painted.complete or ()),
    }
    if scenario and not ground["sized"] and sheet == "numbered":
        ground["grid"] = owner.options.get("grid", ground["grid"])
    return map_data.packed(ground if strokes else ground | {"saved": saved})


@painter.post("/<sheet>/strokes")
@painter.post(f"{OWN}/<sheet>/strokes")
def strokes(rules: str, sheet: str, scenario: str | None = None) -> ResponseReturnValue:
    """The map with some lines painted over it. They are kept only if asked."""
    store = site().store
    lines = request.form.get("strokes", "")
    if "save" not in request.form:
        return _ground(rules, sheet, scenario, lines)
    owner, saved = maps.scenario_of(store, rules, scenario), maps.text(store, rules, scenario)
    if clashes := maps.overpainted(owner, request.form.get("was", saved), saved, lines):
        said = f"Not saved: the map has changed since you opened it. {' '.join(clashes)}"
        return {"error": f"{said} Save again to put yours in its place.", "saved": saved}, 422
    maps.paint(store, rules, lines, scenario)
    return _ground(rules, sheet, scenario)


@painter.post("/<sheet>/proposals")
@painter.post(f"{OWN}/<sheet>/proposals")
def proposals(rules: str, sheet: str, scenario: str | None = None) -> Response:
    """What the scan seems to show where nothing is painted. Unsaved strokes are examples too."""
    store = site().store
    owner, saved = maps.scenario_of(store, rules, scenario), maps.text(store, rules, scenario)
    painted = maps.painted_over(owner, saved, request.form.get("strokes", ""))
    return map_data.packed(scan_reading.proposals(scans.shelf_for(rules, scenario), sheet, painted))


@painter.get("/<sheet>/scan")
@painter.get(f"{OWN}/<sheet>/scan")
@revisitable(form_at=".page")  # For the refusal of an upload, which has this address.
def scan(rules: str, sheet: str, scenario: str | None = None) -> Response:
    return map_data.scan_picture(scans.shelf_for(rules, scenario), sheet)


@painter.post("/<sheet>/scan")
@painter.post(f"{OWN}/<sheet>/scan")
@takes_files_of(decoding.MAX_BYTES)
@revisitable()
def upload(rules: str, sheet: str, scenario: str | None = None) -> ResponseReturnValue:
    store = site().store
    shelf = scans.shelf_for(rules, scenario)
    was = scans.find(store.database, shelf, sheet)
    try:
        maps.text(store, rules, scenario)  # Refused if the scenario has gone back to the box's map.
        if was and request.form.get("was", was.version) != was.version:
            raise Refusal("Another scan has been uploaded since you opened this page. Look at it, and then try again.")
        if "remove" in request.form:
            scans.remove(store.database, shelf, sheet)
        elif (file := request.files.get("scan")) and file.filename:
            scans.keep(store.database, shelf, sheet, file.read())
        else:
            raise Refusal("Choose a picture first.")
    except Refusal as refusal:
        return page(rules, sheet, scenario, refusal)
    if was and was.points:
        maps.tell_games(store, rules, shelf, "The host has taken away the scan of the map.")
    return redirect(url_for(".page", rules=rules, sheet=sheet, scenario=scenario), 303)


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
@painter.post(f"{OWN}/<sheet>/points")
def align(rules: str, sheet: str, scenario: str | None = None) -> Response:
    """Align the scan, and turn the map to lie as the scan does."""
    store = site().store
    shelf = scans.shelf_for(rules, scenario)
    found = scans.find(store.database, shelf, sheet)
    owner = maps.scenario_of(store, rules, scenario)
    lying = maps.painted_over(owner, maps.text(store, rules, scenario)).sheets.get(sheet)
    if not found or not lying:
        raise Refusal("Save the map's size and upload a scan first.")
    points = _points(request.form.get("points", ""), sheet, found)
    runs = alignment.runs(alignment.checked(points, lying.grid), lying.grid)
    turned = replace(lying, runs=runs) if runs in painting.RUNS else lying
    scans.align(store.database, shelf, sheet, points)
    if turned != lying:
        maps.paint(store, rules, turned.line(), scenario)
    maps.tell_games(store, rules, shelf, "The host has aligned a scan of the map. Show it from the map's Layers.")
    return _ground(rules, sheet, scenario)


def _sources(owner: Scenario) -> dict[str, Scenario]:
    """What a scenario's map can be begun from. Our practice maps must not pass for the game's."""
    store = site().store
    found = {BOX: maps.scenario_of(store, owner.game, None)} if maps.text(store, owner.game) else {}
    others = [each for each in shipped().values() if each.game == owner.game]
    for row in (row for row in scenario_store().rows() if row.rules == owner.game and not row.deleted):
        with suppress(Refusal):
            others.append(maps.scenario_of(store, row.rules, row.id))
    return found | {each.id: each for each in others if each.extras.get("map") and owner.practice >= each.practice}


def _choose(owner: Scenario) -> str:
    """Gives where to go next."""
    store = site().store
    if "discard" in request.form:
        if "sure" not in request.form:
            raise Refusal("Nothing is deleted. To delete this scenario's map, tick the box first.")
        maps.discard(store, owner.game, owner.id, request.form["discard"])
        flash("The scenario uses the box's map again.")
        return url_for("builder.page", scenario=owner.id)
    source = None
    if (wanted := request.form.get("from")) and not (source := _sources(owner).get(wanted)):
        raise Refusal("That map is no longer there. Choose another.")
    if strangers := maps.begin(store, owner.game, owner.id, source):
        flash(f"The supply sources and control of {listed(strangers)} are left out: this scenario has other sides.")
    return url_for(".page", rules=owner.game, scenario=owner.id, sheet=painting.SHEETS[0])


@painter.route(OWN, methods=["GET", "POST"])
def choice(rules: str, scenario: str) -> ResponseReturnValue:
    """Whether a scenario has a map of its own, and what that is begun from."""
    owner = maps.scenario_of(site().store, rules, scenario)
    refusal = None
    if request.method == "POST":
        try:
            return redirect(_choose(owner), 303)
        except Refusal as error:
            refusal = error
    sources = {} if owner.extras.get("map") else _sources(owner)
    html = render_template(
        "map/choice.html",
        game=games()[rules],
        scenario=owner,
        sources={id: "The box's map" if id == BOX else f"The map of {each.title}" for id, each in sources.items()},
        seal=maps.seal(site().store, owner),
        refusal=refusal,
    )
    return html, 422 if refusal else 200
