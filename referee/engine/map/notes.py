"""Private notes on the map."""

from dataclasses import dataclass

from referee.engine.errors import Refusal
from referee.engine.forms.fields import hex_field, text
from referee.engine.map.map_layers import Layer, Mark
from referee.engine.play.declare import action
from referee.engine.play.table import Table
from referee.engine.state.world import View, World
from referee.engine.things import Card, Thing

MAX_NOTES = 500


@dataclass(frozen=True, kw_only=True)
class Note(Thing):
    """Its name is its text."""

    kind = "note"

    hex: str = ""

    def card(self, view: View) -> Card:
        return Card(self.name, f"Note in {self.hex}", "Notes")


def _mark(view: World, note: Thing) -> Mark | None:
    return Mark(note, note.hex, note.side, "note", rank=9) if isinstance(note, Note) else None


NOTES = Layer("notes", (Note.kind,), _mark)


def note_in(world: World, side: str, hex: str) -> Note | None:
    return next((note for note in world.all(Note, side) if note.hex == hex), None)


@action(
    "note",
    "Write a note on the map",
    group="Notes",
    form=lambda view, chosen: [hex_field(), text("text", "Note", optional=True, help="Leave it empty to erase one.")],
    undo="free",
    umpire=True,
    verb="Save",
    help="Only your side and the umpire can read it, until the debrief.",
)
def write_note(t: Table, hex: str, text: str) -> None:
    standing = note_in(t, t.side, hex)
    if standing and not text:
        t.remove(standing)
    elif not text:
        raise Refusal(f"There is no note in {hex} to erase.")
    elif not standing and len(t.all(Note, t.side)) >= MAX_NOTES:
        raise Refusal(f"You may keep {MAX_NOTES} notes. Erase one first.")
    else:
        t.change(standing or Note(side=t.side, hex=hex), name=text)
    t.say(f"Note in {hex}: {text}" if text else f"The note in {hex} is erased.", style="working")
