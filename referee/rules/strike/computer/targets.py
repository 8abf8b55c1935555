"""What a target is worth, and what an attack may be expected to do to it. The figures are ours."""

from collections.abc import Iterable

from referee.engine.play.odds import walk
from referee.engine.state.world import View
from referee.rules.strike import track
from referee.rules.strike.counters.units import Unit

HIT_WORTH = {"surface": 3.0, "submarine": 4.0, "ground": 2.0, "base": 2.0, "adn": 1.5}
"""By type. A hit on anything else is worth 1."""
PRIZES = {"carrier": 2.0, "convoy": 2.0, "amphibious": 1.5}
"""By role: how many times the usual."""
KILL_BONUS = 1.0
"""In hits."""
_MEANS: dict[object, float] = {}
"""By the track's figures and the shot's. A plan weighs the same few shots hundreds of times."""


def hit_worth(target: Unit) -> float:
    return HIT_WORTH.get(target.type, 1.0) * PRIZES.get(target.role, 1.0)


def damage_worth(target: Unit, hits: float) -> float:
    """Hits beyond those that destroy it are wasted, and to finish it off is worth more."""
    if target.limit is None:
        return hits * hit_worth(target)
    left = max(1, target.limit - target.hits)
    share = min(1.0, hits / left)
    return (share * left + KILL_BONUS * share**2) * hit_worth(target)


def expected_hits(view: View, shots: Iterable[track.Shot]) -> float:
    """On the combat track, by the same exact odds that a player is shown."""
    return sum(_mean(view, shot) for shot in shots)


def _mean(view: View, shot: track.Shot) -> float:
    def work() -> float:
        odds = walk(view, lambda t: track.fire(t, shot)[1])
        return float(sum(hits * chance for hits, chance in odds.outcomes))

    modifiers = (sum(value for value, _ in each) for each in (shot.modifiers, shot.ecm_modifiers))
    key = view.once((_row, shot.row), lambda: _row(view, shot.row)), shot.rating, shot.ecm, shot.doubled, *modifiers
    if key not in _MEANS:
        _MEANS[key] = work()
    return _MEANS[key]


def _row(view: View, row: str) -> tuple[object, ...]:
    cells = (view.cell("combat-track", row, box) for box in view.headings("combat-track")[1])
    return tuple(cell and cell.value for cell in cells)
