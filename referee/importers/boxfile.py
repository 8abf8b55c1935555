"""The box file: an owner's charts, catalogue, painted maps, scenarios and pictures for every title, as JSON."""

import json
import re
from base64 import b64decode, b64encode
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, FiniteFloat, StrictInt, ValidationError

from referee.engine.catalogue import CATALOGUE, model_columns, models
from referee.engine.charts import Box
from referee.engine.errors import Refusal, quoted
from referee.engine.forms.fields import Field
from referee.engine.game import Game
from referee.engine.hexes import parse_hex
from referee.engine.map import painting, terrain
from referee.engine.map.terrain import BOX_KEY as MAP
from referee.engine.migrations import FORMAT, upgraded_cells
from referee.importers.charts.entering import ROW_NAME
from referee.importers.pictures.decoding import COUNTER_SIDE, KEPT_SIDE, Picture, decoded, written
from referee.importers.progress import Progress, unwatched
from referee.importers.scenarios import read_scenario
from referee.importers.spreadsheets.cells import refusal_of
from referee.importers.spreadsheets.sheets import decode
from referee.rules import game_named

Key = tuple[str, str, str]
CellsByRow = dict[str, dict[str, Any]]
Albums = dict[str, dict[str, Picture]]
"""Pictures by album and name."""
MAP_SCANS, COUNTERS, CHARTS, AIDS = "map", "counters", "charts", "aids"
SCENARIO_SCANS = "scenario "
"""With a scenario's id, the album of its own map's scans."""
MAX_BYTES = 200_000_000
MAX_PICTURES = 30_000
MAX_POINTS = 200


class BoxStamp(BaseModel):
    """What every format begins with. It is read first, since a newer format may have another shape."""

    file: Literal["referee box"]
    format: StrictInt


class FiledPicture(BaseModel):
    model_config = ConfigDict(extra="forbid")

    jpeg: str
    """In Base64."""
    points: list[tuple[str, FiniteFloat, FiniteFloat]] = []


class TitlePart(BaseModel):
    model_config = ConfigDict(extra="forbid")

    charts: dict[str, CellsByRow] = {}
    catalogue: CellsByRow = {}
    map: str | None = None
    scenarios: dict[str, str] = {}
    pictures: dict[str, dict[str, FiledPicture]] = {}


class BoxFile(BoxStamp):
    games: dict[str, TitlePart]


@dataclass
class Contents:
    """One title's part of the box."""

    cells: dict[Key, Any] = field(default_factory=dict)
    scenarios: dict[str, str] = field(default_factory=dict)
    """Each one's file, by id."""
    pictures: Albums = field(default_factory=dict)

    @property
    def picture_count(self) -> int:
        return sum(map(len, self.pictures.values()))


def _charts(game: Game, box: Box) -> dict[str, Any]:
    charts: dict[str, Any] = {}
    for (chart, row, column), value in sorted(box.items()):
        if chart in game.charts:
            charts.setdefault(chart, {}).setdefault(row, {})[column] = value
    return charts


def _filed(pictures: Mapping[str, Picture]) -> dict[str, Any]:
    return {name: {"jpeg": b64encode(each.jpeg).decode(), "points": each.points} for name, each in pictures.items()}


def box_text(titles: Mapping[str, Contents]) -> str:
    parts = {
        id: {
            "charts": _charts(game_named(id), each.cells),
            "catalogue": models(each.cells),
            "map": each.cells.get(MAP, ""),
            "scenarios": each.scenarios,
            "pictures": {album: _filed(pictures) for album, pictures in each.pictures.items()},
        }
        for id, each in titles.items()
    }
    return json.dumps({"file": "referee box", "format": FORMAT, "games": parts}, ensure_ascii=False, indent=1)


def _shape_refusal(error: ValidationError) -> Refusal:
    first = error.errors()[0]
    where = " › ".join(map(quoted, first["loc"]))
    if first["type"] == "extra_forbidden":
        return Refusal(f"The box file's {where} is not understood. A title has: {', '.join(TitlePart.model_fields)}.")
    wanted = "text" if first["type"].startswith("string") else "a JSON object"
    return Refusal(f"The box file is damaged: {where} must be {wanted}.")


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


def _read_title(game: Game, part: TitlePart, format: int, mistakes: list[str]) -> Contents:
    contents = Contents()
    tables = [*part.charts.items(), (CATALOGUE, part.catalogue)]
    given = {
        (chart, row, column): value
        for chart, rows in tables
        for row, cells in rows.items()
        for column, value in cells.items()
    }
    try:
        given = upgraded_cells(game, format, given)
    except (KeyError, TypeError, ValueError, AttributeError):
        raise Refusal(f"The box file is damaged: {game.title} has a cell that format {format} did not allow.") from None
    for (chart, row, column), value in given.items():
        try:
            contents.cells[chart, row, column] = _declared(game, chart, row, column).read(value)
        except Refusal as refusal:
            mistakes.append(f"{game.title}, {quoted(chart)}, row {quoted(row)}, column {quoted(column)}: {refusal}")
    try:
        if part.map:
            contents.cells[MAP] = terrain.read(game, part.map).text()
        for id, text in part.scenarios.items():
            is_plain_id = id.isascii() and id.isalnum()
            if not is_plain_id or read_scenario(id, text.encode(errors="replace")).game != game.id:
                raise Refusal(f"the scenario {quoted(id)} does not belong here.")
            contents.scenarios[id] = text
    except Refusal as refusal:
        mistakes.append(f"{game.title}: {refusal}")
    return contents


def _belongs(game: Game, part: TitlePart, album: str, name: str) -> bool:
    if album == COUNTERS:
        return bool(re.fullmatch("[0-9a-f]{12}", name))
    if album == CHARTS:
        return name in game.charts
    if album == AIDS:
        return 0 < len(name) <= 200 and name.isprintable()
    return name in painting.SHEETS and album in (MAP_SCANS, *(SCENARIO_SCANS + id for id in part.scenarios))


def _read_picture(album: str, filed: FiledPicture) -> Picture:
    """It is written again, as an upload is."""
    try:
        image = decoded(b64decode(filed.jpeg, validate=True), COUNTER_SIDE if album == COUNTERS else KEPT_SIDE)
    except ValueError:
        raise Refusal("it is not Base64.") from None
    if len(filed.points) > MAX_POINTS or not all(name.isprintable() for name, _, _ in filed.points):
        raise Refusal("its points are damaged.")
    is_map = album not in (COUNTERS, CHARTS, AIDS)
    return written(image, [(parse_hex(name) if is_map else name, x, y) for name, x, y in filed.points])


def _read_pictures(game: Game, part: TitlePart, mistakes: list[str], progress: Progress) -> Albums:
    filed = [(album, name, each) for album, pictures in part.pictures.items() for name, each in pictures.items()]
    if len(filed) > MAX_PICTURES:
        raise Refusal(f"A box file may have up to {MAX_PICTURES:,} pictures of a title.")
    albums: Albums = {}
    for n, (album, name, each) in enumerate(filed):
        progress(n / len(filed), f"Checking the pictures of {game.title}")
        try:
            if not _belongs(game, part, album, name):
                raise Refusal("it does not belong here.")
            albums.setdefault(album, {})[name] = _read_picture(album, each)
        except Refusal as refusal:
            mistakes.append(f"{game.title}, the picture {quoted(name)} under {quoted(album)}: {refusal}")
    return albums


def _parsed(data: bytes) -> BoxFile:
    try:
        given = json.loads(decode(data))
    except RecursionError:
        raise Refusal("This is not a box file: it is nested too deeply.") from None
    except ValueError as error:
        raise Refusal(f"This is not a box file: {error}.") from None
    try:
        stamp = BoxStamp.model_validate(given)
    except ValidationError:
        raise Refusal("This is not a box file. Choose one that “Back up your box” wrote.") from None
    if stamp.format > FORMAT:
        raise Refusal("This box file was written by a newer version of Referee. Nothing was read.")
    try:
        return BoxFile.model_validate(given)
    except ValidationError as error:
        raise _shape_refusal(error) from None


def read_box(data: bytes, progress: Progress = unwatched) -> dict[str, Contents]:
    """Each title's contents, or a refusal that names every mistake."""
    file = _parsed(data)
    mistakes: list[str] = []
    parts = [(game_named(id), part) for id, part in file.games.items()]
    titles = {game.id: _read_title(game, part, file.format, mistakes) for game, part in parts}
    for game, part in parts:
        titles[game.id].pictures = _read_pictures(game, part, mistakes, progress)
    if mistakes:
        raise refusal_of(mistakes)
    return titles
