"""Trying an action in every segment of a turn, for both sides, and leaving the game as it was."""

import random
from functools import partial
from unittest import mock

from referee.engine.errors import Refusal
from referee.engine.play import timing
from referee.engine.play.turns import Turn
from referee.engine.running import offers
from referee.engine.running.runner import Runner
from tests.support.bot import fill
from tests.support.impatient import likely_hexes


class _Taken(Exception):
    """The action has passed every check, and is about to change the game."""


def refusal_of(act):
    """Why `act` is refused, or None if it would be taken."""
    with mock.patch.object(Runner, "commit", side_effect=_Taken):
        try:
            act()
        except Refusal as refusal:
            return refusal
        except _Taken:
            return None
    raise AssertionError("Nothing was tried.")


def enter(play, phase):
    """Put the game in a phase, even one that would pass by itself."""
    play.run(lambda t: t.change(t.one(Turn), phase=phase, ready=()))


def roles(play):
    """The Initiative player is "I", and the other "R"."""
    first = play.view().one(Turn).initiative or play.view().sides[0]
    return {"I": first, "R": play.view().enemy(first)}


def slots(who, *phases):
    return {(phase, role) for phase in phases for role in who}


def own_actions(game):
    return {id for id, action in game.actions.items() if action.is_play} - {
        "concede",
        "next-phase",
        "pass",
        "stop-passing",
        "propose-end",
        "roll",
    }


def _is_in_sequence(play, side, id):
    """By the menus. Where its form can be filled in, a submission must agree."""
    view = play.view(side)
    outside = view.game.timetable_rows[id].otherwise
    found = timing.objection(view, side, id)
    is_open = not (found and found.reason == outside)
    action = view.game.actions[id]
    if offers.offer(view, action, {}):
        assert is_open or action not in offers.usable(view, now=True), f"{id} is on {side}'s home page."
        fields = fill(partial(offers.form, view, action), random.Random(0), likely_hexes(view))
        refusal = refusal_of(partial(play.submit, side, id, **fields))
        assert is_open or refusal, f"{side}'s {id} is taken out of sequence."
        assert not (is_open and refusal and outside and outside in str(refusal)), f"{side}'s {id} is refused."
    return is_open


def when_allowed(play, phases, arrange=lambda play: None):
    """For each action, the phases and roles in which the sequence of play lets it be taken."""
    allowed = {id: set() for id in own_actions(play.state.game)}
    for phase in phases:
        enter(play, phase)
        arrange(play)
        for role, side in roles(play).items():
            for id in sorted(allowed):
                if _is_in_sequence(play, side, id):
                    allowed[id].add((phase, role))
    return allowed


def when_taken(play, phases, act, arrange=lambda play: None):
    """The phases and roles in which `act(play, side)` passes every check."""
    taken = set()
    for phase in phases:
        enter(play, phase)
        arrange(play)
        taken |= {(phase, role) for role, side in roles(play).items() if not refusal_of(partial(act, play, side))}
    return taken


def by_action(expected):
    """From {"action another": slots}."""
    return {id: when for ids, when in expected.items() for id in ids.split()}
