"""A seat's pages. The same routes serve a phone, the laptop's table view, solo play and the umpire's look at a side."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from flask import Blueprint, abort, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from referee.engine.actions import ending, messages
from referee.engine.play import board_list, timing
from referee.engine.running import offers
from referee.engine.state.world import View
from referee.engine.steps import CORRECTIONS, TEAM, Action
from referee.web.access import Restored, bearer, visitor, with_view

pages = Blueprint("play", __name__)
ADDRESSES = {
    "phone": "/game/<joined>",
    "phone_as_side": "/game/<joined>/as/<side>",
    "play": "/play",
    "play_as_side": "/as/<side>",
    "table": "/table/<game>",
    "solo": "/solo/<game>/<side>",
}
"""A browser's addresses name their game, since it may sit at several. A program's token names it instead."""
PAGE = 60
UPKEEP = {CORRECTIONS: CORRECTIONS, "Settings": "Settings"} | dict.fromkeys(
    (TEAM, "Notes", "Rolls", "Sequence of play", ending.GROUP), "At the table"
)
"""The groups of actions that every title has, and the topic under which More lists each, after the title's own."""


@pages.url_value_preprocessor
def _take_place(endpoint: str | None, values: dict[str, Any] | None) -> None:
    g.place = {name: values.pop(name) for name in ("game", "joined", "side") if values and name in values}


@pages.url_defaults
def _keep_place(endpoint: str, values: dict[str, Any]) -> None:
    if endpoint.partition(".")[0] == request.blueprint:
        values.update(g.get("place", {}) | values)


@pages.before_request
def _identify() -> ResponseReturnValue | None:
    try:
        game = visitor().open_game.id
    except Restored as restored:
        if request.method != "GET" or is_update() or request.path.endswith("/stream"):
            raise
        return redirect(url_for("phone.home", joined=restored.game))
    if bearer() is not None or g.place.keys() & {"game", "joined"}:
        return None
    if request.method != "GET":
        abort(409, "That page does not say which game it is of. Open it again.")
    return redirect(f"/game/{game}{request.full_path.removeprefix('/play').removesuffix('?')}")


def _desk(side: str = "") -> str:
    """The umpire's own home page, or the one through a side's eyes."""
    place = {"joined": g.place["joined"]} if "joined" in g.place else {}
    address = "phone" if place else "play"
    return url_for(f"{address}_as_side.home", side=side, **place) if side else url_for(f"{address}.home", **place)


def is_update() -> bool:
    """Whether an open page is fetching its live part again, and wants nothing else."""
    return "HX-Request" in request.headers and request.method == "GET"


def is_part() -> bool:
    """Whether an open page wants only the `<main>` of this one."""
    return "Referee-Part" in request.headers


def seat_page(template: str, view: View, **context: Any) -> str:
    who = visitor()
    other = None
    if request.blueprint == "solo":
        # One person plays both sides here, so the other side's open questions are no secret.
        enemy = view.enemy(view.viewer)
        other = {"side": enemy, "asked": bool(offers.questions(who.open_game.view(enemy)))}
    asked = bool(offers.questions(view))
    context |= {"asked": asked, "waiting": offers.waiting_for(view), "other": other, "desk": _desk}
    context |= {"is_update": is_update(), "is_part": is_part()}
    is_over_map = "map" in (request.values.get("back_to"), request.path.rpartition("/")[2])
    context.setdefault("back", "map" if is_over_map else "team" if request.values.get("back_to") == "team" else "")
    return render_template(template, view=view, role=who.role, game_name=who.open_game.title, **context)


def gone(view: View, reason: str) -> str:
    """A page that is open already is told so in its live part, since it would take an error for a lost connection."""
    if not is_update():
        abort(404, reason)
    return seat_page("play/gone.html", view, reason=reason)


@pages.get("/log")
@with_view
def log(view: View) -> str:
    wanted = request.args.get("find", "").casefold()
    before = request.args.get("before", view.seq + 1, type=int)
    most = len(view.log) if "whole" in request.args else PAGE
    entries = []
    for entry in reversed(view.log):
        if entry.seq < before and view.hears(entry) and (not wanted or wanted in entry.text.casefold()):
            entries.append(entry)
            if len(entries) > most:
                break
    return seat_page("play/log.html", view, entries=entries[:most], has_more=len(entries) > most)


def _topics(actions: Iterable[Action[...]]) -> list[tuple[str, list[Action[...]]]]:
    topics = defaultdict(list)
    for each in actions:
        topics[UPKEEP.get(each.group, each.group)].append(each)
    return sorted(topics.items())


@pages.get("/more")
@with_view
def more(view: View) -> str:
    wanted = request.args.get("find", "").strip().casefold()
    usable = (each for each in offers.usable(view) if each is not board_list.board_done)
    found = [each for each in usable if wanted in f"{each.title} {each.group}".casefold()]
    found.sort(key=lambda action: bool(timing.objection(view, view.viewer, action.id)))
    return seat_page(
        "play/more.html",
        view,
        wanted=wanted,
        has_messages=messages.has_a_reader(view),
        displays=[each for each in view.game.displays.values() if wanted in each.title.casefold() and each.when(view)],
        actions=_topics(each for each in found if each.group not in UPKEEP),
        upkeep=_topics(each for each in found if each.group in UPKEEP),
    )


@pages.get("/help", endpoint="help")
@with_view
def help_page(view: View) -> str:
    return seat_page("play/help.html", view)


@pages.get("/displays/<id>")
@with_view
def display(view: View, id: str) -> str:
    found = view.game.displays.get(id)
    if found is None or not found.when(view):
        return gone(view, "There is no such display.")
    return seat_page(found.template, view, display=found, content=found.build(view))
