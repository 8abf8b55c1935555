"""Taking a game elsewhere, and going back to the start of one of its turns."""

import json
import secrets
from collections.abc import Iterator
from pathlib import Path

from sqlmodel import select

from referee.engine.errors import Refusal, UnknownName
from referee.engine.migrations import FORMAT, upgraded_records
from referee.engine.state.facts import Reached, Record
from referee.engine.state.fold import State
from referee.rules import game_named
from referee.store import archive, commanders, overview
from referee.store.game_store import GameStore, NewGame
from referee.store.schema import GameRow, TokenRow

EXPORTED = "The whole game, with every secret in it, has been exported."
KIN_EXPORTED = "This game as it was played before or after a restore has been exported, with every secret in it."


def export_game(store: GameStore, id: str) -> Iterator[bytes]:
    open_game = store.open(id)
    open_game.announce_copy(EXPORTED)
    for other in store.kin(id):
        other.announce_copy(KIN_EXPORTED)
    return open_game.exported()


def read_archive(path: Path) -> archive.Archive:
    try:
        if path.stat().st_size > archive.MAX_BYTES:
            raise Refusal(f"{path} is larger than {archive.MAX_BYTES // 1_000_000} MB.")
        with path.open("rb") as file:
            return archive.read(file)
    except OSError as error:
        raise Refusal(f"Cannot read {path}: {error.strerror}.") from None


def folded(store: GameStore, found: archive.Archive) -> tuple[State, list[Record]]:
    """A game from outside, if this version can read all of it."""
    game = game_named(found.rules)
    state = State(game, store.box(game.id))
    records = []
    try:
        for stored in upgraded_records(game, found.format, found.records):
            state.fold(record := Record.from_stored(stored))
            records.append(record)
    except UnknownName as unknown:
        raise Refusal(f"Entry {len(records) + 1}: {unknown}") from None
    except (KeyError, TypeError, ValueError, AttributeError, RecursionError):
        raise Refusal(f"Entry {len(records) + 1} is not one that this version of Referee knows.") from None
    if not state.truth.settings.id:
        raise Refusal("The file holds no game.")
    return state, records


def import_game(store: GameStore, found: archive.Archive) -> NewGame:
    """A new game with a new secret, so that playing ahead on a copy predicts no roll."""
    state, records = folded(store, found)
    title = found.title[:200] if found.title.isprintable() else ""
    made = store.add(state, secrets.token_bytes(32), records, store.free_title(title or state.truth.settings.name))
    if found.format < FORMAT:
        store.open(made.id).review()
    return made


def restore(store: GameStore, id: str, turn: int) -> str:
    """Go back to the start of a turn, as a new game that takes over the seats. The old one joins the deleted."""
    old = store.open(id)
    with old.lock:
        if (position := overview.turn_starts(store.database, id).get(turn)) is None:
            raise Refusal(f"There is no backup of turn {turn}.")
        if old.is_deleted:
            raise Refusal("This game has been restored already, or deleted. Open it from the first page.")
        kept = [json.loads(each) for each in old.payloads()[: position + 1]]
        state, records = folded(store, archive.Archive(old.game.id, FORMAT, kept))
        reached = Record(store.clock(), "host", facts=[Reached(to, view.seq) for to, view in old.state.views.items()])
        new = store.open(store.add(state, secrets.token_bytes(32), [*records, reached], old.title).id)
        commanders.carry_over(old, new)
        new.review()
        new.announce(f"The host has restored the backup from the start of turn {turn}. The dice are fresh.")
        with store.seats.changing() as session:
            for token in session.exec(select(TokenRow).where(TokenRow.game == id)):
                token.game = new.id
            replaced = session.get_one(GameRow, id)
            replaced.deleted = True
            replaced.title = store.free_title(f"{old.title[:160]}, before going back to turn {turn}")
            session.get_one(GameRow, new.id).origin = replaced.origin or id
        old.title, old.is_deleted = replaced.title, True
        old.lock.notify_all()
    return new.id
