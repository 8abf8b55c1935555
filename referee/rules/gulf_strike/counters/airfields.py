"""The Hits on airfields. They are kept by hex, whatever stands there, and three cities have two [Airbases; Hits]."""

from collections import Counter

from referee.engine.play.table import Table
from referee.engine.state.world import World
from referee.engine.things import Id
from referee.engine.words import natural
from referee.rules.gulf_strike.counters import geography
from referee.rules.gulf_strike.counters.selection import in_play
from referee.rules.gulf_strike.counters.units import Unit

TWO_AIRFIELDS = ("2720", "5211")
"""Tehran and Ashkabad. The rulebook gives no hex for Basra, the third."""
BASES = 2
"""On one airfield."""
WRECKED = 3
_COUNTS = ("airfield_hits", "second_airfield_hits")
"""Each airfield of a hex, by the field of its Site that holds its Hits."""


def _of_a_kind(world: World, unit: Unit) -> list[Unit]:
    """An airbase, or an airfield that is a target, with its like in the hex."""
    standing = in_play(world, unit.side).having(lambda each: each.type == "base" or each.role == "airfield")
    others = (each for each in standing if (each.type, each.hex) == (unit.type, unit.hex) and each.id != unit.id)
    return sorted((unit, *others), key=lambda each: (natural(each.name), each.id))


def _layout(world: World, unit: Unit) -> dict[Id, str]:
    """Where it and its like stand. Until a Hit has settled that, they spread out, and shun a wrecked airfield."""
    units = _of_a_kind(world, unit)
    site = geography.site(world, unit.hex)
    placed = {each.id: name for each in units for name in _COUNTS if each.airfield == f"{unit.hex}/{name}"}
    has_two = unit.hex in TWO_AIRFIELDS or len(units) > BASES or placed or site.second_airfield_hits
    if not has_two:
        return {each.id: _COUNTS[0] for each in units}
    for each in units:
        taken = Counter(placed.values())
        best = min((taken[name] >= BASES, getattr(site, name) >= WRECKED, taken[name], name) for name in _COUNTS)
        placed.setdefault(each.id, best[-1])
    return placed


def is_wrecked(world: World, hex: str, base: Unit | None = None) -> bool:
    """The airfield that `base` occupies, or else every one in the hex."""
    site = geography.site(world, hex)
    if max(site.airfield_hits, site.second_airfield_hits) < WRECKED:
        return False
    if base:
        return bool(getattr(site, _layout(world, base)[base.id]) >= WRECKED)
    bases = in_play(world).having(lambda unit: unit.airfield)
    has_two = hex in TWO_AIRFIELDS or any(base.airfield.startswith(f"{hex}/") for base in bases)
    return min(site.airfield_hits, site.second_airfield_hits) >= WRECKED or not (has_two or site.second_airfield_hits)


def _hits_under(world: World, unit: Unit) -> int:
    return int(getattr(geography.site(world, unit.hex), _layout(world, unit)[unit.id]))


def crater(t: Table, unit: Unit, hits: int) -> int:
    """Hits on the airfield that it is or occupies. Their total."""
    layout = _layout(t, unit)
    if _COUNTS[1] in layout.values():
        for id, name in layout.items():
            t.change(t.get(Unit, id), airfield=f"{unit.hex}/{name}")
    total: int = getattr(geography.site(t, unit.hex), layout[unit.id]) + hits
    geography.mark(t, unit.hex, **{layout[unit.id]: total})
    return total


def take_over_hits(t: Table, unit: Unit) -> None:
    """Hits that were typed for an airfield are its total. Those that eliminate an airbase have wrecked its airfield."""
    if not (unit.hits and unit.hex):
        return
    if unit.role == "airfield":
        crater(t, t.change(unit, hits=0), unit.hits - _hits_under(t, unit))
    elif unit.type == "base" and unit.hits >= WRECKED:
        crater(t, unit, max(0, WRECKED - _hits_under(t, unit)))


def in_need_of(world: World, crew: Unit) -> list[str]:
    """The damaged airfields in its hex that it could repair: an airbase's own, or any for engineers [Repair]."""
    names = [_layout(world, crew)[crew.id]] if crew.type == "base" else _COUNTS
    return [name for name in names if getattr(geography.site(world, crew.hex), name)]
