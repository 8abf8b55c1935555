"""The JSON API."""

import json
import math
import re
from bisect import bisect_right
from collections.abc import Mapping
from itertools import takewhile
from typing import Any

from flask import Blueprint, Response, abort, g, request
from flask.typing import ResponseReturnValue
from pydantic import BaseModel, ValidationError, field_validator

from referee.engine.errors import Refusal, quoted
from referee.engine.forms.fields import Fields
from referee.engine.map import map_layers
from referee.engine.play import board_list, holds, timing, turns
from referee.engine.running import offers
from referee.engine.running.match import Submission
from referee.engine.state.commands import Team
from referee.engine.state.world import View
from referee.engine.things import Thing
from referee.web.access import visitor, with_view
from referee.web.seat.live import has_left
from referee.web.site import MAX_WAITS_PER_TOKEN, site

api = Blueprint("api", __name__, url_prefix="/api")
MAX_WAIT = 60
MAX_KEY = 200
MAX_BODY = 500_000
MAX_DEPTH = 8
_NOT_TEXT = re.compile("[\0\ud800-\udfff]")


@api.get("/view")
@with_view
def view(view: View) -> Response:
    body = view.once("json", lambda: _json(view_data(view)))
    return Response(body, mimetype="application/json")


def view_data(view: View) -> dict[str, Any]:
    units = []
    for cls in view.game.kinds.values():
        for thing in view.all(cls) if cls.contact is not Thing.contact else ():
            if contact := thing.contact(view):
                units.append({"id": thing.id, "side": thing.side, **vars(contact)})
    turn = view.one(turns.Turn)
    return {
        "seq": view.seq,
        "seat": view.viewer,
        **({"commander": name} if (name := "".join(Team(view, view.viewer).names([view.seat]))) else {}),
        "rules": view.game.id,
        "mode": view.settings.mode,
        "practice": view.settings.practice,
        "seeded": view.settings.seeded,
        "turn": {
            "number": turn.number,
            "phase": turn.phase,
            "active": turns.phase(view).active(view),
            "over": turn.over,
        },
        "readings": dict(reading for gauge in view.game.gauges for reading in gauge.read(view)),
        "waiting": holds.waiting(view),
        "units": units,
    }


def _change_data(change: board_list.Change, *, is_unit: bool) -> dict[str, Any]:
    was, now = (each if each and each.is_unit == is_unit else None for each in (change.was, change.now))
    return {
        "unit": change.id,
        "text": change.said_of(change.name),
        "from": (was and was.hex) or None,
        "to": (now and now.hex) or None,
        "hits": now.hits if now else 0,
        "flipped": bool(now and now.flipped),
        "gone": not now,
    }


@api.get("/board")
@with_view
def board(view: View) -> dict[str, Any]:
    return board_data(view)


def board_data(view: View) -> dict[str, Any]:
    changes = board_list.changes(view)

    def of(*, is_unit: bool) -> list[dict[str, Any]]:
        concerned = (c for c in changes if any(each and each.is_unit == is_unit for each in (c.was, c.now)))
        return [_change_data(change, is_unit=is_unit) for change in concerned]

    return {"seq": view.seq, "changes": of(is_unit=True), "markers": of(is_unit=False)}


@api.get("/reach")
@with_view
def reach(view: View) -> dict[str, Any]:
    unit = view.lookup(request.args.get("unit", ""))
    if not (unit and view.owns(unit) and unit.contact(view)):
        abort(404, "Give `unit`, the id of one of your own units.")
    moves = map_layers.moves(view, [unit]) or map_layers.Moves(note="The app works out the reach of ground units only.")
    return {"hexes": moves.ways.onward(), "cut_off": sorted(moves.cut_off()), "note": moves.note}


def _number(arguments: Mapping[str, str], name: str) -> float:
    try:
        value = float(arguments.get(name) or 0)
    except ValueError:
        value = -1
    if value < 0 or not math.isfinite(value):
        abort(400, f"`{name}` must be a number, 0 or more.")
    return value


def _json(data: object) -> str:
    return json.dumps(data, separators=(",", ":"))


@api.get("/log")
def log() -> Response:
    who = visitor()
    arguments = request.args
    gone = has_left()
    after = _number(arguments, "after")
    seconds = min(_number(arguments, "wait"), MAX_WAIT)

    def has_entry() -> bool:
        view = who.view
        return any(map(view.hears, takewhile(lambda entry: entry.seq > after, reversed(view.log))))

    with site().waiting(who.token) as allowed, who.open_game.lock:
        if seconds and not allowed and not has_entry():
            abort(429, f"Too many waits are open. One token may hold {MAX_WAITS_PER_TOKEN}.")
        who.open_game.wait(lambda: has_entry() or gone(), seconds)
    if who.is_unseated(site().store):
        del g.visitor
        who = visitor()
    with who.open_game.lock:
        view = who.view
        entries = list(filter(view.hears, view.log[bisect_right(view.log, after, key=lambda entry: entry.seq) :]))
        seq = view.seq
    body = _json({"seq": seq, "entries": [{"seq": entry.seq, "text": entry.text} for entry in entries]})
    return Response(body, mimetype="application/json")


def _described(id: str, title: str, fields: Fields, **more: bool) -> dict[str, Any]:
    return {"id": id, "title": title, "fields": [offers.schema(field) for field in fields], **more}


@api.get("/actions")
@with_view
def actions(view: View) -> list[dict[str, Any]]:
    """Query arguments are values chosen so far, for forms whose later fields depend on them."""
    asked = [_described(q.id, q.title, q.fields, question=True, now=True) for q in offers.questions(view)]
    offered = (offers.offer(view, action, request.args) for action in view.game.actions.values())
    return asked + [
        _described(each.action.id, each.action.title, each.fields, question=False, now=timing.is_due(view, each.action))
        for each in offered
        if each
    ]


class ActionRequest(BaseModel, strict=True):
    """The body of `POST /api/actions`."""

    action: str
    fields: dict[str, Any] | None = None
    key: str | int | bool | None = None
    anyway: Any = False
    """Only `true` overrides a rule."""

    @field_validator("key")
    @classmethod
    def _is_short(cls, key: str | int | None) -> str | int | None:
        if len(str(key)) > MAX_KEY:
            raise ValueError("too long")
        return key


_BAD_BODY = "Send a JSON object with `action`, and if needed `fields` and `key`."
_BAD_MEMBER = {"fields": "`fields` must be an object.", "key": f"`key` must be text of at most {MAX_KEY} characters."}


def _check_text(value: object, path: tuple[str, ...] = (), depth: int = 0) -> None:
    """JSON can spell what no file or page can hold."""
    if depth > MAX_DEPTH:
        abort(400, f"{quoted('.'.join(path))} is nested too deeply.")
    if isinstance(value, dict):
        for name, member in value.items():
            _check_text([name, member], (*path, name), depth)
    elif isinstance(value, list):
        for member in value:
            _check_text(member, path, depth + 1)
    elif isinstance(value, str) and _NOT_TEXT.search(value):
        abort(400, f"{quoted('.'.join(path))} holds a NUL or half a surrogate pair, which is not text.")


def _action_request() -> ActionRequest:
    if (request.content_length or 0) > MAX_BODY:
        abort(400, f"An action may have up to {MAX_BODY // 1000} kB.")
    try:
        body = request.get_json(force=True, silent=True)
        _check_text(body)
        return ActionRequest.model_validate(body)
    except RecursionError:
        abort(400, _BAD_BODY)
    except ValidationError as error:
        place = error.errors()[0]["loc"]
        member = str(place[0]) if place else ""
        abort(400, _BAD_MEMBER.get(member, _BAD_BODY))


@api.post("/actions")
def act() -> ResponseReturnValue:
    who = visitor()
    body = _action_request()
    key = "" if body.key is None else str(body.key)
    try:
        submission = Submission(who.viewer, body.action, body.fields or {}, body.anyway is True)
        return {"seq": who.submit(submission, key)}
    except Refusal as refusal:
        return {"error": str(refusal), "overridable": refusal.overridable}, 422
