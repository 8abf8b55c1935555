"""Naval SAMs. The base game's rule 15 rolls them; the log keeps their markers, stocks and damage [35.6]."""

from itertools import count as counting

from referee.engine.errors import Refusal
from referee.engine.forms.fields import Field, Fields, Values, choice, flag, number, text
from referee.engine.play.declare import action, always, step
from referee.engine.play.table import Table
from referee.engine.state.world import View, World
from referee.engine.things import NONE, Id
from referee.engine.words import count
from referee.rules import chores
from referee.rules.baltic.counters import volleys
from referee.rules.baltic.counters.acquisitions import Acquisition, drop_acquisitions
from referee.rules.baltic.counters.airborne import Airborne, Flight, Missiles, name_to_owner, range_to
from referee.rules.baltic.counters.conditions import playing
from referee.rules.baltic.counters.rolls import modifier
from referee.rules.baltic.counters.ships import Ship, TaskForce
from referee.rules.baltic.counters.systems import System
from referee.rules.baltic.defense import aaa
from referee.rules.baltic.detection import flight_state, lookouts, radar
from referee.rules.baltic.flights import losses

_STATES = {"full": "Full", "partial": "Partial", "none": "None, or lost"}
ROLLED_FOR_IT = "ask"
"""The state that the computer gives, since it has not Red Storm's tables: its opponent rolls."""
_SHOTS = number("shots", "Missiles", 1, 4, default=1)


def markers_of(world: World, ship: Ship, system: System) -> list[Acquisition]:
    return [each for each in world.referring(Acquisition, ship, "ship") if each.system == system.key]


def has_acquired(world: World, ship: Ship, system: System, target: Id | None) -> bool:
    """A marker that was put on a flight only on the board may be on any manned flight: the board shows which."""
    is_manned = not target or world.find(Flight, target)
    return any(each.target == target or (is_manned and not each.target) for each in markers_of(world, ship, system))


def _has_cause(view: View) -> bool:
    return bool(view.mine(Acquisition)) or any(each.attacking for each in view.theirs(Missiles))


def _fields(view: View, chosen: Values) -> list[Field]:
    fields, force, target = aaa.firing_fields(view, chosen, "sam")
    sams = aaa.mount_choices(view, force, "sam")
    markers = {
        f"{view.get(Ship, m.ship).slot}-{m.system}": m for m in view.mine(Acquisition) if force and m.force == force.id
    }
    # The SAM that has this target, or else a free one: one with another target would give that up.
    on = (target.id if target else NONE, NONE)
    holding = [mount for each in on for mount in sams if mount in markers and markers[mount].target == each]
    likely = holding or [mount for mount in sams if mount not in markers] or sams
    return [
        *fields,
        choice("mount", "SAM", sams, default=next(iter(likely), None)),
        aaa.firing_range(view, force, target),
    ]


def _acquire_form(view: View, chosen: Values) -> Fields:
    states = {ROLLED_FOR_IT: "The other side rolls"} if view.viewer == view.settings.computer else {}
    return [
        *_fields(view, chosen),
        choice("state", "Acquisition", _STATES | states),
        flag("quick", "Quick acquisition", help="It switches the radar on."),
        text("marker", "Its marker, if not the next free one", optional=True, more=True),
    ]


def _briefing(force: TaskForce, system: System, flight: Airborne | None, range: int | None) -> str:
    """What the computer's opponent needs to roll for it. The ship stays secret."""
    target = f"{flight.label}, {flight.place}" if flight else "a flight"
    away = f", {count(range, 'hex', 'hexes')} away" if range else ""
    return f"{system.title} of {force.with_side}, at {target}{away}."


def _rolled_by_opponent(t: Table, briefing: str) -> str:
    state = choice("state", "Acquisition", _STATES)
    help = f"{briefing} Roll it by Red Storm's rules."
    return str(t.ask(t.reader_for(t.side), "The computer's SAM acquisition", state, rule="15.0", help=help)["state"])


@action(
    "sam-acquire",
    "SAM acquisition",
    group="Defense",
    rules=["35.6", "15.25"],
    form=_acquire_form,
    when=playing,
    now=always,
    verb="Record",
    help="Roll it by Red Storm's rules. The enemy sees the marker, but not its ship.",
)
def acquire(
    t: Table, force: Id, target: Id | None, mount: str, range: int, state: str, quick: bool, marker: str
) -> None:
    own = t.get(TaskForce, force)
    flight = t.get(Airborne, target) if target else None
    ship, system = aaa.mount_at(t, own, mount)
    held = markers_of(t, ship, system)
    if quick:
        radar.switch_on(t, own)
    if state == ROLLED_FOR_IT:
        state = _rolled_by_opponent(t, _briefing(own, system, flight, range))
    if state == "none":
        t.say(f"{ship.name}'s {system.title} has no acquisition.", "35.6")
        drop_acquisitions(t, held, "35.6")
        return
    is_off = f"The radar of {own.name} is off: only a quick acquisition is allowed."
    t.require(t.fresh(own).radar_on, is_off, "35.6")
    too_far = system.data.acquisition_fault(range)
    t.require(not too_far, too_far, "35.6")
    hidden = flight and lookouts.below_horizon(flight.altitude, flight.over_land, range)
    t.require(not hidden, "A flight at Deck over the sea is out of sight beyond eight hexes.", "22.11", public=True)
    # Numbered as they are first used, so that a number does not tell how many SAMs there are.
    taken = {name for each in t.all(Ship, t.side) for name in each.markers.values()}
    name = marker or ship.markers.get(system.key) or next(str(n) for n in counting(1) if str(n) not in taken)
    if name in taken and name != ship.markers.get(system.key):
        raise Refusal(f"Marker {name} belongs to another SAM.", "35.6")
    t.change(ship, markers=ship.markers | {system.key: name})
    placed = held[0] if held else Acquisition(side=t.side, name=name, force=force, ship=ship.id, system=system.key)
    t.change(placed, name=name, target=target or NONE, state=state)
    label = flight.label if flight else "the flight"
    t.announce(f"{own.with_side} has {state} acquisition of {label}.", "35.6", "result")
    chores.give(t, t.everyone, f"Put acquisition marker {name} on {label}.")


def _fire_form(view: View, chosen: Values) -> Fields:
    return [
        *_fields(view, chosen),
        _SHOTS,
        flag("loal", "A LOAL attack", help="It switches the radar on."),
        flag("dived", "The flight dived to Deck in this hex", more=True),
    ]


@action(
    "naval-sam",
    "Fire a SAM",
    group="Defense",
    rules=["35.6", "17.85"],
    form=_fire_form,
    when=playing,
    now=_has_cause,
    either_amends=True,
    verb="Fire",
    help="There is no SAM Warning for ships. Roll the attack by Red Storm's rules; you are asked for its outcome.",
)
def fire(
    t: Table, force: Id, target: Id | None, mount: str, range: int, shots: int, loal: bool, dived: bool = False
) -> None:
    own = t.get(TaskForce, force)
    ship, system = aaa.mount_at(t, own, mount)
    t.require(system.reach is None or range <= system.reach, f"Its range is {system.reach}.", "35.6")
    flight = t.find(Airborne, target)
    fault = system.data.attack_fault(range, flight.altitude if flight else "", loal=loal)
    t.require(not fault, fault, "35.6")
    is_acquired = has_acquired(t, ship, system, target)
    # With a hex, a flight that moved below the horizon has lost its markers already.
    may_have_dived = isinstance(flight, Flight) and (dived or (flight.hex and is_acquired))
    hidden = flight and lookouts.below_horizon(flight.altitude, flight.over_land, range) and not may_have_dived
    t.require(not hidden, "A SAM loses a target that flies at Deck over the sea beyond eight hexes.", "15.25")
    t.require(loal or own.radar_on, f"The radar of {own.name} is off: only a LOAL attack is allowed.", "35.6")
    t.require(loal or is_acquired, "That SAM has not acquired this target.", "35.6")
    left = ship.left(system)
    t.require(left is None or shots <= left, f"It has {count(left or 0, 'missile')} left.", "35.6")
    _launch(t, own, mount, target, shots, range)


def defending(world: World, flight: Airborne) -> str:
    """What everyone is shown while the defender of a bomb run chooses its fire."""
    return f"{world.get(TaskForce, flight.attacking).with_side} defends itself against {flight.label}."


def other_fire(flight: Airborne) -> tuple[str, ...]:
    """What the defender of a run may do besides what its card offers: fire with other modifiers, or other units."""
    from_ships = ("fire-aaa", "naval-sam")
    return (*from_ships, "engage-missiles") if isinstance(flight, Missiles) else from_ships


def salvo(t: Table, force: TaskForce, mount: str, flight: Airborne) -> int:
    """How many missiles a SAM that was chosen on the defender's card fires, if any."""
    ship, system = aaa.mount_at(t, force, mount)
    left = ship.left(system)
    most = _SHOTS.high if left is None else min(_SHOTS.high, left)
    sizes = {str(n): f"Fire {n}" for n in range(1, most + 1)}
    shots = choice("shots", "Missiles", {**sizes, "0": "Back"}, default="1")
    loal = "It has not acquired this target, so it may fire only if rule 15.51 allows it a LOAL attack."
    help = "" if has_acquired(t, ship, system, flight.id) or system.data.loal else loal
    answer = t.ask(
        t.side,
        f"Fire {system.title}",
        shots,
        rule="35.6",
        help=help,
        waiting=defending(t, flight),
        allows=other_fire(flight),
    )
    return int(answer["shots"])


@step("sam-at-missiles")
def snap_shot(t: Table, force: Id, mount: str, target: Id, shots: int = 0) -> None:
    """From the defender's card."""
    own = t.get(TaskForce, force)
    flight = t.find(Airborne, target)
    if flight and (fired := shots or salvo(t, own, mount, flight)):
        _launch(t, own, mount, target, fired, range_to(t, own, flight))


def _launch(t: Table, force: TaskForce, mount: str, target: Id | None, shots: int, range: int | None) -> None:
    ship, system = aaa.mount_at(t, force, mount)
    flight = t.get(Airborne, target) if target else None
    radar.switch_on(t, force)
    volleys.note(t, force, mount, flight)
    spent = ship.spent | {system.key: ship.spent.get(system.key, 0) + shots}
    ship = t.change(ship, spent=spent, fired=ship.fired | {system.key: shots})
    t.announce(f"{force.with_side} fires {count(shots, 'SAM')} at {flight.label if flight else 'a flight'}.", "35.6")
    name_to_owner(t, flight)
    t.say(f"{ship.name}'s {system.title}: {ship.state_of(system)}.", style="working")
    if advice := system.data.advice(range, flight.altitude if flight else ""):
        t.say(advice, "35.6")
    with t.among(t.everyone):
        if rough := modifier(t, "Rough Sea, SAM", force.in_rough_sea(t)):
            t.say(f"Rough Sea modifies the attack by {rough}.", "22.7")
    if t.side != t.settings.computer:
        t.then(outcome, target=target, shots=shots)
        return
    lock = "This is a LOAL attack: if rule 15.51 allows it none, it has no effect."
    if has_acquired(t, ship, system, target):
        lock = f"It has {markers_of(t, ship, system)[0].state} acquisition."
    briefing = " ".join(filter(None, (_briefing(force, system, flight, range), lock, advice)))
    t.then(outcome, target=target, shots=shots, briefing=briefing)


@step("sam-outcome")
def outcome(t: Table, target: Id | None, shots: int, briefing: str = "") -> None:
    flight = t.find(Airborne, target)
    if target and (not flight or flight.gone):
        return
    effects = dict(losses.EFFECTS)
    help = f"{briefing} Roll it by Red Storm's rules.".strip()
    if isinstance(flight, Missiles):  # [17.85]
        help += " Against missiles, SAM Avoidance is a damage roll and line of sight gives no modifier."
    else:
        effects["avoid"] = "SAM Avoidance"
    answer = t.ask(
        t.reader_for(t.side),
        "Outcome of the SAM attack",
        *(
            choice(f"sam_{n}", f"Missile {n}", effects, default=None if n == 1 else "none", amendable=True)
            for n in range(1, shots + 1)
        ),
        rule="15.0",
        help=help,
        waiting=f"{t.side_name(t.side)} rolls its SAM attack.",
    )
    hits = [each for each in answer.values() if each not in ("none", "avoid")]
    avoids = "avoid" in answer.values()
    if hits or not avoids:
        losses.apply_fire(t, flight, hits, "35.6")
    if avoids:
        chores.give(
            t,
            t.everyone,
            f"Mark {flight.label if flight else 'the flight'} SAM Avoid.",
            "15.0",
            news=f"SAM avoidance by {flight.label if flight else 'the flight'}.",
        )
        if isinstance(flight, Flight):
            flight_state.change(t, t.fresh(flight), evasion="sam-avoid")
