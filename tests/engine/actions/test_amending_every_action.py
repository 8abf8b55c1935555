"""Whatever is amended, in whatever way, no die changes hands.

Each die is tagged as it is rolled with its side, its name and the units that its prompt names. That is what a player
with real dice would have rolled it for, and the engine's own keys play no part in it.
"""

import random
import re
from collections import Counter, defaultdict
from functools import partial

import pytest

from referee.engine.actions import amend
from referee.engine.play.table import Table
from referee.engine.running import offers
from referee.engine.running.match import Submission
from referee.engine.state.questions import Deed, Question
from referee.engine.things import Thing
from referee.rules import games
from tests.support.bot import fill
from tests.support.impatient import attempt, filled, likely_hexes, plays, settle
from tests.support.play import Play
from tests.support.samples import opened, waiting_games

TIMES = 6
"""How often each kind of action is amended."""
BY_ANSWER = ("naval-sam", "arm-attack", "engage-missiles")
"""These have nothing amendable on their forms, but an outcome that is typed in answer to a question is."""


class Tagged(int):
    rolled_for = None


class Dice:
    """Watches every roll, and notes each die that turns up in another roll than its own."""

    def __init__(self, monkeypatch):
        self.strayed, self.unexplained, self.kept = [], set(), 0
        roll = Table.roll

        def watched(t, die, name, side="", *, secret=False, subject="", prompt=""):
            face = roll(t, die, name, side, secret=secret, subject=subject, prompt=prompt)
            named = {thing.name for thing in t.things.by_id.values() if type(thing).contact is not Thing.contact}
            units = tuple(
                sorted(each for each in named if each in prompt and re.search(rf"{re.escape(each)}\b", prompt))
            )
            purpose = side or t.side, name, units
            if not (prompt or secret):
                self.unexplained.add(name)
            if isinstance(face, Tagged):
                self.kept += 1
                if face.rolled_for != purpose:
                    self.strayed.append((face.rolled_for, purpose))
                return face
            (key,) = (
                key
                for key in t.uses
                if key.startswith(f"{die}/{name}/{purpose[0]}/") and key.split("/", 3)[3] == subject
            )
            t.journal[f"{key}#{t.uses[key]}"] = face = Tagged(face)
            face.rolled_for = purpose
            return face

        monkeypatch.setattr(Table, "roll", watched)


def positions(rules):
    """Games in every kind of situation, each with its open questions answered."""
    for sample in waiting_games():
        if sample["rules"] == rules:
            yield Play.of(opened(sample))


def is_amendable(view, submission):
    if submission.action in BY_ANSWER:
        return True
    return any(field.amendable for field in offers.form(view, view.game.actions[submission.action], submission.fields))


def amend_somehow(play, rng, deed):
    """As the umpire, who needs nobody's consent."""
    view = play.view()
    for _ in range(10):
        fields = fill(lambda chosen: partial(offers.form, view, amend.amend)({**chosen, "deed": deed.id})[1:], rng)
        if attempt(play, Submission("umpire", "amend", {"deed": deed.id, **fields}, anyway=True)):
            settle(play, rng)
            return True
    return False


@pytest.mark.parametrize("rules", games())
def test_no_die_changes_hands(rules, monkeypatch):
    dice, rng = Dice(monkeypatch), random.Random(1)
    met, amended, strayed = set(), Counter(), defaultdict(list)
    for play in positions(rules):
        settle(play, rng)
        for side in play.view().sides:
            view = play.view(side)
            near = likely_hexes(view)
            for action in (each for each in plays(view) if amended[each.id] < TIMES):
                for _ in range(4):
                    submission = filled(view, action, rng, near)
                    if not offers.offer(view, action, {}) or not is_amendable(view, submission):
                        break
                    met.add(action.id)
                    if not attempt(play, Submission(side, action.id, submission.fields, anyway=True)):
                        continue
                    deed = next(each for each in play.view().newest_first(Deed) if each.action == action.id)
                    settle(play, rng)
                    dice.strayed.clear()
                    amended[action.id] += amend_somehow(play, rng, deed)
                    strayed[action.id] += dice.strayed
                    assert not play.view().all(Question)
                    break
    assert {action: dice[:2] for action, dice in strayed.items() if dice} == {}
    assert sorted(dice.unexplained) == [], "A player with real dice is not told what these are for."
    assert {action for action in met if not amended[action]} == set()
    assert dice.kept > len(met)
