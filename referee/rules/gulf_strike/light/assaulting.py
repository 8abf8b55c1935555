"""The Combat button, and declaring a combat ahead of it [Ground-Ground Combat]."""

from collections.abc import Sequence
from typing import Any

from referee.engine.forms.fields import Fields, Values, choice, current, flag, hex_field, number
from referee.engine.play.declare import action, step
from referee.engine.play.table import Table
from referee.engine.state.world import View
from referee.engine.things import Id
from referee.engine.words import listed
from referee.rules.gulf_strike.counters import clock, geography, nations
from referee.rules.gulf_strike.counters.clock import War
from referee.rules.gulf_strike.counters.pieces import FORMATIONS, USSR
from referee.rules.gulf_strike.counters.previews import try_out
from referee.rules.gulf_strike.counters.units import Unit
from referee.rules.gulf_strike.ground import assault, cardboard, combats
from referee.rules.gulf_strike.ground.cardboard import BoardCombat
from referee.rules.gulf_strike.ground.combats import RULE, Combat
from referee.rules.gulf_strike.light import statements, taking_results
from referee.rules.gulf_strike.supply import supply_points

MOST_STACKS = 6


def _is_usual(view: View) -> bool:
    return cardboard.plays_light(view, view.viewer)


@action(
    "declare-board-combat",
    "Declare a combat on the board",
    group="Ground",
    rules=[RULE],
    form=lambda view, chosen: [hex_field(label="The defender's hex")],
    when=cardboard.is_offered,
    now=_is_usual,
    undo="free",
    verb="Declare",
    help="Needed only for close air support. Otherwise say it aloud, and tap Combat in the Assault Segment.",
)
def declare(t: Table, hex: str) -> None:
    t.change(t.one(War), combats_in=clock.moment(t))
    if not any(each.hex == hex for each in t.all(BoardCombat, t.side)):
        t.add(BoardCombat(side=t.side, name=f"Combat at {hex}", hex=hex))
    t.announce(f"{t.side_name(t.side)} declares a combat at {hex}.", RULE, "result")


def require_resolved(t: Table) -> None:
    left = listed(each.hex for each in t.all(BoardCombat, t.side))
    t.require(not left, f"All declared combats are resolved. Tap Combat for {left}.", RULE, public=True)


@step("forget-board-combats")
def forget(t: Table) -> None:
    for each in t.all(BoardCombat):
        t.remove(each)


def _form(view: View, chosen: Values) -> Fields:
    declared = next((each.hex for each in view.mine(BoardCombat)), None)
    place = hex_field(label="Hex" if declared else "Hex, if you like", default=declared, optional=True, refresh=True)
    known = geography.terrain_of(view, current(place, chosen) or "")
    named = [each.name for each in view.mine(nations.Nation) if each.name]
    gas = flag("chemical", "Use chemicals", help="Give the strengths as they are after its Hit.", more=True)
    return [
        place,
        choice("terrain", "The defender's terrain", geography.TERRAINS, default=known or "clear", amendable=True),
        *statements.fields(view, view.viewer, attacking=True),
        *([gas] if USSR in named or not named else []),
        number("strikes", "Your successful strikes not flown in the app", 0, 9, default=0, amendable=True, more=True),
        flag("struck", "The defender had one not flown in the app", amendable=True, more=True),
        number("shifts", "Other columns to the right", -9, 9, default=0, amendable=True, more=True),
        number("drm", "Other additions to the die", -9, 9, default=0, amendable=True, more=True),
    ]


def _mark(n: int) -> str:
    return f"stack{n + 1}" if n else ""


def _attackers(side: str, stacks: Sequence[Values]) -> list[list[Unit]]:
    return [statements.counters(side, stack, _mark(n)) for n, stack in enumerate(stacks)]


def _in_words(units: Sequence[Unit]) -> str:
    strengths = " + ".join(str(unit.strength) for unit in units if unit.is_assault) or "support units"
    return f"{strengths} in {FORMATIONS[units[0].formation]}"


def _check(t: Table, attackers: Sequence[Unit], terrain: str, *, is_declared: bool, chemical: bool) -> None:
    t.require(any(unit.is_assault for unit in attackers), "Artillery cannot attack alone.", RULE, public=True)
    for unit in {(unit.nation, unit.formation): unit for unit in attackers}.values():
        nations.require_at_war(t, unit, Unit(side=t.enemy(t.side), type="ground"))
        combats.require_engineers(t, unit, terrain, any(each.role == "engineer" for each in attackers))
    is_fed = is_declared or all(supply_points.is_supplied(t, unit) for unit in attackers)
    t.require(is_fed, "A unit that is out of supply cannot declare combat.", "Ground Unit Supply", public=True)
    is_soviet = all(unit.nation in (USSR, "") for unit in attackers)
    t.require(is_soviet or not chemical, "Only an all-Soviet attack uses chemicals.", assault.CHEMICAL, public=True)


@action(
    "light-combat",
    "Combat",
    group="Ground",
    rules=[RULE, assault.CHEMICAL, "Ground Unit Supply"],
    form=_form,
    when=cardboard.is_offered,
    now=lambda view: _is_usual(view) or bool(view.mine(BoardCombat)),
    either_amends=True,
    verb="Attack",
    help="Read the counters on the board. The app does the multiplying and halving.",
)
def attack(
    t: Table,
    /,
    hex: str,
    terrain: str,
    strikes: int,
    struck: bool,
    shifts: int,
    drm: int,
    chemical: bool = False,
    **first: Any,
) -> None:
    stacks = [first]
    while _attackers(t.side, stacks) and stacks[-1]["another"] and len(stacks) < MOST_STACKS:
        mark, whose = _mark(len(stacks)), f"Stack {len(stacks) + 1}"
        asked = statements.marked(statements.fields(t, t.side, attacking=True), mark, whose)
        stacks.append(statements.unmarked(t.ask(t.side, f"{whose} of the attack", *asked, rule=RULE), mark))
    groups = _attackers(t.side, stacks)
    attackers = [unit for units in groups for unit in units]
    nations.enlist_all(t, attackers)
    declared = next((each for each in t.all(BoardCombat, t.side) if each.hex == hex), BoardCombat())
    _check(t, attackers, terrain, is_declared=bool(declared.id), chemical=chemical)
    if declared.id:
        t.remove(declared)
    geography.mark(t, hex, terrain=terrain)
    t.announce(f"{t.side_name(t.side)} attacks {hex or 'a stack'} with {listed(map(_in_words, groups))}.", RULE)
    plan = {
        "hex": hex,
        "terrain": terrain,
        "stacks": stacks,
        "attack_strikes": declared.attack_strikes + strikes,
        "defense_strikes": declared.defense_strikes + struck,
        "chemical": chemical,
        "shifts": shifts,
        "drm": drm,
    }
    t.then(defend, plan=plan)


def _line_up(t: Table, plan: Values, defense: Values) -> tuple[Combat, list[Unit], list[Unit]]:
    groups = _attackers(t.side, plan["stacks"])
    wading = (units for units, stack in zip(groups, plan["stacks"], strict=True) if stack["across"])
    combat = Combat(
        side=t.side,
        name=f"Combat at {plan['hex']}" if plan["hex"] else "Combat",
        terrain=plan["terrain"],
        across=tuple[Id, ...](unit.id for units in wading for unit in units),
        attack_strikes=plan["attack_strikes"],
        defense_strikes=plan["defense_strikes"],
    )
    defenders = statements.counters(t.enemy(t.side), defense, "defense")
    return combat, [unit for units in groups for unit in units], defenders


@step("light-defense", rules=[RULE])
def defend(t: Table, plan: Values) -> None:
    side = t.enemy(t.side)
    asked = statements.marked(statements.fields(t, side, attacking=False), "defense", "Defender")
    waiting = f"{t.side_name(side)} says what defends."
    answer = t.ask(side, f"Defend {plan['hex'] or 'your stack'}", *asked, rule=RULE, waiting=waiting)
    defense = statements.unmarked(answer, "defense")
    _, attackers, defenders = _line_up(t, plan, defense)
    nations.enlist_all(t, defenders)
    t.announce(f"{t.side_name(side)} defends with {_in_words(defenders)}.", RULE)
    for unit in {unit.nation: unit for unit in attackers}.values():
        nations.open_fire(t, unit, defenders[0].changed({"hex": plan["hex"]}))
    gas = 0
    if plan["chemical"]:
        with t.among(t.everyone):
            gas = assault.gas_shifts(t, t.side_name(t.side), defenders)
        job = "put 1 Hit on a Soviet division or airborne regiment that survives it"
        t.announce(f"{t.side_name(t.side)}: {job}.", assault.CHEMICAL, "board")
        t.then(cardboard.count_hits, side=t.side, hits=1)
    t.then(resolve, plan=plan, defense=defense, gas=gas)


@step("light-assault", rules=[RULE])
def resolve(t: Table, plan: Values, defense: Values, gas: int) -> None:
    combat, attackers, defenders = _line_up(t, plan, defense)
    forces = assault.Forces(attackers, defenders, gas)
    odds = []
    try_out(t, lambda trial: odds.append(assault.odds(trial, combat, forces, plan["shifts"], plan["drm"])))
    waiting = f"{odds[0]} {t.side_name(t.side)} is about to roll."
    t.ask(
        t.side,
        "Give the word",
        choice("word", "Attack", {"roll": "Roll"}, default="roll"),
        rule=RULE,
        help=odds[0],
        waiting=waiting,
    )
    with t.among(t.everyone):
        suffered, inflicted = assault.fight(
            t, combat, forces, plan["shifts"], plan["drm"], combat.in_prose, plan["hex"]
        )
    taking_results.apply(t, attackers, defenders, suffered, inflicted)
