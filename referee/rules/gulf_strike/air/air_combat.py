"""Interceptors against a flight and its escort [Air-Air Combat; Interception]."""

from collections.abc import Sequence

from referee.engine.play.declare import step
from referee.engine.play.table import Table
from referee.engine.state.world import World
from referee.engine.things import Id
from referee.rules.gulf_strike import detection
from referee.rules.gulf_strike.air import formation, landing, missions
from referee.rules.gulf_strike.air.formation import best_ecm
from referee.rules.gulf_strike.counters import gunnery
from referee.rules.gulf_strike.counters.hits import share_air_hits
from referee.rules.gulf_strike.counters.selection import alive, names, stack
from referee.rules.gulf_strike.counters.units import Marker, Unit
from referee.rules.strike import results, track
from referee.rules.strike.counters import markers
from referee.rules.strike.counters.markers import combatants

RULE = "Air-Air Combat"


def _fighting(flight: Marker, units: Sequence[Unit]) -> list[Unit]:
    """Only an Anti-Air Mission marker gives an Anti-Air Rating, and it does so until the unit lands."""
    armed = (unit for unit in units if flight.mission == "anti-air" or unit.task == "escort")
    return [unit for unit in armed if unit.has("aa") and not unit.aborted]


def _escorts(units: Sequence[Unit]) -> list[Unit]:
    return [unit for unit in units if unit.task == "escort" and not unit.aborted]


def _in_company(world: World, flight: Marker, hex: str) -> list[Unit]:
    """The units of its side's other flights in the hex, whose ECM counts too unless that would show a secret."""
    others = (each for each in missions.airborne(world, flight.side) if each.id != flight.id and each.hex == hex != "")
    return [unit for each in others if each.seen and not world.blind for unit in formation.present(world, each)]


def _shot(unit: Unit, targets: Sequence[Unit], ecm: int) -> track.Shot:
    who = f"{unit.name} at {names(targets)}: AA"
    subject = gunnery.subject(unit, targets)
    return track.Shot(who, unit.rating("aa"), "air-naval", RULE, ecm, subject=subject, defender=targets[0].side)


def _volley(t: Table, firing: Sequence[Unit], targets: Sequence[Unit], ecm: int) -> int:
    """The Hits are queued, so that both sides fire before either's are applied."""
    hits = 0
    if firing:
        hits = sum(track.volley(t, [_shot(unit, targets, ecm) for unit in firing], firing[0].side))
        if not hits:
            t.say(f"No Hits from {names(firing)}.", RULE, "result")
        t.then(share_air_hits, units=[unit.id for unit in targets], hits=hits)
    return hits


def _ambush(t: Table, firing: Sequence[Unit], targets: Sequence[Unit], covered: Sequence[Unit]) -> int:
    """Nothing is simultaneous, so each Hit tells at once. The ECM of the `covered` units counts too."""

    def shoot(unit: Unit, ecm: int) -> int:
        return track.fire(t, _shot(unit, targets, max(ecm, best_ecm(covered))), unit.side)[1]

    t.say("The interceptors attack unseen, and nobody fires back.", RULE)
    hits = 0
    if firing:
        track.gather(t, [_shot(unit, targets, 0) for unit in firing], firing[0].side)
        if not (hits := formation.take_fire(t, firing, targets, shoot)):
            t.say(f"No Hits from {names(firing)}.", RULE, "result")
    return hits


@step("dogfight", rules=[RULE])
def dogfight(t: Table, flight: Id, raid: Id, hex: str = "") -> None:
    ours = t.find(Marker, flight)
    theirs = t.find(Marker, raid)
    if not (ours and theirs):
        return
    fighters = stack(t, ours)
    targets = formation.present(t, theirs)
    escorts = _escorts(targets) if any(unit.task != "escort" for unit in targets) else []
    if hex in ("", theirs.hex):
        t.change(theirs, fired_on_in=theirs.hex or "?")
    here = hex or theirs.hex
    company = _in_company(t, theirs, here)
    with t.among(combatants(t)):
        if ours.seen:
            dealt = _volley(t, _fighting(ours, fighters), escorts or targets, best_ecm([*targets, *company]))
            taken = _volley(t, _fighting(theirs, targets), fighters, best_ecm([*fighters, *_in_company(t, ours, here)]))
        else:
            covered = [unit for unit in targets if escorts and unit not in escorts]
            dealt = _ambush(t, _fighting(ours, fighters), escorts or targets, [*covered, *company])
            taken = 0
        markers.reveal(t, fighters, detection.RULE)
        if fighters and targets:
            results.show_air_combat(t, fighters, targets, taken, dealt)
    if escorts:
        t.then(break_through, fighters=[unit.id for unit in fighters], raid=raid, hex=here)
    elif theirs.mission == "anti-air" and ours.seen:  # [Air Interception Combat Procedure]
        for unit in targets:
            t.change(unit, task="done")
        landing.end_path(t, t.fresh(theirs), "has had its combat", "Interception")
    if hex not in ("", theirs.hex):
        t.then(formation.leave_aborted_behind, marker=raid)


@step("break-through-escort", rules=["Interception"])
def break_through(t: Table, fighters: Sequence[Id], raid: Id, hex: str = "") -> None:
    """Interceptors beyond the number of escorts still flying attack the rest, the best first."""
    if not (theirs := t.find(Marker, raid)):
        return
    targets = formation.present(t, theirs)
    left = [unit for unit in alive(t, fighters) if not unit.aborted]
    able = sorted((unit for unit in left if unit.has("aa")), key=lambda unit: -unit.rating("aa"))
    extra = able[: max(0, len(left) - len(_escorts(targets)))]
    if extra and (escorted := [unit for unit in targets if unit.task != "escort"]):
        with t.among(combatants(t)):
            t.say("The interceptors outnumber the escort, and attack the escorted units.", "Interception")
            dealt = _volley(t, extra, escorted, best_ecm([*targets, *_in_company(t, theirs, hex)]))
            results.show_air_combat(t, extra, escorted, 0, dealt)
