"""The ways to attack a tapped enemy, each read from its action's own form, timetable row and odds."""

from collections.abc import Iterable, Iterator
from itertools import islice

from referee.engine.errors import Refusal
from referee.engine.forms.fields import Values, read_all
from referee.engine.map.map_layers import Approach
from referee.engine.play import holds, timing
from referee.engine.running import offers
from referee.engine.state.world import View
from referee.engine.steps import Action
from referee.engine.words import count

SHOWN = 2
"""How many of one kind are worked out. The action's form has the rest."""
_MISSES = (count(0, "hit"), "a miss")


def _odds(view: View, action: Action[...], values: Values) -> str:
    """Nothing where a chart has yet to be entered."""
    try:
        odds = action.forecast(view, values) if action.forecast else None
    except Refusal:
        return ""
    if not odds:
        return ""
    chance = sum(chance for outcome, chance in odds.outcomes if outcome not in _MISSES)
    return f"{float(chance):.0%} to hit{' (practice values)' if odds.practice else ''}"


def _open(view: View, heading: str, action: Action[...], ways: Iterable[tuple[str, Values, str]]) -> Iterator[Approach]:
    held = holds.held(view, action)
    for title, values, cost in ways:
        is_held = any(thing.id in held for thing in holds.named_in(view, values))
        if is_held or timing.objection(view, view.viewer, action.id, values):
            continue
        try:
            filled = read_all(offers.form(view, action, values), values)
        except Refusal:
            continue
        note = " · ".join(filter(None, (_odds(view, action, filled), cost)))
        yield Approach(heading, title, action.id, values, note)


def by(view: View, heading: str, action: Action[...], ways: Iterable[tuple[str, Values, str]]) -> list[Approach]:
    """The first of `ways` that could be taken now. Each is a title, values for the form, and what it costs."""
    if timing.objection(view, view.viewer, action.id) or not offers.open_to(view, action):
        return []
    return list(islice(_open(view, heading, action, ways), SHOWN))
