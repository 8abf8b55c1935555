"""The dice and hits of a strike in the target hex [16.6, 16.7]."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from typing import NotRequired, TypedDict

from referee.engine.play.declare import step
from referee.engine.play.table import Table
from referee.engine.state.world import World
from referee.engine.things import NONE, Id
from referee.engine.words import count
from referee.rules.red_strike.air.air_combat import as_it_stands
from referee.rules.red_strike.air.anti_air import defend_target
from referee.rules.red_strike.air.barrage import take_dice
from referee.rules.red_strike.battlefield import hexmarks, screening
from referee.rules.red_strike.battlefield.battles import battle_for, hit_cardboard
from referee.rules.red_strike.battlefield.hits import hit_on_the_ground, share_hits, witnesses
from referee.rules.red_strike.counters import secret_damage
from referee.rules.red_strike.counters.air_options import is_stealthy
from referee.rules.red_strike.counters.units import Unit, in_play, stack, strikers
from referee.rules.red_strike.flights import close_support, missions
from referee.rules.strike import results, track
from referee.rules.strike.counters import markers
from referee.rules.strike.counters.markers import combatants
from referee.rules.strike.counters.units import Marker

TERRAIN_DRM = {"clear": 0, "rough": 0, "woods": 1, "wooded-rough": 1, "city": 1, "mountain": 2, "mountain-city": 3}
ANTI_RADIATION = 9
HUNTING = ("cap", "naval-interception")
"""Missions that attack ships as they move [16.4.3.6, 16.4.3.7]."""
PURPOSES = {"attack": "Attack", "cas": "CAS", "interdiction": "Interdiction"}


class Plan(TypedDict):
    purpose: str
    """ "attack", "cas", "interdiction", or "fob" for the aircraft that a ground unit hosts."""
    target: Id | None
    hex: str
    terrain: str
    recon: bool
    drm: int
    bombs: NotRequired[bool]
    """A ship is attacked with B ratings, even by aircraft that have AS."""


def rating_against(target: Unit | None) -> str:
    if not (target and target.is_naval):
        return "b"
    return "ss" if target.is_submerged else "as"


def _radiates(target: Unit | None) -> bool:
    return bool(target and (target.type == "adn" or target.role == "hq"))


def _is_at_a_radar(world: World, plan: Plan) -> bool:
    """The FOB that an HQ hosts is attacked as an air base [16.1.3.1]."""
    return plan["purpose"] != "fob" and _radiates(world.find(Unit, plan["target"]))


def _is_wild(world: World, unit: Unit, plan: Plan) -> bool:
    return bool(world.option("weasels")) and unit.weasel and _is_at_a_radar(world, plan)  # [30.15]


def _is_precise(world: World, unit: Unit, plan: Plan) -> bool:
    """A Wild Weasel homes on its target, whether or not its missile has been entered [16.6.1, 30.15]."""
    return unit.precision or (unit.anti_radiation and _is_at_a_radar(world, plan)) or _is_wild(world, unit, plan)


def _may_bomb(raid: Marker, unit: Unit, target: Unit | None) -> bool:
    """B serves against all but a submarine at sea [16.4.3.11]. An interception takes AS or SS [16.4.3.6, 16.4.3.7]."""
    return unit.has("b") and not (target and target.is_submerged) and raid.mission not in HUNTING


def armed(world: World, raid: Marker, target: Unit | None) -> list[Unit]:
    """The aircraft that can attack this target. A CAP attacks ships alone."""
    is_ship = bool(target and target.is_naval)
    is_hunting = raid.mission == "cap" and is_ship
    units = [unit for unit in stack(world, raid) if not unit.aborted] if is_hunting else strikers(world, raid)
    return [unit for unit in units if is_armed(raid, unit, target)]


def is_armed(raid: Marker, unit: Unit, target: Unit | None) -> bool:
    homes_on_it = unit.anti_radiation and _radiates(target)
    return unit.has(rating_against(target)) or _may_bomb(raid, unit, target) or homes_on_it


def usual_rating(unit: Unit, target: Unit | None) -> int:
    """That of an armed aircraft, before any modifier."""
    if unit.anti_radiation and _radiates(target):
        return as_it_stands(unit, ANTI_RADIATION)
    name = rating_against(target)
    return unit.rating(name if unit.has(name) else "b")


def has_a_choice(raid: Marker, units: Sequence[Unit], target: Unit) -> bool:
    """Whether any of them could attack this ship with either AS or B."""
    return target.is_naval and any(u.has("as") and _may_bomb(raid, u, target) for u in units)


def _rating_at_sea(unit: Unit, target: Unit, plan: Plan) -> str:
    name = rating_against(target)
    return "b" if not unit.has(name) or (plan.get("bombs") and unit.has("b")) else name


def show_attackers(t: Table, raid: Marker, attackers: Sequence[Unit]) -> list[Unit]:
    """An attack gives the stack away [13.2]. The attackers, as the working may name them."""
    if raid.covered and is_stealthy(t, stack(t, raid)):
        return [unit.changed({"name": raid.name}) for unit in attackers]  # [30.11]
    markers.reveal(t, stack(t, raid), "13.2")
    return list(attackers)


def ground_shot(who: str, rating: int, terrain: str, recon: bool, drm: int) -> track.Shot:
    modifiers = [(TERRAIN_DRM[terrain], terrain.replace("-", " ")), (drm, "other")]
    if recon:
        who += ", doubled by recon,"
        rating *= 2
    return track.Shot(who, rating, "ground", "16.6", 0, modifiers)


def _doubled_b(unit: Unit) -> int:
    """Against a reconnoitred target [16.4.3.16]."""
    return as_it_stands(unit, unit.b or 0, Fraction(2))


def shot(world: World, unit: Unit, plan: Plan) -> track.Shot:
    target = world.find(Unit, plan["target"])
    if target and target.is_naval:
        name = _rating_at_sea(unit, target, plan)
        who = f"{unit.name}: {name.upper()}"
        rating = unit.rating(name)
        if name == "b" and hexmarks.reconnoitred(world, target):
            who += ", doubled by recon,"
            rating = _doubled_b(unit)
        return screening.shot_at(world, who, name, rating, target, "16.7", [(plan["drm"], "other")])
    rating = as_it_stands(unit, ANTI_RADIATION)
    # Recon doubles only a B rating [30.15], which may then be the better one.
    bombs_are_better = plan["recon"] and _doubled_b(unit) > rating
    if unit.anti_radiation and _is_at_a_radar(world, plan) and not bombs_are_better:
        return ground_shot(f"{unit.name}: anti-radiation", rating, plan["terrain"], False, plan["drm"])
    bombs = ground_shot(f"{unit.name}: B", unit.rating("b"), plan["terrain"], plan["recon"], plan["drm"])
    return replace(bombs, rating=_doubled_b(unit)) if plan["recon"] else bombs


def struck(world: World, plan: Plan) -> list[Id]:
    """The units under attack: a whole ground stack, or else the target alone."""
    target = world.find(Unit, plan["target"])
    if not target or target.type != "ground" or plan["recon"] or plan["purpose"] == "fob":
        return [target.id] if target else []
    battle = battle_for(world, world.enemy(target.side), target)
    if target.hex:
        there = [unit for unit in in_play(world, target.side) if unit.type == "ground" and unit.hex == target.hex]
    else:
        there = next((each for each in battle.stacks(world, target.side) if target in each), []) if battle else []
    return [unit.id for unit in there if unit.id == target.id or not unit.is_immune] or [target.id]


@step("bomb", rules=["16.6", "16.7", "30.15", "30.24"])
def bomb(t: Table, mission: Id, plan: Plan, at_once: bool = False) -> None:
    """Roll the attacks. If the guns fire `at_once`, they do so before these hits count."""
    raid = t.find(Marker, mission)
    target = t.find(Unit, plan["target"])
    attackers = armed(t, raid, target) if raid else []
    if not raid or not attackers:
        t.tell(combatants(t), "No aircraft is left to attack.", "16.6", "result")
        return
    missions.expend(t, attackers)
    attackers = show_attackers(t, raid, attackers)
    if target and target.is_naval:
        _attack_ship(t, raid, attackers, plan, at_once=at_once)
        return
    keeper = target.side if target and target.damage_hidden(t) else ""
    shots = [replace(_aimed(t, unit, plan), private=keeper) for unit in attackers]
    secret_damage.learn_track_for(t, shots)
    with t.among((keeper,) if keeper else combatants(t)):
        scores = track.volley(t, shots, keeper)
        wild = [_is_wild(t, unit, plan) for unit in attackers]
        if any(score and is_weasel for score, is_weasel in zip(scores, wild, strict=True)):
            t.say("A Wild Weasel's hits are doubled.", "30.15", "working")
        scores = [2 * score if is_weasel else score for score, is_weasel in zip(scores, wild, strict=True)]
        t.say(f"The strike scores {count(sum(scores), 'hit')}.", shots[0].rule, "result")
        results.show_attack(
            t, "Air strike", attackers, [target] if target else [], results.scored(sum(scores)), plan["hex"] or ""
        )
    if keeper:
        told = [viewer for viewer in combatants(t) if viewer != keeper]
        t.tell(told, "The damage is unknown until it is reconnoitred.", "30.24", "result")
    precise = sum(score for score, unit in zip(scores, attackers, strict=True) if _is_precise(t, unit, plan))
    if at_once:
        t.then(defend_target, raid=mission, targets=struck(t, plan), at_once=True)
    t.then(bombs_fall, plan=plan, precise=precise, loose=sum(scores) - precise)


def _aimed(world: World, unit: Unit, plan: Plan) -> track.Shot:
    target = world.find(Unit, plan["target"])
    aim = target.name if target else plan["hex"]
    return replace(shot(world, unit, plan), subject=f"{unit.id}/{plan['target'] or ''}", target=aim)


def _attack_ship(t: Table, raid: Marker, attackers: Sequence[Unit], plan: Plan, *, at_once: bool) -> None:
    """Each attacks in turn, at the ECM that earlier hits have left [14.3], unless all is `at_once` [15.7.1]."""
    with t.among(combatants(t)):
        take_dice(t, [_aimed(t, unit, plan) for unit in attackers], t.side)
    if not at_once:
        for unit in attackers:
            t.then(attack_in_turn, unit=unit.id, name=unit.name, plan=plan)
        return
    scores = [(unit, _score(t, unit, plan)) for unit in attackers]
    t.then(defend_target, raid=raid.id, targets=struck(t, plan), at_once=True)
    for unit, hits in scores:
        _hit_ship(t, unit, plan, hits)


def _score(t: Table, unit: Unit, plan: Plan) -> int:
    with t.among(combatants(t)):
        _, hits = track.fire(t, _aimed(t, unit, plan))
        t.say(f"{unit.name} scores {count(hits, 'hit')}.", "16.7", "result")
        results.show_attack(t, "Air strike", [unit], t.remaining(Unit, [plan["target"] or NONE]), results.scored(hits))
    return hits


def _hit_ship(t: Table, unit: Unit, plan: Plan, hits: int) -> None:
    is_bombed = _rating_at_sea(unit, t.get(Unit, plan["target"] or NONE), plan) == "b"
    t.then(bombs_fall, plan={**plan, "bombs": is_bombed}, precise=0, loose=hits)


@step("attack-ship-in-turn", rules=["16.7"])
def attack_in_turn(t: Table, unit: Id, name: str, plan: Plan) -> None:
    """`name` is what the working may call the aircraft."""
    if (ship := t.find(Unit, plan["target"])) and not ship.lost:
        aircraft = t.get(Unit, unit).changed({"name": name})
        _hit_ship(t, aircraft, plan, _score(t, aircraft, plan))


@step("bombs-fall", rules=["16.4.3.12", "16.4.3.13", "16.6.1", "16.1.3.1", "30.6"])
def bombs_fall(t: Table, plan: Plan, precise: int, loose: int) -> None:
    """`precise` hits go where the attacker aimed, and the owner spreads the `loose` ones."""
    target = t.find(Unit, plan["target"])
    hits = precise + loose
    if not hits:
        return
    if plan["purpose"] == "interdiction":
        hexmarks.interdict(t, t.side, plan["hex"], hits)
        return
    if plan["purpose"] == "cas" and close_support.place_marker(t, t.side, plan["hex"], target):
        # The marker takes the first hit [16.4.3.12].
        if loose:
            loose -= 1
        else:
            precise -= 1
    if not target:
        if precise + loose:
            hit_cardboard(t, t.enemy(t.side), plan["hex"], precise + loose, "16.6")
    elif target.is_naval:
        is_missile = rating_against(target) == "as" and not plan.get("bombs")
        t.then(screening.hit_ships, target=target.id, hits=hits, missile=is_missile)
    elif plan["purpose"] == "fob":
        hit_on_the_ground(t, target, hits if plan["recon"] else precise)
    elif target.type != "ground":
        if t.option("hardened_bases") and target.type == "base" and not target.is_field and loose:
            t.tell(witnesses(t, target), f"Hardened: {count(loose, 'hit')} count as {loose // 2}.", "30.6", "working")
            loose //= 2
        t.then(share_hits, units=[target.id], hits=precise + loose)
    else:
        t.then(share_hits, units=[target.id], hits=precise, strike=True)
        t.then(share_hits, units=struck(t, plan), hits=loose, strike=True)
