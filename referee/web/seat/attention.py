"""Calling a seat to the table, and telling one that comes back what it has missed."""

from datetime import datetime, timedelta
from itertools import takewhile
from typing import NamedTuple

from flask import Blueprint, render_template
from flask.typing import ResponseReturnValue

from referee.engine.play import holds, turns
from referee.engine.running import offers
from referee.engine.state.facts import Line
from referee.engine.state.view_cache import recalled
from referee.engine.state.world import View
from referee.engine.things import TABLE
from referee.engine.words import count
from referee.web.access import visitor, with_view
from referee.web.seat.play import pages, seat_page
from referee.web.site import site

helpers = Blueprint("attention", __name__)
AWAY = timedelta(hours=1)
MOST_LINES = {"message": 4, "result": 6, "phase": 1}
"""Of each style, the newest that an account of what was missed gives."""


class Call(NamedTuple):
    text: str = ""
    occasion: str = ""
    """A phone sounds once for each. Those of several questions are parted by spaces."""


def _call(view: View) -> Call:
    if not view.is_side:
        return Call()
    if asked := offers.questions(view):
        return Call("Your answer", " ".join(each.id for each in asked))
    is_played = view.option("track_sequence") and not (view.one(turns.Turn).over or view.settings.solo)
    if is_played and turns.is_awaited(view, view.viewer) and not holds.keeping_it_waiting(view):
        return Call("Your move", turns.moment(view))
    return Call()


@helpers.app_template_global()
def call_to(view: View) -> Call:
    """What the game is waiting for from this seat, if anything."""
    return recalled(view, _call)


def _spell(away: timedelta) -> str:
    return count(away.days, "day") if away.days > 1 else count(away // timedelta(hours=1), "hour")


def _lines_since(view: View, seq: int) -> list[Line]:
    entries = [each for each in takewhile(lambda entry: entry.seq > seq, reversed(view.log)) if view.hears(each)]
    return [line for entry in reversed(entries) for line in entry.lines if line.deed not in entry.taken_back]


@pages.get("/missed")
@with_view
def missed(view: View) -> ResponseReturnValue:
    """An account for a seat that has done nothing for an hour, while something has happened. It goes by the records."""
    who = visitor()
    if who.role != view.viewer or view.viewer == TABLE:
        return "", 204
    at, seq = who.open_game.state.last_acts.get(who.signature, (who.open_game.created, 1))
    away = datetime.fromisoformat(site().store.clock()) - datetime.fromisoformat(at)
    if away < AWAY or not (lines := _lines_since(view, seq)):
        return "", 204
    of_style = {style: [line for line in lines if line.style == style] for style in MOST_LINES}
    return render_template(
        "play/missed.html",
        view=view,
        away=_spell(away),
        has_played=who.signature in who.open_game.state.last_acts,
        counts={style: len(found) for style, found in of_style.items()},
        newest={style: found[-MOST_LINES[style] :] for style, found in of_style.items()},
        others=[line for line in lines if line.style not in (*MOST_LINES, "working", "aside")][-3:],
    )


@pages.get("/alerts")
@with_view
def alerts(view: View) -> str:
    return seat_page("play/alerts.html", view)
