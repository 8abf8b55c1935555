"""The scenarios' set-up and special rules [Scenarios]."""

from collections.abc import Sequence

from referee.engine.dice import D10
from referee.engine.forms.fields import Values
from referee.engine.play.declare import step
from referee.engine.play.table import Table
from referee.engine.state.world import World
from referee.engine.things import Id
from referee.engine.timetable import Prerequisite
from referee.engine.words import count
from referee.rules.gulf_strike import detection
from referee.rules.gulf_strike.counters import clock, geography, nations
from referee.rules.gulf_strike.counters.pieces import IRAN, US, USSR
from referee.rules.gulf_strike.counters.printed import COUNCIL, FALLS_AT, playing, printed
from referee.rules.gulf_strike.counters.selection import alive, ground_in, in_play, names
from referee.rules.gulf_strike.counters.units import Unit
from referee.rules.gulf_strike.ground import assault, combats
from referee.rules.gulf_strike.naval import naval_movement
from referee.rules.gulf_strike.territory.bridges import set_bridge
from referee.rules.gulf_strike.territory.occupation import put_to_sea
from referee.rules.strike.counters import markers
from referee.rules.strike.counters.units import where

FRONTS = {"C16": "D15", "D17": "D18"}
"""Scenario 5: each hex of the Ethiopian offensive, and the hex that it presses."""
SOVIET_PORTS = ("B13", "C14", "H14")
SOVIET_AIRFIELD = "D16"
OFFENSIVE = "Ethiopia"


@step("start")
def set_up_scenario(t: Table, extras: Values) -> None:
    for a, b in printed(t).bridges:
        set_bridge(t, a, b, True)
    if playing(t, 5):
        ports = {unit.hex for unit in t.all(Unit) if unit.type == "port"}
        us, ussr = t.sides
        geography.mark(t, SOVIET_AIRFIELD, holder=ussr)
        for hex in FRONTS:
            t.add(Unit(side=ussr, name=f"Offensive at {hex}", type="installation", nation=OFFENSIVE, hex=hex))
        for side, nation, hex in (*((ussr, USSR, hex) for hex in SOVIET_PORTS), (us, US, geography.DIEGO_GARCIA)):
            if hex not in ports:
                t.add(Unit(side=side, name=f"Port {hex}", type="port", nation=nation, hex=hex))
    nations.enlist_all(t, [])
    # In a blind game nothing is detected until set-up is over, if the app can tell when that is.
    if not (t.blind and clock.is_kept(t)):
        find_shadow(t)
        detection.meet_at_start(t)


def _sets_up_underway(world: World, side: str, values: Values) -> str:
    if not playing(world, 1) or "units" not in values:
        return ""
    sailing = (ship for ship in in_play(world, side) if ship.in_port and ship.id not in values["units"])
    return next((f"{ship.name} starts In Port." for ship in sailing if ship.nation in COUNCIL), "")


def _leaves_station(world: World, side: str, values: Values) -> str:
    """In Port the cruiser could not follow."""
    docking = (ship for ship in alive(world, values.get("units", ())) if ship.shadows and not ship.in_port)
    return next((f"{ship.name} stays Underway with CV-63." for ship in docking if naval_movement.shadowed(world)), "")


COUNCIL_IN_PORT = Prerequisite(_sets_up_underway, "Scenario 1")
SHADOW_UNDERWAY = Prerequisite(_leaves_station, "Scenarios")


def find_shadow(t: Table, *, is_set_up: bool = False) -> None:
    """The cruiser in the hex of CV-63. If set-up ends with either hex unknown, it is the only one that may be."""
    carrier = naval_movement.shadowed(t) if playing(t, 1, 2, 3, 5) else None
    cruisers = [unit for unit in in_play(t) if (unit.nation, unit.role) == (USSR, "cg")]
    if not carrier or any(unit.shadows for unit in cruisers):
        return
    beside = [unit for unit in cruisers if where(t, unit) == where(t, carrier) != ""]
    unplaced = [unit for unit in cruisers if not (where(t, unit) and where(t, carrier))]
    if beside or (is_set_up and len(unplaced) == 1):
        t.change((beside or unplaced)[0], shadows=True)


@step("finish-set-up")
def finish_set_up(t: Table) -> None:
    if clock.turn(t) == 1:
        find_shadow(t, is_set_up=True)
        for hex in (*printed(t).objectives, *printed(t).straits):
            for unit in ground_in(t, hex):
                if unit.is_public(t):
                    geography.mark(t, hex, holder=unit.side)  # To occupy a hex is to control it [Victory Conditions].


@step("ethiopian-offensive", rules=["Scenario 5"])
def ethiopian_offensive(t: Table) -> None:
    for army in t.all(Unit) if playing(t, 5) else ():
        if (army.type, army.nation) != ("installation", OFFENSIVE) or army.hex not in FRONTS:
            continue
        t.change(army, hits=0)
        front = geography.site(t, FRONTS[army.hex])
        if front.pressure >= FALLS_AT:
            continue
        if army.hits >= FALLS_AT:
            t.announce(f"The offensive from {army.hex} is held.", "Scenario 5", "result")
            continue
        front = t.change(front, pressure=front.pressure + 1)
        t.announce(
            f"The offensive from {army.hex} gains: {front.name} has {count(front.pressure, 'Hit')}.",
            "Scenario 5",
            "board",
        )
        if front.pressure == FALLS_AT:
            t.announce(f"{front.name} has fallen, and is no longer a US base.", "Scenario 5", "result")
            for unit in in_play(t, t.sides[0]):
                is_parked = (
                    unit.is_air
                    and not unit.marker
                    and (unit.is_stranded or unit.base in {b.id for b in ground_in(t, front.name)})
                )
                if is_parked and where(t, unit) == front.name:
                    t.tell(unit.side, f"{unit.name} is lost with its airfield.", "Scenario 5", "result")
                    markers.eliminate(t, unit)
                elif unit.in_port and where(t, unit) == front.name:
                    t.tell(markers.knowers(t, unit), f"{unit.name} is forced out of port.", "Scenario 5", "board")
                    put_to_sea(t, unit)
            for unit in ground_in(t, front.name, t.sides[0]):
                markers.eliminate(t, unit)


@step("militia-incidents", rules=["Scenario 2"])
def militia_incidents(t: Table) -> None:
    for unit in in_play(t) if playing(t, 2, 3) else ():
        if unit.is_assault and (unit.nation, unit.quality) == (IRAN, "militia"):
            t.then_as(unit.side, militia_incident, unit=unit.id)


@step("militia-incident", rules=["Scenario 2"])
def militia_incident(t: Table, unit: Id) -> None:
    militia = t.get(Unit, unit)
    near = [] if militia.lost or geography.is_strategic(militia.hex) else geography.around(t, militia.hex)
    stacks = ([each for each in ground_in(t, hex) if each.nation == US] for hex in near)
    if not (victims := next(filter(None, stacks), None)):
        return
    with t.among(t.everyone):
        roll = t.roll(D10, "militia", subject=unit, prompt=f"{militia.name} attacks {names(victims)} on 5 or less")
        t.say(f"{militia.name} is next to US troops, and attacks on 1-5: rolled {roll}.", "Scenario 2")
    if roll <= 5:
        t.then(militia_attacks, unit=unit, victims=[each.id for each in victims])


@step("militia-attacks", rules=["Scenario 2"])
def militia_attacks(t: Table, unit: Id, victims: Sequence[Id]) -> None:
    militia = alive(t, [unit])
    if not (militia and (troops := alive(t, victims))):
        return
    hex = troops[0].hex
    if not (terrain := geography.terrain_of(t, hex)):
        field = geography.terrain_field(t, hex, amendable=False)
        terrain = t.ask(t.side, f"The terrain in {hex}", field, rule="Scenario 2")["terrain"]
    t.then(assault.resolve, combat=combats.declare(t, militia, troops, terrain, incident=True).id)
