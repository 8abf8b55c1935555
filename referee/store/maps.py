"""The owner's painted map of each title, kept in the box for all its games."""

import json
import threading

from sqlmodel import select

from referee.engine import painting, terrain
from referee.engine.things import TABLE
from referee.store.hall import Hall
from referee.store.schema import BoxCellRow, GameRow

NOTICE = "The host has changed the painted map. Results already in the log stay as they are."
_saving = threading.RLock()


def text(hall: Hall, rules: str) -> str:
    return str(hall.box(rules).get(terrain.BOX_KEY, ""))


def save(hall: Hall, rules: str, painted: str) -> None:
    """Replace the map, and tell every game that uses it."""
    tidy = painting.read(painted).text()
    # What is kept must be readable again, and tidying can lengthen it.
    painting.read(tidy)
    chart, row, column = terrain.BOX_KEY
    with _saving:
        if tidy == text(hall, rules):
            return
        with hall.database.writing() as session:
            session.merge(BoxCellRow(rules=rules, chart=chart, row=row, column=column, value=json.dumps(tidy)))
        hall.box(rules)[terrain.BOX_KEY] = tidy
    tell_games(hall, rules, NOTICE)


def paint(hall: Hall, rules: str, strokes: str) -> None:
    """Paint over the map as it now is, so that two painters lose nothing of each other's."""
    with _saving:
        save(hall, rules, text(hall, rules) + strokes)


def tell_games(hall: Hall, rules: str, notice: str) -> None:
    with hall.database.reading() as session:
        ids = list(session.exec(select(GameRow.id).where(GameRow.rules == rules)))
    for room in map(hall.room, ids):
        with room.lock:
            if not terrain.has_own_map(room.view(TABLE)):
                room.announce(notice)
