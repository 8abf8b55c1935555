"""What "Correct anything" shows of a unit or a marker. Each change goes through a side's own corrections."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from referee.engine.actions import umpire
from referee.engine.actions.umpire import Correctable
from referee.engine.forms.fields import Field, Fields, Values, flag, hex_field, number
from referee.engine.play.table import Table
from referee.engine.state.world import View, World
from referee.rules.strike.corrections import unit_corrections
from referee.rules.strike.counters.units import Column, Marker, Unit, where


@dataclass(frozen=True)
class UnitState:
    """What a title keeps on a unit besides that which "Correct a unit" shows, and the types that have each."""

    columns: Sequence[Column]


def _state(world: World, unit: Unit) -> list[Field]:
    columns = (column for each in world.game.hooks_of(UnitState) for column in each.columns)
    fields = (field for field, types in columns if unit.type in types)
    return [replace(field, default=getattr(unit, field.name), more=True) for field in fields]


def _unit_fields(view: View, unit: Unit) -> Fields:
    if unit.is_false:
        return []
    limit = f"{unit.limit} eliminate it." if unit.limit else ""
    fields = [
        number("hits", "Hits", default=unit.hits, help=limit),
        hex_field(optional=True, default=where(view, unit) or None),
        flag("lost", "Eliminated", default=unit.lost),
    ]
    counter = view.game.actions["edit-unit"].form(view, {"unit": unit.id})[1:] if unit.is_on_map else []
    return fields if unit.lost else [*fields, *counter, *_state(view, unit)]


def _correct_unit(t: Table, unit: Unit, values: Values, changes: Values) -> None:
    if unit.lost and not values["lost"]:
        unit_corrections.restore_unit.run(t, unit.id, values["hits"], values["hex"])
        return
    if unit.lost:
        umpire.set_values(t, unit, changes)
        return
    state = {field.name: field.label for field in _state(t, unit)}
    counter = {name: value for name, value in values.items() if name not in ("hits", "hex", "lost", *state)}
    umpire.set_values(t, unit, {name: changes[name] for name in changes if name in state}, state)
    # Fewer hits before a lower Hit Capacity, and a higher one before more hits, so that neither sinks it on the way.
    if values["hits"] < unit.hits:
        unit_corrections.set_hits.run(t, unit.id, values["hits"])
    if edited := changes.keys() & counter.keys():
        kept = {"aborted": t.fresh(unit).aborted} if "aborted" in counter.keys() - edited else {}
        t.game.actions["edit-unit"].run(t, unit=unit.id, **counter | kept)
    if "hex" in changes and not t.fresh(unit).lost:
        unit_corrections.place.run(t, unit.id, values["hex"])
    if values["hits"] > unit.hits and not t.fresh(unit).lost:
        unit_corrections.set_hits.run(t, unit.id, values["hits"])
    if values["lost"] and not t.fresh(unit).lost:
        unit_corrections.remove_unit.run(t, unit.id)


def _marker_fields(view: View, marker: Marker) -> Fields:
    spent = number("spent", "MP spent", 0, 9999, default=marker.spent)
    return [hex_field(optional=True, default=marker.hex or None), spent]


def _correct_marker(t: Table, marker: Marker, values: Values, changes: Values) -> None:
    if "spent" in changes:
        umpire.set_values(t, marker, {"spent": values["spent"]}, {"spent": "MP spent"})
    if "hex" in changes:
        unit_corrections.place_marker(t, marker, values["hex"])


UNITS = Correctable(Unit.kind, fields=_unit_fields, correct=_correct_unit, order=-2)
MARKERS = Correctable(Marker.kind, fields=_marker_fields, correct=_correct_marker, order=-1)
POOLS = Correctable("pool", "Supply points", {"points": "Supply points"})
BOOKKEEPING = umpire.Uncorrectable(("decision", "last-known", "ledger-line", "order", "search-order"))
