"""Counters, markers and last-known positions, as the map draws them."""

from collections.abc import Iterator

from referee.engine.hexes import is_lettered
from referee.engine.map.map_layers import Course, Layer, Mark, Reach
from referee.engine.state.world import View
from referee.engine.things import UMPIRE, Thing
from referee.rules.strike import paths
from referee.rules.strike.counters.bands import Span
from referee.rules.strike.counters.units import LastKnown, Marker, Unit, under, where
from referee.rules.strike.detection import sensors

_SYMBOLS = {
    **{"armor": "armor", "mechanized": "mechanized", "infantry": "infantry", "hq": "hq", "missile": "missile"},
    **{"support": "artillery", "artillery": "artillery", "carrier": "carrier", "port": "port"},
}
_BY_TYPE = {
    **{"air": "air", "mpa": "patrol", "ewda": "ewda", "helicopter": "helicopter", "surface": "ship"},
    **{"submarine": "submarine", "ground": "ground", "base": "base", "adn": "radar"},
}
_SIZES = {"battalion": "II", "regiment": "III", "brigade": "X", "division": "XX"}


def _counter(view: View, unit: Unit) -> Mark:
    marker = view.find(Marker, unit.marker)
    is_parked = not marker and bool(unit.base or (unit.is_from_off_map and not unit.hex))
    # In a blind game the owner is not told of a detection, so his counters must not hint at one.
    is_unseen = not unit.is_detected and (not view.blind or view.viewer == UMPIRE)
    by_role = None if unit.is_air else _SYMBOLS.get(unit.role)
    strength = getattr(unit, "combat_strength", unit.strength) if unit.strength is not None else None
    size = _SIZES.get(getattr(unit, "size", ""), "") if unit.type == "ground" and unit.role != "hq" else ""
    return Mark(
        unit,
        where(view, unit),
        unit.side,
        "listed" if is_parked else "undetected" if is_unseen else "counter",
        by_role or _BY_TYPE.get(unit.type, "site"),
        top="false" if unit.is_false else size,
        value=str(strength) if strength is not None else unit.model.partition(" ")[0][:7],
        hits=unit.hits,
        rank=8 if is_parked else 1 if unit.is_air else 2 if unit.role in ("carrier", "armor", "infantry") else 3,
        holder=marker,
        set_up_area=unit.set_up_area,
    )


def _marker(view: View, marker: Marker) -> Mark | None:
    if marker.covered and not view.owns(marker):
        kind, _, letter = marker.name.partition(" ")
        return Mark(marker, marker.hex, marker.side, top=kind, value=letter, rank=4)
    if view.owns(marker) and (marker.course or len(under(view, marker)) > 1):
        return Mark(marker, marker.hex, marker.side, "listed", "stack", course=marker.course)
    return None


def _last_known(view: View, lost: LastKnown) -> Mark:
    age = f"{lost.age(view)} GT" if lost.age(view) else "now"
    symbol = {"naval": "unknown", "air": "air"}.get(lost.domain, "ground")
    return Mark(lost, lost.hex, view.enemy(lost.side), "ghost", symbol, "lost", age, rank=10 + lost.age(view))


def _mark(view: View, thing: Thing) -> Mark | None:
    match thing:
        case Unit() if not thing.lost:
            return _counter(view, thing)
        case Marker():
            return _marker(view, thing)
        case LastKnown():
            return _last_known(view, thing)
    return None


def _reaches(view: View, thing: Thing) -> Iterator[Reach]:
    if isinstance(thing, Unit) and thing.is_watching:
        hex = where(view, thing)
        for target, reach in sensors.reaches(view, thing).items():
            if is_lettered(hex):
                reach = max(n for n in range(3) if sensors.within(view, Span(n, strategic=True), reach))
            yield Reach(f"Detects {target}", hex, reach, thing.side)


def _plot(view: View, thing: Thing, path: str) -> Course | None:
    if not (isinstance(thing, Unit | Marker) and view.owns(thing)):
        return None
    marker = thing if isinstance(thing, Marker) else view.find(Marker, thing.marker)
    if not marker:
        return None
    return course_of(paths.plot(view, marker, path, [thing] if isinstance(thing, Unit) else ()))


def course_of(plotted: paths.Plot) -> Course:
    """The map shows the hexes, so the preview need not list them."""
    return Course(plotted.hexes, f"{plotted.in_brief}. {plotted.note}".strip(), plotted.problem)


COUNTERS = Layer(
    "counters",
    (Unit.kind, Marker.kind, LastKnown.kind),
    mark=_mark,
    reaches=_reaches,
    plot=_plot,
    sheets={"numbered": "Operational", "lettered": "Strategic"},
)
