"""What a tap on a seat's map brings up: a stack's reach, the ways to attack an enemy, or a hex and its counters."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from flask import abort, render_template, request

from referee.engine import hexes
from referee.engine.errors import Refusal
from referee.engine.forms.fields import Field
from referee.engine.map import map_layers, notes
from referee.engine.map.map_layers import Mark, SupplyLine
from referee.engine.play import timing
from referee.engine.running import offers
from referee.engine.running.abilities import abilities
from referee.engine.state.world import View
from referee.engine.steps import Action
from referee.engine.things import Thing
from referee.engine.words import titled
from referee.web.access import with_view
from referee.web.seat import map_data
from referee.web.seat.play import pages

MAX_LISTED = 60
MAX_LEADING = 4
MAX_TRIED = 6
"""How many of a hex's enemies are tried for one that can be attacked."""


@dataclass(frozen=True)
class Order:
    """An action that a tapped thing can take."""

    action: Action[...]
    field: str
    thing: Thing
    target: Field | None
    """The hex or path that further taps fill in."""
    is_complete: bool
    """The taps are all it needs."""
    aside: str = ""
    """Why its form takes the thing for an unlikely choice."""


def _orders(view: View, mark: Mark) -> list[Order]:
    """What can be done with the thing or with what holds it, the timely first."""
    orders = []
    for each in offers.offers(view):
        pairs = ((f, t) for f in each.fields if f.picks_things and not f.more for t in (mark.thing, mark.holder) if t)
        if pair := next(((f, t) for f, t in pairs if f.takes(t.id)), None):
            field, thing = pair
            shown = offers.form(view, each.action, {field.name: thing.id}) if field.refresh else each.fields
            rest = [f for f in shown if f.name != field.name and not f.more and not f.hidden]
            target = next((f for f in rest if f.name == "path" or f.type == "hex"), None)
            if not target or field is not each.subject or not view.owns(thing):
                orders.append(
                    Order(each.action, field.name, thing, None, False, offers.why_aside(view, field, thing.id))
                )
            else:
                left = [f for f in rest if f is not target and (f.required or target.name != "path")]
                orders.append(Order(each.action, field.name, thing, target, not left))
    is_spent = mark.thing.id not in map_layers.unmoved(view)
    moves = map_layers.move_actions(view.game) if is_spent else set()

    def is_timely(order: Order) -> bool:
        return timing.is_due(view, order.action) and order.action.id not in moves

    return sorted(orders, key=lambda order: (not is_timely(order), order.action.id in moves, not order.target))


def _leads(view: View, order: Order) -> bool:
    """A player's corrections wait under More actions, and so does what cannot be done to an enemy now."""
    if not view.is_side:
        return True
    return order.action.is_play and (view.owns(order.thing) or (timing.is_due(view, order.action) and not order.aside))


def _buttons(view: View, orders: Sequence[Order]) -> dict[str, list[Order]]:
    leading = [order for order in orders if _leads(view, order)][:MAX_LEADING]
    return {"orders": leading, "more_orders": [order for order in orders if order not in leading]}


def _traced(line: SupplyLine | None) -> dict[str, Any]:
    return {"line": line.hexes, "pocket": sorted(line.pocket)} if line else {}


def _panel(view: View, hex: str, here: list[Mark], mark: Mark | None) -> str:
    painted = map_layers.with_places(view)
    words = sorted((painted.features.get(hex) or frozenset()) - {"land"}, key=lambda w: (w in painted.extras, w))
    place, *regions = (painted.labels[kind].get(hex, "") for kind in ("name", "sector", "zone"))
    holder = map_layers.control(view).get(hex)
    about = (place, titled(", ".join(words)), holder and f"held by {view.side_name(holder)}", *regions)
    context: dict[str, Any] = {"drawn": {}, "approaches": [] if here else map_layers.searches(view, hex)}
    if mark:
        carried = [each.thing for each in here if each.holder and each.holder.id == mark.thing.id]
        rings = map_data.rings(view, map_layers.reaches(view, [mark.thing, *carried]))
        supply = map_layers.supply_line(view, mark.thing)
        moves = map_layers.moves(view, [mark.thing])
        approaches = [] if "all" in request.args else map_layers.approaches(view, mark.thing)
        context = {"drawn": {"rings": rings, **_traced(supply)}, "supply": supply, "approaches": approaches}
        context |= {"moves": moves, **_buttons(view, () if approaches else _orders(view, mark))}
        is_enemy = view.is_side and mark.side == view.enemy(view.viewer) and "all" not in request.args
        is_set_aside = any(each.aside for each in context["more_orders"])
        context["is_out_of_reach"] = is_enemy and not approaches and (is_set_aside or not context["orders"])
        context["unable"] = [each for each in abilities(view, mark.thing) if each.reasons]
    return render_template(
        "map/panel.html",
        view=view,
        hex=hex,
        about=" · ".join(filter(None, about)),
        here=here[:MAX_LISTED],
        total=len(here),
        mark=mark,
        note=notes.note_in(view, view.viewer, hex),
        can_note=offers.open_to(view, notes.write_note),
        **context,
    )


def _moving(view: View, hex: str, here: Sequence[Mark]) -> str:
    """Nothing unless the seat has units there that can be shown their reach."""
    unmoved = map_layers.unmoved(view)
    able = [mark.thing for mark in here if mark.thing.id in unmoved]
    going = [thing for thing in able if thing.id in request.args.getlist("units")] or able
    if not (moves := map_layers.moves(view, going)) or not moves.ways.onward():
        return ""
    ids = [thing.id for thing in going]
    supply = map_layers.supply_line(view, going[0])
    name = going[0].name if len(going) == 1 else f"the stack from {hex}"
    drawn = {"reach": moves.ways.onward(), "cutOff": sorted(moves.cut_off()), "units": ids, "name": name}
    context = {"able": able, "going": ids, "moves": moves, "supply": supply, "drawn": drawn | _traced(supply)}
    return render_template("map/moving.html", hex=hex, here=here, **context)


def _in_hex(view: View, hex: str) -> list[Mark]:
    found = map_layers.marks(view)
    return [mark for mark in found if mark.hex == hex and not (mark.style == "note" and mark.side == view.viewer)]


@pages.get("/map/hex")
@with_view
def map_hex(view: View) -> str:
    """With `all`, the plain list of what is there."""
    try:
        hex = hexes.parse_hex(request.args.get("at", ""))
    except Refusal as refusal:
        abort(400, str(refusal))
    here = _in_hex(view, hex)
    if "all" not in request.args and (moving := _moving(view, hex, here)):
        return moving
    enemies = [] if "all" in request.args else [mark for mark in here if not view.owns(mark.thing)][:MAX_TRIED]
    target = next((mark for mark in enemies if len(here) > 1 and map_layers.approaches(view, mark.thing)), None)
    return _panel(view, hex, here, here[0] if len(here) == 1 else target)


@pages.get("/map/things/<id>")
@with_view
def map_thing(view: View, id: str) -> str:
    mark = next((each for each in map_layers.marks(view) if each.thing.id == id and each.hex), None)
    if mark is None:
        abort(404, "You know of no such unit on the map.")
    return _panel(view, mark.hex, _in_hex(view, mark.hex), mark)
