"""Bringing what earlier releases stored of this game's ships and missiles up to date."""

from referee.engine.catalogue import CATALOGUE
from referee.engine.migrations import Cells, Migration, Stored

_NOW_TEXT = {("asm", "ew"), ("ssm", "ew"), (CATALOGUE, "ew"), ("surface-radar", "range")}
"""The charts' columns that held numbers."""


def _with_label(values: Stored, name: str) -> Stored:
    if name not in values:
        return values
    return values | {name: "" if values[name] is None else str(values[name])}


def _thing(kind: str, values: Stored) -> tuple[str, Stored]:
    if kind in ("ship", "missiles"):
        return kind, _with_label(values, "ew")
    if kind == "cell" and (values.get("name"), values.get("column")) in _NOW_TEXT:
        return kind, _with_label(values, "value")
    return kind, values


def _cells(cells: Cells) -> Cells:
    return {key: str(value) if (key[0], key[2]) in _NOW_TEXT else value for key, value in cells.items()}


RATINGS_AS_PRINTED = Migration(
    2, covers=("field ship.ew = null", "field missiles.ew = 0", "argument edit-ship.erase"), thing=_thing, cells=_cells
)
