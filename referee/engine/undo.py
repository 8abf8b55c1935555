"""Taking a deed back, and amending one with its dice kept. Both add facts; the log loses nothing."""

from dataclasses import replace
from typing import Any

from referee.engine.declare import action, step
from referee.engine.errors import Refusal
from referee.engine.fields import Field, Fields, Values, choice
from referee.engine.questions import Deed, Question, Waiting
from referee.engine.state import State, Trail
from referee.engine.table import Supplies, Table
from referee.engine.things import UMPIRE, Id
from referee.engine.world import View


class HistoryTable(Table):
    """A table in a real game, where earlier deeds can be looked up."""

    def __init__(self, state: State, side: str, supplies: Supplies) -> None:
        super().__init__(state.truth, side, supplies)
        self.state = state


def _state(t: Table) -> State:
    assert isinstance(t, HistoryTable)
    return t.state


def last_deed(view: View) -> Deed | None:
    """The seat's last deed that still stands. For the umpire, anyone's."""
    for deed in view.newest_first(Deed):
        declared = view.game.actions.get(deed.action)
        if declared and declared.undo != "never" and not deed.undone:
            return deed
    return None


def withdraw_questions(t: Table, deed: Deed) -> None:
    for thing in (*t.referring(Question, deed, "deed"), *t.referring(Waiting, deed, "deed")):
        t.remove(thing)


def _touched(deed: Deed, trail: Trail) -> set[str]:
    named = (each for value in deed.values.values() for each in (value if isinstance(value, tuple) else (value,)))
    return {*trail.changes, *(each for each in named if isinstance(each, str))}


def _check_nothing_depends(state: State, deed: Deed, knowing: str) -> None:
    """Refuse if a later deed that `knowing` heard of used what this one changed."""
    changed = state.trails[deed.id].changes.keys()
    for later in state.truth.newest_first(Deed):
        if later.id == deed.id:
            return
        trail, declared = state.trails[later.id], state.game.actions.get(later.action)
        is_known = knowing in (later.side, UMPIRE) or knowing in trail.audience
        if is_known and not later.undone and declared is not undo and changed & _touched(later, trail):
            raise Refusal(
                f"“{deed.name}” cannot be taken back: a later action depends on it. Correct the values instead."
            )


def _reverse(t: Table, deed: Deed) -> None:
    for id, (before, after) in _state(t).trails[deed.id].changes.items():
        now = t.lookup(id)
        if before is None or after is None:
            t.put(id, before)
        elif now:
            # Only what is still as this deed left it: a later secret change is not its to take back.
            undone = before.difference(after)
            t.change(now, **{name: was for name, was in undone.items() if getattr(now, name) == getattr(after, name)})
    withdraw_questions(t, deed)
    t.change(deed, undone=True, calls=())


def _as_heard(trail: Trail, viewer: str) -> str:
    return next((f": “{line.text}”" for line in trail.lines if viewer in line.to or viewer == UMPIRE), ".")


@action(
    "undo",
    "Undo",
    group="Corrections",
    when=lambda view: bool(last_deed(view)),
    undo="never",
    umpire=True,
    help="Takes back your last action. If it could have rolled or revealed anything, the other side must agree.",
)
def undo(t: Table) -> None:
    state = _state(t)
    seen = last_deed(state.view(t.side))
    assert seen
    deed = t.get(Deed, seen.id)
    _check_nothing_depends(state, deed, t.side)
    free = ("free",) if t.blind else ("free", "free-at-table")
    if t.side == UMPIRE or t.settings.solo or t.game.actions[deed.action].undo in free:
        _take_back(t, deed)
        return
    if any(other.calls and other.calls[0] == (consent.id, {"deed": deed.id}, t.side) for other in t.all(Deed, t.side)):
        raise Refusal("You have asked already, and there is no answer yet.")
    if t.blind:
        warning = "Asking tells the other side that you have acted. The umpire can take it back unnoticed."
        answer = t.ask(t.side, "Ask the other side?", choice("ask", "Ask", ("yes", "no")), help=warning)
        if answer["ask"] == "no":
            return
    t.announce(f"{t.side_name(t.side)} asks to take back its last action.", style="notice")
    t.then(consent, deed=deed.id)


@step("undo-consent")
def consent(t: Table, deed: Id) -> None:
    state, target, asked = _state(t), t.get(Deed, deed), t.enemy(t.side)
    answer = t.ask(
        asked,
        f"May {t.side_name(t.side)} take back its last action?",
        choice("agree", "Agree", {"yes": "Yes, take it back", "no": "No, it stands"}),
        help=f"If it is done again it gets fresh dice{_as_heard(state.trails[deed], asked)}",
        waiting=f"{t.side_name(asked)} is deciding on an undo.",
    )
    try:
        if answer["agree"] == "no" or target.undone:
            raise Refusal("")
        _check_nothing_depends(state, target, UMPIRE)
    except Refusal as refusal:
        # The reason may be one of the other side's secret actions, so only that side hears it.
        if str(refusal):
            t.tell(asked, "It cannot be taken back: a later action depends on it.", style="notice")
        t.announce("The action stands.", style="notice")
        return
    _take_back(t, target, *t.everyone)


def _take_back(t: Table, deed: Deed, *also: str) -> None:
    trail = _state(t).trails[deed.id]
    _reverse(t, deed)
    for viewer in sorted({deed.side, *trail.audience, *also} - {UMPIRE}) or [UMPIRE]:
        t.tell(viewer, f"{t.side_name(t.side)} took back an action{_as_heard(trail, viewer)}", style="notice")


def _amend_form(view: View, chosen: Values) -> Fields:
    deed = last_deed(view)
    return [Field(**stored) for stored in deed.amendable] if deed else []


@action(
    "amend",
    "Amend the last result",
    group="Corrections",
    form=_amend_form,
    undo="never",
    umpire=True,
    when=lambda view: bool(_amend_form(view, {})),
    verb="Amend",
    help="Put a forgotten modifier right. The dice stay as they fell, and both sides see both outcomes.",
)
def amend(t: Table, /, **values: Any) -> None:
    raise AssertionError("An amendment runs the amended action in its place.")


def amended(state: State, amendment: Deed) -> Deed:
    """The seat's last deed over again, with new values and the same dice and answers."""
    seen = last_deed(state.view(amendment.side))
    assert seen
    old = state.truth.get(Deed, seen.id)
    _check_nothing_depends(state, old, amendment.side)
    if all(old.values[name] == value for name, value in amendment.values.items()):
        raise Refusal("Nothing is different: change a value to amend the result.")
    kept: dict[str, Any] = {"side": old.side, "name": old.name, "action": old.action, "journal": old.journal}
    return replace(amendment, values=old.values | amendment.values, amends=old.id, anyway=old.anyway, **kept)


def reverse_for_amendment(t: Table, deed: Deed) -> None:
    old = t.get(Deed, deed.amends)
    trail = _state(t).trails[old.id]
    _reverse(t, old)
    t.tell(
        sorted({old.side, *trail.audience}), f"{t.side_name(old.side)} amends a result. The dice stay.", style="notice"
    )
    for line in trail.lines:
        if line.style == "result":
            t.tell(line.to, f"Before: {line.text}", line.rule, "working")
