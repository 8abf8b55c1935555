"""What each viewer must put right on its board after an undo or an amendment."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from referee.engine.state.facts import Line
from referee.engine.state.fold import State
from referee.engine.things import Id
from referee.engine.words import count


class Counter(NamedTuple):
    name: str
    hex: str
    hits: int
    marks: tuple[str, ...]


Picture = Mapping[tuple[str, Id], Counter | None]
"""By viewer and true id."""


def _counter(state: State, viewer: str, id: Id) -> Counter | None:
    view = state.view(viewer)
    if not (thing := view.lookup(state.alias(viewer, id) or "")):
        return None
    if contact := thing.contact(view):
        hits = contact.hits or 0
        marks = tuple(each for each in thing.board_marks(view) if each != count(hits, "hit"))
        return Counter(contact.name or contact.label or thing.name, contact.hex or "", hits, marks)
    card = thing.card(view)
    hex = getattr(thing, "hex", "")
    return (
        Counter(card.title, hex, 0, thing.board_marks(view)) if hex and card.group not in ("", "Eliminated") else None
    )


def picture(state: State, ids: Iterable[Id]) -> Picture:
    return {(viewer, id): _counter(state, viewer, id) for id in ids for viewer in state.truth.everyone}


def _change(was: Counter | None, now: Counter | None) -> str:
    if not now:
        return f"take {was.name} off" if was else ""
    has_moved = not was or (now.hex and was.hex != now.hex)
    words = [f"put {now.name} back" if has_moved else f"leave {now.name}"]
    if has_moved and now.hex not in now.name:
        words.append(f"in {now.hex}")
    if now.hits != (was.hits if was else 0):
        words.append(f"with {count(now.hits, 'hit')} in all")
    before = was.marks if was else ()
    marks = [each for each in now.marks if each not in before]
    # A new count, of aircraft or sorties, takes the place of the old.
    marks += (f"no longer {each}" for each in before if each not in now.marks and not each[0].isdigit())
    if marks:
        words.append(f"({', '.join(marks)})")
    return " ".join(words) if has_moved or words[1:] else ""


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
