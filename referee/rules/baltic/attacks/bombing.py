"""Bombs, rockets, guns and guided weapons against ships [17.63, 35.81]."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from referee.engine.forms.fields import Field, Fields, Values, choice, current, flag, number, text
from referee.engine.play.declare import action, step
from referee.engine.play.table import Table
from referee.engine.state.world import View
from referee.engine.things import NONE, Id
from referee.engine.words import listed, titled
from referee.rules.baltic.attacks import damage, defenders_card
from referee.rules.baltic.counters import rejoining, volleys
from referee.rules.baltic.counters.airborne import Flight, ensure_counted, put_on_map
from referee.rules.baltic.counters.conditions import playing, turn_of
from referee.rules.baltic.counters.forms import altitude_field, pick_first
from referee.rules.baltic.counters.overrides import may_look
from referee.rules.baltic.counters.rolls import modifier
from referee.rules.baltic.counters.ships import VISUAL, Ship, TaskForce, ships_of, tally
from referee.rules.baltic.counters.targets import (
    attackers,
    check_speed,
    free_targets,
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
CHOOSE = "choose"
RATED_FOR_IT = flag("rated_for_it", "The other side gives the column and modifiers", hidden=True)
"""The computer has not Red Storm's rules."""
_STAND_OFF_HELP = "For a weapon that is released short of the target's hex. It decides what can fire back."


def _ship_choices(ships: Sequence[Ship]) -> dict[str, str]:
    """By their number in the task force."""
    return {str(ship.slot): f"{ship.slot}: {ship.class_name or ship.size}" for ship in ships}


def _run_form(view: View, chosen: Values) -> Fields:
    flights = attackers(view).by(
        lambda flight: (bool(flight.asm), flight.task == "sead", flight.task != "naval-strike")
    )
    who = pick_first("flight", "Flight", flights)
    what = target_field(view)
    target = view.find(TaskForce, current(what, chosen))
    ships = _ship_choices(ships_of(view, target) if target else [])
    ships[CHOOSE] = "Split the flight, or see their classes first"
    return [
        who,
        what,
        choice("ship", "Ship", ships, default=next(iter(ships))),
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
    now=lambda view: bool(without_asms(view) and free_targets(view)),
    either_amends=True,
    verb="Start the run",
    help="The task force is visually identified at once. Aircraft are assigned to ships before its owner fires.",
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
    ship: str = CHOOSE,
) -> None:
    attacker = t.get(Flight, flight)
    target = identified_target(t, force, "35.81")
    defenders_card.await_turn(t, target)
    check_speed(t, attacker, speed)
    t.require(not attacker.asm or profile == "strafe", "A flight with ASMs carries no other ordnance.", "16.15")
    low_and_level = (profile, altitude) == ("level", "deck")
    t.require(not rockets or low_and_level, "Rockets attack ships only by Level Bombing at Deck.", "17.63", public=True)
    is_hidden = lookouts.below_horizon(altitude, attacker.over_land, stand_off)
    t.require(not is_hidden, "From Deck over the sea, a ship is out of sight beyond eight hexes.", "22.11", public=True)
    if target.level < VISUAL and not may_look(t, f"a bomb run on {target.located}"):
        return
    attacker = t.change(ensure_counted(t, attacker), speed=speed, run_on=force, stand_off=stand_off, moved=turn_of(t))
    attacker = put_on_map(t, attacker)
    volleys.new_pass(t, attacker)
    run = f"{PROFILES[profile]} run on {target.located}"
    t.announce(f"{attacker.label} starts its {run}, at {titled(altitude)} and speed {speed}.", "35.81")
    t.then(raise_level, force=force, level=VISUAL)
    t.then(close_in, flight=flight, force=force, altitude=altitude)
    t.then(name_ships, flight=flight, force=force, ship=ship, profile=profile, rockets=rockets, jamming=jamming)


@step("bomb-run-sighted", rules=["10.4"])
def close_in(t: Table, flight: Id, force: Id, altitude: str = "") -> None:
    attacker = t.get(Flight, flight)
    target = t.get(TaskForce, force)
    place: dict[str, Any] = {"hex": attacker.hex and target.hex, "over_land": target.in_port}
    if attacker.stand_off:
        place = {"hex": attacker.hex if t.distance(attacker.hex, target.hex) == attacker.stand_off else ""}
    attacker = flight_state.change(t, attacker, altitude=altitude or attacker.altitude, **place)
    lookouts.pass_by(t, attacker, target, attacker.stand_off)


def _aircraft_fields(ships: Mapping[str, str], picks: Sequence[str], help: str, *, more: bool) -> list[Field]:
    """A ship for each aircraft, with `picks` preselected."""
    first, *others = picks
    return [
        choice("ship", "Ship", ships, default=first, help=help),
        *(
            choice(
                f"aircraft_{n}",
                f"Aircraft {n} attacks",
                {"same": "The same as aircraft 1", **ships},
                default="same" if pick == first else pick,
                more=more,
            )
            for n, pick in enumerate(others, 2)
        ),
    ]


def _picks(orders: Values, strength: int) -> list[str]:
    """Each aircraft's ship."""
    picks = (orders.get(f"aircraft_{n}", "same") for n in range(1, strength + 1))
    return [orders["ship"] if each == "same" else each for each in picks]


@step("bomb-run-ships", rules=["35.81"])
def name_ships(t: Table, flight: Id, force: Id, ship: str, profile: str, rockets: bool, jamming: int) -> None:
    """Aircraft are given their ships as the run starts, before any fire at it."""
    attacker = t.get(Flight, flight)
    target = t.get(TaskForce, force)
    if attacker.gone:
        t.then(end_run, flight=flight)
        return
    orders = {"ship": ship}
    if ship == CHOOSE:
        orders = t.ask(
            t.side,
            f"Assign aircraft to the ships of {target.name}",
            *_aircraft_fields(_ship_choices(ships_of(t, target)), ["1"] * attacker.number, "", more=False),
            rule="35.81",
            waiting=f"{attacker.label} picks its ships.",
        )
    named = _picks(orders, attacker.number)
    # How many go for each would count the aircraft of a flight that has not been identified.
    slots = [f"at ship {slot}" for slot in sorted(named)]
    aims = tally(slots) if attacker.identified else listed(dict.fromkeys(slots))
    t.announce(f"{attacker.label} aims {aims}.", "35.81")
    t.then_as(target.side, defenders_card.against_aircraft, flight=flight, jamming=jamming)
    t.then(assign, flight=flight, force=force, profile=profile, rockets=rockets, defended=True, named=named)


_COLUMN_HELP = "The weapon's heading on your Air-to-Surface Attack Table, such as Bombs or Rockets."


def _attack_column(profile: str, rockets: bool) -> str:
    """Of the Air-to-Surface Attack Table."""
    if profile in _PRECISION:
        return _PRECISION[profile]
    if profile == "strafe":
        return "Guns"
    return "Rockets" if rockets else "Bombs"


def _rating_fields(heading: str) -> list[Field]:
    """What Red Storm's rules make of an attack."""
    help = "From rule 17, for Target Profile C. Rough Sea is added for you."
    return [
        text("heading", "Air-to-Surface column", default=heading, amendable=True, help=_COLUMN_HELP),
        number("drm", "Attack modifiers", -20, 20, default=0, amendable=True, help=help),
    ]


def _attack_fields(picks: Sequence[str], ships: list[Ship], profile: str, rockets: bool) -> Fields:
    is_split = len(ships) > 1
    help = "For the aircraft that are left." if is_split else ""
    return [
        *_aircraft_fields(_ship_choices(ships) | {"none": "None"}, picks, help, more=not is_split),
        *([number("shots", "Shots per aircraft", 1, 8, default=1)] if profile in _PRECISION else []),
        *_rating_fields(_attack_column(profile, rockets)),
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
    t: Table,
    flight: Id,
    force: Id,
    profile: str,
    rockets: bool,
    strength: int = 0,
    defended: bool = False,
    named: Sequence[str] = (),
) -> None:
    """The aircraft that are left attack the ships `named` for them.

    An older stored game names none. If it gives its `strength`, it gets its defense after this.
    """
    attacker = t.get(Flight, flight)
    target = t.get(TaskForce, force)
    orders = {}
    if not attacker.gone:
        left = strength or attacker.number
        ships = [ship for ship in ships_of(t, target) if not named or str(ship.slot) in named]
        picks = [*named, *[str(ships[0].slot)] * left][:left]
        orders = t.ask(
            t.side,
            f"Attack {target.name}",
            *_attack_fields(picks, ships, profile, rockets),
            *([RATED_FOR_IT] if t.side == t.settings.computer else []),
            rule="35.81",
            help="Naval Strike flights use their lower bomb rating. If the flight breaks off, pick None.",
            waiting=f"{attacker.label} is on its bomb run.",
        )
        attacking = Counter(each for each in _picks(orders, left) if each != "none")
        is_as_named = len(ships) == 1 or not named or attacking <= Counter(named)
        t.require(is_as_named, "Each aircraft keeps the ship that it was given as the run began.", "35.81")
    if not defended:
        t.then_as(target.side, defenders_card.against_aircraft, flight=flight)
    t.then(release, flight=flight, force=force, profile=profile, orders=orders)
    t.then(end_run, flight=flight)


def _rated_by_opponent(t: Table, attacker: Flight, profile: str, orders: Values) -> Values:
    """The computer's orders, with what its opponent has worked out for it."""
    aims = tally([f"at ship {slot}" for slot in _picks(orders, attacker.number) if slot != "none"])
    run = f"{PROFILES[profile]} by {attacker.makeup} {attacker.place}, at speed {attacker.speed}: {aims}."
    is_hit = attacker.lost or attacker.damaged or attacker.crippled
    rated = t.ask(
        t.reader_for(t.side),
        "The computer's bomb run",
        *_rating_fields(orders["heading"]),
        *([flag("shaken", "It fails its Morale Check, and breaks off")] if is_hit else []),
        rule="35.81",
        help=f"{run} Work it out by Red Storm's rules.",
    )
    return {"ship": "none"} if rated.get("shaken") else {**orders, **rated}


@step("release-ordnance", rules=["35.81"])
def release(t: Table, flight: Id, force: Id, profile: str, orders: Values) -> None:
    attacker = t.get(Flight, flight)
    target = t.get(TaskForce, force)
    if attacker.gone or not orders:
        t.announce(f"{attacker.label} is gone before it can attack, and its run ends.", "35.81")
        return
    if orders.get(RATED_FOR_IT.name):
        orders = _rated_by_opponent(t, attacker, profile, orders)
    assigned = Counter(_picks(orders, attacker.number))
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
    target = t.get(Ship, ship)
    if result is None:
        rough = t.get(TaskForce, target.force).in_rough_sea(t)
        with t.among(t.everyone):
            modifiers = {"Rough Sea": modifier(t, "Rough Sea, attack", rough), "other": drm}
            result = damage.attack_roll(t, heading, modifiers, damage.aimed_at(t, target, shot))
    else:
        t.announce(f"Attack on {target.with_side(t)}: result {result}.", "35.81", "working")
    damage.show(t, "Bombing attack", shot, target)
    t.then(damage.strike, ship=ship, result=result, shot=shot)
