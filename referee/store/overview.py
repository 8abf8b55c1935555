"""What tells games apart, read from their records without folding them. All of it is known to every side."""

import json
from collections.abc import Generator
from contextlib import closing
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from sqlmodel import col, func, select

from referee.engine.play.turns import Turn
from referee.engine.state.world import Settings
from referee.engine.things import TABLE, UMPIRE
from referee.store.database import Database
from referee.store.game_store import GameStore
from referee.store.schema import GameRow, RecordRow


@dataclass(frozen=True)
class Overview:
    row: GameRow
    turn: int
    last_played: datetime
    seated: list[str]
    """The names of the seats that have a phone."""
    has_computer: bool


def _changes(database: Database, game: str, kind: str, name: str) -> Generator[tuple[int, Any], None, None]:
    """Each value that a field has been given, with its record's position. The newest comes first."""
    holds = (func.instr(RecordRow.payload, text) > 0 for text in (f'"kind":"{kind}"', f'"{name}":'))
    query = select(RecordRow.position, RecordRow.payload).where(RecordRow.game == game, *holds)
    with database.reading() as session:
        for position, payload in session.exec(query.order_by(col(RecordRow.position).desc())):
            for fact in reversed(json.loads(payload)["facts"]):
                if fact["fact"] == "changed" and fact["kind"] == kind and name in (fact["values"] or ()):
                    yield position, fact["values"][name]


def _latest(database: Database, game: str, kind: str, name: str) -> Any:
    with closing(_changes(database, game, kind, name)) as changes:
        return next((value for _, value in changes), None)


def turn_starts(database: Database, game: str) -> dict[int, int]:
    """By game turn, the position of the record with which it last began. The set-up is not among them."""
    starts = {}
    reached = Turn.blank().number
    for position, number in reversed(list(_changes(database, game, Turn.kind, "number"))):
        if number > reached and position:
            starts[number] = position
        reached = number
    return starts


def _last_played(database: Database, row: GameRow) -> datetime:
    """When a seat last did something that the table heard of, so that a secret move leaves no trace here."""
    query = select(func.json_extract(RecordRow.payload, "$.at")).where(
        RecordRow.game == row.id,
        func.json_extract(RecordRow.payload, "$.by") != "host",
        func.instr(RecordRow.payload, f'"{TABLE}"') > 0,
    )
    with database.reading() as session:
        at = session.exec(query.order_by(col(RecordRow.position).desc()).limit(1)).first()
    try:
        return datetime.fromisoformat(at or row.created).astimezone()
    except (TypeError, ValueError):
        return datetime.fromisoformat(row.created).astimezone()


def _seated(store: GameStore, game: str) -> list[str]:
    if not (roles := {role.partition("/")[0] for role in store.seats.phones(game)}):
        return []
    names = {**(_latest(store.database, game, Settings.kind, "sides") or {}), UMPIRE: "Umpire"}
    return [name for role, name in names.items() if role in roles]


def overviews(store: GameStore) -> list[Overview]:
    """The last played first, the deleted ones too."""
    found = (
        Overview(
            row,
            _latest(store.database, row.id, Turn.kind, "number") or Turn.blank().number,
            _last_played(store.database, row),
            _seated(store, row.id),
            bool(_latest(store.database, row.id, Settings.kind, "computer")),
        )
        for row in store.games()
    )
    return sorted(found, key=lambda each: each.last_played, reverse=True)
