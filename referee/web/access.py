"""Working out who is asking."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache, wraps
from typing import Any, TypeVar

from flask import abort, current_app, g, request, session
from flask_wtf.csrf import generate_csrf
from werkzeug.exceptions import Conflict

from referee.engine.actions.umpire import Umpire, take_seat
from referee.engine.errors import Refusal
from referee.engine.running.match import Submission
from referee.engine.state.commands import seated
from referee.engine.state.world import View
from referee.engine.things import TABLE, UMPIRE
from referee.store.commanders import has_left
from referee.store.game_store import GameStore
from referee.store.open_game import OpenGame
from referee.store.seats import Seat
from referee.web.blanks import are_forms_blank, blank
from referee.web.site import site

R = TypeVar("R")
Route = TypeVar("Route", bound=Callable[..., Any])
HOST = "host"
BOX_KEY = "box"
SEAT_COOKIE = "referee_seat"
"""It holds a token for each game in which this browser has a seat, the last taken first."""
SIGNED_OUT = "This phone is signed out of that game, or never had a seat in it. Ask the host for a new code."
DELETED = "This game was deleted. The host can bring it back from the first page."
RESTORED = "The host has taken this game back to an earlier turn since that page was opened."
NO_LONGER = "This seat has been removed from its side. Ask the host for a new code."
BORROWS = "teammates"
NO_SEAT = "You have no seat here. Scan the code on the host's screen, or send a seat's token."


@dataclass(frozen=True)
class Visitor:
    open_game: OpenGame
    role: str
    """The seat: a side, `umpire` or `table`."""
    viewer: str
    """Whose view it is. It differs from the role only when the umpire looks through a side's eyes."""
    token: str
    seat: Seat | None = None
    """None for the host's own screens."""
    borrows: bool = False
    """This page lists its teammates' units too."""

    @property
    def signature(self) -> str:
        """Whose its submissions and their keys are."""
        return self.seat.role if self.seat else self.role

    @property
    def commander(self) -> str:
        """Nobody's for the umpire, who acts for a side as a whole."""
        return self.seat.commander if self.seat and self.role == self.viewer else ""

    @property
    def view(self) -> View:
        with self.open_game.lock:
            return seated(self.open_game.view(self.viewer), self.commander, borrows=self.borrows)

    @property
    def seq(self) -> int:
        """Its view's, without waiting for the game: it moves only once a record is stored."""
        return self.open_game.view(self.viewer).seq

    def has_submitted(self, key: str) -> bool:
        return (self.signature, key) in self.open_game.state.receipts

    def submit(self, submission: Submission, key: str) -> int:
        made = replace(submission, seat=self.commander, borrows=self.borrows)
        return self.open_game.submit(made, self.signature, key)

    def is_unseated(self, store: GameStore) -> bool:
        """Whether, since it came, it has been signed out or its game deleted or restored."""
        if self.open_game.is_deleted:
            return True
        return bool(
            self.seat and (not store.seats.find(self.token, "api", "phone") or has_left(self.open_game, self.seat))
        )


class Restored(Conflict):
    """The page is of a game whose seats have moved to a restored one."""

    description = RESTORED

    def __init__(self, game: str) -> None:
        super().__init__()
        self.game = game


def bearer() -> str | None:
    scheme, _, token = request.environ.get("HTTP_AUTHORIZATION", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else None


def form_token() -> str:
    """A request that carries a bearer token needs no CSRF token, and is given none."""
    if bearer() is not None:
        return ""
    if are_forms_blank():
        return blank("token")
    secret = session.get("csrf_token")
    return _signed(current_app.secret_key, secret) if secret else str(generate_csrf())


@lru_cache(maxsize=256)
def _signed(key: str | bytes, secret: str) -> str:
    """A token never expires, so each session's is signed once."""
    return str(generate_csrf())


def is_host() -> bool:
    return bearer() is None and bool(session.get("host"))


def require_host() -> None:
    if not is_host():
        abort(403, "This page is the host's. Open the link that Referee printed when it started.")


def keeps_box() -> bool:
    """The host, or the phone to which the host has opened the box."""
    key = site().box_key
    return is_host() or bool(key and key.browser and bearer() is None and session.get(BOX_KEY) == key.browser)


def require_box() -> None:
    if not keeps_box():
        require_host()


def takes_files_of(most_bytes: int) -> Callable[[Route], Route]:
    """A page of the host's takes more than usual. The form is read for its CSRF token before any route runs."""

    def marked(route: Route) -> Route:
        vars(route)["most_bytes"] = most_bytes
        return route

    return marked


def open_game_or_404(game: str) -> OpenGame:
    try:
        return site().store.open(game)
    except Refusal:
        abort(404, "There is no such game.")


def phone_tokens() -> list[str]:
    return [token for token in request.cookies.get(SEAT_COOKIE, "").split(".") if token]


def phone_seats() -> dict[str, Seat]:
    """This browser's seats by their tokens, the last taken first."""
    return {token: seat for token in phone_tokens() if (seat := site().store.seats.find(token, "phone"))}


def _lineage(game: str) -> str | None:
    row = site().store.row(game)
    return (row.origin or row.id) if row else None


def _phone_seat(game: str) -> tuple[str, Seat]:
    """In that game; with none named, in the one that was joined last."""
    held = phone_seats()
    if not game:
        return min(held.items(), key=lambda each: each[1].is_deleted, default=None) or abort(401, NO_SEAT)
    if found := next((each for each in held.items() if each[1].game == game), None):
        return found
    if later := next((seat for seat in held.values() if _lineage(seat.game) == _lineage(game)), None):
        raise Restored(later.game)
    abort(401, SIGNED_OUT)


def _seated(game: str, side: str) -> Visitor:
    """The seat of the request's token, or else of its cookie."""
    store = site().store
    if (token := bearer()) is None:
        token, seat = _phone_seat(game)
        if seat.is_deleted:
            abort(410, DELETED)
    else:
        seat = store.seats.find(token, "api") or abort(401, NO_SEAT)
        if seat.is_deleted or game not in ("", seat.game):
            abort(401, DELETED if seat.is_deleted else NO_SEAT)
    open_game = store.open(seat.game)
    if seat.role == UMPIRE:
        with open_game.lock:
            if not open_game.view(UMPIRE).one(Umpire).seated:
                open_game.run(take_seat)
    if has_left(open_game, seat):
        open_game.catch_up(at_once=True)  # The command line may just have added it.
        if has_left(open_game, seat):
            abort(401, NO_LONGER)
    if side and not (seat.role == UMPIRE and side in open_game.view(UMPIRE).sides):
        abort(403, "Only the umpire can look through a side's eyes.")
    borrows = request.blueprint != "api" and BORROWS in request.values
    return Visitor(open_game, seat.side, side or seat.side, token, seat, borrows)


def _identify() -> Visitor:
    """A seat's pages are served at several addresses; `g.place` holds the parts of the one that was used."""
    place = g.get("place", {})
    side = place.get("side", "")
    if game := place.get("game"):
        require_host()
        open_game = open_game_or_404(game)
        if open_game.is_deleted:
            abort(410, DELETED)
        if side and not (open_game.solo and side in open_game.view(TABLE).sides):
            abort(403, "Hosting is not umpiring: the laptop shows only what every side knows.")
        return Visitor(open_game, side or TABLE, side or TABLE, HOST)
    return _seated(place.get("joined", ""), side)


def visitor() -> Visitor:
    found: Visitor | None = g.get("visitor")
    if found is None:
        found = g.visitor = _identify()
        found.open_game.catch_up()
        if computers := site().computers:
            computers.attend(found.open_game)
    return found


def with_view(page: Callable[..., R]) -> Callable[..., R]:
    """Pass a route its seat's view, and keep the game still until it returns."""

    @wraps(page)
    def locked(**arguments: Any) -> R:
        who = visitor()
        with who.open_game.lock:
            return page(who.view, **arguments)

    return locked
