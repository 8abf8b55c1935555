"""Which places matter on land, and which of them each party makes for."""

from referee.engine.computer.doctrine import Mind
from referee.engine.map import terrain
from referee.engine.state.world import View
from referee.rules.gulf_strike.computer import parties
from referee.rules.gulf_strike.computer.parties import Party, apart, nearest_enemy, strength
from referee.rules.gulf_strike.counters.printed import printed
from referee.rules.gulf_strike.counters.selection import ground_in
from referee.rules.gulf_strike.territory import control
from referee.rules.strike.practice_score import Goals

THREAT = 10
"""In hexes: enemy troops so near could be there in a Game-Turn or two."""
SUPERIORITY = 1.2


def places(view: View) -> list[str]:
    """The scenario's objectives, or else the map's towns and cities."""
    painted = terrain.painted(view).features
    towns = (hex for hex in painted if not painted[hex].isdisjoint(("town", "city")))
    return view.once(places, lambda: sorted(view.one(Goals).hexes or printed(view).objectives or towns))


def is_ours(view: View, hex: str) -> bool:
    there = ground_in(view, hex)
    return (there[0].side if there else control.holder(view, hex, view.viewer)) == view.viewer


def is_stronger(mind: Mind) -> bool:
    """Than all that it knows of."""
    ours, theirs = (sum(map(strength, parties.troops(mind.view, side))) for side in (mind.side, mind.enemy))
    return ours >= SUPERIORITY * theirs


def _threatened(view: View) -> list[str]:
    """Our places that the enemy is near, the nearest first."""
    near = sorted((nearest_enemy(view, hex), hex) for hex in places(view) if is_ours(view, hex))
    return [hex for distance, hex in near if distance <= THREAT]


def garrisons(mind: Mind) -> dict[Party, str]:
    """The nearest party for each threatened place. The stronger side keeps its better half for the attack."""
    view = mind.view

    def work() -> dict[Party, str]:
        free = parties.troops(view, mind.side)
        free = free[(len(free) + 1) // 2 :] if is_stronger(mind) else list(free)
        places = _threatened(view)
        posted = {party: party[0].hex for party in free if party[0].hex in places}
        for hex in places:
            near = [party for party in free if party not in posted and apart(view, party[0].hex, hex) <= THREAT]
            if near and hex not in posted.values() and not any(u.is_assault for u in ground_in(view, hex)):
                posted[min(near, key=lambda party: apart(view, party[0].hex, hex))] = hex
        return posted

    return view.once(garrisons, work)


def goal(mind: Mind, party: Party) -> str:
    """Its post; else a place that it may hope to take; else the place in most danger; else the enemy."""
    view, here = mind.view, party[0].hex
    if post := garrisons(mind).get(party):
        return post
    wanted = [hex for hex in places(view) if not is_ours(view, hex)]
    if not is_stronger(mind):
        wanted = [hex for hex in wanted if apart(view, here, hex) < nearest_enemy(view, hex)]
    foes = [foe[0].hex for foe in parties.troops(view, mind.enemy)] if is_stronger(mind) else []
    choices = wanted or _threatened(view)[:1] or foes or [here]
    return min(choices, key=lambda hex: mind.whim.weighed(apart(view, here, hex), "goal", party[0].name, hex))
