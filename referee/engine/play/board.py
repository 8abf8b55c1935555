"""What each viewer must put right on its board after an undo or an amendment."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from referee.engine.state.facts import Changed, Line, Record
from referee.engine.state.fold import State
from referee.engine.state.world import View
from referee.engine.things import Id, Thing
from referee.engine.words import count, listed, natural


class Counter(NamedTuple):
    name: str
    hex: str
    hits: int
    marks: tuple[str, ...]
    flipped: bool = False
    is_unit: bool = False
    """It is among the units and contacts of the JSON view."""
    kept_with: str = ""
    """The name of what stands for it on the map."""


Picture = Mapping[tuple[str, Id], Counter | None]
"""By viewer and true id."""


def counter_of(view: View, thing: Thing) -> Counter | None:
    """What stands for a thing on the viewer's cardboard, if anything does."""
    if contact := thing.contact(view):
        hits = contact.hits or 0
        marks = tuple(each for each in thing.board_marks(view) if each != count(hits, "hit"))
        name = thing.name or contact.name or contact.label or ""
        return Counter(name, contact.hex or "", hits, marks, getattr(thing, "flipped", False), is_unit=True)
    card = thing.card(view)
    hex = getattr(thing, "hex", "")
    # A marker may lie on another counter, or in a hex that the app lacks.
    is_on_board = card.group == "Markers on the board" or (hex and card.group not in ("", "Eliminated", "Notes"))
    return Counter(card.title, hex, 0, thing.board_marks(view)) if is_on_board else None


def _counter(state: State, viewer: str, id: Id) -> Counter | None:
    view = state.view(viewer)
    thing = view.lookup(state.alias(viewer, id) or "")
    return counter_of(view, thing) if thing else None


def picture(state: State, ids: Iterable[Id]) -> Picture:
    return {(viewer, id): _counter(state, viewer, id) for id in ids for viewer in state.truth.everyone}


def without_repeats(lines: Sequence[Line], before: Sequence[Line]) -> list[Line]:
    """An amendment runs its deed again. What the players did on the board the first time, they must not do twice."""
    done = {(line.to, line.text) for line in before}
    return [
        replace(line, style="working") if line.style == "board" and (line.to, line.text) in done else line
        for line in lines
    ]


def _change(was: Counter | None, now: Counter | None, *, is_face_down: bool) -> str:
    if not now and was:
        return f"conceal {was.name} again" if is_face_down else f"take {was.name} off"
    if not now:
        return ""
    has_moved = not was or (now.hex and was.hex != now.hex)
    words = [f"put {now.name} back" if has_moved else f"leave {now.name}"]
    if has_moved and now.hex not in now.name:
        words.append(f"in {now.hex}")
    if now.hits != (was.hits if was else 0):
        words.append(f"with {count(now.hits, 'hit')} in all" if now.hits else "with no hit markers")
    before = was.marks if was else ()
    if marks := [each for each in now.marks if each not in before]:
        words.append(f"({', '.join(marks)})")
    # A new count, of aircraft or sorties, takes the place of the old.
    stale = listed(f"“{each}”" for each in before if each not in now.marks and not each[0].isdigit())
    if not (has_moved or words[1:]):
        return f"remove {stale} from {now.name}" if stale else ""
    return " ".join(words) + (f" and remove {stale} from it" if stale else "")


def corrections(state: State, before: Picture, record: Record) -> list[Line]:
    """Each says how the counter must end up, so it is right whatever else the same entry says of it."""
    changes: defaultdict[str, set[str]] = defaultdict(set)
    # An amendment makes its markers afresh, under the same names.
    touched = {fact.id for fact in record.facts if isinstance(fact, Changed)} if before else set()
    new = picture(state, touched - {id for _, id in before})
    remade = {(viewer, counter.name): counter for (viewer, _), counter in new.items() if counter}
    for (viewer, id), was in before.items():
        now = _counter(state, viewer, id) or (remade.get((viewer, was.name)) if was else None)
        thing = state.truth.lookup(id)
        is_face_down = bool(thing and not state.truth.blind and viewer != thing.side and thing.contact(state.truth))
        if change := _change(was, now, is_face_down=is_face_down):
            changes[viewer].add(change)
    hearers: defaultdict[str, list[str]] = defaultdict(list)
    for viewer, each in changes.items():
        hearers[f"To put things right, {'; '.join(sorted(each, key=natural))}."].append(viewer)
    return [Line(tuple(viewers), text, style="board") for text, viewers in hearers.items()]
