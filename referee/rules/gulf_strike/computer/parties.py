"""The ground units that move together, and where they could go in this segment."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from referee.engine.computer.doctrine import Order
from referee.engine.state.world import View
from referee.rules.gulf_strike.counters import clock, geography
from referee.rules.gulf_strike.counters.options import ground_war
from referee.rules.gulf_strike.counters.pieces import CONTACT
from referee.rules.gulf_strike.counters.selection import stacks
from referee.rules.gulf_strike.counters.units import Unit
from referee.rules.gulf_strike.ground import ground_movement, move_costs, routes
from referee.rules.gulf_strike.territory import ground_modes, stacking

Party = tuple[Unit, ...]
"""Those of a stack that are in one mode. A truck goes alone."""
MARCHING = (CONTACT, "travel")
"""The formations that are taken up before a move, and not after it."""


class Step(NamedTuple):
    """Where a party ends its move, and in what formation."""

    hex: str
    formation: str
    cost: float = 0

    def taken_by(self, party: Party) -> list[Unit]:
        return [unit.changed({"hex": self.hex, "formation": self.formation}) for unit in party]

    def order(self, party: Party) -> Order:
        fields = {"units": [unit.id for unit in party], "path": "" if self.hex == party[0].hex else self.hex}
        change = {} if self.formation == party[0].formation else {"formation": self.formation}
        return Order(ground_movement.move_ground, fields | change)


def standing(party: Party) -> Step:
    return Step(party[0].hex, party[0].formation)


def of_side(view: View, side: str) -> list[Party]:
    """On the Operational Map, the strongest first."""

    def work() -> list[Party]:
        found: dict[object, Party] = {}
        for hex, stack in stacks(view, side).items() if ground_war(view) else ():
            for unit in sorted(stack, key=lambda unit: unit.name):
                if hex and unit.type == "ground" and not geography.is_strategic(hex):
                    key = (hex, unit.mode == "reserve", unit.is_truck)
                    found[key] = (*found.get(key, ()), unit)
        return sorted(found.values(), key=lambda party: (-strength(party), party[0].name))

    return view.once((of_side, side), work)


def troops(view: View, side: str) -> list[Party]:
    """Those with an assault unit."""
    return [party for party in of_side(view, side) if strength(party)]


def strength(units: Sequence[Unit]) -> int:
    return sum(unit.combat_strength for unit in units if unit.is_assault)


def apart(view: View, a: str, b: str) -> int:
    """In hexes. One on the other map is a long way off."""
    distance = view.distance(a, b)
    return routes.FAR if distance is None else distance


def nearest_enemy(view: View, hex: str) -> int:
    foes = troops(view, view.enemy(view.viewer))
    return min((apart(view, hex, party[0].hex) for party in foes), default=routes.FAR)


def formation_value(view: View, formation: str, column: str) -> float:
    cell = view.cell("formations", formation, column, view.viewer)
    return float(Fraction(str(cell.value))) if cell else 1


def may_move(view: View, party: Party) -> bool:
    """Each makes one move in a segment."""
    return not any(unit.moved_in == clock.moment(view) or ground_modes.barred(view, unit) for unit in party)


def steps(view: View, party: Party, formation: str) -> Iterator[Step]:
    """Every hex in which it could end in this formation, its own included."""
    is_change = formation != party[0].formation
    if is_change and any(unit.formed_in == clock.turn(view) for unit in party):
        return
    forming = formation_value(view, formation, "MP to enter") if is_change else 0
    left = {unit.id: float(move_costs.points_left(view, [unit])) - forming for unit in party}
    if min(left.values()) < 0:
        return
    marching = Step(party[0].hex, formation).taken_by(party) if formation in MARCHING else party
    friends = stacks(view, view.viewer)
    for hex, cost in routes.Router(view, marching, left, guesses=False).reach().costs.items():
        if hex not in friends or not stacking.overstacking(view, party, hex, formation):
            yield Step(hex, formation, cost + forming)
