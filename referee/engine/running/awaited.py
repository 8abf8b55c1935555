"""Who is waiting for whom, and since when. It is worked out from the truth, for the umpire alone."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from referee.engine.play import addressing, holds, turns
from referee.engine.running import offers
from referee.engine.state.commands import Team, as_seat
from referee.engine.state.fold import State
from referee.engine.state.questions import Deed, Hold, Question
from referee.engine.state.stamps import PHASE
from referee.engine.state.world import View
from referee.engine.things import UMPIRE
from referee.engine.words import listed

_NEEDS = {"dice": "Dice", "request": "Consent", "cell": "A chart cell"}


@dataclass(frozen=True)
class Wait:
    side: str
    who: str
    need: str
    about: str
    waiters: list[str]
    since: str
    question: str = ""
    """Its id. With none, it is a Done that is awaited."""
    seat: str = ""
    """The commander whose Done that is."""


def _named(truth: View, side: str, seats: Iterable[str]) -> str:
    names = listed(Team(truth, side).names(set(seats)))
    return f"{names} ({truth.side_name(side)})" if names else truth.side_name(side)


def _at_the_table(team: Team, seat: str) -> str:
    """The seat that now plays for this one."""
    present = (each.seat for each in team.members.values() if not each.stand_in)
    return next((each for each in present if seat in team.covered_by(each)), seat)


def _question(state: State, question: Question) -> Wait:
    truth, side = state.truth, question.side
    seats = set[str]()
    if (team := Team(truth, side)).members:
        view = state.view(side)
        seats = {_at_the_table(team, seat) for seat in offers.asked_of(view, view.get(Question, question.id))}
    waiters = []
    for other in truth.sides:
        view = state.view(other)
        known = (
            view.find(Hold, state.alias(other, each.id))
            for each in truth.all(Hold, other)
            if each.deed == question.deed
        )
        if not (hold := next(known, None)):
            continue
        held_up = addressing.concerned(view, hold)
        if other != side:
            waiters.append(_named(truth, other, held_up))
        elif teammates := {_at_the_table(team, seat) for seat in held_up if team.members} - seats:
            waiters.append(_named(truth, side, teammates))
    who = "You" if side == UMPIRE else _named(truth, side, seats)
    need = _NEEDS.get(question.purpose, "A question")
    return Wait(side, who, need, question.title, waiters, state.stamps.at[question.id], question.id)


def _is_ending(truth: View) -> bool:
    """The last Done is in, and only an open question keeps the phase."""
    paused = truth.remaining(Deed, [each.deed for each in truth.all(Hold)])
    is_queued = any(step == turns.leave_phase.id for deed in paused for step, _, _ in deed.calls)
    return is_queued or bool(truth.one(turns.Turn).leaving)


def _dones(state: State) -> Iterator[Wait]:
    truth, stamps = state.truth, state.stamps.at
    turn, phase = truth.one(turns.Turn), turns.phase(truth)
    if turn.over or _is_ending(truth):
        return
    awaited = [side for side in phase.active(truth) if side not in turn.ready]
    idle = [truth.side_name(side) for side in truth.sides if side not in awaited]
    about = phase.title if truth.option("track_sequence") else f"Game turn {turn.number}"
    for side in awaited:
        team = Team(truth, side)
        began = max(stamps.get(PHASE, ""), stamps.get(side, ""))
        late: dict[str, str] = {}
        for each in turns.not_done(truth, side):
            late.setdefault(_at_the_table(team, each.seat), max(began, stamps[each.id]))
        done = {each.seat for each in team.members.values() if not each.stand_in} - late.keys()
        waiters = [*idle, _named(truth, side, done)] if done and late else idle
        for seat, since in (late or {"": began}).items():
            # Whoever is held up by a question cannot be done, and is listed with that question.
            if not holds.holding_the_phase(as_seat(state.view(side), seat)):
                yield Wait(side, _named(truth, side, [seat]), "Done", about, waiters, since, seat=seat)


def waits(state: State) -> list[Wait]:
    """The longest first."""
    asked = (_question(state, each) for each in state.truth.all(Question))
    return sorted((*asked, *_dones(state)), key=lambda wait: wait.since)
