"""Writing the box file, and reading one in. Both are for the laptop alone."""

from dataclasses import dataclass

from flask import Blueprint, Response, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from referee.engine.errors import Refusal
from referee.engine.words import count, listed
from referee.importers import boxfile
from referee.importers.boxfile import Contents
from referee.rules import games
from referee.store.owned import box as stored
from referee.store.owned import box_pictures
from referee.web.access import require_host, takes_files_of
from referee.web.host.box import say_what_stayed, title_or_404, title_page
from referee.web.host.progress import errand, result_of
from referee.web.seat.files import attachment
from referee.web.site import site
from referee.web.uploads.revisits import revisitable

box_file = Blueprint("box_file", __name__, url_prefix="/host/box")
box_file.before_request(require_host)


@dataclass(frozen=True)
class Offered:
    titles: dict[str, Contents]


@box_file.get("/file")
def download() -> Response:
    return attachment(boxfile.box_text(stored.whole_box(site().store)), "referee-box.json", "application/json")


@box_file.route("/<rules>/file", methods=["GET", "POST"])
@takes_files_of(boxfile.MAX_BYTES)
@revisitable()
def read(rules: str) -> ResponseReturnValue:
    game = title_or_404(rules)
    if request.method != "POST":
        return redirect(url_for("box.title", rules=rules))
    try:
        if not (data := request.files["file"].read() if "file" in request.files else b""):
            raise Refusal("Choose a box file.")
        return errand(
            "Reading the box file",
            lambda progress: Offered(boxfile.read_box(data, progress)),
            back=url_for("box.title", rules=rules),
            onward=lambda id: url_for(".restore", rules=rules, errand=id),
        )
    except Refusal as refusal:
        return title_page(game, refusal)


@box_file.route("/<rules>/file/<errand>", methods=["GET", "POST"])
def restore(rules: str, errand: str) -> ResponseReturnValue:
    game = title_or_404(rules)
    store = site().store
    theirs = result_of(errand, Offered).titles
    clashes = [clash for id, each in theirs.items() for clash in stored.clashes(store, id, each.cells)]
    if request.method == "GET":
        return render_template("host/box_differences.html", game=game, titles=games(), clashes=clashes, theirs=theirs)
    seals = {*request.form.getlist("replace"), *request.form.get("all", "").split()}
    taken, kept = {}, []
    for id, each in theirs.items():
        homes, scenarios = stored.place_scenarios(store, each.scenarios)
        pictures, differing = box_pictures.lacking(store.database, id, each.pictures, homes)
        taken[id] = Contents(stored.agreed(store, id, each.cells, seals), scenarios, pictures)
        kept += differing
    read_in = {
        "value": stored.restore_box(store, taken),
        "scenario": sum(len(each.scenarios) for each in taken.values()),
        "picture": sum(each.picture_count for each in taken.values()),
    }
    flash(f"Read in: {listed(count(number, noun) for noun, number in read_in.items())}.")
    say_what_stayed(sum(clash.seal not in seals for clash in clashes))
    if kept:
        flash(f"You have another picture of {listed(kept)}, and yours stayed. To take the file's, remove yours first.")
    return redirect(url_for("box.title", rules=rules), 303)
