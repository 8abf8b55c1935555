"""What the enemy's task forces are worth, and how near they may be approached. The numbers are its own guesses."""

from referee.engine.computer.doctrine import Mind
from referee.engine.state.world import View
from referee.rules.baltic.counters.airborne import HORIZON, Missiles
from referee.rules.baltic.counters.conditions import turn_of
from referee.rules.baltic.counters.ships import RADAR, VISUAL, Ship, TaskForce, enemy_forces, mounts, ships_of

_LIMITS = {"large": 18, "medium": 11, "small": 6}
"""Until a ship's class is known."""
_DP_A_MISSILE = 2
_FAR = 999


def apart(view: View, start: str, end: str) -> int:
    found = view.distance(start, end)
    return _FAR if found is None else found


def is_in_time(view: View, turns: int) -> bool:
    """Whether the game lasts this many turns more."""
    last = view.option("last_turn")
    return not last or turn_of(view) + turns <= last


def dp_left(ship: Ship) -> int:
    return max(0, (ship.limit or _LIMITS.get(ship.size, _LIMITS["medium"])) - ship.dp)


def sam_reach(view: View, force: TaskForce) -> int:
    """Radar AAA reaches one hex [35.51]."""
    if force.level < VISUAL:
        return HORIZON
    return max((sam.reach or HORIZON for _, sam in mounts(view, force, "sam")), default=1)


def danger(view: View, hex: str) -> int:
    """How deep the hex lies in what the enemy's counters may reach."""
    return sum(max(0, sam_reach(view, force) + 1 - apart(view, hex, force.hex)) for force in enemy_forces(view))


def worth(view: View, force: TaskForce) -> float:
    """Ships to be sunk for each DP that it would take. Missiles that are on their way there make it less."""
    left = [dp for ship in ships_of(view, force) if (dp := dp_left(ship))]
    coming = _DP_A_MISSILE * sum(each.number for each in view.mine(Missiles) if each.target == force.id)
    return len(left) / (sum(left) + coming) if left else 0


def best_first(mind: Mind) -> list[TaskForce]:
    """Those that may be attacked [35.81]."""
    view = mind.view
    found = [force for force in enemy_forces(view) if force.level >= RADAR and worth(view, force)]
    return sorted(found, key=lambda force: -mind.whim.weighed(worth(view, force), "target", force.hex))


def unidentified(view: View) -> list[TaskForce]:
    return [force for force in enemy_forces(view) if force.level < RADAR]


def nearest_unidentified(view: View, hex: str) -> TaskForce | None:
    return min(unidentified(view), key=lambda force: apart(view, hex, force.hex), default=None)
