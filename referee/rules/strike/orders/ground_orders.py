"""Whom a standing order for ground combat covers, and how it is given and shown. A title says what is in one."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar

from referee.engine.forms.fields import Field, Values
from referee.engine.forms.unit_fields import pick_many
from referee.engine.play.declare import Link, Panel
from referee.engine.play.table import Table
from referee.engine.selection import Selection
from referee.engine.state.world import View, World
from referee.engine.things import NONE, Id, Thing
from referee.engine.words import listed
from referee.rules.strike.counters.units import Unit

ASK = "ask"
AS_THE_SIDE = {"side": "As the side's order"}


@dataclass(frozen=True, kw_only=True)
class GroundOrder(Thing):
    """With no unit it is the side's, for every stack in which no unit has its own."""

    kind = "ground-order"

    unit: Id = NONE

    @property
    def described(self) -> str:
        raise NotImplementedError


G = TypeVar("G", bound=GroundOrder)
U = TypeVar("U", bound=Unit)


def order_for(world: World, cls: type[G], side: str, units: Sequence[Unit] = ()) -> G:
    own = (order for unit in units for order in world.referring(cls, unit, "unit"))
    usual = (order for order in world.all(cls, side) if not order.unit)
    return next(own, None) or next(usual, cls(side=side))


def units_field(troops: Selection[U]) -> Field:
    help = "Pick none to order the whole side."
    return pick_many("units", "Only for these units", troops, optional=True, refresh=True, more=True, help=help)


def give(t: Table, cls: type[G], units: Sequence[Id], values: Values) -> None:
    picked = t.each(Unit, units)
    whom = listed(unit.name for unit in picked) or "the whole side"
    for old in [order for unit in picked for order in t.referring(cls, unit, "unit")]:
        t.remove(old)
    if not AS_THE_SIDE.keys().isdisjoint(values.values()):
        t.say(f"In ground combat, the side's order holds for {whom}.")
        return
    blanks = [cls(side=t.side, unit=id) for id in units] or [order_for(t, cls, t.side)]
    given = [t.change(order, **values) for order in blanks]
    t.say(f"Standing order for {whom}: {given[0].described}.")


def panels(view: View, cls: type[G]) -> list[Panel]:
    units = ((view.find(Unit, order.unit), order) for order in view.mine(cls))
    special = [(Link(unit.name, unit.id), order.described) for unit, order in units if unit and not unit.lost]
    usual = order_for(view, cls, view.viewer).described
    return [Panel("When attacked", ("Who", "Order"), [("The whole side", usual), *special])]
