"""Aircraft on the ground: bases, modes and sorties [16.1, 16.3]."""

from collections.abc import Sequence

from referee.engine.declare import Link, Panel, action, display, step
from referee.engine.fields import Fields, Values, choice, current, pick
from referee.engine.table import Table
from referee.engine.things import Id
from referee.engine.turns import Turn, during, in_phase, phase
from referee.engine.words import count, listed, titled
from referee.engine.world import View, World
from referee.rules.red_strike.air_counters import tracks_sorties
from referee.rules.red_strike.units import Unit, in_play, own
from referee.rules.strike.units import Marker, where

SORTIE_RATE = {"nato": 3, "wp": 2}
MODES = {"offensive": "Offensive", "interception": "Interception", "parked": "Parked"}


def based_at(world: World, base: Unit) -> list[Unit]:
    return sorted((u for u in world.referring(Unit, base, "base") if not u.lost), key=lambda unit: unit.name)


def sortie_rate(world: World, unit: Unit) -> int:
    """[16.1.2]. An aircraft repaired last turn sits this one out [19.2]."""
    if unit.repaired_in and world.one(Turn).number == unit.repaired_in + 1:
        return 0
    base = world.find(Unit, unit.base)
    return 1 if base and (base.role == "eab" or base.type == "ground") else SORTIE_RATE[unit.side]


def on_ground(view: View) -> list[Unit]:
    return [unit for unit in own(view) if unit.is_air and not unit.marker]


def ready(view: View, mode: str) -> list[Unit]:
    """Aircraft that the rules let take off in this mode."""
    return [unit for unit in on_ground(view) if not grounded(view, unit, mode)]


def grounded(world: World, unit: Unit, mode: str) -> tuple[str, str] | None:
    """Why an aircraft may not take off, and the rule."""
    base = world.find(Unit, unit.base)
    if base and (base.lost or base.air_capacity == 0):
        return f"{base.name} is closed.", "16.1"
    if base and base.supply == "out":
        return f"{base.name} is out of supply.", "16.1"
    if not tracks_sorties(world):
        return None
    needs_mode = not (base and (base.role == "eab" or base.type == "ground"))
    if needs_mode and unit.mode != mode:
        return f"{unit.name} is not in {titled(mode)} mode.", "16.3"
    if unit.sorties < 1:
        return f"{unit.name} has no sortie left.", "16.1.2"
    return (f"{unit.name} has flown in this Action Stage.", "16.1.2") if unit.flown else None


def take_off(t: Table, units: Sequence[Unit], mode: str) -> None:
    """Check that each may fly, and use its sortie."""
    for unit in units:
        if reason := grounded(t, unit, mode):
            t.require(False, *reason)
        t.change(unit, sorties=max(0, unit.sorties - 1), flown=bool(t.option("track_sequence")))


def _modes_form(view: View, chosen: Values) -> Fields:
    homes = {unit.base for unit in on_ground(view)}
    bases = [unit for unit in own(view) if unit.id in homes]
    which = pick(
        "base",
        "Base",
        bases,
        refresh=True,
        optional="" in homes,
        default=None if "" in homes or not bases else bases[0].id,
    )
    picked = current(which, chosen) or ""
    aircraft = [unit for unit in on_ground(view) if unit.base == picked]
    return [
        which,
        *(choice(f"mode:{u.id}", u.name, MODES, default=u.mode or "parked", help=u.ratings_text()) for u in aircraft),
    ]


@action(
    "assign-air-modes",
    "Assign air modes",
    group="Air",
    rules=["7.1.3", "16.3"],
    form=_modes_form,
    when=tracks_sorties,
    now=during("assignment"),
    undo="free",
    verb="Assign",
)
def assign_air_modes(t: Table, /, base: Id | None, **modes: str) -> None:
    t.require(in_phase(t, "assignment"), "Modes are assigned in the Unit Assignment Phase.", "16.3")
    units = [t.change(t.get(Unit, name.removeprefix("mode:")), mode=mode) for name, mode in modes.items()]
    if (home := t.find(Unit, base)) and home.air_capacity is not None:
        active = sum(unit.mode != "parked" for unit in based_at(t, home))
        t.require(
            active <= home.air_capacity, f"{home.name} can give {count(home.air_capacity, 'unit')} a mode.", "16.1"
        )
    t.say(f"Modes: {listed(f'{unit.name} {unit.mode}' for unit in units)}.", "16.3")


@step("reset-sorties", rules=["16.1.2", "19"], on="enter:assignment")
def reset_sorties(t: Table) -> None:
    for unit in in_play(t):
        if unit.is_air:
            t.change(unit, sorties=sortie_rate(t, unit), flown=False)


@step("park-excess", rules=["16.1"], on="leave:assignment")
def park_excess(t: Table) -> None:
    """Modes carry over, so a base hit last turn may now hold more of them than it can."""
    for base in in_play(t):
        if tracks_sorties(t) and base.is_base and base.air_capacity is not None:
            active = sorted((u for u in based_at(t, base) if u.mode != "parked"), key=lambda u: (not u.marker, u.hits))
            for unit in active[base.air_capacity :]:
                t.change(unit, mode="parked")
                t.tell(base.side, f"{unit.name} is parked: {base.name} is over capacity.", "16.1", "notice")


@step("drop-sortie-boxes", rules=["16.1.2"], on="leave:combat")
def drop_sortie_boxes(t: Table) -> None:
    stages_left = 3 - int(phase(t).id[-1])
    for unit in in_play(t):
        if unit.is_air:
            t.change(unit, sorties=min(unit.sorties, stages_left), flown=False)


def _aircraft_row(view: View, unit: Unit) -> tuple[Link | str | int, ...]:
    marker = view.find(Marker, unit.marker)
    return Link(unit.name, unit.id), marker.name if marker else titled(unit.mode), unit.sorties, unit.hits


@display("bases", "Air bases", when=lambda view: bool(view.mine(Unit)))
def bases_display(view: View) -> list[Panel]:
    columns, panels = ("Unit", "Mode", "Sorties", "Hits"), []
    for base in (unit for unit in own(view) if unit.is_base):
        facts = (where(view, base), f"capacity {base.air_capacity or 0}", base.ratings_text(), *base.badges(view))
        rows = [_aircraft_row(view, unit) for unit in based_at(view, base)]
        panels.append(Panel(base.name, columns, rows, " · ".join(filter(None, facts))))
    homeless = [_aircraft_row(view, unit) for unit in own(view) if unit.is_air and not unit.base]
    return [*panels, Panel("No base entered", columns, homeless)] if homeless else panels
