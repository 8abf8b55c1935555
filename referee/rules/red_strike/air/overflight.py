"""At one board, the defence of each hex through which the app flies a mission [13.2, 15.7.3, 16.4.3.5].

What costs the defender nothing and shows nothing is done for it. For the rest it is asked.
"""

from referee.engine.play.declare import step
from referee.engine.play.table import Table
from referee.engine.state.world import World
from referee.engine.things import Id
from referee.rules.red_strike.air import air_defense, air_reactions, anti_air, batteries, interception
from referee.rules.red_strike.counters.units import stack, strikers
from referee.rules.red_strike.detection.detection_table import search_in_reach
from referee.rules.red_strike.flights import missions
from referee.rules.strike.counters.units import Marker


@step("watch-overflight", rules=["13.2"])
def watch(t: Table, marker: Id) -> None:
    """Over its target the strike itself sets the order of fire [15.7.1]."""
    raid = air_defense.flying(t, marker)
    if t.blind or not raid or not missions.is_routed(t, raid):
        return
    is_on_target = not raid.course and raid.hex == raid.target and any(not u.homeward for u in strikers(t, raid))
    if is_on_target:
        return
    if raid.covered:
        t.then(search_in_reach, marker=marker, ahead="".join(raid.course[:1]))
        t.then(air_defense.adn_watches, marker=marker)
    t.then_as(t.enemy(raid.side), meet, marker=marker)


def _has_a_price(world: World, raid: Marker) -> bool:
    """Whether fire here could show a hidden ship or hit the defender's own aircraft [17.6, 30.5]."""
    side = world.enemy(raid.side)
    if any(each.covered and each.domain == "naval" and each.hex == raid.hex for each in world.all(Marker, side)):
        return True
    return bool(batteries.own_aircraft(world, side, raid.hex)) and air_reactions.is_under_guns(world, raid)


@step("meet-overflight", rules=["15.7.3", "16.4.3.3", "16.4.3.5"])
def meet(t: Table, marker: Id) -> None:
    raid = air_defense.flying(t, marker)
    if not raid or not raid.seen:
        return
    has_had_its_say = any(unit.let_pass_in == raid.hex for unit in stack(t, raid))
    may_alert = raid.mission not in interception.IMMUNE and air_reactions.may_alert(t, raid)
    if air_reactions.is_open_to_fighters(t, raid) or (not has_had_its_say and (may_alert or _has_a_price(t, raid))):
        is_homeward = all(unit.homeward for unit in stack(t, raid))
        doing = f"is {'flying home from' if is_homeward else 'in'} {raid.hex}"
        t.then(air_reactions.last_word, marker=marker, target=None, is_news=True, doing=doing)
    elif not has_had_its_say:
        if guns := [gun.id for gun in batteries.in_range(t, t.side, raid) if not gun.is_hidden(t)]:
            t.then(anti_air.fire_on_orders, marker=marker, units=guns)
        t.then(anti_air.hex_fires, marker=marker)
