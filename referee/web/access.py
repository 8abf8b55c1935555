"""Working out who is asking."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any, TypeVar

from flask import abort, g, request, session
from flask_wtf.csrf import generate_csrf

from referee.engine.actions.umpire import Umpire, take_seat
from referee.engine.errors import Refusal
from referee.engine.state.world import View
from referee.engine.things import TABLE, UMPIRE
from referee.store.open_game import OpenGame
from referee.web.site import site

R = TypeVar("R")
SEAT_COOKIE = "referee_seat"
NO_SEAT = "You have no seat here. Scan the code on the host's screen, or send a seat's token."


@dataclass(frozen=True)
class Visitor:
    open_game: OpenGame
    role: str
    """The seat: a side, `umpire` or `table`."""
    viewer: str
    """Whose view it is. It differs from the role only when the umpire looks through a side's eyes."""
    token: str

    @property
    def view(self) -> View:
        return self.open_game.view(self.viewer)


def bearer() -> str | None:
    scheme, _, token = request.environ.get("HTTP_AUTHORIZATION", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else None


def form_token() -> str:
    """A request that carries a bearer token needs no CSRF token, and is given none."""
    return str(generate_csrf()) if bearer() is None else ""


def is_host() -> bool:
    return bearer() is None and bool(session.get("host"))


def require_host() -> None:
    if not is_host():
        abort(403, "This page is the host's. Open the link that Referee printed when it started.")


def open_game_or_404(game: str) -> OpenGame:
    try:
        return site().store.open(game)
    except Refusal:
        abort(404, "There is no such game.")


def seated() -> Visitor | None:
    """The seat of the request's token, or else of its cookie."""
    sent = bearer()
    token = request.cookies.get(SEAT_COOKIE, "") if sent is None else sent
    store = site().store
    seat = store.seats.find(token, "phone" if sent is None else "api") if token else None
    if seat is None:
        return None
    open_game = store.open(seat.game)
    if seat.role == UMPIRE:
        with open_game.lock:
            if not open_game.view(UMPIRE).one(Umpire).seated:
                open_game.run(take_seat)
    return Visitor(open_game, seat.role, seat.role, token)


def _identify() -> Visitor:
    """A seat's pages are served at several addresses; `g.place` holds the parts of the one that was used."""
    place = g.get("place", {})
    game = place.get("game")
    side = place.get("side")
    if game:
        require_host()
        open_game = open_game_or_404(game)
        if side and not (open_game.solo and side in open_game.view(TABLE).sides):
            abort(403, "Hosting is not umpiring: the laptop shows only what every side knows.")
        return Visitor(open_game, side or TABLE, side or TABLE, "host")
    seat = seated() or abort(401, NO_SEAT)
    if side and not (seat.role == UMPIRE and side in seat.view.sides):
        abort(403, "Only the umpire can look through a side's eyes.")
    return Visitor(seat.open_game, seat.role, side or seat.role, seat.token)


def visitor() -> Visitor:
    found: Visitor | None = g.get("visitor")
    if found is None:
        found = g.visitor = _identify()
        found.open_game.catch_up()
    return found


def with_view(page: Callable[..., R]) -> Callable[..., R]:
    """Pass a route its seat's view, and keep the game still until it returns."""

    @wraps(page)
    def locked(**arguments: Any) -> R:
        who = visitor()
        with who.open_game.lock:
            return page(who.view, **arguments)

    return locked
