"""Telling of a corrected counter."""

from referee.engine.errors import Refusal
from referee.engine.table import Table
from referee.rules.strike.corrections import corrected
from referee.rules.strike.units import Unit


def log_edit(t: Table, was: Unit, now: Unit) -> None:
    """What the enemy can read on the counter is told to all who see it, and the rest to its owner."""
    if not (changes := now.difference(was)):
        raise Refusal("Nothing is different.")
    said = {name: f"{name.rstrip('_')} {'changed' if name == 'base' else value}" for name, value in changes.items()}
    if seen := [words for name, words in said.items() if name in was.inspected()]:
        corrected(t, was, ", ".join(seen))
    if unseen := [words for name, words in said.items() if name not in was.inspected()]:
        t.tell(was.side, f"{was.name} corrected: {', '.join(unseen)}.", style="notice")
