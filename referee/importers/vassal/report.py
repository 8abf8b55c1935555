"""How a module is read, for `referee check`."""

from contextlib import suppress
from pathlib import Path
from typing import Any

from referee.engine.errors import Refusal
from referee.engine.words import count
from referee.importers.vassal.archive import Archive
from referee.importers.vassal.module import BUILD_FILES, Module, read_module
from referee.importers.vassal.sequences import plain


def is_module(path: Path) -> bool:
    """Or meant as one, so that its refusal does not speak of spreadsheets."""
    if path.suffix.lower() in (".vmod", ".vsav", ".vext", ".vmdx"):
        return True
    with suppress(OSError, Refusal):
        if path.is_file():  # A pipe can be read only once.
            with path.open("rb") as file:
                return bool(Archive(file, "").find(*BUILD_FILES))
    return False


def _data(module: Module) -> dict[str, Any]:
    boards = [(each, board) for each in module.maps.values() for board in each.boards.values()]
    return {
        "name": module.name,
        "pieces": [{"name": piece.name, "group": list(piece.folders)} for piece in module.pieces],
        "boards": [{"name": board.name, "map": plain(on.name), "has_hexes": bool(board.grids)} for on, board in boards],
        "setups": [
            {
                "name": setup.name,
                "pieces": [{"name": p.name, "hex": spot.number, "map": plain(spot.map)} for p, spot in setup.placed],
            }
            for setup in module.setups
        ],
        "charts": [{"name": title} for title, _ in module.charts],
        "warnings": [*module.notes, *(f"“{name}” is left out. {why}" for name, why in module.images.left_out.items())],
    }


def _text(data: dict[str, Any]) -> str:
    lines = [f"VASSAL module: {data['name']}", count(len(data["pieces"]), "piece")]
    lines += [f"  {' / '.join([*each['group'], each['name']])}" for each in data["pieces"]]
    lines.append(count(len(data["boards"]), "board"))
    lines += [f"  {each['name']}{', with hexes' if each['has_hexes'] else ''}" for each in data["boards"]]
    lines.append(count(len(data["charts"]), "chart"))
    lines += [f"  {each['name']}" for each in data["charts"]]
    for setup in data["setups"]:
        lines.append(f"Set-up “{setup['name']}”: {count(len(setup['pieces']), 'piece')}")
        lines += [f"  {each['name']} · {each['hex'] or 'no hex'}" for each in setup["pieces"]]
    return "\n".join([*lines, *data["warnings"]])


def check_module(path: Path) -> tuple[dict[str, Any], str]:
    """As JSON data and as text."""
    try:
        with path.open("rb") as file:
            data = _data(read_module(file))
    except OSError as error:
        raise Refusal(f"Cannot read {path}: {error.strerror}.") from None
    return data, _text(data)
