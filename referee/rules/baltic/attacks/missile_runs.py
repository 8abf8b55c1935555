"""A missile flight's bomb run: each missile picks its ship [17.84]."""

from referee.engine.forms.fields import Fields, Values, number
from referee.engine.map import placement
from referee.engine.play.declare import action, procedure, step
from referee.engine.play.table import Table
from referee.engine.state.world import View
from referee.engine.things import Id
from referee.rules.baltic.attacks import defenders_card
from referee.rules.baltic.attacks.impact import impact
from referee.rules.baltic.attacks.missiles import flies_on, guidance_field, which_missiles
from referee.rules.baltic.counters.airborne import Missiles
from referee.rules.baltic.counters.conditions import playing
from referee.rules.baltic.counters.rolls import DRM, TYPED, About, declared, dice_for, roll
from referee.rules.baltic.counters.ships import MAX_SHIPS, TaskForce, ships_of, tally
from referee.rules.baltic.counters.targets import free_targets
from referee.rules.baltic.detection import flight_state

_DIVERS = ("AS-4", "AS-6")


def _picks(ships: int) -> str:
    return f"picks one of {ships} ships"


def _target_roll(t: Table, ships: int, about: About = TYPED) -> int:
    if ships == 1:
        t.say("There is only one ship to attack.", "17.84", "working")
        return 1
    die, working = roll(t, "missile target", {}, about, _picks(ships), dice=1)
    slot = min(ships, int(t.chart("missile-target", ships, die)))
    t.say(f"Target: {working}: ship {slot}.", "17.84", "working")
    return slot


@procedure("missile-target", "Missile picks its ship", ["17.84"], number("ships", "Ships", 1, MAX_SHIPS))
def missile_target(t: Table, ships: int) -> Values:
    return {"ship": _target_roll(t, ships)}


def _run_altitude(flight: Missiles) -> str:
    if flight.run_altitude:
        return flight.run_altitude
    if flight.model in _DIVERS:
        return "medium"
    return flight.altitude


def _run_form(view: View, chosen: Values) -> Fields:
    which, missiles = which_missiles(view, chosen)
    return [which, *guidance_field(missiles), DRM, defenders_card.JAMMING]


@action(
    "missile-run",
    "Missiles attack",
    group="Missiles",
    rules=["17.84", "35.81"],
    form=_run_form,
    when=playing,
    now=lambda view: bool(free_targets(view)),
    either_amends=True,
    verb="Start the run",
    help="When they are next to their target. Each missile picks its ship in the open, and the defender then fires.",
)
def start_run(t: Table, missiles: Id, drm: int, guided: bool = True, jamming: int = 0) -> None:
    if not (flight := t.find(Missiles, missiles)):
        t.say("The missiles are gone before they can start their run.", "17.84")
        return
    target = t.get(TaskForce, flight.target)
    defenders_card.await_turn(t, target)
    if not flies_on(t, flight, guided):
        return
    placement.check(t, target.hex, [flight], rule="17.82")
    run = f"{flight.profile} run"
    t.announce(f"{flight.label}, {flight.makeup}, starts its {run} on {target.located}{declared(drm)}.", "17.84")
    altitude = _run_altitude(flight)
    flight_state.change(
        t, flight, in_sight=False, on_run=True, hex=target.hex, over_land=target.in_port, altitude=altitude
    )
    t.then_as(target.side, pick_ships, missiles=missiles)
    t.then_as(target.side, defenders_card.against_missiles, missiles=missiles, jamming=jamming)
    t.then(impact, missiles=missiles, drm=drm)


@step("missiles-pick-ships", rules=["17.84", "35.81"])
def pick_ships(t: Table, missiles: Id) -> None:
    if not (flight := t.find(Missiles, missiles)):
        return
    target = t.get(TaskForce, flight.target)
    ships = ships_of(t, target)
    shots = [About(f"{flight.label} {n}", f"{flight.model} {n} at {target.name}") for n in range(1, flight.number + 1)]
    with t.among(t.everyone):
        if len(ships) > 1:
            needs = _picks(len(ships))
            t.gather(t.side, *(die for about in shots for die in dice_for("missile target", about, needs, dice=1)))
        aimed = [ships[_target_roll(t, len(ships), about) - 1] for about in shots]
    t.announce(f"Targets: {tally([f'at ship {ship.slot} ({ship.size})' for ship in aimed])}.", "17.84", "result")
    t.change(flight, aimed=[ship.id for ship in aimed])
