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
    """A test of whether this request's client has gone or lost its seat, or the server is stopping."""
    who = visitor()
    server = site()
    disconnected = request.environ.get("waitress.client_disconnected", lambda: False)
    return lambda: server.stopping or bool(disconnected()) or who.is_unseated(server.store)


@pages.get("/stream")
def stream() -> Response:
    who = visitor()
    server = site()
    gone = has_left()
    may_wait = "poll" not in request.args

    def events() -> Iterator[str]:
        with server.waiting(who.token) as has_thread:
            deadline = time.monotonic() + LIFETIME
            sent = -1

            def has_news() -> bool:
                return who.seq != sent or gone()

            while True:
                who.open_game.wait(has_news, deadline - time.monotonic())
                if who.seq == sent:
                    return
                sent = who.seq
                # With no thread or connection to spare, the browser polls instead.
                waits = has_thread and may_wait
                yield f"retry: {300 if waits else 3000}\ndata: {sent}\n\n"
                if not waits:
                    return

    return Response(events(), mimetype="text/event-stream")
