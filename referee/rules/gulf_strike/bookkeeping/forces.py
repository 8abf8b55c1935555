"""Bringing units into a game: set-up, reinforcements, and adding and correcting a unit."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from referee.engine.catalogue import model_named
from referee.engine.forms.fields import Field, Fields, Values, choice, current, flag, hex_field, number, text
from referee.engine.forms.unit_fields import pick, pick_many
from referee.engine.map import placement
from referee.engine.play.declare import action, always
from referee.engine.play.table import Table
from referee.engine.play.turns import Turn
from referee.engine.state.world import View, World
from referee.engine.things import Card, Id, Thing
from referee.engine.words import slug
from referee.rules import unit_names
from referee.rules.basing import Basing
from referee.rules.gulf_strike.air import air_bases
from referee.rules.gulf_strike.bookkeeping.order_of_battle import MODES, PRINTED
from referee.rules.gulf_strike.counters import airfields, clock, geography, nations, stranding
from referee.rules.gulf_strike.counters.pieces import CONTACT, FORMATIONS, ROLES, TYPES, USSR
from referee.rules.gulf_strike.counters.printed import COUNCIL, playing, printed
from referee.rules.gulf_strike.counters.selection import based_at, ground_in, in_play, own
from referee.rules.gulf_strike.counters.units import Unit
from referee.rules.gulf_strike.ground import cardboard
from referee.rules.gulf_strike.territory import alliances, stacking, zones
from referee.rules.gulf_strike.territory.occupation import occupy
from referee.rules.strike.corrections import editing
from referee.rules.strike.counters import hit_capacity, housing, markers
from referee.rules.strike.counters.units import AIR_TYPES, Column, where
from referee.rules.strike.detection import newcomers

SPECIAL_FORCES_MA = 4


@dataclass(frozen=True, kw_only=True)
class Reinforcement(Thing):
    """A row of the order of battle that has yet to enter."""

    kind = "reinforcement"

    due: int = 0
    row: dict[str, Any] = field(default_factory=dict)

    def card(self, view: View) -> Card:
        return Card(
            self.name, f"GT {self.due} {self.row.get('hex') or self.row.get('base') or ''}".strip(), "Reinforcements"
        )


def _starting_mode(world: World, unit: Unit, nation: str, role: str) -> str:
    if unit.is_air:
        modes = MODES["air"]
    elif unit.is_naval:
        modes = MODES["naval"]
    else:
        modes = MODES["ground"]
    if air_bases.is_always_on_alert(world, replace(unit, nation=nation)):
        return "interception"
    if unit.mode in modes and role not in ("truck", "transport"):
        return unit.mode
    if unit.is_air and unit.has("aa") and not any(map(unit.has, ("b", "as", "ss"))):
        return "interception"
    if unit.is_naval and playing(world, 1) and nation in COUNCIL:
        return "in-port"  # [Scenario 1]
    return modes[0]


def _unit(world: World, row: Values) -> Unit:
    """A row's unit, with what the row leaves to be understood."""
    unit = Unit(**editing.attributes({**row, "arrives": None}))
    if unit.type == "adn":
        unit = replace(unit, type="ground", role="air-defense")
    if unit.type == "supply-head" and not unit.nation:
        unit = replace(unit, nation="US")
    nation = nations.of_counter(world, unit.side, unit.nation)
    hull = slug(unit.model or unit.name).split("-")[0]
    role = unit.role or (hull if unit.is_naval and hull in ROLES[unit.type] else "")
    mode = _starting_mode(world, unit, nation, role)
    mines = unit.mines
    if role == "mcm" and not mines:
        mines = "sweep"
    flipped = unit.is_assault and unit.hits >= (unit.steps[0] or 99)
    hits = unit.hits
    if playing(world, 4) and nation == "Iran":  # [Scenario 4]
        if unit.is_assault and role == "armor":
            flipped = True
        if unit.is_air and unit.capacity != 1 and not hits:
            hits = 1
    return replace(
        unit,
        nation=nation,
        role=role,
        mode=mode if unit.is_air or unit.is_naval or unit.type == "ground" else "",
        formation="travel" if role == "truck" else unit.formation,
        size="battalion" if role == "special-forces" else unit.size,
        ma=SPECIAL_FORCES_MA if role == "special-forces" and unit.ma is None else unit.ma,
        mines=mines,
        flipped=flipped,
        hits=hits,
        unseen_in_port=mode == "in-port" and bool(world.option("lose_ships")),
    )


def _misbased(world: World, rows: Sequence[Values]) -> Iterator[tuple[int, str]]:
    for n, unit, ship in housing.named_ships(world, Unit, rows, lambda row: _unit(world, row)):
        if reason := air_bases.misfit(unit, ship):
            yield n, reason


BASING = Basing(_misbased)


def add_units(t: Table, rows: Sequence[Values]) -> None:
    for row in rows:
        if (row.get("arrives") or 0) > clock.turn(t):
            if row.get("hits"):
                hit_capacity.refuse_used_up(_unit(t, row))
            t.add(Reinforcement(side=row["side"], name=row["name"], due=row["arrives"], row=dict(row)))
    _enter(t, [row for row in rows if (row.get("arrives") or 0) <= clock.turn(t)])


def _off_the_map(t: Table, row: Values) -> Values:
    """A scenario's B-52, C-5 and Il-76 fly in from a mapedge, wherever their row puts them [Reinforcements]."""
    is_away = printed(t).turns and row["type"] in AIR_TYPES and _unit(t, row).is_from_off_map
    return {**row, "base": "", "hex": ""} if is_away else row


def _enter(t: Table, rows: Sequence[Values]) -> list[Unit]:
    rows = [_off_the_map(t, row) for row in rows]
    added = [t.add(_unit(t, row)) for row in rows]
    named = zip(added, (row.get("base") or "" for row in rows), strict=True)
    flyers = [(unit, base) for unit, base in named if unit.is_air or (unit.type == "ewda" and base)]
    housing.house_aircraft(t, flyers, [unit for unit in in_play(t) if unit.is_base])
    housing.cover_ships(t, [unit for unit in added if unit.is_naval and not unit.always_detected])
    for unit in map(t.fresh, added):
        if unit.type == "ewda" and (base := t.find(Unit, unit.base)):
            t.change(unit, hex=unit.hex or where(t, base), base=base.id if base.is_naval and not unit.hex else "")
    for side in dict.fromkeys(unit.side for unit in added):
        air_bases.take_in_stranded(t, side)
        air_bases.stand_down_extras(t, side)
    nations.enlist_all(t, [unit for unit in added if unit.always_detected])
    for unit in added:
        airfields.take_over_hits(t, unit)
    if t.one(Turn).phase:
        hit_capacity.eliminate_used_up(t, added)
    return t.each(Unit, (unit.id for unit in added))


def bring_in(t: Table, rows: Sequence[Values], verb: str = "brings in", *, checked: bool = False) -> list[Unit]:
    """Hexes are `checked` where a player gives them, and not where the rules do."""
    units = _enter(t, rows)
    for row, unit in zip(rows, units, strict=True):
        if checked:
            placement.check(t, row.get("hex") or "", [unit])
        hex = where(t, unit)
        place = f" in {hex}" if hex else ""
        t.tell(markers.knowers(t, unit), f"{t.side_name(t.side)} {verb} {unit.name}{place}.", "Reinforcements", "board")
        newcomers.put_down(t, unit)
    return [t.fresh(unit) for unit in units]


def _due(view: View) -> list[Reinforcement]:
    return [each for each in view.mine(Reinforcement) if each.due <= clock.turn(view)]


def _is_special(row: Values) -> bool:
    return row.get("role") == "special-forces"


def _reinforce_form(view: View, chosen: Values) -> Fields:
    bases = list(own(view).having(lambda unit: unit.is_base))
    has_rangers = any(_is_special(each.row) and each.row.get("hex") for each in _due(view))
    return [
        pick_many("units", "Units", _due(view), default=[each.id for each in _due(view)] or None),
        hex_field(
            optional=True, help="If not where the order of battle says. Leave it empty for a unit to be airlifted."
        ),
        pick("base", "Air units go to, if not their own base", bases, optional=True, more=True, hidden=not bases),
        flag("off_map", "Special forces stay off the map, to go on operations", more=True, hidden=not has_rangers),
    ]


@action(
    "reinforce",
    "Bring in reinforcements",
    group="Forces",
    rules=["Reinforcements"],
    form=_reinforce_form,
    now=always,
    undo="free-at-table",
    verb="Bring in",
    help="Any may wait for a later Game-Turn.",
)
def reinforce(t: Table, units: Sequence[Id], hex: str, base: Id | None = None, off_map: bool = False) -> None:
    coming = t.each(Reinforcement, units)
    rows = [each.row | ({"hex": hex} if hex and not each.row.get("base") else {}) for each in coming]
    rows = [row | ({"base": base, "hex": ""} if base and row["type"] in AIR_TYPES else {}) for row in rows]
    rows = [row | ({"hex": ""} if off_map and _is_special(row) else {}) for row in rows]  # [Special Forces]
    # Only a headquarters confers Reserve mode [Ground Unit Modes].
    rows = [row | ({"mode": "frontline"} if row.get("mode") == "reserve" else {}) for row in rows]
    due = {each.id: row | {"formation": CONTACT} for each, row in zip(coming, rows, strict=True)}  # [Formations]
    waiting = _hold_back(t, due)
    for each in coming:
        if each.id in waiting:
            t.change(each, due=clock.turn(t) + 1)
            t.tell(t.side, f"The enemy holds its hex, so {each.name} waits a Game-Turn.", "Reinforcements", "result")
        else:
            t.remove(each)
    arrivals = bring_in(t, [row for id, row in due.items() if id not in waiting], checked=True)
    for unit in arrivals:
        if unit.is_air and (home := t.find(Unit, base)):
            t.require(
                air_bases.may_land_on(unit, home), f"{unit.name} cannot land on {home.name}.", "Aircraft Carriers"
            )
        else:
            air_bases.require_fit(t, unit)
        if unit.is_air and (ship := t.find(Unit, unit.base)) and ship.is_naval:
            t.require(len(based_at(t, ship)) <= ship.deck, f"{ship.name} is full.", "Aircraft Carriers")
    arrive(t, arrivals)


def _hidden_in_the_way(t: Table, unit: Unit) -> list[Unit]:
    """Enemies share a Strategic Hex, and troops hinder neither EWDA nor a ship that is Underway."""
    if geography.is_strategic(unit.hex) or unit.type == "ewda" or (unit.is_naval and not unit.in_port):
        return []
    return [enemy for enemy in ground_in(t, unit.hex, t.enemy(unit.side)) if enemy.is_hidden(t)]


def _hold_back(t: Table, due: Mapping[Id, Values]) -> set[Id]:
    """Those that find a hidden enemy in their hex, and the aircraft that were to be based on them."""
    placed = (replace(_unit(t, _off_the_map(t, row)), id=id) for id, row in due.items() if not row.get("base"))
    barred = [unit for unit in placed if _hidden_in_the_way(t, unit)]
    # They are checked as any others are, or a refusal would show at no cost that a hex is empty.
    for unit in barred:
        placement.check(t, unit.hex, [unit])
    _check_arrival(t, barred)
    for unit in barred:
        markers.reveal(t, _hidden_in_the_way(t, unit), "Reinforcements")
    bases = {slug(unit.name) for unit in barred}
    return {unit.id for unit in barred} | {id for id, row in due.items() if slug(row.get("base") or "") in bases}


def _closed_to(t: Table, unit: Unit, hex: str) -> str:
    """Why a reinforcement that is no ground unit may not be placed in the hex, if it may not."""
    if unit.type == "ewda":
        return alliances.closed_to_ewda(t, unit, hex)
    if closed := alliances.off_limits(t, unit, hex):
        return closed
    base = t.find(Unit, unit.base)
    if (base and base.is_naval) or (unit.is_naval and not unit.in_port):
        return ""
    if unit.is_air and air_bases.is_out_of_use(t, unit.side, hex):
        return f"The airfield in {hex} is out of use."
    if unit.is_air and not base and geography.holder(t, hex) == t.enemy(unit.side):
        return f"The enemy holds the airfield in {hex}."
    return alliances.closed_to(t, [unit], hex)


def _lacks_airbase(t: Table, unit: Unit) -> bool:
    """The app can tell only if it has the side's airbases, and the hex of each."""
    hexes = {base.hex for base in t.all(Unit, unit.side) if base.type == "base" and not base.aboard}
    return unit.is_air and bool(unit.hex and hexes) and not unit.base and "" not in hexes and not unit.is_from_off_map


def _stacks(units: Sequence[Unit]) -> dict[str, list[Unit]]:
    return zones.by_hex([unit for unit in units if unit.is_ground and unit.hex])


def _check_arrival(t: Table, units: Sequence[Unit]) -> None:
    for unit in units:
        is_early = unit.nation == USSR and where(t, unit) and not nations.is_active(t, unit)
        t.require(not is_early, "The USSR is not yet at war.", "Scenario 1")
        closed = "" if unit.is_ground else _closed_to(t, unit, where(t, unit))
        t.require(not closed, closed, "Reinforcements")
    for hex, stack in _stacks(units).items():
        alliances.require_entry(t, stack, hex)
        stacking.require_room(t, stack, hex)


def arrive(t: Table, units: Sequence[Unit]) -> None:
    """Reinforcements enter their hexes as any unit does."""
    _check_arrival(t, units)
    for unit in (unit for unit in units if not unit.is_ground):
        nations.intrude(t, [unit], where(t, unit))
        if _lacks_airbase(t, unit):
            stranding.strand(t, t.change(unit, mode=""), unit.hex)  # It has yet to be assigned one.
            t.announce(f"{unit.name} stands on the map in {unit.hex}, with no airbase.", "Airbases", "board")
    for hex, stack in _stacks(units).items():
        occupy(t, stack, hex)


def _printed_for(nation: Field) -> list[Column]:
    return [(nation if column.name == nation.name else column, types) for column, types in PRINTED]


def _add_form(view: View, chosen: Values) -> Fields:
    kind = choice("type", "Type", TYPES, default="ground", refresh=True)
    model = text("model", "Model", optional=True, refresh=True, help="A model entered before offers its ratings again.")
    picked = current(kind, chosen)
    name = current(model, chosen) or ""
    twin = next(
        (unit for unit in view.mine(Unit) if name and (unit.type, slug(unit.model)) == (picked, slug(name))), None
    )
    like = editing.counter_values(PRINTED, twin) if twin else model_named(view.box, name)
    bases = [unit for unit in own(view) if unit.is_base] if picked in AIR_TYPES else []
    fields = [kind, model, text("name", "Name")]
    if bases:
        fields.append(pick("base", "Base", bases, optional=True))
    columns = _printed_for(replace(nations.field_for(view, view.viewer, picked), help=""))
    return [*fields, hex_field(optional=True), *editing.counter_fields(columns, ROLES, picked, like)]


def _must_add(view: View) -> bool:
    """Unless the light game is there to be played."""
    return not cardboard.is_offered(view) and all(unit.type in ("port", "installation") for unit in view.mine(Unit))


@action(
    "add-unit",
    "Add a unit",
    group="Forces",
    form=_add_form,
    now=_must_add,
    undo="free-at-table",
    verb="Add",
    help="Leave a rating empty if the counter has none.",
)
def add_unit(t: Table, /, **row: Any) -> None:
    unit_names.require_new(t, t.side, row["name"])
    [unit] = bring_in(t, [{**row, "side": t.side}], "adds", checked=True)
    air_bases.require_fit(t, unit)


def _edit_form(view: View, chosen: Values) -> Fields:
    which = pick("unit", "Unit", own(view), refresh=True)
    if not (unit := view.find(Unit, current(which, chosen))):
        return [which]
    nation = nations.field_for(view, unit.side, unit.type)
    columns = _printed_for(replace(nation, optional=nation.optional or not unit.nation, default=None, help=""))
    counter = editing.counter_fields(columns, ROLES, unit.type, editing.counter_values(PRINTED, unit))
    fields = [which, text("name", "Name", default=unit.name), *counter]
    if unit.is_air:
        bases = [base for base in own(view) if base.is_base and base.side == unit.side]
        fields += [
            pick("base", "Base", bases, optional=True, more=True),
            number("sorties", "Sorties flown", default=unit.sorties_flown),
        ]
    if unit.is_naval or unit.type == "port":
        fields.append(number("fired", "Missile fires used", default=unit.fired))
    if unit.type == "ground" and not unit.is_truck:
        fields += [
            choice("formation", "Formation", FORMATIONS, default=unit.formation),
            flag("flipped", "Half strength", default=unit.flipped),
        ]
    return [*fields, *editing.flight_fields(unit)]


@action("edit-unit", "Correct a unit", group="Corrections", form=_edit_form, undo="free", umpire=True, verb="Save")
def edit_unit(t: Table, /, unit: Id, **values: Any) -> None:
    was = t.get(Unit, unit)
    home = (
        {"base": values["base"], "mode": air_bases.IDLE if was.is_stranded else was.mode} if values.get("base") else {}
    )
    now = t.change(was, **editing.edited(was, values), **home)
    if now.base != was.base:
        air_bases.require_fit(t, now)
    editing.finish_edit(t, was, now)
    nations.enlist_all(t, [now] if now.always_detected else [])
