"""Each turn's reinforcements: the list, the rolls and the placing [6.3, 12, 14.4.1, 15.4.3]."""

import re
from collections.abc import Sequence
from typing import Any

from referee.engine.dice import D10
from referee.engine.forms.fields import Fields, Values, hex_field, number
from referee.engine.forms.unit_fields import pick, pick_many
from referee.engine.hexes import is_lettered
from referee.engine.map import placement
from referee.engine.play import timing
from referee.engine.play.declare import Panel, action, always, display, procedure, step
from referee.engine.play.table import Roll, Table
from referee.engine.play.turns import Turn
from referee.engine.state.world import View, World
from referee.engine.things import Id
from referee.engine.timetable import Prerequisite
from referee.engine.words import listed, slug
from referee.rules.red_strike import events
from referee.rules.red_strike.battlefield import air_bases, command
from referee.rules.red_strike.battlefield.hits import take_hits
from referee.rules.red_strike.battlefield.schedule import (
    Reinforcement,
    aboard,
    aircraft_last,
    arrive,
    due_now,
    homes,
    is_homeless,
    write_off,
)
from referee.rules.red_strike.battlefield.zones import Zones
from referee.rules.red_strike.counters.options import advanced
from referee.rules.red_strike.counters.rolling import at_most, throw
from referee.rules.red_strike.counters.units import Unit, own
from referee.rules.red_strike.ground.movement import require_operational
from referee.rules.red_strike.naval import ports
from referee.rules.red_strike.politics.objectives import is_hostile, is_lost
from referee.rules.red_strike.theatre.transport import meets_hidden_enemy
from referee.rules.strike.counters import hit_capacity, markers
from referee.rules.strike.counters.units import AIR_TYPES
from referee.rules.strike.detection import newcomers

MOBILIZES_ON = 8
UPGRADED = ("name", "model", "strength", "reduced", "aa", "ma")
"""What a new counter changes. Hits and a flipped side are kept [12.3]."""


def _is_shipped(world: World, waiting: Reinforcement) -> bool:
    """In the Advanced Game troops come with their convoy's counter, if the game has it."""
    if waiting.way != "convoy" or not advanced(world):
        return False
    rows = (each.row for each in world.all(Reinforcement, waiting.side))
    numbers = {*(u.convoy for u in world.all(Unit, waiting.side)), *(row.get("convoy") for row in rows)}
    return waiting.number in numbers


def _first_counter(world: World, waiting: Reinforcement) -> Unit | Reinforcement | None:
    """What it upgrades, by way of any earlier upgrades: a unit on the map, or one that has yet to arrive."""
    scheduled = {each.name.casefold(): each for each in world.all(Reinforcement, waiting.side)}
    on_map = {unit.name.casefold(): unit for unit in command.troops(world, waiting.side)}
    name = waiting.replaces.casefold()
    while name not in on_map and name in scheduled and scheduled[name].replaces:
        name = scheduled.pop(name).replaces.casefold()
    return on_map.get(name) or scheduled.get(name)


def _is_early(world: World, waiting: Reinforcement) -> bool:
    """An upgrade waits for its unit to arrive [12.3]."""
    return bool(waiting.replaces) and isinstance(_first_counter(world, waiting), Reinforcement)


def _due(world: World, side: str) -> list[Reinforcement]:
    return [each for each in due_now(world, side) if not (_is_shipped(world, each) or _is_early(world, each))]


def _arriving(*, by_line: bool) -> Prerequisite:
    """Troops that come by a line of communication enter when their side moves, and all others as the turn begins."""

    def objection(world: World, side: str, values: Values) -> str:
        def fits(waiting: Reinforcement) -> bool:
            return (waiting.way == "line" and advanced(world)) == by_line

        if not world.option("track_sequence"):
            return ""
        picked = world.each(Reinforcement, values.get("units", ()))
        if all(map(fits, picked)) if picked else any(map(fits, _due(world, side))):
            return ""
        if by_line:
            return "Reinforcements are placed as the turn begins."
        return "Troops that come by a line of communication enter in your movement segment."

    return Prerequisite(objection, "6.3" if by_line else "12.5")


BY_LINE = _arriving(by_line=True)
NOT_BY_LINE = _arriving(by_line=False)


def _forfeit(t: Table, waiting: Reinforcement, why: str, rule: str) -> None:
    write_off(t, waiting)
    t.tell(waiting.side, f"{waiting.name} will never arrive: {why}.", rule, "result")


def _site_number(site: Unit) -> str:
    """The last number in its name, or in the latest name that had one."""
    return next((numbers[-1] for name in site.names if (numbers := re.findall(r"[0-9]+", name))), "")


def _pomcus(world: World, waiting: Reinforcement) -> Unit | None:
    """The site whose name ends in its number."""
    sites = (unit for unit in world.all(Unit, waiting.side) if unit.role == "pomcus" and waiting.way == "pomcus")
    return next((site for site in sites if _site_number(site) == str(waiting.number)), None)


def _entry(world: World, waiting: Reinforcement) -> str:
    site = _pomcus(world, waiting)
    return (site.hex if site and not site.lost else "") or str(waiting.row.get("hex", ""))


def _obstacle(world: World, waiting: Reinforcement, hex: str) -> str:
    """Why troops cannot come on there, or an aircraft at its own base [6.3, 8.4, 12.2, 12.4]."""
    if waiting.row["type"] in AIR_TYPES:
        return f"{homes(world, waiting)[0].name} is lost." if is_homeless(world, waiting) else ""
    if waiting.row["type"] != "ground" or waiting.replaces:
        return ""
    if is_lost(world, waiting.side, hex) or is_hostile(world, waiting.side, hex):
        return f"the enemy holds {hex}."
    if waiting.way != "convoy":
        return ""
    # The schedule's own hex is a port, painted or not.
    problem = ports.closure if hex == _entry(world, waiting) else ports.port_problem
    return problem(world, waiting.side, hex)


def _outdated(world: World, waiting: Reinforcement) -> Unit | None:
    old = _first_counter(world, waiting)
    return old if isinstance(old, Unit) else None


def _is_pinned(world: World, unit: Unit) -> bool:
    return unit.hex in Zones(world, world.enemy(unit.side))


@step("follow-new-name")
def follow_new_name(t: Table, unit: Id, old: str) -> None:
    """The schedule names the unit that a counter upgrades and an aircraft's base. A namesake may be the one meant."""
    renamed = t.get(Unit, unit)
    namesakes = [each for each in t.all(Unit, renamed.side) if slug(each.name) == slug(old) and not each.lost]
    was_troops = renamed.type == "ground" and all(each.type != "ground" for each in namesakes)
    was_base = (renamed.is_base or was_troops) and not any(each.is_base for each in namesakes)
    for waiting in t.all(Reinforcement, renamed.side):
        if was_troops and slug(waiting.replaces) == slug(old):
            t.change(waiting, replaces=renamed.name)
        if was_base and slug(waiting.row.get("base") or "") == slug(old):
            t.change(waiting, row=waiting.row | {"base": renamed.name})


def _upgrade(t: Table, waiting: Reinforcement) -> None:
    if not (old := _outdated(t, waiting)):
        _forfeit(t, waiting, f"{waiting.replaces} is not on the map", "12.3")
        return
    t.require(
        not _is_pinned(t, old), f"{old.name} is in an enemy zone of control, so it cannot be upgraded yet.", "12.3"
    )
    t.remove(waiting)
    for skipped in t.all(Reinforcement, waiting.side):
        if skipped.replaces and skipped.name.casefold() == waiting.replaces.casefold():
            t.remove(skipped)
    printed = {name: waiting.row[name] for name in UPGRADED if name in waiting.row}
    if "strength" in printed:
        printed.setdefault("reduced", None)  # The old counter's back goes with its front.
    new = t.change(old, **printed)
    if new.name != old.name:
        t.change(new, former_names=old.names)
        follow_new_name.run(t, new.id, old.name)
    t.tell(markers.knowers(t, new), f"Replace {old.name} with {new.name}, keeping its side and hits.", "12.3", "board")
    hit_capacity.eliminate_used_up(t, [new])


@step("complete-upgrades", rules=["12", "12.3"])
def complete_upgrades(t: Table) -> None:
    """An upgrade cannot be put off. For a unit with no hex, only its owner can tell whether it is in an enemy ZOC."""
    for waiting in [each for side in t.sides for each in _due(t, side) if each.replaces]:
        if t.find(Reinforcement, waiting.id) and (old := _outdated(t, waiting)) and old.hex and not _is_pinned(t, old):
            _upgrade(t, waiting)


def _place(t: Table, waiting: Reinforcement, **changes: Any) -> None:
    site = _pomcus(t, waiting)
    if site and site.lost:
        _forfeit(t, waiting, f"{site.name} is destroyed", "12.1")
        return
    changes = ({"hex": site.hex} if site and site.hex else {}) | changes
    if waiting.row["type"] == "ground" and meets_hidden_enemy(t, changes.get("hex") or _entry(t, waiting), "12"):
        if waiting.way == "territorial":
            _forfeit(t, waiting, "the enemy holds its hex", "12.3")
        return
    if waiting.row["type"] == "ground" and is_lettered(_entry(t, waiting)):
        changes.setdefault("hex", "")  # Troops are never put on the Strategic Map [25].
    unit = arrive(t, waiting, **changes)
    t.tell(markers.knowers(t, unit), f"Place {unit.name}: {unit.place_text(t) or 'see the scenario'}.", "12", "board")
    take_hits(t, unit, site.hits if site else 0)
    t.trigger(events.arrived, unit=unit.id)
    newcomers.put_down(t, unit)
    if unit.type == "ground" and unit.hex:
        t.trigger(events.ground_entered, units=[unit.id], hex=unit.hex)


@step("send-troop-convoys", rules=["12", "12.2"])
def send_troop_convoys(t: Table) -> None:
    """Troops by sea cannot be delayed, so neither can the counter that carries them."""
    for waiting in [each for side in t.sides for each in _due(t, side) if each.row.get("convoy")]:
        if advanced(t) and aboard(t, waiting.row["convoy"]):
            t.then_as(waiting.side, place_convoy, convoy=waiting.id)


@step("place-convoy", rules=["12.2"])
def place_convoy(t: Table, convoy: Id) -> None:
    if waiting := t.find(Reinforcement, convoy):
        _place(t, waiting)


def _mobilization_die(name: str, id: str) -> Roll:
    return Roll(D10, "mobilization", id, f"{name} {at_most(MOBILIZES_ON)} to arrive")


def _mobilizes(t: Table, name: str, id: str = "") -> bool:
    roll = throw(t, _mobilization_die(name, id))
    t.say(f"{name} arrives on {MOBILIZES_ON} or less: rolled {roll}.", "12.3", "working")
    return roll <= MOBILIZES_ON


@procedure("mobilization", "Territorial unit's arrival", ["12.3"])
def mobilization(t: Table) -> dict[str, Any]:
    return {"arrives": _mobilizes(t, "It")}


def _call_up(t: Table, waiting: Reinforcement) -> None:
    with t.among(markers.onlookers(t, waiting)):
        comes = _mobilizes(t, waiting.name, waiting.id)
    if not comes:
        t.change(waiting, due=t.one(Turn).number + 1)
    elif _obstacle(t, waiting, _entry(t, waiting)):
        _forfeit(t, waiting, "the enemy holds its hex", "12.3")
    else:
        _place(t, waiting)


@step("assess-reinforcements", rules=["6.3"])
def assess_reinforcements(t: Table) -> None:
    for side in t.sides:
        t.then_as(side, list_reinforcements)


@step("list-reinforcements", rules=["6.3", "12.2", "12.3"])
def list_reinforcements(t: Table) -> None:
    """Territorials and troops by sea cannot be delayed, so they come by themselves."""
    called_up = [each for each in _due(t, t.side) if each.way == "territorial"]
    t.gather(t.side, *(_mobilization_die(each.name, each.id) for each in called_up))
    for each in aircraft_last(_due(t, t.side)):
        if each.way == "territorial":
            _call_up(t, each)
        elif each.way == "convoy" and _obstacle(t, each, _entry(t, each)):
            place, other = ("base", "another") if each.row["type"] in AIR_TYPES else ("port", "the closest working one")
            t.say(f"{each.name} has lost its {place}: bring it on at {other}.", "12.2", "notice")
        elif each.way == "convoy":
            _place(t, each)
    if names := listed(f"{each.name} ({each.entry})" if each.entry else each.name for each in _due(t, t.side)):
        t.say(f"Reinforcements are due: {names}.", "6.3", "notice")


def _bring_form(view: View, chosen: Values) -> Fields:
    due = _due(view, view.viewer)
    ready = [
        each.id
        for each in due
        if not (each.replaces and (old := _outdated(view, each)) and _is_pinned(view, old))
        and not _obstacle(view, each, _entry(view, each))
        and not timing.objection(view, view.viewer, "bring-on", {"units": [each.id]})
    ]
    return [
        pick_many(
            "units", "Bring on", due, default=ready or None, help="Any that you leave out wait for a later turn."
        ),
        hex_field(label="In another hex", optional=True, more=True),
        pick("base", "At another air base", [unit for unit in own(view) if unit.is_base], optional=True, more=True),
    ]


def _check_other_base(t: Table, waiting: Reinforcement, base: Unit) -> None:
    """Aircraft go to another base only for want of their own, and then to one of their nation's [6.3]."""
    named = [unit for unit in homes(t, waiting) if unit.is_base]
    open_homes = list(filter(air_bases.is_open, named))
    if any(home.id == base.id for home in open_homes):
        return  # Any of those in its hex will do [4.1].
    t.require(air_bases.is_open(base), f"{base.name} is closed.", "16.1")
    # A carrier or a holding box stands in only for another.
    is_alike = any((unit.type, unit.role) == (base.type, base.role) for unit in named)
    is_air_base = base.type == "base" and not base.is_box and base.role != "airport"
    t.require(is_air_base or is_alike or not waiting.row.get("base"), f"{base.name} is not an air base.", "6.3")
    printed = {name: waiting.row[name] for name in ("name", "type", "model", "vtol") if name in waiting.row}
    air_bases.require_deck(t, base, Unit(**printed))
    for home in (each for each in open_homes if each.supply != "out"):
        is_full = home.air_capacity is not None and len(air_bases.based_at(t, home)) >= home.air_capacity
        t.require(is_full, f"{waiting.name} is due at {home.name}, which can take it.", "6.3")
    country = Unit(side=t.side, nation=waiting.row.get("nation", "")).country
    is_welcome = not base.country or country in ("", base.country, *air_bases.GUESTS)
    t.require(is_welcome, f"{base.name} is run by another nation.", "6.3")


@action(
    "bring-on",
    "Bring on reinforcements",
    group="Forces",
    rules=["6.3", "12"],
    form=_bring_form,
    now=always,
    verb="Place",
)
def bring_on(t: Table, units: Sequence[Id], hex: str, base: Id | None) -> None:
    for each in aircraft_last(t.each(Reinforcement, units)):
        if not t.find(Reinforcement, each.id):
            continue  # A later upgrade has taken its place.
        if each.way == "territorial":
            _call_up(t, each)  # It was released after this turn's rolls.
            continue
        entry = hex or _entry(t, each)
        site = _entry(t, each) if each.way == "pomcus" and each.row["type"] == "ground" else ""
        t.require(site in ("", entry), f"{each.name} arrives on its POMCUS site, in {site}.", "12.1")
        name, elsewhere = ("base", base) if each.row["type"] in AIR_TYPES else ("hex", hex)
        is_blocked = _obstacle(t, each, entry)
        if name == "base" and base:
            _check_other_base(t, each, t.get(Unit, base))
        else:
            t.require(not is_blocked, f"Name another {name} for {each.name}, or wait: {is_blocked}", "12.4")
        if each.row["type"] == "ground":
            require_operational(t, entry)  # [25]
        if each.replaces:
            _upgrade(t, each)
        else:
            if not is_blocked:
                placement.check(t, entry, [Unit(side=t.side, name=each.name, type=each.row["type"])], rule="12")
            _place(t, each, **{name: elsewhere} if elsewhere else {})


def _schedule_form(view: View, chosen: Values) -> Fields:
    return [
        pick_many("units", "Reinforcements", sorted(view.mine(Reinforcement), key=lambda each: each.due)),
        number("turn", "Due on game turn", 1, 99, default=view.one(Turn).number),
    ]


@action(
    "reschedule",
    "Release or delay reinforcements",
    group="Forces",
    rules=["12.6", "23"],
    form=_schedule_form,
    undo="free",
    umpire=True,
    verb="Save",
    help="For a card or a scenario rule, such as Sweden joining the war.",
)
def reschedule(t: Table, units: Sequence[Id], turn: int) -> None:
    for each in t.each(Reinforcement, units):
        t.change(each, due=turn)
        t.tell(each.side, f"{each.name} is now due on GT {turn}.", "12.6", "notice")


@display("reinforcements", "Reinforcements", when=lambda view: bool(view.mine(Reinforcement)))
def schedule(view: View) -> list[Panel]:
    turns: dict[int, list[tuple[str, str]]] = {}
    for each in sorted(view.mine(Reinforcement), key=lambda each: (not each.due, each.due)):
        turns.setdefault(each.due, []).append((each.name, each.entry))
    return [Panel(f"GT {turn}" if turn else "Special", ("Unit", "Entry"), rows) for turn, rows in turns.items()]
