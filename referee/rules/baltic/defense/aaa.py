"""Naval Radar AAA and organic AAA [35.51, 35.52]."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from referee.engine.errors import Refusal
from referee.engine.forms.fields import Field, Fields, Values, choice, current, flag, number
from referee.engine.forms.unit_fields import pick
from referee.engine.play.declare import action, always, procedure, step
from referee.engine.play.table import Roll, Table
from referee.engine.state.world import View, World
from referee.engine.things import UMPIRE, Id
from referee.engine.words import signed, titled
from referee.rules import chores
from referee.rules.baltic.counters import volleys
from referee.rules.baltic.counters.airborne import Airborne, Missiles, incoming, name_to_owner, range_to
from referee.rules.baltic.counters.conditions import playing
from referee.rules.baltic.counters.forms import altitude_field, pick_first, range_field
from referee.rules.baltic.counters.rolls import (
    DRM,
    ROUGH,
    TYPED,
    About,
    Modifiers,
    at_least,
    column,
    declared,
    dice_for,
    modifier,
    on_table,
    roll,
)
from referee.rules.baltic.counters.ships import VISUAL, Ship, TaskForce, afloat, mounts, ships_of, who_knows_classes
from referee.rules.baltic.counters.systems import System
from referee.rules.baltic.counters.volleys import BARRAGE
from referee.rules.baltic.detection import radar
from referee.rules.baltic.flights import losses

GUNS = {
    "light": "Light AAA",
    "medium": "Medium AAA",
    "heavy": "Heavy AAA",
    "radar-medium": "Medium Radar AAA",
    "radar-heavy": "Heavy Radar AAA",
}
MAX_EXTRA = 3
CANNOT_HIT = 99
SPEED = number("speed", "Target's speed", 1, 15, default=4)


def gun_roll(
    t: Table,
    gun: str,
    altitude: str,
    aim: Modifiers,
    harm: Modifiers,
    about: About = TYPED,
    private: str = "",
    *,
    veiled: bool = False,
) -> str:
    """D, C, K or none. `aim` modifies the Naval AAA Table, and `harm` the Naval AAA Damage Table.

    A `veiled` damage roll is shown to neither side, since `harm` holds a secret of the target's.
    """
    needed = t.chart("naval-aaa", gun, altitude, private=private)
    name = GUNS.get(gun, "Close Defense")
    if needed == CANNOT_HIT:
        t.say(f"{name} cannot hit at {titled(altitude)}.", "35.5", "working")
        return "none"
    total, working = roll(t, "AAA", aim, about, at_least(needed, aim), secret=bool(private))
    verdict = "a possible hit" if total >= needed else "a miss"
    t.say(f"{name} at {titled(altitude)} needs {needed}: {working}: {verdict}.", "35.5", "working")
    if total < needed:
        return "none"
    needs = on_table(t, "naval-aaa-damage", gun, "none", harm, private)
    total, working = roll(t, "AAA damage", harm, about, needs, secret=bool(private) or veiled)
    effect = str(t.chart("naval-aaa-damage", gun, column(total), private=private))
    if veiled:
        t.say(f"Damage: {losses.EFFECTS[effect]}. The roll is secret while the missiles' type is.", "35.5", "working")
    t.tell(UMPIRE if veiled else t.audience, f"Damage: {working}: {losses.EFFECTS[effect]}.", "35.5", "working")
    return effect


def gather_aims(t: Table, shots: Iterable[tuple[str, About]], altitude: str, aim: Modifiers) -> None:
    """Take real dice for these rolls to hit on one screen. A gun whose number is unknown rolls in its turn."""
    dice: list[Roll] = []
    for gun, about in shots:
        needed = t.cell("naval-aaa", gun, altitude)
        if needed and needed.value != CANNOT_HIT:
            dice += dice_for("AAA", about, at_least(int(needed.value), aim))
    t.gather(t.side, *dice)


def harm_modifiers(t: Table, speed: int, bomb_run: bool, small: bool) -> dict[str, int]:
    return {
        f"speed {speed}": t.chart("aaa-speed", "DRM", speed),
        "bomb run": modifier(t, "AAA damage, bomb run", bomb_run),
        "small ASM": modifier(t, "AAA damage, small ASM", small),
    }


def aim_modifiers(t: Table, rough: bool) -> dict[str, int]:
    return {"Rough Sea": modifier(t, "Rough Sea, AAA", rough)}


@procedure(
    "naval-aaa",
    "Naval AAA fires",
    ["35.51", "35.52"],
    choice("gun", "AAA", GUNS),
    number("mounts", "Concentrations of this density", 1, 40, default=1),
    altitude_field(None),
    SPEED,
    flag("bomb_run", "On a bomb run"),
    flag("small", "A small ASM"),
    ROUGH,
    DRM,
)
def naval_aaa(t: Table, /, gun: str, mounts: int, altitude: str, rough_sea: bool, drm: int, **target: Any) -> Values:
    extra = 0 if gun.startswith("radar") else min(MAX_EXTRA, mounts - 1)
    harm = {**harm_modifiers(t, **target), "concentrations": extra}
    return {"effect": gun_roll(t, gun, altitude, {**aim_modifiers(t, rough_sea), "other": drm}, harm)}


def barrages(world: World, force: TaskForce) -> dict[str, int]:
    """One for each density, with its damage modifier."""
    found = Counter(system.gun for _, system in mounts(world, force, "organic"))
    return {gun: min(MAX_EXTRA, found[gun] - 1) for gun in GUNS if gun in found}


def place_of(ship: Ship, system: System) -> str:
    """Where a system is on its task force's log."""
    return f"{ship.slot}-{system.key}"


def mount_choices(world: World, force: TaskForce | None, kind: str) -> dict[str, str]:
    """Those that have not fired this turn first."""
    found = sorted(mounts(world, force, kind) if force else [], key=lambda each: each[1].key in each[0].fired)
    return {place_of(s, system): f"{system.title}\n{s.name}, {s.state_of(system)}" for s, system in found}


def mount_at(world: World, force: TaskForce, place: str) -> tuple[Ship, System]:
    for ship in ships_of(world, force):
        for system in ship.undamaged():
            if place == place_of(ship, system):
                return ship, system
    raise Refusal("That system is out of action.", "35.82")


def firing_fields(view: View, chosen: Values, *kinds: str) -> tuple[list[Field], TaskForce | None, Airborne | None]:
    """Who fires and at what, with what has been chosen so far."""
    armed = [f for f in afloat(view, view.viewer) if mounts(view, f, *kinds)]
    targets = incoming(view, view.viewer)
    raider = next((each for each in targets if each.attacking), None)
    armed.sort(key=lambda force: not raider or force.id != raider.attacking)
    who = pick_first("force", "Task force", armed)
    if raider:
        what = pick("target", "Target", targets, refresh=True, default=raider.id)
    else:
        empty = "A flight that is only on the board"
        what = pick("target", "Target", targets, refresh=True, optional=True, hidden=not targets, empty=empty)
    return [who, what], view.find(TaskForce, current(who, chosen)), view.find(Airborne, current(what, chosen))


def firing_range(view: View, force: TaskForce | None, target: Airborne | None, default: int | None = None) -> Field:
    known = range_to(view, force, target) if force and target else None
    return range_field(view, "", "", default if known is None else known)


def _form(view: View, chosen: Values) -> Fields:
    fields, force, target = firing_fields(view, chosen, "organic", "radar-aaa")
    weapons = mount_choices(view, force, "radar-aaa")
    if force and barrages(view, force):
        barrage = {BARRAGE: "Organic AAA\nEvery density, in its own hex"}
        weapons = weapons | barrage if volleys.has_fired(view, force, BARRAGE, target) else barrage | weapons
    return [
        *fields,
        choice("weapon", "With", weapons, default=next(iter(weapons), None)),
        firing_range(view, force, target, 0),
        number("speed", SPEED.label, 1, 15, default=(target and target.speed) or SPEED.default, amendable=True),
        replace(altitude_field(target), amendable=True),
        flag("bomb_run", "It is on a bomb run", default=bool(target and target.attacking), amendable=True),
        DRM,
        number("damage_drm", "Other damage modifiers", -20, 20, default=0, more=True, amendable=True),
    ]


@action(
    "fire-aaa",
    "Fire AAA",
    group="Defense",
    rules=["35.51", "35.52"],
    form=_form,
    when=playing,
    now=always,
    either_amends=True,
    verb="Fire",
    help="Organic AAA fires in its own hex, and Radar AAA out to one hex. Jamming goes under More choices.",
)
def fire_aaa(t: Table, /, range: int, **shot: Any) -> None:
    if shot["weapon"] == BARRAGE:
        t.require(range == 0, "Organic AAA fires only in its own hex.", "35.52", public=True)
    else:
        t.require(range <= 1, "Radar AAA reaches one hex.", "35.51", public=True)
    open_fire.run(t, **shot)


@step("naval-aaa-fire")
def open_fire(
    t: Table,
    force: Id,
    target: Id | None,
    weapon: str,
    altitude: str,
    speed: int,
    bomb_run: bool,
    drm: int,
    damage_drm: int,
) -> None:
    own = t.get(TaskForce, force)
    aimed_at = t.get(Airborne, target) if target else None
    kind, rule = ("organic AAA", "35.52") if weapon == BARRAGE else ("Radar AAA", "35.51")
    typed = declared(drm) + (f", and {signed(damage_drm)} on damage" if damage_drm else "")
    label = aimed_at.label if aimed_at else "a flight"
    t.announce(f"{own.with_side} fires {kind} at {label}{typed}.", rule)
    if weapon == BARRAGE:
        again = volleys.has_fired(t, own, BARRAGE, aimed_at)
        t.require(not again, "The organic AAA has fired at it on this pass.", "35.52", public=True)
        volleys.note(t, own, BARRAGE, aimed_at)
        radar.activate_aaa(t, own)
        guns = barrages(t, own)
    else:
        ship, system = mount_at(t, own, weapon)
        t.require(system.key not in ship.fired, "That Radar AAA has fired this turn.", "35.51")
        radar.switch_on(t, own)
        t.change(ship, fired=ship.fired | {system.key: 1})
        if not t.fresh(own).aaa_fired:
            chores.give(t, t.everyone, f"Mark {own.located} Radar AAA Fired.", "35.51")
        t.change(own, aaa_fired=True)
        guns = {system.gun: 0}
    name_to_owner(t, aimed_at)
    # Densities, and how many ships share one, would betray the classes.
    with t.among(who_knows_classes(t, own)):
        aim = {**aim_modifiers(t, own.in_rough_sea(t)), "other": drm}
        harm = {
            **harm_modifiers(t, speed, bomb_run, isinstance(aimed_at, Missiles) and aimed_at.small),
            "other": damage_drm,
        }
        private = "" if own.level == VISUAL else own.side
        veiled = isinstance(aimed_at, Missiles) and not (aimed_at.identified or aimed_at.attacking)
        shots = {
            gun: About(f"{own.hex} {weapon} {gun} {label}", f"{GUNS[gun]} of {own.name} at {label}") for gun in guns
        }
        if not private:
            gather_aims(t, shots.items(), altitude, aim)
        effects: list[str] = []
        for gun, extra in guns.items():
            if not losses.is_destroyed(aimed_at, effects):
                total_harm = {**harm, "concentrations": extra}
                effects.append(gun_roll(t, gun, altitude, aim, total_harm, shots[gun], private, veiled=veiled))
    losses.apply_fire(t, aimed_at, effects, rule)
