"""Taking a game elsewhere, and the backup made each game turn. Both use the export format."""

import secrets
import shutil
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from sqlmodel import select

from referee.engine.errors import Refusal, UnknownName
from referee.engine.migrations import FORMAT, upgraded_records
from referee.engine.state.facts import Record
from referee.engine.state.fold import State
from referee.rules import game_named
from referee.store import archive
from referee.store.game_store import GameStore, NewGame
from referee.store.schema import GameRow, TokenRow

EXPORTED = "The whole game, with every secret in it, has been exported."
KIN_EXPORTED = "This game as it was played before or after a restore has been exported, with every secret in it."


def export_game(store: GameStore, id: str) -> Iterator[str]:
    open_game = store.open(id)
    open_game.announce(EXPORTED)
    for other in store.kin(id):
        other.announce(KIN_EXPORTED)
    return open_game.exported()


def read_archive(path: Path) -> archive.Archive:
    try:
        if path.stat().st_size > archive.MAX_BYTES:
            raise Refusal(f"{path} is larger than {archive.MAX_BYTES // 1_000_000} MB.")
        with path.open("rb") as file:
            return archive.read(file)
    except OSError as error:
        raise Refusal(f"Cannot read {path}: {error.strerror}.") from None


def import_game(store: GameStore, found: archive.Archive) -> NewGame:
    """A new game with a new secret, so that playing ahead on a copy predicts no roll."""
    game = game_named(found.rules)
    state = State(game, store.box(game.id))
    records = []
    try:
        for stored in upgraded_records(game, found.format, found.records):
            state.fold(record := Record.from_stored(stored))
            records.append(record)
    except UnknownName as unknown:
        raise Refusal(f"Entry {len(records) + 1}: {unknown}") from None
    except (KeyError, TypeError, ValueError, AttributeError):
        raise Refusal(f"Entry {len(records) + 1} is not one that this version of Referee knows.") from None
    if not state.truth.settings.id:
        raise Refusal("The file holds no game.")
    made = store.add(state, secrets.token_bytes(32), records)
    if found.format < FORMAT:
        store.open(made.id).review()
    return made


@dataclass(frozen=True)
class Backup:
    turn: int
    path: Path


def backups(store: GameStore, id: str) -> list[Backup]:
    """Newest first."""
    files = store.open(id).backup_folder.glob("turn-*.jsonl")
    found = (Backup(int(turn), path) for path in files if (turn := path.stem.removeprefix("turn-")).isdigit())
    return sorted(found, key=lambda backup: -backup.turn)


def restore(store: GameStore, id: str, turn: int) -> str:
    """Go back to the start of a turn, as a new game that takes over the seats. The old one joins the deleted."""
    backup = next((each for each in backups(store, id) if each.turn == turn), None)
    if backup is None:
        raise Refusal(f"There is no backup of turn {turn}.")
    old = store.open(id)
    with old.lock:
        if any(row.id == id and row.deleted for row in store.games()):
            raise Refusal("This game has been restored already, or deleted. Open it from the first page.")
        new = store.open(import_game(store, read_archive(backup.path)).id)
        # The old game keeps its own, so a copy that fails loses nothing.
        with suppress(OSError):
            new.backup_folder.mkdir(parents=True, exist_ok=True)
            for earlier in (each for each in backups(store, id) if each.turn <= turn):
                shutil.copy(earlier.path, new.backup_folder)
        new.announce(f"The host has restored the backup from the start of turn {turn}. The dice are fresh.")
        with store.seats.changing() as session:
            for token in session.exec(select(TokenRow).where(TokenRow.game == id)):
                token.game = new.id
            replaced = session.get_one(GameRow, id)
            replaced.deleted = True
            session.get_one(GameRow, new.id).origin = replaced.origin or id
        old.moves += 1
        old.lock.notify_all()
    return new.id
