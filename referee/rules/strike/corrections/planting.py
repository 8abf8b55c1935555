"""The umpire plants, moves and removes false contacts."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from referee.engine.actions.umpire import is_umpire
from referee.engine.forms.fields import Field, Fields, Values, choice, current, hex_field, text
from referee.engine.forms.unit_fields import pick
from referee.engine.map import placement
from referee.engine.play.declare import action, step
from referee.engine.play.table import Table
from referee.engine.play.turns import in_phase, is_active
from referee.engine.selection import Selection
from referee.engine.state.world import View, World
from referee.engine.things import UMPIRE, Id
from referee.rules.strike import paths
from referee.rules.strike.blind import walk
from referee.rules.strike.corrections import editing
from referee.rules.strike.counters import false_contacts, markers
from referee.rules.strike.counters.units import AIR_TYPES, NAVAL_TYPES, RATINGS, TYPES, Marker, Unit
from referee.rules.strike.detection import scouting

_TYPES = {type: TYPES[type] for type in (*AIR_TYPES, *NAVAL_TYPES)}
_PLAIN = ("model", "nation", "role", *RATINGS, "capacity")
"""What is on the form itself. The rest of a counter is under More."""


def _counter(world: World, type: str, like: Unit | None) -> list[Field]:
    """What the victim could read on such a counter."""
    blank = world.game.kinds[Unit.kind].blank().changed({"type": type})
    assert isinstance(blank, Unit)
    readable = {*blank.inspected(), *RATINGS} - {"name", "type", "hex", "hits", "mode"}
    fields = []
    for field in editing.columns_of(world.game, type):
        value = getattr(like, RATINGS.get(field.name, field.name), None)
        if field.name in readable:
            default = field.default if value in (None, "", ()) else value
            # Copied words, such as a cargo, tell of a real unit that may be hidden: the umpire must see them.
            is_plain = field.name in _PLAIN or (field.type == "text" and bool(default))
            fields.append(replace(field, default=default, more=not is_plain))
    return fields


def _plant_form(view: View, chosen: Values) -> Fields:
    fools = choice("fools", "Show it to", view.settings.sides, refresh=True)
    kind = choice("type", "It seems to be", _TYPES, default="submarine", refresh=True)
    victim = current(fools, chosen)
    type = current(kind, chosen)
    real = [u for u in view.all(Unit) if u.type == type and u.side != victim and not u.is_false] if victim else []
    models = list({unit.model: unit for unit in reversed(real)}.values())[::-1]
    help = "Its model and ratings are offered below."
    like = pick("like", "Same counter as", models, default=models[0] if models else None, refresh=True, help=help)
    copied = view.find(Unit, current(like, chosen)) if models else None
    return [fools, kind, *([like] if models else []), text("name", "Name"), hex_field(), *_counter(view, type, copied)]


@action(
    "plant-contact",
    "Plant a false contact",
    group="Umpire",
    form=_plant_form,
    umpire=True,
    verb="Plant",
    when=lambda view: is_umpire(view) and view.blind,
    help="It is found, tracked and met like a real one, until an attack is spent on it. Its side is never told.",
)
def plant(t: Table, /, fools: str, type: str, name: str, hex: str, like: Id | None = None, **counter: Any) -> None:
    values = editing.attributes(counter) | {"side": t.enemy(fools), "type": type, "name": name, "is_false": True}
    unit = t.add(t.game.kinds[Unit.kind].blank().changed(values))
    assert isinstance(unit, Unit)
    placement.check(t, hex, [unit])
    if unit.is_air:
        is_armed = any(map(unit.has, ("b", "as", "ss"))) and unit.role != "fighter"
        task = "strike" if is_armed else false_contacts.bluff_of(t.game).fighter_task
        flight = t.change(unit, task=task, mode="offensive")
        marker = markers.new_marker(
            t, [flight], "Air", hex, mission="strike" if is_armed else "anti-air", is_false=True
        )
    else:
        marker = markers.new_marker(t, [t.change(unit, mode="at-sea")], "Naval", hex, is_false=True)
    if not scouting.feign_detection(t, marker):
        t.tell(UMPIRE, f"No unit of {t.side_name(fools)} could detect it there, so it shows no roll.", style="notice")
    markers.reveal(t, [unit], "")
    t.tell(UMPIRE, "That contact is false.", style="notice")
    is_moving = (
        in_phase(t, "movement", "combat") if unit.is_air else in_phase(t, "movement") and is_active(t, unit.side)
    )
    if is_moving:
        false_contacts.provoke(t, t.fresh(marker))


@step("meet-false-flights")
def meet_flights(t: Table) -> None:
    """Those that were planted before anybody could react."""
    for marker in list(t.select(Marker).having(lambda marker: marker.is_false and marker.domain == "air")):
        false_contacts.provoke(t, marker)


def _planted(view: View) -> Selection[Unit]:
    return view.select(Unit).having(lambda unit: unit.is_false)


def _move_form(view: View, chosen: Values) -> Fields:
    which = pick("contact", "False contact", _planted(view), refresh=True)
    if not (unit := view.find(Unit, current(which, chosen))):
        return [which]
    path: Sequence[Field] = paths.fields(view, view.get(Marker, unit.marker), chosen)
    return [which, path[0]]


@action(
    "move-contact",
    "Move a false contact",
    group="Umpire",
    form=_move_form,
    when=is_umpire,
    now=is_umpire,
    umpire=True,
    verb="Move",
)
def move(t: Table, contact: Id, path: str) -> None:
    marker = t.get(Marker, t.get(Unit, contact).marker)
    walk.travel(t, marker, paths.checked(t, marker, path).hexes)


@action(
    "lift-contact",
    "Remove a false contact",
    group="Umpire",
    form=lambda view, chosen: [pick("contact", "False contact", _planted(view))],
    when=is_umpire,
    umpire=True,
    verb="Remove",
)
def lift(t: Table, contact: Id) -> None:
    unit = t.get(Unit, contact)
    marker = t.get(Marker, unit.marker)
    if unit.detected:
        markers.conceal(t, [unit])
        t.tell(t.enemy(unit.side), f"You lose track of {unit.name}, last known at {marker.hex}.", style="result")
    t.tell(UMPIRE, f"The false contact {unit.name} is removed.", style="notice")
    false_contacts.lift(t, marker)
