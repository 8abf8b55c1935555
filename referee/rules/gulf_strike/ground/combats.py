"""Declaring a ground combat [Ground-Ground Combat]."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache

from referee.engine.forms.fields import Field, Fields, Values, current
from referee.engine.forms.unit_fields import pick, pick_many
from referee.engine.map.terrain import knows
from referee.engine.play import timing
from referee.engine.play.declare import action
from referee.engine.play.table import Table
from referee.engine.selection import Selection
from referee.engine.state.world import View, World
from referee.engine.things import NONE, Card, Id, Thing
from referee.engine.timetable import Prerequisite
from referee.rules.gulf_strike.counters import clock, geography, nations
from referee.rules.gulf_strike.counters.clock import War
from referee.rules.gulf_strike.counters.options import ground_war
from referee.rules.gulf_strike.counters.pieces import FORMATIONS
from referee.rules.gulf_strike.counters.selection import alive, enemies, ground_in, names, own
from referee.rules.gulf_strike.counters.units import Unit
from referee.rules.gulf_strike.network import lines
from referee.rules.gulf_strike.supply import supply_points
from referee.rules.gulf_strike.territory import alliances, ground_modes, zones
from referee.rules.gulf_strike.territory.going import BLOCKED, RIVER, ROAD, Ground, with_engineers
from referee.rules.strike.counters import bands, markers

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
    landers: tuple[Id, ...] = ()
    """The attackers that come over the beach. Each came in the ship at its place in `ships`."""
    ships: tuple[Id, ...] = ()
    incident: bool = False
    """Iranian militia against US troops: nobody else joins in, and nobody retreats."""

    def disclose(self, viewer: str, world: World) -> Thing | None:
        return self if viewer == self.side else self.changed({"ship": NONE, "ships": ()})

    def held_with(self, world: World) -> Iterable[Id]:
        return [*self.attackers, *(unit.id for unit in self.defending(world))]

    def boats(self) -> dict[Id, Id]:
        """Each lander's ship. A landing that was declared before others could join one has only `ship`."""
        if self.landing and not self.landers:
            return dict.fromkeys(self.attackers, self.ship)
        return dict(zip(self.landers, self.ships, strict=False))

    def _is_attacked_by(self, world: World, unit: Unit) -> bool:
        """Only an override or a correction can have taken an attacker away, or out of its formation."""
        is_ready = unit.is_on_map and (self.incident or unit.formation not in PASSIVE)
        return unit.id in self.attackers and is_ready and is_beside(world, unit, self.hex)

    def _is_defended_by(self, unit: Unit) -> bool:
        """Reserves may have joined those who were there when it was declared."""
        if self.hex and not self.incident:
            return unit.side != self.side and unit.is_ground and unit.is_on_map and unit.hex == self.hex
        return unit.id in self.defenders and unit.is_on_map

    @property
    def in_prose(self) -> str:
        return f"the {self.name[0].lower()}{self.name[1:]}"

    def involves(self, world: World, unit: Unit) -> bool:
        return self._is_attacked_by(world, unit) or self._is_defended_by(unit)

    def attacking(self, world: World) -> list[Unit]:
        return [unit for unit in alive(world, self.attackers) if self._is_attacked_by(world, unit)]

    def defending(self, world: World) -> list[Unit]:
        units = (*alive(world, self.defenders), *ground_in(world, self.hex, world.enemy(self.side)))
        return list({unit.id: unit for unit in units if self._is_defended_by(unit)}.values())

    def card(self, view: View) -> Card:
        return Card(self.name, f"{names(self.attacking(view))} against {names(self.defending(view))}", "Combats")


def is_beside(world: World, unit: Unit, hex: str) -> bool:
    """In or next to the hex, or perhaps so because the app cannot tell."""
    return (world.distance(unit.hex, hex) or 0) <= 1


def combat_of(world: World, unit: Unit) -> Combat | None:
    return next((combat for combat in world.all(Combat) if combat.involves(world, unit)), None)


def stacked_with(world: World, unit: Unit) -> list[Unit]:
    """Its stack. Where the app lacks the hex, it still knows that the defenders of a combat share one."""
    combat = None if unit.hex else combat_of(world, unit)
    return combat.defending(world) if combat and combat.side != unit.side else ground_in(world, unit.hex, unit.side)


def declare(
    t: Table,
    attackers: Sequence[Unit],
    defenders: Sequence[Unit],
    terrain: str,
    *,
    across: Sequence[Id] = (),
    ship: Id = NONE,
    incident: bool = False,
) -> Combat:
    """There is one combat against a hex, which later attackers join. With a `ship` they land from it."""
    side = attackers[0].side
    hex = defenders[0].hex
    for units in (attackers, defenders):
        markers.reveal(t, units, RULE)
    geography.mark(t, hex, terrain=terrain)
    t.change(t.one(War), combats_in=clock.moment(t))
    standing = (each for each in t.all(Combat, side) if not incident and each.involves(t, defenders[0]))
    combat = next(standing, Combat(side=side, name=f"Combat at {hex or defenders[0].name}", hex=hex, incident=incident))
    ids = [unit.id for unit in attackers]
    boats = combat.boats() | dict.fromkeys(ids if ship else (), ship)
    combat = t.change(
        combat,
        terrain=terrain,
        attackers=list(dict.fromkeys((*combat.attackers, *ids))),
        defenders=list(dict.fromkeys((*combat.defenders, *(unit.id for unit in defenders)))),
        across=[*combat.across, *across],
        landing=bool(boats),
        landers=list(boats),
        ships=list(boats.values()),
    )
    t.announce(f"{combat.name}: {names(alive(t, combat.attackers))} against {names(defenders)}.", RULE, "result")
    return combat


def engaged(world: World, unit: Unit) -> str:
    """All declared combats are resolved, and defending is mandatory."""
    return f"{unit.name} is in a declared combat, and must stay and fight it." if combat_of(world, unit) else ""


def _passive(world: World, unit: Unit) -> str:
    """A unit that is aboard lands in Movement to Contact."""
    is_passive = unit.formation in PASSIVE and not unit.aboard
    return f"{unit.name} is in {FORMATIONS[unit.formation]}, and cannot declare combat." if is_passive else ""


def _is_spent(world: World, unit: Unit) -> str:
    return "" if unit.mode == "reserve" or unit.pursued_in == clock.turn(world) else ground_modes.out_of_turn(unit)


def _strays(world: World, side: str, values: Values) -> str:
    """A combat whose hex the app lacks is named in `join`."""
    if not (values.keys() & {"path", "hex"}) or values.get("join"):
        return ""
    start = world.get(Unit, values["units"][0]).hex
    path = [values["hex"]] if "hex" in values else geography.trace(world, start, values["path"] or "")
    joins = path and any(combat.hex == path[-1] for combat in world.all(Combat))
    return "" if joins else "In this stage your reserves move only into a declared combat."


UNENGAGED = ground_modes.of_each(engaged, RULE)
READY_TO_ATTACK = ground_modes.of_each(_passive, "Formations")
RESERVE_OR_PURSUER = ground_modes.of_each(_is_spent, ground_modes.RULE)
INTO_COMBAT = Prerequisite(_strays, ground_modes.RULE)


def barred(world: World, unit: Unit) -> str:
    """Why the timetable does not let it declare combat now, if it does not."""
    found = timing.objection(world, unit.side, "declare-combat", {"units": [unit.id]})
    return found.reason if found else ""


def is_fighter(unit: Unit) -> bool:
    return unit.is_assault or unit.role == "artillery"


def _fighters(view: View) -> Selection[Unit]:
    return own(view).having(is_fighter)


def _river_field(view: View, near: Sequence[Unit], hex: str) -> Field:
    """Not shown where the map can tell. Without its roads, it cannot tell whether a river is bridged."""
    field = pick_many("across", "Attacking across a river", near, optional=True, more=True)
    if not (knows(view, "rivers") and hex and all(unit.hex for unit in near)):
        return field
    ground = Ground(view, view.viewer)
    wading = tuple(unit.id for unit in near if ground.hexside(unit.hex, hex) == RIVER)
    if wading and not ground.has_roads:
        return replace(field, default=wading, more=False, help="Leave out those that attack over a road's bridge.")
    return replace(field, hidden=True)


def is_told_by_the_map(view: View, attackers: Sequence[Unit], hex: str) -> bool:
    """Whether a declaration needs neither its terrain nor its rivers from the player."""
    return bool(geography.terrain_of(view, hex)) and _river_field(view, attackers, hex).hidden


def _declare_form(view: View, chosen: Values) -> Fields:
    ready = _fighters(view).where(lambda unit: not barred(view, unit))
    front = cache(lambda: {hex for unit in ready for hex in geography.around(view, unit.hex)})
    targets = enemies(view).having(lambda unit: unit.is_ground and not geography.is_strategic(unit.hex))

    has_unplaced = cache(lambda: any(not unit.hex for unit in ready))

    def why_not(unit: Unit) -> str:
        return "" if not unit.hex or unit.hex in front() or has_unplaced() else "Not in contact"

    aim = pick("target", "Defender", targets.by(lambda unit: unit.hex not in front()), aside=why_not, refresh=True)
    if not (target := view.find(Unit, current(aim, chosen))):
        return [aim]
    near = [unit for unit in _fighters(view) if is_beside(view, unit, target.hex)]
    likely = [unit.id for unit in near if unit in ready and view.distance(unit.hex, target.hex) == 1]
    fields = [
        aim,
        pick_many("units", "Attackers", near, default=likely or None),
        geography.terrain_field(view, target.hex, amendable=False),
        _river_field(view, near, target.hex),
    ]
    if not target.hex and (others := [unit for unit in targets if not unit.hex and unit.id != target.id]):
        fields.append(pick_many("stacked", "Stacked with the defender", others, optional=True, more=True))
    return fields


def _is_timely(view: View) -> bool:
    foes = (unit for unit in enemies(view) if unit.is_ground)
    return zones.in_contact(view, (unit for unit in _fighters(view) if not barred(view, unit)), foes)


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
    engage(t, t.get(Unit, target), t.each(Unit, units), terrain, across, stacked)


def engage(
    t: Table, aim: Unit, attackers: Sequence[Unit], terrain: str, across: Sequence[Id] = (), stacked: Sequence[Id] = ()
) -> Combat:
    """Declare a combat by land, once it has passed every rule check."""
    standing = combat_of(t, aim)
    together = [*(standing.attacking(t) if standing else ()), *attackers]
    has_engineers = with_engineers(together)
    t.require(any(unit.is_assault for unit in together), "Artillery cannot attack alone.", RULE, public=True)
    alliances.require_entry(t, attackers, aim.hex)
    defenders = ground_in(t, aim.hex, aim.side) or [aim, *t.each(Unit, stacked)]
    ground = Ground(t, t.side)
    crossed = {unit.id: ground.hexside(unit.hex, aim.hex) for unit in attackers}
    for unit in attackers:
        if geography.is_strategic(unit.hex):
            _require_way_in(t, unit, aim.hex)
        is_pursuing = clock.is_kept(t) and clock.stage(t) == 2 and unit.mode != "reserve"
        may_aim = not is_pursuing or _is_quarry(unit, defenders)
        t.require(may_aim, f"{unit.name} may attack again only the defender that it pursued.", "Pursuit", public=True)
        require_supplied(t, unit)
        t.require(crossed[unit.id] != BLOCKED, f"No unit attacks from {unit.hex} to {aim.hex}.", RULE, public=True)
        may_enter = zones.entry_cost(t, unit, "road" if crossed[unit.id] == ROAD else terrain, has_engineers)
        t.require(may_enter, f"{unit.name} cannot enter {terrain} terrain, and so cannot attack it.", RULE, public=True)
        require_engineers(t, unit, terrain, has_engineers)
        for defender in defenders:
            nations.start_attack(t, unit, defender)
    # A Bridge marker makes its hexside clear [Bridges].
    declared = [u.id for u in attackers if u.id in across and not ground.has_bridge(u.hex, aim.hex)]
    wading = [id for id in crossed if (crossed[id] == RIVER and ground.has_roads) or id in declared]
    return declare(t, attackers, defenders, terrain, across=wading)


def require_supplied(t: Table, unit: Unit) -> None:
    is_supplied = supply_points.is_supplied(t, lines.expected(t, unit))
    t.require(is_supplied, f"{unit.name} is out of supply.", "Ground Unit Supply", public=True)


def require_engineers(t: Table, unit: Unit, terrain: str, has_engineers: bool) -> None:
    if unit.formation == "deliberate-assault" and not has_engineers:
        is_open = t.chart("terrain", terrain, "Deliberate Assault") == "allowed"
        t.require(is_open, f"A Deliberate Assault on {terrain} terrain needs engineers.", RULE, public=True)


def _is_quarry(pursuer: Unit, defenders: Sequence[Unit]) -> bool:
    """Whether these are who it pursued: known by their hex, or by themselves where the app lacks that."""
    if pursuer.quarry:
        return pursuer.quarry == defenders[0].hex
    return not pursuer.fugitives or any(unit.id in pursuer.fugitives for unit in defenders)


def _require_way_in(t: Table, unit: Unit, hex: str) -> None:
    """From the Strategic Map a unit attacks only the mapedge hex by which it would enter."""
    rule = "Ground Unit Movement"
    is_joined = not hex or hex in bands.crossings(t).get(unit.hex, ())
    t.require(is_joined, f"The chart of Transitional Hexes does not join {unit.hex} to {hex}.", rule, public=True)
    has_arrived = clock.is_kept(t) and clock.this_turn(t, unit.entered_in)
    t.require(not has_arrived, f"{unit.name} has had its one Strategic Hex in this Game-Turn.", rule, public=True)
    t.require(clock.stage(t) != 2, "A combat from off the map belongs to the first or third stage.", rule, public=True)
