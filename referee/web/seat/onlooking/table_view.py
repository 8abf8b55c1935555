"""The table view: the page for the laptop or a television. All of it comes from what every side knows."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from referee.engine.play import holds, turns
from referee.engine.state.facts import Line
from referee.engine.state.results import Result
from referee.engine.state.view_cache import recalled
from referee.engine.state.world import Entry, View
from referee.engine.steps import Bars, Phase, Scale
from referee.engine.words import listed
from referee.web.entries import is_practice_notice, latest

LOOKED_AT = 500
"""Entries of the log. A result from before them is no news, and a game may have none at all."""
LATEST_ENTRIES = 8
NEITHER = 2
"""The colour of no one side."""


@dataclass(frozen=True)
class Shown:
    result: Result
    seq: int
    is_practice: bool


def _standing(view: View) -> Iterator[tuple[Entry, Line, Result]]:
    """The results that have not been taken back, newest first."""
    for entry in view.log[:-LOOKED_AT:-1]:
        for line in reversed(entry.lines):
            if line.result and line.deed not in entry.taken_back:
                yield entry, line, line.result


def _whole(view: View, deed: str) -> Shown | None:
    """A deed's last result, with those that it goes on from."""
    whole: Result | None = None
    seq = 0
    is_practice = False
    for entry, _, result in (each for each in _standing(view) if each[1].deed == deed):
        whole = whole.after(result) if whole else result
        seq = entry.seq
        is_practice |= any(map(is_practice_notice, entry.lines))
        if not result.goes_on:
            break
    return Shown(whole, seq, is_practice) if whole and whole.title else None


def last_result(view: View) -> Shown | None:
    found = (_whole(view, line.deed) for _, line, _ in _standing(view))
    return view.once(last_result, lambda: next(filter(None, found), None))


def _banner(view: View) -> tuple[str, str, int]:
    """Whose move it is, what holds it up, and its colour."""
    turn = view.one(turns.Turn)
    if turn.over:
        return "The game is over", turn.result, NEITHER
    notes = " ".join(holds.waiting(view))
    if not view.option("track_sequence"):
        return "Waiting for an answer" if notes else "Play on the board", notes, NEITHER
    awaited = [side for side in turns.phase(view).active(view) if side not in turn.ready]
    colour = view.colour(awaited[0]) if len(awaited) == 1 else NEITHER
    if notes:
        whose = f"{view.side_name(awaited[0])}'s move: waiting" if len(awaited) == 1 else "Waiting"
        return f"{whose} for an answer", notes, colour
    if not awaited:
        return "The game is paused", "", colour
    done = f"{listed(map(view.side_name, turn.ready))} is done." if turn.ready else ""
    return f"{listed(map(view.side_name, awaited))} to act", done, colour


def _stages(view: View) -> list[tuple[str, list[tuple[Phase, str]]]]:
    """The phases under their headings, each `past`, `now` or `ahead`. Mere upkeep is listed only while it lasts."""
    if view.one(turns.Turn).over or not view.option("track_sequence"):
        return []
    phases = view.game.phases
    now = phases.index(turns.phase(view))
    marked = [
        (each, "past" if n < now else "now" if n == now else "ahead")
        for n, each in enumerate(phases)
        if n == now or each.active is not turns.nobody
    ]
    return [(heading, list(group)) for heading, group in groupby(marked, lambda each: each[0].heading)]


def context(view: View) -> dict[str, Any]:
    gauges = view.game.gauges
    tracks = [track for gauge in gauges if gauge.draw for track in recalled(view, gauge.draw)]
    return {
        "banner": _banner(view),
        "stages": _stages(view),
        "bars": [each for each in tracks if isinstance(each, Bars)],
        "scales": [each for each in tracks if isinstance(each, Scale)],
        "readings": [reading for gauge in gauges if not gauge.draw for reading in recalled(view, gauge.read)],
        "shown": last_result(view),
        "featured": [each for each in view.game.displays.values() if each.featured and each.when(view)],
        "latest": latest(view, LATEST_ENTRIES),
    }
