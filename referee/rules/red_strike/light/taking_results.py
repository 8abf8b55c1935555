"""What to do on the board, and who has won [14.1.1, 15.5.6, 15.5.7, 15.6]."""

from collections.abc import Sequence

from referee.engine.forms.fields import choice
from referee.engine.play.declare import step
from referee.engine.play.table import Table
from referee.engine.things import Id
from referee.engine.words import count
from referee.rules.red_strike.battlefield.battles import Battle
from referee.rules.red_strike.counters.doctrine import doctrine
from referee.rules.red_strike.ground import losses
from referee.rules.red_strike.ground.ground_orders import losses_of
from referee.rules.red_strike.ground.losses import Way
from referee.rules.strike.orders.ground_orders import ASK


def _tell(t: Table, side: str, job: str, rule: str) -> None:
    t.announce(f"{t.side_name(side)}: {job}.", rule, "board")


def _is_wiped_out(fight: Battle, side: str, way: Way) -> bool:
    """For certain. A flip may do it with fewer hits, which only the board shows."""
    stated = fight.stated_by(side)
    return way.hits + way.stands * sum(stated.units) >= sum(stated.strengths)


def _suffer(t: Table, fight: Battle, side: str, hits: int, way: Way) -> None:
    """`hits` are those that count towards Battles Won so far."""
    units = sum(fight.stated_by(side).units)
    if way.forfeits:
        fight = t.change(fight, forfeited=[*fight.forfeited, side])
        _tell(t, side, "take the Battle-hardened marker off", "15.4.1")
    if way.stands:
        hits += units
        _tell(t, side, "put 1 hit on each unit, in place of the retreat", "15.6.1")
    if way.hits:
        spread = ", spread evenly and on assault units first" if units > 1 else ""
        _tell(t, side, f"take {count(way.hits, 'hit')}{spread}. A unit's first hit in combat flips it", "14.1.1")
    if way.hexes and not _is_wiped_out(fight, side, way):
        fight = t.change(fight, retreated=[*fight.retreated, side])
        if side == fight.side:
            perils = "Do not end next to the defender's hex. Each enemy zone entered costs a hit"
        else:
            perils = "Each enemy zone entered costs a hit, as does ending next to an attacker"
        _tell(t, side, f"retreat {count(way.hexes, 'hex', 'hexes')}. {perils}", "15.6.1")
    t.change(fight, hits=fight.hits | {side: hits})


def _chosen(t: Table, fight: Battle, side: str, ways: Sequence[Way]) -> Way:
    return losses.choose(t, side, ways, is_hardened=fight.stated_by(side).hardened)


@step("light-defender-suffers", rules=["15.6.1", "15.3.5", "17.10"])
def defender_suffers(t: Table, battle: Id, hits: int, retreat: bool) -> None:
    fight = t.get(Battle, battle)
    side = t.enemy(fight.side)
    hits, retreat = losses.as_it_stands(t, fight, hits, retreat)
    ways = losses.defender_ways(t, fight, hits, hits, retreat)
    units = sum(fight.stated_by(side).units)
    if losses_of(t, fight, side) == ASK:
        way = _chosen(t, fight, side, ways)
    else:
        way = losses.as_intended(t, fight, side, ways, lambda way: way.hits + way.stands * units)
    _suffer(t, fight, side, hits, way)
    if _is_wiped_out(fight, side, way):
        t.change(fight, emptied=True)


def _offer_advance(t: Table, fight: Battle, way: Way) -> None:
    defender = t.enemy(fight.side)
    hex = fight.hex or "the defender's hex"
    if defender in fight.retreated:
        _tell(t, fight.side, f"you may advance into {hex}, or along the path of the retreat", "15.6.2")
        if doctrine(t, fight.side, "wp"):
            t.announce("Put a Breakthrough marker on the units that advance.", "30.2", "board")
    elif fight.emptied:
        _tell(t, fight.side, f"you may advance into {hex}", "15.6.2")
    elif fight.hits[defender]:
        instead = ", or stay and take 1 hit fewer" if way.hits else ""
        _tell(t, fight.side, f"if no defender is left, you may advance into {hex}{instead}", "15.6.2")


@step("light-attacker-suffers", rules=["15.6.1", "15.6.2"])
def attacker_suffers(t: Table, battle: Id, hits: int, retreat: bool) -> None:
    fight = t.get(Battle, battle)
    is_overland = not fight.landing
    vacant = is_overland and (t.enemy(fight.side) in fight.retreated or fight.emptied)
    ways = losses.attacker_ways(fight, hits, retreat, is_overland=is_overland, vacant=vacant)
    way = _chosen(t, fight, fight.side, ways)
    _suffer(t, fight, fight.side, hits, way)
    if is_overland and not (way.hexes or way.waives or _is_wiped_out(fight, fight.side, way)):
        _offer_advance(t, fight, way)


def _with_retreats(t: Table, fight: Battle) -> Battle:
    """Hits taken in a retreat count for the battle. They are asked for only where they could change who has won."""
    hits = dict(fight.hits)
    for side in fight.retreated:
        if len(fight.retreated) == 1 and hits[side] > hits[t.enemy(side)]:
            continue
        field = choice("hits", "Hits", {"0": "None", "1": "1 hit", "2": "2 hits", "3": "3 hits"}, default="0")
        help = "For enemy zones, or an interdicted hex. They count for who has won the battle."
        waiting = f"{t.side_name(side)} is retreating."
        answer = t.ask(side, "Did the retreat cost hits?", field, rule="15.6.1", help=help, waiting=waiting)
        hits[side] += int(answer["hits"])
    return t.change(fight, hits=hits)


@step("light-clean-up", rules=["15.5.6", "15.5.7", "15.4.1"])
def clean_up(t: Table, battle: Id) -> None:
    fight = t.get(Battle, battle)
    defender = t.enemy(fight.side)
    if fight.stage == "revealed":
        t.announce("The combat ends without a roll: one side has no unit left in it.", "15.5")
        losses.lift_cas(t, fight)
    if fight.landing:
        ashore = fight.stage == "withdrawn" or fight.hits.get(defender) or not any(fight.stated_by(defender).strengths)
        _tell(t, fight.side, "put the troops ashore" if ashore else "the troops go back aboard", "17.10")
    if fight.stage == "rolled":
        winner = losses.award_battle(t, _with_retreats(t, fight))
        if winner and winner not in fight.forfeited and not fight.stated_by(winner).hardened:
            _tell(t, winner, "mark the units that fought battle-hardened", "15.4.1")
    t.change(fight, stage="over")
