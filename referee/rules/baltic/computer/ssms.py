"""SSMs, at a task force that is identified already: with no flights, the computer identifies none [35.92]."""

from collections.abc import Iterator
from math import ceil

from referee.engine import hexes
from referee.engine.computer.doctrine import Mind, Order
from referee.engine.map import terrain
from referee.engine.state.world import View
from referee.rules.baltic.attacks import missile_runs, missiles, ssms
from referee.rules.baltic.attacks.launches import PER_FLIGHT, rating
from referee.rules.baltic.counters import geography
from referee.rules.baltic.counters.airborne import Missiles
from referee.rules.baltic.counters.conditions import turn_of
from referee.rules.baltic.counters.ships import RADAR, Ship, TaskForce, enemy_forces, ships_of

_WORTH = {"large": 3, "medium": 2, "small": 1}


def _course(view: View, start: str, target: TaskForce) -> list[str]:
    return hexes.line(start, target.hex, view.grid(start))


def _can_reach(view: View, ship: Ship, target: TaskForce) -> bool:
    """Straight, with no relay, and before the game ends. A missile whose line is not in the box stays aboard."""
    site = ssms.site_of(view, ship)
    range = view.distance(site, target.hex)
    line = [rating(view, "ssm", ship.ssm, cell) for cell in ("min", "max", "relay beyond", "speed", "altitude")]
    if range is None or None in line:
        return False
    least, most, unaided, speed, altitude = line
    last_turn = view.option("last_turn")
    if last_turn and turn_of(view) + ceil(range / speed) > last_turn:
        return False
    course = _course(view, site, target)
    if altitude == "deck" and any(geography.is_obstacle(view, hex) for hex in course):  # [17.82]
        return False
    return least <= range <= min(most, unaided) and all(terrain.on_map(view, hex) for hex in course)


def _worth(view: View, target: TaskForce) -> int:
    """Of its ships that are not known to be sinking."""
    return sum(_WORTH.get(ship.size, 1) for ship in ships_of(view, target) if not ship.sinking)


def launch(mind: Mind) -> Iterator[Order]:
    """A full flight from each launcher in a turn, all at the best target, so as to swamp it."""
    view = mind.view
    if not mind.may(ssms.launch_ssms):
        return
    targets = [force for force in enemy_forces(view) if force.level >= RADAR and _worth(view, force)]
    targets.sort(key=lambda force: -mind.whim.weighed(_worth(view, force), "target", force.hex))
    for ship in view.mine(Ship):
        for system in () if "ssm" in ship.fired else ship.undamaged("ssm"):
            # A stock that is not tracked is not known, so it launches one missile in a game.
            left = (system.stock or 1) - ship.spent.get(system.key, 0)
            if left > 0 and (target := next((each for each in targets if _can_reach(view, ship, each)), None)):
                yield Order(ssms.launch_ssms, {"ship": ship.id, "force": target.id, "shots": min(PER_FLIGHT, left)})


def strike(mind: Mind) -> Iterator[Order]:
    for each in mind.view.mine(Missiles) if mind.may(missile_runs.start_run) else ():
        if each.due <= turn_of(mind.view):
            yield Order(missile_runs.start_run, {"missiles": each.id})


def fly_on(mind: Mind) -> Iterator[Order]:
    """It gives their hex each turn, so that the board can follow them and the enemy can fire."""
    view = mind.view
    turn = turn_of(view)
    for each in view.mine(Missiles) if mind.may(missiles.move) else ():
        if each.hex and max(each.launched, each.plotted) < turn < each.due:
            course = _course(view, each.hex, view.get(TaskForce, each.target))
            yield Order(missiles.move, {"missiles": each.id, "hex": course[min(each.speed, len(course) - 1)]})
