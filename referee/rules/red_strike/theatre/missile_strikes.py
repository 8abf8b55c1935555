"""Firing a missile from the ground, the air or the sea, and a missile unit's stock [15.1.4-15.1.6, 30.19]."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from referee.engine.actions.common import write_cells
from referee.engine.errors import Refusal
from referee.engine.forms.fields import Field, Fields, Values, choice, current, flag, hex_field, number, text
from referee.engine.forms.unit_fields import pick, pick_many
from referee.engine.map import terrain
from referee.engine.play.declare import action, always, step
from referee.engine.play.odds import Odds, walk
from referee.engine.play.table import Table
from referee.engine.play.turns import in_phase
from referee.engine.selection import Selection
from referee.engine.state.world import View, World
from referee.engine.steps import Option
from referee.engine.things import Id
from referee.engine.timetable import Prerequisite
from referee.engine.words import count
from referee.rules import chores
from referee.rules.red_strike.air import air_reactions, anti_air
from referee.rules.red_strike.battlefield import hexmarks, modes, screening, supplies
from referee.rules.red_strike.battlefield.moving_ships import use_interception
from referee.rules.red_strike.counters.air_counters import INSTALLATIONS
from referee.rules.red_strike.counters.naval_counters import naval_stack
from referee.rules.red_strike.counters.options import advanced
from referee.rules.red_strike.counters.units import Unit, enemies, own, strikers
from referee.rules.red_strike.flights import missions
from referee.rules.red_strike.naval import missile_table, missiles, naval_combat
from referee.rules.red_strike.naval.missile_table import NUCLEAR, WARHEADS, Missile
from referee.rules.red_strike.politics import escalation
from referee.rules.strike.counters import false_contacts, markers
from referee.rules.strike.counters.units import Marker, where
from referee.rules.strike.orders import checkpoints

STOCKS = Option(
    flag("missile_stocks", "Ground launched missile stocks [30.19]", help="One shot a turn, reloaded for 4 SP."),
    "Optional rules",
)
LRMU_SHOTS = 3
RELOAD_SP = 4


def _from_the_ground(world: World, side: str, values: Values) -> str:
    is_ground = any(unit.type == "ground" for unit in modes.acting(world, values))
    return "Missile units fire in their own side's segments." if is_ground else ""


def _from_the_surface(world: World, side: str, values: Values) -> str:
    is_air = all(unit.is_air for unit in modes.acting(world, values))
    return "" if is_air else "Ships and missile units fire in the Movement Phases."


FROM_SEA_OR_AIR = Prerequisite(_from_the_ground, "15.1.4")
FROM_THE_AIR = Prerequisite(_from_the_surface, "9")


def _carriers(view: View) -> list[Unit]:
    """Aircraft in flight that still carry their missiles."""
    flights = view.mine(Marker).having(lambda marker: marker.domain == "air")
    return [unit for marker in flights for unit in strikers(view, marker) if unit.missiles]


def launchers(view: View) -> Selection[Unit]:
    flying = {unit.id for unit in _carriers(view)}

    def is_loaded(unit: Unit) -> bool:
        return unit.id in flying or unit.is_lrmu or (unit.is_naval and unit.fired < unit.shots)

    armed = own(view).having(lambda unit: unit.missiles or unit.is_lrmu)
    return armed.where(is_loaded).by(lambda unit: (not unit.is_air, unit.is_naval))


def _why_not_now(view: View, launcher: Unit) -> str:
    is_combat = view.option("track_sequence") and in_phase(view, "combat")
    return "Not in a Combat Phase" if is_combat and not launcher.is_air else ""


def _targets(view: View, launcher: Unit, missile: Missile | None) -> dict[Id, str]:
    """Those in range first. With its row unknown, anything may be one."""
    start = where(view, launcher)
    notes = {}
    for unit in enemies(view).having(lambda unit: not unit.is_box):  # [1.4.2.1]
        if missile.suits(unit) if missile else not (unit.is_air or unit.type == "ewda"):
            apart = view.distance(start, where(view, unit))
            notes[unit.id] = (apart is None, apart or 0, unit.name)
    ranked = sorted(notes.items(), key=lambda each: each[1])
    return {id: "" if unknown else f"range {apart}" for id, (unknown, apart, _) in ranked}


def _beside(view: View, missile: Missile | None, target: Unit) -> list[Unit]:
    """Those that may share a cruise missile's hits [15.1.5]: units with a unit, installations with an installation."""
    if target.is_naval:
        ships = [] if screening.screened_stack(view, target) else naval_stack(view, target)  # [17.9]
        return view.each(Unit, (ship.id for ship in ships if ship.id != target.id))
    # Sharing out secret damage would tell what it was [30.24].
    if not target.hex or target.damage_hidden(view) or (missile and missile.targets != "ground"):
        return []
    kinds = ("ground",) if target.type == "ground" else INSTALLATIONS
    there = (unit for unit in enemies(view) if unit.hex == target.hex and unit.type in kinds and not unit.is_box)
    return [unit for unit in there if unit.id != target.id]


def _strike_form(view: View, chosen: Values) -> Fields:
    flying = _carriers(view)
    which = pick(
        "unit",
        "Fired by",
        launchers(view),
        aside=partial(_why_not_now, view),
        default=flying[0].id if flying else None,
        refresh=True,
    )
    launcher = view.find(Unit, current(which, chosen))
    if not launcher:
        return [which]
    names = {name: name for name in launcher.missiles}
    kind = (
        choice("missile", "Missile", names, default=launcher.missiles[0], refresh=True, hidden=len(names) == 1)
        if names
        else text("missile", "Missile", refresh=True, help="Its name on the Missile Table.")
    )
    if not (name := current(kind, chosen)):
        return [which, kind]
    missile = missile_table.missile_named(view, name, launcher.side)
    cells = missile_table.missing_fields(view, name, launcher.side)
    return [which, kind, *cells, *_aim_fields(view, chosen, launcher, missile)]


def _aim_fields(view: View, chosen: Values, launcher: Unit, missile: Missile | None) -> list[Field]:
    is_overland = not missile or missile.targets == "ground"
    help = f"Range {missile_table.stand_off_range(view, missile)}." if missile else ""
    aim = pick("target", "Target", _targets(view, launcher, missile), optional=is_overland, refresh=True, help=help)
    target = view.find(Unit, current(aim, chosen))
    fields = [aim]
    hex = where(view, target) if target else ""
    if is_overland and not target:
        help = "To interdict it, or to strike a city" + (" or the FEBA." if advanced(view) else ".")
        fields.append(hex_field(label="Or a hex", optional=True, refresh=True, help=help))
        hex = current(fields[-1], chosen) or ""
    warheads = {name: label for name, label in WARHEADS.items() if not missile or name in missile.numbers}
    fields.append(choice("warhead", "Warhead", warheads, default=next(iter(warheads), None), hidden=len(warheads) == 1))
    if target and (target.is_naval or target.type == "ground"):
        is_marked = hexmarks.reconnoitred(view, target)
        fields.append(flag("recon", "The target has a Recon marker", default=is_marked, amendable=True))
    if target and target.type == "ground":
        fields.append(flag("fob", "Aim at the aircraft on its FOB", more=True))
    if target and (others := _beside(view, missile, target)):
        fields.append(pick_many("also", "A cruise missile may share its hits with", others, optional=True, more=True))
    if not (target and target.is_naval):
        painted = terrain.features(view, hex)
        fields.append(flag("city", "It is a city hex", default="city" in (painted or ()), more=painted is not None))
    return [*fields, number("drm", "Other modifier", -99, 99, default=0, amendable=True, more=True)]


def _salvo(world: World, values: Values) -> missiles.Salvo | None:
    launcher = world.get(Unit, values["unit"])
    target = world.find(Unit, values["target"])
    missile = missile_table.missile_named(world, values["missile"], launcher.side)
    if not missile or values["warhead"] not in missile.numbers:
        return None
    hex = where(world, target) if target else values.get("hex", "")
    said = {name: values[name] for name in ("warhead", "recon", "city", "drm", "fob", "also") if name in values}
    return missiles.Salvo(launcher, missile, target, hex, **said)


def _forecast(view: View, values: Values) -> Odds | None:
    salvo = _salvo(view, values)

    def outcome(t: Table) -> str:
        assert salvo
        is_hit, hits = missiles.roll_to_hit(t, salvo)
        if not is_hit:
            return "a miss"
        return count(hits, "hit") if salvo.warhead == "HE" else "a hit"

    return walk(view, outcome) if salvo and (salvo.target or salvo.hex) else None


def require_not_immune(t: Table, target: Unit) -> None:
    t.require(not target.is_immune, f"{target.name} has not left its set-up hex, and is immune.", "15.1.3", public=True)


@action(
    "missile-strike",
    "Fire a missile",
    group="Missiles",
    rules=["15.1.4", "15.1.5", "15.1.6", "16.4.3.10", "17.3.1", "26.4", "30.19"],
    form=_strike_form,
    forecast=_forecast,
    now=lambda view: bool(_carriers(view)),
    verb="Fire",
    help="The odds are before any Patriot.",
)
def missile_strike(t: Table, /, **values: Any) -> None:
    name = missile_table.row_of(t, values["missile"])
    if cells := {key.removeprefix("cell:"): values.pop(key) for key in list(values) if key.startswith("cell:")}:
        write_cells(t, missile_table.CHART, name, cells, t.side)
    if not (salvo := _salvo(t, values)):
        reason = f"{name} has no {WARHEADS[values['warhead']].lower()} warhead."
        raise Refusal(f"{reason} If its row has one, give that Hit Number under More choices.", "15.1.4")
    _check_aim(t, salvo)
    if salvo.warhead in NUCLEAR:
        escalation.require_release(t, salvo.launcher)
    elif salvo.warhead == "chemical":
        escalation.require_chemicals(t, salvo.launcher)
    if salvo.launcher.is_air:
        flight = t.get(Marker, salvo.launcher.marker)
        if salvo.target and flight.mission == "cap":
            use_interception(t, salvo.target, "air")
        air_reactions.before_attack(t, flight, "is about to attack")
    else:
        _expend(t, salvo.launcher, salvo.target)
    if not salvo.launcher.missiles:
        t.change(salvo.launcher, missile=name)
    t.then(fly, values=values)


def _check_aim(t: Table, salvo: missiles.Salvo) -> None:
    missile = salvo.missile
    target = salvo.target
    start = where(t, salvo.launcher)
    if not (missile.suits(target) if target else missile.targets == "ground"):
        raise Refusal(f"{missile.name} cannot attack {target.name if target else 'a hex'}.", "15.1.4")
    if salvo.fob and missile.targets == "radar":
        raise Refusal(f"{missile.name} homes on an HQ or an ADN site, and not on a FOB.", "15.1.6")
    if not target and not salvo.hex:
        raise Refusal("Pick a target, or give a hex.")
    if not target:
        escalation.require_no_friends_in(t, salvo.hex, "15.1.4")
    reach = f"{missile.name} reaches {count(missile_table.stand_off_range(t, missile), 'hex', 'hexes')}"
    if missile.at_sea:
        reach += ", over open sea"
    reason = f"{reach}: {salvo.hex} is too far from {start}."
    if salvo.launcher.marker:
        reason += " Move its marker to where it fires from."
    is_near = missile_table.reaches(t, missile, start, salvo.hex) is not False
    t.require(is_near, reason, "15.1.4")
    if salvo.launcher.is_air and start and salvo.warhead not in NUCLEAR:  # That may be a bomb [18.2.2].
        t.require(start != salvo.hex, "In the target's hex an aircraft strikes with its own rating.", "16.4.3.10")
    for unit in filter(None, (target, *t.each(Unit, salvo.also))):
        require_not_immune(t, unit)


def is_empty(world: World, launcher: Unit) -> bool:
    return bool(launcher.is_lrmu and world.option("missile_stocks") and launcher.fired)  # [30.19]


def require_loaded(t: Table, launcher: Unit) -> None:
    t.require(not is_empty(t, launcher), f"{launcher.name} is out of missiles until it is reloaded.", "30.19")


def _expend(t: Table, launcher: Unit, target: Unit | None) -> None:
    if launcher.is_naval:
        naval_combat.open_fire(t, launcher, target)
        t.change(launcher, fired=launcher.fired + 1)
        checkpoints.hold(t)
    else:
        require_loaded(t, launcher)
        t.change(launcher, fired=launcher.fired + 1)


@step("missile-flight", rules=["15.1.4"])
def fly(t: Table, values: Values) -> None:
    salvo = _salvo(t, values)
    if not salvo or salvo.launcher.lost or (values["target"] and not salvo.target):
        return
    launcher = salvo.launcher
    target = salvo.target
    if launcher.aborted:
        t.say(f"{launcher.name} has aborted, and does not get to fire.", "14.2", "result")
        return
    flight = t.find(Marker, launcher.marker) if launcher.is_air else None
    missions.expend(t, [launcher])
    if salvo.warhead in NUCLEAR:
        escalation.note_rogue_strike(t, launcher)
    if false_contacts.finds_nothing(t, target, launcher.name):
        # A nuclear warhead goes off all the same.
        if salvo.warhead in NUCLEAR:
            missiles.launch(t, replace(salvo, target=None))
    elif launcher.is_naval and target and target.is_naval:
        naval_combat.exchange(t, launcher, target, lambda: missiles.launch(t, salvo))
    else:
        missiles.launch(t, salvo)
    if flight:
        anti_air.after_attack(t, flight)
    if not launcher.is_lrmu:
        return
    told = markers.knowers(t, launcher)
    if t.option("missile_stocks"):
        chores.give(
            t, told, f"Mark {launcher.name} out of missiles.", "30.19", news=f"{launcher.name} is out of missiles."
        )
    elif launcher.fired < LRMU_SHOTS:
        chores.give(
            t,
            told,
            f"Put a Missile-{launcher.fired} marker under {launcher.name}.",
            "15.1.4",
            news=f"{launcher.name} has fired {count(launcher.fired, 'missile')}.",
        )
    else:
        chores.give(
            t,
            told,
            f"That was its last missile: remove {launcher.name}.",
            "15.1.4",
            news=f"{launcher.name} has fired its last missile, and leaves play.",
        )
        markers.eliminate(t, launcher)


def _reload_form(view: View, chosen: Values) -> Fields:
    empty = {unit.id: f"{RELOAD_SP} SP" for unit in own(view) if unit.is_lrmu and unit.fired}
    return [pick_many("units", "Missile units", empty, default=tuple(empty))]


@action(
    "reload-lrmu",
    "Reload missile units",
    group="Missiles",
    rules=["30.19"],
    form=_reload_form,
    when=lambda view: bool(view.option("missile_stocks")),
    now=always,
    undo="free",
    verb="Reload",
)
def reload_lrmu(t: Table, units: Sequence[Id]) -> None:
    for unit in t.each(Unit, units):
        supplies.spend_on(t, unit, RELOAD_SP, f"missiles for {unit.name}", "30.19")
        t.change(unit, fired=0)
        chores.give(
            t,
            markers.knowers(t, unit),
            f"{unit.name} is reloaded: lift its marker.",
            "30.19",
            news=f"{unit.name} is reloaded.",
        )
