"""Whole games between the computer, a random player and one who only passes."""

import random
from functools import partial

from referee.engine.computer import answers
from referee.engine.computer.doctrine import Doctrine
from referee.engine.computer.player import TROUBLE, Player, whim_of
from referee.engine.errors import Refusal
from referee.engine.play import holds, turns
from referee.engine.running import offers
from referee.engine.running.match import Submission
from referee.engine.state.facts import Record
from tests.support.bot import fill
from tests.support.impatient import attempt, likely_hexes
from tests.support.play import Play

TRIES = 6
"""The actions that a random player tries in each of its phases."""
NOT_PLAYED = ("concede", "propose-end", "next-phase", "pass")


class SeatInPlay:
    def __init__(self, play, side):
        self.play, self.side, self.sent = play, side, []

    @property
    def view(self):
        return self.play.view(self.side)

    def submit(self, submission, key):
        self.play._close(self.play.match.submit(submission, Record("", self.side, key)))
        self.sent.append(submission)

    def has_submitted(self, key):
        return (self.side, key) in self.play.state.receipts

    def report(self, act, key):
        if not self.has_submitted(key):
            self.play._close(self.play.match.run(act, Record("", self.side, key), self.side))


class Computer(Player):
    """`sent` is what the rules accepted from it."""

    def __init__(self, play, side):
        seat = SeatInPlay(play, side)
        super().__init__(seat, whim_of(play.match.secret, side))
        self.sent = seat.sent


class Passer:
    """It gives each question its likeliest answer, does what a title needs before play, and says Done."""

    def __init__(self, play, side):
        self.play, self.side = play, side
        self.rng = random.Random(play.match.secret + side.encode())

    def move(self):
        view = self.play.view(self.side)
        if asked := offers.questions(view):
            assert any(map(self._try, self._answers(view, asked[0]))), f"Nothing answers “{asked[0].title}”."
            return True
        if holds.own(view) or holds.waiting(view) or view.one(turns.Turn).over:
            return False
        if not turns.is_awaited(view, self.side):
            return False
        return self._act(view) or self._try(Submission(self.side, "next-phase", anyway=True))

    def _try(self, submission):
        return attempt(self.play, submission)

    def _answers(self, view, question):
        for order in filter(None, (answers.fixed(question), *answers.likeliest_first(view, question))):
            yield Submission(self.side, question.id, order.fields)
        yield from self._guesses(view, question, 200)

    def _guesses(self, view, question, tries):
        near = likely_hexes(view)
        return (
            Submission(self.side, question.id, fill(lambda _: question.fields, self.rng, near)) for _ in range(tries)
        )

    def _act(self, view):
        return False


class RandomPlayer(Passer):
    """It fills in what its home page offers, at random, and overrides no rule check but a reminder at Done."""

    def __init__(self, play, side):
        super().__init__(play, side)
        self._moment, self._left = "", 0

    def _answers(self, view, question):
        if not answers.fixed(question):
            yield from self._guesses(view, question, 20)
        yield from super()._answers(view, question)

    def _act(self, view):
        if self._moment != turns.moment(view):
            self._moment, self._left = turns.moment(view), TRIES
        actions = [each for each in offers.usable(view, now=True) if each.is_play and each.id not in NOT_PLAYED]
        near = likely_hexes(view) if actions else []
        while actions and self._left:
            self._left -= 1
            action = self.rng.choice(actions)
            if any(self._try(self._filled(view, action, near)) for _ in range(3)):
                return True
        return False

    def _filled(self, view, action, near):
        try:
            return Submission(self.side, action.id, fill(partial(offers.form, view, action), self.rng, near))
        except Refusal:
            return Submission(self.side, action.id)


def against_computer(start, side, units="", *, seed=0, **options):
    """A game in which `side` is the computer's, whoever then takes that seat."""
    return Play(start, units, computer=side, secret=b"seed %d" % seed, **options)


def play_out(play, *players, until=lambda: False):
    """Each player moves until it has to wait. Ends when nobody can move, which must be at the game's end."""
    while not until():
        has_moved = False
        for player in players:
            while not until() and player.move():
                has_moved = True
        if not has_moved:
            assert play.view().one(turns.Turn).over, f"Stalled in {turns.moment(play.view())}: {play.last()}"
            return


def margin(play, side):
    """That side's points less the enemy's."""
    truth = play.view()
    score = truth.game.hook(Doctrine).score
    return score(truth, side) - score(truth, truth.enemy(side))


def troubles(play):
    """What the host was told that the computer could not do, each with its detail."""
    return [entry.text for entry in play.view().log if TROUBLE in entry.text]
