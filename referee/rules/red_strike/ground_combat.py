"""A ground combat, from its declaration through secret formations to hits and retreats [15.3, 15.5, 15.6]."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from referee.engine.declare import action, step
from referee.engine.fields import Field, Fields, Values, choice, current, flag, number, pick, pick_many
from referee.engine.hexes import neighbours
from referee.engine.questions import Ask
from referee.engine.table import Table
from referee.engine.things import Id
from referee.engine.turns import during, in_phase, is_active, phase
from referee.engine.words import count, listed
from referee.engine.world import View, World
from referee.rules.red_strike import crt
from referee.rules.red_strike.battles import Battle
from referee.rules.red_strike.ground_counters import tracks_ground
from referee.rules.red_strike.hits import UNBOUNDED, share_hits
from referee.rules.red_strike.sequence import BattlesWon
from referee.rules.red_strike.units import Unit, enemies, in_play, own
from referee.rules.strike import ledger

TERRAINS = ("clear", "woods", "rough", "wooded-rough", "mountain", "city", "river", "major-river")


@dataclass(frozen=True)
class Formation:
    title: str
    cost: int
    multiple: int = 1
    shifts: int = 0


FORMATIONS = {
    "ac": Formation("Advance to Contact", 0),
    "ha": Formation("Hasty Assault", 2, multiple=2),
    "da": Formation("Deliberate Assault", 4, multiple=3),
    "hd": Formation("Hasty Defense", 2, shifts=1),
    "dd": Formation("Deliberate Defense", 4, shifts=2),
}


def _stacks(units: Sequence[Unit]) -> list[list[Unit]]:
    return [[unit for unit in units if unit.hex == hex] for hex in dict.fromkeys(unit.hex for unit in units)]


def _declare_form(view: View, chosen: Values) -> Fields:
    troops = [unit for unit in own(view) if unit.is_assault]
    targets = [unit for unit in enemies(view) if unit.type == "ground"]

    def beside(target: Unit | None) -> list[Unit]:
        return [unit for unit in troops if target and view.distance(unit.hex, target.hex) == 1]

    held = {unit.hex for unit in troops if unit.hex}
    front = {near for hex in held for near in neighbours(hex, view.option("grid"))}
    aim = pick(
        "target",
        "Defender",
        sorted(targets, key=lambda unit: unit.hex not in front),
        refresh=True,
        help="Every unit in its hex defends.",
    )
    near = beside(view.find(Unit, current(aim, chosen)))
    return [
        aim,
        pick_many(
            "attackers",
            "Attackers",
            [*near, *(u for u in troops if u not in near)],
            default=[u.id for u in near] or None,
        ),
        choice("terrain", "The defender's terrain", TERRAINS, default="clear", amendable=True),
        pick_many("also", "Other defenders in that hex", targets, optional=True, more=True),
        flag("attack_cas", "The attacker has a CAS marker", amendable=True, more=True),
        flag("defense_cas", "The defender has a CAS marker", amendable=True, more=True),
        number("shifts", "Other shifts, positive for the attacker", -9, 9, default=0, amendable=True, more=True),
        number("drm", "Other die roll modifier", -9, 9, default=0, amendable=True, more=True),
    ]


@action(
    "ground-attack",
    "Declare a ground combat",
    group="Ground",
    rules=["15.3", "15.5", "15.6"],
    form=_declare_form,
    when=tracks_ground,
    now=during("combat", active=True),
    verb="Declare",
)
def declare(
    t: Table,
    target: Id,
    attackers: Sequence[Id],
    also: Sequence[Id],
    terrain: str,
    attack_cas: bool,
    defense_cas: bool,
    shifts: int,
    drm: int,
) -> None:
    aim, troops = t.get(Unit, target), t.each(Unit, attackers)
    t.require(in_phase(t, "combat") and is_active(t, t.side), "It is not your Combat Phase.", "15.5.1.1", public=True)
    reserves = t.option("track_sequence") and phase(t).id == "combat-1" and any(u.mode == "reserve" for u in troops)
    t.require(not reserves, "Only Frontline units attack in the first Combat Phase.", "15.5.1.3", public=True)
    stacked = [u.id for u in in_play(t, aim.side) if u.type == "ground" and aim.hex and u.hex == aim.hex]
    defenders = tuple(dict.fromkeys((target, *stacked, *also)))
    fought = {id for battle in t.all(Battle) for id in (*battle.attackers, *battle.defenders)}
    again = listed(unit.name for unit in t.each(Unit, (*attackers, *defenders)) if unit.id in fought)
    t.require(
        not again or not t.option("track_sequence"), f"{again} fought in this phase already.", "15.5", public=True
    )
    battle = t.add(Battle(side=t.side, attackers=tuple(attackers), defenders=defenders))
    names = [listed(unit.name for unit in t.each(Unit, ids)) for ids in (attackers, defenders)]
    t.announce(f"{t.side_name(t.side)} attacks {names[1]} with {names[0]}.", "15.5")
    t.then(choose_formations, battle=battle.id)
    cas = (attack_cas, defense_cas)
    t.then(resolve, battle=battle.id, terrain=terrain, cas=cas, shifts=shifts, drm=drm)


def _formation_field(world: World, name: str, units: Sequence[Unit], hasty: str, deliberate: str) -> Field:
    allowed = ["ac"] if any(unit.supply == "out" for unit in units) else ["ac", hasty, deliberate]
    if len({unit.formation for unit in units}) > 1:
        allowed = allowed[:2]
    options = {}
    for id in allowed:
        each = FORMATIONS[id]
        effect = f"{count(each.shifts, 'shift')} left" if each.shifts else f"CS ×{each.multiple}"
        options[id] = (
            f"{each.title}\n{effect} · {each.cost * len(units)} SP{' · needs an HQ in range' * (id == deliberate)}"
        )
    return choice(name, listed(unit.name for unit in units), options, default="ac")


@step("choose-formations", rules=["15.3", "15.5.2.2"])
def choose_formations(t: Table, battle: Id) -> None:
    fight = t.get(Battle, battle)
    stacks, defenders = _stacks(t.each(Unit, fight.attackers)), t.each(Unit, fight.defenders)
    artillery = flag("artillery", "Artillery support", help="From a unit in the hex, a supplied HQ in range or a ship.")
    attack = [_formation_field(t, f"stack{n + 1}", units, "ha", "da") for n, units in enumerate(stacks)]
    defense = [_formation_field(t, "stack1", defenders, "hd", "dd")]
    sides = (fight.side, t.enemy(fight.side))
    waiting = "Both sides are choosing formations in secret."
    answers = t.ask_together(
        *(
            Ask(side, "Choose your formation", [*fields, artillery], "15.3", waiting=waiting)
            for side, fields in zip(sides, (attack, defense), strict=True)
        )
    )
    adopted: dict[Id, str] = {}
    for side, groups, answer in zip(sides, (stacks, [defenders]), answers, strict=True):
        for n, units in enumerate(groups):
            id = answer[f"stack{n + 1}"]
            names, cost = listed(unit.name for unit in units), FORMATIONS[id].cost * len(units)
            if not ledger.can_pay(t, side, cost):
                t.tell(side, f"You cannot pay for {FORMATIONS[id].title}.", "15.5.2.2", "notice")
                id, cost = "ac", 0
            t.announce(f"{names}: {FORMATIONS[id].title}.", "15.3")
            ledger.record(t, side, -cost, f"{FORMATIONS[id].title} by {names}", "15.3")
            adopted |= {unit.id: id for unit in units}
    formations = [adopted[id] for id in (*fight.attackers, fight.defenders[0])]
    t.change(fight, formations=formations, artillery=[s for s, a in zip(sides, answers, strict=True) if a["artillery"]])


def _strength(unit: Unit) -> Fraction:
    """Halves are kept until the ratio is rounded."""
    return Fraction(unit.combat_strength, 2 if unit.supply == "out" else 1)


@step("resolve-ground-combat", rules=["15.5.3", "15.5.4", "15.5.5"])
def resolve(t: Table, battle: Id, terrain: str, cas: Sequence[bool], shifts: int, drm: int) -> None:
    fight = t.get(Battle, battle)
    attackers, defenders = t.each(Unit, fight.attackers), t.each(Unit, fight.defenders)
    *assaults, defense = (FORMATIONS[id] for id in fight.formations)
    enemy = t.enemy(fight.side)
    attack = sum((_strength(u) * f.multiple for u, f in zip(attackers, assaults, strict=True)), Fraction())
    # Support units defend only when no assault unit is with them [15.1.2].
    holding = sum(map(_strength, [unit for unit in defenders if unit.is_assault] or defenders), Fraction())
    with t.among(t.everyone):
        holding *= int(t.chart("terrain", terrain, "strength multiplier"))
        column_shifts = [
            (-int(t.chart("terrain", terrain, "shifts left")), terrain.replace("-", " ")),
            (-defense.shifts, defense.title),
            (-(bool(defense.shifts) and enemy in fight.artillery), "defending artillery"),
            (-cas[1], "defending CAS"),
            (any(u.hardened for u in attackers) - any(u.hardened for u in defenders), "battle-hardened"),
            (shifts, "other"),
        ]
        artillery = min(each.multiple for each in assaults) * (fight.side in fight.artillery)
        modifiers = [(artillery, "artillery"), (3 * cas[0], "CAS"), (drm, "other")]
        regiments = sum((u.regiments for u in attackers), Fraction()), sum((u.regiments for u in defenders), Fraction())
        lost, inflicted = crt.results(t, crt.column(t, attack, holding, column_shifts), modifiers, regiments)
        t.say(f"The attacker: {lost}. The defender: {inflicted}.", "15.5.5", "result")
    t.then(defender_suffers, battle=battle, hits=inflicted.hits, retreat=inflicted.retreat)
    t.then(attacker_suffers, battle=battle, hits=lost.hits, retreat=lost.retreat)
    t.then(clean_up, battle=battle)


def _choose(t: Table, side: str, ways: Sequence[tuple[int, int, str]]) -> tuple[int, int, str]:
    """One of the legal (hits, hexes, note) ways to take a result; asked only if there are several."""
    if len(ways) == 1:
        return ways[0]
    labels = {}
    for n, (hits, hexes, note) in enumerate(ways):
        retreat = f"retreat {count(hexes, 'hex', 'hexes')}" if hexes else "no retreat"
        labels[str(n)] = f"{count(hits, 'hit')}, {retreat}{note}"
    waiting = f"{t.side_name(side)} is taking its losses."
    answer = t.ask(side, "How do you take the result?", choice("way", "Result", labels), rule="15.6.1", waiting=waiting)
    return ways[int(answer["way"])]


def _suffer(t: Table, units: Sequence[Unit], hits: int, hexes: int) -> None:
    if hexes:
        t.announce(
            f"Retreat {listed(u.name for u in units)} {count(hexes, 'hex', 'hexes')}. Each enemy zone of control "
            "entered costs a hit.",
            "15.6.1",
            "board",
        )
        for unit in units:
            t.change(unit, hex="")
    if hits:
        t.then(share_hits, units=[unit.id for unit in units], hits=hits, flips=True)


@step("defender-suffers", rules=["15.6.1"])
def defender_suffers(t: Table, battle: Id, hits: int, retreat: bool) -> None:
    fight = t.get(Battle, battle)
    units = t.each(Unit, fight.defenders)
    if fight.formations[-1] == "dd":
        ways = [(hits + retreat, 0, "")]
    elif not any(unit.is_assault for unit in units):
        # Support units on their own are eliminated rather than retreat [15.1.2].
        ways = [(UNBOUNDED if retreat else hits, 0, "")]
    else:
        ways = [(hits - n, retreat + n, "") for n in range(min(hits, 2 - retreat) + 1)]
        ways += [(hits + len(units), 0, "")] * retreat
    taken, hexes, _ = _choose(t, units[0].side, ways)
    counted = hits if hexes else max(hits, min(taken, hits + len(units)))
    t.change(fight, hits=fight.hits | {units[0].side: counted}, advancing=bool(hexes))
    _suffer(t, units, taken, hexes)


@step("attacker-suffers", rules=["15.6.1", "15.6.2"])
def attacker_suffers(t: Table, battle: Id, hits: int, retreat: bool) -> None:
    fight = t.get(Battle, battle)
    units = t.each(Unit, fight.attackers)
    vacant = fight.advancing or all(unit.lost for unit in t.each(Unit, fight.defenders))
    advance = ", may advance" * vacant
    if retreat:
        ways = [(hits, 1, ""), (hits + len(units), 0, advance)]
    else:
        ways = [(hits, 0, advance), *[(hits - 1, 0, ", give up the advance")] * (vacant and hits > 0)]
    taken, hexes, note = _choose(t, fight.side, ways)
    t.change(fight, hits=fight.hits | {fight.side: max(hits, taken)})
    _suffer(t, units, taken, hexes)
    if advance and note == advance:
        t.announce(f"{t.side_name(fight.side)} may advance into the hex and along the retreat.", "15.6.2", "board")


@step("ground-clean-up", rules=["15.5.6", "15.5.7", "15.4.1"])
def clean_up(t: Table, battle: Id) -> None:
    fight = t.get(Battle, battle)
    units = t.each(Unit, (*fight.attackers, *fight.defenders))
    winner = min(fight.hits, key=lambda side: fight.hits[side]) if len(set(fight.hits.values())) > 1 else ""
    for unit in units:
        broken = any(other.lost for other in units if other.side == unit.side)
        t.change(unit, mode="frontline", hardened=unit.side == winner or (unit.hardened and not broken))
    if not winner:
        t.announce("The battle is a draw.", "15.5.6")
        return
    tally = t.one(BattlesWon, winner)
    t.change(tally, count=tally.count + 1)
    t.announce(f"{t.side_name(winner)} wins the battle.", "15.5.6", "result")
    t.announce(f"Mark {t.side_name(winner)}'s units in it battle-hardened.", "15.4.1", "board")


@step("forget-battles", on="leave:combat")
def forget_battles(t: Table) -> None:
    for battle in t.all(Battle):
        if len(battle.hits) == len(t.sides):
            t.remove(battle)
