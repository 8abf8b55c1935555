"""The debrief: once the fog lifts, the game replayed with the truth beside each side's picture."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from referee.engine.charts import Box
from referee.engine.game import Game
from referee.engine.hexes import neighbours
from referee.engine.play import consent
from referee.engine.play.declare import action
from referee.engine.play.table import Table
from referee.engine.play.turns import Turn, phase
from referee.engine.state.facts import Changed, Line, Record, Told
from referee.engine.state.fold import State
from referee.engine.state.questions import Deed
from referee.engine.state.world import View, World
from referee.engine.things import UMPIRE, Id, Public

Piece = tuple[str, str, str, int | None]
"""A unit in one picture: side, name, hex and hits."""
NEAR_MISS = "Near miss: "
"""Opens the umpire's line on a failed roll for detection."""
IMPORT_KEY = "import/"
"""Opens the key of a record that imports forces, which has no deed to know it by."""


@dataclass(frozen=True, kw_only=True)
class Truce(Public):
    """Each agreement to lift the fog counts one. What is played after the last stays secret."""

    kind = "truce"
    in_position = False

    agreed: int = field(default=0, metadata={"fixed": True})


def is_open(world: World) -> bool:
    return bool(world.one(Truce).agreed or world.one(Turn).lifts_the_fog)


@action(
    "propose-debrief",
    "Lift the fog for a debrief",
    group="Settings",
    undo="never",
    umpire=True,
    verb="Propose",
    when=lambda view: not view.one(Turn).lifts_the_fog,
    help="If the other side agrees, everyone may see every secret of the game so far.",
)
def propose_debrief(t: Table) -> None:
    title = f"{t.side_name(t.side)} proposes to lift the fog"
    help = "Everyone will see every secret of the game so far. It cannot be undone."
    if not consent.agreed(t, title, help, "The fog stays.", "Yes, show everything", "No, play on"):
        return
    t.change(t.one(Truce), agreed=t.one(Truce).agreed + 1)
    t.announce("The fog lifts: the debrief is open.", style="result")


@dataclass(frozen=True)
class Corrective:
    """A title's actions that are corrections, though they are listed in another group."""

    actions: tuple[str, ...]


BY_HAND = Corrective(("add-unit", "correct-anything"))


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


def _corrections(game: Game) -> set[str]:
    listed = {id for each in game.hooks_of(Corrective) for id in each.actions}
    return listed | {id for id, each in game.actions.items() if each.group == "Corrections"}


class _Replay:
    def __init__(self, game: Game, box: Box) -> None:
        self.state = State(game, box)
        self.corrections = _corrections(game)
        self.pictures: defaultdict[str, dict[str, Piece]] = defaultdict(dict)
        self.in_hex: defaultdict[str, dict[str, Piece]] = defaultdict(dict)

    def frame(self, record: Record) -> Frame:
        frame = Frame()
        truth = self.state.truth
        changed: defaultdict[str, dict[Id, None]] = defaultdict(dict)
        passes = _Passes()
        is_by_hand = record.key.startswith(IMPORT_KEY)
        for fact in record.facts:
            self.state.apply(fact)
            if isinstance(fact, Line) and fact.text.startswith(NEAR_MISS):
                frame.near_misses.append(fact.text.removeprefix(NEAR_MISS))
            elif isinstance(fact, Line):
                frame.lines.append(fact)
            elif isinstance(fact, Told):
                changed[fact.to][fact.id] = None
                if self._is_known_to_its_enemy(fact.of):
                    passes.spot(fact.of)
            elif isinstance(fact, Changed):
                changed[UMPIRE][fact.id] = None
                if self.state.position and (fact.values or {}).get("hex"):
                    self._follow(frame, passes, fact.id)
                if deed := truth.find(Deed, fact.id):
                    is_by_hand |= deed.action in self.corrections
                    frame.is_correction |= bool(deed.amends or deed.anyway)
        self.state.close(record)
        for viewer in (*truth.sides, UMPIRE):
            view = self.state.view(viewer)
            for id in dict.fromkeys(each for first in changed[viewer] for each in _with_dependents(view, first)):
                self._redraw(frame, viewer, id, _piece(view, id))
        # A unit that is put in a hex has passed nobody.
        if not is_by_hand:
            frame.near_misses += passes.unseen()
        frame.is_correction |= is_by_hand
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

    def _is_known_to_its_enemy(self, id: Id) -> bool:
        truth = self.state.truth
        thing = truth.lookup(id)
        return bool(thing and thing.side in truth.sides and self.state.alias(truth.enemy(thing.side), id))

    def _follow(self, frame: Frame, passes: "_Passes", moved: Id) -> None:
        """Something has entered a hex. Aircraft parked on a ship go with it, but it is the ship that passes."""
        truth = self.state.truth
        movers = {moved, *truth.things.referrers.get(moved, ())}
        for id in _with_dependents(truth, moved):
            piece = _piece(truth, id)
            before = self.pictures[UMPIRE].get(id)
            self._redraw(frame, UMPIRE, id, piece)
            if piece and piece[2] and id in movers and not (before and before[2] == piece[2]):
                passes.enter(id, "" if self._is_known_to_its_enemy(id) else self._brush(piece))

    def _brush(self, piece: Piece) -> str:
        """The words for a unit's being in or beside an enemy's hex, if it is."""
        side, name, hex, _ = piece
        for near in (hex, *neighbours(hex, self.state.truth.grid(hex))):
            if other := next((each for each in self.in_hex[near].values() if each[0] != side), None):
                return f"{name} passed unseen at {hex}, by {other[1]} at {near}."
        return ""


class _Passes:
    """Each unit's first pass by an enemy. It counts if the unit is still unknown when it leaves that hex."""

    def __init__(self) -> None:
        self._here: dict[Id, str] = {}
        self._earlier: dict[Id, str] = {}

    def enter(self, id: Id, brush: str) -> None:
        if left := self._here.pop(id, ""):
            self._earlier.setdefault(id, left)
        if brush:
            self._here[id] = brush

    def spot(self, id: Id) -> None:
        self._here.pop(id, None)

    def unseen(self) -> list[str]:
        return list((self._here | self._earlier).values())


def frames(game: Game, box: Box, records: Iterable[Record]) -> list[Frame]:
    """The game up to the last moment at which the fog was lifted."""
    replay = _Replay(game, box)
    made = []
    lifted = 0
    agreed = 0
    for record in records:
        frame = replay.frame(record)
        truth = replay.state.truth
        if frame.lines or frame.pieces or frame.near_misses:
            made.append(frame)
        if truth.one(Turn).lifts_the_fog or truth.one(Truce).agreed > agreed:
            lifted = len(made)
            agreed = truth.one(Truce).agreed
    return made[:lifted]
