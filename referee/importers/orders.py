"""An order of battle: one unit a row, under a header that names the title's columns."""

from collections.abc import Mapping
from typing import Any

from referee.engine.errors import Refusal
from referee.engine.fields import Field, choice
from referee.engine.game import Game
from referee.engine.words import listed, slug
from referee.importers.sheets import Rows

MAX_MISTAKES = 50


def _header(rows: Rows, columns: list[Field]) -> tuple[int, dict[int, Field]]:
    """The header's index, and the field under each of its cells. Titles and notes above it are passed over."""
    known = {slug(name): field for field in columns for name in (field.label, field.name)}
    matches = [{n: known[slug(cell)] for n, cell in enumerate(row) if slug(cell) in known} for row in rows[:50]]
    index = max(range(len(matches)), key=lambda n: len(matches[n]), default=0)
    names = [field.name for field in matches[index].values()] if matches else []
    if missing := [field.name for field in columns if field.required and field.name not in names]:
        raise Refusal(f"Row {index + 1}: the header has no column named {listed(missing, 'or')}.")
    if twice := sorted({name for name in names if names.count(name) > 1}):
        raise Refusal(f"Row {index + 1}: the header has two columns named {listed(twice)}.")
    return index, matches[index]


def read_order(game: Game, rows: Rows, sides: Mapping[str, str] | None = None) -> list[dict[str, Any]]:
    """Every unit, or a refusal that names each wrong cell."""
    columns = [choice("side", "Side", sides or game.sides), *game.unit_columns]
    start, under = _header(rows, columns)
    blank = {field.name: None if field.required else field.read(None) for field in columns}
    units, mistakes = [], []
    for number, row in enumerate(rows[start + 1 :], start + 2):
        if not any(row) or row == rows[start]:
            continue
        unit = dict(blank)
        if any(row[len(rows[start]) :]):
            mistakes.append(f"Row {number}, column {len(rows[start]) + 1}: there are more cells than headings.")
        for n, field in under.items():
            try:
                unit[field.name] = field.read(row[n] if n < len(row) else None)
            except Refusal as refusal:
                mistakes.append(f"Row {number}, column {field.name}: {refusal}")
        units.append(unit)
    if mistakes:
        rest = [f"… and {len(mistakes) - MAX_MISTAKES} more."] if len(mistakes) > MAX_MISTAKES else []
        raise Refusal("\n".join([*mistakes[:MAX_MISTAKES], *rest]))
    if not units:
        raise Refusal(f"There are no units under the header in row {start + 1}.")
    return units
