"""Post, redirect, get for the pages that answer a file: a preview, or a refusal.

Such a page is kept in memory and fetched from an address of its own, so that Back and reload send nothing again.
"""

import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import wraps
from typing import Any
from urllib.parse import urlencode

from flask import Response, abort, current_app, make_response, redirect, request, session, url_for
from flask.typing import ResponseReturnValue

from referee.web import once

MOST_PAGES = 100
MOST_BYTES = 50_000_000
_ARGUMENT = "shown"
_GONE = "Referee no longer has that page: it was restarted, or has read other files since. Begin again."
Route = Callable[..., ResponseReturnValue]


@dataclass
class _Page:
    """The latest answer to a run of forms, each sent from the page before."""

    owner: object
    marks: list[str] = field(default_factory=list)
    """Of each page in the run. The first is in its address."""
    html: bytes = b""
    """Empty once a form of the run has done its work."""
    status: int = 200


class _Pages:
    def __init__(self) -> None:
        self._pages: list[_Page] = []
        self._lock = threading.Lock()

    def find(self, owner: object, mark: str) -> _Page | None:
        with self._lock:
            return next((page for page in self._pages if page.owner == owner and mark in page.marks), None)

    def keep(self, page: _Page) -> None:
        """Those that have lain longest make room."""
        with self._lock:
            pages = self._pages = [*(each for each in self._pages if each is not page), page][-MOST_PAGES:]
            while pages[1:] and sum(len(each.html) for each in pages) > MOST_BYTES:
                del pages[0]


def _pages() -> _Pages:
    found: _Pages = current_app.extensions.setdefault("revisits", _Pages())
    return found


def _go_to(mark: str = "") -> ResponseReturnValue:
    query = urlencode([(name, value) for name, value in (request.args.to_dict() | {_ARGUMENT: mark}).items() if value])
    return redirect(f"{request.path}?{query}" if query else request.path, 303)


def _answer(owner: object, response: Response) -> ResponseReturnValue:
    page = _pages().find(owner, request.form["mark"])
    if response.status_code == 303:
        if page:
            page.html = b""
        return response
    if response.mimetype != "text/html":
        return response
    if not (page and page.html):
        page = _Page(owner)
    page.marks.append(once.mark())
    page.html, page.status = response.get_data(), response.status_code
    _pages().keep(page)
    return _go_to(page.marks[0])


def revisitable(seat: Callable[[], object] = tuple, form_at: str = "") -> Callable[[Route], Route]:
    """For an address that takes GET and POST. A page is shown only to the browser and `seat` that it was made for.

    Once it has done its work, Back leads to the empty form: here, or else at the endpoint `form_at`.
    """

    def wrap(route: Route) -> Route:
        @wraps(route)
        def answer(**arguments: Any) -> ResponseReturnValue:
            if "HX-Request" in request.headers:
                return route(**arguments)  # It leaves nothing in the browser's history.
            owner = (request.path, session.get("csrf_token"), seat())
            if request.method == "POST" and "mark" in request.form:
                return _answer(owner, make_response(route(**arguments)))
            if request.method != "GET" or _ARGUMENT not in request.args:
                return route(**arguments)
            page = _pages().find(owner, request.args[_ARGUMENT]) or abort(410, _GONE)
            if page.html:
                return Response(page.html, page.status)
            return redirect(url_for(form_at, **arguments), 303) if form_at else _go_to()

        return answer

    return wrap
