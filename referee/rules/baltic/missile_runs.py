"""A missile flight's bomb run: each missile picks its ship, and the task force defends itself [17.84, 17.85]."""

from typing import Any

from referee.engine.declare import action, procedure, step
from referee.engine.fields import Fields, Values, choice, number
from referee.engine.table import Table
from referee.engine.things import Id
from referee.engine.world import View
from referee.rules.baltic import aaa, close_defense, sams
from referee.rules.baltic.airborne import Missiles
from referee.rules.baltic.conditions import playing, turn_of
from referee.rules.baltic.impact import impact
from referee.rules.baltic.missiles import flies_on, guidance_field, in_flight, which_missiles
from referee.rules.baltic.rolls import DRM, declared, roll
from referee.rules.baltic.ships import MAX_SHIPS, Ship, TaskForce, mounts, ships_of, tally

_DIVERS = ("AS-4", "AS-6")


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
    which, missiles = which_missiles(view, chosen)
    return [which, *guidance_field(missiles), DRM]


@action(
    "missile-run",
    "Missiles attack",
    group="Missiles",
    rules=["17.84", "35.81"],
    form=_run_form,
    when=playing,
    now=lambda view: in_flight(view) and any(each.due <= turn_of(view) for each in view.mine(Missiles)),
    verb="Start the run",
    order=1,
    help="When they are next to their target, after any fire there. Each missile picks its ship in the open.",
)
def start_run(t: Table, missiles: Id, drm: int, guided: bool = True) -> None:
    flight = t.get(Missiles, missiles)
    if not flies_on(t, flight, guided):
        return
    target = t.change(t.get(TaskForce, flight.target), attacked=True)
    ships = ships_of(t, target)
    run = f"{flight.profile} run"
    t.announce(f"{flight.label}, {flight.makeup}, starts its {run} on {target.located}{declared(drm)}.", "17.84")
    with t.among(t.everyone):
        aimed = [ships[_target_roll(t, len(ships), target.side) - 1] for _ in range(flight.number)]
    t.announce(f"Targets: {tally([f'at ship {ship.slot} ({ship.size})' for ship in aimed])}.", "17.84", "result")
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
    loal = " For a LOAL attack, first use More → Fire a SAM."
    fire = t.ask(
        t.side,
        f"{flight.makeup} in the hex of {force.name}",
        choice("fire", "Fire", options),
        rule="17.85",
        help=f"{bound}. Close Defense fires last.{loal * bool(mounts(t, force, 'sam'))}",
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
