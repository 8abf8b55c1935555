"""What a side is asked about a stack, and the counters that the answer describes. Those are never stored."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from referee.engine.errors import Invalid
from referee.engine.forms.fields import Field, Values, choice, flag, number, text
from referee.engine.state.world import World
from referee.engine.things import Id
from referee.rules.gulf_strike.counters.nations import SOVIET_SOURCES, Nation
from referee.rules.gulf_strike.counters.pieces import CONTACT, FORMATIONS, QUALITIES, USSR
from referee.rules.gulf_strike.counters.units import Unit
from referee.rules.gulf_strike.ground.combats import PASSIVE
from referee.rules.strike import ledger

ASSAULT_UNITS = {
    "armor_divisions": ("Armor divisions", "Armor division", "armor", "division"),
    "divisions": ("Other divisions", "Division", "infantry", "division"),
    "armor": ("Smaller armor units", "Armor unit", "armor", "brigade"),
    "others": ("Other smaller units", "Unit", "infantry", "brigade"),
    "engineers": ("Engineers", "Engineer unit", "engineer", "brigade"),
}
"""The columns of the supply cost, and engineers: the field's label, then each one's name, role and size."""
SUPPORT_UNITS = {"artillery": ("Artillery", "artillery"), "support": ("Support unit", "hq")}
_STRENGTHS = r"[1-9]\d?([ ,+]+[1-9]\d?){0,11}[ ,+]*"


def _suppliers(world: World, side: str) -> list[str]:
    """Nations at war first, and of the Soviet sources the richest."""
    sources = sorted((f"{USSR} {s}" for s in SOVIET_SOURCES), key=lambda s: -ledger.pool_of(world, side, s).points)
    nations = sorted((each for each in world.all(Nation, side) if each.name), key=lambda each: not each.active)
    return [name for each in nations for name in (sources if each.name == USSR else [each.name])]


def fields(world: World, side: str, *, attacking: bool) -> list[Field]:
    formations = {id: name for id, name in FORMATIONS.items() if not (attacking and id in PASSIVE)}
    found = [
        text(name, label, optional=True, pattern=_STRENGTHS, more=name == "engineers", amendable=True)
        for name, (label, *_) in ASSAULT_UNITS.items()
    ]
    found[0] = replace(found[0], help="Each counter's strength, like 12 12 8. Mechanized units are armor.")
    found += [
        number("artillery", "Artillery units", 0, 9, default=0, amendable=True),
        choice("formation", "Formation", formations, default=CONTACT, amendable=True),
        choice("quality", "Lowest Troop Quality", QUALITIES, default="line", amendable=True),
        flag("cut_off", "Its Supply Line is cut", amendable=True, more=True),
    ]
    if suppliers := _suppliers(world, side):
        options = {name: name for name in suppliers}
        found.append(choice("supplier", "Supplied by", options, default=suppliers[0], hidden=len(options) == 1))
    if attacking:
        found.append(flag("across", "It attacks across a river", amendable=True))
        found.append(flag("another", "Another stack joins in", help="In another formation, nation or side of a river."))
    else:
        found.append(number("support", "HQs and other support units", 0, 9, default=0, amendable=True, more=True))
    return found


def marked(fields: Sequence[Field], mark: str, whose: str) -> list[Field]:
    """An amendment lists the fields of every stack, so those after the first say whose they are."""
    return [replace(each, name=f"{mark}_{each.name}", label=f"{whose}: {each.label}") for each in fields]


def unmarked(answer: Values, mark: str) -> dict[str, Any]:
    return {name.removeprefix(f"{mark}_"): value for name, value in answer.items()}


def _rows(stack: Values) -> Iterator[dict[str, Any]]:
    for key, (_, name, role, size) in ASSAULT_UNITS.items():
        for strength in re.findall(r"\d+", stack[key]):
            yield {"name": name, "role": role, "size": size, "strength": int(strength)}
    for key, (name, role) in SUPPORT_UNITS.items():
        yield from ({"name": name, "role": role, "size": "brigade"} for _ in range(stack.get(key, 0)))


def counters(side: str, stack: Values, mark: str = "") -> list[Unit]:
    supplier = stack.get("supplier", "")
    is_soviet = supplier.startswith(USSR)
    common = {
        "side": side,
        "type": "ground",
        "nation": USSR if is_soviet else supplier,
        "source": supplier[-1] if is_soviet else "",
        "formation": stack["formation"],
        "quality": stack["quality"],
        **({"line": "cut"} if stack["cut_off"] else {}),
    }
    units = [Unit(id=Id(f"{side}{mark}{n}"), **common, **row) for n, row in enumerate(_rows(stack))]
    if not units:
        name = f"{mark}_armor_divisions".removeprefix("_")
        raise Invalid({name: "Give the strength of at least one unit."})
    return units
