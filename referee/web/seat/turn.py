"""The whole turn, and where play stands in it."""

from itertools import groupby

from referee.engine.play.turns import Turn, phase
from referee.engine.running import outlook
from referee.engine.state.world import View
from referee.web.access import with_view
from referee.web.seat.play import pages, seat_page


@pages.get("/turn")
@with_view
def whole_turn(view: View) -> str:
    stages = groupby(outlook.stops(view), lambda stop: stop.phase.heading)
    return seat_page(
        "play/turn.html",
        view,
        turn=view.one(Turn),
        now=phase(view),
        last_turn=outlook.last_turn(view),
        stages=[(heading, list(stops)) for heading, stops in stages],
        any_time=outlook.at_any_time(view),
    )
