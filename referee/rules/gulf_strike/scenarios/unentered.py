"""Named forces enter once their number and ratings are known. Until then they wait, and never fight unrated."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import count, islice
from typing import Any

from referee.engine.forms.fields import Field, Fields, Values, current, hex_field, number
from referee.engine.forms.unit_fields import pick
from referee.engine.play.declare import action, step
from referee.engine.play.table import Table
from referee.engine.running.start import Extra
from referee.engine.state.world import View, World
from referee.engine.things import Card, Id, Thing
from referee.engine.words import slug
from referee.rules import named_forces, unit_names
from referee.rules.gulf_strike.bookkeeping import forces
from referee.rules.gulf_strike.bookkeeping.order_of_battle import PRINTED
from referee.rules.gulf_strike.counters import clock
from referee.rules.gulf_strike.counters.pieces import SUPPORT
from referee.rules.gulf_strike.counters.selection import in_play, own
from referee.rules.gulf_strike.counters.units import Unit
from referee.rules.gulf_strike.ground import cardboard
from referee.rules.gulf_strike.scenarios.orders_of_battle import forces_of
from referee.rules.named_forces import QUANTITY, NamedForces
from referee.rules.strike.counters import markers
from referee.rules.strike.counters.units import AIR_TYPES, NAVAL_TYPES
from referee.rules.strike.detection import opening

RULE = "Orders of Battle"
_COLUMNS = {column.name: replace(column, more=False) for column, _ in PRINTED}
_RATED = ("aa", "b", "as", "ss", "ecm", "capacity", "ma")


@dataclass(frozen=True, kw_only=True)
class Unentered(Thing):
    """Counters that the rulebook names for a side, and that are not yet in the game."""

    kind = "unentered"

    heading: str = ""
    row: dict[str, Any] = field(default_factory=dict)
    quantity: int | None = None
    is_rated: bool = False
    is_later: bool = False

    def is_optional(self, view: View) -> bool:
        """In the light game a ground counter stays on the board."""
        return self.row["type"] == "ground" and cardboard.plays_light(view, self.side)

    def card(self, view: View) -> Card:
        area = self.row.get("set_up_area") or self.row.get("hex") or self.row.get("base") or ""
        state = "only on the board" if self.is_optional(view) else "not yet entered"
        return Card(self.name, area, f"Named, and {state}")

    def headings(self, view: View) -> tuple[str, ...]:
        return self.card(view).group, self.heading


def _printed_on(row: Values) -> tuple[str, ...]:
    """[Unit Values]"""
    role = row.get("role", "")
    if row["type"] in (*AIR_TYPES, *NAVAL_TYPES):
        return (*_RATED, "lift" if role in ("transport", "trans", "amph", "hc", "lha") else "mines")
    if row["type"] != "ground":
        return {"base": ("aa",), "adn": ("aa", "ma")}.get(row["type"], ())
    if role == "truck":
        return "ma", "lift"
    if role in SUPPORT:
        return ("strength", "aa", "ma", "reserve_capacity") if role == "hq" else ("strength", "aa", "ma")
    return "strength", "reduced", "aa", "ma", "size", "quality"


def _asked(row: Values) -> list[Field]:
    return [_COLUMNS[name] for name in _printed_on(row) if name not in row]


NAMED = NamedForces(lambda options: forces_of(options.get("scenario", "")), _asked)


def _free_names(world: World, side: str, name: str, quantity: int) -> Iterator[str]:
    taken = {slug(unit.name) for unit in (*unit_names.named_units(world, side), *world.all(Unit, side))}
    if quantity == 1 and slug(name) not in taken:
        return iter([name])
    return islice((each for n in count(1) if slug(each := f"{name} {n}") not in taken), quantity)


def _rows(t: Table, waiting: Unentered, quantity: int) -> Iterator[Values]:
    """Aircraft are dealt out among their airbases, the emptiest first. Their owner may assign them otherwise."""
    pattern = rf"{re.escape(waiting.row.get('base') or '')}( \d+)?"
    homes = [u for u in in_play(t, waiting.side) if u.is_base and any(re.fullmatch(pattern, n) for n in u.names)]
    housed = Counter({home.name: len(list(t.referring(Unit, home, "base"))) for home in homes})
    for name in _free_names(t, waiting.side, waiting.name, quantity):
        base = min(housed, key=housed.__getitem__, default="")
        housed.update([base] if base else [])
        yield {**waiting.row, "side": waiting.side, "name": name, "base": base}


def _next_to_enter(t: Table, side: str) -> Unentered | None:
    """Aircraft wait for their base."""
    first = [each for each in t.all(Unentered, side) if not each.is_later]
    names = {each.name for each in first}
    known = (each for each in first if each.quantity == 0 or (each.quantity and each.is_rated))
    return next((each for each in known if each.row.get("base") not in names or not each.quantity), None)


def _take_rows(t: Table, side: str) -> Iterator[list[Values]]:
    while waiting := _next_to_enter(t, side):
        t.remove(waiting)
        yield list(_rows(t, waiting, waiting.quantity or 0))


@step("name-forces", rules=[RULE])
def name_forces(t: Table, extras: Values) -> None:
    for each in named_forces.wanted(t.game, t.settings.options, t.sides, extras, t.box):
        named = each.named
        known = {"quantity": each.quantity, "is_rated": each.ratings is not None, "is_later": named.is_later}
        row = {**(each.ratings or {}), **named.row}
        t.add(Unentered(side=each.side, name=named.name, heading=named.heading, row=row).changed(known))
    for side in t.sides:
        for rows in _take_rows(t, side):
            forces.add_units(t, rows)


EXTRA = Extra(named_forces.KEY, name_forces)


def _in_order(view: View) -> list[Unentered]:
    """The first forces before the reinforcements, a base before its aircraft, and what is optional last."""
    waiting = [each for each in view.mine(Unentered) if each.is_later or each.quantity is None or not each.is_rated]
    return sorted(waiting, key=lambda each: (each.is_optional(view), each.is_later, bool(each.row.get("base"))))


def _enter_form(view: View, chosen: Values) -> Fields:
    waiting = _in_order(view)
    which = pick("named", "Counter", waiting, default=waiting[0] if waiting else None, refresh=True)
    if not (picked := view.find(Unentered, current(which, chosen))):
        return [which]
    if picked.is_optional(view) and cardboard.LIGHT.is_ended_by(picked.row):
        which = replace(which, help="Optional. Leave it on the board, and Combat asks its strength.")
    fields = [which, replace(QUANTITY, default=picked.quantity, help="As in your Order of Battle; 0 if it has none.")]
    if picked.is_later:
        bases = list(own(view).having(lambda unit: unit.is_base)) if picked.row["type"] in AIR_TYPES else []
        fields += [number("arrives", "Arrives in GT", 1, default=clock.turn(view)), hex_field(optional=True)]
        fields += [pick("base", "Base", bases, optional=True)] if bases else []
    printed = (_COLUMNS[name] for name in _printed_on(picked.row))
    return [*fields, *(replace(each, default=picked.row.get(each.name), more=picked.is_rated) for each in printed)]


def _schedule(t: Table, waiting: Unentered, quantity: int, arrives: int, hex: str, base: Id | None) -> None:
    """It stays on the list, since more of its kind may come in another Game-Turn."""
    place = {"hex": hex, "base": t.get(Unit, base).name if base else ""}
    for row in list(_rows(t, waiting, quantity)):
        t.add(forces.Reinforcement(side=t.side, name=row["name"], due=arrives, row={**row, **place}))
        t.say(f"{row['name']} is due in Game-Turn {arrives}.", "Reinforcements")
    if not quantity:
        t.remove(waiting)


def _is_due(view: View) -> bool:
    wanted = (each for each in _in_order(view) if not each.is_later)
    return opening.is_setting_up(view) and any(not each.is_optional(view) for each in wanted)


@action(
    "enter-named",
    "Enter your forces",
    group="Forces",
    rules=[RULE],
    form=_enter_form,
    when=lambda view: bool(_in_order(view)),
    now=_is_due,
    undo="free-at-table",
    verb="Enter",
    help="The rulebook names these, and prints no ratings. Leave one empty if the counter has none.",
)
def enter_named(
    t: Table, /, named: Id, quantity: int, arrives: int = 0, hex: str = "", base: Id | None = None, **ratings: Any
) -> None:
    picked = t.get(Unentered, named)
    is_blank = ratings and quantity and all(ratings[name] is None for name in ratings if name not in picked.row)
    t.require(not is_blank or picked.is_rated, f"Give the ratings of {picked.name}, from its counter.", RULE)
    for each in t.all(Unentered, t.side) if quantity else ():
        if each.id == named or (each.row.get("model") == picked.row.get("model") and not each.is_rated):
            t.change(each, row=each.row | ratings, is_rated=True)
    if picked.is_later:
        _schedule(t, t.fresh(picked), quantity, arrives, hex, base)
        return
    t.change(t.fresh(picked), quantity=quantity)
    for rows in _take_rows(t, t.side):
        forces.bring_in(t, rows, "adds")
    if t.find(Unentered, named):
        t.say(f"{picked.name} enters with its base, {picked.row['base']}.", RULE)
    elif not quantity:
        t.say(f"There is no {picked.name} in this game.", RULE)


@step("yield-to-imported-forces", rules=[RULE])
def yield_to_imported(t: Table, things: Sequence[Id] = ()) -> None:
    """At set-up, a side's own order of battle replaces those still waiting, and a Supply Head or port that it has."""
    imported = [unit for id in things if (unit := t.find(Unit, id))] if opening.is_setting_up(t) else []
    for side in sorted({unit.side for unit in imported if t.all(Unentered, unit.side)}):
        for each in t.all(Unentered, side):
            t.remove(each)
        t.tell(side, "Your order of battle takes the place of the named forces that were not entered.", RULE, "notice")
        twins = {(unit.type, unit.hex) for unit in imported if unit.side == side}
        heads = {unit.type for unit in imported if unit.side == side and unit.type == "supply-head"}
        for unit in list(in_play(t, side)):
            is_twin = unit.type in heads or (unit.type == "port" and (unit.type, unit.hex) in twins)
            if is_twin and unit.id not in things:
                t.tell(markers.knowers(t, unit), f"The imported counter stands for {unit.name}.", RULE, "aside")
                t.remove(unit)
