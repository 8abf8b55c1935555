"""Carrying on from a phone, for its camera. The code opens Your box alone: no seat, game, export or backup."""

import secrets

from flask import Blueprint, abort, flash, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue

from referee.web.access import BOX_KEY, require_host
from referee.web.host.codes import code_for
from referee.web.site import BoxKey, site

box_key = Blueprint("box_key", __name__)
_USED = "This code has been used or replaced. Show a new one on the laptop."


def _box_page(path: str) -> str:
    """Only a page of the host's on this server."""
    return path if path.startswith("/host/") and path.isprintable() else abort(400, "That is no page of your box.")


@box_key.route("/host/phone", methods=["GET", "POST"])
def page() -> ResponseReturnValue:
    require_host()
    if request.method == "POST":
        onward = _box_page(request.form.get("onward", ""))
        if "end" in request.form:
            site().box_key = None
            flash("The phone no longer opens your box.")
            return redirect(onward, 303)
        site().box_key = BoxKey(secrets.token_hex(16), onward)
        return redirect(url_for(".page"), 303)
    if not (key := site().box_key):
        return redirect(url_for("front.index"), 303)
    code = None if key.browser else code_for(url_for(".take", code=key.code))
    return render_template("host/box_key.html", key=key, code=code)


@box_key.route("/box-key/<code>", methods=["GET", "POST"])
def take(code: str) -> ResponseReturnValue:
    """Opening it uses nothing up, since scanners and chat apps fetch links too."""
    key = site().box_key
    if not key or not secrets.compare_digest(code.encode(), key.code.encode()):
        abort(410, _USED)
    browser = session.setdefault(BOX_KEY, secrets.token_hex(16))
    if request.method == "POST" and not key.browser:
        key.browser = browser
    if not key.browser:
        return render_template("host/box_key_take.html")
    return redirect(key.onward, 303) if key.browser == browser else abort(410, _USED)
