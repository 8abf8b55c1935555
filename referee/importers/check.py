"""How a file would be read, for `referee check`."""

from typing import Any

from referee.engine.errors import Refusal
from referee.engine.game import Game
from referee.importers.orders import read_order
from referee.importers.sheets import read_sheet
from referee.rules import games


def check(data: bytes, game: Game | None) -> tuple[Any, str]:
    """The reading as JSON data and as text. With no title given, the first that reads it whole."""
    rows, refusals = read_sheet(data), []
    for each in [game] if game else sorted(games().values(), key=lambda title: -len(title.unit_columns)):
        try:
            units = [{name: None if v == "" else v for name, v in unit.items()} for unit in read_order(each, rows)]
        except Refusal as refusal:
            refusals.append(refusal)
            continue
        lines = (" · ".join(str(unit.get(name) or "–") for name in ("side", "name", "type", "hex")) for unit in units)
        return {"game": each.id, "units": units}, "\n".join(lines)
    raise min(refusals, key=lambda refusal: str(refusal).count("\n"))
