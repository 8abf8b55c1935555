"""The defender's card: all that can fire at a flight on its bomb run, before the bombs or missiles strike [17.84].

The defender is always asked, and again after each shot, so that the pause says nothing of what it has or what works.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

from referee.engine.errors import Refusal
from referee.engine.forms.fields import choice, number
from referee.engine.forms.unit_fields import pick_many
from referee.engine.play.declare import step
from referee.engine.play.table import Table
from referee.engine.state.questions import Pause
from referee.engine.state.world import World
from referee.engine.things import Id
from referee.rules.baltic.attacks import impact
from referee.rules.baltic.counters import volleys
from referee.rules.baltic.counters.airborne import Airborne, Flight, Missiles, incoming, range_to
from referee.rules.baltic.counters.ships import Ship, TaskForce, afloat, mounts, tally
from referee.rules.baltic.counters.systems import System
from referee.rules.baltic.counters.volleys import BARRAGE
from referee.rules.baltic.defense import aaa, close_defense, sams
from referee.rules.baltic.detection import lookouts

JAMMING = number("jamming", "Jamming modifier to Radar AAA", -20, 0, default=0, more=True, amendable=True)
_RADAR_COMES_ON = "The radar comes on"


@dataclass(frozen=True)
class Weapon:
    """A button of the card."""

    force: TaskForce
    mount: str
    label: str
    is_sam: bool = False


def _raider(world: World, force: TaskForce) -> Airborne | None:
    return next((each for each in incoming(world, force.side) if each.attacking == force.id), None)


def await_turn(t: Table, target: TaskForce) -> None:
    """A task force meets one run at a time, so that each finds it as the last one left it."""
    if not (raider := _raider(t, target)):
        return
    if t.supplies.is_under_way:
        raise Pause()
    raise Refusal(f"The run of {raider.label} on {target.name} is not finished.")


def _can_radiate(force: TaskForce) -> bool:
    return force.radar_on or not force.shutdown


def _reaches(world: World, ship: Ship, system: System, flight: Airborne, range: int) -> bool:
    if lookouts.below_horizon(flight.altitude, flight.over_land, range):
        return False
    is_acquired = sams.has_acquired(world, ship, system, flight.id)
    # A run starts outside its target's hex, so a minimum range of one does not rule a SAM out.
    if system.data.attack_fault(max(range, 1), flight.altitude, loal=not is_acquired):
        return False
    if system.reach is None:
        return ship.force == flight.attacking or is_acquired
    return range <= system.reach


def _notes(world: World, force: TaskForce, ship: Ship, system: System, flight: Airborne) -> Iterator[str]:
    yield ship.name if force.id == flight.attacking else f"{ship.name}, of {force.name}"
    if system.kind == "sam" and not sams.has_acquired(world, ship, system, flight.id):
        yield "LOAL only"
    if system.key in ship.fired:
        yield "It has fired this turn"
    if not force.radar_on:
        yield _RADAR_COMES_ON


def _guided_weapons(world: World, force: TaskForce, flight: Airborne, range: int) -> Iterator[Weapon]:
    """SAMs, then Radar AAA. Each has one shot at this run, and Radar AAA one in a turn [35.51]."""
    for ship, system in (*mounts(world, force, "sam"), *mounts(world, force, "radar-aaa")):
        mount = aaa.place_of(ship, system)
        is_sam = system.kind == "sam"
        is_spent = volleys.has_fired(world, force, mount, flight) if is_sam else system.key in ship.fired
        if not is_spent and ship.left(system) != 0 and _reaches(world, ship, system, flight, range):
            notes = " · ".join(_notes(world, force, ship, system, flight))
            yield Weapon(force, mount, f"Fire {system.title}\n{notes}", is_sam)


def weapons_against(world: World, target: TaskForce, flight: Airborne) -> dict[str, Weapon]:
    """The target's own weapons, then those of other task forces that reach its hex and have no card of their own."""
    found: dict[str, Weapon] = {}
    nearest = range_to(world, target, flight) or 0
    if _can_radiate(target):
        found |= {each.mount: each for each in _guided_weapons(world, target, flight, nearest)}
    if not nearest and mounts(world, target, "organic") and not volleys.has_fired(world, target, BARRAGE, flight):
        found[BARRAGE] = Weapon(target, BARRAGE, "Fire the organic AAA")
    for force in afloat(world, target.side):
        range = range_to(world, force, flight)
        if force.id != target.id and range is not None and _can_radiate(force) and not _raider(world, force):
            found |= {f"{force.hex}-{each.mount}": each for each in _guided_weapons(world, force, flight, range)}
    return found


@contextmanager
def _behind_the_card(t: Table, flight: Airborne) -> Iterator[None]:
    """To the attacker, a question about a gun's or a ship's line of a chart must look like more of the same pause."""
    waiting = sams.defending(t, flight)
    try:
        yield
    except Pause as pause:
        if not all(need.cell.get("private") for need in pause.needs):
            raise
        asks = (replace(need.ask, waiting=waiting, allows=sams.other_fire(flight)) for need in pause.needs)
        raise Pause(*(replace(need, ask=ask) for need, ask in zip(pause.needs, asks, strict=True))) from None


def _offer(t: Table, title: str, help: str, flight: Airborne, endings: dict[str, str], jamming: int) -> str | None:
    """Put the card until a weapon fires, which gives None, or one of its `endings` is chosen."""
    weapons = weapons_against(t, t.get(TaskForce, flight.attacking), flight)
    buttons = choice("fire", "Fire", {key: each.label for key, each in weapons.items()} | endings)
    waiting = sams.defending(t, flight)
    while True:
        answer = t.ask(
            t.side, title, buttons, rule="35.5, 35.6", help=help, waiting=waiting, allows=sams.other_fire(flight)
        )
        chosen: str = answer["fire"]
        if not (weapon := weapons.get(chosen)):
            return chosen
        if not weapon.is_sam:
            with _behind_the_card(t, flight):
                _fire_gun(t, weapon, flight, jamming)
            return None
        # Asked within this step, so that the attacker sees nothing of a SAM that holds its fire after all.
        if shots := sams.salvo(t, weapon.force, weapon.mount, flight):
            t.then(sams.snap_shot, force=weapon.force.id, mount=weapon.mount, target=flight.id, shots=shots)
            return None


def _fire_gun(t: Table, weapon: Weapon, flight: Airborne, jamming: int) -> None:
    aaa.open_fire.run(
        t,
        force=weapon.force.id,
        target=flight.id,
        weapon=weapon.mount,
        altitude=flight.altitude,
        speed=flight.speed or aaa.SPEED.default,
        bomb_run=True,
        drm=0 if weapon.mount == BARRAGE else jamming,
        damage_drm=0,
    )


@step("bomb-run-defense", rules=["35.5", "35.6"])
def against_aircraft(t: Table, flight: Id, jamming: int = 0) -> None:
    attacker = t.get(Flight, flight)
    if attacker.gone or not attacker.attacking:
        return
    force = t.get(TaskForce, attacker.attacking)
    seen = f"{attacker.makeup} {attacker.place}" if attacker.identified else f"It is {attacker.place}"
    title = f"{attacker.label} is on its bomb run on {force.name}"
    if not _offer(t, title, f"{seen}. It attacks once you hold fire.", attacker, {"hold": "Hold fire"}, jamming):
        t.then(against_aircraft, flight=flight, jamming=jamming)


@step("asm-defense", rules=["17.85"])
def against_missiles(t: Table, missiles: Id, barrage: bool = True, jamming: int = 0) -> None:
    """`barrage` is false in a game that was stored, before volleys were noted, with the organic AAA already fired."""
    if not (flight := t.find(Missiles, missiles)) or not flight.attacking:
        return
    force = t.get(TaskForce, flight.attacking)
    if not barrage:
        volleys.note(t, force, BARRAGE, flight)
    endings = {}
    ready = list(dict.fromkeys(ship.id for ship, _ in close_defense.ready(t, flight))) if _can_radiate(force) else []
    if ready:
        endings["close-defense"] = "Close Defense, then impact" + ("" if force.radar_on else f"\n{_RADAR_COMES_ON}")
    if len(ready) > 1:
        endings["some-close-defense"] = "Close Defense of only some ships"
    endings["impact"] = "Hold fire: impact"
    bound = tally([f"at {ship.name}" for ship in t.each(Ship, flight.aimed)])
    title = f"{flight.makeup} in the hex of {force.name}"
    ending = _offer(t, title, f"{bound}. Close Defense fires last.", flight, endings, jamming)
    if not ending:
        t.then(against_missiles, missiles=missiles, jamming=jamming)
        return
    firing = ready if ending == "close-defense" else []
    if ending == "some-close-defense":  # Each ship may fire or not [35.53].
        ships = pick_many("ships", "Ships", t.each(Ship, ready), optional=True)
        waiting = sams.defending(t, flight)
        asked = "Which ships fire Close Defense?"
        firing = t.ask(t.side, asked, ships, rule="35.53", waiting=waiting, allows=sams.other_fire(flight))["ships"]
    with _behind_the_card(t, flight):
        if firing:
            close_defense.fire.run(t, missiles=missiles, holding=[each for each in ready if each not in firing])
        impact.read_ew_ratings(t, missiles)
