"""Trucks, ships and aircraft loading and unloading; paradrops and amphibious landings [Transport]."""

from collections.abc import Sequence
from typing import Any

from referee.engine.declare import action, procedure
from referee.engine.dice import D10
from referee.engine.fields import Fields, Values, choice, current, flag, pick, pick_many
from referee.engine.table import Table
from referee.engine.things import NONE, Id
from referee.engine.turns import during, in_phase
from referee.engine.words import titled
from referee.engine.world import View, World
from referee.rules.gulf_strike import (
    cargo,
    clock,
    combats,
    geography,
    ground_modes,
    ground_movement,
    nations,
    naval,
    zones,
)
from referee.rules.gulf_strike.cargo import HANDLING, OPEN_GROUND, RULE
from referee.rules.gulf_strike.hits import wound
from referee.rules.gulf_strike.printed import playing
from referee.rules.gulf_strike.units import USSR, Marker, Unit, cargo_of, ground_in, own, sighted
from referee.rules.strike import markers
from referee.rules.strike.track import modified
from referee.rules.strike.units import where

BEACHES = ("clear", "desert", "swamp", "city", "town")
LANDING = "Amphibious Landing"


def _is_amphibious(world: World, ship: Unit) -> bool:
    """The Soviet Trans unit in the Caspian makes one landing a game [Scenario 2]."""
    return ship.role in ("amph", "hc") or (playing(world, 2, 3) and ship.nation == USSR and not ship.beached_in)


def _handle(t: Table, transport: Unit) -> None:
    """Check and pay for loading or unloading a truck or a ship."""
    if transport.is_truck:
        reason = ground_modes.barred(t, transport)
        t.require(not reason, reason, RULE, public=True)
        t.require(
            ground_movement.points_left(t, [transport]) >= HANDLING, f"That takes {HANDLING} MP.", RULE, public=True
        )
        ground_movement.pay(t, [transport], HANDLING)
    elif transport.in_port:
        is_berthed = in_phase(t, "end") and transport.docked_in < clock.turn(t)
        t.require(is_berthed, "A ship loads and unloads in an End Stage that it began In Port.", RULE)
    else:
        t.require(_is_amphibious(t, transport), f"{transport.name} loads and unloads only In Port.", RULE)
        naval.exert(t, transport, HANDLING)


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
    _handle(t, transport)
    cargo.embark(t, [transport], t.each(Unit, units))


def _laden(view: View) -> list[Unit]:
    return [unit for unit in own(view) if cargo_of(view, unit)]


def _unload_form(view: View, chosen: Values) -> Fields:
    which = pick("unit", "Transport", _laden(view), refresh=True)
    if not (transport := view.find(Unit, current(which, chosen))):
        return [which]
    loads, hex = cargo_of(view, transport), where(view, transport)
    fields = [which, pick_many("units", "Unload", loads, default=[unit.id for unit in loads])]
    if transport.is_air:
        has_base = any(unit.type == "base" for unit in ground_in(view, hex, transport.side))
        ways = {"airfield": "Land at a friendly airfield", "field": "Land in the open", "drop": "Paradrop"}
        fields.append(choice("how", "How", ways, default="airfield" if has_base else "field"))
    return fields if transport.is_truck or transport.in_port else [*fields, geography.terrain_field(view, hex)]


@action(
    "unload",
    "Unload, land or drop",
    group="Transport",
    rules=[RULE, "Paradrop Procedure", LANDING],
    form=_unload_form,
    now=during("movement", "end", active=True),
    verb="Unload",
)
def unload(t: Table, unit: Id, units: Sequence[Id], how: str = "", terrain: str = "") -> None:
    transport, loads = t.get(Unit, unit), t.each(Unit, units)
    hex = where(t, transport)
    crowded = zones.overstacking(t, loads, hex, "") if hex else ""
    t.require(not crowded, crowded, "Stacking")
    if transport.is_air:
        (_drop if how == "drop" else _set_down)(t, transport, loads, hex, "" if how == "airfield" else terrain)
        return
    _handle(t, transport)
    if terrain:
        _storm(t, transport, loads, hex, terrain)
        return
    for each in loads:
        cargo.disembark(t, each, hex)


def _set_down(t: Table, aircraft: Unit, loads: Sequence[Unit], hex: str, terrain: str) -> None:
    """With no terrain it is at an airfield."""
    fit = OPEN_GROUND if aircraft.type == "helicopter" else () if aircraft.is_a("C-5") else ("clear",)
    if terrain:
        t.require(terrain in fit, f"{aircraft.name} cannot land in the open in {terrain} terrain.", RULE)
        t.require(not aircraft.aborted, "An aborted transport lands only at an airfield.", "Abort")
        t.require(not geography.site(t, hex).interdicted, f"{hex} is interdicted.", "Interdiction")
    is_clear = not (zones.enemies_beside(t, t.side, hex) or sighted(t, ground_in(t, hex, t.enemy(t.side))))
    t.require(is_clear or not (terrain or aircraft.is_a("C-5")), "An enemy unit is in or next to that hex.", RULE)
    t.change(aircraft, spent=aircraft.spent + HANDLING)
    for each in loads:
        cargo.disembark(t, each, hex)
    _conclude(t, aircraft)
    if terrain and aircraft.type == "helicopter" and not cargo_of(t, aircraft):
        markers.leave(t, aircraft)
        t.change(aircraft, base=NONE, hex=hex, mode="stranded", detected=False, task="", sorties=9)
        t.announce(f"{aircraft.name} stays in {hex or 'that hex'} until the next Game-Turn.", RULE, "board")


def _conclude(t: Table, aircraft: Unit) -> None:
    if not cargo_of(t, aircraft):
        t.change(aircraft, task="done")


def _jump(t: Table, terrain: str, fired_on: bool) -> str:
    ground = (2 if terrain.startswith("rough") else -1 if terrain in OPEN_GROUND else 0, terrain)
    total, working = modified(t.roll(D10, "paradrop"), [(3 * fired_on, "fired on"), ground])
    outcome = "safe" if total <= 5 else "hit" if total <= 9 else "lost"
    t.say(f"Paradrop {working}: {titled(outcome)}.", "Paradrop Procedure", "result")
    return outcome


@procedure(
    "paradrop",
    "Paradrop",
    ["Paradrop Procedure"],
    choice("terrain", "Terrain", OPEN_GROUND, default="clear"),
    flag("fired_on", "Air defense fired from the drop hex"),
)
def paradrop(t: Table, terrain: str, fired_on: bool) -> dict[str, Any]:
    return {"outcome": _jump(t, terrain, fired_on)}


def _drop(t: Table, aircraft: Unit, loads: Sequence[Unit], hex: str, terrain: str) -> None:
    flight = t.find(Marker, aircraft.marker)
    t.require(terrain in OPEN_GROUND, "A paradrop needs clear, desert or rough terrain.", "Paradrop Procedure")
    t.require(not aircraft.aborted, "An aborted transport cannot drop.", "Abort")
    t.require(all(unit.role == "airborne" for unit in loads), "Only airborne units jump.", "Paradrop Procedure")
    t.require(
        not any(u.is_assault for u in sighted(t, ground_in(t, hex, t.enemy(t.side)))),
        "Enemy troops hold that hex.",
        RULE,
    )
    for each in loads:
        is_cut = geography.site(t, hex).interdicted
        with t.among(t.everyone):
            outcome = _jump(t, terrain, bool(flight and flight.flak_in == (hex or "?")))
        each = cargo.disembark(t, each, hex, holds=outcome != "lost")
        wound(t, each, {"safe": 0, "hit": 1, "lost": 99}[outcome])
        if is_cut:
            t.change(each, spent=99, moved_in=clock.moment(t))
    _conclude(t, aircraft)


def _storm(t: Table, ship: Unit, loads: Sequence[Unit], hex: str, terrain: str) -> None:
    defenders = ground_in(t, hex, t.enemy(t.side))
    t.require(terrain in BEACHES, "A landing needs clear, desert, swamp, town or city terrain.", LANDING)
    troops = [unit for unit in loads if unit.is_assault]
    t.require(
        all(u.role in ("marine", "special-forces") for u in troops),
        "Only marines and special forces land over a beach.",
        LANDING,
    )
    if sighted(t, defenders):
        t.require(len(troops) == len(loads), "Only assault units land against the enemy.", LANDING)
        t.require(
            not clock.is_kept(t) or clock.attacker(t) == t.side,
            "In this stage you cannot declare combat.",
            combats.RULE,
        )
    t.change(ship, beached_in=clock.turn(t))
    landed = [t.change(cargo.disembark(t, each, hex, holds=not defenders), beached_in=clock.turn(t)) for each in loads]
    if defenders:
        nations.open_fire(t, landed[0], defenders[0])
        combats.declare(t, landed, defenders, terrain, landing=True, ship=ship.id)
