"""Downloads, and the host's pages for exports and backups."""

import json
from collections.abc import Iterable
from datetime import date

from flask import Blueprint, Response, abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from referee.engine.errors import Refusal
from referee.engine.forms.fields import read_all, text
from referee.engine.state.world import View
from referee.engine.things import UMPIRE
from referee.engine.words import count
from referee.store import archive, backup, overview, transfer
from referee.web.access import open_game_or_404, require_host, takes_files_of, visitor, with_view
from referee.web.seat.api import view_data
from referee.web.seat.play import pages
from referee.web.site import site
from referee.web.uploads.revisits import revisitable

files = Blueprint("files", __name__, url_prefix="/host")
files.before_request(require_host)


def attachment(body: str | bytes | Iterable[bytes], name: str, mimetype: str) -> Response:
    """`name` is ours, never a user's text."""
    return Response(body, mimetype=mimetype, headers={"Content-Disposition": f'attachment; filename="{name}"'})


def _whole_game(id: str) -> Response:
    return attachment(transfer.export_game(site().store, id), "referee-game.jsonl", "application/jsonl")


@pages.get("/download")
@with_view
def download(view: View) -> Response:
    data = {
        **view_data(view),
        "log": [{"seq": entry.seq, "text": entry.text} for entry in filter(view.hears, view.log)],
    }
    return attachment(json.dumps(data, ensure_ascii=False, indent=1), "referee-view.json", "application/json")


@pages.post("/export")
def export() -> Response:
    if visitor().role != UMPIRE:
        abort(403, "Only the umpire or the host may export the whole game.")
    return _whole_game(visitor().open_game.id)


@files.route("/games/<game>/files", methods=["GET", "POST"])
def game_files(game: str) -> ResponseReturnValue:
    open_game = open_game_or_404(game)
    refusal = None
    if "export" in request.form:
        return _whole_game(game)
    if request.method == "POST":
        try:
            if "title" in request.form:
                site().store.rename(game, read_all([text("title", "Name")], {"title": request.form["title"]})["title"])
                return redirect(request.path, 303)
            restored = transfer.restore(site().store, game, request.form.get("turn", 0, type=int))
            return redirect(url_for("host.open_game", game=restored), 303)
        except Refusal as error:
            refusal = error
    context = {"game": game, "title": open_game.title, "turns": overview.turn_starts(site().store.database, game)}
    return render_template("files/game.html", refusal=refusal, **context), 422 if refusal else 200


@files.route("/import", methods=["GET", "POST"])
@takes_files_of(archive.MAX_BYTES)
@revisitable()
def import_game() -> ResponseReturnValue:
    if request.method != "POST":
        return render_template("files/import.html")
    try:
        if not (upload := request.files.get("file")):
            raise Refusal("Choose a file.")
        found = archive.read(upload.stream)
        if "verify" in request.form:
            return render_template("files/import.html", whole=count(len(found.records), "entry", "entries"))
        return redirect(url_for("host.open_game", game=transfer.import_game(site().store, found).id), 303)
    except Refusal as refusal:
        return render_template("files/import.html", refusal=refusal), 422


@files.route("/everything", methods=["GET", "POST"])
@takes_files_of(archive.MAX_BYTES)
@revisitable()
def everything() -> ResponseReturnValue:
    if request.method != "POST":
        return render_template("files/everything.html")
    if "back-up" in request.form:
        name = f"referee-backup-{date.today()}.sqlite3"
        return attachment(backup.whole(site().store), name, "application/vnd.sqlite3")
    try:
        if not (upload := request.files.get("file")):
            raise Refusal("Choose a file.")
        flash(str(backup.restore(site().store, upload.stream, replacing="replace" in request.form)))
    except Refusal as refusal:
        return render_template("files/everything.html", refusal=refusal), 422
    return redirect(url_for("front.index"), 303)
