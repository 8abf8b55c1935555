"""Standing orders for ground combat, so that a defender need not be asked [15.3, 15.5.2.1, 15.6.1]."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from referee.engine.forms.fields import Field, Fields, Values, choice, current, flag
from referee.engine.play.declare import Panel, action, display
from referee.engine.play.table import Table
from referee.engine.state.world import View, World
from referee.engine.things import NONE, Id, Thing
from referee.rules.red_strike.battlefield import command
from referee.rules.red_strike.battlefield.battles import Battle
from referee.rules.red_strike.counters.ground_counters import tracks_ground
from referee.rules.red_strike.counters.units import Unit
from referee.rules.strike.orders import ground_orders as shared
from referee.rules.strike.orders.ground_orders import AS_THE_SIDE, ASK

DEFENSES = {ASK: "Ask me", "ac": "Advance to Contact", "hd": "Hasty Defense", "dd": "Deliberate Defense"}
LOSSES = {"fall": "As they fall", "yield": "Give ground", "stand": "Stand", ASK: "Ask me"}


@dataclass(frozen=True, kw_only=True)
class GroundOrder(shared.GroundOrder):
    formation: str = ASK
    withdraws: bool = False
    losses: str = ASK

    @property
    def described(self) -> str:
        trying = "Try to withdraw, else " if self.withdraws and self.formation != ASK else ""
        return f"{trying}{DEFENSES[self.formation]}. Losses: {LOSSES[self.losses].lower()}"


@dataclass(frozen=True, kw_only=True)
class Intent(Thing):
    """What a side chose in its last combat, and so is likely to again."""

    kind = "intent"
    only_suggests = True

    losses: str = ""
    artillery: bool = False
    """In the light game."""


@dataclass(frozen=True, kw_only=True)
class Stance(Thing):
    """A side's secrets of one combat. Its commanders may have several open."""

    kind = "stance"

    battle: Id = NONE
    losses: str = ASK
    certainty: int = 0
    """What the app knew of its artillery when it declared support."""


def order_for(world: World, units: Sequence[Unit]) -> GroundOrder:
    return shared.order_for(world, GroundOrder, units[0].side, units)


def stance(world: World, fight: Battle, side: str) -> Stance:
    found = (each for each in world.referring(Stance, fight, "battle") if each.side == side)
    return next(found, Stance(side=side, battle=fight.id))


def take_stance(t: Table, fight: Battle, side: str, **values: Any) -> None:
    taken = stance(t, fight, side)
    t.change(taken if taken.id else t.add(taken), **values)


def intend(t: Table, fight: Battle, side: str, losses: str) -> None:
    take_stance(t, fight, side, losses=losses)
    t.change(t.one(Intent, side), losses=losses)


def losses_of(world: World, fight: Battle, side: str) -> str:
    return stance(world, fight, side).losses


def losses_field(world: World, order: GroundOrder, *, more: bool = False) -> Field:
    """A page suggests the last answer. Left out, it is as the standing order says."""
    likely = order.losses if order.losses != ASK else world.one(Intent, order.side).losses or "fall"
    return choice("losses", "Take any losses", LOSSES, default=order.losses, suggested=likely, more=more)


def _form(view: View, chosen: Values) -> Fields:
    who = shared.units_field(command.troops(view, view.viewer))
    units = view.each(Unit, current(who, chosen) or ())
    now = shared.order_for(view, GroundOrder, view.viewer, units)
    formations = DEFENSES | (AS_THE_SIDE if units else {})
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
    when=lambda view: tracks_ground(view) or not view.blind,
    undo="free",
    verb="Save",
    help="The enemy is not told. A combat that is fought by an order does not wait for your close air support.",
)
def set_ground_order(t: Table, units: Sequence[Id], formation: str, withdraws: bool, losses: str) -> None:
    shared.give(t, GroundOrder, units, {"formation": formation, "withdraws": withdraws, "losses": losses})


@display("ground-orders", "Ground orders", when=lambda view: view.is_side and bool(view.mine(GroundOrder)))
def ground_orders(view: View) -> list[Panel]:
    return shared.panels(view, GroundOrder)
