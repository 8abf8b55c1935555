"""Putting ground units and depots aboard transports, and taking them off [Transport]."""

from collections.abc import Sequence

from referee.engine.play.table import Table
from referee.engine.state.world import World
from referee.engine.things import NONE
from referee.rules.gulf_strike.counters import clock
from referee.rules.gulf_strike.counters.pieces import BATTALIONS, CONTACT
from referee.rules.gulf_strike.counters.selection import cargo_of, hearers, in_play
from referee.rules.gulf_strike.counters.units import Unit
from referee.rules.gulf_strike.territory import ground_modes
from referee.rules.gulf_strike.territory.occupation import occupy
from referee.rules.strike.counters import markers
from referee.rules.strike.counters.units import where

RULE = "Transport"
HANDLING = 2
"""Operational Movement Points to load or unload."""
OPEN_GROUND = ("clear", "desert", "rough", "rough-desert")


def waiting_for(world: World, transport: Unit) -> list[Unit]:
    """What is in its hex, or in no known hex, and could be cargo."""
    hex = where(world, transport)
    loads = (
        unit for unit in in_play(world, transport.side) if (unit.is_ground or unit.is_supply) and not unit.is_truck
    )
    trucks = (unit for unit in in_play(world, transport.side) if unit.is_truck and not transport.is_truck)
    return [unit for unit in (*loads, *trucks) if unit.hex in (hex, "") or (not hex and not transport.is_from_off_map)]


def _space(world: World, transport: Unit) -> int:
    lift = BATTALIONS[transport.lift or ("division" if transport.is_airlifter else "brigade")]
    return lift - sum(unit.bulk for unit in cargo_of(world, transport))


def _barred(world: World, transport: Unit, load: Unit) -> str:
    if _space(world, transport) < load.bulk:
        return f"{transport.name} has no room for {load.name}."
    if transport.is_naval or load.type != "ground":
        return ""
    if (load.is_armor or load.role == "artillery") and not (transport.is_airlifter and not load.hex):
        return "Armor and artillery travel only by sea, or as airlifted reinforcements."
    if transport.is_truck:
        return f"{load.name} is not Frontline." if load.mode == "reserve" else ""
    if clock.this_turn(world, load.moved_in):
        return f"{load.name} has moved in this Game-Turn."
    return ground_modes.barred(world, load)


def embark(t: Table, transports: Sequence[Unit], loads: Sequence[Unit]) -> None:
    """Each load goes on the transport with the most room."""
    for load in sorted(loads, key=lambda unit: -unit.bulk):
        transport = t.fresh(max(transports, key=lambda unit: _space(t, unit)))
        reason = _barred(t, transport, load)
        t.require(not reason, reason, RULE)
        if transport.is_air:
            t.change(transport, spent=HANDLING)
        t.tell(hearers(t, [load]), f"{load.name} is loaded: take it off the map.", RULE, "board")
        t.say(f"{load.name} is aboard {transport.name}.", RULE, "working")
        t.change(load, aboard=transport.type, base=transport.id, hex="", detected=False)
        for aircraft in t.referring(Unit, load, "base"):
            if aircraft.is_air and aircraft.id not in {each.id for each in transports}:
                t.change(aircraft, base=NONE, hex=load.hex, mode="stranded")
        for aircraft in transports:
            if aircraft.base == load.id:
                t.change(aircraft, base=NONE, hex="")


def disembark(t: Table, load: Unit, hex: str, *, holds: bool = True) -> Unit:
    """Without `holds` the hex is still the enemy's."""
    is_flown = load.aboard not in ("ground", "surface")
    formation = load.formation if load.aboard == "ground" or load.is_truck else CONTACT
    air_landed_in = clock.turn(t) if is_flown else 0
    load = t.change(load, aboard="", base=NONE, hex=hex, formation=formation, air_landed_in=air_landed_in)
    if holds:
        occupy(t, [load], hex)
    t.tell(
        markers.knowers(t, load),
        f"{load.name} is unloaded: put it {f'in {hex}' if hex else 'on the map'}.",
        RULE,
        "board",
    )
    for aircraft in in_play(t, load.side) if load.type == "base" and hex else ():
        if aircraft.is_stranded and aircraft.hex == hex:
            t.change(aircraft, base=load.id, mode="unassigned")
    return load


def conclude(t: Table, aircraft: Unit) -> None:
    """A transport mission is concluded once nothing is aboard."""
    if not cargo_of(t, aircraft):
        t.change(aircraft, task="done")
