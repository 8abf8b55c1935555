"""Supply states [8.1-8.4]."""

from collections.abc import Sequence

from referee.engine.declare import action, step
from referee.engine.fields import Fields, Values, choice, pick_many
from referee.engine.table import Table
from referee.engine.things import Id
from referee.engine.turns import during
from referee.engine.words import listed
from referee.engine.world import View
from referee.rules.red_strike.ground_counters import SUPPLY_STATES
from referee.rules.red_strike.units import Unit, in_play, own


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
