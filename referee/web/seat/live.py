"""Live updates: a short-lived event stream that carries only the seat's sequence number."""

import time
from collections.abc import Callable, Iterator

from flask import Response, request

from referee.web.access import visitor
from referee.web.seat.play import pages
from referee.web.site import site

LIFETIME = 25
"""Seconds. A phone that vanished without closing holds a thread no longer than this."""


def has_left() -> Callable[[], bool]:
    """A test of whether this request's client has gone, or the server is stopping."""
    server = site()
    disconnected = request.environ.get("waitress.client_disconnected", lambda: False)
    return lambda: server.stopping or bool(disconnected())


@pages.get("/stream")
def stream() -> Response:
    who = visitor()
    server = site()
    gone = has_left()

    def events() -> Iterator[str]:
        with server.waiting(who.token) as allowed:
            deadline = time.monotonic() + LIFETIME
            sent = -1
            moves = who.open_game.moves

            def has_news() -> bool:
                return who.view.seq != sent or who.open_game.moves != moves or gone()

            while True:
                who.open_game.wait(has_news, deadline - time.monotonic())
                if who.open_game.moves != moves:
                    yield "retry: 300\ndata: restored\n\n"
                    return
                if who.view.seq == sent:
                    return
                sent = who.view.seq
                # With no thread to spare, the browser polls instead.
                yield f"retry: {300 if allowed else 3000}\ndata: {sent}\n\n"
                if not allowed:
                    return

    return Response(events(), mimetype="text/event-stream")
