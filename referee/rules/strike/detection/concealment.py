"""Hidden ground units, found when an enemy ground unit is next to them or by reconnaissance."""

from collections.abc import Sequence

from referee.engine import hexes
from referee.engine.forms.fields import Fields, Values, flag
from referee.engine.forms.unit_fields import pick_many
from referee.engine.play.declare import action, step
from referee.engine.play.table import Table
from referee.engine.state.world import View, World
from referee.engine.steps import Option
from referee.engine.things import Id
from referee.engine.words import natural
from referee.rules.strike.counters import markers
from referee.rules.strike.counters.units import Cover, Unit, covers_of
from referee.rules.strike.detection import opening, scouting

HIDDEN_GROUND = Option(
    flag(
        "hidden_ground", "Hide ground units", help="In a blind game: until an enemy is adjacent, or by reconnaissance."
    ),
    "Double-blind",
    guards=True,
)
FOG = Cover("hidden_ground", lambda world, unit: world.blind, lapses=True)


def is_in_use(world: World) -> bool:
    return any(world.option(cover.option) for cover in covers_of(world.game))


def _troops(world: World, side: str) -> list[Unit]:
    units = (unit for unit in world.all(Unit, side) if unit.type == "ground" and unit.hex and unit.is_on_map)
    return sorted(units, key=lambda unit: (unit.hex, natural(unit.name)))


def _watched(world: World, side: str) -> set[str]:
    """The hexes that a side's ground units are in or next to."""
    lookouts = (unit for unit in world.all(Unit, side) if unit.hex and unit.finds_neighbours and unit.is_on_map)
    held = {unit.hex for unit in lookouts if not unit.is_just_placed}
    return held.union(*(hexes.neighbours(hex, world.grid(hex)) for hex in held))


def find_neighbours(t: Table) -> set[str]:
    """Reveal every hidden unit that is next to an enemy. The sides that found something."""
    finders = set()
    for side in t.sides if is_in_use(t) and not opening.is_setting_up(t) else ():
        watched = _watched(t, side)
        for unit in _troops(t, t.enemy(side)):
            if unit.hex in watched and unit.is_hidden(t):
                markers.reveal(t, [unit], "")
                finders.add(side)
    return finders


def make_contact(t: Table) -> set[str]:
    """After ground units have entered a hex. The sides that found something."""
    opening.note_move(t)
    return find_neighbours(t)


def set_out(t: Table, units: Sequence[Unit]) -> bool:
    """Before ground units move. Whether they find an enemy beside them, which they had no right to see until now."""
    is_first_look = opening.is_setting_up(t) or any(unit.is_just_placed for unit in units)
    scouting.note_move(t, units)
    return is_first_look and units[0].side in find_neighbours(t)


@step("contact-after-move")
def contact_after_move(t: Table, unit: Id) -> None:
    find_neighbours(t)


@step("contact-before-moves")
def contact_before_moves(t: Table) -> None:
    find_neighbours(t)


@step("lose-ground-contact")
def lose_ground_contact(t: Table) -> None:
    for side in t.sides if is_in_use(t) else ():
        watched = _watched(t, side)
        for unit in _troops(t, t.enemy(side)):
            if unit.detected and unit.hex not in watched and any(cover.lapses for cover in unit.covers(t)):
                markers.conceal(t, [unit])
                t.tell(side, f"You lose track of {unit.name}, last known at {unit.hex}.", style="result")


def _show_form(view: View, chosen: Values) -> Fields:
    return [pick_many("units", "Units", [u for u in view.mine(Unit) if u.type == "ground" and u.is_hidden(view)])]


@action(
    "show-ground-units",
    "Show hidden ground units",
    group="Detection",
    form=_show_form,
    when=lambda view: is_in_use(view) and not view.blind,
    umpire=True,
    verb="Show",
    help="When an enemy ground unit is adjacent on the board and the app has not been told the hexes.",
)
def show_ground_units(t: Table, units: Sequence[Id]) -> None:
    for unit in t.each(Unit, units):
        markers.reveal(t, [unit], "")
