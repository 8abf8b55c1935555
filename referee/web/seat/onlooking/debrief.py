"""The debrief, as one page that also works saved and offline."""

import base64
import json
from operator import itemgetter
from typing import Any, NamedTuple

from flask import Response, abort, render_template, request

from referee.engine.actions import replay
from referee.engine.actions.debrief import is_open
from referee.engine.actions.replay import Frame, NearMiss, Piece, Spot, Story
from referee.engine.map.painting import sheet_of
from referee.engine.state.facts import Record
from referee.engine.state.world import View
from referee.engine.things import TABLE, UMPIRE
from referee.engine.words import natural
from referee.store.owned import scans
from referee.web.access import visitor
from referee.web.seat import map_data
from referee.web.seat.files import attachment
from referee.web.seat.map import sheet_data, sheet_names
from referee.web.seat.onlooking import bundling
from referee.web.seat.play import pages
from referee.web.site import site


class Findings(NamedTuple):
    """What was out there, for one side."""

    side: str
    enemies: int
    never_found: list[Spot]
    near_misses: list[tuple[int, NearMiss]]
    """The last of each enemy unit that was never found, with its step."""


def _findings(view: View, story: Story, side: str) -> Findings:
    enemies = {id: spot for id, spot in story.units.items() if spot.side == view.enemy(side)}
    every = ((step, miss) for step, frame in enumerate(story.frames) for miss in frame.near_misses)
    misses = {miss.hidden.name: (step, miss) for step, miss in every if miss.hidden and miss.hidden.side != side}
    moved = {id for frame in story.frames for id in frame.routes}

    def most_telling_first(id: str) -> tuple[object, ...]:
        spot = enemies[id]
        return spot.name not in misses, id not in moved, not spot.hex, natural(spot.name), id

    unfound = sorted(enemies.keys() - story.found, key=most_telling_first)
    slipped_by = [misses[name] for name in misses if any(enemies[id].name == name for id in unfound)]
    return Findings(side, len(enemies), [enemies[id] for id in unfound], sorted(slipped_by, key=itemgetter(0)))


def _embedded(shelf: str, name: str) -> str:
    jpeg = scans.jpeg(site().store.database, shelf, name)
    return f"data:image/jpeg;base64,{base64.b64encode(jpeg).decode()}" if jpeg else ""


def _sheet(view: View, name: str) -> dict[str, Any]:
    shelf = scans.shelf_of(view)
    scan = scans.find(site().store.database, shelf, name)
    sheet = sheet_data(view, name, view.grid(map_data.WHOLE[name][0]), scan)
    is_aligned = sheet["scan"] and sheet["scan"]["fit"]
    embedded = sheet["scan"] | {"url": _embedded(shelf, name)} if is_aligned else None
    return sheet | {"scan": embedded, "title": sheet_names(view.game).get(name, name.capitalize())}


def _frame(view: View, frame: Frame) -> dict[str, Any]:
    def hearers(to: tuple[str, ...]) -> list[str] | None:
        return None if TABLE in to or set(view.sides) <= set(to) else list(to)

    def drawn(piece: Piece | None) -> list[Any] | None:
        return [view.colour(piece.side), *piece[1:]] if piece else None

    return {
        "turn": frame.turn,
        "phase": frame.phase,
        "lines": [(each.text, each.style, hearers(each.to), frame.places.get(n)) for n, each in enumerate(frame.lines)],
        "pieces": {viewer: {id: drawn(each) for id, each in pieces.items()} for viewer, pieces in frame.pieces.items()},
        "routes": frame.routes,
        "nearMisses": [(miss.text, miss.hidden and miss.hidden.hex) for miss in frame.near_misses],
        "correction": frame.is_correction,
        "overrides": frame.overrides,
    }


def _data(view: View, story: Story) -> dict[str, Any]:
    pieces = [each for frame in story.frames for seen in frame.pieces.values() for each in seen.values() if each]
    used = {piece.hex for piece in pieces if piece.hex}
    shelf = scans.counter_shelf(view.game.id)
    faces = {piece.art for piece in pieces} & scans.names(site().store.database, shelf)
    return {
        "viewers": {each: (view.side_name(each), view.colour(each)) for each in (*view.sides, UMPIRE)},
        "sheets": {name: _sheet(view, name) for name in set(map(sheet_of, used))},
        "art": {name: _embedded(shelf, name) for name in faces},
        "strays": sorted(map_data.strays(view, used)),
        "frames": [_frame(view, frame) for frame in story.frames],
    }


@pages.get("/debrief")
def debrief() -> Response:
    open_game = visitor().open_game
    view = visitor().view
    with open_game.lock:
        if not is_open(view):
            abort(403, "The debrief opens when the game ends, or when both sides agree to lift the fog.")
    records = (Record.from_stored(json.loads(payload)) for payload in open_game.payloads())
    story = replay.story(open_game.game, view.box, records)
    script = bundling.script("debrief/page.js")
    style = bundling.style("referee.css", "map/map.css", "debrief/page.css")
    policy = bundling.policy(script, style)
    saving = "download" in request.args
    with open_game.lock:
        findings = [_findings(view, story, side) for side in view.sides]
        context = {"view": view, "story": story, "findings": findings, "data": _data(view, story), "saving": saving}
        page = render_template("debrief.html", script=script, style=style, policy=policy, **context)
    response = attachment(page, "debrief.html", "text/html") if saving else Response(page)
    response.headers["Content-Security-Policy"] = f"{policy}; frame-ancestors 'none'"
    return response
