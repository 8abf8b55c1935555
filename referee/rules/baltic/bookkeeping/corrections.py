"""Corrections that a unit's owner, or the umpire, may make in any phase. The enemy hears of what it can see."""

from collections.abc import Mapping, Sequence
from typing import Any

from referee.engine.actions.common import shown
from referee.engine.errors import Refusal
from referee.engine.forms.fields import Fields, Values, choice, choices, current, hex_field, number, text
from referee.engine.forms.unit_fields import pick
from referee.engine.map import placement
from referee.engine.play.declare import action
from referee.engine.play.table import Table
from referee.engine.state.world import View
from referee.engine.things import Id, Thing
from referee.rules import unit_names
from referee.rules.baltic.attacks import missiles
from referee.rules.baltic.bookkeeping import forces
from referee.rules.baltic.bookkeeping.additions import class_values, prefilled
from referee.rules.baltic.cards.data_chart import RATINGS
from referee.rules.baltic.counters.acquisitions import Acquisition
from referee.rules.baltic.counters.airborne import MAX_AIRCRAFT, Airborne, Flight, Missiles, own_flights
from referee.rules.baltic.counters.conditions import planning
from referee.rules.baltic.counters.ships import CLASS_FIELDS, DETECTED, LEVELS, RADAR, Ship, TaskForce, ships_of
from referee.rules.baltic.counters.systems import successors
from referee.rules.baltic.counters.volleys import Volley
from referee.rules.baltic.defense.aaa import place_of
from referee.rules.baltic.detection import flight_state, radar
from referee.rules.baltic.detection.identification import raise_level
from referee.rules.baltic.scenario import setup


def _as_seen(copy: Thing) -> str:
    if isinstance(copy, Ship):
        return f"{copy.summary}, {copy.starting_dp} of them from the start" if copy.starting_dp else copy.summary
    if isinstance(copy, TaskForce):
        where = f"now in {copy.hex}, {'in port' if copy.in_port else 'at sea'}"
        return f"{where}, as {copy.name}" if copy.level else where
    assert isinstance(copy, Airborne)
    return f"now {copy.makeup} {copy.place}" if copy.makeup else f"now {copy.place}"


def correct(t: Table, before: Thing, words: str, /, **values: Any) -> None:
    """The enemy is told only if its copy changes, and in words made from that copy."""
    enemy = t.enemy(before.side)
    seen = before.disclose(enemy, t)
    now = t.change(before, **values)
    t.tell(before.side, f"{before.name} corrected: {words}.", style="notice")
    if (copy := now.disclose(enemy, t)) and seen and copy != seen:
        others = [viewer for viewer in t.everyone if viewer != before.side]
        t.tell(others, f"{t.side_name(before.side)} corrects {seen.name}: {_as_seen(copy)}.", style="notice")


def _hits_form(view: View, chosen: Values) -> Fields:
    units: list[Thing] = [*view.mine(Ship), *own_flights(view)]
    starting = number("starting_dp", "Of those, DP that it started with", 0, 999, optional=True, more=True)
    return [
        pick("unit", "Ship or flight", units),
        number("hits", "DP, or Damaged aircraft", 0, 999),
        *([] if planning(view) else [starting]),
    ]


def from_the_start(t: Table, ship: Ship, dp: int, given: int | None) -> int:
    """How many of its corrected DP a ship started with."""
    if given is None:
        return dp if planning(t) else min(dp, ship.starting_dp)
    if given > dp:
        raise Refusal(f"With {dp} DP now, it cannot have started with {given}.")
    return given


@action("set-hits", "Correct damage", group="Corrections", form=_hits_form, undo="free", umpire=True, verb="Save")
def set_hits(t: Table, unit: Id, hits: int, starting_dp: int | None = None) -> None:
    if ship := t.find(Ship, unit):
        starting_dp = from_the_start(t, ship, hits, starting_dp)
        correct(t, ship, f"{hits} DP, from {ship.dp}", dp=hits, starting_dp=starting_dp, ignored=0)
        radar.fall_silent_if_sunk(t, ship.force)
        return
    flight = t.get(Flight, unit)
    if hits > (most := MAX_AIRCRAFT if flight.uncounted else flight.number):
        raise Refusal(f"{flight.name} has no more than {most} aircraft.")
    crippled = min(hits, flight.crippled)
    least = max(hits, flight.number)
    correct(t, flight, f"{hits} Damaged or Crippled", number=least, damaged=hits - crippled, crippled=crippled)
    flight_state.change(t, flight)


def _place_form(view: View, chosen: Values) -> Fields:
    own = [force for force in view.mine(TaskForce) if not force.removed]
    units: list[Thing] = [*own, *view.mine(Ship), *own_flights(view), *view.mine(Missiles)]
    return [pick("unit", "Unit", units), hex_field()]


@action(
    "place",
    "Put a unit in a hex",
    group="Corrections",
    form=_place_form,
    undo="free",
    umpire=True,
    verb="Save",
    help="A ship takes its task force along; one with none becomes one, or joins the one there.",
)
def place(t: Table, unit: Id, hex: str) -> None:
    ship = t.find(Ship, unit)
    if force := t.find(TaskForce, ship.force if ship else unit):
        setup.check_hex(t, force.side, hex, force)
        placement.check(t, hex, [force], rule="31.25")
        correct(t, force, f"now in {hex}", hex=hex)
    elif ship and ship.type != "battery":
        setup.put_to_sea(t, ship, hex)
    else:
        found = ship or t.get(Airborne, unit)
        placement.check(t, hex, [found], rule="35.9" if ship else "17.82")
        correct(t, found, f"now in {hex}", hex=hex)
        if isinstance(found, Airborne):
            follow_correction(t, found)


def follow_correction(t: Table, before: Airborne) -> None:
    """A counter that has been corrected meets the same rules as one that has changed in play."""
    now = t.fresh(before)
    if isinstance(now, Missiles) and now.hex and now.hex != before.hex:
        missiles.replot(t, now)
    flight_state.change(t, before)


def _log_form(view: View, chosen: Values) -> Fields:
    which = pick("unit", "Ship", view.mine(Ship), refresh=True)
    if not (ship := view.find(Ship, current(which, chosen))):
        return [which]
    titles = {each.key: each.title for each in ship.systems}
    guns = {each.key: each.title for each in ship.systems if each.kind == "close-defense"}
    return [
        which,
        choices("out", "Damaged systems", titles, optional=True, default=tuple(k for k in ship.out if k in titles)),
        *([choices("depleted", "Depleted", guns, optional=True, default=ship.depleted)] if guns else []),
        *(
            number(f"spent_{each.key}", f"{each.title}: launched", 0, 999, default=ship.spent.get(each.key, 0))
            for each in ship.systems
            if each.kind in ("sam", "ssm")
        ),
    ]


@action("edit-log", "Correct a ship's log", group="Corrections", form=_log_form, undo="free", umpire=True, verb="Save")
def edit_log(t: Table, /, unit: Id, out: Sequence[str], depleted: Sequence[str] = (), **spent: int) -> None:
    ship = t.get(Ship, unit)
    values = {"out": out, "depleted": depleted, "spent": {k.removeprefix("spent_"): n for k, n in spent.items() if n}}
    after = ship.changed(values)
    correct(
        t, ship, "; ".join(f"{title} {state}" for title, state in after.system_rows(True)) or "no systems", **values
    )


def _class_form(view: View, chosen: Values) -> Fields:
    which = pick("unit", "Ship", view.mine(Ship), refresh=True)
    if not (ship := view.find(Ship, current(which, chosen))):
        return [which]
    fields = [text("name", "Name"), text("model", "Class", optional=True), choice("type", "Type", forces.LAUNCHERS)]
    values = {**class_values(ship), "name": ship.name, "model": ship.model}
    return [which, *prefilled([*fields, *RATINGS], values)]


@action(
    "edit-ship", "Correct a ship's class", group="Corrections", form=_class_form, undo="free", umpire=True, verb="Save"
)
def edit_ship(t: Table, /, unit: Id, **values: Any) -> None:
    ship = t.get(Ship, unit)
    blank = Ship()
    values |= {name: getattr(blank, name) for name in CLASS_FIELDS if values[name] is None}
    now = ship.changed(values)
    if not (changes := now.difference(ship)):
        raise Refusal("Nothing is different.")
    unit_names.require_new(t, ship.side, now.name, ship.name)
    if ship.force and now.type == "battery":
        raise Refusal(f"A shore battery is in no task force. Take {ship.name} out of its own first.", "35.9")
    force = t.find(TaskForce, ship.force)
    hex = ship.hex if now.type == "battery" else ""
    if force and force.deployed and force.level >= RADAR and not now.size:
        raise Refusal(f"The enemy knows the size of {ship.name}, so it must have one.", "35.732")
    keys = successors(ship.systems, now.systems)
    places = _places(t, force)
    labels = {field.name: field.label for field in RATINGS}
    words = ", ".join(f"{labels.get(name, name)} {shown(value) or 'none'}" for name, value in changes.items())
    correct(t, ship, words, **values, **_log_under(ship, keys), hex=hex)
    for marker in t.referring(Acquisition, ship, "ship"):
        # That of a SAM that it never had stays until its owner lifts it, as a damaged one's does.
        t.change(marker, system=keys.get(marker.system, ""))
    if force:
        setup.number_ships(t, force)
        _move_volleys(t, force, places, ship, keys)
        radar.fall_silent_if_sunk(t, force.id)


def _log_under(ship: Ship, keys: Mapping[str, str]) -> dict[str, Any]:
    """Damage and expenditure stay with their systems, whose keys go by their order on the line."""
    lists = {name: [keys[key] for key in getattr(ship, name) if key in keys] for name in ("out", "depleted")}
    counts = {
        name: {keys[key]: value for key, value in getattr(ship, name).items() if key in keys}
        for name in ("spent", "fired", "markers")
    }
    return {**lists, **counts}


def _places(t: Table, force: TaskForce | None) -> dict[str, tuple[Id, str]]:
    """The ship and system at each place on a task force's log."""
    ships = ships_of(t, force) if force else []
    return {place_of(ship, system): (ship.id, system.key) for ship in ships for system in ship.systems}


def _move_volleys(
    t: Table, force: TaskForce, before: Mapping[str, tuple[Id, str]], corrected: Ship, keys: Mapping[str, str]
) -> None:
    now = {mount: place for place, mount in _places(t, force).items()}
    for volley in t.referring(Volley, force, "force"):
        if volley.name in before:
            ship, key = before[volley.name]
            t.change(volley, name=now.get((ship, keys.get(key, "") if ship == corrected.id else key), ""))


def _reveal_form(view: View, chosen: Values) -> Fields:
    own = [force for force in view.mine(TaskForce) if not force.removed]
    return [pick("force", "Task force", own), choice("level", "It is now", LEVELS[DETECTED:])]


@action(
    "reveal",
    "Reveal a task force",
    group="Corrections",
    rules=["31.25", "35.71"],
    form=_reveal_form,
    when=lambda view: not planning(view),
    umpire=True,
    verb="Reveal",
    help="For one that the scenario starts detected or identified, or that was found by a roll on cardboard.",
)
def reveal(t: Table, force: Id, level: str) -> None:
    if LEVELS.index(level) <= (found := t.get(TaskForce, force)).level:
        raise Refusal(f"{found.name} is {LEVELS[found.level]} already, and that never goes in reverse.", "35.71")
    t.announce(f"{t.side_name(found.side)} reveals {found.called}.", "35.71")
    t.then(raise_level, force=force, level=LEVELS.index(level))
