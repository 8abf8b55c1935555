"""Putting ground units and depots aboard transports, and taking them off [Transport]."""

from collections.abc import Sequence

from referee.engine.play.table import Table
from referee.engine.state.world import World
from referee.engine.things import NONE
from referee.rules import chores
from referee.rules.gulf_strike import events
from referee.rules.gulf_strike.counters import clock, geography, nations, stranding
from referee.rules.gulf_strike.counters.pieces import BATTALIONS, CONTACT, USSR
from referee.rules.gulf_strike.counters.printed import COUNCIL
from referee.rules.gulf_strike.counters.selection import cargo_of, hearers, in_play
from referee.rules.gulf_strike.counters.units import Marker, Unit
from referee.rules.gulf_strike.ground import combats
from referee.rules.gulf_strike.territory import alliances, ground_modes, stacking, zones
from referee.rules.gulf_strike.territory.occupation import occupy
from referee.rules.strike.counters import markers
from referee.rules.strike.counters.units import where
from referee.rules.strike.detection import concealment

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


def _bulk(world: World, load: Unit) -> int:
    """A truck's own load takes up room too."""
    return load.bulk + sum(unit.bulk for unit in cargo_of(world, load))


def _space(world: World, transport: Unit) -> int:
    lift = BATTALIONS[transport.lift or ("division" if transport.is_airlifter else "brigade")]
    return lift - sum(_bulk(world, unit) for unit in cargo_of(world, transport))


def _barred(t: Table, transport: Unit, load: Unit) -> str:
    if _space(t, transport) < _bulk(t, load):
        return f"{transport.name} has no room for {load.name}."
    if reason := combats.engaged(t, load):
        return reason
    if load.nation in COUNCIL and not nations.is_active(t, load):
        return f"{load.nation} is not yet at war."  # [Scenario 1]
    if transport.is_airlifter and load.hex:
        return f"{transport.name} takes on no load on the map."
    if transport.is_airlifter and clock.this_turn(t, load.moved_in):
        return f"{load.name} must wait for a later Game-Turn."
    if transport.is_a("Il-76") and load.built_from not in ("", f"{USSR} D"):
        return f"{transport.name} brings in depots only from Source D."  # [Reinforcements]
    if transport.is_truck and clock.is_kept(t) and load.entered_in == clock.moment(t):
        return f"{load.name} did not begin the segment in that hex."
    if load.is_supply:
        return ""
    if load.type == "ground" and not transport.is_truck and zones.is_pinned(t, [load], load.hex):
        return f"Enemy armor locks {load.hex}: only Withdrawal can leave it."
    if transport.is_naval:
        return ""
    if (load.is_armor or load.role == "artillery") and not transport.is_airlifter:
        return "Armor and artillery travel only by sea, or as airlifted reinforcements."
    if transport.is_truck:
        if load.bulk > BATTALIONS["brigade"]:
            return "A truck carries nothing larger than a brigade."
        return f"{load.name} is not Frontline." if load.mode == "reserve" else ""
    if clock.this_turn(t, load.moved_in):
        return f"{load.name} has moved in this Game-Turn."
    return ground_modes.barred(t, load, for_transport=True)


def embark(t: Table, transports: Sequence[Unit], loads: Sequence[Unit]) -> None:
    """Each load goes on the transport with the most room."""
    hexes = {where(t, unit) for unit in (*transports, *loads)} - {""}
    t.require(not loads or len(hexes) < 2, "A transport and all that it loads must be in one hex.", RULE)
    for load in sorted(loads, key=lambda unit: -unit.bulk):
        transport = t.fresh(max(transports, key=lambda unit: _space(t, unit)))
        reason = _barred(t, transport, load)
        t.require(not reason, reason, RULE)
        if transport.is_air:
            t.change(transport, spent=HANDLING)
        chores.give(
            t, hearers(t, [load]), f"{load.name} is loaded: take it off the map.", RULE, news=f"{load.name} is loaded."
        )
        t.say(f"{load.name} is aboard {transport.name}.", RULE, "working")
        t.change(load, aboard=transport.type, base=transport.id, hex="", detected=False)
        for aircraft in t.referring(Unit, load, "base"):
            if aircraft.is_air:
                stranding.strand(t, aircraft, load.hex)  # Aloft or not [Airbases].
        _note_base(t, load, load.hex)


def _note_base(t: Table, load: Unit, hex: str) -> None:
    if hex and load.type in ("base", "depot"):
        t.trigger(events.base_moved, side=load.side, hex=hex)


def formation_on_landing(load: Unit, *, over_beach: bool) -> str:
    """Whatever comes by air or over a beach is in Movement to Contact [Formations]."""
    return CONTACT if (over_beach or _is_flown(load)) and not load.is_truck else load.formation


def _is_flown(load: Unit) -> bool:
    return load.aboard not in ("ground", "surface")


def check_arrival(t: Table, loads: Sequence[Unit], hex: str, *, over_beach: bool = False) -> None:
    """What stacking and politics have against putting these down in the hex."""
    alliances.require_entry(t, loads, hex)
    troops = (load for load in loads if load.is_ground)  # Supplies count against no restriction [Stacking].
    if landed := [unit.changed({"formation": formation_on_landing(unit, over_beach=over_beach)}) for unit in troops]:
        stacking.require_room(t, landed, hex)


def with_riders(world: World, loads: Sequence[Unit]) -> list[Unit]:
    """These, and what the trucks among them carry."""
    return [each for load in loads for each in (load, *cargo_of(world, load))]


def _has_stood_still(world: World, transport: Unit) -> bool:
    """Whether a truck or a ship is in the hex where it began the Game-Turn."""
    if fleet := world.find(Marker, transport.marker):
        return transport.is_naval and not (fleet.spent or clock.this_turn(world, fleet.moved_in))
    return transport.is_truck and not clock.this_turn(world, transport.entered_in)


def disembark(t: Table, load: Unit, hex: str, *, holds: bool = True, over_beach: bool = False) -> Unit:
    """Without `holds` the hex is still the enemy's."""
    for each in with_riders(t, [load]):
        t.change(
            each,
            formation=formation_on_landing(each.changed({"aboard": load.aboard}), over_beach=over_beach),
            air_landed_in=clock.turn(t) if _is_flown(load) else each.air_landed_in,
            beached_in=clock.turn(t) if over_beach else each.beached_in,
        )
    # A load that began the Game-Turn in a Transitional Hex may still leave it [Inter-Map Movement].
    was_there = geography.is_strategic(hex) and not over_beach and _has_stood_still(t, t.get(Unit, load.base))
    entered_in = load.entered_in if was_there else clock.moment(t)
    load = t.change(t.fresh(load), aboard="", base=NONE, hex=hex, entered_in=entered_in)
    if holds:
        occupy(t, [load], hex)
    news = f"{load.name} is unloaded{f' in {hex}' if hex else ''}."
    chores.give(
        t,
        markers.knowers(t, load),
        f"{load.name} is unloaded: put it {f'in {hex}' if hex else 'on the map'}.",
        RULE,
        news=news,
    )
    if holds:
        concealment.make_contact(t)
    _note_base(t, load, hex)
    return load


def take_back(t: Table, load: Unit) -> None:
    """What an airlifter still has aboard leaves the map with it, until a later Game-Turn [Reinforcements]."""
    t.change(load, aboard="", base=NONE, moved_in=clock.moment(t))
    t.tell(load.side, f"{load.name} goes back off the map.", "Reinforcements", "result")


def conclude(t: Table, aircraft: Unit) -> None:
    """A transport mission is concluded once nothing is aboard."""
    if not cargo_of(t, aircraft):
        t.change(aircraft, task="done")
