"""Aircraft and ships against ground targets: a formula, not the track [Air-Ground Combat; Naval-Ground Combat]."""

from collections.abc import Callable, Sequence
from contextlib import nullcontext
from typing import Any

from referee.engine.dice import D10
from referee.engine.forms.fields import Field, choice, flag, number
from referee.engine.play.declare import procedure, step
from referee.engine.play.odds import Odds, added
from referee.engine.play.table import Roll, Table
from referee.engine.state.world import View, World
from referee.engine.things import Id
from referee.engine.words import count, signed
from referee.rules.gulf_strike.counters import geography, gunnery
from referee.rules.gulf_strike.counters.hits import share
from referee.rules.gulf_strike.counters.pieces import CONTACT, FORMATIONS
from referee.rules.gulf_strike.counters.selection import alive
from referee.rules.gulf_strike.counters.units import Unit
from referee.rules.gulf_strike.ground import ambush, combats
from referee.rules.strike import results
from referee.rules.strike.counters.units import where
from referee.rules.strike.track import Modifiers

RULE = "Air-Ground Combat"
LRRP = 3
_TERRAIN = {"mountain": -2, "impassable": -2, "city": -1, "clear": 1, "desert": 1}
_FORMATION = {"deliberate-assault": 1, "travel": 3, "reconstitution": 3}


def modifiers(terrain: str, formation: str, lrrp: bool, other: int = 0) -> Modifiers:
    """They change the rating, not the die."""
    return [
        (_TERRAIN.get(terrain, 0), terrain),
        (_FORMATION.get(formation, 0), FORMATIONS.get(formation, "")),
        (LRRP if lrrp else 0, "LRRP"),
        (other, "other"),
    ]


def _die(who: str, rating: int, changes: Modifiers, subject: str) -> Roll:
    total = rating + sum(by for by, _ in changes)
    needs = f"needs {total} or less" if total > 0 else "cannot hit"
    twice = f"; {total - 4} or less is 2 Hits" if total > 4 else ""
    return Roll(D10, "bombardment", subject, f"{who} {rating}, {needs}{twice}")


def bomb(t: Table, who: str, rating: int, changes: Modifiers, subject: str = "") -> int:
    total = rating + sum(by for by, _ in changes)
    die = _die(who, rating, changes, subject)
    roll = t.roll(D10, die.name, subject=subject, prompt=die.prompt)
    if roll > total:
        hits = 0
    elif total - roll <= 3:
        hits = 1
    else:
        hits = 2
    reasons = "".join(f", {signed(by)} {why}" for by, why in changes if by)
    if reasons:
        reasons += f" = {total}"
    t.say(f"{who} {rating}{reasons}, rolled {roll}: {count(hits, 'Hit')}.", RULE, "working")
    return hits


@procedure(
    "bombardment",
    "Bombardment",
    [RULE, "Naval-Ground Combat"],
    number("rating", "Bombardment Rating"),
    choice("terrain", "Terrain", geography.TERRAINS, default="clear"),
    choice("formation", "Target's formation", FORMATIONS, default=CONTACT),
    flag("lrrp", "An LRRP is in the hex"),
)
def bombardment(t: Table, rating: int, terrain: str, formation: str, lrrp: bool) -> dict[str, Any]:
    return {"hits": bomb(t, "Rating", rating, modifiers(terrain, formation, lrrp))}


def is_target(world: World, unit: Unit) -> bool:
    return unit.is_in_the_open(world) if unit.is_air else not (unit.is_naval or unit.type == "ewda")


def fields(view: View, target: Unit) -> list[Field]:
    """The Strategic Map has no terrain."""
    hex = where(view, target)
    if hex and geography.is_strategic(hex):
        return []
    asked = [geography.terrain_field(view, hex)]
    if ambush.patrols(view, view.viewer, hex):
        label = "Use the LRRP, which shows it" if hex else "An LRRP is in its hex: use it, which shows it"
        asked.append(flag("lrrp", label, default=bool(hex)))
    return asked


def against(target: Unit, terrain: str, lrrp: bool, other: int) -> Modifiers:
    return modifiers(terrain, target.formation if target.type == "ground" else "", lrrp, other)


def forecast(view: View, ratings: Sequence[int], changes: Modifiers) -> Odds | None:
    def run(rating: int) -> Callable[[Table], int]:
        return lambda t: bomb(t, "", rating, changes)

    if not ratings:
        return None
    total = added(view, map(run, ratings))
    return Odds([(count(hits, "hit"), chance) for hits, chance in total.outcomes], False)


def bombard(t: Table, firers: Sequence[Unit], target: Unit, changes: Modifiers) -> list[int]:
    """Each one's Hits. An aircraft is detected as it bombs, but a ship is not."""
    attacks = [
        (f"{unit.name} bombards {target.name}: B", unit.rating("b"), changes, gunnery.subject(unit, [target]))
        for unit in firers
    ]
    with gunnery.firing(t, firers[0]) if firers[0].is_naval else nullcontext():
        t.gather(t.side, *(_die(*attack) for attack in attacks))
        scores = [bomb(t, *attack) for attack in attacks]
    outcome = f"scores {count(sum(scores), 'Hit')}" if any(scores) else "misses"
    t.say(f"The bombardment of {target.name} {outcome}.", RULE, "result")
    results.show_attack(t, "Bombardment", firers, [target], results.scored(sum(scores)))
    return scores


def deliver(
    t: Table, firers: Sequence[Unit], target: Unit, terrain: str, lrrp: bool, other: int, *, support: bool
) -> None:
    """Each of `firers` attacks separately. With `support` it is close air support."""
    hex = where(t, target)
    if terrain:
        geography.mark(t, hex, terrain=terrain)
    is_guided = lrrp and ambush.call_on_patrol(t, hex)
    scores = bombard(t, firers, target, against(target, terrain, is_guided, other))
    if combat := combats.combat_of(t, target):
        successes = len([score for score in scores if score]) if support else 0
        if combat.side == t.side:
            t.change(combat, attack_strikes=combat.attack_strikes + successes, bombarded=combat.bombarded + sum(scores))
        else:
            t.change(combat, defense_strikes=combat.defense_strikes + successes)
    t.then(absorb, target=target.id, hits=sum(scores))


@step("absorb-bombardment", rules=[RULE, "Hits"])
def absorb(t: Table, target: Id, hits: int) -> None:
    """Assault units in the hex take all they can before a support unit takes any."""
    for unit in alive(t, [target]):
        shields = [each for each in combats.stacked_with(t, unit) if each.is_assault and unit.is_support]
        if share(t, [*shields, unit], hits, "Hits", sparing=True) and unit.is_assault:
            t.announce(f"Bombardment cannot give {unit.name} its last Hit.", "Hits", "working")
