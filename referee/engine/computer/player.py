"""The computer in its seat. It keeps nothing that a restart would lose."""

import hashlib
import hmac
import logging
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Protocol

from referee.engine.computer import answers
from referee.engine.computer.doctrine import Doctrine, Mind, Order, Whim
from referee.engine.errors import Refusal
from referee.engine.play import holds, pauses, turns
from referee.engine.play.table import Table
from referee.engine.running import offers
from referee.engine.running.match import Submission
from referee.engine.state.questions import Deed, Question
from referee.engine.state.world import View
from referee.engine.things import UMPIRE
from referee.engine.words import listed

TROUBLE = "The computer could not"
MOST_ORDERS = 5_000
"""In one phase. Only a doctrine that goes round in a circle gives so many."""
_log = logging.getLogger(__name__)


class Seat(Protocol):
    """All that the player has of a game: one side's view, and a way to send forms."""

    @property
    def view(self) -> View: ...

    def submit(self, submission: Submission, key: str) -> None: ...

    def has_submitted(self, key: str) -> bool: ...

    def report(self, act: Callable[[Table], None], key: str) -> None: ...


def check(view: View) -> None:
    """Refuses a new game in which the computer could not play this side."""
    doctrine = view.game.hook(Doctrine)
    lacking = list(doctrine.lacks(view)) if doctrine else [f"a doctrine for {view.game.title}"]
    if not view.option("track_sequence"):
        lacking.append("the sequence of play in the app")
    if lacking:
        raise Refusal(f"The computer cannot play {view.side_name(view.viewer)} here. It needs {listed(lacking)}.")


def whim_of(secret: bytes, side: str) -> Whim:
    """It gives away nothing of the dice."""
    return Whim(hmac.digest(secret, f"computer/{side}".encode(), "sha256"))


def _key(view: View, order: Order) -> str:
    spell = {"phase": turns.moment(view), "turn": view.one(turns.Turn).number, "game": ""}[order.once_a]
    named = repr((spell, order.to.id, sorted(order.fields.items()), order.tag))
    return f"computer/{hashlib.sha256(named.encode()).hexdigest()[:20]}"


def _tell_the_host(t: Table, what: str, why: str, detail: str) -> None:
    """The detail may name a hidden unit, so it waits for the debrief."""
    t.announce(f"{TROUBLE} {what}: {why}.", style="notice")
    t.tell(UMPIRE, detail, style="notice")


def _call_off(t: Table, question: str) -> None:
    deed = t.get(Deed, t.get(Question, question).deed)
    title = f"The question was “{t.get(Question, question).title}”."
    if deed.action in ("", turns.next_phase.id):
        _tell_the_host(t, "answer a question", "the rules took none of its answers. The umpire's seat can", title)
    else:
        _tell_the_host(t, "answer a question", "the rules took none of its answers, so the action is called off", title)
        pauses.abandon(t, deed)


class Player:
    def __init__(self, seat: Seat, whim: Whim) -> None:
        self._seat = seat
        self._whim = whim
        self._moment = ""
        self._refused: set[str] = set()
        self._given = 0

    def move(self) -> bool:
        """Does one thing. False if it has nothing to do until its view changes."""
        view = self._seat.view
        if self._moment != turns.moment(view):
            self._moment, self._refused, self._given = turns.moment(view), set(), 0
        mind, doctrine = Mind(view, self._whim), view.game.hooks_of(Doctrine)[0]
        if asked := offers.questions(view):
            return self._answer(mind, doctrine, asked[0])
        if holds.own(view) or holds.waiting(view) or view.one(turns.Turn).over:
            return False
        if not view.option("track_sequence"):
            self._report("play", "the sequence of play has been taken out of the app", "")
        elif self._given >= MOST_ORDERS:
            self._report("finish its plan, and passes", "its doctrine went round in a circle", "")
        elif self._give(self._guarded(partial(tactic, mind) for tactic in doctrine.tactics)):
            return True
        return turns.is_awaited(view, view.viewer) and self._be_done()

    def _guarded(self, sources: Iterable[Callable[[], Iterable[Order]]]) -> Iterator[Order]:
        """One tactic's fault does not stop the rest."""
        for source in sources:
            try:
                yield from source()
            except Refusal:
                continue
            except Exception as error:
                self._note_fault(error)

    def _note_fault(self, error: Exception) -> None:
        if self._report("follow part of its plan", "a fault in Referee, printed where it runs", repr(error)):
            _log.error("An order of the computer's failed.", exc_info=error)

    def _give(self, orders: Iterable[Order]) -> bool:
        view = self._seat.view
        for order in orders:
            # A question is gone once it is answered, and one that comes back wants its answer again.
            key = "" if isinstance(order.to, Question) else _key(view, order)
            if key and (key in self._refused or self._seat.has_submitted(key)):
                continue
            try:
                self._seat.submit(Submission(view.viewer, order.to.id, order.fields), key)
            except Refusal as refusal:
                _log.debug("%s %s: %s", order.to.id, order.fields, refusal)
                self._refused.add(key)
            except Exception as error:
                self._refused.add(key)
                self._note_fault(error)
            else:
                self._given += 1
                return True
        return False

    def _answer(self, mind: Mind, doctrine: Doctrine, question: Question) -> bool:
        fixed = answers.fixed(question)
        replies = self._guarded(partial(reply, mind, question) for reply in doctrine.replies)
        tries = ([fixed] if fixed else replies, answers.likeliest_first(mind.view, question))
        if self._given < 2 * MOST_ORDERS and any(map(self._give, tries)):
            return True
        return self._once_a_phase("stuck", question.id, partial(_call_off, question=question.id))

    def _be_done(self) -> bool:
        """Done alone goes past a reminder, since the game could not go on otherwise. Everyone is told of that."""
        done = partial(Submission, self._seat.view.viewer, turns.next_phase.id)
        try:
            self._seat.submit(done(), "")
        except Refusal as refusal:
            cause = f"rule {refusal.rule}" if refusal.rule else "a reminder"
            self._report("finish its phase", f"it found no way to satisfy {cause}, and passes", str(refusal))
            try:
                self._seat.submit(done(anyway=True), "")
            except Refusal:
                return False
        return True

    def _report(self, what: str, why: str, detail: str) -> bool:
        return self._once_a_phase("trouble", what, partial(_tell_the_host, what=what, why=why, detail=detail or why))

    def _once_a_phase(self, kind: str, about: str, act: Callable[[Table], None]) -> bool:
        """Whether this was the first time."""
        key = f"computer/{kind}/{self._moment}/{about}"
        is_new = not self._seat.has_submitted(key)
        self._seat.report(act, key)
        return is_new
