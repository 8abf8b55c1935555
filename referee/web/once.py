"""A form that is sent twice acts once, and both taps get the same answer.

A seat's actions have keys of their own, which are stored. This covers every other form that ends in a redirect.
"""

import hashlib
import json
import secrets
import threading
from dataclasses import dataclass, field
from io import BytesIO
from typing import Any, cast

from flask import Flask, Response, g, redirect, request, session
from flask.typing import ResponseReturnValue

REMEMBERED = 500
_MESSAGES = "_flashes"


@dataclass
class _Sending:
    under_way: threading.Lock = field(default_factory=threading.Lock)
    location: str = ""
    messages: Any = None
    cookies: list[str] = field(default_factory=list)


def mark() -> str:
    """Tells one drawing of a page from the next."""
    return str(g.setdefault("mark", secrets.token_hex(8)))


def _key() -> str:
    sent = hashlib.sha256(json.dumps([request.path, list(request.form.items(multi=True))]).encode())
    for _, upload in request.files.items(multi=True):
        sent.update(hashlib.file_digest(cast(BytesIO, upload.stream), "sha256").digest())
        upload.stream.seek(0)
    return sent.hexdigest()


def guard(app: Flask) -> None:
    sendings: dict[str, _Sending] = {}
    lock = threading.Lock()

    @app.before_request
    def repeat() -> ResponseReturnValue | None:
        if request.blueprint == "api":
            return None  # It has keys of its own, and to look for a form would use up its body.
        if request.method != "POST" or "mark" not in request.form or "HX-Request" in request.headers:
            return None
        key = _key()
        with lock:
            sending = sendings.setdefault(key, _Sending())
            if len(sendings) > REMEMBERED:
                del sendings[next(iter(sendings))]
        sending.under_way.acquire()
        g.sending = sending
        if not sending.location:
            return None
        # The browser has dropped the first reply, and with it the message or the seat in its cookies.
        if sending.messages:
            session[_MESSAGES] = sending.messages
        response = redirect(sending.location, 303)
        response.headers.setlist("Set-Cookie", sending.cookies)
        return response

    @app.after_request
    def remember(response: Response) -> Response:
        if "sending" in g and response.status_code == 303:
            g.sending.location, g.sending.messages = response.location, session.get(_MESSAGES)
            g.sending.cookies = response.headers.getlist("Set-Cookie")
        return response

    @app.teardown_request
    def release(_: BaseException | None) -> None:
        if sending := g.pop("sending", None):
            sending.under_way.release()
