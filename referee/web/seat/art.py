"""The counters' own art. A seat gets a face only through a unit that it knows."""

from collections.abc import Callable

from flask import Blueprint, Response, abort, g, url_for

from referee.engine.state.world import View
from referee.engine.things import Thing
from referee.store.owned import scans
from referee.web.access import visitor
from referee.web.pictures import picture_response
from referee.web.seat.play import pages
from referee.web.site import site

helpers = Blueprint("art", __name__)
_UNKNOWN = "You know of no such counter."


def _addresses(view: View) -> Callable[[Thing], str]:
    """A scenario file names its faces and does not carry them, so the box may lack one."""
    held = scans.names(site().store.database, scans.counter_shelf(view.game.id))
    forces = url_for(".forces")
    return lambda thing: f"{forces}/{thing.id}/art?v={thing.art}" if thing.art in held else ""


@helpers.app_template_global()
def art_of(view: View, thing: Thing) -> str:
    """The address of its face, or nothing."""
    if not thing.art:
        return ""
    if "art_of" not in g:
        g.art_of = _addresses(view)
    return str(g.art_of(thing))


@pages.get("/forces/<id>/art")
def art(id: str) -> Response:
    who = visitor()
    with who.open_game.lock:
        thing = who.view.lookup(id) or abort(404, _UNKNOWN)
    return picture_response(scans.counter_shelf(who.open_game.game.id), thing.art, _UNKNOWN)
