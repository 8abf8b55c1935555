"""The pictures in a box file, and the shelves on which they lie here."""

from collections.abc import Iterable, Mapping

from sqlmodel import Session

from referee.engine.errors import quoted
from referee.importers.boxfile import AIDS, CHARTS, COUNTERS, MAP_SCANS, SCENARIO_SCANS, Albums
from referee.importers.pictures.decoding import Picture, written
from referee.store.database import Database
from referee.store.owned import scans

_SHELVES = {MAP_SCANS: scans.shelf_for, COUNTERS: scans.counter_shelf, CHARTS: scans.chart_shelf, AIDS: scans.aid_shelf}


def _shelf(rules: str, album: str) -> str:
    return _SHELVES[album](rules) if album in _SHELVES else scans.shelf_for(rules, album.removeprefix(SCENARIO_SCANS))


def albums(database: Database, rules: str, scenarios: Iterable[str]) -> Albums:
    names = (*_SHELVES, *(SCENARIO_SCANS + id for id in scenarios))
    return {album: found for album in names if (found := scans.pictures(database, _shelf(rules, album)))}


def put(session: Session, rules: str, given: Albums) -> None:
    for album, pictures in given.items():
        scans.put(session, _shelf(rules, album), pictures)


def _is_same(mine: Picture, theirs: Picture) -> bool:
    """Theirs was written again as it came in. Mine may be its original, or have come in the same way before."""
    return mine.points == theirs.points and theirs.jpeg in (mine.jpeg, written(mine.image()).jpeg)


def lacking(database: Database, rules: str, offered: Albums, homes: Mapping[str, str]) -> tuple[Albums, list[str]]:
    """What the box has no picture of, and what it has another of. `homes` gives each scenario's id here."""
    new: Albums = {}
    differing = []
    for album, pictures in offered.items():
        here = album if album in _SHELVES else SCENARIO_SCANS + homes[album.removeprefix(SCENARIO_SCANS)]
        mine = scans.pictures(database, _shelf(rules, here))
        new[here] = {name: each for name, each in pictures.items() if name not in mine}
        # A face is named for what it shows, so two of one name are one counter.
        shared = [] if album == COUNTERS else sorted(mine.keys() & pictures.keys())
        noun = "the {} map" if album not in (CHARTS, AIDS) else "{}"
        differing += [noun.format(quoted(name)) for name in shared if not _is_same(mine[name], pictures[name])]
    return new, differing
