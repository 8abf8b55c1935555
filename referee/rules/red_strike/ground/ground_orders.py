"""Standing orders for ground combat, so that a defender need not be asked [15.3, 15.5.2.1, 15.6.1]."""

from collections.abc import Sequence
from dataclasses import dataclass

from referee.engine.forms.fields import Field, Fields, Values, choice, current, flag
from referee.engine.forms.unit_fields import pick_many
from referee.engine.play.declare import Link, Panel, action, display
from referee.engine.play.table import Table
from referee.engine.state.world import View, World
from referee.engine.things import NONE, Id, Thing
from referee.engine.words import listed
from referee.rules.red_strike.battlefield import command
from referee.rules.red_strike.counters.ground_counters import tracks_ground
from referee.rules.red_strike.counters.units import Unit

ASK = "ask"
DEFENSES = {ASK: "Ask me", "ac": "Advance to Contact", "hd": "Hasty Defense", "dd": "Deliberate Defense"}
LOSSES = {"fall": "As they fall", "yield": "Give ground", "stand": "Stand", ASK: "Ask me"}


@dataclass(frozen=True, kw_only=True)
class GroundOrder(Thing):
    """With no unit it is the side's, for every stack in which no unit has its own."""

    kind = "ground-order"

    unit: Id = NONE
    formation: str = ASK
    withdraws: bool = False
    losses: str = ASK


@dataclass(frozen=True, kw_only=True)
class Intent(Thing):
    """How a side takes its losses in the combat that it is in, or was last in."""

    kind = "intent"

    losses: str = ""


def order_for(world: World, units: Sequence[Unit]) -> GroundOrder:
    own = (order for unit in units for order in world.referring(GroundOrder, unit, "unit"))
    return next(own, None) or _side_order(world, units[0].side)


def _side_order(world: World, side: str) -> GroundOrder:
    return next((order for order in world.all(GroundOrder, side) if not order.unit), GroundOrder(side=side))


def losses_of(world: World, side: str) -> str:
    return world.one(Intent, side).losses or ASK


def losses_field(world: World, units: Sequence[Unit]) -> Field:
    """A page suggests the last answer. Left out, it is as the standing order says."""
    ordered = order_for(world, units).losses
    likely = ordered if ordered != ASK else world.one(Intent, units[0].side).losses or "fall"
    return choice("losses", "Take any losses", LOSSES, default=ordered, suggested=likely)


def _described(order: GroundOrder) -> str:
    trying = "Try to withdraw, else " if order.withdraws and order.formation != ASK else ""
    return f"{trying}{DEFENSES[order.formation]}. Losses: {LOSSES[order.losses].lower()}"


def _form(view: View, chosen: Values) -> Fields:
    help = "Pick none to order the whole side."
    troops = command.troops(view, view.viewer)
    who = pick_many("units", "Only for these units", troops, optional=True, refresh=True, more=True, help=help)
    units = view.each(Unit, current(who, chosen) or ())
    now = order_for(view, units) if units else _side_order(view, view.viewer)
    formations = DEFENSES | ({"side": "As the side's order"} if units else {})
    return [
        who,
        choice("formation", "When attacked", formations, default=now.formation, help="Or the next best that is legal."),
        flag("withdraws", "First try to withdraw", default=now.withdraws),
        choice(
            "losses",
            "Take any losses",
            LOSSES,
            default=now.losses,
            help="Giving ground swaps hits for hexes. Unless you are asked, the app takes the cheapest retreat, "
            "and the sturdiest unit takes an odd hit.",
        ),
    ]


@action(
    "set-ground-order",
    "Give a standing order for ground combat",
    group="Ground",
    form=_form,
    when=tracks_ground,
    undo="free",
    verb="Save",
    help="The enemy is not told. A combat that is fought by an order does not wait for your close air support.",
)
def set_ground_order(t: Table, units: Sequence[Id], formation: str, withdraws: bool, losses: str) -> None:
    picked = t.each(Unit, units)
    whom = listed(unit.name for unit in picked) or "the whole side"
    for old in [order for unit in picked for order in t.referring(GroundOrder, unit, "unit")]:
        t.remove(old)
    if formation == "side":
        t.say(f"In ground combat, the side's order holds for {whom}.")
        return
    blanks = [GroundOrder(side=t.side, unit=id) for id in units] or [_side_order(t, t.side)]
    given = [t.change(order, formation=formation, withdraws=withdraws, losses=losses) for order in blanks]
    t.say(f"Standing order for {whom}: {_described(given[0])}.")


@display("ground-orders", "Ground orders", when=lambda view: view.is_side and bool(view.mine(GroundOrder)))
def ground_orders(view: View) -> list[Panel]:
    units = ((view.find(Unit, order.unit), order) for order in view.mine(GroundOrder))
    special = [(Link(unit.name, unit.id), _described(order)) for unit, order in units if unit and not unit.lost]
    usual = _described(_side_order(view, view.viewer))
    return [Panel("When attacked", ("Who", "Order"), [("The whole side", usual), *special])]
