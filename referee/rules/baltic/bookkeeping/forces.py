"""An order of battle's columns, and the ships, task forces and flights that its rows make."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from referee.engine.catalogue import COUNTER_ART, Roster
from referee.engine.errors import Refusal
from referee.engine.forms.fields import Fields, Values, choice, flag, hex_field, number, text
from referee.engine.play.table import Table
from referee.engine.words import listed, slug
from referee.rules.baltic.cards.data_chart import HEADINGS, RATINGS
from referee.rules.baltic.counters.airborne import ALTITUDES, ASMS, MAX_AIRCRAFT, TASKS, Flight
from referee.rules.baltic.counters.ships import CLASS_FIELDS, MAX_CLAIM, SHIP_TYPES, Ship
from referee.rules.baltic.scenario import setup

SHIPS = {**{slug(each): each for each in SHIP_TYPES}, "surface": "Other ship"}
AIRCRAFT = {
    "air": "Flight",
    "mpa": "Maritime Patrol flight",
    "ewda": "Early warning flight",
    "helicopter": "Helicopter",
}
LAUNCHERS = {**SHIPS, "battery": "Shore battery"}
LOADOUT: Fields = (
    number("aircraft", "Aircraft in the flight", 1, MAX_AIRCRAFT, optional=True),
    choice("task", "Task", TASKS, optional=True),
    choice("altitude", "Altitude", ALTITUDES, optional=True),
    choice("asm", "ASM", {each: each for each in ASMS}, optional=True),
    number("asms", "ASMs carried", 0, 32, optional=True),
)
_PLACING: Fields = (
    number("force", "Task force number", 1, 99, optional=True),
    flag("in_port", "In port", more=True),
    flag("spare", "May stay out of play", more=True),
    number("claims", "Ships that a dummy claims", 1, MAX_CLAIM, optional=True),
)
COLUMNS: Fields = (
    text("name", "Name"),
    choice("type", "Type", {**LAUNCHERS, "dummy": "Dummy task force", **AIRCRAFT}),
    text("model", "Class", optional=True),
    hex_field(optional=True),
    *_PLACING,
    *RATINGS,
    *LOADOUT,
    number("hits", "DP", default=0, more=True),
    COUNTER_ART,
)
ROSTER = Roster(
    noun="ship class",
    individual=[field.name for field in (*_PLACING, *LOADOUT)],
    types={
        **{field.name: tuple(LAUNCHERS if field.name.startswith("ssm") else SHIPS) for field in RATINGS},
        **{field.name: tuple(AIRCRAFT) for field in LOADOUT},
        **dict.fromkeys(("in_port", "spare", "hits"), tuple(SHIPS)),
        "force": (*SHIPS, "dummy"),
        "claims": ("dummy",),
    },
    kinds={**dict.fromkeys((*SHIPS, "dummy"), "task-force"), "battery": "ship"},
    headings={"tf": "force", "task force": "force", **HEADINGS},
    words={"ship": "surface", "aircraft": "air"},
)


def _given(row: Values, *names: str) -> dict[str, Any]:
    return {name: row[name] for name in names if row.get(name) not in (None, "")}


def new_ship(t: Table, row: Values) -> Ship:
    place = _given(row, "hex") if row["type"] == "battery" else {}
    given = _given(row, "side", "name", "type", "model", "spare", "counter_art", *CLASS_FIELDS)
    dp = row.get("hits") or 0
    return t.add(Ship(**given, **place, assigned=row.get("force"), dp=dp, starting_dp=dp))


def _task(row: Values) -> str:
    """The one given, or else the usual one for its aircraft and load."""
    if row.get("task"):
        return str(row["task"])
    if row.get("type") == "mpa":
        return "maritime-patrol"
    return "naval-strike" if row.get("asm") else "other"


def new_flight(t: Table, row: Values) -> Flight:
    if bool(row.get("asm")) != bool(row.get("asms")):
        raise Refusal(f"{row['name']}: give both the type of ASM and how many it carries.", "17.81")
    given = _given(row, "side", "name", "model", "hex", "altitude", "asm", "asms", "waypoints", "counter_art")
    aircraft = row.get("aircraft")
    return t.add(Flight(**given, task=_task(row), number=aircraft or 1, uncounted=not aircraft))


def _the_hex(rows: Sequence[Values]) -> str:
    hexes = sorted({row["hex"] for row in rows if row.get("hex")})
    if len(hexes) > 1:
        raise Refusal(f"{listed(row['name'] for row in rows)} are one task force, yet in {listed(hexes)}.", "35.2")
    return hexes[0] if hexes else ""


def add_units(t: Table, rows: Sequence[Values]) -> None:
    """Ships that share a number or a hex are one task force. With no hex, they wait for their owner to set them up."""
    numbered = {(r["side"], r["hex"]): r["force"] for r in rows if r["type"] in SHIPS and r["hex"] and r["force"]}
    groups: defaultdict[tuple[str, int | str], list[tuple[Values, Ship]]] = defaultdict(list)
    dummies = [row for row in rows if row["type"] == "dummy"]
    for row in rows:
        if row["type"] in AIRCRAFT:
            new_flight(t, row)
        elif row["type"] in LAUNCHERS:
            ship = new_ship(t, row)
            if row["type"] in SHIPS and (key := row["force"] or numbered.get((row["side"], row["hex"]), row["hex"])):
                groups[row["side"], key].append((row, ship))
    waiting: list[tuple[Values, list[Ship]]] = []
    for (_, key), members in groups.items():
        if hex := _the_hex([row for row, _ in members]):
            first = {**members[0][0], "hex": hex, "force": key if isinstance(key, int) else None}
            waiting.append((first, [ship for _, ship in members]))
    for row in dummies:
        if not row["hex"] or not row["claims"]:
            raise Refusal(f"The dummy {row['name']} needs a hex and the number of ships it claims.", "35.22")
        waiting.append((row, []))
    # Numbered ones first, so that a number drawn at random cannot be one that is spoken for.
    for row, ships in sorted(waiting, key=lambda each: not each[0]["force"]):
        setup.new_task_force(
            t, row["side"], row["hex"], ships, row["force"], claims=row["claims"], in_port=bool(row["in_port"])
        )
