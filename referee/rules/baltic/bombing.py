"""Bombs, rockets, guns and guided weapons against ships [17.63, 35.81]."""

from collections import Counter
from typing import Any

from referee.engine.declare import action, step
from referee.engine.fields import Fields, Values, choice, current, flag, number, text
from referee.engine.table import Table
from referee.engine.things import NONE, Id
from referee.engine.turns import during
from referee.engine.world import View
from referee.rules.baltic import damage, lookouts, rejoining
from referee.rules.baltic.airborne import Flight, counted, on_map
from referee.rules.baltic.conditions import playing
from referee.rules.baltic.forms import altitude_field, pick_first
from referee.rules.baltic.identification import raise_level
from referee.rules.baltic.rolls import modifier
from referee.rules.baltic.ships import VISUAL, Ship, TaskForce, ships_of
from referee.rules.baltic.targets import (
    attackers,
    check_phase,
    has_target,
    identified_target,
    target_field,
    without_asms,
)

PROFILES = {
    "dive": "Dive Bombing",
    "level": "Level Bombing",
    "lgb-level": "LGB Level",
    "lgb-toss": "LGB Toss",
    "eogm": "EOGM",
    "eogb": "EOGB",
    "strafe": "Strafe",
}
_PRECISION = {"lgb-level": damage.GUIDED, "lgb-toss": damage.GUIDED, "eogb": damage.GUIDED, "eogm": "EOGM"}


def _run_form(view: View, chosen: Values) -> Fields:
    flights = attackers(view).by(
        lambda flight: (bool(flight.asm), flight.task == "sead", flight.task != "naval-strike")
    )
    who = pick_first("flight", "Flight", flights)
    return [
        who,
        target_field(view),
        choice("profile", "Profile", PROFILES, default="dive"),
        altitude_field(view.find(Flight, current(who, chosen))),
        flag("rockets", "With Rocket Pods"),
    ]


@action(
    "bomb-run",
    "Start a bomb run",
    group="Attacks",
    rules=["35.81", "17.63"],
    form=_run_form,
    when=playing,
    now=lambda view: during("movement")(view) and has_target(view) and bool(without_asms(view)),
    verb="Start the run",
    help="The task force is visually identified at once. You then assign aircraft to its ships.",
)
def bomb_run(t: Table, flight: Id, force: Id, profile: str, altitude: str, rockets: bool) -> None:
    attacker, target = t.get(Flight, flight), identified_target(t, force, "35.81")
    check_phase(t, "35.81")
    t.require(not attacker.asm or profile == "strafe", "A flight with ASMs carries no other ordnance.", "16.15")
    low_and_level = (profile, altitude) == ("level", "deck")
    t.require(not rockets or low_and_level, "Rockets attack ships only by Level Bombing at Deck.", "17.63", public=True)
    attacker = on_map(t, t.change(counted(t, attacker), altitude=altitude, run_on=force))
    t.announce(f"{attacker.label} starts its {PROFILES[profile]} run on {target.located}.", "35.81")
    t.then(raise_level, force=force, level=VISUAL)
    t.then(assign, flight=flight, force=force, profile=profile, rockets=rockets, strength=attacker.number)


def _assignment_fields(strength: int, ships: list[Ship], profile: str, rockets: bool) -> Fields:
    heading = _PRECISION.get(profile) or ("Guns" if profile == "strafe" else "Rockets" if rockets else "Bombs")
    targets = {str(ship.slot): f"{ship.slot}: {ship.class_name}" for ship in ships} | {"none": "None"}
    aircraft = [
        choice("ship", "Ship", targets, default="1", help="To split the flight, open More choices."),
        *(
            choice(
                f"aircraft_{n}", f"Aircraft {n} attacks", {"same": "That ship", **targets}, default="same", more=True
            )
            for n in range(2, strength + 1)
        ),
    ]
    return [
        *aircraft,
        *([number("shots", "Shots per aircraft", 1, 8, default=1)] if profile in _PRECISION else []),
        text("heading", "Air-to-Surface column", default=heading, help="As your table heads it."),
        number(
            "drm",
            "Attack modifiers",
            -20,
            20,
            default=0,
            help="From rule 17, for Target Profile C. Rough Sea is added for you.",
        ),
        flag("empty", "This uses the last of its ordnance", default=profile != "strafe"),
        *(
            number(
                f"result_{ship.slot}", f"Result on ship {ship.slot}, if you rolled it", 0, 9, optional=True, more=True
            )
            for ship in ships
            if profile not in _PRECISION
        ),
    ]


@step("assign-aircraft", rules=["35.81"])
def assign(t: Table, flight: Id, force: Id, profile: str, rockets: bool, strength: int = 0) -> None:
    """The form is for the `strength` it began the run with, so that a loss on the way in does not outdate it."""
    attacker, target = t.change(t.get(Flight, flight), run_on=NONE), t.get(TaskForce, force)
    ships = ships_of(t, target)
    if attacker.gone:
        t.announce(f"{attacker.label} is gone before it can attack.", "35.81")
        return
    answer: dict[str, Any] = t.ask(
        t.side,
        f"Attack {target.name}",
        *_assignment_fields(strength or attacker.number, ships, profile, rockets),
        rule="35.81",
        help="Send this once the defenders have fired. Naval Strike flights use their lower bomb rating.",
        waiting=f"{attacker.label} is on its bomb run. The defenders may use AAA and SAMs now.",
    )
    picks = (answer.get(f"aircraft_{n}", "same") for n in range(1, attacker.number + 1))
    assigned = Counter(answer["ship"] if each == "same" else each for each in picks)
    if set(assigned) == {"none"}:
        t.announce(f"{attacker.label} breaks off.", "35.81")
        return
    t.change(target, attacked=True)
    if lookouts.in_plain_sight(t, attacker.altitude) and target in lookouts.manned(t, target.side):
        lookouts.identify(t, attacker)
    for ship in ships:
        if aircraft := assigned[str(ship.slot)]:
            t.announce(
                f"{aircraft} aircraft attack{'s' * (aircraft == 1)} {ship.label(t)}, the {ship.class_name}.", "35.81"
            )
            # Unguided ordnance is one attack by all the aircraft together; each guided shot is its own.
            for _ in range(aircraft * answer["shots"] if profile in _PRECISION else 1):
                result = answer.get(f"result_{ship.slot}")
                t.then(attack, ship=ship.id, heading=answer["heading"], drm=answer["drm"], result=result)
    if answer["empty"]:
        rejoining.emptied(t, attacker)


@step("attack-ship")
def attack(t: Table, ship: Id, heading: str, drm: int, result: int | None) -> None:
    if result is None:
        rough = t.get(TaskForce, t.get(Ship, ship).force).in_rough_sea(t)
        with t.among(t.everyone):
            result = damage.attack_roll(
                t, heading, {"Rough Sea": modifier(t, "Rough Sea, attack", rough), "other": drm}
            )
    t.then(damage.strike, ship=ship, result=result)
