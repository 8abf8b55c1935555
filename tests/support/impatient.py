"""Players who do not wait: while a question is open they try all that is offered, and all that was a moment before."""

import json
from functools import partial

from referee.engine import hexes
from referee.engine.errors import Refusal
from referee.engine.play import holds
from referee.engine.play.turns import Turn, moment, phase
from referee.engine.running import offers
from referee.engine.running.match import Submission
from referee.engine.state.commands import as_seat, team
from referee.engine.state.facts import Record
from referee.engine.state.fold import State
from referee.engine.state.questions import Deed, Hold, Question
from referee.engine.things import Thing
from tests.support.bot import HEXES, fill

ENDINGS = ("concede", "propose-end")


def likely_hexes(view):
    """Where the units that a seat knows of are, and beside them; the enemy's most often."""
    found = []
    for cls in view.game.kinds.values():
        for thing in view.all(cls) if cls.contact is not Thing.contact else ():
            if (contact := thing.contact(view)) and contact.hex:
                found += [contact.hex] * (2 if view.owns(thing) else 8)
                found += hexes.neighbours(contact.hex, view.grid(contact.hex))
    return found or HEXES


def plays(view):
    """The actions on offer, less corrections, settings and ways to end the game."""
    return [each for each in offers.usable(view) if each.is_play and each.id not in ENDINGS]


def filled(view, action, rng, near=None):
    fields = fill(partial(offers.form, view, action), rng, near or likely_hexes(view))
    return Submission(view.viewer, action.id, fields, anyway=rng.random() < 0.3, seat=view.seat)


def seats_of(state, side):
    """The view of each of a side's commanders, or else the side's own."""
    view = state.view(side)
    return [as_seat(view, each.seat) for each in team(view, side)] or [view]


def any_seat(state, side, rng):
    views = seats_of(state, side)
    return rng.choice(views) if views[1:] else views[0]


def split_up(play, rng, commanders=2):
    """Give each side more commanders, and deal its arms and some of its counters out among them."""
    for side in play.view().sides:
        for n in range(commanders):
            viewer = play.team(side, f"Commander {side} {n}")
            form = play.fields(viewer, "give-command")
            picks = {
                name: [value for value, _ in form[name].choices if rng.random() < 0.3] for name in ("groups", "units")
            }
            play.do(viewer, "give-command", **picks)


def attempt(play, submission):
    """Whether it was accepted. A refusal must change nothing."""
    try:
        play._close(play.match.submit(submission, Record("", submission.viewer)))
    except Refusal:
        assert not play.state.is_mid_record, f"{submission} was refused, yet changed something"
        return False
    return True


def answer_one(play, rng):
    """Answer one open question, however many tries it takes. Gives the question, as the umpire saw it."""
    truth = play.view()
    question = rng.choice(offers.questions(truth))
    near = likely_hexes(play.view(question.side))
    asked = [
        view.seat for view in seats_of(play.state, question.side) if question.id in [q.id for q in offers.put_to(view)]
    ]
    assert asked, f"No seat has “{question.title}”."
    for _ in range(200):
        fields = fill(lambda _: question.fields, rng, near)
        if attempt(play, Submission(question.side, question.id, fields, rng.random() < 0.3, asked[0])):
            return question
    raise AssertionError(f"Nothing answers “{question.title}”.")


def settle(play, rng):
    for _ in range(500):
        if not play.view().all(Question):
            return
        answer_one(play, rng)
    raise AssertionError(f"“{play.question('umpire').title}” is asked for ever.")


class Impatient:
    def __init__(self, play, rng):
        self.play, self.rng, self.truth = play, rng, play.view()
        self.before = State(play.state.game, self.truth.box)
        """The game as it was before the move that opened the question."""
        self.answered = self.tried = self._checked = 0

    def play_on(self, moves, questions):
        """Up to this many ordinary moves. Each of the first `questions` is pressed; the rest are just answered."""
        for _ in range(moves):
            if self.truth.one(Turn).over:
                break
            for payload in self.play.records[self.before.position :]:
                self.before.fold(Record.from_stored(json.loads(payload)))
            self._move()
            pressed = 0
            for _ in range(500):
                if not self.truth.all(Question):
                    break
                # Pressing opens more questions, so it cannot go on for every one.
                if pressed < 2 and questions > 0:
                    self._press()
                    pressed, questions = pressed + 1, questions - 1
                self._answer()
            assert not self.truth.all(Question) and not self.truth.all(Hold), "The game is stuck."

    def _move(self):
        view = any_seat(self.play.state, self.rng.choice(self.truth.sides), self.rng)
        timely = [each for each in plays(view) if each.now(view)]
        if not timely or self.rng.random() < 0.15:
            for side in self.truth.sides:
                # Past any reminder, such as of ships that were added and never put to sea.
                is_awaited = side in phase(self.truth).active(self.truth) and side not in self.truth.one(Turn).ready
                for each in seats_of(self.play.state, side):
                    self._try(Submission(side, "next-phase", anyway=is_awaited, seat=each.seat))
            return
        action = self.rng.choice(timely)
        for _ in range(5):
            if self._try(filled(view, action, self.rng)):
                return

    def _press(self):
        for side in self.rng.sample(self.truth.sides, 2):
            for view in (any_seat(state, side, self.rng) for state in (self.before, self.play.state)):
                actions, near = plays(view), likely_hexes(view)
                for action in self.rng.sample(actions, len(actions)):
                    self.tried += 1
                    self._try(filled(view, action, self.rng, near))

    def _try(self, submission):
        was, open_before = moment(self.truth), [each for each in self.truth.all(Question) if each.purpose != "aside"]
        inviting = {id for hold in self.truth.all(Hold) if hold.allows for id in hold.questions}
        known = {hold.deed for hold in self.truth.all(Hold, submission.viewer)}
        is_accepted = attempt(self.play, submission)
        # An order may answer a question, a cell may be filled in, and an invited action or a grant may end it.
        for question in open_before if submission.action != "set-order" and not self.truth.one(Turn).over else ():
            if question.deed not in known:
                # A secret question holds nothing of the enemy's, so the enemy may leave before it is answered.
                continue
            is_open = self.truth.referring(Question, self.truth.get(Deed, question.deed), "deed")
            assert is_open or question.purpose in ("cell", "request") or question.id in inviting, (
                f"{submission} overtook “{question.title}”."
            )
        # A private question outlasts the phase, if it is still open: the enemy must not learn of it from a pause.
        for question in open_before if moment(self.truth) != was else ():
            is_kept = self.truth.get(Deed, question.deed).parent and self.truth.lookup(question.id)
            assert is_kept, f"{submission} ended the phase under “{question.title}”."
        self._check(submission)
        return is_accepted

    def _answer(self):
        if not self.truth.all(Question):
            return
        question = answer_one(self.play, self.rng)
        self.answered += 1
        deed = self.truth.get(Deed, question.deed)
        still = {each.key for each in self.truth.referring(Question, deed, "deed")}
        assert question.key not in still, f"“{question.title}” is asked again."
        if question.purpose != "cell" and not deed.calls:
            name, _, ordinal = next(iter(question.dice.values()), question.key).rpartition("#")
            is_used = deed.uses.get(name, 0) >= int(ordinal)
            assert is_used or question.title.endswith("Go ahead?"), f"The answer to “{question.title}” had no effect."
        self._check(question.title)

    def _check(self, cause):
        for entry in self.truth.log[self._checked :]:
            assert "no longer applies" not in entry.text, f"After {cause}: {entry.text}"
        self._checked = len(self.truth.log)
        for question in self.truth.all(Question):
            deed = self.truth.get(Deed, question.deed)
            if deed.action not in ("", "next-phase"):
                assert holds.waiting(self.play.view(deed.side)), f"{deed.side} is not told of “{question.title}”."
