"""A false contact in play: a unit and a marker like any other, of which their supposed owner knows nothing.

It is not "on the map" for the rules, so it detects nothing and counts for nothing. Its victim is not told the flag.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache

from referee.engine.game import Game
from referee.engine.play.table import Table
from referee.engine.steps import Step
from referee.rules import chores
from referee.rules.strike import events
from referee.rules.strike.counters.units import Marker, Unit, under, where


@dataclass(frozen=True)
class Bluff:
    """What a title does with a false contact. It gets no "entered-hex", on which mines and borders hang too."""

    reactions: Sequence[Step[...]]
    """The steps of that event in which the victim reacts."""
    note_move: Callable[[Table, Marker], None]
    """Marks it as having moved in this segment, as the enemy would see a real one marked."""
    fighter_task: str
    """The task of an aircraft on an anti-air mission."""


@cache
def bluff_of(game: Game) -> Bluff:
    return game.hooks_of(Bluff)[0]


def provoke(t: Table, marker: Marker) -> None:
    """It has entered a hex, and meets what a real one would."""
    bluff = bluff_of(t.game)
    bluff.note_move(t, marker)
    for reaction in t.game.steps_upon[events.entered_hex]:
        if reaction in bluff.reactions:
            t.then(reaction, marker=marker.id)


def lift(t: Table, marker: Marker) -> None:
    for thing in (*under(t, marker), marker):
        t.remove(thing)
    t.trigger(events.false_contact_lifted, marker=marker.id)


def finds_nothing(t: Table, target: Unit | Marker | None, attacker: str) -> bool:
    """Whether an attack, by now paid for, was made on a false contact. That is then gone."""
    if not target or not target.is_false:
        return False
    marker = target if isinstance(target, Marker) else t.get(Marker, target.marker)
    hex = marker.hex if isinstance(target, Marker) else where(t, target)
    text = f"The attack by {attacker} finds nothing in {hex}: {under(t, marker)[0].name} was a false contact."
    t.tell(t.enemy(target.side), text, style="result")
    chores.give(t, t.enemy(target.side), f"Lift contact {marker.contact_name}.")
    lift(t, marker)
    return True


def land_flights(t: Table, ending: str) -> None:
    """No real mission stays in the air past this point. `ending` closes the line that tells of one's landing."""
    for marker in list(t.select(Marker).having(lambda marker: marker.is_false and marker.domain == "air")):
        if marker.seen:
            landed = f"Contact {marker.known_as(t, t.enemy(marker.side))} has landed"
            chores.give(t, t.enemy(marker.side), f"{landed}{ending}", news=f"{landed}.")
        lift(t, marker)
