"""The debrief, as one page that also works saved and offline."""

import base64
import hashlib
import json
from pathlib import Path
from typing import Any

from flask import Response, abort, current_app, render_template, request

from referee.engine import hexes
from referee.engine.actions.debrief import Frame, frames, is_open
from referee.engine.state.facts import Record
from referee.engine.state.world import View
from referee.engine.things import TABLE, UMPIRE
from referee.web.access import visitor
from referee.web.seat.files import attachment
from referee.web.seat.map_data import strays
from referee.web.seat.play import pages


def _inline(name: str) -> tuple[str, str]:
    """A static file's text, and the hash by which the page's policy allows it."""
    text = (Path(current_app.static_folder or "") / name).read_text("utf-8")
    return text, f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"


def _data(view: View, story: list[Frame]) -> dict[str, Any]:
    grid = view.option("grid")
    used = {
        piece[2]
        for frame in story
        for pieces in frame.pieces.values()
        for piece in pieces.values()
        if piece and piece[2]
    }

    def heard(to: tuple[str, ...]) -> str:
        return "" if TABLE in to or set(view.sides) <= set(to) else f"{', '.join(map(view.side_name, to))} only"

    return {
        "sides": sorted(view.sides, key=view.colour),
        "viewers": [
            (view.sides[0], view.side_name(view.sides[0])),
            (UMPIRE, "The truth"),
            (view.sides[1], view.side_name(view.sides[1])),
        ],
        "columnsStaggered": hexes.GRIDS[grid][0],
        "hexes": {hex: hexes.axial(hex, view.grid(hex)) for hex in sorted(used)},
        "strays": sorted(strays(view, used)),
        "frames": [
            {
                "when": frame.when,
                "lines": [(line.text, line.style, heard(line.to)) for line in frame.lines],
                "pieces": frame.pieces,
                "nearMisses": frame.near_misses,
                "correction": frame.is_correction,
            }
            for frame in story
        ],
    }


@pages.get("/debrief")
def debrief() -> Response:
    open_game = visitor().open_game
    view = visitor().view
    with open_game.lock:
        if not is_open(view):
            abort(403, "The debrief opens when the game ends, or when both sides agree to lift the fog.")
    story = frames(
        open_game.game, view.box, (Record.from_stored(json.loads(payload)) for payload in open_game.payloads())
    )
    (script, script_hash) = _inline("debrief.js")
    (style, style_hash) = _inline("debrief.css")
    saving = "download" in request.args
    with open_game.lock:
        context = {"settings": view.settings, "data": _data(view, story), "saving": saving}
    page = render_template("debrief.html", script=script, style=style, **context)
    response = attachment(page, "debrief.html", "text/html") if saving else Response(page)
    policy = f"default-src 'none'; script-src {script_hash}; style-src {style_hash}; frame-ancestors 'none'"
    response.headers["Content-Security-Policy"] = policy
    return response
