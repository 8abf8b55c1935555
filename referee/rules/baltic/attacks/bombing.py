"""Bombs, rockets, guns and guided weapons against ships [17.63, 35.81]."""

from collections import Counter
from typing import Any

from referee.engine.forms.fields import Fields, Values, choice, current, flag, number, text
from referee.engine.play.declare import action, step
from referee.engine.play.table import Table
from referee.engine.state.world import View
from referee.engine.things import NONE, Id
from referee.engine.words import titled
from referee.rules.baltic.attacks import damage, defenders_card
from referee.rules.baltic.counters import rejoining, volleys
from referee.rules.baltic.counters.airborne import Flight, ensure_counted, put_on_map
from referee.rules.baltic.counters.conditions import playing
from referee.rules.baltic.counters.forms import altitude_field, pick_first
from referee.rules.baltic.counters.overrides import may_look
from referee.rules.baltic.counters.rolls import modifier
from referee.rules.baltic.counters.ships import VISUAL, Ship, TaskForce, ships_of
from referee.rules.baltic.counters.targets import (
    attackers,
    check_speed,
    identified_target,
    target_field,
    without_asms,
)
from referee.rules.baltic.defense import aaa
from referee.rules.baltic.detection import flight_state, lookouts
from referee.rules.baltic.detection.identification import raise_level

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
_STAND_OFF_HELP = "For a weapon that is released short of the target's hex. It decides what can fire back."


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
        number("speed", "Speed", 1, 15, default=aaa.SPEED.default, amendable=True),
        flag("rockets", "With Rocket Pods"),
        number("stand_off", "Hexes from the target at its nearest", 0, 20, default=0, more=True, help=_STAND_OFF_HELP),
        defenders_card.JAMMING,
    ]


@action(
    "bomb-run",
    "Start a bomb run",
    group="Attacks",
    rules=["35.81", "17.63"],
    form=_run_form,
    when=playing,
    now=lambda view: bool(without_asms(view)),
    either_amends=True,
    verb="Start the run",
    help="The task force is visually identified at once. Once its owner has fired, you assign aircraft to ships.",
)
def bomb_run(
    t: Table,
    flight: Id,
    force: Id,
    profile: str,
    altitude: str,
    rockets: bool,
    speed: int = aaa.SPEED.default,
    jamming: int = 0,
    stand_off: int = 0,
) -> None:
    attacker = t.get(Flight, flight)
    target = identified_target(t, force, "35.81")
    defenders_card.await_turn(t, target)
    check_speed(t, attacker, speed)
    t.require(not attacker.asm or profile == "strafe", "A flight with ASMs carries no other ordnance.", "16.15")
    low_and_level = (profile, altitude) == ("level", "deck")
    t.require(not rockets or low_and_level, "Rockets attack ships only by Level Bombing at Deck.", "17.63", public=True)
    if target.level < VISUAL and not may_look(t, f"a bomb run on {target.located}"):
        return
    attacker = put_on_map(t, t.change(ensure_counted(t, attacker), speed=speed, run_on=force, stand_off=stand_off))
    volleys.new_pass(t, attacker)
    run = f"{PROFILES[profile]} run on {target.located}"
    t.announce(f"{attacker.label} starts its {run}, at {titled(altitude)} and speed {speed}.", "35.81")
    t.then(raise_level, force=force, level=VISUAL)
    t.then(close_in, flight=flight, force=force, altitude=altitude)
    t.then_as(target.side, defenders_card.against_aircraft, flight=flight, jamming=jamming)
    t.then(assign, flight=flight, force=force, profile=profile, rockets=rockets, defended=True)


@step("bomb-run-sighted", rules=["10.4"])
def close_in(t: Table, flight: Id, force: Id, altitude: str = "") -> None:
    attacker = t.get(Flight, flight)
    target = t.get(TaskForce, force)
    place: dict[str, Any] = {"hex": attacker.hex and target.hex, "over_land": target.in_port}
    if attacker.stand_off:
        place = {"hex": attacker.hex if t.distance(attacker.hex, target.hex) == attacker.stand_off else ""}
    attacker = flight_state.change(t, attacker, altitude=altitude or attacker.altitude, **place)
    lookouts.pass_by(t, attacker, target, attacker.stand_off)


_COLUMN_HELP = "The weapon's heading on your Air-to-Surface Attack Table, such as Bombs or Rockets."


def _attack_column(profile: str, rockets: bool) -> str:
    """Of the Air-to-Surface Attack Table."""
    if profile in _PRECISION:
        return _PRECISION[profile]
    if profile == "strafe":
        return "Guns"
    return "Rockets" if rockets else "Bombs"


def _assignment_fields(strength: int, ships: list[Ship], profile: str, rockets: bool) -> Fields:
    heading = _attack_column(profile, rockets)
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
        text("heading", "Air-to-Surface column", default=heading, amendable=True, help=_COLUMN_HELP),
        number(
            "drm",
            "Attack modifiers",
            -20,
            20,
            default=0,
            amendable=True,
            help="From rule 17, for Target Profile C. Rough Sea is added for you.",
        ),
        flag("empty", "This uses the last of its ordnance", default=profile != "strafe"),
        *(
            number(
                f"result_{ship.slot}",
                f"Result on ship {ship.slot}, if you rolled it",
                0,
                9,
                optional=True,
                more=True,
                amendable=True,
            )
            for ship in ships
            if profile not in _PRECISION
        ),
    ]


@step("assign-aircraft", rules=["35.81"])
def assign(
    t: Table, flight: Id, force: Id, profile: str, rockets: bool, strength: int = 0, defended: bool = False
) -> None:
    """A game stored before the defender was asked first gives its `strength`, and gets its defense after this."""
    attacker = t.get(Flight, flight)
    target = t.get(TaskForce, force)
    orders = {}
    if not attacker.gone:
        orders = t.ask(
            t.side,
            f"Attack {target.name}",
            *_assignment_fields(strength or attacker.number, ships_of(t, target), profile, rockets),
            rule="35.81",
            help="Naval Strike flights use their lower bomb rating. If the flight breaks off, pick None.",
            waiting=f"{attacker.label} is on its bomb run.",
        )
    if not defended:
        t.then_as(target.side, defenders_card.against_aircraft, flight=flight)
    t.then(release, flight=flight, force=force, profile=profile, orders=orders)
    t.then(end_run, flight=flight)


@step("release-ordnance", rules=["35.81"])
def release(t: Table, flight: Id, force: Id, profile: str, orders: Values) -> None:
    attacker = t.get(Flight, flight)
    target = t.get(TaskForce, force)
    if attacker.gone or not orders:
        t.announce(f"{attacker.label} is gone before it can attack, and its run ends.", "35.81")
        return
    picks = (orders.get(f"aircraft_{n}", "same") for n in range(1, attacker.number + 1))
    assigned = Counter(orders["ship"] if each == "same" else each for each in picks)
    if set(assigned) == {"none"}:
        t.announce(f"{attacker.label} breaks off.", "35.81")
        return
    t.change(target, attacked=True)
    for ship in ships_of(t, target):
        if aircraft := assigned[str(ship.slot)]:
            verb = "attacks" if aircraft == 1 else "attack"
            t.announce(f"{aircraft} aircraft {verb} {ship.with_side(t)}, the {ship.class_name}.", "35.81")
            # Unguided ordnance is one attack by all the aircraft together; each guided shot is its own.
            if profile in _PRECISION:
                shots = [f"{attacker.label}'s shot {n + 1}" for n in range(aircraft * orders["shots"])]
            else:
                shots = [attacker.label]
            result = orders.get(f"result_{ship.slot}")
            for shot in shots:
                t.then(attack, ship=ship.id, heading=orders["heading"], drm=orders["drm"], result=result, shot=shot)
    if orders["empty"]:
        rejoining.note_ordnance_gone(t, attacker)


@step("end-bomb-run")
def end_run(t: Table, flight: Id) -> None:
    """Last of all, so that the flight and its target are held until every hit has been taken."""
    t.change(t.get(Flight, flight), run_on=NONE, stand_off=0)


@step("attack-ship")
def attack(t: Table, ship: Id, heading: str, drm: int, result: int | None, shot: str = "") -> None:
    if result is None:
        target = t.get(Ship, ship)
        rough = t.get(TaskForce, target.force).in_rough_sea(t)
        with t.among(t.everyone):
            modifiers = {"Rough Sea": modifier(t, "Rough Sea, attack", rough), "other": drm}
            result = damage.attack_roll(t, heading, modifiers, damage.aimed_at(t, target, shot))
    t.then(damage.strike, ship=ship, result=result, shot=shot)
