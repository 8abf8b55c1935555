"""The umpire's desk: secret rolls, and correcting any value."""

import dataclasses
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any

from referee.engine.actions.common import shown
from referee.engine.dice import Die
from referee.engine.errors import Refusal
from referee.engine.forms.fields import (
    NOTHING_PICKED,
    Field,
    Fields,
    Values,
    choice,
    current,
    flag,
    hex_field,
    number,
    text,
)
from referee.engine.forms.unit_fields import pick
from referee.engine.game import Game
from referee.engine.play.declare import action
from referee.engine.play.table import Habits, Table
from referee.engine.play.turns import Turn
from referee.engine.state.commands import Commander
from referee.engine.state.questions import BOOKKEEPING
from referee.engine.state.world import Settings, View
from referee.engine.things import UMPIRE, Id, Public, Thing, type_hints
from referee.engine.words import listed, titled

MOST = 9_999


@dataclass(frozen=True, kw_only=True)
class Umpire(Public):
    kind = "umpire"
    in_position = False

    seated: bool = False


def take_seat(t: Table) -> None:
    t.change(t.one(Umpire), seated=True)
    t.announce("The umpire's seat is in use. It sees everything.", style="notice")


def is_umpire(view: View) -> bool:
    return view.viewer == UMPIRE


def addressed(*viewers: str) -> list[str]:
    """The umpire hears every line, and so is named only on those for nobody else."""
    return [each for each in dict.fromkeys(viewers) if each != UMPIRE] or [UMPIRE]


def _secret_roll_form(view: View, chosen: Values) -> Fields:
    return [
        choice("die", "Die", {"6": "d6", "10": "d10", "100": "d100"}, default="10"),
        number("count", "How many", 1, 20, default=1),
        text("reason", "What for", optional=True),
        choice("to", "Also show", view.settings.sides, optional=True),
    ]


@action(
    "secret-roll",
    "Roll in secret",
    group="Umpire",
    form=_secret_roll_form,
    when=is_umpire,
    now=is_umpire,
    undo="never",
    umpire=True,
    verb="Roll",
)
def secret_roll(t: Table, die: str, count: int, reason: str, to: str | None) -> None:
    rolls = [t.roll(Die(int(die)), "umpire's roll", secret=True) for _ in range(count)]
    total = f", {sum(rolls)} in all" if count > 1 else ""
    t.tell(
        to or UMPIRE,
        f"The umpire rolls {count}d{die}{f' for {reason}' if reason else ''}: {listed(map(str, rolls))}{total}.",
        style="result",
    )


@dataclass(frozen=True)
class Correctable:
    """How "Correct anything" treats one kind of thing. With none, it shows the kind's numbers and switches."""

    kind: str
    title: str = ""
    labels: Mapping[str, str] = field(default_factory=dict)
    """The book's words for those fields. An empty one hides its field."""
    fields: Callable[[View, Any], Fields] | None = None
    """In their place, this very thing's values, each as its field's default."""
    correct: Callable[[Table, Any, Values, Values], None] | None = None
    """Given the thing, all the form's values and those that differ, makes the change with its consequences."""
    order: int = 0


@dataclass(frozen=True)
class Uncorrectable:
    """Kinds that are the app's own bookkeeping."""

    kinds: tuple[str, ...]


ENGINES_OWN = Uncorrectable(tuple(cls.kind for cls in (*BOOKKEEPING, Settings, Habits, Umpire, Commander)))


@cache
def _correctables(game: Game) -> dict[str, Correctable]:
    declared = {each.kind: each for each in game.hooks_of(Correctable)}
    hidden = {kind for each in game.hooks_of(Uncorrectable) for kind in each.kinds}
    every = (declared.get(kind) or Correctable(kind) for kind in game.kinds if kind not in hidden)
    return {each.kind: each for each in sorted(every, key=lambda each: each.order)}


def _plain_fields(view: View, thing: Thing, labels: Mapping[str, str]) -> Iterator[Field]:
    """Its numbers, switches and hex. Free text is left to the title's own forms, which know what it may say.

    A field's metadata may give it a `label` and a `range`, or keep it `fixed`. A number that may
    fall below 0 needs a range.
    """
    hints = type_hints(type(thing))
    for each in dataclasses.fields(thing):
        name = each.name
        about = each.metadata
        label = labels.get(name, about.get("label") or titled(name).strip())
        if about.get("fixed") or not label:
            continue
        hint = hints[name]
        value = getattr(thing, name)
        if hint is bool:
            yield flag(name, label, default=value)
        elif hint in (int, int | None):
            low, high = about.get("range", (-MOST if (value or 0) < 0 else 0, max(MOST, value or 0)))
            yield number(name, label, low, high, default=value, optional=True)
        elif name == "hex" and value:
            yield hex_field(default=value)
    if isinstance(thing, Turn):
        yield choice("initiative", "Initiative", view.settings.sides, default=thing.initiative)
        yield choice("phase", "Phase", {p.id: p.title for p in view.game.phases if p.active(view)}, default=thing.phase)


def _fields_of(view: View, thing: Thing) -> Fields:
    declared = _correctables(view.game)[thing.kind]
    return declared.fields(view, thing) if declared.fields else list(_plain_fields(view, thing, declared.labels))


def _has_any_to_correct(view: View, declared: Correctable) -> bool:
    newest = next(view.newest_first(view.game.kinds[declared.kind]), None)
    return bool(newest and (declared.fields or _fields_of(view, newest)))


def _correct_form(view: View, chosen: Values) -> Fields:
    if chosen is NOTHING_PICKED:
        # There is always the turn to correct.
        return []
    kinds = {
        kind: each.title or titled(kind)
        for kind, each in _correctables(view.game).items()
        if _has_any_to_correct(view, each)
    }
    kind = choice("kind", "What", kinds, refresh=True)
    if not (picked := current(kind, chosen)):
        return [kind]
    things = view.all(view.game.kinds[picked])
    notes = {each.id: view.side_name(each.side) if each.side else kinds[picked] for each in things}
    which = pick("thing", "Which", notes, refresh=True)
    thing = view.lookup(current(which, chosen) or "")
    return [kind, which, *(replace(f, name=f"set:{f.name}") for f in (_fields_of(view, thing) if thing else ()))]


@action(
    "correct-anything",
    "Correct anything",
    group="Umpire",
    form=_correct_form,
    when=is_umpire,
    now=is_umpire,
    undo="free",
    umpire=True,
    verb="Save",
    help="Each side sees only what it may know.",
)
def correct_anything(t: Table, /, kind: str, thing: Id, **posted: Any) -> None:
    truth = View(t.game, t.box, UMPIRE)
    truth.things = t.things
    was = t.get(Thing, thing)
    values = {name.removeprefix("set:"): value for name, value in posted.items()}
    fields = {each.name: each for each in _fields_of(truth, was)}
    changes = {name: value for name, value in values.items() if _is_changed(fields[name], value)}
    if not changes:
        raise Refusal("Nothing is different.")
    if correct := _correctables(t.game)[kind].correct:
        correct(t, was, values, changes)
    else:
        set_values(t, was, changes, {name: each.label for name, each in fields.items()})


def _is_changed(field: Field, value: Any) -> bool:
    is_empty = value in (None, "", ())
    return field.default not in (None, "", ()) if is_empty else value != field.default


def set_values(t: Table, thing: Thing, changes: Values, labels: Mapping[str, str] | None = None) -> None:
    """Change a thing, and tell each viewer of as much of that as it can see."""
    was = t.fresh(thing)
    now = t.change(was, **changes)
    hearers: dict[str, list[str]] = {}
    for viewer in (*t.everyone, UMPIRE):
        before, after = (was, now) if viewer == UMPIRE else (was.disclose(viewer, t), now.disclose(viewer, t))
        if before and after and (seen := after.difference(before).keys() & changes.keys()):
            said = listed(changed_to((labels or {}).get(name) or name, getattr(after, name)) for name in sorted(seen))
            line = f"The umpire corrects {after.name or f'the {after.kind}'}: {said}."
            hearers.setdefault(line, []).append(viewer)
    for line, viewers in hearers.items():
        t.tell(addressed(*viewers), line, style="notice")


def changed_to(label: str, value: Any) -> str:
    """Within a sentence a label loses its capital, unless it has others."""
    return f"{label.lower() if label[1:].islower() else label} {shown(value) or 'none'}"
