"""Units that were put in a hex and did not move there. The enemy may find them, but they are no way to scout.

Such a unit detects nothing until it moves, the next movement segment opens, or the other side or the umpire agrees.
"""

from collections.abc import Sequence

from referee.engine.actions.umpire import Umpire
from referee.engine.forms.fields import Fields, Values, choice
from referee.engine.forms.unit_fields import pick_many
from referee.engine.play import consent
from referee.engine.play.declare import action, step
from referee.engine.play.table import Table
from referee.engine.play.turns import during, in_phase
from referee.engine.selection import Selection
from referee.engine.state.world import View, World
from referee.engine.things import UMPIRE, Id
from referee.engine.words import listed
from referee.rules.strike import events
from referee.rules.strike.counters.units import Marker, Unit, where
from referee.rules.strike.detection import concealment, opening, pickets, scouting


def _could_scout(world: World, unit: Unit) -> bool:
    """At one shared board the enemy sees every attempt at detection, but not a hidden ground unit being found."""
    return world.blind or (unit.type == "ground" and concealment.is_in_use(world))


def _mark(t: Table, units: Sequence[Unit]) -> None:
    is_agreed = t.side == UMPIRE or t.settings.solo
    for unit in units:
        if _could_scout(t, unit):
            t.change(unit, placed_in="" if is_agreed else where(t, t.fresh(unit)))


def put_down(t: Table, unit: Unit) -> None:
    """For a unit that is added, placed or restored, or that is corrected in what it can detect."""
    if not opening.is_setting_up(t):
        aboard = [each for each in t.referring(Unit, unit, "base") if not each.marker]
        _mark(t, [unit, *aboard])
        t.then(look_around, units=[unit.id])
    if t.fresh(unit).is_just_placed and in_phase(t, "movement", "combat") and not (unit.is_air and not unit.marker):
        until = "until it moves or the next movement segment opens, unless that is agreed"
        t.tell(unit.side, f"{unit.name} detects nothing {until}.", style="notice")
    if unit.type == "ground":
        t.trigger(events.ground_unit_moved, unit=unit.id)


@step("look-around-after-import")
def put_down_imported(t: Table, things: Sequence[Id] = ()) -> None:
    units = [unit for id in things if (unit := t.find(Unit, id))]
    if not opening.is_setting_up(t):
        _mark(t, units)
        t.then(look_around, units=[unit.id for unit in units])


@step("look-around-newcomers")
def look_around(t: Table, units: Sequence[Id]) -> None:
    """Both sides' attempts, as far as these units may make theirs."""
    present = [unit for id in units if (unit := t.find(Unit, id)) and unit.is_on_map]
    for side in sorted({unit.side for unit in present}) if t.blind else ():
        enemy = pickets.afresh(t, t.enemy(side))
        own = [unit for unit in present if unit.side == side]
        for marker in dict.fromkeys(unit.marker for unit in own if unit.marker):
            scouting.exchange_looks(t, t.get(Marker, marker), enemy)
        for unit in own:
            if not unit.marker and (hex := where(t, unit)):
                scouting.seek(t, [unit], hex, enemy)
    if any(unit.type == "ground" for unit in present):
        concealment.find_neighbours(t)


def _release(t: Table, units: Sequence[Unit]) -> None:
    scouting.take_up_watch(t, [t.change(unit, overruled=False) for unit in units])
    t.then(look_around, units=[unit.id for unit in units])


@step("newcomers-take-up-watch")
def release_all(t: Table) -> None:
    if waiting := list(t.select(Unit).having(lambda unit: unit.placed_in or unit.overruled)):
        _release(t, waiting)


def _waiting(view: View) -> Selection[Unit]:
    return view.mine(Unit).having(lambda unit: unit.is_just_placed and unit.is_watching)


def _request_form(view: View, chosen: Values) -> Fields:
    units = pick_many("units", "Units", _waiting(view), high=9999, default=_waiting(view))
    if not (view.is_side and view.one(Umpire).seated):
        return [units]
    return [units, choice("ask", "Ask", {UMPIRE: "The umpire", "enemy": "The other side"}, default=UMPIRE)]


@action(
    "agree-to-placement",
    "Let placed units detect now",
    group="Corrections",
    form=_request_form,
    when=lambda view: bool(_waiting(view)),
    now=during("movement", "combat"),
    umpire=True,
    verb="Go ahead",
    help="It takes the word of the umpire or of the other side, which then learns that you have made a correction.",
)
def request(t: Table, units: Sequence[Id], ask: str = "enemy") -> None:
    t.then(agree, placed={unit.id: unit.placed_in for unit in t.each(Unit, units)}, ask=ask)


@step("await-agreement-to-placement")
def agree(t: Table, placed: dict[Id, str], ask: str) -> None:
    """A unit that has been put somewhere else since the request is no part of it."""
    units = [unit for id, hex in placed.items() if (unit := t.find(Unit, id)) and unit.placed_in == hex]
    if not units:
        return
    title = f"{t.side_name(t.side)} asks that its placed units may detect now"
    declined = "The placed units do not detect yet."
    if ask == UMPIRE:
        help = f"{listed(f'{unit.name} in {where(t, unit)}' for unit in units)}."
        if t.ask(UMPIRE, title, choice("agree", "Agree", ("yes", "no")), help=help)["agree"] == "no":
            t.say(declined, style="notice")
            return
    else:
        help = "It has added, placed or corrected units. If you agree, they try at once for whatever is in their range."
        if not consent.agreed(t, title, help, declined):
            return
    for side in sorted({unit.side for unit in units}):
        names = listed(unit.name for unit in units if unit.side == side)
        t.tell(side, f"It is agreed that these may detect: {names}.", style="notice")
    _release(t, units)
