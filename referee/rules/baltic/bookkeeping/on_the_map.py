"""Task forces, flights and missiles, as the map draws them."""

from collections.abc import Iterator

from referee.engine.map.map_layers import Layer, Mark, Style
from referee.engine.state.world import View
from referee.rules.baltic.counters.airborne import Flight, Missiles
from referee.rules.baltic.counters.ships import Ship, TaskForce


def _style(is_detected: object) -> Style:
    return "counter" if is_detected else "undetected"


def _marks(view: View) -> Iterator[Mark]:
    for force in view.all(TaskForce):
        if not force.removed:
            symbol = "ship" if force.count and not force.dummy else "unknown"
            ships = f"×{force.count}" if force.count else "TF"
            yield Mark(force, force.hex, force.side, _style(force.level), symbol, value=ships)
    for ship in view.all(Ship):
        holder = view.find(TaskForce, ship.force)
        if holder and not holder.removed:
            yield Mark(ship, holder.hex, ship.side, "listed", "ship", rank=3, holder=holder)
        elif ship.hex:
            yield Mark(ship, ship.hex, ship.side, symbol="missile", rank=2)
    for each in (*view.all(Flight), *view.all(Missiles)):
        if not each.gone:
            symbol = "air" if isinstance(each, Flight) else "missile"
            number = f"×{each.number}" if each.number else "?"
            yield Mark(each, each.hex, each.side, _style(each.detected), symbol, value=number, rank=1)


COUNTERS = Layer(
    "counters", (TaskForce.kind, Ship.kind, Flight.kind, Missiles.kind), _marks, sheets={"numbered": "Map"}
)
