"""Fighters on alert and on CAP, and what they and the guns do when a raid comes."""

from collections.abc import Iterator

from referee.engine.computer.doctrine import Mind, Order
from referee.engine.state.questions import Question
from referee.engine.state.world import View
from referee.rules.gulf_strike import detection
from referee.rules.gulf_strike.air import air_bases, anti_air, intercept_reach, reactions
from referee.rules.gulf_strike.computer import engagement, fleets, raids
from referee.rules.gulf_strike.counters.selection import own, stack
from referee.rules.gulf_strike.counters.units import Marker, Unit
from referee.rules.gulf_strike.joint import interception
from referee.rules.strike.computer.detecting import try_to_detect


def _on_alert(view: View, fighters: list[Unit]) -> list[Unit]:
    base = view.find(Unit, fighters[0].base)
    escorts = len(fighters) // (3 if base and base.is_naval else 2)
    return fighters[: len(fighters) - escorts]


def set_modes(mind: Mind) -> Iterator[Order]:
    """The better half of an airbase's fighters intercept, and two thirds of a carrier's. The rest escort."""
    if not mind.may(air_bases.assign_air_modes):
        return
    aircraft = own(mind.view).having(lambda unit: unit.is_air and not (unit.is_stranded or unit.is_from_off_map))
    bases: dict[tuple[str, str], list[Unit]] = {}
    for unit in sorted(aircraft, key=lambda unit: (-unit.rating("aa"), unit.name)):
        if unit.mode != air_bases.IDLE and unit.rating("aa") >= max(1, unit.rating("b")):
            bases.setdefault((unit.base, "" if unit.base else unit.hex), []).append(unit)
    alert = {unit.id for fighters in bases.values() for unit in _on_alert(mind.view, fighters)}
    if alert != {unit.id for unit in aircraft if unit.mode == "interception"}:
        yield Order(air_bases.assign_air_modes, {"interception": sorted(alert)})


def _raiders(view: View) -> Iterator[tuple[Marker, Unit]]:
    """Each detected flight, with one of its units that has not turned back."""
    for flight in view.theirs(Marker).having(lambda marker: marker.domain == "air" and marker.seen):
        if raider := next((unit for unit in stack(view, flight) if not unit.aborted), None):
            yield flight, raider


def _scramble(mind: Mind) -> Iterator[Order]:
    """A carrier's fighters go one by one, as CAP; an airbase's in pairs."""
    view = mind.view
    for flight, raider in _raiders(view):
        able = intercept_reach.able_to_meet(view, mind.side, flight)
        able = [unit for unit in able if raids.is_fit(unit) and engagement.may_attack(view, unit, raider)]
        for lead in able:
            beside = [unit.id for unit in able if unit.base == lead.base][: reactions.USUAL_INTERCEPTORS]
            for units in ([lead.id],) if intercept_reach.on_cap(view, lead, flight.hex) else (beside, [lead.id]):
                yield Order(interception.intercept, {"target": flight.id, "units": units})


def _open_fire(mind: Mind) -> Iterator[Order]:
    """A ship that is undetected does not show itself for a passing shot."""
    view = mind.view
    for flight, raider in _raiders(view):
        for id, (hex, *_) in anti_air.shots_open(view, flight).items():
            gun = view.get(Unit, id)
            if gun.is_detected and detection.can_hit(view, gun, "aa", hex) and engagement.may_attack(view, gun, raider):
                yield Order(anti_air.anti_air, {"marker": flight.id, "units": [id]}, tag=(flight.stamp, hex))


def react(mind: Mind, question: Question) -> Iterator[Order]:
    """At one board it detects, intercepts and fires, and then lets the enemy go on."""
    asked = {field.name: field for field in question.fields}
    if "react" not in asked:
        return
    yield from try_to_detect(mind)
    if mind.may(interception.intercept):
        yield from _scramble(mind)
    if "guns" not in asked and mind.may(anti_air.anti_air):
        yield from _open_fire(mind)
    yield from fleets.attack(mind)
    guns = [gun.id for gun in mind.offered(Unit, asked.get("guns")) if gun.is_detected]
    is_free = engagement.is_war_general(mind.view)
    yield Order(question, {name: guns if name == "guns" and is_free else [] for name in asked.keys() - {"react"}})
