"""A seat's home page, Now. Every seat fetches it after each action, so little of it is drawn afresh."""

from typing import Any

from flask import request

from referee.engine.actions import debrief
from referee.engine.play import turns
from referee.engine.play.passing import has_phases_to_pass, is_passing
from referee.engine.running import offers
from referee.engine.state.view_cache import recalled
from referee.engine.state.world import View
from referee.engine.things import TABLE, UMPIRE
from referee.web.access import bearer, form_token, visitor, with_view
from referee.web.blanks import blank, blank_forms, filled
from referee.web.forms import controls
from referee.web.seat.home_parts import HOME_PARTS, home_parts
from referee.web.seat.jobs import lag
from referee.web.seat.onlooking import table_view
from referee.web.seat.play import is_part, is_update, pages, seat_page

_TOKEN = str(blank("token"))


def _ending(view: View) -> str:
    """The phase that Done would end, if this seat may end it."""
    return turns.moment(view) if offers.open_to(view, turns.next_phase) else ""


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


def _home_context(view: View) -> dict[str, Any]:
    if view.viewer == TABLE:
        own = table_view.context(view)
    else:
        sides = view.sides if view.viewer == UMPIRE else ()
        boards = [(view.side_name(side), lag(visitor().open_game.view(side))) for side in sides]
        own = {"boards": boards, **home_parts(view)}
    return now_context(view) | own | {"debrief": debrief.is_open(view)}


def _home(view: View) -> str:
    context = view.once(("home", request.path), lambda: _home_context(view))
    return seat_page("play/table.html" if view.viewer == TABLE else "play/home.html", view, **context)


def _frame(view: View, path: str) -> str:
    """A side's live part at that path, with blanks for the `HOME_PARTS`."""
    blanks = {name: blank(name) for name in HOME_PARTS}
    return seat_page("play/home.html", view, debrief=debrief.is_open(view), **_now_context(view), **blanks)


def _is_asked(view: View) -> bool:
    return bool(offers.questions(view))


def _live(view: View) -> str:
    """What all the phones of a seat share, which is all but the CSRF token."""
    with blank_forms():
        # A question's card and the onlookers' pages show things that are not in the view, such as a chart's picture.
        if not view.is_side or recalled(view, _is_asked):
            return filled(_home(view), {"seq": view.seq})
        return filled(recalled(view, _frame, request.path), {"seq": view.seq, **home_parts(view)})


@pages.get("")
@with_view
def home(view: View) -> str:
    # A solo page tells of the other side too, which may change when this view does not.
    if request.args or request.blueprint == "solo":
        return _home(view)
    if bearer() is not None and not offers.questions(view):
        return view.once(("page", request.path, is_update(), is_part()), lambda: _home(view))
    if bearer() is not None or not is_update():
        return _home(view)
    page = view.once(("live", request.path), lambda: _live(view))
    return page.replace(_TOKEN, form_token()) if _TOKEN in page else page
