"""Brushing a small unit aside while moving [11.1.2]."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from referee.engine.dice import D10
from referee.engine.forms.fields import Fields, Values, choice, number
from referee.engine.play.declare import action, procedure, step
from referee.engine.play.table import Table
from referee.engine.play.turns import Turn
from referee.engine.state.world import View, World
from referee.engine.things import Id
from referee.engine.words import listed
from referee.rules.red_strike.battlefield import crt, land, modes
from referee.rules.red_strike.battlefield.zones import Zones
from referee.rules.red_strike.counters.ground_counters import tracks_ground
from referee.rules.red_strike.counters.rolling import at_most
from referee.rules.red_strike.counters.units import Unit
from referee.rules.red_strike.ground.combat_odds import learn_strengths
from referee.rules.red_strike.ground.going import LEAVING_A_ZONE, Going, points_left
from referee.rules.red_strike.ground.ground_combat import are_placed, lie_of, meet, opponent_fields, require_ashore
from referee.rules.red_strike.ground.movement import end_move, let_go_on, own_troops, require_unmoved, why_moved
from referee.rules.red_strike.ground.retreats import Retreat, fall_back, pay_for

LEAST_ODDS = 6
CERTAIN_ODDS = 10
NEEDED = 5


def _attempt(t: Table, attack: int, defense: int, terrain: str, who: str = "the stack") -> bool | None:
    """None if the odds allow no attempt."""
    multiplier, shift = crt.terrain_effects(t, terrain)
    odds = crt.odds_of(crt.column(t, Fraction(attack), Fraction(defense * multiplier), [shift]))
    if odds < LEAST_ODDS:
        return None
    if odds >= CERTAIN_ODDS:
        return True
    roll = t.roll(D10, "repulse", prompt=f"{who} {at_most(NEEDED)}")
    t.say(f"A repulse needs {NEEDED} or less: rolled {roll}.", "11.1.2", "working")
    return roll <= NEEDED


@procedure(
    "repulse",
    "Repulse",
    ["11.1.2"],
    number("attack", "Moving strength, as printed", 1, 999),
    number("defense", "Defending strength, as printed", 1, 999),
    choice("terrain", "Terrain", crt.TERRAINS, default="clear"),
)
def repulse_roll(t: Table, attack: int, defense: int, terrain: str) -> dict[str, Any]:
    outcome = _attempt(t, attack, defense, terrain)
    return {"possible": outcome is not None, "repulsed": bool(outcome)}


def may_try(world: World, unit: Unit) -> bool:
    """Once in a move, which it must not have ended."""
    is_moving = unit.underway or not why_moved(world, [unit])
    return is_moving and unit.repulsed_in != world.one(Turn).number and points_left(world, unit) != 0


def _require_points(t: Table, movers: Sequence[Unit], hex: str) -> None:
    known = t.known_to(t.side)
    going = Going(known, movers)
    going.read_chart(t, [hex])
    cost = going.entry(going.start, hex)
    if any(unit.hex != hex for unit in Zones(known, t.enemy(t.side)).exerted_by(going.start)):
        cost += LEAVING_A_ZONE  # [2.6]
    is_paid = going.left is None or going.is_partial or cost <= going.left
    t.require(is_paid, f"Entering {hex} costs {cost:g} MP, and they have {going.left or 0:g} left.", "11.1.2")


def _form(view: View, chosen: Values) -> Fields:
    able = own_troops(view).having(lambda unit: unit.is_assault).where(modes.timely(view, "repulse"))
    return opponent_fields(view, chosen, "units", "Moving stack", able, one_stack=True)


@action(
    "repulse",
    "Repulse",
    group="Ground",
    rules=["11.1.2"],
    form=_form,
    when=tracks_ground,
    either_amends=True,
    help="It takes odds of 6-1 in printed strength, and the movement points to enter the hex.",
)
def repulse(t: Table, target: Id, units: Sequence[Id], also: Sequence[Id], terrain: str | None) -> None:
    t.require(any(unit.is_assault for unit in t.each(Unit, units)), "A repulse takes an assault unit.", "15.1.2")
    (movers, holders) = meet(t, units, (target, *also))
    turn = t.one(Turn).number
    again = listed(unit.name for unit in movers if unit.repulsed_in == turn)
    t.require(not again, f"{again} tried a repulse in this move already.", "11.1.2", public=True)
    # A stack that was moved up in this segment is still on that move.
    require_unmoved(t, [unit for unit in movers if not unit.underway or unit.aboard])
    spent = listed(unit.name for unit in movers if points_left(t, unit) == 0)
    t.require(not spent, f"{spent} has no MPs left to enter the defender's hex.", "11.1.2")
    t.require(len({unit.hex for unit in movers} - {""}) <= 1, "One stack repulses, from one hex.", "11.1.2")
    require_ashore(t, holders, "11.1.2")
    placed = are_placed(t, movers, holders)
    terrain, river = lie_of(t, movers, holders[0].hex, terrain, placed=placed)
    if placed and land.is_mapped(t):
        _require_points(t, movers, holders[0].hex)
    holding = [unit for unit in holders if unit.is_assault] or holders
    pushing = [unit for unit in movers if unit.is_assault]
    learn_strengths(t, [*pushing, *holding])
    attack, defense = (sum(t.fresh(unit).face or 0 for unit in units) for units in (pushing, holding))
    with t.among(t.everyone):
        t.say(f"{listed(u.name for u in movers)} would brush {listed(u.name for u in holders)} aside.", "11.1.2")
        who = f"{listed(unit.name for unit in movers)}, against {listed(unit.name for unit in holders)},"
        repulsed = _attempt(
            t, attack, defense, crt.best_cover(t, Fraction(attack), Fraction(defense), terrain, river), who
        )
        if repulsed is None:
            # Not a refusal, which would let a stack be probed for hidden units unnoticed.
            t.say(f"The odds are under {LEAST_ODDS}-1, so no repulse is possible.", "11.1.2", "result")
            return
        t.say("Repulsed: the move may go on." if repulsed else "The repulse fails: the move ends.", "11.1.2", "result")
    for unit in movers:
        t.change(unit, repulsed_in=turn)
        if not repulsed:
            end_move(t, unit)
    if repulsed:
        let_go_on(t, movers)
        t.then(give_way, units=[unit.id for unit in holders], before=[unit.hex for unit in movers], placed=placed)


@step("give-way", rules=["11.1.2"])
def give_way(t: Table, units: Sequence[Id], before: Sequence[str], placed: bool) -> None:
    stack = [t.change(unit, repulsed_from=unit.repulsed_from or unit.hex) for unit in t.each(Unit, units)]
    pay_for(t, stack, fall_back(t, Retreat(stack, 1, before, placed, "11.1.2", repulsed=True)), flips=False)
