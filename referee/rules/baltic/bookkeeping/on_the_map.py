"""Task forces, flights and missiles, as the map draws them."""

from referee.engine.map.map_layers import Layer, Mark, Style
from referee.engine.state.world import View
from referee.engine.things import Thing
from referee.rules.baltic.counters.airborne import Flight, Missiles
from referee.rules.baltic.counters.ships import Ship, TaskForce


def _style(is_detected: object) -> Style:
    return "counter" if is_detected else "undetected"


def _ship(view: View, ship: Ship) -> Mark | None:
    holder = view.find(TaskForce, ship.force)
    if holder and not holder.removed:
        return Mark(ship, holder.hex, ship.side, "listed", "ship", rank=3, holder=holder)
    return Mark(ship, ship.hex, ship.side, symbol="missile", rank=2) if ship.hex else None


def _mark(view: View, thing: Thing) -> Mark | None:
    match thing:
        case TaskForce() if not thing.removed:
            symbol = "ship" if thing.count and not thing.dummy else "unknown"
            ships = f"×{thing.count}" if thing.count else "TF"
            return Mark(thing, thing.hex, thing.side, _style(thing.level), symbol, value=ships)
        case Ship():
            return _ship(view, thing)
        case Flight() | Missiles() if not thing.gone:
            symbol = "air" if isinstance(thing, Flight) else "missile"
            number = f"×{thing.number}" if thing.number else "?"
            return Mark(thing, thing.hex, thing.side, _style(thing.detected), symbol, value=number, rank=1)
    return None


COUNTERS = Layer("counters", (TaskForce.kind, Ship.kind, Flight.kind, Missiles.kind), _mark, sheets={"numbered": "Map"})
