"""Corrections that a unit's owner, or the umpire, may make in any phase. The enemy hears of what it can see."""

from collections.abc import Sequence
from typing import Any

from referee.engine.declare import action
from referee.engine.errors import Refusal
from referee.engine.fields import Fields, Values, choice, choices, current, hex_field, number, text
from referee.engine.picks import pick
from referee.engine.table import Table
from referee.engine.things import Id, Thing
from referee.engine.world import View
from referee.rules.baltic import forces, setup
from referee.rules.baltic.additions import class_values, prefilled
from referee.rules.baltic.airborne import MAX_AIRCRAFT, Flight, Missiles, own_flights
from referee.rules.baltic.conditions import planning, turn_of
from referee.rules.baltic.identification import raise_level
from referee.rules.baltic.ships import CLASS_FIELDS, DETECTED, LEVELS, Ship, TaskForce


def _correct(t: Table, before: Thing, words: str, /, **values: Any) -> None:
    """The enemy is told only if its copy changes, and in words made from that copy."""
    enemy = t.enemy(before.side)
    seen = before.disclose(enemy, t)
    now = t.change(before, **values)
    t.tell(before.side, f"{before.name} corrected: {words}.", style="notice")
    if (shown := now.disclose(enemy, t)) and seen and shown != seen:
        detail = shown.summary if isinstance(shown, Ship) else f"now in {getattr(shown, 'hex', '')}"
        others = [viewer for viewer in t.everyone if viewer != before.side]
        t.tell(others, f"{t.side_name(before.side)} corrects {seen.name}: {detail}.", style="notice")


def _hits_form(view: View, chosen: Values) -> Fields:
    units: list[Thing] = [*view.mine(Ship), *own_flights(view)]
    return [pick("unit", "Ship or flight", units), number("hits", "DP, or Damaged aircraft", 0, 999)]


@action("set-hits", "Correct damage", group="Corrections", form=_hits_form, undo="free", umpire=True, verb="Save")
def set_hits(t: Table, unit: Id, hits: int) -> None:
    if ship := t.find(Ship, unit):
        _correct(t, ship, f"{hits} DP, from {ship.dp}", dp=hits, ignored=0)
        return
    flight = t.get(Flight, unit)
    if hits > (most := MAX_AIRCRAFT if flight.uncounted else flight.number):
        raise Refusal(f"{flight.name} has no more than {most} aircraft.")
    crippled, least = min(hits, flight.crippled), max(hits, flight.number)
    _correct(t, flight, f"{hits} Damaged or Crippled", number=least, damaged=hits - crippled, crippled=crippled)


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
    help="A ship takes its task force along; one with none becomes one, or in set-up joins the one there.",
)
def place(t: Table, unit: Id, hex: str) -> None:
    ship = t.find(Ship, unit)
    if force := t.find(TaskForce, ship.force if ship else unit):
        setup.check_hex(t, force.side, hex, force)
        _correct(t, force, f"now in {hex}", hex=hex)
    elif ship and ship.type != "battery":
        setup.put_to_sea(t, ship, hex)
    elif missiles := t.find(Missiles, unit):
        _correct(t, missiles, f"now in {hex}", hex=hex, plotted=turn_of(t))
    else:
        _correct(t, ship or t.get(Flight, unit), f"now in {hex}", hex=hex)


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
    _correct(
        t, ship, "; ".join(f"{title} {state}" for title, state in after.system_rows(True)) or "no systems", **values
    )


def _class_form(view: View, chosen: Values) -> Fields:
    which = pick("unit", "Ship", view.mine(Ship), refresh=True)
    if not (ship := view.find(Ship, current(which, chosen))):
        return [which]
    fields = [text("name", "Name"), text("model", "Class", optional=True), choice("type", "Type", forces.LAUNCHERS)]
    values = {**class_values(ship), "name": ship.name, "model": ship.model}
    rated = {field.name: field.label for field in forces.RATINGS if values[field.name] and field.type != "flag"}
    erase = [choices("erase", "Ratings it does not have", rated, optional=True, more=True)] if rated else []
    return [which, *prefilled([*fields, *forces.RATINGS], values), *erase]


@action(
    "edit-ship", "Correct a ship's class", group="Corrections", form=_class_form, undo="free", umpire=True, verb="Save"
)
def edit_ship(t: Table, /, unit: Id, erase: Sequence[str] = (), **values: Any) -> None:
    ship, blank = t.get(Ship, unit), Ship()
    values |= {name: getattr(blank, name) for name in CLASS_FIELDS if name in erase or values[name] is None}
    if not (changes := ship.changed(values).difference(ship)):
        raise Refusal("Nothing is different.")
    _correct(t, ship, ", ".join(f"{name} {value or 'none'}" for name, value in changes.items()), **values)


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
