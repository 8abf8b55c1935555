"""The list of a side's forces, and one unit's page."""

from collections import defaultdict

from flask import abort, request

from referee.engine.play import timing
from referee.engine.running import offers
from referee.engine.state.questions import Deed
from referee.engine.state.world import View
from referee.engine.steps import CORRECTIONS
from referee.engine.things import Card, Thing
from referee.engine.words import natural
from referee.web.access import with_view
from referee.web.seat.play import PAGE, pages, seat_page


@pages.get("/forces")
@with_view
def forces(view: View) -> str:
    side = request.args.get("of") or (view.viewer if view.is_side else view.sides[0])
    wanted = request.args.get("find", "").casefold()
    only = request.args.get("group")
    groups: defaultdict[str, list[tuple[Thing, Card]]] = defaultdict(list)
    for cls in view.game.kinds.values():
        for thing in view.all(cls, side) if cls.in_position and cls.card is not Thing.card else ():
            card = thing.card(view)
            text = " ".join((card.title, card.detail, card.group, *card.badges)).casefold()
            if card.group and only in (None, card.group) and wanted in text:
                groups[card.group].append((thing, card))
    start = max(0, request.args.get("start", 0, type=int))
    size = PAGE if only else PAGE // 3
    shown = [
        (name, len(rows), sorted(rows, key=lambda row: natural(row[1].title))[start : start + size])
        for name, rows in sorted(groups.items(), key=lambda group: (group[0] == "Eliminated", natural(group[0])))
    ]
    return seat_page("play/forces.html", view, side=side, groups=shown, start=start)


@pages.get("/forces/<id>")
@with_view
def thing(view: View, id: str) -> str:
    found = view.lookup(id)
    if found is None or isinstance(found, Deed) or not found.card(view).title:
        abort(404, "You know of no such unit.")
    offered = defaultdict(list)
    for each, field in offers.offers_for(view, found):
        place = "corrections" if each.action.group == CORRECTIONS else "others"
        offered["timely" if timing.is_due(view, each.action) else place].append((each, field))
    return seat_page("play/thing.html", view, thing=found, card=found.card(view), **offered)
