"""Bringing what earlier releases stored of this game's ships and missiles up to date."""

from referee.engine.catalogue import CATALOGUE
from referee.engine.migrations import Cells, Migration, Stored

_EW_CHARTS = ("asm", "ssm", CATALOGUE)


def _with_label(values: Stored, name: str) -> Stored:
    if name not in values:
        return values
    return values | {name: "" if values[name] is None else str(values[name])}


def _thing(kind: str, values: Stored) -> tuple[str, Stored]:
    if kind in ("ship", "missiles"):
        return kind, _with_label(values, "ew")
    if kind == "cell" and values.get("name") in _EW_CHARTS and values.get("column") == "ew":
        return kind, _with_label(values, "value")
    return kind, values


def _cells(cells: Cells) -> Cells:
    return {key: str(value) if key[0] in _EW_CHARTS and key[2] == "ew" else value for key, value in cells.items()}


EW_AS_A_LABEL = Migration(2, covers=("field ship.ew = null", "field missiles.ew = 0"), thing=_thing, cells=_cells)
