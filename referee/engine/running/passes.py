"""What a side's Pass comes to once a record has settled: it ends, waits, or says Done."""

from typing import Literal

from referee.engine.play import holds, turns
from referee.engine.play.passing import Passing, pass_on
from referee.engine.play.turns import Turn
from referee.engine.running import offers
from referee.engine.state.commands import CHIEF, as_seat, team
from referee.engine.state.facts import Changed, Fact, Line, Record
from referee.engine.state.fold import State
from referee.engine.state.questions import Deed


def _is_news(state: State, fact: Fact, passing: Passing) -> bool:
    """Only what both sides hear, or the pass's end would show that this one had found something."""
    if isinstance(fact, Line):
        return fact.style == "result" and set(state.truth.sides) <= set(fact.to)
    if not (isinstance(fact, Changed) and fact.kind == Deed.kind and fact.values):
        return False
    if fact.values.get("undone"):
        return state.truth.get(Deed, fact.id).action == turns.next_phase.id
    action = state.game.actions.get(fact.values.get("action", ""))
    is_own = fact.values.get("side") == passing.side and fact.values.get("by", CHIEF) == (passing.by or CHIEF)
    is_own_play = action and action.is_play and is_own
    return bool(is_own_play) and action not in (pass_on, turns.next_phase)


def verdict(state: State, record: Record, passing: Passing) -> Literal["ends", "waits", "done"]:
    side = passing.side
    view = as_seat(state.view(side), passing.by or CHIEF)
    turn = view.one(Turn)
    if turn.over or turn.number != passing.turn or offers.put_to(view):
        return "ends"
    if any(_is_news(state, fact, passing) for fact in record.facts):
        return "ends"
    if not turns.is_awaited(view, side) or turn.leaving or holds.holding_the_phase(view):
        return "waits"
    # A segment that passed by itself would show that nothing hidden had moved in it.
    is_own_segment = view.blind and "movement" in turns.phase(view).tags
    stops = is_own_segment or turns.phase(view).stops_a_pass(view, side)
    return "ends" if stops and passing.since != turns.moment(view) else "done"


def done(state: State, passing: Passing) -> Deed:
    action = turns.next_phase
    now = turns.moment(state.truth)
    values = {"ending": now}
    calls = ((action.id, values, passing.side),)
    is_checked = passing.since == now
    return Deed(
        side=passing.side,
        by=passing.by or (CHIEF if team(state.truth, passing.side) else ""),
        name=action.title,
        moment=now,
        action=action.id,
        values=values,
        calls=calls,
        anyway=is_checked,
    )
