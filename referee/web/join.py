"""A phone takes its seat. Opening an invitation uses nothing up, since scanners and chat apps fetch links too."""

from datetime import timedelta

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from referee.engine.things import TABLE
from referee.store.seats import INVITATIONS
from referee.web.access import SEAT_COOKIE
from referee.web.site import site

join = Blueprint("join", __name__)
COOKIE_LIFE = timedelta(days=400)
_USED = "This invitation has been used or replaced. Ask the host for a new code."


@join.route("/join/<token>", methods=["GET", "POST"])
def invitation(token: str) -> ResponseReturnValue:
    store = site().store
    seat = store.seats.find(token, *INVITATIONS) or abort(410, _USED)
    open_game = store.open(seat.game)
    view = open_game.view(TABLE)
    if request.method != "POST":
        return render_template("join.html", title=view.settings.name, seat=view.side_name(seat.role))
    is_taken = seat.role in store.seats.phones(seat.game)
    phone = store.seats.redeem(token) or abort(410, _USED)
    if seat.role != TABLE:
        ending = ", and its other phones are signed out" if seat.use == "replacement" else ""
        news = f"has a new phone{ending}" if is_taken else "takes its seat"
        open_game.announce(f"{view.side_name(seat.role)} {news}.")
    response = redirect(url_for("play.home"), 303)
    response.set_cookie(SEAT_COOKIE, phone, max_age=COOKIE_LIFE, httponly=True, samesite="Lax")
    return response
