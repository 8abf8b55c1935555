"""The owner's painted map of each title, kept in the box for all its games."""

import threading

from referee.engine.map import painting, terrain
from referee.engine.things import TABLE
from referee.store.box import write_box
from referee.store.hall import GameStore

_painting = threading.Lock()


def text(hall: GameStore, rules: str) -> str:
    return str(hall.box(rules).get(terrain.BOX_KEY, ""))


def paint(hall: GameStore, rules: str, strokes: str) -> None:
    """Paint over the map as it now is, so that two painters lose nothing of each other's. Games are told."""
    with _painting:
        tidy = painting.read(f"{text(hall, rules)}\n{strokes}").text()
        # What is kept must be readable again, and tidying can lengthen it.
        painting.read(tidy)
        write_box(hall, rules, {terrain.BOX_KEY: tidy or None})


def tell_games(hall: GameStore, rules: str, notice: str) -> None:
    """Tell the games that use the owner's map."""
    for room in (hall.room(row.id) for row in hall.games() if row.rules == rules):
        with room.lock:
            if not terrain.has_own_map(room.view(TABLE)):
                room.announce(notice)
