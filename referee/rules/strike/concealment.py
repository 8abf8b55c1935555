"""Hidden ground units, found when an enemy ground unit is next to them or by reconnaissance."""

from collections.abc import Sequence

from referee.engine import hexes
from referee.engine.declare import Option, action, step
from referee.engine.fields import Fields, Values, current, flag, pick_many
from referee.engine.table import Table
from referee.engine.things import Id
from referee.engine.turns import during
from referee.engine.words import listed
from referee.engine.world import View, World
from referee.rules.strike import markers, paths, scouting
from referee.rules.strike.units import Cover, Marker, Unit, covers_of

HIDDEN_GROUND = Option(
    flag(
        "hidden_ground", "Hide ground units", help="In a blind game: until an enemy is adjacent, or by reconnaissance."
    ),
    "Double-blind",
    guards=True,
)
FOG = Cover("hidden_ground", lambda world, unit: world.blind, lapses=True)


def _any_cover(world: World) -> bool:
    return any(world.option(cover.option) for cover in covers_of(world.game))


def _troops(world: World, side: str) -> list[Unit]:
    units = (unit for unit in world.all(Unit, side) if unit.type == "ground" and unit.hex and unit.is_on_map)
    return sorted(units, key=lambda unit: (unit.hex, unit.name))


def _watched(world: World, side: str) -> set[str]:
    """The hexes that a side's ground units are in or next to."""
    held = {unit.hex for unit in _troops(world, side)}
    return held.union(*(hexes.neighbours(hex, world.grid(hex)) for hex in held))


def make_contact(t: Table) -> set[str]:
    """Reveal every hidden unit that is next to an enemy. The sides that found something."""
    finders = set()
    for side in t.sides if _any_cover(t) else ():
        watched = _watched(t, side)
        for unit in _troops(t, t.enemy(side)):
            if unit.hex in watched and unit.is_hidden(t):
                markers.reveal(t, [unit], "")
                finders.add(side)
    return finders


@step("contact-after-move", on="ground-unit-moved")
def contact_after_move(t: Table, unit: Id) -> None:
    make_contact(t)


@step("contact-at-start", on="start", order=100)
def contact_at_start(t: Table, extras: Values) -> None:
    make_contact(t)


@step("contact-before-moves", on="enter:movement")
def contact_before_moves(t: Table) -> None:
    make_contact(t)


@step("lose-ground-contact", on="enter:end")
def lose_ground_contact(t: Table) -> None:
    for side in t.sides if _any_cover(t) else ():
        watched = _watched(t, side)
        for unit in _troops(t, t.enemy(side)):
            if unit.detected and unit.hex not in watched and any(cover.lapses for cover in unit.covers(t)):
                markers.conceal(t, [unit])
                t.tell(side, f"You lose track of {unit.name}, last known at {unit.hex}.", style="result")


def _as_marker(units: Sequence[Unit]) -> Marker:
    """What a path is plotted for. Terrain costs and zones of control stay with the players."""
    return Marker(side=units[0].side, name=units[0].name, domain="ground", hex=units[0].hex)


ON_FOOT = paths.Mobility("ground", cost=lambda *_: 1, left=lambda *_: None)


def _march_form(view: View, chosen: Values) -> Fields:
    which = pick_many("units", "Units in one hex", _troops(view, view.viewer), refresh=True)
    units = view.each(Unit, current(which, chosen) or ())
    return [which, *paths.fields(view, _as_marker(units), chosen)] if units else [which]


@action(
    "march",
    "Move ground units along a path",
    group="Movement",
    form=_march_form,
    when=lambda view: view.blind and _any_cover(view),
    now=lambda view: during("movement", active=True)(view) and bool(view.option("hidden_ground")),
    verb="Move",
    help="The app finds what they run into. You count the MP for terrain and zones of control.",
)
def march(t: Table, units: Sequence[Id], path: str, stop: bool = True) -> None:
    column = t.each(Unit, units)
    t.require(len({unit.hex for unit in column}) == 1, "Units that move together start in one hex.", "")
    plotted, here, is_halted = paths.checked(t, _as_marker(column), path), column[0].hex, False
    for hex in plotted.hexes:
        # Whatever stands in the next hex was found from this one, so being barred by it says nothing new.
        if is_halted := any(enemy.hex == hex for enemy in _troops(t, t.enemy(t.side))):
            break
        here = hex
        for unit in column:
            t.change(unit, hex=hex)
        if is_halted := t.side in make_contact(t) and stop and hex != plotted.hexes[-1]:
            break
    t.say(f"{listed(unit.name for unit in column)}: now at {here}{', halted by the enemy' * is_halted}.", style="board")
    if seen := [unit.name for unit in map(t.fresh, column) if not unit.is_hidden(t)]:
        t.tell(t.enemy(t.side), f"{listed(seen)}: now at {here}.", style="board")
    for unit in column:
        t.then(scouting.unit_arrives, unit=unit.id)


def _show_form(view: View, chosen: Values) -> Fields:
    return [pick_many("units", "Units", [u for u in view.mine(Unit) if u.type == "ground" and u.is_hidden(view)])]


@action(
    "show-ground-units",
    "Show hidden ground units",
    group="Detection",
    form=_show_form,
    when=lambda view: _any_cover(view) and not view.blind,
    umpire=True,
    verb="Show",
    help="When an enemy ground unit is adjacent on the board and the app has not been told the hexes.",
)
def show_ground_units(t: Table, units: Sequence[Id]) -> None:
    for unit in t.each(Unit, units):
        markers.reveal(t, [unit], "")
