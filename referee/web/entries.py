"""Log entries as they are read: the outcome before its working, and each drawn once however many pages show it."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import islice, takewhile

from flask import get_template_attribute
from markupsafe import Markup

from referee.engine.play.table import PRACTICE
from referee.engine.state.facts import Line
from referee.engine.state.questions import Deed
from referee.engine.state.world import Entry, View
from referee.engine.things import TABLE, UMPIRE

LONG_STORY = 7
"""In a story of more lines than this, the results are picked out from the rest."""
UNFOLDED = 2
"""How many of the newest entries show their working."""
LOOKED_AT = 200
_FOLDED = '<details class="workings"'
Names = tuple[tuple[str, str], ...]


def is_practice_notice(line: Line) -> bool:
    return line.style == "notice" and line.text.endswith(PRACTICE)


def _gathered(lines: Sequence[Line]) -> list[Line]:
    """One notice of practice values, last, in place of one for each chart and step."""
    notices = [line for line in lines if is_practice_notice(line)]
    charts = ", ".join(dict.fromkeys(line.text.removesuffix(PRACTICE) for line in notices))
    rest = [line for line in lines if not is_practice_notice(line)]
    return [*rest, Line((TABLE,), charts + PRACTICE, style="notice")] if notices else rest


def _rows(lines: Iterable[Line], names: Names, taken_back: frozenset[str]) -> Iterator[tuple[Line, str, str, bool]]:
    last = None
    for line in lines:
        only = ", ".join(dict(names).get(to, "The umpire") for to in line.to) if names and TABLE not in line.to else ""
        yield line, line.rule if line.rule != last else "", only, line.deed in taken_back
        last = line.rule


def _names(view: View | None) -> Names:
    """The umpire hears every line, and is shown who else heard it."""
    return tuple(view.settings.sides.items()) if view and view.viewer == UMPIRE else ()


def in_full(lines: Sequence[Line], view: View | None = None, taken_back: frozenset[str] = frozenset()) -> Markup:
    rows = _rows(_gathered(lines), _names(view), taken_back)
    return Markup(get_template_attribute("lines.html", "paragraphs")(rows))


def _recent(view: View) -> Iterator[tuple[Entry, str]]:
    """Newest first, without those that are for the log alone."""
    names = _names(view)
    worked = set[Line]()
    for entry in filter(view.hears, view.log[:-LOOKED_AT:-1]):
        # Odds that were told before the roll are in the result's working too.
        repeated = frozenset() if _has_result(entry) else frozenset(worked.intersection(_working(entry)))
        if _has_result(entry):
            worked.update(_working(entry))
        if brief := _brief(entry, names, repeated):
            yield entry, brief


def _working(entry: Entry) -> list[Line]:
    return [line for line in entry.lines if line.style == "working" and line.deed]


def _has_result(entry: Entry) -> bool:
    return any(line.style == "result" for line in entry.lines)


def _computers_results(view: View) -> list[tuple[Entry, str]]:
    """Since this side last acted. The computer's whole move arrives at once, so none of it has been read."""
    if not (view.settings.computer and view.is_side):
        return []

    def is_own(entry: Entry) -> bool:
        return any((deed := view.find(Deed, line.deed)) and view.owns(deed) for line in entry.lines)

    acted = next((entry.seq for entry in view.log[:-LOOKED_AT:-1] if is_own(entry)), view.seq)
    return [each for each in takewhile(lambda each: each[0].seq > acted, _recent(view)) if _has_result(each[0])]


def latest(view: View, number: int) -> Markup:
    """The newest entries in brief. Teammates share them, unless one is a message that this seat may not read."""
    side = view.whole_side or view
    entries, drawn = side.once((latest, number), lambda: _latest(side, number))
    return drawn if all(map(view.hears, entries)) else _latest(view, number)[1]


def _latest(view: View, number: int) -> tuple[list[Entry], Markup]:
    """Later moves do not push the last result off the page."""
    recent = _recent(view)
    shown = list(islice(recent, number))
    if not any(_has_result(entry) for entry, _ in shown):
        shown += islice((each for each in recent if _has_result(each[0])), 1)
    shown += [each for each in _computers_results(view) if each not in shown]
    drawn = [brief for _, brief in shown]
    # Users' text is escaped by now, so this can only be our own tag.
    drawn[:UNFOLDED] = (each.replace(_FOLDED, f"{_FOLDED} open") for each in drawn[:UNFOLDED])
    return [entry for entry, _ in shown], Markup(f'<ol class="log card">{"".join(drawn)}</ol>' if drawn else "")


def newest(view: View) -> tuple[int, Markup]:
    """The newest entry's number, and it in brief with the results that its deed has just had."""
    if not (recent := list(islice(_recent(view), 3))):
        return 0, Markup()
    deed = recent[0][0].lines[-1].deed
    others = takewhile(lambda each: deed and each[0].lines[-1].deed == deed and _has_result(each[0]), recent[1:])
    if len(computers := _computers_results(view)) > 1:
        # Few fit on a phone, and the last is the likeliest to be a loss.
        heading = f"<li><b>The computer's move had {len(computers)} results. The last is first.</b></li>"
        briefs = [heading, *(brief for _, brief in computers)]
    else:
        briefs = [brief for _, brief in computers or (recent[0], *others)]
    return recent[0][0].seq, Markup(f'<ol class="log">{"".join(briefs)}</ol>')


@lru_cache(maxsize=512)
def _brief(entry: Entry, names: Names, repeated: frozenset[Line]) -> str:
    fresh = [line for line in entry.lines if line.style != "working" or line not in repeated]
    if not (told := [line for line in _gathered(fresh) if line.style not in ("phase", "aside")]):
        return ""
    working = [line for line in told if line.style == "working"]
    # A notice that opens an entry, such as that of an amendment, says how to read the rest.
    opening = list(takewhile(lambda line: line.style == "notice", told))
    story = [*opening, *(line for line in told if line.style not in ("working", "notice"))]
    notices = [line for line in told[len(opening) :] if line.style == "notice"]
    has_result = any(line.style == "result" for line in story)
    parts = (story, working, notices) if has_result and len(working) > 1 else (told, [], [])
    rows = (list(_rows(part, names, entry.taken_back)) for part in parts)
    return str(get_template_attribute("lines.html", "brief")(entry.seq, has_result and len(story) > LONG_STORY, *rows))
