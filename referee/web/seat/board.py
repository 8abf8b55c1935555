"""The page from which a player brings the cardboard up to date."""

from math import ceil

from flask import request

from referee.engine.play import board_list
from referee.engine.state.world import View
from referee.web.access import with_view
from referee.web.seat.jobs import Job, jobs
from referee.web.seat.play import is_update, pages, seat_page

UNFOLDED = 14
"""The most lines, or folded parts, that fit two screens."""


def _title(part: list[Job]) -> str:
    first, last = (job.hex or "no hex" for job in (part[0], part[-1]))
    return f"{first} to {last}" if first != last else first.capitalize()


@pages.get("/board")
@with_view
def board(view: View) -> str:
    if is_update():
        return seat_page("play/seat.html", view)
    is_whole = "whole" in request.args or not (view.is_side and board_list.is_set_up(view))
    found = list(jobs(view, board_list.sheet(view) if is_whole else board_list.to_do(view)))
    size = max(UNFOLDED, ceil(len(found) / UNFOLDED))
    parts = [found[start : start + size] for start in range(0, len(found), size)]
    return seat_page("play/board.html", view, is_whole=is_whole, parts=[(_title(part), part) for part in parts])
