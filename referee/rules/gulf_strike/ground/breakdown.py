"""Divisions into regiments and back [Division Breakdown and Recombination]."""

from referee.engine.forms.fields import Fields, Values, current, flag, number
from referee.engine.forms.unit_fields import pick
from referee.engine.play.declare import action
from referee.engine.play.table import Table
from referee.engine.state.world import View, World
from referee.engine.things import Id
from referee.engine.words import count, natural
from referee.rules.gulf_strike.counters.options import ground_war
from referee.rules.gulf_strike.counters.pieces import IRAN, US, USSR
from referee.rules.gulf_strike.counters.printed import playing
from referee.rules.gulf_strike.counters.selection import hearers, names, own
from referee.rules.gulf_strike.counters.units import Unit
from referee.rules.gulf_strike.territory import zones
from referee.rules.strike.counters import markers

RULE = "Division Breakdown and Recombination"
BROKEN = "broken down"
SOVIET_LIMITS = {"armor": 8, "airmobile": 2}
"""Seven mechanized divisions and an armored one, and two that become airmobile infantry."""
_INHERITED = (
    "side",
    "nation",
    "role",
    "hex",
    "quality",
    "formation",
    "mode",
    "aa",
    "ma",
    "line",
    "depots",
    "source",
    "is_traced",
    "line_set_in",
    "placed_in",
    "overruled",
)


def _may_break(world: World, unit: Unit) -> bool:
    # The Soviet regiment counters are for mechanized and armored divisions.
    is_regular = {US: True, USSR: unit.is_armor, IRAN: unit.quality != "militia"}.get(unit.nation, False)
    return (
        unit.is_assault
        and unit.size == "division"
        and is_regular
        and not unit.flipped
        and not (playing(world, 4) and unit.is_armor)
    )


def _parts(world: World, division: Unit) -> list[Unit]:
    return sorted(world.referring(Unit, division, "parent"), key=lambda unit: natural(unit.name))


def _require_calm(t: Table, hex: str) -> None:
    t.require(not zones.enemies_beside(t, t.side, hex), "An enemy unit is adjacent.", RULE, public=True)


def _break_form(view: View, chosen: Values) -> Fields:
    which = pick("unit", "Division", [unit for unit in own(view) if _may_break(view, unit)], refresh=True)
    if not (unit := view.find(Unit, current(which, chosen))):
        return [which]
    fields = [
        which,
        number(
            "strength",
            "Strength of each regiment",
            1,
            default=max(1, unit.combat_strength // 3),
            help="See its counter.",
        ),
        number("reduced", "On its half-strength side", 1, optional=True, more=True),
    ]
    if unit.nation == USSR:
        fields.append(flag("airmobile", "Into airmobile infantry", more=True))
    return fields


@action(
    "break-down", "Break a division down", group="Ground", rules=[RULE], form=_break_form, when=ground_war, undo="free"
)
def break_down(t: Table, unit: Id, strength: int, reduced: int | None, airmobile: bool = False) -> None:
    division = t.get(Unit, unit)
    _require_calm(t, division.hex)
    if division.nation == USSR:
        broken = [
            each
            for each in t.all(Unit, t.side)
            if each.parent and each.nation == USSR and bool(each.broke_down_in) == airmobile
        ]
        limit = SOVIET_LIMITS["airmobile" if airmobile else "armor"]
        t.require(len(broken) < 3 * limit, f"The USSR has counters for {limit} such divisions.", RULE, public=True)
    values = {name: getattr(division, name) for name in _INHERITED}
    values |= {"role": "airmobile", "broke_down_in": division.hex or "unknown"} if airmobile else {}
    for n in range(3):
        hits = (division.hits + 2 - n) // 3
        part = Unit(
            name=f"{division.name}/{n + 1}", size="regiment", strength=strength, reduced=reduced, parent=unit, **values
        )
        part = t.change(part, hits=hits, flipped=hits >= 2)
        if hits >= 3:
            markers.eliminate(t, part)
    t.change(division, away=BROKEN, hex="")
    hits = sum(part.hits for part in _parts(t, division))
    t.tell(
        hearers(t, [division]),
        f"Replace {division.name} with {names(_parts(t, division))}, which share {count(hits, 'Hit')}.",
        RULE,
        "board",
    )


def _recombine_form(view: View, chosen: Values) -> Fields:
    broken = [unit for unit in view.mine(Unit) if unit.away == BROKEN]
    return [pick("unit", "Division", [u for u in broken if not any(p.lost or p.aboard for p in _parts(view, u))])]


@action(
    "recombine",
    "Recombine a division",
    group="Ground",
    rules=[RULE],
    form=_recombine_form,
    when=ground_war,
    undo="free",
)
def recombine(t: Table, unit: Id) -> None:
    division = t.get(Unit, unit)
    parts = _parts(t, division)
    hex = parts[0].hex
    hits = sum(part.hits for part in parts)
    _require_calm(t, hex)
    t.require(all(part.hex == hex for part in parts), "All three must be in one hex.", RULE, public=True)
    reason = "Airmobile regiments recombine only where they broke down, and never once the enemy has been there."
    t.require(parts[0].broke_down_in in ("", "unknown", hex), reason, RULE, public=True)
    for part in parts:
        t.remove(part)
    kept = {name: getattr(parts[0], name) for name in ("formation", "line", "depots", "source", "is_traced")}
    kept["mode"] = "reserve" if all(part.mode == "reserve" for part in parts) else "frontline"
    kept["placed_in"] = hex if any(part.is_just_placed for part in parts) else ""
    t.change(division, away="", hex=hex, hits=hits, flipped=hits >= (division.steps[0] or 0), **kept)
    t.tell(
        hearers(t, [division]),
        f"Replace {names(parts)} with {division.name}, with {count(hits, 'Hit')}.",
        RULE,
        "board",
    )
