"""The game replayed for the debrief: the truth and each side's picture, one submission at a time."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from referee.engine.actions.debrief import IMPORT_KEY, NEAR_MISS, Corrective, Truce
from referee.engine.charts import Box
from referee.engine.game import Game
from referee.engine.hexes import neighbours
from referee.engine.map import map_layers
from referee.engine.play.holds import named_in
from referee.engine.play.table import WENT_AHEAD
from referee.engine.play.turns import Turn, next_phase, phase
from referee.engine.state.facts import Changed, Line, Record, Told
from referee.engine.state.fold import State
from referee.engine.state.questions import Deed
from referee.engine.state.world import View
from referee.engine.things import UMPIRE, Id

_HEX = re.compile(r"(?:^(?=\d)|\b(?:at|in|on|to) )(\d{4}|[A-Z]\d{1,2})\b")


class Piece(NamedTuple):
    """A counter in one picture, as a `Mark` draws it."""

    side: str
    name: str
    hex: str
    hits: int
    style: str
    symbol: str
    top: str
    value: str
    rank: int
    art: str


class Spot(NamedTuple):
    """Where a unit truly is."""

    side: str
    name: str
    hex: str


class NearMiss(NamedTuple):
    text: str
    hidden: Spot | None
    """The unit that got away with it."""


@dataclass
class Frame:
    """One submission. `pieces` holds, per viewer and by true id, only what changed; None has left the picture."""

    turn: int = 0
    phase: str = ""
    lines: list[Line] = field(default_factory=list)
    places: dict[int, str] = field(default_factory=dict)
    """The hex of each result, by its place among the lines."""
    pieces: dict[str, dict[str, Piece | None]] = field(default_factory=lambda: defaultdict(dict))
    routes: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    """The hexes that each unit truly entered."""
    near_misses: list[NearMiss] = field(default_factory=list)
    is_correction: bool = False
    overrides: list[str] = field(default_factory=list)
    """The lines that tell of a rule check that was overridden."""


@dataclass(frozen=True)
class Story:
    """The game up to the last moment at which the fog was lifted, and how it stood then."""

    frames: list[Frame] = field(default_factory=list)
    result: str = ""
    readings: list[tuple[str, str]] = field(default_factory=list)
    units: dict[str, Spot] = field(default_factory=dict)
    """Every unit that there has been, where it last was."""
    found: frozenset[str] = frozenset()
    """Those that their enemy ever detected or could name."""


def _with_dependents(view: View, id: Id) -> Iterator[Id]:
    """A unit's hex may be its marker's, or its carrier's marker's."""
    yield id
    for near in list(view.things.referrers.get(id, ())):
        yield near
        yield from view.things.referrers.get(near, ())


def _spot(truth: View, id: str) -> Spot | None:
    thing = truth.lookup(id)
    contact = thing.contact(truth) if thing else None
    return Spot(thing.side, contact.name or contact.label or "?", contact.hex or "") if thing and contact else None


def _piece(view: View, id: str) -> Piece | None:
    if not (thing := view.lookup(id)):
        return None
    contact = thing.contact(view)
    mark = map_layers.mark_of(view, thing)
    if contact and not mark:
        mark = map_layers.Mark(thing, contact.hex or "", thing.side, hits=contact.hits or 0)
    if not mark or (mark.style == "listed" and not contact):
        return None
    name = (contact and (contact.name or contact.label)) or thing.name or "?"
    return Piece(
        mark.side, name, mark.hex, mark.hits, mark.style, mark.symbol, mark.top, mark.value, mark.rank, thing.art
    )


def _corrections(game: Game) -> set[str]:
    listed = {id for each in game.hooks_of(Corrective) for id in each.actions}
    return listed | {id for id, each in game.actions.items() if each.group == "Corrections"}


class _Replay:
    def __init__(self, game: Game, box: Box) -> None:
        self.state = State(game, box)
        self.corrections = _corrections(game)
        self.pictures: defaultdict[str, dict[str, Piece]] = defaultdict(dict)
        self.spots: dict[str, Spot] = {}
        self.in_hex: defaultdict[str, dict[str, Spot]] = defaultdict(dict)
        self.units: dict[str, Spot] = {}
        self.found = set[str]()
        self.scenes: dict[str, str] = {}
        self.amendments = set[str]()
        """Those that have taken effect. What follows in them is ordinary play."""

    def frame(self, record: Record) -> Frame:
        frame = Frame()
        truth = self.state.truth
        turn = truth.one(Turn).number
        changed: defaultdict[str, dict[Id, None]] = defaultdict(dict)
        passes = _Passes()
        is_by_hand = record.key.startswith(IMPORT_KEY)
        failed = []
        overriding = tuple(f"{truth.side_name(each)} {WENT_AHEAD}" for each in (*truth.sides, UMPIRE))
        for fact in record.facts:
            self.state.apply(fact)
            if isinstance(fact, Line) and fact.text.startswith(NEAR_MISS):
                failed.append(fact.text.removeprefix(NEAR_MISS))
            elif isinstance(fact, Line):
                frame.lines.append(fact)
                if fact.style == "notice" and fact.text.startswith(overriding):
                    frame.overrides.append(fact.text)
            elif isinstance(fact, Told):
                changed[fact.to][fact.of] = None
                if self._is_known_to_its_enemy(fact.of):
                    passes.spot(fact.of)
                self._note_found(fact)
            elif isinstance(fact, Changed):
                changed[UMPIRE][fact.id] = None
                if self.state.position and (fact.values or {}).get("hex"):
                    self._follow(frame, passes, fact.id)
                if deed := truth.find(Deed, fact.id):
                    is_by_hand |= deed.action in self.corrections
                    frame.is_correction |= bool(deed.amends) and deed.id not in self.amendments
                    if deed.amends and deed.started:
                        self.amendments.add(deed.id)
        self.state.close(record)
        frame.turn, frame.phase = truth.one(Turn).number, phase(truth).title
        for viewer in (*truth.sides, UMPIRE):
            self._redraw(frame, viewer, changed[viewer], is_new_turn=frame.turn != turn)
        frame.near_misses = [NearMiss(text, self._subject(text, frame.routes)) for text in failed]
        # A unit that is put in a hex has passed nobody.
        if not is_by_hand:
            frame.near_misses += passes.unseen()
        frame.is_correction |= is_by_hand or bool(frame.overrides)
        self._place_results(frame)
        return frame

    def _redraw(self, frame: Frame, viewer: str, changed: Iterable[Id], *, is_new_turn: bool) -> None:
        state, picture = self.state, self.pictures[viewer]
        view = state.view(viewer)
        # A last-known position shows its age.
        ids = {id: None for id, piece in picture.items() if piece.style == "ghost"} if is_new_turn else {}
        for first in changed:
            alias = state.alias(viewer, first)
            dependents = (state.true_id(viewer, each) for each in (_with_dependents(view, alias) if alias else ()))
            ids |= dict.fromkeys([first, *filter(None, dependents)])
        for id in ids:
            piece = _piece(view, state.alias(viewer, id) or "")
            if piece != picture.pop(id, None):
                frame.pieces[viewer][id] = piece
            if piece:
                picture[id] = piece
            if viewer == UMPIRE:
                self._track(id)

    def _track(self, id: str) -> Spot | None:
        if before := self.spots.pop(id, None):
            del self.in_hex[before.hex][id]
        if spot := _spot(self.state.truth, id):
            self.spots[id] = self.in_hex[spot.hex][id] = self.units[id] = spot
        elif not self.state.truth.lookup(id):
            # It was undone, or entered by mistake.
            self.units.pop(id, None)
        return spot

    def _note_found(self, fact: Told) -> None:
        """Finding a force finds the ships in it, though it may not name them."""
        truth, view = self.state.truth, self.state.view(fact.to)
        thing = view.lookup(fact.id)
        if not thing or fact.to not in truth.sides or thing.side == fact.to or fact.of in self.found:
            return
        contact = thing.contact(view)
        if not (contact and (contact.name or contact.detected)):
            return
        self.found.add(fact.of)
        for near in filter(None, map(truth.lookup, truth.things.referrers.get(fact.of, ()))):
            mark = map_layers.mark_of(truth, near) if near.contact(truth) else None
            if mark and mark.holder and mark.holder.id == fact.of:
                self.found.add(near.id)

    def _is_known_to_its_enemy(self, id: Id) -> bool:
        truth = self.state.truth
        thing = truth.lookup(id)
        return bool(thing and thing.side in truth.sides and self.state.alias(truth.enemy(thing.side), id))

    def _follow(self, frame: Frame, passes: "_Passes", moved: Id) -> None:
        """Something has entered a hex. Aircraft parked on a ship go with it, but it is the ship that passes."""
        truth = self.state.truth
        movers = {moved, *truth.things.referrers.get(moved, ())}
        for id in _with_dependents(truth, moved):
            before = self.spots.get(id)
            spot = self._track(id)
            if spot and spot.hex and id in movers and not (before and before.hex == spot.hex):
                frame.routes[id].append(spot.hex)
                passes.enter(id, None if self._is_known_to_its_enemy(id) else self._brush(spot))

    def _brush(self, spot: Spot) -> NearMiss | None:
        """A unit's being in or beside an enemy's hex, if it is."""
        for near in (spot.hex, *neighbours(spot.hex, self.state.truth.grid(spot.hex))):
            if other := next((each for each in self.in_hex[near].values() if each.side != spot.side), None):
                return NearMiss(f"{spot.name} passed unseen at {spot.hex}, by {other.name} at {near}.", spot)
        return None

    def _subject(self, text: str, moved: Iterable[str]) -> Spot | None:
        """The line on a failed roll opens with the unit and its hex."""
        for hex in _HEX.findall(text):
            for spot in filter(None, map(self.units.get, (*self.in_hex[hex], *moved))):
                if text.startswith(f"{spot.name} in {hex}"):
                    return spot._replace(hex=hex)
        return None

    def _place_results(self, frame: Frame) -> None:
        """One that names no place, such as who won a battle, is where its deed last was."""
        for n, line in enumerate(frame.lines):
            if line.style not in ("plain", "result"):
                continue
            hex = self._place(frame, line) or self.scenes.get(line.deed, "")
            deed = self.state.truth.find(Deed, line.deed)
            if deed and deed.action not in ("", next_phase.id):
                self.scenes[deed.id] = hex
            if hex and line.style == "result":
                frame.places[n] = hex

    def _place(self, frame: Frame, line: Line) -> str:
        """In its result's hex or the one that it points at or names, or else at the unit that it names last."""
        if hex := (line.result and line.result.hex) or line.hex or next(iter(_HEX.findall(line.text)), ""):
            return hex
        truth = self.state.truth
        deed = truth.find(Deed, line.deed)
        subjects = [thing.id for thing in named_in(truth, deed.values)] if deed else []
        named = {}
        for id in (*frame.pieces.get(UMPIRE, ()), *subjects):
            # A line may call it by its true name, or by what the enemy knows it as.
            for each in (self.units.get(id), *(picture.get(id) for picture in self.pictures.values())):
                if each and each.hex and each.name in line.text:
                    named[line.text.rindex(each.name) + len(each.name), len(each.name)] = each.hex
        return named[max(named)] if named else ""

    def story(self, frames: list[Frame]) -> Story:
        truth = self.state.truth
        readings = [reading for gauge in truth.game.gauges for reading in gauge.read(truth)]
        return Story(list(frames), truth.one(Turn).result, readings, dict(self.units), frozenset(self.found))


class _Passes:
    """Each unit's first pass by an enemy. It counts if the unit is still unknown when it leaves that hex."""

    def __init__(self) -> None:
        self._here: dict[Id, NearMiss] = {}
        self._earlier: dict[Id, NearMiss] = {}

    def enter(self, id: Id, brush: NearMiss | None) -> None:
        if left := self._here.pop(id, None):
            self._earlier.setdefault(id, left)
        if brush:
            self._here[id] = brush

    def spot(self, id: Id) -> None:
        self._here.pop(id, None)

    def unseen(self) -> list[NearMiss]:
        return list((self._here | self._earlier).values())


def story(game: Game, box: Box, records: Iterable[Record]) -> Story:
    replay = _Replay(game, box)
    frames = []
    told = Story()
    agreed = 0
    for record in records:
        frame = replay.frame(record)
        truth = replay.state.truth
        if frame.lines or frame.pieces or frame.near_misses:
            frames.append(frame)
        if truth.one(Turn).lifts_the_fog or truth.one(Truce).agreed > agreed:
            told = replay.story(frames)
            agreed = truth.one(Truce).agreed
    return told
