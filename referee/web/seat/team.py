"""A side's team, and the messages that a seat has had."""

from itertools import islice
from typing import NamedTuple

from flask import Blueprint

from referee.engine.actions import messages
from referee.engine.actions import team as orders
from referee.engine.play import addressing, turns
from referee.engine.running import offers
from referee.engine.state.commands import Commander, team
from referee.engine.state.questions import Question
from referee.engine.state.view_cache import recalled
from referee.engine.state.world import View
from referee.engine.words import listed
from referee.web.access import with_view
from referee.web.seat.play import pages, seat_page

helpers = Blueprint("team", __name__)
MESSAGES = 30


class Teammate(NamedTuple):
    commander: Commander
    state: str
    """What the side is waiting for from it, or that it is done."""
    is_awaited: bool
    is_own: bool
    stand_in: str

    @property
    def command(self) -> str:
        return orders.summary(self.commander)


def _teammates(view: View) -> list[Teammate]:
    members = team(view, view.viewer)
    names = {each.seat: each.name for each in members}
    asked = {seat for each in view.all(Question, view.viewer) for seat in offers.asked_of(view, each)}
    is_sides_move = turns.is_awaited(view.whole_side or view, view.viewer) and not view.one(turns.Turn).over
    late = turns.not_done(view, view.viewer)

    def state(each: Commander) -> str:
        if each.seat in asked:
            return "has a question"
        return ("playing" if each in late else "done") if is_sides_move else ""

    own = addressing.own_seats(view)
    return [
        Teammate(
            each,
            state(each),
            state(each) not in ("", "done"),
            each.seat in own,
            names.get(each.stand_in, ""),
        )
        for each in members
    ]


@helpers.app_template_global()
def teammates(view: View) -> list[Teammate]:
    """The whole team, this seat included. Nobody, for a side that is one seat."""
    return recalled(view, _teammates) if view.seat else []


def _asked_in_team(view: View) -> str:
    # An aside holds nobody up.
    questions = [each for each in view.all(Question, view.viewer) if each.purpose != "aside"]
    seats = {seat for each in questions for seat in offers.asked_of(view, each)}
    asked = (each for each in teammates(view) if each.commander.seat in seats and not each.is_own)
    names = listed(dict.fromkeys(each.stand_in or each.commander.name for each in asked))
    return names and f"{names} to {'roll' if all(each.purpose == 'dice' for each in questions) else 'answer'}"


@helpers.app_template_global()
def asked_in_team(view: View) -> str:
    """For the status line: the teammates for whose answer play waits, as in "Chief to roll"."""
    return recalled(view, _asked_in_team) if view.seat else ""


@pages.get("/team", endpoint="team")
@with_view
def page(view: View) -> str:
    heard = (entry for entry in reversed(view.log) if view.hears(entry))
    said = (entry for entry in heard if any(line.style == "message" for line in entry.lines))
    actions = (orders.give_command, orders.take_over, orders.hand_back, orders.remove_commander, messages.message)
    open_ids = {each.id for each in actions if offers.open_to(view, each)}
    return seat_page("play/team.html", view, said=list(islice(said, MESSAGES)), open_ids=open_ids)
