"""Setting up, so that neither a counter's hex nor its size tells a dummy from ships [31.25, 35.2]."""

from collections.abc import Iterator
from math import ceil

from referee.engine.computer.doctrine import Mind, Order
from referee.engine.map import terrain
from referee.engine.state.world import View
from referee.rules.baltic.counters.conditions import planning
from referee.rules.baltic.counters.ships import MAX_SHIPS, Ship, afloat, mounts, unassigned
from referee.rules.baltic.scenario import setup

HOME_WATERS = 4
"""Only the scenario book has the set-up areas, so it keeps within this many hexes of the counters that it has."""


def _is_wanted(view: View, ship: Ship) -> bool:
    """A spare ship is only a target, unless it scores at sea or can fight."""
    return bool(not ship.spare or view.option("practice_score") or ship.undamaged("sam", "ssm"))


def squadrons(view: View) -> list[list[Ship]]:
    """The ships still to place: as the scenario groups them, or in the fewest task forces, with SAMs shared out."""
    ships = [ship for ship in unassigned(view, view.viewer) if _is_wanted(view, ship)]
    numbers = sorted({ship.assigned for ship in ships if ship.assigned})
    given = [[ship for ship in ships if ship.assigned == number] for number in numbers]
    free = sorted((ship for ship in ships if not ship.assigned), key=lambda s: (not s.undamaged("sam"), s.name))
    forces = ceil(len(free) / MAX_SHIPS)
    return [*given, *(free[n::forces] for n in range(forces))]


def berths(view: View) -> list[str]:
    """The free Sea hexes of its home waters."""
    taken = [force.hex for force in afloat(view, view.viewer)]
    sea = (hex for hex, features in terrain.painted(view).features.items() if "sea" in features and hex not in taken)
    return [hex for hex in sea if any(view.distance(hex, each) in range(HOME_WATERS + 1) for each in taken)]


def _berth(mind: Mind) -> str | None:
    """Under as many of its SAMs as it can. Dummies are placed by the same rule, or their hexes would give them away."""
    own = afloat(mind.view, mind.side)
    umbrellas = [(force.hex, sam.reach or 0) for force in own for _, sam in mounts(mind.view, force, "sam")]

    def worth(hex: str) -> tuple[int, float]:
        cover = sum(mind.view.distance(hex, at) in range(reach + 1) for at, reach in umbrellas)
        return cover, mind.whim.share("berth", len(own), hex)

    return max(berths(mind.view), key=worth, default=None)


def form_task_forces(mind: Mind) -> Iterator[Order]:
    for ships in squadrons(mind.view) if mind.may(setup.form_task_force) else ():
        if hex := _berth(mind):
            yield Order(setup.form_task_force, {"ships": [ship.id for ship in ships], "hex": hex})


def _claim(mind: Mind, hex: str) -> int:
    """The size of one of its real task forces, or one ship more."""
    real = [force.count for force in afloat(mind.view, mind.side) if not force.dummy] or [1]
    return min(MAX_SHIPS, mind.whim.pick(real, "claim", hex) + mind.whim.pick((0, 0, 1), "boast", hex))


def lay_dummies(mind: Mind) -> Iterator[Order]:
    if mind.may(setup.add_dummy) and setup.may_add_dummy(mind.view, mind.side) and (hex := _berth(mind)):
        yield Order(setup.add_dummy, {"hex": hex, "claims": str(_claim(mind, hex))})


def choose_claims(mind: Mind) -> Iterator[Order]:
    """The enemy may have read what the scenario's own dummies claim."""
    for force in afloat(mind.view, mind.side) if planning(mind.view) else ():
        if force.dummy and force.count != (claim := _claim(mind, force.hex)):
            yield Order(setup.change_claim, {"force": force.id, "claims": claim})
