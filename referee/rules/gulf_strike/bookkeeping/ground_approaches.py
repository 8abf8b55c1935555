"""The ways to attack a tapped enemy stack by land, with their odds, by what the attacker knows."""

from collections.abc import Iterator, Sequence

from referee.engine.errors import Refusal
from referee.engine.map.map_layers import Approach, Layer
from referee.engine.play import holds, timing
from referee.engine.play.table import StepContext, Table
from referee.engine.running import offers
from referee.engine.state.questions import Pause
from referee.engine.state.world import View
from referee.engine.steps import Action
from referee.engine.things import Thing
from referee.engine.words import natural
from referee.rules.gulf_strike.counters import geography
from referee.rules.gulf_strike.counters.selection import names, stacks
from referee.rules.gulf_strike.counters.units import Unit
from referee.rules.gulf_strike.ground import assault, combats
from referee.rules.gulf_strike.ground.assault import ground_attack
from referee.rules.gulf_strike.ground.combats import Combat, declare_combat
from referee.rules.gulf_strike.territory import zones


def _is_open(view: View, action: Action[...], target: Unit) -> bool:
    is_timely = not timing.objection(view, view.viewer, action.id)
    return is_timely and offers.open_to(view, action) and target.id not in holds.held(view, action)


def _is_legal(view: View, target: Unit, units: Sequence[Unit]) -> bool:
    """Where a chart's cell is missing, it may be."""
    terrain = geography.terrain_of(view, target.hex) or "clear"
    try:
        combats.engage(Table(view, view.viewer, StepContext()), target, units, terrain)
    except Refusal:
        return False
    except Pause:
        pass
    return True


def _able(view: View, target: Unit, units: Sequence[Unit]) -> list[Unit]:
    """Engineers are tried first, since they open terrain to the rest, and artillery last."""
    able: list[Unit] = []
    for unit in sorted(units, key=lambda unit: (unit.role != "engineer", not unit.is_assault)):
        if _is_legal(view, target, [*able, unit]):
            able.append(unit)
    return sorted(able, key=lambda unit: natural(unit.name))


def _column(view: View, target: Unit, units: Sequence[Unit]) -> str:
    if not (terrain := geography.terrain_of(view, target.hex)):
        return ""
    return assault.foreseen(view, lambda t: combats.engage(t, target, units, terrain))


def _declarations(view: View, target: Unit) -> Iterator[Approach]:
    held = holds.held(view, declare_combat)
    ours = stacks(view, view.viewer)
    beside = (unit for hex in sorted(geography.around(view, target.hex)) for unit in ours.get(hex, ()))
    ready = [u for u in beside if combats.is_fighter(u) and u.id not in held and not combats.barred(view, u)]
    if not (everyone := _able(view, target, ready)):
        return
    by_hex = zones.by_hex(everyone)
    apart = (_able(view, target, stack) for stack in by_hex.values()) if len(by_hex) > 1 else ()
    heading = "Join the attack with" if combats.combat_of(view, target) else "Declare a combat with"
    for units in (everyone, *filter(None, apart)):
        values = {"target": target.id, "units": [unit.id for unit in units]}
        is_told = combats.is_told_by_the_map(view, units, target.hex)
        yield Approach(heading, names(units), declare_combat.id, values, _column(view, target, units), is_told)
    if len(everyone) > 1:
        yield Approach(heading, "Other attackers…", declare_combat.id, {"target": target.id})


def _resolutions(view: View, combat: Combat) -> Iterator[Approach]:
    heading = f"{combat.name}, with {names(combat.attacking(view))}"
    column = assault.foreseen(view, lambda t: combat)
    values = {"combat": combat.id}
    yield Approach(heading, "Resolve", ground_attack.id, values, column, is_complete=True)
    others = "With chemicals or other modifiers…" if assault.gassers(view, combat) else "With other modifiers…"
    yield Approach(heading, others, ground_attack.id, values)


def _approaches(view: View, target: Thing) -> Iterator[Approach]:
    if not (isinstance(target, Unit) and target.is_ground and target.is_on_map and target.hex[:1].isdigit()):
        return
    if _is_open(view, declare_combat, target):
        yield from _declarations(view, target)
    combat = combats.combat_of(view, target)
    if combat and view.owns(combat) and _is_open(view, ground_attack, target):
        yield from _resolutions(view, combat)


BY_LAND = Layer("attacks-by-land", approaches=_approaches)
