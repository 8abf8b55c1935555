"""Declaring a ground combat [15.5, 15.5.1]. Its later stages are in formations, combat_odds, losses and advance."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache, partial

from referee.engine.forms.fields import Field, Fields, Values, choice, current, flag, number
from referee.engine.forms.unit_fields import pick, pick_many
from referee.engine.hexes import neighbours
from referee.engine.map.terrain import painted
from referee.engine.play.declare import action
from referee.engine.play.table import Table
from referee.engine.play.turns import Turn, moment
from referee.engine.selection import Selection
from referee.engine.state.world import View, World
from referee.engine.things import Id
from referee.engine.timetable import Prerequisite
from referee.engine.words import listed
from referee.rules.red_strike import events
from referee.rules.red_strike.battlefield import command, crt, land, modes
from referee.rules.red_strike.battlefield.battles import Battle, is_fought_by_seat, likely_terrain
from referee.rules.red_strike.counters.ground_counters import tracks_ground
from referee.rules.red_strike.counters.units import Unit
from referee.rules.red_strike.ground.advance import enter_empty_hex
from referee.rules.red_strike.ground.combat_odds import show_odds
from referee.rules.red_strike.ground.formations import ASSAULTS, choose_formations
from referee.rules.red_strike.ground.going import Going
from referee.rules.red_strike.ground.losses import clean_up
from referee.rules.strike.counters import markers


def this_phase(world: World) -> list[Battle]:
    return [each for each in world.all(Battle) if world.option("track_sequence") and each.moment == moment(world)]


def _fought(world: World) -> set[Id]:
    return {id for battle in this_phase(world) for id in (*battle.attackers, *battle.defenders)}


def _unresolved(world: World, side: str, values: Values) -> str:
    """Each commander fights one at a time."""
    is_fighting = any(each.stage != "over" and is_fought_by_seat(world, side, each) for each in world.all(Battle))
    return "The last combat must be resolved first." if is_fighting else ""


LAST_COMBAT_OVER = Prerequisite(_unresolved, "15.5")


def _unfit(world: World, unit: Unit) -> tuple[str, str] | None:
    """Why a unit may not attack now, and the rule."""
    if unit.railed_in == world.one(Turn).number:
        return f"{unit.name} has moved by rail.", "11.1.1"
    return (f"{unit.name} has fought in this phase.", "15.5") if unit.id in _fought(world) else None


def has_been_attacked(world: World, defenders: Sequence[Unit]) -> bool:
    return any(battle.placed and battle.hex == defenders[0].hex for battle in this_phase(world))


def tells_terrain(world: World, hex: str) -> bool:
    return land.is_mapped(world) and land.ground_in(painted(world), hex) in crt.TERRAINS


def _terrain_field(view: View, hex: str) -> Field:
    field = choice("terrain", "The defender's terrain", crt.TERRAINS, amendable=True)
    if tells_terrain(view, hex):
        return replace(field, optional=True, more=True, empty="As the map has it")
    help = "A river counts as the terrain only if every attacker crosses it."
    return replace(field, default=likely_terrain(view, hex), help=help)


def lie_of(t: Table, attackers: Sequence[Unit], hex: str, given: str | None, *, placed: bool) -> tuple[str, str]:
    """The defender's terrain, and a river that it may have instead. No attack crosses what bars movement [15.5.1.2]."""
    for unit in attackers if placed and land.is_mapped(t) else ():
        is_open = unit.landing or Going(t.known_to(unit.side), [unit]).may_cross(unit.hex, hex)
        t.require(is_open, f"{unit.name} could not enter {hex} from {unit.hex}.", "15.5.1.2", public=True)
    if given:
        return given, ""
    return likely_terrain(t, hex), land.river_crossed(t, hex, (unit.hex for unit in attackers)) if placed else ""


def why_apart(world: World, unit: Unit, hex: str) -> str:
    return "Not next to the defender" if hex and unit.hex and world.distance(unit.hex, hex) != 1 else ""


def opponent_fields(
    view: View, chosen: Values, name: str, label: str, able: Selection[Unit], *, one_stack: bool = False
) -> list[Field]:
    """An enemy stack, those of `able` beside it and its terrain, each with the likely answer filled in."""
    assault = command.troops(view, view.viewer).having(lambda unit: unit.is_assault)
    fought = _fought(view)

    @cache
    def front() -> set[str]:
        # Out of its phase none is able, and those in contact must not read as if they were not.
        hexes = {unit.hex for unit in able or assault} - {""}
        return {near for hex in hexes for near in neighbours(hex, view.option("grid"))}

    targets = command.troops(view, view.enemy(view.viewer))
    ranked = targets.by(lambda unit: (unit.id in fought, unit.hex not in front(), not unit.is_assault))

    def why_not(unit: Unit) -> str:
        if unit.id in fought:
            return "Attacked already"
        return "" if not unit.hex or unit.hex in front() else "Not in contact"

    aim = pick("target", "Defender", ranked, aside=why_not, refresh=True)
    target = view.find(Unit, current(aim, chosen))
    hex = target.hex if target else ""
    beside = neighbours(hex, view.grid(hex)) if hex else ()
    ready = [unit for unit in assault if unit.hex in beside and unit in able]
    # If none can cross they stay picked, so that the refusal names the hexside.
    ready = [u for u in ready if u.landing or Going(view, [u]).may_cross(u.hex, hex)] or ready
    if one_stack and ready:
        strongest = max(beside, key=lambda each: sum(unit.face or 1 for unit in ready if unit.hex == each))
        ready = [unit for unit in ready if unit.hex == strongest]
        ready += [u for u in command.troops_in(view, strongest, view.viewer) if u.underway and not u.is_assault]
    near = [unit.id for unit in ready]
    offered = command.troops(view, view.viewer) if one_stack else assault
    others = ranked.where(lambda unit: unit is not target)
    stacked = [unit.id for unit in others.where(lambda unit: hex and unit.hex == hex)]

    apart = partial(why_apart, view, hex=hex)
    return [
        aim,
        pick_many(name, label, offered.by(lambda unit: unit.id not in near), aside=apart, default=near or None),
        _terrain_field(view, hex),
        pick_many(
            "also", "Also in the defender's hex", others, optional=True, default=stacked or None, more=not stacked
        ),
    ]


def able_to_attack(view: View) -> Selection[Unit]:
    assault = command.troops(view, view.viewer).having(lambda unit: unit.is_assault)
    is_timely = modes.timely(view, "ground-attack")
    return assault.where(lambda unit: is_timely(unit) and not _unfit(view, unit))


def _is_in_contact(view: View) -> bool:
    """Whether a unit that may attack is next to one that may be attacked, or may be since a hex is not known."""
    fought = _fought(view)
    targets = command.troops(view, view.enemy(view.viewer))
    if not (fresh := targets.where(lambda unit: unit.id not in fought)):
        return False
    if fresh.having(lambda unit: not unit.hex):
        return bool(able_to_attack(view))
    stacks = targets.by_hex()

    def has_a_target(unit: Unit) -> bool:
        if not unit.hex or unit.beach:
            return True
        return any(
            foe.id not in fought for hex in neighbours(unit.hex, view.grid(unit.hex)) for foe in stacks.get(hex, ())
        )

    return bool(able_to_attack(view).where(has_a_target))


def _declare_form(view: View, chosen: Values) -> Fields:
    return [
        *opponent_fields(view, chosen, "attackers", "Attackers", able_to_attack(view)),
        choice("formation", "Formation", ASSAULTS, optional=True, more=True, empty="Choose it next"),
        flag("attack_cas", "The attacker has a CAS marker not flown in the app", amendable=True, more=True),
        flag("defense_cas", "The defender has a CAS marker not flown in the app", amendable=True, more=True),
        number("shifts", "Other shifts, positive for the attacker", -9, 9, default=0, amendable=True, more=True),
        number("drm", "Other die roll modifier", -9, 9, default=0, amendable=True, more=True),
    ]


def meet(t: Table, movers: Sequence[Id], holders: Sequence[Id]) -> tuple[list[Unit], list[Unit]]:
    """Both stacks, shown to each other. Hidden units in the defender's hex are part of it; in a blind game, all."""
    stack = t.each(Unit, dict.fromkeys(holders))
    there = command.troops_in(t, stack[0].hex, stack[0].side)
    # An attack from afar, by "Do it anyway", finds nobody.
    is_beside = all(t.distance(unit.hex, stack[0].hex) == 1 for unit in t.each(Unit, movers))
    if t.blind:
        stack += [unit for unit in there if unit not in stack and (is_beside or not unit.is_hidden(t))]
    else:
        stack += [unit for unit in there if unit not in stack and unit.is_hidden(t)]
    for units in (t.each(Unit, movers), stack):
        markers.reveal(t, units, "30.18")
    return t.each(Unit, movers), [t.fresh(unit) for unit in stack]


def are_placed(t: Table, movers: Sequence[Unit], holders: Sequence[Unit]) -> bool:
    """Whether the app's hexes fit this meeting. At one board they may be out of date; in a blind game they rule."""
    hex = holders[0].hex
    placed = all(unit.hex == hex for unit in holders) and all(t.distance(unit.hex, hex) == 1 for unit in movers)
    t.require(placed or not t.blind or not hex, f"Not all of them are next to {hex}.", "15.5.1.2")
    there = command.seen_in(t, hex, holders[0].side) if placed and not t.blind else []
    left_out = listed(unit.name for unit in there if unit not in holders)
    t.require(not left_out, f"The whole stack in {hex} defends, with {left_out}.", "15.5", public=True)
    if hex and not t.blind and (apart := [u for u in movers if u.hex and t.distance(u.hex, hex) != 1]):
        names = listed(f"{unit.name} in {unit.hex}" for unit in apart)
        text = f"The app has {names}, not next to {hex}. It takes its hexes to be out of date, and checks no distance."
        t.tell(t.side, f"{text} If that was a slip, tap Undo.", "15.5.1.2", "notice")
    return placed


def require_ashore(t: Table, holders: Sequence[Unit], rule: str) -> None:
    afloat = listed(unit.name for unit in holders if unit.landing)
    t.require(not afloat, f"{afloat} is at sea, where no ground unit can attack.", rule, public=True)


def require_fit(t: Table, unit: Unit) -> None:
    if reason := _unfit(t, unit):
        t.require(False, *reason, public=True)


def _check(t: Table, attackers: Sequence[Unit], defenders: Sequence[Unit], fled: Sequence[Id]) -> None:
    for unit in attackers:
        require_fit(t, unit)
        elsewhere = unit.beach and defenders[0].hex not in ("", unit.beach)
        t.require(not elsewhere, f"{unit.name} attacks the beach at {unit.beach}.", "17.10", public=True)
    require_ashore(t, defenders, "15.5.1.2")
    spent = [unit for unit in defenders if unit.id in _fought(t)]
    again = listed(unit.name for unit in spent if unit.id not in fled or len(spent) == len(defenders))
    t.require(not again, f"{again} fought in this phase already.", "15.5", public=True)
    hex = defenders[0].hex
    landers = command.troops(t, t.side).having(lambda unit: unit.beach)
    absent = listed(unit.name for unit in landers if unit.beach == hex and unit not in attackers)
    t.require(not absent, f"{absent} has declared a landing in {hex}, and attacks too.", "17.10", public=True)
    is_repeated = not again and any(battle.placed and battle.hex == hex for battle in this_phase(t))
    t.require(not is_repeated, f"{hex} has been attacked in this phase.", "15.5", public=True)


@action(
    "ground-attack",
    "Declare a ground combat",
    group="Ground",
    rules=["15.3", "15.5", "15.6"],
    form=_declare_form,
    when=tracks_ground,
    now=_is_in_contact,
    either_amends=True,
    verb="Declare",
)
def declare(
    t: Table,
    target: Id,
    attackers: Sequence[Id],
    also: Sequence[Id],
    terrain: str | None,
    attack_cas: bool,
    defense_cas: bool,
    shifts: int,
    drm: int,
    formation: str | None = None,
) -> None:
    troops, defenders = meet(t, attackers, (target, *also))
    enemy = t.enemy(t.side)
    fled = [id for battle in this_phase(t) if enemy in battle.retreated for id in battle.defenders]
    _check(t, troops, defenders, fled)
    with_cas = []
    if attack_cas:
        with_cas.append(t.side)
    if defense_cas:
        with_cas.append(enemy)
    placed = are_placed(t, troops, defenders)
    terrain, river = lie_of(t, troops, defenders[0].hex, terrain, placed=placed)
    battle = Battle(
        side=t.side,
        moment=moment(t),
        hex=defenders[0].hex,
        attackers=tuple(attackers),
        defenders=tuple(unit.id for unit in defenders),
        placed=placed,
        terrain=terrain,
        river=river,
        idle=tuple(unit.id for unit in defenders if unit.id in fled),
        veterans=tuple(unit.id for unit in (*troops, *defenders) if unit.hardened),
        cas=tuple(with_cas),
        shifts=shifts,
        drm=drm,
        landing=max((unit.landing for unit in troops), key=("", "opposed", "escorted").index),
    )
    battle = t.add(battle)
    names = [listed(unit.name for unit in units) for units in (defenders, troops)]
    t.announce(f"{t.side_name(t.side)} attacks {names[0]} with {names[1]}, {battle.lie}.", "15.5")
    t.trigger(events.combat_declared, defenders=battle.defenders)
    t.then(choose_formations, battle=battle.id, assault=formation or "")
    for stage in (show_odds, enter_empty_hex, clean_up):
        t.then(stage, battle=battle.id)
