"""Cookies and the CSRF token. A phone sends the same cookies all evening, so each is worked out once."""

from collections.abc import Mapping
from copy import copy
from functools import lru_cache
from typing import Any

from flask import Flask, Request, Response, current_app, request, session
from flask.sessions import SecureCookieSession, SecureCookieSessionInterface, SessionMixin
from flask_wtf.csrf import generate_csrf


@lru_cache(maxsize=256)
def _parsed(cookies: str) -> Mapping[str, str]:
    return Request({"HTTP_COOKIE": cookies}).cookies


def cookie(name: str) -> str:
    return _parsed(request.environ.get("HTTP_COOKIE", "")).get(name, "")


@lru_cache(maxsize=256)
def _verified(key: str, cookies: str) -> dict[str, Any]:
    return dict(SecureCookieSessionInterface().open_session(current_app, Request({"HTTP_COOKIE": cookies})) or {})


class Sessions(SecureCookieSessionInterface):
    def open_session(self, app: Flask, request: Request) -> SecureCookieSession:
        kept = _verified(app.config["SECRET_KEY"], request.environ.get("HTTP_COOKIE", ""))
        # Copied, since `flash` adds to the session's list in place.
        return self.session_class({name: copy(value) for name, value in kept.items()})

    def save_session(self, app: Flask, session: SessionMixin, response: Response) -> None:
        # Otherwise Flask would only add `Vary`, and no page that reads the session may be stored.
        if session.modified:
            super().save_session(app, session, response)


@lru_cache(maxsize=256)
def _signed(key: str, secret: str) -> str:
    return str(generate_csrf())


def csrf_token() -> str:
    """Tokens have no time limit, so one serves for as long as the session's secret does."""
    secret = session.get("csrf_token")
    return _signed(current_app.config["SECRET_KEY"], secret) if secret else str(generate_csrf())
