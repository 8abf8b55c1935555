"""Air bases and carriers, laid out like their paper displays [16.1, 17.1.1]."""

from collections.abc import Sequence
from dataclasses import dataclass

from referee.engine.play.declare import display
from referee.engine.state.world import View
from referee.engine.words import count
from referee.rules.red_strike.battlefield import adn, air_bases
from referee.rules.red_strike.counters.units import Unit, own
from referee.rules.strike.counters.units import Marker, where


@dataclass(frozen=True)
class Sheet:
    """One base. Each track has a box for each number of sorties left, the highest first."""

    base: Unit | None
    facts: Sequence[str]
    warnings: Sequence[str]
    boxes: Sequence[int]
    tracks: Sequence[tuple[str, Sequence[Sequence[Unit]]]]
    info_box: Sequence[Unit]
    airborne: Sequence[tuple[Unit, str]]


def _facts(view: View, base: Unit) -> list[str]:
    capacity = f"CPY {base.air_capacity}" if base.air_capacity is not None else ""
    kind = {"eab": "EAB", "airport": "Airport"}.get(base.role, "FOB" if base.type == "ground" else "")
    aa = f"AA {base.rating('aa')}" if base.has("aa") else ""
    sector = adn.sector_of(view, base) if base.type == "base" else ""
    return list(filter(None, (kind, where(view, base), base.nation, sector, capacity, aa)))


def _warnings(base: Unit) -> list[str]:
    states = {
        count(base.hits, "hit"): base.hits,
        "inoperative": not air_bases.is_open(base),
        "out of supply": base.supply == "out",
    }
    return [warning for warning, holds in states.items() if holds]


def _sheet(view: View, side: str, base: Unit | None, aircraft: Sequence[Unit]) -> Sheet:
    is_modeless = bool(base and (base.is_field or base.is_box))
    modes = {"": "Ready"} if is_modeless else {mode: air_bases.MODES[mode] for mode in ("interception", "offensive")}
    most = max([1 if is_modeless else air_bases.SORTIE_RATE[side], *(unit.sorties for unit in aircraft)])
    boxes = range(most, 0, -1)
    ready = [unit for unit in aircraft if not unit.marker and unit.sorties and (is_modeless or unit.mode in modes)]
    return Sheet(
        base,
        _facts(view, base) if base else (),
        _warnings(base) if base else (),
        boxes,
        [
            (title, [[unit for unit in ready if unit.sorties == n and mode in ("", unit.mode)] for n in boxes])
            for mode, title in modes.items()
        ],
        [unit for unit in aircraft if not unit.marker and unit not in ready],
        [(unit, f"{m.name} {m.hex}".strip()) for unit in aircraft if (m := view.find(Marker, unit.marker))],
    )


@display("bases", "Air bases", template="red_strike/bases.html", when=lambda view: bool(view.mine(Unit)))
def bases_display(view: View) -> list[Sheet]:
    units = own(view)
    homes = {unit.base for unit in units if unit.is_air}
    sheets = [_sheet(view, u.side, u, air_bases.based_at(view, u)) for u in units if u.is_base or u.id in homes]
    for side in view.sides:
        if homeless := [unit for unit in units if unit.is_air and unit.side == side and not unit.base]:
            sheets.append(_sheet(view, side, None, homeless))
    return sheets
