"""Log entries as they are read: the outcome first, and each drawn once however many pages show it."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import islice

from flask import get_template_attribute
from markupsafe import Markup

from referee.engine.facts import Line
from referee.engine.table import PRACTICE
from referee.engine.things import TABLE, UMPIRE
from referee.engine.world import Entry, View

LONG_STORY, MOST_RESULTS = 7, 6
"""A story of more lines than this is headed by its results, if there are few enough of those."""
Names = tuple[tuple[str, str], ...]


def latest(view: View, number: int) -> list[Entry]:
    """Newest first, without those that only repeat which phase it is."""
    recent = islice(reversed(view.log), number * 10)
    return list(islice((each for each in recent if any(line.style != "phase" for line in each.lines)), number))


def _gathered(lines: Sequence[Line]) -> list[Line]:
    """One notice of practice values, last, in place of one for each chart and step."""
    notices = [line for line in lines if line.style == "notice" and line.text.endswith(PRACTICE)]
    charts = ", ".join(dict.fromkeys(line.text.removesuffix(PRACTICE) for line in notices))
    rest = [line for line in lines if not (line.style == "notice" and line.text.endswith(PRACTICE))]
    return [*rest, Line((TABLE,), charts + PRACTICE, style="notice")] if notices else rest


def _rows(lines: Iterable[Line], names: Names) -> Iterator[tuple[str, str, str, str]]:
    last = None
    for line in lines:
        only = ", ".join(dict(names).get(to, "The umpire") for to in line.to) if names and TABLE not in line.to else ""
        yield line.style, line.text, line.rule if line.rule != last else "", only
        last = line.rule


def _paragraphs(lines: Iterable[Line], names: Names) -> Markup:
    return Markup(get_template_attribute("lines.html", "paragraphs")(_rows(lines, names)))


def _names(view: View | None) -> Names:
    """The umpire hears every line, and is shown who else heard it."""
    return tuple(view.settings.sides.items()) if view and view.viewer == UMPIRE else ()


def in_full(lines: Sequence[Line], view: View | None = None) -> Markup:
    return _paragraphs(_gathered(lines), _names(view))


def in_brief(entries: Iterable[Entry], view: View) -> Iterator[tuple[int, Markup, Markup, Markup]]:
    """Each entry's number, what happened and what to do about it, how the dice got there, and its notices."""
    names = _names(view)
    return ((entry.seq, *_brief(entry, names)) for entry in entries)


@lru_cache(maxsize=256)
def _brief(entry: Entry, names: Names) -> tuple[Markup, Markup, Markup]:
    told = [line for line in _gathered(entry.lines) if line.style != "phase"]
    working = [line for line in told if line.style == "working"]
    story = [line for line in told if line.style not in ("working", "notice")]
    results = dict.fromkeys(line.text for line in told if line.style == "result")
    outcome = Markup()
    if len(story) > LONG_STORY and 0 < len(results) <= MOST_RESULTS:
        outcome = get_template_attribute("lines.html", "outcome")(" ".join(results))
    if not results or len(working) < 2:
        return outcome + _paragraphs(told, names), Markup(), Markup()
    notices = (line for line in told if line.style == "notice")
    return outcome + _paragraphs(story, names), _paragraphs(working, names), _paragraphs(notices, names)
