"""What ASM and SSM launches share: the missile's line of its table, and forming flights [17.82, 35.92]."""

from dataclasses import replace
from math import ceil
from typing import Any

from referee.engine.forms.fields import Field, Values, number
from referee.engine.play.declare import procedure
from referee.engine.play.table import Table
from referee.engine.state.world import View
from referee.rules import chores
from referee.rules.baltic.counters.airborne import Missiles, free_label
from referee.rules.baltic.counters.conditions import turn_of
from referee.rules.baltic.counters.ships import TaskForce
from referee.rules.baltic.detection import flight_state

PER_FLIGHT = 4
HEADING = number("heading", "Heading in degrees", 0, 359, optional=True, more=True)


def flights_of(missiles: int) -> list[int]:
    """The fewest flights, and full ones first."""
    return [min(PER_FLIGHT, missiles - start) for start in range(0, missiles, PER_FLIGHT)]


@procedure("missile-flights", "Missile flights for a launch", ["17.82"], number("missiles", "Missiles", 1, 32))
def missile_flights(t: Table, missiles: int) -> Values:
    t.say(f"The fewest flights, of up to {PER_FLIGHT} missiles each.", "17.82")
    return {"flights": flights_of(missiles)}


def rating(view: View, chart: str, model: str, name: str) -> Any:
    """A cell of a missile's line, for a form: None if it has yet to be asked for."""
    cell = view.cell(chart, model, name, view.viewer)
    return cell.value if cell else None


def with_reach(view: View, field: Field, chart: str, model: str) -> Field:
    """A launch's range, with what the missile can do if that is known."""
    least, most = (view.cell(chart, model, name, view.viewer) for name in ("min", "max"))
    if not least or not most:
        return field
    source = " (practice)" if most.source == "practice" else ""
    return replace(field, help=f"{model}: {least.value} to {most.value}{source}.")


def read_missile_line(t: Table, chart: str, model: str, range: int, rule: str) -> Missiles:
    """A flight of this type, if the target is in range. Its table is read in private: the type is a secret."""

    def read(cell: str) -> Any:
        return t.chart(chart, model, cell, private=t.side)

    least = read("min")
    most = read("max")
    t.require(least <= range <= most, f"The range of the {model} is {least} to {most} hexes.", rule)
    rated = {cell: read(cell) for cell in ("altitude", "speed", "ew", "damage")}
    rated["profile"], _, rated["run_altitude"] = read("profile").partition("-at-")
    due = turn_of(t) + max(1, ceil(range / rated["speed"]))
    return Missiles(side=t.side, model=model, small=read("size") == "small", launched=turn_of(t), due=due, **rated)


def check_site(t: Table, pattern: Missiles, is_obstacle: bool) -> None:
    blocked = pattern.altitude == "deck" and is_obstacle
    t.require(not blocked, "A Deck missile cannot be launched in an Urban, Rough or Mountain hex.", "17.82")


def launch(t: Table, pattern: Missiles, shots: int, target: TaskForce, rule: str) -> None:
    for size in flights_of(shots):
        label = free_label(t, t.side, "missiles")
        made = t.add(replace(pattern, name=label, label=label, number=size, target=target.id))
        where = made.place if made.hex else f"in the launcher's hex {made.place}"
        chores.give(
            t,
            t.everyone,
            f"Place {label} undetected {where}. It moves from next turn.",
            rule,
            news=f"{label} is launched, undetected, {where}. It moves from next turn.",
        )
        flying = f"At speed {made.speed} it can strike in turn {made.due}"
        t.say(f"Secret: {label} is {made.makeup}, bound for {target.located}. {flying}.", rule)
        flight_state.change(t, made, in_sight=True)
