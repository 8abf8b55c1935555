"""Anti-radiation missiles against task forces, and the shutdown dialogue [35.83]."""

from collections.abc import Sequence

from referee.engine.errors import Refusal
from referee.engine.forms.fields import Fields, Values, choice, current, flag, number
from referee.engine.forms.unit_fields import pick_many
from referee.engine.play.declare import action, step
from referee.engine.play.table import Table
from referee.engine.state.world import View, World
from referee.engine.things import Id
from referee.engine.timetable import Prerequisite
from referee.engine.words import count
from referee.rules.baltic.attacks.damage import RESULTS, knock_out
from referee.rules.baltic.counters import rejoining
from referee.rules.baltic.counters.airborne import Flight, put_on_map
from referee.rules.baltic.counters.conditions import playing
from referee.rules.baltic.counters.forms import pick_first
from referee.rules.baltic.counters.rolls import at_random
from referee.rules.baltic.counters.ships import DETECTED, TaskForce, afloat, enemy_forces, ships_of
from referee.rules.baltic.counters.targets import free_targets, target_field, without_asms
from referee.rules.baltic.detection import radar


def _form(view: View, chosen: Values) -> Fields:
    who = pick_first("flight", "Flight", without_asms(view).by(lambda flight: flight.task != "sead"))
    flight = view.find(Flight, current(who, chosen))
    lit = [force for force in enemy_forces(view) if force.radar_on]
    return [
        who,
        target_field(view),
        number("shots", "ARMs", 1, 8, default=1),
        flag("detected", "The flight is detected", default=bool(flight and flight.detected)),
        pick_many("ahead", "Radars in its forward hemisphere", lit, optional=True, default=tuple(f.id for f in lit)),
        flag("empty", "This uses the last of its ordnance", more=True),
        flag("preemptive", "A pre-emptive launch", more=True),
    ]


def _no_target(world: World, side: str, values: Values) -> str:
    if "force" not in values:
        is_lit = any(force.level and force.radar_on for force in afloat(world, world.enemy(side)))
        return "" if is_lit else "No detected task force has its radar on."
    # A radar that is off is refused by the launch itself, beyond any override.
    target = world.get(TaskForce, values["force"])
    return f"{target.with_side} has not been detected." if target.radar_on and not target.level else ""


DETECTED_AND_RADIATING = Prerequisite(_no_target, "35.83")


def _could_launch(view: View) -> bool:
    sead = without_asms(view).having(lambda flight: flight.task == "sead")
    return bool(sead) and any(force.radar_on for force in free_targets(view, DETECTED))


@action(
    "arm-attack",
    "Launch ARMs",
    group="Attacks",
    rules=["35.83"],
    form=_form,
    when=playing,
    now=_could_launch,
    either_amends=True,
    verb="Launch",
    help="The target stays secret until the defender has chosen which radars to shut down.",
)
def launch(
    t: Table, flight: Id, force: Id, shots: int, detected: bool, ahead: Sequence[Id], empty: bool, preemptive: bool
) -> None:
    attacker = t.get(Flight, flight)
    target = t.get(TaskForce, force)
    if preemptive or not target.radar_on:
        raise Refusal("ARMs need a radar that is on: there is no pre-emptive launch at a task force.", "35.83")
    attacker = put_on_map(t, t.change(attacker, detected=detected or attacker.detected))
    t.announce(f"{attacker.label} launches {count(shots, 'ARM')}.", "35.83")
    if empty:
        rejoining.note_ordnance_gone(t, attacker)
    if attacker.detected:
        # In hex order, so that the list does not mark the target.
        warned = sorted(t.each(TaskForce, {*ahead, force}), key=lambda each: each.hex)
        t.then_as(target.side, offer_shutdown, forces=[each.id for each in warned])
    t.then(name_target, force=force, shots=shots, warned=attacker.detected)


@step("arm-shutdown", rules=["35.3", "35.83"])
def offer_shutdown(t: Table, forces: Sequence[Id]) -> None:
    answer = t.ask(
        t.side,
        "ARMs are in the air. Shut radars down?",
        pick_many("forces", "Shut down", t.each(TaskForce, forces), optional=True),
        rule="35.83",
        help="An ARM misses a radar that is off. It stays off until the Admin Phase.",
        waiting=f"{t.side_name(t.side)} is deciding on shutdowns.",
    )
    for force in t.each(TaskForce, answer["forces"]):
        radar.switch_off(t, force, shutdown=True)


@step("arm-target")
def name_target(t: Table, force: Id, shots: int, warned: bool = True) -> None:
    target = t.change(t.get(TaskForce, force), attacked=True)
    t.announce(f"The target is {target.located}.", "35.83")
    t.then_as(target.side, morale_check, force=force, warned=warned)
    t.then(attack, force=force, shots=shots)


@step("arm-morale")
def morale_check(t: Table, force: Id, warned: bool = True) -> None:
    """Flights are detected on the board too, so the attacker's word that this one is not costs no shutdown."""
    if not (target := t.get(TaskForce, force)).radar_on:
        return
    outcomes = {"passed": "Passed: the radar stays on", "failed": "Failed: it shuts down"}
    if not warned:
        outcomes["detected"] = "Shut down with no check\nOnly if the flight is detected on the board"
    answer = t.ask(
        t.reader_for(t.side),
        f"ARM Morale Check for {target.name if t.reader_for(t.side) == t.side else target.with_side}",
        choice("check", "The check", outcomes),
        rule="17.5",
        help="Roll it as for a SAM, by Red Storm's rules.",
        waiting=f"{target.with_side} takes its ARM Morale Check.",
    )
    if answer["check"] == "detected":
        t.announce(f"{t.side_name(t.side)} has detected the launching flight, and {target.called} shuts down.", "35.83")
    else:
        t.announce(f"{target.with_side} has {answer['check']} its ARM Morale Check.", "35.83")
    if answer["check"] != "passed":
        radar.switch_off(t, target, shutdown=True)


@step("arm-result")
def attack(t: Table, force: Id, shots: int) -> None:
    if not (target := t.get(TaskForce, force)).radar_on:
        t.announce("The radar is off: a miss, with no roll.", "35.83", "result")
        return
    outcomes = {"none": "No damage", **RESULTS}
    answer = t.ask(
        t.reader_for(t.side),
        f"ARM attack on {target.called}",
        *(choice(f"arm_{n}", f"ARM {n}", outcomes, amendable=True) for n in range(1, shots + 1)),
        rule="17.5",
        help="Roll it as against a SAM with its radar on, by Red Storm's rules.",
        waiting=f"{t.side_name(t.side)} rolls its ARM attack.",
    )
    for letter in answer.values():
        effect = (
            f"hits {target.with_side} ({outcomes[letter]}): no DP, and the radar it struck is secret"
            if letter in RESULTS
            else f"does no damage to {target.with_side}"
        )
        t.announce(f"An ARM {effect}.", "35.83", "result")
    hits = [letter for letter in answer.values() if letter in RESULTS]
    t.then_as(target.side, take_hits, force=force, hits=len(hits))


@step("arm-damage")
def take_hits(t: Table, force: Id, hits: int) -> None:
    # Each ARM chose its ship at launch, before any of them struck.
    ships = [s for s in ships_of(t, t.get(TaskForce, force)) if any(each.radiates for each in s.undamaged())]
    if not ships:
        return
    for n in range(hits):
        ship = t.fresh(at_random(t, ships, "ship hit by an ARM", f"ARM {n}"))
        if radars := [each for each in ship.undamaged() if each.radiates]:
            knock_out(t, ship, at_random(t, radars, "system hit by an ARM", f"ARM {n}"))
        else:
            t.say(f"Secret: {ship.name} is hit again, and has no radar left to lose.", "35.83")
