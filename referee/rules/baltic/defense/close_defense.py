"""Close Defense AAA: a last shot at each missile bound for the ship, then a roll for depletion [35.53]."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from referee.engine.forms.fields import Values, flag, number
from referee.engine.play.declare import procedure, step
from referee.engine.play.table import Table
from referee.engine.state.world import World
from referee.engine.things import Id
from referee.rules.baltic.counters.airborne import Missiles
from referee.rules.baltic.counters.forms import altitude_field
from referee.rules.baltic.counters.rolls import ROUGH, TYPED, About, at_least, roll, worked
from referee.rules.baltic.counters.ships import VISUAL, Ship, TaskForce, who_knows_classes
from referee.rules.baltic.counters.systems import System
from referee.rules.baltic.defense import aaa
from referee.rules.baltic.detection import radar
from referee.rules.baltic.flights import losses


def _column(altitude: str) -> str:
    return "deck" if altitude == "deck" else "low"


def _shot(t: Table, about: About, altitude: str, speed: int, small: bool, rough_sea: bool, private: str = "") -> bool:
    aim = aaa.aim_modifiers(t, rough_sea)
    harm = aaa.harm_modifiers(t, speed, True, small)
    return aaa.gun_roll(t, "close-defense", _column(altitude), aim, harm, about, private) != "none"


def _depletes(t: Table, mounts: Sequence[tuple[int, int]], about: About = TYPED, secret: bool = False) -> list[bool]:
    """One die for all these mounts, each given as its depletion number and its attacks in the phase."""
    safe = max(depletion + attacks for depletion, attacks in mounts)
    die, _ = roll(t, "depletion", {}, about, f"{at_least(safe, {}, dice=1)} to keep firing", dice=1, secret=secret)
    depleted = []
    for depletion, attacks in mounts:
        total, working = worked(die, {"attacks after the first": 1 - attacks})
        verdict = "depleted" if total <= depletion else "not depleted"
        t.say(f"Close Defense {{{depletion}}}: {working}: {verdict}.", "35.53", "working")
        depleted.append(total <= depletion)
    return depleted


@procedure(
    "close-defense",
    "Close Defense against missiles",
    ["35.53"],
    number("missiles", "Missiles bound for the ship", 1, 4, default=1),
    number("depletion", "Depletion number", 0, 9),
    number("earlier", "Its earlier attacks this phase", 0, 99, default=0),
    altitude_field(Missiles(altitude="deck")),
    aaa.SPEED,
    flag("small", "A small ASM"),
    ROUGH,
)
def close_defense(t: Table, /, missiles: int, depletion: int, earlier: int, **target: Any) -> Values:
    downed = 0
    for n in range(1, missiles + 1):
        if t.apart("shot", partial(_shot, about=TYPED.part(n, f"missile {n}"), **target)):
            downed += 1
    return {
        "shot_down": downed,
        "attacking": missiles - downed,
        "depleted": _depletes(t, [(depletion, earlier + missiles)])[0],
    }


def _mount(force: TaskForce, ship: Ship, key: str) -> About:
    return About(f"{force.hex} {ship.slot} {key}", f"{ship.name}'s Close Defense")


def ready(world: World, flight: Missiles) -> list[tuple[Ship, System]]:
    """The mounts that can fire at this flight."""
    ships = sorted(world.each(Ship, set(flight.aimed)), key=lambda ship: ship.slot)
    return [(s, system) for s in ships for system in s.undamaged("close-defense") if system.key not in s.depleted]


@step("fire-close-defense", rules=["35.53"])
def fire(t: Table, missiles: Id, holding: Sequence[Id] = ()) -> None:
    """`holding` are the ships that hold their fire."""
    flight = t.get(Missiles, missiles)
    force = t.get(TaskForce, flight.target)
    rough = force.in_rough_sea(t)
    # Which ships have it would betray their classes, and so would the number of shots.
    private = "" if force.level == VISUAL else force.side
    radar.switch_on(t, force)
    if private:
        t.announce(f"{force.with_side} fires Close Defense at {flight.label}.", "35.53")
    used = []
    for ship, system in ready(t, flight):
        left = t.find(Missiles, missiles)
        shots = left.aimed.count(ship.id) if left else 0
        if not shots or ship.id in holding:
            continue
        with t.among(who_knows_classes(t, force)):
            t.say(f"{ship.with_side(t)} fires Close Defense at {shots} × {flight.model}.", "35.53")
            mount = _mount(force, ship, system.key)
            burst = [
                mount.part(f"{flight.label} {n}", f"at {flight.model} {n} of {shots}") for n in range(1, shots + 1)
            ]
            if not private:
                aims = [("close-defense", about) for about in burst]
                aaa.gather_aims(t, aims, _column(flight.altitude), aaa.aim_modifiers(t, rough))
            for about in burst:
                if _shot(t, about, flight.altitude, flight.speed, flight.small, rough, private):
                    losses.shoot_down(t, flight, ship.id)
        fired = t.fresh(ship).fired
        t.change(ship, fired=fired | {system.key: fired.get(system.key, 0) + shots})
        used.append((ship.id, system.key, system.depletion))
    if used:
        (first, key, depletion), *others = used
        t.then(check_depletion, ship=first, key=key, depletion=depletion, others=others)


@step("close-defense-depletion")
def check_depletion(t: Table, ship: Id, key: str, depletion: int, others: Sequence[tuple[Id, str, int]] = ()) -> None:
    """`others` are the further mounts that fired at the same flight."""
    first = t.get(Ship, ship)
    force = t.get(TaskForce, first.force)
    about = _mount(force, first, key)
    if others:
        about = About(about.subject, f"The Close Defense of {force.name}")
    used = [(ship, key, depletion), *others]
    mounts = [(number, t.get(Ship, id).fired.get(place, 1)) for id, place, number in used]
    for (id, place, _), is_depleted in zip(used, _depletes(t, mounts, about, force.level < VISUAL), strict=True):
        if is_depleted:
            own = t.get(Ship, id)
            t.change(own, depleted=(*own.depleted, place))
            t.say(f"Secret: {own.name}'s Close Defense is depleted for the rest of the scenario.", "35.53", "result")
