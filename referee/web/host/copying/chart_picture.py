"""A chart's picture: choosing it, marking its corners and ruling it. Each step is a part of the editor's page.

The editor is never left, so what is typed there stays. Nothing is stored before the last step.
"""

import hashlib
from dataclasses import dataclass, replace
from itertools import count
from pathlib import PurePath
from typing import TYPE_CHECKING, Any

from flask import Blueprint, Response, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from referee.engine.errors import Refusal
from referee.importers.pictures.chart_ruling import MAX_LINES, Ruling
from referee.importers.pictures.decoding import MAX_BYTES, Picture, decoded, written
from referee.importers.progress import Progress
from referee.rules.aids import AidChart
from referee.store.owned import scans
from referee.web.access import require_box, takes_files_of
from referee.web.host.chart_editor import chart_or_404
from referee.web.host.progress import errand, result_of
from referee.web.pictures import jpeg_response
from referee.web.site import site

if TYPE_CHECKING:
    from referee.importers.pictures.chart_corners import Straightened

chart_picture = Blueprint("chart_picture", __name__, url_prefix="/host/box/<rules>/charts/<chart>")
chart_picture.before_request(require_box)
THUMBNAIL = (320, 320)
_NAME_LENGTH = 60
_CHOSEN = ("upload", "aid", "v")
_MARKED = (*_CHOSEN, "corners", "turns")
"""The arguments that say which picture a step is about, and what has been marked on it."""
_DAMAGED = "That page was damaged on its way. Choose the picture again."


@dataclass(frozen=True)
class Upload:
    name: str
    picture: Picture


@dataclass(frozen=True)
class Kept:
    """The picture that a chart has in the box."""

    version: str
    ruling: Ruling
    seal: str
    """It changes with the picture and with its ruling."""


def _seal(version: str, ruling: Ruling) -> str:
    return hashlib.sha256(repr((version, ruling.points)).encode()).hexdigest()[:12]


@chart_picture.app_template_global("kept_picture")
def _kept(rules: str, chart: str) -> Kept | None:
    scan = scans.find(site().store.database, scans.chart_shelf(rules), chart)
    if not scan:
        return None
    ruling = Ruling.from_points(scan.points)
    return Kept(scan.version, ruling, _seal(scan.version, ruling))


def _arguments(names: tuple[str, ...]) -> dict[str, Any]:
    return {name: request.args[name] for name in names if name in request.args}


def _numbers(text: str) -> list[float]:
    try:
        return [float(each) for each in text.split()]
    except ValueError:
        abort(400, _DAMAGED)


def _chosen(rules: str, chart: AidChart) -> Picture:
    """An upload, an aid, or else the chart's own picture."""
    if "upload" in request.args:
        return result_of(request.args["upload"], Upload).picture
    shelf = scans.aid_shelf(rules) if "aid" in request.args else scans.chart_shelf(rules)
    name = request.args.get("aid", chart.id)
    scan, jpeg = scans.find(site().store.database, shelf, name), scans.jpeg(site().store.database, shelf, name)
    if not (scan and jpeg) or scan.version != request.args.get("v"):
        abort(410, "That picture has been removed or replaced meanwhile. Choose it again.")
    return Picture(jpeg, scan.width, scan.height)


def _straightened(source: Picture) -> "Straightened":
    from referee.importers.pictures.chart_corners import require_legible, straightened

    numbers = _numbers(request.args["corners"])
    corners = list(zip(numbers[::2], numbers[1::2], strict=False))
    straight = straightened(source.image(), corners, request.args.get("turns", 0, type=int))
    require_legible(straight.image.crop(straight.cells))
    return straight


def _marked(rules: str, chart: AidChart) -> Picture:
    source = _chosen(rules, chart)
    return written(_straightened(source).image) if "corners" in request.args else source


def _step(name: str, rules: str, chart: AidChart, **context: Any) -> str:
    return render_template(f"copying/chart_{name}.html", rules=rules, chart=chart, **context)


def _choosing(rules: str, chart: AidChart) -> str:
    database, shelf = site().store.database, scans.aid_shelf(rules)
    aids = {name: scan for name in sorted(scans.names(database, shelf)) if (scan := scans.find(database, shelf, name))}
    return _step("choose", rules, chart, aids=aids)


def _ruling_step(rules: str, chart: AidChart, ruling: Ruling, **context: Any) -> str:
    return _step("ruling", rules, chart, ruling=ruling, marked=_arguments(_MARKED), most=MAX_LINES, **context)


def _proposed(rules: str, chart: AidChart) -> Ruling:
    from referee.importers.pictures.chart_lines import proposed

    ruling = proposed(_straightened(_chosen(rules, chart)))
    ours = [len(each) for each in chart.layout(site().store.box(rules))]
    found = [len(ruling.rows) - 2, len(ruling.columns) - 2]
    return replace(ruling, is_turned=found != ours and (found == ours[::-1] or ours[0] == found[1] == 1))


def _upload(rules: str, chart: AidChart) -> ResponseReturnValue:
    file = request.files.get("file") or abort(400, _DAMAGED)
    data = file.read()
    stem = "".join(filter(str.isprintable, PurePath(file.filename or "").stem)).strip()[:_NAME_LENGTH]
    # A camera's own name for a file says nothing.
    name = chart.title if "is_photograph" in request.form or not stem else stem

    def read(progress: Progress) -> Upload:
        from referee.importers.pictures.chart_corners import require_legible

        image = decoded(data)
        require_legible(image)
        return Upload(name, written(image))

    here = url_for(".step", rules=rules, chart=chart.id)
    back = url_for("editor.page", rules=rules, chart=chart.id)
    return errand("Reading the picture", read, back=back, onward=lambda id: f"{here}?upload={id}")


def _new_aid(rules: str) -> dict[str, Picture]:
    """The whole of an upload, for its other tables, unless it is there already."""
    if "upload" not in request.args:
        return {}
    upload = result_of(request.args["upload"], Upload)
    database, shelf = site().store.database, scans.aid_shelf(rules)
    held = {name: scans.find(database, shelf, name) for name in scans.names(database, shelf)}
    if any(scan and scan.version == upload.picture.version for scan in held.values()):
        return {}
    names = (f"{upload.name} {n}" if n > 1 else upload.name for n in count(1))
    return {next(name for name in names if name not in held): upload.picture}


def _keep(rules: str, chart: AidChart) -> ResponseReturnValue:
    form = request.form
    ruling = Ruling(_numbers(form.get("rows", "")), _numbers(form.get("columns", "")), "turned" in form).checked()
    picture = replace(_marked(rules, chart), points=ruling.points)
    with site().store.database.writing() as session:
        other = _kept(rules, chart.id)
        if other and other.seal not in (form.get("was"), _seal(picture.version, ruling)):
            return _ruling_step(rules, chart, ruling, other=other), 409
        scans.put(session, scans.aid_shelf(rules), _new_aid(rules))
        scans.put(session, scans.chart_shelf(rules), {chart.id: picture})
    return _step("panel", rules, chart)


def _remove(rules: str, chart: AidChart) -> ResponseReturnValue:
    kept = _kept(rules, chart.id)
    if kept and kept.seal != request.form.get("was"):
        warning = "Nothing was removed: the picture was changed elsewhere, to this one."
        return _step("panel", rules, chart, warning=warning), 409
    scans.remove(site().store.database, scans.chart_shelf(rules), chart.id)
    return _step("panel", rules, chart)


def _remove_aid(rules: str, chart: AidChart) -> ResponseReturnValue:
    database, shelf, name = site().store.database, scans.aid_shelf(rules), request.form.get("aid", "")
    if (scan := scans.find(database, shelf, name)) and scan.version == request.form.get("v"):
        scans.remove(database, shelf, name)
    return redirect(url_for(".step", rules=rules, chart=chart.id), 303)


def _shown(rules: str, chart: AidChart) -> str:
    if "corners" in request.args:
        return _ruling_step(rules, chart, _proposed(rules, chart))
    if not (chosen := _arguments(_CHOSEN)):
        return _choosing(rules, chart)
    _chosen(rules, chart)
    if chosen.keys() == {"v"} and (kept := _kept(rules, chart.id)):
        return _ruling_step(rules, chart, kept.ruling)
    return _step("corners", rules, chart, chosen=chosen)


_DOINGS = {"upload": _upload, "keep": _keep, "remove": _remove, "remove-aid": _remove_aid}


@chart_picture.route("/picture", methods=["GET", "POST"])
@takes_files_of(MAX_BYTES)
def step(rules: str, chart: str) -> ResponseReturnValue:
    declared = chart_or_404(rules, chart)
    try:
        if request.method != "POST":
            return _shown(rules, declared)
        return (_DOINGS.get(request.form.get("do", "")) or abort(400, _DAMAGED))(rules, declared)
    except Refusal as refusal:
        abort(422, str(refusal))


@chart_picture.get("/picture.jpg")
def image(rules: str, chart: str) -> Response:
    try:
        picture = _marked(rules, chart_or_404(rules, chart))
    except Refusal as refusal:
        abort(422, str(refusal))
    if "small" in request.args:
        small = picture.image()
        small.thumbnail(THUMBNAIL)
        picture = written(small)
    return jpeg_response(picture.jpeg)
