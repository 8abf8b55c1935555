"""A combat's column and result, from a plain description of each side: entered units, or what a player states."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from referee.engine.play.table import Table
from referee.engine.state.results import Party, Result
from referee.engine.state.world import World
from referee.engine.things import Id
from referee.engine.words import count, listed, signed
from referee.rules.red_strike.battlefield import crt, weather
from referee.rules.red_strike.battlefield.battles import Battle
from referee.rules.red_strike.counters.doctrine import doctrine
from referee.rules.red_strike.counters.units import Unit
from referee.rules.red_strike.ground.formations import FORMATIONS
from referee.rules.strike import results
from referee.rules.strike.track import Modifiers

CAS_DRM = ESCORT_DRM = 3


class Body(NamedTuple):
    """A unit, or a stack."""

    strength: int
    unsupplied: int
    """How much of that is out of supply."""
    formation: str


@dataclass(frozen=True)
class Force:
    bodies: Sequence[Body]
    regiments: Fraction
    is_hardened: bool
    is_fresh: bool
    """None is flipped or has a hit."""
    has_armor: bool
    is_from_the_sea: bool
    bonus: int = 0
    """Strength that nothing halves [30.16]."""


class Forces(NamedTuple):
    attacker: Force
    defender: Force


def _strength(world: World, force: Force) -> Fraction:
    """Halves are kept until the ratio is rounded [1.8]."""
    total = Fraction(force.bonus)
    for body in force.bodies:
        strength = body.strength - Fraction(body.unsupplied, 2)  # [8.2]
        if weather.bad(world):
            strength /= 2  # [30.14]
        total += strength * FORMATIONS[body.formation].multiple  # [15.3]
    return total


def strengths(world: World, forces: Forces) -> tuple[Fraction, Fraction]:
    """The attacker's and the defender's, before terrain."""
    return _strength(world, forces.attacker), _strength(world, forces.defender)


def _has_cas(world: World, fight: Battle, side: str) -> bool:
    if side == fight.side and doctrine(world, side, "wp") and not fight.has_breakthrough(world):
        return False
    return side in fight.cas or bool(fight.cas_markers(world, side))


def _is_from_the_march(world: World, fight: Battle, attacker: Force) -> bool:
    is_hasty = bool(attacker.bodies) and not any(FORMATIONS[body.formation].deliberate for body in attacker.bodies)
    return doctrine(world, fight.side, "wp") and attacker.is_fresh and is_hasty


def column_shifts(world: World, fight: Battle, forces: Forces) -> Modifiers:
    """The column shifts besides the terrain's. A positive one favours the attacker."""
    enemy = world.enemy(fight.side)
    defense = FORMATIONS[fight.formations[-1]]
    shifts = [(-defense.shifts, defense.title)]  # [15.3]
    if defense.shifts and enemy in fight.artillery:
        shifts.append((-1, "defending artillery"))  # [15.3]
    if _has_cas(world, fight, enemy):
        shifts.append((-1, "defending CAS"))  # [15.5.2.3]
    if forces.attacker.is_hardened != forces.defender.is_hardened:
        shifts.append((1 if forces.attacker.is_hardened else -1, "battle-hardened"))  # [15.4.1]
    if fight.from_the_march:
        shifts.append((1, "assault from the march"))  # [30.2]
    shifts.append((fight.chemical_shifts, "chemicals"))  # [18.3]
    shifts.append((fight.shifts, "other"))
    return shifts


def die_modifiers(world: World, fight: Battle, forces: Forces) -> Modifiers:
    modifiers = []
    if fight.side in fight.artillery:
        lowest = min((FORMATIONS[body.formation].multiple for body in forces.attacker.bodies), default=1)
        modifiers.append((lowest, "artillery"))  # [15.3]
    if _has_cas(world, fight, fight.side):
        modifiers.append((CAS_DRM, "CAS"))  # [15.5.2.3]
    if fight.landing == "escorted":
        modifiers.append((ESCORT_DRM, "naval escort"))  # [17.10]
    modifiers.append((fight.drm, "other"))
    return modifiers


def _column(t: Table, fight: Battle, forces: Forces) -> str:
    attack, holding = strengths(t, forces)
    multiplier, terrain = crt.terrain_effects(t, fight.terrain)
    if multiplier > 1:
        t.say(f"The defender's {crt.figure(holding)} counts ×{multiplier} in {terrain[1]}.", "15.5.3.2", "working")
    return crt.column(t, attack, holding * multiplier, [terrain, *column_shifts(t, fight, forces)])


def _settled(t: Table, fight: Battle, forces: Forces) -> dict[str, object]:
    """What the revealed formations decide."""
    terrain = crt.best_cover(t, *strengths(t, forces), fight.terrain, fight.river)
    return {"from_the_march": _is_from_the_march(t, fight, forces.attacker), "terrain": terrain, "river": ""}


def foreseen(t: Table, fight: Battle, forces: Forces) -> str:
    """The column of a combat that has yet to be declared."""
    return _column(t, fight.changed(_settled(t, fight, forces)), forces)


def show(t: Table, fight: Battle, forces: Forces) -> str:
    """Tell both sides the odds. The column."""
    with t.among(t.everyone):
        fight = t.change(fight, **_settled(t, fight, forces))
        column = _column(t, fight, forces)
        modifiers = die_modifiers(t, fight, forces)
        if reasons := listed(f"{signed(value)} {reason}" for value, reason in modifiers if value):
            t.say(f"On the die: {reasons}.", "15.5.3", "working")
    return column


def _worsened(t: Table, loss: crt.Loss, hits: int, why: str, rule: str) -> crt.Loss:
    if loss.hits:
        t.say(f"{why}: {count(loss.hits, 'hit')} becomes {hits}.", rule, "working")
    return crt.Loss(hits if loss.hits else 0, loss.retreat)


def _party(world: World, side: str, units: Sequence[Id], adopted: Sequence[str], loss: crt.Loss) -> Party:
    formations = listed(dict.fromkeys(FORMATIONS[each].title for each in adopted))
    named = results.party(world, side, world.remaining(Unit, units), str(loss))
    return named._replace(formation=formations)


def roll(t: Table, fight: Battle, forces: Forces) -> tuple[crt.Loss, crt.Loss]:
    """The attacker's loss and the defender's."""
    attacker, defender = forces
    # Air support, shells or chemical suits may have cost it its full strength since the odds were shown.
    fight = t.change(fight, from_the_march=_is_from_the_march(t, fight, attacker))
    with t.among(t.everyone):
        column = _column(t, fight, forces)
        regiments = attacker.regiments, defender.regiments
        lost, inflicted = crt.results(t, column, die_modifiers(t, fight, forces), regiments, fight.opponents(t))
        if fight.from_the_march:
            lost = _worsened(t, lost, lost.hits + 1, "Assault from the march", "30.2")
        if attacker.is_from_the_sea:
            lost = _worsened(t, lost, 2 * lost.hits, "Landing from the sea", "17.10")
        if doctrine(t, fight.side, "nato") and attacker.has_armor and _has_cas(t, fight, fight.side):
            inflicted = _worsened(t, inflicted, 2 * inflicted.hits, "AirLand Battle", "30.2")
        t.say(f"{fight.told_apart(t)}The attacker: {lost}. The defender: {inflicted}.", "15.5.5", "result")
        parties = (
            _party(t, fight.side, fight.attackers, fight.formations[:-1], lost),
            _party(t, t.enemy(fight.side), fight.defenders, fight.formations[-1:], inflicted),
        )
        t.show_result(Result("Ground combat", parties, column, hex=fight.hex))
    return lost, inflicted
