"""Combat formations: chosen in secret, revealed together and paid for [10.1, 15.3, 15.5.2.2]."""

from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from typing import Any

from referee.engine.forms.fields import Field, choice, flag
from referee.engine.forms.unit_fields import pick_many
from referee.engine.play.declare import step
from referee.engine.play.table import Table
from referee.engine.state.questions import Need, Pause
from referee.engine.state.world import World
from referee.engine.things import Id
from referee.engine.words import count, listed
from referee.rules.red_strike.battlefield import command, crt
from referee.rules.red_strike.battlefield.battles import Battle
from referee.rules.red_strike.counters.units import Unit, in_play
from referee.rules.red_strike.ground import ground_orders
from referee.rules.red_strike.ground.movement import STACKING
from referee.rules.red_strike.ground.withdrawal import is_hemmed_in, try_withdrawal, ways_to_withdraw
from referee.rules.red_strike.politics.escalation import may_go_nuclear
from referee.rules.strike import ledger
from referee.rules.strike.counters.units import where
from referee.rules.strike.detection import concealment
from referee.rules.strike.orders.ground_orders import ASK

WAITING = "Both sides are choosing formations in secret."


@dataclass(frozen=True)
class Formation:
    title: str
    cost: int
    multiple: int = 1
    """Of the attacker's strength; also its artillery's die roll modifier."""
    shifts: int = 0
    deliberate: bool = False
    stacking: int = STACKING


FORMATIONS = {
    "ac": Formation("Advance to Contact", 0),
    "ha": Formation("Hasty Assault", 2, multiple=2),
    "da": Formation("Deliberate Assault", 4, multiple=3, deliberate=True, stacking=9),
    "hd": Formation("Hasty Defense", 2, shifts=1),
    "dd": Formation("Deliberate Defense", 4, shifts=2, deliberate=True),
}
ASSAULTS = {id: FORMATIONS[id].title for id in ("ac", "ha", "da")}
DEFENSES = ("ac", "hd", "dd")


def cost(id: str, units: int) -> int:
    return FORMATIONS[id].cost * units


def can_afford(world: World, side: str, id: str, units: int) -> bool:
    return ledger.can_pay(world, side, cost(id, units))


def legal(
    world: World, side: str, ids: Iterable[str], units: int, is_cut_off: bool = False, crowding: Fraction = Fraction()
) -> list[str]:
    """Those that a stack can take, if it has an HQ for a deliberate one. `crowding` is the RE in its hex."""

    def is_open(id: str) -> bool:
        return not is_cut_off and crowding <= FORMATIONS[id].stacking and can_afford(world, side, id, units)

    return [id for id in ids if id == "ac" or is_open(id)]


def label(id: str, price: str, *, needs_hq: bool) -> str:
    each = FORMATIONS[id]
    notes = [f"{count(each.shifts, 'shift')} left" if each.shifts else f"CS ×{each.multiple}", price]
    if id == "dd":
        notes.append("no retreat")
    if each.deliberate and needs_hq:
        notes.append("needs one HQ in range")
    return f"{each.title}\n{' · '.join(notes)}"


def next_best(ordered: str, open: Container[str]) -> str:
    """The defense of a standing order."""
    return next(id for id in reversed(DEFENSES[: DEFENSES.index(ordered) + 1]) if id in open)


def adopt(t: Table, side: str, id: str, units: int, names: str) -> str:
    """Reveal a stack's formation and pay for it. It is Advance to Contact if that cannot be done [15.5.2.2]."""
    if not can_afford(t, side, id, units):
        t.tell(side, f"You cannot pay for {FORMATIONS[id].title}.", "15.5.2.2", "notice")
        id = "ac"
    t.announce(f"{names}: {FORMATIONS[id].title}.", "15.3")
    ledger.record(t, side, -cost(id, units), f"{FORMATIONS[id].title} by {names}", "15.3")
    return id


def sealed(*askers: Callable[[], dict[str, Any]]) -> list[dict[str, Any]]:
    """Each side goes through its own questions, without waiting for the other's."""
    answers = []
    needs = list[Need]()
    for ask in askers:
        try:
            answers.append(ask())
        except Pause as pause:
            needs += pause.needs
    if needs:
        raise Pause(*needs)
    return answers


def _crowding(world: World, fight: Battle, units: Sequence[Unit]) -> Fraction:
    """The RE in a stack's hex, with those that take no part."""
    there = command.troops_in(world, units[0].hex, units[0].side) if fight.placed else []
    return max(command.regiments(units), command.regiments(there))


def _in_command(world: World, fight: Battle, units: Sequence[Unit]) -> bool | None:
    # An amphibious transport serves as the HQ of the units it lands [17.10].
    return all(unit.landing for unit in units) or command.under_one_hq(world, fight.trusted(units))


def open_to(world: World, fight: Battle, units: Sequence[Unit], *, doubting: bool = False) -> dict[str, str]:
    """The legal formations. When `doubting` the app's hexes, a deliberate one needs no HQ that it knows of."""
    side = units[0].side
    in_command = _in_command(world, fight, units)
    is_cut_off = any(unit.supply == "out" for unit in units)
    ids = ASSAULTS if side == fight.side else DEFENSES
    return {
        id: label(id, f"{cost(id, len(units))} SP", needs_hq=not in_command)
        for id in legal(world, side, ids, len(units), is_cut_off, _crowding(world, fight, units))
        if not FORMATIONS[id].deliberate or in_command is not False or doubting
    }


def open_to_all(world: World, fight: Battle) -> list[str]:
    """The formations that every attacking stack could take, and that can be paid for together."""
    each = [open_to(world, fight, units) for units in fight.stacks(world, fight.side)]
    affordable = (id for id in ASSAULTS if can_afford(world, fight.side, id, len(fight.attackers)))
    return [id for id in dict.fromkeys(("ac", *affordable)) if all(id in options for options in each)]


def _is_battery(unit: Unit) -> bool:
    return unit.role == "support" and "artillery" in unit.support


def _has_artillery(world: World, fight: Battle, side: str) -> bool | None:
    """None if its owner must say. A ship's guns are never assumed, since they would give a hidden ship away [17.5]."""
    units = fight.units(world, side)
    # A unit that takes no part calls on no HQ [10.1, 15.6.1], but guns in the hex need only be there.
    callers = [unit for unit in units if unit.id not in fight.idle or _is_battery(unit)]
    known = bool(callers) and command.supported(world, fight.trusted(callers), "artillery")
    guns = (u for u in in_play(world, side) if u.is_naval and u.has("b") and not u.in_port)
    hexes = {fight.hex, *(unit.hex for unit in units)}
    is_offshore = any(world.distance(where(world, ship), hex) in (0, 1) for ship in guns for hex in hexes)
    return None if is_offshore and not known else known


def _certainty(world: World, fight: Battle, side: str) -> int:
    """0 if the side has no source of artillery, 1 if it may have one, and 2 if it has."""
    return (False, None, True).index(_has_artillery(world, fight, side))


def _opposition(world: World, fight: Battle, side: str) -> str:
    units = fight.units(world, world.enemy(side))
    return listed(unit.name if unit.strength is None else f"{unit.name} (CS {unit.combat_strength})" for unit in units)


def _by_order(t: Table, fight: Battle, units: Sequence[Unit], exits: Mapping[str, str]) -> dict[str, Any] | None:
    """The defender's answer, if a standing order gives it. A ship's guns are not called on unasked."""
    order = ground_orders.order_for(t, units)
    if order.formation == ASK:
        return None
    way = next_best(order.formation, open_to(t, fight, units))
    if order.withdraws and exits and not is_hemmed_in(t, fight):
        way = "withdraw"
    return {"stack1": way, "artillery": bool(_has_artillery(t, fight, units[0].side)), "losses": order.losses}


def _decide(t: Table, fight: Battle, side: str, may_withdraw: bool, assault: str) -> dict[str, Any]:
    """One side's sealed answer. One tap is enough for a single stack whose support the app knows."""
    stacks = fight.stacks(t, side)
    defending = side != fight.side
    artillery = _has_artillery(t, fight, side)
    exits = ways_to_withdraw(t, fight) if defending and may_withdraw else {}
    if defending and (ordered := _by_order(t, fight, stacks[0], exits)):
        return ordered
    is_declared = not defending and assault in open_to_all(t, fight)
    if is_declared and artillery is not None:
        return {f"stack{n + 1}": assault for n in range(len(stacks))} | {"artillery": artillery, "losses": "fall"}
    losses = [ground_orders.losses_field(t, ground_orders.order_for(t, stacks[0]))] if defending else []
    is_simple = len(stacks) == 1 and artillery is not None
    if is_simple:
        more = "More choices…\n" + ("Close air support, terrain, artillery" if defending else "Artillery, HQ range")
        likely = open_to(t, fight, stacks[0]) | ({} if exits and is_hemmed_in(t, fight) else exits)
        field = choice("stack1", "Formation", likely | {"more": more}, default="ac")
        help = f"{listed(u.name for u in stacks[0])}, {'with' if artillery else 'without'} artillery support."
        help += f" Against {_opposition(t, fight, side)}."
        if defending:
            help += " To have the roll wait for your close air support, tap More choices."
        answer = t.ask(side, "Choose your formation", field, *losses, rule="15.3", help=help, waiting=WAITING)
        if answer["stack1"] != "more":
            return answer | {"artillery": artillery}
        losses = [replace(each, default=answer["losses"], suggested=None) for each in losses]
    fields: list[Field] = [
        choice(
            f"stack{n + 1}",
            listed(u.name for u in units),
            open_to(t, fight, units, doubting=True) | exits,
            default=assault if is_declared else "ac",
        )
        for n, units in enumerate(stacks)
    ]
    sources = "From a unit in the hex, a working HQ of its chain in range, or a ship's guns."
    fields.append(flag("artillery", "Artillery support", default=bool(artillery), help=sources))
    if defending:
        declared = f"As declared: {fight.terrain.replace('-', ' ')}"
        fields += [
            *losses,
            flag("cas", "Wait for my close air support", help="You fly it once formations are revealed."),
            choice(
                "terrain",
                "The terrain you defend in",
                crt.TERRAINS,
                optional=True,
                empty=declared,
                more=not is_simple,
                amendable=True,
            ),
        ]
    help = f"Against {_opposition(t, fight, side)}."
    return t.ask(side, "Choose your formation and support", *fields, rule="15.3", help=help, waiting=WAITING)


def _adopt(t: Table, fight: Battle, units: Sequence[Unit], id: str) -> str:
    side = units[0].side
    names = listed(unit.name for unit in units)
    id = adopt(t, side, id, len(units), names)
    if FORMATIONS[id].deliberate and _in_command(t, fight, units) is False:
        # Told to all, this would say where a hidden HQ is not.
        told = side if concealment.is_in_use(t) else t.everyone
        t.tell(told, f"{t.side_name(side)} declares an HQ in range, though the app knows of none.", "15.3", "notice")
    able = [unit for unit in units if unit.id not in fight.idle]  # [15.6.1]
    if command.regiments(able) > FORMATIONS[id].stacking:
        t.then(stand_aside, battle=fight.id, units=[unit.id for unit in able])
    return id


@step("choose-formations", rules=["15.3", "15.5.2.2"])
def choose_formations(t: Table, battle: Id, may_withdraw: bool = True, assault: str = "") -> None:
    """`assault` is the attacker's, if it was chosen with the declaration."""
    fight = t.get(Battle, battle)
    if not fight.is_joined(t):
        return
    defender = t.enemy(fight.side)
    sides = (fight.side, defender)
    askers = (partial(_decide, t, fight, side, may_withdraw, assault) for side in sides)
    answers = dict(zip(sides, sealed(*askers), strict=True))
    for side, answer in answers.items():
        ground_orders.intend(t, fight, side, answer.get("losses", ASK))
    if (way := answers[defender]["stack1"]) not in FORMATIONS:
        # Withdrawal comes before formations, so the attacker's choice is dropped unseen and made again.
        t.then(try_withdrawal, battle=battle, screened=way == "screen")
        t.then(choose_formations, battle=battle, may_withdraw=False)
        return
    adopted: dict[Id, str] = {}
    for side, answer in answers.items():
        for n, units in enumerate(fight.stacks(t, side)):
            adopted |= dict.fromkeys((unit.id for unit in units), _adopt(t, fight, units, answer[f"stack{n + 1}"]))
    defense = adopted[fight.units(t, defender)[0].id]
    terrain = answers[defender].get("terrain") or fight.terrain
    if terrain != fight.terrain:
        t.announce(f"{t.side_name(defender)} has the terrain as {terrain.replace('-', ' ')}.", "15.5.3.2")
    t.change(
        fight,
        stage="revealed",
        formations=[*(adopted.get(id, "ac") for id in fight.attackers), defense],
        artillery=[side for side, answer in answers.items() if answer["artillery"]],
        terrain=terrain,
        river="" if answers[defender].get("terrain") else fight.river,
    )
    for side in t.sides:
        ground_orders.take_stance(t, fight, side, certainty=_certainty(t, fight, side))
    if answers[defender].get("cas"):
        t.then(await_air_support, battle=battle)


@step("review-artillery", rules=["15.5.3.3"])
def review_artillery(t: Table, battle: Id) -> None:
    """Support ends with its source. The owner is asked, since another may be a hidden ship, or not in the app."""
    fight = t.get(Battle, battle)
    for side in fight.artillery if fight.is_joined(t) else ():
        guns = ground_orders.stance(t, fight, side)
        if (certainty := _certainty(t, fight, side)) >= guns.certainty:
            continue
        field = choice("artillery", "Artillery support", ("no", "yes"), default="no")
        title = "Your artillery's source is out of action. Have you another?"
        if t.ask(side, title, field, rule="15.5.3.3")["artillery"] == "no":
            fight = t.change(fight, artillery=[each for each in fight.artillery if each != side])
            t.announce(f"{t.side_name(side)} has lost its artillery support.", "15.5.3.3")
        t.change(guns, certainty=certainty)


def _within_limit(units: Sequence[Unit]) -> list[Unit]:
    kept: list[Unit] = []
    for unit in sorted(units, key=lambda unit: (not unit.is_assault, -unit.combat_strength / unit.regiments)):
        if command.regiments([*kept, unit]) <= STACKING:
            kept.append(unit)
    return kept


@step("stand-aside", rules=["10.1"])
def stand_aside(t: Table, battle: Id, units: Sequence[Id]) -> None:
    """An overstacked hex fights with 6 RE of its owner's choice; the rest only share the result."""
    fight = t.get(Battle, battle)
    stack = t.each(Unit, units)
    field = pick_many("units", "Units", stack, default=[unit.id for unit in _within_limit(stack)])
    answer = t.ask(stack[0].side, f"Overstacked: who fights? At most {STACKING} RE", field, rule="10.1")
    fighting = _within_limit(t.each(Unit, answer["units"]))
    idle = [unit for unit in stack if unit not in fighting]
    t.change(fight, idle=[*fight.idle, *(unit.id for unit in idle)])
    t.announce(f"Overstacked, and adding no strength: {listed(unit.name for unit in idle)}.", "10.1")
    t.then(review_artillery, battle=battle)


def supporting_actions(world: World, side: str) -> tuple[str, ...]:
    """Those by which a side may support a declared combat [15.5.2.3, 15.5.2.4]."""
    usual = ("fly-strike", "launch", "strike", "missile-strike", "nuclear-artillery")
    return (*usual, "nuclear-attack") if may_go_nuclear(world, side) else usual


@step("await-air-support", rules=["15.5.2.3"])
def await_air_support(t: Table, battle: Id, shells: bool = False) -> None:
    fight = t.get(Battle, battle)
    if not fight.is_joined(t):
        return
    title = "Fly your close air support"
    done = "Done with close air support"
    waiting = "The defender flies close air support."
    if shells:
        title = "Fire nuclear shells, or fly close air support"
        done = "Done: let them roll"
        waiting = "The defender may use nuclear shells or close air support."
    field = choice("done", "Done", {"done": done})
    t.ask(
        t.enemy(fight.side),
        title,
        field,
        rule="15.5.2.3",
        waiting=waiting,
        allows=supporting_actions(t, t.enemy(fight.side)),
    )
