"""The owner's pictures: scans of maps, the faces of counters, and charts. Each lies on a shelf, under a name."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from sqlmodel import Session, col, insert, select

from referee.engine.map import terrain
from referee.engine.map.alignment import Point
from referee.engine.state.world import World
from referee.importers.pictures.decoding import Picture, decoded, written
from referee.store.database import Database
from referee.store.schema import ScanRow


@dataclass(frozen=True)
class Scan:
    version: str
    width: int
    height: int
    points: list[Point]


def shelf_for(rules: str, scenario: str | None = None) -> str:
    """Where the maps of a title's box are, or those of one scenario. Each is named for its sheet."""
    return rules if scenario is None else f"{rules}/{scenario}"


def shelf_of(world: World) -> str:
    """Where the scans of a game's map are."""
    return shelf_for(world.game.id, world.one(terrain.ScenarioMap).name if terrain.has_own_map(world) else None)


def counter_shelf(rules: str) -> str:
    """A face is named for its version as it first came in, and a unit's `counter_art` holds that name."""
    return f"{rules}#counters"


def chart_shelf(rules: str) -> str:
    """Each is named for its chart."""
    return f"{rules}#charts"


def aid_shelf(rules: str) -> str:
    """Whole player aids from a module, by their titles there. A chart's picture can be taken from one."""
    return f"{rules}#aids"


def put(session: Session, shelf: str, pictures: Mapping[str, Picture]) -> None:
    """Each takes the place of any of its name. It is one statement, since games wait while thousands are written."""
    rows = [
        {"rules": shelf, "sheet": name, **vars(each), "version": each.version, "points": json.dumps(each.points)}
        for name, each in pictures.items()
    ]
    if rows:
        session.exec(insert(ScanRow).prefix_with("OR REPLACE"), params=rows)


def keep(database: Database, shelf: str, sheet: str, data: bytes) -> None:
    """Replace the sheet's scan, and forget the old one's alignment."""
    picture = written(decoded(data))
    with database.writing() as session:
        put(session, shelf, {sheet: picture})


def align(database: Database, shelf: str, sheet: str, points: Sequence[Point]) -> None:
    with database.writing() as session:
        if row := session.get(ScanRow, (shelf, sheet)):
            row.points = json.dumps(points)
            session.add(row)


def remove(database: Database, shelf: str, sheet: str) -> None:
    with database.writing() as session:
        if row := session.get(ScanRow, (shelf, sheet)):
            session.delete(row)


def copy(session: Session, source: str, shelf: str) -> None:
    for row in session.exec(select(ScanRow).where(ScanRow.rules == source)).all():
        session.merge(ScanRow.model_validate(row, update={"rules": shelf}))


def clear(session: Session, shelf: str) -> None:
    for row in session.exec(select(ScanRow).where(ScanRow.rules == shelf)).all():
        session.delete(row)


def _points(text: str) -> list[Point]:
    return [(name, x, y) for name, x, y in json.loads(text)]


def find(database: Database, shelf: str, sheet: str) -> Scan | None:
    query = select(ScanRow.version, ScanRow.width, ScanRow.height, ScanRow.points)
    with database.reading() as session:
        row = session.exec(query.where(ScanRow.rules == shelf, ScanRow.sheet == sheet)).first()
    return Scan(row[0], row[1], row[2], _points(row[3])) if row else None


def jpeg(database: Database, shelf: str, sheet: str) -> bytes | None:
    with database.reading() as session:
        return session.exec(select(ScanRow.jpeg).where(ScanRow.rules == shelf, ScanRow.sheet == sheet)).first()


def names(database: Database, shelf: str) -> set[str]:
    with database.reading() as session:
        return set(session.exec(select(ScanRow.sheet).where(ScanRow.rules == shelf)))


def pictures(database: Database, shelf: str) -> dict[str, Picture]:
    with database.reading() as session:
        rows = session.exec(select(ScanRow).where(ScanRow.rules == shelf).order_by(col(ScanRow.sheet)))
        return {row.sheet: Picture(row.jpeg, row.width, row.height, _points(row.points)) for row in rows}
