"""From the revealed formations to the roll: every shift and modifier, and chemicals [15.5.3-15.5.5, 18.3, 30.2]."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Any

from referee.engine.forms.fields import choice, flag, number
from referee.engine.forms.unit_fields import pick
from referee.engine.play.declare import procedure, step
from referee.engine.play.table import Table
from referee.engine.play.turns import Turn
from referee.engine.state.world import World
from referee.engine.things import Id
from referee.engine.words import count, listed, signed
from referee.rules.red_strike.battlefield import command, crt, weather
from referee.rules.red_strike.battlefield.battles import Battle, FoughtOver
from referee.rules.red_strike.battlefield.hits import hits_left, take_hits
from referee.rules.red_strike.counters.doctrine import doctrine
from referee.rules.red_strike.counters.units import Unit, strikers
from referee.rules.red_strike.flights import close_support, missions
from referee.rules.red_strike.ground import atgm, battle_hardened
from referee.rules.red_strike.ground.formations import (
    FORMATIONS,
    Formation,
    await_air_support,
    review_artillery,
    supporting_actions,
)
from referee.rules.red_strike.ground.losses import attacker_suffers, defender_suffers, lift_cas
from referee.rules.red_strike.politics import escalation
from referee.rules.red_strike.politics.victory import award
from referee.rules.red_strike.politics.world_opinion import Tension
from referee.rules.strike.track import Modifiers

CAS_DRM = ESCORT_DRM = 3


def _strength(world: World, units: Iterable[Unit]) -> Fraction:
    """Halves are kept until the ratio is rounded [1.8]."""
    total = Fraction()
    for unit in units:
        strength = Fraction(unit.combat_strength)
        if unit.supply == "out":
            strength /= 2  # [8.2]
        if weather.bad(world):
            strength /= 2  # [30.14]
        total += strength
    return total


def _assaults(world: World, fight: Battle) -> list[tuple[Unit, Formation]]:
    formations = dict(zip(fight.attackers, fight.formations, strict=False))
    return [(unit, FORMATIONS[formations[unit.id]]) for unit in fight.fighting(world, fight.side)]


def _has_cas(world: World, fight: Battle, side: str) -> bool:
    if side == fight.side and doctrine(world, side, "wp") and not fight.has_breakthrough(world):
        return False
    return side in fight.cas or bool(fight.cas_markers(world, side))


def _is_from_the_march(world: World, fight: Battle) -> bool:
    fresh = [not u.flipped and not u.hits and not formation.deliberate for u, formation in _assaults(world, fight)]
    return doctrine(world, fight.side, "wp") and bool(fresh) and all(fresh)


def column_shifts(world: World, fight: Battle) -> Modifiers:
    """The column shifts besides the terrain's. A positive one favours the attacker."""
    enemy = world.enemy(fight.side)
    defense = FORMATIONS[fight.formations[-1]]
    shifts = [(-defense.shifts, defense.title)]  # [15.3]
    if defense.shifts and enemy in fight.artillery:
        shifts.append((-1, "defending artillery"))  # [15.3]
    if _has_cas(world, fight, enemy):
        shifts.append((-1, "defending CAS"))  # [15.5.2.3]
    if hardened := battle_hardened.column_shift(world, fight):
        shifts.append((hardened, "battle-hardened"))  # [15.4.1]
    if fight.from_the_march:
        shifts.append((1, "assault from the march"))  # [30.2]
    shifts.append((fight.chemical_shifts, "chemicals"))  # [18.3]
    shifts.append((fight.shifts, "other"))
    return shifts


def _holders(world: World, fight: Battle) -> list[Unit]:
    """Those that give the defense its strength: support units only when no assault unit does [15.1.2]."""
    fighting = fight.fighting(world, world.enemy(fight.side))
    return [unit for unit in fighting if unit.is_assault] or fighting


def strengths(world: World, fight: Battle) -> tuple[Fraction, Fraction]:
    """The attacker's and the defender's, before terrain."""
    attack = Fraction()
    for unit, formation in _assaults(world, fight):
        attack += _strength(world, [unit]) * formation.multiple  # [15.3]
    holding = _strength(world, _holders(world, fight))
    holding += atgm.bonus(world, fight.defenders)  # [30.16]
    return attack, holding


def _column(t: Table, fight: Battle) -> str:
    attack, holding = strengths(t, fight)
    multiplier, terrain = crt.terrain_effects(t, fight.terrain)
    if multiplier > 1:
        t.say(f"The defender's {crt.figure(holding)} counts ×{multiplier} in {terrain[1]}.", "15.5.3.2", "working")
    return crt.column(t, attack, holding * multiplier, [terrain, *column_shifts(t, fight)])


def foreseen(t: Table, fight: Battle) -> str:
    """The column of a combat that has yet to be declared."""
    fight = fight.changed({"from_the_march": _is_from_the_march(t, fight)})
    return _column(t, fight.changed({"terrain": crt.best_cover(t, *strengths(t, fight), fight.terrain, fight.river)}))


def die_modifiers(world: World, fight: Battle) -> Modifiers:
    modifiers = []
    if fight.side in fight.artillery:
        lowest = min((formation.multiple for _, formation in _assaults(world, fight)), default=1)
        modifiers.append((lowest, "artillery"))  # [15.3]
    if _has_cas(world, fight, fight.side):
        modifiers.append((CAS_DRM, "CAS"))  # [15.5.2.3]
    if fight.landing == "escorted":
        modifiers.append((ESCORT_DRM, "naval escort"))  # [17.10]
    modifiers.append((fight.drm, "other"))
    return modifiers


def learn_strengths(t: Table, units: Iterable[Unit]) -> None:
    for unit in (unit for unit in units if unit.strength is None):
        fields = [number("strength", "Strength")]
        if unit.is_assault:
            fields.append(number("reduced", "Reduced strength", optional=True))
        t.change(unit, **t.ask(unit.side, f"What is printed on {unit.name}?", *fields))


@step("show-ground-odds", rules=["15.5.3", "15.5.4"])
def show_odds(t: Table, battle: Id) -> None:
    fight = t.get(Battle, battle)
    if not fight.is_joined(t):
        return
    # An assault unit that stands aside still needs a strength, to take its hits.
    aside = [unit for unit in fight.units(t, t.enemy(fight.side)) if unit.is_assault and unit.id in fight.idle]
    learn_strengths(t, [*fight.units(t, fight.side), *_holders(t, fight), *aside])
    fight = t.change(fight, from_the_march=_is_from_the_march(t, fight))
    with t.among(t.everyone):
        fight = t.change(fight, terrain=crt.best_cover(t, *strengths(t, fight), fight.terrain, fight.river), river="")
        column = _column(t, fight)
        if reasons := listed(f"{signed(value)} {reason}" for value, reason in die_modifiers(t, fight) if value):
            t.say(f"On the die: {reasons}.", "15.5.3", "working")
    t.then(give_the_word, battle=battle, column=column)


def chemical_shifts(turns_since: int, protected: bool) -> int:
    """Chemicals lose effect with the turns since their first use, and NBC support cancels a shift [18.3]."""
    if turns_since <= 2:
        shifts = 5
    elif turns_since <= 5:
        shifts = 3
    else:
        shifts = 1
    if protected:
        shifts -= 1
    return shifts


@procedure(
    "chemical",
    "Chemical attack's shifts",
    ["18.3"],
    number("turns", "Turns since the first use", default=0),
    flag("nbc", "The defender has NBC support"),
)
def chemical(t: Table, turns: int, nbc: bool) -> dict[str, Any]:
    return {"shifts": chemical_shifts(turns, nbc)}


def _since_first_use(world: World) -> int:
    turn = world.one(Turn).number
    return turn - (world.one(Tension).chemical_since or turn)


def _gassers(world: World, fight: Battle) -> list[Unit]:
    """Sturdiest first. A Soviet unit must survive the hit that its suits cost it."""
    allowed = [unit for unit in fight.fighting(world, fight.side) if not escalation.chemical_bar(world, unit)]
    return sorted(
        (u for u in allowed if not escalation.is_soviet(u) or hits_left(u) > 1), key=lambda unit: -hits_left(unit)
    )


def _use_chemicals(t: Table, fight: Battle, gassers: list[Unit]) -> None:
    enemy = t.enemy(fight.side)
    unit = gassers[0]
    if escalation.is_soviet(unit) and len(gassers) > 1:
        field = pick("unit", "Unit", gassers, default=unit.id)
        unit = t.get(Unit, t.ask(fight.side, "Who takes the hit for chemical suits?", field, rule="18.3")["unit"])
    protected = escalation.has_nbc(t, fight.trusted(fight.units(t, enemy)))
    t.change(fight, chemical_shifts=chemical_shifts(_since_first_use(t), protected))
    protection = "; NBC support cancels a shift" if protected else ""
    t.announce(f"{t.side_name(fight.side)} uses chemicals{protection}.", "18.3", "result")
    if escalation.is_soviet(unit):
        take_hits(t, unit, 1)  # For its chemical suits [18.3].
    escalation.record_chemical_use(t, fight.side)
    award(t, enemy, 1, "a combat with chemicals", "18.3")


def _defender_is_flying(world: World, fight: Battle) -> bool:
    """Every undetected mission counts, or the pause would say what it is. In a blind game it would betray any."""
    flights = () if world.blind or world.settings.solo else missions.in_flight(world, world.enemy(fight.side))
    return any(flight.covered or strikers(world, flight) for flight in flights)


@step("give-the-word", rules=["15.5.2.3", "15.5.2.4"])
def give_the_word(t: Table, battle: Id, column: str) -> None:
    """The pause in which close air support is flown and nuclear shells are fired."""
    fight = t.get(Battle, battle)
    if not fight.is_joined(t):
        return
    if _defender_is_flying(t, fight) and not close_support.has_attacked(t, fight):
        await_air_support.run(t, battle=battle)
    options = {"roll": "Roll"}
    gassers = _gassers(t, fight)
    if gassers:
        shifts = count(chemical_shifts(_since_first_use(t), False), "shift")
        options["chemicals"] = f"Use chemicals\n{shifts} right · the enemy gains VP"
        if fight.side == "wp":
            options["chemicals"] += " · 1 hit"
    help = f"The odds are {column}. Fly any close air support first: its marker is counted when you roll."
    waiting = f"The odds are {column}. {t.side_name(fight.side)} is about to roll."
    field = choice("word", "Attack", options, default="roll")
    allows = supporting_actions(t, fight.side)
    answer = t.ask(fight.side, "Give the word", field, rule="15.5.4", help=help, waiting=waiting, allows=allows)
    if answer["word"] != "roll":
        _use_chemicals(t, fight, gassers)
    # Either pause may cost a side the source of its artillery.
    for stage in (review_artillery, await_defender, review_artillery, resolve):
        t.then(stage, battle=battle)


@step("await-defender", rules=["15.5.2.3", "15.5.2.4"])
def await_defender(t: Table, battle: Id) -> None:
    """The die waits for defending CAS that is in the air, and for a defender that could fire nuclear shells."""
    fight = t.get(Battle, battle)
    side = t.enemy(fight.side)
    if not fight.is_joined(t) or t.settings.solo:
        return
    has_shells = escalation.released(t, side) and side in fight.artillery
    if _defender_is_flying(t, fight) or has_shells:
        t.then(await_air_support, battle=battle, shells=has_shells)


def _worsened(t: Table, loss: crt.Loss, hits: int, why: str, rule: str) -> crt.Loss:
    if loss.hits:
        t.say(f"{why}: {count(loss.hits, 'hit')} becomes {hits}.", rule, "working")
    return crt.Loss(hits if loss.hits else 0, loss.retreat)


@step("resolve-ground-combat", rules=["15.5.3", "15.5.4", "15.5.5"])
def resolve(t: Table, battle: Id) -> None:
    fight = t.get(Battle, battle)
    if not fight.is_joined(t):
        return
    learn_strengths(t, _holders(t, fight))  # Support units may be all that is left [15.1.2].
    # Air support, shells or chemical suits may have cost it its full strength since the odds were shown.
    fight = t.change(fight, from_the_march=_is_from_the_march(t, fight))
    attackers = fight.units(t, fight.side)
    defenders = fight.units(t, t.enemy(fight.side))
    with t.among(t.everyone):
        regiments = command.regiments(attackers), command.regiments(defenders)
        lost, inflicted = crt.results(t, _column(t, fight), die_modifiers(t, fight), regiments, fight.opponents(t))
        if fight.from_the_march:
            lost = _worsened(t, lost, lost.hits + 1, "Assault from the march", "30.2")
        if all(unit.landing for unit in attackers):
            lost = _worsened(t, lost, 2 * lost.hits, "Landing from the sea", "17.10")
        has_armor = any(unit.role == "armor" for unit in fight.fighting(t, fight.side))
        if doctrine(t, fight.side, "nato") and has_armor and _has_cas(t, fight, fight.side):
            inflicted = _worsened(t, inflicted, 2 * inflicted.hits, "AirLand Battle", "30.2")
        t.say(f"The attacker: {lost}. The defender: {inflicted}.", "15.5.5", "result")
    lift_cas(t, fight)
    t.change(fight, stage="rolled")
    if fight.placed and "river" not in fight.terrain:
        t.change(t.one(FoughtOver), terrains=t.one(FoughtOver).terrains | {fight.hex: fight.terrain})
    t.then(defender_suffers, battle=battle, hits=inflicted.hits, retreat=inflicted.retreat)
    t.then(attacker_suffers, battle=battle, hits=lost.hits, retreat=lost.retreat)
