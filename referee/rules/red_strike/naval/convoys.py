"""Convoys: their entry, what hits cost their cargo, and unloading [12.2, 17.8, 20.4.7, 27.1]."""

from fractions import Fraction
from typing import Any

from referee.engine.dice import D10
from referee.engine.forms.fields import Values
from referee.engine.hexes import is_lettered
from referee.engine.play.declare import Link, Panel, procedure, step
from referee.engine.play.table import Table
from referee.engine.play.turns import Turn
from referee.engine.state.world import View, World
from referee.engine.things import Id
from referee.engine.words import count, listed
from referee.rules import chores
from referee.rules.red_strike import events
from referee.rules.red_strike.battlefield import schedule
from referee.rules.red_strike.battlefield.hits import take_hits
from referee.rules.red_strike.counters.rounding import halved, rounded
from referee.rules.red_strike.counters.units import Unit, in_play, ships
from referee.rules.red_strike.naval.activations import SPENT
from referee.rules.red_strike.naval.ports import closure, port_problem
from referee.rules.red_strike.politics.victory import award
from referee.rules.strike import ledger, practice_score
from referee.rules.strike.counters import markers
from referee.rules.strike.counters.units import Marker
from referee.rules.strike.detection import newcomers

SUNK_VP = 5
LOSS_PER_HIT = Fraction(33, 100)


def troops_aboard(world: World, convoy: Unit) -> list[schedule.Reinforcement]:
    return [each for each in schedule.aboard(world, convoy.convoy or 0) if each.side == convoy.side and each.sailing]


def _share_left(convoy: Unit) -> Fraction:
    return max(Fraction(0), 1 - LOSS_PER_HIT * convoy.hits)


def supply_aboard(convoy: Unit) -> int:
    return rounded((convoy.delivers or 0) * _share_left(convoy))


def _entry_hex(t: Table, convoy: Unit) -> str:
    roll = t.roll(
        D10, "convoy entry", convoy.side, subject=convoy.id, prompt=f"{convoy.name} enters at A1 to A5, by half of it"
    )
    t.say(f"Rolled {roll}: the convoy enters at A{halved(roll)}.", "17.8", "working")
    return f"A{halved(roll)}"


@procedure("convoy-entry", "Convoy entry hex", ["12.2", "17.8", "27.1"])
def convoy_entry(t: Table) -> dict[str, Any]:
    return {"hex": _entry_hex(t, Unit(name="The convoy"))}


def _embark(t: Table, convoy: Unit) -> None:
    troops = [each for each in schedule.aboard(t, convoy.convoy or 0) if each.side == convoy.side]
    for each in troops:
        t.change(each, sailing=True)
    t.change(convoy, cargo=listed(each.name for each in troops) or convoy.cargo)


def load(t: Table) -> None:
    """Troops ride the counter that has their number, whichever of the two is entered first [12.2]."""
    for convoy in list(in_play(t).having(lambda unit: unit.is_convoy)):
        _embark(t, convoy)


@step("load-convoys")
def load_convoys(t: Table, extras: Values) -> None:
    load(t)


@step("convoy-enters", rules=["17.8", "27.1"])
def convoy_enters(t: Table, unit: Id) -> None:
    """Its entry is its move for the turn, and takes no activation."""
    convoy = t.get(Unit, unit)
    if not convoy.is_convoy:
        return
    t.change(convoy, sailed=SPENT)
    if (marker := t.find(Marker, convoy.marker)) and not marker.hex:
        with t.among(markers.onlookers(t, marker)):
            marker = markers.move(t, marker, _entry_hex(t, convoy))
            chores.give(
                t,
                t.audience,
                f"Put {marker.owned_name(t)} in {marker.hex}.",
                "17.8",
                news=f"{marker.told_as(t)} is at {marker.hex}.",
            )


def _lose_cargo(t: Table, convoy: Unit) -> None:
    troops = troops_aboard(t, convoy)
    for each in troops:
        if hq := schedule.write_off(t, each):
            markers.eliminate(t, hq)  # It can be rebuilt like any destroyed HQ [15.1.3].
    cargo = [each.name for each in troops]
    if convoy.delivers:
        cargo.append(f"{convoy.delivers} SP")
    if cargo:
        t.tell(markers.knowers(t, convoy), f"Lost with {convoy.name}: {listed(cargo)}.", "17.8", "result")
    t.change(convoy, delivers=None, docked_in=0)
    if convoy.side == "nato":
        award(t, "wp", SUNK_VP, "a convoy sunk", "20.4.7", secret=not convoy.is_detected, known_to=convoy.side)


@step("convoy-sinks", rules=["17.8", "20.4.7"])
def convoy_sinks(t: Table, unit: Id) -> None:
    """One that is merely taken out of play as a correction keeps its cargo."""
    convoy = t.find(Unit, unit)
    if convoy and convoy.is_convoy and convoy.hits >= (convoy.limit or 0):
        _lose_cargo(t, convoy)


@step("convoy-is-hit", rules=["17.8"])
def convoy_is_hit(t: Table, unit: Id, hits: int) -> None:
    convoy = t.find(Unit, unit)
    if convoy and convoy.is_convoy and not convoy.lost and (convoy.delivers or troops_aboard(t, convoy)):
        troops = ""
        if troops_aboard(t, convoy):
            troops = f", and its troops will land with {count(convoy.hits, 'hit')} each"
        t.tell(convoy.side, f"{convoy.name} now carries {supply_aboard(convoy)} SP{troops}.", "17.8")


def _unloading(world: World) -> list[Unit]:
    """Those that have been in port since an earlier turn."""
    turn = world.one(Turn).number
    docked = (unit for unit in in_play(world) if unit.is_convoy and unit.in_port and unit.docked_in < turn)
    return [convoy for convoy in docked if not port_problem(world, convoy.side, convoy.hex)]


def _quay(world: World, convoy: Unit, waiting: schedule.Reinforcement) -> str:
    """Troops are never put on the Strategic Map [25]. From there they go to their scheduled port, if it can be used."""
    if convoy.hex and not (is_lettered(convoy.hex) and waiting.row["type"] == "ground"):
        return convoy.hex
    scheduled = str(waiting.row.get("hex", ""))
    return "" if is_lettered(scheduled) or closure(world, convoy.side, scheduled) else scheduled


@step("convoys-land-troops", rules=["17.8"])
def land_troops(t: Table) -> None:
    for convoy in _unloading(t):
        for waiting in schedule.aircraft_last(troops_aboard(t, convoy)):
            if schedule.is_homeless(t, waiting):
                t.change(waiting, sailing=False, way="", number=0, due=t.one(Turn).number)
                t.tell(waiting.side, f"{waiting.name} has lost its base: bring it on at another.", "6.3", "notice")
                continue
            hex = _quay(t, convoy, waiting)
            unit = schedule.arrive(t, waiting, hex=hex)
            port = f" at {hex}" if hex else ""
            text = f"{unit.name} disembarks from {convoy.name}{port}."
            t.tell(markers.knowers(t, unit), text, "17.8", "board")
            take_hits(t, unit, convoy.hits, flips=True)
            newcomers.put_down(t, t.fresh(unit))
            if hex and not t.fresh(unit).lost:
                t.trigger(events.ground_entered, units=[unit.id], hex=hex)


@step("convoys-land-supply", rules=["17.8"])
def land_supply(t: Table) -> None:
    for convoy in (each for each in _unloading(t) if not troops_aboard(t, each)):
        ledger.record(t, convoy.side, supply_aboard(convoy), f"delivered by {convoy.name}", "17.8")
        cargo = f"{supply_aboard(convoy)} SP" if not ledger.tracked(t) else "its cargo"
        chores.give(
            t,
            t.everyone,
            f"{convoy.name} has delivered {cargo}: withdraw it.",
            "17.8",
            news=f"{convoy.name} has delivered {cargo}, and is withdrawn.",
        )
        points = rounded(t.one(practice_score.Goals).cargo * _share_left(convoy))
        award(t, convoy.side, points, f"{convoy.name} unloaded (our score)", "", secret=True)
        t.remove(convoy)


def panels(view: View) -> list[Panel]:
    rows: list[tuple[Link | str | int, ...]] = [
        (Link(ship.name, ship.id), ship.cargo or "–", supply_aboard(ship)) for ship in ships(view) if ship.is_convoy
    ]
    note = "Put a convoy in port in the Unit Assignment Phase after it gets there. It unloads one turn later."
    return [Panel("Convoys", ("Convoy", "Troops", "SP"), rows, note)] if rows else []
