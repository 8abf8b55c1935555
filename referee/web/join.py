"""A phone takes its seat. Opening an invitation uses nothing up, since scanners and chat apps fetch links too."""

import secrets
from datetime import timedelta
from functools import partial

from flask import Blueprint, abort, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue

from referee.engine.things import TABLE, UMPIRE
from referee.store.commanders import has_left, seat_name
from referee.store.seats import INVITATIONS, Seat, phone_token
from referee.web.access import DELETED, SEAT_COOKIE, phone_seats, phone_tokens
from referee.web.site import site

join = Blueprint("join", __name__)
COOKIE_LIFE = timedelta(days=400)
MOST_SEATS = 100
"""As many as fit in a cookie."""
_USED = "This invitation has been used or replaced. Ask the host for a new code."


def _take(invitation: str, seat: Seat, phone: str, given_up: list[str]) -> None:
    store = site().store
    open_game = store.open(seat.game)
    is_taken = seat.role in store.seats.phones(seat.game)
    if store.seats.redeem(invitation, phone, given_up) and seat.role != TABLE:
        ending = ", and its other phones are signed out" if seat.use == "replacement" else ""
        news = f"has a new phone{ending}" if is_taken else "takes its seat"
        open_game.announce(f"{seat_name(open_game.view(UMPIRE), seat.role)} {news}.", "notice" if is_taken else "aside")


def _browser() -> str:
    session.permanent = True
    return str(session.setdefault("browser", secrets.token_hex(16)))


def _go_in(phone: str) -> ResponseReturnValue:
    taken = site().store.seats.find(phone, "phone") or abort(410, _USED)
    tokens = list(dict.fromkeys((phone, *phone_tokens())))[:MOST_SEATS]
    response = redirect(url_for("phone.home", joined=taken.game), 303)
    response.set_cookie(SEAT_COOKIE, ".".join(tokens), max_age=COOKIE_LIFE, httponly=True, samesite="Lax")
    return response


def seat_this_browser(game: str, side: str) -> ResponseReturnValue:
    """As if it had scanned that side's code. One that has a seat in the game keeps it."""
    store = site().store
    held = (token for token, seat in phone_seats().items() if seat.game == game)
    phone = next(held, None) or phone_token(game, _browser())
    with store.open(game).lock:
        if not store.seats.find(phone, "phone"):
            _take(store.seats.invite(game, side), Seat(game, side), phone, [])
    return _go_in(phone)


@join.route("/join/<token>", methods=["GET", "POST"])
def invitation(token: str) -> ResponseReturnValue:
    store = site().store
    seat = store.seats.find(token, *INVITATIONS)
    phone = phone_token(token, _browser() if seat else session.get("browser") or abort(410, _USED))
    if seat:
        if seat.is_deleted:
            abort(410, DELETED)
        if has_left(store.open(seat.game), seat):
            abort(410, _USED)
        # One seat a game, or a phone that is handed over would keep the other side's secrets.
        held = {each: other for each, other in phone_seats().items() if other.game == seat.game}
        if request.method != "POST":
            open_game = store.open(seat.game)
            name = partial(seat_name, open_game.view(UMPIRE))
            leaving = [name(other.role) for other in held.values() if other.role != seat.role]
            return render_template("join.html", title=open_game.title, seat=name(seat.role), leaving=leaving)
        _take(token, seat, phone, list(held))
    return _go_in(phone)
