"""The session cookie and the CSRF token. A phone sends the same cookie all evening, so each is worked out once."""

from functools import lru_cache
from typing import Any

from flask import Flask, Request, current_app, session
from flask.sessions import SecureCookieSession, SecureCookieSessionInterface
from flask_wtf.csrf import generate_csrf


@lru_cache(maxsize=256)
def _verified(key: str, cookies: str) -> dict[str, Any]:
    return dict(SecureCookieSessionInterface().open_session(current_app, Request({"HTTP_COOKIE": cookies})) or {})


class Sessions(SecureCookieSessionInterface):
    def open_session(self, app: Flask, request: Request) -> SecureCookieSession:
        return self.session_class(_verified(app.config["SECRET_KEY"], request.environ.get("HTTP_COOKIE", "")))


@lru_cache(maxsize=256)
def _signed(key: str, secret: str) -> str:
    return str(generate_csrf())


def csrf_token() -> str:
    """Tokens have no time limit, so one serves for as long as the session's secret does."""
    secret = session.get("csrf_token")
    return _signed(current_app.config["SECRET_KEY"], secret) if secret else str(generate_csrf())
