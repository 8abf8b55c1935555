"""Launching ASMs and SSMs [17.82, 35.92, 35.94]."""

from dataclasses import replace
from typing import Any

from referee.engine import terrain
from referee.engine.declare import action, procedure, step
from referee.engine.dice import D10
from referee.engine.errors import Refusal
from referee.engine.fields import Fields, Values, current, flag, number, pick
from referee.engine.table import Table
from referee.engine.things import Id
from referee.engine.turns import Turn, during, in_phase, is_active
from referee.engine.words import listed, titled
from referee.engine.world import View, World
from referee.rules.baltic import bombing, tasks
from referee.rules.baltic.airborne import (
    ALTITUDES,
    Flight,
    Missiles,
    altitude_field,
    free_label,
    on_map,
    own_flights,
    range_field,
)
from referee.rules.baltic.conditions import playing, turn_of
from referee.rules.baltic.search import radar_row
from referee.rules.baltic.sequence import may_launch_ssms
from referee.rules.baltic.ships import Ship, TaskForce

PER_FLIGHT = 4
OBSTACLES = frozenset({"city", "rough", "wooded-rough", "mountain"})
_HEADING = number("heading", "Heading in degrees", 0, 359, optional=True, more=True)


def flights_of(missiles: int) -> list[int]:
    """The fewest flights, and full ones first."""
    return [min(PER_FLIGHT, missiles - start) for start in range(0, missiles, PER_FLIGHT)]


@procedure("missile-flights", "Missile flights for a launch", ["17.82"], number("missiles", "Missiles", 1, 32))
def missile_flights(t: Table, missiles: int) -> Values:
    t.say(f"The fewest flights, of up to {PER_FLIGHT} missiles each.", "17.82")
    return {"flights": flights_of(missiles)}


def is_obstacle(world: World, hex: str) -> bool:
    return bool(OBSTACLES & (terrain.features(world, hex) or frozenset()))


def _pattern(t: Table, chart: str, model: str, range: int, rule: str) -> Missiles:
    """A flight of this type, if the target is in range. Its table is read in private: the type is a secret."""

    def read(cell: str) -> Any:
        return t.chart(chart, model, cell, private=t.side)

    least, most = read("min"), read("max")
    t.require(least <= range <= most, f"The range of the {model} is {least} to {most} hexes.", rule)
    rated = {cell: read(cell) for cell in ("altitude", "speed", "ew", "damage", "profile")}
    return Missiles(side=t.side, model=model, small=read("size") == "small", launched=turn_of(t), **rated)


def _launch(t: Table, pattern: Missiles, shots: int, target: TaskForce, rule: str) -> None:
    for size in flights_of(shots):
        label = free_label(t, t.side, "missiles")
        made = t.add(replace(pattern, name=label, label=label, number=size, target=target.id))
        t.announce(f"Place {label} undetected: {made.place}. It moves from next turn.", rule, "board")
        t.say(f"Secret: {label} is {made.makeup} at {target.name} in {target.hex}, speed {made.speed}.", rule)


def _asm_form(view: View, chosen: Values) -> Fields:
    armed = [flight for flight in own_flights(view) if flight.asms]
    who = pick("flight", "Flight", armed, refresh=True, default=armed[0].id if armed else None)
    what = bombing.target_field(view)
    flight, target = view.find(Flight, current(who, chosen)), view.find(TaskForce, current(what, chosen))
    return [
        who,
        what,
        number("shots", "Missiles", 1, 32, default=flight.asms if flight else 1),
        range_field(view, flight.hex if flight else "", target.hex if target else ""),
        altitude_field(flight),
        _HEADING,
        flag("ahead", "The target is in its forward arc", default=True, more=True),
        flag("moved", "It has spent an MP to move or turn", default=True, more=True),
        flag("obstacle", "It is in an Urban, Rough or Mountain hex", more=True),
        number("speed", "Its speed", 1, 20, optional=True, more=True),
    ]


@action(
    "asm-launch",
    "Launch ASMs",
    group="Attacks",
    rules=["17.82", "16.23"],
    form=_asm_form,
    when=playing,
    now=lambda view: during("movement")(view) and bombing.has_target(view),
    verb="Launch",
    help="The enemy sees a counter, but not its target, type or number.",
)
def launch_asms(t: Table, /, flight: Id, force: Id, shots: int, range: int, altitude: str, **given: Any) -> None:
    carrier, target = t.get(Flight, flight), bombing.identified_target(t, force, "17.82")
    bombing.check_attacker(t, carrier, "17.82")
    if shots > carrier.asms:
        raise Refusal(f"{carrier.name} carries {carrier.asms}.", "17.82")
    t.require(given["ahead"], "The target must be in the flight's forward arc.", "17.82")
    t.require(given["moved"], "A flight launches after spending an MP to enter a hex or turn.", "17.82")
    t.require((given["speed"] or 0) <= 5, "A flight laden with ASMs has a speed of at most 5.", "16.23")
    t.require(carrier.asm_target in ("", force), "A flight's ASMs share one target in a turn.", "17.82")
    pattern = _pattern(t, "asm", carrier.asm, range, "17.82")
    allowed = ALTITUDES[ALTITUDES.index(pattern.altitude) :][:2]
    t.require(altitude in allowed, f"The {carrier.asm} is launched from {listed(map(titled, allowed), 'or')}.", "17.82")
    blocked = pattern.altitude == "deck" and (given["obstacle"] or is_obstacle(t, carrier.hex))
    t.require(not blocked, "A Deck missile cannot be launched in an Urban, Rough or Mountain hex.", "17.82")
    carrier = on_map(t, t.change(carrier, asms=carrier.asms - shots, asm_target=force, altitude=altitude))
    t.announce(f"{carrier.label} launches ASMs, on its own heading.", "17.82")
    start = {"hex": carrier.hex, "over_land": carrier.over_land, "heading": given["heading"]}
    _launch(t, replace(pattern, launcher=flight, **start), shots, target, "17.82")
    if not carrier.asms:
        tasks.emptied(t, carrier)
    tasks.check_links(t, carrier)


def _first_to_launch(t: Table) -> str:
    die = t.roll(D10, "SSM order")
    first = "wp" if die % 2 else "nato"
    t.say(f"Rolled {die} for SSM launches: {t.side_name(first)} goes first.", "35.92")
    return first


@procedure("ssm-order", "Who launches SSMs first", ["35.92"])
def ssm_order(t: Table) -> Values:
    return {"first": _first_to_launch(t)}


@step("roll-ssm-order", on="leave:movement")
def roll_order(t: Table) -> None:
    able = [side for side in t.sides if may_launch_ssms(t, side)]
    if len(able) == 2:
        with t.among(t.everyone):
            t.change(t.one(Turn), initiative=_first_to_launch(t))
    elif able:
        t.change(t.one(Turn), initiative=able[0])


def _site(world: World, ship: Ship) -> str:
    return force.hex if (force := world.find(TaskForce, ship.force)) else ship.hex


def _ssm_form(view: View, chosen: Values) -> Fields:
    armed = {
        ship.id: f"{system.title}, {ship.state_of(system)}"
        for ship in sorted(view.mine(Ship), key=lambda ship: not ship.undamaged("ssm"))
        for system in ship.systems
        if system.kind == "ssm" and (ship.force or ship.type == "battery")
    }
    who = pick("ship", "Launcher", armed, refresh=True, default=next(iter(armed), None))
    what = bombing.target_field(view)
    ship, target = view.find(Ship, current(who, chosen)), view.find(TaskForce, current(what, chosen))
    return [
        who,
        what,
        number("shots", "Missiles", 1, 32, default=1),
        range_field(view, _site(view, ship) if ship else "", target.hex if target else ""),
        pick("relay", "Data relay flight, if it needs one", own_flights(view, "maritime-patrol"), optional=True),
        _HEADING,
    ]


def _relay(t: Table, model: str, relay: Id | None, target: TaskForce, range: int) -> dict[str, Any]:
    if range <= (beyond := t.chart("ssm", model, "relay beyond", private=t.side)):
        return {}
    t.require(relay, f"Beyond {beyond} hexes the {model} needs a data relay flight.", "35.94")
    if not relay:
        return {}
    flight = t.get(Flight, relay)
    reach = t.chart("surface-radar", radar_row(t, flight.model), "relay range", private=t.side)
    faults = tasks.relay_faults(t, flight, target, reach) if reach else ["not fitted for it"]
    t.require(not faults, f"{flight.name} cannot relay: it is {listed(faults)}.", "35.94")
    t.announce(f"{on_map(t, flight).label} is the data relay.", "35.94")
    return {"relay": relay, "relay_range": reach}


@action(
    "ssm-launch",
    "Launch SSMs",
    group="Attacks",
    rules=["35.92", "35.94"],
    form=_ssm_form,
    when=playing,
    now=lambda view: during("ssms", active=True)(view) and bombing.has_target(view),
    verb="Launch",
    help="The enemy is told which task force launches, but not which ship or at what.",
)
def launch_ssms(t: Table, ship: Id, force: Id, shots: int, range: int, relay: Id | None, heading: int | None) -> None:
    launcher, target = t.get(Ship, ship), bombing.identified_target(t, force, "35.92")
    t.require(t.option("ssms") in ("both", t.side), "The scenario gives you no SSMs.", "35.92", public=True)
    in_turn = in_phase(t, "ssms") and is_active(t, t.side)
    t.require(in_turn, "SSMs are launched at the end of the Movement Phase, a side at a time.", "35.92", public=True)
    t.require(launcher.undamaged("ssm"), f"{launcher.name} can no longer launch SSMs.", "35.82")
    left = launcher.left(launcher.systems[-1])
    t.require(left is None or shots <= left, f"{launcher.name} has {left} left.", "35.92")
    t.require(launcher.ssm_target in ("", force), "A ship's SSMs share one target in a turn.", "35.92")
    pattern = _pattern(t, "ssm", launcher.ssm, range, "35.92")
    own, hex = t.find(TaskForce, launcher.force), _site(t, launcher)
    blocked = pattern.altitude == "deck" and is_obstacle(t, hex)
    t.require(not blocked, "A Deck missile cannot be launched in an Urban, Rough or Mountain hex.", "17.82")
    t.announce(f"{own.called if own else f'A {t.side_name(t.side)} shore battery'} launches SSMs.", "35.92")
    guidance = _relay(t, launcher.ssm, relay, target, range)
    t.change(launcher, ssm_target=force, spent=launcher.spent | {"ssm": launcher.spent.get("ssm", 0) + shots})
    _launch(t, replace(pattern, hex=hex, heading=heading, **guidance), shots, target, "35.92")
