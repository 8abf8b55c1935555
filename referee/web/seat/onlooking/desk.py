"""The umpire's desk: who is waiting for whom, and for how long."""

from flask import Blueprint, abort, redirect, request, url_for
from flask.typing import ResponseReturnValue

from referee.engine.errors import Refusal
from referee.engine.play import turns
from referee.engine.running import awaited
from referee.engine.running.match import Submission
from referee.engine.state.world import View
from referee.engine.things import UMPIRE
from referee.web.access import visitor, with_view
from referee.web.seat.play import pages, seat_page
from referee.web.site import site

helpers = Blueprint("desk", __name__)


@helpers.app_template_global()
def desk_clock() -> str:
    """The clock that stamps the records. A phone's own may differ."""
    return site().store.clock()


@helpers.app_template_global()
def desk_waits(view: View) -> list[awaited.Wait]:
    if view.viewer != UMPIRE:
        abort(403, "The desk is the umpire's.")
    return awaited.waits(visitor().open_game.state)


@helpers.app_template_global()
def desk_moment(view: View) -> str:
    return turns.moment(view)


@pages.post("/desk/done")
@with_view
def desk_done(view: View) -> ResponseReturnValue:
    """Done, for one side or one commander. A second tap finds it no longer awaited, and does nothing."""
    form = request.form
    named = (form.get("side"), form.get("commander"), form.get("ending"))
    dones = (each for each in desk_waits(view) if not each.question)
    if wait := next((each for each in dones if (each.side, each.seat, turns.moment(view)) == named), None):
        done = Submission(wait.side, turns.next_phase.id, {"ending": form["ending"]}, "anyway" in form, wait.seat)
        try:
            visitor().open_game.submit(done, UMPIRE)
        except Refusal as refusal:
            return seat_page("desk/refused.html", visitor().view, wait=wait, refusal=refusal), 422
    return redirect(url_for(".home"), 303)
