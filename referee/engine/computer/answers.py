"""The answers that the computer gives in every title, and those to which it falls back."""

from collections.abc import Iterator, Sequence
from itertools import islice, product
from typing import Any

from referee.engine import hexes
from referee.engine.computer.doctrine import Order
from referee.engine.forms.fields import Field
from referee.engine.play import addressing
from referee.engine.state.questions import Question
from referee.engine.state.world import View
from referee.engine.things import Thing

FIXED = {"anyway": "no", "agree": "yes"}
"""By the question's one field: it overrides no rule check, and is an obliging opponent."""
MOST_TRIES = 300


def fixed(question: Question) -> Order | None:
    name = question.fields[0].name if len(question.fields) == 1 else ""
    return Order(question, {name: FIXED[name]}) if name in FIXED and question.fields[0].takes(FIXED[name]) else None


def _near_its_units(view: View, question: Question) -> list[str]:
    """Around those that the question holds."""
    held = (view.lookup(id) for hold in addressing.holds_for(view, question) for id in hold.things)
    own = (thing.contact(view) for thing in held if isinstance(thing, Thing) and view.owns(thing))
    places = [contact.hex for contact in own if contact and contact.hex]
    return list(dict.fromkeys(near for hex in places for near in (*hexes.neighbours(hex, view.grid(hex)), hex)))


def _values(view: View, question: Question, field: Field) -> Sequence[Any]:
    likely = [] if field.suggested is None else [field.suggested]
    likely += [] if field.required else [None]
    options = [value for value, _ in field.choices]
    if field.many:
        runs = (options[:size] for size in range(max(field.low, 1), min(field.high, len(options)) + 1))
        return [*likely, *runs, *([each] for each in options[1:])]
    if field.type == "hex":
        return [*likely, *_near_its_units(view, question)]
    return [*likely, False, True] if field.type == "flag" else [*likely, *options]


def likeliest_first(view: View, question: Question) -> Iterator[Order]:
    """What the page would preselect, then the other choices. It makes up no number and no text."""
    fields = [each for each in question.fields if not (each.hidden or each.more) or each.required]
    for values in islice(product(*(_values(view, question, each) for each in fields)), MOST_TRIES):
        yield Order(question, {f.name: value for f, value in zip(fields, values, strict=True) if value is not None})
