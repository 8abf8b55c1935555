"""The owner's painted map of each title, kept in the box for all its games."""

import threading

from referee.engine.map import terrain
from referee.engine.things import TABLE
from referee.rules import game_named
from referee.store.box import write_box
from referee.store.game_store import GameStore

_painting = threading.Lock()


def text(store: GameStore, rules: str) -> str:
    return str(store.box(rules).get(terrain.BOX_KEY, ""))


def paint(store: GameStore, rules: str, strokes: str) -> None:
    """Paint over the map as it now is, so that two painters lose nothing of each other's. Games are told."""
    with _painting:
        tidy = terrain.read(game_named(rules), f"{text(store, rules)}\n{strokes}").text()
        # What is kept must be readable again, and tidying can lengthen it.
        terrain.read(game_named(rules), tidy)
        write_box(store, rules, {terrain.BOX_KEY: tidy or None})


def tell_games(store: GameStore, rules: str, notice: str) -> None:
    """Tell the games that use the owner's map."""
    for open_game in (store.open(row.id) for row in store.games() if row.rules == rules):
        with open_game.lock:
            if not terrain.has_own_map(open_game.view(TABLE)):
                open_game.announce(notice)
