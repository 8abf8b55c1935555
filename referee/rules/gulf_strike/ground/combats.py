"""Declaring a ground combat [Ground-Ground Combat]."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from referee.engine.forms.fields import Fields, Values, current
from referee.engine.forms.unit_fields import pick, pick_many
from referee.engine.play.declare import action
from referee.engine.play.table import Table
from referee.engine.play.turns import during, in_phase, is_active
from referee.engine.selection import Selection
from referee.engine.state.world import View, World
from referee.engine.things import NONE, Card, Id, Thing
from referee.rules.gulf_strike.counters import clock, geography, nations
from referee.rules.gulf_strike.counters.clock import War
from referee.rules.gulf_strike.counters.options import ground_war
from referee.rules.gulf_strike.counters.pieces import FORMATIONS
from referee.rules.gulf_strike.counters.selection import alive, enemies, ground_in, names, own
from referee.rules.gulf_strike.counters.units import Unit
from referee.rules.gulf_strike.supply import supply_points
from referee.rules.gulf_strike.territory import zones
from referee.rules.strike.counters import markers

RULE = "Ground-Ground Combat"
PASSIVE = ("hasty-defense", "deliberate-defense", "reconstitution")


@dataclass(frozen=True, kw_only=True)
class Combat(Thing):
    """A declared combat. Its side is the attacker."""

    kind = "combat"

    hex: str = ""
    terrain: str = "clear"
    attackers: tuple[Id, ...] = ()
    across: tuple[Id, ...] = ()
    """The attackers that are across a river."""
    defenders: tuple[Id, ...] = ()
    attack_strikes: int = 0
    defense_strikes: int = 0
    bombarded: int = 0
    """Hits on the defenders from bombardment since it was declared."""
    landing: bool = False
    ship: Id = NONE
    incident: bool = False
    """Iranian militia against US troops: nobody else joins in, and nobody retreats."""

    def disclose(self, viewer: str, world: World) -> Thing | None:
        return self if viewer == self.side else self.changed({"ship": NONE})

    def held_with(self, world: World) -> Iterable[Id]:
        return [*self.attackers, *(unit.id for unit in self.defending(world))]

    def defending(self, world: World) -> list[Unit]:
        """Reserves may have joined those who were there when it was declared."""
        joined = [] if self.incident else ground_in(world, self.hex, world.enemy(self.side))
        stayed = [unit for unit in alive(world, self.defenders) if unit.hex == self.hex and not unit.aboard]
        return list({unit.id: unit for unit in (*stayed, *joined)}.values())

    def card(self, view: View) -> Card:
        return Card(self.name, f"{names(alive(view, self.attackers))} against {names(self.defending(view))}", "Combats")


def declare(t: Table, attackers: Sequence[Unit], defenders: Sequence[Unit], terrain: str, **values: Any) -> Combat:
    hex = defenders[0].hex
    for units in (attackers, defenders):
        markers.reveal(t, units, RULE)
    geography.mark(t, hex, terrain=terrain)
    t.change(t.one(War), combats_in=clock.moment(t))
    ids = {"attackers": [unit.id for unit in attackers], "defenders": [unit.id for unit in defenders]}
    combat = Combat(side=attackers[0].side, name=f"Combat at {hex or defenders[0].name}", hex=hex, terrain=terrain)
    t.announce(f"{combat.name}: {names(attackers)} against {names(defenders)}.", RULE, "result")
    return t.change(combat, **ids, **values)


def _barred(world: World, unit: Unit) -> str:
    """Why it may not declare combat now, supply aside."""
    if unit.formation in PASSIVE:
        return f"{unit.name} is in {FORMATIONS[unit.formation]}, and cannot declare combat."
    if any(unit.id in combat.attackers for combat in world.all(Combat)):
        return f"{unit.name} has declared a combat already."
    if not clock.is_kept(world):
        return ""
    if not (in_phase(world, "movement") and is_active(world, unit.side) and clock.attacker(world) == unit.side):
        return "Combat is declared by this stage's attacker, in its Movement Segment."
    is_reserve = unit.mode == "reserve"
    has_pursued = unit.pursued_in == clock.turn(world)
    may = {1: not is_reserve, 2: is_reserve or has_pursued}.get(clock.stage(world), True)
    return "" if may else f"{unit.name} is in {unit.mode.title()} mode, and cannot declare combat in this stage."


def _fighters(view: View) -> Selection[Unit]:
    return own(view).having(lambda unit: unit.is_assault or unit.role == "artillery")


def _declare_form(view: View, chosen: Values) -> Fields:
    ready = _fighters(view).where(lambda unit: not _barred(view, unit))
    front = cache(lambda: {hex for unit in ready for hex in geography.around(view, unit.hex)})
    targets = enemies(view).having(lambda unit: unit.is_ground and not geography.is_strategic(unit.hex))
    aim = pick("target", "Defender", targets.by(lambda unit: unit.hex not in front()), refresh=True)
    if not (target := view.find(Unit, current(aim, chosen))):
        return [aim]
    near = [unit for unit in _fighters(view) if view.distance(unit.hex, target.hex) in (1, None)]
    likely = [unit.id for unit in near if unit in ready and view.distance(unit.hex, target.hex) == 1]
    fields = [
        aim,
        pick_many("units", "Attackers", near, default=likely or None),
        geography.terrain_field(view, target.hex, amendable=False),
        pick_many("across", "Attacking across a river", near, optional=True, more=True),
    ]
    if not target.hex and (others := [unit for unit in targets if not unit.hex and unit.id != target.id]):
        fields.append(pick_many("stacked", "Stacked with the defender", others, optional=True, more=True))
    return fields


def _is_timely(view: View) -> bool:
    if not during("movement", active=True)(view):
        return False
    engaged = {id for combat in view.all(Combat) for id in combat.defenders}
    foes = (unit for unit in enemies(view) if unit.is_ground and unit.id not in engaged)
    return zones.in_contact(view, (unit for unit in _fighters(view) if not _barred(view, unit)), foes)


@action(
    "declare-combat",
    "Declare a combat",
    group="Ground",
    rules=[RULE],
    form=_declare_form,
    when=lambda view: ground_war(view) and bool(_fighters(view)),
    now=_is_timely,
    undo="free-at-table",
    verb="Declare",
)
def declare_combat(
    t: Table, target: Id, units: Sequence[Id], terrain: str, across: Sequence[Id], stacked: Sequence[Id] = ()
) -> None:
    aim = t.get(Unit, target)
    attackers = t.each(Unit, units)
    has_engineers = zones.with_engineers(attackers)
    t.require(any(unit.is_assault for unit in attackers), "Artillery cannot attack alone.", RULE, public=True)
    t.require(
        all(target not in c.defenders for c in t.all(Combat)), "A combat is declared there already.", RULE, public=True
    )
    for unit in attackers:
        reason = _barred(t, unit)
        t.require(not reason, reason, RULE, public=True)
        is_pursuing = clock.is_kept(t) and clock.stage(t) == 2 and unit.mode != "reserve" and not reason
        may_aim = not is_pursuing or unit.quarry in ("", aim.hex)
        t.require(may_aim, f"{unit.name} may attack again only the defender that it pursued.", "Pursuit", public=True)
        t.require(
            supply_points.is_supplied(t, unit), f"{unit.name} is out of supply.", "Ground Unit Supply", public=True
        )
        may_enter = zones.entry_cost(t, unit, terrain, has_engineers)
        t.require(may_enter, f"{unit.name} cannot enter {terrain} terrain, and so cannot attack it.", RULE, public=True)
        if unit.formation == "deliberate-assault" and not has_engineers:
            is_open = t.chart("terrain", terrain, "Deliberate Assault") == "allowed"
            t.require(is_open, f"A Deliberate Assault on {terrain} terrain needs engineers.", RULE, public=True)
        nations.start_attack(t, unit, aim)
    defenders = ground_in(t, aim.hex, aim.side) or [aim, *t.each(Unit, stacked)]
    declare(t, attackers, defenders, terrain, across=[id for id in across if id in units])
