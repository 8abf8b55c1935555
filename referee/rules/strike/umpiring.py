"""What an umpire may do to a side's picture: reveal a unit, hide it again, or plant a false contact."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from referee.engine.declare import action
from referee.engine.fields import Fields, Values, choice, current, hex_field, number, text
from referee.engine.picks import pick, pick_many
from referee.engine.table import Table
from referee.engine.things import NONE, UMPIRE, Card, Id, Thing
from referee.engine.umpire import is_umpire
from referee.engine.world import View, World
from referee.rules.strike import markers
from referee.rules.strike.units import RATINGS, Marker, Unit

_TYPES = ("air", "helicopter", "surface", "submarine")


@dataclass(frozen=True, kw_only=True)
class FalseContact(Thing):
    """Half of a contact that is not there: its marker or its unit. It is disclosed just as a real one would be."""

    kind = "false-contact"

    fools: str = ""
    looks: dict[str, Any] = field(default_factory=dict)
    marker: Id = NONE
    """Set on the unit's half."""

    def disclose(self, viewer: str, world: World) -> Thing | None:
        if viewer != self.fools:
            return None
        values = {**self.looks, "side": world.enemy(viewer), "name": self.name}
        if self.marker:
            return (
                world.game.kinds[Unit.kind].blank().changed({**values, "marker": self.marker}).disclose(viewer, world)
            )
        return world.game.kinds[Marker.kind].blank().changed(values).disclose(viewer, world)

    def card(self, view: View) -> Card:
        return Card(self.name, f"False, shown to {view.side_name(self.fools)}")


def _reveal_form(view: View, chosen: Values) -> Fields:
    hidden = [
        unit for unit in view.all(Unit) if not unit.lost and unit.is_hidden(view) and (unit.marker or not unit.is_air)
    ]
    return [pick_many("units", "Units", hidden)]


@action(
    "umpire-reveal",
    "Reveal units",
    group="Umpire",
    form=_reveal_form,
    when=is_umpire,
    umpire=True,
    verb="Reveal",
    help="The enemy is told just as if it had detected them.",
)
def reveal(t: Table, units: Sequence[Id]) -> None:
    for unit in t.each(Unit, units):
        markers.reveal(t, [unit], "")


def _hide_form(view: View, chosen: Values) -> Fields:
    return [pick_many("units", "Units", [unit for unit in view.all(Unit) if unit.detected and not unit.lost])]


@action("umpire-hide", "Hide units", group="Umpire", form=_hide_form, when=is_umpire, umpire=True, verb="Hide")
def hide(t: Table, units: Sequence[Id]) -> None:
    for unit in t.each(Unit, units):
        markers.conceal(t, [unit])
        hunter = t.enemy(unit.side)
        t.tell(hunter if t.blind else t.everyone, f"{t.side_name(hunter)} loses track of {unit.name}.", style="result")


def _plant_form(view: View, chosen: Values) -> Fields:
    kind = choice("type", "It seems to be", _TYPES, default="submarine", refresh=True)
    ratings = ("aa", "b", "ecm") if current(kind, chosen) in _TYPES[:2] else tuple(RATINGS)
    return [
        choice("fools", "Show it to", view.settings.sides),
        kind,
        text("name", "Name"),
        hex_field(),
        *(number(name, name.upper(), optional=True) for name in ratings),
        number("capacity", "Hit Capacity", 1, default=2),
    ]


@action(
    "plant-contact",
    "Plant a false contact",
    group="Umpire",
    form=_plant_form,
    umpire=True,
    verb="Plant",
    when=lambda view: is_umpire(view) and view.blind,
    help="An attack on it finds nothing there.",
)
def plant(t: Table, /, fools: str, type: str, name: str, hex: str, **ratings: int | None) -> None:
    is_air = type in _TYPES[:2]
    label = markers.label(t, t.enemy(fools), "Air" if is_air else "Naval", name)
    looks = {"hex": hex, "seen": True, "domain": "air" if is_air else "naval", "mission": "strike" * is_air}
    marker = t.add(FalseContact(name=label, fools=fools, looks=looks))
    counter: dict[str, Any] = {RATINGS.get(rating, rating): value for rating, value in ratings.items()}
    counter |= {"task": "strike"} if is_air else {"mode": "at-sea"}
    t.add(FalseContact(name=name, fools=fools, marker=marker.id, looks={**counter, "type": type, "detected": True}))
    t.tell(fools, f"Detected at {hex}: {name}.", style="result")
    t.tell(UMPIRE, "That contact is false.", style="notice")


def _lift_form(view: View, chosen: Values) -> Fields:
    return [pick("contact", "False contact", [each for each in view.all(FalseContact) if each.marker])]


@action(
    "lift-contact",
    "Remove a false contact",
    group="Umpire",
    form=_lift_form,
    when=is_umpire,
    umpire=True,
    verb="Remove",
)
def lift(t: Table, contact: Id) -> None:
    unit = t.get(FalseContact, contact)
    t.remove(t.get(FalseContact, unit.marker))
    t.remove(unit)
    t.tell(unit.fools, f"{t.side_name(unit.fools)} loses track of {unit.name}.", style="result")
