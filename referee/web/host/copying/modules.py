"""Importing a VASSAL module: choosing the file, and the preview in which its owner says what is what."""

import shutil
import tempfile
import weakref
from typing import IO

from flask import Blueprint, Response, abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from referee.engine.errors import Refusal
from referee.engine.game import Game, Scenario
from referee.engine.map import painting
from referee.engine.words import count, listed
from referee.importers.progress import Progress
from referee.importers.scenarios import scenario_text, starting_points
from referee.importers.vassal import limits, map_choice
from referee.importers.vassal.draft import LEFT_OUT, Draft
from referee.importers.vassal.module import read_module
from referee.importers.vassal.offer import Offer
from referee.store.owned import modules as stored
from referee.web.access import require_box, takes_files_of
from referee.web.host.box import get_ready, readying, title_or_404
from referee.web.host.builder import scenario_store
from referee.web.host.progress import errand, result_of
from referee.web.pictures import jpeg_response
from referee.web.seat.map import sheet_names
from referee.web.site import site
from referee.web.uploads.revisits import revisitable

modules = Blueprint("modules", __name__, url_prefix="/host/modules/<rules>")
modules.before_request(require_box)


def _starts(game: Game) -> dict[str, Scenario]:
    """The empty game first. Our practice values must not pass for the game's."""
    found = {id: each for id, each in starting_points().items() if each.game == game.id and not each.practice}
    return {game.id: found[game.id], **found}


def _draft(offer: Offer, answers: map_choice.Answers) -> Draft:
    return Draft(offer, list(sheet_names(offer.game)), site().store.box(offer.game.id), answers)


def _offer(file: IO[bytes], save: bytes, start: Scenario, progress: Progress) -> Offer:
    try:
        offer = Offer(read_module(file, save, progress), start, progress)
        progress(0.9, "Reading the map")
        for each in Draft(offer, list(sheet_names(offer.game)), {}, {}).maps.values():
            offer.picture_of(each.surface)
    except BaseException:
        file.close()
        raise
    weakref.finalize(offer, file.close)
    return offer


def _begin(game: Game) -> ResponseReturnValue:
    upload, saved = request.files.get("module"), request.files.get("save")
    if not upload:
        raise Refusal("Choose the module too: a saved game holds no pictures." if saved else "Choose a module.")
    start = _starts(game).get(request.form.get("start", "")) or _starts(game)[game.id]
    save = saved.read(limits.SAVE.most * limits.MB + 1) if saved else b""
    if saved and not save:
        raise Refusal("The saved game is an empty file.")
    # It outlives the request, and may be too large to hold in memory.
    file = tempfile.TemporaryFile()  # noqa: SIM115
    shutil.copyfileobj(upload.stream, file)
    return errand(
        "Reading the module",
        lambda progress: _offer(file, save, start, progress),
        back=url_for(".page", rules=game.id, start=start.id),
        onward=lambda id: url_for(".preview", rules=game.id, errand=id),
    )


@modules.route("", methods=["GET", "POST"])
@takes_files_of((limits.FILE.most + limits.SAVE.most) * limits.MB)
@revisitable()
def page(rules: str) -> ResponseReturnValue:
    game = title_or_404(rules)
    refusal = None
    if request.method == "POST":
        try:
            return _begin(game)
        except Refusal as error:
            refusal = error
    html = render_template("copying/module.html", game=game, starts=_starts(game), limits=limits, refusal=refusal)
    return html, 422 if refusal else 200


def _store(draft: Draft) -> str:
    made = draft.made()
    text = scenario_text(made.scenario) + repr([(name, each.version) for name, each in made.scans.items()])
    earlier = draft.offer.stored.get(text)
    if earlier and any(row.id == earlier and not row.deleted for row in scenario_store().rows()):
        flash("You have imported this already.")
        return earlier
    id = draft.offer.stored[text] = stored.keep(site().store, made)
    amounts = {"unit": len(made.scenario.units), "map": len(draft.maps), "chart picture": len(made.aids)}
    flash(f"Imported: {listed(count(number, noun) for noun, number in amounts.items() if number) or 'the rules'}.")
    return id


@modules.route("/<errand>", methods=["GET", "POST"])
@revisitable()
def preview(rules: str, errand: str) -> ResponseReturnValue:
    """Every answer is in the form, so two tabs share nothing."""
    offer = result_of(errand, Offer)
    # A tick comes after a hidden field that stands for no tick.
    draft = _draft(offer, {name: values[-1] for name, values in request.form.lists()})
    refusal = None
    if "confirm" in request.form:
        try:
            id = _store(draft)
            get_ready(readying(offer.game.id)._replace(scenario=id))
            endpoint = "ratings.page" if any(unit["counter_art"] for unit in draft.units) else "ready.page"
            return redirect(url_for(endpoint, scenario=id), 303)
        except Refusal as error:
            refusal = error
    html = render_template(
        "copying/module_preview.html",
        game=offer.game,
        offer=offer,
        draft=draft,
        answers=draft.answers,
        sheets=sheet_names(offer.game),
        box_has_map=stored.has_map(site().store, offer.game.id),
        picture=lambda name: url_for(".picture", rules=rules, errand=errand, name=name),
        place=map_choice.place,
        runs=painting.RUNS,
        left_out=LEFT_OUT,
        refusal=refusal,
    )
    return html, 422 if refusal else 200


@modules.get("/<errand>/<name>")
def picture(rules: str, errand: str, name: str) -> Response:
    offer = result_of(errand, Offer)
    surface = next((each for found in offer.surfaces.values() for each in found if each.key == name), None)
    found = offer.picture_of(surface) if surface else offer.faces.get(name)
    found = found or next((each for each in offer.aids.values() if each.version == name), None)
    return jpeg_response((found or abort(404, "The module has no such picture.")).jpeg)
