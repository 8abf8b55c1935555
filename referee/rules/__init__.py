"""The titles. Each is a folder with a `game.py` that holds its `GAME`."""

import importlib
import importlib.util
import pkgutil
from functools import cache

from referee.engine.errors import Refusal, quoted
from referee.engine.game import Game
from referee.engine.words import listed, slug


@cache
def games() -> dict[str, Game]:
    names = (f"{__name__}.{each.name}.game" for each in pkgutil.iter_modules(__path__) if each.ispkg)
    found = (importlib.import_module(name).GAME for name in names if importlib.util.find_spec(name))
    return {game.id: game for game in found}


def game_named(name: str) -> Game:
    if slug(name) not in games():
        raise Refusal(f"There is no game {quoted(name)}. The games are {listed(games())}.")
    return games()[slug(name)]
