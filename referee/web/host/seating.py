"""Seating phones, and adding commanders to a side."""

from collections import Counter

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from referee.engine.errors import Refusal
from referee.engine.state.commands import team
from referee.engine.state.questions import Deed
from referee.engine.things import TABLE, UMPIRE
from referee.store import commanders
from referee.store.seats import INVITATIONS
from referee.web.access import open_game_or_404, require_host
from referee.web.host.codes import code_for
from referee.web.site import site

seating = Blueprint("seating", __name__, url_prefix="/host/games/<game>/seats")
seating.before_request(require_host)


def _roles(game: str) -> dict[str, str]:
    """Commanders' names are announced, so everyone may read them here. Their commands are not."""
    open_game = open_game_or_404(game)
    open_game.catch_up()
    with open_game.lock:
        truth = open_game.view(UMPIRE)
        people = (side for side in truth.sides if side != truth.settings.computer)
        roles = (role for side in people for role in (side, *map(commanders.role_of, team(truth, side))))
        return {role: commanders.seat_name(truth, role) for role in roles} | {UMPIRE: "Umpire", TABLE: "Table view"}


def invitation_to(game: str, role: str, *, replacing: bool = False, is_new: bool = False) -> ResponseReturnValue:
    store = site().store
    seat = _roles(game)[role]
    side = role.partition("/")[0]
    # A program that plays by token holds no phone.
    with store.open(game).lock:
        has_acted = any(deed.action for deed in store.open(game).view(side).all(Deed, side))
    if not is_new and (has_acted or role in store.seats.phones(game)):
        store.open(game).announce(f"The host has invited another phone to a seat that is taken: {seat}.")
    for other in store.kin(game) if role != TABLE else ():
        other.announce(f"The host has invited a phone to this game as it was before or after a restore: {seat}.")
    token = store.seats.invite(game, role, replace=replacing)
    return redirect(url_for("seating.page", game=game, invitation=token), 303)


def _change(game: str) -> ResponseReturnValue:
    if (role := request.form.get("role", "")) not in _roles(game):
        abort(400, "There is no such seat.")
    open_game = open_game_or_404(game)
    if "add" in request.form:
        return invitation_to(game, commanders.add(open_game, role, request.form.get("name", "")), is_new=True)
    if "remove" in request.form:
        commanders.remove(open_game, role)
        return redirect(url_for(".page", game=game), 303)
    return invitation_to(game, role, replacing="replace" in request.form)


@seating.route("", methods=["GET", "POST"])
def page(game: str) -> ResponseReturnValue:
    refusal = None
    if request.method == "POST":
        try:
            return _change(game)
        except Refusal as error:
            refusal = error
    open_game = open_game_or_404(game)
    roles = _roles(game)
    names = open_game.view(TABLE).settings.sides.items()
    token = request.args.get("invitation", "")
    invited = site().store.seats.find(token, *INVITATIONS)
    invited = invited if invited and invited.role in roles else None
    html = render_template(
        "host/seats.html",
        game=game,
        title=open_game.title,
        roles=roles,
        computer=dict(names).get(open_game.view(TABLE).settings.computer),
        sides={} if open_game.solo else {side: name for side, name in names if side in roles},
        phones=Counter(site().store.seats.phones(game)),
        invited=invited,
        code=code_for(url_for("join.invitation", token=token)) if invited else None,
        refusal=refusal,
    )
    return html, 422 if refusal else 200
