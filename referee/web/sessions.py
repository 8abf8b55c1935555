"""Flask's signed session cookie, whose signature is checked once and not on each of a phone's many requests."""

from typing import Any

from flask import Flask, Request, Response
from flask.sessions import SecureCookieSession, SecureCookieSessionInterface, SessionMixin

REMEMBERED = 256


class Sessions(SecureCookieSessionInterface):
    def __init__(self) -> None:
        self._opened: dict[str, dict[str, Any]] = {}

    def open_session(self, app: Flask, request: Request) -> SecureCookieSession | None:
        cookie = request.cookies.get(self.get_cookie_name(app), "")
        if (kept := self._opened.get(cookie)) is not None:
            return self.session_class(kept)
        session = super().open_session(app, request)
        # A list, such as that of the messages, may be added to in place.
        if session is not None and not any(isinstance(value, list | dict) for value in session.values()):
            if len(self._opened) >= REMEMBERED:
                self._opened.clear()
            self._opened[cookie] = dict(session)
        return session

    def save_session(self, app: Flask, session: SessionMixin, response: Response) -> None:
        # Else Flask says that each reply varies with the cookie, which only a shared cache needs to know.
        if session.modified:
            super().save_session(app, session, response)
