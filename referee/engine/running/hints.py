"""Hints for a newcomer who plays the computer. A title lists them in its hooks, the most pressing first."""

from collections.abc import Callable
from dataclasses import dataclass

from referee.engine.play import turns
from referee.engine.play.declare import Test
from referee.engine.running.outlook import last_turn
from referee.engine.state.questions import Deed
from referee.engine.state.world import View
from referee.engine.steps import Action


@dataclass(frozen=True)
class Hint:
    """A device shows the first that applies and that it has not put away."""

    id: str
    text: str | Callable[[View], str]
    when: Test
    on: Action[...] | None = None
    """It stands on this action's form, and not on Now and the map."""

    def key(self, view: View) -> str:
        """What a device remembers it by. Each scenario has a goal of its own."""
        return f"{self.id}-{view.settings.scenario}" if self is GOAL else self.id

    def worded(self, view: View) -> str:
        return self.text if isinstance(self.text, str) else self.text(view)


def are_given(view: View) -> bool:
    return bool(view.settings.computer) and view.is_side and not view.one(turns.Turn).over


def due(view: View, form: str = "") -> list[Hint]:
    """Of those that share an id, the first stands for all."""
    first: dict[str, Hint] = {}
    for hint in view.game.hooks_of(Hint) if are_given(view) else ():
        if (hint.on.id if hint.on else "") == form and hint.when(view):
            first.setdefault(hint.id, hint)
    return list(first.values())


def has_done(view: View, *actions: Action[...]) -> bool:
    ids = {action.id for action in actions}
    return any(deed.action in ids for deed in view.mine(Deed))


def is_own_move(view: View) -> bool:
    return turns.is_awaited(view, view.viewer)


def _has_just_begun(view: View) -> bool:
    plays = (action for action in view.game.actions.values() if action.is_play)
    return view.one(turns.Turn).number == 1 and not has_done(view, *plays)


def _goal(view: View) -> str:
    """The first paragraph of the scenario's text, if it has any."""
    ending = f" The game ends with turn {last}." if (last := last_turn(view)) else ""
    goal = view.settings.about.strip().partition("\n\n")[0] or f"You play {view.side_name(view.viewer)}.{ending}"
    return f"{goal} You see only what you have detected, and so does the computer." if view.blind else goal


GOAL = Hint("goal", _goal, _has_just_begun)
DONE = Hint(
    "done",
    "Tap Done when you have finished. The computer then moves, and the game comes back to you.",
    is_own_move,
)
WHY = Hint(
    "why",
    "Tap a rule's number in brackets to read it. If a unit will not act, its page under Forces says why not.",
    lambda view: has_done(view, turns.next_phase),
)
LAST_TURN = Hint(
    "last-turn",
    "This is the last turn. When it ends, the debrief shows where the enemy really was.",
    lambda view: last_turn(view) == view.one(turns.Turn).number,
)
OPENING = (GOAL,)
CLOSING = (LAST_TURN, WHY, DONE)
"""A title's own hints go between the two."""
