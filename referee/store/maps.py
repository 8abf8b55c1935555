"""The owner's painted map of each title, kept in the box for all its games."""

import threading

from referee.engine.map import terrain
from referee.engine.map.painting import Painting
from referee.engine.things import TABLE
from referee.rules import game_named
from referee.store.box import write_box
from referee.store.game_store import GameStore

_NAMED_CLASHES = 5
_painting = threading.Lock()


def text(store: GameStore, rules: str) -> str:
    return str(store.box(rules).get(terrain.BOX_KEY, ""))


def _contents(painted: Painting) -> dict[str, set[str]]:
    """What is in each hex, and how each sheet lies."""
    found = {hex: set(words - {"land"}) for hex, words in painted.features.items()}
    for kind, names in painted.labels.items():
        for hex, name in names.items():
            found.setdefault(hex, set()).add(f"{kind} {name}")
    for name, sheet in painted.sheets.items():
        found[f"The {name} map"] = {f"{sheet.low}-{sheet.high}", f"running {sheet.runs}", f"grid {sheet.grid}"}
    return found


def overpainted(store: GameStore, rules: str, was: str, strokes: str) -> list[str]:
    """What has been saved since the map was `was` and these strokes would take away, with what they put there."""
    saved = text(store, rules)
    old, now, mine = (_contents(terrain.read(game_named(rules), each)) for each in (was, saved, f"{saved}\n{strokes}"))
    lost = [place for place in sorted(now) if now[place] - old.get(place, set()) - mine.get(place, set())]
    said = [
        f"{place} is now {', '.join(sorted(now[place]))}; yours is {', '.join(sorted(mine.get(place) or ['blank']))}."
        for place in lost[:_NAMED_CLASHES]
    ]
    return [*said, f"And {len(lost) - len(said):,} more."] if len(lost) > len(said) else said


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
