"""The umpire's desk: messages, secret rolls, and correcting any number or switch."""

import dataclasses
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from referee.engine.common import shown
from referee.engine.declare import action
from referee.engine.dice import Die
from referee.engine.errors import Refusal
from referee.engine.fields import Field, Fields, Glance, Values, choice, current, flag, hex_field, lines, number, text
from referee.engine.picks import pick
from referee.engine.questions import Deed, Question, Waiting
from referee.engine.table import Habits, Table
from referee.engine.things import UMPIRE, Id, Public, Thing, type_hints
from referee.engine.turns import Turn
from referee.engine.words import listed, titled
from referee.engine.world import Settings, View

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


def _addressed(*viewers: str) -> list[str]:
    """The umpire hears every line, and so is named only on those for nobody else."""
    return [each for each in dict.fromkeys(viewers) if each != UMPIRE] or [UMPIRE]


def _message_form(view: View, chosen: Values) -> Fields:
    to = {**view.settings.sides, "all": "Everyone"} if is_umpire(view) else {UMPIRE: "The umpire", "all": "Everyone"}
    return [choice("to", "To", to), lines("message", "Message")]


@action(
    "message",
    "Send a message",
    group="Umpire",
    form=_message_form,
    when=lambda view: view.one(Umpire).seated,
    now=is_umpire,
    undo="never",
    umpire=True,
    verb="Send",
)
def message(t: Table, to: str, message: str) -> None:
    audience, privately = (t.everyone, "") if to == "all" else ((to, t.side), ", in private")
    t.tell(_addressed(*audience), f"{t.side_name(t.side)}{privately}: {message}")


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


def _correctable(view: View, thing: Thing) -> Iterator[Field]:
    """Its numbers, switches and hex. Free text is left to the title's own forms, which know what it may say.

    A field's metadata may give it a `label` and a `range`, or keep it `fixed`. A number that may
    fall below 0 needs a range.
    """
    hints = type_hints(type(thing))
    for each in dataclasses.fields(thing):
        name, about = each.name, each.metadata
        if about.get("fixed"):
            continue
        hint, value, label = hints[name], getattr(thing, name), about.get("label") or titled(name).strip()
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


def _has_any_to_correct(view: View, cls: type[Thing]) -> bool:
    newest = next(view.newest_first(cls), None)
    return bool(newest and next(_correctable(view, newest), None))


def _correct_form(view: View, chosen: Values) -> Fields:
    if isinstance(chosen, Glance):
        # There is always the turn to correct.
        return []
    hidden = (Deed, Question, Waiting, Settings, Habits, Umpire)
    kinds = [kind for kind, cls in view.game.kinds.items() if cls not in hidden and _has_any_to_correct(view, cls)]
    kind = choice("kind", "What", kinds, refresh=True)
    if not (picked := current(kind, chosen)):
        return [kind]
    things = view.all(view.game.kinds[picked])
    which = pick(
        "thing",
        "Which",
        {each.id: view.side_name(each.side) if each.side else titled(picked) for each in things},
        refresh=True,
    )
    thing = view.lookup(current(which, chosen) or "")
    return [kind, which, *(replace(f, name=f"set:{f.name}") for f in (_correctable(view, thing) if thing else ()))]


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
    help="It sets the value and runs no rule. Each side sees only what it may know.",
)
def correct_anything(t: Table, /, kind: str, thing: Id, **values: Any) -> None:
    was = t.get(Thing, thing)
    now = t.change(was, **{name.removeprefix("set:"): value for name, value in values.items()})
    if not (changes := now.difference(was)):
        raise Refusal("Nothing is different.")
    labels = {each.name: each.metadata.get("label") or titled(each.name).lower() for each in dataclasses.fields(was)}
    hearers: dict[str, list[str]] = {}
    for viewer in (*t.everyone, UMPIRE):
        before, after = (was, now) if viewer == UMPIRE else (was.disclose(viewer, t), now.disclose(viewer, t))
        if before and after and (seen := after.difference(before).keys() & changes.keys()):
            said = listed(f"{labels[name]} {shown(getattr(after, name))}" for name in sorted(seen))
            line = f"The umpire corrects {after.name or f'the {after.kind}'}: {said}."
            hearers.setdefault(line, []).append(viewer)
    for line, viewers in hearers.items():
        t.tell(_addressed(*viewers), line, style="notice")
