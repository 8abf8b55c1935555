"""At sea: carriers close to striking range, warships hunt or screen, and all fire at good odds."""

from collections.abc import Iterator, Sequence

from referee.engine.computer.doctrine import Mind, Order
from referee.engine.play.turns import during, in_phase
from referee.engine.state.world import View
from referee.rules.gulf_strike import detection
from referee.rules.gulf_strike.computer import engagement, searching, worth
from referee.rules.gulf_strike.counters import clock
from referee.rules.gulf_strike.counters.selection import based_at, enemies, own, ships, stack
from referee.rules.gulf_strike.counters.units import Marker, Unit
from referee.rules.gulf_strike.ground import bombardment
from referee.rules.gulf_strike.naval import naval_combat, naval_movement, ports
from referee.rules.strike import paths
from referee.rules.strike.blind import walk
from referee.rules.strike.computer import courses, search_patterns
from referee.rules.strike.computer.courses import Course, apart
from referee.rules.strike.counters.bands import STRATEGIC_HEX
from referee.rules.strike.counters.units import where

ATTACK = naval_combat.naval_attack
LARGEST_GROUP = 3
"""Each ship takes one of the few naval moves, so a larger stack would seldom sail."""


def _gain(view: View, ship: Unit, rating: str, target: Unit) -> float:
    """Less the fire that it must expect back, of which a submarine may well escape."""
    gain = worth.of_hits(view, target, worth.expected(view, [ship.rating(rating)], target))
    replies = naval_combat.weapons(target, ship)[:1] if target.is_naval else []
    loss = worth.of_hits(view, ship, worth.expected(view, map(target.rating, replies), ship))
    return gain - loss / (3 if ship.is_submerged else 2)


def _shots(view: View, ship: Unit) -> list[tuple[float, str, Unit]]:
    """Those that are worth taking, at any range, the best first."""
    known = enemies(view).where(lambda unit: unit.is_naval or bombardment.is_target(view, unit))
    targets = (unit for unit in known if where(view, unit) and engagement.may_attack(view, ship, unit))
    shots = ((_gain(view, ship, r, unit), r, unit) for unit in targets for r in naval_combat.weapons(ship, unit))
    return sorted((shot for shot in shots if shot[0] > 0), key=lambda shot: -shot[0])


def _mp_left(view: View, ship: Unit) -> int:
    return paths.points_left(view, view.find(Marker, ship.marker) or Marker(domain="naval"), [ship]) or 0


def attack(mind: Mind) -> Iterator[Order]:
    view = mind.view
    if not (in_phase(view, "movement") and naval_movement.has_moves(view) and mind.may(ATTACK)):
        return
    able = ships(view).where(lambda ship: not (ship.in_port or naval_movement.lacks_a_move(view, [ship])))
    shots = [(shot, ship) for ship in able if _mp_left(view, ship) >= STRATEGIC_HEX for shot in _shots(view, ship)]
    # A ship that has begun its move goes on, since that ends when another acts.
    for (_, rating, target), ship in sorted(shots, key=lambda s: (s[1].moved_in != clock.moment(view), -s[0][0])):
        if detection.can_hit(view, ship, rating, where(view, target)):
            yield Order(ATTACK, {"target": target.id, "unit": ship.id, "rating": rating}, tag=ship.spent)


def _to_strike_from(mind: Mind, fleet: Marker, carrier: Unit, mp: int) -> Course:
    """Just within its bombers' range of the most that matters."""
    view = mind.view
    bombers = [unit for unit in based_at(view, carrier) if unit.has("b") and unit.ma]
    known = [unit for unit in enemies(view) if where(view, unit) and unit.type != "ewda" and not unit.is_air]
    targets = [unit for unit in known if bombers and engagement.may_attack(view, bombers[0], unit)]
    if not targets:
        return Course(fleet.hex)
    radius = min(unit.ma or 0 for unit in bombers) // 2 * STRATEGIC_HEX

    def appeal(unit: Unit) -> float:
        distance = max(radius, apart(view, fleet.hex, where(view, unit)))
        return mind.whim.weighed(worth.of_hits(view, unit, 3) / (distance + 10 * radius + 1), "station", unit.name)

    return courses.closing(mind, fleet, where(view, max(targets, key=appeal)), mp, within=radius)


def _to_fire_from(mind: Mind, fleet: Marker, ship: Unit, mp: int) -> Course | None:
    """None if it knows of no ship that is worth attacking."""
    view = mind.view
    shots = [shot for shot in _shots(view, ship) if shot[2].is_naval]
    if not shots:
        return None
    _, rating, target = max(shots, key=lambda s: s[0] / (mp + 1 + apart(view, fleet.hex, where(view, s[2]))))
    hex = where(view, target)
    firing = (
        course
        for course in courses.courses(mind, fleet)
        if detection.can_hit(view, ship.changed({"marker": "", "hex": course.end}), rating, hex)
    )
    return next(firing, Course(fleet.hex)).cut_to(mp)


def _armory(view: View, ship: Unit) -> str:
    """The nearest port that has missiles for it."""
    stocked = own(view).having(lambda unit: unit.type == "port" and unit.hex and unit.hits < ports.STOCK_HITS)
    fit = (port.hex for port in stocked if port.fired < port.fires and port.stock[0] in ("", ship.nation))
    return min(fit, key=lambda hex: apart(view, where(view, ship), hex), default="")


def _is_dry(ship: Unit) -> bool:
    return ship.has("as") and ship.fired >= ship.fires


def _course(mind: Mind, fleet: Marker, group: Sequence[Unit], mp: int) -> Course:
    view = mind.view
    lead = max(group, key=lambda ship: (ship.is_heavy_carrier, ship.limit or 0))
    if lead.is_heavy_carrier:
        return _to_strike_from(mind, fleet, lead, mp)
    if any(ship.lift for ship in group):
        threats = (where(view, unit) for unit in enemies(view) if unit.is_naval)
        return courses.keeping_away(mind, fleet, threats, mp, STRATEGIC_HEX)
    if (course := _to_fire_from(mind, fleet, lead, mp)) is not None:
        return course
    if _is_dry(lead) and (port := _armory(view, lead)):
        return courses.closing(mind, fleet, port, mp)
    wards = [where(view, ship) for ship in ships(view) if searching.worth_guarding(ship) and ship not in group]
    if not lead.is_submerged:
        return courses.closing(mind, fleet, min(wards, key=lambda h: apart(view, fleet.hex, h), default=fleet.hex), mp)
    hunted = searching.unknown_fleets(view)
    if view.blind:
        hunted = search_patterns.draw(mind, searching.likely_waters(view), lead.name, clock.turn(view))[:5]
    return courses.closing(mind, fleet, min(hunted, key=lambda h: apart(view, fleet.hex, h), default=fleet.hex), mp)


def sail(mind: Mind) -> Iterator[Order]:
    """The carriers have first call on the naval moves."""
    view = mind.view
    if not (during("movement", active=True)(view) and naval_movement.has_moves(view)):
        return
    fleets = view.mine(Marker).having(lambda marker: marker.domain == "naval" and marker.hex)
    for fleet in sorted(fleets, key=lambda fleet: not any(ship.is_heavy_carrier for ship in stack(view, fleet))):
        free = (ship for ship in stack(view, fleet) if not (ship.in_port or clock.this_turn(view, ship.moved_in)))
        group = sorted(free, key=lambda ship: -(ship.limit or 0))[:LARGEST_GROUP]
        is_tied = any(ship.shadows for ship in group) and naval_movement.shadowed(view)
        if not group or is_tied or naval_movement.lacks_a_move(view, group):
            continue
        if course := _course(mind, fleet, group, paths.points_left(view, fleet, group) or 0):
            going = {"units": [ship.id for ship in group]} if len(stack(view, fleet)) > 1 else {}
            yield Order(walk.move_path, {"marker": fleet.id, **going, "path": course.path})


def rearm(mind: Mind) -> Iterator[Order]:
    """Warships dock for missiles, and otherwise put to sea."""
    view = mind.view
    if not in_phase(view, "end"):
        return
    for ship in ships(view).having(lambda ship: ship.in_port and ship.fired):
        yield Order(ports.reload, {"units": [ship.id]})
    docked = {ship.id for ship in ships(view) if ship.in_port}
    staying = {s.id for s in ships(view) if s.in_port and (s.lift or s.docked_in == clock.turn(view))}
    docking = {s.id for s in ships(view) if _is_dry(s) and not s.shadows and where(view, s) == _armory(view, s) != ""}
    if staying | docking != docked:
        yield Order(ports.assign_naval_modes, {"units": sorted(staying | docking)})
