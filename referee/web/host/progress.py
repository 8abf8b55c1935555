"""The page that shows how far an errand has got, and goes on by itself."""

from collections.abc import Callable
from typing import TypeVar

from flask import Blueprint, abort, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from referee.importers.progress import Progress
from referee.web.access import require_box
from referee.web.site import site

R = TypeVar("R")
progress = Blueprint("progress", __name__, url_prefix="/host/progress")
progress.before_request(require_box)
PATIENCE = 0.7
"""Seconds for which a request waits. Work that ends within them shows no page of its own."""
_GONE = "Referee no longer has that file: it was restarted, or has read others since. Choose the file again."


def errand(
    title: str, work: Callable[[Progress], object], *, back: str, onward: Callable[[str], str]
) -> ResponseReturnValue:
    """`work` runs with no request. `onward` makes an address from the errand's id, which `result_of` takes."""
    return redirect(url_for("progress.page", id=site().errands.begin(title, work, back, onward)), 303)


def result_of(id: str, kind: type[R]) -> R:
    found = site().errands.find(id)
    return found.result if found and isinstance(found.result, kind) else abort(410, _GONE)


@progress.get("/<id>")
def page(id: str) -> ResponseReturnValue:
    found = site().errands.find(id) or abort(410, _GONE)
    if not found.has_ended.wait(PATIENCE):
        return render_template("host/progress.html", errand=found), {"Refresh": "0"}
    if found.failure:
        return render_template("host/progress.html", errand=found), 422
    return redirect(found.onward, 303)
