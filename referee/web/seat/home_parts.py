"""The parts of the home page that any action may change, each drawn again only if what it says has."""

from collections.abc import Callable, Hashable
from functools import lru_cache
from itertools import islice

from flask import get_template_attribute, request, url_for
from markupsafe import Markup

from referee.engine.actions import amend, undo
from referee.engine.play import board_list, history, turns
from referee.engine.play.addressing import own_deeds
from referee.engine.running import hints, offers
from referee.engine.state.questions import Deed
from referee.engine.state.view_cache import recalled
from referee.engine.state.world import View
from referee.engine.steps import Action
from referee.web.entries import latest
from referee.web.seat.jobs import jobs

HOME_ENTRIES, ONLOOKERS_ENTRIES = 3, 8
BOARD_LINES = 4
RECENT_DEEDS = 50
"""An older deed of a seat's own is undone from More."""


def _part(macro: str, *content: Hashable) -> Markup:
    return _drawn(request.path, macro, *content)


@lru_cache(maxsize=256)
def _drawn(path: str, macro: str, *content: Hashable) -> Markup:
    """The same content is drawn the same, but for its links, which go by the page's path."""
    return Markup(get_template_attribute("play/parts.html", macro)(*content))


def _correctable(view: View) -> list[tuple[Deed, list[Action[...]]]]:
    """The newest deed if it is the enemy's, and the seat's own last one, each with Amend or Undo as they apply."""
    side = view.whole_side or view
    recent = side.once(_correctable, lambda: list(islice(history.recent(side), RECENT_DEEDS)))
    last = next(own_deeds(view, recent), None)
    deeds = [*(deed for deed in recent[:1] if not view.owns(deed)), *filter(None, [last])]
    finished = amend.finished(view) if any(deed.amendable for deed in deeds) else ()
    # Once a side has said that it is done, Undo is seldom wanted, and More still has it.
    undoable = [last] if last and last.action != turns.next_phase.id else []
    ways = ((amend.amend, {deed.id for deed in finished}), (undo.undo, {deed.id for deed in undoable}))
    open_ways = [(way, ids) for way, ids in ways if any(d.id in ids for d in deeds) and offers.open_to(view, way)]
    return [(deed, found) for deed in deeds if (found := [way for way, ids in open_ways if deed.id in ids])]


@lru_cache(maxsize=256)
def _address(path: str, action: str) -> str:
    """Of an action's form, from the page at that path."""
    return url_for(".action", id=action)


def _corrections(view: View) -> Markup:
    rows = []
    for deed, ways in _correctable(view) if view.is_side else ():
        card = deed.card(view)
        links = tuple((_address(request.path, each.id), each.verb) for each in ways)
        rows.append((deed.id, f"{card.title}: {card.detail}" if card.detail else card.title, links))
    return _part("corrections", tuple(rows))


def _board(view: View) -> Markup:
    """The head of the board list. A board that has yet to be set up is not worked out."""
    if not view.is_side:
        return Markup()
    if not board_list.is_set_up(view):
        if view.settings.computer and view.settings.practice:
            return Markup()  # Its map is on the screen, and More still has the sheet.
        return _part("no_board") if recalled(view.whole_side or view, board_list.has_counters) else Markup()
    changes = board_list.to_do(view)
    head = tuple(job.text for job in islice(jobs(view, changes), BOARD_LINES + 1))
    return _part("board", len(changes), head[:BOARD_LINES], bool(head[BOARD_LINES:]))


def _buttons(view: View, path: str) -> Markup:
    timely = () if view.one(turns.Turn).over else offers.usable(view, now=True)
    invited = {each.id for question in offers.questions(view) for each in offers.invited(view, question)}
    return _drawn(path, "actions", tuple((each.id, each.title) for each in timely if each.id not in invited))


def _readings(view: View) -> Markup:
    readings = (reading for gauge in view.game.gauges for reading in recalled(view, gauge.read))
    result = view.one(turns.Turn).result  # It stands above them already.
    return _part("readings", tuple((label, value) for label, value in readings if not result or value != result))


def hints_for(view: View, form: str = "") -> Markup:
    """None stands beside a question, which is all that matters then."""
    due = hints.due(view, form)
    if not due or offers.questions(view):
        return Markup()
    return _part("hints", tuple((hint.key(view), hint.worded(view)) for hint in due))


HOME_PARTS: dict[str, Callable[[View], Markup]] = {
    "readings": lambda view: recalled(view, _readings),
    "hints": hints_for,
    "buttons": lambda view: recalled(view, _buttons, request.path),
    "board": _board,
    "corrections": _corrections,
    "latest": lambda view: latest(view, HOME_ENTRIES if view.is_side else ONLOOKERS_ENTRIES),
}
"""What any action may change. None may hold a form, whose CSRF token is one phone's own."""


def home_parts(view: View) -> dict[str, Markup]:
    return {name: draw(view) for name, draw in HOME_PARTS.items()}
