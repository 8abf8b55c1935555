"""Drawing a page once for all the phones of a seat."""

import secrets
from collections.abc import Callable
from functools import wraps

from flask import g, request

from referee.engine.state.world import View
from referee.web.access import bearer, is_host, visitor
from referee.web.sessions import csrf_token

_STAND_IN = secrets.token_hex(16)


def form_token() -> str:
    """A request that carries a bearer token needs no CSRF token, and is given none."""
    return "" if bearer() is not None else _STAND_IN if g.get("sharing") else csrf_token()


def is_update() -> bool:
    """Whether an open page is fetching its live part again, and wants nothing else."""
    return "HTTP_HX_REQUEST" in request.environ and request.method == "GET"


def _between_tokens(page: Callable[[View], str], view: View) -> list[str]:
    g.sharing = True
    try:
        return page(view).split(_STAND_IN)
    finally:
        g.sharing = False


def shared(page: Callable[[View], str]) -> Callable[[View], str]:
    """Keep a page until its viewer is next told something. Only the CSRF token differs from phone to phone."""

    @wraps(page)
    def remembered(view: View) -> str:
        environ = request.environ
        # A solo page also shows whether the other side has a question.
        if environ.get("QUERY_STRING") or request.blueprint == "solo":
            return page(view)
        is_browser = bearer() is None
        key = (environ["PATH_INFO"], visitor().role, is_browser, is_browser and is_host(), is_update())
        before, *rest = view.once(key, lambda: _between_tokens(page, view))
        return csrf_token().join((before, *rest)) if rest else before

    return remembered
