"""Scenario files: TOML, with the order of battle inside as CSV."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from referee.engine.errors import Refusal, quoted
from referee.engine.game import Scenario
from referee.importers.orders import read_order
from referee.importers.sheets import decode, read_file, read_text
from referee.rules import game_named, games

FORMAT = 1
_KEYS: dict[str, type] = {
    **dict.fromkeys(("game", "title", "about", "units"), str),
    **dict.fromkeys(("sides", "options", "extras"), dict),
    "format": int,
    "practice": bool,
}


def read_scenario(id: str, data: bytes) -> Scenario:
    try:
        file: dict[str, Any] = tomllib.loads(decode(data))
    except tomllib.TOMLDecodeError as error:
        raise Refusal(f"This is not a scenario file: {error}.") from None
    if isinstance(file.get("format"), int) and file["format"] > FORMAT:
        raise Refusal("This scenario was written by a newer version of Referee.")
    for key, value in file.items():
        if not isinstance(value, _KEYS.get(key, ())):
            raise Refusal(f"The scenario's {quoted(key)} is not understood. Its keys are: {', '.join(_KEYS)}.")
    game = game_named(file.get("game", ""))
    units = read_order(game, read_text(file["units"]), file.get("sides")) if file.get("units", "").strip() else []
    return Scenario(
        id=id,
        game=game.id,
        title=file.get("title") or game.title,
        about=" ".join(file.get("about", "").split()),
        units=units,
        **{key: file[key] for key in ("practice", "sides", "options", "extras") if key in file},
    )


@cache
def shipped() -> dict[str, Scenario]:
    package = Path(__file__).parent.parent
    # Inside the wheel once installed; beside the package in a checkout.
    folder = next(each for each in (package / "scenarios", package.parent / "scenarios") if each.is_dir())
    return {path.stem: read_scenario(path.stem, path.read_bytes()) for path in sorted(folder.glob("*.toml"))}


def starting_points() -> dict[str, Scenario]:
    """The shipped scenarios, and an empty game under each title's id."""
    return shipped() | {id: Scenario(id, id, game.title) for id, game in games().items()}


def find_scenario(name: str) -> Scenario:
    """A shipped scenario, an empty game or a scenario file."""
    if name in starting_points():
        return starting_points()[name]
    if Path(name).suffix or Path(name).exists():
        return read_scenario(Path(name).stem, read_file(Path(name)))
    raise Refusal(f"There is no scenario {quoted(name)}. Give a file, or one of: {', '.join(starting_points())}.")
