"""Leaving the locking Zone of Control of enemy armor [Withdrawal]."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from referee.engine.dice import D10
from referee.engine.errors import Refusal
from referee.engine.forms.fields import Fields, Values, current, flag, hex_field, number
from referee.engine.forms.unit_fields import pick_many
from referee.engine.map import placement, terrain
from referee.engine.play.declare import action, procedure, step
from referee.engine.play.table import Table
from referee.engine.state.world import View, World
from referee.engine.things import Id
from referee.engine.words import listed
from referee.rules.gulf_strike.counters import clock, geography
from referee.rules.gulf_strike.counters.hits import hits_left, take_hits
from referee.rules.gulf_strike.counters.options import ground_war
from referee.rules.gulf_strike.counters.selection import alive, enemies, ground_in, names, own
from referee.rules.gulf_strike.counters.units import Unit
from referee.rules.gulf_strike.ground.combats import engaged
from referee.rules.gulf_strike.ground.move_costs import check_crossing, pay, points_left
from referee.rules.gulf_strike.territory import ground_modes, stacking, zones
from referee.rules.gulf_strike.territory.occupation import occupy
from referee.rules.strike.detection import concealment


def _withdraws(t: Table, own: int, enemy: int, who: str = "the unit") -> bool:
    needs = f"needs {max(1, enemy - own)} or more"
    roll = t.roll(D10, "withdrawal", prompt=f"{who}, {needs}")
    t.say(f"Strength {enemy} against {own}: {needs}, rolled {roll}.", "Withdrawal", "working")
    return roll >= enemy - own


@procedure(
    "withdrawal",
    "Withdrawal",
    ["Withdrawal"],
    number("own", "Printed strength, after its Hit"),
    number("enemy", "Enemy's printed strength"),
)
def withdrawal(t: Table, own: int, enemy: int) -> dict[str, Any]:
    return {"withdraws": _withdraws(t, own, enemy)}


_RIVER = flag("river", "Across a river, off the road", more=True)


def _survivors(stack: Sequence[Unit]) -> Sequence[Unit]:
    """The Hit comes first."""
    return [unit for unit in stack if hits_left(unit) > 1] or stack


def _ways_out(view: View, stack: Sequence[Unit]) -> dict[str, str]:
    """Each hex that they may enter, and how it reads."""
    going = _survivors(stack)
    ways = {}
    for hex in sorted(geography.around(view, stack[0].hex)) if stack else ():
        is_free = not (placement.fault(view, hex, going[0]) or stacking.overstacking(view, going, hex))
        if is_free and zones.is_passable(view, going, stack[0].hex, hex):
            ways[hex] = f"{hex} {zones.doubt(view, going, stack[0].hex, hex)}".strip()
    return ways


def _withdraw_form(view: View, chosen: Values) -> Fields:
    troops = own(view).having(lambda unit: unit.type == "ground")
    pressed = troops.where(lambda unit: zones.enemies_beside(view, unit.side, unit.hex))
    if not terrain.knows(view, "rivers"):
        return [pick_many("units", "Units", pressed), hex_field(label="To hex"), _RIVER]
    which = pick_many("units", "Units", pressed, refresh=True)
    ways = _ways_out(view, view.each(Unit, current(which, chosen) or ()))
    help = f"Open: {listed(ways.values())}." if ways else ""
    to = hex_field(label="To hex", default=next(iter(ways)) if len(ways) == 1 else None, help=help)
    return [which, to, replace(_RIVER, hidden=True)]


def _has_set_out(world: World, unit: Unit) -> bool:
    """A unit that was carried into a locking zone stops there too [Zones of Control]."""
    has_moved = clock.moment(world) in (unit.moved_in, unit.entered_in)
    return clock.is_kept(world) and (has_moved or unit.beached_in == clock.turn(world))


def _is_pinned(view: View) -> bool:
    """Whether armor locks a unit that could otherwise move now, as far as the chart is known."""

    def locks(foe: Unit) -> bool:
        cell = view.cell("formations", foe.formation, "ZOC")
        return not cell or cell.value == "locking"

    afoot = own(view).having(lambda unit: unit.type == "ground" and unit.hex and not unit.is_armor)
    able = (unit for unit in afoot if not (ground_modes.barred(view, unit) or _has_set_out(view, unit)))
    return zones.in_contact(view, able, (foe for foe in enemies(view) if foe.is_armor and foe.hex and locks(foe)))


@action(
    "withdraw",
    "Withdraw from enemy armor",
    group="Ground",
    rules=["Withdrawal"],
    form=_withdraw_form,
    when=ground_war,
    now=_is_pinned,
    verb="Withdraw",
    help="Each unit takes a Hit first, and the attempt is its whole move.",
)
def withdraw(t: Table, units: Sequence[Id], hex: str, river: bool) -> None:
    stack = t.each(Unit, units)
    if len({unit.hex for unit in stack}) > 1:
        raise Refusal("Units that withdraw together start in one hex.", "Withdrawal")
    holders = zones.controllers(t, t.side, stack[0].hex, "locking")
    t.require(any(each.is_armor for each in holders), "No enemy armor locks this hex: just move.", "Withdrawal")
    # Not to be overridden: further off, the next check could find a hidden unit.
    if t.distance(stack[0].hex, hex) != 1:
        raise Refusal("A withdrawal is one hex.", "Withdrawal")
    if ground_in(t, hex, t.enemy(t.side)):
        raise Refusal(f"The enemy is in {hex}.", "Withdrawal")
    going = _survivors(stack)
    zones.require_open(t, going, hex, "Withdrawal")
    if river:
        check_crossing(t, going, stack[0].hex, hex)
    stacking.require_room(t, going, hex)
    for unit in stack:
        t.require(not _has_set_out(t, unit), f"{unit.name} has moved.", "Withdrawal", public=True)
        take_hits(t, unit, 1)
    if not (stack := alive(t, units)):
        return
    for unit in stack:
        pay(t, [unit], points_left(t, [unit]))
    t.then(try_to_withdraw, units=[unit.id for unit in stack], enemies=[unit.id for unit in holders], hex=hex)


@step("try-to-withdraw", rules=["Withdrawal"])
def try_to_withdraw(t: Table, units: Sequence[Id], enemies: Sequence[Id], hex: str) -> None:
    stack = alive(t, units)
    holders = alive(t, enemies)
    if not stack:
        return
    own, enemy = (sum(unit.combat_strength for unit in each if unit.is_assault) for each in (stack, holders))
    with t.among(t.everyone):
        if not _withdraws(t, own, enemy, f"{names(stack)} from {names(holders) or stack[0].hex}"):
            t.say(f"The withdrawal fails: leave {names(stack)} in {stack[0].hex}.", "Withdrawal", "result")
            return
        t.say(f"Withdraw {names(stack)} to {hex}.", "Withdrawal", "board")
    occupy(t, stack, hex)
    for unit in stack:
        t.change(unit, entered_in=clock.moment(t))
    concealment.make_contact(t)
    if holders and not ground_in(t, stack[0].hex):
        t.then_as(holders[0].side, follow_up, units=[unit.id for unit in holders], hex=stack[0].hex)


@step("follow-withdrawal", rules=["Withdrawal"])
def follow_up(t: Table, units: Sequence[Id], hex: str) -> None:
    if not (able := [unit for unit in alive(t, units) if not engaged(t, unit)]):
        return
    field = pick_many("units", "Advance with", able, optional=True)
    waiting = f"{t.side_name(t.side)} may advance."
    if going := t.each(Unit, t.ask(t.side, f"Advance into {hex}?", field, rule="Withdrawal", waiting=waiting)["units"]):
        zones.require_open(t, going, hex, "Withdrawal")
        stacking.require_room(t, going, hex)
        occupy(t, going, hex)
        t.announce(f"Advance {names(going)} into {hex}.", "Withdrawal", "board")
        concealment.make_contact(t)
