"""What Hits on a target are worth in this scenario, and how many an attack may be expected to score."""

from collections.abc import Iterable

from referee.engine.play.odds import walk
from referee.engine.state.world import View
from referee.rules.gulf_strike.counters import geography
from referee.rules.gulf_strike.counters.hits import hits_left
from referee.rules.gulf_strike.counters.printed import FALLS_AT, playing
from referee.rules.gulf_strike.counters.units import Unit
from referee.rules.gulf_strike.ground import bombardment, combats
from referee.rules.gulf_strike.scenarios.special_rules import FRONTS, OFFENSIVE, SOVIET_PORTS
from referee.rules.gulf_strike.scenarios.victory import PORT_HITS
from referee.rules.strike import track
from referee.rules.strike.computer.targets import damage_worth, expected_hits, hit_worth

DECISIVE = 6
"""For a Hit that counts towards the victory conditions."""


def is_offensive(unit: Unit) -> bool:
    return unit.nation == OFFENSIVE and unit.type == "installation" and unit.hex in FRONTS


def hits_wanted(view: View, target: Unit) -> int:
    """Those that Scenario 5's victory conditions still ask for on an offensive or a port."""
    if not playing(view, 5):
        return 0
    if is_offensive(target) and geography.site(view, FRONTS[target.hex]).pressure < FALLS_AT:
        return max(0, FALLS_AT - target.hits)
    return max(0, PORT_HITS - target.hits) if target.type == "port" and target.hex in SOVIET_PORTS else 0


def of_hits(view: View, target: Unit, hits: float) -> float:
    if wanted := hits_wanted(view, target):
        return min(hits, wanted) * (DECISIVE if is_offensive(target) else DECISIVE / 2)
    if is_offensive(target):
        return 0
    if target.is_assault:  # Bombardment never gives one its last Hit [Hits].
        return min(hits, hits_left(target) - 1) * hit_worth(target)
    if target.is_supply:  # Its Hits lapse in the End Stage [Hits].
        return damage_worth(target, hits) if hits >= hits_left(target) else 0
    if target.is_support and any(unit.is_assault for unit in combats.stacked_with(view, target)):
        return 0  # They would take its Hits.
    return damage_worth(target, hits) * (2 if target.is_heavy_carrier else 1)


def on_the_track(view: View, ratings: Iterable[int], ecm: int) -> float:
    return expected_hits(view, (track.Shot("", rating, "air-naval", "", ecm) for rating in ratings if rating))


def _by_bombing(view: View, rating: int) -> float:
    odds = view.once((_by_bombing, rating), lambda: walk(view, lambda t: bombardment.bomb(t, "", rating, [])))
    return float(sum(hits * chance for hits, chance in odds.outcomes))


def expected(view: View, ratings: Iterable[int], target: Unit) -> float:
    if target.is_naval:
        return on_the_track(view, ratings, target.rating("ecm"))
    changes = bombardment.against(target, geography.terrain_of(view, target.hex), False, 0)
    return sum(_by_bombing(view, rating + sum(by for by, _ in changes)) for rating in ratings)
