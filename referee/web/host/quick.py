"""Quick roll: any one procedure with its odds, with no game and no seat."""

from typing import Any

from flask import Blueprint, abort, render_template, request
from flask.typing import ResponseReturnValue

from referee.engine.actions.common import result_text
from referee.engine.errors import Invalid, Refusal
from referee.engine.game import Game
from referee.engine.play import odds
from referee.engine.steps import Procedure
from referee.importers.charts.dice import dice_from
from referee.rules import games
from referee.web import forms
from referee.web.host.box import fullest_first
from referee.web.site import site

quick = Blueprint("quick", __name__, url_prefix="/quick")


def _find(rules: str, id: str) -> tuple[Game, Procedure]:
    game = games().get(rules)
    if not game or id not in game.procedures:
        abort(404, "There is no such roll.")
    return game, game.procedures[id]


def _odds(game: Game, procedure: Procedure, raw: dict[str, Any]) -> odds.Odds | None:
    try:
        found = odds.procedure_odds(game, procedure, raw, site().store.box(game.id))
    except odds.TooManyWays:
        return odds.NOT_WORKED_OUT
    except Refusal:
        return None
    return odds.Odds([(result_text(result), chance) for result, chance in found.outcomes], found.practice)


@quick.get("")
def index() -> str:
    return render_template("quick/index.html", games=fullest_first())


@quick.route("/<rules>/<id>", methods=["GET", "POST"])
def roll(rules: str, id: str) -> ResponseReturnValue:
    game, procedure = _find(rules, id)
    raw = forms.only(procedure.fields, forms.raw_values(request.form))
    if "odds" in request.args:
        return render_template("play/odds.html", odds=_odds(game, procedure, raw))
    context: dict[str, Any] = {"game": game, "procedure": procedure, "odds": _odds(game, procedure, raw)}
    errors = {}
    if request.method == "POST":
        try:
            throw = dice_from(request.form.get("real-dice", ""))
            context["resolution"] = odds.resolve(game, procedure, raw, site().store.box(game.id), throw)
        except Refusal as refusal:
            context["refusal"] = refusal
            errors = refusal.errors if isinstance(refusal, Invalid) else {}
    page = render_template("quick/roll.html", controls=forms.controls(procedure.fields, raw, errors), **context)
    return page, 422 if "refusal" in context else 200
