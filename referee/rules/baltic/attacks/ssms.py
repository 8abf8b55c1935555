"""Launching SSMs: which side goes first, and the data relay [35.92, 35.94]."""

from dataclasses import replace
from typing import Any

from referee.engine.dice import D10
from referee.engine.forms.fields import Fields, Values, current, number
from referee.engine.forms.unit_fields import pick
from referee.engine.play.declare import action, always, procedure, step
from referee.engine.play.table import Table
from referee.engine.play.turns import Turn
from referee.engine.state.world import View, World
from referee.engine.things import Id
from referee.engine.timetable import Prerequisite
from referee.engine.words import listed, natural
from referee.rules.baltic.attacks.launches import (
    HEADING,
    check_site,
    flights_of,
    launch,
    rating,
    read_missile_line,
    with_reach,
)
from referee.rules.baltic.cards import search_radars
from referee.rules.baltic.counters import geography, links
from referee.rules.baltic.counters.airborne import Flight, own_flights, put_on_map
from referee.rules.baltic.counters.conditions import playing
from referee.rules.baltic.counters.forms import pick_first, range_field
from referee.rules.baltic.counters.ships import RADAR, Ship, TaskForce, enemy_forces
from referee.rules.baltic.counters.targets import identified_target, target_field
from referee.rules.baltic.sequence import may_launch_ssms


def _first_to_launch(t: Table) -> str:
    die = t.roll(D10, "SSM order", prompt="even for NATO to launch first, odd for the WP")
    first = "wp" if die % 2 else "nato"
    t.say(f"Rolled {die} for SSM launches: {t.side_name(first)} goes first.", "35.92")
    return first


@procedure("ssm-order", "Who launches SSMs first", ["35.92"])
def ssm_order(t: Table) -> Values:
    return {"first": _first_to_launch(t)}


@step("roll-ssm-order")
def roll_for_first_launch(t: Table) -> None:
    able = [side for side in t.sides if may_launch_ssms(t, side)]
    if len(able) == 2:
        with t.among(t.everyone):
            t.change(t.one(Turn), initiative=_first_to_launch(t))
    elif able:
        t.change(t.one(Turn), initiative=able[0])


def _has_none(world: World, side: str, values: Values) -> str:
    return "" if world.option("ssms") in ("both", side) else "The scenario gives you no SSMs."


IN_THE_SCENARIO = Prerequisite(_has_none, "35.92")


def site_of(world: World, ship: Ship) -> str:
    return force.hex if (force := world.find(TaskForce, ship.force)) else ship.hex


def may_reach(view: View, ship: Ship, force: TaskForce) -> bool:
    most = rating(view, "ssm", ship.ssm, "max")
    range = view.distance(site_of(view, ship), force.hex)
    return force.level >= RADAR and (most is None or range is None or range <= most)


def require_missiles(t: Table, launcher: Ship, shots: int) -> None:
    t.require(launcher.undamaged("ssm"), f"{launcher.name} can no longer launch SSMs.", "35.82")
    left = launcher.left(launcher.systems[-1])
    t.require(left is None or shots <= left, f"{launcher.name} has {left} left.", "35.92")


def _is_ready(view: View, ship: Ship) -> bool:
    """It has a missile to launch, and an identified task force is not known to be out of its reach."""
    in_reach = any(may_reach(view, ship, force) for force in enemy_forces(view))
    return in_reach and any(ship.left(system) != 0 for system in ship.undamaged("ssm"))


def _ssm_form(view: View, chosen: Values) -> Fields:
    launchers = [ship for ship in view.mine(Ship) if ship.ssm and (ship.force or ship.type == "battery")]
    launchers.sort(key=lambda ship: (not _is_ready(view, ship), natural(ship.name)))
    who = pick_first("ship", "Launcher", launchers, lambda ship: f"{ship.ssm}, {ship.state_of(ship.systems[-1])}")
    what = target_field(view)
    ship = view.find(Ship, current(who, chosen))
    target = view.find(TaskForce, current(what, chosen))
    range = range_field(view, site_of(view, ship) if ship else "", target.hex if target else "")
    model = ship.ssm if ship else ""
    beyond = rating(view, "ssm", model, "relay beyond")
    alone = beyond is not None and range.default is not None and range.default <= beyond
    relays = own_flights(view, "maritime-patrol")
    note = rating(view, "ssm", model, "footnote")
    is_needed = beyond is not None and range.default is not None and not alone
    help = f"At this range the {model} needs one." if is_needed else "For a missile that needs one."
    if note:
        help += f" Your table notes: {note}"
    return [
        who,
        what,
        number("shots", "Missiles", 1, 32, default=1),
        with_reach(view, range, "ssm", model),
        pick("relay", "Data relay flight", relays, optional=True, more=alone, help=help),
        HEADING,
    ]


def _relay(t: Table, model: str, relay: Id | None, target: TaskForce, range: int) -> dict[str, Any]:
    if range <= (beyond := t.chart("ssm", model, "relay beyond", private=t.side)):
        return {}
    t.require(relay, f"Beyond {beyond} hexes the {model} needs a data relay flight.", "35.94")
    if not relay:
        return {}
    flight = t.get(Flight, relay)
    reach = search_radars.relay_range(t, flight.model, t.side)
    faults = links.relay_faults(t, flight, target, reach) if reach else ["not fitted for it"]
    t.require(not faults, f"{flight.name} cannot relay: it is {listed(faults)}.", "35.94")
    t.announce(f"{put_on_map(t, flight).label} is the data relay.", "35.94")
    return {"relay": relay, "relay_range": reach}


@action(
    "ssm-launch",
    "Launch SSMs",
    group="Attacks",
    rules=["35.92", "35.94"],
    form=_ssm_form,
    when=playing,
    now=always,
    verb="Launch",
    help="The enemy is told which task force launches, but not which ship or at what.",
)
def launch_ssms(t: Table, ship: Id, force: Id, shots: int, range: int, relay: Id | None, heading: int | None) -> None:
    launcher = t.get(Ship, ship)
    target = identified_target(t, force, "35.92")
    require_missiles(t, launcher, shots)
    t.require(launcher.ssm_target in ("", force), "A ship's SSMs share one target in a turn.", "35.92")
    earlier = launcher.fired.get("ssm", 0)
    are_fewest = len(flights_of(earlier)) + len(flights_of(shots)) == len(flights_of(earlier + shots))
    t.require(are_fewest, "A ship's SSMs form the fewest flights. Undo its launch, and launch them together.", "17.82")
    own = t.find(TaskForce, launcher.force)
    hex = site_of(t, launcher)
    # Neither end moves, so the range between their hexes holds too, whatever was typed.
    shortest, range = sorted((range, t.distance(hex, target.hex) or range))
    if shortest != range:
        read_missile_line(t, "ssm", launcher.ssm, shortest, "35.92")
    pattern = read_missile_line(t, "ssm", launcher.ssm, range, "35.92")
    check_site(t, pattern, geography.is_obstacle(t, hex))
    t.announce(f"{own.located if own else f'A {t.side_name(t.side)} shore battery'} launches SSMs.", "35.92")
    guidance = _relay(t, launcher.ssm, relay, target, range)
    spent = launcher.spent | {"ssm": launcher.spent.get("ssm", 0) + shots}
    t.change(launcher, ssm_target=force, spent=spent, fired=launcher.fired | {"ssm": earlier + shots})
    ashore = geography.is_land(t, hex, own.in_port if own else True)
    launch(t, replace(pattern, hex=hex, over_land=ashore, heading=heading, **guidance), shots, target, "35.92")
