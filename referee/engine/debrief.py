"""The debrief: once the fog lifts, the game replayed with the truth beside each side's picture."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from referee.engine import consent
from referee.engine.charts import Box
from referee.engine.declare import action
from referee.engine.facts import Changed, Line, Record, Told
from referee.engine.game import Game
from referee.engine.hexes import neighbours
from referee.engine.questions import Deed
from referee.engine.state import State
from referee.engine.table import Table
from referee.engine.things import UMPIRE, Id, Public
from referee.engine.turns import Turn, phase
from referee.engine.world import View, World

Piece = tuple[str, str, str, int | None]
"""A unit in one picture: side, name, hex and hits."""


@dataclass(frozen=True, kw_only=True)
class Truce(Public):
    """Each agreement to lift the fog counts one. What is played after the last stays secret."""

    kind = "truce"
    in_position = False

    agreed: int = field(default=0, metadata={"fixed": True})


def is_open(world: World) -> bool:
    return bool(world.one(Truce).agreed or world.one(Turn).over)


@action(
    "propose-debrief",
    "Lift the fog for a debrief",
    group="Settings",
    undo="never",
    umpire=True,
    verb="Propose",
    when=lambda view: not view.one(Turn).over,
    help="If the other side agrees, everyone may see every secret of the game so far.",
)
def propose_debrief(t: Table) -> None:
    title = f"{t.side_name(t.side)} proposes to lift the fog"
    help = "Everyone will see every secret of the game so far. It cannot be undone."
    if not consent.agreed(t, title, help, "The fog stays.", "Yes, show everything", "No, play on"):
        return
    t.change(t.one(Truce), agreed=t.one(Truce).agreed + 1)
    t.announce("The fog lifts: the debrief is open.", style="result")


@dataclass
class Frame:
    """One submission. `pieces` holds, per viewer, only the units that changed; None is one that left the picture."""

    when: str = ""
    lines: list[Line] = field(default_factory=list)
    pieces: dict[str, dict[str, Piece | None]] = field(default_factory=lambda: defaultdict(dict))
    near_misses: list[str] = field(default_factory=list)
    is_correction: bool = False


def _with_dependents(view: View, id: Id) -> Iterator[Id]:
    """A unit's hex may be its marker's, or its carrier's marker's."""
    yield id
    for near in list(view.things.referrers.get(id, ())):
        yield near
        yield from view.things.referrers.get(near, ())


def _piece(view: View, id: str) -> Piece | None:
    thing = view.lookup(id)
    contact = thing.contact(view) if thing else None
    return (
        (thing.side, contact.name or contact.label or "?", contact.hex or "", contact.hits)
        if thing and contact
        else None
    )


class _Replay:
    def __init__(self, game: Game, box: Box) -> None:
        self.state = State(game, box)
        self.pictures: defaultdict[str, dict[str, Piece]] = defaultdict(dict)
        self.in_hex: defaultdict[str, dict[str, Piece]] = defaultdict(dict)

    def frame(self, record: Record) -> Frame:
        frame, truth = Frame(), self.state.truth
        changed: defaultdict[str, dict[Id, None]] = defaultdict(dict)
        passed: dict[Id, dict[str, None]] = defaultdict(dict)
        for fact in record.facts:
            self.state.apply(fact)
            if isinstance(fact, Line):
                frame.lines.append(fact)
            elif isinstance(fact, Changed | Told):
                changed[fact.to if isinstance(fact, Told) else UMPIRE][fact.id] = None
            if isinstance(fact, Changed) and self.state.position and (fact.values or {}).get("hex"):
                for id in _with_dependents(truth, fact.id):
                    if piece := _piece(truth, id):
                        passed[id][piece[2]] = None
            if isinstance(fact, Changed) and (deed := truth.find(Deed, fact.id)):
                declared = truth.game.actions.get(deed.action)
                frame.is_correction |= bool(
                    deed.amends or deed.anyway or (declared and declared.group == "Corrections")
                )
                frame.is_correction |= deed.action == "correct-anything"
        self.state.close(record)
        for viewer in (*truth.sides, UMPIRE):
            view = self.state.view(viewer)
            for id in dict.fromkeys(each for first in changed[viewer] for each in _with_dependents(view, first)):
                self._redraw(frame, viewer, id, _piece(view, id))
        frame.near_misses = [miss for id, hexes in passed.items() if (miss := self._near_miss(id, hexes))]
        frame.when = f"Turn {truth.one(Turn).number}, {phase(truth).title}"
        return frame

    def _redraw(self, frame: Frame, viewer: str, id: str, piece: Piece | None) -> None:
        before = self.pictures[viewer].pop(id, None)
        if piece:
            self.pictures[viewer][id] = piece
        if piece != before:
            frame.pieces[viewer][id] = piece
        if viewer == UMPIRE and before:
            del self.in_hex[before[2]][id]
        if viewer == UMPIRE and piece:
            self.in_hex[piece[2]][id] = piece

    def _near_miss(self, id: Id, hexes: Iterable[str]) -> str:
        """A unit that passed in or beside an enemy's hex, and that the enemy still does not know."""
        truth, piece = self.state.truth, self.pictures[UMPIRE].get(id)
        if not piece or self.state.alias(truth.enemy(piece[0]), id):
            return ""
        for hex in filter(None, hexes):
            for near in (hex, *neighbours(hex, truth.grid(hex))):
                if other := next((each for each in self.in_hex[near].values() if each[0] != piece[0]), None):
                    return f"{piece[1]} passed unseen at {hex}, by {other[1]} at {near}."
        return ""


def frames(game: Game, box: Box, records: Iterable[Record]) -> list[Frame]:
    """The game up to the last moment at which the fog was lifted."""
    replay, made, lifted, agreed = _Replay(game, box), [], 0, 0
    for record in records:
        frame, truth = replay.frame(record), replay.state.truth
        if frame.lines or frame.pieces:
            made.append(frame)
        if truth.one(Turn).over or truth.one(Truce).agreed > agreed:
            lifted, agreed = len(made), truth.one(Truce).agreed
    return made[:lifted]
