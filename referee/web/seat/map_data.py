"""What the map's scripts are sent: the ground, and what lies on it."""

import gzip
import json
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import asdict
from statistics import median_low
from typing import Any

from flask import Response, request

from referee.engine import hexes
from referee.engine.errors import Refusal
from referee.engine.map import alignment, map_layers, painting, terrain
from referee.engine.map.map_layers import Mark, Reach
from referee.engine.map.painting import Hexside, Painting, Sheet, hexside
from referee.engine.play import board_list
from referee.engine.state.commands import Teammates
from referee.engine.state.world import View
from referee.engine.things import TABLE
from referee.engine.words import natural
from referee.store.owned import scans
from referee.web.pictures import picture_response
from referee.web.seat.art import art_of
from referee.web.seat.onlooking.table_view import last_result

WHOLE = {"numbered": ("0000", "9999"), "lettered": ("A0", "Z99")}
"""The extent of a map whose size is not known."""
MAX_RANGE = 100
ALWAYS_NEAR = 40
"""Hexes from the middle of the action."""


def packed(data: object) -> Response:
    body = json.dumps(data, separators=(",", ":")).encode()
    if not request.accept_encodings["gzip"]:
        return Response(body, mimetype="application/json")
    return Response(gzip.compress(body, 5, mtime=0), mimetype="application/json", headers={"Content-Encoding": "gzip"})


def _on_sheet(groups: Mapping[str, list[str]], name: str) -> list[tuple[str, str]]:
    found = ((key, [hex for hex in each if painting.sheet_of(hex) == name]) for key, each in groups.items())
    return [(key, painting.spans(each)) for key, each in found if each]


def owned(painted: Painting, name: str, kind: str, colour: Callable[[str], int]) -> list[tuple[str, int, str]]:
    """Each owner of a `supply` or `control` label, with its colour and its hexes."""
    return [(owner, colour(owner), spans) for owner, spans in _on_sheet(painted.by_label(kind), name)]


def ground(painted: Painting, name: str, colour: Callable[[str], int]) -> dict[str, Any]:
    """Who starts in control is left out: a seat's front line comes from what it knows."""
    hexsides = {
        word: " ".join(f"{a}/{b}" for a, b in sides if painting.sheet_of(a) == name)
        for word, sides in painted.by_side_word().items()
    }
    named = (kind for kind in painting.LABELS if kind not in painting.OWNED)
    return {
        **asdict(painted.sheets.get(name) or Sheet(*WHOLE[name])),
        "sized": name in painted.sheets,
        "words": _on_sheet(painted.by_word(), name),
        "labels": {kind: _on_sheet(painted.by_label(kind), name) for kind in named},
        "hexsides": [(word, sides) for word, sides in hexsides.items() if sides],
        "sources": owned(painted, name, "supply", colour),
    }


def scan(found: scans.Scan | None, grid: str, url: str) -> dict[str, Any] | None:
    if not found:
        return None
    try:
        fit = alignment.fit(found.points, grid)
    except Refusal:
        fit = None
    return {**asdict(found), "url": f"{url}?v={found.version}", "fit": fit}


def scan_picture(shelf: str, sheet: str) -> Response:
    return picture_response(shelf, sheet, "There is no scan of that map.")


def piles(view: View, found: Iterable[Mark]) -> list[list[Any]]:
    """Each side's stack in a hex as its top counter and a count. A tap fetches the rest."""
    stacks: dict[tuple[str, str, str], list[Mark]] = {}
    for mark in found:
        if mark.hex and mark.style != "listed":
            stacks.setdefault((mark.hex, mark.side, mark.style.replace("undetected", "counter")), []).append(mark)
    unmoved = map_layers.unmoved(view)

    def pile(top: Mark, *rest: Mark) -> list[Any]:
        face = (top.style, top.symbol, top.top, top.value, top.thing.name[:24], top.hits)
        can_move = any(mark.thing.id in unmoved for mark in (top, *rest))
        art = filter(None, [art_of(view, top.thing)])
        return [top.hex, view.colour(top.side), *face, 1 + len(rest), int(can_move), *art]

    return [pile(*stack) for _, stack in sorted(stacks.items())]


def rings(view: View, reaches: Iterable[Reach]) -> list[tuple[str, str, int, int]]:
    """One that is wider than any map, or ends in its own hex, is left out."""
    drawn = (reach for reach in reaches if reach.hex and 0 < reach.range <= MAX_RANGE)
    return sorted(
        {(reach.label, reach.hex, reach.range, view.colour(reach.side)) for reach in drawn},
        key=lambda ring: (natural(ring[0]), ring),
    )


def strays(view: View, used: Collection[str]) -> set[str]:
    """Hexes that a map is not framed to show: those off it or, if its size is not known, far from the rest."""
    painted = terrain.painted(view)
    is_on_map = {hex: painted.holds(hex) for hex in used}
    found = {hex for hex in used if is_on_map[hex] is False}
    for is_lettered in (False, True):
        unknown = [h for h in used if is_on_map[h] is None and hexes.is_lettered(h) == is_lettered]
        points = {hex: hexes.axial(hex, view.grid(hex)) for hex in unknown}
        if not points:
            continue
        q, r = (median_low(axis) for axis in zip(*points.values(), strict=True))
        away = {hex: max(abs(x - q), abs(y - r), abs(x + y - q - r)) for hex, (x, y) in points.items()}
        limit = max(ALWAYS_NEAR, 3 * median_low(away.values()))
        found |= {hex for hex in away if away[hex] > limit}
    return found


def _borders(holders: Mapping[str, str], among: Iterable[str], grid: str) -> set[Hexside]:
    beside = ((hex, other) for hex in among for other in hexes.neighbours(hex, grid))
    return {hexside(a, b) for a, b in beside if holders.get(a) and holders.get(b) and holders[a] != holders[b]}


def front(view: View) -> list[str]:
    """The hexsides between the two sides' ground, as the seat knows it. Only those near a change are sought again."""
    if not (holders := map_layers.control(view)):
        return []
    painted, grid = terrain.painted(view), view.option("grid")
    at_start = painted.labels["control"]
    if (front, grid) not in painted.memo:
        painted.memo[front, grid] = {hex for side in _borders(at_start, at_start, grid) for hex in side}
    changed = {hex for hex, _ in holders.items() - at_start.items()}
    return sorted(map("/".join, _borders(holders, changed | painted.memo[front, grid], grid)))


def arrows(view: View) -> list[tuple[int, str, str]]:
    """The board list: where each counter was, and where it is."""
    return sorted({(view.colour(each.side), each.start, each.end) for each in board_list.to_do(view) if each.hex})


def left_to_teammates(view: View, found: Iterable[Mark]) -> list[str]:
    """The hexes in which the side has counters, and this commander none."""
    if not view.narrowing:
        return []
    own = [mark for mark in found if mark.side == view.viewer and mark.hex]
    theirs = Teammates(view)
    return sorted({mark.hex for mark in own} - {mark.hex for mark in own if mark.thing.id not in theirs})


def picture(view: View) -> dict[str, Any]:
    found = map_layers.marks(view)
    shown = last_result(view) if view.viewer == TABLE else None
    return {
        "lit": shown.result.hex if shown else "",
        "piles": piles(view, found),
        "teammates": left_to_teammates(view, found),
        "front": front(view),
        "arrows": arrows(view),
        "strays": sorted(strays(view, {mark.hex for mark in found if mark.hex})),
        "patrols": rings(view, (reach for layer in map_layers.layers(view.game) for reach in layer.patrols(view))),
        "courses": [(view.colour(mark.side), [mark.hex, *mark.course]) for mark in found if mark.course],
        "unplaced": sum(not mark.hex and mark.style != "listed" and view.owns(mark.thing) for mark in found),
    }
