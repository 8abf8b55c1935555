"""Contaminated hexes, and the wind that moves them [18.2.3, 18.2.4, 30.4]."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from referee.engine.dice import D10
from referee.engine.forms.fields import choice, flag
from referee.engine.hexes import is_lettered, neighbours
from referee.engine.play.declare import procedure, step
from referee.engine.play.table import Table
from referee.engine.steps import Option
from referee.engine.things import NONE, Id, Public, Thing
from referee.rules.red_strike.battlefield.air_bases import based_at
from referee.rules.red_strike.counters.units import Unit
from referee.rules.red_strike.counters.units import stack as under
from referee.rules.red_strike.politics.escalation import (
    Cloud,
    expose,
    exposed,
    ground_aircraft,
    has_nbc,
    irradiate,
    stacks_of,
)
from referee.rules.strike.counters.units import Marker

SPREADING = Option(flag("spreading_fallout", "Fallout spreads and stays [30.4]"), "Optional rules")
HITS, PROTECTED_HITS = 3, 1
DRIFTS = 2
"""End Stages in which a marker drifts, after the one in which it is flipped."""


@dataclass(frozen=True, kw_only=True)
class WindRose(Public):
    kind = "wind-rose"

    sides: dict[str, int] = field(default_factory=dict)
    """For each direction learned so far, which of a hex's neighbours it leads to."""


@dataclass(frozen=True, kw_only=True)
class Dusting(Thing):
    """Fallout has reached a base. It is checked after sorties are reset [19], so it costs those of the next turn."""

    kind = "dusting"

    base: Id = NONE


@step("ground-dusted-bases", rules=["18.2.4", "19"])
def ground_dusted_bases(t: Table) -> None:
    dusted = list(t.all(Dusting))
    for each in dusted:
        t.remove(each)
    ground_aircraft(t, t.remaining(Unit, dict.fromkeys(each.base for each in dusted)), "18.2.4")


@step("contaminate", rules=["11.1.4", "18.2.3"])
def contaminate(t: Table, units: Sequence[Id], hex: str = "") -> None:
    """Troops that pass through `hex` have the NBC support that reaches them there, wherever they end."""
    if stack := [unit.changed({"hex": hex or unit.hex}) for unit in t.remaining(Unit, units) if not unit.lost]:
        t.then(irradiate, units=units, hits=PROTECTED_HITS if has_nbc(t, stack) else HITS)


@step("enter-contaminated-hex", rules=["11.1.4"])
def enter_contaminated_hex(t: Table, units: Sequence[Id], hex: str) -> None:
    """Troops that a sea transport has carried there took their hits with it [17.10]."""
    carried = [unit for unit in t.remaining(Unit, units) if unit.carried_in]
    for unit in carried:
        t.change(unit, carried_in=False)
    if not carried and any(cloud.hex == hex for cloud in t.all(Cloud)):
        t.tell(t.get(Unit, units[0]).side, f"{hex} is contaminated: hits, and 2 more MP to enter.", "11.1.4", "notice")
        t.then(contaminate, units=units, hex=hex)


@step("sail-into-contamination", rules=["18.2.2", "18.2.3"])
def sail_into_contamination(t: Table, marker: Id) -> None:
    fleet = t.find(Marker, marker)
    if fleet and fleet.domain == "naval" and any(cloud.hex == fleet.hex for cloud in t.all(Cloud)):
        t.tell(fleet.side, f"{fleet.hex} is contaminated: {fleet.name} takes hits.", "18.2.3", "notice")
        expose(t, contaminate, under(t, fleet))


def wind(t: Table, spreading: bool, side: str = "", hex: str = "") -> int | None:
    """The wind-rose's number, or None in a calm."""
    prompt = f"the contamination{f' in {hex}' if hex else ''} drifts by the wind-rose on 1 to 6"
    roll = t.roll(D10, "wind", side, subject=hex, prompt=prompt)
    direction = None
    if roll <= 6:
        direction = roll  # [18.2.4]
    elif spreading:
        direction = 1  # [30.4]
    t.say(f"Wind, rolled {roll}: {f'direction {direction}' if direction else 'calm'}.", "18.2.4", "working")
    return direction


@procedure("fallout", "Fallout", ["18.2.4", "30.4"], flag("spreading", "Fallout spreads and stays"))
def fallout(t: Table, spreading: bool) -> dict[str, Any]:
    return {"direction": wind(t, spreading)}


def _downwind(t: Table, cloud: Cloud, direction: int) -> str:
    """The wind-rose is on the map, so each direction is asked for once."""
    if not cloud.hex:
        return ""
    around = neighbours(cloud.hex, t.grid(cloud.hex))
    rose = t.one(WindRose)
    key = f"{direction} strategic" if is_lettered(cloud.hex) else str(direction)
    whole = len(around) == 6
    if whole and key in rose.sides:
        return around[rose.sides[key]]
    title = f"Which hex does wind {direction} blow {cloud.hex} into?"
    options = {hex: hex for hex in sorted(around)}
    hex = t.ask(cloud.side, title, choice("hex", "Hex", options), rule="18.2.4", help="See the map's wind-rose.")["hex"]
    if whole:
        t.change(rose, sides=rose.sides | {key: around.index(hex)})
    return str(hex)


@step("drift", rules=["18.2.4", "30.4"])
def drift(t: Table, cloud: Id) -> None:
    marker = t.get(Cloud, cloud)
    spreading = t.option("spreading_fallout")
    with t.among(t.everyone):
        direction = wind(t, spreading, marker.side, marker.hex)
    marker = t.change(marker, age=marker.age + 1, settled=spreading)
    if direction:
        hex = _downwind(t, marker, direction)
        place = hex or f"the next hex in direction {direction}"
        if spreading:
            t.add(Cloud(side=marker.side, hex=hex, age=marker.age))
            t.announce(f"Add a Nuclear Contamination marker in {place}.", "30.4", "board")
        else:
            origin = f" in {marker.hex}" if hex else ""
            t.announce(f"The contamination{origin} drifts to {place}.", "18.2.4", "board")
            marker = t.change(marker, hex=hex)
        for base in (unit for unit in exposed(t, hex) if unit.type == "base" or based_at(t, unit)):
            t.add(Dusting(side=base.side, base=base.id))
        # Ships come first, since the fallout may kill the NBC unit that protects them.
        for stack in reversed(stacks_of(t, exposed(t, hex))):
            expose(t, contaminate, stack)
    if marker.age > DRIFTS and not spreading:
        t.remove(marker)
        origin = f" from {marker.hex}" if marker.hex else ""
        t.announce(f"Remove that Nuclear Contamination marker{origin}.", "18.2.4", "board")


@step("check-fallout", rules=["18.2.3", "18.2.4"])
def check_fallout(t: Table) -> None:
    for cloud in t.all(Cloud):
        if not cloud.age:
            t.change(cloud, age=1)
            place = f" in {cloud.hex}" if cloud.hex else ""
            t.announce(f"Flip the Nuclear Attack marker{place}.", "18.2.3", "board")
        elif not cloud.settled:
            t.then(drift, cloud=cloud.id)
