"""From a scanned or photographed counter sheet to a scenario's units: mark a block, cut it, and say what is what."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

from flask import Blueprint, Response, abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from PIL import Image

from referee.engine.errors import Refusal
from referee.engine.forms.fields import Field, Values, number, read_all
from referee.engine.game import Scenario
from referee.engine.words import count
from referee.importers.forces import misplaced, pictured, vetting
from referee.importers.pictures.decoding import MAX_BYTES, Picture, decoded, written
from referee.importers.progress import Progress
from referee.importers.scenarios import scenario_text
from referee.rules import game_named
from referee.store.owned import scans
from referee.store.owned.scenario_store import alone, put
from referee.web.access import require_box, takes_files_of
from referee.web.host.builder import forces_of, own_scenario
from referee.web.host.progress import errand, result_of
from referee.web.pictures import jpeg_response
from referee.web.site import site
from referee.web.uploads.revisits import revisitable

if TYPE_CHECKING:
    from referee.importers.pictures.counter_blocks import Block, Corners

counter_sheet = Blueprint("counter_sheet", __name__, url_prefix="/host/scenarios/<scenario>/sheet")
counter_sheet.before_request(require_box)
_FACES = ("front", "reverse")
_GRID = (number("rows", "Rows", 1, 200), number("columns", "Columns", 1, 200))
_SAID = ("side", "type", "nation")
_BLUR_ACROSS = 400
"""A sheet whose blur is more than one in so many of its length has no block worth marking."""


@dataclass
class Sheet:
    images: Sequence[Image.Image]
    """The front, and perhaps the reverse."""
    shown: Sequence[Picture]
    added: dict[tuple[float, float], str] = field(default_factory=dict)
    """The face that was taken from each place."""


@dataclass
class Cut:
    sheet_id: str
    sheet: Sheet
    blocks: Sequence["Block"]
    columns: int

    @property
    def shown(self) -> list[Picture]:
        return [block.whole for block in self.blocks]

    def faces(self, n: int) -> list[Picture]:
        """Its front, and its back unless that is blank. The reverse runs the other way."""
        row, column = divmod(n, self.columns)
        behind = (row + 1) * self.columns - 1 - column
        return [self.blocks[0].faces[n], *(back.faces[behind] for back in self.blocks[1:] if behind not in back.blanks)]

    def taken(self, scenario: Scenario) -> set[int]:
        """Those that the scenario has already, perhaps from another cut of the same place."""
        held, front = _fronts(scenario), self.blocks[0]
        found = {n for n, face in enumerate(front.faces) if face.version in held}
        return found | front.cells_at([place for place, face in self.sheet.added.items() if face in held])


def _fronts(scenario: Scenario) -> set[str]:
    return {pictured.face_of(unit, False) for unit in scenario.units}


def _page(template: str, scenario: Scenario, refusal: Refusal | None, **context: Any) -> ResponseReturnValue:
    context |= {"scenario": scenario, "game": game_named(scenario.game), "refusal": refusal}
    return render_template(f"copying/{template}.html", **context), 422 if refusal else 200


def _read_sheet(files: Sequence[bytes], progress: Progress) -> Sheet:
    from referee.importers.pictures.sharpness import require_sharp

    images = []
    for n, (face, file) in enumerate(zip(_FACES, files, strict=False)):
        progress(n / len(files), f"Reading the {face}")
        try:
            images.append(image := decoded(file))
            require_sharp(image, max(2, max(image.size) / _BLUR_ACROSS))
        except Refusal as refusal:
            raise Refusal(f"The {face}: {refusal}") from None
    return Sheet(images, [written(image) for image in images])


@counter_sheet.route("", methods=["GET", "POST"])
@takes_files_of(len(_FACES) * MAX_BYTES)
@revisitable()
def page(scenario: str) -> ResponseReturnValue:
    found = own_scenario(scenario)
    forces_of(found)
    if request.method == "GET":
        return _page("sheet", found, None)
    front, reverse = (request.files[face].read() if face in request.files else b"" for face in _FACES)
    try:
        if not front:
            raise Refusal("Choose a picture of the sheet's front.")
        return errand(
            "Reading the counter sheet",
            lambda progress: _read_sheet([front, reverse] if reverse else [front], progress),
            back=request.path,
            onward=lambda id: url_for(".block", scenario=scenario, id=id),
        )
    except Refusal as refusal:
        return _page("sheet", found, refusal)


def _corners(face: str) -> "Corners":
    try:
        corners = [(float(x), float(y)) for x, y in json.loads(request.values.get(face, ""))]
    except (ValueError, TypeError):
        corners = []
    if len(corners) != 4 or not all(0 <= each <= 1 for corner in corners for each in corner):
        raise Refusal(f"Mark the block's four corners on the {face}.")
    return corners


def _begin_cut(scenario: str, id: str, sheet: Sheet) -> ResponseReturnValue:
    from referee.importers.pictures.counter_blocks import cut

    marked = [(image, _corners(face)) for image, face in zip(sheet.images, _FACES, strict=False)]
    rows, columns = read_all(_GRID, {each.name: request.form.get(each.name) for each in _GRID}).values()
    kept: dict[str, Any] = {name: request.form.get(name) for name in (*_FACES, "rows", "columns")}
    return errand(
        "Cutting the counters",
        lambda progress: Cut(id, sheet, [cut(*each, rows, columns, progress) for each in marked], columns),
        back=url_for(".block", scenario=scenario, id=id, **kept),
        onward=lambda cut_id: url_for(".pick", scenario=scenario, id=cut_id, **kept),
    )


@counter_sheet.route("/<id>", methods=["GET", "POST"])
@revisitable()
def block(scenario: str, id: str) -> ResponseReturnValue:
    from referee.importers.pictures.counter_blocks import guessed_grid

    found, sheet, refusal = own_scenario(scenario), result_of(id, Sheet), None
    try:
        if "guess" in request.args:
            return list(guessed_grid(sheet.images[0], _corners("front")))
        if request.method == "POST":
            return _begin_cut(scenario, id, sheet)
    except Refusal as error:
        refusal = error
    held = _fronts(found)
    done = [place for place, face in sheet.added.items() if face in held]
    return _page("sheet_block", found, refusal, id=id, faces=list(zip(_FACES, sheet.shown, strict=False)), done=done)


def _picked(columns: Sequence[Field], cut: Cut) -> dict[int, Values]:
    """What the owner has said of each counter, by its place in the block."""
    try:
        picks = {int(n): dict(zip(_SAID, said, strict=True)) for n, said in json.loads(request.form["picks"]).items()}
    except (ValueError, TypeError, AttributeError):
        picks = {}
    if not picks or not all(0 <= n < len(cut.blocks[0].faces) for n in picks):
        raise Refusal("Say a side and a type, and then tap the counters that have them.")
    return {n: read_all(columns, {c.name: picks[n][c.name] for c in columns}) for n in sorted(picks)}


def _add(scenario: str, cut: Cut, picks: dict[int, Values]) -> None:
    with alone():
        found = own_scenario(scenario)
        target = forces_of(found)
        # A counter that the page showed as taken is wanted twice. Any other was taken from another tab.
        doubled = {n for n in cut.taken(found) & picks.keys() if str(n) not in request.form.get("taken", "").split()}
        faces = {n: cut.faces(n) for n in picks if n not in doubled}
        counters = [{**picks[n], "counter_art": " ".join(face.version for face in faces[n])} for n in faces]
        units = pictured.new_units(target, found.units, counters)
        vetting.try_adding(misplaced.bare_map(found, target.box), units)
        text = scenario_text(replace(found, units=[*found.units, *units]))
        pictures = {face.version: face for both in faces.values() for face in both}
        with site().store.database.writing() as session:
            scans.put(session, scans.counter_shelf(found.game), pictures)
            put(session, found.id, text)
        cut.sheet.added |= {cut.blocks[0].middles[n]: both[0].version for n, both in faces.items()}
    flash(f"{count(len(units), 'unit')} added." + (f" {len(doubled)} had been added meanwhile." if doubled else ""))


@counter_sheet.route("/<id>/counters", methods=["GET", "POST"])
@revisitable()
def pick(scenario: str, id: str) -> ResponseReturnValue:
    found, cut, refusal = own_scenario(scenario), result_of(id, Cut), None
    site().errands.find(cut.sheet_id)  # The sheet is still in use.
    columns = {name: column for name, column in forces_of(found).columns.items() if name in _SAID}
    if request.method == "POST":
        try:
            _add(scenario, cut, _picked(list(columns.values()), cut))
            return redirect(url_for(".block", scenario=scenario, id=cut.sheet_id), 303)
        except Refusal as error:
            refusal = error
    return _page("sheet_pick", found, refusal, id=id, cut=cut, columns=columns, taken=sorted(cut.taken(found)))


@counter_sheet.get("/<id>/<int:face>.jpg")
def picture(scenario: str, id: str, face: int) -> Response:
    found = result_of(id, object)
    shown = found.shown if isinstance(found, Sheet | Cut) else ()
    return jpeg_response(shown[face].jpeg if face < len(shown) else abort(404, "There is no such picture."))
