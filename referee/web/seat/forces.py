"""The list of a side's forces, and one unit's page."""

from collections import defaultdict

from flask import request

from referee.engine.play import timing
from referee.engine.running import offers
from referee.engine.running.abilities import abilities
from referee.engine.state.commands import Team
from referee.engine.state.questions import Deed
from referee.engine.state.world import View
from referee.engine.steps import CORRECTIONS
from referee.engine.things import Card, Thing, is_commanded
from referee.engine.words import natural
from referee.web.access import with_view
from referee.web.folds import DRAWN_WHOLE, Row, folded, unfolded
from referee.web.seat.play import gone, pages, seat_page

LINES = 17
"""Rows and headings that fit in two screens of a phone, under the rest of the page."""
ADDING = ("add-unit", "add-ship", "add-flight")
"""The actions by which the titles add to a side's forces."""


def _listed(view: View, side: str, seats: frozenset[str]) -> list[Row]:
    """With `seats`, only what those commanders have."""
    team = Team(view, side)
    kinds = (cls for cls in view.game.kinds.values() if cls.in_position and cls.card is not Thing.card)
    placed = (
        (thing, thing.headings(view))
        for cls in kinds
        for thing in view.all(cls, side)
        if not seats or team.keeper(thing) in seats
    )
    rows = [Row(thing.id, thing.name or thing.card(view).title, headings) for thing, headings in placed if headings]
    return sorted(rows, key=lambda row: natural(row.title))


def _matches(row: Row, card: Card, wanted: str) -> bool:
    return wanted in "\n".join((card.title, card.detail, *card.badges, *row.headings)).casefold()


@pages.get("/forces")
@with_view
def forces(view: View) -> str:
    def card_of(row: Row) -> Card:
        return view.get(Thing, row.value).card(view)

    side = request.args.get("of", "")
    if side not in view.sides:
        side = view.viewer if view.is_side else view.sides[0]
    team = Team(view, side)
    whose = request.args.get("command", view.seat if "of" not in request.args else "")
    seats = frozenset(team.lent_to(whose) if whose == view.seat else [whose]) if whose in team.members else frozenset()
    top = view.once((forces, side, seats), lambda: folded(_listed(view, side, seats)))
    if wanted := request.args.get("find", "").strip().casefold():
        top = folded([row for row in top.rows if _matches(row, card_of(row), wanted)])
    way = top.way_to(request.args.get("group", "")) or [top]
    # The kinds of unit have no order of their own, so as many as can be are shown.
    folds = way[-1].folds if wanted or way[1:] else sorted(top.folds, key=lambda fold: len(fold.lines))
    adding = (view.game.actions[id] for id in ADDING if id in view.game.actions)
    return seat_page(
        "play/forces.html",
        view,
        side=side,
        whose=whose if seats else "",
        way=way,
        card_of=card_of,
        unfolded=set(unfolded(folds, LINES - len(way[-1].lines))),
        is_whole=len(way[-1].rows) <= DRAWN_WHOLE,
        adding=[each for each in adding if side == view.viewer and offers.open_to(view, each)],
    )


def _keeper(view: View, thing: Thing) -> str:
    team = Team(view, thing.side)
    return "".join(team.names([team.keeper(thing)])) if is_commanded(type(thing)) else ""


@pages.get("/forces/<id>")
@with_view
def thing(view: View, id: str) -> str:
    found = view.lookup(id)
    if found is None or isinstance(found, Deed) or not found.card(view).title:
        return gone(view, "You know of no such unit.")
    able = abilities(view, found)
    shown = {each.action.id for each in able if not each.reasons}
    offered = defaultdict(list)
    for each, field in offers.offers_for(view, found):
        if each.action.id in shown:
            continue
        place = "corrections" if each.action.group == CORRECTIONS else "others"
        is_timely = timing.is_due(view, each.action) and all(each.action is not other.action for other in able)
        offered["timely" if is_timely else place].append((each, field))
    return seat_page(
        "play/thing.html",
        view,
        thing=found,
        card=found.card(view),
        keeper=_keeper(view, found),
        abilities=able,
        **offered,
    )
