"""The rows of an order of battle whose hexes fail the check that a typed or tapped hex meets."""

from collections.abc import Sequence
from contextlib import suppress

from referee.engine.catalogue import roster_of
from referee.engine.charts import Box
from referee.engine.errors import Refusal
from referee.engine.forms.fields import Values
from referee.engine.game import Scenario
from referee.engine.index import Things
from referee.engine.map import placement, terrain
from referee.engine.play.table import StepContext, Table
from referee.engine.state.world import Settings, World
from referee.engine.things import UMPIRE, Thing, field_names, reference_fields
from referee.rules import game_named


def _stand_in(cls: type[Thing], row: Values, id: str) -> Thing:
    """A row's plain values, less the names of other units, are all that the check reads of its unit."""
    names = field_names(cls).difference(reference_fields(cls))
    return cls.blank().changed({name: value for name, value in row.items() if value and name in names} | {"id": id})


def _stand_ins(known: World, rows: Sequence[Values]) -> list[Thing | None]:
    kinds = roster_of(known.game).kinds
    found = []
    for n, row in enumerate(rows):
        cls = known.game.kinds.get(kinds.get(row.get("type", ""), "unit"))
        found.append(_stand_in(cls, row, f"row {n}") if cls and row.get("hex") else None)
    return found


def _with(known: World, rows: Sequence[Values]) -> Table:
    """A table that is thrown away, with those of the rows on it that start on the map."""
    table = Table(known, UMPIRE, StepContext())
    for row, unit in zip(rows, _stand_ins(known, rows), strict=True):
        if unit and not row.get("arrives"):
            table.put(unit.id, unit)
    return table


def faults(known: World, rows: Sequence[Values], beside: Sequence[Values] = ()) -> dict[int, str]:
    """What is against each row's hex, by the row's index, for a seat that knows `known` and the rows `beside`."""
    board = _with(known, [*beside, *rows])
    found = {}
    for n, (row, unit) in enumerate(zip(rows, _stand_ins(known, rows), strict=True)):
        hex = row.get("hex") or ""
        # Whoever holds a reinforcement's hex may be gone by its turn.
        reason = placement.fault(known if row.get("arrives") else board, hex, unit)
        if reason:
            found[n] = reason if reason.startswith(row["name"]) else f"{row['name']}: {reason}"
    return found


def bare_map(scenario: Scenario, box: Box) -> World:
    """The map on which a scenario would be played, with nothing on it."""
    game = game_named(scenario.game)
    table = Table(World(game, Things(), box), UMPIRE, StepContext())
    table.add(Settings(sides=dict(scenario.sides or game.sides), options=dict(scenario.options)))
    # A map that cannot be read is reported when the game starts.
    with suppress(Refusal):
        terrain.lay_out_map.run(table, dict(scenario.extras))
    things = Things()
    for id, thing in table.changes.items():
        things.put(id, thing)
    return World(game, things, box)
