"""ASMs and SSMs: launched at what is identified, flown straight, and guided to the end [17.82, 17.83, 35.92, 35.94]."""

from collections.abc import Iterator
from math import ceil

from referee.engine.computer.doctrine import Mind, Order
from referee.engine.forms.fields import Values
from referee.engine.map import terrain
from referee.engine.state.world import View
from referee.rules.baltic.attacks import asms, missile_runs, missiles, ssms
from referee.rules.baltic.attacks.launches import PER_FLIGHT, rating
from referee.rules.baltic.cards import search_radars
from referee.rules.baltic.computer import flying
from referee.rules.baltic.computer.targets import apart, best_first, is_in_time, nearest_unidentified, sam_reach
from referee.rules.baltic.counters import geography, links
from referee.rules.baltic.counters.airborne import ALTITUDES, Flight, Missiles
from referee.rules.baltic.counters.conditions import turn_of
from referee.rules.baltic.counters.ships import Ship, TaskForce


def _can_reach(view: View, chart: str, model: str, site: str, target: TaskForce) -> bool:
    """Straight, and before the game ends. A missile whose line is not in the box stays aboard."""
    range = apart(view, site, target.hex)
    line = [rating(view, chart, model, cell) for cell in ("min", "max", "speed", "altitude")]
    if None in line:
        return False
    least, most, speed, altitude = line
    if not least <= range <= most or not is_in_time(view, ceil(range / speed)):
        return False
    course = flying.course(view, site, target.hex)
    if altitude == "deck" and any(geography.is_obstacle(view, hex) for hex in course):  # [17.82]
        return False
    return all(terrain.on_map(view, hex) for hex in course)


def _guidance(view: View, ship: Ship, target: TaskForce) -> Values | None:
    """The relay that the launch needs, if any. None if there is no such flight."""
    unaided = rating(view, "ssm", ship.ssm, "relay beyond")
    if unaided is None:
        return None
    if apart(view, ssms.site_of(view, ship), target.hex) <= unaided:
        return {}
    for flight in flying.aloft(view):
        reach = rating(
            view, search_radars.CHART, search_radars.radar_row(view, flight.model, view.viewer), "relay range"
        )
        if reach and flight.task == "maritime-patrol" and not links.relay_faults(view, flight, target, reach):
            return {"relay": flight.id}
    return None


def launch_ssms(mind: Mind) -> Iterator[Order]:
    """A full flight from each launcher in a turn, or all that it has if the next turn would be too late."""
    view = mind.view
    for ship in view.mine(Ship) if mind.may(ssms.launch_ssms) else ():
        site = ssms.site_of(view, ship)
        for system in () if "ssm" in ship.fired else ship.undamaged("ssm"):
            # A stock that is not tracked is not known, so it launches one missile in a game.
            left = (system.stock or 1) - ship.spent.get(system.key, 0)
            for target in best_first(mind) if left > 0 else ():
                if (
                    _can_reach(view, "ssm", ship.ssm, site, target)
                    and (relay := _guidance(view, ship, target)) is not None
                ):
                    turns = ceil(apart(view, site, target.hex) / rating(view, "ssm", ship.ssm, "speed"))
                    shots = min(PER_FLIGHT, left) if is_in_time(view, turns + 1) else left
                    yield Order(ssms.launch_ssms, {"ship": ship.id, "force": target.id, "shots": shots, **relay})


def _launch_bands(view: View, flight: Flight) -> tuple[str, ...]:
    """The missile's own altitude, and the one above [17.82]."""
    own = rating(view, "asm", flight.asm, "altitude")
    return ALTITUDES[ALTITUDES.index(own) :][:2] if own else ()


def _is_carrier(view: View, flight: Flight) -> bool:
    return bool(flight.asms and flight.can_attack and flying.is_fit(flight) and _launch_bands(view, flight))


def _approach(mind: Mind, flight: Flight) -> Order | None:
    """No nearer than a launch needs. With nothing identified, it waits just outside the SAMs of what may be."""
    view = mind.view
    bands = _launch_bands(view, flight)
    band = flight.altitude if flight.altitude in bands else bands[0]
    targets = best_first(mind)
    for target in targets:
        for hex in flying.course(view, flight.hex, target.hex)[1 : flying.speed(view) + 1]:
            if _can_reach(view, "asm", flight.asm, hex, target):
                return flying.fly(flight, hex, band)
    if not is_in_time(view, 2):
        return None
    if targets:
        return flying.close_on(view, flight, targets[0].hex, rating(view, "asm", flight.asm, "min") or 0, band)
    suspect = nearest_unidentified(view, flight.hex)
    return flying.close_on(view, flight, suspect.hex, sam_reach(view, suspect) + 2, band) if suspect else None


def carry_asms(mind: Mind) -> Iterator[Order]:
    for flight in flying.yet_to_move(mind.view):
        if _is_carrier(mind.view, flight) and (order := _approach(mind, flight)):
            yield order


def launch_asms(mind: Mind) -> Iterator[Order]:
    """All at once, so as to swamp the target."""
    view = mind.view
    for flight in flying.aloft(view) if mind.may(asms.launch_asms) else ():
        is_set = _is_carrier(view, flight) and flight.altitude in _launch_bands(view, flight)
        for target in best_first(mind) if is_set and flying.has_moved(view, flight) else ():
            if flying.faces(view, flight, target.hex) and _can_reach(view, "asm", flight.asm, flight.hex, target):
                range = apart(view, flight.hex, target.hex)
                yield Order(asms.launch_asms, {"flight": flight.id, "force": target.id, "range": range})


def guide(mind: Mind) -> Iterator[Order]:
    """A launcher creeps after its missiles, to keep their target in its forward hemisphere [17.83]."""
    view = mind.view
    for flight in filter(flying.is_fit, flying.yet_to_move(view)):
        for each in view.mine(Missiles):
            if each.launcher == flight.id and not each.poor_link:
                target = view.get(TaskForce, each.target).hex
                yield flying.close_on(view, flight, target, max(2, apart(view, flight.hex, target) - 1))


def _link(view: View, each: Missiles) -> Values:
    """Whether the launcher has flown at their target in this turn. The rules check a relay by its hex."""
    if not each.launcher or each.poor_link:
        return {}
    flight = view.get(Flight, each.launcher)
    is_closing = flying.has_moved(view, flight) and flight.hex != flight.came_from
    return {"guided": is_closing and flying.faces(view, flight, view.get(TaskForce, each.target).hex)}


def strike(mind: Mind) -> Iterator[Order]:
    for each in mind.view.mine(Missiles) if mind.may(missile_runs.start_run) else ():
        if each.due <= turn_of(mind.view):
            yield Order(missile_runs.start_run, {"missiles": each.id, **_link(mind.view, each)})


def fly_on(mind: Mind) -> Iterator[Order]:
    """It gives their hex each turn, so that the board can follow them and the enemy can fire."""
    view = mind.view
    turn = turn_of(view)
    for each in view.mine(Missiles) if mind.may(missiles.move) else ():
        if each.hex and max(each.launched, each.plotted) < turn < each.due:
            course = flying.course(view, each.hex, view.get(TaskForce, each.target).hex)
            hex = course[min(each.speed, len(course) - 1)]
            yield Order(missiles.move, {"missiles": each.id, "hex": hex, **_link(view, each)})
