"""Units that wait off the map, and how they come on [12].

A row of an order of battle with `arrives` is not a unit yet, so no rule and no picker has to leave it out.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from referee.engine.forms.fields import Fields, Values, text
from referee.engine.play.table import Table
from referee.engine.play.turns import Turn
from referee.engine.state.world import View, World
from referee.engine.things import Card, Thing
from referee.engine.words import slug
from referee.rules.red_strike.battlefield.air_bases import lose_sorties
from referee.rules.red_strike.counters.units import Unit
from referee.rules.strike.counters.units import AIR_TYPES

_WAY = r"(?:C ?[0-9]{1,2}|P ?[1-6]|L(?:OC)? ?[1-4]|TU?)"
_TURN = r"(?:GT ?)?[1-9][0-9]?"
_DASH = r" ?[-–/ ] ?"
COLUMNS: Fields = (
    text(
        "arrives",
        "Arrives",
        optional=True,
        more=True,
        pattern=rf"special|{_TURN}(?:\.0|{_DASH}{_WAY})?|{_WAY}{_DASH}{_TURN}",
        help="Write GT4, GT6-C3 (convoy), P1-GT5 (POMCUS), GT3-L2 (WP line), GT2-T (territorial) or special.",
    ),
    text("replaces", "Upgrades", optional=True, more=True, help="The unit whose counter it replaces on arrival."),
)
WAYS = {"C": "convoy", "P": "pomcus", "L": "line", "T": "territorial"}


@dataclass(frozen=True, kw_only=True)
class Reinforcement(Thing):
    kind = "reinforcement"

    row: dict[str, Any] = field(default_factory=dict)
    """Its row of the order of battle."""
    due: int = 0
    """Its game turn; 0 for one that a card or a scenario rule must release."""
    way: str = ""
    number: int = 0
    """Of its convoy, POMCUS site or line of communication."""
    replaces: str = ""
    sailing: bool = False
    """Aboard a convoy on the map, so not due by the schedule."""

    @property
    def entry(self) -> str:
        ways = {"convoy": "convoy", "pomcus": "POMCUS", "line": "line"}
        via = f"{ways[self.way]} {self.number}" if self.number else self.way
        upgrade = f"upgrades {self.replaces}" if self.replaces else ""
        return " · ".join(filter(None, (self.row.get("base") or self.row.get("hex"), via, upgrade)))

    def card(self, view: View) -> Card:
        if self.sailing:
            when = "at sea"
        elif self.due:
            when = f"GT {self.due}"
        else:
            when = "special"
        return Card(self.name, " · ".join(filter(None, (when, self.entry))), "Reinforcements")


def read_code(code: str) -> tuple[int, str, int]:
    """The turn, way and number in a code such as `GT6-C3` or `P1-GT5`."""
    code = code.upper().replace("SPECIAL", "").replace("GT", " ")
    way = re.search(r"([CPL])(?:OC)? ?([0-9]+)|T", code)
    turn = re.search(r"[0-9]+", code.replace(way[0], "", 1) if way else code)
    due = int(turn[0]) if turn else 0
    if not way:
        return due, "", 0
    return due, WAYS[way[0][0]], int(way[2] or 0)


def hold_back(t: Table, rows: Sequence[Values]) -> list[Values]:
    """Schedule the rows that arrive later, and return those that start on the map."""
    present: list[Values] = []
    for row in rows:
        counter = {name: value for name, value in row.items() if name not in ("arrives", "replaces")}
        if not row.get("arrives"):
            present.append(counter)
            continue
        due, way, number = read_code(row["arrives"])
        kept = {name: value for name, value in counter.items() if value not in (None, "", ())}
        waiting = Reinforcement(side=row["side"], name=row["name"], row=kept, due=due, way=way, number=number)
        t.add(waiting.changed({"replaces": row.get("replaces") or ""}))
    return present


def aboard(world: World, convoy: int) -> list[Reinforcement]:
    return [each for each in world.all(Reinforcement) if (each.way, each.number) == ("convoy", convoy)]


def due_now(world: World, side: str) -> list[Reinforcement]:
    turn = world.one(Turn).number
    return [each for each in world.all(Reinforcement, side) if 0 < each.due <= turn and not each.sailing]


def homes(world: World, waiting: Reinforcement) -> list[Unit]:
    """The bases, lost ones too, at which an aircraft is due: by name, or else by hex [4.1]."""
    units = world.all(Unit, waiting.side)
    if name := waiting.row.get("base"):
        return [unit for unit in units if (unit.is_base or unit.type == "ground") and slug(unit.name) == slug(name)]
    return [unit for unit in units if unit.type == "base" and unit.hex and unit.hex == waiting.row.get("hex")]


def is_homeless(world: World, waiting: Reinforcement) -> bool:
    """An aircraft whose base is lost, and for which its owner must name another [6.3]."""
    bases = homes(world, waiting) if waiting.row["type"] in AIR_TYPES else []
    return bool(bases) and all(base.lost for base in bases)


def aircraft_last(arrivals: Iterable[Reinforcement]) -> list[Reinforcement]:
    """An aircraft's base may be a unit that comes with it."""
    return sorted(arrivals, key=lambda each: each.row["type"] in AIR_TYPES)


def arrive(t: Table, waiting: Reinforcement, /, **changes: Any) -> Unit:
    """Make it a unit. `changes` replace values of its row, such as `hex`."""
    t.remove(waiting)
    t.game.add_units(t, [waiting.row | changes])
    unit = t.all(Unit, waiting.side)[-1]
    if waiting.way == "convoy":
        unit = t.change(unit, disembarked_in=t.one(Turn).number)  # [8.1]
    # An aircraft has used a sortie to get here [6.3].
    return lose_sorties(t, unit) if unit.is_air else unit


def write_off(t: Table, waiting: Reinforcement) -> Unit | None:
    """It is lost before it arrives. An HQ stays as a lost unit, since the chain of command runs through it [2.2]."""
    if waiting.row.get("role") != "hq" or waiting.replaces:
        t.remove(waiting)
        return None
    return t.change(arrive(t, waiting, hex=""), lost=True, never_arrived=True)
