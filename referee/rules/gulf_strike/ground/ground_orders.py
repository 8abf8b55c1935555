"""Standing orders for ground combat, so that a defender need not be asked [Retreat; Hits]."""

from collections.abc import Sequence
from dataclasses import dataclass

from referee.engine.forms.fields import Fields, Values, choice, current
from referee.engine.play.declare import Panel, action, display
from referee.engine.play.table import Table
from referee.engine.state.world import View, World
from referee.engine.things import Id
from referee.rules.gulf_strike.counters.options import ground_war
from referee.rules.gulf_strike.counters.selection import own
from referee.rules.gulf_strike.counters.units import Unit
from referee.rules.gulf_strike.ground import cardboard
from referee.rules.strike.orders import ground_orders as shared
from referee.rules.strike.orders.ground_orders import AS_THE_SIDE, ASK

STAND, YIELD, EVENLY = "stand", "yield", "even"
RETREATS = {ASK: "Ask me", STAND: "Stand", YIELD: "Give ground"}
LOSSES = {ASK: "Ask me", EVENLY: "Evenly"}


@dataclass(frozen=True, kw_only=True)
class GroundOrder(shared.GroundOrder):
    retreat: str = ASK
    losses: str = ASK

    @property
    def described(self) -> str:
        return f"{RETREATS[self.retreat]}. Sharing Hits: {LOSSES[self.losses].lower()}"


def order_for(world: World, units: Sequence[Unit]) -> GroundOrder:
    return shared.order_for(world, GroundOrder, units[0].side, units)


def _form(view: View, chosen: Values) -> Fields:
    who = shared.units_field(own(view).having(lambda unit: unit.type == "ground"))
    units = view.each(Unit, current(who, chosen) or ())
    now = shared.order_for(view, GroundOrder, view.viewer, units)
    return [
        who,
        choice(
            "retreat",
            "When hit in defense",
            RETREATS | (AS_THE_SIDE if units else {}),
            default=now.retreat,
            help="Giving ground takes the retreat that leaves the fewest Hits. You are asked if the map cannot tell.",
        ),
        choice(
            "losses",
            "Share out Hits, in attack too",
            LOSSES,
            default=now.losses,
            help="Evenly: each Hit goes to the unit that can take the most.",
        ),
    ]


@action(
    "set-ground-order",
    "Give a standing order for ground combat",
    group="Ground",
    form=_form,
    when=lambda view: ground_war(view) or cardboard.is_offered(view),
    undo="free",
    verb="Save",
    help="The enemy is not told.",
)
def set_ground_order(t: Table, units: Sequence[Id], retreat: str, losses: str) -> None:
    shared.give(t, GroundOrder, units, {"retreat": retreat, "losses": losses})


@display("ground-orders", "Ground orders", when=lambda view: view.is_side and bool(view.mine(GroundOrder)))
def ground_orders(view: View) -> list[Panel]:
    return shared.panels(view, GroundOrder)
