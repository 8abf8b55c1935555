"""The host's pages: the first page, and new games."""

import secrets
from dataclasses import replace
from typing import Any

from flask import Blueprint, abort, flash, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue

from referee.engine.errors import Invalid, Refusal
from referee.engine.forms.fields import Field, choice, flag, read_all, text
from referee.engine.game import Scenario
from referee.engine.running.start import Setup
from referee.engine.things import TABLE, UMPIRE
from referee.importers.scenarios import shipped, starting_points
from referee.rules import games
from referee.rules.named_forces import with_order_of_battle
from referee.store.commanders import has_left, seat_name
from referee.store.overview import overviews
from referee.store.owned.scenario_settings import option_fields
from referee.web import forms
from referee.web.access import is_host, keeps_box, open_game_or_404, phone_seats, require_host
from referee.web.host.box import first_charts, fullest_first
from referee.web.host.builder import own_scenario, preview_for, scenario_store
from referee.web.host.seating import invitation_to
from referee.web.join import seat_this_browser
from referee.web.site import site
from referee.web.uploads.preview import Preview, carried
from referee.web.uploads.revisits import revisitable

front = Blueprint("front", __name__)
host = Blueprint("host", __name__, url_prefix="/host")
host.before_request(require_host)
_MODES = {"table": "One shared board", "blind": "Double-blind"}


@front.get("/health")
def health() -> dict[str, str]:
    return {"status": "ok"}


@front.get("/")
def index() -> ResponseReturnValue:
    if token := request.args.get("host"):
        if not secrets.compare_digest(token.encode(), site().host_token.encode()):
            abort(403, "That link is from an earlier start. Use the one that Referee printed this time.")
        session["host"] = True
        session.permanent = True
        return redirect(url_for(".index"))
    if is_host():
        return render_template(
            "host/index.html",
            saved=overviews(site().store),
            games=fullest_first(),
            titles=games(),
            scenarios=shipped().values(),
            own=[row for row in scenario_store().rows() if not row.deleted],
            first_charts=first_charts,
        )
    held = [(site().store.open(seat.game), seat) for seat in phone_seats().values() if not seat.is_deleted]
    held = [(game, seat) for game, seat in held if not has_left(game, seat)]
    key = site().box_key if keeps_box() else None
    if len(held) == 1 and not key:
        return redirect(url_for("phone.home", joined=held[0][0].id))
    seats = [(game, seat_name(game.view(UMPIRE), seat.role)) for game, seat in held]
    return render_template("welcome.html", seats=seats, box=key.onward if key else "")


def _scenario(id: str) -> Scenario:
    return starting_points().get(id) or own_scenario(id)


def _new_game_fields(scenario: Scenario) -> list[Field]:
    game = games()[scenario.game]
    modes = {mode: _MODES[mode] for mode in game.modes}
    mode = next((each for each in modes if each == request.args.get("mode")), "table")
    return [
        text("title", "Name of this game", default=site().store.free_title(scenario.title)),
        choice("mode", "Way to play", modes, default=mode, hidden=len(modes) == 1 or bool(scenario.position)),
        flag("solo", "Solo: one screen plays both sides"),
        choice("computer", "The computer plays", scenario.sides or game.sides, optional=True, empty="Neither side"),
        *option_fields(site().store, scenario),
    ]


def _forces(scenario: Scenario) -> Preview | None:
    has_file = any(file.filename for file in request.files.values()) or request.form.get("in:text", "").strip()
    return preview_for(scenario) if has_file or "in:data" in request.form else None


def _preview_page(found: Preview) -> str:
    context = {"heading": "Check your forces", "home": request.path, "verb": "Start with"}
    return render_template("host/import.html", preview=found, carry=carried(), **context)


@host.route("/new/<id>", methods=["GET", "POST"])
@revisitable()
def new_game(id: str) -> ResponseReturnValue:
    scenario = _scenario(id)
    raw = forms.raw_values(request.form)
    fields = _new_game_fields(scenario)
    context = dict[str, Any]()
    found: Preview | None = None
    if request.method == "POST":
        try:
            values = read_all(fields, raw)
            title, mode, solo, computer = (values.pop(name) for name in ("title", "mode", "solo", "computer"))
            site().store.check_title(title)
            chosen = replace(scenario, options=values)
            if found := _forces(chosen):
                if not found.is_confirmed:
                    return _preview_page(found)
                chosen = with_order_of_battle(chosen, found.reading.units)
            made = site().store.create(Setup(chosen, mode, solo, title=title, computer=computer or ""))
            first = next(iter(made.tokens))
            if solo:
                return redirect(url_for("solo.home", game=made.id, side=first), 303)
            is_here = computer and "on_phone" not in request.form
            return seat_this_browser(made.id, first) if is_here else invitation_to(made.id, first)
        except Refusal as refusal:
            if found:
                found.refusal = refusal
                return _preview_page(found)
            context = {"refusal": refusal}
    errors = context["refusal"].errors if isinstance(context.get("refusal"), Invalid) else {}
    context["missing"] = (
        [] if scenario.practice else [c for c in first_charts(games()[scenario.game]) if not c.is_complete]
    )
    page = render_template("host/new.html", scenario=scenario, controls=forms.controls(fields, raw, errors), **context)
    return page, 422 if "refusal" in context else 200


@host.get("/games/<game>")
def open_game(game: str) -> ResponseReturnValue:
    open_game = open_game_or_404(game)
    view = open_game.view(TABLE)
    if open_game.solo:
        return redirect(url_for("solo.home", game=game, side=view.sides[0]))
    if view.settings.computer:
        return seat_this_browser(game, view.enemy(view.settings.computer))
    return redirect(url_for("table.home", game=game))


@host.post("/games/<game>/deleted")
def set_deleted(game: str) -> ResponseReturnValue:
    title = open_game_or_404(game).title
    is_deleting = request.form.get("deleted") == "yes"
    site().store.set_deleted(game, is_deleting)
    flash(f"“{title}” is deleted. Deleted games, below, can bring it back." if is_deleting else f"“{title}” is back.")
    return redirect(url_for("front.index"), 303)
