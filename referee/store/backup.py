"""Everything in one file: games, box, scenarios and scans. The file is a database like the store's own."""

import json
import secrets
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO, Any

from sqlmodel import Session, select

from referee.engine.actions.common import shown
from referee.engine.errors import Refusal, UnknownName, quoted
from referee.engine.migrations import FORMAT
from referee.engine.words import count, listed, natural
from referee.importers.boxfile import Contents
from referee.rules import games
from referee.store import archive, transfer
from referee.store.database import FILE_NAME, SQLITE_HEADER, StoreError
from referee.store.game_store import GameStore
from referee.store.open_game import untold_mark
from referee.store.owned import box
from referee.store.owned.scans import shelf_for
from referee.store.schema import GameRow, RecordRow, ScanRow, ScenarioRow, TokenRow

BACKED_UP = "The host has backed up everything on the laptop, with every secret of this game."
RESTORED = "This game has been read in from a backup. The dice are fresh."
_NAMED = 10


def whole(store: GameStore) -> bytes:
    """Like an export it is announced, and holds nothing from which a die could be foretold."""
    for row in store.games():
        with suppress(UnknownName):
            store.open(row.id).announce_copy(BACKED_UP)
    with closing(store.database.copy()) as copy:
        copy.execute("DELETE FROM setting")
        copy.execute("UPDATE game SET secret = randomblob(32)")
        # Or the old values would linger in its free pages.
        copy.execute("VACUUM")
        return copy.serialize()


@contextmanager
def rescued(folder: Path, spare: Path) -> Iterator[GameStore]:
    """The store, to be copied. Where a full disk keeps it shut, a copy of it is opened within the `spare` folder."""
    try:
        store = GameStore(folder)
    except StoreError:
        if not (folder / FILE_NAME).is_file():
            raise
    else:
        with closing(store.database):
            yield store
        return
    with tempfile.TemporaryDirectory(dir=spare) as scratch:
        for name in (FILE_NAME, f"{FILE_NAME}-wal"):
            with suppress(FileNotFoundError):
                shutil.copy(folder / name, scratch)
        store = GameStore(Path(scratch))
        with closing(store.database):
            before = {row.id: store.open(row.id).payloads() for row in store.games()}
            yield store
            for id in (id for id, records in before.items() if store.open(id).payloads() != records):
                with suppress(OSError):
                    untold_mark(folder, id).touch()


@dataclass
class Restored:
    games: list[str] = field(default_factory=list)
    known_games: int = 0
    values: int = 0
    scenarios: int = 0
    scans: int = 0
    kept: list[str] = field(default_factory=list)
    """Each value of the owner's that stayed, beside the file's."""

    def __str__(self) -> str:
        read = {"game": len(self.games), "box value": self.values, "scenario": self.scenarios, "scan": self.scans}
        said = [f"Read in: {listed(count(number, noun) for noun, number in read.items())}."]
        if self.known_games:
            said.append(f"Here already, and left alone: {count(self.known_games, 'game')}.")
        if self.kept:
            more = f"; and {len(self.kept) - _NAMED:,} more" if self.kept[_NAMED:] else ""
            said.append(f"Yours stayed where the file differs: {'; '.join(self.kept[:_NAMED])}{more}.")
        return " ".join(said)


@contextmanager
def _opened(file: IO[bytes]) -> Iterator[GameStore]:
    """The backup as a store of its own, brought up to today's format."""
    if file.read(len(SQLITE_HEADER)) != SQLITE_HEADER:
        raise Refusal("That is not a backup of everything. One game's export goes in under “Import a game”.")
    file.seek(0)
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch) / FILE_NAME
        with path.open("wb") as copy:
            shutil.copyfileobj(file, copy)
        try:
            with closing(sqlite3.connect(path)) as connection:
                format = connection.execute("PRAGMA user_version").fetchone()[0]
                is_whole = connection.execute("PRAGMA quick_check").fetchone() == ("ok",)
            if format > FORMAT:
                raise Refusal("That backup was made by a newer version of Referee.")
            if not (format and is_whole):
                raise sqlite3.DatabaseError
            theirs = GameStore(path.parent)
            with closing(theirs.database):
                yield theirs
        except (sqlite3.DatabaseError, json.JSONDecodeError):
            raise Refusal("That backup is damaged or cut short, or is not Referee's. Nothing was read in.") from None


def _rows(store: GameStore, table: Any, *conditions: Any) -> list[Any]:
    """Copies, which belong to no database."""
    with store.database.reading() as session:
        return [table(**row.model_dump()) for row in session.exec(select(table).where(*conditions))]


def _is_known(store: GameStore, row: GameRow, records: list[str]) -> bool:
    """Whether a game here has all of that play. Notices of the host's, such as that of the backup, are not play."""
    played = [each for each in records if json.loads(each)["by"] != "host"]
    for other in store.games():
        if other.id == row.id or other.origin == (row.origin or row.id):
            here = [each for each in store.open(other.id).payloads() if json.loads(each)["by"] != "host"]
            if here[: len(played)] == played:
                return True
    return False


def _game_rows(store: GameStore, theirs: GameStore, row: GameRow, records: list[str]) -> list[Any]:
    """It keeps its id and its seats, unless an earlier state of it is here: then it comes in beside that."""
    try:
        transfer.folded(store, archive.Archive(row.rules, FORMAT, [json.loads(each) for each in records]))
    except Refusal as refusal:
        raise Refusal(f"Nothing was read in. The game {quoted(row.title)}: {refusal}") from None
    tokens = _rows(theirs, TokenRow, TokenRow.game == row.id)
    if store.row(row.id):
        row.origin, row.id = row.origin or row.id, secrets.token_hex(6)
        tokens = []
    row.secret = secrets.token_bytes(32)
    row.title = store.free_title(row.title)
    held = {token.digest for token in _rows(store, TokenRow)}
    stored = (RecordRow(game=row.id, position=n, payload=payload) for n, payload in enumerate(records))
    return [row, *stored, *(token for token in tokens if token.digest not in held)]


def _scenario_rows(store: GameStore, theirs: GameStore) -> tuple[list[ScenarioRow], dict[str, str]]:
    """One that differs from the one here is kept beside it. Also the shelf here of each that has another id here."""
    mine = {row.id: row.text for row in _rows(store, ScenarioRow)}
    twins = {text: id for id, text in mine.items()}
    new, moved = [], {}
    for row in (row for row in _rows(theirs, ScenarioRow) if mine.get(row.id) != row.text):
        id = twins.get(row.text) or (secrets.token_hex(6) if row.id in mine else row.id)
        if id != row.id:
            moved[shelf_for(row.rules, row.id)] = shelf_for(row.rules, id)
        if row.text not in twins:
            row.id = id
            new.append(row)
    return new, moved


def _box_values(store: GameStore, theirs: GameStore, kept: list[str], *, replacing: bool) -> dict[str, Contents]:
    taken = {}
    for rules, game in games().items():
        mine = store.box(rules)
        differing = box.differences(store, rules, theirs.box(rules))
        taken[rules] = Contents({key: value for key, value in differing.items() if replacing or key not in mine})
        for key in differing.keys() - taken[rules].cells.keys():
            both = f"yours {quoted(shown(mine[key]))}, the file's {quoted(shown(differing[key]))}"
            kept.append(f"{game.title} {' '.join(key).strip()} ({both})")
    return taken


def _scan_rows(
    store: GameStore, theirs: GameStore, moved: dict[str, str], kept: list[str], *, replacing: bool
) -> list[ScanRow]:
    mine = {(row.rules, row.sheet): (row.version, row.points) for row in _rows(store, ScanRow)}
    here = {shelf_for(row.rules, row.id): quoted(row.title) for row in _rows(store, ScenarioRow)}
    rows = _rows(theirs, ScanRow)
    followed = [ScanRow(**row.model_dump() | {"rules": moved[row.rules]}) for row in rows if row.rules in moved]
    # The file's games look under the old id, which is theirs unless another scenario has it here.
    offered = [*followed, *(row for row in rows if row.rules not in moved or row.rules not in here)]
    differing = [row for row in offered if mine.get((row.rules, row.sheet)) != (row.version, row.points)]
    taken = [row for row in differing if replacing or (row.rules, row.sheet) not in mine]
    kept += (f"the scan of {here.get(row.rules, row.rules)}'s {row.sheet} map" for row in differing if row not in taken)
    return taken


def restore(store: GameStore, file: IO[bytes], *, replacing: bool = False) -> Restored:
    """Add what is missing here, all or none of it. The owner's values and scans give way only if `replacing`."""
    done = Restored()
    new_games = []
    with _opened(file) as theirs:
        for row in _rows(theirs, GameRow):
            records = theirs.open(row.id).payloads()
            if _is_known(store, row, records):
                done.known_games += 1
            else:
                new_games.append(_game_rows(store, theirs, row, records))
        scenarios, moved = _scenario_rows(store, theirs)
        values = _box_values(store, theirs, done.kept, replacing=replacing)
        scans = _scan_rows(store, theirs, moved, done.kept, replacing=replacing)

    def add_the_rest(session: Session) -> None:
        session.add_all([*(rows[0] for rows in new_games), *scenarios])
        session.flush()
        session.add_all(each for rows in new_games for each in rows[1:])
        for scan in scans:
            session.merge(scan)

    done.values = box.restore_box(store, values, add_the_rest)
    done.games, done.scenarios, done.scans = [rows[0].id for rows in new_games], len(scenarios), len(scans)
    for id in done.games:
        store.open(id).announce(RESTORED)
    done.kept.sort(key=natural)
    return done
