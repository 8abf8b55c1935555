"""Supply states [8.1-8.4] and repair [19.2]."""

from collections.abc import Sequence

from referee.engine.declare import action, step
from referee.engine.fields import Fields, Values, choice, pick_many
from referee.engine.table import Table
from referee.engine.things import Id
from referee.engine.turns import Turn, during, in_phase
from referee.engine.words import listed
from referee.engine.world import View
from referee.rules.red_strike.ground_counters import SUPPLY_STATES
from referee.rules.red_strike.units import Unit, in_play, own
from referee.rules.strike import ledger, markers


def _supply_form(view: View, chosen: Values) -> Fields:
    units = [unit for unit in own(view) if unit.type in ("ground", "base")]
    return [
        pick_many("units", "Units", sorted(units, key=lambda unit: unit.supply == "in")),
        choice(
            "state", "They are", SUPPLY_STATES, default="warned", help="A unit that stays cut off worsens by itself."
        ),
    ]


@action(
    "set-supply",
    "Set supply states",
    group="Supply",
    rules=["8.1", "8.2"],
    form=_supply_form,
    now=during("supply"),
    undo="free",
    umpire=True,
    verb="Save",
)
def set_supply(t: Table, units: Sequence[Id], state: str) -> None:
    marked = [t.change(unit, supply=state) for unit in t.each(Unit, units)]
    t.announce(f"{SUPPLY_STATES[state]}: {listed(unit.name for unit in marked)}.", "8.2")


@step("supply-clock", rules=["8.2"], on="enter:supply")
def supply_clock(t: Table) -> None:
    for side in t.sides:
        if cut_off := [t.change(unit, supply="out") for unit in in_play(t, side) if unit.supply == "warned"]:
            names = listed(unit.name for unit in cut_off)
            t.announce(f"Out of supply now, unless a line can be traced again: {names}.", "8.2", "board")


def repair_cost(unit: Unit) -> int | None:
    """Supply points for one hit. Ships, ADN sites and ground units other than HQs are never repaired."""
    return 2 if unit.type == "base" else 1 if unit.is_air else 10 if unit.role == "hq" else None


def _repair_form(view: View, chosen: Values) -> Fields:
    turn = view.one(Turn).number
    due = [u for u in own(view) if u.hits and repair_cost(u) and (u.repaired_in != turn or u.role == "hq")]
    notes = {unit.id: f"{repair_cost(unit)} SP{', and it sits out next turn' * unit.is_air}" for unit in due}
    return [pick_many("units", "Remove one hit from", notes)]


@action("repair", "Repair", group="Supply", rules=["19.2", "15.1.3"], form=_repair_form, now=during("end"), undo="free")
def repair(t: Table, units: Sequence[Id]) -> None:
    t.require(in_phase(t, "end"), "Repairs are made in the End Stage.", "19.2")
    for unit in t.each(Unit, units):
        ledger.spend(t, t.side, repair_cost(unit) or 0, f"repair of {unit.name}", "19.2")
        t.change(unit, hits=unit.hits - 1, repaired_in=t.one(Turn).number)
        t.tell(markers.knowers(t, unit), f"{unit.name} is repaired: remove one hit.", "19.2", "board")
