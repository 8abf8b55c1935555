"""The Flask application: its routes, and the guards on every request."""

import importlib
import ipaddress
import mimetypes
import pkgutil
import socket
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Blueprint, Flask, abort, g, render_template, request
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import CSRFError, CSRFProtect
from werkzeug.exceptions import BadRequest, HTTPException, RequestEntityTooLarge, ServiceUnavailable

from referee import web
from referee.engine.actions.common import result_text
from referee.engine.errors import UnknownName
from referee.engine.play import timing
from referee.importers.spreadsheets.sheets import MAX_BYTES
from referee.store.database import StoreError
from referee.web import once
from referee.web.access import bearer, form_token, is_host, keeps_box, visitor
from referee.web.blanks import form_seq
from referee.web.entries import in_full
from referee.web.join import COOKIE_LIFE
from referee.web.seat import play
from referee.web.sessions import Sessions
from referee.web.site import Site

_FORM_BYTES = 100_000
"""Room for the rest of a form that carries a file."""
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


def create_app(server: Site) -> Flask:
    # Windows' registry may call a script plain text, which a browser then refuses to run.
    for suffix, kind in {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}.items():
        mimetypes.add_type(kind, suffix)
    app = Flask("referee", root_path=str(Path(__file__).parent.parent))
    app.config.update(
        SECRET_KEY=server.store.database.cookie_key(),
        MAX_CONTENT_LENGTH=MAX_BYTES + _FORM_BYTES,
        MAX_FORM_MEMORY_SIZE=MAX_BYTES,
        MAX_FORM_PARTS=5_000,
        PERMANENT_SESSION_LIFETIME=COOKIE_LIFE,
        SESSION_COOKIE_NAME="referee_session",
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_REFRESH_EACH_REQUEST=False,
        # A page may lie open for a whole evening.
        WTF_CSRF_TIME_LIMIT=None,
        WTF_CSRF_CHECK_DEFAULT=False,
    )
    app.session_interface = Sessions()
    app.extensions["referee"] = server
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.jinja_env.globals.update(form_token=form_token, is_host=is_host, result_text=result_text, in_full=in_full)
    app.jinja_env.globals.update(form_mark=once.mark, is_due=timing.is_due, objection=timing.objection)
    app.jinja_env.globals.update(form_seq=form_seq)
    csrf = CSRFProtect(app)

    @app.before_request
    def guard() -> None:
        if not _is_ours(request.host, server.names):
            abort(400, "Referee does not answer to that name. Use the laptop's address, or start it with --allow-host.")
        if request.method in ("GET", "HEAD", "OPTIONS") or bearer() is not None:
            return
        if (most := getattr(app.view_functions.get(request.endpoint or ""), "most_bytes", 0)) and keeps_box():
            request.max_content_length = most + _FORM_BYTES
        if request.blueprint == "api" or "place" in g:
            # To be signed out is the likelier cause of a failure, and the one to name.
            visitor()
        csrf.protect()

    once.guard(app)

    app.wsgi_app = _with_headers(app.wsgi_app)  # type: ignore[method-assign, assignment]
    app.register_error_handler(HTTPException, _explain)
    app.register_error_handler(StoreError, lambda error: _explain(ServiceUnavailable(str(error))))
    app.register_error_handler(UnknownName, lambda error: _explain(ServiceUnavailable(str(error))))
    for blueprint in _blueprints():
        if blueprint is not play.pages:
            app.register_blueprint(blueprint)
    for name, prefix in play.ADDRESSES.items():
        app.register_blueprint(play.pages, name=name, url_prefix=prefix)
    return app


def _blueprints() -> list[Blueprint]:
    """Every blueprint in this package. Importing its modules also adds their routes to a seat's pages."""
    modules = [importlib.import_module(each.name) for each in pkgutil.walk_packages(web.__path__, f"{web.__name__}.")]
    found = (member for module in modules for member in vars(module).values() if type(member) is Blueprint)
    return list(dict.fromkeys(found))


@lru_cache(maxsize=64)
def _is_ours(host: str, names: tuple[str, ...]) -> bool:
    """Foreign names are refused, so that a web page cannot reach this server by pointing its own name at it."""
    machine = socket.gethostname().lower()
    try:
        name = urlsplit(f"//{host}").hostname or ""
        if name not in ("localhost", machine, f"{machine.partition('.')[0]}.local", *names):
            ipaddress.ip_address(name)
    except ValueError:
        return False
    return True


def _with_headers(inner: WSGIApplication) -> WSGIApplication:
    """Around the whole application, so that no response can go without them."""

    def outer(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        def start(status: str, headers: list[tuple[str, str]], *failure: Any) -> Any:
            given = dict(headers)
            headers += [each for each in _HEADERS.items() if each[0] not in given]
            if status.startswith("401"):
                headers.append(("WWW-Authenticate", "Bearer"))
            return start_response(status, headers, *failure)

        return inner(environ, start)

    return outer


def _explain(error: HTTPException) -> ResponseReturnValue:
    if isinstance(error, CSRFError):
        error = BadRequest("That page was out of date, so nothing was done. Go back, reload it and try again.")
    elif isinstance(error, RequestEntityTooLarge):
        error.description = (
            f"That is too much to send. A file may have up to {(request.max_content_length or 0) // 1_000_000} MB."
        )
    if request.path.startswith("/api/"):
        return {"error": error.description}, error.code or 500
    return render_template("error.html", error=error), error.code or 500
