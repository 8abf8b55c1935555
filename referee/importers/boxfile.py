"""The box file: an owner's charts, catalogue, painted maps and scenarios for every title, as JSON."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from referee.engine.catalogue import CATALOGUE, model_columns, models
from referee.engine.charts import Box
from referee.engine.errors import Refusal, quoted
from referee.engine.forms.fields import Field
from referee.engine.game import Game
from referee.engine.map import painting
from referee.engine.map.terrain import BOX_KEY as MAP
from referee.engine.migrations import FORMAT, upgraded_cells
from referee.importers.charts.entering import ROW_NAME
from referee.importers.scenarios import read_scenario
from referee.importers.spreadsheets.cells import refusal_of
from referee.importers.spreadsheets.sheets import decode
from referee.rules import game_named

KIND = "referee box"
Key = tuple[str, str, str]


@dataclass
class Contents:
    """One title's part of the box."""

    cells: dict[Key, Any] = field(default_factory=dict)
    scenarios: dict[str, str] = field(default_factory=dict)
    """Each one's file, by id."""


def _charts(game: Game, box: Box) -> dict[str, Any]:
    charts: dict[str, Any] = {}
    for (chart, row, column), value in sorted(box.items()):
        if chart in game.charts:
            charts.setdefault(chart, {}).setdefault(row, {})[column] = value
    return charts


def box_text(titles: Mapping[str, Contents]) -> str:
    parts = {
        id: {
            "charts": _charts(game_named(id), each.cells),
            "catalogue": models(each.cells),
            "map": each.cells.get(MAP, ""),
            "scenarios": each.scenarios,
        }
        for id, each in titles.items()
    }
    return json.dumps({"file": KIND, "format": FORMAT, "games": parts}, ensure_ascii=False, indent=1)


def _entries(value: Any, what: str) -> Iterator[tuple[str, Any]]:
    if not isinstance(value, dict):
        raise Refusal(f"The box file is damaged: {what} must be a JSON object.")
    return iter(value.items())


def _declared(game: Game, chart: str, row: str, column: str) -> Field:
    if chart == CATALOGUE:
        found = next((each for each in model_columns(game) if each.name == column), None)
        is_open = True
    elif known := game.charts.get(chart):
        has_column = ROW_NAME.read(column) == column if known.open_columns else column in known.columns
        is_there = has_column and (known.open_rows or row in known.rows)
        found = known.cell_field(column) if is_there else None
        is_open = known.open_rows
    else:
        raise Refusal("there is no such chart.")
    if found is None or (is_open and ROW_NAME.read(row) != row):
        raise Refusal("there is no such cell.")
    return found


def _read_title(game: Game, part: Any, format: int, mistakes: list[str]) -> Contents:
    contents = Contents()
    part = dict(_entries(part, game.id))
    tables = [*_entries(part.get("charts", {}), "charts"), (CATALOGUE, part.get("catalogue", {}))]
    written = {
        (chart, row, column): value
        for chart, rows in tables
        for row, cells in _entries(rows, quoted(chart))
        for column, value in _entries(cells, f"the row {quoted(row)}")
    }
    try:
        written = upgraded_cells(game, format, written)
    except (KeyError, TypeError, ValueError, AttributeError):
        raise Refusal(f"The box file is damaged: {game.title} has a cell that format {format} did not allow.") from None
    for (chart, row, column), value in written.items():
        try:
            contents.cells[chart, row, column] = _declared(game, chart, row, column).read(value)
        except Refusal as refusal:
            mistakes.append(f"{game.title}, {quoted(chart)}, row {quoted(row)}, column {quoted(column)}: {refusal}")
    try:
        if part.get("map"):
            contents.cells[MAP] = painting.read(str(part["map"])).text()
        for id, text in _entries(part.get("scenarios", {}), "scenarios"):
            if (
                not (id.isascii() and id.isalnum())
                or read_scenario(id, str(text).encode(errors="replace")).game != game.id
            ):
                raise Refusal(f"the scenario {quoted(id)} does not belong here.")
            contents.scenarios[id] = str(text)
    except Refusal as refusal:
        mistakes.append(f"{game.title}: {refusal}")
    return contents


def read_box(data: bytes) -> dict[str, Contents]:
    """Each title's contents, or a refusal that names every mistake."""
    try:
        file = json.loads(decode(data))
    except (ValueError, RecursionError) as error:
        raise Refusal(f"This is not a box file: {error}.") from None
    if not isinstance(file, dict) or file.get("file") != KIND or type(file.get("format")) is not int:
        raise Refusal("This is not a box file. Choose one that “Back up your box” wrote.")
    if file["format"] > FORMAT:
        raise Refusal("This box file was written by a newer version of Referee. Nothing was read.")
    mistakes: list[str] = []
    parts = [(game_named(id), part) for id, part in _entries(file.get("games"), "games")]
    titles = {game.id: _read_title(game, part, file["format"], mistakes) for game, part in parts}
    if mistakes:
        raise refusal_of(mistakes)
    return titles
