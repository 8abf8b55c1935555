"""The painter's proposals from a scan. They are only ever sent to its page, which paints what the owner confirms."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from flask import request

from referee.engine.errors import Refusal
from referee.engine.map import alignment
from referee.engine.map.alignment import Fit
from referee.engine.map.painting import Painting, Sheet
from referee.importers.pictures.decoding import Picture
from referee.importers.progress import Progress
from referee.store.owned import scans
from referee.web.host.progress import PATIENCE
from referee.web.site import site

if TYPE_CHECKING:
    from referee.importers.pictures.hex_colours import HexColours


@dataclass(frozen=True)
class _Reading:
    """The slow part, which serves every later proposal from the same scan as it lies."""

    version: str
    seen: "HexColours"


def _aligned(shelf: str, name: str, sheet: Sheet) -> tuple[scans.Scan, Fit]:
    if not (scan := scans.find(site().store.database, shelf, name)):
        raise Refusal("There is no scan of this map. Upload one under “A scan to paint over”.")
    if not scan.points:
        raise Refusal("The scan is not aligned yet. Tap “Align it”, under “A scan to paint over”.")
    try:
        return scan, alignment.checked(scan.points, sheet.grid)
    except Refusal:
        raise Refusal("The scan was aligned on another grid than the map now has. Tap “Align it” again.") from None


def _begin(shelf: str, name: str, scan: scans.Scan, sheet: Sheet, fit: Fit) -> str:
    picture = Picture(scans.jpeg(site().store.database, shelf, name) or b"", scan.width, scan.height)

    def work(progress: Progress) -> _Reading:
        from referee.importers.pictures import hex_colours

        return _Reading(picture.version, hex_colours.read(picture.image(), sheet, fit, progress))

    back = request.path.removesuffix("/proposals")
    return site().errands.begin("Reading the scan", work, back, lambda id: back)


def proposals(shelf: str, name: str, painted: Painting) -> dict[str, Any]:
    """Or how far the reading has got. The page then asks again, giving the `errand` that it was told."""
    from referee.importers.pictures import terrain_proposals as proposing

    if not (sheet := painted.sheets.get(name)):
        raise Refusal("Give the map's size first.")
    scan, fit = _aligned(shelf, name, sheet)
    id = request.form.get("errand", "")
    while True:
        if errand := site().errands.find(id):
            if not errand.has_ended.wait(PATIENCE):
                return {"errand": id, "done": errand.done, "doing": errand.doing}
            if errand.failure:
                raise Refusal(errand.failure)
            read = errand.result
            if isinstance(read, _Reading) and (read.version, read.seen.sheet, read.seen.fit) == (
                scan.version,
                sheet,
                fit,
            ):
                break
            scan, fit = _aligned(shelf, name, sheet)
        id = _begin(shelf, name, scan, sheet, fit)
    ruled_out = {word: set(request.form.get(word, "").split()) for word in proposing.REFUSALS}
    found = proposing.propose(read.seen, painted, ruled_out)
    return {
        "errand": id,
        "lists": {kind: [each[:3] for each in getattr(found, kind)] for kind in ("terrain", "coast", "rivers")},
        "remarks": found.remarks,
    }
