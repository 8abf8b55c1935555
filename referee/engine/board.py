"""What each viewer must put right on its board after an undo or an amendment."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from referee.engine.facts import Line
from referee.engine.state import State
from referee.engine.things import Id
from referee.engine.words import count


class Counter(NamedTuple):
    name: str
    hex: str
    hits: int


Picture = Mapping[tuple[str, Id], Counter | None]
"""By viewer and true id."""


def _counter(state: State, viewer: str, id: Id) -> Counter | None:
    view = state.view(viewer)
    if not (thing := view.lookup(state.alias(viewer, id) or "")):
        return None
    if contact := thing.contact(view):
        return Counter(contact.name or contact.label or thing.name, contact.hex or "", contact.hits or 0)
    card, hex = thing.card(view), getattr(thing, "hex", "")
    return Counter(card.title, hex, 0) if hex and card.group not in ("", "Eliminated") else None


def picture(state: State, ids: Iterable[Id]) -> Picture:
    return {(viewer, id): _counter(state, viewer, id) for id in ids for viewer in state.truth.everyone}


def _change(was: Counter | None, now: Counter | None) -> str:
    if not now:
        return f"take {was.name} off" if was else ""
    place = f" in {now.hex}" if now.hex and (not was or was.hex != now.hex) else ""
    hits = f" with {count(now.hits, 'hit')} in all" if now.hits != (was.hits if was else 0) else ""
    return f"put {now.name} back{place}{hits}" if not was or place else f"leave {now.name}{hits}" if hits else ""


def corrections(state: State, before: Picture) -> list[Line]:
    """Each says how the counter must end up, so it is right whatever else the same entry says of it."""
    changes: defaultdict[str, set[str]] = defaultdict(set)
    for (viewer, id), was in before.items():
        if change := _change(was, _counter(state, viewer, id)):
            changes[viewer].add(change)
    hearers: defaultdict[str, list[str]] = defaultdict(list)
    for viewer, each in changes.items():
        hearers[f"To put things right, {'; '.join(sorted(each))}."].append(viewer)
    return [Line(tuple(viewers), text, style="board") for text, viewers in hearers.items()]
