"""The two reinforcements that have rules of their own: the 7th MAB, and Iran's militia brigades [Scenarios]."""

import re
from dataclasses import dataclass

from referee.engine.forms.fields import Fields, Values, choices, flag, hex_field, number
from referee.engine.map import placement
from referee.engine.play.declare import action, step
from referee.engine.play.table import Table
from referee.engine.state.world import View, World
from referee.engine.things import Id, Thing
from referee.rules.gulf_strike import detection
from referee.rules.gulf_strike.bookkeeping.forces import Reinforcement, arrive, bring_in
from referee.rules.gulf_strike.counters import clock, geography, nations
from referee.rules.gulf_strike.counters.geography import DIEGO_GARCIA
from referee.rules.gulf_strike.counters.options import ground_war
from referee.rules.gulf_strike.counters.pieces import IRAN, US
from referee.rules.gulf_strike.counters.printed import CITIES, playing
from referee.rules.gulf_strike.counters.selection import ground_in, in_play, sighted
from referee.rules.gulf_strike.counters.units import Unit
from referee.rules.gulf_strike.ground import cardboard
from referee.rules.gulf_strike.naval import ports
from referee.rules.gulf_strike.territory.occupation import occupy
from referee.rules.strike.counters import markers

RULE = "Scenarios"
DUE, MILITIA = 3, 16
_COUNTER = "See its counter. You can also correct the unit later."


@dataclass(frozen=True, kw_only=True)
class Prepositioning(Thing):
    """What the US player knows of the 7th MAB."""

    kind = "prepositioning"

    waiting: bool = True


def _is_waiting(world: World, side: str) -> bool:
    """An order of battle that lists the brigade brings it in itself."""
    if not (playing(world, 1, 2, 3) and nations.nation(world, US, side) and world.one(Prepositioning, side).waiting):
        return False
    listed = (*world.all(Unit, side), *world.all(Reinforcement, side))
    return not any(re.search(r"\b7(th)? ?MAB\b", each.name, re.IGNORECASE) for each in listed)


def _is_held(t: Table, hex: str) -> bool:
    """Hidden units that prevent an arrival are found by it."""
    if found := ground_in(t, hex, t.enemy(t.side)):
        markers.reveal(t, found, RULE)
        t.say(f"The enemy is in {hex}, so nothing arrives there.", RULE, "result")
    return bool(found)


def _landing_form(view: View, chosen: Values) -> Fields:
    return [
        hex_field(label="Port", default=DIEGO_GARCIA),
        flag("line", "A Supply Line joins it to S22", default=True, help="20 Strategic Hexes, unmined and unwatched."),
        number("strength", "The brigade's strength", 1, optional=True, help=_COUNTER),
        number("aa", "Its air defense's AA", optional=True),
    ]


@action(
    "land-7th-mab",
    "Bring in the 7th MAB",
    group="Forces",
    rules=[RULE],
    form=_landing_form,
    when=lambda view: ground_war(view) and clock.turn(view) >= DUE and _is_waiting(view, view.viewer),
    now=lambda view: not cardboard.plays_light(view, view.viewer),
    undo="free-at-table",
    verb="Bring in",
    help="With its air defense and a truck. They are lost if the Supply Head is lost first.",
)
def land_7th_mab(t: Table, hex: str, line: bool, strength: int | None, aa: int | None) -> None:
    t.require(line, "It needs a Supply Line from S22 to the port.", RULE)
    for ship in sighted(t, (unit for unit in in_play(t, t.enemy(t.side)) if unit.is_naval)):
        t.require(not detection.covers(t, ship, "surface", hex), f"{ship.name} has {hex} in Detection Range.", RULE)
    counters: list[Values] = [
        {"name": "7th MAB", "role": "marine", "strength": strength},
        {"name": "7 Air Defense", "role": "air-defense", "size": "battalion", "aa": aa},
        {"name": "7th MAB Truck", "role": "truck", "lift": "brigade"},
    ]
    rows = [{**counter, "side": t.side, "type": "ground", "nation": US, "hex": hex} for counter in counters]
    units = [Unit(**row) for row in rows]
    ports.require_port(t, units, hex)
    placement.check(t, hex, units, rule=RULE)
    if not _is_held(t, hex):
        t.change(t.one(Prepositioning, t.side), waiting=False)
        arrive(t, bring_in(t, rows))


@step("forfeit-7th-mab", rules=[RULE])
def forfeit_7th_mab(t: Table, unit: Id) -> None:
    head = t.get(Unit, unit)
    if head.type == "supply-head" and _is_waiting(t, head.side):
        t.change(t.one(Prepositioning, head.side), waiting=False)
        t.tell(head.side, "The 7th MAB, its air defense and its truck will never arrive.", RULE, "result")


@step("special-arrivals", rules=[RULE])
def offer_arrivals(t: Table) -> None:
    for side in t.sides if clock.turn(t) == DUE else ():
        if _is_waiting(t, side):
            t.tell(side, "From now on the 7th MAB may arrive in a port with a Supply Line to S22.", RULE, "notice")
        if playing(t, 2, 3) and nations.nation(t, IRAN, side):
            t.then_as(side, raise_militia)


@step("raise-militia", rules=["Scenario 2"])
def raise_militia(t: Table) -> None:
    enemy = t.enemy(t.side)
    rule = "Scenario 2"
    free = {
        hex: f"{name} {hex}"
        for hex, name in CITIES.items()
        if geography.holder(t, hex) != enemy and not sighted(t, ground_in(t, hex, enemy))
        if all(unit.nation != US for unit in ground_in(t, hex, t.side))  # They never stack with Iranians.
    }
    is_listed = any(each.row.get("quality") == "militia" for each in t.all(Reinforcement, t.side))
    if is_listed or not ground_war(t) or cardboard.plays_light(t, t.side):
        t.say(f"Place a militia brigade in each city that Iran holds, up to {MILITIA}: now or never.", rule, "board")
    elif free:
        answer = t.ask(
            t.side,
            "Iran raises a militia brigade in each city that it holds",
            choices("cities", "Cities", free, high=MILITIA, optional=True, default=list(free)[:MILITIA]),
            number("strength", "Strength of each", 1, optional=True, help=_COUNTER),
            number("ma", "Movement Allowance", optional=True),
            rule=rule,
            help=f"There are {MILITIA}. Those not placed now are lost.",
            waiting="Iran is raising its militia.",
        )
        counter = {"side": t.side, "type": "ground", "role": "infantry", "nation": IRAN, "quality": "militia"}
        counter |= {"strength": answer["strength"], "ma": answer["ma"]}
        cities = (hex for hex in answer["cities"] if not _is_held(t, hex))
        rows = [{**counter, "name": f"{CITIES[hex]} Militia Brigade", "hex": hex} for hex in cities]
        for brigade in bring_in(t, rows, "raises"):
            occupy(t, [brigade], brigade.hex)
