"""Trucks, ships and aircraft loading and unloading [Transport]."""

from collections.abc import Sequence

from referee.engine.forms.fields import Fields, Values, choice, current, flag
from referee.engine.forms.unit_fields import pick, pick_many
from referee.engine.map import placement
from referee.engine.map.terrain import features
from referee.engine.play.declare import action, always, step
from referee.engine.play.table import Table
from referee.engine.play.turns import in_phase, is_active
from referee.engine.state.world import View, World
from referee.engine.things import NONE, Id
from referee.engine.timetable import Prerequisite
from referee.rules.gulf_strike.air import landing, missions, reactions
from referee.rules.gulf_strike.counters import clock, geography
from referee.rules.gulf_strike.counters.selection import alive, cargo_of, ground_in, in_play, own
from referee.rules.gulf_strike.counters.units import Marker, Unit
from referee.rules.gulf_strike.ground import amphibious, cargo, move_costs, paradrop
from referee.rules.gulf_strike.ground.amphibious import LANDING, is_amphibious
from referee.rules.gulf_strike.ground.cargo import HANDLING, RULE
from referee.rules.gulf_strike.naval import naval_movement, ports
from referee.rules.gulf_strike.territory import alliances, ground_modes, zones
from referee.rules.strike.counters import markers
from referee.rules.strike.counters.units import where


def _not_under_way(world: World, side: str, values: Values) -> str:
    if not (transport := world.find(Unit, values.get("unit"))):
        return ""
    if transport.is_truck:
        return ground_modes.barred(world, transport, for_transport=True)
    if transport.in_port:
        return _NOT_BERTHED
    return "" if transport.is_air or is_amphibious(world, transport) else f"{transport.name} must be In Port for that."


def _not_berthed(world: World, side: str, values: Values) -> str:
    transport = world.find(Unit, values.get("unit"))
    if not transport or (transport.in_port and transport.docked_in < clock.turn(world)):
        return ""
    return _NOT_BERTHED if transport.is_naval else "Trucks and aircraft load and unload in a Movement Segment."


_NOT_BERTHED = "A ship loads and unloads in an End Stage that it began In Port."
UNDER_WAY = Prerequisite(_not_under_way, RULE)
BERTHED = Prerequisite(_not_berthed, RULE)


def _handle(t: Table, transport: Unit) -> None:
    """Pay for loading or unloading a truck or a ship. In Port it is free."""
    if transport.is_truck:
        t.require(move_costs.points_left(t, [transport]) >= HANDLING, f"That takes {HANDLING} MP.", RULE, public=True)
        move_costs.pay(t, [transport], HANDLING)
    elif not transport.in_port:
        naval_movement.exert(t, transport, HANDLING)


def _has_port(world: World, ship: Unit, hex: str) -> bool:
    """A friendly one: among its side's units, or else painted and not known to be closed to it."""
    listed = world.select(Unit).having(lambda unit: unit.type == "port")
    if known := [port for port in listed if port.hex == hex and (port.side == ship.side or not port.is_hidden(world))]:
        return any(port.side == ship.side and not port.lost for port in known)
    is_closed = geography.holder(world, hex) == world.enemy(ship.side) or alliances.closed_to(world, [ship], hex)
    return "port" in (features(world, hex) or ()) and not is_closed


def _has_airbase(world: World, side: str, hex: str) -> bool:
    return any(unit.type == "base" for unit in ground_in(world, hex, side))


def _load_form(view: View, chosen: Values) -> Fields:
    able = [u for u in own(view) if u.is_truck or (u.is_naval and (u.lift or u.role in ("amph", "hc", "trans")))]
    which = pick("unit", "Transport", able, refresh=True)
    transport = view.find(Unit, current(which, chosen))
    return [which, pick_many("units", "Load", cargo.waiting_for(view, transport))] if transport else [which]


@action("load", "Load a truck or ship", group="Transport", rules=[RULE], form=_load_form, undo="free", verb="Load")
def load(t: Table, unit: Id, units: Sequence[Id]) -> None:
    transport = t.get(Unit, unit)
    is_fresh = not transport.is_truck or transport.entered_in != clock.moment(t) or not clock.is_kept(t)
    t.require(is_fresh, "A truck loads where it began the segment.", RULE, public=True)
    hex = where(t, transport)
    terrain = geography.terrain_of(t, hex)
    if terrain and transport.is_naval and not (transport.in_port or _has_port(t, transport, hex)):
        amphibious.require_beach(t, terrain)
    _handle(t, transport)
    cargo.embark(t, [transport], t.each(Unit, units))


def _laden(view: View) -> list[Unit]:
    holders = {unit.base for unit in view.mine(Unit).having(lambda unit: unit.aboard and not unit.lost)}
    return [unit for unit in own(view) if unit.id in holders] if holders else []


def _unload_form(view: View, chosen: Values) -> Fields:
    which = pick("unit", "Transport", _laden(view), refresh=True)
    if not (transport := view.find(Unit, current(which, chosen))):
        return [which]
    loads = cargo_of(view, transport)
    hex = where(view, transport)
    fields = [which, pick_many("units", "Unload", loads, default=[unit.id for unit in loads])]
    if transport.is_air:
        has_base = _has_airbase(view, transport.side, hex)
        ways = {"airfield": "Land at a friendly airfield", "field": "Land in the open", "drop": "Paradrop"}
        fields.append(choice("how", "How", ways, default="airfield" if has_base else "field"))
    elif transport.is_naval and not transport.in_port:
        is_port = _has_port(view, transport, hex) and not ground_in(view, hex, view.enemy(transport.side))
        fields.append(flag("quay", "In a friendly port, not over a beach", default=is_port, more=not is_port))
        fields += amphibious.defender_fields(view, hex)
    return fields if transport.is_truck or transport.in_port else [*fields, geography.terrain_field(view, hex)]


def _is_due_back(world: World, aircraft: Unit) -> bool:
    """It is a helicopter that landed in the open in the last Game-Turn [Airmobile Transport]."""
    return 0 < aircraft.air_landed_in == clock.turn(world) - 1 and clock.stage(world) == 1


def _recall(helicopter: Unit) -> str:
    return f"{helicopter.name} must fly back to an airfield in this Action Stage."


def warn_of_strays(t: Table) -> None:
    """At Done, in the one segment in which they can fly back."""
    if in_phase(t, "movement"):
        for side in (side for side in t.sides if is_active(t, side) and (t.settings.solo or side == t.side)):
            for unit in in_play(t, side).having(lambda unit: unit.is_stranded):
                t.require(not _is_due_back(t, unit), _recall(unit), RULE)


def _check_touchdown(t: Table, aircraft: Unit, loads: Sequence[Unit], hex: str, terrain: str) -> None:
    """With no terrain it is at an airfield."""
    landing.check_field(t, aircraft, hex, terrain)
    closed = alliances.closed_to(t, [aircraft], hex)
    t.require(not closed, closed, alliances.RULE)
    flight = t.find(Marker, aircraft.marker)
    left = missions.fuel(aircraft, flight) if flight else None
    t.require(left is None or left >= HANDLING, f"{aircraft.name} lacks the {HANDLING} MP to unload.", RULE)
    landings = aircraft.spent // HANDLING - 1  # It has paid as much to load.
    t.require(not aircraft.is_airlifter or landings < 2, f"{aircraft.name} has landed twice.", "Reinforcements")
    if not terrain:
        is_lost = geography.holder(t, hex) == t.enemy(t.side) and not _has_airbase(t, t.side, hex)
        t.require(not is_lost, f"The enemy holds the airfield in {hex}.", RULE)
    elif aircraft.type == "helicopter":
        t.require(not _is_due_back(t, aircraft), _recall(aircraft), RULE)
        is_emptied = len(loads) == len(cargo_of(t, aircraft))
        t.require(is_emptied, "A helicopter that lands in the open stays there: unload all that it carries.", RULE)


@action(
    "unload",
    "Unload or drop",
    group="Transport",
    rules=[RULE, "Paradrop Procedure", LANDING],
    form=_unload_form,
    now=always,
    either_amends=True,
    verb="Unload",
)
def unload(
    t: Table,
    unit: Id,
    units: Sequence[Id],
    how: str = "",
    terrain: str = "",
    quay: bool = False,
    against: Sequence[Id] = (),
) -> None:
    transport = t.get(Unit, unit)
    loads = t.each(Unit, units)
    hex = where(t, transport)
    terrain = "" if how == "airfield" or quay else terrain
    is_turned_back = transport.is_airlifter and transport.aborted
    t.require(not is_turned_back, f"{transport.name} has aborted, and must leave the map.", "Reinforcements")
    cargo.check_arrival(t, loads, hex, over_beach=bool(terrain) and transport.is_naval)
    if quay:
        ports.require_port(t, [transport], hex)
    for each in loads:
        reason = placement.fault(t.known_to(t.side), hex, each)
        # A landing is made against the enemy, and a drop may be, so each of those has its own rule for that.
        is_opposed = terrain and (how == "drop" or transport.is_naval) and geography.is_land(t, hex)
        t.require(not reason or is_opposed, reason, RULE)
    if how == "drop":
        paradrop.check(t, transport, loads, hex, terrain)
    elif transport.is_air:
        _check_touchdown(t, transport, loads, hex, terrain)
    else:
        _handle(t, transport)
        if terrain:
            amphibious.check_beach(t, loads, hex, terrain, against)
    marker = t.find(Marker, transport.marker)
    if marker and terrain and not t.option("hidden_ground"):
        reactions.before_attack(t, marker)
    elif marker:
        reactions.invite(t, marker)
    t.then(put_down, unit=unit, units=units, how=how, terrain=terrain, hits=transport.hits, against=against)


def _finds_enemy(t: Table, transport: Unit, hex: str, how: str, terrain: str) -> bool:
    """Unloading is checked on what the side knows. Hidden units that prove to forbid it are shown."""
    if transport.is_truck or (transport.is_naval and terrain):
        return False  # A beach may be stormed.
    needs_room = transport.is_air and how != "drop" and landing.needs_room(transport, terrain)
    return zones.find_hidden(t, transport.side, hex, beside=needs_room, assault_only=how == "drop")


@step("put-cargo-down", rules=[RULE])
def put_down(
    t: Table, unit: Id, units: Sequence[Id], how: str, terrain: str, hits: int, against: Sequence[Id] = ()
) -> None:
    """`hits` are those that the transport had before the enemy's chance at it."""
    transport = t.get(Unit, unit)
    loads = alive(t, units)
    hex = where(t, transport)
    if transport.lost or not loads:
        return
    if transport.is_air and (terrain or transport.is_airlifter) and transport.hits > hits:
        t.say(f"{transport.name} aborts with its load aboard.", "Abort", "result")
    elif _finds_enemy(t, transport, hex, how, terrain):
        t.tell(transport.side, f"The enemy is too near {hex}: {transport.name} keeps its load.", RULE, "result")
    elif how == "drop":
        paradrop.drop(t, transport, loads, hex, terrain)
    elif transport.is_air:
        _set_down(t, transport, loads, hex, terrain)
    elif terrain:
        amphibious.storm(t, transport, loads, hex, terrain, against)
    else:
        if transport.is_naval and not transport.in_port:
            t.change(transport, beached_in=clock.turn(t))  # That too is the Soviet Trans's one landing [Scenario 2].
        for each in loads:
            cargo.disembark(t, each, hex)


def _set_down(t: Table, aircraft: Unit, loads: Sequence[Unit], hex: str, terrain: str) -> None:
    t.change(aircraft, spent=aircraft.spent + HANDLING)
    for each in loads:
        cargo.disembark(t, each, hex)
    cargo.conclude(t, aircraft)
    if terrain and aircraft.type == "helicopter" and not cargo_of(t, aircraft):
        markers.leave(t, aircraft)
        t.change(aircraft, base=NONE, hex=hex, mode="stranded", detected=False, task="", sorties=9)
        t.change(aircraft, air_landed_in=clock.turn(t))
        t.announce(f"{aircraft.name} stays in {hex or 'that hex'} until the next Game-Turn.", RULE, "board")
    else:
        landing.drop_from_sight(t, aircraft)
