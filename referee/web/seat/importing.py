"""A seat's own files: importing its forces, unseen by the host, and fetching a saved position."""

import json
from collections.abc import Sequence
from functools import partial

from flask import abort, redirect, request, url_for
from flask.typing import ResponseReturnValue

from referee.engine import events
from referee.engine.actions.debrief import IMPORT_KEY
from referee.engine.actions.position import SavedPosition
from referee.engine.errors import Refusal
from referee.engine.forms.fields import Values
from referee.engine.game import Scenario
from referee.engine.play.table import Table
from referee.engine.state.world import View
from referee.engine.things import TABLE, UMPIRE
from referee.engine.words import count, slug
from referee.importers.forces.mapping import ImportTarget
from referee.importers.scenarios import scenario_text
from referee.store.owned.scenario_store import ScenarioStore
from referee.web.access import is_host, visitor, with_view
from referee.web.seat.files import attachment
from referee.web.seat.play import pages, seat_page
from referee.web.site import site
from referee.web.uploads.preview import preview
from referee.web.uploads.revisits import revisitable


def add_imported(t: Table, units: Sequence[Values]) -> None:
    t.game.add_units(t, units)
    added = [thing for thing in t.changes.values() if thing and thing.id not in t.things.by_id]
    for viewer in t.everyone:
        if own := sum(unit["side"] == viewer for unit in units):
            t.tell(viewer, f"{t.side_name(t.side)} imported {count(own, 'unit')} of yours.", style="notice")
        # Counted from what each may see, so that hidden units add nothing to an enemy's log.
        if seen := sum(thing.side not in ("", viewer) and thing.disclose(viewer, t) is not None for thing in added):
            t.tell(viewer, f"{t.side_name(t.side)} added {count(seen, 'piece')} to the board.", style="notice")
    t.trigger(events.forces_imported, things=[thing.id for thing in added])


def _import_target(view: View) -> ImportTarget:
    present = frozenset((thing.side, slug(thing.name)) for thing in view.things.by_id.values() if view.owns(thing))
    return ImportTarget.forces(view.game, view.settings.sides, view.box, view.viewer if view.is_side else "", present)


@pages.route("/import", methods=["GET", "POST"])
@revisitable(seat=lambda: (visitor().open_game.id, visitor().token, visitor().viewer))
def import_forces() -> ResponseReturnValue:
    who = visitor()
    if who.viewer == TABLE:
        abort(403, "The table view has no forces. Import them from a side's own seat.")
    if request.form.get("seat", who.viewer) != who.viewer:
        abort(409, "That page belongs to another seat than the one this phone now holds.")
    with who.open_game.lock:
        target = _import_target(who.view)
    # Reading a large file takes a while, and the game need not stand still for it.
    found = preview(target)
    with who.open_game.lock:
        seq = request.form.get("seq", who.view.seq, type=int)
        found.check_against(who.view, side=who.viewer)
        try:
            if found.is_confirmed:
                who.open_game.run(
                    partial(add_imported, units=found.reading.units), who.viewer, f"{IMPORT_KEY}{seq}/{found.seal}"
                )
                return redirect(url_for(".forces"), 303)
        except Refusal as refusal:
            found.refusal = refusal
        carry = [("seat", who.viewer), ("seq", seq)]
        return seat_page("host/seat_import.html", who.view, preview=found, carry=carry)


def _saved(view: View) -> SavedPosition | None:
    return next(view.newest_first(SavedPosition), None)


@pages.get("/position")
@with_view
def position(view: View) -> str:
    return seat_page("host/position.html", view, saved=_saved(view))


@pages.post("/position/file")
@with_view
def position_file(view: View) -> ResponseReturnValue:
    seen = _saved(view)
    state = visitor().open_game.state
    if not seen or request.form.get("saved") != seen.id:
        abort(409, "That position is not saved, or a later one has replaced it.")
    saved = state.view(UMPIRE).get(SavedPosition, state.true_id(view.viewer, seen.id) or "")
    scenario = Scenario(
        "",
        view.game.id,
        saved.name,
        view.settings.about,
        view.settings.practice,
        view.settings.sides,
        json.loads(saved.options),
        position=json.loads(saved.things),
    )
    if "keep" in request.form and is_host():
        return redirect(url_for("builder.page", scenario=ScenarioStore(site().store.database).add(scenario)), 303)
    return attachment(scenario_text(scenario), "referee-position.toml", "application/toml")
