"""The `position` of a scenario file: one thing a line, as JSON."""

import json
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cache
from typing import Any, get_type_hints

from pydantic import TypeAdapter

from referee.engine.errors import Refusal, quoted
from referee.engine.forms.fields import Values
from referee.engine.game import Game, Scenario
from referee.engine.hexes import parse_hex
from referee.engine.migrations import upgraded_position
from referee.engine.play.turns import Turn
from referee.engine.running import offers
from referee.engine.running.match import Match
from referee.engine.running.start import Setup
from referee.engine.state.facts import Record
from referee.engine.things import UMPIRE, field_names, reference_fields
from referee.importers.spreadsheets.cells import refusal_of
from referee.importers.spreadsheets.sheets import MAX_ROWS
from referee.rules.unit_names import UNIT_KINDS


def position_text(things: Sequence[Values]) -> str:
    return "".join(f"{json.dumps(thing, ensure_ascii=False)}\n" for thing in things)


@cache
def _checker(game: Game, kind: str, name: str) -> Any:
    return TypeAdapter(get_type_hints(game.kinds[kind])[name])


def _read_thing(game: Game, sides: Mapping[str, str], line: str, format: int) -> dict[str, Any]:
    try:
        thing = json.loads(line)
    except ValueError:
        raise Refusal("it is not JSON.") from None
    if (
        not isinstance(thing, dict)
        or not isinstance(thing.get("id"), str)
        or not re.fullmatch(r"@@[0-9]+", thing["id"])
    ):
        raise Refusal('it needs an id such as "@@12".')
    try:
        (thing,) = upgraded_position(game, format, [thing], sides)
    except (KeyError, TypeError, ValueError, AttributeError):
        raise Refusal(f"it holds a value that format {format} did not allow.") from None
    cls = game.kinds.get(str(thing.get("kind")))
    if cls is None or not cls.in_position:
        raise Refusal(f"{game.title} has no kind {quoted(thing.get('kind'))}.")
    for name in thing.keys() - {"kind"}:
        if name not in field_names(cls):
            raise Refusal(f"a {cls.kind} has no {quoted(name)}.")
        try:
            _checker(game, cls.kind, name).validate_json(json.dumps(thing[name]), strict=True)
        except ValueError:
            raise Refusal(f"{name} cannot be {quoted(thing[name])}.") from None
    allowed: dict[str, Collection[str]] = {"side": ("", *sides)}
    if cls.kind == "settings":
        allowed["mode"] = game.modes
    if cls.kind == Turn.kind:
        allowed["phase"] = tuple(phase.id for phase in game.phases)
    for name, values in allowed.items():
        if thing.get(name, "") not in values:
            raise Refusal(f"{name} cannot be {quoted(thing.get(name, ''))}.")
    return thing


def _wrong_ids(game: Game, things: Mapping[int, Values]) -> Iterator[str]:
    """`things` are by their line's number."""
    ids = {thing["id"]: number for number, thing in things.items()}
    for number, thing in things.items():
        named: list[str] = []
        for name in reference_fields(game.kinds[thing["kind"]]):
            value = thing.get(name) or []
            named += [value] if isinstance(value, str) else value
        if lost := [id for id in named if id not in ids]:
            yield f"The position, line {number}: there is nothing with the id {quoted(lost[0])}."
        if ids[thing["id"]] != number:
            yield f"The position, line {number}: the id {thing['id']} comes twice."


def read_position(game: Game, sides: Mapping[str, str], text: str, format: int) -> list[dict[str, Any]]:
    lines = [(number, line) for number, line in enumerate(text.split("\n"), 1) if line.strip()]
    if len(lines) > MAX_ROWS:
        raise Refusal(f"The position has more than {MAX_ROWS:,} lines.")
    things = {}
    mistakes = []
    for number, line in lines:
        try:
            things[number] = _read_thing(game, sides, line, format)
        except Refusal as refusal:
            mistakes.append(f"The position, line {number}: {refusal}")
        except RecursionError:
            mistakes.append(f"The position, line {number}: it is nested too deeply.")
    if not mistakes:
        mistakes += _wrong_ids(game, things)
    turns = [thing for thing in things.values() if thing["kind"] == Turn.kind]
    if things and not mistakes and len(turns) != 1:
        mistakes.append("The position needs one line of the kind “turn”.")
    if mistakes:
        raise refusal_of(mistakes)
    return list(things.values())


def _check_words(game: Game, thing: Values) -> None:
    """The rules take these as they stand."""
    hex = thing.get("hex")
    if hex and parse_hex(hex) != hex:
        raise Refusal(f"write its hex {quoted(hex)} as {parse_hex(hex)}.")
    types = next(column for column in game.unit_columns if column.name == "type")
    if thing["kind"] in UNIT_KINDS and thing.get("type") and not types.takes(thing["type"]):
        raise Refusal(f"there is no type {quoted(thing['type'])}.")
    if thing["kind"] in UNIT_KINDS and not thing.get("side"):
        raise Refusal("it needs a side.")


def try_position(trial: Match, scenario: Scenario) -> None:
    """Start a position that may have been edited by hand, and work out what each seat would first be shown."""
    for thing in scenario.position:
        try:
            _check_words(trial.game, thing)
        except Refusal as refusal:
            raise Refusal(f"The position's {thing['id']}: {refusal}") from None
    about = "The position"
    try:
        trial.run(Setup(scenario), Record("", "host"))
        truth = trial.state.view(UMPIRE)
        for each in truth.things.by_id.values():
            about = f"The position's {each.kind} {quoted(each.name)}"
            each.card(truth)
        about = "The position"
        for side in truth.sides:
            offers.usable(trial.state.view(side))
    except (LookupError, TypeError, ValueError, AttributeError, RecursionError) as error:
        raise Refusal(f"{about} lacks a value that the rules need, or has a wrong one: {quoted(error)}.") from None
