"""The ways to attack a tapped enemy stack by land, with their odds, from what the attacker knows [11.1.2, 15.5]."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from referee.engine.map.map_layers import Approach, Layer
from referee.engine.play import holds, timing
from referee.engine.play.table import StepContext, Table
from referee.engine.state.questions import Pause
from referee.engine.state.world import View
from referee.engine.steps import Action
from referee.engine.things import Thing
from referee.engine.words import listed
from referee.rules.red_strike.battlefield import command, crt, land
from referee.rules.red_strike.battlefield.battles import Battle, likely_terrain
from referee.rules.red_strike.counters.units import Unit
from referee.rules.red_strike.ground import combat_odds, formations, ground_combat, repulse
from referee.rules.red_strike.ground.formations import FORMATIONS
from referee.rules.red_strike.ground.going import Going


def _likely(view: View, action: Action[...], name: str, target: Unit) -> list[Unit]:
    """The units that the action's form would pick against that defender, if it could be taken now."""
    if not action.when(view) or timing.objection(view, view.viewer, action.id):
        return []
    held = holds.held(view, action)
    picked = next(field for field in action.form(view, {"target": target.id}) if field.name == name).default or ()
    beside = (unit for unit in view.each(Unit, picked) if Going(view, [unit]).may_cross(unit.hex, target.hex))
    beside = (unit for unit in beside if view.distance(unit.hex, target.hex) == 1)
    return [] if target.id in held else [unit for unit in beside if unit.id not in held]


def _column(view: View, fight: Battle) -> str:
    """Nothing while a strength or a chart's cell has yet to be entered."""
    if any(unit.strength is None for side in view.sides for unit in fight.units(view, side)):
        return ""
    try:
        return combat_odds.foreseen(Table(view, view.viewer, StepContext()), fight)
    except Pause:
        return ""


def _combats(view: View, target: Unit, defenders: Sequence[Unit]) -> Iterator[Approach]:
    action = ground_combat.declare
    attackers = _likely(view, action, "attackers", target)
    if not attackers or ground_combat.has_been_attacked(view, defenders):
        return
    ids = tuple(unit.id for unit in attackers)
    fight = Battle(
        side=view.viewer,
        hex=target.hex,
        attackers=ids,
        defenders=tuple(unit.id for unit in defenders),
        placed=True,
        terrain=likely_terrain(view, target.hex),
        river=land.river_crossed(view, target.hex, (unit.hex for unit in attackers)),
    )
    heading = f"Attack with {listed(unit.name for unit in attackers)}. The odds are before its own formation."
    for id in formations.open_to_all(view, fight):
        column = _column(view, fight.changed({"formations": (*(id for _ in ids), "ac")}))
        note = " · ".join(filter(None, (column, f"{FORMATIONS[id].cost * len(ids)} SP")))
        values = {"target": target.id, "attackers": ids, "formation": id}
        is_told = ground_combat.tells_terrain(view, target.hex)
        yield Approach(heading, FORMATIONS[id].title, action.id, values, note, is_complete=is_told)
    yield Approach(heading, "Other attackers or modifiers…", action.id, {"target": target.id})


def _repulses(view: View, target: Unit, defenders: Sequence[Unit]) -> Iterator[Approach]:
    movers = [unit for unit in _likely(view, repulse.repulse, "units", target) if repulse.may_try(view, unit)]
    attack, defense = (sum(unit.face or 0 for unit in units if unit.is_assault) for units in (movers, defenders))
    if attack and (ratio := crt.ratio(Fraction(attack), Fraction(defense or 1))) >= repulse.LEAST_ODDS:
        note = f"{ratio}-1 before terrain"
        yield Approach("", f"Repulse with {listed(u.name for u in movers)}", "repulse", {"target": target.id}, note)


def _approaches(view: View, target: Thing) -> Iterator[Approach]:
    if isinstance(target, Unit) and target.type == "ground" and target.hex and not target.lost:
        defenders = command.troops_in(view, target.hex, target.side)
        yield from _combats(view, target, defenders)
        yield from _repulses(view, target, defenders)


BY_LAND = Layer("attacks-by-land", approaches=_approaches)
