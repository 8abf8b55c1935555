"""Bringing units into a game: an order of battle's columns, and the forms that add and edit a unit."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from referee.engine.catalogue import COUNTER_ART, Roster, models
from referee.engine.forms.fields import Fields, Values, choice, current, flag, hex_field, number, text
from referee.engine.forms.unit_fields import pick
from referee.engine.map import placement
from referee.engine.play.declare import action, step
from referee.engine.play.table import Table
from referee.engine.play.turns import Turn
from referee.engine.state.world import View, World
from referee.engine.things import Id
from referee.engine.words import natural
from referee.rules import unit_names
from referee.rules.basing import Basing
from referee.rules.red_strike.battlefield import air_bases, schedule
from referee.rules.red_strike.counters import (
    air_counters,
    decks,
    ground_counters,
    missile_counters,
    naval_counters,
    transport_counters,
)
from referee.rules.red_strike.counters.nations import NATION
from referee.rules.red_strike.counters.units import ROLES, TYPES, Unit, in_play, own
from referee.rules.red_strike.naval import convoys, ports
from referee.rules.strike.corrections import editing
from referee.rules.strike.counters import hit_capacity, housing, markers
from referee.rules.strike.counters.units import AIR_TYPES, NAVAL_TYPES, Column, Marker, where
from referee.rules.strike.detection import newcomers

_ALL_ROLES = tuple(dict.fromkeys(role for roles in ROLES.values() for role in roles))
AIR_MODES = ("offensive", "interception")
NAVAL_MODES = ("at-sea", "in-port")
GROUND_MODES = ("frontline", "reserve")
MODES = (*AIR_MODES, *NAVAL_MODES, *GROUND_MODES)
_RATED = (*AIR_TYPES, *NAVAL_TYPES)
_PRINTED: tuple[Column, ...] = (
    (choice("role", "Role", _ALL_ROLES, optional=True), tuple(ROLES)),
    *ground_counters.COLUMNS,
    (number("aa", "AA", optional=True), (*_RATED, "ground", "adn", "base", "installation")),
    *((number(name, name.upper(), optional=True), _RATED) for name in ("b", "as", "ss")),
    (number("ecm", "ECM", optional=True), (*_RATED, "ewda")),
    (number("capacity", "Capacity", optional=True), (*_RATED, "base", "installation")),
    (number("ma", "Movement Allowance", 0, 9999, optional=True, more=True), (*_RATED, "ground")),
    (NATION, tuple(TYPES)),
    *air_counters.COLUMNS,
    *naval_counters.COLUMNS,
    transport_counters.LIFT,
    missile_counters.PATRIOT,
    ground_counters.ATGM,
)
COLUMNS: Fields = (
    text("name", "Name"),
    choice("type", "Type", TYPES),
    text("model", "Model", optional=True),
    hex_field(optional=True),
    text("base", "Base", optional=True),
    *(field for field, _ in _PRINTED),
    choice("mode", "Mode", MODES, optional=True, more=True),
    number("hits", "Hits", default=0, more=True),
    *schedule.COLUMNS,
    COUNTER_ART,
)
_TYPE_WORDS = {
    "air": "fighter bomber plane wing squadron",
    "helicopter": "helo hel",
    "ewda": "awacs aew",
    "surface": "ship fleet naval carrier cruiser destroyer frigate",
    "submarine": "sub ssn ssbn",
    "ground": "land unit inf infantry cav cavalry arm armor tank mec mech mot art artillery para hq",
    "adn": "sam radar",
    "base": "airfield",
}
ROSTER = Roster(
    individual=("superior", "replaces", "sector"),
    types={
        **{field.name: types for field, types in _PRINTED},
        **{f"role:{role}": [type for type, roles in ROLES.items() if role in roles] for role in _ALL_ROLES},
        **{f"mode:{mode}": AIR_TYPES for mode in AIR_MODES},
        **{f"mode:{mode}": NAVAL_TYPES for mode in NAVAL_MODES},
        **{f"mode:{mode}": ("ground",) for mode in GROUND_MODES},
        "mode": (*_RATED, "ground"),
        "base": AIR_TYPES,
    },
    refers=("base",),
    succeeds=("replaces",),
    headings={
        **dict.fromkeys(("cs", "combat", "combat rating", "combat value"), "strength"),
        **dict.fromkeys(("movement", "move", "mp"), "ma"),
        **dict.fromkeys(("country", "nationality"), "nation"),
        **dict.fromkeys(("arrival", "gt", "entry"), "arrives"),
        **{"air base": "base", "class": "model", "anti-air": "aa", "bombardment": "b", "anti-ship": "as"},
    },
    words={"warsaw pact": "wp", "pact": "wp"} | {w: type for type, words in _TYPE_WORDS.items() for w in words.split()},
    packed=("strength", "ma"),
)


def _first_mode(unit: Unit) -> str:
    """The mode it was given if that suits its type, else the likeliest."""
    if unit.is_air:
        likely = "interception" if unit.role == "fighter" or not any(map(unit.has, ("b", "as", "ss"))) else "offensive"
        return unit.mode if unit.mode in AIR_MODES else likely
    if unit.is_naval:
        return unit.mode if unit.mode in NAVAL_MODES else ""  # Its hex decides, in `_moor`.
    if unit.type == "ground":
        return unit.mode if unit.mode in GROUND_MODES else "frontline"
    return ""


def _counter(row: Values) -> Unit:
    # Most of a row is empty, and leaving that out halves the time for a large order of battle.
    unit = Unit.blank().changed({name: v for name, v in editing.attributes(row).items() if v != getattr(Unit, name)})
    return unit.changed({"mode": _first_mode(unit)})


def _scheduled_counter(row: Values) -> Unit:
    """The counter of a row that may still say when it arrives."""
    return _counter({**row, **{column.name: None for column in schedule.COLUMNS}})


def _misbased(world: World, rows: Sequence[Values]) -> Iterator[tuple[int, str]]:
    for n, unit, ship in housing.named_ships(world, Unit, rows, _scheduled_counter):
        if reason := decks.objection(ship, unit):
            yield n, reason[0]


BASING = Basing(_misbased)


def _moor(t: Table, units: Iterable[Unit]) -> None:
    """A ship that was given no mode is in port if it is set up in one [4.1]."""
    for ship in [unit for unit in units if unit.is_naval and not unit.mode]:
        hex = where(t, ship)
        is_docked = ports.is_port(t, hex) and not ports.closure(t, ship.side, hex)
        if is_docked:
            markers.leave(t, ship)
        t.change(t.fresh(ship), mode="in-port" if is_docked else "at-sea")


@step("moor-ships", rules=["4.1"])
def moor_ships(t: Table, extras: Values) -> None:
    """A scenario's map is laid out after its units."""
    _moor(t, in_play(t))


def _lift_troops(t: Table, units: Iterable[Unit]) -> None:
    """Ground units are never put on the Strategic Map [25]."""
    for unit in [each for each in units if each.barred_map(each.hex)]:
        t.change(unit, hex="")
        t.tell(unit.side, f"{unit.name} cannot be in {unit.hex}: put it on the Operational Map.", "25", "notice")


@step("lift-set-up-troops", rules=["25"])
def lift_set_up_troops(t: Table, extras: Values) -> None:
    _lift_troops(t, in_play(t))


@step("lift-imported-troops", rules=["25"])
def lift_imported_troops(t: Table, things: Sequence[Id] = ()) -> None:
    _lift_troops(t, (unit for unit in in_play(t) if unit.id in things))


def add_units(t: Table, rows: Sequence[Values]) -> None:
    has_cargo = any(row.get("arrives") or row.get("convoy") for row in rows)
    for row in rows:
        if row.get("arrives") and row.get("hits"):
            hit_capacity.refuse_used_up(_scheduled_counter(row))
    rows = schedule.hold_back(t, rows)
    added = [t.add(_counter(row)) for row in rows]
    aircraft = [(unit, row.get("base") or "") for unit, row in zip(added, rows, strict=True) if unit.is_air]
    # A ground unit may serve as a forward base [16.1.3]; a true base of the same name comes first.
    bases = sorted((u for u in in_play(t) if u.is_base or u.type == "ground"), key=lambda unit: unit.is_base)
    housing.house_aircraft(t, aircraft, bases)
    for unit in t.each(Unit, (unit.id for unit, _ in aircraft)):
        t.change(unit, sorties=air_bases.sortie_rate(t, unit))
    if t.one(Turn).phase:
        hit_capacity.eliminate_used_up(t, added)
        _moor(t, [unit for unit in map(t.fresh, added) if not unit.lost])
        if has_cargo:
            convoys.load(t)
    afloat = (unit for unit in map(t.fresh, added) if unit.is_naval and not unit.lost)
    housing.cover_ships(t, [ship for ship in afloat if not ship.in_port])


def _add_form(view: View, chosen: Values) -> Fields:
    kind = choice("type", "Type", TYPES, default="air", refresh=True)
    picked = current(kind, chosen)
    # A seat's own models come from its own units, so they tell the enemy nothing.
    counters = {
        unit.model: editing.counter_values(_PRINTED, unit)
        for unit in view.mine(Unit)
        if unit.type == picked and unit.model
    }
    counters |= {name: values for name, values in models(view.box).items() if values.get("type") == picked}
    known = choice(
        "like",
        "Same counter as",
        {model: model for model in sorted(counters, key=natural)},
        optional=True,
        refresh=True,
    )
    like = current(known, chosen)
    bases = [unit for unit in own(view) if unit.is_base] if picked in AIR_TYPES else []
    return [
        kind,
        *([known] if counters else []),
        text("name", "Name"),
        text("model", "Model", optional=True, default=like, help="Its ratings are offered again."),
        *([pick("base", "Base", bases, optional=True)] if bases else []),
        hex_field(optional=True),
        *editing.counter_fields(_PRINTED, ROLES, picked, counters.get(like, {})),
    ]


@action(
    "add-unit",
    "Add a unit",
    group="Forces",
    form=_add_form,
    now=lambda view: view.blind and not view.mine(Unit),
    undo="free-at-table",
    verb="Add",
    help="Leave a rating empty if the counter has none.",
)
def add_unit(t: Table, /, like: str | None = None, **row: Any) -> None:
    unit_names.require_new(t, t.side, row["name"])
    add_units(t, [{**row, "side": t.side}])
    unit = t.all(Unit, t.side)[-1]
    placement.check(t, row["hex"], [unit])
    air_bases.require_deck(t, t.find(Unit, unit.base), unit)
    t.tell(markers.knowers(t, unit), f"{t.side_name(t.side)} adds {unit.name}.")
    if marker := t.find(Marker, unit.marker):
        t.say(f"It is under {marker.name}.", style="board")
    newcomers.put_down(t, unit)


def _edit_form(view: View, chosen: Values) -> Fields:
    which = pick("unit", "Unit", own(view), refresh=True)
    unit = view.find(Unit, current(which, chosen))
    if not unit:
        return [which]
    counter = editing.counter_fields(_PRINTED, ROLES, unit.type, editing.counter_values(_PRINTED, unit))
    fields = [which, text("name", "Name", default=unit.name), *counter]
    if unit.is_air:
        bases = [base for base in own(view) if base.is_base and base.side == unit.side]
        fields += [pick("base", "Base", bases, optional=True, default=unit.base or None, more=True)]
        fields += [number("sorties", "Sorties left", 0, 9, default=unit.sorties)]
    if unit.is_naval:
        fields += [number("fired", "Missile shots fired", default=unit.fired)]
    if unit.is_assault:
        fields += [
            flag("flipped", "Flipped", default=unit.flipped),
            flag("hardened", "Battle-hardened", default=unit.hardened),
        ]
    return [*fields, *editing.flight_fields(unit)]


@action("edit-unit", "Correct a unit", group="Corrections", form=_edit_form, undo="free", umpire=True, verb="Save")
def edit_unit(t: Table, /, unit: Id, **values: Any) -> None:
    was = t.get(Unit, unit)
    base = {"base": values["base"]} if values.get("base") else {}
    now = t.change(was, **editing.edited(was, values), **base)
    if now.base != was.base:
        air_bases.require_deck(t, t.find(Unit, now.base), now)
    editing.finish_edit(t, was, now)
