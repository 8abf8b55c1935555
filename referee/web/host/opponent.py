"""Games against the computer: which sides it can play, and another game when one is over."""

from dataclasses import replace
from functools import cache

from flask import Blueprint, abort
from flask.typing import ResponseReturnValue

from referee.engine.computer import player
from referee.engine.errors import Refusal
from referee.engine.game import Scenario
from referee.engine.play.turns import Turn
from referee.engine.running.match import Match
from referee.engine.running.start import Setup
from referee.engine.state.facts import Record
from referee.engine.state.world import View
from referee.importers.scenarios import shipped
from referee.rules import games
from referee.web.access import visitor
from referee.web.join import seat_this_browser
from referee.web.seat.play import pages
from referee.web.site import site

helpers = Blueprint("opponent", __name__)


@helpers.app_template_global()
@cache
def opponents(id: str) -> list[tuple[str, str, str]]:
    """For a shipped scenario: the name of each side that a person can take, the computer's side, and the mode."""
    scenario = shipped()[id]
    game = games()[scenario.game]
    mode = "blind" if "blind" in game.modes else "table"
    match = Match(game, bytes(32), {})
    match.run(Setup(scenario, mode), Record("", "host"))
    found = []
    for side in match.state.truth.sides:
        computer = match.state.truth.enemy(side)
        try:
            player.check(match.state.view(computer))
        except Refusal:
            continue
        found.append((match.state.truth.side_name(side), computer, mode))
    return found


@helpers.app_template_global()
def to_play_again(view: View) -> Scenario | None:
    """Only a practice scenario, since a seat needs no leave from the host for it."""
    scenario = shipped().get(view.settings.scenario)
    is_finished = view.settings.computer and view.is_side and view.one(Turn).over
    return scenario if is_finished and scenario and scenario.practice else None


@pages.post("/again")
def play_again() -> ResponseReturnValue:
    view = visitor().view
    scenario = to_play_again(view) or abort(403, "Only a finished practice game against the computer is played again.")
    store, settings = site().store, view.settings
    title = store.free_title(scenario.title)
    setup = Setup(replace(scenario, options=settings.options), settings.mode, title=title, computer=settings.computer)
    try:
        made = store.create(setup)
    except Refusal as refusal:
        abort(409, str(refusal))
    return seat_this_browser(made.id, view.viewer)
