"""Resolving a declared combat [Ground-Ground Combat; Chemical Warfare; Amphibious Landing]."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from referee.engine.forms.fields import Fields, Values, choice, current, number
from referee.engine.forms.unit_fields import pick
from referee.engine.play.declare import action, always, step
from referee.engine.play.odds import Odds, walk
from referee.engine.play.table import Table
from referee.engine.state.results import Party, Result
from referee.engine.state.world import View, World
from referee.engine.things import Id
from referee.engine.words import count, listed, signed
from referee.rules.gulf_strike.counters import clock, geography
from referee.rules.gulf_strike.counters.clock import War
from referee.rules.gulf_strike.counters.geography import TERRAINS
from referee.rules.gulf_strike.counters.hits import hits_left, take_hits
from referee.rules.gulf_strike.counters.pieces import FORMATIONS, QUALITIES, US, USSR
from referee.rules.gulf_strike.counters.previews import preview
from referee.rules.gulf_strike.counters.selection import names
from referee.rules.gulf_strike.counters.units import Unit
from referee.rules.gulf_strike.ground import amphibious, assault_table, retreat
from referee.rules.gulf_strike.ground.combats import RULE, Combat
from referee.rules.gulf_strike.network import judging, lines
from referee.rules.gulf_strike.supply import supply_points
from referee.rules.gulf_strike.supply.supply_points import Change
from referee.rules.gulf_strike.territory.going import RIVER, Ground
from referee.rules.gulf_strike.territory.zones import multiple
from referee.rules.strike import ledger, results
from referee.rules.strike.track import Modifiers

CHEMICAL = "Chemical Warfare"
BEACH_HITS = 3


class Forces(NamedTuple):
    """Who fights: entered units, or counters that a player has only described."""

    attackers: Sequence[Unit]
    defenders: Sequence[Unit]
    gas: int = 0
    """Columns for chemicals."""


def _feed(t: Table, units: Sequence[Unit], combat: Combat) -> dict[Id, bool]:
    """Judge each unit's supply and take its points, so that two units cannot count on the same ones."""

    def need(unit: Unit) -> int:
        """The strength that hangs on its supply. Troops that have just landed are supplied in any case."""
        return unit.combat_strength if unit.is_assault and unit.beached_in != clock.turn(t) else 0

    fed = {}
    change: Change = {}
    for unit in sorted(units, key=need, reverse=True):
        fed[unit.id] = supply_points.is_supplied(t, unit, change)
        if fed[unit.id] and not supply_points.is_exempt(t, unit):
            reason = f"{unit.name} in {combat.in_prose}"
            supply_points.draw(t, unit, supply_points.combat_cost(t, unit), reason, RULE, change)
    return fed


def _strength(t: Table, name: str, printed: int, is_fed: bool, factors: Sequence[tuple[Fraction, str]]) -> int:
    value = Fraction(printed)
    reasons = ""
    if not is_fed:
        value = Fraction(math.ceil(value / 2))
        reasons += ", halved out of supply"
    for factor, why in factors:
        if factor != 1:
            value *= factor
            reasons += f", ×{factor} {why}"
    if reasons:
        t.say(f"{name} {printed}{reasons}: {max(1, int(value))}.", RULE, "working")
    return max(1, int(value))


def _attack(t: Table, combat: Combat, units: Sequence[Unit]) -> int:
    fed = _feed(t, units, combat)
    total = 0
    for unit in units:
        if unit.is_assault:
            formation = (multiple(t, "formations", unit.formation, "attack multiple"), FORMATIONS[unit.formation])
            factors = [formation]
            if unit.id in combat.across:
                factors.append((Fraction(1, 2), "river"))
            total += _strength(t, unit.name, unit.combat_strength, fed[unit.id], factors)
    return max(1, total)


def _defense(t: Table, combat: Combat, units: Sequence[Unit], engineers: int, is_presumed_fed: bool) -> int:
    """Support units alone defend with 1, however many they are."""
    fed = {unit.id: True for unit in units} if is_presumed_fed else _feed(t, units, combat)
    total = 0
    for unit in [unit for unit in units if unit.is_assault] or units[:1]:
        terrain = multiple(t, "terrain", combat.terrain, "armor defense" if unit.is_armor else "other defense")
        if engineers:
            terrain = min(terrain, multiple(t, "terrain", combat.terrain, "defense against engineers"))
        formation = (multiple(t, "formations", unit.formation, "defense multiple"), FORMATIONS[unit.formation])
        printed = unit.combat_strength if unit.is_assault else 1
        total += _strength(t, unit.name, printed, fed[unit.id], [(terrain, combat.terrain), formation])
    return total


def _shifts(
    t: Table, combat: Combat, attackers: Sequence[Unit], defenders: Sequence[Unit], engineers: int
) -> Modifiers:
    """Columns to the right, or if negative to the left [Ground-Ground Combat]."""
    shifts = []
    if engineers:
        each = int(t.chart("terrain", combat.terrain, "shifts per engineer"))
        shifts.append((min(2, engineers * each), "engineers"))
    quality = int(t.chart("troop-quality", retreat.quality(attackers), retreat.quality(defenders)))
    shifts.append((quality, "troop quality"))
    armor_attacks = any(unit.is_armor for unit in attackers)
    armor_defends = any(unit.is_armor for unit in defenders)
    if armor_attacks and not armor_defends:
        shifts.append((2, "armor"))
    if armor_defends and not armor_attacks:
        shifts.append((-2, "armor"))
    if any(unit.role == "artillery" for unit in defenders):
        shifts.append((-2, "artillery"))
    if combat.defense_strikes:
        shifts.append((-2, "close air support"))
    return shifts


def gassers(world: World, combat: Combat) -> list[Unit]:
    """Soviet divisions and airborne regiments that would survive the Hit, in an attack that is all Soviet."""
    attackers = combat.attacking(world)
    if any(unit.nation != USSR for unit in attackers):
        return []
    return [u for u in attackers if hits_left(u) > 1 and (u.size == "division" or u.role == "airborne")]


def gas_shifts(t: Table, user: str, defenders: Sequence[Unit]) -> int:
    first = t.change(t.one(War), first_chemical=t.one(War).first_chemical or clock.turn(t)).first_chemical
    t.say(f"{user} uses chemicals, first used in GT {first}.", CHEMICAL, "result")
    return assault_table.chemical_shifts(clock.turn(t) - first, all(unit.nation == US for unit in defenders))


def _entered(t: Table, combat: Combat, chemical: Id | None = None) -> Forces:
    defenders = combat.defending(t)
    gas = 0
    if user := t.find(Unit, chemical):
        gas = gas_shifts(t, user.name, defenders)
        take_hits(t, user, 1)
    return Forces(combat.attacking(t), defenders, gas)


def _line_up(
    t: Table, combat: Combat, forces: Forces, shifts: int, *, presumes_supply: bool = False
) -> tuple[int, int, Modifiers]:
    """The two strengths and the column shifts, once supply is paid."""
    attackers, defenders, gas = forces
    engineers = sum(unit.role == "engineer" for unit in attackers)
    attack = _attack(t, combat, attackers)
    defense = _defense(t, combat, defenders, engineers, presumes_supply)
    moved = [*_shifts(t, combat, attackers, defenders, engineers), (gas, "chemicals"), (shifts, "other reasons")]
    return attack, defense, moved


def _additions(combat: Combat, forces: Forces, drm: int) -> Modifiers:
    guns = sum(unit.role == "artillery" for unit in forces.attackers)
    return [(2 * guns, "artillery"), (2 * combat.attack_strikes, "close air support"), (drm, "other")]


def _party(t: Table, side: str, units: Sequence[Unit], hits: int) -> Party:
    formations = listed(dict.fromkeys(FORMATIONS[unit.formation] for unit in units))
    # The light game's stacks are in no view, and have no names.
    return results.party(t, side, t.remaining(Unit, (unit.id for unit in units)), count(hits, "Hit"))._replace(
        formation=formations
    )


def fight(t: Table, combat: Combat, forces: Forces, shifts: int, drm: int, who: str, hex: str = "") -> tuple[int, int]:
    """The attacker's Hits and the defender's. `hex` is for a light combat, which has none of its own."""
    attack, defense, moved = _line_up(t, combat, forces, shifts)
    added = _additions(combat, forces, drm)
    column, suffered, inflicted = assault_table.fight(t, attack, defense, moved, added, who, "/".join(combat.attackers))
    parties = (
        _party(t, combat.side, forces.attackers, suffered),
        _party(t, t.enemy(combat.side), forces.defenders, inflicted),
    )
    t.show_result(Result("Assault", parties, column, hex=combat.hex or hex))
    return suffered, inflicted


def odds(t: Table, combat: Combat, forces: Forces, shifts: int = 0, drm: int = 0) -> str:
    """The column, in a few words. It pays supply, so `t` must be a table that is thrown away."""
    is_secret = not ledger.is_public(t)
    heading = assault_table.final_heading(t, *_line_up(t, combat, forces, shifts, presumes_supply=is_secret))
    added = sum(by for by, _ in _additions(combat, forces, drm))
    die = f", {signed(added)} to the die" if added else ""
    proviso = ", if it is in supply" if is_secret else ""
    return f"Column {heading}{die}{proviso}."


def expected_hits(view: View, attackers: Sequence[Unit], defenders: Sequence[Unit]) -> tuple[float, float]:
    """On the attacker and on the defender, for a combat that is only thought of. The defender is taken as supplied."""
    hex, ground = defenders[0].hex, Ground(view, view.viewer)
    across = tuple(unit.id for unit in attackers if ground.hexside(unit.hex, hex) == RIVER)
    combat = Combat(side=view.viewer, name="Combat", hex=hex, terrain=geography.terrain_of(view, hex), across=across)
    forces = Forces([lines.traced(view, unit) for unit in attackers], defenders)

    def hits(t: Table) -> tuple[int, int]:
        lined_up = _line_up(t, combat, forces, 0, presumes_supply=True)
        return assault_table.fight(t, *lined_up, _additions(combat, forces, 0))[1:]

    outcomes = walk(view, hits).outcomes
    return float(sum(n * p for (n, _), p in outcomes)), float(sum(n * p for (_, n), p in outcomes))


def may_slip(attackers: Sequence[Unit], defenders: Sequence[Unit]) -> bool:
    """Elite units that attack only support units may slip away, whether or not they are hit [Retreat]."""
    return all(unit.quality == QUALITIES[-1] for unit in attackers) and not any(unit.is_assault for unit in defenders)


def _fight(t: Table, combat: Combat, chemical: Id | None, shifts: int, drm: int) -> tuple[int, int]:
    forces = _entered(t, combat, chemical)
    return fight(t, combat, forces, shifts, drm, f"{names(forces.attackers)} at {names(forces.defenders)}")


def _is_calculable(view: View, combat: Combat) -> bool:
    """Not while the defender's Supply Points, and so its strength, are a secret."""
    return ledger.is_public(view) and bool(combat.defending(view) and combat.attacking(view))


def _with_lines(view: View, combat: Combat, work_out: Callable[[Table], str]) -> Callable[[Table], str]:
    """For a preview: on a table where its units have the Supply Lines that the seat can trace."""
    units = judging.foreseen(view, [*combat.attacking(view), *combat.defending(view)])

    def run(t: Table) -> str:
        for unit in units:
            t.put(unit.id, unit)
        return work_out(t)

    return run


def foreseen(view: View, declare: Callable[[Table], Combat]) -> str:
    """A combat's column, in a few words; nothing while a chart's cell is missing. `declare` makes it, or finds it."""

    def column(t: Table) -> str:
        combat = declare(t)
        for unit in judging.foreseen(view, [*combat.attacking(t), *combat.defending(t)]):
            t.put(unit.id, unit)
        return odds(t, combat, _entered(t, combat))

    return preview(view, column)


def is_attacker(world: World, side: str) -> bool:
    """For the timetable."""
    return side == clock.attacker(world)


def _resolve_form(view: View, chosen: Values) -> Fields:
    combats = view.mine(Combat)
    which = pick("combat", "Combat", combats, default=combats.first, refresh=True)
    combat = view.find(Combat, current(which, chosen))
    users = gassers(view, combat) if combat else []
    chemical = pick(
        "chemical", "Use chemicals, at the cost of a Hit on", users, optional=True, refresh=True, empty="No chemicals"
    )
    terrain = choice(
        "terrain", "Terrain", TERRAINS, default=combat.terrain if combat else "clear", amendable=True, more=True
    )
    if combat and _is_calculable(view, combat):
        there = combat.changed({"terrain": current(terrain, chosen)})

        def working(t: Table) -> str:
            forces = _entered(t, there, current(chemical, chosen))
            return assault_table.shifted(t, *_line_up(t, there, forces, 0))[1]

        which = replace(which, help=preview(view, _with_lines(view, combat, working)))
    return [
        which,
        *([chemical] if users else []),
        terrain,
        number("shifts", "Other columns to the right", -9, 9, default=0, amendable=True, more=True),
        number("drm", "Other additions to the die", -9, 9, default=0, amendable=True, more=True),
    ]


def _forecast(view: View, values: Values) -> Odds | None:
    combat = view.get(Combat, values["combat"]).changed({"terrain": values["terrain"]})
    if not _is_calculable(view, combat):
        return None
    arguments = (values.get("chemical"), values["shifts"], values["drm"])
    result = _with_lines(view, combat, lambda t: "You take {}, they {}".format(*_fight(t, combat, *arguments)))
    return walk(view, result)


@action(
    "ground-attack",
    "Resolve a combat",
    group="Ground",
    rules=[RULE, CHEMICAL, "Ground Unit Supply"],
    form=_resolve_form,
    forecast=_forecast,
    now=always,
    either_amends=True,
    verb="Resolve",
)
def ground_attack(t: Table, combat: Id, shifts: int, drm: int, chemical: Id | None = None, terrain: str = "") -> None:
    if terrain:
        geography.mark(t, t.change(t.get(Combat, combat), terrain=terrain).hex, terrain=terrain)
    t.then(resolve, combat=combat, chemical=chemical, shifts=shifts, drm=drm)


@step("resolve-combat", rules=[RULE])
def resolve(t: Table, combat: Id, chemical: Id | None = None, shifts: int = 0, drm: int = 0) -> None:
    if not (battle := t.find(Combat, combat)):
        return
    attackers = battle.attacking(t)
    defenders = battle.defending(t)
    t.remove(battle)
    boats = {unit.id: battle.boats()[unit.id] for unit in attackers if unit.id in battle.boats()}
    if not (attackers and defenders):
        t.announce(f"{battle.name}: one side is gone, and there is no combat.", RULE)
        _end_landings(t, boats, is_ashore=True)
        return
    judging.judge(t, [*attackers, *defenders])
    with t.among(t.everyone):
        t.say(f"{battle.name}: {names(attackers)} against {names(defenders)}.", RULE)
        suffered, inflicted = _fight(t, battle, chemical, shifts, drm)
    is_ashore = bool(boats) and bool(inflicted or battle.bombarded >= BEACH_HITS)
    repulsed = [] if is_ashore else list(boats)
    if repulsed:
        t.announce("The landing fails, and the Hits on its troops are doubled.", "Amphibious Landing", "result")
    ours = [unit.id for unit in attackers]
    theirs = [unit.id for unit in defenders]
    slips = not (boats or battle.incident) and may_slip(attackers, defenders)
    stacks = [[unit.id for unit in attackers if unit.hex == hex] for hex in sorted({unit.hex for unit in attackers})]
    if not slips or len(stacks) > 1:
        t.then(retreat.take_losses, units=ours, hits=suffered, may_retreat=False, enemies=theirs, doubled=repulsed)
        suffered = 0
    for stack in stacks if slips else ():
        t.then(retreat.take_losses, units=stack, hits=suffered, may_retreat=True, enemies=theirs, slips=True)
    by_land = [id for id in ours if id not in boats]
    t.then_as(
        defenders[0].side,
        retreat.take_losses,
        units=theirs,
        hits=inflicted,
        may_retreat=not battle.incident,
        enemies=by_land,
        pursued=bool(by_land) and not battle.incident,
        forced=is_ashore,
    )
    _end_landings(t, boats, is_ashore=is_ashore)


def _end_landings(t: Table, boats: Mapping[Id, Id], *, is_ashore: bool) -> None:
    for ship in dict.fromkeys(boats.values()):
        t.then(amphibious.end_landing, units=[id for id in boats if boats[id] == ship], ship=ship, is_ashore=is_ashore)


@step("resolve-remaining-combats", rules=[RULE])
def resolve_remaining(t: Table) -> None:
    """All declared combats must be resolved."""
    for combat in t.all(Combat):
        t.then_as(combat.side, resolve, combat=combat.id)
