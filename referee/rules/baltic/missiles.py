"""A missile flight from its launch to its impact [17.82-17.84, 35.84]."""

from typing import Any

from referee.engine.declare import action, procedure, step
from referee.engine.errors import Refusal
from referee.engine.fields import Field, Fields, Values, choice, current, flag, hex_field, number, pick
from referee.engine.table import Table
from referee.engine.things import Id
from referee.engine.turns import during, in_phase
from referee.engine.words import count
from referee.engine.world import View
from referee.rules.baltic import aaa, close_defense, damage, lookouts, sams, tasks
from referee.rules.baltic.airborne import Missiles
from referee.rules.baltic.conditions import playing, sweden_is_open, today, turn_of
from referee.rules.baltic.launches import is_obstacle
from referee.rules.baltic.rolls import DRM, ROUGH, declared, modifier, roll
from referee.rules.baltic.ships import MAX_SHIPS, VISUAL, Ship, TaskForce, insiders, mounts, ships_of, tally

_TURNS = {"-60": "60° left", "-30": "30° left", "0": "Straight on", "30": "30° right", "60": "60° right"}
_DIVERS = ("AS-4", "AS-6")


def _which(view: View, chosen: Values) -> tuple[Field, Missiles | None]:
    own = [each for each in view.mine(Missiles) if not each.aimed]
    which = pick("missiles", "Missile flight", own, refresh=True, default=own[0].id if own else None)
    return which, view.find(Missiles, current(which, chosen))


def _guidance_field(missiles: Missiles | None) -> list[Field]:
    """What only the board knows about the flight that guides them."""
    if missiles and missiles.relay:
        return [flag("guided", "The target is still within the relay's range", default=True)]
    if missiles and missiles.launcher and not missiles.poor_link:
        return [flag("guided", "The launcher has kept the target in its forward hemisphere", default=True)]
    return []


def _flies_on(t: Table, missiles: Missiles, guided: bool) -> bool:
    t.require(in_phase(t, "movement"), "Missiles move in the Movement Phase.", "17.82", public=True)
    t.require(turn_of(t) > missiles.launched, "Missiles first move in the turn after launch.", "17.82", public=True)
    if not guided:
        (tasks.lose_relay if missiles.relay else tasks.spoil_link)(t, missiles)
    return bool(t.find(Missiles, missiles.id))


def _move_form(view: View, chosen: Values) -> Fields:
    which, missiles = _which(view, chosen)
    return [
        which,
        hex_field(label="Now in hex", optional=True),
        choice("turn", "Turn", _TURNS, default="0"),
        *_guidance_field(missiles),
        flag("detected", "Detected", default=bool(missiles and missiles.detected), more=True),
        flag("over_land", "In a Land hex", more=True),
        flag("obstacle", "It entered an Urban, Rough or Mountain hex", more=True),
        flag("sweden", "It entered Sweden", more=True),
        flag("lost", "It can no longer reach its target", more=True),
    ]


@action(
    "asm-flight",
    "Move missiles",
    group="Missiles",
    rules=["17.82", "17.83", "35.94"],
    form=_move_form,
    when=playing,
    now=during("movement"),
    verb="Move",
    help="Needed only when they turn, lose their guidance or should have a hex in the app.",
)
def move(t: Table, /, missiles: Id, hex: str, turn: str, guided: bool = True, **given: Any) -> None:
    before = t.get(Missiles, missiles)
    if given["lost"]:
        t.announce(f"{before.label} cannot reach its target.", "17.82")
        tasks.leave_map(t, before)
        return
    if not _flies_on(t, before, guided):
        return
    allowed, turns = 2 if before.model == "AS-6" else 1, before.turns + (turn != "0")
    t.require(turn == "0" or turns <= allowed, f"The {before.model} makes only {count(allowed, 'turn')}.", "17.82")
    blocked = before.altitude == "deck" and (given["obstacle"] or is_obstacle(t, hex))
    t.require(not blocked, "A Deck missile cannot enter an Urban, Rough or Mountain hex.", "17.82", public=True)
    t.require(not given["sweden"] or sweden_is_open(t.side, today(t)), "Sweden is closed to it.", "29.22", public=True)
    now = t.change(
        before,
        hex=hex,
        turns=turns,
        heading=None if before.heading is None else (before.heading + int(turn)) % 360,
        detected=given["detected"],
        over_land=tasks.is_land(t, hex, given["over_land"]),
    )
    t.announce(f"{now.label} flies on: {now.place}{'' if turn == '0' else f', turning {_TURNS[turn]}'}.", "17.82")
    lookouts.after_move(t, before, now)


def _target_roll(t: Table, ships: int, side: str = "") -> int:
    if ships == 1:
        t.say("There is only one ship to attack.", "17.84", "working")
        return 1
    die, working = roll(t, "missile target", {}, dice=1, side=side)
    slot = min(ships, int(t.chart("missile-target", ships, die)))
    t.say(f"Target: {working}: ship {slot}.", "17.84", "working")
    return slot


@procedure("missile-target", "Missile picks its ship", ["17.84"], number("ships", "Ships", 1, MAX_SHIPS))
def missile_target(t: Table, ships: int) -> Values:
    return {"ship": _target_roll(t, ships)}


def _run_form(view: View, chosen: Values) -> Fields:
    which, missiles = _which(view, chosen)
    return [which, *_guidance_field(missiles), DRM]


@action(
    "missile-run",
    "Missiles attack",
    group="Missiles",
    rules=["17.84", "35.81"],
    form=_run_form,
    when=playing,
    now=during("movement"),
    verb="Start the run",
    help="When they are next to their target, after any fire there. Each missile picks its ship in the open.",
)
def start_run(t: Table, missiles: Id, drm: int, guided: bool = True) -> None:
    flight = t.get(Missiles, missiles)
    if not _flies_on(t, flight, guided):
        return
    target = t.change(t.get(TaskForce, flight.target), attacked=True)
    ships = ships_of(t, target)
    run = f"{flight.profile} run"
    t.announce(f"{flight.label}, {flight.makeup}, starts its {run} on {target.name}{declared(drm)}.", "17.84")
    with t.among(t.everyone):
        aimed = [ships[_target_roll(t, len(ships), target.side) - 1] for _ in range(flight.number)]
    t.announce(f"Targets: {tally([f'at ship {ship.slot}' for ship in aimed])}.", "17.84", "result")
    altitude = "medium" if flight.model in _DIVERS else flight.altitude
    t.change(flight, aimed=[ship.id for ship in aimed], hex=target.hex, over_land=target.in_port, altitude=altitude)
    t.then_as(target.side, defend, missiles=missiles)
    t.then(impact, missiles=missiles, drm=drm)


@step("asm-defense", rules=["17.85"])
def defend(t: Table, missiles: Id, barrage: bool = True) -> None:
    """The defender is always asked, so that the pause says nothing of what still works."""
    if not (flight := t.find(Missiles, missiles)):
        return
    force = t.get(TaskForce, flight.target)
    can_radiate = force.radar_on or not force.shutdown
    options = {}
    if barrage and mounts(t, force, "organic"):
        options["barrage"] = "Fire the organic AAA"
    for ship, system in mounts(t, force, "radar-aaa", "sam") if can_radiate else ():
        has_aim = system.kind != "sam" or sams.has_acquired(t, ship, system, missiles)
        if has_aim and system.key not in ship.fired and ship.left(system) != 0:
            options[f"{ship.slot}-{system.key}"] = f"Fire {system.title}\n{ship.name}"
    if can_radiate and close_defense.ready(t, flight):
        options["close-defense"] = "Close Defense, then impact" + "\nThe radar comes on" * (not force.radar_on)
    options["impact"] = "Hold fire: impact"
    bound = tally([f"at {ship.name}" for ship in t.each(Ship, flight.aimed)])
    fire = t.ask(
        t.side,
        f"{flight.makeup} in the hex of {force.name}",
        choice("fire", "Fire", options),
        rule="17.85",
        help=f"{bound}. Close Defense fires last. For a LOAL attack, use Fire a SAM below first.",
        waiting=f"{force.name} defends itself against {flight.label}.",
    )["fire"]
    if fire == "close-defense":
        t.then(close_defense.fire, missiles=missiles)
    elif fire != "impact":
        shot: dict[str, Any] = {"force": force.id, "target": missiles, "altitude": flight.altitude}
        slot, _, key = fire.partition("-")
        if key.startswith("sam"):
            t.then(sams.snap_shot, force=force.id, mount=fire, target=missiles)
        else:
            t.then(aaa.open_fire, weapon=fire, speed=flight.speed, bomb_run=True, drm=0, damage_drm=0, **shot)
        t.then(defend, missiles=missiles, barrage=barrage and slot != "barrage")


def _modifiers(t: Table, missile_ew: int, ship_ew: int, poor_link: bool, rough: bool, private: str = "") -> Values:
    return {
        "EW": t.chart("ew-attack", missile_ew, ship_ew, private=private),
        "Poor Data Link": modifier(t, "Poor Data Link", poor_link),
        "Rough Sea": modifier(t, "Rough Sea, attack", rough),
    }


@procedure(
    "asm-attack",
    "One missile attacks a ship",
    ["17.84", "35.84"],
    number("missile_ew", "Missile's EW", 0, 9, default=0),
    number("ship_ew", "Ship's EW", 0, 9, default=0),
    number("bonus", "Damage Modifier", -9, 9, default=0),
    flag("poor_link", "Poor Data Link"),
    ROUGH,
    DRM,
)
def asm_attack(
    t: Table, missile_ew: int, ship_ew: int, bonus: int, poor_link: bool, rough_sea: bool, drm: int
) -> Values:
    modifiers = {**_modifiers(t, missile_ew, ship_ew, poor_link, rough_sea), "other": drm}
    letter = damage.damage_roll(t, damage.attack_roll(t, damage.GUIDED, modifiers), {"missile": bonus})
    return {"damage": letter, "dp": damage.POINTS.get(letter, 0)}


@step("missile-impact", rules=["17.84"])
def impact(t: Table, missiles: Id, drm: int) -> None:
    if flight := t.find(Missiles, missiles):
        for ship in flight.aimed:
            t.then(attack, missiles=missiles, ship=ship, drm=drm)
        t.then(expend, missiles=missiles)


@step("missile-attack", rules=["35.84"])
def attack(t: Table, missiles: Id, ship: Id, drm: int) -> None:
    flight, target = t.get(Missiles, missiles), t.get(Ship, ship)
    if not flight.aimed:
        raise Refusal("Its run has been taken back.")
    force = t.get(TaskForce, target.force)
    t.announce(f"One {flight.model} attacks {target.label(t)}.", "17.84")
    # The ship's EW rating would betray its class, and so would the dice beside the result.
    private = "" if force.level == VISUAL else force.side
    with t.among(insiders(t, force)):
        rough = t.option("rough_sea") and not force.in_port
        modifiers = {**_modifiers(t, flight.ew, target.ew or 0, flight.poor_link, rough, private), "other": drm}
        result = damage.attack_roll(t, damage.GUIDED, modifiers, private=private)
    if private:
        others = [viewer for viewer in t.everyone if viewer != private]
        t.tell(others, f"Result {result}. The working is withheld until visual identification.", "35.84", "working")
    t.then(damage.strike, ship=ship, result=result, bonus=flight.damage)


@step("missiles-expended")
def expend(t: Table, missiles: Id) -> None:
    tasks.leave_map(t, t.get(Missiles, missiles))
