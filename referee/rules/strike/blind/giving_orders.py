"""The forms and the display for standing orders."""

from collections.abc import Sequence
from typing import Any

from referee.engine.forms.fields import Fields, Values, choice, current, flag, hex_field, number
from referee.engine.forms.unit_fields import pick_many
from referee.engine.play.declare import Link, Panel, action, display
from referee.engine.play.table import Table
from referee.engine.play.turns import during
from referee.engine.state.world import View
from referee.engine.things import Id
from referee.engine.words import count, listed
from referee.rules.strike.counters.units import Unit
from referee.rules.strike.detection import sensors
from referee.rules.strike.orders import standing_orders as orders
from referee.rules.strike.orders.standing_orders import ANSWERS, Order, SearchOrder

SEARCHES = {
    "late": "At the closest range in each band: the best chance",
    "early": "On entering each band: more warning",
}
PAUSE_WARNING = "“Ask me” halts the enemy's move until you answer, and that can be noticed."


def _in_a_blind_game(view: View) -> bool:
    return view.blind and view.is_side


def described(order: Order) -> str:
    conditions = {
        f"within {order.radius} of {order.centre}": order.centre,
        f"against {order.smallest} or more units": order.smallest > 1,
        f"keeping {count(order.reserve, 'sortie')}": order.reserve,
        f"at most {order.most} at once": order.most and not order.unit,
    }
    holding = [words for words, holds in conditions.items() if holds and order.answer != "no"]
    return ", ".join([ANSWERS[order.answer], *holding])


def _area_fields(order: Order) -> Fields:
    """An emptied field keeps its value, so an area is dropped by a tick."""
    help = "Interceptors turn back when their target leaves the area."
    if not order.centre:
        return [
            hex_field("centre", "Only near hex", optional=True, help=f"Empty means anywhere. {help}"),
            number("radius", "Within this many hexes of it", default=10),
        ]
    return [
        hex_field("centre", "Only near hex", default=order.centre, help=help),
        number("radius", "Within this many hexes of it", default=order.radius),
        flag("anywhere", "Drop the area: react anywhere"),
    ]


def _order_form(view: View, chosen: Values) -> Fields:
    known = orders.reactions(view.game)
    titles = {id: reaction.title for id, reaction in known.items()}
    which = choice("reaction", "Reaction", titles, default=orders.INTERCEPT.id, refresh=True)
    reaction = known[current(which, chosen)]
    able = [unit for unit in view.mine(Unit) if not unit.lost and reaction.applies(unit)]
    help = "Pick none to order the whole side."
    who = pick_many("units", "Only for these units", able, optional=True, refresh=True, more=True, help=help)
    units = view.each(Unit, current(who, chosen) or ())
    now = orders.order_for(view, reaction, units[0]) if units else orders.side_order(view, view.viewer, reaction)
    answers = ANSWERS | ({"side": "As the side's order"} if units else {})
    warning = "“Ask me” waits for the next checkpoint." if view.option("checkpoints") else PAUSE_WARNING
    fields = [
        which,
        who,
        choice("answer", "Order", answers, default=now.answer, help=f"Now: {described(now)}. {warning}"),
        *_area_fields(now),
        number("smallest", "Smallest raid or force", 1, 99, default=now.smallest),
    ]
    if any(unit.is_air for unit in able):
        fields.append(number("reserve", "Sorties each holds back", 0, 9, default=now.reserve))
    return fields if units else [*fields, number("most", "Most units at once", default=now.most, help="0 for all.")]


@action(
    "set-order",
    "Give a standing order",
    group="Double-blind",
    form=_order_form,
    when=_in_a_blind_game,
    now=during("assignment"),
    undo="free",
    verb="Save",
    help="The app reacts for you in the enemy's move, so that no question gives a unit away.",
)
def set_order(t: Table, /, reaction: str, units: Sequence[Id], anywhere: bool = False, **terms: Any) -> None:
    if anywhere:
        terms["centre"] = ""
    declared = orders.reactions(t.game)[reaction]
    picked = t.each(Unit, units)
    whom = listed(unit.name for unit in picked) or "the whole side"
    for unit in picked:
        for old in (order for order in t.referring(Order, unit, "unit") if order.name == reaction):
            t.remove(old)
    if terms["answer"] == "side":
        t.say(f"{declared.title}: the side's order holds for {whom}.")
        return
    blanks = [Order(side=t.side, name=reaction, unit=id) for id in units] or [orders.side_order(t, t.side, declared)]
    given = [t.change(order, **terms) for order in blanks]
    t.say(f"Standing order for {whom}. {declared.title}: {described(given[0])}.")


def _search_form(view: View, chosen: Values) -> Fields:
    return [choice("when", "Try", SEARCHES, default="early" if view.one(SearchOrder, view.viewer).early else "late")]


@action(
    "set-search",
    "Choose when your units try to detect",
    group="Double-blind",
    form=_search_form,
    when=lambda view: _in_a_blind_game(view) and sensors.of(view).banded(view),
    undo="free",
    verb="Save",
)
def set_search(t: Table, when: str) -> None:
    t.change(t.one(SearchOrder, t.side), early=when == "early")
    t.say(f"Detection: {SEARCHES[when]}.")


@display("standing-orders", "Standing orders", when=_in_a_blind_game)
def standing_orders(view: View) -> list[Panel]:
    known = orders.reactions(view.game)
    general = [(each.title, described(orders.side_order(view, view.viewer, each))) for each in known.values()]
    special = [
        (Link(unit.name, unit.id), known[order.name].title, described(order))
        for order in view.mine(Order)
        if (unit := view.find(Unit, order.unit)) and not unit.lost
    ]
    panels = [Panel("The whole side", ("Reaction", "Order"), general)]
    return [*panels, Panel("Single units", ("Unit", "Reaction", "Order"), special)] if special else panels
