"""Taking a ground combat's result, and who has won [14.1, 15.4.1, 15.5.6, 15.5.7, 15.6]."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from math import inf

from referee.engine.forms.fields import choice
from referee.engine.play.declare import step
from referee.engine.play.table import Table
from referee.engine.state.results import Result
from referee.engine.things import Id
from referee.engine.words import count
from referee.rules import chores
from referee.rules.red_strike import events
from referee.rules.red_strike.battlefield.battles import Battle
from referee.rules.red_strike.battlefield.hits import hits_left, take_hits, tiers
from referee.rules.red_strike.counters.doctrine import doctrine
from referee.rules.red_strike.counters.units import Unit
from referee.rules.red_strike.ground import atgm, battle_hardened, retreats
from referee.rules.red_strike.ground.advance import advance, open_hexes
from referee.rules.red_strike.ground.ground_orders import Stance, losses_of
from referee.rules.red_strike.ground.retreats import LONGEST_RETREAT, Retreat, Route, fall_back, pay_for
from referee.rules.red_strike.sequence import win_battle
from referee.rules.strike.counters.allotment import spread
from referee.rules.strike.orders.ground_orders import ASK


@dataclass(frozen=True)
class Way:
    """One legal way to take a result."""

    hits: int
    hexes: int = 0
    stands: bool = False
    """Each unit takes a hit in place of the retreat."""
    waives: bool = False
    forfeits: bool = False
    advance: str = ""
    """The hex that all then advance to."""

    @property
    def key(self) -> str:
        flags = (name for name in ("stands", "waives", "forfeits") if getattr(self, name))
        return "-".join((f"{self.hits}h{self.hexes}r", *flags, *filter(None, [self.advance])))

    @property
    def label(self) -> str:
        move = f"retreat {count(self.hexes, 'hex', 'hexes')}" if self.hexes else "stand"
        move = f"and advance to {self.advance}" if self.advance else move
        notes = {
            "and 1 more on each unit": self.stands,
            "give up the advance": self.waives,
            "give up being battle-hardened": self.forfeits,
        }
        return (
            f"{count(self.hits, 'hit')}, {move}\n{' · '.join(note for note, holds in notes.items() if holds)}".strip()
        )


def _retreat(t: Table, fight: Battle, stack: Sequence[Unit], hexes: int) -> Retreat:
    attacking = stack[0].side == fight.side
    enemies = [fight.hex] if attacking else [unit.hex for unit in fight.units(t, fight.side)]
    asks = losses_of(t, fight, stack[0].side) == ASK
    return Retreat(stack, hexes, enemies, fight.placed, strict=attacking, asks=asks)


def _as_intended(t: Table, fight: Battle, units: Sequence[Unit], ways: Sequence[Way]) -> Way:
    def toll(way: Way) -> float:
        found = retreats.routes(t, _retreat(t, fight, units, way.hexes)) if way.hexes and fight.placed else [Route()]
        return way.hits + way.stands * len(units) + (found[0].hits if found else inf)

    return as_intended(t, fight, units[0].side, ways, toll)


def as_intended(t: Table, fight: Battle, side: str, ways: Sequence[Way], toll: Callable[[Way], float]) -> Way:
    """For a defender that has said beforehand how it takes its losses. No stack is lost for want of a way out."""
    possible = [way for way in ways if toll(way) < inf] or ways
    match losses_of(t, fight, side):
        case "yield":
            return min(possible, key=lambda way: (toll(way), way.hexes))
        case "stand":
            return min(possible, key=lambda way: way.hexes)
    return possible[0]


def _choose(t: Table, units: Sequence[Unit], ways: Sequence[Way], onward: Sequence[str] = ()) -> Way:
    return choose(t, units[0].side, ways, onward, is_hardened=any(u.hardened for u in units)) if units else ways[0]


def choose(t: Table, side: str, ways: Sequence[Way], onward: Sequence[str] = (), *, is_hardened: bool) -> Way:
    """The result as it fell comes first. Nothing is asked if there is one way. It may go `onward` in the same tap."""
    if is_hardened:
        ways = [*ways, *(replace(way, hits=way.hits - 1, forfeits=True) for way in ways if way.hits)]
    if len(ways) == 1:
        return ways[0]
    advancing = (way for way in ways if not (way.hexes or way.waives))
    ways = [*(replace(way, advance=hex) for way in advancing for hex in onward), *ways]
    options = {way.key: way.label for way in ways}
    waiting = f"{t.side_name(side)} is taking its losses."
    answer = t.ask(
        side, "How do you take the result?", choice("way", "Result", options), rule="15.6.1", waiting=waiting
    )
    return next(way for way in ways if way.key == answer["way"])


def _suffer(t: Table, fight: Battle, side: str, hits: int, way: Way) -> None:
    """`hits` are those that count towards Battles Won so far."""
    units = fight.units(t, side)
    attacking = side == fight.side
    if way.forfeits:
        battle_hardened.soften(t, units)
        t.change(fight, forfeited=[*fight.forfeited, side])
    if way.stands:
        for unit in units:
            take_hits(t, unit, 1, flips=True)
    stacks = [stack for stack in fight.stacks(t, side) if not stack[0].landing]
    routes = []
    taken = way.hits
    if way.hexes and way.hits < sum(hits_left(unit, flips=True) for unit in units):
        routes = [fall_back(t, _retreat(t, fight, each, way.hexes)) for each in stacks]
        # Units that are eliminated in place of a retreat have made none [15.1.2, 15.6.1].
        if not all(route.trapped for route in routes):
            t.change(fight, retreated=[*fight.retreated, side], path=fight.path if attacking else routes[0].path)
        # An interdicted hex ends a retreat, and a hex not retreated cancels no hit.
        taken += way.hexes - (routes[0].length or way.hexes)
    if way.stands:
        hits += len(units)
    hits += sum(route.hits for route in routes)
    t.change(fight, hits=fight.hits | {side: hits})
    if stacks and any(unit.landing for unit in units):
        t.then(share_with_landers, units=[unit.id for unit in units], hits=taken, battle=fight.id)
    elif len(routes) == 1:
        pay_for(t, units, routes[0], taken, battle=fight.id)
        return
    else:
        pay_for(t, units, Route(), taken, battle=fight.id)
    for stack, route in zip(stacks, routes, strict=False):
        pay_for(t, stack, route, battle=fight.id)


@step("share-with-landers", rules=["17.10"])
def share_with_landers(t: Table, units: Sequence[Id], hits: int, battle: Id | None = None) -> None:
    """In an attack from both land and sea, only the hits on those from the sea are doubled."""
    shares = spread(t, tiers(t.each(Unit, units)), hits, lambda unit: hits_left(unit, flips=True), "14.1")
    for id, taken in shares.items():
        unit = t.get(Unit, id)
        take_hits(t, unit, 2 * taken if unit.landing else taken, flips=True)
        if unit.landing and (fight := t.find(Battle, battle)):
            t.change(fight, hits=fight.hits | {unit.side: fight.hits[unit.side] + taken})  # [15.5.6]


def as_it_stands(t: Table, fight: Battle, hits: int, retreat: bool) -> tuple[int, bool]:
    """The defender's result, in its formation."""
    if not retreat or fight.formations[-1] != "dd" or fight.landing:
        return hits, retreat
    t.announce("A Deliberate Defense stands, and takes 1 more hit in place of the retreat.", "15.3.5")
    return hits + 1, False


def defender_ways(
    t: Table, fight: Battle, hits: int, left: int, retreat: bool, *, is_rooted: bool = False
) -> list[Way]:
    """`left` are the hits that fall on the stack itself."""
    hexes = 1 if retreat else 0
    if fight.landing:
        return [Way(left, 1 if hits > 0 else hexes)]  # Any hit drives it off the beach [17.10].
    if is_rooted or fight.formations[-1] == "dd":
        return [Way(left, hexes)]
    # Each further hex of retreat cancels a hit [15.6.1], but not under WP doctrine [30.2].
    swaps = 0 if doctrine(t, t.enemy(fight.side), "wp") else min(left, LONGEST_RETREAT - hexes)
    ways = [Way(left - n, hexes + n) for n in range(swaps + 1)]
    if retreat:
        ways.append(Way(left, stands=True))
    return ways


def attacker_ways(fight: Battle, hits: int, retreat: bool, *, is_overland: bool, vacant: bool) -> list[Way]:
    ways = [Way(hits, 1 if retreat and is_overland else 0)]
    if retreat and not fight.landing:
        ways.append(Way(hits, stands=True))
    if vacant and hits and not ways[-1].hexes:
        ways.append(replace(ways[-1], hits=hits - 1, waives=True))
    return ways


@step("defender-suffers", rules=["15.6.1", "15.3.5", "17.10"])
def defender_suffers(t: Table, battle: Id, hits: int, retreat: bool) -> None:
    fight = t.get(Battle, battle)
    side = t.enemy(fight.side)
    hits, retreat = as_it_stands(t, fight, hits, retreat)
    units = fight.units(t, side)
    left = atgm.take_first_hit(t, fight.defenders, hits)
    ways = defender_ways(t, fight, hits, left, retreat, is_rooted=all(unit.role == "support" for unit in units))
    is_asked = not units or losses_of(t, fight, side) == ASK
    _suffer(t, fight, side, hits, _choose(t, units, ways) if is_asked else _as_intended(t, fight, units, ways))


@step("attacker-suffers", rules=["15.6.1", "15.6.2"])
def attacker_suffers(t: Table, battle: Id, hits: int, retreat: bool) -> None:
    fight = t.get(Battle, battle)
    defender = t.enemy(fight.side)
    is_overland = not all(unit.landing for unit in fight.units(t, fight.side))
    vacant = is_overland and (defender in fight.retreated or not fight.units(t, defender))
    ways = attacker_ways(fight, hits, retreat, is_overland=is_overland, vacant=vacant)
    is_brisk = vacant and not fight.landing and losses_of(t, fight, fight.side) != ASK
    way = _choose(t, fight.units(t, fight.side), ways, open_hexes(fight) if is_brisk else ())
    _suffer(t, fight, fight.side, hits, way)
    if vacant and not way.hexes and not way.waives:
        t.then(advance, battle=battle, to=way.advance)


def award_battle(t: Table, fight: Battle) -> str:
    """The winner, if there is one."""
    if len(set(fight.hits.values())) == 1:
        with t.among(t.everyone):
            t.say(f"{fight.told_apart(t)}The battle is a draw.", "15.5.6", "result")
            t.show_result(Result(outcome="The battle is a draw", goes_on=True))
        return ""
    winner = min(fight.hits, key=lambda side: fight.hits[side])
    win_battle(t, winner, fight.told_apart(t))
    return winner


def lift_cas(t: Table, fight: Battle) -> None:
    """A CAS marker serves one combat, rolled or not [15.5.7]."""
    for side in t.sides:
        for mark in fight.cas_markers(t, side):
            t.remove(mark)


@step("ground-clean-up", rules=["15.5.6", "15.5.7", "15.4.1"])
def clean_up(t: Table, battle: Id) -> None:
    fight = t.get(Battle, battle)
    if fight.stage in ("declared", "revealed"):
        t.announce("The combat ends without a roll: one side has no unit left in it.", "15.5")
        lift_cas(t, fight)
    for unit in t.each(Unit, (*fight.attackers, *fight.defenders)):
        # A defender that slipped away has not fought, so it stays in Reserve.
        fought = unit.side == fight.side or fight.stage != "withdrawn"
        breakthrough = unit.id in fight.broke_through
        t.change(unit, mode="frontline" if fought else unit.mode, breakthrough=breakthrough)
    if fight.broke_through:
        chores.give(
            t,
            t.everyone,
            "Put a Breakthrough marker on the units that advanced.",
            "30.2",
            news="The units that advanced have broken through.",
        )
    if fight.landing:
        defender = t.enemy(fight.side)
        ashore = fight.stage == "withdrawn" or bool(fight.hits.get(defender)) or not fight.units(t, defender)
        t.trigger(events.landing_fought, units=fight.attackers, ashore=ashore)
    # Going ashore is the landers' advance, so the winner is marked after it.
    if len(fight.hits) == len(t.sides) and (winner := award_battle(t, fight)):
        t.then(battle_hardened.harden, battle=fight.id, winner=winner)
    t.change(fight, stage="over")


@step("forget-battles")
def forget_battles(t: Table) -> None:
    for battle in t.all(Battle):
        if battle.stage == "over":
            for each in (*t.referring(Stance, battle, "battle"), battle):
                t.remove(each)
