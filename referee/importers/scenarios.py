"""Scenario files: TOML, with the order of battle inside as CSV. docs/your-box.md describes them."""

import json
import re
import tomllib
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from referee.engine.charts import Box
from referee.engine.errors import Refusal, quoted
from referee.engine.forms.fields import lines, read_all, text
from referee.engine.game import Game, Scenario
from referee.engine.migrations import FORMAT, upgraded_options
from referee.engine.running.match import Match
from referee.engine.running.start import Extra, Setup, check_sides
from referee.engine.state.facts import Record
from referee.engine.things import TABLE, UMPIRE
from referee.engine.words import slug
from referee.importers.forces import vetting
from referee.importers.forces.mapping import ImportTarget
from referee.importers.forces.order_of_battle import names_of, order_rows, read_whole
from referee.importers.forces.reading import Reading
from referee.importers.positions import position_text, read_position, try_position
from referee.importers.spreadsheets.exports import csv_text
from referee.importers.spreadsheets.sheets import Sheets, decode, read_file, read_text
from referee.rules import game_named, games
from referee.rules.strike.counters.nationality import NationField

TITLE = text("title", "Title")
ABOUT = lines("about", "About", optional=True)
BoxOf = Callable[[Game], Box]
_TEXT = "text in quotation marks"
_TOML_TABLE = "a table under a heading in brackets"
MAX_DEPTH = 32
_KEY_PART = r"""\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+"""
_DOTTED_KEY = re.compile(rf"(?:{_KEY_PART}){{1,{MAX_DEPTH}}}+(?P<deeper>{_KEY_PART})?")
_TOO_DEEP = f"The scenario's tables and lists are nested more than {MAX_DEPTH} deep."
T = TypeVar("T")


class Taken(NamedTuple):
    scenario: Scenario
    notes: list[str]
    """What was not read of its units, and what in them is likely a slip."""


class ScenarioFile(BaseModel):
    """The file's keys. Each description ends the sentence that refuses a value of another type."""

    model_config = ConfigDict(strict=True, extra="forbid")

    game: str = Field(description=_TEXT)
    title: str = Field(default="", description=_TEXT)
    about: str = Field(default="", description=_TEXT)
    units: str = Field(default="", description=_TEXT)
    position: str = Field(default="", description=_TEXT)
    sides: dict[str, Any] = Field(default={}, description=_TOML_TABLE)
    options: dict[str, Any] = Field(default={}, description=_TOML_TABLE)
    extras: dict[str, Any] = Field(default={}, description=_TOML_TABLE)
    format: int = Field(default=1, description="a whole number, without quotation marks")
    practice: bool = Field(default=False, description="true or false")


def no_box(game: Game) -> Box:
    return {}


def _lowered(table: Mapping[str, Any]) -> dict[str, Any]:
    lowered = {key.strip().casefold(): value for key, value in table.items()}
    if len(lowered) < len(table):
        raise Refusal("The scenario gives one key twice, in different letter case.")
    return lowered


def _shape_refusal(error: ValidationError, keys: Mapping[str, Any]) -> Refusal:
    """For the first wrong key in the file. It comes before a missing `game`, which it may be a misspelling of."""
    known = ScenarioFile.model_fields
    wrong = {each["loc"][0] for each in error.errors()}
    key = next((key for key in keys if key in wrong), None)
    if key is None:
        return Refusal(
            f'The scenario does not name its game. Begin it with a line like game = "{next(iter(games()))}".'
        )
    if key not in known:
        return Refusal(f"The scenario's {quoted(key)} is not understood. Its keys are: {', '.join(known)}.")
    return Refusal(f"The scenario's {key} must be {known[key].description}.")


def _check_depth(keys: Mapping[str, Any]) -> None:
    level: list[Any] = [keys]
    for _ in range(MAX_DEPTH + 1):
        members = (each for outer in level for each in (outer.values() if isinstance(outer, dict) else outer))
        level = [each for each in members if isinstance(each, dict | list)]
    if level:
        raise Refusal(_TOO_DEEP)


def _parsed(data: bytes) -> ScenarioFile:
    # Both come with a file that was passed on in a chat or a web page.
    written = re.sub(r"\A\s*```\w*|```\s*\Z", "", decode(data).rstrip())
    written = re.sub(r"(?m)^([ \xa0]*\w+[ \xa0]*=[ \xa0]*)", lambda key: key[1].replace("\xa0", " "), written)
    # Looked for first, since the parser's time grows with the square of a key's parts.
    if any(key["deeper"] for key in _DOTTED_KEY.finditer(written)):
        raise Refusal(_TOO_DEEP)
    try:
        keys = _lowered(tomllib.loads(written))
    except RecursionError:
        raise Refusal(_TOO_DEEP) from None
    except ValueError as error:
        raise Refusal(
            f'This is not a scenario file: {error}. Write lines like title = "Mine", with straight quotes.'
        ) from None
    _check_depth(keys)
    if isinstance(keys.get("format"), int) and keys["format"] > FORMAT:
        raise Refusal("This scenario was written by a newer version of Referee. Nothing was read.")
    try:
        file = ScenarioFile.model_validate(keys)
    except ValidationError as error:
        raise _shape_refusal(error, keys) from None
    try:
        json.dumps(keys, allow_nan=False)
    except (TypeError, ValueError):
        raise Refusal("The scenario holds a date, a time or an endless number. Put it in quotation marks.") from None
    return file


def read_sides(given: Mapping[str, Any]) -> dict[str, str]:
    """Two sides' ids and printed names."""
    sides = {slug(id): text(id, f"The side {id}").read(name) for id, name in given.items()}
    if len(sides) != 2 or not all(re.fullmatch(r"[a-z0-9-]{1,30}", id) and id not in (TABLE, UMPIRE) for id in sides):
        raise Refusal("A scenario has two sides, each with an id of letters and digits other than table or umpire.")
    return sides


def _within(part: str, read: Callable[[], T]) -> T:
    try:
        return read()
    except Refusal as refusal:
        raise Refusal(f"In the scenario's {part}:\n{refusal}") from None


def _without_units(id: str, file: ScenarioFile) -> Scenario:
    game = game_named(file.game)
    sides = _within("sides", lambda: read_sides(file.sides)) if file.sides else {}
    if sides.keys() == game.sides.keys() and not file.position:
        sides = {id: sides[id] for id in game.sides}  # The rules know the sides by their order.
    given = {name.replace("-", "_").replace(" ", "_"): value for name, value in _lowered(file.options).items()}
    given = upgraded_options(game, file.format, given)
    options = _within("options", lambda: read_all(list(game.options.values()), given))
    return Scenario(
        id=id,
        game=game.id,
        title=_within("title", lambda: TITLE.read(file.title.strip() or game.title)),
        about=_within("about", lambda: ABOUT.read(file.about)),
        practice=file.practice,
        sides=sides,
        options={name: options[name] for name in given},
        position=read_position(game, sides or game.sides, file.position, file.format),
        extras=_lowered(file.extras),
    )


def _forces(file: ScenarioFile, target: ImportTarget) -> Reading:
    rows = _within("units", lambda: read_text(file.units))
    filled = [row for row in rows if any(row)]
    if len(filled) > 1 and file.position:
        raise Refusal("A scenario has either units or a saved position, not both.")
    is_bare_header = len(filled) == 1 and "side" in map(str.casefold, filled[0])
    return _within("units", lambda: read_whole(target, {"": rows})) if filled and not is_bare_header else Reading()


def read_scenario(id: str, data: bytes) -> Scenario:
    """One that is shipped or kept in a box. It opens even if it cannot start, so that it can be mended."""
    file = _parsed(data)
    scenario = _without_units(id, file)
    target = ImportTarget.forces(game_named(scenario.game), scenario.sides)
    # It may be from when any word was taken for a nation.
    typed = {
        c.name: text(c.name, c.label, optional=True) for c in target.columns.values() if isinstance(c, NationField)
    }
    target = replace(target, columns={**target.columns, **typed}, is_kept=True)
    return replace(scenario, units=_forces(file, target).units)


def _check_extras(scenario: Scenario) -> None:
    known = [extra.key for extra in game_named(scenario.game).hooks_of(Extra)]
    for key in scenario.extras:
        if key in ScenarioFile.model_fields:
            raise Refusal(f"The scenario's {key} stands under [extras]. Move it above the first heading in brackets.")
        if key not in known:
            raise Refusal(f"The scenario's {quoted(key)} is not understood. Under [extras] go: {', '.join(known)}.")
        if scenario.position:
            raise Refusal(f"A saved position takes no {key} from [extras]. It holds its own.")


def take_scenario(id: str, data: bytes, box_of: BoxOf = no_box) -> Taken:
    """A file that comes in. It is taken only if it starts. The box's catalogue fills in the units' empty cells."""
    file = _parsed(data)
    bare = _without_units(id, file)
    game = game_named(bare.game)
    box = box_of(game)
    check_sides(game, bare.sides)
    _check_extras(bare)
    reading = _forces(file, ImportTarget.forces(game, bare.sides, box, present=frozenset()))
    scenario = replace(bare, units=reading.units)
    trial = Match(game, b"trial", box)
    if scenario.position:
        try_position(trial, scenario)
    else:
        trial.run(Setup(scenario), Record("", "host"))
    return Taken(scenario, [*reading.left_out, *vetting.warnings(bare, box, reading)])


def scenario_text(scenario: Scenario) -> str:
    import tomlkit  # Slow to import, and seldom needed.

    def written(value: Any) -> Any:
        if isinstance(value, Mapping):
            return {key: written(each) for key, each in value.items() if each is not None}
        if isinstance(value, str) and "\n" in value and value.replace("\n", "").isprintable():
            return tomlkit.string(value, literal="'''" not in value and value[-1] != "'", multiline=True)
        return value

    target = ImportTarget.forces(game_named(scenario.game), scenario.sides)
    file = {
        "format": FORMAT,
        "game": scenario.game,
        "title": scenario.title,
        "about": scenario.about,
        "practice": scenario.practice,
        "units": f"\n{csv_text(order_rows(target, scenario.units))}" if scenario.units else "",
        "position": f"\n{position_text(scenario.position)}" if scenario.position else "",
        "sides": scenario.sides,
        "options": scenario.options,
        "extras": scenario.extras,
    }
    return tomlkit.dumps(written({key: value for key, value in file.items() if value}))


@cache
def shipped() -> dict[str, Scenario]:
    package = Path(__file__).parent.parent
    # Inside the wheel once installed; beside the package in a checkout.
    folder = next(each for each in (package / "scenarios", package.parent / "scenarios") if each.is_dir())
    return {path.stem: read_scenario(path.stem, path.read_bytes()) for path in sorted(folder.glob("*.toml"))}


def starting_points() -> dict[str, Scenario]:
    """The shipped scenarios, and an empty game under each title's id."""
    return shipped() | _empty_games()


def _empty_games() -> dict[str, Scenario]:
    return {id: Scenario(id, id, game.title) for id, game in games().items()}


def find_scenario(name: str, box_of: BoxOf = no_box) -> Taken:
    """A shipped scenario, an empty game or a scenario file."""
    if found := _empty_games().get(name) or shipped().get(name):
        return Taken(found, [])
    if Path(name).suffix or Path(name).exists():
        return take_scenario(Path(name).stem, read_file(Path(name)), box_of)
    raise Refusal(f"There is no scenario {quoted(name)}. Give a file, or one of: {', '.join(starting_points())}.")


def read_joining(scenario: Scenario, sheets: Sheets, box: Box) -> tuple[Reading, list[str]]:
    """An order of battle that is to join a scenario with no preview, and what in it is likely a slip."""
    if scenario.position:
        raise Refusal("A saved position takes no more forces here. Start it, and import them from a seat.")
    target = ImportTarget.forces(game_named(scenario.game), scenario.sides, box, present=names_of(scenario.units))
    reading = read_whole(target, sheets)
    return reading, vetting.warnings(scenario, box, reading)
