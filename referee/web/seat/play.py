"""A seat's pages. The same routes serve a phone, the laptop's table view, solo play and the umpire's look at a side."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from functools import lru_cache
from itertools import islice
from typing import Any

from flask import Blueprint, abort, g, get_template_attribute, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from markupsafe import Markup

from referee.engine.actions import amend, debrief, ending, messages, undo
from referee.engine.play import board_list, history, holds, timing, turns
from referee.engine.play.addressing import own_deeds
from referee.engine.play.passing import has_phases_to_pass, is_passing
from referee.engine.running import hints, offers
from referee.engine.state.view_cache import recalled
from referee.engine.state.world import View
from referee.engine.steps import CORRECTIONS, TEAM, Action
from referee.engine.things import TABLE, UMPIRE, Id
from referee.web.access import Restored, bearer, form_token, visitor, with_view
from referee.web.blanks import blank, blank_forms, filled
from referee.web.entries import latest
from referee.web.forms import controls
from referee.web.jobs import jobs, lag
from referee.web.seat.onlooking import table_view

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
HOME_ENTRIES, ONLOOKERS_ENTRIES = 3, 8
BOARD_LINES = 4
PAGE = 60
RECENT_DEEDS = 50
"""An older deed of a seat's own is undone from More."""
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


def seat_page(template: str, view: View, **context: Any) -> str:
    who = visitor()
    other = None
    if request.blueprint == "solo":
        # One person plays both sides here, so the other side's open questions are no secret.
        enemy = view.enemy(view.viewer)
        other = {"side": enemy, "asked": bool(offers.questions(who.open_game.view(enemy)))}
    asked = bool(offers.questions(view))
    context |= {"asked": asked, "waiting": holds.keeping_it_waiting(view), "other": other, "desk": _desk}
    context |= {"is_update": is_update(), "is_part": "Referee-Part" in request.headers}
    is_over_map = "map" in (request.values.get("back_to"), request.path.rpartition("/")[2])
    context.setdefault("back", "map" if is_over_map else "team" if request.values.get("back_to") == "team" else "")
    return render_template(template, view=view, role=who.role, game_name=who.open_game.title, **context)


def _ending(view: View) -> str:
    """The phase that Done would end, if this seat may end it."""
    return turns.moment(view) if offers.open_to(view, turns.next_phase) else ""


def _corrections(view: View) -> tuple[tuple[Id, str, tuple[tuple[str, str], ...]], ...]:
    """The newest deed and the seat's own last one, each with its id, its name, and Amend or Undo as they apply."""
    if not view.is_side:
        return ()
    last = list(islice(own_deeds(view, islice(history.recent(view), RECENT_DEEDS)), 1))
    rows = []
    for deed in {each.id: each for each in (*islice(history.recent(view), 1), *last)}.values():
        # Once a side has said that it is done, Undo is seldom wanted, and More still has it.
        can_undo = deed in last and deed.action != turns.next_phase.id
        applying = ((amend.amend, deed.amendable and deed in amend.finished(view)), (undo.undo, can_undo))
        if verbs := [(each.id, each.verb) for each, applies in applying if applies and offers.open_to(view, each)]:
            card = deed.card(view)
            rows.append((deed.id, f"{card.title}: {card.detail}" if card.detail else card.title, tuple(verbs)))
    return tuple(rows)


def _part(macro: str, *content: Hashable) -> Markup:
    return _drawn(request.path, macro, *content)


@lru_cache(maxsize=256)
def _drawn(path: str, macro: str, *content: Hashable) -> Markup:
    """The same content is drawn the same, but for its links, which go by the page's path."""
    return Markup(get_template_attribute("play/parts.html", macro)(*content))


def _now_context(view: View) -> dict[str, Any]:
    now = turns.phase(view)
    turn = view.one(turns.Turn)
    asked = offers.questions(view)
    return {
        "turn": turn,
        "phase": now,
        "awaited": [side for side in now.active(view) if side not in turn.ready],
        "is_own_move": view.is_side and turns.is_awaited(view, view.viewer),
        "ending": _ending(view),
        "has_phases_to_pass": has_phases_to_pass(view),
        "is_passing": is_passing(view, view.viewer),
        "questions": [
            (question, controls([offers.labelled(view, field) for field in question.fields], {}, scope=question.id))
            for question in asked
        ],
        "invited": {each.id: {action.id: action.title for action in offers.invited(view, each)} for each in asked},
    }


def now_context(view: View) -> dict[str, Any]:
    """For play/now.html: where the game stands, and what waits for this seat."""
    return view.once(now_context, lambda: _now_context(view))


def _board(view: View) -> Markup:
    """The head of the board list. A board that has yet to be set up is not worked out."""
    if not view.is_side:
        return Markup()
    if not board_list.is_set_up(view):
        if view.settings.computer and view.settings.practice:
            return Markup()  # Its map is on the screen, and More still has the sheet.
        return _part("no_board") if recalled(view.whole_side or view, board_list.has_counters) else Markup()
    changes = board_list.to_do(view)
    head = tuple(job.text for job in islice(jobs(view, changes), BOARD_LINES + 1))
    return _part("board", len(changes), head[:BOARD_LINES], bool(head[BOARD_LINES:]))


def _buttons(view: View) -> Markup:
    timely = () if view.one(turns.Turn).over else offers.usable(view, now=True)
    invited = {each.id for question in offers.questions(view) for each in offers.invited(view, question)}
    return _part("actions", tuple((each.id, each.title) for each in timely if each.id not in invited))


def _readings(view: View) -> Markup:
    readings = (reading for gauge in view.game.gauges for reading in recalled(view, gauge.read))
    result = view.one(turns.Turn).result  # It stands above them already.
    return _part("readings", tuple((label, value) for label, value in readings if not result or value != result))


def hints_for(view: View, form: str = "") -> Markup:
    """None stands beside a question, which is all that matters then."""
    due = hints.due(view, form)
    if not due or offers.questions(view):
        return Markup()
    return _part("hints", tuple((hint.key(view), hint.worded(view)) for hint in due))


HOME_PARTS: dict[str, Callable[[View], Markup]] = {
    "readings": _readings,
    "hints": hints_for,
    "buttons": _buttons,
    "board": _board,
    "corrections": lambda view: _part("corrections", _corrections(view)),
    "latest": lambda view: latest(view, HOME_ENTRIES if view.is_side else ONLOOKERS_ENTRIES),
}
"""What any action may change. None may hold a form, whose CSRF token is one phone's own."""


def _home_parts(view: View) -> dict[str, Markup]:
    return {name: draw(view) for name, draw in HOME_PARTS.items()}


def _home_context(view: View) -> dict[str, Any]:
    if view.viewer == TABLE:
        own = table_view.context(view)
    else:
        sides = view.sides if view.viewer == UMPIRE else ()
        boards = [(view.side_name(side), lag(visitor().open_game.view(side))) for side in sides]
        own = {"boards": boards, **_home_parts(view)}
    return now_context(view) | own | {"debrief": debrief.is_open(view)}


def _home(view: View) -> str:
    context = view.once(("home", request.path), lambda: _home_context(view))
    return seat_page("play/table.html" if view.viewer == TABLE else "play/home.html", view, **context)


def _frame(view: View, path: str) -> str:
    """A side's live part at that path, with blanks for the `HOME_PARTS`."""
    blanks = {name: blank(name) for name in HOME_PARTS}
    return seat_page("play/home.html", view, debrief=debrief.is_open(view), **_now_context(view), **blanks)


def _live(view: View) -> str:
    """What all the phones of a seat share, which is all but the CSRF token."""
    with blank_forms():
        # A question's card and the onlookers' pages show things that are not in the view, such as a chart's picture.
        if not view.is_side or offers.questions(view):
            return filled(_home(view), {"seq": view.seq})
        return filled(recalled(view, _frame, request.path), {"seq": view.seq, **_home_parts(view)})


@pages.get("")
@with_view
def home(view: View) -> str:
    # A solo page tells of the other side too, which may change when this view does not.
    if not is_update() or bearer() is not None or request.args or request.blueprint == "solo":
        return _home(view)
    page = view.once(("live", request.path), lambda: _live(view))
    return filled(page, {"token": form_token()}) if blank("token") in page else page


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
        abort(404, "There is no such display.")
    return seat_page(found.template, view, display=found, content=found.build(view))
