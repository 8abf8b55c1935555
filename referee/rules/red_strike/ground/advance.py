"""Advancing into a hex that the defender has left [15.6.2]."""

from collections.abc import Sequence
from functools import partial

from referee.engine.forms.fields import choice, hex_field
from referee.engine.forms.unit_fields import pick_many
from referee.engine.map import placement
from referee.engine.play.declare import step
from referee.engine.play.table import Table
from referee.engine.things import Id
from referee.engine.words import listed
from referee.rules.red_strike.battlefield import command
from referee.rules.red_strike.battlefield.battles import Battle
from referee.rules.red_strike.counters.doctrine import doctrine
from referee.rules.red_strike.counters.units import Unit
from referee.rules.red_strike.ground.movement import avoid_hidden_enemy, relocate
from referee.rules.red_strike.ground.retreats import LONGEST_RETREAT


def open_hexes(fight: Battle) -> list[str]:
    return [fight.hex, *fight.path[:-1]] if fight.placed else []


def _choose(t: Table, fight: Battle, units: list[Unit], must: bool) -> dict[str, list[Unit]]:
    """Those that advance, by the hex that they go to."""
    hexes = open_hexes(fight)
    verb = "All advance" if len(units) > 1 else "Advance"
    options = {hex: f"{verb} to {hex}" for hex in hexes} or {"all": verb}
    options["some"] = "Choose who, and where…"
    if not must:
        options["stay"] = "Stay"
    title = "At least one stack must follow" if must else "Advance after combat?"
    rule = "15.5.2.1" if must else "15.6.2"
    waiting = f"{t.side_name(fight.side)} is advancing."
    help = "Into the hex or along the retreat, ignoring zones of control."
    way = t.ask(fight.side, title, choice("advance", "Advance", options), rule=rule, help=help, waiting=waiting)[
        "advance"
    ]
    if way == "stay":
        return {}
    if way != "some":
        return {way if way in hexes else "": units}
    where = hex_field(label="To hex", optional=True, default=hexes[0] if hexes else None)
    fields = [pick_many("units", "Units", units), where]
    if len(units) > 1:
        fields += [
            pick_many("others", "Units that go to another hex", units, optional=True, more=True),
            hex_field("other_hex", "Their hex", optional=True, default=hexes[-1] if hexes else None, more=True),
        ]
    answer = t.ask(fight.side, "Who advances?", *fields, rule=rule, waiting=waiting)
    ends = dict.fromkeys(answer["units"], answer["hex"])
    ends |= dict.fromkeys(answer.get("others", ()), answer.get("other_hex"))
    return {hex: [unit for unit in units if ends.get(unit.id) == hex] for hex in dict.fromkeys(ends.values())}


def _is_on_the_path(t: Table, fight: Battle, hex: str) -> bool:
    """Where only the ends of the retreat were named, any hex on a shortest way to one may have been on it."""
    if fight.path:
        return hex in (fight.hex, *fight.path)
    ends = [unit.hex for unit in t.each(Unit, fight.defenders)]
    gone = t.distance(fight.hex, hex) or 0
    return not all(ends) or any(gone + (t.distance(hex, end) or 0) == t.distance(fight.hex, end) for end in ends)


def _between(fight: Battle, hex: str) -> Sequence[str]:
    """The hexes of the retreat that lie on the way to this one."""
    return fight.path[: fight.path.index(hex)] if hex in fight.path else ()


def _check(t: Table, fight: Battle, going: list[Unit], hex: str) -> None:
    """Into the defender's hex or along its retreat."""
    farthest = LONGEST_RETREAT if fight.retreated else 0
    placement.check(t, hex, going, start=fight.hex if fight.placed else "", reach=farthest, rule="15.6.2")
    if hex and fight.placed:
        t.require(_is_on_the_path(t, fight, hex), f"{hex} is not on the defender's path.", "15.6.2")
    held = listed(each for each in _between(fight, hex) if command.seen_in(t, each, t.enemy(fight.side)))
    t.require(not held, f"The enemy holds {held}, on the way to {hex}.", "10")


@step("advance", rules=["15.6.2", "1.4.1.1", "30.2"])
def advance(t: Table, battle: Id, must: bool = False, to: str = "") -> None:
    """With `to`, the attacker has said already that all go there."""
    fight = t.get(Battle, battle)
    # Troops from the sea go ashore when their landing is settled [17.10].
    units = [unit for unit in fight.units(t, fight.side) if not unit.landing]
    must = must and len(units) == len(fight.units(t, fight.side))
    columns = {to: units} if to or not units else _choose(t, fight, units, must)
    going = [unit for column in columns.values() for unit in column]
    if not going:
        return
    for hex, column in columns.items():
        _check(t, fight, column, hex)
    is_whole = any(all(unit in going for unit in stack) for stack in fight.stacks(t, fight.side))
    t.require(is_whole or not must, "At least one whole stack must follow.", "15.5.2.1")
    hidden = {unit.hex for unit in command.troops(t, t.enemy(fight.side)) if unit.is_hidden(t)}
    for aim, column in columns.items():
        check = partial(_check, t, fight, column)
        hex = avoid_hidden_enemy(t, column, aim, "15.6.2", check, partial(_between, fight), hidden)
        t.then(advance_column, battle=battle, units=[unit.id for unit in column], hex=hex)
    if doctrine(t, fight.side, "wp"):
        t.change(fight, broke_through=[unit.id for unit in going if fight.retreated or unit.breakthrough])
        t.announce("A second echelon may follow through an attacker's hex, and go 2 hexes farther.", "30.2", "board")


@step("advance-column", rules=["15.6.2"])
def advance_column(t: Table, battle: Id, units: Sequence[Id], hex: str) -> None:
    """One at a time, so that none stands at its end before it has come through the hexes on the way."""
    fight = t.get(Battle, battle)
    column = [unit for unit in fight.units(t, fight.side) if unit.id in units]
    if not column:
        return
    place = f" to {hex}" if hex else ""
    t.announce(f"{listed(unit.name for unit in column)}: advance{place}.", "15.6.2", "board")
    relocate(t, column, hex, forced=True, through=[fight.hex, *_between(fight, hex)] if fight.placed else [])


@step("enter-empty-hex", rules=["15.6.2"])
def enter_empty_hex(t: Table, battle: Id) -> None:
    """Air support or nuclear shells may leave no defender for the roll."""
    fight = t.get(Battle, battle)
    if fight.stage in ("declared", "revealed") and not fight.units(t, t.enemy(fight.side)):
        t.then(advance, battle=battle)
